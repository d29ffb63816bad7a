import { describe, expect, test } from "bun:test";
import { chmodSync, copyFileSync, existsSync, symlinkSync, utimesSync } from "node:fs";
import { seeded } from "../../scripts/random.ts";
import { project, scratch } from "../support/project.ts";
import { lines, staged } from "../support/staged.ts";

const paths = (result) => result.json.files.map(({ path }) => path);

describe("sides", () => {
  const app = project({ "base.txt": "0\n" }, { git: true });
  const commit = (name) => {
    app.write({ [name]: `${name}\n` });
    app.git("add", "-A");
    app.git("commit", "-qm", name);
  };
  app.git("checkout", "-qb", "side");
  commit("side.txt");
  app.git("checkout", "-q", "main");
  commit("main.txt");
  app.write({ "dir/staged.txt": "s\n" });
  app.git("add", "-A");
  app.write({ "base.txt": "1\n", "loose.txt": "x\n" });

  test.each([
    [[], ["base.txt", "loose.txt"]],
    [["--staged"], ["dir/staged.txt"]],
    [["HEAD"], ["base.txt", "dir/staged.txt", "loose.txt"]],
    [["HEAD~1"], ["base.txt", "dir/staged.txt", "loose.txt", "main.txt"]],
    [
      ["--staged", "HEAD~1"],
      ["dir/staged.txt", "main.txt"],
    ],
    [["main..side"], ["main.txt", "side.txt"]],
    [["main...side"], ["side.txt"]],
    [["side^!"], ["side.txt"]],
    [["HEAD~1^!"], ["base.txt"]],
    [["HEAD", "dir"], ["dir/staged.txt"]],
    [["base.txt"], ["base.txt"]],
    [["main..side", "side.txt"], ["side.txt"]],
    [["--staged", "--root", "dir"], ["staged.txt"]],
  ])("diff %j compares what git would", (words, expected) => {
    expect(paths(app.kerf("diff", "--json", ...words))).toEqual(expected);
  });

  test.each([[["nope"]], [["main..nope"]], [["@{upstream}"]], [["--staged", "main..side"]], [["--", "--output=x"]]])(
    "diff %j is an invalid revision",
    (words) => expect(app.kerf("diff", ...words).code).toBe("invalid_revision"),
  );

  test("a path that is nowhere, or outside, is an error and not an empty diff", () => {
    expect(app.kerf("diff", "HEAD", "nope").code).toBe("file_not_found");
    expect(app.kerf("diff", "../x").code).toBe("path_outside_root");
  });
});

describe("states", () => {
  test("before the first commit everything staged is added", () => {
    const app = project({ "a.txt": "a\n" });
    app.git("init", "-q");
    expect(app.kerf("commit-message").stdout).toBe("No staged changes.\n");
    app.git("add", "-A");
    expect(app.kerf("diff", "--staged").stdout).toStartWith("# staged (no commits yet)\nA a.txt +1\n");
    expect(app.kerf("commit-message").stdout).toContain("<recent_subjects>\n(no commits yet)");
  });

  test("a detached HEAD is said, and so is an empty index", () => {
    const app = project({ "a.txt": "a\n" }, { git: true });
    expect(app.kerf("diff", "--staged")).toMatchObject({ status: 0, stdout: "No staged changes.\n" });
    app.git("checkout", "-q", "--detach");
    app.write({ "a.txt": "b\n" });
    expect(app.kerf("diff").stdout).toStartWith("# unstaged (detached HEAD)\n");
  });

  test("an unresolved merge names its conflicts, and a resolved one says that it is a merge", () => {
    const app = project({ "a.txt": "a\n" }, { git: true });
    for (const branch of ["one", "two"]) {
      app.git("checkout", "-qb", branch, "main");
      app.write({ "a.txt": `${branch}\n` });
      app.git("commit", "-qam", branch);
    }
    app.run("git", "merge", "one");
    for (const words of [["diff"], ["diff", "--staged"], ["commit-message"]]) {
      expect(app.kerf(...words)).toMatchObject({
        code: "unmerged_paths",
        stderr: expect.stringContaining("\na.txt\n"),
      });
    }
    expect(app.kerf("diff", "HEAD").stdout).toContain("+<<<<<<<");
    app.write({ "a.txt": "both\n" });
    app.git("add", "-A");
    expect(app.kerf("commit-message").stdout).toContain("# staged (merge in progress)");
  });

  test("no repository and no git each have their error", () => {
    for (const words of [["diff"], ["diff", "main"], ["diff", "--staged"], ["commit-message"]])
      expect(project().kerf(...words).code).toBe("not_a_repository");
    const { code, stderr } = project({}, { git: true }).kerf("diff", { env: { PATH: scratch() } });
    expect([code, stderr]).toEqual(["git_failed", expect.stringContaining("not installed")]);
  });

  test("a linked worktree is compared with its own index", () => {
    const app = project({ "a.txt": "a\n" }, { git: true });
    const other = `${scratch()}/tree`;
    app.git("worktree", "add", "-q", other);
    app.git("rm", "-q", "a.txt", { cwd: other });
    expect(paths(app.kerf("diff", "--staged", "--json", "--root", other, { env: { KERF_CONFINE: "1" } }))).toEqual([
      "a.txt",
    ]);
  });
});

