/**
 * Runs someone else's command without letting it hang or flood kerf.
 *
 * The command gets a process group of its own, so that a limit ends whatever it
 * started too. That takes it out of the terminal's reach, so a signal that ends
 * kerf ends the group as well.
 */
import { KerfError, systemCode } from "../../model/errors.ts";

export interface RunOptions {
  cwd: string;
  /** Added to kerf's own environment. */
  env?: Record<string, string>;
  /** Without it, standard input is empty. Whole, never streamed, so that it arrives in a sandbox: see `self.ts`. */
  stdin?: string | Uint8Array;
  timeoutMs: number;
  /** A command that prints more than this on standard output is ended. */
  maxOutputBytes: number;
  /** Standard error joins standard output, in the order written. */
  mergeStderr?: boolean;
}

export interface Finished {
  /** `timeout` and `overflow` mean that kerf ended it; what it had printed is kept. */
  ending: "exit" | "timeout" | "overflow";
  /** As a shell gives it: 127 for a missing program, 128 + N after signal N. */
  status: number;
  stdout: Buffer;
  /** Its end only, which is where a failure is explained. */
  stderr: Buffer;
}

const STDERR_TAIL_BYTES = 16 * 1024;
/** How long output is awaited once the command has gone: something left in the background may hold the pipe for ever. */
const DRAIN_MS = 1000;
const MAX_TIMER_MS = 2 ** 31 - 1;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const groups = new Set<number>();

function endGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch (error) {
    // The group has already gone; macOS says EPERM while only zombies remain.
    if (systemCode(error) !== "ESRCH" && systemCode(error) !== "EPERM") throw error;
  }
}

function passOn(signal: NodeJS.Signals): void {
  for (const leader of groups) {
    endGroup(leader);
    forget(leader);
  }
  process.kill(process.pid, signal);
}

function watch(leader: number): void {
  if (groups.size === 0) for (const signal of ENDING_SIGNALS) process.on(signal, passOn);
  groups.add(leader);
}

function forget(leader: number): void {
  groups.delete(leader);
  if (groups.size === 0) for (const signal of ENDING_SIGNALS) process.off(signal, passOn);
}

function start(command: string | readonly string[], options: RunOptions): Bun.ReadableSubprocess {
  const words = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
  try {
    // Through a shell, both streams can share one pipe, and a missing program is status 127 in either form.
    return Bun.spawn(["/bin/sh", "-c", `exec "$@"${options.mergeStderr ? " 2>&1" : ""}`, "sh", ...words], {
      cwd: options.cwd,
      env: { ...process.env, ...options.env },
      stdin: options.stdin?.length ? Buffer.from(options.stdin) : "ignore",
      stdout: "pipe",
      stderr: "pipe",
      detached: true,
    });
  } catch (error) {
    if (words.some((word) => word.includes("\0")))
      throw new KerfError("invalid_argument", "a command cannot hold a NUL character");
    if (systemCode(error) !== "E2BIG") throw error;
    throw new KerfError("limit_exceeded", "the command is longer than this system allows", {
      hint: "Put it in a script, and run that",
    });
  }
}

async function drain(
  reader: { read(): Promise<{ value?: Uint8Array }> },
  take: (chunk: Uint8Array) => void,
): Promise<void> {
  for (let { value } = await reader.read(); value; { value } = await reader.read()) take(value);
}

/** A string is a line for `/bin/sh`; a list is a program and its arguments, which no shell reads. */
export async function runProcess(command: string | readonly string[], options: RunOptions): Promise<Finished> {
  const child = start(command, options);
  watch(child.pid);
  let ending: Finished["ending"] = "exit";
  const end = (reason: Finished["ending"]): void => {
    if (ending === "exit") ending = reason;
    endGroup(child.pid);
  };
  const chunks: Uint8Array[] = [];
  let size = 0;
  let stderr = Buffer.alloc(0);
  const [out, err] = [child.stdout.getReader(), child.stderr.getReader()];
  const drained = Promise.all([
    drain(out, (chunk) => {
      if (size <= options.maxOutputBytes) chunks.push(chunk);
      size += chunk.length;
      if (size > options.maxOutputBytes) end("overflow");
    }),
    drain(err, (chunk) => {
      stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_TAIL_BYTES);
    }),
  ]);
  let timer = setTimeout(() => end("timeout"), Math.min(options.timeoutMs, MAX_TIMER_MS));
  try {
    const status = await child.exited;
    clearTimeout(timer);
    timer = setTimeout(() => void Promise.all([out.cancel(), err.cancel()]), DRAIN_MS);
    await drained;
    return { ending, status, stdout: Buffer.concat(chunks, Math.min(size, options.maxOutputBytes)), stderr };
  } finally {
    clearTimeout(timer);
    forget(child.pid);
  }
}
