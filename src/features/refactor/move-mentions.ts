/** The end of every move: accounts for the text that names what moved, and that no mover has explained. */
import { isGeneratedText, isLockfile } from "../../languages/classify.ts";
import { MOVERS } from "../../languages/moves/index.ts";
import { placeOf, type Move } from "../../languages/moves/move.ts";
import {
  checkMentions,
  namesInPaths,
  OWN_PLACES,
  RELATIVE_IMPORT,
  REWRITTEN,
  rewriteNames,
  rewritePaths,
  showJoinedPaths,
  withEscapedForms,
  type MentioningFile,
} from "../../languages/moves/paths.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { compareText, counted } from "../../text/strings.ts";
import { wordOffsets } from "../../text/words.ts";
import type { MoveSources } from "./move-sources.ts";
import { someOf } from "./scope.ts";

/** A longer list of the files whose imports changed would cost more than the move, and is not read. */
const MAX_UPDATED = 10;

/** An import may hide where the parser met an error: one of what moves, or a relative one in a file that moves. */
export function checkParsed(sources: MoveSources, move: Move, words: readonly string[]): void {
  for (const source of sources.parsed.values().filter(({ path }) => !move.readByTokens.has(path))) {
    const { tree } = source.root;
    for (const { text, start } of tree.flat.faults.map((index) => tree.node(index))) {
      const relative = move.files.has(source.path) ? [...text.matchAll(RELATIVE_IMPORT)].map(({ index }) => index) : [];
      const places = [...words.flatMap((word) => [...wordOffsets(text, word)]), ...relative].map((at) => start + at);
      const hidden = places.find((at) => !move.isSettled(source.path, { start: at, end: at + 1 }));
      if (hidden === undefined) continue;
      throw new KerfError("syntax_error", `${placeOf(source, hidden)} may have to change, and does not parse`, {
        hint: "Fix that file first",
      });
    }
  }
}

export function textFiles(sources: MoveSources, paths: readonly string[]): MentioningFile[] {
  return [...new Set(paths)].flatMap((path) => {
    const text = sources.files.text(path);
    if (text === undefined || (isGeneratedText(path, text) && !isLockfile(path))) return [];
    return [{ path, text, source: sources.parsed.get(path) }];
  });
}

/** Rewrites or shows the old names in strings and settings. Gives a note on those in comments and docs. */
export async function mendMentions(sources: MoveSources, move: Move, spellings: readonly string[]): Promise<string[]> {
  const all = withEscapedForms([...spellings, ...move.spellings, ...move.names.keys()]);
  const holders = [...sources.holding(sources.files.all, [...all, ...namesInPaths(move)]), ...move.files.keys()];
  await sources.parse(holders.filter((path) => Object.hasOwn(MOVERS, sources.familyOf(path) ?? "")));
  const inProse = textFiles(sources, holders).flatMap((file) => {
    if (file.source) rewritePaths(file, sources.files, move);
    rewriteNames(file, move);
    return checkMentions(file, all, move).length > 0 ? [move.pathAfter(file.path)] : [];
  });
  const joining = move.files.size > 0 ? sources.holding(sources.files.all, OWN_PLACES) : [];
  for (const file of textFiles(sources, joining)) showJoinedPaths(file, move);
  // Only so many lines are shown, and what was left matters more than what was done.
  move.checks.sort((a, b) => Number(a.reason === REWRITTEN) - Number(b.reason === REWRITTEN));
  return inProse.length > 0 ? [`comments or docs still name the old place in ${someOf(inProse)}`] : [];
}

/** `; updated a.ts, b.ts`, or `; updated 30 other files`. */
export function othersUpdated(move: Move, own: readonly string[]): string {
  const updated = [...move.edits.keys()].filter((path) => !own.includes(path)).sort(compareText);
  const named =
    updated.length > MAX_UPDATED ? counted(updated.length, "other file") : updated.map(formatPath).join(", ");
  const created = [...move.created.keys()].filter((path) => !own.includes(path));
  return (named && `; updated ${named}`) + (created.length > 0 ? `; created ${someOf(created)}` : "");
}

export function unseenNotes(sources: MoveSources): string[] {
  const unseen = sources.unseen();
  return unseen.length > 0 ? [`kerf could not look into ${someOf(unseen)}`] : [];
}
