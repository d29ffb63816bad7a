/**
 * What a change breaks: the uses that it should have updated and did not. `write` and `diff` both ask here.
 *
 * A definition that is gone leaves orphans behind. One with a new signature leaves the calls that the change did not touch.
 */
import type { Graph } from "../graph/graph.ts";
import type { Facts, Parameter } from "../model/facts.ts";
import { isCallable, isType } from "../model/outline.ts";
import { compareText, counted } from "../text/text.ts";
import { NewSide, nodesOf, type CallSite } from "./call-sites.ts";
import type { ChangedFile } from "./changed-file.ts";
import type { DefinitionChange } from "./definition-changes.ts";
import { orphansOf, staleImports, type Gone } from "./orphans.ts";
import { idOf, Unpaired, versionsIn, withInner, type DefinitionVersion } from "./pairing.ts";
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

/** A new syntax error hides definitions that are still there. */
function isNewlyBroken({ before, after }: ChangedFile): boolean {
  return (after?.outline?.errorLines.length ?? 0) > (before?.outline?.errorLines.length ?? 0);
}

function isGone({ change, before, after }: DefinitionChange): boolean {
  if (!before || before.definition.local) return false;
  if (!after) return !isNewlyBroken(before.file);
  return (
    change === "renamed" ||
    (change === "moved" && (before.path !== after.path || before.parent?.key !== after.parent?.key))
  );
}

function hasNewSignature({ change, also, after }: DefinitionChange): boolean {
  const kind = after?.definition.kind ?? "";
  return (change === "signature" || also === "signature") && (isCallable(kind) || isType(kind));
}

/** The words before its name changed, which can hide it from other files. */
function mayBeHidden({ change, before, after }: DefinitionChange): boolean {
  const modifiers = ({ definition: { signature, name } }: DefinitionVersion): string => signature.split(name)[0] ?? "";
  return (
    change === "signature" && before !== undefined && after !== undefined && modifiers(before) !== modifiers(after)
  );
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

function parametersOf(
  { definition: { symbol } }: DefinitionVersion,
  facts: Facts | undefined,
): Parameter[] | undefined {
  const index = facts?.outline.definitions.findIndex((each) => each.symbol === symbol);
  const [binding, overload] = facts?.bindings.filter(({ definition }) => definition === index) ?? [];
  const body = binding && !overload ? facts?.scopes[binding.opens ?? -1] : undefined;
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

/** The ids of the definitions whose old calls still fit. */
async function extendedOf(graphs: Graphs, changes: readonly DefinitionChange[]): Promise<Set<string>> {
  const pairs = changes.flatMap(({ change, before, after }) =>
    change === "signature" && before && after && after.definition.signature.length > before.definition.signature.length
      ? [{ before, after }]
      : [],
  );
  if (pairs.length === 0) return new Set();
  const [old, now] = await Promise.all([
    graphs.before().facts(pairs.map(({ before }) => before.path)),
    graphs.after.facts(pairs.map(({ after }) => after.path)),
  ]);
  const extended = pairs.filter(({ before, after }) =>
    onlyGainsOptional(before, after, { before: old.get(before.path), after: now.get(after.path) }),
  );
  return new Set(extended.map(({ after }) => idOf(after)));
}

async function sitesOfNewSignatures(
  graphs: Graphs,
  side: NewSide,
  changes: readonly DefinitionChange[],
): Promise<CallSite[]> {
  const items = changes.flatMap(({ after }) => after ?? []);
  const calls = (await side.graph.incoming(await nodesOf(side.graph, items))).filter(
    (edge) =>
      (mayRun(edge) || edge.kind === "overrides") && !side.touched(edge.source.file, edge.line, side.endOfCall(edge)),
  );
  const called = new Set(calls.map(({ target }) => target.id));
  const extended = await extendedOf(
    graphs,
    changes.filter(({ after }) => after && called.has(idOf(after))),
  );
  return calls.map((edge) =>
    side.site(edge, {
      definition: edge.target.id,
      reason: extended.has(edge.target.id) ? "optional_parameter" : "signature",
      confidence: edge.confidence,
    }),
  );
}

async function sitesOfGone(
  graphs: Graphs,
  side: NewSide,
  gone: readonly Gone[],
  files: readonly ChangedFile[],
): Promise<CallSite[]> {
  const before = graphs.before();
  const uses = await orphansOf(before, side, gone, files);
  return [...uses, ...(await staleImports({ before, side }, gone, files, uses))];
}

function goneWith({ change, before }: DefinitionChange): Gone[] {
  const reason = change === "renamed" || change === "moved" || change === "signature" ? change : "removed";
  return before ? withInner(before).map((item) => ({ item, reason })) : [];
}

async function sitesLeftBehind(
  graphs: Graphs,
  changes: readonly DefinitionChange[],
  files: readonly ChangedFile[],
): Promise<CallSite[]> {
  const side = new NewSide(graphs.after, files);
  const [gone, changed] = [
    changes.filter((change) => isGone(change) || mayBeHidden(change)),
    changes.filter(hasNewSignature),
  ];
  const sites = [
    ...(gone.length > 0 ? await sitesOfGone(graphs, side, gone.flatMap(goneWith), files) : []),
    ...(changed.length > 0 ? await sitesOfNewSignatures(graphs, side, changed) : []),
  ];
  const once = new Map(sites.toReversed().map((site) => [`${site.definition}\0${site.file}\0${site.line}`, site]));
  return [...once.values()].sort(
    (a, b) =>
      Number(a.reason === "optional_parameter") - Number(b.reason === "optional_parameter") ||
      Number(a.confidence === "uncertain") - Number(b.confidence === "uncertain") ||
      Number(a.reason === "signature") - Number(b.reason === "signature") ||
      compareText(a.definition, b.definition) ||
      compareText(a.file, b.file) ||
      a.line - b.line,
  );
}

/** The changes that can have left a use behind. Finding that there are none opens no graph. */
export function breakingChanges(
  changes: readonly DefinitionChange[],
  files: readonly ChangedFile[],
): DefinitionChange[] {
  return [...changes, ...files.flatMap(movedWith)].filter(
    (change) =>
      change.before?.definition.kind !== "section" &&
      (isGone(change) || mayBeHidden(change) || hasNewSignature(change)),
  );
}

/** `files` is the whole change, since a caller may have been updated in any of them. */
export async function impactOf(
  graphs: Graphs,
  breaking: readonly DefinitionChange[],
  files: readonly ChangedFile[],
): Promise<Impact> {
  const sought = breaking.slice(0, MAX_DEFINITIONS);
  const sites = await sitesLeftBehind(graphs, sought, files);
  const names = sought.flatMap(({ before }) => before?.definition.name ?? []);
  const skipped = (await graphs.after.gaps([], names)).filter(({ kind }) => kind === "skipped");
  const warnings: string[] = [];
  if (breaking.length > sought.length)
    warnings.push(
      `call sites were sought for the first ${sought.length} of ${breaking.length} definitions; kerf diff PATH narrows the change`,
    );
  if (skipped[0])
    warnings.push(`call sites may be missing in ${counted(skipped.length, "skipped file")}: ${skipped[0].message}`);
  return { sites, warnings };
}
