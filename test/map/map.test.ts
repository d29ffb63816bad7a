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
  expect(stdout).toMatch(/^z\/db.ts \(~\d+, used by 20\)\n {2}\[1\] export function unused\(\)\n/m);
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

test("a bare outline says what the project is made of, then its central definitions, in 1,500 tokens", () => {
  const pages = Array.from({ length: 200 }, (_, n) => [
    `apps/web/src/page${n}.ts`,
    `import { connect } from "@shop/db";\nexport const page${n} = () => connect();\n`,
  ]);
  const { kerf } = project({
    ...Object.fromEntries(pages),
    "package.json": "{ broken",
    "apps/web/package.json":
      '{ "name": "web", "dependencies": { "@shop/db": "workspace:*" }, "bin": { "shop": "dist/cli.js" } }',
    "apps/web/src/routes.ts": 'app.get("/orders", (request, response) => {});\n',
    "libs/db/package.json": '{ "name": "@shop/db", "main": "src/index.ts" }',
    "libs/db/src/index.ts": "export function connect() {}\n",
    "libs/db/test/db.test.ts": 'import { page0 } from "../../../apps/web/src/page0";\npage0();\n',
    "libs/db/test/fixtures/package.json": '{ "name": "decoy" }',
    "jobs/pyproject.toml": '[project]\nname = "jobs"\n',
    "jobs/mail.py": "def send(): ...\n",
  });
  const { stdout } = kerf("outline");
  expect(stdout).toStartWith(`# . (209 files) [map]
languages: typescript 203 files, python 1
packages:
  apps/web (201 files) uses libs/db
  jobs (1 file)
  libs/db (@shop/db, 1 file)
entrypoints: shop: dist/cli.js, libs/db/src/index.ts, apps/web/src/routes.ts
tests: libs/db/test 1
libs/db/src/index.ts (`);
  // The pages are used by nothing, so past the tenth file they are only counted.
  expect(stdout).toEndWith("\n… 199 more files: kerf list\n");
  expect(estimateTokens(kerf("outline", "--budget", "1500").stdout)).toBeWithin(1300, 1501);
  expect(kerf("outline", "libs").stdout).not.toContain("languages:");
});

test("a Go file is used by the files that use its definitions, not by all that import its package", () => {
  const { stdout } = project({
    "go.mod": "module example.test/shop\n",
    "cart/idle.go": "package cart\n\nfunc Idle() {}\n",
    "cart/total.go": "package cart\n\nfunc Total() int { return 1 }\n",
    "main.go": 'package main\n\nimport "example.test/shop/cart"\n\nfunc main() { cart.Total() }\n',
  }).kerf("outline", ".");
  expect(stdout).toMatch(/^cart\/total.go \(~\d+, used by 1\)$/m);
  expect(stdout).toMatch(/^cart\/idle.go \(~\d+\)$/m);
});

test("a bare outline takes all of its 1,500 tokens when many files are used alike", () => {
  const files = Array.from({ length: 200 }, (_, n) => [
    `m${n}.ts`,
    `import { f${(n + 1) % 200} } from "./m${(n + 1) % 200}";\nexport function f${n}() {}\n`,
  ]);
  expect(estimateTokens(project(Object.fromEntries(files)).kerf("outline").stdout)).toBeWithin(1300, 1501);
});
