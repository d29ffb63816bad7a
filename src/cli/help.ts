/** Declares the command table to cac, which lays out the help. */
import { cac, type CAC, type Command as CacCommand } from "cac";
import type { CommandInfo, Flag } from "../commands/command.ts";
import { COMMON_FLAGS } from "../commands/common-flags.ts";
import { COMMANDS } from "../commands/table.ts";
import { hasOptionalValue } from "./arguments.ts";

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

interface Section {
  title?: string;
  body: string;
}

function declareFlags(target: CacCommand, flags: Readonly<Record<string, Flag>>): void {
  for (const [name, flag] of Object.entries(flags)) {
    const notes = [flag.choices?.join(", "), flag.repeat && "repeatable", flag.alias && `also --${flag.alias}`].filter(
      Boolean,
    );
    const value = flag.value && (hasOptionalValue(flag) ? ` ${flag.value}` : ` <${flag.value}>`);
    target.option(`--${name}${value ?? ""}`, flag.help + (notes.length ? ` (${notes.join("; ")})` : ""));
  }
}

/** cac prints through the console; taking its sections and leaving it none keeps all output with the one writer. */
function layOut(cli: CAC, target: CacCommand): Section[] {
  let taken: Section[] = [];
  cli.globalCommand.helpCallback = (sections) => {
    taken = sections.slice(1);
    return [];
  };
  const { log, info } = console;
  console.log = console.info = () => {};
  target.outputHelp();
  Object.assign(console, { log, info });
  return taken;
}

function join(sections: readonly Section[]): string {
  const text = sections.map(({ title, body }) => (title ? `${title}:\n${body}` : body)).join("\n\n");
  return `${text.replace(/ +$/gm, "").replaceAll(" (default: true)", "")}\n`;
}

export function overviewHelp(): string {
  const cli = cac("kerf");
  for (const [name, { summary }] of Object.entries(COMMANDS)) cli.command(name, summary);
  declareFlags(cli.globalCommand, { ...COMMON_FLAGS, version: { help: "Print the version" } });
  const sections = layOut(cli, cli.globalCommand).filter(({ title }) => !title?.startsWith("For more"));
  return join([{ body: PURPOSE }, ...sections, { title: "Examples", body: TOUR }]);
}

export function commandHelp(name: string, command: CommandInfo): string {
  const cli = cac("kerf");
  const declared = cli.command([name, ...command.positionals.map(({ usage }) => usage)].join(" "));
  declareFlags(declared, { ...command.flags, ...COMMON_FLAGS });
  for (const example of command.examples) declared.example(example.replace(/^/gm, "  "));
  const [usage, ...rest] = layOut(cli, declared);
  return join([{ body: `${COMMANDS[name]?.summary}.` }, ...(usage ? [usage] : []), { body: command.help }, ...rest]);
}
