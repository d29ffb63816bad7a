/**
 * Who owns each line of a file, and whether a merge has passed a line to another owner.
 *
 * Ownership is read in several ways, since none of them sees everything: indentation knows blocks and no decorators,
 * and the outline knows decorators and no blocks.
 */
import type { Outline } from "../model/outline.ts";
import { carryLine, diffLines, firstHunkFrom, type Hunk } from "../text/line-diff.ts";
import { hasWords } from "../text/words.ts";
import { growth, indentOf, MIN_SIMILARITY, similarity } from "./chunks.ts";
import { hunksOf } from "./layout.ts";
import type { Merge, Placement } from "./merge.ts";

interface Owner {
  /** The line that opens it, from 0. A decorator or a comment stands above the line of its owner. */
  line: number;
  name?: string;
}

/** The innermost owner of each line. Those at the top level may be left out, as a data file has millions. */
export type Owners = readonly (Owner | undefined)[];

const TOP_LEVEL: Owner = { line: -1 };
const AT_MARGIN = /^[\w"]/;

/** A line belongs to the nearest line above it that is indented less. */
export function blocksOf(lines: readonly string[]): Owners {
  const open: { line: number; indent: number }[] = [];
  const owners: Owner[] = [];
  lines.forEach((text, line) => {
    // Most lines of a data file neither own another nor have an owner.
    if (AT_MARGIN.test(text) && AT_MARGIN.test(lines[line + 1] ?? "")) return void (open.length = 0);
    const isBlank = text.trim() === "";
    const indent = indentOf(text);
    // A line such as `) {` goes on with the statement above it.
    const continues = /^\s*(?:[)\]]|[{}]\W*$)/.test(text);
    if (!isBlank) while ((open.at(-1)?.indent ?? -1) >= indent + Number(continues)) open.pop();
    owners[line] = open.at(-1) ?? TOP_LEVEL;
    if (!isBlank && !continues) open.push({ line, indent });
  });
  return owners;
}

