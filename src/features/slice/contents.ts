/**
 * The units admitted to a packet so far, and what one more would cost.
 *
 * The cost of a unit is worked out from its own parts, without rendering the
 * packet, so a thousand candidates cost a thousand small steps. It errs on the
 * high side; the exact count is taken from the finished text.
 */
import { CONFIDENCES, type ResolvedEdge } from "../../model/graph.ts";
import { mergeRanges } from "../../text/ranges.ts";
import { compareText } from "../../text/strings.ts";
import { numberLines, type Relationship, type Slice } from "./packet.ts";
import type { PacketLayout } from "./render.ts";
import type { Source, Unit } from "./units.ts";

const bytesOf = (text: string): number => Buffer.byteLength(text);

/** One relationship per pair and kind, at its surest. The use of a type is plain from the source. */
export function relationshipsOf(edges: readonly ResolvedEdge[]): Relationship[] {
  const surest = new Map<string, Relationship>();
  for (const { source, target, kind, confidence } of edges) {
    const key = `${source.id}\0${target.id}\0${kind}`;
    const known = surest.get(key);
    if (kind === "type_uses") continue;
    if (known && CONFIDENCES.indexOf(known.confidence) <= CONFIDENCES.indexOf(confidence)) continue;
    surest.set(key, { source: source.id, target: target.id, kind, confidence });
  }
  return [...surest].sort(([a], [b]) => compareText(a, b)).map(([, relationship]) => relationship);
}

/** An excerpt is no longer one once all of its symbol is shown. */
function withoutExcerpts(units: readonly Unit[]): readonly Unit[] {
  const whole = new Set(units.flatMap(({ symbol, excerpt }) => (excerpt ? [] : [symbol])));
  return units.filter(({ symbol, excerpt }) => !excerpt || !whole.has(symbol));
}

/** A line that declares a value shows its name, and no relationship speaks of it. */
function listedSymbol({ symbol, reason }: Unit): string | undefined {
  return reason === "read" ? undefined : symbol;
}

/** Joins the units that touch, in order of file and line. */
export function slicesOf(units: readonly Unit[], tagOf: (source: Source) => string | null): Slice[] {
  const sorted = withoutExcerpts(units).toSorted(
    (a, b) => compareText(a.source.path, b.source.path) || a.start - b.start,
  );
  return [...Map.groupBy(sorted, ({ source }) => source)].flatMap(([source, its]) => {
    let next = 0;
    return mergeRanges(its).map(({ start, end }) => {
      const first = next;
      while ((its[next]?.start ?? Infinity) <= end) next++;
      const inside = its.slice(first, next);
      return {
        file: source.path,
        tag: tagOf(source),
        start_line: start,
        end_line: end,
        symbols: [...new Set(inside.flatMap((unit) => listedSymbol(unit) ?? []))],
        reasons: [...new Set(inside.map(({ reason }) => reason))],
        numbered_source: numberLines(source.lines.slice(start - 1, end), start),
      };
    });
  });
}

/** The symbols and reasons that a run of shown lines has named. */
type Labels = Record<"symbols" | "reasons", Set<string>>;

/** The reasons for lines that only give the background to others. */
const BACKGROUND = ["header", "import", "read", "constructor", "parameter type"];

/** A guess stays apart from other symbols, so that a citation shows whether it rests on one, and so do lines that were asked for. */
function mayJoin({ reason, symbol = "" }: Unit, { reasons, symbols }: Labels): boolean {
  const all = [reason, ...reasons];
  if (all.some((each) => each.endsWith("lines"))) return false;
  if (all.some((each) => each.includes("uncertain"))) return symbols.size === 1 && symbols.has(symbol);
  return (
    BACKGROUND.includes(reason) || reasons.values().every((other) => other === reason || BACKGROUND.includes(other))
  );
}

export class Contents {
  readonly units: Unit[] = [];
  /** Of all that was added. */
  bytes = 0;
  readonly #layout: PacketLayout;
  readonly #relationships = new Map<string, Relationship[]>();
  readonly #fileWarnings: ReadonlyMap<string, string>;
  readonly #symbols: Set<string>;
  /** Per file, by line number. */
  readonly #shown = new Map<Source, Map<number, Labels>>();

