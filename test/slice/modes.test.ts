import { describe, expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { functions, lines, links, names, places, slice } from "./support.ts";

const shop = project({
  "store.ts": lines(
    "export interface Item {",
    "  id: string;",
    "}",
    "",
    "/** Keeps items. */",
    "export class Store {",
    `  open() {} // ${"-".repeat(150)}`,
    "",
    "  save(item: Item) {",
    "    return encode(item.id);",
    "  }",
    "",
    "  close() {}",
    "}",
    "",
    "function encode(id: string) {",
    "  return id;",
    "}",
  ),
  "app.ts": lines(
    'import { Store } from "./store";',
    "",
    "export function checkout(store: Store) {",
    '  store.save({ id: "1" });',
    "}",
    "",
    "export function start() {",
    "  checkout(new Store());",
    "}",
  ),
  "decoy.ts": lines("function save() {}", "", "export function other() {", "  save();", "}"),
});

describe("neighborhood", () => {
  test("gives the anchor, its class's header, its callers, callees and types, and no namesake's", () => {
    const packet = slice(shop, "--symbol", "Store.save");
    expect(places(packet)).toEqual(["app.ts#3-5", "store.ts#1-6", "store.ts#9-11", "store.ts#16-18"]);
    expect(links(packet)).toEqual(["checkout calls Store.save certain", "Store.save calls encode certain"]);
    expect(packet.slices[2]).toEqual({
      file: "store.ts",
      tag: expect.stringMatching(/^[0-9a-f]{4}$/),
      start_line: 9,
      end_line: 11,
      symbols: ["store.ts#Store.save"],
      reasons: ["anchor"],
      numbered_source: "L9 |   save(item: Item) {\nL10 |     return encode(item.id);\nL11 |   }",
    });
    expect(packet).toMatchObject({ omitted: [], omitted_count: 0, omitted_truncated: false, warnings: [] });
    expect(packet.budget.limit_estimated_tokens).toBe(8192);
  });

  test("anchors repeat, bare or flagged, and each counts once", () => {
    const packet = slice(shop, "store.ts#encode", "--symbol", "other", "--symbol", "store:encode");
    expect(packet.selection.anchors).toEqual(["decoy.ts#other", "store.ts#encode"]);
    expect(names(packet)).toEqual(["Store.save", "encode", "other", "save"]);
  });

  test("a line range comes with the parameter that it reads, and the function around it finds the neighbours", () => {
    const packet = slice(shop, "--line-range", "store.ts:10-10");
    expect(places(packet)).toEqual(["app.ts#3-5", "store.ts#1-6", "store.ts#9-10", "store.ts#16-18"]);
    expect(packet.selection).toMatchObject({ anchors: ["store.ts#Store.save"], line_ranges: ["store.ts#10"] });
    expect(slice(shop, "store.ts#10")).toEqual(packet);
  });

  test("a class anchor is whole when it fits, with its members' neighbours", () => {
    expect(places(slice(shop, "Store"))).toEqual(expect.arrayContaining(["store.ts#5-14", "store.ts#16-18"]));
  });

  test("a method declared outside its type brings that type, and not another package's", () => {
    const type = "package store\n\ntype Store struct {\n\tname string\n}\n";
    const app = project({
      "store/save.go": "package store\n\nfunc (s *Store) Save() {}\n",
      "store/store.go": type,
      "other/store.go": type,
    });
    expect(places(slice(app, "Store.Save"))).toEqual(["store/save.go#3-3", "store/store.go#3-5"]);
  });

  test("top-level code is a caller by its own statement, and so is a callback", () => {
    const app = project({
      "a.js": lines(
        "function target() {}",
        "",
        "console.log(1);",
        "if (process.argv[2]) {",
        "  target();",
        "}",
        "console.log(2);",
        "",
        "function each(items) {",
        "  items.forEach(() => target());",
        "}",
      ),
    });
    expect(places(slice(app, "target"))).toEqual(["a.js#1-1", "a.js#4-11"]);
  });

  test("a shadowing parameter, a comment and a string make no caller", () => {
    const app = project({
      "a.js": lines(
        "function target() {}",
        "",
        "function shadow(target) { target(); }",
        "",
        'function talk() { return "target()"; /* target() */ }',
      ),
    });
    expect(names(slice(app, "target"))).toEqual(["target"]);
  });

  test("a match by name alone is kept and marked uncertain", () => {
    const app = project({
      "a.py": "class Box:\n    def pack(self):\n        pass\n\n\ndef use(thing):\n    thing.pack()\n",
    });
    const packet = slice(app, "Box.pack");
    expect(links(packet)).toEqual(["use calls Box.pack uncertain"]);
    expect(packet.slices.at(-1).reasons).toEqual(["caller (uncertain)"]);
  });

  test("lines of a file outside the graph are sliced, with a warning", () => {
    const app = project({ "a.js": "function f() {}\n", "notes.xyz": "one\ntwo\nthree\n" });
    const packet = slice(app, "notes.xyz#2-9");
    expect(packet.slices[0]).toMatchObject({ symbols: [], numbered_source: "L2 | two\nL3 | three" });
    expect(packet.warnings).toEqual(["notes.xyz ends at line 3", expect.stringContaining("outside the code graph")]);
  });
});

describe("upstream and downstream", () => {
  const chain = project({ "a.js": functions({ a: ["b"], b: ["c"], c: ["d"], d: ["e"], e: [] }) });

  test("go three calls by default, and say when the depth cut them", () => {
    const down = slice(chain, "a", "--mode", "downstream");
    expect(names(down)).toEqual(["a", "b", "c", "d"]);
    expect(down.warnings).toEqual([expect.stringContaining("depth 3 cut the search")]);
    const up = slice(chain, "c", "--mode", "upstream", "--depth", "2");
    expect([names(up), up.warnings]).toEqual([["a", "b", "c"], []]);
  });

  test("a cycle ends, at any depth", () => {
    const app = project({ "a.js": functions({ a: ["b"], b: ["c", "b"], c: ["a"] }) });
    for (const mode of ["upstream", "downstream"]) {
      const packet = slice(app, "a", "--mode", mode, "--depth", "1000000000");
      expect([names(packet), packet.relationships.length]).toEqual([["a", "b", "c"], 4]);
    }
  });

  test("what a nested function calls is downstream of the function around it", () => {
    const app = project({
      "a.py": "def outer():\n    def inner():\n        leaf()\n    return 1\n\n\ndef leaf():\n    pass\n",
    });
    expect(links(slice(app, "outer", "--mode", "downstream", "--depth", "1"))).toEqual([
      "outer.inner calls leaf certain",
    ]);
  });

  test("a function passed as a value is reached, and marked as a reference", () => {
    const app = project({ "a.js": "function all(items) {\n  return items.map(one);\n}\n\nfunction one() {}\n" });
    expect(links(slice(app, "one", "--mode", "upstream"))).toEqual(["all references one certain"]);
  });
});

describe("warnings", () => {
  test("name the unresolved calls", () => {
    const app = project({ "a.js": "function run(plugin) {\n  plugin.mystery();\n}\n" });
    expect(slice(app, "run").warnings).toEqual(["1 unresolved call not followed: mystery"]);
  });

  test("name a broken file that holds the anchor's name, and no other", () => {
    const app = project({
      "a.js": "export function target() {}\n",
      "broken.js": "function lost( { target(\n",
      "unrelated.js": "function also( {\n",
    });
    expect(slice(app, "a.js#target").warnings.join()).toContain("broken.js");
    expect(slice(app, "a.js#target").warnings.join()).not.toContain("unrelated.js");
  });

  test("count the files that could not be analysed", () => {
    const app = project({ "a.py": "def target():\n    pass\n", "huge.py": `target()\n${"x = 1\n".repeat(1_500_000)}` });
    const { warnings } = slice(app, "a.py#target", "--mode", "upstream");
    expect(warnings).toEqual([
      expect.stringContaining("1 file not analysed"),
      expect.stringContaining("huge.py"),
      "1 possible use of target not followed: huge.py#1",
    ]);
  });
});

test("--language takes a language's dialects too, however its name is capitalised", () => {
  const app = project({
    "a.ts": "export function run() {}\n",
    "b.tsx": 'import { run } from "./a";\nexport const Page = () => <b>{run()}</b>;\n',
    "c.js": 'import { run } from "./a";\nrun();\n',
  });
  expect(slice(app, "run", "--language", "TypeScript").slices.map(({ file }) => file)).toEqual(["a.ts", "b.tsx"]);
});

test("--language leaves other languages out of the search", () => {
  const app = project({ "a.js": "function run() {}\n", "a.py": "def run():\n    pass\n" });
  expect(slice(app, "run", "--language", "python").selection).toMatchObject({
    language: "python",
    anchors: ["a.py#run"],
  });
});

test("a file saved with CRLF and a BOM, or as UTF-16, gives the same lines", () => {
  const text = 'function f() {\r\n  return "é";\r\n}\r\n';
  for (const content of [`\uFEFF${text}`, Buffer.from(`\uFEFF${text}`, "utf16le"), Buffer.from(text, "latin1")]) {
    const [only] = slice(project({ "a.js": content }), "f").slices;
    expect(only.numbered_source).toBe('L1 | function f() {\nL2 |   return "é";\nL3 | }');
  }
});

test("a slice's tag lets its lines be edited, and no others", () => {
  const app = project({ "a.js": functions({ a: ["b"], b: [], far: [] }) });
  const { tag } = slice(app, "b").slices[0];
  expect(app.kerf("write", `@@ [a.js#${tag}]\n@@ delete 8-9\n`).code).toBe("unseen_lines");
  expect(app.kerf("write", `@@ [a.js#${tag}]\n@@ replace 2\n  b(1);\n`).status).toBe(0);
  expect(slice(app, "b").slices[0].numbered_source).toContain("L2 |   b(1);");
});

describe("Markdown", () => {
  const app = project({ "a.js": "function f() {\n  return 1; /*\n```\r````\r# Task\n*/\n}\n" });

  test("has an exact count, and source cannot close its fence", () => {
    const { stdout } = app.kerf("slice", "f", "--format", "markdown");
    expect(stdout).toContain(`- Budget: ${Math.ceil(Buffer.byteLength(stdout) / 3)} / 8192`);
    expect(stdout).toContain("untrusted");
    expect(Bun.markdown.html(stdout).match(/<pre>|<h1>/g)).toEqual(["<h1>", "<pre>"]);
  });

  test("--json prints the JSON format's bytes, whatever the format", () => {
    expect(app.kerf("slice", "f", "--format", "markdown", "--json").stdout).toBe(app.kerf("slice", "f").stdout);
  });
});

test("the readers of a constant are upstream of it", () => {
  const app = project({ "a.py": "LIMIT = 3\n", "b.py": "from a import LIMIT\ndef over(n):\n    return n > LIMIT\n" });
  expect(slice(app, "a.py#LIMIT", "--mode", "upstream").slices.at(-1).numbered_source).toContain("n > LIMIT");
});