describe("configuration", () => {
  test("no setting and no working directory changes the output, and no configured program runs", () => {
    const app = staged(
      {
        "top.txt": lines(20, String),
        "sub/é.txt": "a\n",
        ".gitattributes": "*.txt diff=odd\n*.dat filter=odd\n",
        "x.dat": "x",
      },
      { "top.txt": lines(20, (n) => (n === 9 ? "nine" : n)), "sub/é.txt": "b\n" },
    );
    const commands = [["diff", "--staged"], ["diff", "HEAD", "top.txt"], ["commit-message"]];
    const plain = commands.map((words) => app.kerf(...words).stdout);
    const program = `touch ${app.path("ran")}; cat`;
    const programs = [
      "diff.external",
      "diff.odd.textconv",
      "diff.odd.command",
      "core.fsmonitor",
      "core.pager",
      "filter.odd.clean",
    ];
    const switches = [
      "diff.noprefix",
      "diff.relative",
      "diff.mnemonicPrefix",
      "log.showSignature",
      "filter.odd.required",
    ];
    const settings = [
      ...programs.map((key) => [key, program]),
      ...switches.map((key) => [key, "true"]),
      ["color.ui", "always"],
      ["diff.context", "0"],
      ["diff.renames", "false"],
      ["format.pretty", "fuller"],
      ["i18n.logOutputEncoding", "UTF-16"],
    ];
    for (const [key, value] of settings) app.git("config", key, value);
    utimesSync(app.path("x.dat"), 1, 1);
    expect(commands.map((words) => app.kerf(...words, { cwd: "sub" }).stdout)).toEqual(plain);
    expect(existsSync(app.path("ran"))).toBe(false);
  });

  test("GIT_INDEX_FILE is honoured, and no index is changed", () => {
    const app = staged({ "a.txt": "a\n", "b.txt": "b\n", "c.bin": "\0" }, { "a.txt": "A\n" });
    const env = { GIT_INDEX_FILE: app.path(".git/other") };
    copyFileSync(app.path(".git/index"), env.GIT_INDEX_FILE);
    app.git("rm", "-q", "--cached", "b.txt", { env });
    for (const name of ["b.txt", "c.bin"]) utimesSync(app.path(name), 1, 1);
    const before = app.bytes(".git/index");
    expect(paths(app.kerf("diff", "--staged", "--json", { env }))).toEqual(["a.txt", "b.txt"]);
    expect(app.kerf("diff").stdout).toBe("No unstaged changes.\n");
    expect(app.bytes(".git/index")).toEqual(before);
  });

  test("a file that is only meant to be added is not staged", () => {
    const app = project({}, { git: true });
    app.write({ "new.txt": "n\n" });
    app.git("add", "-N", "new.txt");
    expect(app.kerf("commit-message").stdout).toBe("No staged changes.\n");
    expect(app.kerf("diff").stdout).toContain("A new.txt +1\n");
  });
});

