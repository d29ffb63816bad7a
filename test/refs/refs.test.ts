/** The command. What binds to what is in each language's `references.txt`. */
import { expect, test } from "bun:test";
import * as v from "valibot";
import { refsSchema } from "../../src/features/refs/refs-text.ts";
import { estimateTokens } from "../../src/text/tokens.ts";
import { project } from "../support/project.ts";

const APP = {
  "src/auth.ts":
    "export class Auth {\n  verify(token: string) {\n    return token.length;\n  }\n}\nexport const LIMIT = 3;\n",
  "src/server.ts": `import { Auth, LIMIT } from "./auth";
import { exec as run } from "node:child_process";
// verify first
export function serve(auth: Auth, other: { verify(): void }) {
  auth.verify(
    "a",
  );
  other.verify();
  run("ls");
  return LIMIT;
}
`,
  "test/auth.test.ts": 'import { Auth } from "../src/auth";\nnew Auth().verify("t");\n',
  "views/me.ejs": "<%= auth.verify(token) %>\n",
  "README.md": "Call verify.\n",
};

const untagged = ({ stdout }) => stdout.replaceAll(/^\[(.*)#\w+\]$/gm, "[$1]");
const places = ({ json }) => json.references.map(({ file, line, column, role }) => `${role} ${file}:${line}:${column}`);

test("uses come whole under tags, possible ones apart, and prose as a count", () => {
  expect(untagged(project(APP).kerf("refs", "Auth.verify"))).toBe(`# Auth.verify: 2 uses, 1 possible
[src/auth.ts]
2:  verify(token: string) {
[src/server.ts]
#serve
5:  auth.verify(
6:    "a",
7:  );
[test/auth.test.ts]
2:new Auth().verify("t");
## possible
[views/me.ejs]
1:<%= auth.verify(token) %>
2 more in comments and docs: --role mention
`);
});

test("a use stands below the definition that holds it, unless its own line says that", () => {
  const text = `export function log() {}
export class Store {
  save() {
    const done = log();
    log();
  }
  load() { log(); }
}
log();
`;
  expect(untagged(project({ "Store.ts": text }).kerf("refs", "log", "--role", "call"))).toBe(`[Store.ts]
#save
4:    const done = log();
5:    log();
7:  load() { log(); }
9:log();
`);
  expect(project({ "a.py": "def log(): pass\ndef f():\n    log()\nlog()\n" }).kerf("refs", "log").stdout).toEndWith(
    "#f\n3:    log()\n#\n4:log()\n",
  );
});

test("a role picks the one namesake that has it, and leaves a name ambiguous if several do, or none", () => {
  const { kerf } = project({
    "A.java": "class A {\n  int size;\n  int size() {\n    size = 1;\n    return size();\n  }\n}\n",
  });
  expect(places(kerf("refs", "A.size", "--role", "write", "--json"))).toEqual(["write A.java:4:5"]);
  expect(places(kerf("refs", "A.size", "--role", "call", "--json"))).toEqual(["call A.java:5:12"]);
  for (const flags of [[], ["--role", "definition"], ["--role", "import"]])
    expect(kerf("refs", "A.size", ...flags).code).toBe("ambiguous_symbol");
});

test("the text does not count the imports that a role leaves out, unless there is nothing else", () => {
  const { kerf } = project(APP);
  expect(kerf("refs", "LIMIT", "--role", "read").stdout).toStartWith("[src/server.ts#");
  expect(kerf("refs", "LIMIT", "--role", "call").stdout).toBe("# LIMIT: 0 uses, 2 filtered out\n");
  expect(kerf("refs", "LIMIT", "--role", "read", "--json").json.targets[0].filtered_count).toBe(1);
});

test("every line that is shown can be edited, and no other", () => {
  const p = project(APP);
  const [header] = /^\[src\/server\.ts#\w+\]$/m.exec(p.kerf("refs", "Auth.verify").stdout);
  expect(p.kerf("write", { stdin: `@@ ${header}\n@@ delete 8\n` }).code).toBe("unseen_lines");
  expect(p.kerf("write", { stdin: `@@ ${header}\n@@ replace 6\n    "b",\n` }).status).toBe(0);
});

test("the JSON has each place's column, in UTF-16 units, and how a possible use was found", () => {
  const p = project({
    ...APP,
    "src/wide.ts": 'import { Auth } from "./auth";\nconst s = "😀"; new Auth().verify(s);\n',
  });
  const { references, target } = v.parse(refsSchema(), p.kerf("refs", "src/wide.ts#2:29", "--json").json);
  expect(target).toBe("src/auth.ts#Auth.verify");
  expect(references).toContainEqual(
    expect.objectContaining({ file: "src/wide.ts", line: 2, column: 28, role: "call" }),
  );
  expect(references.at(-1)).toMatchObject({ file: "views/me.ejs", confidence: "uncertain", via: "text" });
});

test("roles, paths and globs filter, and what they leave out is counted", () => {
  const { kerf } = project(APP);
  expect(places(kerf("refs", "Auth.verify", "--role", "mention", "--json"))).toEqual(
    ["mention src/server.ts:3:4", "mention README.md:1:6"].sort(),
  );
  expect(places(kerf("refs", "Auth.verify", "test", "--json"))).toEqual(["call test/auth.test.ts:2:12"]);
  expect(kerf("refs", "Auth.verify", "!*.ts").stdout).toStartWith(
    "# Auth.verify: 0 uses, 1 possible, 2 filtered out\n",
  );
  expect(kerf("refs", "Auth.verify", "nowhere/").code).toBe("file_not_found");
  expect(kerf("refs", "Auth.verify", "--role", "calls").code).toBe("invalid_argument");
});

test("several symbols are answered in one call", () => {
  const { stdout } = project(APP).kerf("refs", "LIMIT", "src/auth.ts#Auth", "Auth.verify.token");
  expect(stdout.match(/^# .*/gm)).toEqual([
    "# src/auth.ts#LIMIT: 2 uses",
    "# src/auth.ts#Auth: 4 uses",
    "# src/auth.ts#2:10: 1 use",
  ]);
});

test("an outside name gives its uses under any alias, in refs and in deps", () => {
  const { kerf } = project({
    ...APP,
    "a.py": "import hmac\nhmac.compare_digest(1, 2)\ndef compare(x):\n    x.compare_digest()\n",
  });
  expect(places(kerf("refs", "child_process.exec", "--json"))).toEqual([
    "import src/server.ts:2:10",
    "import src/server.ts:2:18",
    "call src/server.ts:9:3",
  ]);
  expect(places(kerf("refs", "hmac.compare_digest", "--json"))).toEqual(["call a.py:2:6"]);
  expect(kerf("deps", "child_process.exec").stdout).toContain('#serve\n9:  run("ls");\n');
  expect(kerf("refs", "child_process.fork").code).toBe("symbol_not_found");
});

test("a place where no name stands is an error", () => {
  const { kerf } = project(APP);
  for (const place of ["1:2", "2:1", "2:999", "99:1"])
    expect(kerf("refs", `src/auth.ts#${place}`).code).toBe("symbol_not_found");
});

test("the uses of a file are the lines that import it", () => {
  expect(untagged(project(APP).kerf("refs", "src/auth.ts"))).toBe(`[src/server.ts]
1:import { Auth, LIMIT } from "./auth";
[test/auth.test.ts]
1:import { Auth } from "../src/auth";
`);
});

test.each([
  ["a notebook", "run.ipynb", '{"cells": [{"source": ["scale([1])\\n"]}]}\n'],
  ["a config file", "jobs.yml", "task: prep.scale\n"],
  ["a string", "run.py", 'import prep\ngetattr(prep, "scale")\n'],
  ["a file without an extension", "Procfile", "web: python -m prep scale\n"],
  ["code that does not parse", "broken.py", "def f(:\n  ) . scale ] (\n"],
  ["a template in UTF-16", "page.html", Buffer.from("\ufeff{{ scale }}\r\n", "utf16le")],
  ["a value from a framework", "view.py", "from flask import g\ng.tools.scale()\n"],
])("a name in %s is a possible use", (_, path, text) => {
  const p = project({ "prep.py": "def scale(xs):\n    return xs\n", [path]: text });
  expect(p.kerf("refs", "prep.py#scale", "--json").json.references).toContainEqual(
    expect.objectContaining({ file: path, confidence: "uncertain", role: expect.not.stringContaining("mention") }),
  );
  expect(p.kerf("deps", "prep.py#scale").stdout).toContain(`[${path}#`);
});

test("what a base from outside hands back may be the project's own", () => {
  const p = project({
    "a.py":
      "from django.db import models\nclass User(models.Model):\n    def lock(self):\n        pass\nUser.objects.get().lock()\n",
  });
  expect(p.kerf("refs", "User.lock").stdout).toContain("0 uses, 1 possible");
  expect(p.kerf("deps", "User.lock", "--json").json.same_name_unresolved.external_count).toBe(0);
});

test("a file of credentials is named, and its line is not shown", () => {
  const { stdout } = project({ "a.py": "TOKEN = 1\n", ".env": "TOKEN=hunter2hunter2\n" }).kerf("refs", "a.py#TOKEN");
  expect(stdout).toMatch(/^\[\.env#\w+\]\n1:…$/m);
});

test("no uses is said only where everything was searched, and each place that was not is named", () => {
  const p = project({ "core/a.py": "def _tax(n):\n    return n\n", "far/b.py": "\n" }, { git: true });
  expect(p.kerf("refs", "_tax").stdout).toStartWith("# _tax: no uses\n");
  p.run("git", "sparse-checkout", "set", "core");
  p.run("git", "init", "-q", "plugin");
  for (const command of ["refs", "deps"]) {
    const { stdout } = p.kerf(command, "_tax");
    expect(stdout).toContain("no uses in what was searched");
    expect(stdout).toContain("plugin was not searched: a submodule, worktree or nested repository");
    expect(stdout).toContain("far was not searched: outside the sparse checkout");
  }
});

test("a long list keeps to the budget, sure uses first, and the rest is counted", () => {
  const calls = (line) => Array.from({ length: 400 }, (_, index) => `${line}(${index});\n`).join("");
  const p = project({
    "a.ts": `export class A { hot(n) {} }\n${calls("loose.hot")}`,
    "z.ts": `import { A } from "./a";\n${calls("new A().hot")}`,
  });
  const { stdout } = p.kerf("refs", "A.hot", "--budget", "300");
  expect(estimateTokens(stdout)).toBeLessThanOrEqual(300);
  expect(stdout).toMatch(/^# A.hot: 400 uses, 400 possible\n[^]*new A\(\).hot\(0\)[^]*^… \d+ more/m);
  expect(stdout).not.toContain("loose");
  expect(p.kerf("refs", "A.hot").stdout.match(/loose/g)).toHaveLength(25);
  expect(p.kerf("refs", "A.hot", "--json", "--budget", "1000000").json.references).toHaveLength(801);
});

test("the answer is the same from an empty cache and a warm one, with CRLF and a byte order mark", () => {
  const saved = Object.fromEntries(
    Object.entries(APP).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]),
  );
  const [plain, windows] = [project(APP), project(saved)];
  const answers = [plain, plain, windows].map((p) => untagged(p.kerf("refs", "Auth.verify", "Auth")));
  expect(new Set(answers).size).toBe(1);
});

test("a namespace that is opened by a path has possible uses, which stop a rename", () => {
  const { kerf } = project({ "a.h": "namespace one::two { void g(); }\n", "b.cpp": "void m() { one::two::g(); }\n" });
  expect(places(kerf("refs", "one.two", "--json"))).toContain("read b.cpp:1:17");
  expect(kerf("rename", "one.two", "three").code).toBe("undecided_uses");
});

test("a property in a template's expression is a possible use of its getter", () => {
  const app = project({
    "Owner.java": 'class Owner {\n  String getCity() { return ""; }\n}\n',
    "owner.html": '<p>The city</p>\n<p th:text="${owner.city}"></p>\n',
  });
  const { references } = app.kerf("refs", "Owner.getCity", "--json").json;
  expect(references.filter(({ file }) => file === "owner.html")).toMatchObject([{ line: 2, via: "text" }]);
  expect(app.kerf("rename", "Owner.getCity", "getTown", "--json").status).toBe(1);
});

test("the accessors that are made for a field read and write it", () => {
  const app = project({
    "Order.java": "import lombok.Data;\n@Data class Order { String buyer; }\n",
    "Shop.java": `class Shop {
  String who(Order order) { return order.getBuyer(); }
  void give(Order order) { order.setBuyer("a"); }
  String decoy(Offer offer) { return offer.getBuyer(); }
}
class Offer { String getBuyer() { return ""; } }
`,
  });
  expect(places(app.kerf("refs", "Order.buyer", "--json"))).toEqual([
    "definition Order.java:2:28",
    "read Shop.java:2:42",
    "write Shop.java:3:34",
  ]);
});

test("each line that imports a file is one of its uses, and a guess in a role keeps the heading", () => {
  const { kerf } = project({
    "lib.py": "def a(): pass\nclass B:\n    def go(self): pass\n",
    "app.py": "from lib import a\nfrom lib import B, a as c\ndef f(x):\n    x.go()\n",
  });
  expect(untagged(kerf("refs", "lib.py"))).toBe("[app.py]\n1:from lib import a\n2:from lib import B, a as c\n");
  expect(kerf("refs", "B.go", "--role", "call").stdout).toStartWith("# B.go: 0 uses, 1 possible\n");
});

test("what is used without being named is never said to have no uses", () => {
  const { kerf } = project({
    "A.java": '@interface Role { String value(); int unused(); }\n@Role("admin")\nclass A {}\n',
  });
  expect(kerf("refs", "Role.value").stdout).toMatch(/^# Role.value: 1 use\n[^]*\n2:@Role\("admin"\)\n$/);
  expect(kerf("refs", "Role.unused").stdout).toStartWith("# Role.unused: no uses");
});

test("a local function that is returned has the calls of other files as possible uses", () => {
  const p = project({
    "a.ts": "export function useMenu() {\n  const toggle = () => 1;\n  return { toggle };\n}\n",
    "b.ts": 'import { useMenu } from "./a";\nconst { toggle } = useMenu();\ntoggle();\n',
  });
  expect(p.kerf("refs", "useMenu.toggle", "--json").json.references.at(-1)).toMatchObject({
    file: "b.ts",
    line: 3,
    via: "dispatch",
  });
});

test("so has a function that an exported object holds, under any key", () => {
  const p = project({
    "a.ts": "function query() {}\nexport default { query, raw: { run: query } };\n",
    "b.ts": 'import db from "./a";\ndb.query();\ndb.raw.run();\n',
  });
  const { references } = p.kerf("refs", "a.ts#1:10", "--json").json;
  expect(references.filter(({ file }) => file === "b.ts")).toMatchObject([
    { line: 2, via: "dispatch" },
    { line: 3, via: "dispatch" },
  ]);
});

test("a call of an instance's own class runs its constructor, unless an attribute names that class", () => {
  const p = project({
    "a.py":
      "class A:\n    def __init__(self): pass\n    def copy(self):\n        self.__class__()\n        type(self)()\n",
  });
  const calls = p.kerf("refs", "A.__init__", "--json").json.references.filter(({ role }) => role === "call");
  expect(calls.map(({ line, confidence }) => `${line} ${confidence}`)).toEqual(["5 certain", "4 uncertain"]);
});

const SORTED = `package main
import "sort"
type by []int
func (b by) Len() int { return len(b) }
func (b by) Swap(i, j int) {}
func (b by) Less(i, j int) bool { return true }
func main() { sort.Sort(by{2, 1}) }
`;

test.each([
  ["a.go", SORTED, "by.Less", "it overrides a member of sort.Interface"],
  ["a.py", "class Tx:\n    def __enter__(self): pass\n", "Tx.__enter__", "python itself may call it"],
  [
    "a.py",
    "from web import View\nclass V(View):\n    def paint(self): pass\n",
    "V.paint",
    "it may override a member of View",
  ],
  ["a.py", "class Sink:\n    def flush(self): pass\n", "Sink.flush", "outside code may call it by its name"],
  ["a.ts", "function run() {\n  watch({ on: { ready() {} } });\n}\n", "ready", "its object is passed to watch"],
  ["a.ts", "function run() {\n  return { next() {} };\n}\n", "next", "its object is returned"],
  ["a.py", "class Tx:\n    def __init__(self): pass\n", "Tx.__init__", null],
  ["a.js", 'process.once("exit", function bye() {});\n', "bye", "it is passed to once"],
  ["a.py", '@keys.add("q")\ndef leave(): pass\n', "leave", "keys.add may register it"],
  ["a.py", "class Tx:\n    @staticmethod\n    def idle(): pass\n", "Tx.idle", null],
  ["a.py", "class Tx(object):\n    def idle(self): pass\n", "Tx.idle", null],
  ["a.py", "class Tx:\n    def _idle(self): pass\n", "Tx._idle", null],
  [
    "a.js",
    "class Db { go() {} }\nclass Fake { go() {} }\nnew Db().go();\n",
    "Fake.go",
    "it may stand in for a.js#Db.go",
  ],
  ["a.js", "class Db { go() {} }\nclass Fake { go() {} }\n", "Fake.go", null],
  ["a.js", "class Db { go() {} }\nclass Car { go() {} park() {} }\nnew Db().go();\n", "Car.go", null],
])("a method that nothing names is not said to be dead where it may run: %s %#", (path, text, symbol, reason) => {
  const app = project({ [path]: text });
  expect(app.kerf("refs", symbol, "--json").json.targets[0].unseen_caller).toBe(reason);
  expect(app.kerf("deps", symbol, "--json").json.unseen_caller).toBe(reason);
  for (const command of ["refs", "deps"])
    expect(/no uses, but (.*)/.exec(app.kerf(command, symbol).stdout)?.[1] ?? null).toBe(reason);
});

test("a test's double may stand in for any type that has its method", () => {
  const app = project({
    "db.py": "class Db:\n    def load(self): pass\ndef run(db: Db):\n    db.load()\n",
    "test_db.py": "class Fake:\n    def load(self): pass\n    def reset(self): pass\n    def replay(self): pass\n",
  });
  expect(app.kerf("refs", "Fake.load").stdout).toContain("no uses, but it may stand in for db.py#Db.load");
});

test("the uses of a key in a data file are sought as text", () => {
  const app = project({ "d.yml": "target: 1\n", "a.py": 'print(config["target"])\n' });
  expect(app.kerf("refs", "d.yml#target", "--json").json.references).toContainEqual(
    expect.objectContaining({ file: "a.py", via: "text" }),
  );
  expect(app.kerf("deps", "d.yml#target").stdout).toContain('1:print(config["target"])');
});

test("a literal that has another literal's type overrides its methods, and may run in their place", () => {
  const app = project({
    "a.ts": [
      "export const base = make({ hop() {} });",
      "export const sub: typeof base = { hop() {} };",
      "export const use = (x: typeof base) => x.hop();",
      "function make<T>(value: T): T { return value; }\n",
    ].join("\n"),
  });
  expect(app.kerf("deps", "a.ts#1:28").stdout).toContain("overridden by (1)");
  expect(app.kerf("refs", "sub.hop", "--json").json.references).toContainEqual(
    expect.objectContaining({ line: 3, via: "dispatch" }),
  );
});

test("a module that is called where it is required has that caller", () => {
  const app = project({ "fork.js": "module.exports = function Fork() {};\n", "god.js": 'require("./fork.js")({});\n' });
  for (const command of ["refs", "deps"])
    expect(app.kerf(command, "Fork").stdout).toContain('1:require("./fork.js")({});');
});

test.each([
  [
    "A.java",
    "class A { static void show(String text) {} }\n",
    "B.java",
    "class B {\n  void go() { A.show(TEXT); }\n}\n",
  ],
  ["a.js", "export function show(text) {}\n", "b.js", 'import { show } from "./a.js";\nshow(TEXT);\n'],
])("a long string makes no bundle of a file that uses %s", (home, definition, path, text) => {
  const long = text.replace(/TEXT\);/, `\n"${"{a:[1];}".repeat(900)}");\n`);
  const app = project({ [home]: definition, [path]: long });
  expect(app.kerf("refs", "show", "--json").json.references).toContainEqual(
    expect.objectContaining({ file: path, role: "call", confidence: "certain" }),
  );
});

test("a bundle that starts and ends with a string is no caller", () => {
  const calls = Array.from({ length: 300 }, (_, at) => `function f${at}(a){a.helper()}`).join(";");
  const app = project({ "a.js": "class L { helper() {} }\n", "b.js": `"use strict";${calls};log("x");\n` });
  expect(app.kerf("deps", "L.helper", "--json").json.incoming_count).toBe(0);
});

test("Java's call of a getter may use a Kotlin property, though its class has an outside base", () => {
  const app = project({
    "Reader.kt": 'abstract class Reader : java.io.Closeable { val path: String get() = "" }\n',
    "Use.java":
      "class Use {\n  void run(Reader own, java.io.File file) {\n    own.getPath();\n    file.getPath();\n  }\n}\nclass Own extends java.io.File { String at() { return getPath(); } }\n",
  });
  const { references } = app.kerf("refs", "Reader.path", "--json").json;
  expect(references.filter(({ file }) => file === "Use.java").map(({ line }) => line)).toEqual([3]);
});
