/** Finds the members that a change took away although no outline has them: `self.size`, or a key of a shared literal. */
import { languageIndex } from "../languages/registry.ts";
import { innermost, nearestScope, type Facts } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { isType } from "../model/outline.ts";
import { wordsIn } from "../text/words.ts";
import type { ChangeSides } from "./call-sites.ts";
import { hunksIn, linesIn, type ChangedFile } from "./changed-file.ts";

/** Each costs a search of the project. */
const MAX_MEMBERS = 10;
/** A word that follows a colon, is given a value or a type, stands in braces beside others, or ends its line. */
const MAY_DECLARE = /(?<=[ (]:)\w+|[\p{L}\p{N}_]+(?=["'?!]?\s*(?::|=(?!=))|(?:, *\w+){0,40},? *\}|,?$)/gmu;

/** The words that may have been declared on the lines that a change removed, and are not on those that it added. */
export function droppedDeclarations(file: ChangedFile): string[] {
  const { before, after, oldPath } = file;
  if (!after || oldPath !== undefined || languageIndex().graph[before?.outline?.language ?? ""] !== true) return [];
  const headers = (before?.outline?.definitions ?? []).filter(({ kind }) => isType(kind));
  const isInHeader = (line: number): boolean =>
    headers.some((type) => type.declarationLine <= line && line <= type.headerEndLine);
  const declared = hunksIn(file).flatMap(({ aStart, aEnd }) =>
    linesIn(before)
      .slice(aStart, aEnd)
      .flatMap((text, index) => (isInHeader(aStart + index + 1) ? wordsIn(text) : (text.match(MAY_DECLARE) ?? []))),
  );
  const added = hunksIn(file).flatMap(({ bStart, bEnd }) => linesIn(after).slice(bStart, bEnd));
  return [...new Set(declared).difference(new Set(wordsIn(added.join("\n"))))];
}

/** A literal that is only passed on, or kept in a local variable, has no users by name further away. */
function mayBeShared({ scopes, bindings }: Facts, at: number): boolean {
  const home = innermost(scopes, at);
  if (scopes[home]?.kind !== "object") return true;
  const { context, parent = 0 } =
    scopes[nearestScope(scopes, home, (each) => scopes[each.parent]?.kind !== "object")] ?? {};
  if (context?.as === "binding" && bindings[context.index]?.kind === "field") return true;
  return context?.as === "result" || (context?.as !== "argument" && parent === 0);
}

async function membersIn({ before }: ChangeSides, file: ChangedFile): Promise<GraphNode[]> {
  const { path } = file;
  const words = new Set(droppedDeclarations(file));
  const facts = words.size > 0 ? (await before.graph.facts([path])).get(path) : undefined;
  const isRemoved = (line: number): boolean => hunksIn(file).some(({ aStart, aEnd }) => aStart < line && line <= aEnd);
  const members = (facts?.bindings ?? []).filter(
    ({ kind, definition, name, line, at, scope }) =>
      (kind === "field" || kind === "method" || (kind === "parameter" && facts?.scopes[scope]?.kind === "type")) &&
      definition === undefined &&
      words.has(wordsIn(name)[0] ?? "") &&
      isRemoved(line) &&
      mayBeShared(facts as Facts, at),
  );
  if (members.length === 0) return [];
  const names = (await before.graph.namesCalled([...new Set(members.map(({ name }) => name))], [path])).get(path) ?? [];
  // A key that fills a member of some type is only a use of that.
  return names.flatMap(({ symbols, usage }) =>
    usage === "definition" && symbols.every(({ definition }) => !definition)
      ? symbols.filter(
          (symbol) =>
            symbol.file === path &&
            isRemoved(symbol.startLine) &&
            (symbol.kind !== "variable" || isType(symbol.parent?.kind ?? "")),
        )
      : [],
  );
}

/** Nodes of the old side. One may live on, where another line declares it too. */
export async function lostMembers(sides: ChangeSides): Promise<GraphNode[]> {
  const found = new Set<GraphNode>();
  for (const file of sides.files)
    if (found.size < MAX_MEMBERS) for (const node of await membersIn(sides, file)) found.add(node);
  return [...found].slice(0, MAX_MEMBERS);
}
