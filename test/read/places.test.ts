/** What `read` adds around an address, and where else it can read from. */
import { expect, test } from "bun:test";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { KERF, project } from "../support/project.ts";

const CART = `import os

class Cart:
    def add(self, item):
        total = sum(
            item.prices,
        )
        return total

    def drop(self):
        pass
`;
const numbers = ({ stdout }) => stdout.match(/^\d+(?=:)/gm).join();

test("-C adds lines on both sides, within the file, and they can be edited", () => {
  const p = project({ "cart.py": CART });
  expect(numbers(p.kerf("read", "cart.py#2", "-C", "3"))).toBe("1,2,3,4,5");
  const read = p.kerf("read", "Cart.drop", "-C2");
  expect(numbers(read)).toBe("8,9,10,11");
  expect(p.kerf("write", `@@ [cart.py#${read.tag}]\n@@ replace 8\n        return 0\n`).status).toBe(0);
});

test("--enclosing gives the function and not a variable in it, once for several of its lines", () => {
  const p = project({ "cart.py": CART });
  const read = p.kerf("read", "cart.py:6", "cart.py:8:9", "--enclosing");
  expect(read.stdout).toStartWith(`[cart.py#${read.tag}]\n# 11 lines in all\n4:`);
  expect(numbers(read)).toBe("4,5,6,7,8");
  expect(p.kerf("read", "cart.py#1", "--enclosing").stdout).toEndWith(
    "1:import os\nwarning: no definition encloses cart.py#1\n",
  );
});

test("a column past the end of its line is pointed out, as it may have been meant for a range", () => {
  const p = project({ "cart.py": CART });
  expect(p.kerf("read", "cart.py#2:8").stdout).toContain("a range is #2-8");
  expect(p.kerf("read", "cart.py#4:9").stdout).not.toContain("warning");
});

test("--rev reads files, symbols and deleted files as they were, without a tag", () => {
  const p = project({ "src/cart.py": CART, "gone.py": "def gone(): ...\n" }, { git: true });
  p.write({ "src/cart.py": "class Cart: ...\n", "new.py": "1\n" });
  rmSync(p.path("gone.py"));
  expect(p.kerf("read", "Cart.drop", "gone.py", "--rev", "HEAD").stdout).toBe(
    "# src/cart.py (at HEAD)\n10:    def drop(self):\n11:        pass\n\n# gone.py (at HEAD)\n1:def gone(): ...\n",
  );
  expect(numbers(p.kerf("read", "./cart.py#10-", "--rev", "main", { cwd: "src" }))).toBe("10,11");
  expect(p.kerf("read", "new.py", "--rev", "HEAD").stderr).toContain("new.py is not a file at HEAD");
  for (const rev of ["nothing", "HEAD:src", "--all"])
    expect(p.kerf("read", "gone.py", `--rev=${rev}`).code).toBe("invalid_revision");
  expect(p.kerf("read", "gone.py", "--rev", "HEAD", "--since", "abcd").code).toBe("invalid_argument");
});

test("the command for the rest of an old file reads the old file", () => {
  const p = project({ "a.txt": Array.from({ length: 200 }, (_, n) => `old ${n}\n`).join("") }, { git: true });
  p.write({ "a.txt": "new\n" });
  const [, rest] = /: kerf (.*)$/m.exec(p.kerf("read", "a.txt#1-", "--rev", "HEAD", "--budget", "100").stdout);
  expect(p.run("sh", "-c", `"$0" ${rest}`, KERF).stdout).toEndWith("200:old 199\n");
});

test("the header names the merge conflicts that the lines lie in, and no others", () => {
  const conflict = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> side\n";
  const p = project({ "a.txt": `top\n${conflict}middle\n${conflict}`, "about.md": "<<<<<<< opens\n>>>>>>> closes\n" });
  expect(p.kerf("read", "a.txt").stdout).toContain("\n# merge conflicts at 2-6, 8-12\n");
  expect(p.kerf("read", "a.txt#3", "--json").json.results[0].conflicts).toEqual([{ start_line: 2, end_line: 6 }]);
  expect(p.kerf("read", "a.txt#7", "about.md").stdout).not.toContain("conflict");
});