describe("files", () => {
  test("a rename, a mode, a binary, a link and a submodule take one line each", () => {
    const app = project({ "old.txt": lines(9, String), "run.sh": "x\n", "a.png": Buffer.of(0, 1) }, { git: true });
    const submodule = (digit) => app.git("update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},lib`);
    submodule("1");
    app.git("commit", "-qm", "lib");
    app.git("mv", "old.txt", "new.txt");
    chmodSync(app.path("run.sh"), 0o755);
    symlinkSync("run.sh", app.path("link"));
    app.write({ "a.png": Buffer.of(0, 1, 2) });
    app.git("add", "-A");
    submodule("2");
    expect(app.kerf("diff", "--staged").stdout).toBe(`# staged: 5 files
M a.png [binary, 2 bytes -> 3 bytes]
M lib [submodule, 1111111 -> 2222222]
A link [link, "run.sh"]
R old.txt -> new.txt
M run.sh [mode 100644 -> 100755]
`);
  });

  test("hunks are those of git", () => {
    const edited = (n) => (n === 0 ? "first" : n === 10 ? "a\nb" : n === 17 ? "c" : n === 39 ? "last" : n);
    const app = staged({ "a.txt": lines(40, String) }, { "a.txt": lines(40, edited).replace("\n28\n", "\n") });
    const hunks = (text) => text.slice(text.indexOf("@@"));
    expect(hunks(app.kerf("diff", "--staged").stdout)).toBe(hunks(app.git("diff", "--cached")));
  });

  test("CRLF, UTF-16 and Latin-1 give the lines of a clean file", () => {
    const forms = (text) => ({
      "crlf.txt": text.replaceAll("\n", "\r\n"),
      "latin.txt": Buffer.from(text, "latin1"),
      "wide.txt": Buffer.from(`\ufeff${text}`, "utf16le"),
    });
    const { files, patches } = staged(forms("a\nb\n"), forms("a\né\n")).kerf("diff", "--staged", "--json").json;
    expect(files.map(({ added, removed }) => [added, removed])).toEqual(Array(3).fill([1, 1]));
    expect(patches.map(({ hunks }) => hunks[0].lines)).toEqual(Array(3).fill([" a", "-b", "+é"]));
  });

  test("a change that no line shows is named", () => {
    const before = { "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" };
    const { stdout } = staged(before, { "a.txt": "a\r\n", "b.txt": "b", "c.txt": "\ufeffc\n" }).kerf(
      "diff",
      "--staged",
    );
    expect(stdout).toMatch(/\[LF -> CRLF\]\n.*\[final newline removed\]\n.*\[utf-8 -> utf-8 with BOM\]\n$/);
  });

  test("odd names take one line, and select only themselves", () => {
    const app = staged({}, { "a\nb.txt": "1\n", "[id].txt": "2\n", "i.txt": "3\n", "-x": "4\n" });
    expect(app.kerf("diff", "--staged").stdout).toContain('\nA "a\\nb.txt" +1\n');
    expect(paths(app.kerf("diff", "--staged", "--json", "[id].txt", '"a\\nb.txt"'))).toEqual(["[id].txt", "a\nb.txt"]);
  });
});

describe("hunks", () => {
  test("a new block does not begin with the end of the one above", () => {
    const block = (name) => `${name} {\n  body\n}\n`;
    const app = staged({ "a.txt": `old\n${block("a")}` }, { "a.txt": `new\n${block("a")}\n${block("b")}` });
    expect(app.kerf("diff", "--staged").stdout).toEndWith(" }\n+\n+b {\n+  body\n+}\n");
  });

  test("git can apply them, over seeded edits of repetitive text", () => {
    const random = seeded(11);
    const line = () => random.pick(["", "}", "  a", "  b", "c {"]);
    const before = Object.fromEntries(
      Array.from({ length: 60 }, (_, n) => [`${n}.txt`, lines(1 + random.below(40), line)]),
    );
    const edit = (text) =>
      text.replaceAll(/.*\n/g, (kept) => (random.chance(0.85) ? kept : lines(random.below(4), line)));
    const app = staged(before, Object.fromEntries(Object.entries(before).map(([path, text]) => [path, edit(text)])));
    const { stdout } = app.kerf("diff", "--staged", "--budget", "100000");
    const stdin = stdout.replace(/^#.*\n/, "").replaceAll(/^M (\S+).*$/gm, "--- a/$1\n+++ b/$1");
    app.git("apply", "--cached", "--reverse", { stdin });
    expect(app.git("diff", "--cached", "--name-only")).toBe("");
  });
});
