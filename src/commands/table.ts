/** Every command. Its code is loaded only when it runs. */
import type { Command, CommandInfo } from "./command.ts";

export interface TableEntry {
  summary: string;
  /** `mcp` and `hook` have no `execute`: each is an adapter of its own. */
  load(): Promise<{ command: Command | CommandInfo }>;
}

/** The commands that work on a project. */
const OPERATIONS = {
  list: { summary: "List files with token estimates", load: () => import("./list.ts") },
  outline: { summary: "Outline files, or map a directory", load: () => import("./outline.ts") },
  read: { summary: "Read files, line ranges or symbols, with a tag for editing", load: () => import("./read.ts") },
  search: { summary: "Find definitions, uses and text, as tagged lines", load: () => import("./search.ts") },
  find: { summary: "Rank definitions for a question, an issue or a traceback", load: () => import("./find.ts") },
  refs: { summary: "List every use of a symbol, as tagged lines", load: () => import("./refs.ts") },
  deps: { summary: "Show what a file or symbol uses, and what uses it", load: () => import("./deps.ts") },
  write: { summary: "Apply edits against a tag, merging if the file has changed", load: () => import("./write.ts") },
  rename: { summary: "Rename a symbol, with every use of it", load: () => import("./rename.ts") },
  move: { summary: "Move files, folders or definitions, and mend the imports", load: () => import("./move.ts") },
  rewrite: { summary: "Replace code by pattern, across files", load: () => import("./rewrite.ts") },
  undo: { summary: "Take a write back", load: () => import("./undo.ts") },
  graph: { summary: "Print the code graph as JSON, Mermaid or DOT", load: () => import("./graph.ts") },
  slice: { summary: "Cut the code around a symbol to a budget, as a packet", load: () => import("./slice.ts") },
  verify: { summary: "Check a worker's reply against its packet", load: () => import("./verify.ts") },
  delegate: { summary: "Slice, ask a worker model, and verify its reply", load: () => import("./delegate.ts") },
  diff: { summary: "Show a change by file, definition and hunk", load: () => import("./diff.ts") },
  tests: { summary: "List the test files that a symbol or a change can affect", load: () => import("./tests.ts") },
  "commit-message": {
    summary: "Print a one-pass commit prompt, or write or check a message",
    load: () => import("./commit-message.ts"),
  },
  inject: { summary: "Expand the shell placeholders of a skill or prompt file", load: () => import("./inject.ts") },
};

export type OperationName = keyof typeof OPERATIONS;

export async function loadOperation(name: OperationName): Promise<Command> {
  return (await OPERATIONS[name].load()).command;
}

export const COMMANDS: Readonly<Record<string, TableEntry>> = {
  ...OPERATIONS,
  mcp: { summary: "Serve these commands over MCP on standard input and output", load: () => import("./mcp.ts") },
  hook: { summary: "Add context at an event of an agent harness", load: () => import("./hook.ts") },
  init: { summary: "Teach an agent harness to use kerf", load: () => import("./init.ts") },
  aliases: { summary: "Print short shell names for the common commands", load: () => import("./aliases.ts") },
  completions: {
    summary: "Print shell completions",
    load: async () => ({ command: (await import("./completions.ts")).completionsOf(COMMANDS) }),
  },
  doctor: { summary: "Say what works here, and where state lives", load: () => import("./doctor.ts") },
};
