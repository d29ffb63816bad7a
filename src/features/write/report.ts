/**
 * What `write` and `undo` print.
 *
 * Over budget, every list is cut to one length, and files go last: a writer can
 * do without a detail, but not without a file's new tag.
 */
import * as v from "valibot";
import { AFFECTED_CHANGES, affectedHeading, type Affected } from "../../analysis/breakage.ts";
import { hunkLines, patchOf } from "../../analysis/patch.ts";
import { ShownLines, sureThenPossible, type TaggedExcerpt } from "../../edit/shown-lines.ts";
import { tagShown } from "../../edit/snapshots.ts";
import { tryReadFile } from "../../host/fs/files.ts";
import { findRoot, type Workspace } from "../../host/fs/workspace.ts";
import { formatPath, formatRange, formatTagLine } from "../../model/address.ts";
import { CONFIDENCES, isSure } from "../../model/graph.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fits, fitToBudget, FOR_TEXT, maxThatFit, type Budget } from "../../text/budget.ts";
import type { Hunk } from "../../text/line-diff.ts";
import { counted } from "../../text/strings.ts";
import { changedFileOf, WARNING_CODES, type FilePlan } from "./plan.ts";
import {
  outcomeLines,
  outcomeReport,
  outcomeSchema,
  type OutcomeReport,
  type Refactored,
} from "./refactoring-report.ts";
import type { Review } from "./review.ts";

export interface Done extends Review {
  /** Absent when no file changed. */
  id: string | undefined;
  undoes?: string;
  plans: FilePlan[];
  refactored?: Refactored;
}

/** Lines in the new numbering. Where lines were only removed, `end_line` is the line above them and `start_line` the next. */
interface LineChange {
  start_line: number;
  end_line: number;
  removed: number;
}

interface FileReport {
  path: string;
  tag: string | null;
  action: FilePlan["action"];
  status: "applied" | "merged" | "already applied";
  from?: string;
  changes: LineChange[];
  /** What else had changed in a merged file. */
  other_changes: LineChange[];
  diff?: string[];
  /** Only a refactoring changed it. It has no tag, and the text form only counts it. */
  refactored?: true;
  /** An edited file is named as the writer named it. */
  [FOR_TEXT]?: { name: string };
}

export interface WriteReport extends Pick<Review, "warnings"> {
  schema_version: typeof SCHEMA_VERSION;
  id: string | null;
  undoes?: string;
  /** Given when it is not the root that the working directory implies. */
  root?: string;
  dry_run: boolean;
  refactorings?: OutcomeReport[];
  files: FileReport[];
  definitions: (Omit<Affected, "callers"> & {
    callers: (Affected["callers"][number] & TaggedExcerpt)[];
    caller_count: number;
  })[];
  /** How many list entries were left out to fit the budget. */
  omitted_count: number;
}

const MAX_RESTORED_LISTED = 5;

export function reportSchema(): v.GenericSchema<WriteReport> {
  const [text, number] = [v.string(), v.number()];
  const changes = v.array(v.object({ start_line: number, end_line: number, removed: number }));
  const file = v.object({
    path: text,
    tag: v.nullable(text),
    action: v.picklist(["edit", "create", "delete", "move"]),
    status: v.picklist(["applied", "merged", "already applied"]),
    from: v.optional(text),
    changes,
    other_changes: changes,
    diff: v.optional(v.array(text)),
    refactored: v.optional(v.literal(true)),
  });
  const code = v.picklist(WARNING_CODES);
  const callers = v.array(
    v.object({
      id: text,
      file: text,
      line: number,
      confidence: v.picklist(CONFIDENCES),
      tag: v.nullable(text),
      text,
      cut: v.optional(v.literal(true)),
    }),
  );
  const change = v.picklist(AFFECTED_CHANGES);
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    id: v.nullable(text),
    undoes: v.optional(text),
    root: v.optional(text),
    dry_run: v.boolean(),
    refactorings: v.optional(v.array(outcomeSchema())),
    files: v.array(file),
    warnings: v.array(v.object({ code, file: text, line: v.nullable(number), message: text })),
    definitions: v.array(v.object({ id: text, change, callers, caller_count: number })),
    omitted_count: number,
  });
}

