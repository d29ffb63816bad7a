/** A cache may only make an answer faster, and a lazy answer must be the whole graph's. */
import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../../scripts/random.ts";
import { cachedEntryCount, cacheFiles } from "../support/cache.ts";
import { parseFixture } from "../support/fixture.ts";
import { KERF, project, scratch } from "../support/project.ts";

const FIXTURES = join(import.meta.dir, "../languages/fixtures");

/** Modules that call, alias, re-export and extend each other at random, with few names so that many collide. */
function randomProject(seed) {
  const random = seeded(seed);
  const name = () => random.pick(["save", "load", "run"]);
  const files = {};
  for (let index = 0; index < 8; index++) {
    const other = () => `./m${random.below(8)}`;
    files[`m${index}.ts`] = [
      `import first, { ${name()} as alias, Box as Base } from "${other()}";`,
      `import * as all from "${other()}";`,
      random.chance(0.5) ? `export * from "${other()}";` : `export { ${name()} as renamed${index} } from "${other()}";`,
      `export class Box ${random.chance(0.6) ? "extends Base " : ""}{ ${name()}(x) { this.${name()}(); x.${name()}(); return new Base(); } }`,
      `export function ${name()}() { alias(); first(); all.renamed${random.below(8)}(); return all.${name()}; }`,
      `export const kept${index} = ${random.pick(["alias", "first", "new Box()", `all.kept${random.below(8)}`])};`,
      `export default ${random.pick(["alias", "function () {}", "Box"])};`,
      `kept${index}(); new Box().${name()}().${name()}(); [1].map(all.kept${random.below(8)});`,
    ].join("\n");
  }
  return files;
}

/** So little that facts are released after nearly every file. */
const RELEASING = { env: { KERF_GRAPH_MEMORY: "0.001" } };

function expectLazyEqualsWhole(files, seed, count) {
  const here = project(files);
  const whole = here.kerf("graph").json;
  expect(here.kerf("graph", RELEASING).json).toEqual(whole);
  const random = seeded(seed);
  const edgesAt = ({ edges }, id) =>
    edges
      .filter(({ kind, source, target }) => kind !== "contains" && (source === id || target === id))
      .map((edge) => JSON.stringify(edge))
      .sort();
  const targets = new Set(whole.edges.flatMap(({ kind, target }) => (kind === "contains" ? [] : [target])));
  const pool = whole.nodes.filter(({ id }) => targets.has(id));
  for (let trial = 0; trial < count && pool.length > 0; trial++) {
    const [{ id }] = pool.splice(random.below(pool.length), 1);
    expect({ id, edges: edgesAt(here.kerf("graph", "--", id).json, id) }).toEqual({ id, edges: edgesAt(whole, id) });
  }
}

test.each([1, 2, 3, 4])("lazy answers equal the whole graph's in random project %d", (seed) => {
  expectLazyEqualsWhole(randomProject(seed), seed, 20);
});

test("a file that is asked for few of its many names, or for all, gives what it gives the whole graph", () => {
  const names = Array.from({ length: 60 }, (_, index) => `Step${index}`);
  const calls = (some) => some.map((name) => `\tsteps.${name}()\n`).join("");
  const unused = names.map((name) => `func own${name}() {}\n`).join("");
  const here = project({
    "go.mod": "module example.com/app\n",
    "lib/steps.go": `package steps\n${names.map((name) => `func ${name}() {}\n`).join("")}`,
    // The import has a name only once the package's own is known.
    "main.go": `package main\nimport "example.com/app/lib"\n${unused}func few() {\n${calls(names.slice(-2))}}\nfunc all() {\n${calls(names)}}\n`,
  });
  const called = (...words) =>
    here
      .kerf("graph", ...words)
      .json.edges.flatMap(({ kind, source, target }) => (kind === "calls" ? `${source} ${target}` : []));
  const edges = (caller, some) => some.map((name) => `main.go#${caller} lib/steps.go#${name}`);
  expect(called()).toEqual([...edges("few", names.slice(-2)), ...edges("all", names)]);
  expect(called("main.go#few")).toEqual(edges("few", names.slice(-2)));
  expect(called("main.go#all")).toEqual(edges("all", names));
  expect(called("lib/steps.go#Step0")).toEqual(edges("all", ["Step0"]));
});

