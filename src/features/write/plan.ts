/** What a write or an undo means to do to one file. Making a plan changes nothing. */
import { basename, dirname, join } from "node:path";
import type { ChangedFile, FileVersion } from "../../analysis/changed-file.ts";
import type { Change } from "../../edit/journal.ts";
import { layoutOf } from "../../edit/layout.ts";
import type { Conflict } from "../../edit/merge.ts";
import { checkWritable, missingFolders } from "../../host/fs/entries.ts";
import { MAX_FILE_BYTES } from "../../host/fs/files.ts";
import { hardLinkIdentity } from "../../host/fs/hard-links.ts";
import { foldName, namesCollide } from "../../host/fs/spelling.ts";
import { skippedFiles } from "../../host/git/paths.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { Hunk } from "../../text/line-diff.ts";
import type { LineRange } from "../../text/ranges.ts";
import { shellQuote } from "../../text/shell.ts";
import { Refusal } from "./refusal.ts";
import { describeSplice, rangeOf } from "./targets.ts";

export const WARNING_CODES = [
  "syntax_error",
  "not_checked",
  "line_numbers",
  "repeated_lines",
  "stray_directive",
  "dropped_decorator",
  "unused_import",
] as const;

export interface Warning {
  code: (typeof WARNING_CODES)[number];
  file: string;
  line: number | null;
  message: string;
}

export interface FilePlan {
  action: "edit" | "create" | "delete" | "move";
  /** As printed; for a move, where the file goes. */
  path: string;
  /** As printed; for a move, where the file was. */
  from?: string;
  /** The end of the path, where the writer gave no more, and gave it for no other file. */
  shortPath?: string;
  /** Empty when the disk holds the result already. */
  changes: Change[];
  /** The content on the disk, and the content to come. */
  before: Uint8Array | undefined;
  after: Uint8Array | undefined;
  /** From `before` to `after`. */
  hunks: Hunk[];
  /** Set when the file is not as the edits knew it: from that content to `before`. */
  drift?: Hunk[];
  /** The lines of `after` that the writer has seen or written. */
  shown: LineRange[];
  warnings: Warning[];
  /** An operation deletes a definition by its name. */
  deletesDefinition?: boolean;
  /** Only a refactoring changes it, so it is counted and gets no line or tag of its own. */
  unnamed?: boolean;
}

/** The graph knows a file by its real path, so that is used and not a link's. */
export function changedFileOf(plan: FilePlan): ChangedFile {
  const versionAt = (moment: "before" | "after"): FileVersion | undefined => {
    const path = plan.changes.find((change) => change[moment] && !change[moment].link)?.path;
    const text = plan[moment] && layoutOf(plan[moment])?.text;
    return path === undefined || text === undefined ? undefined : { path, text };
  };
  const [before, after] = [versionAt("before"), versionAt("after")];
  const path = (after ?? before)?.path ?? plan.path;
  return { path, oldPath: before && before.path !== path ? before.path : undefined, before, after };
}

/** The new lines of each hunk that has any. */
export function newRanges(hunks: readonly Hunk[]): LineRange[] {
  return hunks.flatMap(({ bStart, bEnd }) => (bStart < bEnd ? [{ start: bStart + 1, end: bEnd }] : []));
}

const REASONS: Readonly<Record<Conflict["reason"], string>> = {
  changed: "changed",
  inserted: "other lines were inserted there",
  unsure: "similar lines leave the place in doubt",
  repeated: "some of its new lines are in the file already",
  unparsed: "lines beside it changed, and the file does not parse",
  block: "a line would pass to another block or definition",
  definition: "its definition was changed, moved or added there too",
  syntax: "the two changes do not parse together",
};

/** `since` finishes the sentence "the file has changed since …". */
export function conflictIn(path: string, since: string, conflicts: readonly Conflict[], hint: string): Refusal {
  const places = conflicts.slice(0, 3).map((conflict) => {
    const { start, end, reason } = conflict;
    const why = reason === "changed" && start === end ? "a line beside it changed" : REASONS[reason];
    return `${describeSplice(conflict)}: ${why}`;
  });
  const more = conflicts.length > places.length ? [`${conflicts.length - places.length} more`] : [];
  const where = places.length > 0 ? ` (${[...places, ...more].join("; ")})` : "";
  return new Refusal("conflict", `${formatPath(path)} has changed since ${since}${where}`, {
    hint,
    show: conflicts.map(rangeOf),
  });
}

export function fileExists(path: string, hint: string, show: readonly LineRange[] = []): Refusal {
  return new Refusal("file_exists", `${formatPath(path)} already exists`, { hint, show });
}

/** The changes of all plans, once it is known that each can be made and that no two meet in one file. */
export function checkedChanges(root: string, plans: readonly FilePlan[]): Change[] {
  const changes = plans.flatMap((plan) => plan.changes);
  const owners = new Map<string, Change>();
  for (const change of changes) {
    const { path, before, after } = change;
    for (const identity of [`path ${path}`, ...(before && after ? [hardLinkIdentity(root, path) ?? []].flat() : [])]) {
      const other = owners.get(identity)?.path;
      owners.set(identity, change);
      if (other === undefined) continue;
      const what = other === path ? formatPath(path) : `one file, as ${formatPath(other)} and ${formatPath(path)}`;
      throw new KerfError("overlapping_edits", `two parts of the write change ${what}`, {
        hint: "Put all of a file's operations under one path and one tag, or use two writes",
      });
    }
    if (after && after.bytes.length > MAX_FILE_BYTES) {
      throw new KerfError("limit_exceeded", `${formatPath(path)} would be over ${MAX_FILE_BYTES / 2 ** 20} MB`, {
        hint: "Use a streaming tool such as sed on it",
      });
    }
    checkWritable(root, path);
  }
  const clash = changes.flatMap(({ path }) => missingFolders(root, path)).find((path) => owners.has(`path ${path}`));
  if (clash !== undefined) {
    throw new KerfError("overlapping_edits", `${formatPath(clash)} would be both a file and a folder`, {
      hint: "Rename one of them",
    });
  }
  checkDestinations(root, changes);
  return changes;
}

function checkSpellings(root: string, paths: readonly string[]): void {
  const names = new Set(paths.flatMap((path) => [...missingFolders(root, path), path]));
  for (const alike of Map.groupBy(names, (path) => join(dirname(path), foldName(basename(path)))).values()) {
    for (const [index, first] of alike.slice(0, -1).entries()) {
      const folder = join(root, dirname(missingFolders(root, first)[0] ?? first));
      const second = alike.slice(index + 1).find((other) => namesCollide(folder, basename(first), basename(other)));
      if (second === undefined) continue;
      throw new KerfError(
        "overlapping_edits",
        `${formatPath(first)} and ${formatPath(second)} are one name on this disk`,
        {
          hint: "Choose names that differ by more than case or Unicode form",
        },
      );
    }
  }
}

function checkSparseCheckout(root: string, paths: readonly string[]): void {
  const [hidden] = skippedFiles(root, paths);
  if (hidden === undefined) return;
  throw new KerfError("file_exists", `${formatPath(hidden)} exists in git, outside the sparse checkout`, {
    hint: `Choose another path, or check it out first: git sparse-checkout add ${shellQuote(dirname(hidden))}`,
    details: { path: hidden },
  });
}

/** Refuses a new name that looks free, but would take another file's place. */
function checkDestinations(root: string, changes: readonly Change[]): void {
  const paths = changes.filter(({ before }) => !before).map(({ path }) => path);
  checkSpellings(root, paths);
  checkSparseCheckout(root, paths);
}
