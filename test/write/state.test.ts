/** The stored formats are laid out here byte by byte, as `journal.ts` and `snapshots.ts` give them: every release must open these. */
import { expect, test } from "bun:test";
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { project, scratch } from "../support/project.ts";

const hash = (content) => new Bun.CryptoHasher("sha256").update(content).digest("hex").slice(0, 32);

function withState(files) {
  const p = project(files);
  const state = (p.env.KERF_CACHE_DIR = join(scratch(), "state"));
  const store = (name, content) => {
    mkdirSync(dirname(join(state, name)), { recursive: true });
    writeFileSync(join(state, name), content);
  };
  const replaceLine = (tag, options = {}) => p.kerf("write", `@@ [f#${tag}]\n@@ replace 1\nX\n`, options);
  return { ...p, state, store, replaceLine };
}

function journal(root, changes, format = 1) {
  const entry = (text) => (text === null ? null : { size: text.length, link: false, mode: 0o644 });
  const listed = changes.map(([path, before, after]) => ({ path, before: entry(before), after: entry(after) }));
  const header = JSON.stringify({ id: "abc123", root, folders: [], changes: listed });
  const body = `${header}\n${changes.flatMap(([, before, after]) => [before ?? "", after ?? ""]).join("")}`;
  return `kerf-write ${format} ${hash(body)}\n${body}`;
}

/** Two texts whose hashes start with the same four digits. */
function colliding() {
  const seen = new Map();
  for (let n = 0; ; n++) {
    const text = `value ${n}\n`;
    if (seen.has(hash(text).slice(0, 4))) return [seen.get(hash(text).slice(0, 4)), text];
    seen.set(hash(text).slice(0, 4), text);
  }
}

test("a format 1 snapshot opens, with its shown lines; a newer one is refused by name", () => {
  const p = withState({ f: "top\na\nb\nc\n" });
  const key = hash(p.path("f"));
  p.store(`tags/${key}`, `\n0071 ${hash("a\nb\nc\n")}\n\n12e4 ${hash("other")}\n`);
  p.store(`snapshots/${key}-0071`, "kerf-snapshot 1 6\na\nb\nc\n\n1;\n3-3;\n2-");
  p.store(`snapshots/${key}-12e4`, "kerf-snapshot 2 anything\n");
  expect(p.kerf("write", "@@ [f#0071]\n@@ delete 2\n").code).toBe("unseen_lines");
  expect(p.replaceLine("12e4").stderr).toContain("newer kerf, in format 2");
  expect([p.replaceLine("0071").status, p.text("f")]).toEqual([0, "top\nX\nb\nc\n"]);
});

test("a format 1 undo step opens; a newer or damaged one is refused", () => {
  const p = withState({ f: "new\n" });
  const name = `writes/${hash(p.root)}-1-abc123`;
  p.store(name, journal(p.root, [["f", "old\n", "new\n"]], 2));
  expect(p.kerf("undo").stderr).toContain("newer kerf, in format 2");
  p.store(name, journal(p.root, [["f", "old\n", "new\n"]]).replace("old", "bad"));
  expect(p.kerf("undo").stderr).toContain("damaged");
  p.store(name, journal(p.root, [["f", "old\n", "new\n"]]));
  expect([p.kerf("undo").status, p.text("f")]).toEqual([0, "old\n"]);
});

/** `record-0.1.0.txt` is as that release stored it, for an edit, a deletion, a move and a creation. */
function writtenByFirstRelease() {
  const p = withState({ edited: "A\nb\n", new: "m\n", "d/made": "x\n" });
  const record = readFileSync(join(import.meta.dir, "record-0.1.0.txt"), "utf8");
  const [, id] = /"id":"(\w+)"/.exec(record);
  p.store(`writes/${hash(p.root)}-1-${id}`, record);
  return { ...p, id };
}

