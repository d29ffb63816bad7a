/** `write` and `diff` ask one analysis what a change breaks, so they must name the same lines for the same reason. */
import { expect, test } from "bun:test";
import { editing } from "../write/editing.ts";

const FILES = {
  "lib.ts": "export function f(a) {\n  return a;\n}\nexport class Base {\n  run(a) {}\n}\n",
  "app.ts": [
    'import { f } from "./lib";',
    'import { Base } from "./lib";',
    "export function main() {",
    "  f(1);",
    "  return [1].map(f);",
    "}",
    "export class Child extends Base {",
    "  run(a) {}",
    "}",
    "",
  ].join("\n"),
  "index.ts": 'export { f } from "./lib";\n',
};

const sorted = (rows) => rows.map((row) => row.join(" ")).sort();

test.each([
  [
    "a new parameter",
    { "lib.ts": "@@ replace 1\nexport function f(a, b) {\n" },
    ["signature app.ts 4", "signature app.ts 5"],
  ],
  ["a new optional parameter", { "lib.ts": "@@ replace 1\nexport function f(a, b = 1) {\n" }, []],
  [
    "a new parameter with its uses mended",
    { "lib.ts": "@@ replace 1\nexport function f(a, b) {\n", "app.ts": "@@ replace 4-5\n  f(1, 2);\n" },
    [],
  ],
  ["a new parameter of an overridden method", { "lib.ts": "@@ replace 5\n  run(a, b) {}\n" }, ["signature app.ts 8"]],
  ["a new body", { "lib.ts": "@@ replace 2\n  return -a;\n" }, []],
  ["a removal", { "lib.ts": "@@ delete #f\n" }, ["removed app.ts 4", "removed app.ts 5", "removed index.ts 1"]],
  [
    "a new name",
    { "lib.ts": "@@ replace 1\nexport function g(a) {\n" },
    ["renamed app.ts 4", "renamed app.ts 5", "renamed index.ts 1"],
  ],
  [
    "a moved file",
    { "lib.ts": "@@ move core.ts\n" },
    ["moved app.ts 4", "moved app.ts 5", "moved app.ts 7", "moved index.ts 1"],
  ],
  ["a syntax error that hides a definition", { "lib.ts": "@@ replace 1\nexport function (((\n" }, []],
])("write and diff agree on what %s leaves behind", (_, edits, expected) => {
  const p = editing(FILES, { git: true });
  const input = Object.entries(edits).map(([path, operations]) => p.header(path) + operations);
  const written = JSON.parse(p.send(input.join(""), "--json").stdout).definitions;
  p.run("git", "add", "-A");
  const compared = JSON.parse(p.kerf("diff", "--staged", "--json").stdout).left_behind;
  const byWrite = written.flatMap(({ change, callers }) => callers.map(({ file, line }) => [change, file, line]));
  const byDiff = compared.map(({ reason, file, line }) => [reason, file, line]);
  expect(sorted(byWrite)).toEqual(expected);
  expect(sorted(byDiff.filter(([reason]) => reason !== "optional_parameter"))).toEqual(expected);
});
