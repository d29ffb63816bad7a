/** The data that `kerf find` gives, and its text form. */
import * as v from "valibot";
import { fileHeading } from "../../edit/shown-lines.ts";
import { formatRange, withoutPath } from "../../model/address.ts";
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

function symbolOf({ id, file }: FindResult): string {
  return withoutPath(id, file);
}

function sourceLines(result: FindResult, previous: FindResult | undefined): string[] {
  const { file, start_line: start, end_line: end, source } = result;
  if (!source) return [];
  const tagLine = fileHeading({ file, tag: source.tag });
  return [...(previous?.file === file ? [] : [tagLine]), symbolOf(result), ...withGaps(source.lines, { start, end })];
}

/** The results of one file stand together, and the file of the source above comes first, so that no path is repeated. */
function namedLines(results: readonly FindResult[], above: string | undefined): string[] {
  const byFile = [...Map.groupBy(results, ({ file }) => file)];
  return byFile
    .sort(([a], [b]) => Number(b === above) - Number(a === above))
    .flatMap(([file, own]) =>
      own.map((result, index) => {
        const range = formatRange({ start: result.start_line, end: result.end_line });
        return `${index > 0 || file === above ? symbolOf(result) : result.id} [${range}]`;
      }),
    );
}

export function renderFind({ results, omitted_count: omitted, warnings }: FindData): string {
  const { shown = [], named = [] } = Object.groupBy(results, ({ source }) => (source ? "shown" : "named"));
  const lines = [
    ...(results.length + omitted === 0 ? ["no definition holds these words; for any text, use kerf search"] : []),
    ...shown.flatMap((result, index) => sourceLines(result, shown[index - 1])),
    ...namedLines(named, shown.at(-1)?.file),
    ...(omitted > 0 ? [`… ${omitted} more; give a larger --budget`] : []),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  return `${lines.join("\n")}\n`;
}
