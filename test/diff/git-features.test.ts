import { describe, expect, test } from "bun:test";
import { existsSync, renameSync, rmSync, utimesSync } from "node:fs";
import iconv from "iconv-lite";
import { project, scratch } from "../support/project.ts";

const paths = ({ json }) => json.files.map(({ path }) => path);
const changedLines = ({ json }) =>
  json.patches.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines)).filter((line) => line[0] !== " ");

function commit(app, files, message) {
  app.write(files);
  app.git("add", "-A");
  app.git("commit", "-qm", message);
}

describe("a partial clone", () => {
  function partialClone() {
    const origin = project({ "a.py": "def f():\n    pass\n", "b.py": "x = 1\n" }, { git: true });
    commit(origin, { "a.py": "def g():\n    pass\n" }, "second");
    commit(origin, { "a.py": "def h():\n    pass\n", "b.py": "x = 2\n" }, "third");
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = project();
    clone.git("clone", "-q", "--filter=blob:none", `file://${origin.root}`, ".");
    return clone;
  }

  test.each(["HEAD~2..HEAD~1", "HEAD~2"])("that lacks %s says so, with a command that mends it", (range) => {
    const clone = partialClone();
    const { code, stderr } = clone.kerf("diff", range);
    expect([code, stderr]).toEqual(["git_failed", expect.stringContaining("partial clone")]);
    clone.git(...(/: git (diff .*)/.exec(stderr)?.[1].split(" ") ?? []));
    expect(changedLines(clone.kerf("diff", "--json", range))).toContain("-def f():");
  });
});

describe("a submodule with changes inside it", () => {
  function withSubmodule() {
    const library = project({ "l.txt": "a\n", ".gitattributes": "*.txt filter=odd\n" }, { git: true });
    const app = project({ "src/a.txt": "a\n" }, { git: true });
    app.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "plugin");
    app.git("commit", "-qm", "plugin");
    return app;
  }

  test("is named, unless they are only untracked files", () => {
    const app = withSubmodule();
    app.write({ "plugin/new.txt": "n\n" });
    expect(app.kerf("diff").stdout).toBe("No unstaged changes.\n");
    app.write({ "plugin/l.txt": "changed\n" });
    for (const words of [[], ["HEAD"]])
      expect(app.kerf("diff", ...words).stdout).toEndWith("M plugin [submodule, uncommitted changes inside]\n");
    expect(app.kerf("diff", "--staged").stdout).toBe("No staged changes.\n");
  });

  test("has none of its programs run, and its index left alone", () => {
    const app = withSubmodule();
    for (const key of ["filter.odd.clean", "core.fsmonitor"])
      app.git("-C", "plugin", "config", key, `touch ${app.path("ran")}; cat`);
    utimesSync(app.path("plugin/l.txt"), 1, 1);
    const index = app.bytes(".git/modules/plugin/index");
    for (const root of [".", "src"]) expect(app.kerf("diff", "--root", root).stdout).toBe("No unstaged changes.\n");
    expect([existsSync(app.path("ran")), app.bytes(".git/modules/plugin/index")]).toEqual([false, index]);
  });
});

test("a commit can be named by its message", () => {
  const app = project({ a: "1\n" }, { git: true });
  commit(app, { a: "2\n" }, "fix the..thing");
  commit(app, { a: "3\n" }, "last");
  const lines = (word) => changedLines(app.kerf("diff", "--json", word));
  expect([":/fix", ":/fix^!", ":/start..HEAD~1", ":/fix...HEAD", ":/the..thing"].map(lines)).toEqual([
    ["-2", "+3"],
    ["-1", "+2"],
    ["-1", "+2"],
    ["-2", "+3"],
    ["-2", "+3"],
  ]);
  expect(app.kerf("diff", ":/absent").code).toBe("invalid_revision");
});

describe("what git converts on checkout is no change", () => {
  test("ident", () => {
    const app = project({ ".gitattributes": "a ident\n", a: "$Id$\nx\n", b: "$Id$\n" }, { git: true });
    rmSync(app.path("a"));
    app.git("checkout", "a");
    expect(app.text("a")).toStartWith("$Id: ");
    app.write({ a: app.text("a").replace("x\n", "y\n"), b: "$Id: typed $\n" });
    expect(changedLines(app.kerf("diff", "--json"))).toEqual(["-x", "+y", "-$Id$", "+$Id: typed $"]);
  });

  test.each(["SHIFT-JIS", "UTF-16LE"])("working-tree-encoding=%s", (encoding) => {
    const saved = (text) => iconv.encode(text, encoding);
    const app = project(
      { ".gitattributes": `a working-tree-encoding=${encoding}\n`, a: saved("表\nx\n") },
      { git: true },
    );
    app.write({ a: saved("表\nyy\n") });
    const diff = app.kerf("diff", "--json");
    expect([diff.json.files[0].notes, changedLines(diff)]).toEqual([[], ["-x", "+yy"]]);
  });
});

describe("with GIT_DIR set", () => {
  function changed() {
    const app = project({ "top.txt": "a\n", "sub/in.txt": "a\n" }, { git: true });
    app.write({ "top.txt": "b\n", "sub/in.txt": "b\n" });
    return app;
  }

  test("paths start from the root", () => {
    const app = changed();
    for (const env of [{ GIT_DIR: ".git" }, { GIT_DIR: app.path(".git") }, { GIT_DIR: ".git", GIT_WORK_TREE: "." }]) {
      expect(paths(app.kerf("diff", "--json", "--root", "sub", { env }))).toEqual(["in.txt"]);
      expect(paths(app.kerf("diff", "--json", { env }))).toEqual(["sub/in.txt", "top.txt"]);
    }
  });

  test("it may lie apart from the work tree", () => {
    const app = changed();
    const env = { GIT_DIR: `${scratch()}/apart.git` };
    renameSync(app.path(".git"), env.GIT_DIR);
    expect(paths(app.kerf("diff", "--json", "--root", "sub", { env }))).toEqual(["in.txt"]);
  });

  test("a root in another repository is compared with that one", () => {
    const [app, other] = [project({ x: "" }, { git: true }), changed()];
    const env = { GIT_DIR: app.path(".git"), GIT_INDEX_FILE: app.path(".git/index") };
    expect(paths(app.kerf("diff", "--json", "--root", other.root, { env }))).toEqual(["sub/in.txt", "top.txt"]);
  });
});
