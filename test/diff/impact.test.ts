/** `write` and `diff` ask one analysis what a change breaks, so they must name the same lines for the same reason. */
import { expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { editing } from "../write/editing.ts";

const HOOK = {
  "a.ts": "export function useMenu() {\n  const toggle = () => 1;\n  return { toggle };\n}\n",
  "b.ts": 'import { useMenu } from "./a";\nconst { toggle } = useMenu();\ntoggle();\n',
};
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
  [
    "a removal",
    { "lib.ts": "@@ delete #f\n" },
    ["removed app.ts 1", "removed app.ts 4", "removed app.ts 5", "removed index.ts 1"],
  ],
  [
    "a new name",
    { "lib.ts": "@@ replace 1\nexport function g(a) {\n" },
    ["renamed app.ts 1", "renamed app.ts 4", "renamed app.ts 5", "renamed index.ts 1"],
  ],
  ["a moved file", { "lib.ts": "@@ move core.ts\n" }, ["moved app.ts 1", "moved app.ts 2", "moved index.ts 1"]],
  ["a syntax error that hides a definition", { "lib.ts": "@@ replace 1\nexport function (((\n" }, []],
])("write and diff agree on what %s leaves behind", (_, edits, expected) => agree(FILES, edits, expected));

const PYTHON = { "a.py": "def f(x):\n    return x\n", "b.py": "from a import f\nr = f(1)\n", "c.py": "\n" };
const OVERLOADS = {
  "A.java": "class A {\n  static void f(int a) {}\n  static void f(int a, int b) {}\n}\n",
  "B.java": "class B {\n  void g() { A.f(1); }\n  void h() { A.f(1, 2); }\n}\n",
};
const INTERFACE = {
  "I.java": "interface I {\n  void m();\n}\n",
  "T.java": "class T implements I {\n  public void m() {}\n}\n",
};
const PROTOTYPE = {
  "calc.h": "int twice(int x);\n",
  "calc.c": '#include "calc.h"\nint twice(int x) { return x * 2; }\n',
  "main.c": '#include "calc.h"\nint main(void) { return twice(1); }\n',
};

