/**
 * Reads several addresses under one budget.
 *
 * A bad address becomes an error in its place and the rest are still read. Only
 * when none can be read is the call itself an error.
 */
import * as v from "valibot";
import { expandAddresses } from "../../host/fs/addresses.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import type { SourceText } from "../../index/outlines.ts";
import { addressSplits, formatPath } from "../../model/address.ts";
import { asKerfError, errorData, errorText, KerfError } from "../../model/errors.ts";
import type { Outline } from "../../model/outline.ts";
import { twinsIn } from "../../model/symbols.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fits, printerOf, shareFairly, without, type Budget, type Sharer } from "../../text/budget.ts";
import { shellQuote } from "../../text/shell.ts";
import { clip, counted } from "../../text/strings.ts";
import { locator } from "./locate.ts";
import { readingSchema, renderReading, renderReadings, type Failure, type Reading } from "./reading.ts";
import { openFile, openTarget, type OpenedAddress, type OpenFile, type ReadOptions } from "./target.ts";

/** No header is cheaper, so no budget holds more targets than this allows. */
const MIN_TARGET_TOKENS = 20;
/** Once some targets must go unread, the rest should show more than a header. */
const USEFUL_TARGET_TOKENS = 150;
const MAX_NAMED_UNREAD = 10;
const MAX_ERROR_CHARACTERS = 400;

export interface Batch {
  schema_version: typeof SCHEMA_VERSION;
  results: (Reading | Failure)[];
  /** The addresses at the end that the budget had no room for, and a command for the first of them. */
  unread?: { count: number; command: string };
}

export function batchEntries(): { [Key in keyof Batch]-?: v.GenericSchema<Batch[Key]> } {
  return {
    schema_version: v.literal(SCHEMA_VERSION),
    results: v.array(readingSchema()),
    unread: v.optional(v.object({ count: v.number(), command: v.string() })),
  };
}

export function renderBatch({ results, unread }: Batch): string {
  const rest = unread ? [`… ${counted(unread.count, "more address", "more addresses")}: ${unread.command}\n`] : [];
  return [...renderReadings(results), ...rest].join("\n");
}

export interface BatchOptions extends Omit<ReadOptions, "ifLone" | "print" | "parse"> {
  budget: Budget;
  json: boolean;
  /** Something else is printed too, so the call succeeds even if no address can be read. */
  errorsInPlace?: boolean;
}

interface Opened extends Sharer<Reading | Failure> {
  deliver?: OpenedAddress["deliver"];
  error?: KerfError;
}

/** Outlines that are asked for at the same moment go to the parser as one job. */
function jointParser(root: string): ReadOptions["parse"] {
  const waiting: SourceText[] = [];
  let job: Promise<(Outline | undefined)[]> | undefined;
  return async (file) => {
    const index = waiting.push(file) - 1;
    job ??= import("../../index/outlines.ts").then(({ outlinesOf }) => {
      job = undefined;
      return outlinesOf(root, waiting.splice(0));
    });
    return (await job)[index];
  };
}

function failed(address: string, error: KerfError): Opened {
  const short = (text: string): string => clip(text, MAX_ERROR_CHARACTERS);
  const { code, message, details } = errorData(error);
  const hint = typeof details.hint === "string" ? { hint: short(details.hint) } : {};
  const failure = {
    address: short(address),
    error: { code, message: short(message), details: { ...details, ...hint } },
  };
  return { error, shape: () => failure };
}

function allFailed(addresses: readonly string[], [first, ...others]: readonly KerfError[]): KerfError | undefined {
  if (!first) return undefined;
  const { hint, lines = [], details } = first.extras;
  const rest = others.map((error, index) => ({ address: addresses[index + 1], ...errorData(error) }));
  return new KerfError(first.code, first.message, {
    hint,
    lines: [...lines, ...others.flatMap((error) => errorText(error).trimEnd().split("\n"))],
    details: rest.length > 0 ? { ...details, others: rest } : details,
    status: 2,
  });
}

