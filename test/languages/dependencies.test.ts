import { expect, test } from "bun:test";
import { project } from "../support/project.ts";

/** How `deps` binds each name that an address imports or calls, apart from the project's own. */
function outgoing(files, address) {
  const { stdout } = project(files).kerf("deps", address);
  const listed = (binding) =>
    [...stdout.matchAll(new RegExp(`^\\w+ \\(${binding}\\): (.*)`, "gm"))].flatMap((line) => line[1].split(", "));
  return { external: listed("external"), unresolved: listed("unresolved") };
}

const imports = (names) => names.map((name) => `import ${name}\n`).join("");

test.each([
  ["requirements-dev.txt", "PyYAML>=6\npython-dateutil\nPillow\n"],
  [
    "pyproject.toml",
    '[project]\ndependencies = ["PyYAML"]\n[dependency-groups]\ndev = ["python-dateutil", "pillow"]\n',
  ],
  [
    "setup.cfg",
    "[options]\ninstall_requires =\n  PyYAML\n[options.extras_require]\nall = pillow\ndev =\n  python-dateutil\n",
  ],
  ["setup.py", 'setup(install_requires=["PyYAML"], extras_require={"mystery": ["pillow", "python-dateutil"]})\n'],
  ["Pipfile", '[packages]\npyyaml = "*"\npillow = "*"\n[dev-packages]\npython-dateutil = "*"\n'],
  ["uv.lock", ["pyyaml", "pillow", "python-dateutil"].map((name) => `[[package]]\nname = "${name}"\n`).join("")],
])("a Python import is external if it is standard or %s lists its distribution", (manifest, text) => {
  const external = ["json", "_socket", "yaml", "dateutil", "PIL"];
  const files = { [manifest]: text, "app.py": imports([...external, "mystery"]) };
  expect(outgoing(files, "app.py")).toEqual({ external, unresolved: ["mystery"] });
});

test("a module in the virtual environment is external, whatever its distribution is called", () => {
  const files = {
    ".gitignore": ".venv\n",
    ".venv/pyvenv.cfg": "version_info = 3.13.1\n",
    ".venv/lib/python3.13/site-packages/odd/__init__.py": "",
    "app.py": imports(["odd", "mystery"]),
  };
  expect(outgoing(files, "app.py")).toEqual({ external: ["odd"], unresolved: ["mystery"] });
});

const SCRIPTS = {
  "store.py": "def save(): ...\nclass Shelf:\n    def close(self): ...\n",
  "app.py": `import json
from mystery import Client, save
class Mine(Client):
    def run(self, other: Client):
        save(json.dumps(1))
        Client().open()
        other.close()
        self.flush()
`,
};

test("calls into an undeclared package are unresolved, and get no guesses and no warning", () => {
  const unresolved = ["save", "open", "Client", "close", "flush"];
  expect(outgoing(SCRIPTS, "Mine.run")).toEqual({ external: ["dumps"], unresolved });
  const p = project(SCRIPTS);
  expect(p.kerf("deps", "Mine.run").stdout).not.toContain("store.py");
  expect(p.kerf("slice", "Mine.run").stdout).not.toContain("unresolved");
  expect(p.kerf("refs", "mystery.save").stdout).toContain("5:        save(");
});

test("a name from an undeclared package is a possible use only in a project that lists its dependencies", () => {
  const rename = (files) => project(files).kerf("rename", "store.py#save", "keep");
  const refs = (files) => project(files).kerf("refs", "store.py#save").stdout;
  expect(refs(SCRIPTS)).not.toContain("app.py");
  expect(rename(SCRIPTS).status).toBe(0);
  expect(refs({ ...SCRIPTS, "requirements.txt": "mystery\n" })).not.toContain("app.py");
  expect(refs({ ...SCRIPTS, "requirements.txt": "flask\n" })).toMatch(/## possible\n\[app\.py/);
  expect(rename({ ...SCRIPTS, "requirements.txt": "flask\n" }).status).not.toBe(0);
});

test("without a package.json, only what is built in or in Deno's import map is external", () => {
  const files = {
    "deno.json": '{ "imports": { "@std/path": "jsr:@std/path@1" } }',
    "store.ts": "export function save() {}\n",
    "app.ts":
      'import "fs";\nimport "@std/path/join";\nimport { save } from "mystery";\nexport const run = () => save();\n',
  };
  expect(outgoing(files, "app.ts")).toMatchObject({ external: ["fs", "@std/path/join"] });
  expect(outgoing(files, "run")).toEqual({ external: [], unresolved: ["save"] });
  expect(project(files).kerf("refs", "store.ts#save").stdout).not.toContain("app.ts");
});

test.each([
  ["app.py", "import pickle\ndef run(row):\n    pickle.loads(row).shut()\n", ["loads"]],
  ["app.py", "import threading\nheld = threading.local()\ndef run():\n    held.link.shut()\n", []],
  ["app.py", "import os, sys\ndef run():\n    sys.modules[os.path.basename('a')].shut()\n", ["basename"]],
  [
    "app.py",
    "from sys import stdout\ndef run():\n    stdout.flush()\n    link = stdout.link\n    link.shut()\n",
    ["flush"],
  ],
  ["app.rb", "def run\n  Thread.current[:link].shut\nend\n", ["current"]],
  ["app.js", 'import v8 from "v8";\nfunction run(row) {\n  v8.deserialize(row).shut();\n}\n', ["deserialize"]],
])("a call on a value that outside code gave or keeps is not external: %s %j", (path, text, external) => {
  expect(outgoing({ [path]: text }, "run")).toEqual({ external, unresolved: ["shut"] });
  expect(project({ [path]: text }).kerf("slice", "run").stdout).not.toContain("unresolved");
});

test("a call of a member that holds a function is not external because the value may also be false", () => {
  const text = "function run(track: false | { test: () => boolean }) {\n  if (track) track.test();\n}\n";
  expect(outgoing({ "a.ts": text }, "run")).toEqual({ external: [], unresolved: ["test"] });
});
