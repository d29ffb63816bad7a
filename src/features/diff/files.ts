/** What happened to each file, with the text of both sides wherever it is worth showing. */
import { hunksIn, type ChangedFile, type FileVersion } from "../../analysis/changed-file.ts";
import { lineCounts, type PatchEdit } from "../../analysis/patch.ts";
import { generatedByAttributes } from "../../host/git/attributes.ts";
import { LINK_MODE, SUBMODULE_MODE, type GitEntry, type RawChange } from "../../host/git/changes.ts";
import { contentsOf, type Content } from "../../host/git/contents.ts";
import { isGeneratedText, isLockfile, isTestFile } from "../../languages/classify.ts";
import { isSecretFile } from "../../text/secrets.ts";
import { decodeText, decodeVersions, type TextFile } from "../../text/decoding.ts";
import { compareText } from "../../text/strings.ts";

export const STATUSES = ["added", "deleted", "modified", "renamed"] as const;
export const FILE_KINDS = ["text", "link", "submodule", "binary", "lockfile", "generated", "unread"] as const;

/** Only a file of kind `text` has versions. */
export interface FileChange extends ChangedFile {
  status: (typeof STATUSES)[number];
  kind: (typeof FILE_KINDS)[number];
  /** Lower is more important: source, then tests and documents, then deleted files, then the rest. */
  rank: number;
  added: number;
  removed: number;
  /** Phrases for what the hunks cannot show. */
  notes: string[];
  /** Set when only some of its edits are asked for. */
  edits?: PatchEdit[];
}

export const SOURCE_RANK = 0;
const DOCUMENT_PATH = /(?:^|\/)docs?\/|\.(?:mdx?|rst|txt|snap|csv)$/;
const SHORT_ID = 7;

interface Side extends GitEntry, Content {
  decoded?: TextFile;
}

function turned(before: string | undefined, after: string | undefined, label = ""): string[] {
  if (before === undefined || after === undefined) return [label + (before ?? after)];
  return before === after ? [] : [`${label}${before} -> ${after}`];
}

/** Git may convert line endings on the way in, so those of a file on disk count only when nothing else differs. */
function formNotes(before: Side, after: Side): string[] {
  const [was, is] = [before.decoded, after.decoded];
  if (!was || !is) return [];
  const encoding = ({ encoding, bomBytes }: TextFile): string => encoding + (bomBytes === 3 ? " with BOM" : "");
  const endings = ({ bytes }: Side): string => (bytes?.includes("\r\n") || bytes?.includes("\r\0\n") ? "CRLF" : "LF");
  const ends = ({ text }: TextFile): boolean => text === "" || text.endsWith("\n");
  const notes = [
    ...turned(encoding(was), encoding(is)),
    ...(after.id !== undefined || was.text === is.text ? turned(endings(before), endings(after)) : []),
    ...(ends(was) === ends(is) ? [] : [`final newline ${ends(is) ? "added" : "removed"}`]),
  ];
  const onlyEndings = notes.length === 0 && was.text === is.text && !before.bytes?.equals(after.bytes ?? Buffer.of());
  return onlyEndings ? ["line endings only"] : notes;
}

function kindOf(change: RawChange, sides: Side[], markedGenerated: boolean | undefined): FileChange["kind"] {
  const last = sides.at(-1);
  if (sides.some(({ mode }) => mode === SUBMODULE_MODE)) return "submodule";
  if (isLockfile(change.path) && markedGenerated !== false) return "lockfile";
  if (sides.some(({ bytes }) => !bytes)) return change.lines || change.untracked ? "unread" : "binary";
  if (last?.mode === LINK_MODE) return "link";
  // Git takes any file with a NUL for binary, UTF-16 too. Without one, an attribute said so.
  const marked = !change.lines && !change.untracked && !sides.some(({ bytes }) => bytes?.includes(0));
  if (marked || sides.some(({ decoded }) => !decoded)) return "binary";
  return (markedGenerated ?? isGeneratedText(change.path, last?.decoded?.text ?? "")) ? "generated" : "text";
}

