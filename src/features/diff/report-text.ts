/**
 * The text form of a report: each file with its changed definitions and its hunks, then what the change breaks.
 *
 * A path is printed once, and a definition's line leaves out what the hunks below it show.
 */
import type { CallSite } from "../../analysis/call-sites.ts";
import { sureThenPossible } from "../../edit/shown-lines.ts";
import { formatAddress, formatPath, withoutPath } from "../../model/address.ts";
import { counted } from "../../text/strings.ts";
import { withShortContext } from "./context.ts";
import { hunkPrinter, type HunkPrinter } from "./repeats.ts";
import type { DefinitionRow, DiffReport, FileRow, Totals } from "./report.ts";

function counts({ added, removed }: Omit<Totals, "files">): string {
  return (added ? ` +${added}` : "") + (removed ? ` -${removed}` : "");
}

function heading({ from, to, state, page, totals }: DiffReport): string {
  const which = from === "index" ? "unstaged" : from === "HEAD" && to === "index" ? "staged" : undefined;
  const aside = state.length > 0 ? ` (${state.join(", ")})` : "";
  if (totals.files === 0) return `No ${which ? `${which} changes` : `changes from ${from} to ${to}`}.${aside}`;
  const sum = totals.files > 1 ? `: ${counted(totals.files, "file")}${counts(totals)}` : "";
  return `# ${which ?? `${from} -> ${to}`}${page > 1 ? `, page ${page}` : aside + sum}`;
}

function fileLine(file: FileRow): string {
  const names = [...(file.old_path === null ? [] : [file.old_path]), file.path].map(formatPath).join(" -> ");
  const notes = [...(file.kind === "text" ? [] : [file.kind]), ...file.notes].join(", ");
  return `${file.status[0]?.toUpperCase()} ${names}${counts(file)}${notes && ` [${notes}]`}`;
}

type PatchRow = DiffReport["patches"][number];

/** `own` drops the file's path from an id. One line has all the definitions that need no more than their names. */
function definitionLines(rows: readonly DefinitionRow[], own: (id: string) => string, signatures: boolean): string[] {
  const detailOf = ({ change, kind, signature, old_signature }: DefinitionRow): string => {
    if (!signatures) return "";
    if (old_signature !== null) return old_signature === signature ? "" : `: ${old_signature} -> ${signature}`;
    return (change === "added" || change === "removed") && kind !== "section" ? `: ${signature}` : "";
  };
  const verbOf = ({ change, also }: DefinitionRow): string => change + (also ? `+${also}` : "");
  const nameOf = (row: DefinitionRow): string =>
    `${row.old_id === null ? "" : `${own(row.old_id)} -> `}${own(row.id)}${detailOf(row)}`;
  return [...Map.groupBy(rows, (row) => (detailOf(row) ? row : verbOf(row))).values()].flatMap((same) =>
    same[0] ? `${verbOf(same[0])} ${same.map(nameOf).join(", ")}` : [],
  );
}

function fileLines(
  file: FileRow,
  rows: readonly DefinitionRow[],
  patch: PatchRow | undefined,
  print: HunkPrinter,
): string[] {
  const prefix = formatAddress(file.path, "");
  const own = (id: string): string => (id.startsWith(prefix) ? id.slice(prefix.length - 1) : id);
  const isWhole = patch?.omitted_lines === 0;
  const headed = new Set(patch?.hunks.map(({ symbol }) => prefix + symbol));
  const isEvident = ({ change, id }: DefinitionRow): boolean =>
    (change === "body" && headed.has(id)) ||
    (isWhole && (change === "added" || (change === "removed" && file.status === "deleted")));
  return [
    fileLine(file),
    ...definitionLines(
      rows.filter((row) => !isEvident(row)),
      own,
      !isWhole,
    ),
    ...(patch?.hunks.flatMap((hunk) => print(file.path, withShortContext(hunk))) ?? []),
    ...(patch?.omitted_lines ? [`… ${counted(patch.omitted_lines, "more changed line")}`] : []),
  ];
}

