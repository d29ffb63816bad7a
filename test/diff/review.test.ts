/** What makes a diff fit for review: new files, a summary, narrowing, pages, and noise last. */
import { describe, expect, test } from "bun:test";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { seeded } from "../../scripts/random.ts";
import { estimateTokens } from "../../src/text/tokens.ts";
import { project } from "../support/project.ts";
import { lines, staged } from "../support/staged.ts";

const statuses = ({ json }) => json.files.map(({ status, old_path, path }) => [status, old_path, path].join(" "));

describe("untracked files", () => {
  test("count as added on disk, with their definitions, and not when staged", () => {
    const app = project({ ".gitignore": "*.log\n" }, { git: true });
    app.write({ "new.ts": "export function fresh() {}\n", "a.log": "x\n", "a.bin": Buffer.alloc(40), empty: "" });
    symlinkSync("new.ts", app.path("link"));
    const { json } = app.kerf("diff", "--json");
    expect(json.files.map(({ path, kind, added }) => `${path} ${kind} ${added}`)).toEqual([
      "a.bin binary 0",
      "empty text 0",
      "link link 0",
      "new.ts text 1",
    ]);
    expect(json.definitions).toMatchObject([{ change: "added", id: "new.ts#fresh" }]);
    expect(app.kerf("diff", "--staged").stdout).toBe("No staged changes.\n");
  });

  test("pair with the deleted files that they came from, so nothing is left behind", () => {
    const body = lines(8, (n) => `export function f${n}() {}`);
    const files = {
      "a.ts": body,
      "b.ts": 'import { f1 } from "./a";\nf1();\n',
      "gone.txt": "one\n",
      "kept.txt": "k\n",
    };
    const app = project(files, { git: true });
    mkdirSync(app.path("lib"));
    renameSync(app.path("a.ts"), app.path("lib/moved.ts"));
    rmSync(app.path("gone.txt"));
    app.git("rm", "-q", "--cached", "kept.txt");
    app.write({
      "lib/moved.ts": `${body}// end\n`,
      "b.ts": 'import { f1 } from "./lib/moved";\nf1();\n',
      "c.txt": "2\n",
    });
    const diff = app.kerf("diff", "HEAD", "--json");
    expect(statuses(diff)).toEqual([
      "modified  b.ts",
      "added  c.txt",
      "deleted  gone.txt",
      "renamed a.ts lib/moved.ts",
    ]);
    expect([diff.json.definitions, diff.json.left_behind]).toEqual([[], []]);
  });

  test("that are all alike pair off one to one, by name first", () => {
    const names = ["a.txt", "p/b.txt", "q/b.txt", "z.txt"];
    const alike = (folder, own) => Object.fromEntries(own.map((name) => [`${folder}/${name}`, "same\n"]));
    const app = project(alike("old", names), { git: true });
    rmSync(app.path("old"), { recursive: true });
    app.write(alike("new", ["p/b.txt", "q/b.txt", "y.txt"]));
    expect(statuses(app.kerf("diff", "--json"))).toEqual([
      "renamed old/p/b.txt new/p/b.txt",
      "renamed old/q/b.txt new/q/b.txt",
      "renamed old/a.txt new/y.txt",
      "deleted  old/z.txt",
    ]);
  });

  test("are only named when they hold credentials or are repositories", () => {
    const app = project({}, { git: true });
    app.write({ ".env": "PASSWORD=hunter2\n" });
    project({ "a.txt": "a\n" }, { git: true, root: app.path("inner") });
    const { stdout } = app.kerf("diff");
    expect(stdout).toMatch(/A \.env .*credentials[^]*inner is an untracked repository/);
    expect(stdout).not.toContain("hunter2");
  });
});

