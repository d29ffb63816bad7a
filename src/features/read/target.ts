/**
 * Opens one address and chooses how to show it.
 *
 * A target can be shaped to any budget, any number of times;
 * only `deliver` records what was shown. The parser is loaded only for a symbol,
 * an outline or stripping.
 */
import { peekTag, saveSnapshot, tagShown } from "../../edit/snapshots.ts";
import { readProjectFile } from "../../host/fs/files.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import type { Seen, SessionMemory } from "../../host/state/sessions.ts";
import type { SourceText } from "../../index/outlines.ts";
import { formatRange, type Selector } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { Outline } from "../../model/outline.ts";
import { FOR_TEXT, type Budget } from "../../text/budget.ts";
import { conflictsIn } from "../../text/conflicts.ts";
import { mergeRanges, type LineRange } from "../../text/ranges.ts";
import { decodeText, encodingDoubt } from "../../text/decoding.ts";
import { Lines } from "../../text/lines.ts";
import { estimateTokens } from "../../text/tokens.ts";
import { excerpt, glimpse, rowsOf, rowsWithout, wholeExcerpt, type Frame, type Rows } from "./excerpt.ts";
import { extentOf, type OutlinedFile } from "./extent.ts";
import type { Known } from "./history.ts";
import type { ReadPlace } from "./locate.ts";
import { commandFor, type Omission, type Reading } from "./reading.ts";
import type { Revision } from "./revision.ts";

const SIGNATURES: readonly [RegExp, string][] = [
  [/^89504e47/, "PNG image"],
  [/^ffd8ff/, "JPEG image"],
  [/^47494638/, "GIF image"],
  [/^52494646.{8}57454250/, "WebP image"],
  [/^25504446/, "PDF document"],
  [/^504b0304/, "ZIP archive"],
  [/^1f8b/, "gzip archive"],
  [/^7f454c46/, "ELF program"],
  [/^cffaedfe/, "Mach-O program"],
  [/^0061736d/, "WebAssembly module"],
  [/^53514c697465/, "SQLite database"],
  [/^774f46(?:46|32)/, "web font"],
];

/** Names the common kinds of binary file by their first bytes. */
function binaryFormat(bytes: Buffer): string | undefined {
  const opening = bytes.toString("hex", 0, 12);
  return SIGNATURES.find(([signature]) => signature.test(opening))?.[1];
}

export const MODES = ["auto", "full", "outline", "stripped"] as const;
export type ReadMode = (typeof MODES)[number];

const AUTO_FULL_TOKENS = 6000;
const LONE_RETURNS = "its lines end in a lone CR, which starts no line, so it counts as one";

export interface ReadOptions {
  mode: ReadMode;
  since?: string;
  memory?: SessionMemory;
  /** Print lines that the session already knows. */
  again?: boolean;
  /** Lines to add above and below a range or a symbol. */
  context?: number;
  /** Lines stand for the definition around them. */
  enclosing?: boolean;
  revision?: Revision;
  /** No budget was given, so a long outline, and a long doc in a definition, are kept short. */
  brief?: boolean;
  /** Once all targets are open: the workspace if there is only one, which no other can crowd out or need the parser after. */
  ifLone(): Workspace | undefined;
  print(reading: Reading): string;
  parse(file: SourceText): Promise<Outline | undefined>;
}

type Shape = (budget: Budget) => Reading | Promise<Reading>;

export interface OpenedAddress {
  shape: Shape;
  /** Stores the snapshot for a reading that will be printed, and gives it with its final tag. */
  deliver(reading: Reading): Reading;
}

export interface OpenFile extends Frame, Omit<OutlinedFile, "base"> {
  bytes: Buffer;
}

function untagged(reading: Reading): OpenedAddress {
  return { shape: () => ({ ...reading, tag: null }), deliver: (shaped) => shaped };
}

function warned(file: OpenFile, ...warnings: string[]): Frame {
  return { print: file.print, base: { ...file.base, warnings: [...file.base.warnings, ...warnings] } };
}

/** The conflicts that some of these lines lie in. */
function conflictsAt({ text, lines }: OpenFile, range: LineRange): Pick<Reading, "conflicts"> {
  const conflicts = (text.includes("<<<<<<<") ? conflictsIn(lines.slice()) : [])
    .filter(({ start, end }) => start <= range.end && end >= range.start)
    .map(({ start, end }) => ({ start_line: start, end_line: end }));
  return conflicts.length > 0 ? { conflicts } : {};
}

