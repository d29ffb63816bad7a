/** What a rename is asked to change, and whether its new name is one that the language allows. */
import { isNamedLike } from "../../../text/words.ts";
import * as v from "valibot";
import { accessorName } from "../../../analysis/kin-names.ts";
import { headerMatches, languageAt, namingOf } from "../../../analysis/naming.ts";
import type { Graph } from "../../../graph/graph.ts";
import { tryLocateAddress, type Located } from "../../../host/fs/addresses.ts";
import type { Workspace } from "../../../host/fs/workspace.ts";
import { isReserved, type Language } from "../../../languages/registry.ts";
import { formatAddress, formatPath, withoutTwinNumber } from "../../../model/address.ts";
import { KerfError } from "../../../model/errors.ts";
import type { GraphNode } from "../../../model/graph.ts";
import { isType } from "../../../model/outline.ts";
import { LineIndex } from "../../../text/line-index.ts";
import type { RenameRequest } from "../../write/operations.ts";

export interface RenameTarget {
  symbol: GraphNode;
  language: Language;
  /** The two names, without a sigil. */
  from: string;
  to: string;
  /** What the report calls it: `Auth.verify`. */
  title: string;
  /** Only the name that this file gives the symbol changes, as `b` in `import { a as b }`. */
  aliasIn?: string;
  /** The address fits several symbols, which is an error unless they change together, as overloads do. */
  ambiguity?: { candidates: GraphNode[]; error: KerfError };
}

export function invalidRename(message: string, hint: string): KerfError {
  return new KerfError("invalid_argument", message, { hint });
}

export function withoutSigil(name: string, { naming }: Language): string {
  const forms = naming.sigils.map((form) => form.split("NAME") as [string, string]);
  const [before, after] = forms.find(([start, end]) => name.startsWith(start) && name.endsWith(end)) ?? ["", ""];
  return name.slice(before.length, name.length - after.length);
}

/** A name, alone and with each sigil. */
export function spellingsOf(name: string, { naming }: Language): string[] {
  return [name, ...naming.sigils.map((form) => form.replace("NAME", () => name))];
}

export function startsAlike(a: string, b: string): boolean {
  return [/^\p{Lu}/u, /^\p{Ll}/u].every((letter) => letter.test(a) === letter.test(b));
}

export function reservedName({ to, language }: RenameTarget): KerfError {
  return invalidRename(`"${to}" is a reserved word in ${language.name}`, "Choose another name");
}

export function isMemberNode({ kind }: GraphNode): boolean {
  return kind === "field" || kind === "method";
}

/** `Auth.verify`, or the name alone of what has only a place for an address. */
export function titleOf({ id, file, name }: GraphNode): string {
  const symbol = id.slice(formatAddress(file, "").length);
  return /^\d/.test(symbol) ? name : withoutTwinNumber(symbol);
}

/** Whether a tool makes more members from a field. */
export function derivesMembers(graph: Graph, symbol: GraphNode): boolean {
  const pattern = namingOf(graph, symbol.file).derivesMembers;
  return symbol.kind === "field" && [symbol, symbol.parent].some((node) => headerMatches(graph, node, pattern));
}

/** What such members may be called. */
export function derivedNames(name: string, { naming }: Language): string[] {
  return [name, ...naming.derivedPrefixes.map((prefix) => accessorName(prefix, name))];
}

function checkNames(target: RenameTarget, typed: string): void {
  const { symbol, language, from, to, title, aliasIn } = target;
  const { naming } = language;
  if (!isNamedLike(from, naming.name) || (from === "_" && isReserved(from, language)))
    throw invalidRename(`${title} is no identifier`, "To change its text, use replace-all in kerf write");
  if (!isNamedLike(to, naming.name))
    throw invalidRename(`${JSON.stringify(typed)} is not a name in ${language.name}`, "Give the new name alone");
  if (typed !== to && typed !== symbol.name.replace(from, () => to))
    throw invalidRename(`a rename keeps the sigil of ${symbol.name}`, "Give the new name without one");
  if (to === from) throw invalidRename(`${title} has that name already`, "Choose another name");
  if (isReserved(to, language) && !(naming.reservedMembers && isMemberNode(symbol) && !aliasIn))
    throw reservedName(target);
  if (naming.keepsCase && /^\p{Lu}/u.test(from) !== /^\p{Lu}/u.test(to))
    throw invalidRename(`in ${language.name}, the case of its first letter says what a name is`, "Keep that case");
}

