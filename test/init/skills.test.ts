/** What the skills tell a model must be true of the commands. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { COMMON_ARGUMENTS } from "../../src/commands/arguments.ts";
import { COMMANDS } from "../../src/commands/table.ts";
import { EXIT_STATUS } from "../../src/model/errors.ts";
import { VERSION } from "../../src/model/version.ts";
import { CHECKOUT, project } from "../support/project.ts";

const text = (name) => readFileSync(join(CHECKOUT, "src/features/init", name), "utf8");
const READ_EDIT = text("plugin/skills/kerf-read-edit/SKILL.md");
const SLICE = text("plugin/skills/kerf-slice/SKILL.md");

test("every command and flag that they show exists", async () => {
  const shown = [
    ...[READ_EDIT, SLICE, text("instructions.md")].join("").matchAll(/(?:`|^ {4})kerf ([a-z-]+)([^`\n]*)/gm),
  ];
  expect(shown.length).toBeGreaterThan(20);
  for (const [, name, rest] of shown) {
    const { command } = await COMMANDS[name].load();
    for (const [, flag] of rest.matchAll(/ --([a-z-]+)/g))
      expect({ ...command.arguments, ...COMMON_ARGUMENTS }).toContainKey(flag.replaceAll("-", "_"));
  }
});

test("the slicing skill says what to do about every error of slice, verify and delegate", () => {
  const codes = Object.keys(EXIT_STATUS);
  const explained = [...SLICE.split("## Errors")[1].matchAll(/`([a-z]+_[a-z_*]+)`/g)].map(([, code]) =>
    code.replace("*", ""),
  );
  const own = codes.slice(codes.indexOf("missing_anchor"), codes.indexOf("not_a_repository"));
  expect(own.filter((code) => !explained.some((start) => code.startsWith(start)))).toEqual([]);
  expect(explained.filter((start) => !codes.some((code) => code.startsWith(start)))).toEqual([]);
});

test("the example edit applies", () => {
  const source = `${"// before\n".repeat(43)}export function handleAuth(req) {\n  const token = 1;\n}\n${"// after\n".repeat(50)}`;
  const p = project({ "src/auth.ts": source });
  const edits = /<<'END'\n(.*)^END/ms.exec(READ_EDIT)[1].replace("b2c4", p.kerf("read", "src/auth.ts").tag);
  expect(p.kerf("write", "--strict", { stdin: edits }).stderr).toBe("");
  expect(p.text("src/auth.ts")).toContain("  const token = bearer(req);\n}\n");
  expect(p.text("src/limits.ts")).toBe("export const MAX_TRIES = 3;\n");
});

test("the plugin has the binary's version", () => {
  expect(JSON.parse(text("plugin/.claude-plugin/plugin.json")).version).toBe(VERSION);
});
