/**
 * The second pass: BM25F over the definitions of the best files, plus what the question says outright.
 *
 * Text scores are divided by the best among the source's functions, so each weight below is a share of that. A test or a
 * type is held back and never hidden: one that matches far better than any function still comes first.
 */
import { outlinesOf } from "../../index/outlines.ts";
import { isLockfile, isMinified } from "../../languages/classify.ts";
import { parseSymbol } from "../../model/address.ts";
import { innermost } from "../../model/facts.ts";
import { isCallable, isType, type Definition, type Outline } from "../../model/outline.ts";
import { compareText } from "../../text/strings.ts";
import { holdsWord } from "../../text/words.ts";
import type { ParsedQuestion } from "./question.ts";
import { withContent, type FileRanking, type RankedFile, type ScoredFile } from "./rank-files.ts";
import { countTerms, termsIn, type TermCounts, type TermScanner } from "./terms.ts";

const PARSED_FILES = 50;
/** More files, for the definition of a name that is asked for and used all over. */
const PARSED_HOLDERS = 200;
/** The functions inside a longer one are ranked by themselves too. */
const MAX_UNDIVIDED_LINES = 150;
const LONG_LINES = 200;
/** Text that is quoted in more files than this tells nothing. */
const MAX_QUOTING_FILES = 2;

const LEADING_CALLERS = 5;

const K1 = 1.8;
const B = 0.7;
const USUAL_CHARACTERS = 600;
const FIELD_WEIGHTS = { path: 4, owner: 3, name: 6 };

const WEIGHTS = {
  /** The first pass's score of its file. */
  file: 0.5,
  length: 0.4,
  /** The share of its name's terms that the question has. */
  nameCovered: 0.1,
  nameAsWord: 0.05,
  nameAsCode: 0.1,
  nameAlone: 1,
  withOwner: 0.15,
  pathNamed: 0.2,
  quoted: 0.2,
  frameName: 0.1,
  frameLine: 0.05,
  /** A test or a type, where the question asks for one. */
  kindWanted: 0.3,
  /** It is called by one of the best. */
  callee: 0.1,
  notFunction: -0.45,
  notSource: -0.9,
};
/** How much more a frame counts when the question has nothing else. */
const TRACEBACK_FACTOR = 5;

export interface RankedDefinition {
  file: RankedFile;
  definition: Definition;
  score: number;
}

/** A definition with the text that counts for it: a type's is what its methods leave, and a function's is all of it. */
interface Passage extends RankedDefinition {
  start: number;
  end: number;
  /** Index of the passage around it, or -1. */
  parent: number;
  characters: number;
  body: TermCounts;
  inName: TermCounts;
  owners: string[];
  quoted: boolean;
}

function isDivided({ kind, startLine, endLine }: Definition, inner: Definition): boolean {
  if (isCallable(kind)) return isCallable(inner.kind) && endLine - startLine > MAX_UNDIVIDED_LINES;
  return true;
}

function passagesOf(
  file: RankedFile,
  { definitions }: Outline,
  question: ParsedQuestion,
  scan: TermScanner,
): Passage[] {
  const passages: Passage[] = [];
  const hosts: number[] = [];
  for (const [index, definition] of definitions.entries()) {
    const { start, end, kind, name, local } = definition;
    const parent = hosts[definition.parent] ?? -1;
    const host = passages[parent];
    const isMinor = (host ? kind === "field" : local && !isCallable(kind)) && !question.asked.has(name);
    hosts[index] = isMinor || (host && !isDivided(host.definition, definition)) ? parent : passages.length;
    if (hosts[index] === parent) continue;
    if (host && !isCallable(host.definition.kind)) host.characters -= end - start;
    const owners = parseSymbol(definition.symbol)
      .map((segment) => segment.name)
      .slice(0, -1);
    const [body, inName] = [new Map(), countTerms(scan, name)];
    passages.push({
      file,
      definition,
      start,
      end,
      parent,
      characters: end - start,
      body,
      inName,
      owners,
      quoted: false,
      score: 0,
    });
  }
  scan(file.text, (term, at) => {
    let passage = passages[innermost(passages, at)];
    while (passage) {
      passage.body.set(term, (passage.body.get(term) ?? 0) + 1);
      const outer = passages[passage.parent];
      passage = outer && isCallable(outer.definition.kind) ? outer : undefined;
    }
  });
  return passages;
}

