/**
 * Makes an edit and an unrelated change to one file, and works out what merging them must give.
 *
 * Every line of the original carries its number through the other change, so
 * the right result is known without any diff.
 */
import { spliceLines, type Splice } from "../../src/edit/layout.ts";
import type { Random } from "../random.ts";

export const DRIFT_KINDS = ["ordinary", "repeated", "moved", "reformatted"] as const;
export type DriftKind = (typeof DRIFT_KINDS)[number];

interface Line {
  text: string;
  /** Its index in the original; absent on a new line. */
  origin?: number;
  /** Still the same line, but no longer the same text. */
  altered?: boolean;
}

export interface Trial {
  splices: Splice[];
  current: string[];
  /** `undefined` when the other change took away or altered something that the edit needs. */
  expected: string[] | undefined;
  /** There is no `expected`, yet another history gives the very same text with the edit's lines intact or all deleted. */
  undecidable: boolean;
}

/** New code as people write it: lines of its own among the brackets and blank lines that every file has. */
function newLines(random: Random, label: string): string[] {
  const indent = " ".repeat(2 * random.below(4));
  const own = (): string => `${indent}${label}_${random.below(1e9)}();`;
  return [own(), ...Array.from({ length: random.below(4) }, () => random.pick([own(), own(), "", `${indent}}`]))];
}

function makeSplices(random: Random, count: number): Splice[] {
  const splices: Splice[] = [];
  for (let left = 1 + random.below(3); left > 0; left--) {
    const start = random.below(count);
    const end = Math.min(count, start + 1 + random.below(4));
    const lines = newLines(random, "edit");
    const splice = random.pick<Splice>([
      { start, end, lines },
      { start, end: start + 1, lines: lines.slice(0, 1) },
      { start, end, lines: [] },
      { start, end: start, lines, beside: "below" },
      { start: start + 1, end: start + 1, lines, beside: "above" },
    ]);
    if (splices.every((other) => other.end < splice.start || splice.end < other.start)) splices.push(splice);
  }
  return splices.sort((a, b) => a.start - b.start);
}

const REFORMATS: readonly ((text: string) => string)[] = [
  (text) => text.replace(/^[ \t]+/, (indent) => indent + indent),
  (text) => text.replace(/^[ \t]+/, (indent) => indent.slice(indent.length >> 1)),
  (text) => text && `  ${text}`,
  (text) => text.replace(/;$/, "").replaceAll("'", '"'),
];

/** Half of the changes fall within a few lines of the edit, where merging is hard. */
function makeDrift(random: Random, base: readonly string[], kind: DriftKind, near: number): Line[] {
  const lines: Line[] = base.map((text, origin) => ({ text, origin }));
  const somewhere = (): number =>
    random.chance(0.5)
      ? random.below(lines.length + 1)
      : Math.max(0, Math.min(lines.length, near - 12 + random.below(25)));
  const fresh = (texts: readonly string[]): Line[] => texts.map((text) => ({ text }));
  for (let left = kind === "ordinary" ? 1 + random.below(4) : random.below(2); left > 0; left--) {
    const [removed, adds] = random.pick([
      [0, true],
      [1 + random.below(4), true],
      [1 + random.below(4), false],
    ] as const);
    lines.splice(somewhere(), removed, ...(adds ? fresh(newLines(random, "drift")) : []));
  }
  const [start, length] = [somewhere(), 3 + random.below(20)];
  if (kind === "repeated") {
    const copy = fresh(lines.slice(start, start + length).map(({ text }) => text));
    lines.splice(random.pick([start, start + copy.length, somewhere()]), 0, ...copy);
  }
  if (kind === "moved") {
    const block = lines.splice(start, length);
    lines.splice(somewhere(), 0, ...block);
  }
  if (kind !== "reformatted") return lines;
  const reformat = random.pick(REFORMATS);
  const [from, to] = random.chance(0.5) ? [0, lines.length] : [start, start + 3 * length];
  return lines.map((line, at) => {
    const text = at >= from && at < to ? reformat(line.text) : line.text;
    return { ...line, text, altered: text !== line.text };
  });
}

function expectedResult(
  base: readonly string[],
  drifted: readonly Line[],
  splices: readonly Splice[],
): string[] | undefined {
  const places = new Map(drifted.flatMap(({ origin, altered }, at) => (altered ? [] : [[origin, at] as const])));
  const result = drifted.map(({ text }) => [text]);
  for (const { start, end, lines, beside } of splices) {
    const survives = ({ origin = -1 }: Line): boolean => origin >= start && origin < end;
    if (lines.length === 0 && !drifted.some(survives) && /\w/.test(base.slice(start, end).join())) continue;
    const at = places.get(beside === "above" ? start - 1 : start);
    if (at === undefined) return undefined;
    if (beside === "above") result[at]?.push(...lines);
    if (beside === "below") result[at]?.unshift(...lines);
    for (let line = start; line < end; line++) {
      if (places.get(line) !== at + line - start) return undefined;
      result[at + line - start] = line === start ? [...lines] : [];
    }
  }
  return result.flat();
}

/**
 * The same current text can come from several histories: a new line may equal the one that it replaced, and among
 * equal lines a change could have been made at either end.
 */
function hasTwoHistories(base: readonly string[], drifted: readonly Line[], splices: readonly Splice[]): boolean {
  return splices.some(({ start, end, lines, beside }) => {
    const keepsWords = ({ origin = -1, text }: Line): boolean => origin >= start && origin < end && /\w/.test(text);
    if (lines.length === 0 && /\w/.test(base.slice(start, end).join()) && !drifted.some(keepsWords)) return true;
    const [from, to] = beside === "above" ? [start - 1, start] : [start, Math.max(end, start + 1)];
    const holds = (at: number, low: number, high: number): boolean =>
      base.slice(low, high).every((text, offset) => drifted[at + low - from + offset]?.text === text);
    return drifted.some((_, at) => {
      if (!holds(at, from, to) || base.slice(from, to).every((_, n) => drifted[at + n]?.origin === from + n))
        return false;
      // Other lines of the same text stand in the target's place if an unbroken run ties them to its own neighbours.
      return [-1, 1].some((step) => {
        for (let line = step < 0 ? to - 1 : from; base[line] === drifted[at + line - from]?.text; line += step) {
          if (base[line] === undefined || drifted[at + line - from]?.origin === line) return true;
        }
        return false;
      });
    });
  });
}

export function makeTrial(random: Random, base: readonly string[], kind: DriftKind): Trial {
  const splices = makeSplices(random, base.length);
  const drifted = makeDrift(random, base, kind, splices[0]?.start ?? 0);
  const expected = expectedResult(base, drifted, splices);
  const current = drifted.map(({ text }) => text);
  const isTheEdit = Bun.deepEquals(current, spliceLines(base, splices));
  const undecidable = expected === undefined && (isTheEdit || hasTwoHistories(base, drifted, splices));
  return { splices, current, expected, undecidable };
}

/** The splices as the operations of a JSON write. */
export function operationsOf(splices: readonly Splice[]): object[] {
  return splices.map(({ start, end, lines, beside }) => {
    const content = lines.map((line) => `${line}\n`).join("");
    if (beside === "above") return { op: "insert_after", line: start, content };
    return beside
      ? { op: "insert_before", line: start + 1, content }
      : { op: "replace", start: start + 1, end, content };
  });
}
