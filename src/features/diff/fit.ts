/**
 * Shares a budget among the parts of a report.
 *
 * Each list gets a bounded share first, so that none can crowd out the hunks. The hunks then take what is left: as
 * many files as can have a useful start, all held to one length, so a small change stays whole beside a huge one.
 * Imports and snapshots come only once all else is whole, and whatever they leave goes back to the lists.
 *
 * A later page is cut from what the pages before it left, and takes its patches whole, one after another.
 */
import { KerfError } from "../../model/errors.ts";
import { costOf, fits, maxThatFit, type Budget } from "../../text/budget.ts";
import { counted } from "../../text/strings.ts";
import type { Analysis } from "./analysis.ts";
import type { DiffReport } from "./report.ts";
import {
  firstPage,
  selectorOf,
  type Amounts,
  type ReportSelector,
  type SelectorOptions,
  type Unshown,
} from "./selection.ts";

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

type Printer = (report: DiffReport) => string;

function fitPage({ most, select }: ReportSelector, unshown: Unshown, budget: Budget, print: Printer): Amounts {
  const lineCount = unshown.patches.reduce((sum, { lines }) => sum + lines, unshown.files.length);
  if (lineCount < budget.tokens && fits(print(select(most)), budget)) return most;

  const amounts: Amounts = {
    warnings: 0,
    folders: 0,
    files: 0,
    sites: 0,
    definitions: 0,
    tests: 0,
    patches: 0,
    length: USEFUL_LENGTH,
    last: 0,
  };
  const grow = (key: keyof Amounts, limit: Budget, upTo = most[key]): void => {
    const from = amounts[key];
    const printWith = (more: number): string => print(select({ ...amounts, [key]: from + more }));
    if (from < upTo) amounts[key] += maxThatFit(upTo - from, printWith, limit);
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
  const sharing = unshown.page === 1 ? unshown.patches.filter(({ noise }) => !noise).length : 0;
  grow("patches", budget, sharing);
  if (amounts.patches === 0) {
    amounts.length = MIN_LENGTH;
    grow("patches", budget, sharing);
  }
  if (amounts.patches > 0 || sharing === 0) grow("length", budget);
  if (amounts.patches === sharing && amounts.length === most.length) {
    grow("patches", budget);
    if (amounts.patches < most.patches) grow("last", budget);
  }
  for (const [key] of SHARES) grow(key, budget);
  return amounts;
}

export interface ReportRequest extends Pick<SelectorOptions, "pageCommand"> {
  page?: number;
  /** Leave out the hunks. */
  stat?: boolean;
}

/** `print` gives the text on which the budget is measured. */
export function fitReport(analysis: Analysis, budget: Budget, print: Printer, request: ReportRequest = {}): DiffReport {
  const { page = 1, stat = false, pageCommand } = request;
  const longest = Math.min(budget.tokens * MAX_CHARACTERS_PER_TOKEN, budget.bytes, MAX_LENGTH);
  for (let unshown = firstPage(analysis, !stat); ;) {
    const selector = selectorOf(analysis, unshown, { longest, pageCommand });
    const amounts = fitPage(selector, unshown, budget, print);
    if (unshown.page > 1 && Object.entries(amounts).every(([key, amount]) => key === "length" || amount === 0)) {
      throw new KerfError("invalid_budget", `the budget is too small for anything on page ${unshown.page}`, {
        hint: `Start again from the first page with --budget ${4 * budget.tokens}`,
      });
    }
    if (unshown.page === page) return selector.select(amounts);
    const rest = selector.rest(amounts);
    if (!rest) {
      throw new KerfError("invalid_argument", `--page: this change has ${counted(unshown.page, "page")}`, {
        hint: "Pages depend on the paths and the budget; the last line of each gives the command for the next",
      });
    }
    unshown = rest;
  }
}
