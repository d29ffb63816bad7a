/**
 * A packet as the exact text that is printed, in either format.
 *
 * Each list item has a rendering of its own, so that the cost of adding one can
 * be known without rendering the whole packet again.
 */
import { formatTagLine, withoutPath } from "../../model/address.ts";
import { jsonText } from "../../text/budget.ts";
import {
  BYTES_PER_TOKEN,
  type Format,
  type OmittedUnits,
  type Packet,
  type Relationship,
  type Slice,
} from "./packet.ts";
import { addressOf } from "./places.ts";

/** Backticks that nothing in the text can close. */
function fenceFor(text: string, least: number): string {
  let longest = least - 1;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return "`".repeat(longest + 1);
}

function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, " ");
}

function code(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = fence.length > 1 ? " " : "";
  return fence + padding + oneLine(text) + padding + fence;
}

/** An id without the path that its slice's heading already has. The file's own id is then `#`. */
function withinFile(id: string, file: string): string {
  return withoutPath(id, file) || "#";
}

/** What each part adds to a packet, its separator included. */
export interface PacketLayout {
  slice(slice: Slice): string;
  symbol(id: string, file: string): string;
  reason(reason: string): string;
  line(numbered: string): string;
  relationship(relationship: Relationship): string;
  omission(omission: OmittedUnits): string;
  warning(warning: string): string;
}

const jsonItem = (item: unknown): string => `${JSON.stringify(item)},`;

const JSON_LAYOUT: PacketLayout = {
  slice: jsonItem,
  symbol: jsonItem,
  reason: jsonItem,
  // Its two quotes weigh what the escaped line break does.
  line: (numbered) => JSON.stringify(numbered),
  relationship: jsonItem,
  omission: jsonItem,
  warning: jsonItem,
};

const MARKDOWN_LAYOUT: PacketLayout = {
  slice({ file, tag, start_line, end_line, symbols, reasons, numbered_source }) {
    const fence = fenceFor(numbered_source, 3);
    const place = tag === null ? addressOf({ file, start_line, end_line }) : formatTagLine(file, tag);
    const names = symbols.map((id) => ` ${code(withinFile(id, file))}`).join("");
    return `## ${code(place)} ${oneLine(reasons.join("; "))}${names}\n${fence}\n${numbered_source}\n${fence}\n`;
  },
  symbol: (id, file) => ` ${code(withinFile(id, file))}`,
  reason: (reason) => `${reason}; `,
  line: (numbered) => `${numbered}\n`,
  relationship: ({ source, target, kind, confidence }) => `- ${code(source)} ${kind} ${code(target)} (${confidence})\n`,
  omission: ({ symbols, reason, start_line, end_line }) =>
    `- ${symbols.map(code).join(", ")}, lines ${start_line}-${end_line} (${reason})\n`,
  warning: (warning) => `- ${oneLine(warning)}\n`,
};

export function layoutOf(format: Format): PacketLayout {
  return format === "json" ? JSON_LAYOUT : MARKDOWN_LAYOUT;
}

export const MARKDOWN_TITLE = "# Slice packet";

function markdown(packet: Packet): string {
  const { selection, budget } = packet;
  const layout = MARKDOWN_LAYOUT;
  const listed = (label: string, ids: readonly string[] = []): string[] =>
    ids.length > 0 ? [`- ${label}: ${ids.map(code).join(", ")}\n`] : [];
  const section = (title: string, items: readonly string[], wanted = items.length > 0): string[] =>
    wanted ? [`## ${title}\n`, ...items] : [];
  const shown = packet.omitted_truncated ? ` (${packet.omitted.length} listed)` : "";
  return [
    `${MARKDOWN_TITLE} ${packet.schema_version}\n${packet.notice}\n`,
    `- Mode: ${selection.mode}, depth ${selection.depth}\n`,
    ...(selection.language === "auto" ? [] : [`- Language: ${oneLine(selection.language)}\n`]),
    ...listed("Anchors", selection.anchors),
    ...listed("Peer", selection.peer === null ? [] : [selection.peer]),
    ...listed("Line ranges", selection.line_ranges),
    ...listed("Entrypoints", selection.entrypoints),
    ...listed("Expanded", selection.expanded),
    `- Budget: ${budget.used_estimated_tokens} / ${budget.limit_estimated_tokens} tokens\n`,
    ...packet.slices.map(layout.slice),
    ...section("Relationships", packet.relationships.map(layout.relationship)),
    ...section(
      `Omitted: ${packet.omitted_count}${shown}`,
      packet.omitted.map(layout.omission),
      packet.omitted_count > 0,
    ),
    ...section("Warnings", packet.warnings.map(layout.warning)),
  ].join("");
}

/** The packet's count is exact for the format that it was built for. */
export function packetText(packet: Packet, format: Format): string {
  return format === "json" ? jsonText(packet) : markdown(packet);
}

/** The packet with its own size written into it. That number is part of the size, so it is raised until it holds. */
export function withCount(packet: Packet, format: Format): Packet {
  const stating = (used: number): Packet => ({ ...packet, budget: { ...packet.budget, used_estimated_tokens: used } });
  const others = Buffer.byteLength(packetText(stating(0), format)) - 1;
  const countWith = (used: number): number => Math.ceil((others + String(used).length) / BYTES_PER_TOKEN);
  let used = 0;
  while (countWith(used) !== used) used = countWith(used);
  return stating(used);
}
