/**
 * Looks over a write for new syntax errors, lost decorators and the uses that it leaves behind.
 *
 * Outside `--strict` this runs once the files are written, and no failure here
 * may make a finished write look failed: it becomes a warning.
 */
import {
  changedDefinitions,
  graphsAround,
  newSyntaxError,
  usesLeftBehind,
  type Affected,
} from "../../analysis/breakage.ts";
import { addOutlines, type ChangedFile } from "../../analysis/changed-file.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import { asKerfError, KerfError } from "../../model/errors.ts";
import type { Definition } from "../../model/outline.ts";
import type { Budget } from "../../text/budget.ts";
import { clip } from "../../text/strings.ts";
import { changedFileOf, type FilePlan, type Warning } from "./plan.ts";
import { Refusal, refuse } from "./refusal.ts";

export interface Review {
  warnings: Warning[];
  affected: Affected[];
}

interface Parsed extends ChangedFile {
  plan: FilePlan;
}

async function parse(root: string, plans: readonly FilePlan[]): Promise<Parsed[]> {
  const files = plans.filter(({ changes }) => changes.length > 0).map((plan) => ({ ...changedFileOf(plan), plan }));
  await addOutlines(root, files);
  return files;
}

function syntaxWarning({ plan, ...versions }: Parsed): Warning | undefined {
  const [before, after] = [versions.before?.outline, versions.after?.outline];
  const file = plan.path;
  const skipped = after?.skipped ?? (after?.errorLines.length ? before?.skipped : undefined);
  if (skipped)
    return { code: "not_checked", file, line: null, message: `${formatPath(file)} was not checked: ${skipped}` };
  const error = newSyntaxError(versions, plan.hunks, file);
  return error && { code: "syntax_error", file, ...error };
}

/** Refuses a write that adds a syntax error, or that cannot be checked for one. */
export async function strictReview(root: string, plans: readonly FilePlan[], budget: Budget): Promise<Parsed[]> {
  const parsed = await parse(root, plans);
  const [first, ...rest] = parsed.flatMap((file) => {
    const warning = syntaxWarning(file);
    if (!warning) return [];
    const { plan } = file;
    const show = plan.hunks.map(({ aStart, aEnd }) => ({ start: aStart + 1, end: aEnd }));
    const error =
      warning.code === "syntax_error"
        ? new Refusal("syntax_error", warning.message, {
            hint: "Fix the edit, or leave out --strict if the code is valid",
            details: { file: warning.file, line: warning.line },
            show,
          })
        : new KerfError("analysis_failed", warning.message, { hint: "Leave out --strict" });
    return [{ error, path: plan.from ?? plan.path, current: plan.before }];
  });
  if (first) throw refuse(root, [first, ...rest], budget);
  return parsed;
}

function droppedDecorators(file: string, old: Definition, now: Definition): Warning[] {
  const nameOf = (decorator: string): string => decorator.split("(", 1)[0] ?? "";
  const kept = Map.groupBy(now.decorators, nameOf);
  const gone = old.decorators.filter((decorator) => !now.decorators.includes(decorator));
  const added = (name: string): string[] => (kept.get(name) ?? []).filter((one) => !old.decorators.includes(one));
  return gone
    .filter((decorator) => added(nameOf(decorator)).length === 0)
    .map((decorator) => ({
      code: "dropped_decorator",
      file,
      line: now.startLine,
      message: `${formatAddress(file, now.symbol)} lost its decorator ${clip(decorator, 200)}`,
    }));
}

export async function review(root: string, plans: readonly FilePlan[], parsed: Parsed[] | undefined): Promise<Review> {
  const warnings = plans.flatMap((plan) => plan.warnings);
  const notChecked = (message: string): Warning => ({
    code: "not_checked",
    file: plans[0]?.path ?? ".",
    line: null,
    message,
  });
  try {
    const files = parsed ?? (await parse(root, plans));
    const changes = changedDefinitions(files);
    for (const file of files) warnings.push(...[syntaxWarning(file) ?? []].flat());
    for (const { before, after } of changes)
      if (before && after) warnings.push(...droppedDecorators(after.path, before.definition, after.definition));
    const entries = plans.flatMap((plan) => plan.changes);
    const left = await usesLeftBehind(files, changes, () => graphsAround(root, entries));
    return { warnings: [...warnings, ...left.warnings.map(notChecked)], affected: left.affected };
  } catch (error) {
    return {
      warnings: [...warnings, notChecked(`syntax and callers were not fully checked: ${asKerfError(error).message}`)],
      affected: [],
    };
  }
}
