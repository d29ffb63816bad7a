import { expect, test } from "bun:test";
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import * as v from "valibot";
import { seeded } from "../../scripts/random.ts";
import { command } from "../../src/commands/list.ts";
import { estimateTokens } from "../../src/text/tokens.ts";
import { diskTree } from "../../src/host/fs/tree.ts";
import { standInAssets } from "../support/assets.ts";
import { project } from "../support/project.ts";

const filled = (names) => Object.fromEntries(names.map((name) => [name, "x\n"]));
const listed = (p, ...args) =>
  p.kerf("list", "--json", "--budget", "999999", ...args).json.files.map(({ path }) => path);
const byGit = (p) =>
  p
    .git("ls-files", "-z", "-co", "--exclude-standard")
    .split("\0")
    .filter((path) => path && existsSync(p.path(path)))
    .sort();

const IGNORING = {
  ".gitignore": "*.log\n/build\nnode_modules/\n!keep.log\n",
  "src/.gitignore": "\uFEFFgen/*\r\n!gen/main.ts\r\n",
  ...filled(["a.log", "keep.log", "build/o.js", "src/build/b.ts", "src/b.log", "src/gen/x.ts", "src/gen/main.ts"]),
  ...filled(["src/node_modules/m/i.js"]),
};
const KEPT = [".gitignore", "keep.log", "src/.gitignore", "src/build/b.ts", "src/gen/main.ts"];

test("each file has an estimate, and a total follows", () => {
  const p = project({ "b.txt": "one two\n", "a/x.bin": Buffer.alloc(9) });
  expect(p.kerf("list").stdout).toBe(
    "b.txt ~4\na/x.bin (binary)\n2 files, ~4 tokens\n".replaceAll("4", `${estimateTokens("one two\n")}`),
  );
  expect(p.kerf("list", "*.none")).toMatchObject({ status: 0, stdout: "No files.\n" });
  expect(p.kerf("list", "--scope", "none").code).toBe("file_not_found");
  expect(p.kerf("list", "--scope", "..").code).toBe("path_outside_root");
});

test("ignore files count with no repository, and with no git", () => {
  expect(listed(project(IGNORING))).toEqual(KEPT);
  expect(listed(project(IGNORING, { git: true }), { env: { PATH: "/nonexistent" } })).toEqual(KEPT);
});

test("tracked files beat ignore rules, and every source of rules counts", () => {
  const p = project({ ...IGNORING, "gone.txt": "" }, { git: true });
  p.git("add", "-f", "src/b.log", "build/o.js");
  p.write({
    ".git/info/exclude": "local\n",
    ".git/personal": "*.swp\n",
    ...filled(["local", "a.swp", "new.ts", "build/p.js"]),
  });
  p.git("config", "core.excludesFile", p.path(".git/personal"));
  rmSync(p.path("gone.txt"));
  expect(listed(p)).toEqual([...KEPT, "build/o.js", "new.ts", "src/b.log"].sort());
  expect(listed(p)).toEqual(byGit(p));
  expect(listed(p, "--scope", "src")).toEqual(byGit(p).filter((path) => path.startsWith("src/")));
  expect(listed(p, "--root", "src")).toEqual([".gitignore", "b.log", "build/b.ts", "gen/main.ts"]);
  for (const format of ["--index-version=4", "--index-version=2", "--split-index"]) {
    p.git("update-index", format);
    expect(listed(p)).toEqual(byGit(p));
  }
});

test("an ignored folder is named as a scope, and listed as a root", () => {
  const p = project(IGNORING, { git: true });
  expect(p.kerf("list", "--scope", "src/node_modules").stdout).toContain("skipped src/node_modules: ignored");
  expect(listed(p, "--root", "src/node_modules")).toEqual(["m/i.js"]);
});

