/** What a rename is asked to change, and whether its new name is one that the language allows. */
import type { Graph } from "../../../graph/graph.ts";
import { tryLocateAddress } from "../../../host/fs/addresses.ts";
import type { Workspace } from "../../../host/fs/workspace.ts";
import { language, type Language } from "../../../languages/registry.ts";
import { formatAddress, formatPath } from "../../../model/address.ts";
import { KerfError } from "../../../model/errors.ts";
import type { GraphNode } from "../../../model/graph.ts";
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

/** Whether one of a language's patterns matches the whole of a name. */
export function isNamedLike(name: string, pattern: string | undefined): boolean {
  return pattern !== undefined && new RegExp(`^(?:${pattern})$`, "u").test(name);
}

export function startsAlike(a: string, b: string): boolean {
  return [/^\p{Lu}/u, /^\p{Ll}/u].every((letter) => letter.test(a) === letter.test(b));
}

export function isReserved(name: string, { naming }: Language): boolean {
  return naming.reserved.split(/\s+/).includes(name);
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
  return /^\d/.test(symbol) ? name : symbol.replace(/~\d+$/, "");
}

function checkNames(target: RenameTarget, typed: string): void {
  const { symbol, language, from, to, title, aliasIn } = target;
  const { naming } = language;
  if (!isNamedLike(from, naming.name))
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

/** The name at a column of a line, if it is another than the symbol's own. */
async function aliasAt(graph: Graph, symbol: GraphNode, file: string, line: number, column: number) {
  const text = graph.text(file) ?? "";
  const lines = new LineIndex(text);
  const at = lines.startOf(line) + column - 1;
  const names = await graph.namesIn(file, { start: lines.startOf(line), end: at + 2 });
  const here = names.filter((each) => each.at <= at && at < each.at + each.name.length);
  const isAlias = here.some(({ usage, importedAt }) => usage === "import" || importedAt !== undefined);
  return isAlias && here.every(({ name }) => name !== symbol.name) ? here[0] : undefined;
}

/** A constructor that is named after its type stands for that type. */
function ownerOfName(symbol: GraphNode): GraphNode {
  return symbol.kind === "method" && symbol.parent?.name === symbol.name && !symbol.parent.definition?.local
    ? symbol.parent
    : symbol;
}

export async function findTarget(workspace: Workspace, graph: Graph, request: RenameRequest): Promise<RenameTarget> {
  const found = await graph.findSymbol(workspace, request.address);
  const { path = found.file, selector } = tryLocateAddress(workspace, request.address) ?? {};
  const place = selector?.kind === "lines" ? selector : undefined;
  const line = place?.range.start ?? 0;
  const pointedAt = place?.column === undefined ? undefined : await aliasAt(graph, found, path, line, place.column);
  const { definition } = found;
  if (place && place.column === undefined && (!definition || line > definition.headerEndLine)) {
    const hint = `Add the column of the name, as in ${formatAddress(path, `${line}:5`)}`;
    throw invalidRename(`no definition starts on line ${line} of ${formatPath(path)}`, hint);
  }
  if (found.kind === "file") throw invalidRename(`${found.id} is a file`, "Give a symbol, or use kerf move");
  if (found.file === "" && !pointedAt)
    throw invalidRename(`${found.id} is defined outside the project`, "To change how it is used, use kerf rewrite");
  const of = language(graph.source(pointedAt ? path : found.file)?.language ?? "");
  const symbol = of.traits.constructorsApart ? ownerOfName(found) : found;
  const target: RenameTarget = {
    symbol,
    language: of,
    from: withoutSigil(pointedAt?.name ?? symbol.name, of),
    to: withoutSigil(request.name, of),
    title: pointedAt?.name ?? titleOf(symbol),
    aliasIn: pointedAt && path,
  };
  checkNames(target, request.name);
  return target;
}
