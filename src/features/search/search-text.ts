/** The data that `kerf search` gives, and its text form. */
import * as v from "valibot";
import { fileHeading } from "../../edit/shown-lines.ts";
import { formatPath } from "../../model/address.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../../model/outline.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { FOR_TEXT } from "../../text/budget.ts";
import { counted } from "../../text/strings.ts";

/** A `cut` line is only an excerpt, and does not count as shown. */
export interface ShownLine {
  line: number;
  text: string;
  cut: boolean;
}

/** Numbers of lines that the text form leaves out. */
export interface Folded {
  prose: number;
  longer: number;
  /** The commonest of the longer names. */
  names: string[];
  /** In lockfiles. */
  locked: number;
  copies: number;
  /** The names of the files that have copies. */
  copied: string[];
}

/** Matching lines of one file that follow each other under one symbol. */
export interface HitGroup {
  file: string;
  tag: string | null;
  /** The definition that the lines declare or stand in; `null` at the top level and in files without rules. */
  symbol: { id: string; kind: DefinitionKind; start_line: number; end_line: number } | null;
  /** `label` is a short name for the symbol; `null` where the lines show that. `declares` means that a line has its name. */
  [FOR_TEXT]?: { label: string | null; declares: boolean };
  lines: ShownLine[];
  /** The lines that context and `--expand` add. */
  context?: ShownLine[];
}

export interface SearchData {
  schema_version: typeof SCHEMA_VERSION;
  searched_files: number;
  line_count: number;
  file_count: number;
  tried_as_regex?: boolean;
  definitions: HitGroup[];
  uses: HitGroup[];
  /** In place of the lines, for `-l` and `-c`. */
  files?: { file: string; count: number }[];
  /** Never in JSON. */
  folded?: Folded;
  omitted_count: number;
  /** The directories with the most omitted lines. */
  omitted: { directory: string; count: number }[];
  warnings: string[];
}

export function searchSchema(): v.GenericSchema<SearchData> {
  const count = v.number();
  const lines = v.array(v.object({ line: count, text: v.string(), cut: v.boolean() }));
  const groups = v.array(
    v.object({
      file: v.string(),
      tag: v.nullable(v.string()),
      symbol: v.nullable(
        v.object({ id: v.string(), kind: v.picklist(DEFINITION_KINDS), start_line: count, end_line: count }),
      ),
      lines,
      context: v.optional(lines),
    }),
  );
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    searched_files: count,
    line_count: count,
    file_count: count,
    tried_as_regex: v.optional(v.boolean()),
    definitions: groups,
    uses: groups,
    files: v.optional(v.array(v.object({ file: v.string(), count }))),
    omitted_count: count,
    omitted: v.array(v.object({ directory: v.string(), count })),
    warnings: v.array(v.string()),
  });
}

/** A shorter definition is read whole by its name, so its range would tell nothing. */
const MIN_RANGED_LINES = 50;

function firstMissing(printed: ReadonlySet<number>, from: number): number {
  while (printed.has(from)) from++;
  return from;
}

/** The line that names a group's symbol. It leaves out what the lines that are printed already show. */
function symbolLine({ symbol, [FOR_TEXT]: forText }: HitGroup, printed: ReadonlySet<number>): string[] {
  if (!symbol || !forText?.label) return [];
  const { start_line: start, end_line: end } = symbol;
  const name = `#${forText.label}`;
  const missing = firstMissing(printed, start);
  if (missing <= end && end - start + 1 >= MIN_RANGED_LINES) return [`${name} [${start}-${end}]`];
  const isNamed = missing > end || (forText.declares && !name.includes("~"));
  return isNamed && !name.includes(".") ? [] : [name];
}

/** The groups of one file under one tag line, in the order of their lines. */
function fileLines(groups: readonly HitGroup[]): string[] {
  const rows = groups.flatMap((group) =>
    [...group.lines, ...(group.context ?? [])].map((line) => ({ ...line, group })),
  );
  rows.sort((a, b) => a.line - b.line);
  const printed = new Set(rows.map(({ line }) => line));
  const named = new Set<string>();
  const lines = rows.flatMap(({ line, text, group }) => {
    const { symbol } = group;
    const opens = symbol && !named.has(symbol.id) && line >= symbol.start_line;
    if (opens) named.add(symbol.id);
    // A definition inside one that is printed whole has begun above, in plain sight.
    const hasBegun = opens && line > symbol.start_line && firstMissing(printed, symbol.start_line) > symbol.end_line;
    return [...(opens && !hasBegun ? symbolLine(group, printed) : []), `${line}:${text}`];
  });
  const [{ file = "", tag = null } = {}] = groups;
  return [fileHeading({ file, tag }), ...lines];
}

function foldedLine({ prose, longer, names, locked, copies, copied }: Folded): string {
  const parts = [
    longer > 0 && `${longer} in longer names (${names.join(", ")})`,
    prose > 0 && `${prose} in comments, docs and messages`,
    locked > 0 && `${locked} in lockfiles`,
    copies > 0 && `${copies} in other copies of ${copied.map(formatPath).join(", ")}`,
  ];
  return `… ${parts.filter(Boolean).join(", ")}: --all`;
}

function omittedLine({ omitted, omitted_count: count, files, file_count: fileCount }: SearchData): string {
  const places = omitted.map(({ directory, count: there }) => `${there} in ${formatPath(directory)}`).join(", ");
  const inFiles = files ? ` in ${counted(fileCount - files.length, "file")}` : "";
  return `… ${counted(count, "more line")}${inFiles}${places && ` (${places})`}; name a PATH or give a larger --budget`;
}

export interface SearchStyle {
  /** Each of `files` is followed by its number of lines. */
  counts: boolean;
  /** What to try when nothing matches. */
  advice?: string;
}

export function renderSearch(data: SearchData, { counts, advice }: SearchStyle): string {
  const { files = [], folded, tried_as_regex: asRegex } = data;
  const groups = [...data.definitions, ...data.uses];
  const cut = groups.some(({ lines, context = [] }) => [...lines, ...context].some((line) => line.cut));
  const searched = counted(data.searched_files, "file");
  const lines = [
    data.line_count === 0
      ? `no matches in ${searched}${asRegex ? ", as text or as a regular expression" : ""}${advice ? `; ${advice}` : ""}`
      : asRegex && "# not found as text, so taken as a regular expression",
    ...files.map(({ file, count }) => formatPath(file) + (counts ? `:${count}` : "")),
    ...[...Map.groupBy(groups, ({ file }) => file).values()].flatMap(fileLines),
    cut && "long lines are cut at …; for more: kerf read PATH#LINE",
    data.omitted_count > 0 && omittedLine(data),
    folded && foldedLine(folded),
    ...data.warnings.map((warning) => `warning: ${warning}`),
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
