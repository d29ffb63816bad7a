import { describe, expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import { refactoring, renames } from "./support.ts";

const untagged = (text) => text.replace(/#[0-9a-f]{4,}\]/g, "#TAG]");

describe("what changes", () => {
  test("a method changes with its family and its uses, and a namesake stays", () => {
    const printed = renames("Shape.size", {
      "shape.ts": "export interface Shape {\n  OLD(): number;\n}\n",
      "box.ts":
        'import type { Shape } from "./shape";\nexport class Box implements Shape {\n  OLD() { return 1; }\n}\n' +
        "export class File {\n  size() { return 2; }\n}\n" +
        "export const sum = (s: Shape, f: File) => s.OLD() + new Box().OLD() + f.size();\n",
    });
    expect(printed).toBe("write ID: renamed Shape.size to extent with 1 related definition, 4 places in 2 files\n");
  });

  test("a keyword changes where a subtype inherits the constructor, and where its function has another name", () => {
    renames("Base.__init__.size", {
      "base.py": "class Base:\n    def __init__(self, OLD):\n        self.n = OLD\n",
      "kid.py": "from base import Base\nclass Kid(Base):\n    pass\n",
      "heir.py":
        "from kid import Kid\nclass Heir(Kid):\n    pass\nclass Own(Kid):\n    def __init__(self, size): ...\n",
      "use.py": "from heir import Heir, Own\nHeir(OLD=1)\nOwn(size=1)\n",
    });
    renames("make.size", {
      "lib.py": "def make(OLD):\n    return OLD\n",
      "index.py": "from lib import make as build\n",
      "use.py": "from index import build\nbuild(OLD=1)\n",
    });
  });

  test("imports and re-exports change, and an alias keeps its own name", () => {
    renames("a.ts#size", {
      "a.ts": "export function OLD() {}\n",
      "index.ts": 'export { OLD } from "./a";\nexport { OLD as measure } from "./a";\n',
      "b.ts":
        'import { OLD as length, measure } from "./index";\nimport * as all from "./index";\nlength(measure, all.OLD);\n',
    });
  });

  test("a shorthand keeps its other half, and its line is shown", () => {
    const text = (field, key, pattern) =>
      `interface Box { ${field}: number }\nexport function f(size: number): Box {\n  return { ${key} };\n}\n` +
      `export function g({ ${pattern} = 1 }: Box) {\n  return size;\n}\n`;
    const printed = renames("a.ts#1:17", { "a.ts": text("OLD", "«size|NEW: size»", "«size|NEW: size»") });
    expect(printed).toContain("[a.ts#TAG]\n3:  return { extent: size };\n");
    renames("a.ts#1:19", { "a.ts": "export function f(OLD: number) {\n  return { «size|size: NEW» };\n}\n" });
  });

  test("a local changes only in its scope", () => {
    renames("a.ts#3:15", {
      "a.ts": "export function f() {\n  const OLD = 1;\n  return g(1, OLD, (size) => size);\n}\nconst size = 2;\n",
    });
  });

  test("a parameter property is a parameter and a field", () => {
    renames("A.size", {
      "a.ts": "export class A {\n  constructor(public OLD: number) { use(OLD); }\n}\nnew A(1).OLD;\n",
    });
  });

  test("a type and its namesake value change together when one import names both", () => {
    renames("a.ts#1:18", {
      "a.ts": "export interface OLD { n: 1 }\nexport const OLD = 1;\n",
      "b.ts": 'import { OLD } from "./a";\nexport const b = OLD;\n',
    });
  });

  test.each(["A | B", "A & B", "T extends string ? A : B"])(
    "the member of another type that a use names too changes only once that is accepted: %s",
    (type) => {
      const text =
        "interface A { OLD: 1 }\ninterface B { OLD: 2 }\ninterface C { size: 3 }\n" +
        `export const f = <T>(x: ${type}, b: B, c: C) => x.OLD + b.OLD + c.size;\n`;
      const p = refactoring({ "a.ts": text.replaceAll("OLD", "size") });
      const { stderr } = p.refuses(["rename", "A.size", "extent"], "undecided_uses");
      expect(stderr).toContain("B.size changes with it, since a.ts#4 names both");
      renames("A.size", { "a.ts": text }, "size", "extent", "--sure-only");
    },
  );

  test.each([
    ["Disk", "Cloud"],
    ["Cloud", "Disk"],
  ])("a method of a value that is put in place of the inferred one needs that consent too: %s", (asked, other) => {
    const text =
      "class Disk:\n  def OLD(self): pass\nclass Cloud:\n  def OLD(self): pass\nclass Tape:\n  def size(self): pass\n" +
      "class App:\n  def __init__(self): self.store = Disk()\n  def run(self): self.store.OLD()\n" +
      "app = App()\napp.store = Cloud()\n";
    const p = refactoring({ "a.py": text.replaceAll("OLD", "size") });
    const { stderr } = p.refuses(["rename", `${asked}.size`, "extent"], "undecided_uses");
    expect(stderr).toContain(`${other}.size changes with it, since a.py#9 names both`);
    renames(`${asked}.size`, { "a.py": text }, "size", "extent", "--sure-only");
  });

  test("a call on a built-in value is only a possible use of what is put in its place", () => {
    const p = refactoring({
      "a.js":
        "class Lru { set() {} }\nclass App {\n  constructor() { this.cache = new Map(); }\n" +
        "  run() { this.cache.set(1, 2); }\n}\nconst app = new App();\napp.cache = new Lru();\n",
    });
    expect(p.refuses(["rename", "Lru.set", "store"], "undecided_uses").stderr).toContain("1 possible use");
    expect(p.kerf("rename", "Lru.set", "store", "--sure-only").status).toBe(0);
    expect(p.text("a.js")).toContain("this.cache.set(1, 2)");
  });

  test.each([
    ["a default", "def run(given=None):\n  store = given or Disk()\n  store.OLD()\n"],
    ["the first item of a list", "rows = [Disk()]\nrows += [Cloud()]\nfor row in rows: row.OLD()\n"],
  ])("a use whose value is known only by %s needs consent while another type has the name", (_, uses) => {
    const text = `class Disk:\n  def OLD(self): pass\nclass Cloud:\n  def size(self): pass\n${uses}`;
    const p = refactoring({ "a.py": text.replaceAll("OLD", "size") });
    const { stderr } = p.refuses(["rename", "Disk.size", "extent"], "undecided_uses");
    expect(stderr).toContain("a.py#7 changes, but its value may be of another type; if it is, rename Cloud.size too");
    renames("Disk.size", { "a.py": text }, "size", "extent", "--sure-only");
    renames("Disk.size", { "a.py": text.replace("def size", "def other") }, "size", "extent");
  });

  test("the members of a list's first and added items change together, and a taken use says what it leaves", () => {
    const types = "class Disk:\n  def OLD(self): pass\nclass Cloud:\n  def OLD(self): pass\n";
    const run = (step) => `${types}def run():\n  rows = [Disk()]\n  ${step}\n  for row in rows: row.OLD()\n`;
    renames("Cloud.size", { "a.py": run("rows.append(Cloud())") }, "size", "extent", "--also", "all");
    renames("Disk.size", { "a.py": run("pass").replace("Cloud:\n  def OLD", "Cloud:\n  def size") }, "size", "extent");
    const p = refactoring({ "a.py": run("fill(rows)").replaceAll("OLD", "size") });
    expect(p.kerf("rename", "Cloud.size", "extent", "--also", "all").stdout).toContain("rename Disk.size too");
  });

  test("the arms of one named union, and members that override one base, need no such consent", () => {
    renames("a.ts#1:16", {
      "a.ts": "type Shape = { OLD: 1 } | { OLD: 2 };\nexport const f = (shape: Shape) => shape.OLD;\n",
    });
    renames("A.size", {
      "a.ts":
        "class Base { OLD() {} }\nclass A extends Base { OLD() {} }\nclass B extends Base { OLD() {} }\n" +
        "export const f = (x: A | B) => x.OLD();\n",
    });
  });

  test("a key beside a spread changes with it, unless it is written for another type", () => {
    renames("Given.size", {
      "a.ts":
        "export interface Given { OLD?: number }\ninterface Settled { size: number }\n" +
        "export const settle = (given: Given): Settled => ({ ...given, size: given.OLD ?? 1 });\n" +
        "export const grow = (given: Given) => ({ ...given, OLD: 2 });\n",
      "b.tsx":
        'import { Button } from "lib";\nimport type { Given } from "./a";\n' +
        "export const f = ({ OLD: n, ...rest }: Given) => <Button size={n} {...rest} />;\n",
    });
  });

  test("the place of an alias renames that alias alone", () => {
    const other = 'import { measure as size } from "./a";\nsize();\n';
    renames("b.ts#2:1", {
      "a.ts": "export function measure() {}\n",
      "b.ts": 'import { measure as OLD } from "./a";\nOLD();\nexport const o = { «size|size: NEW» };\n',
      "c.ts": other,
    });
    renames("b.ts#2:1", { "a.ts": "export const n = 1;\n", "b.ts": 'import * as OLD from "./a";\nOLD.n;\n' });
    renames("a.py#1:17", { "a.py": "import numpy as OLD\nOLD.zeros(lambda size: size)\n" });
    renames("all.ts#1:15", {
      "a.ts": "export const n = 1;\n",
      "all.ts": 'export { n as OLD } from "./a";\n',
      "b.ts": 'import { OLD } from "./all";\nOLD;\n',
    });
    renames("a.py#2:1", { "a.py": "from os import getenv as OLD\nOLD('A')\n" });
  });

  test("an address may fit several symbols only if they change together", () => {
    renames("A.size", { "A.java": "class A {\n  void OLD() {}\n  void OLD(int n) {}\n}\n" });
    const p = refactoring({ "a.py": "class A:\n    def size(self): pass\nclass B:\n    def size(self): pass\n" });
    p.refuses(["rename", "size", "extent"], "ambiguous_symbol");
  });

  test("a member may take a reserved word where the language allows it", () => {
    renames("A.size", { "a.ts": "export class A {\n  OLD() {}\n}\nnew A().OLD();\n" }, "size", "delete");
  });

  test("line endings, a byte order mark and other scripts stay as they were", () => {
    const text = (name) => `\ufeff// é😀\r\nconst ${name} = 1;\r\nexport const b = ["😀", ${name}];`;
    const p = refactoring({ "a.ts": text("size") });
    p.check(["rename", "a.ts#size", "größe"], { "a.ts": Buffer.from(text("größe")).toString("latin1") });
  });

  test("mentions are shown if few and else counted, and change only with --text", () => {
    const files = (word, more = "") => ({
      "a.ts": `// The ${word} of it.\nexport const OLD = 1;\n`,
      "README.md": `Read ${word}.\n${more}`,
    });
    expect(untagged(renames("a.ts#size", files("size")))).toEndWith(
      "## mentions, left\n[README.md#TAG]\n1:Read size.\n[a.ts#TAG]\n1:// The size of it.\n",
    );
    expect(renames("a.ts#size", files("size", "size\nsize\n"))).toEndWith(
      "note: 4 mentions in comments and docs left; --text takes them\n",
    );
    expect(renames("a.ts#size", files("OLD"), "size", "extent", "--text")).not.toContain("mention");
  });

  test("a definition's own doc comment changes where the word can only be its name", () => {
    const go = (name) =>
      `package a\n\n// OLD writes it. See ${name}.\nfunc OLD() {}\n\n// Other is no SAME.\nfunc Other() {}\n`;
    renames("a.go#Save", { "a.go": go("Save").replace("SAME", "Save") }, "Save", "Store");
    renames("a.go#SaveAll", { "a.go": go("OLD").replace("SAME", "SaveAll") }, "SaveAll", "Store");
  });

  test("--text takes a parameter's doc comment, and no other function's", () => {
    const text =
      "/** @param OLD How big. */\nexport function f(OLD) {}\n/** @param size How big. */\nexport function g(size) {}\n";
    renames("a.ts#2:19", { "a.ts": text }, "size", "extent", "--text");
  });

  test("a dry run prints the diff and writes nothing", () => {
    const p = refactoring({ "a.ts": "export const size = 1;\n" });
    expect(p.kerf("rename", "size", "extent", "--dry-run").stdout).toContain("+export const extent = 1;");
    expect(p.text("a.ts")).toBe("export const size = 1;\n");
  });
});

describe("possible uses", () => {
  const files = (first = "size", second = "size", view = "size", own = "size") => ({
    "a.ts": `export class A {\n  ${own} = 1;\n}\nexport function f(x: any) {\n  x.${first};\n  x.${second};\n}\n`,
    "view.ejs": `<%= a.${view} %>\n`,
  });
  const decided = (marked, ...flags) => renames("A.size", marked, "size", "extent", ...flags);

  test("nothing is written until they are decided, and they are listed under tags", () => {
    const p = refactoring(files());
    const { status, stderr } = p.refuses(["rename", "A.size", "extent"], "undecided_uses");
    expect(status).toBe(1);
    expect(untagged(stderr)).toEndWith("[a.ts#TAG]\n5:  x.size;\n6:  x.size;\n[view.ejs#TAG]\n1:<%= a.size %>\n");
    const { error } = JSON.parse(p.kerf("rename", "A.size", "extent", "--json").stderr);
    expect(error.details.possible.map(({ file, line, column }) => `${file}#${line}:${column}`)).toEqual([
      "a.ts#5:5",
      "a.ts#6:5",
      "view.ejs#1:7",
    ]);
  });

  test("--also takes some and leaves the rest, which are listed", () => {
    const printed = decided(files("size", "OLD", "size", "OLD"), "--also", "a.ts#6");
    expect(printed).toContain("## possible uses, left\n[a.ts#TAG]\n5:  x.size;\n[view.ejs#TAG]\n");
  });

  test.each([[["all"]], [["a.ts#5,6", "view.ejs"]], [["a.ts#5-6,view.ejs#1:7"]], [["a.ts", "--also", "view.ejs#1"]]])(
    "--also %p takes them all",
    (places) => void decided(files("OLD", "OLD", "OLD", "OLD"), "--also", ...places),
  );

  test("--sure-only leaves them all", () => {
    decided(files("size", "size", "size", "OLD"), "--sure-only");
  });

  test("a key that is taken in brings its own uses", () => {
    const text = "export class A {\n  OLD = 1;\n}\nconst o = { OLD: 2 };\nuse(o, o.OLD);\n";
    decided({ "a.ts": text }, "--also", "a.ts#4");
  });

  test.each(["Named.size", "User.size"])("the member of a type that stands in for another is one: %s", (address) => {
    const text = (name) => ({
      "named.ts": `export interface Named { ${name}: number }\nexport const show = (all: Named[]) => all[0].${name};\n`,
      "user.ts": `export class User { ${name} = 1; }\nexport class File { size = 2; }\nnew User().${name};\n`,
      "main.ts":
        'import { show } from "./named";\nimport { User } from "./user";\nconst users: User[] = [];\nshow(users);\n',
    });
    const { stderr } = refactoring(text("size")).refuses(["rename", address, "extent"], "undecided_uses");
    expect(stderr).toContain("has 1 possible use");
    renames(address, text("OLD"), "size", "extent", "--also", "all");
  });

  const ROW_AND_DTO = "interface Row { OLD?: number }\ninterface Dto { OLD?: number }\n";
  test.each([
    ["a result", "a.ts", `${ROW_AND_DTO}export function f(row: Row): Dto { return row; }\n`],
    ["a spread", "a.ts", `${ROW_AND_DTO}export const f = (row: Row): { dto: Dto } => ({ dto: { ...row } });\n`],
    [
      "the result of a protocol",
      "a.py",
      "from typing import Protocol\nclass Dto(Protocol):\n  def OLD(self): ...\n" +
        "class Row:\n  def OLD(self): pass\ndef f() -> Dto:\n  return Row()\n",
    ],
    ["a conversion", "a.go", "package a\ntype Row struct{ OLD int }\ntype Dto struct{ OLD int }\nvar d = Dto(Row{})\n"],
    [
      "a struct without a name",
      "a.go",
      "package a\ntype Top struct {\n\tRow struct{ OLD int }\n}\nfunc f() { _ = Top{Row: struct{ OLD int }{}} }\n",
    ],
  ])("so is the member of a type that it becomes by %s", (_, path, text) => {
    const p = refactoring({ [path]: text.replaceAll("OLD", "size") });
    expect(p.refuses(["rename", "Row.size", "extent"], "undecided_uses").stderr).toContain("has 1 possible use");
    renames("Row.size", { [path]: text }, "size", "extent", "--also", "all");
  });

  test("a field whose value outside code only keeps or prints is the project's to name", () => {
    renames("Row.size", {
      "a.ts":
        'import { useState } from "react";\ninterface Row { OLD: number }\n' +
        "export const f = (row: Row, all: Row[]) => [useState(row), console.log(row), Array.isArray(row), all.includes(row)];\n",
    });
  });

  test.each([
    [
      "children",
      "a.tsx",
      "interface P { children: string }\nconst Card = (p: P) => p;\n<Card>a</Card>;\n",
      "markup may fill",
    ],
    ["next", "a.ts", "export class Counter {\n  next() { return { done: true }; }\n}\n", "outside code may call"],
  ])("%s may be used without being written", (name, path, text, doubt) => {
    expect(refactoring({ [path]: text }).refuses(["rename", name, "other"], "undecided_uses").stderr).toContain(doubt);
  });

  test.each([
    [
      "a key beside a spread that outside code is given",
      'import { send } from "lib";\ninterface Props { OLD: number }\n' +
        "export const f = ({ OLD: n, ...rest }: Props) => send({ size: n, ...rest });\n",
    ],
    [
      "a member that is given to one value of the base",
      "class Base {}\nexport class Props extends Base { OLD() {} }\nconst one: any = new Base();\none.size = () => {};\n",
    ],
  ])("%s is one", (_, text) => {
    refactoring({ "a.tsx": text.replaceAll("OLD", "size") }).refuses(["rename", "Props.size", "n"], "undecided_uses");
    renames("Props.size", { "a.tsx": text }, "size", "extent", "--sure-only");
  });

  test("a name that a sentence quotes, and a parameter of a function type, are none", () => {
    renames("A.size", {
      "a.py": 'class A:\n    OLD = 1\nhelp = "Sets the limit, as :attr:`A.size` does"\n',
      "b.ts": "export type F = (...size: number[]) => void;\n",
    });
  });

  test.each([
    ["a.py", 'class A:\n    def OLD(self): pass\nwhy = "size() takes no arguments"\nheader = "content-size"\n'],
    ["a.py", 'class A:\n    OLD = 1\n    def __repr__(self):\n        return "A(size=%d)" % self.OLD\n'],
    ["A.java", 'class A {\n  int OLD;\n  public String toString() { return "size=" + OLD; }\n}\n'],
  ])("a word in a message or in a hyphenated name is none: %s %#", (name, text) => {
    renames("A.size", { [name]: text });
  });

  test.each([
    'run("size() if ready else 0")',
    'class B:\n    def __repr__(self):\n        return getattr(self.a, "size")',
    'class B:\n    def __str__(self):\n        return "<{0.size}>".format(self.a)',
  ])("a string that may be run or looked up is one: %s", (code) => {
    const p = refactoring({ "a.py": `class A:\n    def size(self): pass\n${code}\n` });
    p.refuses(["rename", "A.size", "extent"], "undecided_uses");
  });

  test("a constant whose value is its own name keeps that value, which is shown however many the mentions", () => {
    const files = { "a.go": 'package a\n\nconst OLD Kind = "Size"\n\nvar b = OLD\n', "a.md": "Size\n".repeat(4) };
    expect(renames("a.go#Size", files, "Size", "Extent")).toContain(
      '[a.go#TAG]\n3:const Extent Kind = "Size"\nnote: 5',
    );
  });

  test("a key of a local object is one only if the object is handed on", () => {
    const text = (use, key = "1") =>
      `export class A { OLD = 1 }\nexport function f() {\n  const table = { size: ${key} };\n  return ${use};\n}\n`;
    renames("A.size", { "a.ts": text("table.size + table?.size") });
    for (const open of [text("send(table)"), text("{ ...table }"), text("table.size()", "function () { send(this); }")])
      refactoring({ "a.ts": open.replace("OLD", "size") }).refuses(["rename", "A.size", "extent"], "undecided_uses");
  });

  test("a word that a comment quotes before a full stop starts no name", () => {
    renames("sizeOf", { "a.js": "function OLD() {}\n// Give it a `size`. Then go on.\n" }, "sizeOf");
  });

  test("a place that holds none, and flags that contradict each other, are errors", () => {
    const p = refactoring(files());
    p.refuses(["rename", "A.size", "extent", "--also", "a.ts#4"], "invalid_argument");
    p.refuses(["rename", "A.size", "extent", "--also", "all", "--sure-only"], "invalid_argument");
    p.refuses(["rename", "A.size", "extent", "--also", "gone.ts#1"], "file_not_found");
    p.refuses(["rename", "A.size", "extent", "a.ts#5"], "invalid_argument");
  });

  test.each([
    ["app/api/route.ts", "export function GET() {}\n", "GET"],
    ["posts_controller.rb", "class PostsController < ApplicationController\nend\n", "PostsController"],
    ["A.cs", "class OrdersController {}\n", "OrdersController"],
    ["A.cs", "class A { [HttpGet] public int Recent(int take) => take; }\n", "Recent.take"],
    ["A.java", 'class A { @GetMapping("/s") int find(@RequestParam int term) { return term; } }\n', "find.term"],
    ["A.kt", "class A {\n  @Bean\n  fun clock() = 1\n}\n", "clock"],
    ["a.php", "<?php\ntrait Filters { function scopeRecent($query) {} }\n", "scopeRecent"],
    ["a.py", "class Form:\n    class Meta:\n        pass\n", "Meta"],
  ])("a name that a framework goes by is undecided: %s, %p", (name, text, address) => {
    const other = /(^|\.)[A-Z]\w*$/.test(address) ? "Other" : "other";
    const { stderr } = refactoring({ [name]: text }).refuses(["rename", address, other], "undecided_uses");
    expect(stderr).toContain("by its name");
  });

  test("a value that the platform only tests, keeps or hands back needs no consent", () => {
    const uses =
      "Boolean(a); new WeakRef(a); setTimeout(f, 0, a); Object.setPrototypeOf(a, null); Error.captureStackTrace(a);";
    renames("A.size", { "a.ts": `class A { OLD = 1; }\nexport function f(a: A) { ${uses} }\n` });
  });

  test("an export that the project imports is its own to name", () => {
    const files = { "a.ts": "export const config = 1;\n", "b.ts": 'import { config } from "./a";\nrun(config);\n' };
    expect(refactoring(files).kerf("rename", "a.ts#config", "settings").status).toBe(0);
  });

  test.each([
    [
      "a.ts",
      'import { Base } from "lib";\nexport class A extends Base {\n  size() {}\n}\n',
      "may override a member of Base",
    ],
    ["a.py", "import pytest\n\n@pytest.fixture\ndef size():\n    pass\n", "may find size by its name"],
    ["A.java", "@lombok.Data\nclass A {\n  int size;\n}\n", "may name other members after A.size"],
    ["A.java", "@Entity\nclass A {\n  int size;\n}\n", "may name other members after A.size"],
    [
      "a.ts",
      'import { send } from "lib";\ninterface Options { size?: number }\nexport const f = (all: Options) => send(all);\n',
      'outside code gets its value at a.ts#3, and may read "size"',
    ],
    [
      "a.tsx",
      'import { Button } from "lib";\ninterface Props { size?: number; n: number }\n' +
        "export const f = ({ n, ...rest }: Props) => <Button {...rest} />;\n",
      "outside code gets its value at a.tsx#3",
    ],
  ])("what outside code may know by name is undecided too: %s", (name, text, doubt) => {
    const p = refactoring({ [name]: text, "package.json": '{"dependencies":{"lib":"1"}}' });
    expect(p.refuses(["rename", "size", "extent"], "undecided_uses").stderr).toContain(doubt);
    p.check(["rename", "size", "extent", "--sure-only"], { [name]: text.replace("size", "extent") });
  });

  test.each([
    ["a.py", 'f"visit_{type(node).__name__}"', "class If: pass\nclass Else: pass\ndef visit_If(): pass\n", "visit_If"],
    [
      "a.py",
      '"visit_" + node.__class__.__name__.lower()',
      "class If: pass\nclass Else: pass\ndef visit_if(): pass\n",
      "visit_if",
    ],
    ["a.js", "`visit${node.constructor.name}`", "class If {}\nclass Else {}\nfunction visitIf() {}\n", "visitIf"],
  ])("a name that is put together is undecided: %s %s", (name, built, definitions, visitor) => {
    const text = `${definitions}find(${built})\n`;
    const p = refactoring({ [name]: text });
    for (const symbol of ["If", visitor])
      expect(p.refuses(["rename", symbol, "When"], "undecided_uses").stderr).toContain(`${name}#4`);
    p.check(["rename", "Else", "Or"], { [name]: text.replace("Else", "Or") });
  });

  test("a field that holds a method whose name is put together is undecided", () => {
    const text = 'class V:\n    visit_Add = binary("+")\nfind(f"visit_{kind}")\n';
    expect(refactoring({ "a.py": text }).refuses(["rename", "visit_Add", "add"], "undecided_uses").stderr).toContain(
      "a.py#3",
    );
  });

  test("a name that is both a parameter and an import is undecided", () => {
    const user = "def make(Reply=None):\n    if Reply is None:\n        from lib import Reply\n    return Reply()\n";
    const p = refactoring({ "lib.py": "class Reply: pass\n", "user.py": user });
    expect(p.refuses(["rename", "lib.py#Reply", "Answer"], "undecided_uses").stderr).toContain("4:    return Reply()");
  });

  test.each([
    ["A.cs#2:26", "class A { int n;\n  int Size { set { n = 1+value; } } }\n"],
    ["a.kt#2:19", "fun f(all: List<Int>) {\n  all.forEach { g(it) }\n}\n"],
  ])("a variable that the language declares is refused: %s", (address, text) => {
    const p = refactoring({ [address.split("#")[0]]: text });
    expect(p.refuses(["rename", address, "given"], "invalid_argument").stderr).toContain("no declaration");
  });

  test("an accessor in another language, and a Go method that nothing calls, are undecided", () => {
    const mixed = { "A.java": "class A { int getSize() { return 1; } }\n", "b.kt": "fun f(a: A) = a.size\n" };
    expect(refactoring(mixed).refuses(["rename", "getSize", "getExtent"], "undecided_uses").stderr).toContain("b.kt");
    refactoring({ "a.go": "package m\ntype A int\nfunc (A) View() {}\n" }).refuses(
      ["rename", "View", "Show"],
      "undecided_uses",
    );
  });

  test("a private member, and one that a well-known base lacks, override nothing", () => {
    renames("A.size", {
      "a.ts": 'import { Base } from "lib";\nexport class A extends Base {\n  private OLD() {}\n}\n',
    });
    renames("A.size", {
      "A.java": "class A implements Runnable {\n  public void run() {}\n  public void OLD() {}\n}\n",
    });
  });
});

describe("conflicts", () => {
  const GO = { "go.mod": "module m\n" };
  test.each([
    ["a neighbour", { "a.ts": "export const a = 1;\nexport const b = 2;\n" }, "a.ts#a"],
    ["a member", { "a.ts": "export class A {\n  a() {}\n  b = 1;\n}\n" }, "A.a"],
    ["an inherited member", { "a.py": "class A:\n    def b(self): pass\nclass C(A):\n    def a(self): pass\n" }, "C.a"],
    ["a subtype's member", { "a.py": "class A:\n    def a(self): pass\nclass C(A):\n    def b(self): pass\n" }, "A.a"],
    ["a parameter", { "a.py": "def f(a, b): pass\n" }, "a.py#1:7"],
    [
      "a name in an importer",
      { "a.ts": "export const a = 1;\n", "c.ts": 'import { a } from "./a";\nconst b = 2;\n' },
      "a.ts#a",
    ],
    [
      "another file of the package",
      { ...GO, "a.go": "package m\nfunc a() {}\n", "b.go": "package m\nfunc b() {}\n" },
      "a.go#a",
    ],
    ["an enclosing local in Java", { "A.java": "class A { void f(int b) {\n  { int a = 1; }\n} }\n" }, "A.java#2:9"],
    [
      "another export of a barrel",
      {
        "a.ts": "export const a = 1;\n",
        "b.ts": "export const b = 1;\n",
        "all.ts": 'export * from "./a";\nexport * from "./b";\n',
      },
      "a.ts#a",
    ],
    ["a local that would capture a use", { "a.ts": "export const a = 1;\nexport const f = (b) => a + b;\n" }, "a.ts#a"],
    [
      "an outer name that it would capture",
      { "a.ts": "export const b = 1;\nexport const f = (a) => a + b;\n" },
      "a.ts#2:19",
    ],
    ["a global that it would capture", { "a.py": "def f(a):\n    return b(a)\n" }, "a.py#1:7"],
    ["a field that a local would hide", { "A.java": "class A {\n  int a;\n  int f(int b) { return a; }\n}\n" }, "A.a"],
  ])("the name of %s is refused", (_, files, address) => {
    const { status, stderr } = refactoring(files).refuses(["rename", address, "b"], "name_conflict");
    expect(status).toBe(1);
    expect(stderr).toMatch(/ at \w+\.\w+#\d+\n/);
  });

  test("an annotation's value keeps its name, which its uses leave out", () => {
    const files = {
      "A.java": '@interface Role { String value(); }\n@Role("admin")\nclass A { int value() { return 1; } }\n',
    };
    const p = refactoring(files);
    p.refuses(["rename", "Role.value", "name"], "name_conflict");
    expect(p.kerf("rename", "A.value", "amount").status).toBe(0);
  });

  test("a namesake that is out of reach is no conflict", () => {
    renames("a.ts#size", {
      "a.ts": "export const OLD = 1;\nexport const f = () => ({ extent: 1, «size|size: NEW» });\n",
      "b.ts": 'import { OLD as n } from "./a";\nexport const extent = n;\nexport const g = (extent) => extent;\n',
    });
  });

  test.each([
    ["a.java", "class A implements Runnable { public void run() {} }\n", "A.run"],
    ["a.java", "import lib.Base;\nclass A extends Base { @Override void f() {} }\n", "A.f"],
    ["a.java", 'class A { public String toString() { return ""; } }\n', "A.toString"],
    ["a.py", "from threading import Thread\nclass A(Thread):\n    def run(self): pass\n", "A.run"],
    ["a.py", "from lib import Base\nclass A(Base):\n    def f(self): super().f()\n", "A.f"],
    ["a.py", "class A:\n    def __len__(self): return 0\n", "A.__len__"],
    ["a.ts", "export class A { constructor() {} }\n", "A.constructor"],
    ["a.go", 'package m\ntype A int\nfunc (A) String() string { return "" }\n', "A.String"],
    ["a.rs", "struct A;\nimpl Drop for A {\n    fn drop(&mut self) {}\n}\n", "a.rs#3:8"],
    ["a.cs", "class A : System.IDisposable { public void Dispose() {} }\n", "A.Dispose"],
    ["a.c", "int main(void) { return 0; }\n", "main"],
  ])("a name that the outside fixes is refused, whatever the flags: %s %p", (name, text, address) => {
    refactoring({ [name]: text }).refuses(["rename", address, "Other", "--sure-only"], "name_conflict");
  });

  test("a name that would hide the symbol from a use is refused", () => {
    const files = {
      ...GO,
      "a/a.go": "package a\nfunc Size() {}\n",
      "b.go": 'package m\nimport "m/a"\nfunc f() { a.Size() }\n',
    };
    refactoring(files).refuses(["rename", "Size", "size"], "name_conflict");
    const component = { "a.tsx": "function Box() { return null; }\nexport const a = <Box />;\n" };
    refactoring(component).refuses(["rename", "Box", "box"], "name_conflict");
  });

  test("a class cannot take the name of a file that exists", () => {
    refactoring({ "A.java": "class A {}\n", "B.java": "class C {}\n" }).refuses(
      ["rename", "A.java#A", "B"],
      "name_conflict",
    );
  });
});

describe("bad input", () => {
  test.each([
    ["a.ts#size", "class"],
    ["a.ts#size", "2d"],
    ["a.ts#size", "A.extent"],
    ["a.ts#size", ""],
    ["a.ts#size", "size"],
    ["a.ts#size", "#extent"],
    ["a.ts#A.n", "delete"],
    ["a.ts#3", "extent"],
    ["a.ts", "extent"],
    ["a.py#f", "lambda"],
    ["a.py#f", "$f"],
    ["a.py#4:8", "extent"],
    ["a.rb#A", "b"],
  ])("%s to %p is an invalid argument", (address, name) => {
    const files = {
      "a.ts": "export const size = 1;\nfunction f() {\n  use(size);\n}\nclass A { constructor(public n) {} }\n",
      "a.py": "import os\n\ndef f():\n    os.getenv('A')\n",
      "a.rb": "class A\nend\n",
    };
    expect(refactoring(files).refuses(["rename", address, name], "invalid_argument").status).toBe(2);
  });

  test("a file that holds the name and does not parse stops it, and one without the name does not", () => {
    const a = "export const size = 1;\n";
    const p = refactoring({ "a.ts": a, "b.ts": 'import { size } from "./a";\nfunction f( { size\n' });
    expect(p.refuses(["rename", "a.ts#size", "extent"], "syntax_error").stderr).toContain("b.ts");
    renames("a.ts#size", { "a.ts": "export const OLD = 1;\n", "b.ts": "function f( {\n" });
  });

  test.skipIf(process.getuid?.() === 0)("a source file that cannot be read stops it", () => {
    const p = refactoring({ "a.ts": "export const size = 1;\n", "b.ts": "size;\n" });
    chmodSync(p.path("b.ts"), 0);
    expect(p.kerf("rename", "a.ts#size", "extent").code).toBe("undecided_uses");
    expect(p.text("a.ts")).toBe("export const size = 1;\n");
  });

  test("a nested repository is named, and files outside a sparse checkout stop it", () => {
    const p = refactoring({ "core/a.py": "size = 1\n", "far/b.py": "from core.a import size\n" }, { git: true });
    p.run("git", "init", "-q", "plugin");
    expect(p.kerf("rename", "size", "extent", "--dry-run").stdout).toContain("note: plugin was not searched");
    p.run("git", "sparse-checkout", "set", "core");
    expect(p.refuses(["rename", "size", "extent"], "undecided_uses").stderr).toContain("far was not searched");
  });

  test("a file that changes meanwhile is renamed as it is then, unless it keeps changing", () => {
    const p = refactoring({ "a.py": "size = 1\n" }, { git: true });
    // In a sparse checkout, kerf runs git after it has read the files.
    p.run("git", "sparse-checkout", "set", "none");
    const meddling = (condition) => {
      const git = `#!/bin/sh\ncase "$*" in *" -t"*) ${condition} && echo 'print(size)' >> a.py;; esac\nexec ${Bun.which("git")} "$@"\n`;
      p.write({ ".git/bin/git": git, "a.py": "size = 1\n" });
      chmodSync(p.path(".git/bin/git"), 0o755);
      return p.kerf("rename", "size", "extent", { env: { PATH: `${p.path(".git/bin")}:${process.env.PATH}` } });
    };
    expect(meddling("true").code).toBe("conflict");
    expect(p.text("a.py")).not.toContain("extent");
    expect(meddling("! grep -q print a.py").status).toBe(0);
    expect(p.text("a.py")).toBe("extent = 1\nprint(extent)\n");
  });

  test("a line of credentials is never shown", () => {
    const p = refactoring({ "a.py": "TOKEN = 1\n", ".env": "TOKEN=hunter2hunter2\n" });
    for (const flags of [[], ["--sure-only"]]) {
      const { stdout, stderr } = p.kerf("rename", "TOKEN", "KEY", ...flags);
      expect(stdout + stderr).toContain(".env");
      expect(stdout + stderr).not.toContain("hunter2");
    }
  });
});

describe("in a write", () => {
  const files = { "a.ts": "export const size = 1;\nexport const n = 2;\n", "b.json": '{"size": 1}\n' };

  test("renames run in order, after the ordinary edits", () => {
    const p = refactoring(files);
    const edits =
      '@@ [c.ts]\n@@ create\nimport { size } from "./a";\n@@ rename a.ts#size extent --also b.json#1\n@@ rename a.ts#n size --sure-only\n';
    p.check(["write", edits], {
      "a.ts": "export const extent = 1;\nexport const size = 2;\n",
      "b.json": '{"extent": 1}\n',
      "c.ts": 'import { extent } from "./a";\n',
    });
  });

  test("the JSON form takes the same options", () => {
    const edits = JSON.stringify([{ op: "rename", address: "a.ts#size", name: "extent", sure_only: true }]);
    refactoring(files).check(["write", edits], { "a.ts": files["a.ts"].replace("size", "extent") });
  });

  test("a refused rename takes the whole write with it", () => {
    const p = refactoring(files);
    p.refuses(["write", "@@ [c.ts]\n@@ create\nx;\n@@ rename a.ts#size extent\n"], "undecided_uses");
    for (const line of ["a.ts#size", "a.ts#size a b", "a.ts#size a --also", "a.ts#size a --force"])
      p.refuses(["write", `@@ rename ${line}\n`], "invalid_edit");
  });
});

test("a private name that is reached in its mangled form is not renamed unasked", () => {
  const p = refactoring({
    "box.py": "class _Box:\n    def __init__(self):\n        self.__size = self.__kind = 1\n",
    "test_box.py": "def check(box):\n    return box._Box__size\n",
  });
  expect(p.refuses(["rename", "box.py#3:14", "__extent"], "undecided_uses").stderr).toContain('"_Box__size"');
  expect(p.kerf("rename", "box.py#3:28", "__sort").stderr).toBe("");
});

test("a property is named by one address, though its getter and its setter are two definitions", () => {
  const box = "class Box:\n    @property\n    def OLD(self): ...\n\n    @OLD.setter\n    def OLD(self, value): ...\n";
  renames("box.py#Box.size", { "box.py": box });
  renames("box.ts#Box.size", { "box.ts": "class Box {\n  get OLD() {}\n  set OLD(value) {}\n}\n" });
});