function textScore(passage: Passage, weights: readonly number[], scan: TermScanner): number {
  const { body, inName, file } = passage;
  const inOwner = countTerms(scan, passage.owners.join(" "));
  const inSignature = countTerms(scan, passage.definition.signature);
  const norm = 1 - B + (B * Math.max(0, passage.characters)) / USUAL_CHARACTERS;
  let score = 0;
  for (const term of new Set([...body.keys(), ...inName.keys(), ...inOwner.keys(), ...file.inPath.keys()])) {
    const frequency =
      (body.get(term) ?? 0) / norm +
      (inSignature.get(term) ?? 0) +
      (file.inPath.has(term) ? FIELD_WEIGHTS.path : 0) +
      (inOwner.has(term) ? FIELD_WEIGHTS.owner : 0) +
      (inName.has(term) ? FIELD_WEIGHTS.name : 0);
    score += ((weights[term] ?? 0) * frequency) / (frequency + K1);
  }
  return score;
}

function markQuotes(byFile: readonly Passage[][], quotes: readonly string[]): void {
  for (const quote of quotes) {
    const quoting = byFile.flatMap((passages) => {
      const passage = passages[innermost(passages, passages[0]?.file.text.indexOf(quote) ?? -1)];
      return passage ? [passage] : [];
    });
    if (quoting.filter(({ file }) => file.role === "source").length > MAX_QUOTING_FILES) continue;
    for (const passage of quoting) passage.quoted = true;
  }
}

/** What a definition gains or loses by what it is and where it stands. */
function prior({ file, definition }: Passage, question: ParsedQuestion): number {
  const { kind, name, startLine, endLine } = definition;
  const isAsked = question.asked.has(name);
  const heldBack = (weight: number, applies: boolean): number => (applies && !isAsked ? weight : 0);
  const [isWantedTest, isWantedType] = [
    question.wantsTests && file.role === "test",
    question.wantsTypes && isType(kind),
  ];
  return (
    (WEIGHTS.length * Math.log(Math.min(LONG_LINES, endLine - startLine + 1))) / Math.log(LONG_LINES) +
    (isWantedType ? WEIGHTS.kindWanted : heldBack(WEIGHTS.notFunction, !isCallable(kind))) +
    (isWantedTest ? WEIGHTS.kindWanted : file.role === "source" ? 0 : WEIGHTS.notSource * (isAsked ? 0.5 : 1))
  );
}

/** What a definition gains by being named or quoted. `namesakes` share what their name earns. */
function evidence(passage: Passage, question: ParsedQuestion, namesakes: number): number {
  const { file, definition, owners } = passage;
  const { name, startLine, endLine } = definition;
  const frames = file.places.filter(({ line }) => line !== undefined);
  const byName =
    Number(question.words.has(name)) * WEIGHTS.nameAsWord + Number(question.names.has(name)) * WEIGHTS.nameAsCode;
  const byFrame =
    Number(frames.some(({ names }) => names.includes(name))) * WEIGHTS.frameName +
    Number(frames.some(({ line = 0 }) => line >= startLine && line <= endLine)) * WEIGHTS.frameLine;
  const covered = passage.inName.size > 0 ? Math.min(1, passage.inName.size / Math.max(1, termsIn(name).length)) : 0;
  return (
    byName / Math.sqrt(namesakes) +
    byFrame * (question.isTraceback ? TRACEBACK_FACTOR : 1) +
    covered * WEIGHTS.nameCovered +
    Number(question.onlyName === name) * WEIGHTS.nameAlone +
    Number(question.members.has(`${owners.at(-1)}.${name}`)) * WEIGHTS.withOwner +
    Number(file.places.length > 0) * WEIGHTS.pathNamed +
    Number(passage.quoted) * WEIGHTS.quoted
  );
}

/**
 * A report names what its author called, and the fault often lies one call deeper. Calls are matched by name, as the
 * graph would cost more than the rest together. `ranked` is in order.
 */
