/** Runs a file's commands side by side, under one time limit. One failure fails them all. */
import { runProcess, type Finished } from "../../host/process/process.ts";
import { KerfError } from "../../model/errors.ts";
import { decodeText } from "../../text/decoding.ts";
import { clip, splitLines } from "../../text/strings.ts";
import { oneIsAnAnswer, type Script } from "./script.ts";

export interface PlacedScript {
  script: Script;
  line: number;
}

export interface Output {
  text: string;
  /** It was ended for printing too much, so `text` is only its start. */
  stopped: boolean;
}

export interface RunSettings {
  cwd: string;
  env: Record<string, string>;
  seconds: number;
}

const SIDE_BY_SIDE = 32;
const MAX_OUTPUT_BYTES = 8 * 2 ** 20;
const FAILURE_LINES = 20;
const FAILURE_LINE_LENGTH = 300;

function textOf({ stdout }: Finished): string {
  return decodeText(stdout)?.text.trimEnd() ?? `[${stdout.length} bytes of binary output]`;
}

function failureOf({ script, line }: PlacedScript, done: Finished, seconds: number): KerfError | undefined {
  const fine = done.status === 0 || (done.status === 1 && oneIsAnAnswer(script.shown));
  if (done.ending === "overflow" || (done.ending === "exit" && fine)) return undefined;
  const lines = splitLines(textOf(done))
    .slice(-FAILURE_LINES)
    .map((text) => clip(text, FAILURE_LINE_LENGTH));
  const details = { command: script.shown, line, output: lines };
  if (done.ending === "timeout") {
    const message = `the command on line ${line} was ended at the time limit of ${seconds} s: ${script.shown}`;
    return new KerfError("timeout", message, { hint: "Give it longer with --timeout SECONDS", lines, details });
  }
  return new KerfError("command_failed", `the command on line ${line} exited with ${done.status}: ${script.shown}`, {
    hint: `Fix it, or end it with "|| true" if it may fail${lines.length > 0 ? ". Its last output:" : ""}`,
    lines,
    details: { ...details, status: done.status },
  });
}

/** One output per job, in order. Of several failures, the first in the file is the one reported. */
export async function runScripts(jobs: readonly PlacedScript[], { cwd, env, seconds }: RunSettings): Promise<Output[]> {
  const shell = Bun.which("bash") ?? "/bin/sh";
  const deadline = performance.now() + seconds * 1000;
  const outputs: Output[] = [];
  const failures: (KerfError | undefined)[] = [];
  const queue = jobs.entries();
  const work = async (): Promise<void> => {
    for (const [index, job] of queue) {
      if (failures.some(Boolean)) return;
      const done = await runProcess([shell, "-c", job.script.text], {
        cwd,
        env: { ...env, ...job.script.env },
        timeoutMs: Math.max(1, deadline - performance.now()),
        maxOutputBytes: MAX_OUTPUT_BYTES,
        mergeStderr: true,
      });
      failures[index] = failureOf(job, done, seconds);
      outputs[index] = { text: textOf(done), stopped: done.ending === "overflow" };
    }
  };
  await Promise.all(Array.from({ length: Math.min(SIDE_BY_SIDE, jobs.length) }, work));
  const failure = failures.find(Boolean);
  if (failure) throw failure;
  return outputs;
}