describe("narrowing", () => {
  const code = (one, two, more = "") =>
    `function one() {\n  return ${one};\n}\nfunction two() {\n  return ${two};\n}\n${more}`;
  const app = staged(
    { "src/a.ts": code(1, 2, "function old(x) {}\n"), "src/a.test.ts": "1;\n", "b.md": "b\n" },
    { "src/a.ts": code(10, 20), "src/a.test.ts": "2;\n", "b.md": "c\n", "new.ts": code(3, 4).replace("one", "uno") },
  );
  const diff = (...words) => app.kerf("diff", "--staged", ...words);
  const changed = ({ stdout }) => stdout.match(/^[-+].*/gm);

  test("--stat gives files and definitions, and leaves nothing to ask for", () => {
    expect(diff("--stat", "src/a.ts").stdout).toBe(
      "# staged\nM src/a.ts +2 -3\nremoved #old: function old(x)\nbody #one, #two\n",
    );
  });

  test("globs take files in and leave them out", () => {
    const paths = (...words) => diff("--json", ...words).json.files.map(({ path }) => path);
    expect(paths("!*.test.ts", "!*.md")).toEqual(["new.ts", "src/a.ts"]);
    expect(paths("src", "!*.test.ts")).toEqual(["src/a.ts"]);
    expect(paths("*.md", "new.ts")).toEqual(["b.md", "new.ts"]);
  });

  test("a symbol gives its own lines, and no neighbour's change as context", () => {
    expect(diff("src/a.ts#one").stdout).toBe(
      "# staged\nM src/a.ts +1 -1\n@@ -1,4 +1,4 @@ #one\n function one() {\n-  return 1;\n+  return 10;\n }\n function two() {\n",
    );
    expect(changed(diff("one"))).toEqual(["-  return 1;", "+  return 10;"]);
    expect(changed(diff("src/a.ts#old,5"))).toEqual(["-  return 2;", "+  return 20;", "-function old(x) {}"]);
    expect(changed(diff("new.ts#two"))).toEqual(["+function two() {", "+  return 4;", "+}"]);
    expect(diff("src/a.ts#none").code).toBe("symbol_not_found");
  });
});

test("definitions get the budget before imports and snapshots, which come on the next page", () => {
  const imports = (from) => lines(150, (n) => `import { name${n} } from "./${from}${n}";`);
  const body = (value) => lines(20, (n) => `export const value${n} = ${value};`);
  const app = staged(
    { "a.ts": `${imports("old")}\n${body(1)}` },
    { "a.ts": `${imports("new")}\n${body(2)}`, "b.ts": `${imports("b")}function last() {}\n`, "a.snap": "recorded\n" },
  );
  const page = (number) => app.kerf("diff", "--staged", "--budget", "900", "--page", number).stdout;
  expect(page("1")).toContain("+export const value19 = 2;\n");
  expect(page("1")).toContain("+function last() {}\n");
  expect(page("2")).toStartWith("# staged, page 2\n");
  expect(page("2")).toContain("import { name");
  expect(app.kerf("diff", "--staged", "--page", "3").stderr).toContain("this change has 1 page");
});

test("the pages hold every changed line, file and definition once, each within the budget", () => {
  const random = seeded(3);
  const version = (file, mark) =>
    lines(40, (n) =>
      random.chance(0.3) ? `function f${file}_${n}(${mark}) { return "${"x ".repeat(random.below(90))}"; }` : `// ${n}`,
    );
  const files = (mark) => Object.fromEntries(Array.from({ length: 8 }, (_, n) => [`f${n}.ts`, version(n, mark)]));
  const app = staged(files("a"), { ...files("b"), "f0.ts": null, "a.snap": lines(99, (n) => `snap ${n}`) });
  const contents = (pages) => ({
    lines: pages
      .flatMap(({ patches }) => patches)
      .flatMap(({ file, hunks }) => hunks.flatMap((hunk) => hunk.lines.map((line) => `${line} ${file}`)))
      .filter((line) => !line.startsWith(" "))
      .sort(),
    definitions: pages.flatMap(({ definitions }) => definitions),
    files: new Set(pages.flatMap(({ files }) => files.map(({ path }) => path))),
  });
  const pages = [];
  for (let next = "kerf diff --staged --budget 3000 --json"; next; next = pages.at(-1).omitted.next_page) {
    const { stdout, json } = app.kerf(...next.split(" ").slice(1));
    expect(estimateTokens(stdout)).toBeLessThanOrEqual(3000);
    pages.push(json);
  }
  expect(pages.length).toBeGreaterThan(3);
  expect(contents(pages)).toEqual(contents([app.kerf("diff", "--staged", "--budget", "999999", "--json").json]));
});
