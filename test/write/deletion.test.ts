import { expect, test } from "bun:test";
import { editing } from "./editing.ts";

const PYTHON =
  "def a():\n    pass\n\n\nclass B:\n    def x(self):\n        pass\n\n    def y(self):\n        pass\n\n\ndef c():\n    pass\n";

test.each([
  [["a"], PYTHON.slice(PYTHON.indexOf("class"))],
  [["B"], "def a():\n    pass\n\n\ndef c():\n    pass\n"],
  [["c"], PYTHON.slice(0, PYTHON.indexOf("\n\ndef c"))],
  [["B.x"], PYTHON.replace("    def x(self):\n        pass\n\n", "")],
  [["B.y"], PYTHON.replace("\n    def y(self):\n        pass\n", "")],
  [["B", "c"], "def a():\n    pass\n"],
])("deleting %j leaves the blank lines of the file's style", (symbols, after) => {
  const p = editing({ "a.py": PYTHON });
  const { tag } = p.kerf("read", ...symbols.map((symbol) => `a.py#${symbol}`));
  expect(p.send(`@@ [a.py#${tag}]\n${symbols.map((symbol) => `@@ delete #${symbol}\n`).join("")}`).status).toBe(0);
  expect(p.text("a.py")).toBe(after);
});

test("the blank lines stay where something else is put in the definition's place", () => {
  const p = editing({ "a.py": PYTHON });
  p.edit("a.py", "@@ delete #B\n@@ insert-before #B\nB = 1\n");
  expect(p.text("a.py")).toBe("def a():\n    pass\n\n\nB = 1\n\n\ndef c():\n    pass\n");
});

test.each([
  [
    "a.ts",
    'import { kept } from "k";\nimport { x } from "x";\n\nfunction f() { x(kept); }\n\nfunction g() { kept.x; } // x\n',
    2,
  ],
  ["a.py", "import kept\nimport x\n\ndef f():\n    x.y(kept)\n\ndef g():\n    kept.x\n", 2],
  ["a.go", 'package a\n\nimport "kept"\nimport "x"\n\nfunc f() { x.Y(kept.A) }\n\nfunc g() { kept.A() }\n', 4],
])("deleting a definition of %s names the import that only it used, ready to delete", (name, text, line) => {
  const p = editing({ [name]: text });
  const done = p.send(`@@ [${name}#${p.kerf("read", `${name}#f`).tag}]\n@@ delete #f\n`);
  expect(done.stdout.split("\n").slice(2)).toEqual([
    `warning: ${name} no longer uses x, imported at line ${line}: ${text.split("\n")[line - 1]}`,
    "",
  ]);
  expect(p.send(`@@ [${name}#${done.tag}]\n@@ delete ${line}\n`).status).toBe(0);
});
