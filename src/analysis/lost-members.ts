/** Finds the members that a change took away although no outline has them: `self.size`, or a key of a shared literal. */
import { language } from "../languages/registry.ts";
import { outermostLiteral, type BindingFact, type Facts } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { isType, type Outline } from "../model/outline.ts";
import { wordsIn } from "../text/words.ts";
import type { ChangeSides } from "./call-sites.ts";
import { addedText, editedCode, removedLines, type ChangedFile } from "./changed-file.ts";

/** Each costs a search of the project. */
const MAX_MEMBERS = 10;
const WORD = String.raw`(?<![\p{L}\p{N}_])[\p{L}\p{N}_]+`;

function wordsOnceDeclared(file: ChangedFile, outline: Outline): string[] {
  const mayDeclare = new RegExp(language(outline.language).syntax.mayDeclare.replaceAll("NAME", WORD), "gu");
  const headerLines = new Set<number>();
  for (const { kind, declarationLine, headerEndLine } of outline.definitions)
    for (let line = declarationLine; isType(kind) && line <= headerEndLine; line++) headerLines.add(line);
  const declared = [...removedLines(file)].flatMap(([line, text]) =>
    headerLines.has(line) ? wordsIn(text) : (text.match(mayDeclare) ?? []),
  );
  return declared.length === 0 ? [] : [...new Set(declared).difference(new Set(wordsIn(addedText(file))))];
}

/** The words that may have been declared on the lines that a change removed, and are not on those that it added. */
export function droppedDeclarations(file: ChangedFile): string[] {
  const outline = editedCode(file);
  return outline ? (file.droppedDeclarations ??= wordsOnceDeclared(file, outline)) : [];
}

/** A literal that is only passed on, or kept in a local variable, has no users by name further away. */
function isSharedMember({ kind, scope, definition }: BindingFact, { scopes, bindings }: Facts): boolean {
  if (definition !== undefined) return false;
  if (kind !== "field" && kind !== "method") return kind === "parameter" && scopes[scope]?.kind === "type";
  if (scopes[scope]?.kind !== "object") return true;
  const { context, parent } = outermostLiteral(scopes[scope], (each) => scopes[each.parent]) ?? {};
  if (context?.as === "binding" && bindings[context.index]?.kind === "field") return true;
  return context?.as === "result" || (context?.as !== "argument" && parent === 0);
}

async function membersIn({ before }: ChangeSides, file: ChangedFile, facts: Facts): Promise<GraphNode[]> {
  const { path } = file;
  const [words, removed] = [new Set(droppedDeclarations(file)), removedLines(file)];
  const members = facts.bindings.filter(
    (each) => removed.has(each.line) && words.has(wordsIn(each.name)[0] ?? "") && isSharedMember(each, facts),
  );
  if (members.length === 0) return [];
  const names = (await before.graph.namesCalled([...new Set(members.map(({ name }) => name))], [path])).get(path) ?? [];
  const isLost = (node: GraphNode): boolean =>
    node.file === path && removed.has(node.startLine) && (node.kind !== "variable" || isType(node.parent?.kind ?? ""));
  // A key that fills a member of some type is only a use of that.
  return names.flatMap(({ symbols, usage }) =>
    usage === "definition" && symbols.every(({ definition }) => !definition) ? symbols.filter(isLost) : [],
  );
}

/** Nodes of the old side. One may live on, where another line declares it too. */
export async function lostMembers(sides: ChangeSides): Promise<GraphNode[]> {
  const files = sides.files.filter((file) => droppedDeclarations(file).length > 0);
  const facts = await sides.before.graph.facts(files.map(({ path }) => path));
  const found = new Set<GraphNode>();
  for (const file of files) {
    const own = found.size < MAX_MEMBERS ? facts.get(file.path) : undefined;
    for (const node of own ? await membersIn(sides, file, own) : []) found.add(node);
  }
  return [...found].slice(0, MAX_MEMBERS);
}
