/**
 * The one error type, and the closed list of its codes.
 *
 * A code is part of the interface: scripts match on it, so it never changes
 * meaning. Its number is the exit status: 1 when a well-formed request was
 * refused on its merits, 2 when it could not be carried out.
 */

export const EXIT_STATUS = {
  // Arguments and the machine
  unknown_command: 2,
  invalid_argument: 2,
  invalid_budget: 2,
  invalid_config: 2,
  invalid_rule: 2,
  invalid_target: 2,
  io_error: 2,
  internal_error: 2,
  limit_exceeded: 2,
  timeout: 2,
  // Addresses
  file_not_found: 2,
  not_a_file: 2,
  path_outside_root: 2,
  invalid_encoding: 2,
  invalid_line_range: 2,
  invalid_pattern: 2,
  symbol_not_found: 2,
  ambiguous_symbol: 2,
  analysis_failed: 2,
  // write and undo
  invalid_edit: 2,
  protected_path: 2,
  read_only: 2,
  locked: 2,
  unknown_write: 2,
  conflict: 1,
  unknown_tag: 1,
  overlapping_edits: 1,
  file_exists: 1,
  unseen_lines: 1,
  placeholder: 1,
  id_required: 1,
  syntax_error: 1,
  // rename, move and rewrite
  no_match: 1,
  undecided_uses: 1,
  name_conflict: 1,
  cannot_move: 1,
  // slice
  missing_anchor: 2,
  invalid_depth: 2,
  invalid_path_request: 2,
  unexpected_peer: 2,
  anchor_exceeds_budget: 2,
  path_not_found: 2,
  no_entrypoints: 2,
  entrypoint_path_not_found: 2,
  no_source: 2,
  stale_source: 2,
  no_supported_languages: 2,
  // verify and delegate
  invalid_packet: 2,
  cannot_expand: 2,
  no_worker: 2,
  worker_failed: 2,
  worker_timeout: 2,
  worker_unreachable: 2,
  worker_unauthorized: 2,
  worker_busy: 2,
  model_not_found: 2,
  prompt_too_large: 2,
  reply_truncated: 2,
  worker_refused: 2,
  // diff, commit-message and inject
  not_a_repository: 2,
  invalid_revision: 2,
  unmerged_paths: 2,
  git_failed: 2,
  invalid_message: 1,
  command_failed: 2,
} as const;

export type ErrorCode = keyof typeof EXIT_STATUS;

export interface ErrorExtras {
  /** What to do next, in a form that can be pasted. */
  hint?: string;
  /** Whatever a retry needs, as text: candidate ids, or current lines under a fresh tag. Printed after the hint. */
  lines?: string[];
  /** The same facts as data, for JSON output. */
  details?: Record<string, unknown>;
  /** For a code that is a refusal elsewhere, and here only a bad argument. */
  status?: 2;
}

export class KerfError extends Error {
  readonly code: ErrorCode;
  readonly extras: ErrorExtras;

  constructor(code: ErrorCode, message: string, extras: ErrorExtras = {}) {
    super(message);
    this.code = code;
    this.extras = extras;
  }
}

/** The `ENOENT` of a failed system call, if that is what was thrown. */
export function systemCode(error: unknown): string | undefined {
  if (error instanceof KerfError || !(error instanceof Error) || !("code" in error)) return undefined;
  return typeof error.code === "string" && /^E[A-Z0-9]+$/.test(error.code) ? error.code : undefined;
}

/** `undefined` when the operating system refuses the action. Any other error is a fault, and is thrown. */
export function unlessRefused<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}

export function asKerfError(error: unknown): KerfError {
  if (error instanceof KerfError) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (systemCode(error))
    return new KerfError("io_error", message, { hint: "Check the path, its permissions and free space" });
  return new KerfError("internal_error", message, { hint: "This is a bug in kerf; please report it with the command" });
}

export function errorText(error: KerfError): string {
  const { hint, lines = [] } = error.extras;
  return [`error[${error.code}]: ${error.message}`, ...(hint ? [hint] : []), ...lines].join("\n") + "\n";
}

export interface ErrorData {
  code: ErrorCode;
  message: string;
  details: Record<string, unknown>;
}

export function errorData(error: KerfError): ErrorData {
  const { hint, details } = error.extras;
  return { code: error.code, message: error.message, details: { ...(hint ? { hint } : {}), ...details } };
}
