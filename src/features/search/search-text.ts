/** The data that `kerf search` gives, and its text form. */
import * as v from "valibot";
import { formatPath, formatTagLine } from "../../model/address.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../../model/outline.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { counted } from "../../text/text.ts";

/** Matching lines of one file that follow each other under one symbol. */
export interface HitGroup {
  file: string;
  tag: string | null;
  /** The definition that the lines declare or stand in; `null` at the top level and in files without rules. */
  symbol: { id: string; kind: DefinitionKind; start_line: number; end_line: number } | null;
  /** A `cut` line is only an excerpt, and does not count as shown. */
  lines: { line: number; text: string; cut: boolean }[];
}

export interface SearchData {
  schema_version: typeof SCHEMA_VERSION;
  searched_files: number;
  line_count: number;
  file_count: number;
  definitions: HitGroup[];
  uses: HitGroup[];
  omitted_count: number;
  /** The directories with the most omitted lines. */
  omitted: { directory: string; count: number }[];
  warnings: string[];
}

export function searchSchema(): v.GenericSchema<SearchData> {
  const count = v.number();
  const groups = v.array(
    v.object({
      file: v.string(),
      tag: v.nullable(v.string()),
      symbol: v.nullable(
        v.object({ id: v.string(), kind: v.picklist(DEFINITION_KINDS), start_line: count, end_line: count }),
      ),
      lines: v.array(v.object({ line: count, text: v.string(), cut: v.boolean() })),
    }),
  );
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    searched_files: count,
    line_count: count,
    file_count: count,
    definitions: groups,
    uses: groups,
    omitted_count: count,
    omitted: v.array(v.object({ directory: v.string(), count })),
    warnings: v.array(v.string()),
  });
}

function groupLines(groups: readonly HitGroup[]): string[] {
  return groups.flatMap(({ file, tag, symbol, lines }, index) => {
    const sameFile = groups[index - 1]?.file === file;
    const name = symbol && `${symbol.id.slice(formatPath(file).length)} [${symbol.start_line}-${symbol.end_line}]`;
    return [
      ...(sameFile ? [] : [tag === null ? formatPath(file) : formatTagLine(file, tag)]),
      ...(name ? [name] : sameFile ? ["# top level"] : []),
      ...lines.map(({ line, text }) => `${line}:${text}`),
    ];
  });
}

export function renderSearch(data: SearchData): string {
  const { definitions, uses, omitted_count: omittedCount } = data;
  const cut = [...definitions, ...uses].some(({ lines }) => lines.some((line) => line.cut));
  const places = data.omitted.map(({ directory, count }) => `${count} in ${formatPath(directory)}`).join(", ");
  const lines = [
    data.line_count === 0
      ? `no matches in ${counted(data.searched_files, "file")}`
      : `# ${counted(data.line_count, "line")} in ${counted(data.file_count, "file")}`,
    ...(definitions.length > 0 ? ["## definitions", ...groupLines(definitions)] : []),
    ...(definitions.length > 0 && uses.length > 0 ? ["## uses"] : []),
    ...groupLines(uses),
    ...(cut ? ["long lines are cut at …; for more: kerf read PATH#LINE"] : []),
    ...(omittedCount > 0
      ? [`… ${counted(omittedCount, "more line")}${places && ` (${places})`}; use --scope DIR or a larger --budget`]
      : []),
    ...data.warnings.map((warning) => `warning: ${warning}`),
  ];
  return `${lines.join("\n")}\n`;
}