test("an enumerator tells overloads apart in the whole graph too, beside a field of its name", () => {
  const here = project({
    "ids.hpp": "enum Id { PATH };\n",
    "other.hpp": "struct Other { long PATH; };\n",
    "drop.hpp": '#include "ids.hpp"\n#include "other.hpp"\nvoid drop(Id id) {}\nvoid drop(const char *name) {}\n',
    "main.cpp": '#include "drop.hpp"\nvoid reset() { drop(PATH); }\n',
  });
  for (const words of [[], ["main.cpp#reset"]])
    expect(here.kerf("graph", ...words).json.edges.filter(({ kind }) => kind === "calls")).toMatchObject([
      { target: "drop.hpp#drop~1", confidence: "certain" },
    ]);
});

test.each(readdirSync(FIXTURES))("lazy answers equal the whole graph's in the fixtures of %s", (folder) => {
  for (const name of readdirSync(join(FIXTURES, folder))) {
    expectLazyEqualsWhole(
      parseFixture(readFileSync(join(FIXTURES, folder, name), "utf8")).files,
      1,
      Number(process.env.KERF_TEST_NODES ?? 6),
    );
  }
});

test.each([5, 6])("cold, warm, stale, corrupt and unwritable caches give the same bytes (seed %d)", (seed) => {
  const random = seeded(seed);
  const here = project(randomProject(seed));
  const answers = (env) =>
    [
      ["graph"],
      ["deps", "m1.ts#Box"],
      ["slice", "--symbol", "m2.ts#Box", "--mode", "upstream"],
      ["outline", "m3.ts", "--json"],
    ].map((words) =>
      here
        .kerf(...words, { env })
        .stdout.replace(/"tag":("\w+"|null),|"used_estimated_tokens":\d+|,?"no tags[^"]*"/g, ""),
    );
  const env = { KERF_CACHE_DIR: scratch() };
  answers(env);

  // Rewritten with the same size and time, so that only the content tells.
  const { atime, mtime } = statSync(here.path("m1.ts"));
  here.write({ "m1.ts": here.text("m1.ts").replace("alias(); first();", "first(); first();") });
  utimesSync(here.path("m1.ts"), atime, mtime);
  const cold = answers({ KERF_CACHE_DIR: scratch() });
  expect(cold[0]).toContain('"calls"');
  expect(answers(env)).toEqual(cold);
  expect(answers(env)).toEqual(cold);

  const entries = cacheFiles(env.KERF_CACHE_DIR);
  const contents = entries.map((path) => readFileSync(path));
  for (const [index, path] of entries.entries()) {
    const damage = random.below(3);
    if (damage === 0) truncateSync(path, random.below(contents[index].length));
    else if (damage === 1) writeFileSync(path, contents[(index + 1) % entries.length]);
    else writeFileSync(path, contents[index].toString("latin1").replaceAll('"save"', '"sale"'), "latin1");
  }
  expect(answers(env)).toEqual(cold);

  const blocked = join(here.path("m0.ts"), "below-a-file");
  // With nowhere to store a snapshot, lines come under a path and not a tag.
  const untagged = cold.map((answer) => answer.replace(/^\[(.*)#\w+\]$/gm, "$1"));
  expect(answers({ KERF_CACHE_DIR: blocked, HOME: blocked, TMPDIR: blocked })).toEqual(untagged);
});

test.each(["0.001", "0.05", "0.2"])(
  "the graph and the maps are the same in %s MB, with no cache to fall back on",
  (size) => {
    const copies = Array.from({ length: 6 }, (_, copy) =>
      Object.entries(randomProject(copy)).map(([path, text]) => [`p${copy}/${path}`, text]),
    );
    const here = project({ ...Object.fromEntries(copies.flat()), "p0/broken.ts": "function (" });
    const answers = (env) =>
      [["graph"], ["outline", "."]]
        .map((words) => here.kerf(...words, { env }))
        .map(({ stdout, stderr }) => stdout + stderr);
    const [graph, map] = answers({});
    expect([graph, map]).toEqual([
      expect.stringContaining("p0/broken.ts has a syntax"),
      expect.stringContaining("used by"),
    ]);
    const blocked = join(here.path("p0/m0.ts"), "below-a-file");
    expect(answers({ KERF_GRAPH_MEMORY: size, KERF_CACHE_DIR: blocked, HOME: blocked })).toEqual([graph, map]);
    const nowhere = { KERF_CACHE_DIR: blocked, HOME: blocked, TMPDIR: blocked };
    expect(answers({ KERF_GRAPH_MEMORY: size, ...nowhere })).toEqual([graph, map]);
  },
);

test("files that are emptied while the graph is printed change nothing in it, though their facts were released", () => {
  // More nodes than a pipe holds, so no edge is made before the first bytes have been read.
  const padding = Array.from({ length: 8000 }, (_, index) => `int padding${index};\n`).join("");
  const files = {
    "a.c": padding,
    "log.h": "#define LOG(x) x\n",
    "use.c": '#include "log.h"\nvoid use(void) { LOG(1); }\n',
  };
  const here = project({ ...files, "other/log.h": files["log.h"] });
  const expected = here.kerf("graph").stdout;
  expect(expected).toContain('"target":"log.h#LOG"');
  const emptying = `"$0" graph | { head -c 1; : > use.c; : > log.h; cat; }`;
  expect(here.run("sh", "-c", emptying, KERF, RELEASING).stdout).toBe(expected);
});

test("processes that fill one cache at once agree", async () => {
  const here = project(randomProject(7));
  const env = { KERF_CACHE_DIR: scratch() };
  const results = await Promise.all(Array.from({ length: 6 }, () => here.kerfAsync("graph", { env })));
  expect(new Set([...results, here.kerf("graph", { env })].map(({ stdout }) => stdout)).size).toBe(1);
  expect(results[0].json.nodes.length).toBeGreaterThan(30);
});

test("a question parses only the files that it needs, and another worktree reuses them", () => {
  const files = Object.fromEntries(
    Array.from({ length: 30 }, (_, index) => [`m${index}.py`, `def f${index}():\n    pass\n`]),
  );
  const env = { KERF_CACHE_DIR: scratch() };
  for (const copy of [1, 2]) {
    const here = project({ ...files, "app.py": "from m3 import f3\nf3()\n" });
    expect(here.kerf("slice", "--symbol", "f3", { env }).json.relationships).toHaveLength(1);
    // The facts of two files, and where each has the anchor's name.
    expect({ copy, parsed: cachedEntryCount(env.KERF_CACHE_DIR) }).toEqual({ copy, parsed: 4 });
  }
});

test("a sweep removes old packs with their records, and the folders of 0.1.0", () => {
  const env = { KERF_CACHE_DIR: scratch() };
  const here = project({ "a.py": "a = 1\n", "b.py": "b = 1\n" });
  const outline = here.kerf("outline", "a.py", { env }).stdout;
  for (const path of cacheFiles(env.KERF_CACHE_DIR)) utimesSync(path, 0, 0);
  mkdirSync(join(env.KERF_CACHE_DIR, "facts/7"));
  here.kerf("outline", "b.py", { env });
  expect(cachedEntryCount(env.KERF_CACHE_DIR)).toBe(1);
  expect(cacheFiles(env.KERF_CACHE_DIR).filter((path) => /\/[\da-f]+$/.test(path))).toHaveLength(1);
  expect(here.kerf("outline", "a.py", { env }).stdout).toBe(outline);
});