function lineChange({ aStart, aEnd, bStart, bEnd }: Hunk, shift = 0): LineChange {
  return { start_line: bStart + shift + 1, end_line: bEnd + shift, removed: aEnd - aStart };
}

function joinTouching(hunks: readonly Hunk[]): Hunk[] {
  const joined: Hunk[] = [];
  for (const hunk of hunks) {
    const last = joined.at(-1);
    if (last?.aEnd === hunk.aStart) Object.assign(last, { aEnd: hunk.aEnd, bEnd: hunk.bEnd });
    else joined.push({ ...hunk });
  }
  return joined;
}

function otherChanges({ drift = [], hunks }: FilePlan): LineChange[] {
  let [next, shift] = [0, 0];
  return drift.map((other) => {
    for (let own = hunks[next]; own && own.aEnd <= other.bStart; own = hunks[++next]) shift = own.bEnd - own.aEnd;
    return lineChange(other, shift);
  });
}

function unifiedDiff(plan: FilePlan): string[] {
  const { path, from, before, after } = plan;
  const name = (side: string, file: string, content: unknown): string =>
    content ? formatPath(`${side}/${file}`) : "/dev/null";
  const body = patchOf(changedFileOf(plan), Infinity).hunks.flatMap(hunkLines);
  return body.length > 0 ? [`--- ${name("a", from ?? path, before)}`, `+++ ${name("b", path, after)}`, ...body] : [];
}

function fileReport(workspace: Workspace, plan: FilePlan, dryRun: boolean): FileReport {
  const { path, action, from, after, shown, drift } = plan;
  const status = plan.changes.length === 0 ? "already applied" : drift ? "merged" : "applied";
  const tag = after && !dryRun && !plan.unnamed ? tagShown(workspace, path, after, shown) : undefined;
  const changes = joinTouching(plan.hunks).map((hunk) => lineChange(hunk));
  const other_changes = status === "merged" ? otherChanges(plan) : [];
  return {
    path,
    tag: tag ?? null,
    action,
    status,
    from,
    changes,
    other_changes,
    diff: dryRun ? unifiedDiff(plan) : undefined,
    refactored: plan.unnamed || undefined,
    [FOR_TEXT]: { name: (action === "edit" && plan.shortPath) || path },
  };
}

function describeChanges(changes: readonly LineChange[]): string {
  const ranges = changes
    .filter(({ start_line: start, end_line: end }) => start <= end)
    .map(({ start_line: start, end_line: end }) => formatRange({ start, end }));
  const removals = changes
    .filter(({ start_line: start, end_line: end, removed }) => start > end && removed > 0)
    .map(({ end_line: end, removed }) => `${removed} removed ${end === 0 ? "at the top" : `after line ${end}`}`);
  const written = ranges.length > 0 ? [`${/^\d+$/.test(ranges.join()) ? "line" : "lines"} ${ranges.join(", ")}`] : [];
  return [...written, ...removals].join(", ");
}

/** A plain edit is the usual case and needs no word. In a dry run, the diff says what it can. */
function fileLines(file: FileReport): string[] {
  const { path, tag, action, status, from, changes, other_changes, diff, refactored } = file;
  if (diff?.length && status === "applied") return diff;
  if (refactored && !diff) return [];
  const done = { edit: "", create: "created", delete: "deleted", move: `moved from ${formatPath(from ?? "")}` }[action];
  const words = [done, status === "applied" ? "" : status].filter(Boolean).join(", ");
  const mood = diff && words && status !== "already applied" ? "would be " : "";
  const lines = action === "delete" || action === "create" ? "" : describeChanges(changes);
  const others = other_changes.length > 0 ? `; also changed meanwhile: ${describeChanges(other_changes)}` : "";
  const said = [mood + words, lines].filter(Boolean).join(": ") + others;
  return [
    `${tag === null ? formatPath(path) : formatTagLine(file[FOR_TEXT]?.name ?? path, tag)} ${said}`.trimEnd(),
    ...(diff ?? []),
  ];
}

function definitionLines(definition: WriteReport["definitions"][number]): string[] {
  return [affectedHeading(definition, definition.caller_count), ...sureThenPossible(definition.callers, isSure)];
}

