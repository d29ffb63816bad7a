/**
 * Renames a symbol, its family and every sure use.
 *
 * It refuses rather than leave code half renamed: until the user has decided on each possible use, nothing is planned.
 */
import { openGraph, type Graph } from "../../../graph/graph.ts";
import { formatAddress, formatLine, formatPath } from "../../../model/address.ts";
import { KerfError } from "../../../model/errors.ts";
import type { GraphNode, Reference } from "../../../model/graph.ts";
import { isCallable } from "../../../model/outline.ts";
import { counted, firstFew } from "../../../text/strings.ts";
import type { RenameRequest } from "../../write/operations.ts";
import type { LineToCheck, Planning, Refactoring } from "../refactoring.ts";
import { someOf } from "../scope.ts";
import { checkConflicts, type PlannedRename } from "./conflicts.ts";
import { decisionsOf, undecided, unparsed } from "./decisions.ts";
import { editsOf, movesOf } from "./edits.ts";
import { checkOutside } from "./outside.ts";
import { findPlaces, type RenamePlaces } from "./places.ts";
import { findTarget, titleOf, type RenameTarget } from "./target.ts";

const MAX_SAMPLES = 3;
const MAX_DOUBTS = 3;

/** ` with 2 overloads and 1 related definition`. */
function familyText({ declared }: RenamePlaces): string {
  const [first, ...others] = declared;
  const defined = others.filter(({ definition }) => definition);
  const isBeside = (a: GraphNode, b: GraphNode | undefined): boolean =>
    isCallable(a.kind) && a.kind === b?.kind && a.parent === b.parent && titleOf(a) === titleOf(b);
  const overloads = defined.filter((each, index) =>
    [first, ...defined.slice(0, index)].some((other) => isBeside(each, other)),
  ).length;
  const related = defined.length - overloads;
  const parts = [
    overloads > 0 && counted(overloads, "overload"),
    related > 0 && counted(related, "related definition"),
  ];
  return defined.length > 0 ? ` with ${parts.filter(Boolean).join(" and ")}` : "";
}

function summaryOf({ target, places, edits, moves }: PlannedRename): string {
  return [
    `renamed ${target.title} to ${target.to}${familyText(places)}`,
    `${counted(places.renamed.length, "place")} in ${counted(edits.size, "file")}`,
    ...(moves.size > 0 ? [`now in ${someOf([...moves.values()])}`] : []),
  ].join(", ");
}

/** The mentions if they are few, or else a few from the code of what is renamed, such as the name that an error gives itself. */
function shownMentions({ mentions, declared }: RenamePlaces): Reference[] {
  const isInside = ({ file, line }: Reference): boolean =>
    declared.some(
      (node) =>
        node.file === file && (node.definition?.declarationLine ?? node.startLine) <= line && line <= node.endLine,
    );
  return mentions.length <= MAX_SAMPLES ? mentions : mentions.filter(isInside).slice(0, MAX_SAMPLES);
}

/** The lines where more changed than a word, the possible uses that stay, and some mentions. */
function checksOf(places: RenamePlaces): LineToCheck[] {
  const { renamed, possible } = places;
  const expanded = renamed.filter(({ half }) => half).slice(0, MAX_SAMPLES);
  return [
    ...expanded.map(({ reference }) => ({ path: reference.file, at: reference.start })),
    ...possible.map(({ file, start }) => ({ path: file, at: start, reason: "possible uses, left" })),
    ...shownMentions(places).map(({ file, start }) => ({ path: file, at: start, reason: "mentions, left" })),
  ];
}

function notesOf({ mentions, gaps }: RenamePlaces): string[] {
  const files = [...new Set(mentions.map(({ file }) => file))];
  const where = files.length === 1 ? ` (${someOf(files)})` : "";
  const more = gaps.length - MAX_SAMPLES;
  return [
    ...(mentions.length > MAX_SAMPLES
      ? [`${counted(mentions.length, "mention")} in comments and docs${where} left; --text takes them`]
      : []),
    ...gaps.slice(0, MAX_SAMPLES).map(({ message }) => message),
    ...(more > 0 ? [`${counted(more, "more place")} may hide uses`] : []),
  ];
}

