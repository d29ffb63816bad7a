/** Real merges from a clone's history: one file as it was, a commit's change to it, and what else became of it. */
import { linesOf } from "../../src/edit/layout.ts";
import { sameLines } from "../../src/text/lines.ts";
import type { Versions } from "./line-arrays.ts";

export const SCENARIOS = ["parent", "next commit", "other side", "in next commit"] as const;

export interface Replay extends Versions {
  /**
   * - `parent`: a commit's hunks, made on the file as it was one commit before its own base.
   * - `next commit`: a commit's hunks taken back, after the next commit to the file.
   * - `other side`: one side of a merge commit, made on the other.
   * - `in next commit`: a commit's hunks, made on the next commit, which holds most of them already.
   */
  scenario: (typeof SCENARIOS)[number];
  path: string;
  commit: string;
}

const SOURCE = /\.(ts|js|py|go|java|c|h|rs|rb|md|rst)$/;
const MAX_LINES = 3000;

class Clone {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  #git(...words: string[]): Buffer | undefined {
    const { success, stdout } = Bun.spawnSync(["git", "-C", this.#folder, ...words], { stderr: "ignore" });
    return success ? stdout : undefined;
  }

  lines(...words: string[]): string[] {
    return (
      this.#git(...words)
        ?.toString()
        .trimEnd()
        .split("\n") ?? []
    );
  }

  /** The old and the new blob of each source file that a line of `git diff --raw` shows as modified. */
  static modified(line: string): [path: string, blobs: [string, string]][] {
    const [, before, after, path] = /^:\d+ \d+ (\w+) (\w+) M\t(.*)$/.exec(line) ?? [];
    return before && after && path && SOURCE.test(path) ? [[path, [before, after]]] : [];
  }

  changes(from: string, to: string): Map<string, [string, string]> {
    return new Map(this.lines("diff", "--raw", "--no-abbrev", "--no-renames", from, to).flatMap(Clone.modified));
  }

  /** Nothing if one is missing, empty or very long, or if two are equal. */
  versions(...blobs: [string, string, string]): [string[], string[], string[]] | undefined {
    const [a = [], b = [], c = []] = blobs.map((blob) => linesOf(this.#git("cat-file", "blob", blob)).slice());
    const isUsable = [a, b, c].every(({ length }) => length > 0 && length <= MAX_LINES);
    return isUsable && !sameLines(a, b) && !sameLines(b, c) && !sameLines(a, c) ? [a, b, c] : undefined;
  }
}

function* successions(clone: Clone): Generator<Replay> {
  const later = new Map<string, [string, string]>();
  let commit = "";
  for (const line of clone.lines("log", "--raw", "--no-abbrev", "--no-renames", "--no-merges", "--format=%h")) {
    if (/^\w+$/.test(line)) commit = line.slice(0, 10);
    for (const [path, [before, after]] of Clone.modified(line)) {
      const next = later.get(path);
      later.set(path, [before, after]);
      const found = next?.[0] === after ? clone.versions(before, after, next[1]) : undefined;
      if (!found) continue;
      const [first, second, third] = found;
      yield { scenario: "parent", path, commit, base: second, edited: third, current: first };
      yield { scenario: "next commit", path, commit, base: second, edited: first, current: third };
      yield { scenario: "in next commit", path, commit, base: first, edited: second, current: third };
    }
  }
}

function* merges(clone: Clone): Generator<Replay> {
  for (const line of clone.lines("log", "--merges", "--format=%h %p")) {
    const [commit = "", left = "", right = ""] = line.split(" ");
    const [origin] = clone.lines("merge-base", left, right);
    if (origin === undefined || origin.startsWith(left)) continue;
    const theirs = clone.changes(origin, left);
    for (const [path, [before, after]] of clone.changes(origin, right)) {
      const other = theirs.get(path)?.[1];
      const found = other === undefined ? undefined : clone.versions(before, after, other);
      if (found) yield { scenario: "other side", path, commit, base: found[0], edited: found[1], current: found[2] };
    }
  }
}

/** Newest first, with the merge commits' replays spread among the others for as long as they last. */
export function* replaysOf(folder: string): Generator<Replay> {
  const clone = new Clone(folder);
  const sides = merges(clone);
  for (const replay of successions(clone)) {
    yield replay;
    const side = replay.scenario === "parent" ? sides.next() : undefined;
    if (side && !side.done) yield side.value;
  }
}
