/**
 * Whether something outside the project fixes a name: a base type, a framework, or the language itself.
 *
 * Where that is known, the rename is refused. Where a base is only not known to lack the member, that is a doubt, which
 * the user settles as they do a possible use.
 */
import { headerMatches, namingOf } from "../../../analysis/naming.ts";
import { kinUses, propertyUses } from "../../../analysis/references.ts";
import type { Graph } from "../../../graph/graph.ts";
import { formatLine, formatPath } from "../../../model/address.ts";
import { KerfError } from "../../../model/errors.ts";
import { conditionsAt } from "../../../model/facts.ts";
import type { GraphNode, Reference } from "../../../model/graph.ts";
import { isCallable } from "../../../model/outline.ts";
import { LineIndex } from "../../../text/line-index.ts";
import { splitLines } from "../../../text/strings.ts";
import { holdsWord, isNamedLike } from "../../../text/words.ts";
import { builtNameDoubts } from "./built-names.ts";
import type { RenamedPlace, RenamePlaces } from "./places.ts";
import { derivesMembers, isMemberNode, titleOf, typeAround, type RenameTarget } from "./target.ts";

function fixedName(message: string): KerfError {
  return new KerfError("name_conflict", message, { hint: "It must keep its name; add a new one that it calls" });
}

function isImplicit(symbol: GraphNode, name: string, { language }: RenameTarget): boolean {
  if (isMemberNode(symbol)) return isNamedLike(name, language.naming.implicitMembers);
  return symbol.definition?.local === false && isNamedLike(name, language.naming.implicitNames);
}

/** The doubts that a member's outside bases raise. */
async function checkBases(
  graph: Graph,
  symbol: GraphNode,
  target: RenameTarget,
  { declared }: RenamePlaces,
): Promise<string[]> {
  const isMarked = (node: GraphNode): boolean => headerMatches(graph, node, namingOf(graph, node.file).override);
  const bases = await graph.outsideBases(symbol, symbol.name);
  const declaring = bases.find(({ declares }) => declares);
  const taking = (await graph.outsideBases(symbol, target.to)).find(({ declares }) => declares);
  const names = [...new Set(bases.map(({ name }) => name ?? "a base that kerf cannot find"))].join(" or ");
  const canOverride = !headerMatches(graph, symbol, namingOf(graph, symbol.file).neverOverride);
  if (declaring && canOverride)
    throw fixedName(`${titleOf(symbol)} overrides a member of ${declaring.name ?? "a type"}, from outside the project`);
  // With each of its family marked as an override, none of them is the first to declare it.
  if (declared.every(isMarked)) throw fixedName(`${titleOf(symbol)} overrides a member from outside the project`);
  if (taking) {
    const message = `${titleOf(symbol)} inherits "${target.to}" from ${taking.name ?? "outside the project"}`;
    throw new KerfError("name_conflict", message, { hint: "Choose another name" });
  }
  return bases.length > 0 && canOverride ? [`${titleOf(symbol)} may override a member of ${names}`] : [];
}

function frameworkDoubts(graph: Graph, symbol: GraphNode, { language, from }: RenameTarget): string[] {
  const { foundByName, filledByName, customaryMembers } = language.naming;
  const { definition, parent, startLine, kind } = symbol;
  const isParameter =
    !definition && isCallable(parent?.kind ?? "") && startLine <= (parent?.definition?.headerEndLine ?? 0);
  if (isParameter && headerMatches(graph, parent, filledByName)) return [`a framework may fill ${from} by its name`];
  if (definition && headerMatches(graph, symbol, foundByName))
    return [`a framework may find ${titleOf(symbol)} by its name`];
  if (derivesMembers(graph, symbol)) return [`an annotation may name other members after ${titleOf(symbol)}`];
  const isCustomary = kind === "method" && isNamedLike(from, customaryMembers);
  return isCustomary ? [`outside code may call "${from}" on any value that has it`] : [];
}

