import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import * as v from "valibot";
import { reportSchema } from "../../src/features/write/report.ts";
import { editing, numbered } from "./editing.ts";

test("every operation in a call uses the numbering that was read, and the result gives the new numbers", () => {
  const p = editing({ "f.txt": numbered(6) });
  const done = p.edit(
    "f.txt",
    "@@ delete 5\n@@ replace 2-3\nA\nB\nC\n@@ insert-before 1\nD\n@@ insert-after 3\nE\n@@ insert-before 4\nF\n@@ append\nG\n",
  );
  expect(p.text("f.txt")).toBe("D\nline 1\nA\nB\nC\nE\nF\nline 4\nline 6\nG\n");
  expect(done.stdout).toMatch(/^write [0-9a-f]{6}\n\[f.txt#[0-9a-f]{4}\] lines 1, 3-7, 10, 1 removed after line 8\n$/);
  expect(p.kerf("read", "f.txt").tag).toBe(done.tag);
});

test("the JSON form does the same, bare or under edits, as an argument or on standard input", () => {
  for (const wrap of [(edits) => edits, (edits) => ({ edits })]) {
    const p = editing({ "f.txt": numbered(5), "gone.txt": "x\n", "old.txt": "y\n" });
    const tag = (path) => p.kerf("read", path).tag;
    const ops = [
      { op: "replace", start: 1, end: 1, content: "A" },
      { op: "replace", start: 2, end: 2, content: "" },
      { op: "insert_after", line: 3, content: "\n" },
      { op: "replace_text", old: "ne 4", new: "$&" },
      { op: "delete", start: "5", end: 5 },
      { op: "prepend", content: "P\n" },
    ];
    const edits = [
      { path: "f.txt", tag: tag("f.txt"), ops },
      { path: "gone.txt", tag: tag("gone.txt"), ops: [{ op: "delete_file" }] },
      {
        path: "old.txt",
        tag: tag("old.txt"),
        ops: [
          { op: "move_file", dest: "a/new.txt" },
          { op: "append", content: "z" },
        ],
      },
      { path: "made.txt", ops: [{ op: "append", content: "one\r\ntwo" }] },
    ];
    const report = v.parse(reportSchema(), p.kerf("write", "--json", JSON.stringify(wrap(edits))).json);
    expect(report.files.map(({ action }) => action)).toEqual(["edit", "delete", "move", "create"]);
    expect(["f.txt", "a/new.txt", "made.txt"].map(p.text)).toEqual([
      "P\nA\nline 3\n\nli$&\n",
      "y\nz\n",
      "one\r\ntwo\r\n",
    ]);
    expect(["gone.txt", "old.txt"].map((name) => existsSync(p.path(name)))).toEqual([false, false]);
    const again = p.send(JSON.stringify(edits), "--json").json;
    expect([again.id, ...new Set(again.files.map(({ status }) => status))]).toEqual([null, "already applied"]);
  }
});

test("content that looks like syntax is content", () => {
  const p = editing({ "f.txt": "a\n" });
  p.edit("f.txt", "@@ replace 1\n=======\n[a.ts#1f2e]\ndelete 1\n@@\n\n\\@@ delete 1\n\\\\@@ x\n\\n\n");
  expect(p.text("f.txt")).toBe("=======\n[a.ts#1f2e]\ndelete 1\n@@\n\n@@ delete 1\n\\@@ x\n\\n\n");
});

test.each([
  ["part of a line", "b c\n@@ with\nX\n", "a X d\ne\nf\n"],
  ["across lines", "d\ne\n@@ with\nX\n", "a b c X\nf\n"],
  ["a whole line with its ending", "e\n\n@@ with\n", "a b c d\nf\n"],
  ["an ending, which joins two lines", "d\n\n@@ with\n", "a b c e\nf\n"],
  ["one line into two", "f\n@@ with\nf\ng\n", "a b c d\ne\nf\ng\n"],
])("replace-text changes %s", (_, body, expected) => {
  const p = editing({ "f.txt": "a b c d\ne\nf\n" });
  p.edit("f.txt", `@@ replace-text\n${body}`);
  expect(p.text("f.txt")).toBe(expected);
});

test.each([
  ["@@ replace 2-3\nx\n@@ delete 3\n", "overlapping_edits", 1],
  ["@@ replace 1-3\nx\n@@ insert-after 2\ny\n", "overlapping_edits", 1],
  ["@@ delete-file\n@@ append\nx\n", "overlapping_edits", 1],
  ["@@ create\nx\n", "file_exists", 1],
  ["@@ move other.txt\n", "file_exists", 1],
  ["@@ move other.txt/below\n", "file_exists", 1],
  ["@@ delete 1\n@@ [other.txt]\n@@ create\nx\n", "file_exists", 1],
  ["@@ delete 1\n@@ [dir]\n@@ create\nx\n", "file_exists", 1],
  ["@@ delete 1\n@@ [n]\n@@ create\n@@ [n/m]\n@@ create\n", "overlapping_edits", 1],
  ["@@ replace 0-2\nx\n", "invalid_line_range", 2],
  ["@@ replace 3-9\nx\n", "invalid_line_range", 2],
  ["@@ replace\nx\n", "invalid_edit", 2],
  ["@@ replace 1 x\n", "invalid_edit", 2],
  ["@@ delete 1\nstray\n", "invalid_edit", 2],
  ["@@ replace 1\n@@ -1,2 +1,2 @@\n", "invalid_edit", 2],
  ["@@ with\nx\n", "invalid_edit", 2],
  ["@@ replace-text\nline\n@@ with\nx\n", "invalid_edit", 2],
  ["@@ replace-text\nabsent\n@@ with\nx\n", "invalid_edit", 2],
  ["@@ move ../out.txt\n", "path_outside_root", 2],
  ["@@ move dir/.GIT/hooks/x\n", "protected_path", 2],
])("%j is refused as %s, and nothing changes", (operations, code, status) => {
  const p = editing({ "f.txt": numbered(4), "other.txt": "o\n", "dir/a": "" });
  const done = p.edit("f.txt", operations);
  expect([done.code, done.status, done.stdout]).toEqual([code, status, ""]);
  expect(done.stderr).toStartWith(`error[${code}]: nothing was written: `);
  expect([p.text("f.txt"), p.text("other.txt"), p.run("ls", "-A").stdout]).toEqual([
    numbered(4),
    "o\n",
    "dir\nf.txt\nother.txt\n",
  ]);
});

test.each([
  ["", "no edits"],
  ["[f.txt#1234]\nreplace 1", "start like JSON"],
  ['[{"path":"f","tag":71,"ops":[]}]', "needs its quotes"],
  ['[{"path":"f","ops":[{"op":"replace","start":1,"ned":2,"content":""}]}]', "ops[0].ned is not a known key"],
  ['[{"path":"f","ops":[{"op":"replace","start":1}]}]', "content is missing"],
])("the input %j names its fault", (input, fault) => {
  const done = editing({}).send(input);
  expect([done.code, done.stderr]).toEqual(["invalid_edit", expect.stringContaining(fault)]);
});

test("input saved with CRLF, a BOM or as UTF-16 means the same", () => {
  for (const encoding of ["utf8", "utf16le"]) {
    const p = editing({ "f.txt": "a\nb\n" });
    p.send(Buffer.from(`\ufeff${p.header("f.txt")}@@ replace 1\né\n`.replaceAll("\n", "\r\n"), encoding));
    expect(p.text("f.txt")).toBe("é\nb\n");
  }
});

test("every printed header is accepted back, and paths mean the root", () => {
  for (const name of [
    "C#/notes.md",
    "a#1-2",
    "b#cafe",
    "app/[id]/my page.tsx",
    "new\nline",
    '"q',
    "-dash",
    "資料/é.txt",
  ]) {
    const p = editing({ [name]: "// a\n", "sub/x": "" }, { git: true });
    const header = /^\[.*#[0-9a-f]{4}\]$/m.exec(p.kerf("read", "--", name).stdout)[0];
    p.kerf("write", { stdin: `@@ ${header}\n@@ replace 1\n// b\n`, cwd: "sub" });
    expect([name, p.text(name)]).toEqual([name, "// b\n"]);
  }
});

test("a dry run prints a diff, writes nothing and is no undo step", () => {
  const p = editing({ "f.txt": numbered(3) });
  expect(p.edit("f.txt", "@@ replace 2\nx\n", "--dry-run").stdout).toBe(
    "dry run, nothing written\n--- a/f.txt\n+++ b/f.txt\n@@ -1,3 +1,3 @@\n line 1\n-line 2\n+x\n line 3\n",
  );
  expect([p.text("f.txt"), p.kerf("undo").code]).toEqual([numbered(3), "unknown_write"]);
});

test("output keeps to the budget and counts what it leaves out", () => {
  const p = editing({});
  const edits = Array.from({ length: 40 }, (_, n) => `@@ [f${n}.txt]\n@@ create\n${numbered(500)}`).join("");
  for (const flags of [[], ["--json"]]) {
    const { stdout } = p.send(edits, "--dry-run", ...flags);
    expect(stdout.length).toBeLessThan(28_000);
    expect(stdout).toMatch(/f39\.txt.*(more not shown|"omitted_count":[1-9])/s);
  }
});

test("lines never shown are refused, shown by the refusal, and then open to the same edit", () => {
  const p = editing({ "f.txt": numbered(20) });
  const edits = `@@ [f.txt#${p.kerf("read", "f.txt#1-5").tag}]\n@@ replace 5-7\nx\n@@ insert-after 15\ny\n`;
  expect(p.send(edits, "--force", "--dry-run").status).toBe(0);
  const refused = p.send(edits);
  expect([refused.code, refused.status, p.text("f.txt")]).toEqual(["unseen_lines", 1, numbered(20)]);
  expect(refused.stderr).toEndWith("]\n6:line 6\n7:line 7\n");
  const { tag } = p.send(edits);
  expect(p.send(`@@ [f.txt#${tag}]\n@@ delete 6\n`).code).toBe("unseen_lines");
  expect(p.send(`@@ [f.txt#${tag}]\n@@ delete 1-5\n@@ delete 14\n`).status).toBe(0);
});

test("a refusal counts as shown only the lines that fit in it", () => {
  const p = editing({ "f.txt": numbered(3000) });
  const edits = `@@ [f.txt#${p.kerf("read", "f.txt#1").tag}]\n@@ delete 1-3000\n`;
  const [first, second] = [p.send(edits), p.send(edits, "--json")];
  const next = /kerf read f.txt#(\d+)-3000/.exec(first.stderr)[1];
  expect(JSON.parse(second.stderr).error.details.files[0].numbered_lines[0]).toBe(`${next}:line ${next}`);
  expect(Math.max(first.stderr.length, second.stderr.length)).toBeLessThan(9000);
});

test("copied line numbers and a repeated bracket are flagged and written as given", () => {
  const p = editing({ "f.txt": "if (a) {\n  b\n}\nports:\n" });
  expect(p.edit("f.txt", "@@ replace 1-2\n1:if (a) {\n2:  c\n", "--dry-run").stdout).toContain("line number prefixes");
  expect(p.edit("f.txt", "@@ append\n80:80\n443:443\n").stdout).not.toContain("warning");
  expect(p.edit("f.txt", "@@ replace 2\n  c\n}\n").stdout).toContain("repeats the 1 line just below");
  expect(p.text("f.txt")).toBe("if (a) {\n  c\n}\n}\nports:\n80:80\n443:443\n");
});

test("a write under another root says which tree changed", () => {
  const [here, there] = [editing({}), editing({})];
  expect(here.send("@@ [a.txt]\n@@ create\n", "--root", there.root).stdout).toContain(` in ${there.root}\n`);
});

test("replace-text finds text in another Unicode form, and leaves the form of the lines that it repeats", () => {
  const p = editing({ "f.txt": "Cafe\u0301 one\nNi\u00f1o two\n" });
  p.edit("f.txt", "@@ replace-text\nCaf\u00e9 one\nNi\u00f1o two\n@@ with\nCaf\u00e9 one\nBar two\n");
  expect(p.text("f.txt")).toBe("Cafe\u0301 one\nBar two\n");
});
