/**
 * Chooses which units fit in a packet.
 *
 * A unit goes in whole or is listed as omitted: a reader given half a function
 * draws confident conclusions about the missing half. Room goes to mandatory
 * units, then warnings, then optional units, with a little kept for naming
 * what was left out.
 */
import { KerfError } from "../../model/errors.ts";
import { isOutside } from "../../model/graph.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fitToBudget } from "../../text/budget.ts";
import { counted } from "../../text/strings.ts";
import { Contents, relationshipsOf, slicesOf } from "./contents.ts";
import {
  BYTES_PER_TOKEN,
  ESTIMATOR,
  NOTICE,
  type Format,
  type OmittedUnits,
  type Packet,
  type Selection,
} from "./packet.ts";
import type { PacketPlan, UnitGroup } from "./plan.ts";
import { layoutOf, packetText, withCount } from "./render.ts";
import type { Source, Unit } from "./units.ts";

/** Of the room that mandatory units leave, what is kept for the list of omissions. */
const OMISSIONS_SHARE = 0.1;
const MAX_OMISSIONS_BYTES = 1500;
const MAX_OMISSIONS = 50;
/** For what the cost of units leaves out: section headings, and numbers that gain digits. */
const SLACK_BYTES = 40;

export interface Fitting {
  selection: Selection;
  plan: PacketPlan;
  /** Most important first. */
  warnings: readonly string[];
  /** By path: given only if the file is shown. */
  fileWarnings: ReadonlyMap<string, string>;
  budget: number;
  format: Format;
  tagOf(source: Source): string | null;
}

/** The units whose lines are not all shown, each once. */
function omissionsOf(candidates: readonly UnitGroup[], admitted: readonly Unit[]): OmittedUnits[] {
  const symbols = new Set(admitted.map(({ symbol }) => symbol));
  const shown = new Map<Source, Uint8Array>();
  for (const { source, start, end } of admitted) {
    shown.set(source, (shown.get(source) ?? new Uint8Array(source.lines.length + 1)).fill(1, start, end + 1));
  }
  const omissions = new Map<string, OmittedUnits>();
  for (const { units, spare, after } of candidates) {
    if (spare || (after !== undefined && !symbols.has(after))) continue;
    const missing = new Map<string, OmittedUnits>();
    for (const { source, start, end, symbol = source.path, excerpt } of units) {
      if (excerpt) continue;
      if (
        shown
          .get(source)
          ?.subarray(start, end + 1)
          .every(Boolean)
      )
        continue;
      const omission = { symbols: [symbol], reason: "budget", file: source.path, start_line: start, end_line: end };
      // The fields of a type are one omission.
      const known = missing.getOrInsert(symbol, omission);
      known.end_line = Math.max(known.end_line ?? end, end);
    }
    for (const [symbol, omission] of missing) omissions.set(`${symbol}\0${omission.start_line}`, omission);
  }
  return [...omissions.values()];
}

function anchorExceedsBudget(least: Packet, format: Format, units: readonly Unit[]): KerfError {
  // The limit is printed too, so a longer one can need a token more.
  const usedAt = (limit: number): number =>
    withCount({ ...least, budget: { ...least.budget, limit_estimated_tokens: limit } }, format).budget
      .used_estimated_tokens;
  let needed = least.budget.used_estimated_tokens;
  while (usedAt(needed) > needed) needed++;
  const limit = least.budget.limit_estimated_tokens;
  const largest = units.toSorted((a, b) => b.end - b.start - (a.end - a.start))[0];
  const blame = largest
    ? `; the longest is ${largest.symbol ?? largest.source.path}, lines ${largest.start}-${largest.end}`
    : "";
  return new KerfError(
    "anchor_exceeds_budget",
    `the mandatory units need ${needed} tokens, and the budget is ${limit}${blame}`,
    {
      hint: `Use --budget-tokens ${needed} or more, or anchor on fewer lines with --line-range FILE:START-END`,
      details: { required_tokens: needed, budget_tokens: limit },
    },
  );
}

