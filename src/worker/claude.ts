/**
 * The `claude` CLI as a bare model, on the user's own login.
 *
 * Turning tools off is not enough: `@path` in the source would still attach that
 * file, and CLAUDE.md and hooks would still load. Each is turned off here, and
 * it runs outside the project, so that it has nothing of it to describe. It is
 * given no schema, which it would enforce with a tool and further requests.
 */
import * as v from "valibot";
import { KerfError } from "../model/errors.ts";
import { stopFailure } from "./anthropic.ts";
import { exitFailure, runWorker } from "./command.ts";
import { denied, promptTooLarge, quoted, replyCut, statusFailure, unreachable } from "./failures.ts";
import { MAX_RETRIES, parseJson, tokenCount } from "./server.ts";
import type { ClaudeWorker, Question, WorkerReply } from "./worker.ts";

const SEALED = ["--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"];

const result = v.object({
  is_error: v.optional(v.boolean(), false),
  result: v.nullish(v.string(), ""),
  stop_reason: v.nullish(v.string(), ""),
  api_error_status: v.nullish(v.number()),
  usage: v.nullish(
    v.object({
      input_tokens: tokenCount,
      cache_creation_input_tokens: tokenCount,
      cache_read_input_tokens: tokenCount,
      output_tokens: tokenCount,
    }),
  ),
});

/** These come with no status, only the CLI's own words. */
function wordedFailure(worker: ClaudeWorker, said: string): KerfError {
  if (/output token maximum/i.test(said)) return replyCut(worker);
  if (/prompt is too long/i.test(said)) return promptTooLarge(worker, said, {});
  if (/\/login\b/.test(said)) return denied(worker, quoted(worker, said));
  if (/unable to connect|connection (error|refused)/i.test(said))
    return unreachable(worker, "the API behind claude", said);
  return new KerfError("worker_failed", `${worker.label} failed${quoted(worker, said)}`, {
    hint: "Check that this works: claude -p hello",
  });
}

export async function askClaude(worker: ClaudeWorker, { system, prompt }: Question): Promise<WorkerReply> {
  const command = ["claude", "-p", ...SEALED, "--no-session-persistence", "--output-format", "json"];
  command.push("--model", worker.model, "--system-prompt", system);
  const env = {
    CLAUDE_CODE_MAX_RETRIES: String(MAX_RETRIES),
    ...(worker.maxReplyTokens ? { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(worker.maxReplyTokens) } : {}),
  };
  const finished = await runWorker(worker, command, { cwd: "/", env, stdin: prompt });
  const parsed = v.safeParse(result, parseJson(finished.stdout.toString()));
  if (!parsed.success) throw exitFailure(worker, finished);
  const { is_error, result: text, stop_reason, api_error_status, usage } = parsed.output;
  const stopped = stopFailure(worker, stop_reason, text);
  if (stopped) throw stopped;
  if (api_error_status) throw statusFailure(worker, api_error_status, text);
  if (is_error) throw wordedFailure(worker, text);
  const cached = (usage?.cache_creation_input_tokens ?? 0) + (usage?.cache_read_input_tokens ?? 0);
  const inputTokens = usage?.input_tokens === undefined ? undefined : usage.input_tokens + cached;
  return { text, inputTokens, outputTokens: usage?.output_tokens };
}
