/**
 * Shares a budget among the parts of a report.
 *
 * Each list gets a bounded share first, so that none can crowd out the hunks. The hunks then take what is left: as
 * many files as can have a useful start, all held to one length, so a small change stays whole beside a huge one.
 * Whatever they leave goes back to the lists.
 */
import { KerfError } from "../../model/errors.ts";
import { costOf, fits, maxThatFit, type Budget } from "../../text/budget.ts";
import type { Analysis } from "./analysis.ts";
import type { DiffReport } from "./report.ts";
import { selectorOf, type Amounts } from "./selection.ts";

const SHARES: readonly [keyof Amounts, number][] = [
  ["warnings", 0.1],
  ["folders", 0.1],
  ["files", 0.4],
  ["sites", 0.15],
  ["definitions", 0.2],
  ["tests", 0.04],
];
/** Characters that show a small edit with its context. */
const USEFUL_LENGTH = 300;
const MIN_LENGTH = 60;
const MAX_CHARACTERS_PER_TOKEN = 8;
const MAX_LENGTH = 2 ** 29;

/** `print` gives the text on which the budget is measured. */
export function fitReport(analysis: Analysis, budget: Budget, print: (report: DiffReport) => string): DiffReport {
  const longest = Math.min(budget.tokens * MAX_CHARACTERS_PER_TOKEN, budget.bytes, MAX_LENGTH);
  const { most, select } = selectorOf(analysis, longest);
  const lineCount = analysis.files.reduce(
    (sum, { kind, added, removed }) => sum + 1 + (kind === "text" ? added + removed : 0),
    0,
  );
  if (lineCount < budget.tokens) {
    const whole = select(most);
    if (fits(print(whole), budget)) return whole;
  }

  const amounts: Amounts = {
    warnings: 0,
    folders: 0,
    files: 0,
    sites: 0,
    definitions: 0,
    tests: 0,
    patches: 0,
    length: USEFUL_LENGTH,
  };
  const grow = (key: keyof Amounts, limit: Budget): void => {
    const from = amounts[key];
    const printWith = (more: number): string => print(select({ ...amounts, [key]: from + more }));
    if (from < most[key]) amounts[key] += maxThatFit(most[key] - from, printWith, limit);
  };
  const least = print(select(amounts));
  if (!fits(least, budget)) {
    throw new KerfError("invalid_budget", "the budget is too small even for a summary of this change", {
      hint: `Repeat with --budget ${2 * costOf(least).tokens} or more`,
    });
  }
  for (const [key, share] of SHARES) {
    const used = costOf(print(select(amounts)));
    const limit = (unit: keyof Budget): number => Math.min(budget[unit], used[unit] + budget[unit] * share);
    grow(key, { tokens: limit("tokens"), bytes: limit("bytes") });
  }
  grow("patches", budget);
  if (amounts.patches === 0) {
    amounts.length = MIN_LENGTH;
    grow("patches", budget);
  }
  if (amounts.patches > 0) grow("length", budget);
  for (const [key] of SHARES) grow(key, budget);
  return select(amounts);
}
