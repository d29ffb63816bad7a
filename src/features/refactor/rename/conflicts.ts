/**
 * Whether the new name is free.
 *
 * A name that is declared beside the symbol is taken. Capture is found by trying: the rename is laid over the tree, and
 * the words that changed and the words that had the new name must fall into the same groups as before, by what they denote.
 */
import { editedText } from "../../../text/text-edits.ts";
import { openGraph, type Graph, type NameInFile } from "../../../graph/graph.ts";
import { overlaid } from "../../../host/fs/overlay.ts";
import type { SourceTree } from "../../../host/fs/tree.ts";
import { directoryOf } from "../../../languages/modules/system.ts";
import { isReserved } from "../../../languages/registry.ts";
import { formatAddress } from "../../../model/address.ts";
import { KerfError } from "../../../model/errors.ts";
import type { GraphNode } from "../../../model/graph.ts";
import { isType } from "../../../model/outline.ts";
import { LineIndex } from "../../../text/line-index.ts";
import { clip, splitLines } from "../../../text/strings.ts";
import { wordsIn } from "../../../text/words.ts";
import type { WordEdit } from "./edits.ts";
import { namesSpelt, type RenamePlaces } from "./places.ts";
import { isMemberNode, reservedName, startsAlike, typeAround, type RenameTarget } from "./target.ts";

export interface PlannedRename {
  target: RenameTarget;
  places: RenamePlaces;
  edits: ReadonlyMap<string, readonly WordEdit[]>;
  moves: ReadonlyMap<string, string>;
}

const MAX_LINE_CHARACTERS = 160;

function conflict(graph: Graph, message: string, file: string, line: number): KerfError {
  const source = clip(splitLines(graph.text(file) ?? "")[line - 1] ?? "", MAX_LINE_CHARACTERS);
  return new KerfError("name_conflict", `${message} at ${formatAddress(file, `${line}`)}`, {
    hint: "Choose another name",
    lines: [`${line}:${source}`],
    details: { file, line },
  });
}

/** The new name may hide the symbol from some of its uses, as a small first letter does in Go. */
function checkReach(graph: Graph, { target, places }: PlannedRename): void {
  const { hidden } = target.language.naming;
  const hides = (name: string): boolean => hidden !== undefined && new RegExp(hidden.name, "u").test(name);
  if (!hides(target.to) || hides(target.from) || places.confined || target.aliasIn) return;
  const { symbol } = target;
  const type = typeAround(symbol);
  const beyond = places.renamed.find(({ reference: { file, line, role } }) => {
    if (role === "mention") return false;
    if (hidden?.outside === "folder") return directoryOf(file) !== directoryOf(symbol.file);
    if (hidden?.outside === "file") return file !== symbol.file;
    return type !== undefined && (file !== type.file || line < type.startLine || line > type.endLine);
  });
  if (!beyond) return;
  const message = `"${target.to}" would be private to its ${hidden?.outside}, and is used`;
  throw conflict(graph, message, beyond.reference.file, beyond.reference.line);
}

async function checkTaken(graph: Graph, { target, places, edits }: PlannedRename): Promise<void> {
  const { from, to, symbol } = target;
  const name = target.aliasIn ? to : symbol.name.replace(from, () => to);
  const isInModule = (!isMemberNode(symbol) && !places.confined) || target.aliasIn !== undefined;
  const [rival] = [
    ...(await graph.rivals([...places.symbols], name)),
    ...(isInModule ? await graph.moduleRivals([...edits.keys()], from, to) : []),
  ];
  if (rival) throw conflict(graph, `"${to}" is taken`, rival.file, rival.line);
}

/** A method and a type may not come to share a name in a file that has both. */
async function checkHiding(graph: Graph, { target, edits }: PlannedRename, holders: readonly string[]): Promise<void> {
  const { symbol, to, language } = target;
  if (!language.naming.methodsHideTypes) return;
  const clashes = ({ kind }: GraphNode): boolean =>
    symbol.kind === "method" ? isType(kind) : isType(symbol.kind) && kind === "method";
  const paths = holders.filter((path) => edits.has(path));
  for (const [file, names] of await graph.namesCalled([to], paths)) {
    const other = names.find(({ isBare, symbols }) => isBare && symbols.some(clashes));
    const line = other && new LineIndex(graph.text(file) ?? "").lineAt(other.at);
    if (line) throw conflict(graph, `the method "${to}" would hide the type`, file, line);
  }
}

