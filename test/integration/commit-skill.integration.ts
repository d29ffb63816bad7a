/** The commit-message skill in the real Claude Code, judged by what the model is sent. */
import { expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { lines, staged } from "../support/staged.ts";
import { mockModel, runClaude } from "../support/mock-model.ts";
import { CHECKOUT, scratch } from "../support/project.ts";

const REPLY = "```\nfix: raise the limit\n```";
const BEFORE = { "limit.ts": "export const limit = 5;\n", "CLAUDE.md": "Always mention the walrus.\n" };
const FIX = { "limit.ts": "export const limit = 6;\n" };

/** Gives the text of the one request, after checking that it was the only one and a bare one. */
async function runSkill(app, ...flags) {
  const plugin = scratch();
  for (const part of ["skills/commit-message", "agents/commit-writer.md"])
    cpSync(join(CHECKOUT, "src/features/init/plugin", part), join(plugin, part), { recursive: true });
  await Bun.write(join(plugin, ".claude-plugin/plugin.json"), '{"name":"kerf"}');
  using mock = mockModel([REPLY]);
  const words = ["-p", "/kerf:commit-message", "--plugin-dir", plugin, "--permission-mode", "manual", ...flags];
  const done = await runClaude(mock, words, { cwd: app.root });
  expect(done).toMatchObject({ status: 0, stdout: expect.stringContaining("fix: raise the limit") });
  expect(mock.requests).toHaveLength(1);
  const [{ tools, body, text }] = mock.requests;
  expect(tools).toEqual([]);
  expect(body.model).toContain("haiku");
  expect(text).not.toContain("walrus");
  return text;
}

test("one request, with no tools and the staged change inside", async () => {
  const text = await runSkill(staged(BEFORE, FIX));
  expect(text).toContain("-export const limit = 5;\n+export const limit = 6;\n");
  expect(text).toContain("first rule that matches");
});

test("with nothing staged", async () => {
  expect(await runSkill(staged(BEFORE, {}))).toContain("\nNo staged changes.\n");
});

test("with 20 MB staged the prompt still arrives whole", async () => {
  const big = (n) => [
    `data/${n}.txt`,
    lines(10_000, (line) => `row ${line} of file ${n} holds nothing that is of interest`),
  ];
  const text = await runSkill(
    staged(BEFORE, { ...FIX, ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => big(n))) }),
  );
  expect(text).toContain("+export const limit = 6;\n");
  expect(text).toContain("A data/39.txt +10000\n");
  expect(text).toContain("the reply is one fenced block.");
});

test("with shell execution disabled the model is told what to do instead", async () => {
  const text = await runSkill(staged(BEFORE, FIX), "--settings", '{"disableSkillShellExecution":true}');
  expect(text).not.toContain("limit = 6");
  expect(text).toMatch(/disabled by policy[^]*Run `kerf commit-message`/);
});
