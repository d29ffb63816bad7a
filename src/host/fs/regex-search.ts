/** Searches by regular expression in a child process, since nothing else can interrupt a match that has begun. */
import * as v from "valibot";
import { KerfError } from "../../model/errors.ts";
import { STDOUT, writeAll } from "../process/output.ts";
import { runProcess } from "../process/process.ts";
import { selfCommand } from "../process/self.ts";
import { TIME_SHARES, timeLimitMs } from "../process/time-limit.ts";
import { readStandardInput } from "./files.ts";
import { regexMatcher, SLOW_PATTERN_HINT } from "./regex-matcher.ts";
import { REGEX_SCAN, startScan } from "./scans.ts";
import { joinFindings, type Findings, type TextQuery } from "./text-search.ts";

const BASE_LIMIT_MS = 5000;
const LIMIT_PER_FILE_MS = 1;
const MAX_REPLY_BYTES = 256 * 2 ** 20;

const requestSchema = v.object({
  root: v.string(),
  paths: v.array(v.string()),
  query: v.object({
    patterns: v.array(v.string()),
    ignoreCase: v.optional(v.boolean()),
    wholeWord: v.optional(v.boolean()),
    deadline: v.number(),
  }),
});

type Reply = { findings: Findings } | { gaveUp: string };

/** The child's side: one request on standard input, one reply on standard output. */
export async function serveRegexSearch(): Promise<void> {
  const { root, paths, query } = v.parse(requestSchema, JSON.parse((await readStandardInput()).toString()));
  let reply: Reply;
  try {
    reply = { findings: joinFindings(startScan(REGEX_SCAN, root, paths, query)()) };
  } catch (error) {
    if (!(error instanceof KerfError)) throw error;
    reply = { gaveUp: error.message };
  }
  writeAll(STDOUT, JSON.stringify(reply));
}

export async function searchByRegex(root: string, paths: readonly string[], query: TextQuery): Promise<Findings> {
  regexMatcher(query); // A malformed pattern is refused here, without a child.
  const deadline = Date.now() + timeLimitMs() * TIME_SHARES.reading;
  const timeoutMs = Math.min(BASE_LIMIT_MS + paths.length * LIMIT_PER_FILE_MS, Math.max(BASE_LIMIT_MS, timeLimitMs()));
  const { ending, status, stdout } = await runProcess(selfCommand("regex"), {
    cwd: root,
    stdin: JSON.stringify({ root, paths, query: { ...query, deadline } }),
    timeoutMs,
    maxOutputBytes: MAX_REPLY_BYTES,
  });
  const hint = SLOW_PATTERN_HINT;
  if (ending === "timeout") {
    throw new KerfError("timeout", `the search did not finish in ${Math.round(timeoutMs / 1000)} seconds`, { hint });
  }
  if (ending === "overflow") {
    throw new KerfError("limit_exceeded", "the regular expression matches millions of lines", {
      hint: "Make it more specific, or name the paths to search",
    });
  }
  if (status !== 0) throw new KerfError("internal_error", `the search process ended with status ${status}`, { hint });
  const reply: Reply = JSON.parse(stdout.toString());
  if ("gaveUp" in reply) throw new KerfError("timeout", reply.gaveUp, { hint });
  return reply.findings;
}
