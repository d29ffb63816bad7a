/** The data that `kerf find` gives, and its text form. */
import * as v from "valibot";
import { formatPath, formatRange, formatTagLine } from "../../model/address.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { withGaps } from "../../text/excerpts.ts";

export interface FindResult {
  id: string;
  file: string;
  start_line: number;
  end_line: number;
  /** It orders the results of one question, and means nothing beside another's. */
  score: number;
  /** The source of one of the best, or its most telling lines. Never in JSON. */
  source?: { tag: string | null; lines: { line: number; text: string }[] };
}

export interface FindData {
  schema_version: typeof SCHEMA_VERSION;
  results: FindResult[];
  /** Results within the limit that the budget left out. */
  omitted_count: number;
  warnings: string[];
}

export function findSchema(): v.GenericSchema<FindData> {
  const [id, count] = [v.string(), v.number()];
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    results: v.array(v.object({ id, file: v.string(), start_line: count, end_line: count, score: v.number() })),
    omitted_count: count,
    warnings: v.array(v.string()),
  });
}

function resultLines(
  { id, file, start_line: start, end_line: end, source }: FindResult,
  previous?: FindResult,
): string[] {
  const range = `[${formatRange({ start, end })}]`;
  const symbol = id.slice(formatPath(file).length);
  if (!source) return [`${previous?.file === file ? symbol : id} ${range}`];
  const tagLine = source.tag === null ? formatPath(file) : formatTagLine(file, source.tag);
  return [
    ...(previous?.source && previous.file === file ? [] : [tagLine]),
    symbol,
    ...withGaps(source.lines, { start, end }),
  ];
}

export function renderFind({ results, omitted_count: omitted, warnings }: FindData): string {
  const ordered = results.toSorted((a, b) => Number(!a.source) - Number(!b.source));
  const lines = [
    ...(results.length + omitted === 0 ? ["no definition holds these words; for any text, use kerf search"] : []),
    ...ordered.flatMap((result, index) => resultLines(result, ordered[index - 1])),
    ...(omitted > 0 ? [`… ${omitted} more; give a larger --budget`] : []),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  return `${lines.join("\n")}\n`;
}
