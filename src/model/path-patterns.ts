/**
 * The patterns that a user gives to choose files.
 *
 * Real folders are called `(shop)` and `[...slug]`, so parentheses are plain text
 * unless they follow a glob operator, and brackets match themselves as well as acting as a class.
 */
import picomatch from "picomatch";
import { KerfError } from "./errors.ts";

const MAX_PATTERN_CHARACTERS = 1000;
/** Matching backtracks once per star in a name. */
const MAX_STARS_IN_A_NAME = 6;

function invalid(pattern: string, cause: string): KerfError {
  return new KerfError("invalid_pattern", `the pattern ${JSON.stringify(pattern.slice(0, 100))} ${cause}`, {
    hint: "Patterns look like '*.ts', 'src/**/*.{ts,tsx}' or '!*.test.ts'",
  });
}

/** The ways to read a pattern, each as a glob. */
function readings(pattern: string): string[] {
  const grouped = pattern.replace(/\\.|[?*+@!]\([^()]*\|[^()]*\)|[@!]\([^()]*\)|[()|+"]/g, (part) =>
    part.length === 1 ? `\\${part}` : part,
  );
  const bracketsAsText = grouped.replace(/\\.|[[\]]/g, (part) => (part.length === 1 ? `\\${part}` : part));
  // A word in brackets, with no wildcard beside it, is a folder or file called that: `[id].tsx` is not `i.tsx`.
  const namesOnly = grouped.replace(/(?<=^|\/)\[+[^\]/]*\]+(?=(?:\.\w+)*(?:$|\/))/g, (name) =>
    /^\[(?:[!^].+|\d+|(?:\w-\w)+)\]$/.test(name) ? name : name.replace(/[[\]]/g, "\\$&"),
  );
  return [...new Set([bracketsAsText, namesOnly.replace(/(?<!\\)\[!/g, "[^")])];
}

function compile(typed: string): (path: string) => boolean {
  const pattern = typed.replace(/^\.?\/+/, "").replace(/\/+$/, "");
  if (typed === "") throw invalid(typed, "is empty");
  if (pattern === "" || pattern === ".") return () => true;
  if (typed.length > MAX_PATTERN_CHARACTERS) throw invalid(typed, `is over ${MAX_PATTERN_CHARACTERS} characters`);
  if (pattern.split("/").some((name) => name.split(/\*+/).length - 1 > MAX_STARS_IN_A_NAME && !name.includes("{")))
    throw invalid(typed, `has more than ${MAX_STARS_IN_A_NAME} stars in one name`);
  const anyDepth = !typed.replace(/\/+$/, "").includes("/");
  // A name with no wildcard may be a folder, and then means what it holds.
  const endings = typed.endsWith("/") ? ["/**"] : /[*?][^/]*$/.test(pattern.replace(/\\./g, "")) ? [""] : ["", "/**"];
  const expressions = readings(pattern).flatMap((glob) =>
    endings.map((ending) =>
      picomatch.makeRe(`${anyDepth ? "**/" : ""}${glob}${ending}`, { dot: true, nonegate: true, flags: "s" }),
    ),
  );
  return (path) =>
    path === pattern || path.startsWith(`${pattern}/`) || expressions.some((expression) => expression.test(path));
}

/**
 * A path, relative to the root, matches when some pattern takes it and no `!pattern` does. With only `!` patterns,
 * or none, everything else matches. A pattern with no slash matches at any depth.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const isExclusion = (pattern: string): boolean => /^!(?!\(.*\))/.test(pattern);
  const wanted = patterns.filter((pattern) => !isExclusion(pattern)).map(compile);
  const unwanted = patterns.filter(isExclusion).map((pattern) => compile(pattern.slice(1)));
  return (path) =>
    (wanted.length === 0 || wanted.some((matches) => matches(path))) && !unwanted.some((matches) => matches(path));
}
