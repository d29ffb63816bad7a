import { expect, test } from "bun:test";
import * as v from "valibot";
import { estimateTokens } from "../../src/text/tokens.ts";
import { depsSchema } from "../../src/features/deps/deps-data.ts";
import { project, scratch } from "../support/project.ts";

const APP = {
  "store.ts": `import { readFileSync } from "node:fs";
export function encode(text: string) {
  return text;
}
export class Store {
  save(text: string) {
    readFileSync(text);
    return encode(text);
  }
}
export class Cached extends Store {
  save(text: string) {
    return text;
  }
}
`,
  "decoy.ts": `class Draft {\n  save() {}\n}\nfunction other() {\n  new Draft().save();\n}\n`,
  "service.ts": `import { Store } from "./store";
export function persist(store: Store) {
  store.save("a");
  store.save("b");
}
export function guess(thing) {
  thing.save("c");
}
`,
  "store.test.ts": `import { Store } from "./store";\nfunction saves() {\n  new Store().save("t");\n}\n`,
};

const untagged = ({ stdout }) => stdout.replaceAll(/^\[(.*)#\w+\]$/gm, "[$1]");
const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));

test("call sites are grouped by caller, with guesses and tests apart and a namesake's callers left out", () => {
  const stdout = untagged(project(APP).kerf("deps", "Store.save"));
  expect(stdout).toContain("calls:\nstore.ts#encode at 8\ncalls (external): readFileSync\n");
  expect(stdout).toContain('called by (2):\n[service.ts]\n#persist\n3:  store.save("a");\n4:  store.save("b");\n');
  expect(stdout).toContain('called by (1, uncertain):\n[service.ts]\n#guess\n7:  thing.save("c");\n');
  expect(stdout).toMatch(/called by tests \(1\):\n\[store.test.ts\]\n#saves\n3: {2}new Store\(\).save\("t"\);\n/);
  expect(stdout).toContain("overridden by (1):\n[store.ts]\n#Cached.save\n");
  expect(stdout).not.toContain("decoy.ts");
});

test("tests and entrypoints that reach it through other calls are named", () => {
  const data = v.parse(depsSchema(), project(APP).kerf("deps", "encode", "--json").json);
  expect(data.tests).toEqual([{ id: "store.test.ts#saves", uncertain: false }]);
  expect(data.entrypoints).toContainValues([
    { id: "service.ts#persist", kind: "export", uncertain: false },
    { id: "service.ts#guess", kind: "export", uncertain: true },
  ]);
  expect(data.unexplored_callers).toBe(0);
});

test("a file gives its imports, its importers and the calls into it, but not its own affairs", () => {
  const stdout = untagged(project(APP).kerf("deps", "store.ts"));
  expect(stdout).toContain("imports (external): node:fs\n");
  expect(stdout).toContain('imported by (1):\n[service.ts]\n1:import { Store } from "./store";\n');
  expect(stdout).toContain('#persist\n3:  store.save("a");\n');
  expect(stdout).not.toContain("store.ts#encode");
});

test("a file lists only a few of the guesses at its members, and the member lists them all", () => {
  const p = project({ ...APP, "many.ts": `function many(thing) {\n${"  thing.save(1);\n".repeat(20)}}\n` });
  expect(p.kerf("deps", "store.ts").stdout).toMatch(/^called by \(8 of \d+, uncertain\):$/m);
  expect(p.kerf("deps", "Store.save").stdout).toContain("called by (21, uncertain):");
});

test("--depth follows callers of callers and says what each one calls", () => {
  const { kerf } = project(APP);
  expect(kerf("deps", "encode").stdout).not.toContain("store.save(");
  expect(untagged(kerf("deps", "encode", "--depth", "2"))).toContain(
    "called by (2, depth 2):\n[service.ts]\n#persist -> store.ts#Store.save\n",
  );
  expect(kerf("deps", "encode", "--depth", "0").code).toBe("invalid_depth");
});

test("no uses is said only where everything was searched", () => {
  const p = project({ "a.py": "def lonely():\n    pass\n" });
  expect(p.kerf("deps", "lonely").stdout).toEndWith("\nno uses\n");
  p.write({ "damaged.py": Buffer.concat([Buffer.alloc(100), Buffer.from("\nlonely()\n")]) });
  const { stdout } = p.kerf("deps", "a.py#lonely");
  expect(stdout).toContain("no uses in what was searched");
  expect(stdout).toMatch(/^warning: .*damaged\.py/m);
});

test("calls of the same name that leave the project are counted, and are no uses", () => {
  const p = project({
    "a.ts": "export function render() {}\n",
    "b.ts": `import { render } from "node:tty";\nrender();\nrender();\n`,
  });
  expect(p.kerf("deps", "a.ts#render", "--json").json).toMatchObject({
    incoming_count: 0,
    same_name_unresolved: { count: 2, external_count: 2, sites: [] },
  });
});

test("2,000 callers and a cycle keep to the budget, leave room for the rest, and are counted", () => {
  const callers = Array.from({ length: 2000 }, (_, index) => `function f${index}() { hot(); }\n`).join("");
  const p = project({ "a.ts": `function hot() { f0(); }\n${callers}const kept = [hot];\n` });
  const { stdout } = p.kerf("deps", "hot");
  expect(Buffer.byteLength(stdout)).toBeLessThan(28_000);
  expect(stdout).toMatch(/^called by \(\d+ of 2000\):$/m);
  expect(stdout).toContain("const kept = [hot];");
  expect(stdout).toMatch(/^… \d+ more: kerf deps a.ts#hot/m);
  for (const flags of [["100"], ["1000"], ["300", "--json"]]) {
    expect(estimateTokens(p.kerf("deps", "hot", "--budget", ...flags).stdout)).toBeLessThanOrEqual(Number(flags[0]));
  }
});

test("a long walk stops at the same place whatever is cached, says so, and goes on with --depth", () => {
  const step = (index) => [
    `m${index + 1}.py`,
    `from m${index} import f${index}\ndef f${index + 1}():\n    f${index}()\n`,
  ];
  const p = project({
    "m0.py": "def f0():\n    pass\n",
    ...many(60, step),
    "test_m.py": "from m60 import f60\ndef test_far():\n    f60()\n",
  });
  const cold = p.kerf("deps", "m0.py#f0", { env: { KERF_CACHE_DIR: scratch() } }).stdout;
  expect(cold).toContain("stopped at 1 caller; --depth 2 goes on");
  expect(cold).not.toContain("test_far");
  expect(p.kerf("deps", "m0.py#f0", "--depth", "2").stdout).toContain("tests that reach it (1):\ntest_m.py#test_far\n");
  expect(p.kerf("deps", "m0.py#f0").stdout).toBe(cold);
});

test("the walk also stops before a few very large files", () => {
  const p = project({
    "a.py": "def f0():\n    pass\ndef f1():\n    f0()\n",
    "test_a.py": `from a import f1\ndef test_far():\n    f1()\nDATA = """${"a line of data\n".repeat(80_000)}"""\n`,
  });
  expect(p.kerf("deps", "a.py#f0").stdout).toContain("stopped at 1 caller; --depth 2 goes on");
  expect(p.kerf("deps", "a.py#f0", "--depth", "2").stdout).toContain("test_a.py#test_far");
});

test("an ambiguous or misspelt symbol is an error, never an answer about another", () => {
  const { kerf } = project(APP);
  expect(kerf("deps", "save").code).toBe("ambiguous_symbol");
  expect(kerf("deps", "persits").code).toBe("symbol_not_found");
});

test("the search that an unknown name suggests can be pasted into a shell", () => {
  expect(project(APP).kerf("deps", "$shoppingBasket").stderr).toContain("kerf search '$shoppingBasket'\n");
});
