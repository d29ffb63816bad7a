/** `kerf mcp`: only its description. It is an adapter over the other commands, so it lives above them, in `mcp/`. */
import * as v from "valibot";
import { option, OPTIONAL_TEXT, toggle } from "./arguments.ts";
import type { CommandInfo } from "./command.ts";

export const command: CommandInfo = {
  help: `A harness starts this itself; kerf init HARNESS --mcp registers it. The tools are read, list, search, find,
refs, deps, write, slice, verify, diff and tests. A call's root can be this repository, a folder in it or one of its
worktrees.`,
  arguments: {
    session: option(
      "[ID]",
      "Leave out lines that a read has already shown; only for a client with no sub-agents or compaction",
      OPTIONAL_TEXT,
    ),
    read_only: toggle("Offer no tool that changes a file"),
  },
  examples: ["kerf mcp", "kerf mcp --read-only", "kerf mcp --root ~/src/shop --session"],
  output: () => v.never(),
};
