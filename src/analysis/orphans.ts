/**
 * Finds the uses of definitions that are gone, and the imports of files that are.
 *
 * Nothing resolves to those any more, so their users come from the old side. Each is then looked up on the new side,
 * and counts only if it is still there and leads nowhere.
 */
import type { NameInFile } from "../graph/reference-index.ts";
import { withoutTwinNumber } from "../model/address.ts";
import { isSure, type Confidence, type Edge, type GraphNode, type Reference } from "../model/graph.ts";
import { isType } from "../model/outline.ts";
import { holdsWord } from "../text/words.ts";
import { bodyIn, nodesOf, type CallSite, type ChangeSide, type ChangeSides, type Stretch } from "./call-sites.ts";
import type { ChangedFile } from "./changed-file.ts";
import { sameTokens } from "./code-tokens.ts";
import { lostMembers } from "./lost-members.ts";
import { idOf, type DefinitionVersion } from "./pairing.ts";
import { referencesTo } from "./references.ts";
import { headerMatches, languageAt } from "./naming.ts";

export interface Gone {
  item: DefinitionVersion;
  reason: CallSite["reason"];
}

const FILES_AT_ONCE = 200;

interface Orphan extends Stretch {
  confidence: Confidence;
  /** Absent for mere text. */
  name?: NameInFile;
}

function edgesFrom({ graph }: ChangeSide, path: string, kind: Edge["kind"]): Promise<Edge[]> {
  return kind === "imports" ? graph.imports(path) : graph.sureCalls(path);
}

/** Those of some old edges that are written as they were, and have lost their target. */
async function brokenEdges(sides: ChangeSides, edges: readonly Edge[]): Promise<Stretch[]> {
  const broken: Stretch[] = [];
  for (const own of Map.groupBy(edges, ({ source, kind }) => `${kind} ${source.file}`).values()) {
    let now: Edge[] | undefined;
    for (const { source, line, name, kind } of own) {
      const [first] = sides.carried(sides.before.lines(source.file, line));
      if (!first) continue;
      const { text, index } = sides.after.of(first.file);
      now ??= await edgesFrom(sides.after, first.file, kind);
      const here = now.filter((edge) => edge.line === index.lineAt(first.start) && edge.name.startsWith(name));
      // The module of an import that runs over several lines may be named on the last.
      const named = kind === "imports" ? text.indexOf(name, first.start) : -1;
      const isLost = here.length > 0 && !here.some((edge) => edge.target && isSure(edge));
      if (isLost) broken.push(named > first.end ? sides.after.lines(first.file, index.lineAt(named)) : first);
    }
  }
  return broken;
}

/** The imports of a file that was moved or deleted, and what a moved file itself no longer finds. */
async function brokenLinksOf(sides: ChangeSides, { before, after }: ChangedFile): Promise<CallSite[]> {
  const [node] = before ? await sides.before.graph.nodesIn([before.path]) : [];
  if (!node) return [];
  const isLink = (edge: Edge): boolean =>
    edge.target !== undefined && edge.target.file !== edge.source.file && isSure(edge);
  const own = after ? await edgesFrom(sides.before, node.file, "imports") : [];
  const importers = (await sides.before.graph.incoming([node])).map(({ source }) => source.file);
  const theirs = await Array.fromAsync(new Set(importers), (path) => edgesFrom(sides.before, path, "imports"));
  const edges = [...theirs.flat().filter(({ target }) => target === node), ...own];
  const broken = await brokenEdges(sides, edges.filter(isLink));
  // Where a folder is a namespace, a file calls its neighbours with no import. Included text alone is the same anywhere.
  const { textualImports } = languageAt(sides.before.graph, node.file).traits;
  if (after && !textualImports && !broken.some(({ file }) => file === after.path))
    broken.push(...(await brokenEdges(sides, (await edgesFrom(sides.before, node.file, "calls")).filter(isLink))));
  const about = { definition: node.id, reason: after ? "moved" : "removed", confidence: "certain" } as const;
  return Array.fromAsync(broken, (stretch) => sides.after.site(stretch, about));
}