test("a write that 0.1.0 recorded is undone", () => {
  const p = writtenByFirstRelease();
  expect([p.kerf("undo").stderr, readdirSync(p.root).sort()]).toEqual(["", ["edited", "gone", "old"]]);
  expect(["edited", "gone", "old"].map(p.text)).toEqual(["a\nb\n", "g\n", "m\n"]);
  expect(statSync(p.path("gone")).mode & 0o777).toBe(0o750);
});

test("a write that 0.1.0 recorded needs its id once it is committed", () => {
  const p = writtenByFirstRelease();
  for (const words of ["init -q", "add -A", "commit -qm all"]) p.git(...words.split(" "));
  expect([p.kerf("undo").code, p.kerf("undo", p.id).status, p.text("edited")]).toEqual(["id_required", 0, "a\nb\n"]);
});

test.each([
  ["changed nothing is dropped", { a: "1\nx\ny\n", b: "1\n", c: "1\n" }, ["1\nx\ny\n", "1\n", "1\n"], "taken back"],
  ["had begun is completed", { a: "2\nx\ny\n", b: "1\n", c: "1\n" }, ["2\nx\ny\n", "22\n", "2\n"], "completed"],
  [
    "tore a hard-linked file is completed",
    { a: "1\nx\ny\n", b: "22", c: "1\n" },
    ["2\nx\ny\n", "22\n", "2\n"],
    "completed",
  ],
  [
    "was built on since is taken back",
    { a: "2\nx\nlater\n", b: "22\n", c: "1\n" },
    ["1\nx\nlater\n", "1\n", "1\n"],
    "taken back",
  ],
  [
    "reached only a file changed since is taken back",
    { a: "2\nx\nlater\n", b: "1\n", c: "1\n" },
    ["1\nx\nlater\n", "1\n", "1\n"],
    "taken back",
  ],
])("by the next command, a killed write that %s", (_, files, expected, said) => {
  const p = withState(files);
  linkSync(p.path("b"), p.path("twin"));
  const changes = [
    ["a", "1\nx\ny\n", "2\nx\ny\n"],
    ["b", "1\n", "22\n"],
    ["c", "1\n", "2\n"],
  ];
  p.store(`pending/${hash(p.root)}-1-abc123`, journal(p.root, changes));
  p.write({ [`.kerf-abc123-${hash("c").slice(0, 16)}.tmp`]: "2" });
  expect(p.kerf("list").stderr).toContain(said);
  expect([["a", "b", "c"].map(p.text), p.text("twin")]).toEqual([expected, expected[1]]);
  expect([readdirSync(p.root).sort(), p.kerf("list").stderr]).toEqual([["a", "b", "c", "twin"], ""]);
});

test("a confined command names no file of a killed write that was made above its root", () => {
  const [open, confined] = ["0", "1"].map((KERF_CONFINE) => {
    const p = withState({ "inner/a": "2\n", elsewhere: "later\n", b: "1\n" });
    const changes = ["inner/a", "elsewhere", "b"].map((path) => [path, "1\n", "2\n"]);
    p.store(`pending/${hash(p.root)}-1-abc123`, journal(p.root, changes));
    const { stderr } = p.kerf("list", { cwd: "inner", env: { KERF_CONFINE } });
    expect(p.text("inner/a")).toBe("1\n");
    return stderr;
  });
  expect(open).toContain("elsewhere");
  expect(confined).toBe("note: a write above the root was interrupted and has been settled\n");
});

test("a command that fails still says that it settled a killed write", () => {
  for (const flags of [[], ["--json"]]) {
    const p = withState({ a: "2\n", b: "1\n" });
    const changes = ["a", "b"].map((path) => [path, "1\n", "2\n"]);
    p.store(`pending/${hash(p.root)}-1-abc123`, journal(p.root, changes));
    const { code, stderr } = p.kerf("read", "missing", ...flags);
    const said = flags.length > 0 ? JSON.parse(stderr).error.details.notes[0] : /^note: .*/m.exec(stderr)[0];
    expect([code, said, p.text("b")]).toEqual(["file_not_found", expect.stringContaining("completed"), "2\n"]);
  }
});