export function fitPacket({ selection, plan, warnings, fileWarnings, budget, format, tagOf }: Fitting): Packet {
  const limit = budget * BYTES_PER_TOKEN;
  const relationships = relationshipsOf(plan.edges);
  // A name from outside the project has no lines, and its relationships are printed all the same.
  const outside = plan.edges.flatMap(({ target }) => (isOutside(target) ? [target.id] : []));
  const compose = (units: readonly Unit[], said: readonly string[]): Packet => {
    const slices = slicesOf(units, tagOf);
    const symbols = new Set([...outside, ...slices.flatMap(({ symbols }) => symbols)]);
    const omitted = omissionsOf(plan.optional, units);
    return {
      schema_version: SCHEMA_VERSION,
      notice: NOTICE,
      selection,
      budget: { limit_estimated_tokens: budget, used_estimated_tokens: budget, estimator: ESTIMATOR },
      slices,
      relationships: relationships.filter(({ source, target }) => symbols.has(source) && symbols.has(target)),
      omitted,
      omitted_count: omitted.length,
      omitted_truncated: false,
      warnings: [...said, ...new Set(units.flatMap(({ source }) => fileWarnings.get(source.path) ?? []))],
    };
  };
  const listing = (packet: Packet, count: number): Packet => ({
    ...packet,
    omitted: packet.omitted.slice(0, count),
    omitted_truncated: count < packet.omitted_count,
  });
  const size = (packet: Packet): number => Buffer.byteLength(packetText(listing(packet, 0), format));
  const most = (total: number, packetOf: (count: number) => Packet): Packet =>
    fitToBudget(total, packetOf, (packet) => packetText(packet, format), { tokens: Infinity, bytes: limit });

  const mandatory = plan.mandatory.flatMap(({ units }) => units);
  const bare = compose(mandatory, warnings);
  if (size(bare) > limit) {
    const saying = (count: number): Packet => {
      const rest = bare.warnings.length - count;
      const said = [...bare.warnings.slice(0, count), ...(rest > 0 ? [`${counted(rest, "warning")} did not fit`] : [])];
      return listing({ ...bare, warnings: said }, 0);
    };
    const least = withCount(most(bare.warnings.length, saying), format);
    if (least.budget.used_estimated_tokens > budget) throw anchorExceedsBudget(least, format, mandatory);
    return least;
  }

  const offers = plan.optional.toSorted((a, b) => Number(a.late ?? false) - Number(b.late ?? false));
  const admit = (room: number): { groups: Unit[][]; bytes: number } => {
    const contents = new Contents(layoutOf(format), relationships, fileWarnings, outside);
    contents.tryAdd(mandatory, Infinity);
    const start = contents.bytes;
    const groups: Unit[][] = [];
    for (const { units, after, spare } of offers) {
      // It would only add a reason.
      if (spare && units.every((unit) => contents.shows(unit))) continue;
      const count = contents.units.length;
      if (after === undefined || contents.has(after)) contents.tryAdd(units, start + room);
      if (contents.units.length > count) groups.push(contents.units.slice(count));
    }
    return { groups, bytes: contents.bytes - start };
  };
  const filled = (groups: readonly Unit[][]): Packet => compose([...mandatory, ...groups.flat()], warnings);
  const room = limit - size(bare);
  const everything = admit(Infinity);
  // The estimate errs high, so a packet that is near the limit is worth measuring.
  const whole = everything.bytes <= room * 2 ? filled(everything.groups) : undefined;
  if (whole && size(whole) <= limit) return withCount(whole, format);

  const { groups } = admit(room - Math.min(room * OMISSIONS_SHARE, MAX_OMISSIONS_BYTES));
  let packet = filled(groups);
  while (size(packet) > limit && groups.pop()) packet = filled(groups);
  const enough = Math.ceil((size(bare) + everything.bytes + SLACK_BYTES) / BYTES_PER_TOKEN / 100) * 100;
  const advised = { ...packet, warnings: [...packet.warnings, `--budget ${enough} would omit nothing`] };
  const final = packet.omitted_count > 0 && size(advised) <= limit ? advised : packet;
  return withCount(
    most(Math.min(final.omitted_count, MAX_OMISSIONS), (count) => listing(final, count)),
    format,
  );
}
