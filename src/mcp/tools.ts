/**
 * The commands that are offered as tools, and all that a model is told about them.
 *
 * A client pays for these words on every turn, so they stay under 6,000
 * characters. Only the arguments listed here reach a command: none of them runs
 * a program, reads the server's own input, or names a file outside the root.
 */
import { join } from "node:path";
import type { OperationName } from "../commands/table.ts";
import { exists, insideRoot } from "../host/fs/workspace.ts";
import { KerfError } from "../model/errors.ts";
import type { ToolArguments } from "./arguments.ts";

export function instructionsFor(readOnly: boolean): string {
  const tags = readOnly
    ? ""
    : " Numbered lines come under a tag like [src/a.ts#b2c4]: copy it into write, never invent one.";
  return `Use these tools on code, not cat, ls, find, grep or a plain read. Judge by the token estimates, and do not read again what was shown. An address is PATH, PATH#44-89 or PATH#Class.method; any printed one works.${tags} budget is in tokens. In another git worktree, give its path as root on every call. A hint "kerf read X --flag" means that tool and argument.`;
}

type Input = Record<string, unknown>;

export interface ToolCall {
  command: OperationName;
  input: Input;
}

export interface Tool {
  description: string;
  /** The command's arguments that the tool takes, besides `budget` and `root`; `NAME=ARGUMENT` gives one another name. */
  offers: readonly string[];
  /** Arguments that the command does not have, for `route`. */
  own?: ToolArguments;
  writes?: boolean;
  /** Where a call is more than the command of the same name with the arguments as its input. */
  route?(input: Input, root: string): ToolCall;
}

function writeOrUndo({ edits, undo, ...flags }: Input): ToolCall {
  const hint = 'Give edits, or undo with a write\'s id or "last"';
  const blank = (value: unknown): boolean => !value || ["", "-"].includes(String(value).trim());
  if (blank(edits) === blank(undo))
    throw new KerfError("invalid_argument", "write takes either edits or undo", { hint });
  if (blank(undo)) return { command: "write", input: { ...flags, edits } };
  return { command: "undo", input: { ...flags, id: undo === "last" || undo === true ? undefined : undo } };
}

/** A document's own text, or the absolute path of the file in the root that it names. */
function documentAt(root: string, value: string): string | { text: string } {
  const isPath = /^[^\s{[]\S*$/.test(value) || (value !== "" && exists(join(root, value)));
  return isPath ? join(root, insideRoot(root, value)) : { text: value };
}

export const TOOLS = {
  read: {
    description:
      "Files, lines or symbols. mode outline maps a directory too. since: a tag, for what changed. session: any id, to skip lines already shown.",
    offers: ["paths=addresses", "mode", "context", "enclosing", "rev", "since", "session", "again"],
    route: (input) =>
      input.mode === "outline" && input.since === undefined && input.rev === undefined
        ? { command: "outline", input: { ...input, paths: input.addresses } }
        : { command: "read", input },
  },
  list: {
    description: "Files by glob, with token estimates.",
    offers: ["patterns", "scope", "depth"],
  },
  search: {
    description: "Like rg; literal unless regex or pattern (ast-grep). expand: N definitions whole.",
    offers: [
      "query",
      "paths=scope",
      "regex",
      "pattern",
      "ignore_case",
      "glob",
      "context",
      "expand",
      "files_only=files_with_matches",
      "all",
    ],
    own: { query: { kind: "text", required: true } },
  },
  find: {
    description: "Rank code for a question or traceback.",
    offers: ["query=question", "paths"],
    // A bare dash would be the server's own input.
    route: (input) => ({ command: "find", input: { ...input, question: `${input.question}\n` } }),
  },
  refs: {
    description:
      "Every use of symbols, as tagged lines. PATH#LINE:COLUMN is the name there. Later paths and globs filter.",
    offers: ["symbols=addresses", "role"],
  },
  deps: {
    description: "What a file or symbol uses, its callers, and the tests and entrypoints that reach it.",
    offers: ["target", "depth"],
  },
  write: {
    description: `Edit files, all or nothing, merging if a file changed since its tag. edits:
@@ [src/a.ts#b2c4]
@@ replace 44-45
new lines, without numbers
@@ insert-after #Class.method
more lines
@@ [src/new.ts]
@@ create
content
replace, delete, insert-before and insert-after take N, N-M or #symbol, numbered as read. Also prepend, append, delete-file, replace-text and replace-all (old, @@ with, new). Untagged, mending all uses: @@ rename SYMBOL NAME; @@ move PATH|A#B -> DEST; @@ rewrite PATH (ast-grep, @@ with, new). strict refuses new syntax errors; force allows unseen lines and placeholders. Or undo: a write's id, or "last".`,
    offers: ["edits", "dry_run", "strict", "force"],
    own: { undo: { kind: "label" } },
    writes: true,
    route: writeOrUndo,
  },
  slice: {
    description:
      "A packet of symbols or FILE:START-END ranges and the code around them. upstream: callers; downstream: callees; path: to peer.",
    offers: ["symbols=symbol", "line_ranges=line_range", "mode", "peer", "depth", "entrypoints=entrypoint", "format"],
  },
  verify: {
    description:
      "Check a worker's reply against its packet; each is text or a path. edits: its proposals, for write. expand: for needs_context.",
    offers: ["packet", "reply", "edits", "expand"],
    route(input, root) {
      const [packet, reply] = [input.packet, input.reply].map((value) => documentAt(root, String(value)));
      return { command: "verify", input: { ...input, packet, reply } };
    },
  },
  diff: {
    description: "A git change by definition and hunk. rev: REV or A..B.",
    offers: ["staged", "rev=revision", "paths", "stat", "page"],
  },
  tests: {
    description: "Test files affected by addresses or a git change.",
    offers: ["addresses", "staged", "rev"],
  },
} satisfies Partial<Record<OperationName, Tool>>;
