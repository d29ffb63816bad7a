/** Finds the uses of a name that a file has stopped handing on, as when an index loses `export { save } from "./store"`. */
import type { Graph } from "../graph/graph.ts";
import { formatAddress, formatSegment } from "../model/address.ts";
import { lastName, specifierOf } from "../model/expr.ts";
import { enclosingDefinition, type Outline } from "../model/outline.ts";
import { wordsIn } from "../text/words.ts";
import type { CallSite, ChangeSides } from "./call-sites.ts";
import { addedText, editedCode, removedLines, type ChangedFile } from "./changed-file.ts";
import { leadsNowhere } from "./orphans.ts";

const DEFAULT = "default";

function wordsOutsideDefinitions(file: ChangedFile, outline: Outline): string[] {
  const lines = [...removedLines(file)].flatMap(([line, text]) => (enclosingDefinition(outline, line) ? [] : text));
  if (lines.length === 0) return [];
  const pathsIn = (text: string): Set<string> => new Set(text.match(/[\p{L}\p{N}\p{M}_.\\]+/gu));
  const kept = pathsIn(addedText(file).replaceAll(/\b\w+ as /g, ""));
  return [...new Set([...pathsIn(lines.join("\n")).difference(kept)].flatMap(wordsIn))];
}

/** The words that a file had outside its definitions, where imports and exports stand, and that no new line keeps in the same path. */
export function droppedWords(file: ChangedFile): string[] {
  const outline = editedCode(file);
  return outline ? (file.droppedWords ??= wordsOutsideDefinitions(file, outline)) : [];
}

/** The names that some files give to the default export of another. */
async function namesForDefaults(graph: Graph, importers: readonly string[], path: string): Promise<string[]> {
  const names = new Set<string>();
  for (const [file, { bindings }] of await graph.facts(importers)) {
    const specifiers = (await graph.imports(file)).flatMap(({ name, target }) => (target?.file === path ? name : []));
    for (const { name, value } of bindings)
      if (lastName(value) === DEFAULT && specifiers.includes(specifierOf(value) ?? "")) names.add(name);
  }
  return [...names];
}

async function sitesOf(sides: ChangeSides, path: string, name: string): Promise<CallSite[]> {
  const { before, after } = sides;
  const importers = (await before.graph.mayImport(path)).filter((other) => other !== path);
  const words = name === DEFAULT ? await namesForDefaults(before.graph, importers, path) : [name];
  const holders = new Set(words.flatMap((word) => before.graph.filesHolding(word)));
  const users = importers.filter((other) => holders.has(other));
  const bound = [...(await before.graph.namesCalled(words, users))].flatMap(([file, names]) =>
    names.flatMap(({ at, symbols, name: { length } }) =>
      symbols.length > 0 ? sides.carried({ file, start: at, end: at + length }) : [],
    ),
  );
  const now = await after.graph.namesCalled(words, [...new Set(bound.map(({ file }) => file))]);
  const lost = bound.filter(({ file, start }) =>
    now.get(file)?.some((each) => each.at === start && leadsNowhere(sides, file, each)),
  );
  const definition = formatAddress(path, formatSegment({ name }));
  return Array.fromAsync(lost, (stretch) =>
    after.site(stretch, { definition, reason: "removed", confidence: "certain" }),
  );
}

export async function usesOfLostExports(sides: ChangeSides): Promise<CallSite[]> {
  const sites: CallSite[][] = [];
  for (const file of sides.files) {
    const { path } = file;
    const dropped = droppedWords(file);
    const names = dropped.length > 0 ? ((await sides.before.graph.namesCalled(dropped, [path])).get(path) ?? []) : [];
    const imported = names.filter(({ usage, symbols }) => usage === "import" && symbols.length > 0);
    const exports = dropped.includes(DEFAULT)
      ? ((await sides.before.graph.facts([path])).get(path)?.exports ?? [])
      : [];
    const handedOn = [...imported, ...exports.filter(({ name }) => name === DEFAULT)];
    for (const name of new Set(handedOn.map((each) => each.name))) sites.push(await sitesOf(sides, path, name));
  }
  return sites.flat();
}
