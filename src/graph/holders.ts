/**
 * Which of the files that hold a name are parsed for its uses.
 *
 * That is all of them, unless the graph has limits and they are far more than an answer could show. Then it is the
 * nearest, and the others are counted. Sizes decide, never time or the cache, so the same source gives the same answer.
 */
import type { Sources } from "../index/sources.ts";
import { closenessTo } from "../languages/modules/system.ts";
import type { Gap } from "../model/graph.ts";
import { compareText, counted } from "../text/strings.ts";
import { COMMON_FILES } from "../text/words.ts";

export interface GraphLimits {
  /** The budget of the answer. */
  tokens: number;
  /** The files that the answer is about, if it leaves out the others. */
  inScope?(path: string): boolean;
  /** Files whose neighbours matter most, besides those of the symbols that are looked up. */
  near?: readonly string[];
}

/** Source that is parsed for one name, when that is not all. */
const MIN_BYTES = 2 ** 21;
const BYTES_PER_TOKEN = 256;
/** Up to this many times as much is parsed whole, since a complete answer is worth a wait. */
const PATIENCE = 8;
/** So few files are parsed whatever their size. */
const FEW_FILES = 50;
const FREQUENT_FILES = 20;

/** Which files a symbol's scope leaves out. */
export type OutOfReach = (path: string) => boolean;

export class Holders {
  readonly near: Set<string>;
  readonly #sources: Sources;
  readonly #limits: GraphLimits | undefined;
  readonly #owners = new Set<string>();
  #leftImporters: string[] = [];
  readonly #chosen = new Map<string, readonly string[]>();

  constructor(sources: Sources, limits: GraphLimits | undefined) {
    this.#sources = sources;
    this.#limits = limits;
    this.near = new Set(limits?.near);
  }

  /** From now on, the files near this one come early, and before them those that name this owner. `false` if they did. */
  favour(path: string, owner: string | undefined): boolean {
    if (this.near.has(path) && (owner === undefined || this.#owners.has(owner))) return false;
    this.near.add(path);
    if (owner !== undefined) this.#owners.add(owner);
    this.#chosen.clear();
    return true;
  }

  /** Whether there are limits, and enough files hold a name for a shortcut to pay. */
  isFrequent(name: string): boolean {
    return this.#limits !== undefined && this.#sources.isHeldByOver(name, FREQUENT_FILES);
  }

  /** Whether there are limits, and they forbid a look at all that may declare a name. */
  isCommon(name: string): boolean {
    return this.#limits !== undefined && this.#sources.isHeldByOver(name, COMMON_FILES);
  }

  /** As many of these files as may be parsed, sorted. */
  afford(paths: readonly string[]): readonly string[] {
    if (!this.#limits || paths.length <= FEW_FILES) return paths;
    const { tokens, inScope = () => true } = this.#limits;
    const most = Math.max(MIN_BYTES, tokens * BYTES_PER_TOKEN);
    const sizes = this.#sources.sizes(paths);
    const total = (counts: (path: string) => boolean): number =>
      paths.reduce((sum, path, index) => sum + (counts(path) ? (sizes[index] ?? 0) : 0), 0);
    if (total(() => true) <= most * PATIENCE) return paths;
    if (total(inScope) <= most * PATIENCE) return paths.filter((path) => inScope(path) || this.near.has(path));
    const owning = new Set([...this.#owners].flatMap((owner) => this.#sources.holding(owner)));
    const near = [...this.near].sort();
    const ranked = paths.map((path, index) => ({
      path,
      size: sizes[index] ?? 0,
      tier: this.near.has(path) ? 4 : 2 * Number(inScope(path)) + Number(owning.has(path)),
      near: closenessTo(near, path),
    }));
    let used = 0;
    return ranked
      .sort((a, b) => b.tier - a.tier || b.near - a.near)
      .filter(({ size }) => (used += size) - size < most)
      .map(({ path }) => path)
      .sort();
  }

  of(name: string, isOutOfReach?: OutOfReach): readonly string[] {
    if (isOutOfReach) return this.#sources.holding(name).filter((path) => !isOutOfReach(path));
    return this.#chosen.getOrInsertComputed(name, () => this.afford(this.#sources.holding(name)));
  }

  /** `afford` for the files that may import a folder. */
  importersAmong(paths: readonly string[]): readonly string[] {
    const chosen = this.afford(paths);
    this.#leftImporters = [...new Set(paths).difference(new Set(chosen))];
    return chosen;
  }

  /** What has been left out so far. A use may hide behind any of those names: its own, an alias or its module's. */
  gaps(): Gap[] {
    const gapOf = (left: readonly string[], what: string): Gap => ({
      file: left[0] ?? "",
      kind: "skipped",
      fileCount: left.length,
      message: `${what} ${counted(left.length, "file")} that were counted and not analysed; for more, give kerf refs a folder or a larger --budget`,
    });
    const cut = [...this.#chosen].filter(([name, { length }]) => length < this.#sources.holding(name).length);
    return [
      ...cut
        .sort(([a], [b]) => compareText(a, b))
        .map(([name, chosen]) => {
          const left = [...new Set(this.#sources.holding(name)).difference(new Set(chosen))];
          const times = this.#sources.count(name, left).reduce((sum, count) => sum + count, 0);
          return gapOf(left, `${name} stands ${counted(times, "more time")} in`);
        }),
      ...(this.#leftImporters.length > 0 ? [gapOf(this.#leftImporters, "imports may stand in")] : []),
    ];
  }
}
