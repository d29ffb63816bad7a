/** The data that `kerf list` gives, and its text form. */
import * as v from "valibot";
import type { Listing } from "../../host/fs/listing.ts";
import { formatPath } from "../../model/address.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { compareText, counted } from "../../text/strings.ts";
import { formatSize, formatTokens } from "../../text/tokens.ts";

const NOT_TEXT = ["binary", "link", "too large", "unreadable"] as const;
/** With fewer entries, a folder's own line costs more than repeating its path. */
const MIN_GROUP = 2;

export interface ListedFile {
  path: string;
  tokens: number;
  /** Why it has no estimate. */
  kind?: (typeof NOT_TEXT)[number];
}

export interface FoldedFolder {
  path: string;
  files: number;
  tokens: number;
}

export interface FileList {
  schema_version: typeof SCHEMA_VERSION;
  files: ListedFile[];
  folded: FoldedFolder[];
  total: { files: number; tokens: number };
  /** The files not named one by one, and the command that names them all. */
  omitted?: { files: number; command: string };
  skipped: Listing["skipped"];
  skipped_count: number;
}

export function fileListSchema(): v.GenericSchema<FileList> {
  const amounts = { files: v.number(), tokens: v.number() };
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    files: v.array(v.object({ path: v.string(), tokens: v.number(), kind: v.optional(v.picklist(NOT_TEXT)) })),
    folded: v.array(v.object({ path: v.string(), ...amounts })),
    total: v.object(amounts),
    omitted: v.optional(v.object({ files: v.number(), command: v.string() })),
    skipped: v.array(v.object({ path: v.string(), reason: v.string() })),
    skipped_count: v.number(),
  });
}

export type ListRow = ListedFile | FoldedFolder;

export const isFolded = (entry: ListRow): entry is FoldedFolder => "files" in entry;
const sortKey = (entry: ListRow): string => (isFolded(entry) ? `${entry.path}/` : entry.path);

export function inOrder(entries: readonly ListRow[]): ListRow[] {
  return entries.toSorted((a, b) => compareText(sortKey(a), sortKey(b)));
}

function entryLine(entry: ListRow, folder: string): string {
  const size = formatSize(entry.tokens);
  const facts = isFolded(entry) ? `${counted(entry.files, "file")} ${size}` : entry.kind ? `(${entry.kind})` : size;
  return `${folder && "  "}${formatPath(sortKey(entry).slice(folder.length))} ${facts}\n`;
}

/** The entries of one folder are indented below its path. */
export function entryLines(entries: readonly ListRow[]): string {
  return [...Map.groupBy(inOrder(entries), ({ path }) => path.slice(0, path.lastIndexOf("/") + 1))]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([folder, own]) =>
      folder === "" || own.length < MIN_GROUP
        ? own.map((entry) => entryLine(entry, ""))
        : [`${formatPath(folder)}\n`, ...own.map((entry) => entryLine(entry, folder))],
    )
    .join("");
}

export function renderFileList({ files, folded, total, omitted, skipped, skipped_count }: FileList): string {
  const narrower = folded.length > 0 ? "open a folder with --scope DIR" : "narrow them with a pattern";
  return [
    entryLines([...files, ...folded]),
    omitted ? `… ${counted(omitted.files, "file")} not named; ${narrower}, or: ${omitted.command}\n` : "",
    ...skipped.map(({ path, reason }) => `skipped ${formatPath(path)}: ${reason}\n`),
    skipped_count > skipped.length ? `… ${skipped_count - skipped.length} more skipped\n` : "",
    total.files > 0 ? `${counted(total.files, "file")}, ${formatTokens(total.tokens)}\n` : "No files.\n",
  ].join("");
}
