/** What `write` and the refactoring commands share: each is one write, and they differ only in how it is asked for. */
import type { RefactorRequest, WriteInput } from "../features/write/operations.ts";
import { effectOf, renderReport, reportOf, reportSchema, type WriteReport } from "../features/write/report.ts";
import { write, type Refactor } from "../features/write/write.ts";
import { budgetOf, printerOf } from "../text/budget.ts";
import { toggle } from "./arguments.ts";
import type { Context } from "./command.ts";

export const STRICT = toggle("Refuse an edit that adds a syntax error, instead of warning");

/** The parts of a command's definition that follow from its data being a write's report. */
export const WRITE_REPORT = { output: reportSchema, render: renderReport, effect: effectOf };

interface WriteFlags {
  dry_run: boolean;
  strict?: boolean;
  force?: boolean;
  budget?: number;
}

/** Relative paths in refactorings start at `cwd`. */
export async function runWrite(
  context: Context,
  input: () => Promise<WriteInput>,
  { dry_run: dryRun, strict = false, force = false, budget }: WriteFlags,
  cwd = context.root,
): Promise<WriteReport> {
  const refactor: Refactor = async (requests, planEdits) =>
    (await import("../features/refactor/refactor.ts")).refactor({ ...context, cwd }, requests, planEdits);
  const options = { dryRun, strict, force, budget: budgetOf(budget), refactor };
  const done = await write(context, input, options);
  return reportOf(context, done, { ...options, print: printerOf(context.json, renderReport) });
}

export function runRefactoring(context: Context, request: RefactorRequest, flags: WriteFlags): Promise<WriteReport> {
  return runWrite(context, async () => ({ files: [], refactorings: [request] }), flags, context.cwd);
}