/** `brokenLinksOf` each such file. `unchecked` counts those that there was no time for. */
export async function brokenImports(sides: ChangeSides): Promise<{ sites: CallSite[]; unchecked: number }> {
  const sites: CallSite[] = [];
  const gone = sides.files.filter(({ after, oldPath }) => oldPath !== undefined || !after);
  for (const [index, file] of gone.entries()) {
    // Asked for together, they are read and parsed side by side.
    for (const side of index % FILES_AT_ONCE === 0 ? (["before", "after"] as const) : [])
      await sides[side].graph.facts(gone.slice(index, index + FILES_AT_ONCE).flatMap((each) => each[side]?.path ?? []));
    const own = await brokenLinksOf(sides, file);
    // Once files go unparsed, a link may only seem to be lost.
    if (sides.after.graph.isOutOfTime) return { sites, unchecked: gone.length - index };
    for (const site of own) sites.push(site);
  }
  return { sites, unchecked: 0 };
}

/** Something outside may happen to have the name, as may a module that is gone. Only a new import shows that it is meant. */
export function leadsNowhere(sides: ChangeSides, file: string, name: NameInFile): boolean {
  const importedAt = name.usage === "import" ? name.at : name.importedAt;
  const isRepointed = importedAt !== undefined && sides.isWritten(file, importedAt);
  return name.declaredOnly || (name.symbols.length === 0 && (name.unbound || !isRepointed));
}

/** The key of a literal, or an attribute in markup, that no longer fills a member of any type. */
function isLoneKey({ key, symbols, unbound }: NameInFile): boolean {
  return key !== undefined && unbound && symbols.every((symbol) => symbol === key);
}

/** As they are written, without one that takes the receiver of an extension function. */
async function parametersOf({ graph }: ChangeSide, { file, definition }: GraphNode): Promise<string> {
  const written = /\(.*\)/.exec(definition?.signature ?? "")?.[0] ?? "";
  const body = definition && bodyIn((await graph.facts([file])).get(file), definition);
  return body?.receiver && body.extended !== undefined ? written.replace(/^\([^,)]*,? ?/, "(") : written;
}

/** A call that has fallen to a namesake with other parameters, such as another overload. */
async function isRebound(
  { before, after }: ChangeSides,
  { usage, symbols }: NameInFile,
  node: GraphNode,
): Promise<boolean> {
  if (usage !== "call" || symbols.length === 0 || symbols.some(({ kind }) => kind !== node.definition?.kind))
    return false;
  const old = await parametersOf(before, node);
  const now = await Array.fromAsync(symbols, (symbol) => parametersOf(after, symbol));
  return !now.some((parameters) => sameTokens(parameters, old));
}

function isSetter({ graph }: ChangeSide, node: GraphNode): boolean {
  return node.definition !== undefined && headerMatches(graph, node, languageAt(graph, node.file).syntax.setter);
}

async function accessorsOf({ graph }: ChangeSide, node: GraphNode): Promise<GraphNode[]> {
  return (await graph.nodesIn([node.file])).filter(({ id }) => withoutTwinNumber(id) === withoutTwinNumber(node.id));
}

/** What a setter has left of its property, if that is still one and has no setter. Other decorators may make it writable. */
async function readOnlyRest({ before, after }: ChangeSides, node: GraphNode): Promise<GraphNode[]> {
  if (!isSetter(before, node)) return [];
  const decoratorsOf = ({ definition }: GraphNode): string => definition?.decorators.join() ?? "";
  const old = (await accessorsOf(before, node)).map(decoratorsOf);
  const rest = await accessorsOf(after, node);
  const isKept = (each: GraphNode): boolean =>
    each.kind === node.kind && !isSetter(after, each) && old.includes(decoratorsOf(each));
  return rest.every(isKept) ? rest : [];
}

/** Whether a member's type, or one that it is related to, has one that takes every assignment. */
async function interceptsWrites({ graph }: ChangeSide, member: GraphNode): Promise<boolean> {
  const { assign } = languageAt(graph, member.file).specialMembers;
  return assign !== undefined && (await graph.rivals([member], assign)).length > 0;
}

function assignsTo({ symbols, writesCopy }: NameInFile, members: ReadonlySet<GraphNode>): boolean {
  return !writesCopy && symbols.length > 0 && symbols.every((each) => members.has(each));
}

