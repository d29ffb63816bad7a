/** `kerf search` beside the real ripgrep, over seeded combinations of flags, queries and paths. */
import { expect, test } from "bun:test";
import { seeded } from "../../scripts/random.ts";
import { project } from "../support/project.ts";

const COMBINATIONS = 300;

const WORDS = [
  ...["user", "User", "USER", "user_id", "getUser", "users", "$user", "user-name", "token", "Token", "tokens"],
  ...["a.b", "aXb", "f(x)", "(x)", "[0]", "->next", "--force", "42", "x42", "école", "École", "naïve", "日本語"],
];
const EXPRESSIONS = [
  ...["user|token", "us.r", "^user", "token$", "[uU]ser_?id", "get[A-Z][a-z]+", "[0-9]+", "\\(x\\)", "a\\.b"],
  ...["(?i)TOKEN", "users?", "token\\S", "\\btoken\\b", "^\\s+Token", "^$", "(user|a.b) +token", "\\p{Lu}cole"],
  ...["\\wcole", "\\Bcole\\W", "na[\\w.]+e"],
];
const FILES = [
  ...["a.py", "b.pyi", "Makefile", "README.md", ".hidden.py", "notes.txt", "debug.log", "c.h", "run.sh", "crlf.txt"],
  ...["src/a.ts", "src/b.tsx", "src/c.js", "src/d.vue", "src/a.test.ts", "src/deep/a.py", "src/deep/x.log", "src/m.rs"],
  ...["src/deep/local.py", "src/e.go", "tests/test_a.py", "tests/data/a.json", "tests/src/a.ts", "with space/a.yml"],
  ...["out/a.js", "out/sub/b.py", "out/c.log"],
];
const GLOBS = [
  ...["*.py", "*.{ts,tsx}", "!*.test.ts", "!tests", "!tests/", "src/**", "src/*", "!src/deep/**", "**/deep/*", "a.*"],
  ...["*.log", "/a.py", "!/src", "[ab].*", "?.js", "!*.{md,txt}", "src/**/*.py", "*", "!**/data/**"],
];
const TYPES = ["py", "python", "ts", "js", "md", "txt", "json", "yaml", "c", "cpp", "sh", "make", "rust", "go"];
const PATHS = ["src", "src/deep/", "./tests", "a.py", "debug.log", "out", "out/sub", "out/a.js", "with space", "."];

function corpus() {
  const { pick, below } = seeded(1);
  const words = () => Array.from({ length: below(4) }, () => pick(WORDS)).join(pick([" ", " ", ", ", "", "_"]));
  const line = () => pick(["", "", "  ", "# ", "// "]) + words();
  const text = (path) => Array.from({ length: 10 + below(30) }, line).join(path === "crlf.txt" ? "\r\n" : "\n");
  return {
    ".gitignore": "out/\n*.log\n",
    "src/deep/.gitignore": "local.py\n!x.log\n",
    ...Object.fromEntries(FILES.map((path) => [path, text(path) + pick(["\n", "x"])])),
  };
}

/** The same words go to both programs, but for each one's way of saying that the query is text, or is not. */
function combination(seed) {
  const { pick, chance, below } = seeded(seed);
  const some = (probability, make) => (chance(probability) ? make() : []);
  const valued = (short, long, value) =>
    pick([[`-${short}${value}`], [`-${short}`, `${value}`], [`--${long}=${value}`], [`--${long}`, `${value}`]]);
  const isRegex = chance(0.4);
  const query = () => pick(isRegex ? EXPRESSIONS : WORDS);
  const letters = [
    "n",
    "w",
    ...pick([
      ["i", "S"],
      ["S", "i"],
    ]),
  ].filter(() => chance(0.3));
  const mode = chance(0.2) ? pick(["-l", "-c"]) : undefined;
  const limited = chance(0.15);
  const first = query();
  const words = [
    ...(letters.length > 0 && chance(0.5) ? [`-${letters.join("")}`] : letters.map((letter) => `-${letter}`)),
    ...(mode ? [mode] : []),
    // After its last match under -m, ripgrep reports a line of context that matches as one more match.
    ...(limited ? valued("m", "max-count", 1 + below(3)) : some(0.2, () => valued("A", "after-context", below(4)))),
    ...some(limited ? 0 : 0.2, () => valued("C", "context", below(4))),
    ...some(0.2, () => valued("B", "before-context", below(4))),
    ...[0.35, 0.2].flatMap((probability) => some(probability, () => valued("g", "glob", pick(GLOBS)))),
    ...[0.25, 0.1].flatMap((probability) => some(probability, () => valued("t", "type", pick(TYPES)))),
    ...some(0.15, () => valued("T", "type-not", pick(TYPES))),
    ...some(0.15, () => ["--no-ignore"]),
    ...(chance(0.3) || first.startsWith("-") ? ["-e", first, ...some(0.6, () => ["-e", query()])] : [first]),
    ...[0.35, 0.15].flatMap((probability) => some(probability, () => [pick(PATHS)])),
  ];
  return { words, mode, ours: isRegex ? ["-E"] : pick([[], ["-F"]]), theirs: isRegex ? [] : ["-F"] };
}

const distinct = (rows) => [...new Set(rows.map((row) => row.replace(/^\.\//, "")))].sort();

function chosenByRipgrep(p, { words, mode, theirs }) {
  // kerf always searches hidden files, and never counts the CR of a CRLF as part of a line.
  const always = ["--no-config", "--hidden", "--crlf", "-H"];
  const { stdout, status, stderr } = p.run(
    "rg",
    ...always,
    ...theirs,
    ...words,
    ...(mode ? [] : ["--json"]),
    "-g!.git",
  );
  if (status === 2 && !stderr.includes("No files were searched")) throw new Error(stderr);
  const rows = stdout.split(/\r?\n/).filter(Boolean);
  if (mode) return distinct(rows);
  const lines = rows.map((row) => JSON.parse(row)).filter(({ type }) => type === "match" || type === "context");
  return distinct(lines.map(({ type, data }) => `${data.path.text}:${data.line_number} ${type}`));
}

function chosenByKerf(p, { words, mode, ours }) {
  const { json } = p.kerf("search", "--json", "--budget", "1000000", ...ours, ...words);
  // Where ripgrep finds nothing, kerf goes on to try a pattern, and says so.
  if (json.tried_as_regex) return [];
  if (mode) return distinct(json.files.map(({ file, count }) => (mode === "-c" ? `${file}:${count}` : file)));
  return [...json.definitions, ...json.uses]
    .flatMap(({ file, lines, context = [] }) => [
      ...lines.map(({ line }) => `${file}:${line} match`),
      ...context.map(({ line }) => `${file}:${line} context`),
    ])
    .sort();
}

test(`for ${COMBINATIONS} combinations, search selects the lines that ripgrep does`, () => {
  const p = project(corpus(), { git: true });
  let answered = 0;
  for (let seed = 1; seed <= COMBINATIONS; seed++) {
    const each = combination(seed);
    const lines = chosenByRipgrep(p, each);
    expect({ ...each, lines: chosenByKerf(p, each) }).toEqual({ ...each, lines });
    if (lines.length > 0) answered++;
  }
  expect(answered).toBeGreaterThan(COMBINATIONS * 0.7);
}, 600_000);
