import { expect, test } from "bun:test";
import * as v from "valibot";
import { command } from "../../src/commands/outline.ts";
import { estimateTokens } from "../../src/text/tokens.ts";
import { project } from "../support/project.ts";

const repeat = (count, make) => Array.from({ length: count }, (_, n) => `${make(n)}\n`).join("");
const body = ({ stdout }) =>
  stdout
    .replace(/^.*\n(# .*\n)?/, "")
    .split("\n")
    .slice(0, -1);

const AUTH = `import { log } from "./log";

/** Checks tokens. */
export class Auth {
  #secret() {}
  @cached
  run(token: string): boolean {
    const local = token.trim();
    return local !== "";
  }
  get size() { return 1; }
  set size(value) {}
}
class Other {
  run() {}
}
`;

test("an outline has a tag, and a line for each definition but local variables", () => {
  const outline = project({ "auth.ts": AUTH }).kerf("outline", "auth.ts");
  expect(outline.stdout).toMatch(/^\[auth\.ts#\w{4}\]\n# outline, 16 lines, ~\d+ tokens\n/);
  expect(body(outline)).toEqual([
    "[3-13] export class Auth",
    "  [5] #secret()",
    "  [6-10] run(token: string): boolean",
    "  [11] get size()  #Auth.size~1",
    "  [12] set size(value)  #Auth.size~2",
    "[14-16] class Other",
    "  [15] run()",
  ]);
});

test("a symbol comes with its doc comment and decorators", () => {
  const p = project({ "auth.ts": AUTH, "README.md": "# Tool\n\n## Install\nRun it.\n\n## Use\nCall it.\n" });
  expect(p.kerf("read", "auth.ts#Auth").stdout).toContain("\n3:/** Checks tokens. */\n4:export class");
  expect(p.kerf("read", "auth.ts:Auth::run").stdout).toMatch(/\]\n6:[^]*\n10:.*\n$/);
  expect(body(p.kerf("read", "auth.ts#Auth.#secret"))).toEqual(["5:  #secret() {}"]);
  expect(body(p.kerf("read", "README.md#Install")).slice(0, 2)).toEqual(["3:## Install", "4:Run it."]);
});

test("an ambiguous symbol gives addresses that each select one definition", () => {
  const p = project({ "auth.ts": AUTH });
  for (const name of ["run", "size"]) {
    const read = p.kerf("read", `auth.ts#${name}`, "--json");
    expect([read.status, read.code]).toEqual([2, "ambiguous_symbol"]);
    const { results } = p.kerf("read", ...JSON.parse(read.stderr).error.details.candidates, "--json").json;
    expect(new Set(results.map(({ segments }) => segments[0].start_line)).size).toBe(2);
  }
  expect(p.kerf("read", "auth.ts#Auht", "auth.ts#1").stdout).toMatch(
    /symbol_not_found.*\n.*\n {2}auth\.ts#Auth {2}\[3-13\]/,
  );
});

test.each([
  ["a missing brace", "function a() {\n  if (x) {\n    y();\n}\nfunction b() {}\n"],
  ["conflict markers", "function a() {}\n<<<<<<< ours\nlet b = 1;\n=======\nlet b = 2;\n>>>>>>> theirs\n"],
])("with %s the outline says that it may be incomplete", (_, text) => {
  const p = project({ "a.ts": text });
  expect(p.kerf("outline", "a.ts").stdout).toContain("may be incomplete");
  expect(p.kerf("read", "a.ts#1").stdout).toContain("1:function a() {");
});

test("auto turns to the outline for a large file, or a small budget", () => {
  const make = (count) => repeat(count, (n) => `function f${n}(a) {\n${repeat(10, () => "  a = step(a, 1);")}}`);
  const p = project({ "large.js": make(100), "small.js": make(5) });
  expect(p.kerf("read", "large.js").stdout).toContain("# outline");
  expect(p.kerf("read", "small.js").stdout).toContain("]\n1:function f");
  expect(body(p.kerf("read", "small.js", "--budget", "150"))).toHaveLength(5);
});

test("signatures shrink before any definition is dropped", () => {
  const parameters = repeat(8, (n) => `argument${n}: ReadonlyArray<string>,`);
  const text = repeat(450, (n) => `export function operation${n}(${parameters}): void {}`);
  const { stdout } = project({ "a.ts": text }).kerf("outline", "a.ts", "--budget", "8000");
  expect(stdout.match(/export function operation\d+/g)).toHaveLength(450);
  expect(Buffer.byteLength(stdout)).toBeLessThan(28_000);
});

test("a long outline gives only names, several to a line, unless a budget or a part is asked for", () => {
  const method = (n) => `    def step${n}(self, first_argument, second_argument=None, *others):\n        pass`;
  const p = project({
    "a.py": `class Job:\n${repeat(100, method)}${method(0)}\nclass Empty: pass\ndef run(job): pass\n`,
  });
  const lines = p.kerf("outline", "a.py").stdout.trimEnd().split("\n");
  expect(lines[1]).toEndWith("names only; outline a part for more");
  expect(lines[2]).toBe("[1-203] class Job");
  expect(lines[3]).toStartWith("  [2-25] step0~1, step1, step2, ");
  expect(lines.slice(-3)).toEqual([
    "  [194-203] step96, step97, step98, step99, step0~2",
    "[204] class Empty",
    "[205] def run",
  ]);
  const whole = "def step7(self, first_argument, second_argument=None, *others)";
  expect(p.kerf("outline", "a.py#2-25").stdout).toContain(whole);
  expect(p.kerf("outline", "a.py", "--budget", "8000").stdout).toContain(whole);
  expect(p.kerf("outline", "a.py", "--json").stdout).toContain(whole);
});

test("a long outline names the few members of a class on its line", () => {
  const text = repeat(80, (n) => `class C${n} {\n  open(first, second, third) {}\n  close() {}\n}`);
  expect(project({ "a.js": text }).kerf("outline", "a.js").stdout).toContain(
    "\n[1-4] class C0: open, close\n[5-8] class C1: open, close\n",
  );
});

test("members are dropped before their classes", () => {
  const text = repeat(20, (n) => `class C${n} {\n${repeat(20, (m) => `  m${m}() {}`)}}`);
  const { stdout } = project({ "a.js": text }).kerf("outline", "a.js", "--budget", "400");
  expect(stdout.match(/^\[\d+-\d+\] .*C\d+$/gm)).toHaveLength(20);
  expect(stdout).toContain(`… ${400 - stdout.match(/^ {2}\[/gm).length} more definitions: kerf outline a.js#`);
  expect(estimateTokens(stdout)).toBeLessThanOrEqual(400);
});

test("20,000 functions keep to the budget, and the command given goes on from there", () => {
  const p = project({ "a.js": repeat(20_000, (n) => `function f${n}() {}`) });
  const { stdout } = p.kerf("read", "a.js");
  const [, more, address] = /… (\d+) more definitions: kerf outline (\S+)\n$/.exec(stdout);
  const shown = stdout.match(/^\[\d/gm).length;
  expect([shown + Number(more), Buffer.byteLength(stdout) < 28_000]).toEqual([20_000, true]);
  expect(body(p.kerf("outline", address))[0]).toEndWith(`f${shown}`);
});

test("files and directories share one call and one budget", () => {
  const p = project({ "auth.ts": AUTH, "lib/b.py": "def b():\n    pass\n" });
  const { stdout } = p.kerf("outline", "lib", "auth.ts", "none");
  expect(stdout.match(/\[map\]$|^# outline|^error\[\w+/gm)).toEqual(["[map]", "# outline", "error[file_not_found"]);
  expect(p.kerf("outline").stdout).toStartWith("# . (2 files) [map]");
  for (const paths of [["lib"], ["auth.ts"], ["lib", "auth.ts"]]) {
    const { json } = p.kerf("outline", ...paths, "--json");
    expect(v.parse(command.output(), json)).toEqual(json);
  }
});