/** Whether a member's owner is still there, but with members that cannot be seen, as those of a computed type cannot. */
async function mayLiveOn({ before, after, files }: ChangeSides, { parent: owner }: GraphNode): Promise<boolean> {
  if (!owner?.definition) return false;
  // A literal whose value was out of sight all along is reached in some other way, as a callback's result is.
  if (!isType(owner.kind) && (await before.graph.hidesMembers(owner))) return false;
  const paths = files.filter((file) => holdsWord(file.after?.text ?? "", owner.name)).map(({ path }) => path);
  const names = [...(await after.graph.namesCalled([owner.name], paths)).values()].flat();
  const namesakes = names.flatMap(({ symbols }) => symbols);
  const now = namesakes.find(({ id }) => id === owner.id) ?? namesakes.find(({ definition }) => definition);
  return now !== undefined && after.graph.hidesMembers(now);
}

/** Whether an old reference that still stands is left behind. `isLost` says whether its name leads nowhere now. */
function isOrphan(old: Reference, reason: Gone["reason"], isLost: boolean): boolean {
  const isNameGone = reason === "removed" || reason === "renamed";
  if (old.via === "text") return isNameGone;
  if (old.role === "override") return reason === "renamed" || (reason === "removed" && !old.isBase);
  if (old.role === "definition" && reason === "renamed") return true;
  return isLost && (isNameGone || isSure(old));
}

/** The names on the new side that are left behind by one definition. */
async function orphansOf(sides: ChangeSides, node: GraphNode, reason: Gone["reason"]): Promise<Orphan[]> {
  const { graph } = sides.after;
  const { references } = await referencesTo(sides.before.graph, node);
  // An alias stays as it is unless the definition is removed.
  const old = references.filter(({ role, name }) => role !== "mention" && (name === node.name || reason === "removed"));
  const carried = old.flatMap((reference) =>
    sides.carried({ ...reference, end: reference.start + reference.name.length }).map((now) => ({ reference, now })),
  );
  const byFile = Map.groupBy(carried, ({ now }) => now.file);
  const edited = sides.files.filter(({ after }) => after?.text.includes(node.name)).map(({ path }) => path);
  const paths = [...new Set([...byFile.keys(), ...edited])];
  const isRemovedMember = reason === "removed" && (node.kind === "method" || node.kind === "field");
  const isOutOfSight = isRemovedMember && carried.length > 0 && (await mayLiveOn(sides, node));
  const readOnly = new Set(isRemovedMember ? await readOnlyRest(sides, node) : []);
  const [getter] = readOnly;
  const isIntercepted = getter !== undefined && (await interceptsWrites(sides.after, getter));
  const orphans: Orphan[] = [];
  // A call through a field or a variable of the same name still binds, but to a holder that may be left behind itself.
  const indirect: Orphan[] = [];
  const brokenHolders = new Set<string>();
  for (const [file, names] of await graph.namesCalled(
    [...new Set(old.map(({ name }) => name).concat(node.name))],
    paths,
  )) {
    const byOffset = Map.groupBy(names, ({ at }) => at);
    for (const { reference, now } of byFile.get(file) ?? []) {
      const name = byOffset.get(now.start)?.find(({ shorthand }) => shorthand === reference.shorthand);
      const end = sides.carried(reference).find(({ start }) => start === now.start)?.end ?? now.end;
      const mayRebind = reason === "removed" && isSure(reference);
      const isLost =
        name !== undefined &&
        (leadsNowhere(sides, file, name) ||
          (mayRebind && (await isRebound(sides, name, node))) ||
          (reference.role === "write" && assignsTo(name, readOnly)) ||
          (isSure(reference) && reference.role !== "definition" && isLoneKey(name)));
      // A base from outside the project may well have the member, and a key does not show whether its type has one.
      const mayInherit =
        isRemovedMember && (name?.outside || name?.key || (isOutOfSight && name?.symbols.length === 0));
      const use = { ...now, end, confidence: mayInherit || isIntercepted ? "uncertain" : reference.confidence, name };
      const overridesRest = readOnly.size > 0 && reference.role === "override";
      if (isOrphan(reference, reason, isLost) && !overridesRest) orphans.push(use);
      else if (reference.via === "dispatch") indirect.push(use);
      if (isLost && reference.source && reference.role === "read" && isSure(reference))
        brokenHolders.add(reference.source.id);
      byOffset.delete(now.start);
    }
    // A use that the change wrote has no past, so the file's old uses and its imports say what it means.
    const isUser = file === node.file || old.some((reference) => reference.file === file && isSure(reference));
    for (const name of [...byOffset.values()].flat()) {
      const isFree = node.parent?.kind === "file" && (name.isBare || name.usage === "import");
      if (name.name !== node.name || !name.unbound || name.symbols.length > 0 || !sides.isWritten(file, name.at))
        continue;
      const isKnown = isFree && (isUser || name.importedAt !== undefined || name.usage === "import");
      if (isFree || (isUser && name.usage === "call"))
        orphans.push({ file, start: name.at, end: name.at, confidence: isKnown ? "certain" : "uncertain", name });
    }
  }
  return [...orphans, ...indirect.filter(({ name }) => name?.symbols.some(({ id }) => brokenHolders.has(id)))];
}

