/**
 * What a change breaks: the uses that it should have updated and did not. `write` and `diff` both ask here.
 *
 * A definition that is gone leaves orphans behind. One with a new signature leaves the calls, overrides and
 * prototypes that the change did not touch. Both are judged against the old side, where they were still bound.
 */
import type { Graph } from "../graph/graph.ts";
import { languageIndex } from "../languages/registry.ts";
import { parseSymbol } from "../model/address.ts";
import type { Facts, Parameter } from "../model/facts.ts";
import { isSure, skippedFileCount, type GraphNode, type Reference } from "../model/graph.ts";
import { isCallable, isType, OUT_OF_TIME } from "../model/outline.ts";
import { shellQuote } from "../text/shell.ts";
import { compareText, counted } from "../text/strings.ts";
import { bodyIn, ChangeSides, nodesOf, type CallSite, type Stretch } from "./call-sites.ts";
import { isNewlyBroken, type ChangedFile } from "./changed-file.ts";
import { sameTokens } from "./code-tokens.ts";
import { heldParameters, newLocalSignatures, type DefinitionChange } from "./definition-changes.ts";
import { droppedWords, usesOfLostExports } from "./lost-exports.ts";
import { droppedDeclarations } from "./lost-members.ts";
import { brokenImports, usesOfGone, usesOfLostMembers, type Gone } from "./orphans.ts";
import { idOf, Unpaired, versionsIn, withInner, type DefinitionVersion } from "./pairing.ts";
import { implicitConstructions, referencesTo } from "./references.ts";
import { callsOfFirstConstructors, isFirstConstructor, positionalUses, reshapedTypes } from "./unnamed-uses.ts";
import { mayRun } from "./walk.ts";

export interface Graphs {
  before(): Graph;
  after: Graph;
}

export interface Impact {
  /** Sure sites come first, those that cannot work before those that may; last those that do. */
  sites: CallSite[];
  /** Why the sites may be incomplete. */
  warnings: string[];
}

/** Each costs a search of the project. */
const MAX_DEFINITIONS = 100;
/** Possible uses that are listed for one definition. The rest are counted. */
const MAX_POSSIBLE = 10;

function isGone({ change, before, after }: DefinitionChange): boolean {
  if (!before || before.definition.local) return false;
  if (!after) return !isNewlyBroken(before.file);
  return (
    change === "renamed" ||
    (change === "moved" && (before.path !== after.path || before.parent?.key !== after.parent?.key))
  );
}

function hasNewSignature({ change, also, after }: DefinitionChange): boolean {
  if (!after || (change !== "signature" && also !== "signature")) return false;
  return isCallable(after.definition.kind) || isType(after.definition.kind) || heldParameters(after) !== undefined;
}

/** The words before its name changed, which can hide it from other files. */
function mayBeHidden({ change, before, after }: DefinitionChange): boolean {
  const modifiers = ({ definition: { signature, name } }: DefinitionVersion): string => signature.split(name)[0] ?? "";
  if (change !== "signature" || !before || !after || before.definition.local) return false;
  return modifiers(before) !== modifiers(after);
}

/** The definitions of a file that was moved are not where their users look for them, changed or not. */
function movedWith(file: ChangedFile): DefinitionChange[] {
  const { before, after, oldPath } = file;
  if (oldPath === undefined || !before || !after) return [];
  const [old, now] = [before, after].map(({ path, text, outline }) => versionsIn(file, path, text, outline));
  return new Unpaired(old ?? [], now ?? [])
    .takeNamesakes()
    .map(([was, is]) => ({ change: "moved", before: was, after: is }));
}

/** What a file defines has moved too, if the file stays but declares another package. */
async function inOtherPackages({ before, after, files }: ChangeSides): Promise<Gone[]> {
  const edited = files.filter((file) => droppedWords(file).length > 0);
  const old = await before.graph.facts(edited.map(({ path }) => path));
  const packaged = edited.filter(({ path }) => old.get(path)?.package !== undefined);
  const now = await after.graph.facts(packaged.map(({ path }) => path));
  return packaged
    .filter(({ path }) => old.get(path)?.package !== now.get(path)?.package)
    .flatMap((file) => versionsIn(file, file.path, file.before?.text ?? "", file.before?.outline))
    .map((item) => ({ item, reason: "moved" }));
}

