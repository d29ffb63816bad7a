/**
 * Matches a user's regular expression, line by line.
 *
 * JavaScriptCore answers "no match" when it runs out of steps or stack. So the
 * expression gets a last alternative that always matches: a failure can then
 * only mean that the engine gave up, and is reported as that.
 */
import { formatAddress } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { splitLines } from "../../text/strings.ts";
import { firstOfEachLine, type Hit, type LineMatcher, type TextQuery } from "./text-search.ts";

export const SLOW_PATTERN_HINT = "Simplify repeats inside repeats such as (a+)+, or name the paths to search";

/** Other dialects' syntax, which the lenient mode would take for plain letters and so find nothing. */
const FOREIGN_SYNTAX = /\[:\w+:\]|\\x\{|\\[ac-ce-eg-jl-mo-qy-zAC-CE-RT-VX-Z<>]/;

function compile(pattern: string, ignoreCase: boolean): RegExp {
  const [, caseless, source = ""] = /^(\(\?i\))?(.*)$/s.exec(pattern) ?? [];
  const flags = caseless || ignoreCase ? "is" : "s";
  const bare = source.replaceAll("\\\\", "");
  const invalid = (reason: string): KerfError =>
    new KerfError("invalid_pattern", `${JSON.stringify(pattern)} is not a regular expression: ${reason}`, {
      hint: "The syntax is JavaScript's. Leave out --regex to search for the text as typed",
    });
  if (/\\n|\n/.test(bare.replace(/\[[^\]]*\]/g, "")))
    throw invalid("it is matched within one line, so it cannot hold a line break");
  // The Unicode mode is strict about harmless things such as `\-` and a bare `{`.
  const modes = FOREIGN_SYNTAX.test(bare) ? ["u"] : ["u", ""];
  let reason = "";
  for (const mode of modes) {
    try {
      return new RegExp(source, flags + mode);
    } catch (error) {
      reason = error instanceof Error ? error.message.replace(/^Invalid regular expression: /, "") : String(error);
    }
  }
  throw invalid(reason);
}

/** Finds an expression's first match in a line. It throws `gaveUp()` if the engine does. */
type Finder = (line: string, gaveUp: () => Error) => Omit<Hit, "line"> | undefined;

function finderOf(source: string, flags: string): Finder {
  const orEnd = new RegExp(`(?:${source})|$`, flags);
  const anchored = new RegExp(source, `${flags}y`);
  return (line, gaveUp) => {
    const column = line.search(orEnd);
    if (column < 0) throw gaveUp();
    anchored.lastIndex = column;
    return anchored.test(line) ? { column, length: anchored.lastIndex - column } : undefined;
  };
}

/** JavaScript's `\w` and `\b` know only ASCII, and would find `cole` as a word in `école`. */
function withAllLetters(source: string, flags: string): string {
  const letters = flags.includes("u") ? "\\p{L}\\p{N}\\p{M}_" : "\\w\\xc0-\\u1fff\\u3040-\\ud7ff";
  const letter = `[${letters}]`;
  const edge = `(?<=${letter})(?!${letter})|(?<!${letter})(?=${letter})`;
  const escapes: Record<string, string> = { w: letter, W: `[^${letters}]`, b: `(?:${edge})`, B: `(?!${edge})` };
  return source.replace(/\\(.)|\[(?:\\.|[^\\\]])*\]/gs, (part, escaped?: string) =>
    escaped === undefined
      ? part.replace(/\\./gs, (member) => (member === "\\w" && flags.includes("u") ? letters : member))
      : (escapes[escaped] ?? part),
  );
}

/** Looking behind is slow, so it is kept for the lines that need it. */
function lineFinder(pattern: string, { ignoreCase = false, wholeWord }: TextQuery): Finder {
  const { source, flags } = compile(pattern, ignoreCase);
  const wanted = wholeWord ? `(?<!\\w)(?:${source})(?!\\w)` : source;
  const [quick, exact] = [finderOf(source, flags), finderOf(withAllLetters(wanted, flags), flags)];
  const hasWordClass = /\\[wWbB]/.test(source);
  return (line, gaveUp) => {
    if (hasWordClass && /[^\0-\x7f]/.test(line)) return exact(line, gaveUp);
    const found = quick(line, gaveUp);
    return found && wholeWord ? exact(line, gaveUp) : found;
  };
}

export function regexMatcher(query: TextQuery): LineMatcher {
  const finders = query.patterns.map((pattern) => lineFinder(pattern, query));
  return {
    hits(text, path) {
      const hits: Hit[] = [];
      let line = 0;
      const gaveUp = (): Error => {
        const place = formatAddress(path, `${line}`);
        return new KerfError("timeout", `the regular expression backtracks too much to finish at ${place}`, {
          hint: SLOW_PATTERN_HINT,
        });
      };
      for (const each of splitLines(text)) {
        line++;
        for (const find of finders) {
          const match = find(each, gaveUp);
          if (match) hits.push({ line, ...match });
        }
      }
      return firstOfEachLine(hits);
    },
  };
}
