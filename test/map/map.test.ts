import { expect, test } from "bun:test";
import { estimateTokens } from "../../src/text/tokens.ts";
import { project } from "../support/project.ts";

const user = (index) => `import { hello } from "../locales/en";
import { stub } from "../api";
import { connect } from "../z/db";
export function page${index}() {
  return connect(hello(), stub());
}
`;
const FILES = {
  "api.ts": "// @generated\nexport function stub() {}\n",
  "locales/en.ts": "export function hello() {}\n",
  "z/db.ts": "export function unused() {}\nexport function connect(a, b) {}\n",
  "z/tested.ts": "export function tested() {}\n",
  "logo.bin": Buffer.alloc(50),
  "notes.txt": "notes\n",
};
for (let index = 0; index < 20; index++) {
  FILES[`pages/p${index}.ts`] = user(index);
  for (const kind of ["a", "b"])
    FILES[`tests/${kind}${index}.test.ts`] = 'import { tested } from "../z/tested";\ntested();\n';
}

const pathsOf = (text) => text.match(/^[\w/.]+(?= \(|$)/gm);

test("the most depended-on code leads, and tests, locales and generated code come last", () => {
  const { stdout } = project(FILES).kerf("outline", ".");
  const paths = pathsOf(stdout);
  expect(stdout).toMatch(/^z\/db.ts \(~\d+ tokens, used by 20\)\n {2}\[1\] export function unused\(\)\n/m);
  expect(paths[0]).toBe("z/db.ts");
  expect(paths.slice(-2)).toEqual(["locales/en.ts", "api.ts"]);
  expect(paths.toSorted()).toEqual(Object.keys(FILES).toSorted());
});

test("uses from outside the directory count", () => {
  expect(pathsOf(project(FILES).kerf("outline", "z").stdout)).toEqual(["z/db.ts", "z/tested.ts"]);
});

test("a small budget keeps the most used definition, and counts every file that it leaves out", () => {
  const { kerf } = project(FILES);
  const { stdout } = kerf("outline", ".", "--budget", "150");
  expect(estimateTokens(stdout)).toBeLessThanOrEqual(150);
  expect(stdout).toContain("export function connect(a, b)");
  expect(stdout).toContain(`… ${Object.keys(FILES).length - pathsOf(stdout).length} more files`);
  expect(estimateTokens(kerf("outline", ".", "--budget", "300", "--json").stdout)).toBeLessThanOrEqual(300);
});
