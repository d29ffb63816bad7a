/** Counts a question's terms in the path and the text of each file. */
import { peekFile } from "../../host/fs/files.ts";
import type { FileScan } from "../../host/fs/scans.ts";
import { classOf, isExampleFile } from "../../languages/classify.ts";
import { languageIndex, languageOf } from "../../languages/registry.ts";
import { decodeText } from "../../text/decoding.ts";
import { countTerms, termScanner, type TermCounts, type TermScanner } from "./terms.ts";

/** A term's rarity is counted in pieces of about a function's length, so that nothing has to be parsed for it. */
const PIECE_CHARACTERS = 1000;

/** `aside` is what is seldom meant: examples, documents, data, translations and generated code. */
export type FileRole = "source" | "test" | "aside";

export interface CountedFile {
  path: string;
  /** Of its text. */
  length: number;
  role: FileRole;
  inPath: TermCounts;
  inText: TermCounts;
}

export interface TermTally {
  /** Those that hold a term. */
  files: CountedFile[];
  unreadable: string[];
  /** Of all that was read. */
  fileCount: number;
  pieceCount: number;
  characters: number;
  /** For each term, how many pieces hold it. */
  inPieces: Int32Array;
}

function roleOf(path: string, text: string, language: string): FileRole {
  const fileClass = languageIndex().graph[language] ? classOf(path, text) : undefined;
  if (fileClass === "test") return "test";
  return fileClass === "source" && !isExampleFile(path) ? "source" : "aside";
}

/** A scanner remembers the words that it has met, so one serves all of a thread's batches. */
const scanners = new WeakMap<readonly string[], TermScanner>();

function tallyOf(root: string, paths: readonly string[], terms: readonly string[]): TermTally {
  const scan = scanners.getOrInsertComputed(terms, termScanner);
  const inPieces = new Int32Array(terms.length);
  const tally: TermTally = { files: [], unreadable: [], fileCount: 0, pieceCount: 0, characters: 0, inPieces };
  const [counts, lastPiece] = [new Int32Array(terms.length), new Int32Array(terms.length).fill(-1)];
  for (const path of paths) {
    const bytes = peekFile(root, path);
    if (!bytes) tally.unreadable.push(path);
    const language = bytes && languageOf(path, () => bytes.toString("latin1", 0, 200));
    const text = bytes && language ? decodeText(bytes)?.text : undefined;
    if (!language || !text) continue;
    scan(text, (term, at) => {
      const piece = tally.pieceCount + Math.floor(at / PIECE_CHARACTERS);
      if (lastPiece[term] !== piece) inPieces[term] = (inPieces[term] ?? 0) + 1;
      lastPiece[term] = piece;
      counts[term] = (counts[term] ?? 0) + 1;
    });
    const inText: TermCounts = new Map();
    for (let term = 0; term < counts.length; term++) if (counts[term]) inText.set(term, counts[term] ?? 0);
    counts.fill(0);
    tally.fileCount++;
    tally.characters += text.length;
    tally.pieceCount += Math.ceil(text.length / PIECE_CHARACTERS);
    const inPath = countTerms(scan, path.replace(/\.\w+$/, ""));
    if (inText.size + inPath.size > 0)
      tally.files.push({ path, length: text.length, role: roleOf(path, text, language), inPath, inText });
  }
  return tally;
}

export const TERM_SCAN: FileScan<readonly string[], TermTally> = { name: "terms", batchFiles: 32, run: tallyOf };
