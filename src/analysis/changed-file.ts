/** One file's two versions, as every analysis of a change takes them, whether from git or from a write. */
import { outlinesOf } from "../index/outlines.ts";
import { languageIndex } from "../languages/registry.ts";
import type { Outline } from "../model/outline.ts";
import { diffLines, type Hunk } from "../text/line-diff.ts";
import { slid } from "../text/slide.ts";
import { splitLines } from "../text/strings.ts";

export interface FileVersion {
  path: string;
  text: string;
  outline?: Outline;
  lines?: string[];
}

/** A version is absent where the file did not exist, or is not text. */
export interface ChangedFile {
  path: string;
  /** Set when the file was moved. */
  oldPath?: string;
  before?: FileVersion;
  after?: FileVersion;
  hunks?: Hunk[];
  droppedWords?: string[];
  droppedDeclarations?: string[];
  reshapedTypes?: string[];
}

export function versionsOf({ before, after }: ChangedFile): FileVersion[] {
  return [before, after].filter((side) => side !== undefined);
}

export function linesIn(version: FileVersion | undefined): string[] {
  return version ? (version.lines ??= splitLines(version.text)) : [];
}

/** Worked out on first use, since most files of a huge change are only counted. */
export function hunksIn(file: ChangedFile): Hunk[] {
  const [before, after] = [linesIn(file.before), linesIn(file.after)];
  return (file.hunks ??= slid(diffLines(before, after), before, after));
}

/** The old outline of a file that is code, and stays where it was. */
export function editedCode({ before, after, oldPath }: ChangedFile): Outline | undefined {
  const outline = before?.outline;
  return after && oldPath === undefined && languageIndex().graph[outline?.language ?? ""] === true
    ? outline
    : undefined;
}

/** By their numbers on the old side. */
export function removedLines(file: ChangedFile): Map<number, string> {
  const lines = linesIn(file.before);
  return new Map(
    hunksIn(file).flatMap(({ aStart, aEnd }) =>
      lines.slice(aStart, aEnd).map((text, index) => [aStart + index + 1, text] as const),
    ),
  );
}

export function addedText(file: ChangedFile): string {
  return hunksIn(file)
    .flatMap(({ bStart, bEnd }) => linesIn(file.after).slice(bStart, bEnd))
    .join("\n");
}

/** A new syntax error hides definitions that are still there. */
export function isNewlyBroken({ before, after }: ChangedFile): boolean {
  return (after?.outline?.errorLines.length ?? 0) > (before?.outline?.errorLines.length ?? 0);
}

/** The parser skipped neither version. */
export function wasParsed(file: ChangedFile): boolean {
  return !versionsOf(file).some(({ outline }) => outline?.skipped);
}

export async function outlineVersions(
  root: string,
  versions: readonly FileVersion[],
  parse = outlinesOf,
): Promise<void> {
  const outlines = await parse(root, versions);
  for (const [index, version] of versions.entries()) version.outline = outlines[index];
}

/** Gives each version of these files its outline. */
export function addOutlines(root: string, files: readonly ChangedFile[]): Promise<void> {
  return outlineVersions(root, files.flatMap(versionsOf));
}
