import { describe, expect, test } from "bun:test";
import * as v from "valibot";
import { command } from "../../src/commands/diff.ts";
import { staged } from "../support/staged.ts";

function reportOf(before, after) {
  return v.parse(command.output(), staged(before, after).kerf("diff", "--staged", "--json").json);
}

function named({ definitions }) {
  return definitions.map(({ change, also, old_id, id }) => [change, also, old_id, id].filter(Boolean).join(" ")).sort();
}

function sites({ left_behind }) {
  return left_behind.map(
    ({ definition, file, line, uncertain }) => `${definition} ${file}:${line}${uncertain ? "?" : ""}`,
  );
}

const total = (name, start = 0) => `export function ${name}(items: number[], tax: number) {
  let sum = ${start};
  for (const item of items) sum += item * (1 + tax);
  return Math.round(sum * 100) / 100;
}
`;

describe("definitions", () => {
  test("each kind of change is told once, at the smallest definition", () => {
    const before = `export class Cart {
  size() { return 1; }
  add(item) { return item; }
  clear() { return []; }
  tidy(a, b) { return a+b; }
}
export const limit = 5;
`;
    const after = `export class Cart {
  size() { const two = 2; return two; }
  add(item, count) { return item; }
  tidy(
    a,
    b,
  ) {
    return a + b;
  }
  has(item) { return false; }
}
export const limit = 6;
export class Bag { open() {} }
`;
    expect(named(reportOf({ "a.ts": before }, { "a.ts": after }))).toEqual([
      "added a.ts#Bag",
      "added a.ts#Cart.has",
      "body a.ts#Cart.size",
      "body a.ts#limit",
      "formatting a.ts#Cart.tidy",
      "removed a.ts#Cart.clear",
      "signature a.ts#Cart.add",
    ]);
  });

  test.each([
    ["renamed", { "a.ts": total("sumOf") }, "renamed a.ts#total a.ts#sumOf"],
    ["renamed and edited", { "a.ts": total("sumOf", 1) }, "renamed body a.ts#total a.ts#sumOf"],
    ["renamed to a part of its name", { "a.ts": total("t") }, "renamed a.ts#total a.ts#t"],
    ["moved", { "a.ts": "\n", "b.ts": `// other\n\n${total("total")}` }, "moved a.ts#total b.ts#total"],
  ])("a definition that was %s is not a removal and an addition", (_, after, expected) => {
    expect(named(reportOf({ "a.ts": total("total"), "b.ts": "// other\n" }, after))).toEqual([expected]);
  });

  test("an unrelated newcomer is not a rename", () => {
    const report = reportOf(
      { "a.ts": "export function one() { return 1; }\n" },
      { "a.ts": "export function two() { return 2; }\n" },
    );
    expect(named(report)).toEqual(["added a.ts#two", "removed a.ts#one"]);
  });

  test("a renamed file or class does not list what it holds", () => {
    const box = (name) => `export class ${name} {\n  open() { return 1; }\n  shut() { return 2; }\n}\n`;
    const report = reportOf(
      { "a.ts": total("total"), "c.ts": box("Box") },
      { "a.ts": null, "b.ts": total("total", 1), "c.ts": box("Crate") },
    );
    expect(named(report)).toEqual(["body b.ts#total", "renamed c.ts#Box c.ts#Crate"]);
  });

  test("a twin added in front does not shift the others", () => {
    const twins = (...types) => types.map((type) => `@show.register\ndef _(x: ${type}):\n    pass\n`).join("");
    const report = reportOf({ "a.py": twins("int", "long") }, { "a.py": twins("char", "int", "long") });
    expect(named(report)).toEqual(["added a.py#_~1"]);
  });

  test.each([
    ["indentation that carries meaning", "def f(xs):\n    for x in xs:\n        g(x)\n    h('a b')\n", "body"],
    ["a space in a string", "def f(xs):\n    for x in xs:\n        g(x)\n        h('a  b')\n", "body"],
    ["another indent width", "def f( xs ):\n  for x in xs:\n    g(x)\n\n    h('a b')\n", "formatting"],
  ])("%s", (_, after, expected) => {
    const before = "def f(xs):\n    for x in xs:\n        g(x)\n        h('a b')\n";
    expect(named(reportOf({ "a.py": before }, { "a.py": after }))).toEqual([`${expected} a.py#f`]);
  });
});

