/** Lines that a command shows from many files, each under the tag that lets it be edited. */
import type { Workspace } from "../host/fs/workspace.ts";
import { formatPath, formatTagLine } from "../model/address.ts";
import { mergeRanges } from "../text/ranges.ts";
import { clipAround, decodeText, splitLines } from "../text/text.ts";
import { NO_TAGS_NOTE, peekTag, saveSnapshot } from "./snapshots.ts";

/** Whole lines from `line` on, joined by line breaks. A `cut` one is only an excerpt, and does not count as shown. */
export interface Excerpt {
  file: string;
  tag: string | null;
  line: number;
  text: string;
  cut?: true;
}

const MAX_LINE_CHARACTERS = 300;
const CUT_LINE_CHARACTERS = 160;
const MAX_LINES = 12;

export class ShownLines {
  readonly #workspace: Workspace;
  readonly #read: (path: string) => Uint8Array | undefined;
  readonly #files = new Map<string, { bytes: Uint8Array; lines: string[]; tag: string | null }>();

  /** `read` gives the content that the lines are about. */
  constructor(workspace: Workspace, read: (path: string) => Uint8Array | undefined) {
    this.#workspace = workspace;
    this.#read = read;
  }

  /** From `line` to `endLine`, or the first alone if they are many. A very long line is cut around `column`. */
  excerpt({
    file,
    line,
    endLine = line,
    column = 1,
  }: {
    file: string;
    line: number;
    endLine?: number;
    column?: number;
  }): Excerpt {
    const { lines, tag } = this.#files.getOrInsertComputed(file, () => {
      const bytes = this.#read(file) ?? new Uint8Array();
      return {
        bytes,
        lines: splitLines(decodeText(bytes)?.text ?? ""),
        tag: peekTag(this.#workspace.root, file, bytes),
      };
    });
    const [first = "", ...rest] = lines.slice(line - 1, endLine - line < MAX_LINES ? endLine : line);
    if (first.length > MAX_LINE_CHARACTERS)
      return { file, tag, line, text: clipAround(first, column - 1, CUT_LINE_CHARACTERS), cut: true };
    const isWhole = rest.every(({ length }) => length <= MAX_LINE_CHARACTERS);
    return { file, tag, line, text: isWhole ? [first, ...rest].join("\n") : first };
  }

  /** Stores the files that these excerpts come from, and gives each the tag that it is stored under. */
  remember(excerpts: readonly Excerpt[]): void {
    for (const [file, own] of Map.groupBy(excerpts, (excerpt) => excerpt.file)) {
      const shown = own.flatMap(({ line, text, cut }) =>
        cut ? [] : [{ start: line, end: line + splitLines(text).length - 1 }],
      );
      const bytes = this.#files.get(file)?.bytes ?? new Uint8Array();
      const tag = saveSnapshot(this.#workspace.root, file, bytes, mergeRanges(shown));
      if (tag === null) this.#workspace.note(NO_TAGS_NOTE);
      for (const excerpt of own) excerpt.tag = tag;
    }
  }
}

/** Numbered lines under each file's tag. A line that several excerpts share stands once. */
export function taggedLines(excerpts: readonly Excerpt[]): string[] {
  return [...Map.groupBy(excerpts, ({ file }) => file)].flatMap(([file, own]) => {
    const lines = new Map(own.flatMap(({ line, text }) => text.split("\n").map((each, index) => [line + index, each])));
    const tag = own[0]?.tag;
    return [
      tag ? formatTagLine(file, tag) : formatPath(file),
      ...[...lines].sort(([a], [b]) => a - b).map(([line, text]) => `${line}:${text}`),
    ];
  });
}