test.each([
  ["a removed overload", OVERLOADS, { "A.java": "@@ delete 2\n" }, ["removed B.java 2"]],
  [
    "an overload with a new parameter",
    OVERLOADS,
    { "A.java": "@@ replace 2\n  static void f(int a, String b) {}\n" },
    ["signature B.java 2"],
  ],
  [
    "an interface's method with a new parameter",
    INTERFACE,
    { "I.java": "@@ replace 2\n  void m(int x);\n" },
    ["signature T.java 2"],
  ],
  [
    "an interface's method with a new name",
    INTERFACE,
    { "I.java": "@@ replace 2\n  void n();\n" },
    ["renamed T.java 2"],
  ],
  ["a removed override", INTERFACE, { "T.java": "@@ delete 2\n" }, []],
  [
    "a prototype with a new parameter",
    PROTOTYPE,
    { "calc.h": "@@ replace 1\nint twice(int x, int y);\n" },
    ["signature calc.c 2", "signature main.c 2"],
  ],
  [
    "a function whose prototype stays",
    PROTOTYPE,
    { "calc.c": "@@ delete 2\n" },
    ["removed calc.h 1", "removed main.c 2"],
  ],
  [
    "an edit beside a call that it does not mend",
    PYTHON,
    { "a.py": "@@ replace 1\ndef f(x, y):\n", "b.py": "@@ replace 2\ns = f(1)\n" },
    ["signature b.py 2"],
  ],
  [
    "a function that is written anew elsewhere, with other parameters",
    PYTHON,
    {
      "a.py": "@@ replace 1-2\nX = 1\n",
      "c.py": "@@ append\ndef f(x, y):\n    print(y)\n",
      "b.py": "@@ replace 1\nfrom c import f\n",
    },
    ["removed b.py 2"],
  ],
  [
    "a moved file that imports its neighbour, and is imported whole",
    { "p/a.py": "from .u import u\nu()\n", "p/u.py": "def u():\n    pass\n", "main.py": "import p.a\n" },
    { "p/a.py": "@@ move q/a.py\n" },
    ["moved main.py 1", "moved q/a.py 1"],
  ],
  [
    "a file that leaves its package",
    {
      "go.mod": "module m\n",
      "p/a.go": "package p\n\nfunc A() { b() }\n",
      "p/b.go": "package p\n\nfunc b() { A() }\n",
    },
    { "p/a.go": "@@ move q/a.go\n" },
    ["moved p/b.go 3", "moved q/a.go 3"],
  ],
  [
    "a moved file behind a barrel",
    {
      "a.ts": "export function f() {}\n",
      "index.ts": 'export * from "./a";\n',
      "far.ts": 'import { f } from "./index";\nf();\n',
    },
    { "a.ts": "@@ move lib/a.ts\n" },
    ["moved index.ts 1"],
  ],
  [
    "a renamed helper that a template calls",
    {
      "price.rb": "def pretty(cents)\n  cents / 100\nend\n",
      "show.erb": "<%= pretty(1) %>\n",
      "README.md": "pretty\n",
    },
    { "price.rb": "@@ replace 1\ndef nice(cents)\n" },
    ["renamed show.erb 1"],
  ],
  [
    "a type that is renamed everywhere",
    {
      "a.ts": "export type Id = string;\nexport function load(id: Id) {}\n",
      "b.ts": 'import { load } from "./a";\nload("x");\n',
    },
    { "a.ts": "@@ replace 1-2\nexport type Key = string;\nexport function load(id: Key) {}\n" },
    [],
  ],
  [
    "a call that is mended below its first line",
    { "a.ts": "export function f<T>(a: T) {}\nf<\n  number\n>(1);\n" },
    { "a.ts": "@@ replace 1\nexport function f<T>(a: T, b: number) {}\n@@ replace 4\n>(1, 2);\n" },
    [],
  ],
  [
    "a removed enum member",
    {
      "a.ts": "export enum Colour {\n  Red,\n  Blue,\n}\n",
      "b.ts": 'import { Colour } from "./a";\nColour.Red;\nColour.Blue;\n',
    },
    { "a.ts": "@@ delete 2\n" },
    ["removed b.ts 2"],
  ],
  [
    "a parameter of a wrapped function",
    {
      "a.ts": "export const save = debounce((row) => {\n  put(row);\n}, 10);\n",
      "b.ts": 'import { save } from "./a";\nsave(1);\n',
    },
    { "a.ts": "@@ replace 1\nexport const save = debounce((row, force) => {\n" },
    ["signature b.ts 2"],
  ],
  [
    "a parameter in a field's type",
    {
      "a.ts": "export interface Api {\n  load: (id: string) => Row;\n}\n",
      "b.ts": 'import type { Api } from "./a";\nexport const first = (api: Api) =>\n  api.load("a");\n',
    },
    { "a.ts": "@@ replace 2\n  load: (id: string, fresh: boolean) => Row;\n" },
    ["signature b.ts 3"],
  ],
  [
    "a renamed prop",
    {
      "a.tsx": "export type Props = {\n  label: string;\n};\nexport const Button = (props: Props) => null;\n",
      "b.tsx":
        'import { Button, type Props } from "./a";\n<Button label="a" />;\nconst p: Props = { label: "b" };\nlog({ label: 1 });\n',
    },
    { "a.tsx": "@@ replace 2\n  text: string;\n" },
    ["renamed b.tsx 2", "renamed b.tsx 3"],
  ],
  [
    "an attribute that is only assigned",
    {
      "a.py":
        "class Store:\n    def __init__(self):\n        self.root = 1\n        self.size = 0\n    def clear(self):\n        self.size = 0\n",
      "b.py": "from a import Store\nStore().root\nStore().size\n",
    },
    { "a.py": "@@ replace 3-4\n        self.base = 1\n" },
    ["removed b.py 2"],
  ],
  [
    "a key of a constant, and a parameter property",
    {
      "a.ts":
        'export const paths = {\n  home: "/",\n};\nexport class Repo {\n  constructor(public link: string) {}\n}\n',
      "b.ts": 'import { paths, type Repo } from "./a";\npaths.home;\nexport const f = (repo: Repo) => repo.link;\n',
    },
    { "a.ts": '@@ replace 2\n  start: "/",\n@@ replace 5\n  constructor(public url: string) {}\n' },
    ["removed b.ts 2", "removed b.ts 3"],
  ],
  ["a function that a hook no longer returns", HOOK, { "a.ts": "@@ replace 3\n  return {};\n" }, ["removed b.ts 2"]],
  [
    "a parameter of a function that a hook returns",
    HOOK,
    { "a.ts": "@@ replace 2\n  const toggle = (on: boolean) => 1;\n" },
    ["signature a.ts 3", "signature b.ts 3"],
  ],
  [
    "a parameter of a constructor that is handed on",
    {
      "Box.java": "class Box {\n  Box(int a) {}\n}\n",
      "Use.java": "class Use {\n  java.util.function.IntFunction<Box> make =\n    Box::new;\n}\n",
    },
    { "Box.java": "@@ replace 2\n  Box(int a, int b) {}\n" },
    ["signature Use.java 3"],
  ],
  [
    "a property of a primary constructor",
    { "User.kt": "data class User(val id: Int, val email: String)\n", "Use.kt": "fun show(user: User) = user.email\n" },
    { "User.kt": "@@ replace 1\ndata class User(val id: Int, val mail: String)\n" },
    ["removed Use.kt 1"],
  ],
  [
    "a property of a record",
    {
      "User.cs": "record User(int Id, string Email);\n",
      "Use.cs": "class Use {\n  string Show(User user) => user.Email;\n}\n",
    },
    { "User.cs": "@@ replace 1\nrecord User(int Id, string Mail);\n" },
    ["removed Use.cs 2"],
  ],
  [
    "an accessor's setter",
    { "user.rb": "class User\n  attr_accessor :name\n  def go; end\nend\n", "use.rb": 'User.new.name = "a"\n' },
    { "user.rb": "@@ delete 2\n" },
    ["removed use.rb 1"],
  ],
  [
    "a name that leaves a list of exports",
    {
      "a.ts": "function a() {}\nfunction b() {}\nexport { a, b };\n",
      "b.ts": 'import { a } from "./a";\nimport { b } from "./a";\n',
    },
    { "a.ts": "@@ replace 3\nexport { a };\n" },
    ["removed b.ts 2"],
  ],
  [
    "a default export that becomes a named one",
    { "a.ts": "function page() {}\nexport default page;\n", "b.ts": 'import show from "./a";\nshow();\n' },
    { "a.ts": "@@ replace 2\nexport { page };\n" },
    ["removed b.ts 1", "removed b.ts 2"],
  ],
  [
    "another namespace in the same file",
    { "User.php": "<?php\nnamespace App;\nclass User {}\n", "use.php": "<?php\nuse App\\User;\nnew User();\n" },
    { "User.php": "@@ replace 2\nnamespace App\\Models;\n" },
    ["moved use.php 2"],
  ],
  [
    "a function that is now imported from outside",
    { "a.py": "def quote(text):\n    return text\n", "b.py": 'from a import quote\nquote("a")\n' },
    { "a.py": "@@ replace 1-2\nfrom urllib.parse import quote\n" },
    [],
  ],
  [
    "an attribute that a factory still assigns",
    {
      "a.py":
        "class Client:\n    def __init__(self):\n        self.link = None\n    @classmethod\n    def open(cls):\n        made = cls()\n        made.link = 1\n    def get(self):\n        return self.link\n",
    },
    { "a.py": "@@ replace 3\n        pass\n" },
    [],
  ],
  [
    "a further prop that a component takes apart",
    {
      "a.tsx":
        'type Props = { label: string; tone?: string };\nfunction Button({ label }: Props) {}\n<Button label="a" />;\n',
    },
    { "a.tsx": "@@ replace 2\nfunction Button({ label, tone }: Props) {}\n" },
    [],
  ],
  [
    "a further name in a list of readers",
    { "a.rb": "class User\n  attr_reader :name\nend\nUser.new.name\n" },
    { "a.rb": "@@ replace 2\n  attr_reader :name, :age\n" },
    [],
  ],
  [
    "a method that becomes an extension",
    {
      "a.cs": "class Order {\n  public int Twice() => 2;\n}\n",
      "b.cs": "class Use {\n  int Go(Order order) => order.Twice();\n}\n",
    },
    {
      "a.cs":
        "@@ replace 2-3\n}\nstatic class Orders {\n  public static int Twice(this Order order) => order.GetHashCode() * 7 + 1;\n}\n",
    },
    [],
  ],
])("write and diff agree on what %s leaves behind", (_, files, edits, expected) => agree(files, edits, expected));