async function exportDoubts(
  graph: Graph,
  { symbol, language, from }: RenameTarget,
  { renamed }: RenamePlaces,
): Promise<string[]> {
  const { file, parent } = symbol;
  if (parent?.kind !== "file" || !isNamedLike(from, language.naming.customaryExports)) return [];
  const isExported = (await graph.facts([file])).get(file)?.exports.some(({ name }) => name === from);
  const isImported = renamed.some(({ reference }) => reference.file !== file && !reference.source?.test);
  return isExported && !isImported ? [`a framework may find ${titleOf(symbol)} by its name`] : [];
}

/** Where interfaces are implemented unsaid, the signs are a call on an outside value, or no call at all. */
function interfaceDoubts({ symbol, language, from }: RenameTarget, { dispatched, renamed }: RenamePlaces): string[] {
  if (symbol.kind !== "method" || !isNamedLike(from, language.naming.satisfyingMembers)) return [];
  const [call] = dispatched;
  const doubt = `an outside interface may require "${from}"`;
  if (call) return [`${doubt}, as at ${formatLine(call)}`];
  const isUsed = renamed.some(({ reference: { role } }) => role === "call" || role === "read");
  return isUsed ? [] : [`${doubt}, which nothing in the project calls`];
}

/** Kotlin reads Java's `getSize()` as `size`, and Java calls Kotlin's `size` as `getSize()`. */
async function accessorDoubts(graph: Graph, { symbol, from }: RenameTarget): Promise<string[]> {
  const other = [...(await kinUses(graph, symbol)), ...propertyUses(graph, symbol)].find(({ name }) => name !== from);
  return other ? [`"${other.name}" in ${formatPath(other.file)} may mean ${titleOf(symbol)}, and would stay`] : [];
}

/** A parameter's name binds a function to its base's, when it passes all that it was given on. */
async function forwardingDoubts(graph: Graph, { symbol, language, from }: RenameTarget): Promise<string[]> {
  const { forwarding } = language.naming;
  const { definition, parent } = symbol;
  if (forwarding === undefined || definition || !parent || !isCallable(parent.kind)) return [];
  const pattern = new RegExp(forwarding.replace("NAME", () => RegExp.escape(from)));
  const paths = graph.filesHolding(from).filter((path) => holdsWord(graph.text(path) ?? "", parent.name));
  const forwarder = [...(await graph.namesCalled([from], paths)).values()]
    .flatMap((names) => names.flatMap(({ symbols }) => symbols.flatMap((each) => each.parent ?? [])))
    .find(({ name, file, startLine, endLine }) => {
      const lines = name === parent.name ? splitLines(graph.text(file) ?? "").slice(startLine - 1, endLine) : [];
      return pattern.test(lines.join("\n"));
    });
  return forwarder ? [`${titleOf(forwarder)} hands "${from}" to its base by that name`] : [];
}

/** What is private to its type may be reached under a longer name, as Python's `Box.__size` is as `_Box__size`. */
function mangledDoubts(graph: Graph, { symbol, language, from }: RenameTarget): string[] {
  const { hidden } = language.naming;
  if (hidden?.outside !== "type" || !language.traits.dynamic || !new RegExp(hidden.name, "u").test(from)) return [];
  const type = typeAround(symbol);
  const name = `_${type?.name.replace(/^_+/, "")}${from}`;
  const [file] = type ? graph.filesHolding(name) : [];
  return file === undefined ? [] : [`"${name}" in ${formatPath(file)} may mean ${titleOf(symbol)}, and would stay`];
}

/** A fallback shares its uses with the import that it stands in for, as in `try: import yaml`, `except: yaml = None`. */
async function importDoubts(
  graph: Graph,
  { symbol, aliasIn }: RenameTarget,
  { renamed }: RenamePlaces,
): Promise<string[]> {
  const { name, file } = symbol;
  if (aliasIn || isMemberNode(symbol)) return [];
  const changed = new Set(renamed.flatMap(({ reference }) => (reference.file === file ? [reference.start] : [])));
  const names = (await graph.namesCalled([name], [file])).get(file) ?? [];
  const left = names.filter(({ usage, at }) => usage === "import" && !changed.has(at));
  if (left.length === 0) return [];
  const lines = new LineIndex(graph.text(file) ?? "");
  const beside = (await graph.rivals([symbol], name)).find(
    (rival) => rival.file === file && left.some(({ at }) => lines.lineAt(at) === rival.line),
  );
  return beside ? [`its uses may also mean the import at ${formatLine(beside)}, which would stay`] : [];
}

