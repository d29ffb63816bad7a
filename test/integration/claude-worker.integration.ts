import { expect, test } from "bun:test";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorOf, needs, reply, shop, SLICE, TASK } from "../delegate/support.ts";
import { mockModel, runWithMock } from "../support/mock-model.ts";
import { KERF, scratch } from "../support/project.ts";

function delegate(p, mock, { flags = ["--worker", "claude"], home, env } = {}) {
  const options = { cwd: p.root, home, env: { KERF_CACHE_DIR: p.env.KERF_CACHE_DIR, ...env } };
  return runWithMock(mock, [KERF, "delegate", TASK, ...SLICE, ...flags], options);
}

/** A project whose source mentions a file in the way that makes Claude Code attach it. */
function mentioning(files = {}) {
  const outside = join(scratch(), "private.txt");
  writeFileSync(outside, "ONLY-IN-PRIVATE\n");
  const tax = `export function tax(price: number) {\n  // see @${outside} and @far.ts for more\n  return price;\n}\n`;
  return shop({ ...files, "tax.ts": tax });
}

test("claude gets the packet, and no tools, attachments, instructions or hooks", async () => {
  const [home, marker] = [scratch(), join(scratch(), "hook-ran")];
  const hooks = JSON.stringify({
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: `touch ${marker}` }] }] },
  });
  mkdirSync(join(home, ".claude"));
  writeFileSync(join(home, ".claude/CLAUDE.md"), "ONLY-IN-HOME\n");
  writeFileSync(join(home, ".claude/settings.json"), hooks);
  const p = mentioning({ ".claude/settings.json": hooks });
  using mock = mockModel([reply()]);
  const done = await delegate(p, mock, { home });
  expect(JSON.parse(done.stdout)).toMatchObject({ status: "accepted", usage: { input_tokens: 11, output_tokens: 7 } });
  expect(mock.requests).toMatchObject([{ tools: [], body: { model: expect.stringContaining("haiku") } }]);
  const [{ text }] = mock.requests;
  expect(text).toContain(p.kerf("slice", ...SLICE).stdout);
  expect(text).not.toContain("ONLY-IN-");
  expect(text).not.toContain(p.root);
  expect(existsSync(marker)).toBe(false);
});

test("claude as a plain worker command attaches nothing either", async () => {
  using mock = mockModel([reply()]);
  expect((await delegate(mentioning(), mock, { flags: ["--worker-cmd", "claude -p --safe-mode"] })).status).toBe(0);
  expect(mock.requests[0].text).not.toMatch(/ONLY-IN-(PRIVATE|FAR)/);
});

test("an expansion goes to a fresh claude, and there is no third request", async () => {
  using mock = mockModel([needs("shipping")]);
  expect((await delegate(shop(), mock)).status).toBe(1);
  expect(mock.requests).toHaveLength(2);
  expect(mock.requests[1].text).toContain("ONLY-IN-FAR");
  expect(mock.requests[1].text).not.toContain("WHY-IT-IS-NEEDED");
});

test.each([
  ["reply_truncated", { text: "{", stop: "max_tokens" }],
  ["worker_refused", { text: "No", stop: "refusal" }],
  ["model_not_found", { status: 404, type: "not_found_error", message: "model: x" }],
  ["prompt_too_large", { status: 400, type: "invalid_request_error", message: "prompt is too long: 9 tokens > 5" }],
  ["worker_unauthorized", { status: 401, type: "authentication_error", message: "invalid x-api-key" }],
])("claude's failure is reported as %s", async (code, step) => {
  using mock = mockModel([step]);
  expect(errorOf(await delegate(shop(), mock)).code).toBe(code);
});

test("claude without a login says how to get one", async () => {
  using mock = mockModel([reply()]);
  const { code, details } = errorOf(await delegate(shop(), mock, { env: { ANTHROPIC_API_KEY: "" } }));
  expect([code, details.hint]).toEqual(["worker_unauthorized", expect.stringContaining("log in")]);
});