async function outlined(
  file: OpenFile,
  range: LineRange,
  rows: Rows,
  { budget, brief, lone }: { budget: Budget; brief?: boolean; lone?: Workspace },
): Promise<Reading> {
  // While the parser works, the snapshot can be stored. A cached outline comes before there is time for that.
  const storing = lone && file.base.tag !== null && setImmediate(saveSnapshot, file.root, file.path, file.bytes, []);
  const [outline, { listedIn, outlineReading }, routes] = await Promise.all([
    file.outline(),
    import("./outline-view.ts"),
    import("./routes.ts").then((module) => (module.mayHaveRoutes(file) ? module : undefined)),
  ]);
  if (storing) clearImmediate(storing);
  if (!routes) lone?.endParsing?.();
  if (!outline) return glimpse(warned(file, "no outline: kerf has no rules for this kind of file"), rows, budget);
  if (outline.skipped) return glimpse(warned(file, `no outline: ${outline.skipped}`), rows, budget);
  const defined = listedIn(outline, range);
  const listed = routes ? await routes.withRoutes(file, defined, range) : defined;
  const [broken] = outline.errorLines;
  const doubts = broken === undefined ? [] : [`syntax error at line ${broken}; the outline may be incomplete`];
  if (listed.length === 0) return glimpse(warned(file, "no outline: no definitions found", ...doubts), rows, budget);
  return outlineReading(warned(file, ...doubts), listed, range, { budget, brief });
}

async function stripped(file: OpenFile, range: LineRange): Promise<OpenedAddress> {
  const [{ noiseOf }, { strippedRows }] = await Promise.all([
    import("../../index/outlines.ts"),
    import("./stripped.ts"),
  ]);
  const noise = await noiseOf(file.root, { path: file.path, text: file.text });
  const rows = strippedRows(file.text, noise ?? []).filter(({ line }) => line >= range.start && line <= range.end);
  const { base, print } = noise
    ? file
    : warned(file, "nothing was stripped: kerf has no comment rules for this file, or could not parse it");
  const frame: Frame = { print, base: { ...base, view: "stripped", tag: null } };
  return { shape: (budget) => excerpt(frame, rows, budget, ["--mode stripped"]), deliver: (shaped) => shaped };
}

/** What the file is held to be, when that keeps it from being shown unasked. */
async function withheldAs({ root, path, text }: OpenFile): Promise<"generated" | "binary" | undefined> {
  const [{ isGeneratedText }, { binaryByAttributes, generatedByAttributes }] = await Promise.all([
    import("../../languages/classify.ts"),
    import("../../host/git/attributes.ts"),
  ]);
  if (generatedByAttributes(root)(path) ?? isGeneratedText(path, text)) return "generated";
  return binaryByAttributes(root)(path) ? "binary" : undefined;
}

function binary(base: Reading, bytes: Buffer, selector: Selector | undefined): OpenedAddress {
  const format = binaryFormat(bytes);
  const warnings = selector ? ["a binary file has no lines or symbols"] : [];
  return untagged({ ...base, view: "binary", ...(format ? { format } : {}), warnings });
}

function printedWhole({ segments }: Reading): LineRange[] {
  return segments.filter(({ cut }) => !cut).map(({ start_line, end_line }) => ({ start: start_line, end: end_line }));
}

async function knownIn({ root, path, lines, base }: OpenFile, seen: Seen | undefined): Promise<Known[]> {
  if (!seen) return [];
  if (seen.tag === base.tag) return seen.ranges.map((range) => ({ ...range, moved: 0 }));
  return (await import("./history.ts")).knownLines(root, path, seen, lines);
}

