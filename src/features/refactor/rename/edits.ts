/** The text edits of a rename, and the files that it renames. */
import type { TextEdit } from "../../../edit/text-edits.ts";
import type { Graph } from "../../../graph/graph.ts";
import { directoryOf, joinPath, nameOf } from "../../../languages/modules/system.ts";
import { language } from "../../../languages/registry.ts";
import type { GraphNode } from "../../../model/graph.ts";
import { isType } from "../../../model/outline.ts";
import { startOfLine } from "../../../text/offsets.ts";
import type { RenamedPlace } from "./places.ts";
import type { RenameTarget } from "./target.ts";

export interface WordEdit extends TextEdit {
  place: RenamedPlace;
  /** Where in `text` the name that changed starts, with its sigil. */
  nameAt: number;
}

/** A shorthand keeps its other half: `{ size }` becomes `{ length: size }`. */
function editOf(graph: Graph, { from, to }: RenameTarget, place: RenamedPlace): WordEdit {
  const { reference, half } = place;
  const { start, name, file } = reference;
  const [end, renamed] = [start + name.length, name.replace(from, () => to)];
  if (half === undefined) return { place, start, end, text: renamed, nameAt: 0 };
  const { shorthand, shorthandModifiers = "" } = language(graph.source(file)?.language ?? "").naming;
  const source = graph.source(file)?.text ?? "";
  const [modifiers = ""] =
    new RegExp(`${shorthandModifiers}$`).exec(source.slice(startOfLine(source, start), start)) ?? [];
  const [key, value] = half === "key" ? [renamed, name] : [name, renamed];
  const text = shorthand.replace(/KEY|VALUE/g, (part) => (part === "KEY" ? key : modifiers + value));
  return { place, start: start - modifiers.length, end, text, nameAt: half === "key" ? 0 : text.length - value.length };
}

/** For each file, in order. */
export function editsOf(graph: Graph, target: RenameTarget, places: readonly RenamedPlace[]): Map<string, WordEdit[]> {
  return Map.groupBy(
    places.map((place) => editOf(graph, target, place)),
    ({ place }) => place.reference.file,
  );
}

/** The files that the language wants named after one of these symbols. */
export function movesOf(graph: Graph, { from, to }: RenameTarget, symbols: readonly GraphNode[]): Map<string, string> {
  const tied = symbols.filter(
    ({ kind, file, parent }) =>
      isType(kind) &&
      (parent?.kind === "file" || parent?.kind === "namespace") &&
      nameOf(file).replace(/\.\w+$/, "") === from &&
      language(graph.source(file)?.language ?? "").naming.namesFile,
  );
  return new Map(tied.map(({ file }) => [file, joinPath(directoryOf(file), to + nameOf(file).slice(from.length))]));
}
