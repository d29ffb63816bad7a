/** Ranks definitions for a question, and shows the best few with as much of their source as the budget holds. */
import { peekTag, tagShown } from "../../edit/snapshots.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import type { ChosenFiles } from "../../index/selection.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { isType } from "../../model/outline.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fewWarnings, fitToBudget, printerOf, type Budget } from "../../text/budget.ts";
import { docDetails } from "../../text/doc-comments.ts";
import { splitLines } from "../../text/strings.ts";
import { holdsWord } from "../../text/words.ts";
import { renderFind, type FindData, type FindResult } from "./find-text.ts";
import { parseQuestion } from "./question.ts";
import { rankDefinitions, type RankedDefinition } from "./rank-definitions.ts";
import { rankFiles } from "./rank-files.ts";
import { countTerms, termScanner, type TermCounts, type TermScanner } from "./terms.ts";

const MAX_WITH_SOURCE = 4;
const RESULTS_CONSIDERED = 5;
/** A result that scores less than this share of the first is only named. The bar is lower for one that has a new term. */
const CLOSE_SCORE = { alike: 0.9, newTerm: 0.8 };
/** Of the first result, unless a budget is given. The others get half. */
const MAX_SOURCE_LINES = 50;
const MIN_SOURCE_LINES = 6;
const MAX_HEADER_LINES = 3;
const MAX_TYPE_LINES = 30;
const MAX_WARNINGS = 3;

export interface FindOptions {
  limit: number;
  budget: Budget;
  json: boolean;
  /** No budget was given, so a long definition is cut even where it would fit. */
  brief: boolean;
}

/** Gives at most some number of a definition's lines: all of them, or its header and the run that matches best. */
function excerptOf(
  { file, definition }: RankedDefinition,
  scan: TermScanner,
  weights: readonly number[],
): (most: number) => { line: number; text: string }[] {
  const { startLine, declarationLine, headerEndLine, endLine } = definition;
  const all = splitLines(file.text);
  const details = docDetails(all, definition);
  const lines = all
    .slice(startLine - 1, endLine)
    .map((text, index) => ({ line: startLine + index, text }))
    .filter(({ line }) => !details || line < details.start || line > details.end);
  const headerEnd = Math.min(headerEndLine, declarationLine + MAX_HEADER_LINES - 1);
  const header = lines.filter(({ line }) => line >= declarationLine && line <= headerEnd);
  const body = lines.filter(({ line }) => line > headerEnd);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const worth = body.map(({ line, text }) => {
    const isFrame = file.places.some((place) => place.line === line);
    return countTerms(scan, text)
      .keys()
      .reduce((sum, term) => sum + (weights[term] ?? 0), isFrame ? total * 10 : 0);
  });
  return (most) => {
    if (lines.length <= most) return lines;
    const length = most - header.length;
    // What a type's methods match is ranked with them; its own doc and fields are at the top.
    if (isType(definition.kind)) return [...header, ...body.slice(0, Math.min(length, MAX_TYPE_LINES))];
    // Lines count for more in the middle of a run, so that the best are shown with their neighbours.
    const worthFrom = (from: number): number =>
      worth.slice(from, from + length).reduce((sum, each, at) => sum + each * (length + Math.min(at, length - at)), 0);
    let [best, bestWorth] = [0, worthFrom(0)];
    for (let from = 1; from + length <= body.length; from++) {
      const runWorth = worthFrom(from);
      if (runWorth > bestWorth) [best, bestWorth] = [from, runWorth];
    }
    return [...header, ...body.slice(best, best + length)];
  };
}

function sourceOf({ file, definition }: RankedDefinition): string {
  return file.text.slice(definition.start, definition.end);
}

/** Whether one of two definitions in a file names the other, as a caller does. */
function areTied(a: RankedDefinition, b: RankedDefinition): boolean {
  const names = (user: RankedDefinition, { definition }: RankedDefinition): boolean =>
    holdsWord(sourceOf(user), definition.name);
  return a.file === b.file && a.definition.name !== b.definition.name && (names(a, b) || names(b, a));
}

/**
 * The best result, and those among the next that come close to it, or are short and tied to one that is shown. A second
 * definition of one name must match something more of the question.
 */
