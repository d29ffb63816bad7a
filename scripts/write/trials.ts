/**
 * Makes an edit and an unrelated change to one file, and judges a merge of them.
 *
 * The judge follows each line's identity through the other change, so it knows the right result without any diff.
 */
import type { Splice } from "../../src/edit/layout.ts";
import type { Edit } from "../../src/features/write/targets.ts";
import { isCallable, type Definition } from "../../src/model/outline.ts";
import { sameLines } from "../../src/text/lines.ts";
import type { Random } from "../random.ts";
import { indentation, makeDrift, newLines, type DriftKind, type Line } from "./drift.ts";
import { spliceLines } from "./line-arrays.ts";

export const SHAPES = ["bare", "padded", "symbol", "sent twice"] as const;
export type Shape = (typeof SHAPES)[number];

export interface Sample {
  path: string;
  lines: readonly string[];
  definitions: readonly Definition[];
}

export interface Trial {
  edits: Edit[];
  current: string[];
  /**
   * `two histories`: the result is wrong for the change that was made, and right for another change that gives the very
   * same text. No merge of contents can tell those apart.
   */
  judge(result: readonly string[]): "right" | "wrong" | "two histories";
}

const PADDING = 4;

/** One to three changes among lines `from` up to `to`, far enough apart to be padded. */
function makeChanges(random: Random, from: number, to: number): Splice[] {
  const splices: Splice[] = [];
  for (let left = 1 + random.below(3); left > 0; left--) {
    const start = from + random.below(to - from);
    const end = Math.min(to, start + 1 + random.below(4));
    const lines = newLines(random, "edit");
    const splice = random.pick<Splice>([
      { start, end, lines },
      { start, end: start + 1, lines: lines.slice(0, 1) },
      { start, end, lines: [] },
      { start, end: start, lines, beside: "below" },
      { start: start + 1, end: start + 1, lines, beside: "above" },
    ]);
    if (splices.every((other) => other.end + 2 * PADDING < splice.start || splice.end + 2 * PADDING < other.start))
      splices.push(splice);
  }
  return splices.sort((a, b) => a.start - b.start);
}

/** One replacement of lines `start` up to `end`, which makes these changes and repeats the rest. */
function repeating(base: readonly string[], changes: readonly Splice[], start: number, end: number): Edit {
  const inside = changes.map((change) => ({ ...change, start: change.start - start, end: change.end - start }));
  return { start, end, lines: spliceLines(base.slice(start, end), inside), blind: false };
}

interface Asked {
  /** What really changes. */
  changes: Splice[];
  edits: Edit[];
  /** The lines of the definition that would be left with another, should it grow by one. */
  orphans?: Line["grown"][];
}

