/**
 * Compares what each file defined before a write with what it defines after it.
 *
 * Outside `--strict` this runs once the files are written, and no failure here
 * may make a finished write look failed: it becomes a warning.
 */
import { outlinesOf } from "../../index/outlines.ts";
import { formatAddress, formatPath, parseSymbol } from "../../model/address.ts";
import { asKerfError, KerfError } from "../../model/errors.ts";
import { isCallable, isType, type Definition, type Outline } from "../../model/outline.ts";
import type { Budget } from "../../text/budget.ts";
import { carryRanges } from "../../text/line-diff.ts";
import { rangesOutside } from "../../text/ranges.ts";
import { clip, decodeText, splitLines } from "../../text/text.ts";
import type { Affected, Suspect } from "./callers.ts";
import type { FilePlan, Warning } from "./plan.ts";
import { Refusal, refuse } from "./refusal.ts";

export interface Review {
  warnings: Warning[];
  affected: Affected[];
}

interface Parsed {
  plan: FilePlan;
  before: Outline | undefined;
  after: Outline | undefined;
  text: string;
}

async function parse(root: string, plans: readonly FilePlan[]): Promise<Parsed[]> {
  const changed = plans.filter(({ changes }) => changes.length > 0);
  const textOf = (bytes: Uint8Array | undefined): string => (bytes && decodeText(bytes)?.text) ?? "";
  const texts = changed.flatMap(({ path, from, before, after }) => [
    { path: from ?? path, text: textOf(before) },
    { path, text: textOf(after) },
  ]);
  const outlines = texts.length > 0 ? await outlinesOf(root, texts) : [];
  return changed.map((plan, index) => ({
    plan,
    before: outlines[2 * index],
    after: outlines[2 * index + 1],
    text: texts[2 * index + 1]?.text ?? "",
  }));
}

/** An error that was there before, on a line that stayed or in the lines that were rewritten, is not the edit's doing. */
function syntaxWarning({ plan, before, after, text }: Parsed): Warning | undefined {
  const file = plan.path;
  const skipped = after?.skipped ?? (after?.errorLines.length ? before?.skipped : undefined);
  if (skipped)
    return { code: "not_checked", file, line: null, message: `${formatPath(file)} was not checked: ${skipped}` };
  const asRanges = (outline: Outline | undefined): { start: number; end: number }[] =>
    (outline?.errorLines ?? []).map((line) => ({ start: line, end: line }));
  const count = (ranges: readonly { start: number; end: number }[]): number =>
    ranges.reduce((sum, { start, end }) => sum + end - start + 1, 0);
  const carried = carryRanges(plan.hunks, asRanges(before));
  const fresh = rangesOutside(asRanges(after), carried);
  const rewritten = new Set(before?.errorLines).size - count(carried);
  if (!fresh[0] || count(fresh) <= rewritten) return undefined;
  const line = fresh[0].start;
  const source = (splitLines(text)[line - 1] ?? "").trim();
  const shown = clip(source, 119);
  return {
    code: "syntax_error",
    file,
    line,
    message: `new syntax error in ${formatPath(file)} at line ${line}: ${shown}`,
  };
}

/** Refuses a write that adds a syntax error, or that cannot be checked for one. */
export async function strictReview(root: string, plans: readonly FilePlan[], budget: Budget): Promise<Parsed[]> {
  const parsed = await parse(root, plans);
  const [first, ...rest] = parsed.flatMap((file) => {
    const warning = syntaxWarning(file);
    if (!warning) return [];
    const { plan } = file;
    const show = plan.hunks.map(({ aStart, aEnd }) => ({ start: aStart + 1, end: aEnd }));
    const error =
      warning.code === "syntax_error"
        ? new Refusal("syntax_error", warning.message, {
            hint: "Fix the edit, or leave out --strict if the code is valid",
            details: { file: warning.file, line: warning.line },
            show,
          })
        : new KerfError("analysis_failed", warning.message, { hint: "Leave out --strict" });
    return [{ error, path: plan.from ?? plan.path, current: plan.before }];
  });
  if (first) throw refuse(root, [first, ...rest], budget);
  return parsed;
}

/** By name without twin numbers, since adding or removing one twin renumbers the others. */
function byName(outline: Outline | undefined): Map<string, Definition[]> {
  const nameOf = ({ symbol }: Definition): string =>
    symbol.includes("~")
      ? JSON.stringify(parseSymbol(symbol).map(({ name }) => name))
      : JSON.stringify(symbol.split("."));
  return Map.groupBy(outline?.definitions.filter(({ kind }) => kind !== "section") ?? [], nameOf);
}

/** Each old definition with the one that it became: an equal signature pairs first, then order. */
function pairDefinitions({ before, after }: Parsed): [Definition, Definition | undefined][] {
  const now = byName(after);
  return [...byName(before)].flatMap(([name, olds]) => {
    const bySignature = Map.groupBy(now.get(name) ?? [], ({ signature }) => signature);
    const equals = olds.map((old) => bySignature.get(old.signature)?.shift());
    const rest = [...bySignature.values()].flat();
    return olds.map((old, at): [Definition, Definition | undefined] => [old, equals[at] ?? rest.shift()]);
  });
}

function droppedDecorators(file: string, old: Definition, now: Definition): Warning[] {
  const nameOf = (decorator: string): string => decorator.split("(", 1)[0] ?? "";
  const kept = Map.groupBy(now.decorators, nameOf);
  const gone = old.decorators.filter((decorator) => !now.decorators.includes(decorator));
  const added = (name: string): string[] => (kept.get(name) ?? []).filter((one) => !old.decorators.includes(one));
  return gone
    .filter((decorator) => added(nameOf(decorator)).length === 0)
    .map((decorator) => ({
      code: "dropped_decorator",
      file,
      line: now.startLine,
      message: `${formatAddress(file, now.symbol)} lost its decorator ${clip(decorator, 200)}`,
    }));
}

function suspectOf(plan: FilePlan, old: Definition, now: Definition | undefined): Suspect[] {
  if (old.local) return [];
  if (!now || plan.from !== undefined) return [{ plan, definition: old, change: now ? "moved" : "removed" }];
  const changed = old.signature !== now.signature && (isCallable(old.kind) || isType(old.kind));
  return changed ? [{ plan, definition: now, change: "signature" }] : [];
}

export async function review(root: string, plans: readonly FilePlan[], parsed: Parsed[] | undefined): Promise<Review> {
  const warnings = plans.flatMap((plan) => plan.warnings);
  try {
    const suspects = (parsed ?? (await parse(root, plans))).flatMap((file) => {
      const syntax = syntaxWarning(file);
      if (syntax) warnings.push(syntax);
      return pairDefinitions(file).flatMap(([old, now]) => {
        if (now) warnings.push(...droppedDecorators(file.plan.path, old, now));
        // A syntax error hides definitions that are still there.
        return syntax && !now ? [] : suspectOf(file.plan, old, now);
      });
    });
    return {
      warnings,
      affected: suspects.length > 0 ? await (await import("./callers.ts")).callersOf(root, plans, suspects) : [],
    };
  } catch (error) {
    const message = `syntax and callers were not fully checked: ${asKerfError(error).message}`;
    return {
      warnings: [...warnings, { code: "not_checked", file: plans[0]?.path ?? ".", line: null, message }],
      affected: [],
    };
  }
}
