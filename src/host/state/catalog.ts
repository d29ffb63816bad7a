/**
 * A digest of each file of a tree, kept between commands so that a question need not read what has not changed.
 *
 * A catalog is the segments that carry its name. A digest counts while its file has the stamp that it had before it was
 * read. Other files are loose: whoever asks has to read them. When enough are, they go into a new segment. Segments are
 * only ever added whole and removed, so processes need no lock, and the loss of one only makes its files loose.
 *
 * Stamps differ between worktrees, but most contents do not. So before many files are digested, they are hashed, which
 * is several times as fast, and the segments that another worktree made of the same contents are borrowed.
 */
import { statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { unlessRefused } from "../../model/errors.ts";
import { contentHash } from "../../text/hash.ts";
import { placeIn, placesIn } from "../../text/sorted.ts";
import type { DigestKind } from "../fs/digests.ts";
import { MAX_FILE_BYTES, peekFile } from "../fs/files.ts";
import { DIGEST_SCAN, STAMP_SCAN, startScan } from "../fs/scans.ts";
import { copyStamp, isSettled, sameStamp, sizeAt, STAMP_LENGTH, stampAt } from "../fs/stamps.ts";
import { commonGitDirectory, workTreeOf } from "../git/work-tree.ts";
import { readAsset } from "./assets.ts";
import { cachedEntry, cacheEntry } from "./cache.ts";
import { CatalogSegment, columnsFileOf, packSegment, type SegmentEntry } from "./segment.ts";
import { DAY_MS, listStateFiles, removeStateFile, sweep, touchStateFile, type Bounds } from "./state-files.ts";
import { readableStates, writableState, writeStateFile } from "./state.ts";

const FOLDER = "catalogs";
const BOUNDS: Bounds = { bytes: 2 ** 30, files: 1000, days: 30 };
/** Opening a file costs as much as reading this many bytes. All sizes below count it. */
const OPEN_BYTES = 8 * 2 ** 10;
/** Less than this is read in about a millisecond, and is not worth a segment. */
const MIN_SEGMENT_BYTES = 2 ** 20;
const MAX_SEGMENT_BYTES = 2 ** 28;
/** Digesting less than this costs less than looking for a lender. */
const MIN_BORROWED_BYTES = 2 ** 23;
/** What hashing a file costs, as a share of digesting it. */
const HASHING_SHARE = 0.25;
/** Edits leave many small segments, which are then made into one. */
const SMALL_SEGMENT_BYTES = 2 ** 25;
const MAX_SMALL_SEGMENTS = 8;
/** Measuring less than this again costs less than remembering. */
const MIN_RECALLED_BYTES = 2 ** 19;

/** A segment, as far as it holds for the files in question. */
interface Part {
  segment: CatalogSegment;
  /** For each of its entries, the file's place among the paths, or -1. */
  places: Int32Array;
  /** The entries that have one. */
  entries: Int32Array;
  /** Most of it is about files that have changed or gone, or that another segment has too. */
  isSpent: boolean;
}

/** The stored segments of a catalog, before it is known which files are asked about. */
export class StoredCatalog {
  readonly root: string;
  readonly kind: DigestKind;
  readonly name: string;
  readonly segments: CatalogSegment[];
  /** No stamp is taken before this time. */
  readonly openedAt = Date.now();
  /** For each segment, gives the stamps that its files have now. */
  #stamping: (() => Float64Array[])[] = [];
  readonly #ahead = new Map<CatalogSegment | undefined, Float64Array>();

  constructor(root: string, kind: DigestKind) {
    [this.root, this.kind] = [root, kind];
    this.name = `${contentHash(`${root} ${readAsset("catalog-version")}`)}-${kind}-`;
    this.segments = readableStates()
      .flatMap((place) => listStateFiles(join(place, FOLDER)).map((name) => join(place, FOLDER, name)))
      .filter((file) => this.owns(basename(file)))
      .sort()
      .flatMap((file) => CatalogSegment.open(file) ?? []);
  }

  owns(name: string): boolean {
    return name.startsWith(this.name) && !name.endsWith(".tmp");
  }

  /** The same in the names of all worktrees' segments of this kind. */
  #family(): string {
    const top = workTreeOf(this.root) ?? this.root;
    const place = `${commonGitDirectory(top) ?? top} ${relative(top, this.root)}`;
    return contentHash(`${place} ${this.kind} ${readAsset("catalog-version")}`).slice(0, 16);
  }

  newName(): string {
    return `${this.name}${this.#family()}-${Bun.randomUUIDv7()}`;
  }

  /** The segments that other worktrees made, where this one would store its own. */
  *lenders(): Generator<CatalogSegment> {
    const [state, family] = [writableState(), this.#family()];
    for (const name of state === undefined ? [] : listStateFiles(join(state, FOLDER)).sort()) {
      const file = join(state ?? "", FOLDER, name);
      const isOthers = name.includes(family) && !name.startsWith(this.name) && !name.endsWith(".tmp");
      const segment = isOthers && columnsFileOf(file) === file ? CatalogSegment.open(file) : undefined;
      if (segment) yield segment;
    }
  }

  /** For a question about the whole tree: other threads stamp the files that it had, while this one lists those that it has. */
  stampAhead(): this {
    this.#stamping = this.segments.map(({ paths }) => startScan(STAMP_SCAN, this.root, paths, undefined));
    return this;
  }

  /** Known only for the files that were stamped ahead. */
  isGone(segment: CatalogSegment, entry: number): boolean {
    const stamps = this.#ahead.get(segment);
    return stamps !== undefined && !sameStamp(stamps, entry, segment.stamps, entry);
  }

  /** `placesOf` says, for each segment, where its entries stand among the paths. */
  stampsOf(paths: readonly string[], placesOf: readonly Int32Array[]): Float64Array {
    const stamps = new Float64Array(paths.length * STAMP_LENGTH);
    const isStamped = new Uint8Array(paths.length);
    const take = (runs: Float64Array[], places: ArrayLike<number>): Float64Array => {
      const taken = new Float64Array(Bun.concatArrayBuffers(runs));
      for (let index = 0; index < places.length; index++) {
        const place = places[index] as number;
        if (place < 0) continue;
        copyStamp(taken, index, stamps, place);
        isStamped[place] = 1;
      }
      return taken;
    };
    // The other threads began with the first, so this one begins with the last.
    for (const [index, complete] of [...this.#stamping.entries()].reverse())
      this.#ahead.set(this.segments[index], take(complete(), placesOf[index] ?? []));
    const others = placesWith(isStamped, 0);
    const unstamped = others.map((place) => paths[place] ?? "");
    take(startScan(STAMP_SCAN, this.root, unstamped, undefined)(), others);
    return stamps;
  }
}

function placesWith(flags: Uint8Array, flag: 0 | 1): number[] {
  const places: number[] = [];
  for (let place = -1; (place = flags.indexOf(flag, place + 1)) >= 0;) places.push(place);
  return places;
}

export class Catalog {
  /** `fill` stopped at its limit. */
  isCutShort = false;
  readonly #stored: StoredCatalog;
  readonly #paths: readonly string[];
  readonly #stamps: Float64Array;
  /** For each path, 1 if a part has it. */
  readonly #covered: Uint8Array;
  #parts: Part[] = [];
  #loose: number[] | undefined;

  /** `paths` are sorted. */
  constructor(stored: StoredCatalog, paths: readonly string[]) {
    [this.#stored, this.#paths] = [stored, paths];
    this.#covered = new Uint8Array(paths.length);
    const places = stored.segments.map((segment) => placesIn(paths, segment.paths));
    this.#stamps = stored.stampsOf(paths, places);
    for (const [index, segment] of stored.segments.entries()) this.#add(segment, places[index] as Int32Array);
  }

  #add(segment: CatalogSegment, places: Int32Array): void {
    const entries = new Int32Array(places.length);
    let [count, spent] = [0, 0];
    for (let entry = 0; entry < places.length; entry++) {
      const place = places[entry] as number;
      if (place < 0) {
        if (this.#stored.isGone(segment, entry)) spent++;
      } else if (this.#covered[place] || !sameStamp(this.#stamps, place, segment.stamps, entry)) {
        places[entry] = -1;
        spent++;
      } else {
        this.#covered[place] = 1;
        entries[count++] = entry;
      }
    }
    this.#parts.push({ segment, places, entries: entries.subarray(0, count), isSpent: spent * 2 > places.length });
    this.#loose = undefined;
  }

  #loosePlaces(): number[] {
    return (this.#loose ??= placesWith(this.#covered, 0));
  }

  #costAt(place: number): number {
    return OPEN_BYTES + sizeAt(this.#stamps, place);
  }

  #costOf(places: readonly number[]): number {
    return places.reduce((sum, place) => sum + this.#costAt(place), 0);
  }

  /** Whether a file is loose, and can be given a digest now. */
  #isFit(place: number): boolean {
    return (
      this.#covered[place] === 0 &&
      isSettled(this.#stamps, place, this.#stored.openedAt) &&
      sizeAt(this.#stamps, place) <= MAX_FILE_BYTES
    );
  }

  #fitPlaces(): number[] {
    return this.#loosePlaces().filter((place) => this.#isFit(place));
  }

  /** Removes the segments that are not worth their upkeep, and marks the others as in use. */
  #tidy(): void {
    const isSmall = ({ segment: { paths, stamps }, entries }: Part): boolean =>
      entries.length > 0 &&
      paths.length * OPEN_BYTES < SMALL_SEGMENT_BYTES &&
      paths.reduce((sum, _, entry) => sum + sizeAt(stamps, entry), 0) < SMALL_SEGMENT_BYTES;
    const small = this.#parts.length > MAX_SMALL_SEGMENTS ? this.#parts.filter(isSmall) : [];
    this.#parts = this.#parts.filter((part) => {
      const { segment, places, entries, isSpent } = part;
      const isKept = !isSpent && !(small.length > MAX_SMALL_SEGMENTS && small.includes(part));
      unlessRefused(() => {
        if (!isKept) removeStateFile(segment.file);
        else if (entries.length > 0 && Date.now() - statSync(segment.file).mtimeMs > DAY_MS)
          for (const file of [segment.file, columnsFileOf(segment.file)]) touchStateFile(file);
      });
      if (!isKept) for (const entry of entries) this.#covered[places[entry] as number] = 0;
      return isKept;
    });
    this.#loose = undefined;
  }

  #digest(places: readonly number[]): void {
    const paths = places.map((place) => this.#paths[place] ?? "");
    const entries = startScan(DIGEST_SCAN, this.#stored.root, paths, this.#stored.kind)()
      .flat()
      .flatMap((digest, index): SegmentEntry[] =>
        digest ? [{ ...digest, path: paths[index] ?? "", stamp: stampAt(this.#stamps, places[index] ?? 0) }] : [],
      );
    if (entries.length === 0) return;
    const name = this.#stored.newName();
    this.#store(name, packSegment(name, entries));
  }

  /** Takes a segment if most of it holds for loose files here, and gives the bytes that were hashed to find out. */
  #borrow(lender: CatalogSegment): number {
    const places = placesIn(this.#paths, lender.paths);
    const placeOf = (entry: number): number => places[entry] ?? -1;
    const alike = [...places.keys()].filter(
      (entry) => this.#isFit(placeOf(entry)) && sizeAt(this.#stamps, placeOf(entry)) === sizeAt(lender.stamps, entry),
    );
    if (alike.length * 2 <= places.length) return 0;
    const paths = alike.map((entry) => lender.paths[entry] ?? "");
    const digests = startScan(DIGEST_SCAN, this.#stored.root, paths, undefined)().flat();
    const same = alike.filter((entry, index) => digests[index]?.hash === lender.hashes[entry]);
    const stamps = new Float64Array(lender.stamps.length).fill(NaN);
    for (const entry of same) copyStamp(this.#stamps, placeOf(entry), stamps, entry);
    if (same.length * 2 > places.length) this.#store(...lender.lent(this.#stored.newName(), stamps));
    return this.#costOf(alike.map(placeOf));
  }

  /** With nowhere to store it, the segment lasts as long as this catalog. */
  #store(name: string, bytes: Buffer): void {
    const state = writableState();
    const file = join(state ?? "", FOLDER, name);
    const stored =
      state &&
      unlessRefused(() => {
        writeStateFile(file, bytes);
        sweep(join(state, FOLDER), BOUNDS, (other) => this.#stored.owns(other));
        return CatalogSegment.open(file);
      });
    const segment = stored || new CatalogSegment(file, bytes);
    this.#add(segment, placesIn(this.#paths, segment.paths));
  }

  /** Digests loose files, up to about this many bytes of them. */
  fill(maxBytes = Infinity): this {
    this.#tidy();
    if (maxBytes === 0) return this;
    let [batch, bytes, total] = [[] as number[], 0, 0];
    const isMuchLeft = (): boolean => this.#costOf(this.#fitPlaces()) >= MIN_BORROWED_BYTES;
    for (const lender of isMuchLeft() ? this.#stored.lenders() : []) {
      total += this.#borrow(lender) * HASHING_SHARE;
      if (total >= maxBytes) {
        this.isCutShort = isMuchLeft();
        return this;
      }
    }
    const fit = this.#fitPlaces();
    for (const place of fit) {
      batch.push(place);
      bytes += this.#costAt(place);
      if (bytes < MAX_SEGMENT_BYTES && place !== fit.at(-1)) continue;
      if ((total += bytes) >= MIN_SEGMENT_BYTES) this.#digest(batch);
      this.isCutShort = total >= maxBytes && place !== fit.at(-1);
      if (total >= maxBytes) break;
      [batch, bytes] = [[], 0];
    }
    return this;
  }

  /** The files that have no digest, sorted. */
  get loose(): string[] {
    return this.#loosePlaces().map((place) => this.#paths[place] ?? "");
  }

  /** The files whose filters have all the keys of one of these lists, and the loose ones, sorted. */
  having(...alternatives: (readonly number[])[]): string[] {
    const found = new Uint8Array(this.#paths.length);
    for (const place of this.#loosePlaces()) found[place] = 1;
    for (const keys of alternatives)
      for (const { segment, places, entries } of this.#parts)
        for (const entry of segment.having(keys, entries)) found[places[entry] as number] = 1;
    return placesWith(found, 1).map((place) => this.#paths[place] ?? "");
  }

  /** The value of each file's digest, in the order of the paths. A loose file has none. */
  values(): (number | undefined)[] {
    const values: (number | undefined)[] = this.#paths.map(() => undefined);
    for (const { segment, places, entries } of this.#parts)
      for (const entry of entries) values[places[entry] as number] = segment.values[entry];
    return values;
  }

  /**
   * A number that depends on a file's path and content alone, for those of these files where remembering it pays.
   * `question` must say all that `measure` does. Each file is read here, after it was stamped, so what is remembered is
   * never older than its stamp.
   */
  recall(
    question: string,
    paths: readonly string[],
    measure: (bytes: Buffer, path: string) => number,
  ): Map<string, number> {
    const answers = new Map<string, number>();
    if (this.#costOf(paths.map((path) => placeIn(this.#paths, path))) < MIN_RECALLED_BYTES) return answers;
    for (const { segment, places } of this.#parts) {
      const asked = paths.map((path) => placeIn(segment.paths, path)).filter((entry) => (places[entry] ?? -1) >= 0);
      if (asked.length === 0) continue;
      const key = contentHash(`${basename(segment.file)} ${question}`);
      const known = new Map<number, number>(JSON.parse(cachedEntry(key)?.toString() ?? "[]"));
      const unknown = asked.filter((entry) => !known.has(entry));
      for (const entry of unknown) {
        const path = segment.paths[entry] ?? "";
        const bytes = peekFile(this.#stored.root, path);
        if (bytes) known.set(entry, measure(bytes, path));
      }
      if (unknown.length > 0) cacheEntry(key, Buffer.from(JSON.stringify([...known])));
      for (const entry of asked) if (known.has(entry)) answers.set(segment.paths[entry] ?? "", known.get(entry) ?? 0);
    }
    return answers;
  }
}