/** Files that are the project's and could not be read may hold uses. Another repository inside it is only named. */
function unreadDoubts(graph: Graph, { draft }: Planning, { gaps }: RenamePlaces): string[] {
  const isUnread = (path: string): boolean => !draft.has(path) || (graph.files.includes(path) && !graph.bytes(path));
  return gaps.flatMap(({ file, message }) => (isUnread(file) ? [`${message}; it may hold uses`] : []));
}

function memberTitle(member: GraphNode): string {
  return member.definition ? titleOf(member) : formatAddress(member.file, `${member.startLine}`);
}

/** Leaving such a member would break the use, so it changes once the user goes on, whatever they decide. */
function sharingDoubts({ symbol }: RenameTarget, { sharing }: RenamePlaces): string[] {
  // The arms that one named type writes out have one name for their member, such as `Shape.kind`.
  const isApart = (member: GraphNode): boolean =>
    !member.definition || member.file !== symbol.file || titleOf(member) !== titleOf(symbol);
  return sharing
    .filter(({ member }) => isApart(member))
    .map(({ member, use }) => `${memberTitle(member)} changes with it, since ${formatLine(use)} names both`);
}

function strandedDoubts({ stranded }: RenamePlaces): string[] {
  return [...Map.groupBy(stranded, ({ use }) => use)].map(([use, own]) => {
    const titles = firstFew(
      own.map(({ member }) => memberTitle(member)),
      MAX_SAMPLES,
    );
    return `${formatLine(use)} changes, but its value may be of another type; if it is, rename ${titles} too`;
  });
}

/** The language itself declares some variables, as it does `value` in a C# setter and `it` in a Kotlin lambda. */
function checkDeclared({ symbol, aliasIn, from }: RenameTarget, { renamed }: RenamePlaces): void {
  if (aliasIn || symbol.definition || symbol.kind !== "variable") return;
  if (renamed.some(({ reference: { role } }) => role === "definition" || role === "import")) return;
  throw new KerfError("invalid_argument", `${from} has no declaration to rename`, {
    hint: "Declare a variable with the new name, and edit the uses with kerf write",
  });
}

/** A property's setter is one symbol with its getter, so it is told by its declaration. */
function changes({ symbols, renamed }: RenamePlaces, node: GraphNode): boolean {
  return (
    symbols.has(node) || renamed.some(({ reference: { role, source } }) => role === "definition" && source === node)
  );
}

export async function planRename(planning: Planning, request: RenameRequest): Promise<Refactoring> {
  const { workspace, draft } = planning;
  const tree = draft.tree();
  const graph = openGraph(tree);
  const target = await findTarget(workspace, graph, request);
  const decisions = decisionsOf(workspace, request);
  const places = await findPlaces(graph, target, decisions.isTaken);
  if (target.ambiguity?.candidates.some((each) => !changes(places, each))) throw target.ambiguity.error;
  checkDeclared(target, places);
  const broken = unparsed(target, places);
  if (broken && !decisions.given) throw broken;
  decisions.check(places);
  const doubts = [
    ...(await checkOutside(graph, target, places)),
    ...sharingDoubts(target, places),
    ...strandedDoubts(places),
  ].slice(0, MAX_DOUBTS);
  const edits = editsOf(graph, target, places.renamed);
  const moves = await movesOf(graph, tree, target, places.declared);
  const taken = moves.values().find((path) => draft.has(path));
  if (taken !== undefined)
    throw new KerfError("name_conflict", `${formatPath(taken)} exists already`, { hint: "Choose another name" });
  const planned = { target, places, edits, moves };
  await checkConflicts(tree, graph, planned);
  const open = [...doubts, ...unreadDoubts(graph, planning, places)].slice(0, MAX_DOUBTS);
  if (!decisions.given && places.possible.length + open.length > 0)
    throw undecided(workspace, graph, target, places, open);
  return {
    edits,
    moves: [...moves].map(([from, to]) => ({ from, to })),
    summary: summaryOf(planned),
    checks: checksOf(places),
    notes: [...doubts, ...notesOf(places)],
    keepsMeaning: true,
  };
}
