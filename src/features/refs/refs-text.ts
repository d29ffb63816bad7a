/** The data that `kerf refs` gives, and its text form. */
import * as v from "valibot";
import { fileHeading, type TaggedExcerpt } from "../../edit/shown-lines.ts";
import { CONFIDENCES, ROLES, VIAS, type Reference } from "../../model/graph.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { FOR_TEXT } from "../../text/budget.ts";
import { numberedLines } from "../../text/excerpts.ts";
import { counted } from "../../text/strings.ts";

export interface ShownReference extends TaggedExcerpt, Pick<Reference, "column" | "role" | "confidence" | "via"> {
  /** The definition that it stands in, or else its file. */
  source: string;
  /** That definition's symbol, where the line does not show it. */
  [FOR_TEXT]?: { label: string };
  target: string;
}

export interface RefsTarget {
  id: string;
  /** `name` is the id without its path, and `null` for a file. `byRole` means that only some roles were asked for. */
  [FOR_TEXT]?: { name: string | null; byRole: boolean };
  /** What may use it without naming it. */
  entrypoint: "declared" | "export" | null;
  /** For a function with no uses, why it may run all the same. */
  unseen_caller: string | null;
  /** Sure uses, without its definitions. */
  use_count: number;
  possible_count: number;
  /** Those that were not asked for. */
  mention_count: number;
  /** Uses that the filters leave out. */
  filtered_count: number;
  omitted_count: number;
}

export interface RefsData {
  schema_version: typeof SCHEMA_VERSION;
  /** The first of `targets`. */
  target: string;
  targets: RefsTarget[];
  references: ShownReference[];
  warnings: string[];
}

export function refsSchema(): v.GenericSchema<RefsData> {
  const [text, count] = [v.string(), v.number()];
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    target: text,
    targets: v.array(
      v.object({
        id: text,
        entrypoint: v.nullable(v.picklist(["declared", "export"])),
        unseen_caller: v.nullable(text),
        use_count: count,
        possible_count: count,
        mention_count: count,
        filtered_count: count,
        omitted_count: count,
      }),
    ),
    references: v.array(
      v.object({
        file: text,
        line: count,
        column: count,
        role: v.picklist(ROLES),
        confidence: v.picklist(CONFIDENCES),
        via: v.optional(v.picklist(VIAS)),
        source: text,
        target: text,
        tag: v.nullable(text),
        text,
        cut: v.optional(v.literal(true)),
      }),
    ),
    warnings: v.array(text),
  });
}

function heading(
  { entrypoint, unseen_caller, use_count, possible_count, filtered_count }: RefsTarget,
  name: string,
  hasGaps: boolean,
): string {
  const isUnused = use_count + possible_count + filtered_count === 0;
  const unused =
    entrypoint === "declared" ? "an entrypoint, named nowhere" : hasGaps ? "no uses in what was searched" : "no uses";
  const exported = entrypoint === "export" ? " in the project; a public export" : "";
  const reason = unseen_caller !== null && entrypoint !== "declared" ? `, but ${unseen_caller}` : exported;
  const counts = [
    isUnused ? unused + reason : counted(use_count, "use"),
    ...(possible_count > 0 ? [`${possible_count} possible`] : []),
    ...(filtered_count > 0 ? [`${filtered_count} filtered out`] : []),
  ];
  return `# ${name}: ${counts.join(", ")}`;
}

/** Under each file's tag, and below the symbol of the definition that they stand in. A bare `#` is the top level. */
function referenceLines(references: readonly ShownReference[]): string[] {
  return [...Map.groupBy(references, fileHeading)].flatMap(([heading, own]) => {
    const byLine = new Map(own.toReversed().map((each) => [each.line, each]));
    let current: ShownReference | undefined;
    const lines = numberedLines(own).flatMap((text) => {
      const [here, above] = [byLine.get(parseInt(text)), current];
      current = here ?? current;
      const label = here?.[FOR_TEXT]?.label;
      if (!here || label === above?.[FOR_TEXT]?.label) return [text];
      if (label === undefined) return here.source === here.file ? ["#", text] : [text];
      return here.source === above?.source ? [text] : [`#${label}`, text];
    });
    return [heading, ...lines];
  });
}

function section(title: string, references: readonly ShownReference[]): string[] {
  return references.length > 0 ? [`## ${title}`, ...referenceLines(references)] : [];
}

/**
 * One symbol needs no path: it was typed, or no other file has that symbol. A file's imports need no heading, and neither
 * do the uses in some roles when they are all sure and all listed.
 */
function headingLines(target: RefsTarget, { targets, warnings }: RefsData, isListed: boolean): string[] {
  const { id, filtered_count: filtered } = target;
  const name = target[FOR_TEXT]?.name;
  if (name === null && !isListed && filtered === 0) return [`# ${id}: no file imports it`];
  if (name === null && targets.length === 1 && filtered === 0) return [];
  const isPlain = isListed && filtered + target.possible_count + target.omitted_count === 0;
  if (targets.length === 1 && target[FOR_TEXT]?.byRole && isPlain) return [];
  return [heading(target, (targets.length === 1 && name) || id, warnings.length > 0)];
}

function targetLines(target: RefsTarget, data: RefsData): string[] {
  const { references } = data;
  const own = references.filter((each) => each.target === target.id);
  const uncertain = own.filter(({ via, role }) => via && role !== "mention");
  const { mention_count: mentions, omitted_count: omitted } = target;
  return [
    ...headingLines(target, data, own.length + omitted > 0),
    ...referenceLines(own.filter(({ via }) => !via)),
    ...section(
      "possible, by dispatch",
      uncertain.filter(({ via }) => via === "dispatch"),
    ),
    ...section(
      "possible",
      uncertain.filter(({ via }) => via !== "dispatch"),
    ),
    ...section(
      "mentions",
      own.filter(({ role }) => role === "mention"),
    ),
    ...(omitted > 0 ? [`… ${omitted} more: add a path, --role or a larger --budget`] : []),
    ...(mentions > 0 ? [`${mentions} more in comments and docs: --role mention`] : []),
  ];
}

export function renderRefs(data: RefsData): string {
  const lines = [
    ...data.targets.flatMap((target) => targetLines(target, data)),
    ...data.warnings.map((warning) => `warning: ${warning}`),
  ];
  return `${lines.join("\n")}\n`;
}
