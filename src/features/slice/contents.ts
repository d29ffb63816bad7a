/**
 * The units admitted to a packet so far, and what one more would cost.
 *
 * The cost of a unit is worked out from its own parts, without rendering the
 * packet, so a thousand candidates cost a thousand small steps. It errs on the
 * high side; the exact count is taken from the finished text.
 */
import { CONFIDENCES, type ResolvedEdge } from "../../model/graph.ts";
import { mergeRanges } from "../../text/ranges.ts";
import { compareText } from "../../text/text.ts";
import { numberLines, type Relationship, type Slice } from "./packet.ts";
import type { PacketLayout } from "./render.ts";
import type { Source, Unit } from "./units.ts";

const bytesOf = (text: string): number => Buffer.byteLength(text);

/** One relationship per pair and kind, at its surest. */
export function relationshipsOf(edges: readonly ResolvedEdge[]): Relationship[] {
  const surest = new Map<string, Relationship>();
  for (const { source, target, kind, confidence } of edges) {
    const key = `${source.id}\0${target.id}\0${kind}`;
    const known = surest.get(key);
    if (known && CONFIDENCES.indexOf(known.confidence) <= CONFIDENCES.indexOf(confidence)) continue;
    surest.set(key, { source: source.id, target: target.id, kind, confidence });
  }
  return [...surest].sort(([a], [b]) => compareText(a, b)).map(([, relationship]) => relationship);
}

/** Joins the units that touch, in order of file and line. */
export function slicesOf(units: readonly Unit[], tagOf: (source: Source) => string | null): Slice[] {
  const sorted = units.toSorted((a, b) => compareText(a.source.path, b.source.path) || a.start - b.start);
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
        symbols: [...new Set(inside.flatMap(({ symbol }) => symbol ?? []))],
        reasons: [...new Set(inside.map(({ reason }) => reason))],
        numbered_source: numberLines(source.lines.slice(start - 1, end), start),
      };
    });
  });
}

/** The symbols and reasons that a run of shown lines has named. */
type Labels = Set<string>;

export class Contents {
  readonly units: Unit[] = [];
  /** Of all that was added. */
  bytes = 0;
  readonly #layout: PacketLayout;
  readonly #relationships = new Map<string, Relationship[]>();
  readonly #fileWarnings: ReadonlyMap<string, string>;
  readonly #symbols = new Set<string>();
  /** Per file, by line number. */
  readonly #shown = new Map<Source, Map<number, Labels>>();

  /** `fileWarnings` come with the first unit of their file. */
  constructor(layout: PacketLayout, relationships: readonly Relationship[], fileWarnings: ReadonlyMap<string, string>) {
    this.#layout = layout;
    this.#fileWarnings = fileWarnings;
    for (const relationship of relationships) {
      for (const id of new Set([relationship.source, relationship.target])) {
        if (!this.#relationships.get(id)?.push(relationship)) this.#relationships.set(id, [relationship]);
      }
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
      this.#addLines(unit, limit, undo);
      if (this.bytes <= limit) this.#addSymbol(unit, undo);
      if (this.bytes <= limit) continue;
      for (const step of undo) step();
      [this.bytes, this.units.length] = [bytes, count];
      return false;
    }
    return true;
  }

  #addLines(unit: Unit, limit: number, undo: (() => unknown)[]): void {
    const { source, start, end, symbol, reason } = unit;
    const layout = this.#layout;
    const shown = this.#shown.get(source) ?? new Map<number, Labels>();
    this.#shown.set(source, shown);
    const warning = shown.size === 0 ? this.#fileWarnings.get(source.path) : undefined;
    if (warning !== undefined) this.bytes += bytesOf(layout.warning(warning));
    let joined: Labels | undefined;
    for (let line = start - 1; line <= end + 1 && !joined; line++) joined = shown.get(line);
    if (!joined) {
      const frame = { file: source.path, tag: "0000", start_line: start, end_line: end };
      this.bytes += bytesOf(layout.slice({ ...frame, symbols: [], reasons: [], numbered_source: "" }));
    }
    const labels = joined ?? new Set();
    const before = this.bytes;
    for (const label of [
      layout.reason(reason),
      ...(symbol === undefined ? [] : [layout.symbol(symbol, source.path)]),
    ]) {
      if (labels.has(label)) continue;
      labels.add(label);
      undo.push(() => labels.delete(label));
      this.bytes += bytesOf(label);
    }
    for (let line = start; line <= end && this.bytes <= limit; line++) {
      if (shown.has(line)) continue;
      shown.set(line, labels);
      undo.push(() => shown.delete(line));
      this.bytes += bytesOf(layout.line(numberLines([source.lines[line - 1] ?? ""], line)));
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