/**
 * What has only moved is mended where it is imported, so a name that comes through an import needs no change, and
 * neither does an import from a file that is itself to be mended. `listed` holds such files.
 */
async function withoutConsequences(
  sides: ChangeSides,
  orphans: readonly Orphan[],
  listed: ReadonlySet<string>,
): Promise<Orphan[]> {
  const own = orphans.filter(({ file, name }) => name?.importedAt === undefined && !listed.has(file));
  const mended = new Set([...listed, ...orphans.map(({ file }) => file)]);
  const kept: Orphan[] = [];
  for (const orphan of own) {
    const line = sides.after.of(orphan.file).index.lineAt(orphan.start);
    const imports = orphan.name?.usage === "import" ? await edgesFrom(sides.after, orphan.file, "imports") : [];
    const from = imports.findLast((edge) => edge.line <= line)?.target?.file;
    if (
      from === undefined ||
      from === orphan.file ||
      !mended.has(from) ||
      sides.files.some(({ path }) => path === from)
    )
      kept.push(orphan);
  }
  return kept;
}

/** Whether its file now gets the name from outside the project instead, and hands that on. */
async function isImportedNow({ after: { graph } }: ChangeSides, { item, reason }: Gone): Promise<boolean> {
  const {
    path,
    parent,
    definition: { name },
  } = item;
  if (reason !== "removed" || parent || !holdsWord(item.file.after?.text ?? "", name)) return false;
  const names = (await graph.namesCalled([name], [path])).get(path) ?? [];
  const { exports = [] } = (await graph.facts([path])).get(path) ?? {};
  const needsExport = languageAt(graph, path).traits.visibility === "exports";
  return (
    names.some(({ usage, outside }) => usage === "import" && outside) &&
    (!needsExport || exports.some((each) => each.name === name))
  );
}

/** `imports` are those that `brokenImports` gave. */
export async function usesOfGone(
  sides: ChangeSides,
  all: readonly Gone[],
  imports: readonly CallSite[],
): Promise<CallSite[]> {
  const nodes = new Map(
    (
      await nodesOf(
        sides.before.graph,
        all.map(({ item }) => item),
      )
    ).map((node) => [node.id, node]),
  );
  const listed = new Set(imports.map(({ file }) => file));
  const sites: CallSite[] = [];
  for (const gone of all) {
    const node = nodes.get(idOf(gone.item));
    const isCode = node && !languageAt(sides.before.graph, node.file).scanner;
    const orphans = isCode && !(await isImportedNow(sides, gone)) ? await orphansOf(sides, node, gone.reason) : [];
    for (const orphan of gone.reason === "moved" ? await withoutConsequences(sides, orphans, listed) : orphans)
      sites.push(
        await sides.after.site(orphan, {
          definition: idOf(gone.item),
          reason: gone.reason,
          confidence: orphan.confidence,
        }),
      );
  }
  return sites;
}

/** Such a member may still be there, so only a use that was sure and now leads nowhere counts. */
export async function usesOfLostMembers(sides: ChangeSides): Promise<CallSite[]> {
  const sites: CallSite[] = [];
  for (const node of await lostMembers(sides)) {
    const orphans = await orphansOf(sides, node, "removed");
    // An assignment that the graph cannot tie to the type still makes the attribute.
    if (node.kind === "field" && orphans.some(({ file, name }) => file === node.file && name?.usage === "write"))
      continue;
    for (const { confidence, name, ...stretch } of orphans)
      if (name && isSure({ confidence }))
        sites.push(await sides.after.site(stretch, { definition: node.id, reason: "removed", confidence }));
  }
  return sites;
}
