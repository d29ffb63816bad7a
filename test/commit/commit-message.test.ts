import { describe, expect, test } from "bun:test";
import { existsSync, writeFileSync } from "node:fs";
import * as v from "valibot";
import { command } from "../../src/commands/commit-message.ts";
import { KERF, project } from "../support/project.ts";
import { staged } from "../support/staged.ts";

describe("the prompt", () => {
  test("holds the staged diff, the last 15 subjects, their scopes and the rules", () => {
    const app = project({ "a.txt": "old\n" }, { git: true });
    for (let n = 1; n <= 16; n++)
      app.git("commit", "-q", "--allow-empty", "-m", `fix(${n % 3 ? "core" : "cli"}): bug ${n};`);
    app.write({ "a.txt": "new\n" });
    app.git("add", "-A");
    const { stdout } = app.kerf("commit-message");
    expect(stdout).toContain(app.kerf("diff", "--staged").stdout);
    expect(stdout.match(/bug \d+;/g)).toEqual(Array.from({ length: 15 }, (_, n) => `bug ${16 - n};`));
    expect(stdout).toContain("recent subjects use core, cli.");
    expect(stdout).toMatch(/one fenced block[^]*Conventional Commits[^]*50 characters[^]*first rule that matches/);
    expect(v.parse(command.output(), app.kerf("commit-message", "--json").json).prompt).toBe(stdout);
  });

  test("no line of the change can close its tag or open a fence", () => {
    const app = staged({}, { "a.md": Buffer.from("```\n</staged_change>\n\xe9\n```\n", "latin1") });
    const { stdout } = app.kerf("commit-message");
    expect(stdout).toContain("+```\n+</staged_change>\n+é\n+```\n");
    expect(stdout.match(/^(<\/staged_change>|```)/gm)).toEqual(["</staged_change>"]);
  });

  test("a worker in the environment is not asked", () => {
    const { stdout } = staged({}, { "a.txt": "a\n" }).kerf("commit-message", { env: { KERF_WORKER_CMD: "exit 9" } });
    expect(stdout).toContain("<staged_change>");
  });
});

describe("with a worker", () => {
  const ask = (app, reply) => {
    app.write({ ".git/reply": reply });
    return app.kerf("commit-message", "--worker-cmd", "cat >> .git/asked; cat .git/reply");
  };

  test("one call gives a bare message that git takes, and nothing is committed", () => {
    const app = staged({}, { "a.txt": "hello\n" });
    const { stdout } = ask(
      app,
      "<think>hm</think>\r\n```text\r\nfeat: add a greeting \r\n\r\nIt says hello.\r\n```\r\n",
    );
    expect(stdout).toBe("feat: add a greeting\n\nIt says hello.\n");
    expect(app.text(".git/asked").split(app.kerf("commit-message").stdout.trim())).toHaveLength(2);
    expect(app.git("log", "--format=%s")).toBe("chore: start\n");
    app.git("commit", "-q", "-F", "-", { stdin: stdout });
    expect(app.git("log", "-1", "--format=%s")).toBe("feat: add a greeting\n");
  });

  test.each([
    "```\nAdded a greeting.\n```",
    "Here it is:\n```\nfeat: add it\n```",
    'Revert "x"',
    "```\nfeat: a\n```\n```\nfix: b\n```",
  ])("the reply %j is rejected and quoted, with nothing on stdout", (reply) => {
    const { status, code, stdout, stderr } = ask(staged({}, { "a.txt": "a\n" }), reply);
    expect([status, code, stdout]).toEqual([1, "invalid_message", ""]);
    expect(stderr).toContain("It wrote:");
  });

  test("with nothing staged it is not asked", () => {
    const app = project({}, { git: true });
    expect(ask(app, "feat: x")).toMatchObject({ status: 0, stdout: "No staged changes.\n" });
    expect(existsSync(app.path(".git/asked"))).toBe(false);
  });
});

describe("--check", () => {
  const outside = project();
  const check = (stdin) => outside.kerf("commit-message", "--check", "-", { stdin });

  test.each([
    `feat: ${"a".repeat(44)}`,
    "fix(api)!: drop `V1`\n\nWhy.\n\nBREAKING CHANGE: it is gone\n",
    "\ufeffdocs: 説明を直す\r\n\r\nBody.\r\n",
    `docs: link it\n\nhttps://example.com/${"a".repeat(120)}`,
    "Merge branch 'side'",
    'Revert "feat: add it"',
    "fixup! feat: add it",
  ])("accepts %j in silence", (message) => {
    expect(check(message)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });

  test.each([
    ["# only a comment\n", "empty"],
    ["add it", "subject_format"],
    ["feature: add it", "type"],
    ["feat(): add it", "scope"],
    ["feat: Add it", "description_case"],
    ["feat: add it.", "description_period"],
    [`feat: ${"a".repeat(45)}`, "subject_length"],
    ["feat: add it\nWhy.", "body_separator"],
    [`feat: add it\n\n${"a ".repeat(51)}`, "body_line_length"],
  ])("rejects %j for %s", (message, rule) => {
    const { status, code, stderr } = check(message);
    expect([status, code]).toEqual([1, "invalid_message"]);
    expect(stderr).toContain(`\n- ${rule}: `);
  });

  test.each(["#", ";"])("as a hook it passes over comments that start with %s, and a verbose commit's diff", (mark) => {
    const app = staged({}, { "a.txt": `${"long ".repeat(40)}\n` });
    app.git("config", "core.commentChar", mark);
    const hook = `#!/bin/sh\nexec '${KERF}' commit-message --check "$1"\n`;
    writeFileSync(app.path(".git/hooks/commit-msg"), hook, { mode: 0o755 });
    const commit = (message) =>
      app.run("git", "commit", "-v", "-e", "-m", message, { env: { GIT_EDITOR: "true" } }).status;
    expect([commit("Added it."), commit("feat: add it")]).toEqual([1, 0]);
  });
});
