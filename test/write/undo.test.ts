import { expect, test } from "bun:test";
import { chmodSync, statSync } from "node:fs";
import { editing, numbered } from "./editing.ts";

const idOf = ({ stdout }) => /^write (\w+)/.exec(stdout)[1];

test("undo walks back one write at a time, and undoing an undo does the write again", () => {
  const p = editing({ f: "0\n" });
  for (const text of ["1", "2", "2"]) p.edit("f", `@@ replace 1\n${text}\n`);
  const undone = p.kerf("undo");
  expect(p.text("f")).toBe("1\n");
  p.kerf("undo", idOf(undone));
  expect(p.text("f")).toBe("2\n");
  p.kerf("undo");
  p.kerf("undo");
  expect([p.text("f"), p.kerf("undo").code, p.kerf("undo", "abcdef").code]).toEqual([
    "0\n",
    "unknown_write",
    "unknown_write",
  ]);
});

test("undo of an earlier write keeps later changes, and brings back each line's own bytes", () => {
  const p = editing({ f: Buffer.from("a\nb\xe9\r\nc\nd\ne\n", "latin1") });
  const id = idOf(p.edit("f", "@@ delete 2\n"));
  p.edit("f", "@@ replace 4\nE\n");
  expect(p.kerf("undo", id).stdout).toContain("merged");
  expect(p.bytes("f").toString("latin1")).toBe("a\nb\xe9\r\nc\nd\nE\n");
  expect(p.kerf("undo", id).stdout).toContain("already applied");
});

test("undo refuses, for all files, when a later change touches its lines", () => {
  const p = editing({ a: numbered(3), b: numbered(3) });
  p.send(`${p.header("a")}@@ replace 2\nX\n${p.header("b")}@@ replace 2\nX\n@@ [c]\n@@ create\nnew\n`);
  p.write({ b: "line 1\ntheirs\nline 3\n", c: "worked on\n" });
  const refused = p.kerf("undo");
  expect([refused.code, p.text("a"), p.text("c")]).toEqual(["conflict", "line 1\nX\nline 3\n", "worked on\n"]);
  expect(refused.stderr).toMatch(/\n2:theirs\n.*also conflict: c /s);
});

test("undo takes back a creation with its folders, a deletion with its mode, and a move with later changes", () => {
  const p = editing({ gone: "g\n", old: numbered(3) });
  chmodSync(p.path("gone"), 0o750);
  p.send(`${p.header("gone")}@@ delete-file\n${p.header("old")}@@ move x/new\n@@ delete 1\n@@ [y/z/made]\n@@ create\n`);
  p.write({ "x/new": "line 2\nline 3\nlater\n" });
  p.kerf("undo");
  expect([p.run("ls", "-A").stdout, p.text("old")]).toEqual(["gone\nold\n", `${numbered(3)}later\n`]);
  expect(statSync(p.path("gone")).mode & 0o777).toBe(0o750);
});

test("undo gets past a write that was taken back by other means", () => {
  const p = editing({ f: "0\n" });
  for (const text of ["1", "2"]) p.edit("f", `@@ replace 1\n${text}\n`);
  p.write({ f: "1\n" });
  expect(p.kerf("undo").stdout).toContain("already applied");
  p.kerf("undo");
  expect(p.text("f")).toBe("0\n");
});
