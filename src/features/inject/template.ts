/**
 * Splits a skill or prompt file into text and commands.
 *
 * The split comes before any argument is filled in, and is never repeated, so neither an argument nor a command's
 * output can add a command.
 */
import * as v from "valibot";

export type TemplatePart = { kind: "text"; text: string } | { kind: "command"; source: string; line: number };

export interface Template {
  /** Printed as it stands; nothing in it is run or filled in. */
  frontMatter: string;
  /** The names that the front matter gives to the arguments, by position. */
  argumentNames: string[];
  pieces: TemplatePart[];
}

const FRONT_MATTER = /^---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)/s;
const PLACEHOLDER = /```!(.*?)```|(?<=^|\s)!`([^`]+)`/gs;
const NAMES = v.object({ arguments: v.union([v.string(), v.array(v.string())]) });

/** Only the one key is parsed, since hints such as `argument-hint: [a] [b]` are common and are not YAML. */
function argumentNames(yaml: string, note: (message: string) => void): string[] {
  const entry = /^arguments:.*(?:\n[ \t-].*)*/m.exec(yaml)?.[0];
  if (entry === undefined) return [];
  try {
    const names = v.parse(NAMES, Bun.YAML.parse(entry)).arguments;
    return typeof names === "string" ? names.trim().split(/\s+/) : names;
  } catch {
    note("`arguments` in the front matter is not a list of names, so no argument has a name");
    return [];
  }
}

export function parseTemplate(text: string, note: (message: string) => void): Template {
  const [frontMatter = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const body = text.slice(frontMatter.length);
  const breaksIn = (part: string): number => part.split("\n").length - 1;
  const pieces: TemplatePart[] = [];
  let [done, line] = [0, 1 + breaksIn(frontMatter)];
  for (const match of body.matchAll(PLACEHOLDER)) {
    const before = body.slice(done, match.index);
    line += breaksIn(before);
    pieces.push({ kind: "text", text: before }, { kind: "command", source: (match[1] ?? match[2] ?? "").trim(), line });
    line += breaksIn(match[0]);
    done = match.index + match[0].length;
  }
  pieces.push({ kind: "text", text: body.slice(done) });
  return { frontMatter, argumentNames: argumentNames(yaml, note), pieces };
}