/** Takes a tag bare, or inside the line that carried it. */
function tagIn(typed: string): string {
  const tag = /(?:^|#)([0-9a-f]{4,})\]?$/i.exec(typed.trim())?.[1];
  if (tag !== undefined) return tag.toLowerCase();
  throw new KerfError("invalid_argument", `--since: ${JSON.stringify(typed)} is not a tag`, {
    hint: "Give the hex digits from an earlier read's [path#TAG] line",
  });
}

function shapeOf(file: OpenFile, range: LineRange, rows: Rows, { mode, brief, ifLone }: ReadOptions): Shape {
  const { text, base } = file;
  return (budget) => {
    const lone = ifLone();
    if (text === "") return { ...base, view: "empty" };
    if (mode === "outline") return outlined(file, range, rows, { budget, brief, lone });
    if (mode === "full" || base.view === "lines") return excerpt(file, rows, budget);
    const whole = base.tokens <= AUTO_FULL_TOKENS ? wholeExcerpt(file, rows, budget) : undefined;
    return whole ?? outlined(file, range, rows, { budget, brief, lone });
  };
}

function docOmission(base: Reading, range: LineRange): Omission {
  const { start, end } = range;
  const command = commandFor("read", base, formatRange(range));
  return { reason: "doc", start_line: start, end_line: end, unit: "line", count: end - start + 1, command };
}

/** `docs` are left out of the range. */
async function tagged(
  workspace: Workspace,
  file: OpenFile,
  { range, docs }: { range: LineRange; docs: readonly LineRange[] },
  options: ReadOptions,
): Promise<OpenedAddress> {
  const { root, path, bytes, lines } = file;
  const { memory } = options;
  const known = await knownIn(file, memory?.recall(path));
  let carried: LineRange[] = known;
  let shape: Shape;
  if (options.since !== undefined) {
    const { changesReading, driftSince } = await import("./history.ts");
    const tag = tagIn(options.since);
    const { hunks, shown } = driftSince(root, path, tag, lines);
    carried = [...known, ...shown];
    shape = (budget) => changesReading(file, { lines, hunks, range, tag }, budget);
  } else {
    const folds = known.length > 0 && !options.again;
    const seen = folds ? (await import("./history.ts")).alreadyShown(path, range, known) : [];
    const isUnseen = ({ start, end }: LineRange): boolean =>
      seen.every(({ start_line, end_line }) => end_line < start || start_line > end);
    const omissions = [...seen, ...docs.filter(isUnseen).map((doc) => docOmission(file.base, doc))];
    shape = shapeOf(file, range, rowsWithout(lines, range, omissions), options);
  }
  const deliver = (reading: Reading): Reading => {
    const printed = printedWhole(reading);
    const tag = tagShown(workspace, path, bytes, [...carried, ...printed]);
    if (tag !== null && memory) {
      // Another target of this batch may have added lines of the same content.
      const latest = memory.recall(path);
      const ranges = mergeRanges([...(latest?.tag === tag ? latest.ranges : []), ...known, ...printed]);
      memory.remember(path, { tag, ranges });
    }
    return { ...reading, tag };
  };
  return { shape, deliver };
}

export function openFile(root: string, path: string, { print, parse, revision }: ReadOptions): OpenFile {
  const bytes = revision ? revision.read(path) : readProjectFile(root, path);
  const decoded = decodeText(bytes);
  const { text = "", encoding = null } = decoded ?? {};
  const doubt = decoded && encodingDoubt({ ...decoded, bytes });
  const lines = Lines.in(text);
  const base: Reading = {
    path,
    revision: revision?.name,
    view: "full",
    bytes: bytes.length,
    line_count: lines.length,
    tokens: estimateTokens(text),
    encoding,
    tag: null,
    segments: [],
    omitted: [],
    warnings: [
      ...(lines.length === 1 && /\r./s.test(text.trimEnd()) ? [LONE_RETURNS] : []),
      ...(doubt ? [`the encoding is in doubt: ${doubt}`] : []),
    ],
  };
  let parsed: Promise<Outline | undefined> | undefined;
  return { root, path, bytes, text, lines, base, print, outline: () => (parsed ??= parse({ path, text })) };
}

export async function openTarget(
  workspace: Workspace,
  opened: OpenFile,
  { selector, installed }: ReadPlace,
  options: ReadOptions,
): Promise<OpenedAddress> {
  const { root, path, bytes, text, lines } = opened;
  const { mode, context = 0 } = options;
  if (opened.base.encoding === null) return binary(opened.base, bytes, selector);
  const {
    range: own,
    warnings,
    syntax_error_line,
    longDocs = [],
  } = await extentOf(opened, selector, options.enclosing);
  const range = { start: Math.max(1, own.start - context), end: Math.min(lines.length, own.end + context) };
  const showsLines = (mode === "auto" || mode === "full") && options.since === undefined;
  const base: Reading = {
    ...warned(opened, ...warnings).base,
    view: selector ? "lines" : "full",
    ...conflictsAt(opened, range),
    syntax_error_line,
    [FOR_TEXT]: { isDefinition: selector?.kind === "symbol" && showsLines },
  };
  const unasked = mode === "auto" && !selector && options.since === undefined && text !== "";
  const withheld = unasked && (await withheldAs(opened));
  if (withheld) {
    const command = commandFor("read", base, undefined, "--mode full");
    const whole = { start_line: 1, end_line: lines.length, unit: "line", count: lines.length, command } as const;
    return untagged({ ...base, view: withheld, omitted: [{ reason: withheld, ...whole }] });
  }
  const file = { ...opened, base };
  if (mode === "stripped" && text !== "") return stripped(file, range);
  if (installed || options.revision)
    return { shape: shapeOf(file, range, rowsOf(lines, range), options), deliver: (shaped) => shaped };
  const docs = mode === "auto" && options.brief ? longDocs : [];
  return tagged(workspace, { ...file, base: { ...base, tag: peekTag(root, path, bytes) } }, { range, docs }, options);
}