function parametersOf({ definition }: DefinitionVersion, facts: Facts | undefined): Parameter[] | undefined {
  const body = bodyIn(facts, definition);
  return body && (body.parameters ?? []);
}

/** Whether one text is the other with a single run of characters put in, at a place that `opening` accepts. */
function isOneInsertion(short: string, long: string, opening: (head: string, run: string) => boolean): boolean {
  for (let at = 0; at < short.length && long.startsWith(short.slice(0, at)); at++) {
    const end = long.length - (short.length - at);
    if (end > at && long.endsWith(short.slice(at)) && opening(short.slice(0, at), long.slice(at, end))) return true;
  }
  return false;
}

/** Whether a type that is written in the signature gained members that may be left out, as `{ a: A }` to `{ a: A, b?: B }`. */
function onlyGainsOptionalMembers(
  { definition: old }: DefinitionVersion,
  { definition: now }: DefinitionVersion,
): boolean {
  const isInBraces = (head: string): boolean => head.split("{").length > head.split("}").length;
  return isOneInsertion(
    old.signature,
    now.signature,
    (head, run) =>
      isInBraces(head) &&
      /[\s{,;]/.test(head.slice(-1) + run.slice(0, 1)) &&
      /^[\s,;]*(?:readonly )?[\w$]+\?:/.test(run) &&
      !/(?<!\?):/.test(run),
  );
}

/** Facts keep too little of a type to compare it, so the text must show that nothing else changed. */
function onlyGainsOptional(
  before: DefinitionVersion,
  after: DefinitionVersion,
  facts: { before?: Facts; after?: Facts },
): boolean {
  const [old, now] = [parametersOf(before, facts.before), parametersOf(after, facts.after)];
  if (!old || !now || now.length <= old.length) return false;
  const tidy = ({ definition }: DefinitionVersion): string =>
    definition.signature.replaceAll(/,?\s*(?=\))|(?<=\()\s+/g, "");
  return (
    old.every(({ name }, index) => name === now[index]?.name) &&
    now.slice(old.length).every(({ optional, rest }) => optional || rest) &&
    isOneInsertion(tidy(before), tidy(after), (head, run) =>
      old.length === 0 ? head.endsWith("(") : run.startsWith(","),
    )
  );
}

/** `onlyGainsOptional` for parameters that no facts describe. */
function endsInOptional(old: string, now: string): boolean {
  return isOneInsertion(old, now, (head, run) => {
    const added = run
      .replaceAll(/\([^()]*\)|\{[^{}]*\}|<[^<>]*>/g, "")
      .split(",")
      .filter((each) => each.trim());
    return (
      /^ ?\)/.test(old.slice(head.length)) &&
      added.length > 0 &&
      added.every((each) => /^ ?[\w$]+ ?\?|=\s*$/.test(each))
    );
  });
}

/** Whether a definition's old calls still fit. */
async function onlyExtends(graphs: Graphs, { change, before, after }: DefinitionChange): Promise<boolean> {
  if (change !== "signature" || !before || !after) return false;
  if (onlyGainsOptionalMembers(before, after)) return true;
  const [held, holds] = [before, after].map(heldParameters);
  if (held !== undefined && holds !== undefined) return endsInOptional(held, holds);
  if (after.definition.signature.length <= before.definition.signature.length) return false;
  const [old, now] = await Promise.all([graphs.before().facts([before.path]), graphs.after.facts([after.path])]);
  return onlyGainsOptional(before, after, { before: old.get(before.path), after: now.get(after.path) });
}

