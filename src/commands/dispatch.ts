/** Runs one command for an adapter: chooses the root, applies the environment, and renders a failure. */
import { pendingJournals } from "../edit/pending.ts";
import { findRoot, type Workspace } from "../host/fs/workspace.ts";
import { closeStateFiles } from "../host/state/state-files.ts";
import { forgetStates } from "../host/state/state.ts";
import { asKerfError, errorData, errorText, EXIT_STATUS, KerfError } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { FAILURE_BYTES, jsonText, maxThatFit } from "../text/budget.ts";
import type { Command, Result } from "./command.ts";

export interface Invocation extends Pick<Workspace, "endParsing"> {
  input: Record<string, unknown>;
  root?: string;
  json: boolean;
  confined: boolean;
  session?: string;
}

export interface Outcome extends Result {
  /** Remarks that are not part of the answer. */
  notes: string[];
}

/** No command may answer from a half-written tree without saying so. `write` and `undo` look again under their lock. */
async function settleKilledWrites(workspace: Workspace): Promise<void> {
  try {
    await (await import("../edit/recovery.ts")).recover(workspace);
  } catch (error) {
    const { message, extras } = asKerfError(error);
    workspace.note(`files may be half written, as ${message}. ${extras.hint}`);
  }
}

/** A note may be the cause of the failure, or the only word of a killed write, so it is never the part that is cut. */
function withNotes({ code, message, extras }: KerfError, notes: readonly string[]): KerfError {
  return new KerfError(code, message, {
    ...extras,
    lines: [...notes.map((note) => `note: ${note}`), ...(extras.lines ?? [])],
    details: { ...extras.details, notes },
  });
}

export async function dispatch(command: Command, request: Invocation): Promise<Outcome> {
  const { json, confined, session, endParsing } = request;
  forgetStates();
  const cwd = process.cwd();
  const notes = new Set<string>();
  const root = findRoot(cwd, request.root, confined);
  const budget = "budget" in command.arguments ? process.env.KERF_BUDGET : undefined;
  if (budget && request.input.budget === undefined && !/^\d+$/.test(budget)) {
    throw new KerfError(
      "invalid_budget",
      `KERF_BUDGET: expected a whole number of tokens, got ${JSON.stringify(budget)}`,
      {
        hint: "Set it to a number such as 4000, or unset it",
      },
    );
  }
  const input = { ...(budget ? { budget } : {}), ...request.input };
  const workspace: Workspace = { root, cwd, confined, session, endParsing, note: (message) => notes.add(message) };
  if (pendingJournals().length > 0) await settleKilledWrites(workspace);
  try {
    const result = await command.execute(input, { ...workspace, json });
    return { ...result, notes: [...notes] };
  } catch (error) {
    throw notes.size === 0 ? error : withNotes(asKerfError(error), [...notes]);
  } finally {
    closeStateFiles();
  }
}

const MAX_MESSAGE_CHARACTERS = 1200;

/** Text from outside can make any message long, and a harness keeps little of a failure's output. */
function bounded({ code, message, extras }: KerfError, json: boolean): string {
  const clip = (text: string): string =>
    text.length > MAX_MESSAGE_CHARACTERS ? `${text.slice(0, MAX_MESSAGE_CHARACTERS).toWellFormed()}… [cut]` : text;
  const hint = extras.hint && clip(extras.hint);
  if (json) {
    const render = (details?: Record<string, unknown>): string =>
      jsonText({
        schema_version: SCHEMA_VERSION,
        error: errorData(new KerfError(code, clip(message), { hint, details })),
      });
    const whole = render(extras.details);
    return Buffer.byteLength(whole) <= FAILURE_BYTES
      ? whole
      : render({ truncated: true, notes: extras.details?.notes });
  }
  const all = extras.lines ?? [];
  const render = (count: number): string => {
    const lines = [
      ...all.slice(0, count),
      ...(count < all.length ? [`… ${all.length - count} more lines not shown`] : []),
    ];
    return errorText(new KerfError(code, clip(message), { hint, lines }));
  };
  return render(maxThatFit(all.length, render, { tokens: Infinity, bytes: FAILURE_BYTES }));
}

export function failure(thrown: unknown, json: boolean): Result {
  const error = asKerfError(thrown);
  return { text: bounded(error, json), status: error.extras.status ?? EXIT_STATUS[error.code] };
}