function liftCallees(ranked: readonly RankedDefinition[], namesakesOf: (name: string) => number): void {
  const best = ranked[0]?.score ?? 0;
  const strengths = new Map<string, number>();
  for (const { file, definition, score } of ranked.slice(0, LEADING_CALLERS)) {
    const calls = isCallable(definition.kind) && score > 0 ? file.text.slice(definition.start, definition.end) : "";
    for (const [, name = "", bracket] of calls.matchAll(/([\w$]+)(\()?/g))
      if (bracket && name !== definition.name) strengths.getOrInsert(name, (score / best) ** 3);
  }
  for (const each of ranked) {
    const { name, kind } = each.definition;
    if (isCallable(kind)) each.score += (WEIGHTS.callee * (strengths.get(name) ?? 0)) / namesakesOf(name);
  }
}

function byScore(a: RankedDefinition, b: RankedDefinition): number {
  return b.score - a.score || compareText(a.file.path, b.file.path);
}

/** The best score among the preferred items, or among all if none of those has any. */
function bestOf<Item extends { score: number }>(items: readonly Item[], isPreferred: (item: Item) => boolean): number {
  const best = (some: readonly Item[]): number => some.reduce((most, { score }) => Math.max(most, score), 0);
  return best(items.filter(isPreferred)) || best(items) || 1;
}

function filesToParse(
  root: string,
  files: readonly ScoredFile[],
  question: ParsedQuestion,
  best: number,
): RankedFile[] {
  const promise = ({ score, role, places }: ScoredFile): number =>
    (score / best) * (role === "source" || (role === "test" && question.wantsTests) ? 1 : 0.4) +
    (places.length > 0 ? 0.5 : 0);
  const ranked = files.toSorted((a, b) => promise(b) - promise(a)).values();
  const readable = ranked
    .flatMap((file) => withContent(root, file))
    .filter(({ path, text }) => !isLockfile(path) && !isMinified(text));
  const chosen: RankedFile[] = [];
  for (const file of readable) {
    const holds = (name: string): boolean => holdsWord(file.text, name);
    if (chosen.length < PARSED_FILES || question.asked.values().some(holds)) chosen.push(file);
    if (chosen.length === PARSED_FILES + (question.asked.size > 0 ? PARSED_HOLDERS : 0)) break;
  }
  return chosen;
}

/** Best first. `unparsed` holds the files that were worth a look and gave the parser trouble. */
export async function rankDefinitions(
  root: string,
  { files, weights }: FileRanking,
  question: ParsedQuestion,
  scan: TermScanner,
): Promise<{ candidates: RankedDefinition[]; unparsed: { path: string; reason: string }[] }> {
  const bestFile = bestOf(files, ({ role }) => role === "source");
  const chosen = filesToParse(root, files, question, bestFile);
  const outlines = await outlinesOf(root, chosen);
  const byFile = chosen.map((file, index) =>
    outlines[index] ? passagesOf(file, outlines[index], question, scan) : [],
  );
  markQuotes(byFile, question.quotes);
  const all = byFile.flat();
  for (const passage of all) passage.score = textScore(passage, weights, scan);
  const passages = all.filter(({ score }) => score > 0);
  const best = bestOf(passages, ({ file, definition }) => file.role === "source" && isCallable(definition.kind));
  const namesakes = Map.groupBy(
    passages.filter(({ file }) => file.role === "source"),
    ({ definition }) => definition.name,
  );
  const namesakesOf = (name: string): number => namesakes.get(name)?.length ?? 1;
  const candidates = passages.map((passage): RankedDefinition => {
    const { file, definition } = passage;
    const named = evidence(passage, question, namesakesOf(definition.name));
    const score = passage.score / best + (WEIGHTS.file * file.score) / bestFile + prior(passage, question) + named;
    return { file, definition, score };
  });
  if (question.isReport) liftCallees(candidates.sort(byScore), namesakesOf);
  return {
    candidates: candidates.sort(byScore),
    unparsed: chosen.flatMap(({ path }, index) => {
      const reason = outlines[index]?.skipped;
      return reason === undefined ? [] : [{ path, reason }];
    }),
  };
}
