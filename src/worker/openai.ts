/** Chat completions, as OpenAI, llama.cpp, LM Studio and vLLM serve them. */
import * as v from "valibot";
import { promptTooLarge, refused, replyCut } from "./failures.ts";
import { callServer, rejectsField, SCHEMA_NOT_TAKEN, tokenCount, type ServerCall } from "./server.ts";
import { questionText, type Question, type WorkerReply } from "./worker.ts";

const completion = v.object({
  choices: v.looseTuple([
    v.object({
      message: v.object({
        content: v.nullish(v.union([v.string(), v.array(v.object({ text: v.optional(v.string(), "") }))]), ""),
        refusal: v.nullish(v.string()),
      }),
      finish_reason: v.nullish(v.string()),
    }),
  ]),
  usage: v.nullish(v.object({ prompt_tokens: tokenCount, completion_tokens: tokenCount })),
  system_fingerprint: v.optional(v.unknown()),
});

interface Dialect {
  limitField: "max_tokens" | "max_completion_tokens";
  takesSchema: boolean;
}

/**
 * Ollama's version of this API drops the front of a long prompt and says nothing. The sign is a count that is exactly
 * a usual context size, from a server that says it is Ollama or for a text too long to make so few tokens.
 */
function wasShortened(question: Question, tokens: number, fingerprint: unknown): boolean {
  const usualSize = tokens >= 2048 && Number.isInteger(Math.log2(tokens));
  return usualSize && (fingerprint === "fp_ollama" || questionText(question).length > tokens * 5);
}

async function ask(call: ServerCall, question: Question, dialect: Dialect): Promise<WorkerReply> {
  const { worker } = call;
  const { system, prompt, schema } = question;
  const format = { type: "json_schema", json_schema: { name: "reply", strict: true, schema } };
  const body = {
    model: worker.model,
    messages: [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }],
    [dialect.limitField]: worker.maxReplyTokens,
    ...(schema && dialect.takesSchema ? { response_format: format } : {}),
  };
  let response: v.InferOutput<typeof completion>;
  try {
    response = await callServer(call, body, completion);
  } catch (error) {
    // Some servers ignore the newer name for the limit, and OpenAI's reasoning models refuse the older one.
    if (dialect.limitField === "max_tokens" && rejectsField(error, /max_completion_tokens/))
      return ask(call, question, { ...dialect, limitField: "max_completion_tokens" });
    if ("response_format" in body && rejectsField(error, /response_format|json_schema/))
      return ask(call, question, { ...dialect, takesSchema: false });
    throw error;
  }
  const [{ message, finish_reason }] = response.choices;
  const { prompt_tokens: inputTokens, completion_tokens: outputTokens } = response.usage ?? {};
  if (inputTokens !== undefined && wasShortened(question, inputTokens, response.system_fingerprint)) {
    const said = `the server read only ${inputTokens} tokens of it; if it is Ollama, use --worker-api ollama`;
    throw promptTooLarge(worker, said, { context: inputTokens });
  }
  if (message.refusal || finish_reason === "content_filter") throw refused(worker, message.refusal ?? "content filter");
  if (finish_reason === "length") throw replyCut(worker);
  const { content } = message;
  const text = typeof content === "string" ? content : content.map((part) => part.text).join("");
  return { text, inputTokens, outputTokens, warnings: dialect.takesSchema ? [] : [SCHEMA_NOT_TAKEN] };
}

export function askOpenAi(call: ServerCall, question: Question): Promise<WorkerReply> {
  return ask(call, question, { limitField: "max_tokens", takesSchema: true });
}