export function renderReport(report: WriteReport): string {
  const { id, undoes, root, dry_run, refactorings = [], files, warnings, definitions, omitted_count } = report;
  // Files that an undo has only put back as they were need no line each.
  const restored = undoes && !dry_run ? files.filter(({ status }) => status === "applied") : [];
  const counts = restored.length > MAX_RESTORED_LISTED ? [`restored ${counted(restored.length, "file")}`] : [];
  const listed = counts.length > 0 ? files.filter(({ status }) => status !== "applied") : files;
  const summaries = [...counts, ...refactorings.map(({ summary }) => summary)].join("\n");
  const title = dry_run ? "dry run, nothing written" : id === null ? "nothing to change" : `write ${id}`;
  const rest = dry_run ? "raise --budget" : "see kerf diff, and kerf refs SYMBOL for uses";
  const lines = [
    `${title}${root ? ` in ${formatPath(root)}` : ""}${undoes ? ` (undo of ${undoes})` : ""}${summaries && `: ${summaries}`}`,
    ...listed.flatMap(fileLines),
    ...refactorings.flatMap((outcome) => outcomeLines(outcome, dry_run)),
    ...warnings.map(({ message }) => `warning: ${message}`),
    ...definitions.flatMap(definitionLines),
    ...(omitted_count > 0 ? [`… ${omitted_count} more not shown; ${rest}`] : []),
  ];
  return `${lines.join("\n")}\n`;
}

export function effectOf({ id }: WriteReport): string | undefined {
  return id === null ? undefined : `the files were written, as write ${id}`;
}

function cut(report: WriteReport, mostFiles: number, most: number): WriteReport {
  let omitted = 0;
  const take = <T>(items: T[], limit = most): T[] => {
    omitted += Math.max(0, items.length - limit);
    return items.slice(0, limit);
  };
  const files = take(report.files, mostFiles).map((file) => ({
    ...file,
    changes: take(file.changes),
    other_changes: take(file.other_changes),
    diff: file.diff && take(file.diff),
  }));
  const definitions = take(report.definitions).map((one) => ({ ...one, callers: take(one.callers) }));
  const refactorings = report.refactorings?.map((one) => ({
    ...one,
    checks: one.checks.slice(0, most),
    notes: take(one.notes),
  }));
  return { ...report, refactorings, files, warnings: take(report.warnings), definitions, omitted_count: omitted };
}

/** Stores each file's new content under a tag, and cuts the result until `print` of it fits the budget. */
export function reportOf(
  workspace: Workspace,
  done: Done,
  options: { dryRun: boolean; budget: Budget; print: (report: WriteReport) => string },
): WriteReport {
  const { dryRun, budget, print } = options;
  const { refactored } = done;
  const planned = new Map(done.plans.flatMap(({ changes }) => changes.map(({ path, after }) => [path, after?.bytes])));
  const contentOf = (path: string): Uint8Array | undefined => {
    if (!planned.has(path)) return tryReadFile(`${workspace.root}/${path}`);
    return dryRun ? undefined : planned.get(path);
  };
  const lines = new ShownLines(workspace, contentOf);
  const whole: WriteReport = {
    schema_version: SCHEMA_VERSION,
    id: done.id ?? null,
    undoes: done.undoes,
    root: workspace.root === findRoot(workspace.cwd, undefined, false) ? undefined : workspace.root,
    dry_run: dryRun,
    refactorings: refactored?.outcomes.map((one) =>
      outcomeReport(one, refactored.contentOf, dryRun ? undefined : workspace.root),
    ),
    files: done.plans.map((plan) => fileReport(workspace, plan, dryRun)),
    warnings: done.warnings,
    definitions: done.affected.map(({ callers, ...one }) => ({
      ...one,
      callers: callers.map((caller) => ({ ...caller, tag: lines.tagOf(caller.file) })),
      caller_count: callers.length,
    })),
    omitted_count: 0,
  };
  const fitted = (): WriteReport => {
    const files = maxThatFit(whole.files.length, (count) => print(cut(whole, count, 0)), budget);
    return fitToBudget(2 ** 30, (most) => cut(whole, files, most), print, budget);
  };
  const report = fits(print(whole), budget) ? whole : fitted();
  lines.remember(report.definitions.flatMap(({ callers }) => callers));
  return report;
}
