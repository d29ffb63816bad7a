import { expect, test } from "bun:test";
import { refactoring } from "./support.ts";

test("each import keeps its style: quotes, extension, alias and folder", () => {
  const time = "import { pad } from './pad';\nexport const now = () => pad();\n";
  const p = refactoring({
    "tsconfig.json": '{"compilerOptions":{"paths":{"@/*":["./src/*"]}}}',
    "src/util/time.ts": time,
    "src/util/pad.ts": "export const pad = () => 1;\n",
    "src/a.ts": "import { now } from \"./util/time.js\";\r\nexport * from '@/util/time';\r\n",
    "src/b.js":
      'const t = require("./util/time");\nimport(`./util/time`);\njest.mock("./util/time");\n/** @type {import("./util/time").T} */\n',
    "src/other/c.ts": 'import "./time";\nconst text = \'import("../util/time")\';\n',
    "src/other/time.ts": "",
  });
  const printed = p.check(["move", "src/util/time.ts", "src/lib/clock.ts"], {
    "src/util/time.ts": null,
    "src/lib/clock.ts": time.replace("./pad", "../util/pad"),
    "src/a.ts": "import { now } from \"./lib/clock.js\";\r\nexport * from '@/lib/clock';\r\n",
    "src/b.js":
      'const t = require("./lib/clock");\nimport(`./lib/clock`);\njest.mock("./lib/clock");\n/** @type {import("./lib/clock").T} */\n',
  });
  expect(printed).toBe(
    "write ID: moved 1 file; updated src/a.ts, src/b.js\n" +
      "## may mean the old place\n[src/other/c.ts#TAG]\n2:const text = 'import(\"../util/time\")';\n",
  );
});

test("a folder moves with its assets, and imports inside it stay", () => {
  const inside = {
    "index.ts": 'export * from "./Button";\n',
    "Button.tsx": 'import "./b.css";\nimport x from "..";\n',
    "b.css": "a { background: url(../logo.png) }\n",
  };
  const at = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
  const p = refactoring({
    ...at("src/ui", inside),
    "src/logo.png": "\0\0",
    "src/index.ts": 'import "./ui";\nimport "./ui/b.css?inline";\n',
  });
  p.check(["move", "src/ui", "src/app/widgets"], {
    ...at("src/ui", { "index.ts": null, "Button.tsx": null, "b.css": null }),
    ...at("src/app/widgets", {
      ...inside,
      "Button.tsx": 'import "./b.css";\nimport x from "../..";\n',
      "b.css": "a { background: url(../../logo.png) }\n",
    }),
    "src/index.ts": 'import "./app/widgets";\nimport "./app/widgets/b.css?inline";\n',
  });
  p.kerf("move", "src/ui", "src/app/widgets");
  expect(p.run("test", "-e", "src/ui").status).toBe(1);
});

test("Vue and Svelte components are mended in their scripts and their markup", () => {
  const card =
    '<template><a href="./x"><img src="./a.png"></a></template>\n<script>\nimport x from "./x";\n</script>\n';
  const p = refactoring({
    "src/Card.vue": card,
    "src/a.png": "\0",
    "src/x.js": "",
    "src/App.vue": '<script setup>\nimport Card from "@/Card.vue";\n</script>\n',
    "src/Page.svelte": '<script>\nimport Card from "./Card.vue";\n</script>\n',
  });
  p.check(["move", "src/Card.vue", "src/ui"], {
    "src/Card.vue": null,
    "src/ui/Card.vue": card.replace("./a.png", "../a.png").replace('from "./x"', 'from "../x"'),
    "src/App.vue": '<script setup>\nimport Card from "@/ui/Card.vue";\n</script>\n',
    "src/Page.svelte": '<script>\nimport Card from "./ui/Card.vue";\n</script>\n',
  });
});

test("an import that the moved file would capture is spelled out", () => {
  const p = refactoring({ "a.ts": 'import "./store";\n', "store/index.ts": "", "b.ts": "" });
  p.check(["move", "b.ts", "store.ts"], { "b.ts": null, "store.ts": "", "a.ts": 'import "./store/index";\n' });
});

