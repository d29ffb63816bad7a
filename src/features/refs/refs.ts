/** Every use of some symbols, fitted to a budget. The surest come first, and the symbols take turns. */
import { isUse } from "../../analysis/references.ts";
import { unseenCallerOf } from "../../analysis/unseen-callers.ts";
import { ShownLines } from "../../edit/shown-lines.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { isTestFile } from "../../languages/classify.ts";
import { isGuess, isSure, type Gap, type Reference, type Role } from "../../model/graph.ts";
import { isCallable, type Definition } from "../../model/outline.ts";
import { shortSymbol } from "../../model/symbols.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fitToBudget, FOR_TEXT, printerOf, type Budget } from "../../text/budget.ts";
import { counted } from "../../text/strings.ts";
import { renderRefs, type RefsData, type RefsTarget, type ShownReference } from "./refs-text.ts";
import type { Subject } from "./subjects.ts";

export interface RefsOptions {
  /** With none, every role but `mention`. */
  roles: readonly Role[];
  inScope(path: string): boolean;
  budget: Budget;
  /** How many guesses by name or text to list for each symbol. The rest are counted. */
  guesses: number;
  json: boolean;
}

const MAX_WARNINGS = 10;

interface Answer {
  target: Omit<RefsTarget, "omitted_count">;
  /** In the order in which they get room. */
  listed: Reference[];
  total: number;
  gaps: Gap[];
}

function isGuessedUse(reference: Reference): boolean {
  return reference.role !== "mention" && isGuess(reference);
}

/** The definition that a use stands in, unless its line declares that. The titles of tests cost more than they tell. */
function holderOf({ source, line }: Reference): Definition | undefined {
  let holder = source;
  while (holder?.definition?.local && !isCallable(holder.kind)) holder = holder.parent;
  return holder?.test || holder?.definition?.declarationLine === line ? undefined : holder?.definition;
}

async function answerFor(
  graph: Graph,
  { symbol, found: { references, gaps } }: Subject,
  { roles, inScope, guesses, json }: RefsOptions,
): Promise<Answer> {
  const isAsked = ({ role }: Reference): boolean => (roles.length > 0 ? roles.includes(role) : role !== "mention");
  // An import is there only for the sake of other uses, so a reader who asks for some roles does not miss it.
  const countsImports = json || roles.length === 0 || roles.includes("import") || !references.some(isAsked);
  const isCounted = (each: Reference): boolean => isUse(each) && (countsImports || each.role !== "import");
  const near = references.filter(({ file }) => inScope(file));
  const wanted = near.filter(isAsked);
  const uses = wanted.filter(isUse);
  const home = new Set(wanted.filter(({ role }) => role === "definition").map(({ file }) => file));
  const rank = ({ file }: Reference): number => (home.has(file) ? 0 : isTestFile(file) ? 2 : 1);
  const tiers = Map.groupBy(wanted, ({ via, role }) => (role === "mention" ? role : via));
  const ordered = [...tiers.values()].flatMap((tier) => tier.sort((a, b) => rank(a) - rank(b)));
  const unlisted = new Set(ordered.filter(isGuessedUse).slice(guesses));
  const [entrypoint = null] = uses.length === 0 && symbol.definition ? await graph.entryKinds([symbol]) : [];
  return {
    target: {
      id: symbol.id,
      [FOR_TEXT]: {
        name: symbol.kind === "file" ? null : (symbol.definition?.symbol ?? symbol.id),
        byRole: roles.length > 0,
      },
      entrypoint,
      unseen_caller: references.some(isUse) ? null : await unseenCallerOf(graph, symbol),
      use_count: uses.filter(isSure).length,
      possible_count: uses.length - uses.filter(isSure).length,
      mention_count:
        roles.includes("mention") || (roles.length > 0 && !json)
          ? 0
          : near.filter(({ role }) => role === "mention").length,
      filtered_count: references.filter(isCounted).length - wanted.filter(isCounted).length,
    },
    listed: ordered.filter((each) => !unlisted.has(each)),
    total: ordered.length,
    gaps,
  };
}

export async function refsOf(
  workspace: Workspace,
  graph: Graph,
  subjects: readonly Subject[],
  options: RefsOptions,
): Promise<RefsData> {
  const answers: Answer[] = [];
  for (const subject of subjects) answers.push(await answerFor(graph, subject, options));
  const messages = [...new Set(answers.flatMap(({ gaps }) => gaps.map(({ message }) => message)))];
  const more = messages.length - MAX_WARNINGS;
  const warnings = [
    ...messages.slice(0, MAX_WARNINGS),
    ...(more > 0 ? [`${counted(more, "more place")} may hide uses`] : []),
  ];
  const turns = answers
    .flatMap((answer) => answer.listed.map((reference, turn) => ({ answer, reference, turn })))
    .sort((a, b) => a.turn - b.turn);
  const lines = new ShownLines(workspace, graph.bytes);
  const facts = await graph.facts([...new Set(turns.flatMap(({ reference }) => reference.source?.file ?? []))]);
  const labels = new Map<Definition, string>();
  const labelOf = (file: string, holder: Definition): string =>
    labels.getOrInsertComputed(holder, () => shortSymbol(file, facts.get(file)?.outline.definitions ?? [], holder));
  const shown = (reference: Reference, target: string): ShownReference => {
    const { column, role, confidence, via, source, file } = reference;
    const place = { ...lines.excerpt(reference), column, role, confidence, via, source: source?.id ?? file, target };
    const holder = holderOf(reference);
    return holder ? { ...place, [FOR_TEXT]: { label: labelOf(file, holder) } } : place;
  };
  const dataWith = (count: number): RefsData => {
    const taken = Map.groupBy(turns.slice(0, count), ({ answer }) => answer);
    return {
      schema_version: SCHEMA_VERSION,
      target: subjects[0]?.symbol.id ?? "",
      targets: answers.map((answer) => ({
        ...answer.target,
        omitted_count: answer.total - (taken.get(answer)?.length ?? 0),
      })),
      references: answers.flatMap((answer) =>
        (taken.get(answer) ?? []).map(({ reference }) => shown(reference, answer.target.id)),
      ),
      warnings,
    };
  };
  const data = fitToBudget(turns.length, dataWith, printerOf(options.json, renderRefs), options.budget);
  lines.remember(data.references);
  return data;
}
