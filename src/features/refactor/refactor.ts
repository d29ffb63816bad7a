/**
 * Runs the refactorings of a write, in order, each on the files as the ordinary edits and the earlier ones leave them.
 *
 * To add one: a request in `write/operations.ts`, its two forms of input, a planner, and a case in `plan` below.
 */
import { join } from "node:path";
import { isWithin, locatePath, type Workspace } from "../../host/fs/workspace.ts";
import { carryLine, firstHunkFrom, type Hunk } from "../../text/line-diff.ts";
import { LineIndex } from "../../text/line-index.ts";
import type { MoveRequest, RefactorRequest } from "../write/operations.ts";
import type { FilePlan } from "../write/plan.ts";
import type { Refactored, RefactoringOutcome } from "../write/refactoring-report.ts";
import { DraftTree, StaleDraft } from "./draft.ts";
import type { Planning, Refactoring } from "./refactoring.ts";

const MAX_ATTEMPTS = 3;

/** One request, or several moves that are planned as one. */
type Step = Exclude<RefactorRequest, MoveRequest> | { kind: "move"; moves: [MoveRequest, ...MoveRequest[]] };

/** Whether two moves of files touch nothing in common, but for a folder that both fill. */
function areApart(workspace: Workspace, a: MoveRequest, b: MoveRequest): boolean {
  const sharesFolder = a.destination === b.destination && a.destination.endsWith("/");
  const [own, others] = [[...a.sources, a.destination], sharesFolder ? b.sources : [...b.sources, b.destination]];
  if ([...own, ...others].some((typed) => typed.includes("#"))) return false;
  const placeOf = (typed: string): string => join(workspace.root, locatePath(workspace, typed));
  return own
    .map(placeOf)
    .every((one) => others.map(placeOf).every((other) => !isWithin(one, other) && !isWithin(other, one)));
}

/** Moves in a row go together where their order does not matter, so that a class is never parted from its test. */
function stepsOf(workspace: Workspace, requests: readonly RefactorRequest[]): Step[] {
  const steps: Step[] = [];
  for (const request of requests) {
    const last = steps.at(-1);
    if (request.kind !== "move") steps.push(request);
    else if (last?.kind === "move" && last.moves.every((move) => areApart(workspace, move, request)))
      last.moves.push(request);
    else steps.push({ kind: "move", moves: [request] });
  }
  return steps;
}

async function plan(planning: Planning, request: Step): Promise<Refactoring> {
  switch (request.kind) {
    case "rename":
      return (await import("./rename/rename.ts")).planRename(planning, request);
    case "rewrite":
      return (await import("./rewrite.ts")).planRewrite(planning, request);
    case "move":
      return (await import("./move.ts")).planMove(planning, request.moves);
    case "replace-all":
      return (await import("./replace-all.ts")).planReplaceAll(planning, request);
  }
}

/** From 1. A line that changed is taken to the line in its place. */
function lineAfter(hunks: readonly Hunk[], line: number): number {
  const hunk = hunks[firstHunkFrom(hunks, "aEnd", line)];
  const inHunk = hunk ? Math.max(hunk.bStart, Math.min(hunk.bStart + line - 1 - hunk.aStart, hunk.bEnd - 1)) : 0;
  return (carryLine(hunks, line - 1) ?? inHunk) + 1;
}

/** Makes the changes in the draft, and keeps the lines to check, earlier ones too, on the lines that they mean. */
function apply(
  draft: DraftTree,
  refactoring: Refactoring,
  outcomes: RefactoringOutcome[],
  kind: RefactoringOutcome["kind"],
): void {
  const { edits, moves = [], created = [], summary, notes = [], checks = [] } = refactoring;
  const indexes = new Map<string, LineIndex>();
  const lines = checks.map(({ path, at, reason }) => {
    const index = indexes.getOrInsertComputed(path, () => new LineIndex(draft.text(path) ?? ""));
    return { file: path, line: index.lineAt(at), reason };
  });
  outcomes.push({ kind, summary, checks: lines, notes });
  const hunks = new Map([...edits].map(([path, own]) => [path, draft.edit(path, own)]));
  for (const { path, text, like } of created) draft.create(path, text, like);
  for (const { from, to } of moves) draft.move(from, to);
  const destinations = new Map(moves.map(({ from, to }) => [from, to]));
  for (const check of outcomes.flatMap((outcome) => outcome.checks)) {
    check.line = lineAfter(hunks.get(check.file) ?? [], check.line);
    check.file = destinations.get(check.file) ?? check.file;
  }
}

/** `planEdits` plans the ordinary edits against the disk, and is asked again if a file changes meanwhile. */
export async function refactor(
  workspace: Workspace,
  requests: readonly RefactorRequest[],
  planEdits: () => Promise<FilePlan[]>,
): Promise<Refactored> {
  for (let attempt = 1; ; attempt++) {
    const edits = await planEdits();
    const draft = new DraftTree(workspace.root, edits);
    const outcomes: RefactoringOutcome[] = [];
    let keepsMeaning = edits.length === 0;
    for (const request of stepsOf(workspace, requests)) {
      const refactoring = await plan({ workspace, draft }, request);
      apply(draft, refactoring, outcomes, request.kind);
      keepsMeaning &&= refactoring.keepsMeaning === true;
    }
    try {
      return { plans: draft.plans(), outcomes, keepsMeaning, contentOf: (path) => draft.read([path])[0] };
    } catch (error) {
      if (!(error instanceof StaleDraft) || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