test("random ignore rules give the files that git gives", () => {
  const random = seeded(7);
  const names = ["a", "b", "ab", "a.c", "B.c", "a b", "[a]", "#a", "!b", "1"];
  const parts = [
    "a",
    "b",
    "*",
    "**",
    "?",
    "*.c",
    "a*",
    "*b",
    "[ab]",
    "[!a]",
    "[a-c]*",
    "\\[a]",
    "\\#a",
    "\\!b",
    "a\\ b",
    "[[:digit:]]",
    "[",
    "*a*c",
  ];
  const some = (most, make) => Array.from({ length: 1 + random.below(most) }, make);
  const rule = () =>
    random.pick(["", "", "!", "/", "!/"]) +
    some(3, () => random.pick(parts)).join("/") +
    random.pick(["", "", "/", "  "]);
  const p = project({}, { git: true });
  for (let round = 0; round < 60; round++) {
    const folders = ["", "a/", "a/b/", "ab/", "ab/a/", "ab/a/b/"];
    const paths = folders
      .flatMap((folder) => names.map((name) => folder + name))
      .filter((path) => !folders.includes(`${path}/`));
    p.write(filled(paths.map((path) => `r${round}/${path}`)));
    for (const folder of ["", random.pick(folders)])
      p.write({ [`r${round}/${folder}.gitignore`]: some(5, rule).join("\n") });
  }
  expect(listed(p)).toEqual(byGit(p));
});

test("other repositories are named and not entered, and links are not followed", () => {
  const library = project({ "lib.c": "" }, { git: true });
  const p = project({ "a.txt": "" }, { git: true });
  p.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "sub");
  p.git("worktree", "add", "-q", "tree");
  p.git("init", "-q", "nested");
  p.write({ "nested/n.txt": "" });
  symlinkSync(".", p.path("loop"));
  symlinkSync(library.path("lib.c"), p.path("out.c"));
  p.run("mkfifo", "pipe");
  const { files, skipped } = p.kerf("list", "--json").json;
  expect(files.map(({ path, kind }) => [path, kind])).toEqual([
    [".gitmodules", undefined],
    ["a.txt", undefined],
    ["loop", "link"],
    ["out.c", "link"],
  ]);
  expect(skipped.map(({ path }) => path)).toEqual(["nested", "pipe", "sub", "tree"]);
  expect(listed(p, "--scope", "sub")).toEqual(["sub/lib.c"]);
  expect(listed(p, { cwd: "tree" })).toEqual(["a.txt"]);
  using _ = standInAssets();
  expect(diskTree(p.root).read(["pipe", "out.c", "a.txt"])).toEqual([undefined, undefined, Buffer.alloc(0)]);
});

test("listing starts no program that the repository names", () => {
  const p = project(IGNORING, { git: true });
  p.git("add", "-f", "a.log");
  p.git("config", "core.fsmonitor", `touch ${p.path("ran")}`);
  expect(listed(p)).toContain("a.log");
  expect(existsSync(p.path("ran"))).toBe(false);
});

test("odd names are listed one a line, in a form that read accepts", () => {
  const names = ["資料/é.ts", "a b.txt", 'q"uote', '"first', "new\nline", "-dash"];
  const p = project(Object.fromEntries(names.map((name, index) => [name, `file ${index}\n`])), { git: true });
  const printed = p
    .kerf("list", "*")
    .stdout.split("\n")
    .slice(0, -2)
    .map((line) => line.replace(/ ~\d+$/, ""));
  expect(
    p
      .kerf("read", ...printed)
      .stdout.match(/^1:.*/gm)
      .sort(),
  ).toEqual(names.map((_, index) => `1:file ${index}`));
});

test.if(process.platform === "linux")("a name that is not UTF-8 is reported", () => {
  const p = project({ "a.txt": "" });
  writeFileSync(Buffer.concat([Buffer.from(p.path("caf")), Buffer.of(0xe9)]), "");
  mkdirSync(Buffer.concat([Buffer.from(p.path("dir")), Buffer.of(0xff)]));
  expect(p.kerf("list").stdout.match(/^skipped (caf|dir).*not UTF-8$/gm)).toHaveLength(2);
});

