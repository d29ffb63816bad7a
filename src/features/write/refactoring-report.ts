/** The part of a write's report that tells of its refactorings: a line of counts each, and the lines to check. */
import * as v from "valibot";
import { linesOf } from "../../edit/layout.ts";
import { saveSnapshot } from "../../edit/snapshots.ts";
import { formatPath, formatTagLine } from "../../model/address.ts";
import { isSecretFile } from "../../text/secrets.ts";
import { clip } from "../../text/strings.ts";
import type { RefactorRequest } from "./operations.ts";
import type { FilePlan } from "./plan.ts";

/** What one refactoring did. Paths and lines mean the files as the whole write leaves them. */
export interface RefactoringOutcome {
  kind: RefactorRequest["kind"];
  summary: string;
  checks: { file: string; line: number; reason?: string }[];
  notes: string[];
}

export interface Refactored {
  /** Of the ordinary edits and the refactorings together. */
  plans: FilePlan[];
  outcomes: RefactoringOutcome[];
  /** Nothing in the write can have broken the syntax or a caller. */
  keepsMeaning: boolean;
  /** Any file, as the write leaves it. */
  contentOf(path: string): Uint8Array | undefined;
}

export interface OutcomeReport extends Omit<RefactoringOutcome, "kind"> {
  kind: string;
  checks: (RefactoringOutcome["checks"][number] & { source: string; tag: string | null })[];
  /** With those that are not listed. */
  check_count: number;
}

const MAX_CHECKS = 20;
const MAX_LINE_CHARACTERS = 300;

export function outcomeSchema(): v.GenericSchema<OutcomeReport> {
  const [text, number] = [v.string(), v.number()];
  const check = v.object({ file: text, line: number, reason: v.optional(text), source: text, tag: v.nullable(text) });
  return v.object({ kind: text, summary: text, checks: v.array(check), check_count: number, notes: v.array(text) });
}

/** Without a `root`, as in a dry run, the lines get no tag. */
export function outcomeReport(
  outcome: RefactoringOutcome,
  contentOf: (path: string) => Uint8Array | undefined,
  root: string | undefined,
): OutcomeReport {
  // A line is shown once, for the last of its reasons.
  const all = [...new Map(outcome.checks.map((check) => [`${check.line} ${check.file}`, check])).values()];
  const checks = all.slice(0, MAX_CHECKS).map((check) => {
    const { file, line } = check;
    const bytes = contentOf(file);
    const whole = linesOf(bytes).get(line - 1) ?? "";
    const source = isSecretFile(file) ? "…" : clip(whole, MAX_LINE_CHARACTERS);
    const shown = source === whole ? [{ start: line, end: line }] : [];
    return { ...check, source, tag: root === undefined || !bytes ? null : saveSnapshot(root, file, bytes, shown) };
  });
  return { ...outcome, checks, check_count: all.length };
}

/** All but the summary. A dry run shows its diff, and so needs no samples. */
export function outcomeLines({ checks, check_count, notes }: OutcomeReport, dryRun: boolean): string[] {
  const listed = checks.filter(({ reason }) => reason !== undefined || !dryRun);
  const groups = [...Map.groupBy(listed, ({ reason }) => reason)].flatMap(([reason, own]) => [
    ...(reason === undefined ? [] : [`## ${reason}`]),
    ...[...Map.groupBy(own, ({ file }) => file)].flatMap(([file, lines]) => [
      lines[0]?.tag ? formatTagLine(file, lines[0].tag) : formatPath(file),
      ...lines.toSorted((a, b) => a.line - b.line).map(({ line, source }) => `${line}:${source}`),
    ]),
  ]);
  const more = check_count - checks.length;
  return [...groups, ...(more > 0 ? [`… ${more} more to check`] : []), ...notes.map((note) => `note: ${note}`)];
}
