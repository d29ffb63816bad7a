/**
 * Goes through many files without holding the facts of all.
 *
 * What is worked out for a file's calls is dropped soon after the file. When the facts at hand outgrow their allowance,
 * all are released, and a file that is asked for again is a new `ParsedFile` with new nodes. So whatever outlives a
 * file's turn must be known by its id.
 */
import { collectYoungGarbage } from "../host/process/heap.ts";
import type { Sources } from "../index/sources.ts";
import type { ParsedFile } from "../resolve/parsed-file.ts";
import type { Loader } from "./loader.ts";

const DEFAULT_MEGABYTES = 600;
/** A tree that does not fit has to be unpacked again for each pass anyway, so it then gets only this share. */
const LATER_SHARE = 1 / 2;
/** Source that has been read is shelved once it comes to this share of the allowance. */
const SOURCE_SHARE = 1 / 7;
/** The work on this share of the allowance is dropped together, while it is still cheap to collect. */
const SHED_SHARE = 1 / 50;
/**
 * Files may need more than the allowance between them. Then nothing is released before this share of what is at hand has
 * had its turn, so that loading it again costs a bounded multiple of the work.
 */
const MIN_DONE_SHARE = 1 / 12;
/** Files are read so many at a time, and parsed side by side once they come to so many bytes. */
const [STRIDE, BATCH_BYTES] = [250, 2 ** 24];

export class Passes {
  readonly #loader: Loader;
  readonly #sources: Sources;
  readonly #mayRelease: boolean;
  readonly #firstAllowed = (Number(process.env.KERF_GRAPH_MEMORY) || DEFAULT_MEGABYTES) * 2 ** 20;
  #allowed = this.#firstAllowed;
  /** The weight of the files that have had their turn since each of these. */
  readonly #doneSince = { shed: 0, release: 0 };

  constructor(loader: Loader, sources: Sources, mayRelease: boolean) {
    this.#loader = loader;
    this.#sources = sources;
    this.#mayRelease = mayRelease;
  }

  /** Says that a file has had its turn. */
  finish(path: string): void {
    const [loader, done] = [this.#loader, this.#doneSince];
    done.shed += loader.weightOf(path);
    done.release += loader.weightOf(path);
    if (done.shed <= this.#allowed * SHED_SHARE) return;
    const held = loader.shed();
    done.shed = 0;
    if (this.#mayRelease && held > this.#allowed && done.release > held * MIN_DONE_SHARE) {
      loader.release();
      Bun.gc(true);
      done.release = 0;
      this.#allowed = this.#firstAllowed * LATER_SHARE;
    } else collectYoungGarbage();
  }

  /** Gives the paths a batch at a time, once those files are parsed. */
  async *batches(paths: readonly string[]): AsyncGenerator<string[]> {
    for (let from = 0, end = 0, read = 0; end < paths.length; from = end) {
      for (const full = read + BATCH_BYTES; read < full && end < paths.length; end++) {
        if (end % STRIDE === 0) this.#loader.fetch(paths.slice(end, end + STRIDE));
        read += this.#loader.fetch(paths.slice(end, end + 1));
      }
      const batch = paths.slice(from, end);
      await this.#loader.load(batch);
      yield batch;
      if (batch.length === paths.length) return;
      this.#sources.forgetTexts();
      // Data may be long and give next to no facts.
      if (read <= this.#allowed * SOURCE_SHARE) continue;
      this.#sources.shelve();
      read = 0;
    }
  }

  /** For files that have been parsed. */
  *each(paths: Iterable<string>): Generator<ParsedFile, undefined> {
    for (const path of paths) {
      yield this.#loader.file(path) as ParsedFile;
      this.finish(path);
    }
  }

  /** Like `each`, for any files of the graph. */
  async *parsing(paths: readonly string[]): AsyncGenerator<ParsedFile> {
    for await (const batch of this.batches(paths)) yield* this.each(batch);
  }
}
