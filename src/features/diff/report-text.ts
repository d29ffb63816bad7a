/** The text form of a report: the files, the definitions, what they break, and last the hunks. */
import type { CallSite } from "../../analysis/call-sites.ts";
import { hunkLines, type Patch } from "../../analysis/patch.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import { shellQuote } from "../../text/shell.ts";
import { counted } from "../../text/text.ts";
import type { DefinitionRow, DiffReport, FileRow, Totals } from "./report.ts";

function counts({ added, removed }: Omit<Totals, "files">): string {
  return (added ? ` +${added}` : "") + (removed ? ` -${removed}` : "");
}

function heading({ from, to, state, totals }: DiffReport): string {
  const which = from === "index" ? "unstaged" : from === "HEAD" && to === "index" ? "staged" : undefined;
  const aside = state.length > 0 ? ` (${state.join(", ")})` : "";
  if (totals.files === 0) return `No ${which ? `${which} changes` : `changes from ${from} to ${to}`}.${aside}`;
  return `# ${which ?? `${from} -> ${to}`}${aside}: ${counted(totals.files, "file")}${counts(totals)}`;
}

function fileLine(file: FileRow): string {
  const names = [...(file.old_path === null ? [] : [file.old_path]), file.path].map(formatPath).join(" -> ");
  const notes = [...(file.kind === "text" ? [] : [file.kind]), ...file.notes].join(", ");
  return `${file.status[0]?.toUpperCase()} ${names}${counts(file)}${notes && ` [${notes}]`}`;
}

function definitionLine({ change, also, id, old_id, kind, signature, old_signature }: DefinitionRow): string {
  const whole = (change === "added" || change === "removed") && kind !== "section";
  const detail = old_signature === null ? (whole ? `: ${signature}` : "") : `: ${old_signature} -> ${signature}`;
  return `${change}${also ? `+${also}` : ""} ${old_id === null ? "" : `${old_id} -> `}${id}${detail}`;
}

const REASON_WORDS: Partial<Record<CallSite["reason"], string>> = {
  signature: "new signature",
  optional_parameter: "new optional parameter; these calls still fit",
};

function siteLines(sites: DiffReport["left_behind"]): string[] {
  return sites.flatMap(({ definition, reason, file, line, caller, uncertain, text }, index) => {
    const place = formatAddress(file, String(line));
    const within = caller.slice(formatPath(file).length + 1);
    const title = `${definition} (${REASON_WORDS[reason] ?? reason})`;
    return [
      ...(sites[index - 1]?.definition === definition ? [] : [title]),
      `  ${place}${within && ` in ${within}`}${uncertain ? " (uncertain)" : ""}: ${text}`,
    ];
  });
}

function testLine({ file, ids, count, uncertain }: DiffReport["tests"][number]): string {
  const names = ids.map((id) => id.slice(formatPath(file).length)).filter(Boolean);
  const more = count > ids.length ? [`${count - ids.length} more`] : [];
  return `${formatPath(file)}${[...names, ...more].join(", ")}${uncertain ? " (uncertain)" : ""}`;
}

function patchLines({ file, hunks, omitted_lines }: Patch, command: string): string[] {
  const path = shellQuote(file.startsWith("-") ? `./${file}` : /\p{Cc}/u.test(file) ? formatPath(file) : file);
  const rest = omitted_lines > 0 ? [`… ${counted(omitted_lines, "more changed line")}: ${command} ${path}`] : [];
  return [`=== ${formatPath(file)}`, ...hunks.flatMap(hunkLines), ...rest];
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
  return parts.length > 0 ? [`Left out: ${parts.join(", ")}. More: ${omitted.command} PATH --budget N`] : [];
}

export function reportText(report: DiffReport): string {
  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [`## ${title}`, ...lines] : []);
  const lines = [
    heading(report),
    ...report.files.map(fileLine),
    ...report.folders.map(
      (folder) => `… ${formatPath(`${folder.path}/`)} ${counted(folder.files, "more file")}${counts(folder)}`,
    ),
    ...section("Definitions", report.definitions.map(definitionLine)),
    ...section("Call sites left behind", siteLines(report.left_behind)),
    ...section("Tests that reach the change", report.tests.map(testLine)),
    ...section(
      "Hunks",
      report.patches.flatMap((patch) => patchLines(patch, report.omitted.command)),
    ),
    ...report.warnings.map((warning) => `warning: ${warning}`),
    ...omittedLine(report),
  ];
  return `${lines.join("\n")}\n`;
}