/** The name at a place, if an import or an export gives it to something that has another. */
async function aliasAt(graph: Graph, { path, selector }: Located): Promise<string | undefined> {
  if (selector?.kind !== "lines" || selector.column === undefined) return undefined;
  const start = new LineIndex(graph.source(path)?.text ?? "").startOf(selector.range.start);
  const at = start + selector.column - 1;
  const names = await graph.namesIn(path, { start, end: at + 2 });
  const here = names.find(
    (each) => each.at <= at && at < each.at + each.name.length && (each.isAlias || each.importedAt !== undefined),
  );
  if (!here || here.symbols.some(({ name }) => name === here.name)) return undefined;
  const namesakes = (await graph.namesCalled([here.name], [path])).get(path) ?? [];
  if (namesakes.some(({ isAlias }) => isAlias)) return here.name;
  const [symbol] = here.symbols;
  if (!symbol) return undefined;
  const hint = "Give the place where that name is given, or the symbol itself";
  throw invalidRename(`"${here.name}" is a name that another file gives to ${symbol.id}`, hint);
}

const ambiguitySchema = v.object({ candidates: v.array(v.string()), candidate_count: v.number() });

/** The first of an ambiguous address's symbols stands for the rest. The alias of a module has only its file. */
async function symbolsOf(
  workspace: Workspace,
  graph: Graph,
  address: string,
  aliasIn: string | undefined,
): Promise<Pick<RenameTarget, "symbol" | "ambiguity">> {
  try {
    return { symbol: await graph.findSymbol(workspace, address) };
  } catch (error) {
    if (!(error instanceof KerfError)) throw error;
    const { details } = error.extras;
    const isListed = v.is(ambiguitySchema, details) && details.candidates.length === details.candidate_count;
    const candidates = aliasIn === undefined ? [] : await graph.nodesIn([aliasIn]);
    for (const id of isListed ? details.candidates : []) candidates.push(await graph.findSymbol(workspace, id));
    const [symbol] = candidates;
    if (!symbol) throw error;
    return isListed ? { symbol, ambiguity: { candidates, error } } : { symbol };
  }
}

/** A line alone means the definition that it starts, and not one that merely holds it. */
function checkSymbol({ id, kind, file, definition }: GraphNode, { path, selector }: Partial<Located>): void {
  const line = selector?.kind === "lines" && selector.column === undefined ? selector.range.start : 0;
  if (line > (definition?.headerEndLine ?? 0)) {
    const hint = `Add the column of the name, as in ${formatAddress(path ?? file, `${line}:5`)}`;
    throw invalidRename(`no definition starts on line ${line} of ${formatPath(path ?? file)}`, hint);
  }
  if (kind === "file") throw invalidRename(`${id} is a file`, "Give a symbol, or use kerf move");
  if (file === "")
    throw invalidRename(`${id} is defined outside the project`, "To change how it is used, use kerf rewrite");
}

/** A constructor that is named after its type stands for that type. */
function ownerOfName(symbol: GraphNode): GraphNode {
  return symbol.kind === "method" && symbol.parent?.name === symbol.name && !symbol.parent.definition?.local
    ? symbol.parent
    : symbol;
}

export async function findTarget(workspace: Workspace, graph: Graph, request: RenameRequest): Promise<RenameTarget> {
  const located = tryLocateAddress(workspace, request.address);
  const alias = located && (await aliasAt(graph, located));
  const aliasIn = alias && located.path;
  const { symbol: found, ambiguity } = await symbolsOf(workspace, graph, request.address, aliasIn);
  if (!alias) checkSymbol(found, located ?? {});
  const of = languageAt(graph, aliasIn ?? found.file);
  const symbol = of.traits.constructorsApart ? ownerOfName(found) : found;
  const target: RenameTarget = {
    symbol,
    language: of,
    from: withoutSigil(alias ?? symbol.name, of),
    to: withoutSigil(request.name, of),
    title: alias ?? titleOf(symbol),
    aliasIn,
    ambiguity,
  };
  checkNames(target, request.name);
  return target;
}

export function typeAround({ parent }: GraphNode): GraphNode | undefined {
  return parent && (isType(parent.kind) ? parent : typeAround(parent));
}
