import { expect, test } from "bun:test";
import { refactoring } from "./support.ts";

const SOURCE = "function f() {\n  return id + idle + id;\n}\nfunction g() {\n  return id;\n}\n";
const all = (narrowing, old, fresh) => `@@ replace-all ${narrowing}\n${old}\n@@ with\n${fresh}\n`;

test.each([
  ["", "key + keyle + key", "key"],
  ["word", "key + idle + key", "key"],
  ["#f word", "key + idle + key", "id"],
  ["word 4-6", "id + idle + id", "key"],
])("replace-all %s means the same with a tag and without", (narrowing, first, second) => {
  const p = refactoring({ "a.ts": SOURCE });
  const after = `function f() {\n  return ${first};\n}\nfunction g() {\n  return ${second};\n}\n`;
  for (const header of [p.header("a.ts"), "@@ [a.ts]\n"])
    p.check(["write", header + all(narrowing, "id", "key")], { "a.ts": after });
});

test("without a tag it takes a folder or a glob, and counts", () => {
  const p = refactoring({
    "src/a.md": "a.b\r\naxb\r\n",
    "src/b.txt": "a.b a.b",
    "c.md": "a.b\n",
    "src/d.bin": "\0\0a.b",
  });
  const printed = p.check(["write", `@@ [src]\n${all("", "a.b", "$&")}`], {
    "src/a.md": "$&\r\naxb\r\n",
    "src/b.txt": "$& $&",
  });
  expect(printed).toBe("write ID: replaced 3 occurrences in 2 files\n");
  const json = [{ path: "*.md", ops: [{ op: "replace_all", old: "a.b", new: "c" }] }];
  p.check(["write", JSON.stringify(json)], { "src/a.md": "c\r\naxb\r\n", "c.md": "c\n" });
});

test("under a tag all operations mean the snapshot, so names can be swapped and new text is left as given", () => {
  const p = refactoring({ "a.txt": "a b\nb\na\na\n" });
  const edits = `${all("", "a", "b")}${all("", "b", "a")}@@ replace 4\na!\n@@ insert-after 1\na?\n`;
  p.check(["write", p.header("a.txt") + edits], { "a.txt": "b a\na?\na\nb\na!\n" });
});

test("under a tag it merges with a change made meanwhile", () => {
  const p = refactoring({ "a.ts": SOURCE });
  const header = p.header("a.ts");
  p.write({ "a.ts": `// top\n${SOURCE}` });
  p.check(["write", header + all("#g", "id", "key")], {
    "a.ts": `// top\n${SOURCE.replace("return id;", "return key;")}`,
  });
});

test("old text that is absent, empty or claimed twice is refused", () => {
  const p = refactoring({ "a.ts": SOURCE, "b.ts": SOURCE });
  for (const header of [p.header("a.ts"), "@@ [a.ts]\n"]) {
    p.refuses(["write", header + all("word", "dle", "x")], "no_match");
    p.refuses(["write", `${header}@@ replace-all\n@@ with\nx\n`], "invalid_edit");
    p.refuses(["write", header + all("#h", "id", "x")], "symbol_not_found");
  }
  p.refuses(["write", p.header("a.ts") + all("", "id", "x") + all("", "idle", "y")], "overlapping_edits");
  p.refuses(["write", `@@ [.]\n${all("1-2", "id", "x")}`], "invalid_edit");
});

test("the longer names that a name was replaced in are told", () => {
  const p = refactoring({ "a.py": "size = max_size + sizes + max_size\n" });
  const printed = p.check(["write", "@@ [.]\n@@ replace-all\nsize\n@@ with\nlength\n"], {
    "a.py": "length = max_length + lengths + max_length\n",
  });
  expect(printed).toBe("write ID: replaced 4 occurrences in 1 file, also within max_size, sizes\n");
});
