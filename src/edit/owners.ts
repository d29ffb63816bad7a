/**
 * Who owns each line of a file, and whether a merge has passed a line to another owner.
 *
 * Ownership is read in several ways, since none of them sees everything: indentation knows blocks and no decorators,
 * and the outline knows decorators and no blocks.
 */
import type { Outline } from "../model/outline.ts";
import { carryLine, firstHunkFrom, type Hunk } from "../text/line-diff.ts";
import type { Lines } from "../text/lines.ts";
import { lastUpTo } from "../text/sorted.ts";
import { hasWords } from "../text/words.ts";
import { growth, indentOf, MIN_SIMILARITY, similarity } from "./chunks.ts";
import { hunksOf } from "./layout.ts";
import type { Merge, Placement } from "./merge.ts";

interface Owner {
  /** The line that opens it, from 0. A decorator or a comment stands above the line of its owner. */
  line: number;
  name?: string;
}

/** The innermost owner of a line, always as the same object. A merge asks only about the lines that either side changed. */
export type Owners = (line: number) => Owner;

const TOP_LEVEL: Owner = { line: -1 };

/** A line belongs to the nearest line above it that is indented less. Those that are `passedOver` count as blank. */
export function blocksOf(lines: Lines, passedOver?: ReadonlySet<string>): Owners {
  const blocks = new Map<number, Owner>();
  // For each line that was asked about, how far above it its owner is. A later search skips what lies between.
  const distances = new Int32Array(lines.length);
  const find = (line: number): Owner => {
    // The owner is indented less than this.
    let limit = Infinity;
    for (let at = line; at >= 0 && limit > 0; at -= distances[at] || 1) {
      const text = lines.get(at) ?? "";
      const indent = indentOf(text);
      if (indent >= limit || text.trim() === "" || passedOver?.has(text)) continue;
      // A line such as `) {` goes on with the statement above it.
      const continues = /^\s*(?:[)\]]|[{}]\W*$)/.test(text);
      if (at < line && !continues) return blocks.getOrInsert(at, { line: at });
      limit = indent + Number(continues);
    }
    return TOP_LEVEL;
  };
  return (line) => {
    const owner = line < lines.length ? find(line) : TOP_LEVEL;
    distances[line] = line - owner.line;
    return owner;
  };
}

/** How comments, attributes and annotations start: `// @ts-expect-error`, `#[cfg(test)]`, `@Valid`, `[Required]`. */
const REMARK = /^\s*(?:@\w|#!?\[|#\s|\[\w|\/[/*]|--\s|<!--)/;

/** A comment or an attribute belongs to the first line below it that is neither, unless a blank line comes between. */
export function subjectsOf(lines: Lines): Owners {
  const subjects = new Map<number, Owner>();
  let [start, end] = [0, 0];
  return (line) => {
    // The last run of remarks is kept, so that a long one is read once.
    if (line < start || line >= end) for (start = end = line; REMARK.test(lines.get(end) ?? "");) end++;
    return line < end && hasWords(lines.get(end) ?? "") ? subjects.getOrInsert(end, { line: end }) : TOP_LEVEL;
  };
}

const SECTION = /^\[.+\]\s*$/;

/** In a settings file that has no outline, a line belongs to the `[section]` above it. */
export function sectionsOf(lines: Lines): Owners {
  const headings = lines.holding("[").filter(([, text]) => SECTION.test(text));
  const sections = [TOP_LEVEL, ...headings.map(([line, name]) => ({ line, name }))];
  const starts = sections.map(({ line }) => line);
  return (line) => {
    const section = sections[lastUpTo(starts, line)] ?? TOP_LEVEL;
    return line === section.line || line >= lines.length ? TOP_LEVEL : section;
  };
}

/** A line belongs to the definition around it, and the line that declares a definition to the one around that. */
export function definitionsOf(lines: Lines, { definitions }: Outline): Owners {
  const owners = new Array<Owner>(definitions.length > 0 ? lines.length : 0);
  for (const { name, startLine, declarationLine, endLine } of definitions) {
    const line = declarationLine - 1;
    const outer = owners[line] ?? TOP_LEVEL;
    owners.fill({ line, name }, startLine - 1, endLine).fill(outer, line, line + 1);
  }
  return (line) => owners[line] ?? TOP_LEVEL;
}

interface Owned {
  lines: Lines;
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
  const likeness = (text: string | undefined): number => similarity(from.lines.get(owner.line) ?? "", text ?? "");
  const own = likeness(to.lines.get(now.line));
  if (to.lines.slice(hunk.bStart, hunk.bEnd).some((text) => likeness(text) > own)) return false;
  // Where some of the old body is left, it shows that this is the old block. Otherwise only the first line can.
  return hunk.aEnd < first || (own >= MIN_SIMILARITY && owner.name === now.name);
}

/** Of lines `start` up to `end`, which stand together from `at` after the step, the new place of one that changes hands. */
function strayAmong(step: Step, start: number, end: number, at: number): number | undefined {
  const verified = new Map<Owner, Owner>();
  for (let line = start; line < end; line++) {
    const [owner, now] = [step.from.owners(line), step.to.owners(at + line - start)];
    if (verified.get(owner) === now || !hasWords(step.from.lines.get(line) ?? "")) continue;
    const isInside = owner.line >= start && owner.line < end;
    const first = owner.line < start ? start : line;
    const isInStep = now.line - at === owner.line - start;
    // A diff may pair the `/**` that opens one comment with that of the next.
    const isAlike = isInStep && !hasWords(step.from.lines.get(owner.line) ?? "top");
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
  const adding = { from: edited, to: merged, hunks: merge.toMerged };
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