test("an unfinished write of a newer kerf stops writes, and warns readers", () => {
  const p = withState({ f: "a\n" });
  p.store(`pending/${hash(p.root)}-1-abc123`, journal(p.root, [], 2));
  const read = p.kerf("read", "f");
  expect([read.status, read.stderr]).toEqual([0, expect.stringContaining("newer kerf")]);
  expect([p.replaceLine(read.tag).status, p.text("f")]).toEqual([2, "a\n"]);
});

test("a changed file with the same short hash is never taken as unchanged, even after eviction", () => {
  const [first, second] = colliding();
  const p = withState({ f: first });
  const { tag } = p.kerf("read", "f");
  p.write({ f: second });
  expect(p.replaceLine(tag).code).toBe("conflict");
  rmSync(join(p.state, "snapshots"), { recursive: true });
  expect(p.kerf("read", "f").tag).not.toBe(tag);
  expect([p.replaceLine(tag).code, p.text("f")]).toEqual(["unknown_tag", second]);
});

test("an unknown tag and another file's tag are refused with a tag that works", () => {
  const p = withState({ f: "a\n", g: "b\n" });
  for (const tag of ["0000", "zz", p.kerf("read", "g").tag]) {
    const refused = p.replaceLine(tag);
    expect([refused.status, refused.stderr]).toEqual([
      1,
      expect.stringMatching(/^error\[unknown_tag\]: nothing was written.*redo.*\n.*\n1:a\n$/),
    ]);
  }
  expect(p.replaceLine(p.replaceLine("0000").tag).status).toBe(0);
});

test("a damaged snapshot is never used, and the next read mends it", () => {
  const p = withState({ f: "a\n" });
  const { tag } = p.kerf("read", "f");
  p.store(`snapshots/${hash(p.path("f"))}-${tag}`, "kerf-snapshot 1 2\nz\n\n1;");
  expect(p.replaceLine(tag).code).toBe("unknown_tag");
  expect(p.replaceLine(p.kerf("read", "f").tag).status).toBe(0);
});

test("a tag is found in either default place, unless the two disagree", () => {
  const [first, second] = colliding();
  const p = withState({ f: first, blocked: "" });
  const [home, temp] = [scratch(), scratch()];
  const env = (HOME, TMPDIR) => ({ env: { KERF_CACHE_DIR: "", HOME, TMPDIR } });
  const { tag } = p.kerf("read", "f", env(p.path("blocked"), temp));
  expect(p.kerf("write", "--dry-run", `@@ [f#${tag}]\n@@ delete 1\n`, env(home, temp)).status).toBe(0);
  p.write({ f: second });
  expect(p.kerf("read", "f", env(home, p.path("blocked"))).tag).toBe(tag);
  const refused = p.replaceLine(tag, env(home, temp));
  expect(refused.code).toBe("unknown_tag");
  expect(p.replaceLine(refused.tag, env(home, temp)).status).toBe(0);
});

test("state is the owner's alone, and old snapshots go while their tags are remembered", () => {
  const p = withState({ f: "a\n", g: "b\n" });
  const old = join(p.state, `snapshots/${hash(p.path("f"))}-${p.kerf("read", "f").tag}`);
  p.kerf("write", "@@ [h]\n@@ create\n");
  const names = ["", ...readdirSync(p.state, { recursive: true })];
  expect(names.filter((name) => statSync(join(p.state, name)).mode & 0o077)).toEqual([]);
  for (const path of [old, join(p.state, "snapshots/.growth")]) utimesSync(path, 1e9, 1e9);
  p.kerf("read", "g");
  expect([old, join(p.state, "tags", hash(p.path("f")))].map(existsSync)).toEqual([false, true]);
});

test("readers that race on one snapshot all have their lines recorded", async () => {
  const p = withState({ f: "x\n".repeat(8) });
  const reads = await Promise.all(Array.from({ length: 8 }, (_, n) => p.kerfAsync("read", `f#${n + 1}`)));
  expect(p.kerf("write", `@@ [f#${reads[0].tag}]\n@@ delete 1-8\n`).status).toBe(0);
});
