import { expect, test } from "bun:test";
import { readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../../scripts/random.ts";
import { DRIFT_KINDS, makeTrial } from "../../scripts/write/drift.ts";
import { spliceLines } from "../../src/edit/layout.ts";
import { mergeSplices } from "../../src/edit/merge.ts";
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
  ["a line was added inside the target", "a\nb\nc\n", "a\nn\nb\nc\n", "@@ replace 1-3\na\nX\nc\n"],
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
  expect(p.send(`${header}@@ replace 1\nX\n`, "--dry-run").stdout).toContain("f.txt would be applied");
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

test("seeded edits under seeded drift are merged rightly or refused", () => {
  const base = readFileSync(join(import.meta.dir, "sample.txt"), "utf8")
    .trimEnd()
    .split("\n");
  for (const [index, kind] of DRIFT_KINDS.entries()) {
    let [possible, merged] = [0, 0];
    for (let round = 0; round < 500; round++) {
      const { splices, current, expected, undecidable } = makeTrial(seeded(index * 1000 + round), base, kind);
      const merge = mergeSplices(base, splices, current);
      if (expected) possible++;
      if (merge.conflicts.length > 0 || undecidable) continue;
      merged++;
      expect([kind, round, spliceLines(current, merge.splices)]).toEqual([kind, round, expected]);
    }
    expect(merged / possible).toBeGreaterThan(kind === "ordinary" ? 0.85 : 0.4);
  }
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
