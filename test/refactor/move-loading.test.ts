import { expect, test } from "bun:test";
import { refactoring } from "./support.ts";

test("assignments to a definition's members, and its doc string, go with it", () => {
  const button = 'export function Button() {}\nButton.displayName = "Button";\n';
  const table = 'TABLE = {}\n"""By key."""\nTABLE["a"] = 1\n';
  const p = refactoring({
    "a.ts": `${button}\nexport function Link() {}\nLink.displayName = "Link";\n`,
    "main.ts": 'import { Button } from "./a";\nButton();\n',
    "a.py": `${table}\nKEEP = 1\n`,
    "main.py": "from a import TABLE\n\nprint(TABLE)\n",
  });
  p.check(["move", "a.ts#Button", "b.ts"], {
    "a.ts": 'export function Link() {}\nLink.displayName = "Link";\n',
    "b.ts": button,
    "main.ts": 'import { Button } from "./b";\nButton();\n',
  });
  p.check(["move", "a.py#TABLE", "b.py"], {
    "a.py": "KEEP = 1\n",
    "b.py": table,
    "main.py": "from b import TABLE\n\nprint(TABLE)\n",
  });
});

test.each(['import "./polyfill";\n', "setUp();\n"])("an importer that would miss %j keeps its import", (effect) => {
  const [moved, other] = ["export function f() {}\n", "export function g() {}\n"];
  const p = refactoring({
    "a.ts": `${effect}\n${other}\n${moved}`,
    "only.ts": 'import { f } from "./a";\nf();\n',
    "both.ts": 'import { f, g } from "./a";\nf(g);\n',
  });
  expect(p.kerf("move", "a.ts#f", "only.ts").stderr).toContain("would no longer run a.ts#1");
  expect(p.kerf("move", "a.ts#f", "b.ts").stdout).toContain(`:${effect}`);
  expect(p.text("a.ts")).toContain('export { f } from "./b";');
  expect(p.text("only.ts")).toBe('import { f } from "./a";\nf();\n');
  expect(p.text("both.ts")).toBe('import { g } from "./a";\nimport { f } from "./b";\nf(g);\n');
});

test("importers follow a definition whose new module loads the old one", () => {
  const p = refactoring({
    "a.py": "setup()\n\n\ndef g(): ...\n\n\ndef f():\n    return g()\n",
    "main.py": "from a import f\n\nf()\n",
  });
  expect(p.kerf("move", "a.py#f", "b.py").status).toBe(0);
  expect(p.text("main.py")).toBe("from b import f\n\nf()\n");
});

const SITE = {
  "web.py":
    "class App: ...\n\n\nclass Plugin:\n    def __init_subclass__(cls): ...\n\n\nclass Reader(Plugin): ...\n\n\napp = App()\n",
  "views.py":
    "from web import App, Reader, app\n\nadmin = App()\n\n\n@app.route\ndef home(): ...\n\n\n@admin.route\ndef users(): ...\n\n\nclass Csv(Reader): ...\n",
  "main.py": "from views import admin\n\nadmin.run()\n",
  "test_views.py": "from views import home\n\nhome()\n",
};

test.each(["home", "admin", "Csv"])("the program still loads all that registers once %s has moved", (name) => {
  const p = refactoring(SITE);
  expect(p.kerf("move", `views.py#${name}`, "more.py").stderr).toBe("");
  expect(p.text("main.py")).toBe(SITE["main.py"]);
  expect(p.text("views.py")).toContain(`from more import ${name}\n`);
});

test("the old module goes on loading code that nothing uses, and that acts as it loads", () => {
  const p = refactoring({
    "a.ts": "export const keep = 1;\nconst timer = setInterval(tick);\n",
    "a.py": "from dataclasses import dataclass\n\nKEEP = 1\n\n\n@dataclass\nclass Row: ...\n",
  });
  p.check(["move", "a.ts#timer", "b.ts"], {
    "a.ts": 'import "./b";\n\nexport const keep = 1;\n',
    "b.ts": "const timer = setInterval(tick);\n",
  });
  p.check(["move", "a.py#Row", "b.py"], {
    "a.py": "KEEP = 1\n",
    "b.py": "from dataclasses import dataclass\n\n\n@dataclass\nclass Row: ...\n",
  });
});

test("a value is not parted from the statement that runs before it", () => {
  const p = refactoring({
    "a.py": 'import os\n\nload_dotenv()\nKEY = os.environ["KEY"]\nLIMIT = 3\n',
    "a.ts": "config();\nexport const key = process.env.KEY;\n",
  });
  expect(p.refuses(["move", "a.py#KEY", "b.py"], "cannot_move").stderr).toContain("no longer run after a.py#3");
  expect(p.refuses(["move", "a.ts#key", "b.ts"], "cannot_move").stderr).toContain("no longer run after a.ts#1");
  expect(p.kerf("move", "a.py#LIMIT", "b.py").status).toBe(0);
});

test("a Go package whose init fills what moved is still imported, and an initialiser stays in its package", () => {
  const main = (imports, name) => `package main\n\nimport (\n${imports})\n\nvar n = len(${name}.Table)\n`;
  const p = refactoring({
    "go.mod": "module example.org/app\n",
    "a/a.go": 'package a\n\nvar Table = map[string]int{}\n\nfunc init() { Table["a"] = 1 }\n',
    "a/hook.go": "package a\n\nvar _ = hook()\n\nfunc hook() int { return 0 }\n",
    "a/check.go": "package a\n\nvar _ error = (*Fault)(nil)\n\ntype Fault struct{ error }\n",
    "b/b.go": "package b\n",
    "main.go": main('\t"example.org/app/a"\n', "a"),
  });
  p.refuses(["move", "a/hook.go", "b"], "cannot_move");
  expect(p.kerf("move", "a/check.go", "b").stderr).toBe("");
  expect(p.kerf("move", "a/a.go#Table", "b/b.go").stderr).toBe("");
  expect(p.text("main.go")).toBe(main('\t_ "example.org/app/a"\n\t"example.org/app/b"\n', "b"));
});
