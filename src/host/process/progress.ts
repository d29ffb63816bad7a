/** A progress bar on standard error, for long work on a terminal only. */
import { isTerminal, STDERR, writeAll } from "./output.ts";

const QUIET_MS = 400;
const REDRAW_MS = 100;
const WIDTH = 24;

export async function withProgress<T>(
  label: string,
  total: number,
  work: (step: () => void) => Promise<T>,
): Promise<T> {
  if (process.env.TERM === "dumb" || !(await isTerminal(STDERR))) return work(() => {});
  const start = performance.now();
  let done = 0;
  let drawn = false;
  const timer = setInterval(() => {
    const bar = "#".repeat((WIDTH * done) / total).padEnd(WIDTH);
    if (performance.now() - start >= QUIET_MS) drawn = writeAll(STDERR, `\r${label} [${bar}] ${done}/${total}`);
  }, REDRAW_MS);
  try {
    return await work(() => done++);
  } finally {
    clearInterval(timer);
    if (drawn) writeAll(STDERR, "\r\x1b[K");
  }
}
