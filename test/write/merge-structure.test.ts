/** Merges in which every line finds its place, and which are right or wrong as code. */
import { expect, test } from "bun:test";
import { drifting, editing } from "./editing.ts";

const lines = (...texts) => texts.map((text) => `${text}\n`).join("");

const python = lines("def f(x):", "    a()", "    b()", "", "", "def z():", "    pass");
const grown = python.replace("    b()\n", "    b()\n    audit()\n");
const service = lines(
  "class C {",
  "  health() {",
  "    return 1;",
  "  }",
  "",
  "  wipe() {",
  "    return 2;",
  "  }",
  "}",
);
const decorated = service.replace("  health", "  @Public()\n  health");

test.each([
  ["a deleted method gained a decorator", "f.ts", service, decorated, "@@ delete #C.health\n"],
  ["the same, by line numbers", "f.ts", service, decorated, "@@ delete 2-4\n"],
  ["the same, in a file that does not parse", "f.ts", service, `{{{\n${decorated}`, "@@ delete 2-4\n"],
  ["a method that takes another name gained a decorator", "f.ts", service, decorated, "@@ replace 2\n  purge() {\n"],
  [
    "a deleted overload gained an annotation",
    "F.java",
    lines("class F {", "  void f() {}", "  void f(int n) {}", "}"),
    lines("class F {", "  @Deprecated", "  void f() {}", "  void f(int n) {}", "}"),
    "@@ delete 2\n",
  ],
  [
    "a deleted function gained a last line",
    "f.py",
    `def e():\n    k()\n${python}`,
    `def e():\n    k()\n${grown}`,
    "@@ delete #f\n",
  ],
  [
    "a function that is split gained a last line",
    "f.py",
    python,
    grown,
    "@@ replace #f\ndef f(x):\n    a()\n    rest()\n\ndef rest():\n    b()\n",
  ],
  [
    "a function with a long string is split by an edit that does not parse, and gained a last line",
    "f.ts",
    lines("run(function a() {", "  one();", "  two(`", "text", "`);", "  three();", "});"),
    lines("run(function a() {", "  one();", "  two(`", "text", "`);", "  three();", "  more();", "});"),
    "@@ insert-after 2\n}\n\nfunction b() {\n",
  ],
  [
    "a loop that gains a line was indented",
    "f.py",
    lines("def f(xs):", "    for x in xs:", "        a(x)", "    done()"),
    lines("def f(xs):", "    with lock:", "        for x in xs:", "            a(x)", "    done()"),
    "@@ insert-before 4\n        b(x)\n",
  ],
  [
    "a deleted block gained a last line, in a language without rules",
    "f.nim",
    lines("if a:", "  x", "if b:", "  y", "end"),
    lines("if a:", "  x", "if b:", "  y", "  z", "end"),
    "@@ delete 3-4\n",
  ],
  [
    "a deleted definition has moved and changed",
    "f.ts",
    lines("const A = 1;", "const DEBUG = true;", "const B = 2;", "const C = 3;"),
    lines("const A = 1;", "const B = 2;", "const C = 3;", "const DEBUG: boolean = true;"),
    "@@ delete #DEBUG\n",
  ],
  [
    "the symbol was renamed",
    "f.py",
    python,
    python.replace("def f", "def g"),
    "@@ replace #f\ndef f(x):\n    a()\n    c()\n",
  ],
  [
    "both sides closed one block",
    "f.ts",
    lines("if (a) {", "b();", "c();", "d();", "e();"),
    lines("if (a) {", "b();", "}", "c();", "d();", "e();"),
    "@@ insert-after 4\n}\n",
  ],
  [
    "a decorator to add now stands on a new neighbour",
    "f.py",
    lines("import x", "", "def g():", "    two()"),
    lines("import x", "", "@guarded", "def h():", "    pass", "", "def g():", "    two()"),
    "@@ insert-before #g\n@guarded\n",
  ],
  [
    "a line to change has changed, and a new neighbour ends with the new line",
    "f.py",
    python,
    python.replace("    b()\n", "    c()\n\n\ndef h():\n    d()\n    return None\n"),
    "@@ replace 3\n    return None\n",
  ],
  [
    "a line to delete has changed, and a new neighbour ends with the old line",
    "f.py",
    python,
    python.replace("    b()\n", "    b(x)\n\n\ndef h():\n    d()\n    b()\n"),
    "@@ delete 3\n",
  ],
  [
    "a key to add now stands in a new neighbour",
    "f.yml",
    lines("web:", "  image: w", "db:", "  image: d"),
    lines("web:", "  image: w", "cache:", "  image: c", "  restart: always", "db:", "  image: d"),
    "@@ insert-after 2\n  restart: always\n",
  ],
  [
    "a deleted import gained an attribute",
    "f.rs",
    lines("use a::b;", "use c::d;", "use e::f;"),
    lines("use a::b;", "#[cfg(test)]", "use c::d;", "use e::f;"),
    "@@ delete 2\n",
  ],
  ...["f.toml", "f.ini"].map((name) => [
    `a deleted section of ${name} gained a key`,
    name,
    lines("[a]", "x = 1", "[b]", "y = 2"),
    lines("[a]", "x = 1", "[b]", "y = 2", "z = 3"),
    "@@ delete 3-4\n",
  ]),
  [
    "a function that gives way to another gained a last line",
    "f.ts",
    lines("function a() {", "  one();", "}"),
    lines("function a() {", "  one();", "  more();", "}"),
    "@@ replace #a\nfunction b() {\n  return 2;\n}\n",
  ],
  [
    "a deleted statement has moved and changed",
    "f.py",
    lines("def a():", "    one()", "    debug(x)", "    two()", "    three()"),
    lines("def a():", "    one()", "    two()", "    debug(x, y)", "    three()"),
    "@@ delete 3\n",
  ],
])("it is a conflict when %s", (_, name, before, drifted, operations) => {
  const done = drifting(before, drifted, operations, name);
  expect([done.code, done.text]).toEqual(["conflict", drifted]);
});

