import { describe, expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import * as v from "valibot";
import { parseCommandLine } from "../../src/cli/parse.ts";
import {
  flagsOf,
  option,
  OPTIONAL_TEXT,
  positional,
  TEXTS,
  toggle,
  wholeNumber,
} from "../../src/commands/arguments.ts";
import { COMMANDS } from "../../src/commands/table.ts";
import { KERF, project } from "../support/project.ts";

describe("arguments arrive as typed", () => {
  const command = {
    arguments: {
      words: positional("[word...]", TEXTS),
      tag: option("TAG", "", OPTIONAL_TEXT, { short: "t" }),
      dry_run: toggle("", { short: "n" }),
      no_exec: toggle(""),
      each: option("X", "", TEXTS),
      maybe: option("[ID]", "", OPTIONAL_TEXT),
      count: option("[N]", "", v.optional(wholeNumber(1))),
      wet: toggle("", { overrides: "dry_run" }),
    },
  };

  test.each([
    [["--tag", "0071"], { tag: "0071" }],
    [["--tag=12e4"], { tag: "12e4" }],
    [["--tag", ""], { tag: "" }],
    [["--tag", "--json"], { tag: "--json" }],
    [["--tag=a=b\nc"], { tag: "a=b\nc" }],
    [["--json", "007"], { json: true, words: ["007"] }],
    [["--dry-run", "a.ts"], { dry_run: true, words: ["a.ts"] }],
    [["-", "->x", "-1", ""], { words: ["-", "->x", "-1", ""] }],
    [["--", "--tag", "-x", "--"], { words: ["--tag", "-x", "--"] }],
    [["--each", "1", "--each=2"], { each: ["1", "2"] }],
    [["--target-dir", "d"], { root: "d" }],
    [["--maybe", "--json"], { maybe: true, json: true }],
    [["--maybe", "7"], { maybe: "7" }],
    [["--no-exec", "true"], { no_exec: true, words: ["true"] }],
    [["-n", "false", "-t", "-0"], { dry_run: true, tag: "-0", words: ["false"] }],
    [["-nt", "0x10", "-- a note"], { dry_run: true, tag: "0x10", words: ["-- a note"] }],
    [["-t007"], { tag: "007" }],
    [["-nt=*.py", "a"], { dry_run: true, tag: "*.py", words: ["a"] }],
    [["-t", "--", "a"], { tag: "--", words: ["a"] }],
    [["--count", "a"], { count: true, words: ["a"] }],
    [["--count", "2", "a"], { count: "2", words: ["a"] }],
    [["-n", "--wet"], { wet: true }],
  ])("%j", (words, parsed) => {
    expect(parseCommandLine("x", command, words)).toEqual({ parsed, notes: [] });
  });

  test.each(["007", "12e4", "true", "-x", "--json", "a b", "é $HOME"])("the binary reads a file named %s", (name) => {
    expect(project({ [name]: "found\n" }).kerf("read", "--", name).stdout).toContain("1:found");
  });

  test("any flag may come before the command", () => {
    const p = project({ "a/1.txt": "", "list/2.txt": "" });
    const { stdout } = p.kerf("list", "--budget", "500", "--scope", "a");
    expect(stdout).toContain("1.txt");
    expect(p.kerf("--budget", "500", "--scope=a", "list").stdout).toBe(stdout);
    expect(p.kerf("--root", "list", "list").stdout).toContain("2.txt");
    expect(p.kerf("-h", "list").stdout).toBe(p.kerf("list", "--help").stdout);
  });

  test("a flag given twice says which value counted", () => {
    const done = project({ "a/1.txt": "", "b/2.txt": "" }).kerf("list", "--scope", "a", "--scope", "b");
    expect(done.stdout).toContain("b/2.txt");
    expect(done.stderr).toBe("note: --scope takes one value, so only the last was used\n");
  });
});

describe("the root", () => {
  const files = { "a.txt": "top\n", "sub/a.txt": "inner\n" };

  test("is the enclosing work tree, else the working directory, unless --root says otherwise", () => {
    const [tracked, plain] = [project(files, { git: true }), project(files)];
    expect(tracked.kerf("read", "./a.txt", { cwd: "sub" }).stdout).toStartWith("[sub/a.txt#");
    expect(plain.kerf("read", "./a.txt", { cwd: "sub" }).stdout).toStartWith("[a.txt#");
    for (const words of [
      ["--root", "sub", "read"],
      ["read", "--root=sub"],
      ["read", "--target-dir", plain.path("sub")],
    ])
      expect(tracked.kerf(...words, "a.txt").stdout).toContain("1:inner");
    expect(tracked.kerf("list", "--root", "missing").code).toBe("invalid_target");
  });

  test("with KERF_CONFINE=1 is the repository, a folder in it or one of its worktrees", () => {
    const [p, other] = [project(files, { git: true }), project(files, { git: true })];
    const linked = other.path("linked");
    p.git("worktree", "add", "-q", linked);
    symlinkSync(other.root, p.path("door"));
    const read = (root, KERF_CONFINE) => p.kerf("read", "a.txt", "--root", root, { env: { KERF_CONFINE } });
    for (const root of [".", "sub", linked]) expect(read(root, "1").status).toBe(0);
    for (const root of [other.root, "..", "door"]) expect(read(root, "1").code).toBe("path_outside_root");
    expect(read(other.root, "0").status).toBe(0);
    expect(p.kerf("mcp", "--root", other.root, { env: { KERF_CONFINE: "1" } }).code).toBe("path_outside_root");
  });
});

test("KERF_BUDGET is the budget of a command that is given none", () => {
  const p = project({ "a.txt": "some words on a line\n".repeat(400) });
  const read = (env, ...flags) => p.kerf("read", "a.txt", "--mode", "full", ...flags, { env });
  const small = read({}, "--budget", "200").stdout;
  expect(small.length).toBeLessThan(read({}).stdout.length / 4);
  expect(read({ KERF_BUDGET: "200" }).stdout).toBe(small);
  expect(read({ KERF_BUDGET: "9000" }, "--budget-tokens", "200").stdout).toBe(small);
  expect(read({ KERF_BUDGET: "lots" }).code).toBe("invalid_budget");
  expect(p.kerf("aliases", "bash", { env: { KERF_BUDGET: "lots" } }).status).toBe(0);
});

describe("mistakes", () => {
  test.each([
    [["raed"], "unknown_command", 'Did you mean "kerf read"?'],
    [["constructor"], "unknown_command", "kerf --help"],
    [["--nope"], "unknown_command", "--nope"],
    [["--budget", "500"], "unknown_command", "a command is missing after"],
    [["--budget", "500", "lsit"], "unknown_command", 'Did you mean "kerf list"?'],
    [["--nope", "list"], "invalid_argument", "list has no flag --nope"],
    [["grep", "-rn", "x"], "unknown_command", "kerf search QUERY"],
    [["cat", "a"], "unknown_command", "kerf read FILE"],
    [["ls"], "unknown_command", "kerf list"],
    [["list", "--undefined", "x"], "invalid_argument", "list has no flag --undefined"],
    [["list", "--Json"], "invalid_argument", "list has no flag --Json"],
    [["list", "--budget500"], "invalid_argument", "list has no flag --budget500"],
    [["list", "-hx"], "invalid_argument", "list has no flag -hx"],
    [["write", "--dry_run"], "invalid_argument", "write has no flag --dry_run"],
    [["search", "--multiline", "x"], "invalid_argument", "search has no flag --multiline"],
    [["read", "a", "--nope"], "invalid_argument", "Its flags are --mode"],
    [["read", "a", "--mode"], "invalid_argument", "--mode needs a value"],
    [["read", "a", "--mode", "x"], "invalid_argument", "expected auto, full"],
    [["read", "a", "--again=no"], "invalid_argument", "takes no value"],
    [["read", "--", "--json"], "file_not_found", "--json"],
    [["read"], "invalid_argument", "<address...> is missing"],
    [["aliases", "bash", "zsh"], "invalid_argument", 'extra argument "zsh"'],
    [["init", "vim"], "invalid_argument", "claude, codex"],
  ])("%j is %s, in text and in JSON", (words, code, cause) => {
    const p = project();
    const text = p.kerf(...words);
    expect([text.status, text.stdout]).toEqual([2, ""]);
    expect(text.stderr).toStartWith(`error[${code}]: `);
    expect(text.stderr).toContain(cause);
    expect(JSON.parse(p.kerf("--json", ...words).stderr)).toEqual({
      schema_version: "1.0",
      error: { code, message: expect.any(String), details: expect.any(Object) },
    });
  });

  test.each(["slice", "verify", "delegate"])("%s fails in JSON without being asked", (name) => {
    expect(JSON.parse(project().kerf(name, "--nope").stderr).error.code).toBe("invalid_argument");
  });

  test("a huge argument gives a short error", () => {
    expect(project().kerf("x".repeat(100_000)).stderr.length).toBeLessThan(2000);
  });
});

describe("help", () => {
  test("the overview lists every command, however it is asked for", () => {
    const p = project();
    const { stdout, status } = p.kerf("--help");
    expect(status).toBe(0);
    for (const name of Object.keys(COMMANDS)) expect(stdout).toContain(`\n  ${name} `);
    for (const words of [[], ["-h"], ["help"]]) expect(p.kerf(...words).stdout).toBe(stdout);
    expect(p.kerf("help", "read").stdout).toBe(p.kerf("read", "-h").stdout);
  });

  test.each(Object.keys(COMMANDS))("%s --help shows every flag, and its examples use no others", async (name) => {
    const { command } = await COMMANDS[name].load();
    const { stdout, stderr, status } = project().kerf(name, "--help");
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain(`$ kerf ${name}`);
    for (const [flag, { short }] of flagsOf(command.arguments))
      expect(stdout).toContain(`  ${short ? `-${short}, ` : ""}--${flag} `);
    expect(command.examples).not.toBeEmpty();
    const [options] = /^Options:.*^Examples:/ms.exec(stdout);
    for (const example of command.examples) {
      const own =
        new RegExp(`kerf ${name}([^|#\\n]*)`).exec(example.replace(/'[^']*'|"[^"$]*"| -- .*/g, ""))?.[1] ?? "";
      for (const flag of own.match(/--[a-z-]+/g) ?? []) expect(options).toContain(flag);
    }
  });
});

describe("short names", () => {
  const NAMES = ["read", "outline", "list", "search", "slice", "write"];

  test.each(NAMES)("a link named k%s, and the function of that name, are that command", (name) => {
    const p = project();
    p.write({ "bin/.keep": "" });
    for (const link of ["bin/kerf", `k${name}`]) symlinkSync(KERF, p.path(link));
    const help = p.kerf(name, "--help").stdout;
    expect(p.run(p.path(`k${name}`), "--help").stdout).toBe(help);
    const script = `PATH=$PWD/bin; eval "$(kerf aliases bash)"; type -t k${name}; k${name} --help`;
    expect(p.run("bash", "-c", script).stdout).toBe(`function\n${help}`);
  });

  test.each(NAMES)("the functions do not hide another program named k%s, even from a saved script", (name) => {
    const p = project({ [`k${name}`]: "#!/bin/sh\necho other\n" });
    p.run("chmod", "+x", `k${name}`);
    p.write({ saved: p.kerf("aliases", "bash").stdout });
    expect(p.run("bash", "-ec", `PATH=$PWD; . ./saved; k${name}`).stdout).toBe("other\n");
  });

  test("a link's first argument is never a command", () => {
    const p = project({ help: "found\n" });
    symlinkSync(KERF, p.path("kread"));
    expect(p.run(p.path("kread"), "help").stdout).toContain("1:found");
  });
});
