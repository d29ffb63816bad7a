import { expect, test } from "bun:test";
import { strippedRows } from "../../src/features/read/stripped.ts";
import { project } from "../support/project.ts";

const stripped = (name, lines, address = name) =>
  project({ [name]: `${lines.join("\n")}\n` })
    .kerf("read", address, "--mode", "stripped")
    .stdout.split("\n")
    .slice(1, -1);

test("comments and debug logging go; strings, directives, control flow and line numbers stay", () => {
  const lines = [
    "#!/usr/bin/env node",
    "// plain",
    "/** Documented. */",
    'const s = "a // b"; // trailing',
    "// @ts-expect-error",
    "if (x) console.log(y); else z();",
    "console.log(s);",
    "f(/* inner */ 1);",
  ];
  expect(stripped("a.ts", lines)).toEqual([
    "1:#!/usr/bin/env node",
    "3:/** Documented. */",
    '4:const s = "a // b";',
    "5:// @ts-expect-error",
    "6:if (x) console.log(y); else z();",
    "8:f( 1);",
  ]);
  expect(stripped("a.ts", lines, "a.ts#2-3")).toEqual(["3:/** Documented. */"]);
});

test("a string that looks like a comment, and a body that is only logging, stay", () => {
  const lines = ["# plain", 's = f"""', "", '# {a}"""', "def f():", "    logger.debug(s)"];
  expect(stripped("a.py", lines)).toEqual(lines.slice(1).map((line, index) => `${index + 2}:${line}`));
});

test("a build directive stays", () => {
  expect(stripped("a.go", ["//go:build linux", "", "package a"])[0]).toBe("1://go:build linux");
});

test("a file with no rules comes whole, with a warning and no tag", () => {
  expect(stripped("a.txt", ["# kept"])).toEqual([
    "1:# kept",
    "warning: nothing was stripped: kerf has no comment rules for this file, or could not parse it",
  ]);
});

test.each([
  ["a«/**/»b", ["a b"]],
  ["  «/* c */» a «// d»\n«// e\n»b", ["  a", "b"]],
  ["«/* a\n\n b */» c", ["c"]],
  ["#define A «/* a\nb */» 1", ["#define A /* a", "b */ 1"]],
  ["run \\\n  «# c»\nnext", ["run \\", "  # c", "next"]],
])("taking the noise out of %j joins no words and no lines", (marked, expected) => {
  const spans = [...marked.matchAll(/«[^»]*»/g)].map(({ 0: span, index }, n) => ({
    start: index - 2 * n,
    end: index - 2 * n + span.length - 2,
  }));
  expect(strippedRows(marked.replace(/[«»]/g, ""), spans).map(({ text }) => text)).toEqual(expected);
});
