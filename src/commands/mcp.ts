/** `kerf mcp`: only its description. It is an adapter over the other commands, so it lives above them, in `mcp/`. */
import * as v from "valibot";
import { option, OPTIONAL_TEXT } from "./arguments.ts";
import type { CommandInfo } from "./command.ts";

export const command: CommandInfo = {
  help: `A harness starts this itself; kerf init HARNESS --mcp registers it. The tools are read, list, search, deps,
write, slice, verify and diff. A call's root can be this repository, a folder in it or one of its worktrees.`,
  arguments: {
    session: option(
      "[ID]",
      "Leave out lines that a read has already shown; only for a client with no sub-agents or compaction",
      OPTIONAL_TEXT,
    ),
  },
  examples: ["kerf mcp", "kerf mcp --root ~/src/shop --session"],
  output: () => v.never(),
};
