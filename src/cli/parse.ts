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

const STAND_IN = "word:";

function flagNamed(flags: readonly [string, Flag][], word: string): [string, Flag] | undefined {
  return flags.find(([name, { alias }]) => word === `--${name}` || (alias && word === `--${alias}`));
}

/** cac would take `--no-exec` for the negation of `--exec`, and gives a switch with a dash in its name a value. */
function keyOf(name: string): string {
  return name.replaceAll("-", "_");
}

/** Where the command's name stands: common flags may come before it. */
export function commandIndex(words: readonly string[]): number {
  let index = 0;
  while (words[index]?.startsWith("--"))
    index += flagNamed(flagsOf(COMMON_ARGUMENTS), words[index] ?? "")?.[1].value ? 2 : 1;
  return index;
}

/** The words with a stand-in for each value, which is added to `values`. `unknown` hears of each word that looks like a flag and is none. */
function guarded(
  words: readonly string[],
  flags: readonly [string, Flag][],
  values: string[],
  unknown: (word: string) => void,
): string[] {
  const standIn = (value: string): string => `${STAND_IN}${values.push(value) - 1}`;
  const shorts = new Map(flags.map(([, flag]) => [flag.short, flag]));
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  let needsValue = false;
  const before = words.slice(0, end).flatMap((word) => {
    const [, typed = "", attached] = /^(--[a-z][a-z-]*|-[a-zA-Z]+)(?:=(.*))?$/s.exec(needsValue ? "" : word) ?? [];
    const [name, long] = flagNamed(flags, typed) ?? [];
    const flag =
      long ?? ([...typed.slice(1)].every((letter) => shorts.has(letter)) ? shorts.get(typed.at(-1) ?? "") : undefined);
    needsValue = attached === undefined && flag?.value !== undefined && !flag.value.startsWith("[");
    if (!flag && (typed.startsWith("--") || typed.length === 2)) unknown(word);
    if (!flag) return [standIn(word)];
    return [
      (name ? `--${keyOf(name)}` : typed) +
        (attached === undefined ? "" : `=${flag.value ? standIn(attached) : "false"}`),
    ];
  });
  return [...before, ...words.slice(end + 1).map(standIn)];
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
  const cli = cac();
  for (const [each, { short, value }] of flags)
    cli.option(`${short ? `-${short}, ` : ""}--${keyOf(each)}${value ? " [value]" : ""}`, "");
  const values: string[] = [];
  const safe = guarded(words, flags, values, (word) => {
    if (!command.dashedPositionals) throw invalid(`${name} has no flag ${word}; put -- before it if it is text`);
  });
  const { args, options } = cli.parse(["", "", ...safe], { run: false });
  const restored = (word: string): string => values[Number(word.slice(STAND_IN.length))] ?? "";

  const parsed: CommandLine = {};
  const notes: string[] = [];
  for (const [each, flag] of flags) {
    const given = [(options[keyOf(each)] ?? []) as string | boolean | (string | boolean)[]].flat();
    if (given.includes(false)) throw invalid(`--${each} takes no value`);
    if (given.includes(true) && flag.value && !flag.value.startsWith("["))
      throw invalid(`--${each} needs a value: --${each} ${flag.value}`);
    const texts = given.filter((value) => typeof value === "string").map(restored);
    if (flag.kind !== "list" && new Set(texts).size > 1)
      notes.push(`--${each} takes one value, so only the last was used`);
    if (given.length > 0) parsed[keyOf(each)] = flag.kind === "list" ? texts : (texts.at(-1) ?? true);
  }
  const loose = args.map(restored);
  for (const [key, { kind }] of positionalsOf(command.arguments))
    if (loose.length > 0) parsed[key] = kind === "list" ? loose.splice(0) : (loose.shift() ?? "");
  if (loose.length > 0 && !parsed.help)
    throw invalid(`${name} got an extra argument ${JSON.stringify(loose[0])}; quote text that has spaces`);
  return { parsed, notes };
}
