/** Writes on a disk that ignores case and Unicode form, which also shows each flush and can save a file at a chosen instant. */
import { afterAll, beforeAll, expect, test } from "bun:test";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { CHECKOUT, scratch } from "../support/project.ts";
import { editing, idOf } from "../write/editing.ts";

let store, mount, server;

beforeAll(async () => {
  [store, mount] = [join(scratch(), "store"), scratch()];
  mkdirSync(store);
  // Debian's own Python, as that is the one with its fusepy.
  server = Bun.spawn(["/usr/bin/python3", join(CHECKOUT, "test/support/folding-disk.py"), store, mount]);
  const { value } = await server.stdout.getReader().read();
  expect(Buffer.from(value ?? "").toString()).toStartWith("mounted");
});

afterAll(async () => {
  Bun.spawnSync(["fusermount3", "-uz", mount]);
  server.kill();
  await server.exited;
});

function onDisk(files, options) {
  const p = editing(files, { ...options, root: mkdtempSync(join(mount, "p")) });
  const names = () => readdirSync(p.root, { recursive: true }).sort();
  const saveAt = (when, saved) => writeFileSync(`${store}.saves`, JSON.stringify({ when, files: saved }));
  return { ...p, names, saveAt };
}

test.each([
  ["Util.ts", "util.ts"],
  ["caf\u00e9.ts", "cafe\u0301.ts"],
  ["lib", "LIB/b.ts"],
  ["new/Lib/a.ts", "new/lib/b.ts"],
])("moves to %s and %s are refused, in a dry run too", (first, second) => {
  const p = onDisk({ "a.ts": "first\n", "b.ts": "second\n" });
  const edits = `${p.header("a.ts")}@@ move ${first}\n${p.header("b.ts")}@@ move ${second}\n`;
  expect([p.send(edits, "--dry-run").code, p.send(edits).code]).toEqual(["overlapping_edits", "overlapping_edits"]);
  expect([p.names(), p.text("a.ts"), p.text("b.ts")]).toEqual([["a.ts", "b.ts"], "first\n", "second\n"]);
});

test("a file's name in another case is not free for a new file, a move or an undo", () => {
  const p = onDisk({ "a.ts": "a\n", "b.ts": "b\n" });
  expect([p.send("@@ [A.ts]\n@@ create\nx\n").code, p.edit("b.ts", "@@ move A.TS\n").code]).toEqual([
    "file_exists",
    "file_exists",
  ]);
  const id = idOf(p.edit("b.ts", "@@ delete-file\n"));
  p.write({ "B.ts": "theirs\n" });
  expect([p.kerf("undo", id).stderr, p.text("a.ts"), p.text("B.ts")]).toEqual([
    expect.stringContaining("now spelled B.ts"),
    "a\n",
    "theirs\n",
  ]);
});

test.each([
  ["button.tsx", "Button.tsx", "", "a\n"],
  ["button.tsx", "Button.tsx", "@@ replace 1\nb\n", "b\n"],
  ["cafe\u0301.ts", "caf\u00e9.ts", "", "a\n"],
])("%s moves to %s with %j, back by undo, and again", (from, to, edit, text) => {
  const p = onDisk({ [from]: "a\n" });
  const moved = p.edit(from, `${edit}@@ move ${to}\n`);
  expect([moved.stderr, p.names(), p.text(to)]).toEqual(["", [to], text]);
  const undone = p.kerf("undo");
  expect([undone.stderr, p.names(), p.text(from)]).toEqual(["", [from], "a\n"]);
  expect([p.kerf("undo", idOf(undone)).stderr, p.names(), p.text(to)]).toEqual(["", [to], text]);
});

test("a change of case that is sent twice is made once, and that of a folder is refused", () => {
  const p = onDisk({ "src/a.ts": "a\n" });
  const edits = `${p.header("src/a.ts")}@@ move src/A.ts\n`;
  p.send(edits);
  expect(p.send(edits).stdout).toContain("already applied");
  expect(p.edit("src/A.ts", "@@ move SRC/A.ts\n").stderr).toContain("SRC and src are one folder");
  expect(p.names()).toEqual(["src", "src/A.ts"]);
});