test("patterns may start from the root, the scope or the working directory", () => {
  const p = project(filled(["a.ts", "src/a.ts", "src/lib/b.ts", "src/lib/c.md"]), { git: true });
  expect(listed(p, "lib/*.ts", "--scope", "src")).toEqual(["src/lib/b.ts"]);
  expect(listed(p, "src/lib/*.ts", "--scope", "src")).toEqual(["src/lib/b.ts"]);
  expect(listed(p, "./*.ts", { cwd: "src" })).toEqual(["src/a.ts"]);
  expect(listed(p, ".", { cwd: "src/lib" })).toEqual(["src/lib/b.ts", "src/lib/c.md"]);
  expect(p.kerf("list", "").code).toBe("invalid_pattern");
});

test.each(["{a,b}", "[id]", "(shop)", "*"])("a working directory called %s is no pattern", (folder) => {
  const p = project(filled([`${folder}/x.ts`, `${folder}/sub/y.ts`, "a/x.ts", "i/x.ts"]), { git: true });
  expect(listed(p, "./*.ts", { cwd: folder })).toEqual([`${folder}/x.ts`]);
  expect(listed(p, "../*.ts", { cwd: `${folder}/sub` })).toEqual([`${folder}/x.ts`]);
  expect(listed(p, p.path(`${folder}/*.ts`), { cwd: folder })).toEqual([`${folder}/x.ts`]);
  expect(listed(p, ".", { cwd: folder }).sort()).toEqual([`${folder}/sub/y.ts`, `${folder}/x.ts`]);
});

test("over budget, folders fold and every file is still counted", () => {
  const p = project(
    filled(["top.md", ...Array.from({ length: 600 }, (_, n) => `src/p${n % 6}/m${n % 30}/file${n}.ts`)]),
  );
  for (const budget of [200, 900, 3000]) {
    const { stdout } = p.kerf("list", "--budget", `${budget}`);
    expect(estimateTokens(stdout)).toBeLessThanOrEqual(budget);
    expect(stdout).toMatch(/^ {2}[pm]\d+\/ \d+ files ~/m);
    const json = p.kerf("list", "--budget", `${budget}`, "--json");
    const { files, folded, total } = v.parse(command.output(), json.json);
    expect(estimateTokens(json.stdout)).toBeLessThanOrEqual(budget);
    expect([files.length + folded.reduce((sum, folder) => sum + folder.files, 0), total.files]).toEqual([601, 601]);
  }
  const again = /kerf (list --budget \d+)/.exec(p.kerf("list", "--budget", "200").stdout)[1];
  expect(p.kerf(...again.split(" ")).stdout.split("\n")).toHaveLength(633);
});

test("a flat folder over budget shows its first files and counts the rest", () => {
  const { stdout } = project(filled(Array.from({ length: 300 }, (_, n) => `d/f${n}`))).kerf("list", "--budget", "200");
  expect(stdout).toContain(`… ${300 - stdout.match(/^ {2}f/gm).length} files not named`);
});

test("over budget, the folder with the most source code is opened and the small ones stay folded", () => {
  const many = (count, name) => Array.from({ length: count }, (_, n) => name(n));
  const p = project(
    filled([
      ...many(30, (n) => `src/f${n}.ts`),
      ...many(60, (n) => `data/f${n}.json`),
      ...many(24, (n) => `small${n % 4}/f${n}.ts`),
    ]),
  );
  const { stdout } = p.kerf("list", "--budget", "300");
  expect(stdout).toContain("src/\n  f0.ts ~");
  expect(stdout).toMatch(/^data\/ 60 files/m);
  expect(stdout).toMatch(/^small0\/ 6 files/m);
});

test("--depth folds what lies deeper, counting from the folder that holds all the files", () => {
  const p = project(filled(["top.md", "src/a.ts", "src/deep/b.ts", "src/deep/c.ts"]));
  const names = (...words) => p.kerf("list", ...words).stdout.replaceAll(/ ~.*|\n.*\n$/g, "");
  expect(names("--depth", "1")).toBe("src/ 3 files\ntop.md");
  expect(names("--depth", "2")).toBe("top.md\nsrc/\n  a.ts\n  deep/ 2 files");
  expect(names("--scope", "src", "-d", "1")).toBe("src/\n  a.ts\n  deep/ 2 files");
  expect(p.kerf("list", "--depth", "0").code).toBe("invalid_depth");
});