function notesOf(kind: FileChange["kind"], before: Side | undefined, after: Side | undefined): string[] {
  const both = (read: (side: Side) => string | undefined): string[] =>
    turned(before && read(before), after && read(after));
  const mode =
    before && after ? turned(before.mode, after.mode, "mode ") : after?.mode === "100755" ? ["executable"] : [];
  if (kind === "submodule" && before && before.id === after?.id && before.path === after?.path && mode.length === 0)
    return ["uncommitted changes inside"];
  if (kind === "submodule") return [...mode, ...both(({ id }) => id?.slice(0, SHORT_ID) ?? "another commit")];
  if (kind === "link")
    return [...mode, ...both(({ mode, decoded }) => (mode === LINK_MODE ? JSON.stringify(decoded?.text) : "file"))];
  if (kind === "binary") return [...mode, ...both(({ size }) => `${size ?? "?"} bytes`)];
  if (kind === "unread")
    return [
      ...mode,
      [before, after].some((side) => side && side.size === undefined) ? "missing" : "too large or unreadable",
    ];
  return [...mode, ...(kind === "text" && before && after ? formNotes(before, after) : [])];
}

function describe(
  change: RawChange,
  before: Side | undefined,
  after: Side | undefined,
  kind: FileChange["kind"],
): FileChange {
  const { path } = change;
  const renamed = before && after && before.path !== path;
  const version = (side: Side | undefined): FileVersion | undefined =>
    kind === "text" && side?.decoded ? { path: side.path, text: side.decoded.text } : undefined;
  const file: FileChange = {
    path,
    ...(renamed && { oldPath: before.path }),
    status: !before ? "added" : !after ? "deleted" : renamed ? "renamed" : "modified",
    kind,
    rank: kind !== "text" ? 3 : !after ? 2 : isTestFile(path) || DOCUMENT_PATH.test(path) ? 1 : SOURCE_RANK,
    ...((kind !== "submodule" && kind !== "link" && change.lines) || { added: 0, removed: 0 }),
    notes: notesOf(kind, before, after),
    before: version(before),
    after: version(after),
  };
  return kind !== "text" || change.lines ? file : { ...file, ...lineCounts(hunksIn(file)) };
}

/** In order of importance; within a rank the smallest change comes first, so that it is the last to be left out. */
export function fileChanges(root: string, changes: readonly RawChange[], filtered: ReadonlySet<string>): FileChange[] {
  const markedGenerated = generatedByAttributes(root);
  const worthReading = changes.filter(({ path }) => !isLockfile(path) || markedGenerated(path) === false);
  const entries = worthReading.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const contents = contentsOf(
    root,
    entries.filter(({ mode }) => mode !== SUBMODULE_MODE),
  );
  const sidesOf = (change: RawChange): (Side | undefined)[] => {
    const sides = [change.before, change.after].map((entry) => entry && { ...entry, ...contents.get(entry) });
    const [was, is] = sides.map((side) => side?.bytes);
    const decoded = was && is ? decodeVersions(was, is) : [was && decodeText(was), is && decodeText(is)];
    return sides.map((side, at) => side && { ...side, decoded: decoded[at] });
  };
  const files = changes.flatMap((change): FileChange[] => {
    const [before, after] = sidesOf(change);
    if (filtered.has(change.path)) {
      const notes = [`${before ? "may have changed; " : ""}git stores it through a filter`];
      return [{ ...describe(change, before, after, "unread"), added: 0, removed: 0, notes }];
    }
    if (change.untracked && !before && isSecretFile(change.path))
      return [{ ...describe(change, before, after, "unread"), notes: ["untracked, and may hold credentials"] }];
    // Git lists a binary file that was only touched.
    if (
      before?.mode === after?.mode &&
      before?.path === after?.path &&
      after?.bytes &&
      before?.bytes?.equals(after.bytes)
    )
      return [];
    const sides = [before, after].filter((side) => side !== undefined);
    return [describe(change, before, after, kindOf(change, sides, markedGenerated(change.path)))];
  });
  return files.sort(
    (a, b) => a.rank - b.rank || a.added + a.removed - b.added - b.removed || compareText(a.path, b.path),
  );
}