describe("call sites left behind", () => {
  const LIB = "export function gone() { return 1; }\nexport function scale(x: number) { return x; }\n";
  const SCALE = LIB.split("\n")[1] + "\n";

  test("a half-staged change is read from the index alone", () => {
    const user = 'import { gone, scale } from "./lib";\nexport function use() {\n  gone();\n  return scale(1);\n}\n';
    const app = staged(
      { "lib.ts": LIB, "use.ts": user },
      { "lib.ts": "export function scale(x: number, by: number) { return x * by; }\n" },
    );
    const clean = app.kerf("diff", "--staged").stdout;
    app.write({ "lib.ts": `${LIB}export function unstaged() {}\n`, "use.ts": "export function other() {}\n" });
    expect(app.kerf("diff", "--staged").stdout).toBe(clean);
    const untagged = clean.replaceAll(/^\[use\.ts#\w+\]$/gm, "use.ts");
    expect(untagged).toContain(`## Call sites left behind
lib.ts#gone (removed)
use.ts
1:import { gone, scale } from "./lib";
3:  gone();
lib.ts#scale (new signature)
use.ts
4:  return scale(1);
`);
    expect(app.kerf("commit-message").stdout).toContain(untagged);
  });

  test("a removal: aliases, shifted lines and new calls count; namesakes and repaired callers do not", () => {
    const calls = (from, name = "gone") => `import { ${name} } from "${from}";\ngone();\n`;
    const report = reportOf(
      {
        "lib.ts": LIB,
        "alias.ts": 'import { gone as g } from "./lib";\ng();\n',
        "shifted.ts": calls("./lib"),
        "repaired.ts": calls("./lib"),
        "outside.ts": calls("./lib"),
        "own.ts": "export function gone() {}\ngone();\nexport function f(x) { x.gone(); }\n",
        "package.ts": calls("left-pad"),
      },
      {
        "lib.ts": SCALE,
        "shifted.ts": `// note\n${calls("./lib")}`,
        "repaired.ts": calls("./own"),
        "outside.ts": calls("left-pad"),
        "fresh.ts": calls("./lib"),
        "member.ts": "export function h(x) { x.gone(); }\n",
      },
    );
    expect(sites(report)).toEqual(
      ["alias.ts:1", "alias.ts:2", "fresh.ts:1", "fresh.ts:2", "shifted.ts:2", "shifted.ts:3", "own.ts:3?"].map(
        (place) => `lib.ts#gone ${place}`,
      ),
    );
  });

  test("a function that is no longer exported leaves its importers behind", () => {
    const before = { "lib.ts": LIB, "use.ts": 'import { gone } from "./lib";\ngone();\n' };
    expect(sites(reportOf(before, { "lib.ts": LIB.replace("export ", "") }))).toEqual([
      "lib.ts#gone use.ts:1",
      "lib.ts#gone use.ts:2",
    ]);
  });

  test("the imports, re-exports and reads of a lost name are named", () => {
    const users = {
      "barrel.ts": 'export { gone, scale } from "./lib";\n',
      "reads.ts": 'import {\n  scale,\n  LIMIT,\n} from "./lib";\nexport const twice = LIMIT * 2;\n',
      "calls.ts": 'import { gone } from "./lib";\ngone();\n',
      "decoy.ts": 'import { scale } from "./lib";\nimport { gone } from "./own"; // LIMIT\n',
      "own.ts": "export function gone() {}\n",
      "repaired.ts": 'import { gone } from "./lib";\n',
      "reads.py": "from conf import KEPT, SIZE\nprint(SIZE)\n",
      "Use.java": "package app;\nimport util.Old;\nclass Use {}\n",
    };
    const libraries = {
      "lib.ts": `${LIB}export const LIMIT = 5;\n`,
      "conf.py": "KEPT = 1\nSIZE = 2\n",
      "util/Old.java": "package util;\npublic class Old {}\n",
    };
    const report = reportOf(
      { ...users, ...libraries },
      {
        "lib.ts": SCALE,
        "conf.py": "KEPT = 1\n",
        "util/Old.java": null,
        "repaired.ts": 'import { gone } from "./own";\n',
      },
    );
    expect(sites(report)).toEqual([
      "conf.py#SIZE reads.py:1",
      "conf.py#SIZE reads.py:2",
      "lib.ts#LIMIT reads.ts:3",
      "lib.ts#LIMIT reads.ts:5",
      "lib.ts#gone barrel.ts:1",
      "lib.ts#gone calls.ts:1",
      "lib.ts#gone calls.ts:2",
      "util/Old.java#Old Use.java:2",
    ]);
  });

  test.each([
    ["ts", 'import { gone } from "./lib";\n', LIB.split("\n")[0], 'export { gone } from "./home";\n'],
    ["ts", 'import { gone } from "./lib";\n', LIB.split("\n")[0], 'export * from "./home";\n'],
    ["py", "from lib import gone\n", "def gone():\n    return 1", "from home import gone\n"],
    ["py", "from lib import gone\n", "def gone():\n    return 1", "from home import *\n"],
  ])("an import stands if the old %s module hands the moved definition on", (type, user, code, handOn) => {
    const kept = `${type === "py" ? "#" : "//"} the library\n`.repeat(9) + "\n";
    const report = reportOf(
      { [`lib.${type}`]: `${kept}${code}\n`, [`use.${type}`]: user },
      { [`lib.${type}`]: kept + handOn, [`home.${type}`]: `${code}\n` },
    );
    expect(named(report)).toEqual([`moved lib.${type}#gone home.${type}#gone`]);
    expect(sites(report)).toEqual([]);
  });

  test.each([
    ["ts", "function f(a: string)", "function f(a: string, b?: number)", "optional_parameter"],
    [
      "ts",
      "function f(a: string)",
      "function f(\n  a: string,\n  b = g(1),\n  ...c: number[]\n)",
      "optional_parameter",
    ],
    ["ts", "function f()", "function f(b = 1)", "optional_parameter"],
    ["ts", "function f(a: string)", "function f(a: string, b: number)", "signature"],
    ["ts", "function f(a: string)", "function f(a: number, b?: number)", "signature"],
    ["ts", "function f(a: string)", "function f(a: string[], b?: number)", "signature"],
    ["ts", "function f(a: string)", "async function f(a: string, b?: number)", "signature"],
    ["ts", "function f(a = 1)", "function f(b = 2, a = 1)", "signature"],
    ["py", "def f(a)", "def f(a, *, b=1)", "optional_parameter"],
    ["py", "def f(a)", "def f(a, *, b)", "signature"],
  ])("%s: %j to %j leaves its calls as %s", (type, before, after, reason) => {
    const file = (head) => ({ [`a.${type}`]: `${head}${type === "py" ? ":\n    pass" : " {}"}\n\nf("x")\n` });
    expect(reportOf(file(before), file(after)).left_behind.map((site) => site.reason)).toEqual([reason]);
  });

  test("the callers of a deleted file's definitions are named", () => {
    const report = reportOf(
      { "lib.py": "def gone():\n    pass\n", "use.py": "from lib import gone\ngone()\n" },
      { "lib.py": null },
    );
    expect(sites(report)).toEqual(["lib.py#gone use.py:1", "lib.py#gone use.py:2"]);
  });

  test("a call that the change updated, on any of its lines, is not left behind", () => {
    const user = (more) => `import { scale } from "./lib";\nscale(1${more});\nscale(\n  2${more}\n);\nscale(3);\n`;
    const app = staged(
      { "lib.ts": SCALE, "use.ts": user("") },
      { "lib.ts": SCALE.replace("x: number", "x, by"), "use.ts": user(", 2") },
    );
    for (const paths of [[], ["lib.ts"]])
      expect(sites(app.kerf("diff", "--staged", "--json", ...paths).json)).toEqual(["lib.ts#scale use.ts:6"]);
  });

  test("the work tree and a range give the same sites", () => {
    const app = staged(
      { "lib.ts": LIB, "use.ts": 'import { gone } from "./lib";\n[1].map(gone);\n' },
      { "lib.ts": SCALE },
    );
    const expected = ["lib.ts#gone use.ts:1", "lib.ts#gone use.ts:2"];
    expect(sites(app.kerf("diff", "HEAD", "--json").json)).toEqual(expected);
    app.git("commit", "-qm", "remove");
    app.write({ "use.ts": "\n" });
    expect(sites(app.kerf("diff", "HEAD~1..HEAD", "--json").json)).toEqual(expected);
  });
});

test("the tests that reach a change are named, through callers too", () => {
  const spec = (name) => `import { ${name} } from "../lib";\ntest("${name} works", () => { ${name}(); });\n`;
  const lib = (value) =>
    `function inner() { return ${value}; }\nexport function outer() { return inner(); }\nexport function other() {}\n`;
  const report = reportOf(
    { "lib.ts": lib(1), "test/outer.test.ts": spec("outer"), "test/other.test.ts": spec("other") },
    { "lib.ts": lib(2) },
  );
  expect(report.tests.map(({ file }) => file)).toEqual(["test/outer.test.ts"]);
});
