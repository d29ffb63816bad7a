/**
 * The patterns of `.gitignore` and `.gitattributes`, which differ from shell globs: no braces, no groups.
 *
 * A project supplies them, so they are matched by a table and not by a regular
 * expression: no pattern takes longer than its length times the path's.
 */
import { longestOf } from "./strings.ts";

/** `*` stays within a name, `**` crosses slashes, and `**` with its slash stands for any number of folders. */
type Step = { text: string } | { one: RegExp } | "*" | "**" | "**/";

const NAMED_CLASSES: Readonly<Record<string, string>> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
};
const BRACKET = /^\[([!^]?)(\]?(?:\[:[a-z]+:\]|\\.|\[(?!:[a-z]+:\])|[^\][\\])*)\]/s;

function characterClass(negated: boolean, body: string): RegExp {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const members = body.replace(/\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?/gs, (_, name?: string, from = "", to?: string) => {
    if (name !== undefined) return NAMED_CLASSES[name] ?? "";
    return to !== undefined && from < to ? `${escape(from)}-${escape(to)}` : escape(from);
  });
  return new RegExp(`(?!/)[${negated ? "^" : ""}${members}]`);
}

/** Gives `undefined` for a malformed pattern, which git takes to match nothing. */
function stepsOf(pattern: string): Step[] | undefined {
  const steps: Step[] = [];
  for (let at = 0; at < pattern.length;) {
    const rest = pattern.slice(at);
    const [word] = /^(?:\*+|\?|(?:[^*?[\\]|\\.)+)/s.exec(rest) ?? [];
    if (word === undefined) {
      const [bracket, negated, body] = BRACKET.exec(rest) ?? [];
      if (bracket === undefined || !body) return undefined;
      steps.push({ one: characterClass(negated !== "", body) });
      at += bracket.length;
      continue;
    }
    const wholeName = word.startsWith("**") && (at === 0 || pattern[at - 1] === "/");
    at += word.length;
    if (wholeName && at === pattern.length) steps.push("**");
    else if (wholeName && pattern[at] === "/") {
      steps.push("**/");
      at++;
    } else if (word.startsWith("*")) steps.push("*");
    else steps.push(word === "?" ? { one: /[^/]/ } : { text: word.replace(/\\(.)/gs, "$1") });
  }
  return steps;
}

/** The places in the path, in order, where a step that starts at one of `starts` can end. */
function advance(step: Step, path: string, starts: readonly number[]): number[] {
  if (typeof step === "object") {
    if ("one" in step) return starts.filter((at) => step.one.test(path.charAt(at))).map((at) => at + 1);
    return starts.filter((at) => path.startsWith(step.text, at)).map((at) => at + step.text.length);
  }
  const ends: number[] = [];
  for (let at = starts[0] ?? Infinity, next = 0; at <= path.length; at++) {
    const afterSlash = path[at - 1] === "/";
    if (at === starts[next]) next++;
    else if (step === "*" ? afterSlash || ends.at(-1) !== at - 1 : step === "**/" && !afterSlash) continue;
    ends.push(at);
  }
  return ends;
}

export interface Wildmatch {
  /** Set when only a name is matched, at any depth; otherwise a path relative to the pattern's folder. */
  byName: boolean;
  /** False when no match ends in this character. */
  canEndWith(character: string): boolean;
  test(subject: string): boolean;
}

export function wildmatch(pattern: string): Wildmatch {
  const byName = !pattern.includes("/");
  const steps = stepsOf(pattern.replace(/^\//, ""));
  if (!steps) return { byName, canEndWith: () => false, test: () => false };
  const textOf = (step: Step | undefined): string => (typeof step === "object" && "text" in step ? step.text : "");
  const [head, tail] = [textOf(steps[0]), textOf(steps.at(-1))];
  const longest = longestOf(steps.map(textOf));
  const test = (subject: string): boolean =>
    subject.startsWith(head) &&
    subject.endsWith(tail) &&
    subject.includes(longest) &&
    steps.reduce((starts, step) => advance(step, subject, starts), [0]).at(-1) === subject.length;
  const last = steps.at(-1);
  const canEndWith = (character: string): boolean =>
    typeof last !== "object" || ("one" in last ? last.one.test(character) : tail.endsWith(character));
  return { byName, canEndWith, test };
}
