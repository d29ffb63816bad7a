/** A write changes the names that it was given, and no file behind or beside them. */
import { expect, test } from "bun:test";
import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { contentHash } from "../../src/text/hash.ts";
import { editing } from "./editing.ts";

test("a file that is hard-linked from outside the root is parted from that link, with a note", () => {
  const [p, store] = [editing({ own: "a\n" }), editing({ "lib.js": "a\n" })];
  mkdirSync(p.path("deep/er"), { recursive: true });
  linkSync(store.path("lib.js"), p.path("lib.js"));
  linkSync(p.path("own"), p.path("deep/er/twin"));
  const done = p.send(["lib.js", "own"].map((path) => `${p.header(path)}@@ replace 1\nb\n`).join(""));
  expect(done.stderr).toMatch(/^note: lib\.js had a hard link outside the root[^\n]*\n$/);
  expect([p.text("lib.js"), store.text("lib.js"), p.text("deep/er/twin")]).toEqual(["b\n", "a\n", "b\n"]);
});

test("an undo spares a hard link that was made outside the root since the write", () => {
  const [p, backup] = [editing({ f: "a\n" }), editing({})];
  p.edit("f", "@@ replace 1\nb\n");
  linkSync(p.path("f"), backup.path("f"));
  p.kerf("undo");
  expect([p.text("f"), backup.text("f"), statSync(p.path("f")).nlink]).toEqual(["a\n", "b\n", 1]);
});

test.each(["#f lib.ts", "#f", "1-2 lib.ts", "a.ts lib.ts", "a.ts#f lib.ts", "to lib.ts", "[lib.ts#12ab]"])(
  "move %s is refused, unless it is quoted as a name",
  (argument) => {
    const p = editing({ "a.ts": "export function f() {}\nexport function g() {}\n" });
    expect([p.edit("a.ts", `@@ move ${argument}\n`).code, readdirSync(p.root)]).toEqual(["invalid_edit", ["a.ts"]]);
    p.edit("a.ts", `@@ move "${argument}"\n`);
    expect(readdirSync(p.root)).toEqual([argument]);
  },
);

test.each([[[]], [["--sparse-index"]]])(
  "no new file takes the place of one that a sparse checkout %j hides",
  (flags) => {
    const p = editing({ "in/a.py": "x = 1\n", "out/b.py": "y = 1\n" }, { git: true });
    p.git("sparse-checkout", "set", ...flags, "in");
    const refusals = [
      p.send("@@ [out/b.py]\n@@ create\nz = 1\n"),
      p.send("@@ [out]\n@@ create\nz = 1\n"),
      p.edit("in/a.py", "@@ move out/b.py\n"),
    ];
    for (const { stderr } of refusals)
      expect(stderr).toMatch(/^error\[file_exists\].*out\/b\.py.*\n.*sparse-checkout add out\n/);
    expect(existsSync(p.path("out"))).toBe(false);
    expect(p.send("@@ [out/c.py]\n@@ create\nz = 1\n").status).toBe(0);
  },
);

test("names that differ only by case are two files where the disk says so, and refused elsewhere", () => {
  const p = editing({ probe: "" });
  const folds = existsSync(p.path("PROBE"));
  const { code } = p.send("@@ [a]\n@@ create\n1\n@@ [A]\n@@ create\n2\n");
  expect([code, readdirSync(p.root).sort()]).toEqual(
    folds ? ["overlapping_edits", ["probe"]] : [undefined, ["A", "a", "probe"]],
  );
});

test("the end of a path names the one file that was given the tag, and the reply names it so", () => {
  const p = editing({ "a/index.ts": "a\n", "b/index.ts": "b\n" });
  p.header("a/index.ts");
  const { stdout, tag } = p.send(`${p.header("b/index.ts").replace("b/", "")}@@ replace 1\nB\n`);
  expect(stdout).toEndWith(`\n[index.ts#${tag}] line 1\n`);
  expect(p.send(`@@ [index.ts#${tag}]\n@@ append\nC\n`, "--json").json.files[0].path).toBe("b/index.ts");
  expect(["a/index.ts", "b/index.ts"].map(p.text)).toEqual(["a\n", "B\nC\n"]);
});

test("the end of a path will do for a snapshot as 0.1.0 stored it, with no record under its file's name", () => {
  const p = editing({ "a/unrecorded.ts": "a\n" });
  const header = p.header("a/unrecorded.ts");
  rmSync(`${p.env.KERF_CACHE_DIR}/tags/${contentHash("unrecorded.ts")}`);
  expect(p.send(`${header.replace("a/", "")}@@ replace 1\nA\n`).status).toBe(0);
  expect(p.text("a/unrecorded.ts")).toBe("A\n");
});

test("the end of a path is refused when two files have the tag, and never stands for a file that is gone", () => {
  const p = editing({ "x.txt": "same\n", "a/x.txt": "same\n", "b/x.txt": "same\n" });
  const [first, second] = [p.header("a/x.txt"), p.header("b/x.txt")];
  const edits = `${first.replace("a/", "")}@@ replace 1\nnew\n`;
  const refused = p.send(edits);
  expect(refused.code).toBe("unknown_tag");
  expect(refused.stderr).toContain(first.slice(3) + second.slice(3));
  p.edit("x.txt", "@@ delete-file\n");
  p.edit("b/x.txt", "@@ delete-file\n");
  expect(p.send(edits).code).toBe("conflict");
  expect(p.text("a/x.txt")).toBe("same\n");
});

test("the end of a path is refused when it is a file itself, or when one of two files with the tag has gone", () => {
  const p = editing({ "x.txt": "top\n", "a/x.txt": "a\n", "a/y.txt": "same\n", "b/y.txt": "same\n" });
  const refused = p.send(`${p.header("a/x.txt").replace("a/", "")}@@ replace 1\nnew\n`);
  expect([refused.code, refused.stderr]).toEqual(["unknown_tag", expect.stringContaining("[a/x.txt#")]);
  p.header("b/y.txt");
  const header = p.header("a/y.txt");
  p.edit("a/y.txt", "@@ move a/z.txt\n");
  expect(p.send(`${header.replace("a/", "")}@@ replace 1\nnew\n`).code).toBe("unknown_tag");
  expect(["x.txt", "a/x.txt", "b/y.txt"].map(p.text)).toEqual(["top\n", "a\n", "same\n"]);
});

test("two files that were named by the same end are told apart in the reply", () => {
  const p = editing({ "a/x.txt": "a\n", "b/x.txt": "b\n" });
  const edits = ["a", "b"].map((folder) => `${p.header(`${folder}/x.txt`).replace(`${folder}/`, "")}@@ append\nmore\n`);
  expect(p.send(edits.join("")).stdout.match(/^\[[^#]+/gm)).toEqual(["[a/x.txt", "[b/x.txt"]);
});

test("a header that lacks its @@ is refused, and is content only when forced or when its tag was never given", () => {
  const p = editing({ "a.md": "one\ntwo\n", "b.md": "first\n" });
  const edits = (header) => `${p.header("a.md")}@@ replace 2\nTWO\n${header}\n@@ replace 1\nFIRST\n`;
  const bare = p.header("b.md").slice(3);
  expect([p.send(edits(bare)).code, p.text("a.md")]).toEqual(["invalid_edit", "one\ntwo\n"]);
  expect(p.send(edits(bare), "--force", "--dry-run").status).toBe(0);
  expect(p.send(edits("[b.md#00000]")).status).toBe(0);
  expect(p.text("a.md")).toBe("FIRST\nTWO\n[b.md#00000]\n");
});