  /** `fileWarnings` come with the first unit of their file. `present` are symbols that need no unit. */
  constructor(
    layout: PacketLayout,
    relationships: readonly Relationship[],
    fileWarnings: ReadonlyMap<string, string>,
    present: readonly string[],
  ) {
    this.#symbols = new Set(present);
    this.#layout = layout;
    this.#fileWarnings = fileWarnings;
    for (const relationship of relationships) {
      for (const id of new Set([relationship.source, relationship.target]))
        this.#relationships.getOrInsert(id, []).push(relationship);
    }
  }

  has(symbol: string): boolean {
    return this.#symbols.has(symbol);
  }

  /** Adds all of the units if `bytes` then stays within the limit, and else none. */
  tryAdd(units: readonly Unit[], limit: number): boolean {
    const [bytes, count] = [this.bytes, this.units.length];
    const undo: (() => unknown)[] = [];
    for (const unit of units) {
      if (unit.excerpt && this.shows(unit)) continue;
      this.#addLines(this.#widened(unit), limit, undo);
      if (this.bytes <= limit) this.#addSymbol(unit, undo);
      if (this.bytes <= limit) continue;
      for (const step of undo) step();
      [this.bytes, this.units.length] = [bytes, count];
      return false;
    }
    return true;
  }

  /** Whether these lines are there already, as part of their symbol. */
  shows({ source, start, end, symbol = "" }: Unit): boolean {
    const shown = this.#shown.get(source);
    return this.has(symbol) && Array.from({ length: end - start + 1 }).every((_, at) => shown?.has(start + at));
  }

  #frameBytes({ source, start, end }: Unit): number {
    const frame = { file: source.path, tag: "0000", start_line: start, end_line: end };
    return bytesOf(this.#layout.slice({ ...frame, symbols: [], reasons: [], numbered_source: "" }));
  }

  #lineBytes(source: Source, line: number): number {
    return bytesOf(this.#layout.line(numberLines([source.lines[line - 1] ?? ""], line)));
  }

  /** A unit takes in the lines up to a slice that it may join, where they cost less than a slice of its own would. */
  #widened(unit: Unit): Unit {
    const shown = this.#shown.get(unit.source);
    if (!shown) return unit;
    const frame = this.#frameBytes(unit);
    const reach = (edge: number, step: number): number => {
      for (let line = edge + step, bytes = 0; bytes < frame; line += step) {
        const labels = shown.get(line);
        if (labels) return mayJoin(unit, labels) ? line - step : edge;
        bytes += this.#lineBytes(unit.source, line);
      }
      return edge;
    };
    return { ...unit, start: reach(unit.start, -1), end: reach(unit.end, 1) };
  }

  #addLines(unit: Unit, limit: number, undo: (() => unknown)[]): void {
    const { source, start, end, reason } = unit;
    const symbol = listedSymbol(unit);
    const layout = this.#layout;
    const shown = this.#shown.getOrInsert(source, new Map());
    const warning = shown.size === 0 ? this.#fileWarnings.get(source.path) : undefined;
    if (warning !== undefined) this.bytes += bytesOf(layout.warning(warning));
    let joined: Labels | undefined;
    for (let line = start - 1; line <= end + 1 && !joined; line++) joined = shown.get(line);
    if (!joined) this.bytes += this.#frameBytes(unit);
    const labels = joined ?? { symbols: new Set(), reasons: new Set() };
    const before = this.bytes;
    const label = (named: Set<string>, name: string, text: string): void => {
      if (named.has(name)) return;
      named.add(name);
      undo.push(() => named.delete(name));
      this.bytes += bytesOf(text);
    };
    label(labels.reasons, reason, layout.reason(reason));
    if (symbol !== undefined) label(labels.symbols, symbol, layout.symbol(symbol, source.path));
    for (let line = start; line <= end && this.bytes <= limit; line++) {
      if (shown.has(line)) continue;
      shown.set(line, labels);
      undo.push(() => shown.delete(line));
      this.bytes += this.#lineBytes(source, line);
    }
    if (this.bytes > before) this.units.push(unit);
  }

  #addSymbol({ symbol }: Unit, undo: (() => unknown)[]): void {
    if (symbol === undefined || this.has(symbol)) return;
    this.#symbols.add(symbol);
    undo.push(() => this.#symbols.delete(symbol));
    for (const relationship of this.#relationships.get(symbol) ?? []) {
      if (!this.has(relationship.source) || !this.has(relationship.target)) continue;
      this.bytes += bytesOf(this.#layout.relationship(relationship));
    }
  }
}
