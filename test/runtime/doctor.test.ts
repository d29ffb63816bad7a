import { expect, test } from "bun:test";
import { existsSync, symlinkSync } from "node:fs";
import * as v from "valibot";
import { command } from "../../src/commands/doctor.ts";
import { KERF, project, scratch } from "../support/project.ts";

function doctor(p, env) {
  const { json, status } = p.kerf("doctor", "--json", { env });
  v.parse(command.output(), json);
  return { status, json, ...Object.fromEntries(json.checks.map((check) => [check.name, check])) };
}

test("it parses, says where state lives, and gives a command that clears it", () => {
  const p = project({}, { git: true });
  const env = { KERF_CACHE_DIR: `${scratch()}/it's state` };
  p.kerf("init", "codex");
  const { status, json, parser, state, git, harnesses } = doctor(p, env);
  expect([status, parser.status, state.status, git.status]).toEqual([0, "ok", "ok", "ok"]);
  expect(parser.detail).toContain("python");
  expect(harnesses.detail).toBe("codex (project)");
  expect(json.state_directory).toBe(env.KERF_CACHE_DIR);
  expect(p.kerf("doctor", { env }).stdout).toContain(`ok   state: ${env.KERF_CACHE_DIR}`);
  p.run("sh", "-c", /rm -rf .*/.exec(state.hint)[0]);
  expect(existsSync(env.KERF_CACHE_DIR)).toBe(false);
});

test("it never offers to delete a folder that holds the project or the home", () => {
  const p = project();
  const { state } = doctor(p, { KERF_CACHE_DIR: p.root });
  expect(state.status).toBe("warn");
  expect(state.hint).not.toContain("rm ");
});

test("with no git and nowhere to write it warns, and says what is lost", () => {
  const p = project({ file: "" });
  const blocked = p.path("file/below");
  const { state, git, path, json } = doctor(p, {
    PATH: p.root,
    HOME: blocked,
    TMPDIR: blocked,
    KERF_CACHE_DIR: blocked,
  });
  expect([state.status, git.status, path.status, json.state_directory]).toEqual(["warn", "warn", "warn", null]);
  expect(state.detail).toContain("no tags");
});

test("a broken rule or config fails its own check, and the others still run", () => {
  const p = project({ ".kerf/rules/bad.yml": "id: [\n" });
  const config = project({ "kerf/config.toml": "a = = 1\n" });
  const found = doctor(p, { XDG_CONFIG_HOME: config.root });
  expect([found.status, found.parser.status, found.config.status, found.git.status]).toEqual([2, "fail", "fail", "ok"]);
  expect(found.parser.detail).toContain("bad.yml");
});

test("it names a short name that leads to another program", () => {
  const p = project();
  for (const name of ["kerf", "kread"]) symlinkSync(KERF, p.path(name));
  symlinkSync("/bin/sh", p.path("klist"));
  expect(doctor(p, { PATH: p.root }).path.detail).toContain("short names: kread; klist is another program");
});
