/**
 * Matches a user's regular expression, line by line.
 *
 * JavaScriptCore answers "no match" when it runs out of steps or stack. So the
 * expression gets a last alternative that always matches: a failure can then
 * only mean that the engine gave up, and is reported as that.
 */
import { formatAddress } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { splitLines } from "../../text/text.ts";
import type { Hit, LineMatcher } from "./text-search.ts";

export const SLOW_PATTERN_HINT = "Simplify repeats inside repeats such as (a+)+, or search less with --scope DIR";

/** Other dialects' syntax, which the lenient mode would take for plain letters and so find nothing. */
const FOREIGN_SYNTAX = /\[:\w+:\]|\\[ac-ce-eg-jl-mo-qy-zAC-CE-RT-VX-Z<>]/;

function compile(pattern: string): RegExp {
  const [, caseless, source = ""] = /^(\(\?i\))?(.*)$/s.exec(pattern) ?? [];
  const flags = caseless ? "is" : "s";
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

export function regexMatcher(pattern: string): LineMatcher {
  const { source, flags } = compile(pattern);
  const orEnd = new RegExp(`(?:${source})|$`, flags);
  const anchored = new RegExp(source, `${flags}y`);
  return {
    hits(text, path) {
      const hits: Hit[] = [];
      for (const [index, line] of splitLines(text).entries()) {
        const column = line.search(orEnd);
        if (column < 0) {
          const place = formatAddress(path, `${index + 1}`);
          throw new KerfError("timeout", `the regular expression backtracks too much to finish at ${place}`, {
            hint: SLOW_PATTERN_HINT,
          });
        }
        anchored.lastIndex = column;
        if (anchored.test(line)) hits.push({ line: index + 1, column, length: anchored.lastIndex - column });
      }
      return hits;
    },
  };
}
