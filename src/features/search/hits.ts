/**
 * Puts matching lines in order: definitions first, then whole words in code, then the rest.
 *
 * A file is parsed only if it could hold a definition or will be shown.
 */
import { basename } from "node:path";
import { tryReadFile } from "../../host/fs/files.ts";
import type { Findings, Hit } from "../../host/fs/text-search.ts";
import { realLocation } from "../../host/fs/workspace.ts";
import { occurrencesIn, outlinesOf, type SourceText } from "../../index/outlines.ts";
import { classOf, FILE_CLASSES, isDocument, isLockfile } from "../../languages/classify.ts";
import { enclosingDefinition, type Definition, type Outline } from "../../model/outline.ts";
import { LineIndex } from "../../text/line-index.ts";
import { decodeText, isPlainText } from "../../text/decoding.ts";
import { Lines } from "../../text/lines.ts";
import { COMMON_FILES, holdsWord, isName, wordOffsets, wordsIn } from "../../text/words.ts";
import { declarersAmong } from "./shortlist.ts";

/** Files parsed in search of definitions that the query only overlaps. */
const MAX_PARTIAL_FILES = 100;
/** Telling comments from code takes a full parse, and lines of later files seldom fit the budget. */
const MAX_COMMENTED_FILES = 60;
const MAX_DECLARATION_CHARACTERS = 4000;
/** Two files are near-identical when they have this share of their lines in common. */
const MIN_SHARED_LINES = 0.8;

export interface HitFile extends SourceText {
  bytes: Uint8Array;
  lines: Lines;
  hits: Hit[];
  /** Its place in `FILE_CLASSES`. */
  fileClass: number;
  outline?: Outline;
  tag?: string | null;
}

/** Why a line says less than the others: it has the name only in prose or in a longer one, or its file repeats another or is a lockfile. */
export type Lesser = "prose" | "longer" | "copy" | "locked";

export interface RankedHit {
  file: HitFile;
  hit: Hit;
  /** Set when the line declares a definition that the query matches. */
  declares?: { definition: Definition; exact: boolean };
  lesser?: Lesser;
}

export interface RankingOptions {
  /** The query, if it is one name with its case as typed. */
  name?: string;
  /** The query, if it is one name in any case. Longer names are then what is sought, and only prose says less. */
  caselessName?: string;
  /** Comments are told from code only for the sake of folding. */
  fold: boolean;
  /** The files that may declare the name, where that is known already. */
  declarers?: ReadonlySet<string>;
}

export interface Ranking {
  /** Source before tests, translations and generated files. */
  files: HitFile[];
  definitions: RankedHit[];
  /** By file, then by line. */
  uses: RankedHit[];
  /** How many of the files were not looked through for definitions. */
  unparsed: number;
}

/** A file that has gone since it was searched has no lines. */
function load(root: string, { path, hits }: Findings["files"][number]): HitFile {
  const bytes = tryReadFile(`${root}/${path}`) ?? tryReadFile(realLocation(`${root}/${path}`)) ?? Buffer.alloc(0);
  const text = decodeText(bytes)?.text ?? "";
  const lines = Lines.in(text);
  const utf8 = isPlainText(bytes) ? bytes : undefined;
  const fileClass = FILE_CLASSES.indexOf(classOf(path, text));
  return { path, bytes, text, utf8, lines, hits: hits.filter(({ line }) => line <= lines.length), fileClass };
}

export async function addOutlines(root: string, files: readonly HitFile[]): Promise<void> {
  const fresh = files.filter((file) => !("outline" in file));
  const outlines = await outlinesOf(root, fresh);
  for (const [index, file] of fresh.entries()) file.outline = outlines[index];
}

export function symbolOf({ file, hit, declares }: RankedHit): Definition | undefined {
  return declares?.definition ?? (file.outline && enclosingDefinition(file.outline, hit.line));
}

function declarations(file: HitFile, name: string | undefined): Map<number, RankedHit["declares"]> {
  const hits = new Map(file.hits.map((hit) => [hit.line, hit]));
  const declared = new Map<number, RankedHit["declares"]>();
  // The keys of a data file are too many, and too plain, to stand before the uses in code.
  const definitions = file.outline?.definitions.filter(
    ({ kind, signature }) => kind !== "section" || signature.startsWith("#"),
  );
  for (const definition of definitions ?? []) {
    // The name stands on the first line of the declaration that holds it.
    for (let line = definition.declarationLine; line <= definition.headerEndLine; line++) {
      const [hit, text = ""] = [hits.get(line), file.lines.get(line - 1)];
      if (!hit || text.length > MAX_DECLARATION_CHARACTERS) continue;
      const [at] = wordOffsets(text, definition.name);
      if (at === undefined) continue;
      const end = at + definition.name.length;
      const exact = name ? definition.name === name : hit.column <= at && hit.column + hit.length >= end;
      const partial = name ? definition.name.includes(name) : hit.column < end && hit.column + hit.length > at;
      const wordy = definition.kind === "section" || !isName(definition.name);
      if (!declared.get(line)?.exact && (exact || (partial && !wordy))) declared.set(line, { definition, exact });
      break;
    }
  }
  return declared;
}

