/** The first pass: BM25 over every file's path and text, which chooses the few that are worth parsing. */
import { tryReadFile } from "../../host/fs/files.ts";
import { startScan } from "../../host/fs/scans.ts";
import { languageOf } from "../../languages/registry.ts";
import { decodeText } from "../../text/decoding.ts";
import type { NamedPlace, ParsedQuestion } from "./question.ts";
import { TERM_SCAN, type CountedFile, type TermTally } from "./term-scan.ts";

const K1 = 6;
const B = 0.75;
const PATH_WEIGHT = 12;

export interface ScoredFile extends CountedFile {
  /** The places of the question that mean this file. */
  places: NamedPlace[];
  score: number;
}

export interface RankedFile extends ScoredFile {
  bytes: Uint8Array;
  text: string;
}

/** The first pass keeps no content, as that could be most of the tree. */
export function withContent(root: string, file: ScoredFile): RankedFile[] {
  const bytes = tryReadFile(`${root}/${file.path}`);
  const text = bytes && decodeText(bytes)?.text;
  return bytes && text ? [{ ...file, bytes, text }] : [];
}

export interface FileRanking {
  /** Those that hold a term. */
  files: ScoredFile[];
  /** Each term's weight in the question, times its rarity. */
  weights: number[];
  unreadable: string[];
}

function inverseFrequency(holding: number, total: number): number {
  return Math.log(1 + (total - holding + 0.5) / (holding + 0.5));
}

/** Each place goes to the files whose paths end most like it, unless they are many: `index.ts` says nothing. */
function placeFiles(files: readonly ScoredFile[], places: readonly NamedPlace[]): void {
  const byName = Map.groupBy(files, ({ path }) => path.slice(path.lastIndexOf("/") + 1));
  for (const place of places) {
    const parts = place.path.split("/");
    let namesakes = byName.get(parts.at(-1) ?? "") ?? [];
    for (let depth = 2; depth <= parts.length; depth++) {
      const ending = `/${parts.slice(-depth).join("/")}`;
      const closer = namesakes.filter(({ path }) => `/${path}`.endsWith(ending));
      const whole = namesakes.filter(({ path }) => ending.endsWith(`/${path}`));
      if (closer.length === 0 && depth === 2) namesakes = whole;
      if (closer.length === 0) break;
      namesakes = closer;
    }
    if (namesakes.length <= 2) for (const file of namesakes) file.places.push(place);
  }
}

export function rankFiles(root: string, paths: readonly string[], question: ParsedQuestion): FileRanking {
  const known = paths.filter((path) => !/\.\w+$/.test(path) || languageOf(path, () => undefined));
  const tallies = startScan(TERM_SCAN, root, known, question.terms)();
  const total = (count: (tally: TermTally) => number): number => tallies.reduce((sum, each) => sum + count(each), 0);
  const files = tallies.flatMap((tally) => tally.files).map((file): ScoredFile => ({ ...file, places: [], score: 0 }));
  const [fileCount, characters] = [total((tally) => tally.fileCount), total((tally) => tally.characters)];
  const inFiles = new Int32Array(question.terms.length);
  for (const { inText } of files) for (const term of inText.keys()) inFiles[term] = (inFiles[term] ?? 0) + 1;
  const weights = question.weights.map((weight, term) => weight * inverseFrequency(inFiles[term] ?? 0, fileCount));
  for (const file of files) {
    const norm = 1 - B + (B * file.length * fileCount) / characters;
    for (const term of new Set([...file.inText.keys(), ...file.inPath.keys()])) {
      const frequency = (file.inText.get(term) ?? 0) / norm + (file.inPath.has(term) ? PATH_WEIGHT : 0);
      file.score += ((weights[term] ?? 0) * frequency) / (frequency + K1);
    }
  }
  placeFiles(files, question.places);
  const pieceCount = total((tally) => tally.pieceCount);
  const piecesWith = (term: number): number => total(({ inPieces }) => inPieces[term] ?? 0);
  return {
    files,
    weights: question.weights.map((weight, term) => weight * inverseFrequency(piecesWith(term), pieceCount)),
    unreadable: tallies.flatMap(({ unreadable }) => unreadable),
  };
}
