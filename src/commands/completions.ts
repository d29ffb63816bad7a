/** `kerf completions`: the command table as a shell's completion script. The table hands itself in. */
import {
  COMPLETION_WRITERS,
  type CompletedCommand,
  type CompletedFlag,
  type Completion,
} from "../features/init/completions.ts";
import { SHELLS } from "../features/init/shells.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { SHELL_SCRIPT } from "./aliases.ts";
import { choice, COMMON_ARGUMENTS, flagsOf, positionalsOf, type Arguments, type Flag } from "./arguments.ts";
import { defineCommand, type Command, type CommandInfo } from "./command.ts";

type Table = Readonly<Record<string, { summary: string; load(): Promise<{ command: CommandInfo }> }>>;

function valueOf({ value, choices }: Flag): Completion | undefined {
  if (value === undefined || choices) return choices;
  if (value === "DIR") return "directory";
  return /FILE|PATH|ADDRESS|SYMBOL/.test(value) ? "file" : "text";
}

function completedFlags(declared: Arguments): CompletedFlag[] {
  return flagsOf(declared).flatMap(([name, flag]) => {
    const about = { help: flag.help, value: valueOf(flag) };
    return [{ name, short: flag.short, ...about }, ...(flag.alias ? [{ name: flag.alias, ...about }] : [])];
  });
}

function completedCommands(table: Table): Promise<CompletedCommand[]> {
  return Promise.all(
    Object.entries(table).map(async ([name, { summary, load }]) => {
      const declared = (await load()).command.arguments;
      const [[, first] = []] = positionalsOf(declared);
      return { name, summary, flags: completedFlags(declared), operand: first && (first.choices ?? ("file" as const)) };
    }),
  );
}

export function completionsOf(table: Table): Command {
  return defineCommand({
    help: "Completes commands, flags, their choices and paths. In zsh, run compinit first.",
    arguments: { shell: choice(SHELLS) },
    examples: [
      'eval "$(kerf completions bash)"  # in ~/.bashrc',
      'kerf completions zsh > "${fpath[1]}/_kerf"',
      "kerf completions fish > ~/.config/fish/completions/kerf.fish",
    ],
    output: () => SHELL_SCRIPT,
    async run({ shell }) {
      const script = COMPLETION_WRITERS[shell](await completedCommands(table), completedFlags(COMMON_ARGUMENTS));
      return { schema_version: SCHEMA_VERSION, shell, script } as const;
    },
    render: ({ script }) => script,
  });
}
