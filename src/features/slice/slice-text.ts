/** An abridged packet as tagged lines, for the one who asked and not for a worker. */
import { fileHeading } from "../../edit/shown-lines.ts";
import { withoutPath } from "../../model/address.ts";
import { withGaps } from "../../text/excerpts.ts";
import { rowsOf, type Packet, type Slice } from "./packet.ts";

function sliceLines(slice: Slice): string[] {
  const { file, symbols, reasons, start_line: start, end_line: end } = slice;
  const names = symbols.map((id) => withoutPath(id, file)).filter(Boolean);
  return [`${names.join(", ") || "#"} ${reasons.join("; ")}`, ...withGaps(rowsOf(slice), { start, end })];
}

export function sliceText({
  selection,
  slices,
  relationships,
  omitted,
  omitted_count: count,
  warnings,
}: Packet): string {
  // The reasons say how each slice of a neighbourhood or a single path is tied to the rest.
  const isEvident = selection.mode === "neighborhood" ? selection.anchors.length < 2 : relationships.length < 3;
  const ties = relationships.filter(
    ({ confidence }) => !isEvident || (confidence === "uncertain" && selection.mode !== "neighborhood"),
  );
  const named = omitted.flatMap(({ symbols }) => symbols);
  const lines = [
    ...[...Map.groupBy(slices, fileHeading)].flatMap(([heading, own]) => [heading, ...own.flatMap(sliceLines)]),
    ...ties.map(
      ({ source, kind, target, confidence }) =>
        `${source} ${kind} ${target}${confidence === "uncertain" ? " (uncertain)" : ""}`,
    ),
    ...(count > 0 ? [`… ${count} more did not fit${named.length > 0 ? `: ${named.join(", ")}` : ""}`] : []),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  return `${lines.join("\n")}\n`;
}
