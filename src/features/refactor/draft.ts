/**
 * The project as a write leaves it, step by step, before anything is on the disk.
 *
 * It starts with the write's ordinary edits laid over the disk. Each refactoring reads it as a `SourceTree` and adds its
 * own changes, so the next one sees them. A file is read once, so offsets that were found in it stay true; whether the
 * disk still holds that content is checked at the end.
 */
import { hunksOf, layoutOf, linesOf, spliceBytes } from "../../edit/layout.ts";
import { splicesOf } from "../../edit/edit-splices.ts";
import { firstOverlap, sortedEdits, type TextEdit } from "../../text/text-edits.ts";
import { encodeUnicode } from "../../edit/encoder.ts";
import { isOccupied, readEntry, writablePath, type WritablePath } from "../../host/fs/entries.ts";
import { overlaid } from "../../host/fs/overlay.ts";
import { diskTree, type SourceTree } from "../../host/fs/tree.ts";
import { fileNotFound } from "../../host/fs/workspace.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { carryRanges, diffLines, type Hunk } from "../../text/line-diff.ts";
import { decodeText } from "../../text/decoding.ts";
import { compareText } from "../../text/strings.ts";
import { fileExists, newRanges, type FilePlan } from "../write/plan.ts";
import { moveChanges, respelled } from "../write/write-plan.ts";

interface DraftFile {
  /** Where it is on the disk; absent for a new file. */
  origin?: string;
  /** The ordinary edits that it started from. */
  plan?: FilePlan;
  bytes: Uint8Array;
  /** A refactoring has changed or moved it. */
  refactored: boolean;
}

/** A file changed on the disk while the write was being planned. */
export class StaleDraft extends KerfError {}

export class DraftTree {
  readonly root: string;
  readonly #disk: SourceTree;
  readonly #plans: readonly FilePlan[];
  /** What was read from the disk. */
  readonly #seen = new Map<string, Buffer | undefined>();
  /** By the path that each has now. */
  readonly #files = new Map<string, DraftFile>();
  readonly #gone = new Set<string>();

  constructor(root: string, plans: readonly FilePlan[]) {
    this.root = root;
    this.#disk = diskTree(root);
    this.#plans = plans;
    for (const own of plans) {
      // A plan that also moves a link cannot be taken over, so a refactoring of its file is refused as an overlap.
      const plan = own.changes.some(({ after }) => after?.link) ? undefined : own;
      for (const { path, before, after, from } of own.changes) {
        if (!after) this.#gone.add(path);
        else if (!after.link)
          this.#files.set(path, { origin: before ? path : from, plan, bytes: after.bytes, refactored: false });
      }
    }
  }