/** Only the path is quoted, and not one that came quoted. */
function printable(address: string): string {
  const path = addressSplits(address).at(-1)?.path ?? address;
  return address.startsWith(path) ? formatPath(path) + address.slice(path.length) : address;
}

function unreadAfter(
  addresses: readonly string[],
  count: number,
  { mode, budget, context, enclosing, revision }: BatchOptions,
): Pick<Batch, "unread"> {
  if (count >= addresses.length) return {};
  const named = addresses.slice(count, count + Math.min(MAX_NAMED_UNREAD, Math.max(1, budget.tokens / 200)));
  const words = named.map((address) => shellQuote(printable(address.slice(0, MAX_ERROR_CHARACTERS))));
  const flags = [
    mode !== "auto" && `--mode ${mode}`,
    context && `-C ${context}`,
    enclosing && "--enclosing",
    revision && `--rev ${shellQuote(revision.name)}`,
  ];
  const command = ["kerf read", ...words, ...flags.filter(Boolean)].join(" ");
  return { unread: { count: addresses.length - count, command } };
}

export async function readBatch(workspace: Workspace, typed: readonly string[], options: BatchOptions): Promise<Batch> {
  const expanded = expandAddresses(workspace, typed);
  const locate = locator(workspace, options.revision?.tree);
  const { budget, json } = options;
  const print = (result: Reading | Failure): string =>
    json ? `${JSON.stringify(result)},` : `${renderReading(result)}\n`;
  const printBatch = printerOf(json, renderBatch);
  const files = new Map<string, OpenFile>();
  const opened: Opened[] = [];
  const ifLone = (): Workspace | undefined => (opened.length === 1 ? workspace : undefined);
  const reading: ReadOptions = { ...options, ifLone, print, parse: jointParser(workspace.root) };
  // One for each of `opened`, since a package's symbol may give two, and then those that were not opened.
  const addresses: string[] = [];
  const most = Math.max(1, Math.floor(budget.tokens / MIN_TARGET_TOKENS));
  const open = async (address: string): Promise<void> => {
    try {
      for (const place of await locate(address)) {
        const file = files.get(place.path) ?? openFile(workspace.root, place.path, reading);
        files.set(place.path, file);
        opened.push(await openTarget(workspace, file, place, reading));
        addresses.push(address);
      }
    } catch (error) {
      // A reader wants all that has one full name. A program that reads JSON counts on one result for an address.
      const twins = json ? [] : twinsIn(asKerfError(error)).filter((id) => id !== address);
      for (const id of twins) await open(id);
      if (twins.length > 0) return;
      opened.push(failed(address, asKerfError(error)));
      addresses.push(address);
    }
  };
  for (const address of expanded.slice(0, most)) await open(address);
  for (const address of expanded.slice(most)) addresses.push(address);
  const errors = opened.flatMap(({ error }) => error ?? []);
  if (errors.length === opened.length && !options.errorsInPlace) throw allFailed(addresses, errors);

  const useful = Math.max(1, Math.floor(budget.tokens / USEFUL_TARGET_TOKENS));
  const fewer = (count: number): number => Math.min(useful, Math.floor(count * 0.8));
  for (let count = opened.length; ; count = fewer(count)) {
    const frame: Batch = { schema_version: SCHEMA_VERSION, results: [], ...unreadAfter(addresses, count, options) };
    const results = await shareFairly(opened.slice(0, count), print, without(budget, printBatch(frame)));
    const fitted = fits(printBatch({ ...frame, results }), budget);
    if (!fitted && count > 1) continue;
    workspace.endParsing?.();
    if (!fitted) workspace.note(`even the shortest answer is over the budget of ${budget.tokens} tokens`);
    const delivered = results.map((result, index) =>
      "error" in result ? result : (opened[index]?.deliver?.(result) ?? result),
    );
    return { ...frame, results: delivered };
  }
}
