import { expect, test } from "bun:test";
import { staged } from "../support/staged.ts";

test.each([
  ["a.js", "function f(n) {\n  @\n}\n", "return n * 2;", "return\n    n * 2;", "body"],
  ["a.js", "function f(n) {\n  @\n}\n", "return { n };", "return\n  { n };", "body"],
  ["a.js", "function f(n) {\n  @\n}\n", "return n;", "return // why\n  n;", "body"],
  ["a.js", "function f(a, b) {\n  @\n}\n", "a++\n  b", "a\n  ++b", "body"],
  ["a.js", "function f(a, b) {\n  @\n}\n", "return a + +b;", "return a++ b;", "body"],
  ["a.ts", "function f(n) {\n  @\n}\n", "if (n) return n * 2;", "if (n)\n    return n *\n      2;", "formatting"],
  ["a.java", "class f {\n  { @ }\n}\n", "return n;", "return\n    n;", "formatting"],
  ["a.go", "package a\nfunc f() {\n\t@\n}\n", "return g()", "return\n\tg()", "body"],
  ["a.kt", "fun f() {\n  @\n}\n", "val x = a - b", "val x = a\n    - b", "body"],
  ["a.kt", "fun f() {\n  @\n}\n", "val x = a - b.c()", "val x = a -\n    b\n    .c()", "formatting"],
  ["a.rb", "def f\n  g { @ }\nend\n", "puts x", "puts\n    x", "body"],
  ["a.sh", "f() {\n  @\n}\n", "ls /tmp/x", "ls / tmp/x", "body"],
  ["a.sh", "f() {\n  @\n}\n", "ls  /tmp|wc", "ls /tmp | wc", "formatting"],
])("in %s %j, %j to %j is a change of %s", (path, frame, before, after, expected) => {
  const app = staged({ [path]: frame.replace("@", before) }, { [path]: frame.replace("@", after) });
  const { definitions } = app.kerf("diff", "--staged", "--json").json;
  expect(definitions.map(({ id, change }) => [id, change])).toEqual([[`${path}#f`, expected]]);
});