async function shimDoubts(
  graph: Graph,
  { symbol, language }: RenameTarget,
  { declared, renamed }: RenamePlaces,
): Promise<string[]> {
  if (!language.naming.shims || declared.length > 1) return [];
  const places = renamed.map(({ reference }) => reference).filter(({ role, source }) => source && role !== "mention");
  const facts = await graph.facts([...new Set(places.map(({ file }) => file))]);
  const isConditional = ({ file, start }: Reference): boolean => conditionsAt(facts.get(file), start).length > 0;
  const definitions = places.filter(({ role }) => role === "definition");
  const isShim = definitions.length > 0 && definitions.every(isConditional) && !places.every(isConditional);
  return isShim ? [`only some builds have ${titleOf(symbol)}; in others its uses mean something from outside`] : [];
}

async function handoverDoubts(
  graph: Graph,
  { from, aliasIn }: RenameTarget,
  { symbols }: RenamePlaces,
): Promise<string[]> {
  const call = aliasIn ? undefined : await graph.handoverToOutside([...symbols]);
  return call ? [`outside code gets its value at ${formatLine(call)}, and may read "${from}"`] : [];
}

/** The markup may fill a field without naming it, as what stands between a component's tags does `children`. */
function markupDoubts(graph: Graph, { symbol, from }: RenameTarget, { renamed }: RenamePlaces): string[] {
  const isFilled = ({ reference }: RenamedPlace): boolean =>
    reference.source !== undefined && isNamedLike(from, namingOf(graph, reference.file).filledByMarkup);
  return symbol.kind === "field" && renamed.some(isFilled) ? [`markup may fill "${from}" without naming it`] : [];
}

/** Throws `name_conflict`, or gives the doubts, a sentence each. */
export async function checkOutside(graph: Graph, target: RenameTarget, places: RenamePlaces): Promise<string[]> {
  const { from, to, language } = target;
  const doubts: string[] = [];
  for (const symbol of places.declared) {
    const { name: unspoken, ofType } = language.naming.unspokenMembers ?? {};
    if (
      isImplicit(symbol, from, target) ||
      (isNamedLike(from, unspoken) && headerMatches(graph, symbol.parent, ofType))
    )
      throw fixedName(`${language.name} itself uses the name of ${titleOf(symbol)}`);
    if (isImplicit(symbol, to, target))
      throw new KerfError("name_conflict", `"${to}" has a meaning of its own in ${language.name}`, {
        hint: "Choose another name",
      });
    if (isMemberNode(symbol)) doubts.push(...(await checkBases(graph, symbol, target, places)));
    doubts.push(...frameworkDoubts(graph, symbol, target));
  }
  const shared = places.renamed.find(
    ({ names }) =>
      names.length > 1 && names.some((each) => each.outside && !each.shorthand && each.symbols.length === 0),
  );
  if (shared && !target.aliasIn) {
    throw fixedName(`at ${formatLine(shared.reference)}, "${from}" also names something from outside the project`);
  }
  doubts.push(...interfaceDoubts(target, places), ...builtNameDoubts(graph, target), ...mangledDoubts(graph, target));
  doubts.push(...(await importDoubts(graph, target, places)), ...(await exportDoubts(graph, target, places)));
  doubts.push(...(await accessorDoubts(graph, target)), ...(await forwardingDoubts(graph, target)));
  doubts.push(...(await handoverDoubts(graph, target, places)), ...markupDoubts(graph, target, places));
  return [...new Set([...doubts, ...(await shimDoubts(graph, target, places))])];
}
