/** Under KERF_CONFINE, no command prints the content or the name of a file outside the root. */
import { describe, expect, test } from "bun:test";
import { chmodSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { mcpServer } from "../support/mcp-client.ts";
import { KERF, project } from "../support/project.ts";

const env = { KERF_CONFINE: "1" };
const SOURCE = "export function f() {}\n";
const RULE = "id: jobs\nlanguage: typescript\nrule: { pattern: every($NAME) }\nmetadata: { fact: nonsense }\n";

/** Every name and text in it holds the word "private", but for those that the tests type. */
function outsideFolder() {
  return project({
    token: "private_text\n",
    "folder/a.ts": "export function private_function() {}\n",
    "folder/private_name.yml": "private_key: [\n",
    "folder/tsconfig.json": "{ private_setting",
    "kerf/config.toml": '[workers.private_worker]\ncommand = "true"\n',
  });
}

function link(p, name, target) {
  mkdirSync(dirname(p.path(name)), { recursive: true });
  symlinkSync(target, p.path(name));
}

const printed = ({ stdout, stderr }) => stdout + stderr;
/** A Mac keeps its temp folder under /private. */
const LEAK = /private_/;

describe("a named input", () => {
  const outside = outsideFolder();
  const p = project({ "a.ts": SOURCE }, { git: true });
  p.write({ "packet.json": p.kerf("slice", "--symbol", "f").stdout });
  link(p, "link", outside.path("token"));

  test.each([
    ["verify FILE packet.json"],
    ["verify packet.json FILE"],
    ["commit-message --check FILE"],
    ["inject FILE"],
    ["inject --list FILE"],
  ])("outside the root is refused by %s", (line) => {
    for (const file of [outside.path("token"), "link", outside.path("missing")]) {
      const done = p.kerf(...line.replace("FILE", file).split(" "), { env });
      expect(done.code).toBe("path_outside_root");
      expect(printed(done)).not.toMatch(LEAK);
    }
  });

  test("may lie anywhere without confinement, and may be a stream that the shell opened", () => {
    expect(p.kerf("inject", outside.path("token")).stdout).toBe("private_text\n");
    expect(p.run("bash", "-c", `'${KERF}' inject <(echo piped)`, { env }).stdout).toBe("piped\n");
  });

  test("may be the message that git gives to a hook in a linked worktree", () => {
    const tree = project().path("tree");
    p.git("worktree", "add", "-q", tree);
    p.write({ ".git/hooks/commit-msg": `#!/bin/sh\nexec '${KERF}' commit-message --check "$1"\n` });
    chmodSync(p.path(".git/hooks/commit-msg"), 0o755);
    const commit = (message) => p.run("git", "commit", "--allow-empty", "-m", message, { cwd: tree, env });
    expect(commit("chore: tidy up").status).toBe(0);
    expect(commit("Tidied").code).toBe("invalid_message");
  });
});

describe("a link under .kerf/rules", () => {
  test.each([
    [".kerf", ""],
    [".kerf/rules", "folder"],
    [".kerf/rules/shared", "folder"],
    [".kerf/rules/a.yml", "token"],
  ])("at %s that leads outside is refused by its own name", (name, target) => {
    const [p, outside] = [project({ "a.ts": SOURCE }), outsideFolder()];
    link(outside, "rules", "folder");
    link(p, name, outside.path(target));
    const done = p.kerf("slice", "--symbol", "f", { env });
    expect(done.code).toBe("path_outside_root");
    expect(done.stderr).toContain(name);
    expect(printed(done)).not.toMatch(LEAK);
  });

  test("that loops is passed over", () => {
    const p = project({ "a.ts": SOURCE });
    for (const [name, target] of Object.entries({ a: ".", b: ".", up: "..", self: "self" }))
      link(p, `.kerf/rules/${name}`, target);
    expect(p.kerf("outline", "a.ts").stdout).toContain("function f");
  });

  test("that stays inside is followed", () => {
    const p = project({ "a.ts": SOURCE, "shared/jobs.yml": RULE });
    link(p, ".kerf/rules/team", "../../shared");
    expect(p.kerf("slice", "--symbol", "f").stderr).toContain(".kerf/rules/team/jobs.yml:4");
  });
});

describe("in a project full of links that lead outside", () => {
  const outside = outsideFolder();
  const p = project(
    {
      "a.ts": `import { g } from "./out/a";\n${SOURCE}`,
      "swapped/a.ts": "export function g() {}\n",
      "tsconfig.json": JSON.stringify({ extends: ["./out/tsconfig.json", outside.path("folder/tsconfig.json")] }),
      "skill.md": "!`true`\n",
    },
    { git: true },
  );
  rmSync(p.path("swapped"), { recursive: true });
  for (const name of ["out", "swapped"]) link(p, name, outside.path("folder"));
  for (const name of [
    "b.ts",
    "package.json",
    ".gitignore",
    ".gitattributes",
    "CLAUDE.md",
    ".claude/settings.json",
    ".kerf/init.json",
  ])
    link(p, name, outside.path("token"));
  link(outside, "folder/back.ts", p.path("a.ts"));
  p.run("mkfifo", outside.path("folder/private_pipe"));

  test.each([
    "list",
    "list --scope out",
    "list --scope out/back.ts",
    "search _",
    "search --regex . --scope out",
    "read b.ts out/a.ts out",
    "outline .",
    "outline out",
    "deps a.ts",
    "deps out/a.ts#g",
    "graph",
    "slice a.ts",
    "slice --line-range b.ts:1-1",
    "delegate why --line-range out/a.ts:1-1 --print-prompt",
    "diff",
    "diff HEAD",
    "inject skill.md",
    "init claude --dry-run",
    "doctor",
  ])("%s prints nothing from there", (line) => {
    const done = p.kerf(...line.split(" "), { env: { ...env, XDG_CONFIG_HOME: outside.root } });
    expect(printed(done)).not.toBe("");
    expect(["unknown_command", "invalid_argument", "internal_error"]).not.toContain(done.code);
    expect(printed(done)).not.toMatch(LEAK);
  });

  test("nor does a tool", async () => {
    await using server = mcpServer(p);
    for (const [name, args] of [
      ["list", { scope: "out/back.ts" }],
      ["verify", { packet: "b.ts", reply: "{}" }],
      ["verify", { packet: "/dev/stdin", reply: "{}" }],
      ["write", { edits: "@@ [b.ts]\n@@ create\nx\n", dry_run: true }],
    ]) {
      const { code, text } = await server.call(name, args);
      expect(code).toBe("path_outside_root");
      expect(text).not.toMatch(LEAK);
    }
  });
});

test("init does not look in the user's home", () => {
  expect(project().kerf("init", "claude", "--user", "--dry-run", { env }).code).toBe("path_outside_root");
});