function definitionRank({ file, declares }: RankedHit): number {
  const minor = declares?.definition.local || declares?.definition.kind === "section";
  return (declares?.exact ? 0 : 100) + file.fileClass * 2 + (minor ? 1 : 0);
}

/** The words of a file's matching lines that hold a name in any case. */
function wordsHolding({ hits, lines }: HitFile, name: string): string[] {
  const words = new Set(hits.flatMap(({ line }) => wordsIn(lines.get(line - 1) ?? "")));
  return [...words].filter((word) => word.toLowerCase().includes(name.toLowerCase()));
}

/** For each file, the lines that have those of its words only in comments. */
async function commentLines(
  root: string,
  files: readonly HitFile[],
  wordsOf: (file: HitFile) => string[],
): Promise<Map<HitFile, Set<number>>> {
  const occurrences = await occurrencesIn(
    root,
    files.map((file) => ({ ...file, words: wordsOf(file) })),
  );
  return new Map(
    files.map((file, index) => {
      const own = occurrences[index] ?? [];
      if (!own.some(({ usage }) => usage === "mention")) return [file, new Set()];
      const lines = new LineIndex(file.text);
      const byLine = [...Map.groupBy(own, ({ at }) => lines.lineAt(at))];
      return [
        file,
        new Set(byLine.flatMap(([line, all]) => (all.every(({ usage }) => usage === "mention") ? [line] : []))),
      ];
    }),
  );
}

function areAlike(a: HitFile, b: HitFile): boolean {
  if (FILE_CLASSES[b.fileClass] === "locale") return true;
  const known = new Set(a.lines.slice());
  const shared = b.lines.slice().filter((line) => known.has(line)).length;
  return shared >= MIN_SHARED_LINES * Math.max(a.lines.length, b.lines.length);
}

/** The files that have the name and the matching lines of an earlier one, and are translations or mostly the same. */
function copiesAmong(files: readonly HitFile[]): Set<HitFile> {
  const keyOf = ({ path, hits, lines }: HitFile): bigint | number =>
    Bun.hash([basename(path), ...hits.map(({ line }) => lines.get(line - 1))].join("\n"));
  const groups = [...Map.groupBy(files, keyOf).values()];
  return new Set(groups.flatMap(([first, ...others]) => others.filter((other) => first && areAlike(first, other))));
}

/** Of very many files that hold a name, only those whose text looks as if it were defined there. */
async function mayDefine(
  root: string,
  holders: readonly HitFile[],
  { name = "", declarers }: RankingOptions,
): Promise<readonly HitFile[]> {
  if (holders.length <= COMMON_FILES) return holders;
  const definers = declarers ?? new Set(await declarersAmong(root, holders.map(({ path }) => path).sort(), name));
  return holders.filter(({ path }) => definers.has(path));
}

export async function rankHits(root: string, found: Findings["files"], options: RankingOptions): Promise<Ranking> {
  const { name, fold, caselessName } = options;
  const files = found.map((file) => load(root, file)).sort((a, b) => a.fileClass - b.fileClass);
  const holders = new Set(name ? files.filter(({ text }) => holdsWord(text, name)) : []);
  const others = files.filter((file) => !holders.has(file));
  await addOutlines(root, [...(await mayDefine(root, [...holders], options)), ...others.slice(0, MAX_PARTIAL_FILES)]);
  const declared = new Map(files.map((file) => [file, declarations(file, name)]));
  const word = name ?? caselessName;
  const undeclared = (name ? [...holders] : files)
    .slice(0, MAX_COMMENTED_FILES)
    .filter((file) => file.hits.length !== declared.get(file)?.size);
  const comments =
    word && fold
      ? await commentLines(root, undeclared, (file) => (name ? [name] : wordsHolding(file, word)))
      : undefined;
  const copies = copiesAmong(files);
  const all = files.flatMap((file) => {
    const [isLocked, isProse] = [isLockfile(file.path), isDocument(file.path)];
    const lesserAt = (line: number): Lesser | undefined => {
      if (isLocked) return "locked";
      if (name && !holdsWord(file.lines.get(line - 1) ?? "", name)) return "longer";
      if (word && (isProse || comments?.get(file)?.has(line))) return "prose";
      return copies.has(file) ? "copy" : undefined;
    };
    return file.hits.map((hit): RankedHit => ({
      file,
      hit,
      declares: declared.get(file)?.get(hit.line),
      lesser: lesserAt(hit.line),
    }));
  });
  return {
    files,
    definitions: all.filter(({ declares }) => declares).sort((a, b) => definitionRank(a) - definitionRank(b)),
    uses: all.filter(({ declares }) => !declares),
    unparsed: Math.max(0, others.length - MAX_PARTIAL_FILES),
  };
}
