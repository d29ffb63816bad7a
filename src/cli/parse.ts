/**
 * Reads a command line with cac.
 *
 * cac alters values: the tag `0071` becomes 71, `-` is dropped, and a value cannot start with a dash. So each word that
 * is a value is handed over as a numbered stand-in, and put back afterwards.
 */
import { cac } from "cac";
import { COMMON_ARGUMENTS, flagsOf, positionalsOf, type Flag } from "../commands/arguments.ts";
import type { CommandInfo } from "../commands/command.ts";
import { KerfError } from "../model/errors.ts";

export type CommandLine = Record<string, string | string[] | true>;

type NamedFlag = [name: string, Flag];

/** A flag as it stands on the line, with its value if it was given one. */
interface Given {
  name: string;
  flag: Flag;
  value?: string;
}

const STAND_IN = "word:";
/** `->next`, `-1` and `-- a comment` are text. */
const LOOKS_LIKE_FLAG = /^--?\p{L}[\p{L}\p{N}_-]*(?:=|$)/u;

/** cac would take `--no-exec` for the negation of `--exec`, and gives a switch with a dash in its name a value. */
function keyOf(name: string): string {
  return name.replaceAll("-", "_");
}

/** The flags that a word holds: `--context=3`, `-C3`, or several as in `-inw`. `undefined` unless all are known. */
function flagsIn(word: string, flags: readonly NamedFlag[]): Given[] | undefined {
  const [, long, value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
  if (long !== undefined) {
    const found = flags.find(([name, { alias }]) => long === name || long === alias);
    return found && [{ name: found[0], flag: found[1], value }];
  }
  const [, letter, rest = ""] = /^-([a-zA-Z])(.*)$/s.exec(word) ?? [];
  const [name, flag] = flags.find(([, { short }]) => letter !== undefined && short === letter) ?? [];
  if (name === undefined || !flag) return undefined;
  if (rest === "") return [{ name, flag }];
  if (flag.value || rest.startsWith("=")) return [{ name, flag, value: rest.replace(/^=/, "") }];
  const others = rest.startsWith("-") ? undefined : flagsIn(`-${rest}`, flags);
  return others && [{ name, flag }, ...others];
}

/** Whether the word after a flag is its value. One that may be left out is never a flag, nor text where a number is due. */
function takes({ value, kind }: Flag, next: string): boolean {
  if (!value?.startsWith("[")) return value !== undefined;
  return kind === "number" ? /^\d+$/.test(next) : !LOOKS_LIKE_FLAG.test(next) && next !== "--";
}

/**
 * Where the command's name stands, or the end of the words. Flags may come before it. The command's own are not known
 * yet, so the word after one of those is its value unless it names a command.
 */
export function commandIndex(words: readonly string[], isCommand: (word: string) => boolean): number {
  let index = 0;
  for (let word = words[0]; word?.startsWith("-"); word = words[++index]) {
    const next = words[index + 1] ?? "-";
    const common = flagsIn(word, flagsOf(COMMON_ARGUMENTS))?.at(-1)?.flag;
    const mayBeValue = common ? takes(common, next) : !isCommand(next) && !next.startsWith("-");
    if (mayBeValue && !word.includes("=")) index++;
  }
  return index;
}

/** Sorts the words. `unknown` holds those of `operands` that look like flags. */
function sorted(
  words: readonly string[],
  flags: readonly NamedFlag[],
): { given: Given[]; operands: string[]; unknown: string[] } {
  let given: Given[] = [];
  const [operands, unknown]: [string[], string[]] = [[], []];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    const found = flagsIn(word, flags);
    if (!found) operands.push(word);
    if (!found && LOOKS_LIKE_FLAG.test(word)) unknown.push(word);
    for (const each of found ?? []) {
      const isLast = each === found?.at(-1);
      if (isLast && each.value === undefined && rest[0] !== undefined && takes(each.flag, rest[0]))
        each.value = rest.shift();
      given = [...given.filter(({ name }) => keyOf(name) !== each.flag.overrides), each];
    }
  }
  return { given, operands: [...operands, ...rest], unknown };
}

export function parseCommandLine(
  name: string,
  command: CommandInfo,
  words: readonly string[],
): { parsed: CommandLine; notes: string[] } {
  const flags = flagsOf({ ...command.arguments, ...COMMON_ARGUMENTS });
  const invalid = (message: string): KerfError =>
    new KerfError("invalid_argument", message, {
      hint: `Its flags are ${flags.map(([each]) => `--${each}`).join(" ")}. See: kerf ${name} --help`,
    });
  const { given, operands, unknown } = sorted(words, flags);
  const { dashedOperand } = command;
  const isText = dashedOperand && operands.length === 1 && !given.some((each) => each.name === dashedOperand.unless);
  if (unknown.length > 0 && !isText) throw invalid(`${name} has no flag ${unknown[0]}; put -- before it if it is text`);
  for (const { name: each, flag, value } of given) {
    if (value !== undefined && !flag.value) throw invalid(`--${each} takes no value`);
    if (value === undefined && flag.value && !flag.value.startsWith("["))
      throw invalid(`--${each} needs a value: --${each} ${flag.value}`);
  }

  const cli = cac();
  for (const [each, { value }] of flags) cli.option(`--${keyOf(each)}${value ? " [value]" : ""}`, "");
  const values: string[] = [];
  const standIn = (value: string): string => `${STAND_IN}${values.push(value) - 1}`;
  const restored = (word: string): string => values[Number(word.slice(STAND_IN.length))] ?? "";
  const safe = given.map((each) => `--${keyOf(each.name)}${each.value === undefined ? "" : `=${standIn(each.value)}`}`);
  const { args, options } = cli.parse(["", "", ...operands.map(standIn), ...safe], { run: false });

  const parsed: CommandLine = {};
  const notes: string[] = [];
  for (const [each, flag] of flags) {
    const all = [(options[keyOf(each)] ?? []) as string | boolean | (string | boolean)[]].flat();
    const texts = all.filter((value) => typeof value === "string").map(restored);
    if (flag.kind !== "list" && new Set(texts).size > 1)
      notes.push(`--${each} takes one value, so only the last was used`);
    if (all.length > 0) parsed[keyOf(each)] = flag.kind === "list" ? texts : (texts.at(-1) ?? true);
  }
  const loose = args.map(restored);
  for (const [key, { kind }] of positionalsOf(command.arguments))
    if (loose.length > 0) parsed[key] = kind === "list" ? loose.splice(0) : (loose.shift() ?? "");
  if (loose.length > 0 && !parsed.help)
    throw invalid(`${name} got an extra argument ${JSON.stringify(loose[0])}; quote text that has spaces`);
  return { parsed, notes };
}