test("the header doubts a symbol's end beside a syntax error, and not that of a sound one", () => {
  const p = project({
    "stray.ts": "function sound() {\n  a();\n}\nfunction early() {\n  b(); }\n  c();\n}\nfunction last() {}\n",
    "open.ts": "function open() {\n  if (a) {\n}\nfunction next() {}\n",
  });
  expect(p.kerf("read", "stray.ts#early").stdout).toContain("it may end elsewhere, as line 7 does not parse");
  expect(p.kerf("read", "open.ts#open", "--json").json.results[0].syntax_error_line).toBe(4);
  expect(p.kerf("read", "stray.ts#sound", "stray.ts#last").stdout).not.toContain("elsewhere");
});

const STORE = "node_modules/.store/atoms";
const ATOMS = {
  ".gitignore": "node_modules\n.venv\ndist\n",
  "web/package.json": "{}",
  [`${STORE}/package.json`]: JSON.stringify({
    name: "atoms",
    exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.mjs" }, "./utils": "./dist/utils.mjs" },
  }),
  [`${STORE}/dist/index.d.ts`]: 'export * from "./use";\n',
  [`${STORE}/dist/use.d.ts`]: "export declare function useAtom(atom: Atom): number;\n",
  [`${STORE}/dist/index.mjs`]: 'export * from "./react.mjs";\n',
  [`${STORE}/dist/react.mjs`]: "export function useAtom(atom) {\n  return 1;\n}\n",
  [`${STORE}/dist/utils.mjs`]: "export function useAtom() {}\n",
  [`${STORE}/legacy/use.d.ts`]: "export declare function useAtom(): void;\n",
  [`${STORE}/umd/react.js`]: "function useAtom() {}\n",
};
const pathsOf = ({ json }) => json.results.map(({ path, tag }) => [path, tag]);

test("a package's symbol gives the types and the code that an import leads to, without a tag", () => {
  const p = project(ATOMS, { git: true });
  mkdirSync(p.path("web/node_modules"));
  symlinkSync(`../../${STORE}`, p.path("web/node_modules/atoms"));
  expect(pathsOf(p.kerf("read", "atoms#useAtom", "--json"))).toEqual([
    ["web/node_modules/atoms/dist/use.d.ts", null],
    ["web/node_modules/atoms/dist/react.mjs", null],
  ]);
  expect(p.kerf("read", "atoms/utils#useAtom").stdout).toContain("dist/utils.mjs");
  expect(p.kerf("read", "atoms").stdout).toContain('export * from "./use"');
  expect(p.kerf("read", "atoms#useNothing").code).toBe("symbol_not_found");
});

test("a Python package is found in the virtual environment, and a function comes before a method", () => {
  const site = ".venv/lib/python3.12/site-packages";
  const p = project(
    {
      ".gitignore": ".venv\n",
      [`${site}/web/__init__.py`]: "from .api import get\n",
      [`${site}/web/api.py`]: "def get(url): ...\n",
      [`${site}/web/cache.py`]: "def get(key): ...\nclass Session:\n    def get(self): ...\n",
      [`${site}/lone.py`]: "def only(): ...\n",
    },
    { git: true },
  );
  const { stdout } = p.kerf("read", "web#get", "web.cache#get", "web#Session.get", "lone#only");
  expect(stdout.match(/def .*:/g)).toEqual(["def get(url):", "def get(key):", "def get(self):", "def only():"]);
});

test("a package that is linked from outside the root is refused", () => {
  const [p, outside] = [project({ "node_modules/.keep": "" }), project({ "index.js": "function secret() {}\n" })];
  symlinkSync(outside.root, p.path("node_modules/linked"));
  expect(p.kerf("read", "linked#secret").code).toBe("path_outside_root");
});
