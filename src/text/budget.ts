/**
 * How much a command may print.
 *
 * Harnesses cut output by bytes, not tokens, so the default budget has a byte
 * ceiling too. A budget that the user chose has none.
 */
import { counted } from "./strings.ts";
import { estimateTokens, MAX_TOKENS_PER_BYTE } from "./tokens.ts";

export interface Budget {
  tokens: number;
  bytes: number;
}

export const MIN_BUDGET_TOKENS = 50;
export const DEFAULT_BUDGET: Budget = { tokens: 8000, bytes: 27_500 };
/** The most that is printed by default when the exit status is not 0. */
export const FAILURE_BYTES = 8900;

export function budgetOf(tokens: number | undefined): Budget {
  return tokens === undefined ? DEFAULT_BUDGET : { tokens, bytes: Infinity };
}

/** A round budget that holds this many tokens, with room for headers. */
export function budgetFlag(tokens: number): string {
  return `--budget ${Math.ceil((tokens * 1.1 + 200) / 100) * 100}`;
}

export function costOf(text: string): Budget {
  return { tokens: estimateTokens(text), bytes: Buffer.byteLength(text) };
}

export function fits(text: string, budget: Budget): boolean {
  const bytes = Buffer.byteLength(text);
  return (
    bytes <= budget.bytes && (bytes * MAX_TOKENS_PER_BYTE <= budget.tokens || estimateTokens(text) <= budget.tokens)
  );
}

/** What is left of a budget once a text is printed. */
export function without(budget: Budget, text: string): Budget {
  const cost = costOf(text);
  return { tokens: budget.tokens - cost.tokens, bytes: budget.bytes - cost.bytes };
}

/**
 * The most units, up to `total`, whose rendering fits; 0 when none does. The search grows from below, so its cost
 * follows the budget and not the input.
 */
export function maxThatFit(total: number, render: (count: number) => string, budget: Budget): number {
  let low = 0;
  let high = Math.min(total, 64);
  while (fits(render(high), budget)) {
    if (high === total) return total;
    [low, high] = [high, Math.min(total, high * 4)];
  }
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(render(middle), budget)) low = middle;
    else high = middle;
  }
  return low;
}

/** About what a warning costs, with a margin, so that a small budget is not all warnings. */
const TOKENS_PER_WARNING = 150;

/** The first warnings, and a count of the others. */
export function fewWarnings(warnings: readonly string[], most: number, budget: Budget): string[] {
  const kept = warnings.slice(0, Math.min(most, Math.floor(budget.tokens / TOKENS_PER_WARNING)));
  const more = warnings.length - kept.length;
  return more > 0 ? [...kept, `${counted(more, "warning")} not shown`] : kept;
}

/** The key for what only the text form needs of some data. JSON has no such keys, so it leaves this out by itself. */
export const FOR_TEXT = Symbol("for text");

export function jsonText(data: unknown): string {
  return `${JSON.stringify(data)}\n`;
}

/** How data will be printed, which is what a budget is measured on. */
export function printerOf<Data>(json: boolean, render: (data: Data) => string): (data: Data) => string {
  return json ? jsonText : render;
}

/** The data with the most units, up to `total`, that fits when printed. `shape` gives the data for a number of units. */
export function fitToBudget<Data>(
  total: number,
  shape: (count: number) => Data,
  print: (data: Data) => string,
  budget: Budget,
): Data {
  return shape(maxThatFit(total, (count) => print(shape(count)), budget));
}

export interface Sharer<T> {
  /** The best form of one item that fits, or else its smallest. */
  shape(budget: Budget): T | Promise<T>;
}

/** Shapes several items to one budget. Each may have an equal share, and what the small ones leave goes to the larger. */
export async function shareFairly<T>(
  items: readonly Sharer<T>[],
  print: (shaped: T) => string,
  budget: Budget,
): Promise<T[]> {
  const wishes = await Promise.all(
    items.map(async (item) => {
      const shaped = await item.shape(budget);
      const cost = costOf(print(shaped));
      return { item, shaped, size: Math.max(cost.tokens / budget.tokens, cost.bytes / budget.bytes) };
    }),
  );
  let left = budget;
  for (const [done, wish] of wishes.length > 1 ? wishes.toSorted((a, b) => a.size - b.size).entries() : []) {
    const share = { tokens: left.tokens / (wishes.length - done), bytes: left.bytes / (wishes.length - done) };
    if (!fits(print(wish.shaped), share)) wish.shaped = await wish.item.shape(share);
    left = without(left, print(wish.shaped));
  }
  return wishes.map(({ shaped }) => shaped);
}