/** Files without hunks come first, as a list. The definitions of a file that is not on the page come last, by their ids. */
function changeLines({ files, definitions, patches }: DiffReport): string[] {
  const byPrefix = new Map(
    files.flatMap((file) => [file.old_path ?? file.path, file.path].map((path) => [formatPath(path), file] as const)),
  );
  const fileOf = ({ id }: DefinitionRow): FileRow | undefined =>
    [...id.matchAll(/#/g)].map(({ index }) => byPrefix.get(id.slice(0, index))).findLast(Boolean);
  const rows = Map.groupBy(definitions, fileOf);
  const patchOf = new Map(patches.map((patch) => [patch.file, patch]));
  const print = hunkPrinter();
  const ordered = [
    ...files.filter(({ path }) => !patchOf.has(path)),
    ...patches.flatMap(({ file }) => byPrefix.get(formatPath(file)) ?? []),
  ];
  return [
    ...ordered.flatMap((file) => fileLines(file, rows.get(file) ?? [], patchOf.get(file.path), print)),
    ...definitionLines(rows.get(undefined) ?? [], (id) => id, true),
  ];
}

const REASON_WORDS: Partial<Record<CallSite["reason"], string>> = {
  signature: "new signature",
  optional_parameter: "new optional parameter; these calls still fit",
};

/** A few calls that still fit may have been meant to pass the new parameter. Many were not. */
const MAX_FITTING_SITES = 3;

/** The sites whose lines the text shows. */
export function listedSites(sites: DiffReport["left_behind"]): DiffReport["left_behind"] {
  const fitting = Map.groupBy(
    sites.filter(({ reason }) => reason === "optional_parameter"),
    ({ definition }) => definition,
  );
  return sites.filter(
    ({ reason, definition }) =>
      reason !== "optional_parameter" || (fitting.get(definition)?.length ?? 0) <= MAX_FITTING_SITES,
  );
}

function siteLines(sites: DiffReport["left_behind"]): string[] {
  const titleOf = ({ definition, reason }: DiffReport["left_behind"][number]): string =>
    `${definition} (${REASON_WORDS[reason] ?? reason})`;
  const listed = new Set(listedSites(sites));
  return [...Map.groupBy(sites, titleOf)].flatMap(([title, own]) =>
    own[0] && !listed.has(own[0])
      ? [`${own[0].definition} (new optional parameter; ${own.length} calls still fit)`]
      : [title, ...sureThenPossible(own, ({ uncertain }) => !uncertain)],
  );
}

/** A few tests can be run by name. With more, the file is what will be run. */
function testLine({ file, ids, count, uncertain }: DiffReport["tests"][number]): string {
  const names = count > ids.length ? [] : ids.map((id) => withoutPath(id, file)).filter(Boolean);
  return `${formatPath(file)}${names.join(", ")}${uncertain ? " (uncertain)" : ""}`;
}

function omittedLine({ omitted }: DiffReport): string[] {
  const parts = (
    [
      [omitted.files, "file name"],
      [omitted.definitions, "definition"],
      [omitted.left_behind, "call site"],
      [omitted.tests, "test file"],
      [omitted.lines, "changed line"],
      [omitted.warnings, "warning"],
    ] as const
  ).flatMap(([count, noun]) => (count > 0 ? [counted(count, noun)] : []));
  const more = omitted.next_page ?? `${omitted.command} PATH --budget N`;
  return parts.length > 0 ? [`Left out: ${parts.join(", ")}. More: ${more}`] : [];
}

export function reportText(report: DiffReport): string {
  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [`## ${title}`, ...lines] : []);
  const lines = [
    heading(report),
    ...changeLines(report),
    ...report.folders.map(
      (folder) => `… ${formatPath(`${folder.path}/`)} ${counted(folder.files, "more file")}${counts(folder)}`,
    ),
    ...section("Call sites left behind", siteLines(report.left_behind)),
    ...section("Tests that reach the change", report.tests.map(testLine)),
    ...report.warnings.map((warning) => `warning: ${warning}`),
    ...omittedLine(report),
  ];
  return `${lines.join("\n")}\n`;
}
