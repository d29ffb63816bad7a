/** The help texts, from the command table. */
import {
  COMMON_ARGUMENTS,
  flagHelp,
  flagsOf,
  toggle,
  usageOf,
  type Arguments,
  type Flag,
} from "../commands/arguments.ts";
import type { CommandInfo } from "../commands/command.ts";
import { COMMANDS } from "../commands/table.ts";

const PURPOSE =
  "kerf gives you exactly the code you need, and takes your edits back safely. There is no index to build.";

const TOUR = `  kerf list '*.ts' --scope src            # files, with what each costs to read
  kerf outline src                        # a map of a directory; of a file, its definitions
  kerf read src/auth.ts#Auth.verify a.ts#10-40   # symbols and ranges, several at once
  kerf search handleAuth                  # definitions first, then uses
  kerf deps Auth.verify                   # real callers and callees: run it before a refactor
  kerf slice --symbol Auth.verify         # the source of a symbol and its neighbours, within a budget

  Output starts with a tag such as [src/auth.ts#b2c4]. Copy it into a write, and use the line numbers you saw:

  kerf write <<'END'
  @@ [src/auth.ts#b2c4]
  @@ replace 44-45
  the new lines, without line numbers
  END

  An address is PATH, PATH#44-89 or PATH#Class.method, and whatever kerf prints can be pasted back.
  Exit status: 0 done, 1 refused (the error says what to do next), 2 failed. More: kerf COMMAND --help`;

function table(title: string, rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return [`${title}:`, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)].join("\n");
}

function options(declared: Arguments): string {
  const typed = (name: string, { short, value }: Flag): string =>
    [short && `-${short},`, `--${name}`, value && (value.startsWith("[") ? value : `<${value}>`)]
      .filter(Boolean)
      .join(" ");
  return table(
    "Options",
    flagsOf(declared).map(([name, flag]) => [typed(name, flag), flagHelp(flag)]),
  );
}

export function overviewHelp(): string {
  const commands = table(
    "Commands",
    Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]),
  );
  const flags = options({ ...COMMON_ARGUMENTS, version: toggle("Print the version") });
  return `${[PURPOSE, "Usage:\n  $ kerf <command> [options]", commands, flags, `Examples:\n${TOUR}`].join("\n\n")}\n`;
}

export function commandHelp(name: string, command: CommandInfo): string {
  const sections = [
    `${COMMANDS[name]?.summary}.`,
    `Usage:\n  $ kerf ${usageOf(name, command.arguments)}`,
    command.help,
    options({ ...command.arguments, ...COMMON_ARGUMENTS }),
    `Examples:\n${command.examples.join("\n").replace(/^(?=.)/gm, "  ")}`,
  ];
  return `${sections.join("\n\n")}\n`;
}