  /** The files as they stand now. Ask again after a change. */
  tree(): SourceTree {
    return overlaid(this.#disk, this.#gone, [...this.#files.keys()], (paths) => this.read(paths));
  }

  read(paths: readonly string[]): (Buffer | undefined)[] {
    const unread = paths.filter((path) => !this.#files.has(path) && !this.#gone.has(path) && !this.#seen.has(path));
    for (const [index, bytes] of this.#disk.read(unread).entries()) this.#seen.set(unread[index] ?? "", bytes);
    return paths.map((path) => {
      const bytes = this.#files.get(path)?.bytes;
      if (bytes) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      return this.#gone.has(path) ? undefined : this.#seen.get(path);
    });
  }

  /** `undefined` for a file that is missing, unreadable or binary. */
  text(path: string): string | undefined {
    const [bytes] = this.read([path]);
    return bytes && decodeText(bytes)?.text;
  }

  /** Whether anything has this path, be it ignored or a folder. */
  has(path: string): boolean {
    return this.#files.has(path) || (!this.#gone.has(path) && isOccupied(this.root, path));
  }

  #take(path: string): DraftFile {
    const [bytes] = this.read([path]);
    if (!bytes) {
      if (!this.has(path)) throw fileNotFound(path);
      readEntry(this.root, path); // It says why, where the cause is the file's size or permissions.
      throw new KerfError("not_a_file", `${formatPath(path)} is not a regular file`);
    }
    const file = this.#files.getOrInsert(path, { origin: path, bytes, refactored: true });
    file.refactored = true;
    return file;
  }

  /** Gives the lines that changed. */
  edit(path: string, edits: readonly TextEdit[]): Hunk[] {
    const [bytes] = this.read([path]);
    const layout = bytes && layoutOf(bytes);
    const sorted = sortedEdits(edits);
    if (!layout || firstOverlap(sorted)) throw new Error(`the edits that were planned for ${path} cannot be made`);
    const splices = splicesOf(layout.text, sorted);
    if (splices.length === 0) return [];
    try {
      this.#take(path).bytes = spliceBytes(layout, splices);
    } catch (error) {
      if (!(error instanceof KerfError)) throw error;
      throw new KerfError(error.code, `in ${formatPath(path)}, ${error.message}`, error.extras);
    }
    return hunksOf(splices);
  }

  #checkFree(path: string): void {
    if (this.has(writablePath(this.root, path).entry)) throw fileExists(path, "Choose another destination");
  }

  /** `like` is a file whose line endings the new one takes. */
  create(path: string, text: string, like?: string): void {
    this.#checkFree(path);
    const isCrlf = like !== undefined && this.read([like])[0]?.includes("\r\n");
    const bytes = encodeUnicode(isCrlf ? text.replaceAll("\n", "\r\n") : text, "utf-8");
    this.#files.set(path, { bytes, refactored: true });
  }

  move(from: string, to: string): void {
    // On a disk that ignores case, Button.tsx is found to be button.tsx itself.
    if (writablePath(this.root, to).entry !== from) this.#checkFree(to);
    this.#files.set(to, this.#take(from));
    this.#files.delete(from);
    this.#gone.add(from);
  }

  #destination(path: string, origin: string | undefined): WritablePath {
    const found = writablePath(this.root, path);
    return found.entry === origin && path !== origin ? respelled(this.root, path, found) : found;
  }

  #planOf(path: string, { origin, plan, bytes }: DraftFile): FilePlan {
    const place = this.#destination(path, origin);
    const before = origin === undefined ? undefined : readEntry(this.root, origin);
    const read = origin === undefined ? undefined : (plan?.before ?? this.#seen.get(origin));
    if (read && (!before || Buffer.compare(read, before.bytes) !== 0)) {
      throw new StaleDraft("conflict", `another program keeps changing ${formatPath(origin ?? path)}`, {
        hint: "Send the same command again when it has finished",
      });
    }
    const lines = linesOf(bytes);
    const hunks = diffLines(linesOf(before?.bytes), lines);
    const isSame = before !== undefined && Buffer.compare(before.bytes, bytes) === 0;
    const edit: FilePlan = {
      action: before ? "edit" : "create",
      path: place.shown,
      changes: isSame ? [] : [{ path: place.entry, before, after: { link: false, ...before, bytes } }],
      before: before?.bytes,
      after: bytes,
      hunks,
      drift: plan?.drift,
      shown: plan ? carryRanges(diffLines(linesOf(plan.after), lines), [...plan.shown, ...newRanges(plan.hunks)]) : [],
      warnings: plan?.warnings ?? [],
      unnamed: !plan,
    };
    if (origin === undefined || origin === place.entry) return edit;
    const changes = moveChanges(this.root, writablePath(this.root, origin), place, edit);
    return { ...edit, action: "move", from: origin, changes };
  }

  /** What the whole write does to each file. Throws `StaleDraft`. */
  plans(): FilePlan[] {
    const refactored = [...this.#files].filter(([, file]) => file.refactored).sort(([a], [b]) => compareText(a, b));
    const replaced = new Set(refactored.map(([, { plan }]) => plan));
    return [
      ...this.#plans.filter((plan) => !replaced.has(plan)),
      ...refactored.map(([path, file]) => this.#planOf(path, file)),
    ];
  }
}
