/**
 * Ollama's own API, the only one of its two that takes a context size.
 *
 * By default Ollama keeps a small context and drops what does not fit without a
 * word. So every request sizes the context to the prompt and turns that off.
 */
import * as v from "valibot";
import { KerfError } from "../model/errors.ts";
import { promptTooLarge, replyCut } from "./failures.ts";
import { callServer, tokenCount, type ServerCall } from "./server.ts";
import { questionText, type Question, type WorkerReply } from "./worker.ts";

/** A new size makes Ollama load the model again, so sizes come in steps. */
const CONTEXT_STEP = 4096;
const TEMPLATE_TOKENS = 256;

const chat = v.object({
  message: v.object({ content: v.string() }),
  done_reason: v.optional(v.string()),
  prompt_eval_count: tokenCount,
  eval_count: tokenCount,
});

function contextFor(promptTokens: number, replyTokens: number): number {
  return Math.ceil((promptTokens + TEMPLATE_TOKENS + replyTokens) / CONTEXT_STEP) * CONTEXT_STEP;
}

async function ask(call: ServerCall, { system, prompt, schema }: Question, context: number): Promise<WorkerReply> {
  const { worker } = call;
  const body = {
    model: worker.model,
    messages: [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }],
    format: schema,
    stream: false,
    // gpt-oss cannot stop reasoning, and takes a level instead.
    think: /gpt-oss/i.test(worker.model) ? "low" : false,
    truncate: false,
    shift: false,
    options: { num_ctx: context, num_predict: worker.maxReplyTokens },
  };
  const { message, done_reason, prompt_eval_count, eval_count } = await callServer(call, body, chat);
  // Older servers do not know `truncate`.
  if (prompt_eval_count !== undefined && prompt_eval_count >= context)
    throw promptTooLarge(worker, `the server read only ${prompt_eval_count} tokens of it`, { context });
  if (done_reason === "length") throw replyCut(worker);
  return { text: message.content, inputTokens: prompt_eval_count, outputTokens: eval_count };
}

/** Context costs memory, so the first size allows two bytes a token. Text denser than that gets one token a byte. */
export async function askOllama(call: ServerCall, question: Question): Promise<WorkerReply> {
  const bytes = Buffer.byteLength(questionText(question));
  const likely = contextFor(bytes / 2, call.worker.maxReplyTokens);
  try {
    return await ask(call, question, likely);
  } catch (error) {
    const overflowed = error instanceof KerfError && error.code === "prompt_too_large";
    if (!overflowed || bytes + TEMPLATE_TOKENS < likely) throw error;
    return ask(call, question, contextFor(bytes, call.worker.maxReplyTokens));
  }
}
