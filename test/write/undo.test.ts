import { expect, test } from "bun:test";
import { chmodSync, statSync } from "node:fs";
import { mcpServer } from "../support/mcp-client.ts";
import { editing, idOf, numbered } from "./editing.ts";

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

const as = (KERF_SESSION) => ({ env: { KERF_SESSION } });
const creation = (name) => `@@ [${name}]\n@@ create\nx\n`;

test("a bare undo keeps to its session's writes, and an id reaches any", () => {
  const p = editing({});
  p.kerf("write", creation("a"), as("one"));
  const theirs = idOf(p.kerf("write", creation("b"), as("two")));
  p.kerf("write", creation("c"));
  expect([p.kerf("undo", as("one")).status, p.run("ls").stdout]).toEqual([0, "b\nc\n"]);
  expect(p.kerf("undo", as("one")).stderr).toContain("this session has no write left to undo");
  expect([p.kerf("undo", theirs, as("one")).status, p.run("ls").stdout]).toEqual([0, "c\n"]);
});

test("without a session, a bare undo neither takes nor passes over a session's write", () => {
  const p = editing({});
  p.kerf("write", creation("a"));
  const id = idOf(p.kerf("write", creation("b"), as("two")));
  const { status, code, stderr } = p.kerf("undo");
  expect([status, code, stderr, p.run("ls").stdout]).toEqual([
    1,
    "id_required",
    expect.stringContaining(`kerf undo ${id}`),
    "a\nb\n",
  ]);
});

test("each MCP connection is a session, unless KERF_SESSION names one", async () => {
  const p = editing({});
  await using first = mcpServer(p);
  await using second = mcpServer(p);
  await using named = mcpServer(p, as("one"));
  await first.call("write", { edits: creation("a") });
  await named.call("write", { edits: creation("b") });
  await second.call("write", { edits: creation("c") });
  await first.call("write", { undo: "last" });
  expect([(await first.call("write", { undo: "last" })).code, p.run("ls").stdout]).toEqual(["unknown_write", "b\nc\n"]);
  p.kerf("undo", as("one"));
  expect(p.run("ls").stdout).toBe("c\n");
});

test.each([
  ["an edit", "@@ replace 1\nb\n"],
  ["a deletion", "@@ delete-file\n"],
  ["a move", "@@ move g\n"],
])("%s that has been committed is taken back only by its id", (_, operations) => {
  const p = editing({ f: "a\n" }, { git: true });
  const id = idOf(p.edit("f", operations));
  p.git("add", "-A");
  p.git("commit", "-qm", "keep");
  expect([p.kerf("undo").stderr, p.git("status", "--short")]).toEqual([
    expect.stringMatching(/^error\[id_required\].*committed/),
    "",
  ]);
  expect([p.kerf("undo", id).status, p.text("f")]).toEqual([0, "a\n"]);
});

test("a first commit counts, in a repository inside the root too", () => {
  const p = editing({ "inner/f": "a\n" }, { git: true });
  p.git("-C", "inner", "init", "-q");
  p.edit("inner/f", "@@ replace 1\nb\n");
  p.git("-C", "inner", "add", "-A");
  p.git("-C", "inner", "commit", "-qm", "keep");
  expect([p.kerf("undo").code, p.text("inner/f")]).toEqual(["id_required", "b\n"]);
});

test("a commit of other files, staging, or a return to the committed text does not stop a bare undo", () => {
  const p = editing({ f: "0\n", other: "" }, { git: true });
  for (const text of ["1", "0"]) p.edit("f", `@@ replace 1\n${text}\n`);
  p.write({ other: "x\n" });
  p.git("commit", "-qm", "other", "other");
  expect([p.kerf("undo").status, p.text("f")]).toEqual([0, "1\n"]);
  p.git("add", "f");
  expect([p.kerf("undo").status, p.text("f")]).toEqual([0, "0\n"]);
});
