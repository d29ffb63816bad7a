/** Lines that a command shows from many files, each under the tag that lets it be edited. */
import type { Workspace } from "../host/fs/workspace.ts";
import { formatPath, formatTagLine } from "../model/address.ts";
import { excerptOf, numberedLines, type Excerpt, type ExcerptPlace } from "../text/excerpts.ts";
import { decodeText } from "../text/decoding.ts";
import { splitLines } from "../text/strings.ts";
import { peekTag, tagShown } from "./snapshots.ts";

export interface TaggedExcerpt extends Excerpt {
  tag: string | null;
}

export class ShownLines {
  readonly #workspace: Workspace;
  readonly #read: (path: string) => Uint8Array | undefined;
  readonly #tags = new Map<string, string | null>();
  readonly #lines = new Map<string, string[]>();

  /** `read` gives the content that the lines are from. Where it gives none, they get no tag. */
  constructor(workspace: Workspace, read: (path: string) => Uint8Array | undefined) {
    this.#workspace = workspace;
    this.#read = read;
  }

  /** The tag that the file will have. Nothing is stored yet. */
  tagOf(file: string): string | null {
    return this.#tags.getOrInsertComputed(file, () => {
      const bytes = this.#read(file);
      return bytes ? peekTag(this.#workspace.root, file, bytes) : null;
    });
  }

  excerpt(place: ExcerptPlace): TaggedExcerpt {
    const lines = this.#lines.getOrInsertComputed(place.file, (file) =>
      splitLines(decodeText(this.#read(file) ?? new Uint8Array())?.text ?? ""),
    );
    return { ...excerptOf(lines, place), tag: this.tagOf(place.file) };
  }

  /** Stores the files that these excerpts come from, and gives each the tag that it is stored under. */
  remember(excerpts: readonly TaggedExcerpt[]): void {
    for (const [file, own] of Map.groupBy(excerpts, (excerpt) => excerpt.file)) {
      const bytes = this.#read(file);
      if (!bytes) continue;
      const shown = own.flatMap(({ line, text, cut }) =>
        cut ? [] : [{ start: line, end: line + text.split("\n").length - 1 }],
      );
      const tag = tagShown(this.#workspace, file, bytes, shown);
      for (const excerpt of own) excerpt.tag = tag;
    }
  }
}

export function fileHeading({ file, tag }: Pick<TaggedExcerpt, "file" | "tag">): string {
  return tag ? formatTagLine(file, tag) : formatPath(file);
}

/** Numbered lines under each file's tag. */
export function taggedLines(excerpts: readonly TaggedExcerpt[]): string[] {
  return [...Map.groupBy(excerpts, fileHeading)].flatMap(([heading, own]) => [heading, ...numberedLines(own)]);
}

/** The same, with the possible ones apart. */
export function sureThenPossible<Item extends TaggedExcerpt>(
  items: readonly Item[],
  isSure: (item: Item) => boolean,
): string[] {
  const possible = taggedLines(items.filter((item) => !isSure(item)));
  return [...taggedLines(items.filter(isSure)), ...(possible.length > 0 ? ["possible:", ...possible] : [])];
}
