/**
 * Tells a project's source from its tests, its translations and the files that a program wrote.
 *
 * Hiding a person's file costs more than showing a program's. So a marker counts only in a comment at the top, and long
 * lines only when they are dense with punctuation.
 */
import { nameOf } from "./modules/system.ts";
import { language, languageIndex, languageOf } from "./registry.ts";

const LOCKFILE = /(?:[.-]lock\.(?:json|ya?ml|hcl)|.\.lock(?:b|file)?|^npm-shrinkwrap\.json|\.sum|^Package\.resolved)$/;
const BUILT_NAME = /\.min\.\w+$|\.(?:[cm]?[jt]s|css)\.map$/;

const HEAD_CHARACTERS = 2500;
const COMMENT = /^\s*(?:\/\/|\/\*|\*|#|--|;|%|<!--|<\?|\(\*|\{-|"""|''')/;
const MARKERS = [
  /(?:^|[\s*/#])@generated\b|<auto-?generated/i,
  /^\W*(?:(?:warning|note)\W+)?(?:this (?:file|code|module) (?:is|was|has been) |code |file )?(?:auto(?:matically)?[- ]?|machine[- ])generated(?: (?:by|from|with|using|file|code|on)\b|\s*(?:[^\w\s]|$))/i,
  /^\W*this file (?:is|was|has been) generated\b/i,
];
const SAYS_GENERATED = /^\W*(?:\w+\W+){0,5}(?:auto-?)?generated\b/im;
const SAYS_HANDS_OFF = /\b(?:do not|don't|never) (?:manually |hand-)?(?:edit|modify)\b/i;

const LONG_LINE = 1000;
/** A string that is all of its line, but for a name or a call around it. */
const LONE_STRING = /^[^"'`\n]{0,200}(?:"[^"\n]*"|'[^'\n]*'|`[^`\n]*`)[ \t\r),;]*$/gm;
const MIN_MINIFIED = 2000;

export function isLockfile(path: string): boolean {
  return LOCKFILE.test(nameOf(path));
}

/** What a test framework recorded as the expected output. */
export function isSnapshot(path: string): boolean {
  return /(?:^|\/)_*snapshots_*\/|\.(?:snap|ambr|golden)$|\.(?:approved|verified)\.\w+$/.test(path);
}

/** The comments above the first line of code, block comments with bare lines included. */
function openingComments(text: string): string[] {
  const comments: string[] = [];
  let inBlock = false;
  for (const line of text.slice(0, HEAD_CHARACTERS).split("\n")) {
    if (line.trim() === "") continue;
    if (!inBlock && !COMMENT.test(line)) break;
    comments.push(line.slice(0, 300));
    inBlock = (inBlock || /^\s*(?:\/\*|<!--)/.test(line)) && !/\*\/|-->/.test(line);
  }
  return comments;
}

function hasMarker(text: string): boolean {
  // Every marker has this word, and one small pattern is compiled sooner than theirs.
  if (!/generated/i.test(text.slice(0, HEAD_CHARACTERS))) return false;
  const comments = openingComments(text);
  if (comments.some((line) => MARKERS.some((marker) => marker.test(line)))) return true;
  return comments.some((line) => SAYS_GENERATED.test(line)) && SAYS_HANDS_OFF.test(comments.join("\n"));
}

export function isMinified(text: string): boolean {
  if (text.length < MIN_MINIFIED) return false;
  let inLongLines = 0;
  let sample = "";
  for (let start = 0; start < text.length;) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (end - start > LONG_LINE) {
      inLongLines += end - start;
      sample ||= text.slice(start, start + LONG_LINE);
    }
    start = end;
  }
  return inLongLines > text.length * 0.8 && (sample.match(/[;{}()=:[\]]/g)?.length ?? 0) > LONG_LINE * 0.05;
}

/** Minified code of a language that has bundlers. It holds its own copy of all that it uses, which long strings do not show. */
export function isBundle(read: () => string, name: string): boolean {
  if (language(name).traits.visibility !== "exports") return false;
  const text = read();
  return isMinified(text) && isMinified(text.replace(/\\./g, "").replace(LONE_STRING, ""));
}

/** True of lockfiles, minified code, source maps, and files whose opening comment says that they are generated. */
export function isGeneratedText(path: string, text: string): boolean {
  return isLockfile(path) || BUILT_NAME.test(path) || hasMarker(text) || isMinified(text);
}

const DOCUMENT =
  /\.(?:md|markdown|rst|txt|adoc|asciidoc|org|rdoc|pod|tex|pot?)$|^(?:README|CHANGE(?:S|LOG)|HISTORY|NEWS|LICEN[CS]E|COPYING|NOTICE|AUTHORS|TODO)$/i;

/** Prose, which nothing runs. */
export function isDocument(path: string): boolean {
  return DOCUMENT.test(nameOf(path)) && nameOf(path) !== "CMakeLists.txt";
}

const TEST_FOLDER = /(?:^|\/)(?:[tT]ests?|specs?|__tests__|__mocks__|e2e|testdata|fixtures?)\//;
const testGlobs = new Map<string, Bun.Glob[]>();

export function inTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path);
}

/** By a name that its language gives to tests. */
export function isTestName(path: string, name: string | undefined): boolean {
  if (name === undefined) return false;
  const globs = testGlobs.getOrInsertComputed(name, () =>
    (languageIndex().testFiles[name] ?? []).map((glob) => new Bun.Glob(glob)),
  );
  return globs.some((glob) => glob.match(path));
}

/** By its folder or its name. */
export function isTestFile(path: string, name = languageOf(path, () => undefined)): boolean {
  return inTestFolder(path) || isTestName(path, name);
}

const DATA_FOLDER = /(?:^|\/)(?:(?:__)?(?:fixtures?|mocks)(?:__)?|testdata|resources|support)\//;

/** Of a file in a test folder: it lies where tests keep what they work on. */
export function isTestData(path: string): boolean {
  return DATA_FOLDER.test(path);
}

const TEST_SUPPORT =
  /^(?:conftest\.py|(?:spec|test|rails)_helper\.\w+|setupTests\.\w+|(?:vite(?:st)?|jest|playwright|cypress|karma)\.(?:[\w-]+\.)*(?:conf(?:ig)?|setup)\.\w+)$/;

/** A test runner loads it unasked, for all the tests around it. */
export function isTestSupport(path: string): boolean {
  return TEST_SUPPORT.test(nameOf(path));
}

const REQUEST =
  /\b(?:get|post|put|patch|delete|visit|goto|fetch|request)\w*[ (]+(?:["']\w+["'], *)?(?:\w?["'`]\/|reverse|[\w$.>@-]*(?:url|path|route)\b)|\bclient(?:\.|->)(?:get|post|put|patch|delete)\(/i;

/** Whether a test seems to reach code by its URL: `client.get("/users")`, `post users_path`. */
export function sendsRequests(text: string): boolean {
  return REQUEST.test(text);
}

/** Whether a test seems to run other programs, of which the project's own may be one. */
export function startsPrograms(text: string): boolean {
  return /\b(?:subprocess|child_process|execa|spawn(?:Sync)?|exec\.Command|Command::(?:new|cargo_bin)|ProcessBuilder|Process\.Start|Open3)\b/.test(
    text,
  );
}

const MAIN_GUARD = /^if\b.*(?:__name__ *== *["']__main__|require\.main\b|import\.meta\.main\b|__FILE__ *==)/m;

/** The offset of the block that runs only when the file is started as a program; `Infinity` when there is none. */
export function mainGuardAt(text: string): number {
  return MAIN_GUARD.exec(text)?.index ?? Infinity;
}

const ASIDE =
  /(?:^|\/)(?:\.[^/]+|[^/]*[-_]tests?|examples?|demos?|samples?|bench(?:es|marks?)?|scripts?|tools|docs?|playground)\//;

/** It lies among programs that show or serve the project, and are no way into it. */
export function isAside(path: string): boolean {
  return ASIDE.test(path);
}

/** For people or for a code host, so that no program of the project reads it without naming it. */
export function isProse(path: string): boolean {
  return /(?:^|\/)(?:docs?|\.[^/]+)\/|\.(?:mdx?|rst|adoc|png|jpe?g|gif|svg)$|(?:^|\/)(?:[A-Z_]+(?:\.txt)?|\.git\w+)$/.test(
    path,
  );
}

/** Most telling first. */
export const FILE_CLASSES = ["source", "test", "locale", "generated"] as const;
export type FileClass = (typeof FILE_CLASSES)[number];

/** A language tag below a folder of translations: `locale/pt_BR/…`, `i18n/de.ts`. */
const LOCALE_PATH =
  /(?:^|\/)_?(?:locales?|i18n|l10n|langs?|translations?)\/(?:[^/]+\/)?[a-z]{2}(?:[a-z]?[-_][A-Za-z\d]{2,8})*[/.]|(?:^|\/)locales?\/[a-z]{3}[/.]/;

export function classOf(path: string, text: string): FileClass {
  if (isGeneratedText(path, text)) return "generated";
  if (LOCALE_PATH.test(path)) return "locale";
  return isTestFile(path) ? "test" : "source";
}

const EXAMPLE_FOLDER = /(?:^|\/)(?:docs?|examples?|samples?|demos?|bench(?:es|marks?)?|vendor|third[-_]party)\//;

/** Code that a project keeps beside its own: examples, benchmarks and copies of other projects. */
export function isExampleFile(path: string): boolean {
  // Below `src`, a folder of that name is a package: `src/main/java/com/example`.
  return EXAMPLE_FOLDER.test(path.replace(/(?<=(?:^|\/)src\/).*/, ""));
}
