/** Finds the uses that a type's new members break without being named there: `Store()` and `Point{1, 2}`. */
import { language } from "../languages/registry.ts";
import { formatAddress, withoutTwinNumber } from "../model/address.ts";
import type { GraphNode } from "../model/graph.ts";
import { isType, type Outline } from "../model/outline.ts";
import { bodyIn, nodesOf, type CallSite, type ChangeSide, type ChangeSides } from "./call-sites.ts";
import { editedCode, isNewlyBroken, type ChangedFile } from "./changed-file.ts";
import { endOfBrackets } from "./code-tokens.ts";
import type { DefinitionChange } from "./definition-changes.ts";
import { referencesTo } from "./references.ts";
import { languageAt } from "./naming.ts";

/** Whether a change gives a type its first constructor, which takes the place of an implied or inherited one. */
export function isFirstConstructor({ change, after }: DefinitionChange): boolean {
  const outline = change === "added" && after ? editedCode(after.file) : undefined;
  if (!outline || !after?.parent || !isType(after.parent.definition.kind)) return false;
  const { name, symbol } = after.definition;
  return (
    name === (language(outline.language).specialMembers.construct ?? after.parent.definition.name) &&
    !outline.definitions.some((old) => withoutTwinNumber(old.symbol) === withoutTwinNumber(symbol))
  );
}

/**
 * The old side has no signature to compare with, so a call counts if the number of its arguments does not fit. That is
 * never sure, since a decorator, a factory or a metaclass may stand in between.
 */
export async function callsOfFirstConstructors(
  { after }: ChangeSides,
  changes: readonly DefinitionChange[],
): Promise<CallSite[]> {
  const { graph } = after;
  const added = changes.filter(isFirstConstructor).flatMap((change) => change.after ?? []);
  const sites: CallSite[] = [];
  for (const node of await nodesOf(graph, added)) {
    // An unfit call may be bound to the type alone, and one of a subtype to the constructor alone.
    const named = await Array.fromAsync([node, node.parent ?? node], (each) => referencesTo(graph, each));
    const references = named.flatMap((each) => each.references);
    const edges = await graph.incoming([node]);
    const places = [...references, ...edges.map(({ source, line }) => ({ file: source.file, line }))];
    const about = { definition: node.id, reason: "signature", confidence: "uncertain" } as const;
    for (const { file, line } of await graph.unfitCalls(node, places))
      sites.push(await after.site(after.lines(file, line), about));
  }
  return sites;
}

/** For each type's symbol, the members that a use may fill without naming them, in order. */
function positionsIn({ definitions, language: name }: Outline): Map<string, string[]> {
  const unspoken = language(name).naming.unspokenMembers?.name;
  const positions = new Map<string, string[]>();
  for (const { symbol, kind, name, parent } of definitions) {
    if (isType(kind)) positions.set(symbol, []);
    else if (unspoken === undefined ? kind === "field" : name === unspoken)
      positions.get(definitions[parent]?.symbol ?? "")?.push(name);
  }
  return positions;
}

function isReshaped(old: readonly string[], now: readonly string[]): boolean {
  return old.length !== now.length || old.some((name, index) => now[index] !== name && now.includes(name));
}

function typesWithOtherPositions(file: ChangedFile): string[] {
  const [before, after] = [editedCode(file), file.after?.outline];
  if (!before || !after || !language(before.language).syntax.positionalUse || isNewlyBroken(file)) return [];
  const positions = positionsIn(after);
  return [...positionsIn(before)].flatMap(([symbol, old]) =>
    old.length > 0 && isReshaped(old, positions.get(symbol) ?? old) ? symbol : [],
  );
}

/** The symbols of the types whose outlines show such members in another number or order now. */
export function reshapedTypes(file: ChangedFile): string[] {
  return (file.reshapedTypes ??= typesWithOtherPositions(file));
}

/** All fields of a type, in order. An outline lacks some, such as embedded ones. */
async function fieldsOf({ graph }: ChangeSide, { file, definition }: GraphNode): Promise<string[]> {
  const facts = (await graph.facts([file])).get(file);
  const body = definition && bodyIn(facts, definition);
  const fields = facts?.bindings.filter(({ kind, scope }) => kind === "field" && facts.scopes[scope] === body) ?? [];
  return fields.sort((a, b) => a.at - b.at).map(({ name }) => name);
}

/** A type that has become another kind of type, such as an alias, has its positions elsewhere. */
async function mayKeepPositions({ before, after }: ChangeSides, old: GraphNode): Promise<boolean> {
  const now = (await after.graph.nodesIn([old.file])).find(({ id }) => id === old.id);
  if (now?.kind !== old.kind) return true;
  return !isReshaped(await fieldsOf(before, old), await fieldsOf(after, now));
}

async function positionalUsesOf(sides: ChangeSides, path: string, symbol: string): Promise<CallSite[]> {
  const { graph } = sides.before;
  const id = formatAddress(path, symbol);
  const node = (await graph.nodesIn([path])).find((each) => each.id === id);
  if (!node) return [];
  const { syntax, naming } = languageAt(graph, path);
  const pattern = syntax.positionalUse;
  if (pattern === undefined || (!naming.unspokenMembers && (await mayKeepPositions(sides, node)))) return [];
  const { name } = node;
  const use = new RegExp(
    pattern.replaceAll("NAME", () => RegExp.escape(name)),
    "gu",
  );
  const users = graph.filesHolding(name).filter((file) => graph.text(file)?.match(use));
  const kept = [...(await graph.namesCalled([name], users))].flatMap(([file, names]) => {
    const text = graph.text(file) ?? "";
    const starts = new Set(text.matchAll(use).map(({ index }) => index));
    return names
      .filter(({ at, symbols }) => starts.has(at) && symbols.some((each) => each.id === id))
      .flatMap(({ at }) => sides.carried({ file, start: at, end: endOfBrackets(text, at) }));
  });
  return Array.fromAsync(kept, (stretch) =>
    sides.after.site(stretch, { definition: id, reason: "signature", confidence: "certain" }),
  );
}

export async function positionalUses(sides: ChangeSides): Promise<CallSite[]> {
  const sites: CallSite[][] = [];
  for (const file of sides.files)
    for (const symbol of reshapedTypes(file)) sites.push(await positionalUsesOf(sides, file.path, symbol));
  return sites.flat();
}
