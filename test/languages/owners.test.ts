import { expect, test } from "bun:test";
import { project } from "../support/project.ts";

test("an outline spells out a symbol that its signature does not tell", () => {
  const here = project({
    "a.rs": "struct Row;\nimpl Row {\n    fn save(&self) {}\n}\n",
    "a.js": 'app.get("/me", (request) => {\n});\n',
  });
  expect(here.kerf("outline", "a.rs").stdout).toContain("[3] fn save(&self)  #Row.save\n");
  expect(here.kerf("outline", "a.js").stdout).toContain('[1-2] GET /me: app.get("/me", (request) =>\n');
});

test("namesakes in a type and in its extension are twins", () => {
  const here = project({ "a.swift": "struct Row {\n  func f() {}\n}\nextension Row {\n  func f(x: Int) {}\n}\n" });
  const { code, stderr } = here.kerf("deps", "a.swift#Row.f");
  expect(code).toBe("ambiguous_symbol");
  expect(stderr).toMatch(/Row\.f~1[^]*Row\.f~2/);
});

test("a missing source file is not taken for a misspelt symbol", () => {
  expect(project({ "a.ts": "function ts() {}\n" }).kerf("deps", "nope.py").code).toBe("file_not_found");
});
