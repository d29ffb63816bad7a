/** `kerf completions`: the command table as a shell's completion script. The table hands itself in. */
import * as v from "valibot";
import {
  COMPLETION_WRITERS,
  type CompletedCommand,
  type CompletedFlag,
  type Completion,
} from "../features/init/completions.ts";
import { SHELLS } from "../features/init/shells.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { choice, isChoice } from "./choice.ts";
import { defineCommand, oneOf, schemaVersion, type Command, type CommandInfo, type Flag } from "./command.ts";
import { COMMON_FLAGS } from "./common-flags.ts";

type Table = Readonly<Record<string, { summary: string; load(): Promise<{ command: CommandInfo }> }>>;

function valueOf({ value, choices }: Flag): Completion | undefined {
  if (value === undefined || choices) return choices;
  if (value === "DIR") return "directory";
  return /FILE|PATH|ADDRESS|SYMBOL/.test(value) ? "file" : "text";
}

function completedFlags(flags: Readonly<Record<string, Flag>>): CompletedFlag[] {
  return Object.entries(flags).flatMap(([name, flag]) =>
    [name, ...(flag.alias ? [flag.alias] : [])].map((name) => ({ name, help: flag.help, value: valueOf(flag) })),
  );
}

function completedCommands(table: Table): Promise<CompletedCommand[]> {
  return Promise.all(
    Object.entries(table).map(async ([name, { summary, load }]) => {
      const { flags, positionals } = (await load()).command;
      const [first] = positionals;
      const operand = first && (isChoice(first) ? first.choices : ("file" as const));
      return { name, summary, flags: completedFlags(flags), operand };
    }),
  );
}

export function completionsOf(table: Table): Command {
  return defineCommand({
    help: "Completes commands, flags, their choices and paths. In zsh, run compinit first.",
    positionals: [choice("shell", SHELLS)],
    flags: {},
    examples: [
      'eval "$(kerf completions bash)"  # in ~/.bashrc',
      'kerf completions zsh > "${fpath[1]}/_kerf"',
      "kerf completions fish > ~/.config/fish/completions/kerf.fish",
    ],
    input: v.object({ shell: oneOf(SHELLS) }),
    output: () => v.object({ schema_version: schemaVersion, shell: v.picklist(SHELLS), script: v.string() }),
    async run({ shell }) {
      const script = COMPLETION_WRITERS[shell](await completedCommands(table), completedFlags(COMMON_FLAGS));
      return { schema_version: SCHEMA_VERSION, shell, script } as const;
    },
    render: ({ script }) => script,
  });
}