test.each([
  [
    "a function that grows near the end of the file, after its signature changed",
    "f.py",
    lines("def f(x):", "    a()", "    b()", "    return x"),
    lines("def f(x, y):", "    a()", "    b()", "    return x"),
    "@@ replace #f\ndef f(x):\n    a()\n    b()\n    d()\n    return x\n",
    lines("def f(x, y):", "    a()", "    b()", "    d()", "    return x"),
  ],
  [
    "a new function after one that gained a last line",
    "f.py",
    python,
    grown,
    "@@ insert-after #f\n\n\ndef g():\n    c()\n",
    grown.replace("def z", "def g():\n    c()\n\n\ndef z"),
  ],
  [
    "a new body for a method that gained a decorator",
    "f.ts",
    service,
    decorated,
    "@@ replace #C.health\n  health() {\n    return 3;\n  }\n",
    decorated.replace("return 1", "return 3"),
  ],
  [
    "a new signature for a function that gained a last line",
    "f.py",
    python,
    grown,
    "@@ replace 1\ndef f(y):\n",
    grown.replace("(x)", "(y)"),
  ],
  [
    "a change that shares a new line with the other side's",
    "f.py",
    lines("def f():", "    one()", "", "def g():", "    two()"),
    lines("def f():", "    try:", "        one()", "    finally:", "        done(1)", "", "def g():", "    two()"),
    "@@ replace 5\n    try:\n        two()\n    finally:\n        done(2)\n",
    lines(
      "def f():",
      "    try:",
      "        one()",
      "    finally:",
      "        done(1)",
      "",
      "def g():",
      "    try:",
      "        two()",
      "    finally:",
      "        done(2)",
    ),
  ],
])("%s merges", (_, name, before, drifted, operations, expected) => {
  expect(drifting(before, drifted, operations, name).text).toBe(expected);
});

test.each([
  ["last line", (text) => text.replace("    c()\n", "    c()\n    audit()\n")],
  ["decorator", (text) => text.replace("def g", "@public\ndef g")],
])("an undo does not leave a new function's later %s to another", (_, change) => {
  const p = editing({ "f.py": python });
  p.edit("f.py", "@@ insert-after #f\ndef g():\n    c()\n");
  const changed = change(p.text("f.py"));
  p.write({ "f.py": changed });
  expect([p.kerf("undo").code, p.text("f.py")]).toEqual(["conflict", changed]);
});