test("paths in settings and links follow, and an alias that follows leaves its imports alone", () => {
  const p = refactoring({
    "tsconfig.json": '{"compilerOptions":{"paths":{"@util/*":["./src/util/*"]}}}\n',
    "README.md": "See [time](src/util/time.ts), once in src/util.\n",
    "src/util/time.ts": "",
    "src/a.ts": 'import "@util/time";\n',
  });
  const printed = p.check(["move", "src/util", "src/lib"], {
    "tsconfig.json": '{"compilerOptions":{"paths":{"@util/*":["./src/lib/*"]}}}\n',
    "README.md": "See [time](src/lib/time.ts), once in src/util.\n",
    "src/util/time.ts": null,
    "src/lib/time.ts": "",
  });
  expect(printed).toContain("## rewritten outside imports\n[tsconfig.json#TAG]\n1:");
  expect(printed).toContain("note: comments or docs still name the old place in README.md");
});

test("in a subfolder, the destination starts where the source did", () => {
  const p = refactoring({ "src/a.ts": "", "lib/b.ts": "" }, { git: true });
  p.check(["move", "a.ts", "c.ts", { cwd: "src" }], { "src/a.ts": null, "src/c.ts": "" });
  p.check(["move", "a.ts", "lib/c.ts", { cwd: "src" }], { "src/a.ts": null, "lib/c.ts": "" });
  p.check(["move", ".", "../app", { cwd: "src" }], { "src/a.ts": null, "app/a.ts": "" });
  p.check(["move", "lib/b.ts", "c.ts", { cwd: "src" }], { "lib/b.ts": null, "c.ts": "" });
});

test("a Sass partial is named without its underscore and its extension", () => {
  const p = refactoring({
    "css/_colors.scss": '@use "./base";\n',
    "css/base.scss": "",
    "css/app.scss": '@use "colors";\n@use "sass:math";\n',
  });
  p.check(["move", "css/_colors.scss", "css/theme/"], {
    "css/_colors.scss": null,
    "css/theme/_colors.scss": '@use "../base";\n',
    "css/app.scss": '@use "theme/colors";\n@use "sass:math";\n',
  });
});

test("a script takes its declarations along", () => {
  const p = refactoring({ "a.js": "", "a.d.ts": "", "b.ts": 'import "./a";\n' });
  p.check(["move", "a.js", "lib/c.js"], {
    "a.js": null,
    "a.d.ts": null,
    "lib/c.js": "",
    "lib/c.d.ts": "",
    "b.ts": 'import "./lib/c";\n',
  });
});