/** A definition is changed, deleted or split in two, or gets a new neighbour. */
function symbolEdit(random: Random, { path, lines: base }: Sample, definition: Definition): Asked {
  const [start, end] = [definition.startLine - 1, definition.endLine];
  const indent = indentation(base[start]);
  const name = `edit${random.below(1e9)}`;
  const script = definition.kind === "method" ? `${name}() {` : `function ${name}() {`;
  const opening =
    { py: `def ${name}():`, go: `func ${name}() {`, js: script, ts: script }[path.slice(-2)] ?? `void ${name}() {`;
  const added = [indent + opening, `${indent}    ${name}Body();`, ...(path.endsWith(".py") ? [] : [`${indent}}`])];
  const asked = (change: Splice, orphans?: Asked["orphans"]): Asked => ({
    changes: [change],
    edits: [{ ...change, blind: false, definition }],
    orphans,
  });
  const whole = (changes: Splice[], orphans?: Asked["orphans"]): Asked => ({
    changes,
    edits: [{ ...repeating(base, changes, start, end), definition }],
    orphans,
  });
  const split = (): Asked => {
    const body = indentation(base.slice(definition.headerEndLine, end).find((line) => line.trim() !== ""));
    const isInString = (at: number): boolean => base.slice(start, at).join().split(/`|"""/).length % 2 === 0;
    const startsStatement = (line: string, at: number): boolean =>
      at > definition.headerEndLine &&
      at < end &&
      base[at - 1] === "" &&
      indentation(line) === body &&
      /^\s*(?!else|elif|except|finally)\w/.test(line) &&
      !isInString(at);
    // A method of an object literal would need a comma as well.
    const at = path.endsWith(".js") && definition.kind === "method" ? -1 : base.findIndex(startsStatement);
    if (at < 0) return whole(makeChanges(random, start, end));
    return whole([{ start: at, end: at, lines: [...added.slice(2), "", indent + opening], beside: "above" }], ["tail"]);
  };
  return random.pick([
    (): Asked => whole(makeChanges(random, start, end)),
    (): Asked => whole(makeChanges(random, start, end)),
    (): Asked => asked({ start, end, lines: [] }, ["decorator", "tail"]),
    (): Asked => asked({ start: end, end, lines: ["", ...added], beside: "above" }),
    (): Asked => asked({ start, end: start, lines: [...added, ""], beside: "below" }),
    split,
  ])();
}

/** The same change at each place where it gives the same text, as when a line is added beside its equal. */
function readingsOf(base: readonly string[], change: Splice): Splice[] {
  const readings = [change];
  const isInsertion = change.start === change.end;
  if (!isInsertion && change.lines.length > 0) {
    // A replacement may keep its last lines by chance: brackets and blank lines.
    let { end, lines } = change;
    while (end > change.start && lines.at(-1) === base[end - 1]) [end, lines] = [end - 1, lines.slice(0, -1)];
    return end === change.end ? readings : [change, ...readingsOf(base, { start: change.start, end, lines })];
  }
  for (let { start, end, lines } = change; start > 0 && base[start - 1] === (lines.at(-1) ?? base[end - 1]);) {
    [start, end, lines] = [start - 1, end - 1, [...lines.slice(-1), ...lines.slice(0, -1)]];
    readings.push({ start, end, lines });
  }
  for (let { start, end, lines } = change; end < base.length && base[end] === (lines[0] ?? base[start]);) {
    [start, end, lines] = [start + 1, end + 1, [...lines.slice(1), ...lines.slice(0, 1)]];
    readings.push({ start, end, lines });
  }
  return readings;
}

/** Where each line of the original stands unaltered, the top and the bottom too, and which lines exist at all. */
interface History {
  places: Map<number, number>;
  kept: Set<number | undefined>;
}

function historyOf(base: readonly string[], drifted: readonly Line[]): History {
  const places = new Map([-1, base.length].map((edge) => [edge, edge < 0 ? -1 : drifted.length]));
  for (const [at, { origin, altered }] of drifted.entries())
    if (origin !== undefined && !altered) places.set(origin, at);
  return { places, kept: new Set(drifted.map(({ origin }) => origin)) };
}

/** The ways in which a change can rightly stand in the drifted text. There are none if it lost what it needs. */
function carried(base: readonly string[], drifted: readonly Line[], history: History, change: Splice): Splice[] {
  const { start, end, lines } = change;
  const { places, kept } = history;
  const at = (place: number, length = end - start): Splice => ({ start: place, end: place + length, lines });
  if (start < end) {
    const old = Array.from({ length: end - start }, (_, offset) => start + offset);
    const first = places.get(start);
    if (first !== undefined && old.every((line) => places.get(line) === first + line - start)) return [at(first)];
    return lines.length === 0 && !old.some((line) => kept.has(line)) ? [at(0, 0)] : [];
  }
  const [above, below] = [places.get(start - 1), places.get(start)];
  const isReplaced = (line: number, place: number): boolean =>
    !places.has(line) &&
    (kept.has(line)
      ? drifted[place]?.origin === line
      : drifted[place]?.origin === undefined || drifted[place].altered === true);
  const keepsDepth = (line: number, place: number): boolean =>
    indentation(base[line]) === indentation(drifted[place]?.text);
  if (above !== undefined && (below === above + 1 || (isReplaced(start, above + 1) && keepsDepth(start, above + 1))))
    return [at(above + 1)];
  const last = drifted.length - 1;
  return start === base.length && isReplaced(start - 1, last) && keepsDepth(start - 1, last) ? [at(last + 1)] : [];
}

function isRight(base: readonly string[], drifted: readonly Line[], asked: Asked, result: readonly string[]): boolean {
  if (drifted.some(({ grown }) => asked.orphans?.includes(grown))) return false;
  const history = historyOf(base, drifted);
  const current = drifted.map(({ text }) => text);
  const choices = asked.changes.map((change) =>
    readingsOf(base, change).flatMap((reading) => carried(base, drifted, history, reading)),
  );
  const combinations = choices.reduce<Splice[][]>(
    (sofar, ways) => sofar.flatMap((splices) => ways.map((way) => [...splices, way])),
    [[]],
  );
  const inOrder = (splices: Splice[]): Splice[] => splices.sort((a, b) => a.start - b.start || a.end - b.end);
  return combinations.some((splices) => sameLines(spliceLines(current, inOrder(splices)), result));
}

/**
 * The same text with other identities: a line takes over from an equal one, wherever an unbroken run of equal lines
 * ties it to a line of the original. That is how a block added beside its own first line can also be read.
 */
function otherHistories(base: readonly string[], drifted: readonly Line[]): Line[][] {
  const extended = (steps: readonly (1 | -1)[], overrules: boolean): Line[] => {
    const lines = drifted.map((line) => ({ ...line }));
    for (const step of steps) {
      let origin: number | undefined = step > 0 ? -1 : base.length;
      for (const line of step > 0 ? lines : lines.toReversed()) {
        const next: number | undefined = origin === undefined ? undefined : origin + step;
        if (
          next !== undefined &&
          next !== line.origin &&
          base[next] === line.text &&
          (overrules || line.origin === undefined)
        ) {
          for (const other of lines) if (other.origin === next) other.origin = undefined;
          Object.assign(line, { origin: next, altered: false });
        }
        origin = line.origin;
      }
    }
    return lines;
  };
  const orders = [[1], [-1], [1, -1], [-1, 1]] as const;
  // Of two equal lines in a row, such as blank ones, either may be the one that was removed.
  const kept = new Set(drifted.map(({ origin }) => origin));
  const swapped = ([1, -1] as const).map((step) =>
    drifted.map((line) => {
      const other = (line.origin ?? NaN) + step;
      return base[other] === line.text && !kept.has(other) ? { ...line, origin: other } : line;
    }),
  );
  return [...orders.flatMap((steps) => [extended(steps, true), extended(steps, false)]), ...swapped];
}

export function makeTrial(random: Random, sample: Sample, kind: DriftKind, shape: Shape): Trial {
  const { path, lines: base } = sample;
  const whole = sample.definitions.filter(
    (each) => isCallable(each.kind) && !each.local && !each.sharesLine && each.headerEndLine + 1 < each.endLine,
  );
  const definition = whole.length > 0 && (shape === "symbol" || kind === "grown") ? random.pick(whole) : undefined;
  const isBySymbol = definition && (shape === "symbol" || random.chance(0.5));
  const bare = makeChanges(random, 0, base.length);
  const asked: Asked = isBySymbol
    ? symbolEdit(random, sample, definition)
    : { changes: bare, edits: bare.map((change) => ({ ...change, blind: false })) };
  const padded = (change: Splice): Edit =>
    repeating(base, [change], Math.max(0, change.start - PADDING), Math.min(base.length, change.end + PADDING));
  const byLines =
    shape === "padded" ? asked.changes.map(padded) : asked.changes.map((each) => ({ ...each, blind: false }));
  const edits = shape === "bare" || shape === "padded" ? byLines : asked.edits;
  const focus = { path, line: asked.changes[0]?.start ?? 0, definition };
  if (shape === "sent twice") {
    const drifted = makeDrift(random, spliceLines(base, edits), kind === "grown" ? "ordinary" : kind, focus);
    const current = drifted.map(({ text }) => text);
    return { edits, current, judge: (result) => judgeResent(base, asked.changes, drifted, result) };
  }
  const drifted = makeDrift(random, base, kind, focus);
  const judge: Trial["judge"] = (result) => {
    if (isRight(base, drifted, asked, result)) return "right";
    return otherHistories(base, drifted).some((other) => isRight(base, other, asked, result))
      ? "two histories"
      : "wrong";
  };
  return { edits, current: drifted.map(({ text }) => text), judge };
}

/** An edit that has landed must change nothing, unless the other side has since taken it back. */
function judgeResent(
  base: readonly string[],
  changes: readonly Splice[],
  drifted: readonly Line[],
  result: readonly string[],
): ReturnType<Trial["judge"]> {
  const current = drifted.map(({ text }) => text);
  if (sameLines(result, current)) return "right";
  const own = changes.flatMap(({ lines }) => lines.filter((line) => line.includes("edit") && !base.includes(line)));
  const countIn = (lines: readonly string[], line: string): number => lines.filter((each) => each === line).length;
  return own.some((line) => countIn(result, line) > Math.max(1, countIn(current, line))) ? "wrong" : "two histories";
}
