import { expect, test } from "bun:test";
import { project } from "../support/project.ts";

const PYTHON = "def save(): pass\ndef run(): save()\n";
const NODE = "function save() {}\nfunction run() { save(); }\n";

test.each([
  ["#!/usr/bin/env python3\n", PYTHON],
  ["#!/usr/bin/python3.11 -u\r\n", PYTHON],
  ["\ufeff#!/usr/bin/env python\n", PYTHON],
  ["#! /usr/bin/env -S node --no-warnings\n", NODE],
  ["#!/bin/sh\n", "save() { :; }\nrun() { save; }\n"],
])("a script without an extension is known by %j", (first, code) => {
  const p = project({ "bin/tool": first + code });
  expect(p.kerf("read", "bin/tool#run").stdout).toMatch(/\n3:.*\n$/);
  expect(p.kerf("deps", "save").stdout).toContain("run");
});

test("any other first line, or an extension, leaves the file as plain text", () => {
  const p = project({ notes: `# python\n${PYTHON}`, "tool.txt": `#!/usr/bin/python3\n${PYTHON}` });
  for (const path of ["notes", "tool.txt"]) expect(p.kerf("read", `${path}#run`).code).toBe("symbol_not_found");
});