/** The text of the old side that fitted a definition's signature: calls, and the headers of its overrides and prototypes. */
async function dependentsOf(
  { before }: ChangeSides,
  node: GraphNode,
): Promise<(Stretch & Pick<Reference, "confidence">)[]> {
  const { references } = await referencesTo(before.graph, node);
  const dependents = references.flatMap((reference) => {
    const { role, via, source, file, line, isBase, confidence } = reference;
    if (via === "text" || (source === node && role === "definition")) return [];
    if (role === "call") return [reference];
    if (role === "read" && isCallable(node.kind)) return [{ ...before.lines(file, line), confidence }];
    if (!isCallable(node.kind) || isBase || (role !== "override" && role !== "definition")) return [];
    const header = source?.name === node.name ? source.definition?.headerEndLine : undefined;
    return [{ ...before.lines(file, line, header), confidence }];
  });
  // A call through a variable, of `super` or of C#'s `new()` does not spell the name, though a type beside it may.
  const lines = new Set(references.flatMap(({ role, file, line }) => (role === "type" ? [] : `${file} ${line}`)));
  const unnamed = [
    ...(await before.graph.incoming([node])),
    ...(await implicitConstructions(before.graph, node)),
  ].filter((edge) => mayRun(edge) && !lines.has(`${edge.source.file} ${edge.line}`));
  return [
    ...dependents,
    ...unnamed.map(({ source, line, confidence }) => ({ ...before.lines(source.file, line), confidence })),
  ];
}

async function sitesOfNewSignatures(
  graphs: Graphs,
  sides: ChangeSides,
  changes: readonly DefinitionChange[],
): Promise<CallSite[]> {
  const sites: CallSite[] = [];
  for (const change of changes) {
    const [node] = change.before && change.after ? await nodesOf(sides.before.graph, [change.before]) : [];
    if (!node || !change.after) continue;
    // A method of a literal inside a function has as many guesses as any namesake, and hardly one is right.
    const dependents = (await dependentsOf(sides, node)).filter((old) => !node.definition?.local || isSure(old));
    const kept = dependents.flatMap((old) => sides.carried(old).map((now) => ({ ...now, confidence: old.confidence })));
    const reason = kept.length > 0 && (await onlyExtends(graphs, change)) ? "optional_parameter" : "signature";
    for (const { confidence, ...stretch } of kept)
      sites.push(await sides.after.site(stretch, { definition: idOf(change.after), reason, confidence }));
  }
  return sites;
}

/** What is inside a definition that was moved or renamed is still found through it. */
function goneWith({ change, before }: DefinitionChange): Gone[] {
  if (!before) return [];
  if (change === "renamed" || change === "moved" || change === "signature") return [{ item: before, reason: change }];
  return withInner(before).map((item) => ({ item, reason: "removed" }));
}

/** Whether a signature differs only by names that the same change gave to the same things. */
function onlyFollowsRenames({ before, after }: DefinitionChange, renames: ReadonlyMap<string, string>): boolean {
  const renamed = before?.definition.signature.replace(/[\p{L}\p{N}_$]+/gu, (word) => renames.get(word) ?? word);
  return renamed !== before?.definition.signature && sameTokens(renamed ?? "", after?.definition.signature ?? "");
}

async function sitesLeftBehind(
  graphs: Graphs,
  changes: readonly DefinitionChange[],
  files: readonly ChangedFile[],
): Promise<{ sites: CallSite[]; unchecked: number }> {
  const sides = new ChangeSides(graphs.before(), graphs.after, files);
  const gone = [
    ...changes.filter((change) => isGone(change) || mayBeHidden(change)).flatMap(goneWith),
    ...(await inOtherPackages(sides)),
  ];
  const { sites: imports, unchecked } = await brokenImports(sides);
  const uses = [
    ...(await usesOfGone(sides, gone, imports)),
    ...(await sitesOfNewSignatures(graphs, sides, changes.filter(hasNewSignature))),
    ...(await callsOfFirstConstructors(sides, changes)),
    ...(await positionalUses(sides)),
  ];
  const named = new Set(uses.map(({ file, line }) => `${file}\0${line}`));
  const others = [...imports, ...(await usesOfLostExports(sides)), ...(await usesOfLostMembers(sides))];
  const needed = [...uses, ...others.filter(({ file, line }) => !named.has(`${file}\0${line}`))];
  const once = new Map(needed.toReversed().map((site) => [`${site.definition}\0${site.file}\0${site.line}`, site]));
  const sites = [...once.values()].sort(
    (a, b) =>
      Number(a.reason === "optional_parameter") - Number(b.reason === "optional_parameter") ||
      Number(a.confidence === "uncertain") - Number(b.confidence === "uncertain") ||
      Number(a.reason === "signature") - Number(b.reason === "signature") ||
      compareText(a.definition, b.definition) ||
      compareText(a.file, b.file) ||
      a.line - b.line,
  );
  return { sites, unchecked };
}

