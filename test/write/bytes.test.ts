import { expect, test } from "bun:test";
import { chmodSync, existsSync, linkSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { seeded } from "../../scripts/random.ts";
import { Bench } from "../../scripts/write/bench.ts";
import { roundTrip, savedSomehow } from "../../scripts/write/round-trip.ts";
import { editing } from "./editing.ts";

const latin = (text) => Buffer.from(text, "latin1");
const wide = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each([
  ["CRLF", "a\r\nb\r\n", "@@ replace 1\nx\ny\n", "x\r\ny\r\nb\r\n"],
  ["mixed endings", "a\r\nb\nc\r\nd\r\n", "@@ replace 1-3\na\nB\nc\nn\n", "a\r\nB\nc\r\nn\r\nd\r\n"],
  ["no final newline, replacing", "a\nb", "@@ replace 2\nx\n", "a\nx"],
  ["no final newline, appending", "a\r\nb", "@@ append\nx\n", "a\r\nb\r\nx"],
  ["no final newline, deleting", "a\nb", "@@ delete 2\n", "a"],
  ["no final newline, by text", "a\nb", "@@ replace-text\nb\n@@ with\nc\n", "a\nc"],
  ["a lone CR and a form feed", "a\rb\f\nc\r", "@@ prepend\nx\n", "x\na\rb\f\nc\r"],
  ["a BOM", "\ufeffa\n", "@@ prepend\nx\n@@ delete 1\n", "\ufeffx\n"],
  ["nothing", "", "@@ append\nx\n", "x\n"],
  ["Latin-1", latin("a\ncafé\n"), "@@ replace 1\nü\n", latin("ü\ncafé\n")],
  [
    "UTF-8 with a stray byte",
    latin("a\n\xc3\xa9\n\xe9 b\n"),
    "@@ replace 1\nü\n@@ replace-text\n b\n@@ with\n c\n",
    latin("\xc3\xbc\n\xc3\xa9\n\xe9 c\n"),
  ],
  ["UTF-16LE", wide("\u0a0a\u0100\r\nb\r\n"), "@@ replace 2\n😀\n", wide("\u0a0a\u0100\r\n😀\r\n")],
  ["UTF-16BE", wide("\u0100\u0a0a\nb").swap16(), "@@ append\nc\n", wide("\u0100\u0a0a\nb\nc").swap16()],
])("a file with %s keeps its form, and undo restores it", (_, before, operations, after) => {
  const p = editing({ "f.txt": before });
  expect(p.edit("f.txt", operations).stderr).toBe("");
  expect(p.bytes("f.txt")).toEqual(Buffer.from(after));
  p.kerf("undo");
  expect(p.bytes("f.txt")).toEqual(Buffer.from(before));
});

test("text that the file's encoding cannot hold is refused", () => {
  const p = editing({ "f.txt": latin("a\né\n") });
  expect([p.edit("f.txt", "@@ replace 1\n漢\n").code, p.bytes("f.txt")]).toEqual(["invalid_encoding", latin("a\né\n")]);
});

test("mode, symbolic links and hard links survive an edit and a move", () => {
  const p = editing({ "run.sh": "a\n", "joined.txt": "a long line\n" });
  chmodSync(p.path("run.sh"), 0o775);
  symlinkSync("run.sh", p.path("link"));
  linkSync(p.path("joined.txt"), p.path("twin.txt"));
  p.send(`${p.header("link")}@@ replace 1\nb\n${p.header("joined.txt")}@@ replace 1\nb\n`);
  expect([p.text("run.sh"), readlinkSync(p.path("link")), p.text("twin.txt")]).toEqual(["b\n", "run.sh", "b\n"]);
  p.send(`${p.header("link")}@@ move d/link\n${p.header("joined.txt")}@@ move d/joined.txt\n`);
  expect([readlinkSync(p.path("d/link")), statSync(p.path("d/joined.txt")).nlink]).toEqual(["../run.sh", 2]);
  p.edit("d/link", "@@ delete-file\n");
  expect([p.text("run.sh"), statSync(p.path("run.sh")).mode & 0o777]).toEqual(["b\n", 0o775]);
  for (let step = 0; step < 3; step++) expect(p.kerf("undo").stderr).toBe("");
  expect([p.text("link"), readlinkSync(p.path("link")), p.text("twin.txt")]).toEqual([
    "a\n",
    "run.sh",
    "a long line\n",
  ]);
});

test("two names of one file cannot be edited apart in one call", () => {
  const p = editing({ a: "1\n2\n" });
  linkSync(p.path("a"), p.path("b"));
  expect(p.send(`${p.header("a")}@@ delete 1\n${p.header("b")}@@ delete 2\n`).code).toBe("overlapping_edits");
});

test("no link leads a write out of the root or into .git", () => {
  const [p, outside] = [editing({}, { git: true }), editing({})];
  symlinkSync(outside.root, p.path("out"));
  symlinkSync(outside.path("new"), p.path("dangling"));
  symlinkSync(".git", p.path("meta"));
  const codes = ["../x", "out/x", "dangling", outside.path("x"), "meta/hooks/x", ".git/x"].map(
    (path) => p.send(`@@ [${path}]\n@@ create\nx\n`).code,
  );
  expect(codes).toEqual([...Array(4).fill("path_outside_root"), "protected_path", "protected_path"]);
  expect([outside.run("ls").stdout, existsSync(p.path(".git/x"))]).toEqual(["", false]);
});

test("writing back what was read changes no byte, and undo restores every byte", () => {
  const sources = {
    "a.ts":
      "// the top\nexport const limit = 5, b = 2;\n\n/** Is the doc. */\n@dec\nexport class A {\n  /*\n@@ the text */\n  m() {}  \n}\n",
    "a.py": "# the top\n@dec\ndef f(a):\n    '''Is the doc.'''\n\treturn a\n\n\nclass B:\n    x = 1\n",
    "a.go": "package a\n\n// F is the doc.\nfunc F() {}\n\ntype T struct {\n\tx int\n}\n",
  };
  using bench = new Bench();
  for (let round = 0; round < 12; round++) {
    const random = seeded(round);
    const [name, text] = Object.entries(sources)[round % 3];
    expect([round, roundTrip(bench, name, savedSomehow(text, random), random)]).toEqual([round, []]);
  }
});
