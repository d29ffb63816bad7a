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
  let done = 0;
  let drawn = false;
  let nextDraw = performance.now() + QUIET_MS;
  const shown = total > 1 && process.env.TERM !== "dumb" && (await isTerminal(STDERR));
  const step = (): void => {
    done++;
    if (!shown || performance.now() < nextDraw) return;
    nextDraw = performance.now() + REDRAW_MS;
    drawn = writeAll(STDERR, `\r${label} [${"#".repeat((WIDTH * done) / total).padEnd(WIDTH)}] ${done}/${total}`);
  };
  try {
    return await work(step);
  } finally {
    if (drawn) writeAll(STDERR, "\r\x1b[K");
  }
}