/** How comments, attributes and annotations start: `// @ts-expect-error`, `#[cfg(test)]`, `@Valid`, `[Required]`. */
const REMARK = /^\s*(?:@\w|#!?\[|#\s|\[\w|\/[/*]|--\s|<!--)/;

/** A comment or an attribute belongs to the first line below it that is neither, unless a blank line comes between. */
export function subjectsOf(lines: readonly string[]): Owners {
  if (!lines.some((text) => REMARK.test(text))) return [];
  const owners = lines.map(() => TOP_LEVEL);
  let subject = TOP_LEVEL;
  for (let line = lines.length - 1; line >= 0; line--) {
    const text = lines[line] ?? "";
    if (REMARK.test(text)) owners[line] = subject;
    else if (line > 0 && REMARK.test(lines[line - 1] ?? "")) subject = hasWords(text) ? { line } : TOP_LEVEL;
  }
  return owners;
}

const SECTION = /^\[.+\]\s*$/;

/** In a settings file that has no outline, a line belongs to the `[section]` above it. */
export function sectionsOf(lines: readonly string[]): Owners {
  if (!lines.some((text) => SECTION.test(text))) return [];
  let section = TOP_LEVEL;
  return lines.map((text, line) => {
    if (!SECTION.test(text)) return section;
    section = { line, name: text };
    return TOP_LEVEL;
  });
}

/** A line belongs to the definition around it, and the line that declares a definition to the one around that. */
export function definitionsOf(lines: readonly string[], { definitions }: Outline): Owners {
  const owners = lines.map(() => TOP_LEVEL);
  for (const { name, startLine, declarationLine, endLine } of definitions) {
    const line = declarationLine - 1;
    const outer = owners[line] ?? TOP_LEVEL;
    owners.fill({ line, name }, startLine - 1, endLine).fill(outer, line, line + 1);
  }
  return owners;
}

interface Owned {
  lines: readonly string[];
  owners: Owners;
}

/** Two versions of a file, and the hunks that lead from one to the other. */
interface Step {
  from: Owned;
  to: Owned;
  hunks: readonly Hunk[];
  /** The lines were written by whoever made the hunks, so an owner that those rewrite is the one that was meant. */
  isTheirs?: boolean;
}

/** Whether the owner of the lines from `first` on has become `now`: untouched, or reworded where it stands. */
function isSameOwner({ from, to, hunks, isTheirs }: Step, first: number, owner: Owner, now: Owner): boolean {
  const isAbove = first < owner.line;
  // A body stays its definition's under the same name. A decorator needs that and more, as overloads share a name.
  if (isAbove && owner.name !== now.name) return false;
  if (!isAbove && owner.name !== undefined && owner.name === now.name) return true;
  const hunk = hunks[firstHunkFrom(hunks, "aEnd", owner.line + 1)];
  if (!hunk || owner.line < hunk.aStart) return carryLine(hunks, owner.line) === now.line;
  if (isTheirs) return true;
  if (now.line < hunk.bStart || now.line >= hunk.bEnd) return false;
  const likeness = (text: string | undefined): number => similarity(from.lines[owner.line] ?? "", text ?? "");
  const own = likeness(to.lines[now.line]);
  if (to.lines.slice(hunk.bStart, hunk.bEnd).some((text) => likeness(text) > own)) return false;
  // Where some of the old body is left, it shows that this is the old block. Otherwise only the first line can.
  return hunk.aEnd < first || (own >= MIN_SIMILARITY && owner.name === now.name);
}

/** Of lines `start` up to `end`, which stand together from `at` after the step, the new place of one that changes hands. */
function strayAmong(step: Step, start: number, end: number, at: number): number | undefined {
  const verified = new Map<Owner, Owner>();
  for (let line = start; line < end; line++) {
    const [owner = TOP_LEVEL, now = TOP_LEVEL] = [step.from.owners[line], step.to.owners[at + line - start]];
    if (verified.get(owner) === now || !hasWords(step.from.lines[line] ?? "")) continue;
    const isInside = owner.line >= start && owner.line < end;
    const first = owner.line < start ? start : line;
    const isInStep = now.line - at === owner.line - start;
    // A diff may pair the `/**` that opens one comment with that of the next.
    const isAlike = isInStep && !hasWords(step.from.lines[owner.line] ?? "top");
    const isKept = isInside ? isInStep : isAlike || isSameOwner(step, first, owner, now);
    if (!isKept) return at + line - start;
    verified.set(owner, now);
  }
  return undefined;
}

/** The new lines of a hunk that later hunks leave alone, as runs that stay together, each with its new place. */
function keptRuns({ bStart, bEnd }: Hunk, later: readonly Hunk[]): { start: number; end: number; at: number }[] {
  const runs: { start: number; end: number; at: number }[] = [];
  for (let line = bStart; line < bEnd; line++) {
    const [at, last] = [carryLine(later, line), runs.at(-1)];
    if (last?.end === line && at === last.at + line - last.start) last.end++;
    else if (at !== undefined) runs.push({ start: line, end: line + 1, at });
  }
  return runs;
}

/** The first chunk whose own lines change hands, or else the first line of the other side's that does, in the result. */
export function strayOf(
  merge: Merge,
  ownersOf: (version: "base" | "edited" | "current" | "merged") => Owners,
): Placement | number | undefined {
  const [base, edited, current, merged] = (["base", "edited", "current", "merged"] as const).map((version) => ({
    lines: merge[version],
    owners: ownersOf(version),
  })) as [Owned, Owned, Owned, Owned];
  const removing = { from: base, to: current, hunks: merge.drift };
  const adding = { from: edited, to: merged, hunks: diffLines(edited.lines, merged.lines) };
  let shift = 0;
  for (const placement of merge.placements) {
    const { chunk, at, held } = placement;
    if (!held && strayAmong(removing, chunk.aStart, chunk.aEnd, at) !== undefined) return placement;
    if (strayAmong({ ...adding, isTheirs: held }, chunk.bStart, chunk.bEnd, at + shift) !== undefined) return placement;
    if (!held) shift += growth(chunk);
  }
  const keeping = { from: current, to: merged, hunks: hunksOf(merge.splices) };
  const written = merge.drift.flatMap((hunk) => keptRuns(hunk, keeping.hunks));
  return written
    .values()
    .map(({ start, end, at }) => strayAmong(keeping, start, end, at))
    .find((line) => line !== undefined);
}