test("what is left behind can be mended under the tag that it is shown with, after a write or a diff", () => {
  for (const after of ["write", "diff"]) {
    const p = editing(PYTHON, { git: true });
    const written = p.edit("a.py", "@@ replace 1\ndef f(x, y):\n").stdout;
    const [, header] = /^(\[b\.py#\w+\])\n2:r = f\(1\)$/m.exec(after === "write" ? written : p.kerf("diff").stdout);
    expect(p.send(`@@ ${header}\n@@ replace 2\nr = f(1, 2)\n`).status).toBe(0);
    expect(p.kerf("diff", "--json").json.left_behind).toEqual([]);
  }
});

test("an optional parameter at the end of a field's type breaks no call", () => {
  const api = (parameters) => ({
    "a.ts": `interface Api {\n  load: (${parameters}) => Row;\n}\nconst f = (api: Api) =>\n  api.load();\n`,
  });
  const p = editing(api("id?: string"), { git: true });
  const reasonsAfter = (parameters) => {
    p.write(api(parameters));
    return p.kerf("diff", "--json").json.left_behind.map(({ reason }) => reason);
  };
  expect(reasonsAfter("id?: string, fresh?: boolean")).toEqual(["optional_parameter"]);
  expect(reasonsAfter("id?: string, done?: (a: A, b: B) => void")).toEqual(["optional_parameter"]);
  expect(reasonsAfter("fresh?: boolean, id?: string")).toEqual(["signature"]);
});

test("a default for a wrapped function's new parameter breaks no call", () => {
  const saving = (parameters) => ({
    "a.ts": `export const save = debounce((${parameters}) => put(row), 10);\nsave(1);\n`,
  });
  const p = editing(saving("row: Row"), { git: true });
  p.write(saving("row: Row, force = false"));
  expect(p.kerf("diff", "--json").json.left_behind.map(({ reason }) => reason)).toEqual(["optional_parameter"]);
});

test("a name added to a pattern changes no other name's signature", () => {
  const p = editing({ "a.ts": "const { open, close } = menu();\n" }, { git: true });
  p.write({ "a.ts": "const { open, close, toggle } = menu();\n" });
  const changes = p.kerf("diff", "--json").json.definitions.map(({ change, id }) => `${change} ${id}`);
  expect(changes).toContain("added a.ts#toggle");
  expect(changes.filter((change) => change.startsWith("signature"))).toEqual([]);
});

function agree(files, edits, expected) {
  const p = editing(files, { git: true });
  const input = Object.entries(edits).map(([path, operations]) => p.header(path) + operations);
  const written = JSON.parse(p.send(input.join(""), "--json").stdout).definitions;
  p.run("git", "add", "-A");
  const compared = JSON.parse(p.kerf("diff", "--staged", "--json").stdout).left_behind;
  const byWrite = written.flatMap(({ change, callers }) => callers.map(({ file, line }) => [change, file, line]));
  const byDiff = compared.map(({ reason, file, line }) => [reason, file, line]);
  expect(sorted(byWrite)).toEqual(expected);
  expect(sorted(byDiff.filter(([reason]) => reason !== "optional_parameter"))).toEqual(expected);
}

test("a call through a field that has a renamed method's type is named until that field is mended", () => {
  const api = (name) => `import type { App } from "./app";\nexport type Api = { save: App["${name}"] };\n`;
  const app = (name) => `export class App {\n  ${name}() {}\n}\n`;
  const use = 'import type { Api } from "./api";\nexport const run = (api: Api) => api.save();\n';
  const p = project({ "app.ts": app("save"), "api.ts": api("save"), "use.ts": use }, { git: true });
  const left = () => p.kerf("diff", "--json").json.left_behind.map(({ file, uncertain }) => [file, uncertain]);
  p.write({ "app.ts": app("store") });
  expect(left()).toEqual([
    ["api.ts", false],
    ["use.ts", true],
  ]);
  p.write({ "api.ts": api("store") });
  expect(left()).toEqual([]);
});

function leftBehind(before, after) {
  const p = editing(before);
  const edits = Object.entries(after).map(([path, edit]) => p.header(path) + edit);
  const { definitions } = p.send(edits.join(""), "--json").json;
  return definitions.flatMap(({ id, callers }) => callers.map(({ file, line }) => `${id} ${file} ${line}`));
}

test.each([
  [
    "index.ts",
    'export { f } from "./lib";\nexport const v = 1;\n',
    "lib.ts",
    "use.ts",
    'import { f } from "./index";\nf();\n',
  ],
  ["pkg/__init__.py", "from .lib import f\nv = 1\n", "pkg/lib.py", "use.py", "from pkg import f\nf()\n"],
])("a name that %s no longer hands on leaves its importers behind", (index, text, lib, use, using) => {
  const files = {
    [index]: text,
    [lib]: lib.endsWith(".py") ? "def f(): pass\n" : "export function f() {}\n",
    [use]: using,
    [`direct-${use}`]: using.replace("./index", "./lib").replace("pkg", "pkg.lib"),
  };
  expect(leftBehind(files, { [index]: "@@ delete 1\n" })).toEqual([1, 2].map((line) => `${index}#f ${use} ${line}`));
  expect(leftBehind(files, { [index]: "@@ delete 1\n", [use]: `@@ replace 1-2\n${files[`direct-${use}`]}` })).toEqual(
    [],
  );
});

test("a method that becomes a property leaves its calls behind, and another decorator does not", () => {
  const files = { "a.py": "class K:\n    def val(self): return 1\nprint(K().val())\n" };
  expect(leftBehind(files, { "a.py": "@@ insert-before 2\n    @property\n" })).toEqual(["a.py#K.val a.py 4"]);
  expect(leftBehind(files, { "a.py": "@@ insert-before 2\n    @logged\n" })).toEqual([]);
});

test("a new parameter of a constructor leaves behind the making of the subtypes that inherit it", () => {
  const files = {
    "base.ts": "export class Base {\n  constructor(a) {}\n}\n",
    "kid.ts": 'import { Base } from "./base";\nexport class Kid extends Base {}\n',
    "heirs.ts":
      'import { Kid } from "./kid";\nexport class Heir extends Kid {}\nexport class Own extends Kid { constructor() {} }\n',
    "use.ts": 'import { Heir, Own } from "./heirs";\nnew Heir(1);\nnew Own();\n',
  };
  expect(leftBehind(files, { "base.ts": "@@ replace 2\n  constructor(a, b) {}\n" })).toEqual([
    "base.ts#Base.constructor use.ts 2",
  ]);
});

test("a new required field of a data class leaves its calls behind, and one with a default does not", () => {
  const files = { "a.py": "@dataclass\nclass User:\n    id: int\n", "b.py": "from a import User\nUser(1)\n" };
  expect(leftBehind(files, { "a.py": "@@ append\n    name: str\n" })).toEqual(["a.py#User b.py 2"]);
  expect(leftBehind(files, { "a.py": '@@ append\n    name: str = ""\n' })).toEqual([]);
});

test.each([
  ["A.java", "class A {\n  A() {}\n}\n", "B.java", "class B extends A {}\n", "  A(int id) {}"],
  ["a.h", "struct A {\n  A(int a);\n};\n", "b.cpp", 'struct B { A a{1}; };\n#include "a.h"\n', "  A(int a, int b);"],
])(
  "a constructor in %s that runs unnamed is used, and a new parameter leaves that behind",
  (path, text, user, using, header) => {
    const files = { [path]: text, [user]: using };
    for (const command of ["refs", "deps"]) expect(project(files).kerf(command, "A.A").stdout).toContain(`[${user}#`);
    expect(leftBehind(files, { [path]: `@@ replace 2\n${header}\n` })).toEqual([`${path}#A.A ${user} 1`]);
  },
);

test("a new parameter of a C# record leaves behind a new() beside its type", () => {
  const files = { "a.cs": "record Row(int A);\n", "use.cs": "class U {\n  Row Make() => new(1);\n}\n" };
  expect(leftBehind(files, { "a.cs": "@@ replace 1\nrecord Row(int A, int B);\n" })).toEqual(["a.cs#Row use.cs 2"]);
});

test.each([
  ["type User = z.infer<typeof Schema>;", true],
  ["type User = Base & z.infer<typeof Schema>;", true],
  ["interface User extends z.infer<typeof Schema> {}", true],
  ['type { User } from "./schema";', true],
  ["type User = Base;", false],
  ["interface User extends Base {}", false],
])("after %s the loss of a member is uncertain: %p", (declaration, uncertain) => {
  const head = 'import { z } from "zod";\nconst Schema = z.object({ name: z.string() });\ninterface Base {}\nexport ';
  const use = 'import type { User } from "./a";\nexport const show = (user: User) => user.name;\n';
  const p = project({ "a.ts": `${head}interface User { name: string }\n`, "b.ts": use }, { git: true });
  p.write({ "a.ts": `${head}${declaration}\n`, "schema.ts": `${head}type User = z.infer<typeof Schema>;\n` });
  expect(p.kerf("diff", "--json").json.left_behind).toMatchObject([{ file: "b.ts", line: 2, uncertain }]);
});

test("a literal that gives way to a value from outside is not known to have lost its keys", () => {
  const files = {
    "a.ts": 'import { make } from "lib";\nexport const paths = { home: "/" };\nexport const use = () => ({ go: 1 });\n',
    "b.ts": 'import { paths, use } from "./a";\npaths.home;\nuse().go;\n',
  };
  const edit = (value) => `@@ replace 2-3\nexport const paths = ${value};\nexport const use = () => ${value};\n`;
  expect(leftBehind(files, { "a.ts": edit("make()") })).toEqual([]);
  expect(leftBehind(files, { "a.ts": edit("({})") })).toHaveLength(2);
});

test.each([
  [
    "py",
    "class A:\n    x = 1\nclass Kid(A): pass\nA()\nKid()\nA(1)\nA(a=1)\n",
    "    def __init__(self, a, b=1): pass",
    [4, 5],
  ],
  ["py", "class A:\n    x = 1\nA()\n", "    def __init__(self, a=1): pass", []],
  ["ts", "class A {\n\n}\nnew A();\nnew A(1);\nlet a: A;\n", "  constructor(a: number) {}", [4]],
  ["rb", "class A < B\n  X = 1\nend\nA.new\nA.new(a: 1, b: 2)\n", "  X = 1; def initialize(options); end", [4]],
  ["php", "<?php class A {\n\n}\nnew A();\nnew A(1);\n", "  function __construct($a) {}", [4]],
  ["java", "class A {\n\n}\nclass B extends A {\n  A a = new A();\n  B() { super(); }\n}\n", "  A(int a) {}", [5, 6]],
  ["cs", "class A {\n\n}\nclass B { A a = new(); }\n", "  public A(int a) {}", [4]],
  ["cs", "struct A {\n\n}\nclass B { A a = new(); }\n", "  public A(int a) {}", []],
  ["kt", "class A {\n\n}\nval a = A()\n", "  constructor(a: Int) {}", [4]],
  ["kt", "class A() {\n\n}\nval a = A()\n", "  constructor(a: Int) : this() {}", []],
])("a first constructor leaves behind the calls that do not fit it: %s %j", (extension, text, constructor, lines) => {
  const path = `a.${extension}`;
  const expected = lines.map((line) => `signature ${path} ${line}`);
  agree({ [path]: text }, { [path]: `@@ replace 2\n${constructor}\n` }, expected);
});

/** Each line that is listed once the text between « and » is put in, with a `?` if it is uncertain. */
function listedAfterAdding(path, text) {
  const p = project({ "go.mod": "module m\n", [path]: text.replaceAll(/«[^»]*»/g, "") }, { git: true });
  p.write({ [path]: text.replaceAll(/[«»]/g, "") });
  return p.kerf("diff", "--json").json.left_behind.map(({ text, uncertain }) => text.trim() + (uncertain ? "?" : ""));
}

test.each([
  ["cpp", "struct A {\n«A(int a, int b) {}»\n};\nvoid f(A c) {\nA d = A(c);\nA e = A();\n}\n", ["A e = A();?"]],
  ["java", "record A(int a, int b) {\n«A(int a) { this(a, 1); }»\n}\nclass B { A a = new A(1, 2); }\n", []],
  ["java", "@NoArgsConstructor class A {\n«A(int a) {}»\n}\nclass B {\nA a = new A();\n}\n", ["A a = new A();?"]],
  ["py", "class A(metaclass=Meta):\n    x = 1\n«    def __init__(self, a): pass»\nA()\n", ["A()?"]],
  ["rb", "class A\n«  def initialize(*rest, **options, &block); end\n»end\nA.new\n", []],
  ["rb", "class A\n«  def save; end\n»end\nA.new\n", []],
  ["dart", "class A {\n«A({int a = 1});»\n}\nvoid f() {\nA();\n}\n", []],
  ["dart", "class A {\nint a = 0;\n«A(this.a);»\n}\nvoid f() {\nA(«1»);\nA();\n}\n", ["A();?"]],
  ["dart", "class A {\nint a = 0;\n«A({this.a = 1});»\n}\nvoid f() {\nA();\n}\n", []],
  ["lua", "function f(a)\n«  print(a)\n»end\nf(1)\n", []],
  ["dart", "class A {\n«A(int a, [int b = 1]);»\n}\nvoid f() {\nA();\nA(1);\n}\n", ["A();?"]],
])("a call that may outlive a first member is not surely left behind: %s %j", (extension, text, expected) =>
  expect(listedAfterAdding(`a.${extension}`, text)).toEqual(expected),
);

test("a Go type that is followed by braces is not always a literal of it", () => {
  const uses = [
    "var a = [][]P{{b, c}}",
    "var d = map[K]P{{1, 2}: b}",
    "var e = []func() P{f}",
    "var g = []chan<- P{h}",
    "var i = P{Été: 1}",
    "func f() P{return b}",
    "var j = []P{ // rows",
    "\t{1},",
    "}",
  ];
  const text = `package p\ntype P struct {\n\tÉté int\n«\tY int»\n}\n${uses.join("\n")}\n`;
  expect(listedAfterAdding("a.go", text)).toEqual([expect.stringContaining("var j")]);
});

test("a setter is not missed by a subclass, or where the property has become writable in another way", () => {
  const python = "class A:\n    @property\n    def v(self): return 1\n    @v.setter\n    def v(self, x): pass\n";
  const kid = "class B(A):\n    v = 0\n    def go(self):\n        self.v = 1\n";
  agree({ "a.py": python + kid }, { "a.py": "@@ delete 4-5\n" }, []);
  const cached = "@@ replace 2-5\n    @cached_property\n    def v(self): return 1\n";
  agree({ "a.py": `${python}A().v = 1\n` }, { "a.py": cached }, []);
});

test("a lost setter leaves assignments behind, and no reads", () => {
  const python = {
    "a.py":
      "class A(Outside):\n    @property\n    def v(self): return 1\n    @v.setter\n    def v(self, x): pass\n    def go(self):\n        self.v = 2\n",
    "b.py": "from a import A\na = A()\na.v = 1\nprint(a.v)\n",
  };
  agree(python, { "a.py": "@@ delete 4-5\n" }, ["removed a.py 5", "removed b.py 3"]);
  const script = "class A {\n  get v() { return 1; }\n  @Input() set v(x) {}\n}\nnew A().v = 1;\nlog(new A().v);\n";
  agree({ "a.ts": script }, { "a.ts": "@@ delete 3\n" }, ["removed a.ts 4"]);
});

test("a copy by spreading can be assigned to without a setter", () => {
  const script =
    "const box = {\n  get v() { return 1; },\n  set v(x) {},\n};\nconst copy = { ...box };\ncopy.v = 2;\nbox.v = 3;\n";
  agree({ "a.ts": script }, { "a.ts": "@@ delete 3\n" }, ["removed a.ts 6"]);
});

test.each([
  ["a.py", "class A:\n    def OLD(self): pass\nA().go()\n", "__getattr__"],
  ["a.php", "<?php\nclass A { function OLD() {} }\n(new A())->go();\n", "__call"],
  ["a.rb", "class A\n  def OLD; end\nend\nA.new.go\n", "method_missing"],
])("in %s a member that answers for all others makes a loss uncertain", (path, text, fallback) => {
  const p = project({ [path]: text.replace("OLD", "go") }, { git: true });
  p.write({
    [path]: text.replace(/OLD(\(\w*\))?/, path === "a.php" ? `${fallback}($name, $all)` : `${fallback}(a, b)`),
  });
  expect(p.kerf("diff", "--json").json.left_behind).toMatchObject([{ uncertain: true }]);
});

test("a member that takes every assignment makes a setter's loss uncertain", () => {
  const start =
    "class Base:\n    def __setattr__(self, name, x): pass\nclass A(Base):\n    @property\n    def v(self): return 1\n";
  const p = project({ "a.py": `${start}    @v.setter\n    def v(self, x): pass\nA().v = 1\n` }, { git: true });
  p.write({ "a.py": `${start}A().v = 1\n` });
  expect(p.kerf("diff", "--json").json.left_behind).toMatchObject([{ line: 6, uncertain: true }]);
});

const POINTS = {
  "go.mod": "module m\n",
  "a.go": "package p\n\ntype P struct {\n\tX, Y int\n}\n",
  "b.go": [
    "package p",
    "var a = P{1, 2}",
    "var b = []P{{1, 2}}",
    "var c = P{",
    "\t1, 2,",
    "}",
    "var d, e, f = P{}, []P{a, c}, other.P{1, 2}",
    "var g = &P{ // keyed",
    "\tX: 1,",
    "}",
    "",
  ].join("\n"),
};
const TAGS = {
  "Tag.java": "@interface Tag {\n  String value();\n}\n",
  "B.java": 'class B {\n  @Tag("a") int a;\n  @Tag int b;\n  @Tag(/* none */) int c;\n}\n',
};
const LITERALS = [2, 3, 4].map((line) => `signature b.go ${line}`);

test.each([
  ["a new field", POINTS, { "a.go": "@@ replace 4\n\tX, Y, Z int\n" }, LITERALS],
  ["fields in another order", POINTS, { "a.go": "@@ replace 4\n\tY, X int\n" }, LITERALS],
  ["a field that is embedded now", POINTS, { "a.go": "@@ replace 4\n\tX int\n\tBase\n" }, []],
  [
    "a struct that has become an alias",
    POINTS,
    { "a.go": "@@ replace 3-5\ntype P = image.Point\n" },
    ["removed b.go 9"],
  ],
  ["a renamed field", POINTS, { "a.go": "@@ replace 4\n\tX, Z int\n" }, []],
  [
    "a new field with one literal mended",
    POINTS,
    { "a.go": "@@ replace 4\n\tX, Y, Z int\n", "b.go": "@@ replace 5\n\t1, 2, 3,\n" },
    LITERALS.slice(0, 2),
  ],
  ["an annotation's renamed value", TAGS, { "Tag.java": "@@ replace 2\n  String name();\n" }, ["signature B.java 2"]],
  ["an annotation's new member", TAGS, { "Tag.java": "@@ insert-before 2\n  int size() default 1;\n" }, []],
])("what %s leaves behind of the uses that name no member", (_, files, edits, expected) =>
  agree(files, edits, expected),
);

test("a move that there is no time for is said to be unchecked, and blames no import", () => {
  const p = project({ "a.ts": "export const a = 1;\n", "b.ts": 'import "./a";\n' }, { git: true });
  p.run("git", "mv", "a.ts", "c.ts");
  const hurried = p.kerf("diff", "--staged", "--json", { env: { KERF_TIME_LIMIT: "0.000001" } }).json;
  expect(hurried.left_behind).toEqual([]);
  expect(hurried.warnings).toContainEqual(expect.stringContaining("the imports of 1 file not checked"));
  expect(p.kerf("diff", "--staged", "--json").json.left_behind).toMatchObject([{ file: "b.ts", line: 1 }]);
});

test("a move of many files finds each import that it breaks", () => {
  const numbers = Array.from({ length: 250 }, (_, number) => number);
  const files = numbers.flatMap((number) => [
    [`old/m${number}.ts`, `export const v${number} = ${number};\n`],
    [`use/u${number}.ts`, `import "../old/m${number}";\n`],
  ]);
  const p = project(Object.fromEntries(files), { git: true });
  p.run("git", "mv", "old", "new");
  const { left_behind } = p.kerf("diff", "--staged", "--json", "--budget", "999999").json;
  expect(sorted(left_behind.map(({ file }) => [file]))).toEqual(numbers.map((each) => `use/u${each}.ts`).sort());
});
