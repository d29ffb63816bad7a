/** The text edits of a rename, and the files that it renames. */
import { namingOf } from "../../../analysis/naming.ts";
import type { TextEdit } from "../../../text/text-edits.ts";
import type { Graph } from "../../../graph/graph.ts";
import type { SourceTree } from "../../../host/fs/tree.ts";
import { nameOf } from "../../../languages/modules/system.ts";
import { language } from "../../../languages/registry.ts";
import { attributeShorthand } from "../../../languages/templates/spellings.ts";
import { isSure, type GraphNode, type Reference } from "../../../model/graph.ts";
import { isType } from "../../../model/outline.ts";
import { startOfLine } from "../../../text/offsets.ts";
import { hyphenated } from "../../../text/words.ts";
import type { RenamedPlace } from "./places.ts";
import { derivedNames, type RenameTarget } from "./target.ts";

const EXTENSION = /\.\w+$/;

export interface WordEdit extends TextEdit {
  place: RenamedPlace;
  /** Where in `text` the name that changed starts, with its sigil. */
  nameAt: number;
}

/** The new name, written as the old one is here: with its sigil or prefix, with hyphens, or without an optional ending. */
function respelt({ name, source }: Reference, { from, to, language }: RenameTarget): string {
  const { optionalSuffix } = language.naming;
  const derived = derivedNames(to, language)[derivedNames(from, language).indexOf(name)];
  if (derived !== undefined) return derived;
  if (name.includes(from)) return name.replace(from, () => to);
  if (!source && name === hyphenated(from)) return hyphenated(to);
  return (to.endsWith(optionalSuffix) && to.slice(0, -optionalSuffix.length)) || to;
}

function writtenOut(form: string, key: string, value: string): string {
  return form.replace(/KEY|VALUE/g, (part) => (part === "KEY" ? key : value));
}

/** In markup, such an attribute's value is meant where the file is sure to have the symbol, and else its name. */
function attributeEdit(
  graph: Graph,
  target: RenameTarget,
  place: RenamedPlace,
  isValue: boolean,
): WordEdit | undefined {
  const { start, name, file, via } = place.reference;
  const source = via === "text" ? graph.source(file) : undefined;
  const span = { start, end: start + name.length };
  const found = source && attributeShorthand(language(source.language).syntax.template, source.text, span);
  if (!found) return undefined;
  const [key, value] = isValue ? [name, target.to] : [respelt(place.reference, target), target.from];
  return { place, start: found.start, end: found.end, text: writtenOut(found.form, key, value), nameAt: 0 };
}

/** A shorthand keeps its other half: `{ size }` becomes `{ length: size }`. */
function editOf(graph: Graph, target: RenameTarget, place: RenamedPlace): WordEdit {
  const { reference, half } = place;
  const { start, name, file } = reference;
  const [end, renamed] = [start + name.length, respelt(place.reference, target)];
  if (half === undefined) return { place, start, end, text: renamed, nameAt: 0 };
  const { shorthand, shorthandModifiers = "", shorthandEnd = "" } = namingOf(graph, file);
  const source = graph.source(file)?.text ?? "";
  const [modifiers = ""] =
    new RegExp(`${shorthandModifiers}$`).exec(source.slice(startOfLine(source, start), start)) ?? [];
  const [mark = ""] = new RegExp(`^${shorthandEnd}`).exec(source.slice(end)) ?? [];
  const [key, value] = half === "key" ? [renamed, name] : [name, renamed];
  const text = writtenOut(shorthand, key, modifiers + value);
  return {
    place,
    start: start - modifiers.length,
    end: end + mark.length,
    text,
    nameAt: half === "key" ? 0 : text.length - value.length,
  };
}

/** For each file, in order. */
export function editsOf(graph: Graph, target: RenameTarget, places: readonly RenamedPlace[]): Map<string, WordEdit[]> {
  const sure = new Set(places.flatMap(({ reference }) => (isSure(reference) ? [reference.file] : [])));
  return Map.groupBy(
    places.map(
      (place) => attributeEdit(graph, target, place, sure.has(place.reference.file)) ?? editOf(graph, target, place),
    ),
    ({ place }) => place.reference.file,
  );
}

/** The files that a module's declarations bring in, as paths without an extension that end in its name. */
async function moduleStems(graph: Graph, module: GraphNode): Promise<string[]> {
  const nodes = await graph.nodesIn([module.file]);
  const declares = (line: number): boolean =>
    module.startLine <= line &&
    line <= module.endLine &&
    nodes.some(({ kind, endLine }) => kind === "namespace" && endLine === line);
  const edges = await graph.outgoing(nodes.filter(({ kind }) => kind === "file" || kind === "namespace"));
  return edges.flatMap(({ kind, line, target }) => {
    const names = kind === "imports" && declares(line) ? (target?.file.replace(EXTENSION, "").split("/") ?? []) : [];
    const end = names.indexOf(module.name, module.file.split("/").length - 1);
    return end < 0 ? [] : [names.slice(0, end + 1).join("/")];
  });
}

/** The files that the language wants named after one of these symbols, with their new paths. */
export async function movesOf(
  graph: Graph,
  tree: SourceTree,
  { from, to }: RenameTarget,
  symbols: readonly GraphNode[],
): Promise<Map<string, string>> {
  const moves = new Map<string, string>();
  const move = (path: string, stem: string): void =>
    void moves.set(path, stem.slice(0, -from.length) + to + path.slice(stem.length));
  for (const symbol of symbols) {
    const { kind, file, parent } = symbol;
    const { namesFile, namesModuleFile } = namingOf(graph, file);
    const isAtTop = parent?.kind === "file" || parent?.kind === "namespace";
    const own = file.replace(EXTENSION, "");
    if (namesFile && isType(kind) && isAtTop && nameOf(own) === from) move(file, own);
    for (const stem of namesModuleFile && kind === "namespace" ? await moduleStems(graph, symbol) : []) {
      for (const path of tree.files)
        if (path === stem + file.slice(own.length) || path.startsWith(`${stem}/`)) move(path, stem);
    }
  }
  return moves;
}
