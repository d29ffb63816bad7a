import { expect, test } from "bun:test";
import { drifting, editing } from "./editing.ts";

test("a symbol is its whole statement with its doc comment, as of the tag", () => {
  const before = "/** Old. */\nexport const limit = 5;\n\nfunction f() {}\n";
  const operations = "@@ replace #limit\nexport const limit = 6;\n@@ insert-after #f\nfunction g() {}\n";
  expect(drifting(before, `import "x";\n${before}`, operations, "a.ts").text).toBe(
    'import "x";\nexport const limit = 6;\n\nfunction f() {}\nfunction g() {}\n',
  );
});

test("a block is named by a symbol or by a line", () => {
  const p = editing({ "a.py": "def f():\n    pass\ndef g():\n    pass\nclass C:\n    def m(self):\n        pass\n" });
  const ops = [
    { op: "delete_block", at: 1 },
    { op: "replace_block", at: "#C.m", content: "    x = 1" },
    { op: "insert_after_block", at: 3, content: "y = 2" },
  ];
  p.send(JSON.stringify([{ path: "a.py", tag: p.kerf("read", "a.py").tag, ops }]));
  expect(p.text("a.py")).toBe("def g():\n    pass\ny = 2\nclass C:\n    x = 1\n");
});

test("a file's first outline keeps the lines that were shown before it, and adds none", () => {
  const p = editing({ "a.ts": "// Not yet cached.\nfunction f() {\n  secret();\n}\n" });
  const { tag } = p.kerf("read", "a.ts#1");
  expect(p.kerf("outline", "a.ts").tag).toBe(tag);
  expect(p.send(`@@ [a.ts#${tag}]\n@@ delete 3\n`).code).toBe("unseen_lines");
  expect(p.send(`@@ [a.ts#${tag}]\n@@ delete 1\n`).status).toBe(0);
});

test("an outline's tag serves for inserting beside a symbol, but not for replacing its unseen body", () => {
  const p = editing({ "a.ts": "function f() {\n  secret();\n}\n" });
  const header = `@@ [a.ts#${p.kerf("outline", "a.ts").tag}]\n`;
  expect(p.send(`${header}@@ insert-before #f\nsetUp();\n`).status).toBe(0);
  expect(p.send(`${header}@@ delete #f\n`).stderr).toMatch(/unseen_lines.*\n3: {2}secret\(\);/s);
});

test.each([
  ["const a = 1, b = 2;\n", "@@ delete #a\n", "invalid_edit"],
  ["class A { m() {} }\n", "@@ insert-after #A.m\nn() {}\n", "invalid_edit"],
  [
    "function f() {\n  if (x) {\n}\nfunction g() {}\n",
    "@@ delete #f\n",
    expect.stringMatching(/invalid_edit|symbol_not_found/),
  ],
  ["class A { run() {} }\nclass B { run() {} }\n", "@@ delete #run\n", "ambiguous_symbol"],
  ["function verify() {}\n", "@@ delete #verfiy\n", "symbol_not_found"],
])("in %j, %j is refused", (text, operations, code) => {
  const p = editing({ "a.ts": text });
  expect([p.edit("a.ts", operations).code, p.text("a.ts")]).toEqual([code, text]);
});

test("a new syntax error is a warning, or with --strict a refusal; an old one is neither", () => {
  const p = editing({ "a.ts": "const a = 1;\nconst b = 2;\nconst c = 3;\n" });
  const strict = p.edit("a.ts", "@@ replace 3\nconst c = (3;\n", "--strict");
  expect([strict.code, strict.status, p.text("a.ts").includes("(")]).toEqual(["syntax_error", 1, false]);
  expect(p.edit("a.ts", "@@ replace 3\nconst c = (3;\n").stdout).toContain(
    "warning: new syntax error in a.ts at line 3: const c = (3;",
  );
  expect(p.edit("a.ts", "@@ prepend\n// top\n", "--strict").stdout).toMatch(/\] line 1\n$/);
});

test("a decorator that a replacement dropped is named, and one that only changed is not", () => {
  const p = editing({ "a.py": '@route("/a")\n@login_required\ndef f():\n    pass\n' });
  const { warnings } = p.edit("a.py", '@@ replace #f\n@route("/b")\ndef f():\n    pass\n', "--json").json;
  expect(warnings.map(({ message }) => message)).toEqual(["a.py#f lost its decorator @login_required"]);
});

const library = {
  "lib.ts": "export function f(a) {\n  return a;\n}\nexport function g() {\n  f(1);\n}\n",
  "app.ts": 'import { f } from "./lib";\nexport function main() {\n  f(2);\n}\n',
  "decoy.ts": "function f() {}\nf();\n",
};

test("a changed signature names its callers at their new lines; a changed body names none", () => {
  const p = editing(library);
  expect(p.edit("lib.ts", "@@ replace 2\n  return -a;\n").stdout).not.toContain("check");
  for (const flags of [["--dry-run"], []]) {
    expect(p.edit("lib.ts", "@@ replace 1\nexport function f(\n  a, b) {\n", ...flags).stdout).toMatch(
      /lib.ts#f changed its signature; check 2 uses:\n\[app.ts#\w+\]\n3: {2}f\(2\);\n.*lib.ts.*\n6: {2}f\(1\);\n$/,
    );
  }
});

test("a removed definition names the callers that the write left behind", () => {
  const p = editing(library);
  const { definitions } = p.send(
    `${p.header("lib.ts")}@@ delete #f\n${p.header("app.ts")}@@ delete 1\n@@ delete 3\n`,
    "--json",
  ).json;
  const callers = [
    { id: "lib.ts#g", file: "lib.ts", line: 2, confidence: "certain", text: "  f(1);", tag: expect.any(String) },
  ];
  expect(definitions).toEqual([{ id: "lib.ts#f", change: "removed", callers, caller_count: 1 }]);
});
