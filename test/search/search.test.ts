import { describe, expect, test } from "bun:test";
import { symlinkSync, truncateSync } from "node:fs";
import * as v from "valibot";
import { estimateTokens } from "../../src/text/tokens.ts";
import { searchSchema } from "../../src/features/search/search-text.ts";
import { project } from "../support/project.ts";

const AUTH = {
  "app.ts": `import { verify } from "./z/auth";\n\nexport function handle() {\n  return verify("a");\n}\nverify("b");\n`,
  "notes.txt": "always verify first\n",
  "z/auth.ts": `export function verifyAll() {}\n/** Checks. */\nexport function verify(token: string) {\n  return token;\n}\n`,
};

const untagged = (text) => text.replace(/#[0-9a-f]{4}\]/g, "]");
const linesOf = ({ definitions, uses }) =>
  [...definitions, ...uses].flatMap(({ file, lines }) => lines.map(({ line }) => `${file}:${line}`));

test("files with definitions come first, and lines stand under their symbols", () => {
  const { kerf } = project(AUTH);
  expect(untagged(kerf("search", "verify").stdout)).toBe(`[z/auth.ts]
1:export function verifyAll() {}
3:export function verify(token: string) {
[app.ts]
1:import { verify } from "./z/auth";
#handle
4:  return verify("a");
6:verify("b");
[notes.txt]
1:always verify first
`);
  expect(linesOf(kerf("search", "verify", "--json").json).slice(0, 2)).toEqual(["z/auth.ts:3", "z/auth.ts:1"]);
});

test("a regular expression or a phrase that covers a name finds its definition too", () => {
  const { kerf } = project(AUTH);
  for (const words of [["--regex", "ver.fy\\("], ["function verify("], ["--regex", "(?i)VERIFY\\b"]]) {
    const { definitions } = v.parse(searchSchema(), kerf("search", ...words, "--json").json);
    expect(definitions.map(({ symbol }) => symbol.id)).toEqual(["z/auth.ts#verify"]);
  }
});

test("Class.method finds that method's declaration, and not its namesake's", () => {
  const p = project({
    "a.py": "class Other:\n  def run(self): pass\nclass Job:\n  def run(self): pass\n# see Job.run\n",
  });
  const data = p.kerf("search", "Job.run", "--json").json;
  expect(data.definitions.map(({ symbol }) => symbol.id)).toEqual(["a.py#Job.run"]);
  expect(linesOf(data)).toEqual(["a.py:4", "a.py:5"]);
});

test("a hit can be edited by its tag, and a line that was not shown cannot", () => {
  const p = project(AUTH);
  const { tag } = p.kerf("search", 'verify("a")');
  expect(p.kerf("write", `@@ [app.ts#${tag}]\n@@ delete 6\n`).code).toBe("unseen_lines");
  expect(p.kerf("write", `@@ [app.ts#${tag}]\n@@ replace 4\n  return 1;\n`).status).toBe(0);
  expect(p.text("app.ts")).toContain("{\n  return 1;\n}");
});

test.each(["007", "1e3", "->next", "--force", "-x", "a.b(", "[x]*", " two  spaces ", "-"])(
  "%p is searched for as typed",
  (query) => {
    const p = project({ "a.txt": `7 1000 axb( xxx two spaces\n<${query}>\n` });
    expect(linesOf(p.kerf("search", query, "--json").json)).toEqual(["a.txt:2"]);
  },
);

test("a query of several lines shows each of them, in a CRLF file too", () => {
  const p = project({ "a.txt": "one\r\ntwo\r\nthree\r\none\r\n" });
  expect(linesOf(p.kerf("search", "one\ntwo", "--json").json)).toEqual(["a.txt:1", "a.txt:2"]);
});

test.each([[[]], [["--regex"]]])("every encoding is searched and binary files are not, with %p", (flags) => {
  const text = "first\r\nle café\r\n";
  const p = project({
    "bom.txt": `\ufeff${text}`,
    "latin.txt": Buffer.from(text, "latin1"),
    "le.txt": Buffer.from(`\ufeff${text}`, "utf16le"),
    "be.txt": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "image.bin": Buffer.concat([Buffer.alloc(100), Buffer.from(text)]),
  });
  const { uses } = p.kerf("search", "café", ...flags, "--json").json;
  expect(uses.map(({ file }) => file)).toEqual(["be.txt", "bom.txt", "latin.txt", "le.txt"]);
  for (const { lines } of uses) expect(lines).toEqual([{ line: 2, text: "le café", cut: false }]);
});

test("a hit in a 2 MB line shows the match, says that it is cut, and is not editable", () => {
  const p = project({ "big.txt": `${"x ".repeat(500_000)}NEEDLE${" y".repeat(500_000)}\n` });
  const found = p.kerf("search", "NEEDLE");
  expect(found.stdout).toMatch(/^1:…[x ]+NEEDLE[y ]+…$/m);
  expect(found.stdout).toContain("kerf read");
  expect(found.stdout.length).toBeLessThan(1000);
  expect(p.kerf("write", `@@ [big.txt#${found.tag}]\n@@ delete 1\n`).code).toBe("unseen_lines");
});

test("scope, ignore rules and links decide what is searched", () => {
  const outside = project({ "secret.txt": "word\n" });
  const p = project({ ".gitignore": "out/\n", "out/a.txt": "word\n", "src/a.txt": "word\n", "b.txt": "word\n" });
  symlinkSync(outside.path("secret.txt"), p.path("link.txt"));
  const files = (...flags) => linesOf(p.kerf("search", "word", "--json", ...flags).json);
  expect(files()).toEqual(["b.txt:1", "src/a.txt:1"]);
  expect(files("--scope", "src")).toEqual(["src/a.txt:1"]);
  expect(files("--scope", "b.txt")).toEqual(["b.txt:1"]);
  expect(p.kerf("search", "word", "--scope", "nowhere").code).toBe("file_not_found");
  expect(p.kerf("search", "word", "--scope", "link.txt").code).toBe("path_outside_root");
});

test("no matches is a success that says how much was searched, and an empty query is an error", () => {
  const { kerf } = project(AUTH);
  expect(kerf("search", "absent")).toMatchObject({ status: 0, stdout: "no matches in 3 files\n" });
  expect(kerf("search", "").code).toBe("invalid_argument");
});

test("over budget, the definition stays, one busy file crowds out no other, and the rest is counted", () => {
  const p = project({ "a.txt": "tick\n".repeat(5000), "b.txt": "tick\n", "z.py": "def tick():\n    pass\n" });
  const data = p.kerf("search", "tick", "--budget", "600", "--json").json;
  expect(linesOf(data)).toContainValues(["z.py:1", "b.txt:1"]);
  expect(linesOf(data).length + data.omitted_count).toBe(5002);
  for (const budget of [50, 200, 3000]) {
    expect(estimateTokens(p.kerf("search", "tick", "--budget", `${budget}`).stdout)).toBeLessThanOrEqual(budget);
  }
});

describe("a regular expression", () => {
  test("is matched line by line, with empty matches, escaped punctuation and Unicode classes", () => {
    const p = project({ "a.txt": "a-b {\n\nÉcole\n" });
    const lines = (pattern) => linesOf(p.kerf("search", "--regex", pattern, "--json").json);
    expect(lines("^$")).toEqual(["a.txt:2"]);
    expect(lines("a\\-b {$")).toEqual(["a.txt:1"]);
    expect(lines("^\\p{Lu}")).toEqual(["a.txt:3"]);
    expect(lines("\\{\\s+É")).toEqual([]);
  });

  test.each(["a.b(", "a)|(b", "[[:alpha:]]+", "\\Aword", "\\x{41}", "one\\ntwo"])(
    "%p is refused, not found nowhere",
    (pattern) => {
      expect(project(AUTH).kerf("search", "--regex", pattern)).toMatchObject({ status: 2, code: "invalid_pattern" });
    },
  );

  test("that the engine gives up on is an error, though the engine says no match", () => {
    const p = project({ "a.txt": `${"a".repeat(40)}!\n` });
    const result = p.kerf("search", "--regex", "^(a+)+\\1b|^a+!");
    expect(result).toMatchObject({ status: 2, code: "timeout", stdout: "" });
  });

  test("that is slow on every line meets the time limit", () => {
    const p = project({ "a.txt": `${"a".repeat(20)}!\n`.repeat(1_500_000) });
    const result = p.kerf("search", "--regex", "^(a+)+\\1b");
    expect(result).toMatchObject({ status: 2, code: "timeout", stdout: "" });
    expect(result.stderr).toContain("did not finish in 5 seconds");
  }, 60_000);
});

test("a long definition is named with its range, since one would not read it whole", () => {
  const text = `def short():\n    needle()\n    pass\ndef long():\n    needle()\n${"    pass\n".repeat(60)}`;
  expect(project({ "a.py": text }).kerf("search", "needle").stdout).toEndWith(
    "]\n#short\n2:    needle()\n#long [4-65]\n5:    needle()\n",
  );
});

test("a file over the size limit is named, even after one that is nearly as large", () => {
  const p = project({ "a.txt": "other\n", "b.txt": "needle\n" });
  truncateSync(`${p.root}/a.txt`, 40 * 2 ** 20);
  truncateSync(`${p.root}/b.txt`, 70 * 2 ** 20);
  expect(p.kerf("search", "needle").stdout).toContain("b.txt is 70 MB; the limit is 64 MB");
});
