/** The data of a directory's map, and its text form. */
import * as v from "valibot";
import { formatPath, withoutPath } from "../../model/address.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../../model/outline.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { shellQuote } from "../../text/shell.ts";
import { counted } from "../../text/strings.ts";
import { formatSize } from "../../text/tokens.ts";
import { entryLine } from "../read/reading.ts";
import { overviewLines, overviewSchema, type Overview } from "./overview-text.ts";

const UNANALYSED = {
  size: "too many to rank; outline one of the folders",
  budget: "not parsed, which may add uses; a larger --budget goes further",
  time: "left when the time ran out; run this again to go on, or outline one of the folders",
  unfollowed: "not followed when the time ran out; outline one of the folders, or raise KERF_TIME_LIMIT",
};

export interface MapFile {
  path: string;
  /** `null` for a link, or a file that is binary or cannot be read. */
  tokens: number | null;
  /** Other production files with a sure edge into it. */
  dependents: number;
  /** Its parse met errors, so definitions may be missing. */
  incomplete: boolean;
  definition_count: number;
  definitions: {
    id: string;
    kind: DefinitionKind;
    depth: number;
    start_line: number;
    end_line: number;
    signature: string;
  }[];
}

export interface MapData {
  schema_version: typeof SCHEMA_VERSION;
  directory: string;
  file_count: number;
  /** Of the root alone, when the budget has room for it. */
  overview?: Overview;
  files: MapFile[];
  omitted_count: number;
  /** Where most of the omitted files are. */
  omitted: { directory: string; file_count: number }[];
  /** Folders not entered and names that cannot be printed; `kerf list` names them. */
  skipped_count: number;
  /** Source files that count for nothing here, as there are too many or the time ran out. */
  unanalysed?: { file_count: number; reason: keyof typeof UNANALYSED };
}

export function mapSchema(): v.GenericSchema<MapData> {
  const count = v.number();
  const definition = v.object({
    id: v.string(),
    kind: v.picklist(DEFINITION_KINDS),
    depth: count,
    start_line: count,
    end_line: count,
    signature: v.string(),
  });
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    directory: v.string(),
    file_count: count,
    overview: v.optional(overviewSchema()),
    files: v.array(
      v.object({
        path: v.string(),
        tokens: v.nullable(count),
        dependents: count,
        incomplete: v.boolean(),
        definition_count: count,
        definitions: v.array(definition),
      }),
    ),
    omitted_count: count,
    omitted: v.array(v.object({ directory: v.string(), file_count: count })),
    skipped_count: count,
    unanalysed: v.optional(
      v.object({ file_count: count, reason: v.picklist(["size", "budget", "time", "unfollowed"]) }),
    ),
  });
}

function fileLines({ path, tokens, dependents, incomplete, definitions, definition_count: total }: MapFile): string[] {
  const notes = [
    ...(tokens === null ? [] : [formatSize(tokens)]),
    ...(dependents > 0 ? [`used by ${dependents}`] : []),
    ...(definitions.length > 0 && definitions.length < total ? [`${total - definitions.length} more`] : []),
    ...(incomplete ? ["parse errors"] : []),
  ];
  return [
    formatPath(path) + (notes.length > 0 ? ` (${notes.join(", ")})` : ""),
    ...definitions.map((one) => `  ${entryLine({ ...one, symbol: withoutPath(one.id, path).slice(1) })}`),
  ];
}

export function renderMap(data: MapData): string {
  const list = data.directory === "." ? "kerf list" : `kerf list --scope ${shellQuote(data.directory)}`;
  const places = data.omitted.map(({ directory, file_count: count }) => `${count} in ${formatPath(directory)}`);
  const where = places.length > 0 && !data.overview ? ` (${places.join(", ")})` : "";
  const lines = [
    `# ${formatPath(data.directory)} (${counted(data.file_count, "file")}) [map]`,
    ...(data.overview ? overviewLines(data.overview) : []),
    ...data.files.flatMap(fileLines),
    ...(data.omitted_count > 0 ? [`… ${counted(data.omitted_count, "more file")}${where}: ${list}`] : []),
    ...(data.skipped_count > 0 ? [`${counted(data.skipped_count, "path")} skipped: ${list}`] : []),
    ...(data.unanalysed
      ? [`${counted(data.unanalysed.file_count, "source file")}, ${UNANALYSED[data.unanalysed.reason]}`]
      : []),
  ];
  return `${lines.join("\n")}\n`;
}