/** The changes that can have left a use behind. Finding that there are none opens no graph. */
export function breakingChanges(
  changes: readonly DefinitionChange[],
  files: readonly ChangedFile[],
): DefinitionChange[] {
  const renames = new Map(
    changes.flatMap(({ change, before, after }) =>
      change === "renamed" && before && after ? [[before.definition.name, after.definition.name]] : [],
    ),
  );
  return [...changes, ...files.flatMap(movedWith), ...files.flatMap(newLocalSignatures)].filter(
    (change) =>
      change.before?.definition.kind !== "section" &&
      (isGone(change) ||
        isFirstConstructor(change) ||
        ((mayBeHidden(change) || hasNewSignature(change)) && !onlyFollowsRenames(change, renames))),
  );
}

/** Whether there is anything for `impactOf` to find. A file that is gone may have been imported for its effects alone. */
export function mayBreak(breaking: readonly DefinitionChange[], files: readonly ChangedFile[]): boolean {
  const isCode = ({ before }: ChangedFile): boolean => languageIndex().graph[before?.outline?.language ?? ""] === true;
  const isGoneCode = (file: ChangedFile): boolean => isCode(file) && (file.oldPath !== undefined || !file.after);
  return (
    breaking.length > 0 ||
    files.some(
      (file) =>
        isGoneCode(file) || [droppedWords, droppedDeclarations, reshapedTypes].some((find) => find(file).length > 0),
    )
  );
}

/** `files` is the whole change, since a caller may have been updated in any of them. */
export async function impactOf(
  graphs: Graphs,
  breaking: readonly DefinitionChange[],
  files: readonly ChangedFile[],
): Promise<Impact> {
  const sought = breaking.slice(0, MAX_DEFINITIONS);
  const { sites: all, unchecked } = await sitesLeftBehind(graphs, sought, files);
  const names = sought.flatMap(({ before }) => before?.definition.name ?? []);
  const skipped = (await graphs.after.gaps([], names)).filter(({ kind }) => kind === "skipped");
  const warnings: string[] = [];
  const unlisted = new Set<CallSite>();
  for (const [definition, possible] of Map.groupBy(
    all.filter((site) => !isSure(site)),
    (site) => site.definition,
  )) {
    for (const site of possible.slice(MAX_POSSIBLE)) unlisted.add(site);
    const name = parseSymbol(definition.slice(definition.indexOf("#") + 1)).at(-1)?.name ?? "";
    if (possible.length > MAX_POSSIBLE)
      warnings.push(
        `${possible.length - MAX_POSSIBLE} more lines may use ${definition}: kerf search -w ${shellQuote(name)}`,
      );
  }
  if (breaking.length > sought.length)
    warnings.push(
      `call sites were sought for the first ${sought.length} of ${breaking.length} definitions; kerf diff PATH narrows the change`,
    );
  if (unchecked > 0)
    warnings.push(
      `${OUT_OF_TIME} with the imports of ${counted(unchecked, "file")} not checked; kerf diff PATH narrows the change`,
    );
  if (skipped[0])
    warnings.push(`call sites may be missing in ${counted(skippedFileCount(skipped), "place")}: ${skipped[0].message}`);
  return { sites: all.filter((site) => !unlisted.has(site)), warnings };
}