test("a path typed in another case is the file that the disk has, for every command", () => {
  const p = onDisk({ "src/Auth.ts": "export function verify() { return 1; }\n" }, { git: true });
  const read = p.kerf("read", "SRC/auth.ts");
  expect(read.stdout).toContain(`[src/Auth.ts#${read.tag}]`);
  p.send(`@@ [src/AUTH.ts#${read.tag}]\n@@ replace 1\nexport function verify() { return 2; }\n`);
  expect(readdirSync(p.path("src"))).toEqual(["Auth.ts"]);
  expect(p.kerf("diff", "src/auth.ts").stdout).toContain("return 2");
  expect(p.kerf("deps", "src/auth.ts#verify").stdout).toContain("src/Auth.ts#verify");
  expect(p.kerf("search", "verify", "--scope", "SRC").stdout).toContain("src/Auth.ts");
});

test("edits under two spellings of one file both land, through a link too", () => {
  const p = onDisk({ "a.txt": "1\n2\n3\n" });
  symlinkSync("A.TXT", p.path("link"));
  const { tag } = p.kerf("read", "a.txt");
  const edits = ["a.txt", "A.txt", "link"].map((name, at) => `@@ [${name}#${tag}]\n@@ replace ${at + 1}\nx${at}\n`);
  expect([p.send(edits.join("")).stderr, p.text("a.txt")]).toEqual(["", "x0\nx1\nx2\n"]);
});

const editAll = (p, names) => p.send(names.map((name) => `${p.header(name)}@@ replace 1\nnew\n`).join(""));

test("a save to a later file, once the first has changed, survives, as does one on top of the first", () => {
  const p = onDisk({ a: "old\nx\ny\n", b: "old\n", c: "old\n" });
  p.saveAt("b", { a: "new\nx\nsaved\n", c: "old\nsaved\n" });
  expect(editAll(p, ["a", "b", "c"]).stderr).toStartWith(
    "error[conflict]: nothing was written: another program changed c",
  );
  expect([p.names(), ["a", "b", "c"].map(p.text)]).toEqual([
    ["a", "b", "c"],
    ["old\nx\nsaved\n", "old\n", "old\nsaved\n"],
  ]);
});

test("a save that the rollback cannot merge is left, and named", () => {
  const p = onDisk({ a: "old\n", b: "old\n" });
  p.saveAt("a", { a: "newer\n", b: "saved\n" });
  expect(editAll(p, ["a", "b"]).stderr).toStartWith(
    "error[conflict]: another program changed b during the write, so the write was taken back; check a,",
  );
  expect(["a", "b"].map(p.text)).toEqual(["newer\n", "saved\n"]);
});

test("a change of case is taken back when a later file fails", () => {
  const p = onDisk({ a: "a\n", b: "b\n" });
  p.saveAt("A", { B: "theirs\n" });
  const failed = p.send(`${p.header("a")}@@ move A\n${p.header("b")}@@ move B\n`);
  expect([failed.code, p.names(), p.text("a"), p.text("B")]).toEqual(["conflict", ["B", "a"], "a\n", "theirs\n"]);
  expect([failed.stderr, p.kerf("list").stderr]).toEqual([expect.stringContaining("check b,"), ""]);
});

test("a change of case that was killed between its two steps is completed", () => {
  const p = onDisk({ a: "text\n" });
  const state = (p.env.KERF_CACHE_DIR = scratch());
  p.edit("a", "@@ move A\n");
  const record = readdirSync(join(state, "writes")).find((name) => !name.startsWith("."));
  renameSync(join(state, "writes", record), join(state, "pending", record));
  rmSync(p.path("A"));
  expect([p.kerf("list").stderr, p.names(), p.text("A")]).toEqual([
    expect.stringContaining("completed"),
    ["A"],
    "text\n",
  ]);
});

test("the journal is flushed before any file changes, and the files before the journal is closed", () => {
  const p = onDisk({ f: "old\n" });
  const state = (p.env.KERF_CACHE_DIR = mkdtempSync(join(mount, "s")));
  const header = p.header("f");
  writeFileSync(`${store}.log`, "");
  p.send(`${header}@@ replace 1\nnew\n`);
  const steps = readFileSync(`${store}.log`, "utf8")
    .replaceAll(state.slice(mount.length), "state")
    .replaceAll(p.root.slice(mount.length), "root")
    .replaceAll(/[0-9a-f]{32}-\d+-\w+/g, "record")
    .replaceAll(/\.kerf-\S+/g, "draft")
    .split("\n");
  expect(steps.slice(1, 12)).toEqual([
    "flush state/writes/record.new",
    "rename state/pending/record",
    "flush state/pending",
    "flush state",
    "flush root/draft",
    "flush root",
    "rename root/f",
    "flush root",
    "rename state/writes/record",
    "flush state/writes",
    "flush state/pending",
  ]);
});
