/** The ways in which asking a worker fails, each with its own code and next step, whatever the transport. */
import { KerfError } from "../model/errors.ts";
import { hideKeys } from "./keys.ts";
import { MAX_REPLY_BYTES, type Worker } from "./worker.ts";

const MAX_QUOTED_CHARACTERS = 400;

export function keyOf(worker: Worker): string | undefined {
  return "key" in worker ? worker.key : undefined;
}

/** A worker's own words as the tail of a message: one short line, with no key and no terminal codes. */
export function quoted(worker: Worker, said: string, keep: "start" | "end" = "start"): string {
  const line = Bun.stripANSI(hideKeys(said, keyOf(worker)))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  if (line.length <= MAX_QUOTED_CHARACTERS) return line && `: ${line}`;
  return keep === "start" ? `: ${line.slice(0, MAX_QUOTED_CHARACTERS)}…` : `: …${line.slice(-MAX_QUOTED_CHARACTERS)}`;
}

export function timedOut({ label, timeoutSeconds }: Worker): KerfError {
  return new KerfError("worker_timeout", `${label} timed out: no answer within ${timeoutSeconds} s`, {
    hint: `Allow it longer with --timeout ${timeoutSeconds * 2}, or send less with a smaller --budget`,
  });
}

export function unreachable(worker: Worker, place: string, cause: string): KerfError {
  const reason = /refused/i.test(cause) ? "connection refused" : cause;
  return new KerfError("worker_unreachable", `cannot reach ${place}${quoted(worker, reason)}`, {
    hint: "Check that the server is up. An agent's sandbox may block the network, 127.0.0.1 included: allow it, or run kerf outside",
  });
}

export function flooded({ label }: Worker): KerfError {
  return new KerfError("worker_failed", `${label} sent more than ${MAX_REPLY_BYTES / 2 ** 20} MB`, {
    hint: "A worker must send its reply alone",
  });
}

export function replyCut(worker: Worker): KerfError {
  const limit = "maxReplyTokens" in worker ? worker.maxReplyTokens : undefined;
  return new KerfError("reply_truncated", `the reply of ${worker.label} was cut off at its token limit`, {
    hint: `Ask a narrower question, or raise --max-reply-tokens${limit ? ` from ${limit}` : ""}; reasoning counts too, and the model's context must hold both prompt and reply`,
  });
}

export function refused(worker: Worker, said: string): KerfError {
  return new KerfError("worker_refused", `${worker.label} refused to answer${quoted(worker, said)}`, {
    hint: "Reword the task, or choose another worker",
  });
}

/** The sizes are in the worker's tokens, where it told them. */
export function promptTooLarge(worker: Worker, said: string, sizes: { prompt?: number; context?: number }): KerfError {
  return new KerfError(
    "prompt_too_large",
    `the prompt does not fit the context of ${worker.label}${quoted(worker, said)}`,
    {
      hint: "Send less with a smaller --budget, or give the model a larger context",
      details: { prompt_tokens: sizes.prompt, context_tokens: sizes.context },
    },
  );
}

const OVERFLOW =
  /context[ _-]?(length|size|window|limit)|(prompt|input|request) (is )?too (long|large)|too many tokens|maximum context/i;
const UNKNOWN_MODEL =
  /model_not_found|(unknown|invalid|no such) model|no models? loaded|\bmodel\b.{0,200}(not found|not exist)|not_found_error.{0,40}\bmodel\b/is;

function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.slice(1).find(Boolean);
  return digits === undefined ? undefined : Number(digits);
}

function keyHint(worker: Worker): string {
  if (!("key" in worker)) return "Run claude once to log in, or set ANTHROPIC_API_KEY";
  if (worker.key !== undefined) return `Check the key in ${worker.keyVariable}`;
  return worker.keyVariable === undefined
    ? "No key was sent: give this worker a key_env in the config"
    : `No key was sent: put this server's key in ${worker.keyVariable}`;
}

export function denied(worker: Worker, tail: string): KerfError {
  return new KerfError("worker_unauthorized", `${worker.label} denied access${tail}`, { hint: keyHint(worker) });
}

export function isTransient(status: number): boolean {
  return status === 408 || status === 409 || status === 429 || status >= 500;
}

/** `said` is the server's message, and `body` all that came with it. Servers agree on little but their wording. */
export function statusFailure(worker: Worker, status: number, said: string, body = said): KerfError {
  const tail = ` (HTTP ${status})${quoted(worker, said)}`;
  const details = { status };
  if (status === 401 || status === 403) return denied(worker, tail);
  if (status === 413 || (status !== 429 && OVERFLOW.test(body))) {
    return promptTooLarge(worker, said, {
      prompt: numberIn(body, /"n_prompt_tokens":\s*(\d+)|(?:too long:|resulted in|request has|request is) ~?(\d+)/),
      context: numberIn(
        body,
        /"n_ctx":\s*(\d+)|tokens (?:>|\(limit) (\d+)|context (?:length|size) (?:is |of (?:only )?|\()(\d+)/,
      ),
    });
  }
  if (!isTransient(status) && (UNKNOWN_MODEL.test(body) || (status === 404 && /\bmodel\b/i.test(said)))) {
    const hint = `Check --model against the server's models${worker.kind === "ollama" ? ": ollama list, then ollama pull NAME" : ""}`;
    return new KerfError("model_not_found", `the model was not found: ${worker.label}${tail}`, { hint, details });
  }
  if ([429, 503, 529].includes(status)) {
    const hint = "Try again later, check the account's quota, or choose another worker";
    return new KerfError("worker_busy", `${worker.label} is busy or rate-limited${tail}`, { hint, details });
  }
  const hint = status >= 500 ? "See the server's log" : "Check the base URL, --worker-api and --model";
  return new KerfError("worker_failed", `${worker.label} failed${tail}`, { hint, details });
}
