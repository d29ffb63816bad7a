/** Large and odd input that is still real code: the answer is right, and no file is skipped without a word. */
import { describe, expect, test } from "bun:test";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { project } from "../support/project.ts";

const TARGET = "export function target() {}\n";
/** A loaded machine must not turn a large file into a skipped one. */
const env = { KERF_PARSE_TIMEOUT: "120" };

const repeat = (count, line, between = "\n") => Array.from({ length: count }, (_, i) => line(i)).join(between);

function graphOf(files) {
  const { status, json, stderr } = project(files).kerf("graph", { env });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const from = (source, kind = "calls") =>
    json.edges.filter((edge) => edge.source === source && edge.kind === kind).map(({ target }) => target);
  return { ...json, from };
}

describe("a name that is bound many times", () => {
  test("twins are all symbols, and a call of them is never sure", () => {
    const { nodes, edges } = graphOf({ "a.ts": repeat(1000, () => "function f() { f(); }") });
    expect(nodes.at(-1).id).toBe("a.ts#f~1000");
    const sureness = edges.filter(({ kind }) => kind === "calls").map(({ confidence }) => confidence);
    expect(new Set(sureness)).toEqual(new Set(["uncertain"]));
  });

  test("a variable holds what was last assigned to it", () => {
    const types = "class A:\n  def m(self): ...\nclass B:\n  def m(self): ...\n";
    const others = repeat(1000, () => "  x = A()");
    const { from } = graphOf({ "a.py": `${types}def run():\n${others}\n  x = B()\n  x.m()\n${others}\n` });
    expect(from("a.py#run").filter((id) => id.endsWith(".m"))).toEqual(["a.py#B.m"]);
  });

  test("of many classes with one method, only subtypes may run in its place", () => {
    const others = repeat(300, (i) => `class Other${i} { m() {} }`);
    const code = "class A { m() {} }\nclass B extends A { m() {} }\nfunction run(a: A) { a.m(); }";
    expect(graphOf({ "a.ts": `${others}\n${code}` }).from("a.ts#run")).toEqual(["a.ts#A.m", "a.ts#B.m"]);
  });
});

test("one statement may declare thousands of names", () => {
  const { nodes } = graphOf({
    "a.ts": `export const { ${repeat(2000, (i) => `a${i}`, ", ")} } = load();`,
    "B.java": `class B { int ${repeat(2000, (i) => `b${i}`, ", ")}; }`,
  });
  expect(nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(["a.ts#a1999", "B.java#B.b1999"]));
});

test("a long line of bases still gives each method the one that it overrides", () => {
  const line = repeat(400, (i) => `class A${i + 1}(A${i}):\n  def m(self): super().m()`);
  const { from } = graphOf({ "a.py": `class A0:\n  def m(self): ...\n${line}\n` });
  expect(from("a.py#A400.m", "overrides")).toEqual(["a.py#A399.m"]);
  expect(from("a.py#A400.m")).toContain("a.py#A399.m");
});

test("a wide barrel passes on names from its modules, and from barrels among them", () => {
  const modules = Array.from({ length: 100 }, (_, i) => [`m${i}.ts`, `export function f${i}() {}`]);
  const { from } = graphOf({
    ...Object.fromEntries(modules),
    "a.ts": TARGET,
    "inner.ts": 'export * from "./a";',
    "index.ts": `${repeat(100, (i) => `export * from "./m${i}";`)}\nexport * from "./inner";`,
    "use.ts": 'import { f77, target } from "./index";\nfunction run() {\n  f77();\n  target();\n}',
  });
  expect(from("use.ts#run").sort()).toEqual(["a.ts#target", "m77.ts#f77"]);
});

test("callers are found at the end of a long chain of aliases", () => {
  const chain = repeat(3000, (i) => `const a${i + 1} = a${i};`);
  const here = project({ "a.ts": `${TARGET}const a0 = target;\n${chain}\nfunction far() { a3000(); }` });
  expect(here.kerf("deps", "a.ts#target", "--json", { env }).stdout).toContain("a.ts#far");
});

test("a minified bundle keeps its own edges, and no guess leads into it or out of it", () => {
  const { from } = graphOf({
    "a.ts": `${TARGET}function run(x) { x.own(); }`,
    "bundle.js": `class K{own(){}}${repeat(200, (i) => `function f${i}(){target();f0()}`, "")}`,
  });
  const inProject = (id) => from(id).filter((target) => target.includes("#"));
  expect(inProject("a.ts#run")).toEqual([]);
  expect(inProject("bundle.js#f9")).toEqual(["bundle.js#f0"]);
});

test("a file too large to read is named wherever callers are listed, since it may hold one", () => {
  const here = project({ "a.ts": TARGET, "huge.ts": "target();\n" });
  truncateSync(join(here.root, "huge.ts"), 65 * 2 ** 20);
  expect(here.kerf("deps", "a.ts#target").stdout).toContain("huge.ts was not analysed");
});

test("names that every object has are names like any other", () => {
  const names = ["constructor", "__proto__", "toString", "hasOwnProperty"];
  const { from } = graphOf({
    "a.py": `${names.map((name) => `def ${name}(): ...\n`).join("")}def run():\n${names.map((name) => `  ${name}()\n`).join("")}`,
  });
  expect(from("a.py#run").sort()).toEqual(names.map((name) => `a.py#${name}`).sort());
});

describe("nesting", () => {
  const nested = (depth) => `${repeat(depth, () => "function f() {")}\ntarget();\n${"}".repeat(depth)}\n${TARGET}`;

  test("is followed up to the limit, and in blocks beyond it", () => {
    const blocks = `${TARGET}function run() {${repeat(2000, () => "if (a) {")} target(); ${"}".repeat(2000)}}`;
    const { from } = graphOf({ "a.ts": nested(500), "b.ts": blocks });
    expect(from(`a.ts#${repeat(500, () => "f", ".")}`)).toEqual(["a.ts#target"]);
    expect(from("b.ts#run")).toEqual(["b.ts#target"]);
  });

  test("past the limit costs that file alone, which is named", () => {
    const { status, json, stderr } = project({ "a.ts": TARGET, "deep.ts": nested(501) }).kerf("graph", { env });
    expect(status).toBe(0);
    expect(json.nodes.map(({ id }) => id)).toEqual(["a.ts", "a.ts#target", "deep.ts"]);
    expect(stderr).toContain("deep.ts was not analysed: it nests functions, types or objects over 500 deep");
  });

  test("in an import's path has a limit too", () => {
    const { status, stderr } = project({ "a.py": `import ${repeat(30_000, () => "a", ".")}\n` }).kerf("graph", { env });
    expect(status).toBe(0);
    expect(stderr).toContain("a.py was not analysed: it imports a name of over 500 parts");
  });
});
