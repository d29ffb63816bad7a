import { expect, test } from "bun:test";
import { appendFileSync, chmodSync, existsSync } from "node:fs";
import { project } from "../support/project.ts";

const listed = (p, options = {}) => p.kerf("list", "--json", options).json.files.map(({ path }) => path);

test("a tracked file that a rule covers is named when git refuses the repository", () => {
  const p = project({ ".gitignore": "gen/\n*.log\n", "gen/made.py": "", "a.log": "" }, { git: true });
  p.git("add", "-f", "gen");
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
  expect(p.kerf("list", "--json", { env }).json.skipped).toEqual([
    { path: "gen", reason: expect.stringContaining("safe.directory") },
  ]);
  expect(p.kerf("search", "x", { env }).stdout).toContain("safe.directory");
  expect(p.kerf("diff", { env }).stderr).toContain("safe.directory");
});

test.each([
  ["ignorecase", []],
  ["ignorecase = 2", []],
  ["ignorecase = false", ["A.LOG"]],
  ["ignorecase =", ["A.LOG"]],
])("core.%s is read as git reads it", (line, kept) => {
  const p = project({}, { git: true });
  p.write({ ".git/info/exclude": "*.log\n", ".git/personal": "*.swp\n", "A.LOG": "", "a.swp": "" });
  appendFileSync(p.path(".git/config"), `[core]\n\t${line}\n\texcludesFile = ~/.git/personal\n`);
  const options = { env: { HOME: p.root } };
  expect(listed(p, options)).toEqual(kept);
  expect(p.git("ls-files", "-o", "--exclude-standard", options).split("\n").filter(Boolean)).toEqual(kept);
});

test("the core.ignorecase that git init sets on a Mac does not make a listing start git", () => {
  const p = project({}, { git: true });
  p.git("config", "core.ignorecase", "true");
  p.write({ ".gitignore": "*.log\n", "a.txt": "" });
  p.git("add", "-A");
  p.write({ "A.LOG": "", ".git/bin/git": `#!/bin/sh\n: > ${p.path("ran")}\n` });
  chmodSync(p.path(".git/bin/git"), 0o755);
  expect(listed(p, { env: { PATH: p.path(".git/bin") } })).toEqual([".gitignore", "a.txt"]);
  expect(existsSync(p.path("ran"))).toBe(false);
});

test("attribute macros are expanded as git expands them", () => {
  const names = ["a.gen", "a.deep", "off.gen", "late.gen", "early.gen", "a.loop", "sub/a.local", "sub/a.gen"];
  const p = project(
    {
      ".gitattributes": `[attr]gen linguist-generated -diff
[attr]deep gen
[attr]loop loop
*.gen gen
*.deep deep
*.loop loop
off.gen -gen
late.gen gen -linguist-generated
early.gen -linguist-generated gen
`,
      "sub/.gitattributes": "[attr]local linguist-generated\n*.local local\n",
      ...Object.fromEntries(names.map((name) => [name, "x\n"])),
    },
    { git: true },
  );
  const generated = p.kerf("read", "--json", ...names).json.results.filter(({ view }) => view === "generated");
  const byGit = names.filter((name) => p.git("check-attr", "linguist-generated", name).endsWith(": set\n"));
  expect(byGit).toEqual(["a.gen", "a.deep", "early.gen", "sub/a.gen"]);
  expect(generated.map(({ path }) => path)).toEqual(byGit);
});