test("what cannot be moved rightly is refused, and no byte changes", () => {
  const p = refactoring({
    "package.json": '{"name":"app","exports":{"./api":"./dist/api.js"}}',
    "src/api.ts": "",
    "src/a.ts": "",
    "src/b.ts": "",
    "src/hidden.ts": "",
    "src/broken.ts": "import { a, from './hidden' }} ((\n",
    "lib/a.rb": "",
    "lib/b.rb": "require_relative 'a'\n",
  });
  p.refuses(["move", "src/a.ts", "src/b.ts"], "file_exists");
  p.refuses(["move", "src/a.ts", "../a.ts"], "path_outside_root");
  p.refuses(["move", "src/a.ts", ".git/a.ts"], "protected_path");
  p.refuses(["move", "src/none.ts", "src/c.ts"], "file_not_found");
  p.refuses(["move", "src", "src/inner"], "invalid_argument");
  p.refuses(["move", "src/a.ts"], "invalid_argument");
  p.refuses(["move", "src/a.ts", "src/a.py"], "cannot_move");
  p.refuses(["move", "src/hidden.ts", "src/c.ts"], "syntax_error");
  expect(p.refuses(["move", "src/api.ts", "src/c.ts"], "cannot_move").stderr).toContain('published as "app/api"');
  const ruby = p.refuses(["move", "lib/a.rb", "lib/c.rb"], "cannot_move");
  expect(ruby.status).toBe(1);
  expect(ruby.stderr).toMatch(/would break 1 import\n.*\nlib\/b\.rb#1\n/);
  p.run("ln", "-s", "src/a.ts", "link.ts");
  p.refuses(["move", "src/a.ts", "src/c.ts"], "cannot_move");
});

test("in a write, a move stands beside edits and other moves, while a move under a header stays plain", () => {
  const p = refactoring({ "a.ts": 'import "./b";\nold();\n', "b.ts": 'import "./c";\n', "c.ts": "" });
  p.check(["write", `${p.header("a.ts")}@@ replace 2\nfresh();\n@@ move b.ts -> x/\n@@ move c.ts x/d.ts\n`], {
    "a.ts": 'import "./x/b";\nfresh();\n',
    "b.ts": null,
    "c.ts": null,
    "x/b.ts": 'import "./d";\n',
    "x/d.ts": "",
  });
  p.check(["write", '{"op":"move","sources":["c.ts"],"destination":"d.ts"}'], {
    "c.ts": null,
    "d.ts": "",
    "b.ts": 'import "./d";\n',
  });
  p.check(["write", `${p.header("c.ts")}@@ move d e.ts\n`], { "c.ts": null, "d e.ts": "" });
});

const UTIL = `import { a, b } from "./dep";

const LIMIT = 3;

/** Doubles. */
export function twice(n: number): Row {
  return a(n * LIMIT);
}

export function other() {
  return b();
}

export interface Row {}
`;

test("a definition takes its comment and imports, and its users join an import that they have", () => {
  const p = refactoring({
    "util.ts": UTIL,
    "dep.ts": "export const a = 1, b = 2;\n",
    "lib/math.ts": "export const one = 1;\n",
    "x.ts": "import { one } from './lib/math'\nimport { other, twice as double } from './util'\n",
    "y.ts": 'import * as util from "./util";\nutil.twice(1);\n',
    "all.ts": 'export * from "./util";\n',
    "z.ts": 'import { twice } from "./all";\n',
  });
  const printed = p.check(["move", "util.ts#twice", "lib/math.ts"], {
    "util.ts":
      'import { b } from "./dep";\n\nexport const LIMIT = 3;\n\nexport function other() {\n  return b();\n}\n\nexport interface Row {}\n',
    "lib/math.ts":
      'import type { Row } from "../util";\nimport { a } from "../dep";\nimport { LIMIT } from "../util";\n\nexport const one = 1;\n\n/** Doubles. */\nexport function twice(n: number): Row {\n  return a(n * LIMIT);\n}\n',
    "x.ts": "import { one, twice as double } from './lib/math'\nimport { other } from './util'\n",
    "y.ts": 'import { twice } from "./lib/math";\ntwice(1);\n',
    "all.ts": 'export * from "./util";\nexport { twice } from "./lib/math";\n',
  });
  expect(printed).toContain("note: util.ts no longer imports a\n");
});

test("definitions go to a new file with their overloads, and the old one imports what it still uses", () => {
  const moved = "function f(a: string): void;\nfunction f(a: unknown) {\n  g();\n}\n\nfunction g() {}\n";
  const p = refactoring({ "a.ts": `${moved}\nexport const x = f("");\n` });
  p.check(["move", "a.ts#f,g", "b.ts"], {
    "a.ts": 'import { f } from "./b";\n\nexport const x = f("");\n',
    "b.ts": moved.replaceAll("function f", "export function f"),
  });
});

test("a definition lands above the code that needs it as the module loads", () => {
  const p = refactoring({
    "a.ts": "export class Base {}\nexport const keep = 1;\n",
    "b.ts": 'import { Base } from "./a";\n\nexport class Sub extends Base {}\n',
  });
  p.check(["move", "a.ts#Base", "b.ts"], {
    "a.ts": "export const keep = 1;\n",
    "b.ts": "export class Base {}\n\nexport class Sub extends Base {}\n",
  });
});

test("a component takes its directive, its JSX factory and an import's attributes", () => {
  const head = '"use client";\n\nimport React from "react";\nimport data from "./d.json" with { type: "json" };\n';
  const view = "export default function View() {\n  return <p {...{ data }} />;\n}\n";
  const p = refactoring({
    "a.tsx": `${head}\n${view}\nexport const keep = 1;\n`,
    "d.json": "{}",
    "u.tsx": 'import Page, { keep } from "./a";\n',
  });
  p.check(["move", "a.tsx#View", "b.tsx"], {
    "a.tsx": '"use client";\n\nexport const keep = 1;\n',
    "b.tsx": `"use client";\n\nimport data from "./d.json" with { type: "json" };\nimport React from "react";\n\n${view}`,
    "u.tsx": 'import { keep } from "./a";\nimport Page from "./b";\n',
  });
});

test("a name is used inside an object that has a key of that name", () => {
  const pack = "export function pack() {\n  return { size: size + 1, more: { size } };\n}\n";
  const head = 'import { size } from "./size";\n\n';
  const p = refactoring({ "a.ts": `${head}${pack}\nexport const keep = 1;\n`, "size.ts": "export const size = 1;\n" });
  p.check(["move", "a.ts#pack", "b.ts"], { "a.ts": "export const keep = 1;\n", "b.ts": head + pack });
});

test("CommonJS stays CommonJS", () => {
  const p = refactoring({
    "a.js":
      '"use strict";\n\nconst fs = require("fs");\n\nfunction read() {\n  return fs;\n}\n\nfunction keep() {}\n\nmodule.exports = { read, keep };\n',
    "u.js": 'const { read, keep } = require("./a");\n',
  });
  p.check(["move", "a.js#read", "b.js"], {
    "a.js": '"use strict";\n\nfunction keep() {}\n\nmodule.exports = { keep };\n',
    "b.js":
      '"use strict";\n\nconst fs = require("fs");\n\nfunction read() {\n  return fs;\n}\n\nmodule.exports = { read };\n',
    "u.js": 'const { keep } = require("./a");\nconst { read } = require("./b");\n',
  });
});

test("a module that is loaded as a whole goes on offering the name", () => {
  const p = refactoring({ "a.ts": "export const f = 1;\n", "u.ts": 'import("./a").then((m) => m.f);\n' });
  p.check(["move", "a.ts#f", "b.ts"], { "a.ts": 'export { f } from "./b";\n', "b.ts": "export const f = 1;\n" });
});

test.each([
  ["a name that is taken", "export function f() {}\n", "const f = 1;\n", "means something else"],
  [
    "a global that would be hidden",
    "export const f = () => fetch('');\n",
    "export const fetch = 1;\n",
    "means something else",
  ],
  ["a variable that would be assigned across", "let n = 0;\nexport function f() { n++; }\n", "", "assigns to n"],
  [
    "a circle that matters at load",
    "export class A {}\nexport class f extends A {}\nexport const g = () => new f();\n",
    "",
    "circle",
  ],
  ["a shared declaration", "export const f = 1, g = 2;\n", "", "declared together"],
  ["a member", "export class A { f() {} }\n", "", "not at the top level"],
])("moving a definition is refused for %s", (_, a, b, reason) => {
  expect(refactoring({ "a.ts": a, "b.ts": b }).refuses(["move", "a.ts#f", "b.ts"], "cannot_move").stderr).toContain(
    reason,
  );
});

test("many updated files are only counted", () => {
  const users = Object.fromEntries(Array.from({ length: 11 }, (_, n) => [`u${n}.ts`, 'import "./a";\n']));
  expect(refactoring({ "a.ts": "", ...users }).kerf("move", "a.ts", "b.ts").stdout).toEndWith(
    "; updated 11 other files\n",
  );
});

test("a pattern in exports that no longer publishes a file under its name is shown", () => {
  const p = refactoring({
    "package.json": '{\n  "name": "app",\n  "exports": {\n    "./utils/*": "./dist/utils/*.js"\n  }\n}\n',
    "src/utils/time.ts": "export const now = 1;\n",
    "src/time.ts": "export const own = 1;\n",
  });
  const moved = (from, to) => p.check(["move", from, to], { [from]: null, [to]: p.text(from) });
  expect(moved("src/utils/time.ts", "src/utils/clock/time.ts")).toEndWith(
    '## no longer publishes "app/utils/time"\n[package.json#TAG]\n4:    "./utils/*": "./dist/utils/*.js"\n',
  );
  expect(moved("src/time.ts", "src/clock.ts")).not.toContain("publishes");
});

test("a path in a regular expression is shown", () => {
  const p = refactoring({ "util/time.ts": "", "jest.config.js": "export const skip = /util\\/time/;\n" });
  expect(p.kerf("move", "util/time.ts", "lib/").stdout).toMatch(/may mean the old place\n\[jest.config.js#\w+\]\n1:/);
});

test("moves that meet in a path are made in order, and a destination is told where it was not spelled out", () => {
  const p = refactoring({ "a.ts": "export const a = 1;\n", "b.ts": 'import { a } from "./a";\nexport const b = a;\n' });
  const printed = p.check(["write", "@@ move a.ts -> lib\n@@ move lib/a.ts -> lib/c.ts\n"], {
    "a.ts": null,
    "lib/c.ts": "export const a = 1;\n",
    "b.ts": 'import { a } from "./lib/c";\nexport const b = a;\n',
  });
  expect(printed).toBe("write ID: moved a.ts to lib/a.ts; updated b.ts\nmoved 1 file; updated b.ts\n");
});

test.each([
  "export class f {\n  size = size;\n}\n",
  "export interface f {\n  size: size;\n}\n",
  "export function f(size: size) {\n  return size;\n}\n",
])("an import is needed where a namesake does not hide it: %j", (code) => {
  const [imports, other] = ['import { size } from "./size";\n\n', "export function g(size) {\n  return size;\n}\n"];
  const p = refactoring({ "size.ts": "export class size {}\n", "a.ts": `${imports}${code}\n${other}` });
  p.check(["move", "a.ts#f", "b.ts"], { "a.ts": other, "b.ts": imports + code });
});

test("moved code that asks for its own place, or leaves a directive, is pointed out", () => {
  const p = refactoring({
    "lib/a.ts":
      '"use client";\nexport const f = () => __dirname;\nexport const g = () => new URL("./a.ts", import.meta.url);\n',
    "lib/b.ts": "export const x = 1;\n",
    "c.ts": '"use client";\nexport const y = 1;\n',
  });
  const notes = (...words) => p.kerf("move", ...words, "--dry-run").stdout.match(/^note: .*/gm);
  expect(notes("lib/a.ts#f", "c.ts")).toEqual(["note: the moved code depends on where the file is"]);
  expect(notes("lib/a.ts#f", "lib/b.ts")).toEqual(['note: the moved code is no longer under "use client"']);
  expect(notes("lib/a.ts#g", "c.ts")).toBeNull();
});

test('a definition neither leaves "use server" nor comes under it', () => {
  const p = refactoring({
    "a.ts": '"use server";\nexport async function f() {}\n',
    "b.ts": "export async function g() {}\n",
  });
  p.refuses(["move", "a.ts#f", "b.ts"], "cannot_move");
  p.refuses(["move", "b.ts#g", "a.ts"], "cannot_move");
});

test("a new export may not meet a namesake through export *", () => {
  const p = refactoring({
    "a.ts": "function helper() {}\nexport const f = () => helper();\n",
    "c.ts": "export function helper() {}\n",
    "d.ts": "export const f = 1;\n",
    "e.ts": "export const e = 1;\n",
    "index.ts": 'export * from "./a";\nexport * from "./more";\n',
    "more.ts": 'export * from "./c";\n',
    "other.ts": 'export * from "./d";\nexport * from "./e";\n',
  });
  expect(p.refuses(["move", "a.ts#f", "b.ts"], "cannot_move").stderr).toContain("c.ts#helper");
  expect(p.refuses(["move", "a.ts#f,helper", "e.ts"], "cannot_move").stderr).toContain("d.ts#f");
  expect(p.kerf("move", "a.ts#f,helper", "b.ts").stderr).toBe("");
});

test("in CommonJS, what reads a variable that changes does not leave it, since require gives a copy", () => {
  const state = "let count = 0;\nfunction bump() { count++; }\nfunction current() { return count; }\n";
  const p = refactoring({ "state.js": `${state}module.exports = { bump, current };\n` });
  for (const moved of ["current", "count,bump"]) p.refuses(["move", `state.js#${moved}`, "report.js"], "cannot_move");
});

test("a definition that is exported under another name is imported back", () => {
  refactoring({ "a.ts": "function own() {}\nexport { own as default };\n" }).check(["move", "a.ts#own", "b.ts"], {
    "a.ts": 'import { own } from "./b";\n\nexport { own as default };\n',
    "b.ts": "export function own() {}\n",
  });
});

test("a new import goes above a statement that is now exported", () => {
  const p = refactoring({
    "a.ts": 'import { x } from "./x";\ntype Id = string;\ninterface Row { id: Id }\nexport const row: Row = x;\n',
    "x.ts": "export const x = { id: '' };\n",
  });
  expect(p.kerf("move", "a.ts#Row", "b.ts").status).toBe(0);
  expect(p.kerf("read", "a.ts").stdout).toMatch(
    /^\d:import type \{ Row \} from "\.\/b";\n\d:export type Id = string;$/m,
  );
});

test("a subpath import that becomes relative gets the extension that Node needs", () => {
  refactoring({
    "package.json": '{"type":"module","imports":{"#lib/*":"./lib/*.js"}}',
    "lib/b.js": "export const b = 1;\n",
    "main.js": 'import { b } from "#lib/b";\n',
  }).check(["move", "lib/b.js", "other/b.js"], {
    "lib/b.js": null,
    "other/b.js": "export const b = 1;\n",
    "main.js": 'import { b } from "./other/b.js";\n',
  });
});

test("a file that leaves what its package publishes is not imported by the package's name", () => {
  const self = refactoring({
    "package.json": '{"private":true,"workspaces":["core","web"]}\n',
    "core/package.json": '{"name":"core","type":"module","exports":{"./utils/*":"./src/utils/*.js"}}\n',
    "core/src/utils/fmt.js": "export const one = 1;\n",
    "web/package.json": '{"name":"web","type":"module"}\n',
    "web/main.js": 'import { one } from "core/utils/fmt";\n',
  });
  self.check(["move", "core/src/utils/fmt.js", "core/src/fmt.js"], {
    "core/src/utils/fmt.js": null,
    "core/src/fmt.js": "export const one = 1;\n",
    "web/main.js": 'import { one } from "../core/src/fmt.js";\n',
  });
});

test.each([
  [
    "a barrel",
    "",
    { "index.js": 'module.exports.user = require("./user");\n', "main.js": 'require("./index").user.create();\n' },
  ],
  ["the module's own exports", "function make() { return module.exports.create(); }\n", {}],
])("a CommonJS module goes on offering a name that is reached through %s", (_, more, others) => {
  const p = refactoring({ "user.js": `function create() {}\n${more}module.exports = { create };\n`, ...others });
  expect(p.kerf("move", "user.js#create", "create.js").status).toBe(0);
  expect(p.run(process.execPath, "-e", 'require("./user").create()').status).toBe(0);
});

test("code that uses its own module's exports stays there", () => {
  const p = refactoring({
    "a.js": "function f() {}\nfunction g() { return module.exports.f(); }\nmodule.exports = { f, g };\n",
  });
  expect(p.refuses(["move", "a.js#g", "b.js"], "cannot_move").stderr).toContain("a.js#2 uses module.exports");
  const local = refactoring({ "a.js": "function g(exports) { return exports.f; }\nmodule.exports = { g };\n" });
  expect(local.kerf("move", "a.js#g", "b.js").status).toBe(0);
});

test("a path that is joined from a file's own place is shown", () => {
  const p = refactoring({
    "lib/cmds/start.js": "module.exports = 1;\n",
    "lib/run.js": 'require(path.join(__dirname, "cmds", "start"));\nconsole.log("cmds", "start");\n',
  });
  for (const paths of [
    ["lib/cmds", "lib/commands"],
    ["lib/cmds/start.js", "lib/start.js"],
  ]) {
    const { stdout } = p.kerf("move", ...paths);
    expect(stdout).toMatch(/may mean the old place[^]*1:require/);
    expect(stdout).not.toContain("2:console");
    p.kerf("undo");
  }
});
