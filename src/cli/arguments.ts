/**
 * Sorts a command line into flags and positionals, changing no word.
 *
 * cac would turn the tag `0071` into 71 and drop `-`, so it declares the
 * commands and lays out the help, and the words are read here.
 */
import type { CommandInfo, Flag } from "../commands/command.ts";
import { COMMON_FLAGS } from "../commands/common-flags.ts";
import { KerfError } from "../model/errors.ts";

export type Arguments = Record<string, string | string[] | true>;

function findFlag(flags: Readonly<Record<string, Flag>>, word: string): [string, Flag] | undefined {
  return Object.entries(flags).find(([name, flag]) => word === name || word === flag.alias);
}

/** A value named in brackets, `[ID]`, may be left out. */
export function hasOptionalValue(flag: Flag): boolean {
  return flag.value?.startsWith("[") ?? false;
}

/** Where the command's name stands: common flags may come before it. */
export function commandIndex(words: readonly string[]): number {
  let index = 0;
  while (words[index]?.startsWith("--"))
    index += findFlag(COMMON_FLAGS, words[index]?.slice(2) ?? "")?.[1].value ? 2 : 1;
  return index;
}

export function parseArguments(
  name: string,
  command: CommandInfo,
  words: readonly string[],
): { parsed: Arguments; notes: string[] } {
  const flags = { ...command.flags, ...COMMON_FLAGS };
  const invalid = (message: string): KerfError =>
    new KerfError("invalid_argument", message, {
      hint: `Its flags are --${Object.keys(flags).join(" --")}. See: kerf ${name} --help`,
    });
  const parsed: Arguments = {};
  const notes: string[] = [];
  const loose: string[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === "--") {
      loose.push(...rest.splice(0));
      continue;
    }
    const [, typed, attached] = /^--([a-z][a-z-]*)(?:=(.*))?$/s.exec(word === "-h" ? "--help" : word) ?? [];
    const found = typed === undefined ? undefined : findFlag(flags, typed);
    if (!found) {
      const dashed = typed !== undefined || /^-[a-zA-Z]$/.test(word);
      if (dashed && !command.dashedPositionals)
        throw invalid(`${name} has no flag ${word}; put -- before it if it is text`);
      loose.push(word);
      continue;
    }
    const [flagName, flag] = found;
    const key = flagName.replaceAll("-", "_");
    if (!flag.value && attached !== undefined) throw invalid(`--${flagName} takes no value`);
    const leftOut = hasOptionalValue(flag) && attached === undefined && (rest[0]?.startsWith("--") ?? true);
    const value = flag.value && !leftOut ? (attached ?? rest.shift()) : true;
    if (value === undefined) throw invalid(`--${flagName} needs a value: --${flagName} ${flag.value}`);
    const before = parsed[key];
    if (!flag.repeat && before !== undefined && before !== value)
      notes.push(`--${flagName} takes one value, so only the last was used`);
    parsed[key] = flag.repeat && value !== true ? [...(Array.isArray(before) ? before : []), value] : value;
  }
  if (parsed.help) return { parsed, notes };
  for (const { key, usage } of command.positionals) {
    const value = usage.includes("...") ? (loose.length > 0 ? loose.splice(0) : undefined) : loose.shift();
    if (value !== undefined) parsed[key] = value;
  }
  if (loose.length > 0)
    throw invalid(`${name} got an extra argument ${JSON.stringify(loose[0])}; quote text that has spaces`);
  return { parsed, notes };
}
