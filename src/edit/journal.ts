/**
 * The record of one write: every entry that it changes, before and after.
 *
 * The same file is the journal while it lies in `pending/` and the undo step
 * once it has moved to `writes/`, so one rename ends a write.
 *
 * Every later release opens this format, and a record with a higher version is refused and left alone. With `HASH` for
 * `contentHash`, the file's name is `HASH(root)-ORDER-ID`, and an undo adds `-ID` of the write that it took back. The
 * file has `kerf-write 1 HASH(rest)\n`, then `headerSchema` as one line of JSON, then each change's bytes before and
 * after. Unknown keys are ignored. In the header, `before` and `after` are `null` where the path does not exist, the
 * bytes of a `link` are its text, and `attributes` has the extended attributes and the ACL, by name, in base64. Without
 * the key `head`, `HEAD` is compared with `after`. The names that `draftOf` gives are part of the format too.
 */
import { basename, dirname, join } from "node:path";
import * as v from "valibot";
import type { Entry } from "../host/fs/entries.ts";
import { flush } from "../host/fs/flush.ts";
import {
  listStateFiles,
  moveStateFile,
  readStateFile,
  sweep,
  sweepIsDue,
  type Bounds,
} from "../host/state/state-files.ts";
import { readableStates, writeStateFile } from "../host/state/state.ts";
import { KerfError, unlessRefused } from "../model/errors.ts";
import { contentHash, hashOfParts } from "../text/hash.ts";
import { compareText } from "../text/strings.ts";

export interface Change {
  /** Relative to the root, with no link among its folders. */
  path: string;
  before: Entry | undefined;
  after: Entry | undefined;
  /** On the new half of a move: the path of the half that goes away. */
  from?: string;
  /** The id of the blob that `HEAD` had for the path when the write was made; `null` when it had none. */
  head?: string | null;
}

export interface Journal {
  id: string;
  root: string;
  changes: Change[];
  /** The folders that the write makes. */
  folders: string[];
  /** The hash of the name of the session that made it, if it had one. */
  session?: string;
}

const FORMAT = 1;
const BOUNDS: Bounds = { bytes: 256 * 2 ** 20, files: 2000, days: 30 };

const sizeSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const entrySchema = v.nullable(
  v.object({
    size: sizeSchema,
    link: v.boolean(),
    mode: v.optional(sizeSchema),
    attributes: v.optional(v.record(v.string(), v.string())),
  }),
);
const headerSchema = v.object({
  id: v.pipe(v.string(), v.hexadecimal()),
  root: v.string(),
  session: v.optional(v.string()),
  folders: v.array(v.string()),
  changes: v.array(
    v.object({
      path: v.string(),
      from: v.optional(v.string()),
      head: v.nullish(v.string()),
      before: entrySchema,
      after: entrySchema,
    }),
  ),
});

function encodeJournal({ id, root, session, folders, changes }: Journal): Uint8Array[] {
  const describe = (entry: Entry | undefined): v.InferOutput<typeof entrySchema> =>
    entry ? { size: entry.bytes.length, link: entry.link, mode: entry.mode, attributes: entry.attributes } : null;
  const listed = changes.map(({ path, from, head, before, after }) => ({
    path,
    from,
    head,
    before: describe(before),
    after: describe(after),
  }));
  const contents = changes.flatMap(({ before, after }) =>
    [before, after].flatMap((entry) => (entry ? [entry.bytes] : [])),
  );
  const header = Buffer.from(`${JSON.stringify({ id, root, session, folders, changes: listed })}\n`);
  const body = [header, ...contents];
  return [Buffer.from(`kerf-write ${FORMAT} ${hashOfParts(body)}\n`), ...body];
}

/** `undefined` when the file is gone or damaged. */
export function readJournal(file: string): Journal | { newerFormat: number } | undefined {
  const stored = readStateFile(file);
  if (!stored) return undefined;
  const body = stored.subarray(stored.indexOf(10) + 1);
  const [, format, hash] = /^kerf-write (\d+)(?: (\w+))?/.exec(stored.toString("latin1", 0, 80)) ?? [];
  if (Number(format) > FORMAT) return { newerFormat: Number(format) };
  if (hash !== contentHash(body)) return undefined;
  let offset = body.indexOf(10) + 1;
  const header = v.safeParse(v.pipe(v.string(), v.parseJson(), headerSchema), body.toString("utf8", 0, offset));
  if (!header.success) return undefined;
  const take = (entry: v.InferOutput<typeof entrySchema>): Entry | undefined =>
    entry
      ? {
          bytes: body.subarray(offset, (offset += entry.size)),
          link: entry.link,
          mode: entry.mode,
          attributes: entry.attributes,
        }
      : undefined;
  const changes = header.output.changes.map((change) => ({
    ...change,
    before: take(change.before),
    after: take(change.after),
  }));
  return { ...header.output, changes };
}

export function newerJournal(what: string, format: number): KerfError {
  return new KerfError("unknown_write", `${what} was recorded by a newer kerf, in format ${format}`, {
    hint: "Run the command with that release",
  });
}

export interface PastWrite {
  file: string;
  /** Orders the writes of one root: the time in milliseconds, raised where needed to follow the write before. */
  order: number;
  id: string;
  /** The write that this one took back. */
  undoes: string | undefined;
}

export function isOfRoot(file: string, root: string): boolean {
  return basename(file).startsWith(`${contentHash(root)}-`);
}

/** Newest first. */
export function pastWrites(root: string): PastWrite[] {
  const name = new RegExp(`^${contentHash(root)}-(\\d+)-([0-9a-f]+)(?:-([0-9a-f]+))?$`);
  return readableStates()
    .flatMap((state) =>
      listStateFiles(join(state, "writes")).flatMap((file) => {
        const [, order, id, undoes] = name.exec(file) ?? [];
        return id === undefined ? [] : [{ file: join(state, "writes", file), order: Number(order), id, undoes }];
      }),
    )
    .sort((a, b) => b.order - a.order || compareText(a.id, b.id));
}

/** Gives the write its id, and leaves its journal pending. The caller holds the root's lock. */
export function openJournal(state: string, write: Omit<Journal, "id">, undoes: string | undefined): [Journal, string] {
  const past = pastWrites(write.root);
  const summary = write.changes.map(({ path, after }) => [path, after && contentHash(after.bytes)]);
  let id = contentHash(JSON.stringify([summary, past[0]?.id])).slice(0, 6);
  while (past.some((other) => other.id === id || other.undoes === id)) id = contentHash(id).slice(0, 6);
  const order = Math.max(Date.now(), (past[0]?.order ?? 0) + 1);
  const name = [contentHash(write.root), order, id, ...(undoes ? [undoes] : [])].join("-");
  const journal = { ...write, id };
  const content = encodeJournal(journal);
  const size = content.reduce((sum, part) => sum + part.length, 0);
  if (sweepIsDue(join(state, "writes"), size)) sweep(join(state, "writes"), BOUNDS);
  // Drafted in writes/, where the sweep takes away whatever a kill leaves.
  const [draft, file] = [join(state, "writes", `${name}.new`), join(state, "pending", name)];
  writeStateFile(draft, content);
  flush([draft]);
  moveStateFile(draft, file);
  flush([dirname(file), state]);
  return [journal, file];
}

export function closeJournal(file: string): void {
  const closed = join(file, "../../writes", basename(file));
  moveStateFile(file, closed);
  // The write has ended whatever comes of this: a journal that comes back only finds its files written.
  unlessRefused(() => flush([dirname(closed), dirname(file)]));
}
