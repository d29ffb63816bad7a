/**
 * A template with its variables filled in, ready for its commands' output.
 *
 * The file's own words are instructions, so they are never cut. Outputs share what is left of the budget: all are
 * held to one length, and those shorter than it stay whole.
 */
import { KerfError } from "../../model/errors.ts";
import { counted, splitLines } from "../../text/strings.ts";
import type { Output, PlacedScript } from "./run-scripts.ts";
import { scriptOf } from "./script.ts";
import type { Template } from "./template.ts";
import { fillIn, usesIn, type Variables } from "./variables.ts";

export interface Expansion {
  /** One more than there are jobs: what stands before, between and after them. */
  texts: string[];
  jobs: PlacedScript[];
}

const MAX_COMMANDS = 200;
const NO_OUTPUT = "(Bash completed with no output)";

export function expansionOf({ frontMatter, pieces }: Template, variables: Variables): Expansion {
  const texts = pieces.flatMap((piece) => (piece.kind === "text" ? [fillIn(piece.text, variables)] : []));
  const commands = pieces.filter((piece) => piece.kind === "command");
  if (commands.length > MAX_COMMANDS) {
    throw new KerfError("limit_exceeded", `the file has ${commands.length} commands; the limit is ${MAX_COMMANDS}`, {
      hint: "Join some of them in one ```! block",
    });
  }
  const takesArguments = pieces.some((piece) =>
    usesIn(piece.kind === "text" ? piece.text : piece.source, variables).some((use) => use.isArgument),
  );
  if (!takesArguments && variables.args.length > 0)
    texts.push(`${texts.pop()?.trimEnd()}\n\nARGUMENTS: ${variables.args.join(" ")}\n`);
  texts[0] = frontMatter + texts[0];
  return { texts, jobs: commands.map(({ source, line }) => ({ script: scriptOf(source, variables), line })) };
}

/** Gives an output held to about `length` characters: whole lines where it has them, then a mark that counts the rest. */
export function cutter(
  { text, stopped }: Output,
  { line }: PlacedScript,
): (length: number) => { text: string; cut: boolean } {
  const lineCount = splitLines(text).length;
  return (length) => {
    if (text.length <= length && !stopped) return { text: text || NO_OUTPUT, cut: false };
    const lineEnd = text.lastIndexOf("\n", length);
    const kept = text.slice(0, lineEnd > length / 2 ? lineEnd : length).replace(/[\ud800-\udbff]$/, "");
    const rest = counted(lineCount - kept.split("\n").length + (text[kept.length] === "\n" ? 0 : 1), "more line");
    const mark = stopped
      ? `[cut: the command on line ${line} was ended for printing too much; ${rest} had come]`
      : `[cut: ${rest}, ${text.length - kept.length} characters; raise --budget, or run the command on line ${line}]`;
    return { text: `${kept}${kept && "\n"}${mark}`, cut: true };
  };
}

export function joinExpansion({ texts }: Expansion, outputs: readonly string[]): string {
  return texts.map((text, index) => text + (outputs[index] ?? "")).join("");
}