function worthShowing([best, ...others]: readonly RankedDefinition[], scan: TermScanner): RankedDefinition[] {
  if (!best) return [];
  const termsOf = (some: readonly RankedDefinition[]): TermCounts =>
    countTerms(scan, some.map((each) => `${each.file.path} ${each.definition.symbol} ${sourceOf(each)}`).join("\n"));
  const shown = [best];
  for (const each of others.slice(0, RESULTS_CONSIDERED - 1)) {
    const { name, startLine, declarationLine, endLine } = each.definition;
    const overlaps = shown.some(
      ({ file, definition }) =>
        file === each.file && definition.startLine <= endLine && startLine <= definition.endLine,
    );
    const isTied = shown.some((other) => areTied(each, other)) && endLine - declarationLine < MAX_SOURCE_LINES / 2;
    const isClose =
      termsOf([...shown, each]).size > termsOf(shown).size
        ? each.score >= best.score * CLOSE_SCORE.newTerm
        : each.score >= best.score * CLOSE_SCORE.alike && shown.every(({ definition }) => definition.name !== name);
    if (!overlaps && (isTied || isClose)) shown.push(each);
  }
  return shown.slice(0, MAX_WITH_SOURCE);
}

function resultOf({ file, definition, score }: RankedDefinition): FindResult {
  return {
    id: formatAddress(file.path, definition.symbol),
    file: file.path,
    start_line: definition.startLine,
    end_line: definition.endLine,
    score: Math.round(score * 1000) / 1000,
  };
}

export async function findDefinitions(
  workspace: Workspace,
  text: string,
  chosen: ChosenFiles,
  { limit, budget, json, brief }: FindOptions,
): Promise<FindData> {
  const { root } = workspace;
  const question = parseQuestion(text);
  if (question.terms.length === 0) {
    throw new KerfError("invalid_argument", "the question has no word to look for", {
      hint: "Say what the code does: kerf find 'retry a failed upload'. For text, use kerf search; for files, kerf list",
    });
  }
  const scan = termScanner(question.terms);
  const files = rankFiles(root, chosen.paths, question);
  const { candidates, unparsed } = await rankDefinitions(root, files, question, scan);
  const ranked = candidates.slice(0, limit);
  const gaps = [
    ...chosen.warnings,
    ...files.unreadable.map((path) => `${formatPath(path)} was not searched: it cannot be read, or is too large`),
    ...unparsed.map(({ path, reason }) => `${formatPath(path)} was left out: ${reason}`),
  ];
  const warnings = fewWarnings(gaps, MAX_WARNINGS, budget);

  const shown = json ? [] : worthShowing(ranked, scan);
  const excerpts = new Map(
    shown.map((each) => [
      each,
      {
        linesOf: excerptOf(each, scan, files.weights),
        tag: peekTag(root, each.file.path, each.file.bytes),
      },
    ]),
  );
  // The budget goes to naming the results, then to lines of source, of which the first result gets twice the others'.
  const dataWith = (count: number): FindData => {
    const results = ranked.slice(0, count).map((each, index): FindResult => {
      const most = (count - ranked.length) >> Math.min(index, 1);
      const excerpt = most >= MIN_SOURCE_LINES ? excerpts.get(each) : undefined;
      return { ...resultOf(each), source: excerpt && { tag: excerpt.tag, lines: excerpt.linesOf(most) } };
    });
    return { schema_version: SCHEMA_VERSION, results, omitted_count: ranked.length - results.length, warnings };
  };
  const longest = Math.max(MIN_SOURCE_LINES, ...shown.map(({ definition }) => definition.endLine));
  const data = fitToBudget(
    ranked.length + (brief ? MAX_SOURCE_LINES : 2 * longest),
    dataWith,
    printerOf(json, renderFind),
    budget,
  );
  for (const [index, { file }] of ranked.entries()) {
    const source = data.results[index]?.source;
    if (!source) continue;
    const lines = source.lines.map(({ line }) => ({ start: line, end: line }));
    source.tag = tagShown(workspace, file.path, file.bytes, lines);
  }
  return data;
}
