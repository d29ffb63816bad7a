/** The time that a question has for its answer. */

const DEFAULT_SECONDS = 20;
/** A deadline has to be a finite number, and to fit a timer. */
const MAX_SECONDS = 1_000_000;
/** Reading and parsing end at this share of it, and following calls at the next. The rest is for printing. */
export const TIME_SHARES = { reading: 0.8, following: 0.9 };

export function timeLimitMs(defaultSeconds = DEFAULT_SECONDS): number {
  return Math.min(Number(process.env.KERF_TIME_LIMIT) || defaultSeconds, MAX_SECONDS) * 1000;
}
