/** Finds the uses that a type's new members break without being named there: `Store()` and `Point{1, 2}`. */
import { language } from "../languages/registry.ts";
import { formatAddress, withoutTwinNumber } from "../model/address.ts";
import { isType, type Outline } from "../model/outline.ts";
import { nodesOf, type CallSite, type ChangeSides } from "./call-sites.ts";
import { editedCode, isNewlyBroken, type ChangedFile } from "./changed-file.ts";
import { endOfBrackets } from "./code-tokens.ts";
import type { DefinitionChange } from "./definition-changes.ts";
import { referencesTo } from "./references.ts";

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

/** The old side has no signature to compare with, so a call counts if the number of its arguments does not fit. */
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
    const about = { definition: node.id, reason: "signature", confidence: "certain" } as const;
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

/** The symbols of the types in which such members have another number or order now. */
export function reshapedTypes(file: ChangedFile): string[] {
  const [before, after] = [editedCode(file), file.after?.outline];
  if (!before || !after || !language(before.language).syntax.positionalUse || isNewlyBroken(file)) return [];
  const positions = positionsIn(after);
  return [...positionsIn(before)].flatMap(([symbol, old]) => {
    const now = positions.get(symbol) ?? old;
    const isShifted = old.some((name, index) => now[index] !== name && now.includes(name));
    return old.length > 0 && (old.length !== now.length || isShifted) ? symbol : [];
  });
}

async function positionalUsesOf(sides: ChangeSides, path: string, symbol: string): Promise<CallSite[]> {
  const { graph } = sides.before;
  const id = formatAddress(path, symbol);
  const { name = "" } = (await graph.nodesIn([path])).find((node) => node.id === id) ?? {};
  const pattern = language(graph.source(path)?.language ?? "").syntax.positionalUse;
  if (name === "" || pattern === undefined) return [];
  const use = new RegExp(
    pattern.replaceAll("NAME", () => RegExp.escape(name)),
    "g",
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