function treeAfter(tree: SourceTree, graph: Graph, { edits, moves }: PlannedRename): SourceTree {
  const changed = new Map(
    [...edits].map(([path, own]) => [moves.get(path) ?? path, Buffer.from(editedText(graph.text(path) ?? "", own))]),
  );
  return overlaid(tree, moves.keys(), [...new Set([...changed.keys(), ...moves.values()])], (paths) =>
    paths.map((path) => changed.get(path) ?? graph.bytes(path)),
  );
}

/** A word before the rename, and where it starts afterwards. */
interface TracedWord {
  file: string;
  at: number;
  atAfter: number;
  before: readonly NameInFile[];
  isRenamed: boolean;
}

function tracedWords(
  file: string,
  edits: readonly WordEdit[],
  held: ReadonlyMap<number, NameInFile[]> = new Map(),
): TracedWord[] {
  const all = [
    ...edits.map((edit) => ({ at: edit.start, edit })),
    ...held.keys().map((at) => ({ at, edit: undefined })),
  ];
  let shift = 0;
  return all
    .sort((a, b) => a.at - b.at)
    .map(({ at, edit }) => {
      const atAfter = at + shift + (edit?.nameAt ?? 0);
      if (!edit) return { file, at, atAfter, before: held.get(at) ?? [], isRenamed: false };
      const { names, half } = edit.place;
      shift += edit.text.length - (edit.end - edit.start);
      return {
        file,
        at,
        atAfter,
        before: names.filter(({ shorthand }) => !half || shorthand === half),
        isRenamed: true,
      };
    });
}

/** What each word denotes, in a form that two graphs share: a symbol is known by the first word that denotes it. */
function meaningsOf(words: readonly (readonly NameInFile[])[]): string[] {
  const firsts = new Map<GraphNode, number>();
  return words.map((names, index) =>
    [...new Set(names.flatMap(({ symbols }) => symbols).map((symbol) => firsts.getOrInsert(symbol, index)))]
      .sort((a, b) => a - b)
      .join(),
  );
}

async function checkCapture(
  tree: SourceTree,
  graph: Graph,
  planned: PlannedRename,
  holders: readonly string[],
): Promise<void> {
  const { target, edits, moves } = planned;
  const held = await namesSpelt(graph, target, target.to, holders);
  const paths = [...new Set([...edits.keys(), ...holders])];
  const words = paths
    .flatMap((path) => tracedWords(path, edits.get(path) ?? [], held.get(path)))
    .filter(({ before }) => before.length > 0);
  const moved = (path: string): string => moves.get(path) ?? path;
  const names = await namesSpelt(openGraph(treeAfter(tree, graph, planned)), target, target.to, paths.map(moved));
  const before = meaningsOf(words.map((word) => word.before));
  const after = meaningsOf(words.map(({ file, atAfter }) => names.get(moved(file))?.get(atAfter) ?? []));
  const changed = words.filter((_, index) => before[index] !== after[index]);
  const word = changed.find((each) => each.before.some(({ usage }) => usage !== "definition")) ?? changed[0];
  if (!word) return;
  const message = word.isRenamed
    ? `"${target.to}" would mean something else than ${target.title}`
    : `the rename would change what "${target.to}" means`;
  throw conflict(graph, message, word.file, new LineIndex(graph.text(word.file) ?? "").lineAt(word.at));
}

/** Throws `name_conflict`. */
export async function checkConflicts(tree: SourceTree, graph: Graph, planned: PlannedRename): Promise<void> {
  const { target, places, edits } = planned;
  const { from, to, language } = target;
  const isBare = ({ isBare, usage, shorthand }: NameInFile): boolean =>
    isBare && (usage !== "definition" || shorthand === "value");
  if (isReserved(to, language)) {
    const halves = places.renamed.flatMap(({ names, half }) =>
      names.filter(({ shorthand }) => !half || shorthand === half),
    );
    if (halves.some(isBare) || ![...places.symbols].every(isMemberNode)) throw reservedName(target);
  }
  checkReach(graph, planned);
  const all = graph.filesHolding(wordsIn(to)[0] ?? to);
  const holders = places.confined ? all.filter((path) => edits.has(path)) : all;
  if (holders.length > 0 || language.traits.ignoresCase) await checkTaken(graph, planned);
  await checkHiding(graph, planned, holders);
  // A name that nothing has can capture nothing. Its case may still change how it is read, as in `<button />`.
  if (holders.length > 0 || !startsAlike(from, to) || target.aliasIn) await checkCapture(tree, graph, planned, holders);
}
