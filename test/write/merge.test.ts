import { expect, test } from "bun:test";
import { readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../../scripts/random.ts";
import { DRIFT_KINDS } from "../../scripts/write/drift.ts";
import { mergeArrays } from "../../scripts/write/line-arrays.ts";
import { parserFor } from "../../scripts/write/parser.ts";
import { makeTrial, SHAPES } from "../../scripts/write/trials.ts";
import { Lines } from "../../src/text/lines.ts";
import { drifting, editing, numbered } from "./editing.ts";

const block = "function f() {\n  work();\n}\n";

test.each([
  ["ten lines added above", "a\nb\nc\n", `${numbered(10)}a\nb\nc\n`, "@@ replace 2\nX\n", `${numbered(10)}a\nX\nc\n`],
  ["changes on both adjacent lines", "a\nb\nc\n", "A\nb\nC\n", "@@ replace 2\nX\n", "A\nX\nC\n"],
  ["an insertion just above the target", "a\nb\n", "a\nn\nb\n", "@@ delete 2\n", "a\nn\n"],
  ["a change beside an insertion", "a\nb\n", "a\nB\n", "@@ insert-after 1\nX\n", "a\nX\nB\n"],
  ["a change of endings", "a\nb\n", "a\r\nb\r\n", "@@ insert-after 1\nX\n", "a\r\nX\r\nb\r\n"],
  ["a change of white space elsewhere", "a\nb\n", "a \nb\n", "@@ replace 2\nX\n", "a \nX\n"],
  [
    "lines added above identical blocks",
    block + block,
    `n\n${block}${block}`,
    "@@ delete 5\n",
    `n\n${block}function f() {\n}\n`,
  ],
  [
    "a change to a line that the edit only repeats",
    "a\nb\nc\nd\n",
    "a\nb\nc\nD\n",
    "@@ replace 1-4\nX\nb\nc\nd\n",
    "X\nb\nc\nD\n",
  ],
  [
    "a function added that opens like the target",
    "/**\n * f\n */\nf\n",
    "/**\n * g\n */\ng\n/**\n * f\n */\nf\n",
    "@@ delete 1-4\n",
    "/**\n * g\n */\ng\n",
  ],
])("%s merges", (_, before, drifted, operations, expected) => {
  const done = drifting(before, drifted, operations);
  expect([done.text, done.stdout]).toEqual([expected, expect.stringContaining("] merged")]);
});

test.each([
  ["the target changed", "a\nb\nc\n", "a\nB\nc\n", "@@ replace 2\nX\n"],
  ["only the target's white space changed", "a\nb\nc\n", "a\n b\nc\n", "@@ replace 2\nX\n"],
  ["the target was removed", "a\nb\nc\n", "a\nc\n", "@@ replace 2\nX\n"],
  ["a line was added inside the target", "a\nb\nc\n", "a\nn\nb\nc\n", "@@ replace 1-2\nX\n"],
  ["the one line between two changes changed", "a\nb\nc\n", "a\nB\nc\n", "@@ replace 1-3\nX\nb\nY\n"],
  ["an insertion has since moved", "a\nb\nc\n", "a\nb\nc\nX\n", "@@ insert-after 1\nX\n"],
  ["an insertion has since changed", "a\n\nb\n", "a\n\nX\nn\n\nb\n", "@@ insert-after 2\nX\nY\n\n"],
  ["the code around a blank line was indented", "a\n\nb\n", "  a\n\n  b\n", "@@ insert-after 2\nX\n\n"],
  [
    "the target has a copy of itself in its midst",
    "A\nget\nreturn\n}\n\ny\n",
    "A\nget\nreturn\nget\nreturn\n}\n}\n\nz\n\ny\n",
    "@@ delete 2-4\n",
  ],
  ["the target is now one of two", `a\n${block}b\n`, `${block}a\n${block}b\n`, "@@ replace 3\nX\n"],
  ["one of two equal blocks was removed", `a\n${block}${block}b\n`, `a\n${block}b\n`, "@@ replace 3\nX\n"],
  ["the target was moved", "a\nb\nc\nd\ne\n", "a\nc\nd\ne\nb\n", "@@ delete 2\n"],
  ["similar functions were swapped", "f\nx\nend\ng\nx\nend\n", "g\nx\nend\nf\nx\nend\n", "@@ replace 2\nX\n"],
  ["re-indenting put an equal line in its place", "a\n  x\n x\n", "a\n    x\n  x\n", "@@ replace 2\nX\n"],
  ["both inserted at one point", "a\nb\n", "a\nn\nb\n", "@@ insert-after 1\nX\n"],
  ["both inserted at one point before a blank line", "a\n\nb\n", "a\n\nn\n\nb\n", "@@ insert-after 1\n\nX\n"],
  ["both shortened one run of equal lines", "a\nx\nx\nx\nb\nc\n", "a\nx\nx\nb\nC\n", "@@ delete 3\n"],
  ["lines to delete changed between two blank lines", "a\n\nx;\n\nb;\n", "a\n\nx\n\nb\n", "@@ delete 2-3\n"],
  ["both appended", "a\n", "a\nn\n", "@@ append\nX\n"],
  ["the edit restores a line that has since changed", "a\nb\n", "a\nB\n", "@@ replace 2\nb\n"],
  ["a file to delete changed", "a\n", "a\nn\n", "@@ delete-file\n"],
])("it is a conflict when %s", (_, before, drifted, operations) => {
  const done = drifting(before, drifted, operations);
  expect([done.code, done.status, done.text]).toEqual(["conflict", 1, drifted]);
});

test("a conflict carries all that a retry needs", () => {
  const drifted = `top\n${numbered(20).replace("line 5\n", "theirs\n")}`;
  const { stderr, tag, p } = drifting(numbered(20), drifted, "@@ replace 5\nX\n@@ delete 15\n");
  expect(stderr).toContain("\nline 15: now line 16\n");
  expect(stderr).toContain("\n6:theirs\n");
  expect(p.send(`@@ [f.txt#${tag}]\n@@ replace 6\nX\n@@ delete 16\n`).status).toBe(0);
  expect(p.text("f.txt")).toBe(drifted.replace("theirs", "X").replace("line 15\n", ""));
});

test("a merge says what else had changed, in the new numbering", () => {
  const { stdout } = drifting(numbered(9), numbered(9).replace("line 8", "theirs"), "@@ replace 2\nX\nY\n");
  expect(stdout).toContain("merged: lines 2-3; also changed meanwhile: line 9\n");
});

test("drift is judged by content, never by size or time", () => {
  const p = editing({ "f.txt": "a\nb\n" });
  const header = p.header("f.txt");
  const { atime, mtime } = statSync(p.path("f.txt"));
  utimesSync(p.path("f.txt"), 1, 1);
  expect(p.send(`${header}@@ replace 1\nX\n`, "--dry-run").stdout).toContain("+++ b/f.txt");
  p.write({ "f.txt": "z\nb\n" });
  utimesSync(p.path("f.txt"), atime, mtime);
  expect(p.send(`${header}@@ replace 1\nX\n`).code).toBe("conflict");
});

test("a second write on one tag is merged from the original numbering", () => {
  const p = editing({ "f.txt": numbered(4) });
  const header = p.header("f.txt");
  p.send(`${header}@@ insert-after 1\nX\nY\n`);
  expect(p.send(`${header}@@ replace 3\nZ\n`).stdout).toContain("merged: line 5");
  expect(p.text("f.txt")).toBe("line 1\nX\nY\nline 2\nZ\nline 4\n");
});

test.each([
  ["@@ insert-after 2\nX\n", (text) => text],
  ["@@ insert-after 2\nX\n", (text) => `top\n${text}`],
  ["@@ insert-after 2\nX\n", (text) => text.replace("line 3", "theirs")],
  ["@@ insert-after 2\nline 2\n", (text) => `top\n${text}`],
  ["@@ replace 2\nline 2\nX\n", (text) => `top\n${text}`],
  ["@@ replace 1\nX\n@@ delete 4\n", (text) => `top\n${text}`],
])("%j sent again never lands twice", (operations, drift) => {
  const p = editing({ "f.txt": numbered(5) });
  const edits = p.header("f.txt") + operations;
  p.send(edits);
  const once = drift(p.text("f.txt"));
  p.write({ "f.txt": once });
  const again = p.send(edits);
  expect([p.text("f.txt"), again.stdout + again.stderr]).toEqual([once, expect.stringContaining("already applied")]);
});

test("of several edits, those not yet in the file are applied", () => {
  const done = drifting(numbered(5), numbered(5).replace("line 1\n", "X\n"), "@@ replace 1\nX\n@@ replace 4\nY\n");
  expect(done.text).toBe("X\nline 2\nline 3\nY\nline 5\n");
});

test("a file that was deleted since is a conflict, and is not brought back", () => {
  const p = editing({ "f.txt": "a\n" });
  const header = p.header("f.txt");
  rmSync(p.path("f.txt"));
  expect([p.send(`${header}@@ append\nb\n`).code, p.run("ls").stdout]).toEqual(["conflict", ""]);
});

test.each(DRIFT_KINDS)("seeded edits under %s drift are merged rightly or refused", async (kind) => {
  const lines = readFileSync(join(import.meta.dir, "sample.txt"), "utf8")
    .trimEnd()
    .split("\n");
  const parse = parserFor("sample.ts");
  const [{ definitions }] = await parse([Lines.of(lines)]);
  const sample = { path: "sample.ts", lines, definitions };
  const verdicts = [];
  for (let round = 0; round < 400; round++) {
    const { edits, current, judge } = makeTrial(seeded(round), sample, kind, SHAPES[round % SHAPES.length]);
    const { conflicts, merged } = await mergeArrays(sample.lines, edits, current, parse);
    verdicts.push(conflicts.length > 0 ? "refused" : judge(merged));
  }
  expect(verdicts.indexOf("wrong")).toBe(-1);
  expect(verdicts.filter((verdict) => verdict === "right").length).toBeGreaterThan(kind === "ordinary" ? 200 : 80);
});

const INSERTIONS = [
  "@@ insert-after 2\nX = 1\n",
  "@@ insert-before 3\nX = 1\n",
  "@@ insert-after #B\nX = 1\n",
  "@@ replace 2\nB = 2\nX = 1\n",
  "@@ replace #C\nX = 1\nC = 3\n",
  "@@ replace 1-4\nA = 1\nB = 2\nX = 1\nC = 3\nD = 4\n",
  "@@ replace-text\nB = 2\n@@ with\nB = 2\nX = 1\n",
];

test.each([
  ["a far line changed", "A = 1\nB = 2\nC = 3\nD = 5\n", "A = 1\nB = 2\nX = 1\nC = 3\nD = 5\n"],
  ["the line below changed", "A = 1\nB = 2\nC = 5\nD = 4\n", "A = 1\nB = 2\nX = 1\nC = 5\nD = 4\n"],
  ["the line above changed", "A = 1\nB = 5\nC = 3\nD = 4\n", "conflict"],
  ["the line below was removed", "A = 1\nB = 2\nD = 4\n", "conflict"],
  ["a line was added at that point", "A = 1\nB = 2\nY = 5\nC = 3\nD = 4\n", "conflict"],
  ["the same name was added elsewhere", "A = 1\nB = 2\nC = 3\nD = 4\nX = 5\n", "conflict"],
])("when %s, an insertion has one verdict whichever operation makes it", (_, drifted, expected) => {
  const verdicts = INSERTIONS.map((operations) => {
    const done = drifting("A = 1\nB = 2\nC = 3\nD = 4\n", drifted, operations, "f.py");
    return done.code ?? done.text;
  });
  expect(verdicts).toEqual(INSERTIONS.map(() => expected));
});

test.each([
  ["it took in a line that was new", "a b } d } } g", "a b } d } } X } X", "6"],
  ["the diff pairs the original with other lines", "a } c d } f g } }", "X c d } c d } f f g } }", "5"],
  ["it was put inside itself", "a b c d } } g", "a b c a b c d } d } X", "5"],
  ["it split the range, whose tail then changed", "a b c d e f g", "a b c b c d e d X f g", "3-4"],
])("a copy is not taken for the original when %s", (_, before, drifted, range) => {
  const lines = (words) => `${words.replaceAll(" ", "\n")}\n`;
  const done = drifting(lines(before), lines(drifted), `@@ replace ${range}\nNEW\n`);
  expect([done.code, done.text]).toEqual(["conflict", lines(drifted)]);
});

test("a new method that opens and closes like its neighbours leaves their edits alone", () => {
  const method = (name) => `  @Override\n  void ${name}() {\n    ${name}Body();\n  }\n\n`;
  const type = (...names) => `class A {\n${names.map(method).join("")}}\n`;
  const operations = `@@ replace 7-10\n${method("x").slice(0, -1)}@@ insert-after 15\n\n${method("y").slice(0, -1)}`;
  expect(drifting(type(..."abcd"), type(..."anbcd"), operations).text).toBe(type(..."anxcyd"));
});
