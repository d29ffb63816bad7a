/** Anthropic's Messages API. No sampling setting is sent, since its newer models refuse them. */
import * as v from "valibot";
import { KerfError } from "../model/errors.ts";
import { promptTooLarge, quoted, refused, replyCut } from "./failures.ts";
import { callServer, rejectsField, SCHEMA_NOT_TAKEN, tokenCount, type ServerCall } from "./server.ts";
import type { Question, Worker, WorkerReply } from "./worker.ts";

const message = v.object({
  content: v.array(v.object({ type: v.string(), text: v.optional(v.string(), "") })),
  stop_reason: v.nullish(v.string(), "end_turn"),
  usage: v.nullish(v.object({ input_tokens: tokenCount, output_tokens: tokenCount })),
});

/** The failure that a stop reason stands for, if it is one that has a message of its own. */
export function stopFailure(worker: Worker, reason: string, text: string): KerfError | undefined {
  if (reason === "max_tokens") return replyCut(worker);
  if (reason === "refusal") return refused(worker, text);
  if (reason === "model_context_window_exceeded") return promptTooLarge(worker, "it left no room for the reply", {});
  return undefined;
}

export async function askAnthropic(call: ServerCall, { system, prompt, schema }: Question): Promise<WorkerReply> {
  const { worker } = call;
  const body = {
    model: worker.model,
    max_tokens: worker.maxReplyTokens,
    system: system || undefined,
    messages: [{ role: "user", content: prompt }],
    output_config: schema && { format: { type: "json_schema", schema } },
  };
  let response: v.InferOutput<typeof message>;
  try {
    response = await callServer(call, body, message);
  } catch (error) {
    if (!schema || !rejectsField(error, /output.(config|format)|structured output/i)) throw error;
    return { ...(await askAnthropic(call, { system, prompt })), warnings: [SCHEMA_NOT_TAKEN] };
  }
  const { content, stop_reason, usage } = response;
  const text = content.map((block) => (block.type === "text" ? block.text : "")).join("");
  if (stop_reason === "end_turn") return { text, inputTokens: usage?.input_tokens, outputTokens: usage?.output_tokens };
  throw (
    stopFailure(worker, stop_reason, text) ??
    new KerfError("worker_failed", `${worker.label} stopped before it had answered${quoted(worker, stop_reason)}`, {
      hint: "Try again, or choose another model",
    })
  );
}
