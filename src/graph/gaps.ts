/** What an answer may lack, in the words that a user is told. */
import { formatPath } from "../model/address.ts";
import type { Gap } from "../model/graph.ts";
import { OUT_OF_TIME } from "../model/outline.ts";
import type { ParsedFile } from "../resolve/parsed-file.ts";
import { counted } from "../text/strings.ts";
import type { Loader } from "./loader.ts";

export function gapsOf({ path, facts }: ParsedFile): Gap[] {
  const { skipped, errorLines } = facts.outline;
  if (skipped) return [{ file: path, kind: "skipped", message: `${formatPath(path)} was not analysed: ${skipped}` }];
  if (errorLines.length === 0) return [];
  const message = `${formatPath(path)} has a syntax error at line ${errorLines[0]}, so definitions and calls near it may be missing`;
  return [{ file: path, kind: "syntax_error", message }];
}

export function lateGaps({ late, unfollowed }: Loader): Gap[] {
  const gapOf = ([file, ...others]: Iterable<string>, isUnparsed: boolean): Gap[] => {
    const fileCount = others.length + 1;
    const what = isUnparsed
      ? "not parsed; run this again to go on from here"
      : "not followed; ask for less, or raise KERF_TIME_LIMIT";
    const message = `${OUT_OF_TIME} with ${counted(fileCount, "file")} ${what}`;
    return file === undefined ? [] : [{ file, kind: "skipped", fileCount, isLate: true, isUnparsed, message }];
  };
  return [...gapOf(late, true), ...gapOf(unfollowed.difference(late), false)];
}
