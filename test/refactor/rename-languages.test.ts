/** In each project, `OLD` marks a word that the rename changes. Any other `size` is a decoy, and must stay. */
import { describe, expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { markedSide, refactoring, renames } from "./support.ts";

test("JavaScript: a CommonJS export, its shorthand and its destructured import keep one name", () => {
  renames("lib.js#size", {
    "lib.js": "function OLD() {}\nmodule.exports = { OLD };\n",
    "a.js": 'const { OLD } = require("./lib");\nOLD();\nrequire("./lib").OLD();\n',
    "b.js": "function size() {}\nsize();\nmodule.exports = {};\n",
  });
});

test("JavaScript: a private field keeps its sigil", () => {
  renames("a.js#2:4", {
    "a.js": "export class A {\n  #OLD = 1;\n  size = 2;\n  f() { return this.#OLD + this.size; }\n}\n",
  });
});

test("TSX: a component's tags, and a prop's attributes", () => {
  const text = (component, prop) =>
    `interface Props { ${prop}: number }\nexport function ${component}(props: Props) { return <b>{props.${prop}}</b>; }\n` +
    `export const x = <${component} ${prop}={1}></${component}>;\n`;
  renames("a.tsx#Box", { "a.tsx": text("OLD", "size") }, "Box", "Crate");
  renames("a.tsx#1:19", { "a.tsx": text("Box", "OLD") });
});

test("Python: imports and __all__", () => {
  renames("pkg/a.py#size", {
    "pkg/a.py": '__all__ = ["OLD"]\n\ndef OLD():\n    pass\n',
    "pkg/__init__.py": "from .a import OLD as OLD\n",
    "b.py": "import pkg\nfrom pkg import OLD as length\n\npkg.OLD()\nlength()\n\ndef f(size):\n    return size\n",
  });
});

test("Python: a parameter's keywords, and its namesake in an override", () => {
  renames("a.py#2:17", {
    "a.py":
      "class A:\n    def f(self, OLD):\n        return OLD\n\nclass B(A):\n    def f(self, OLD):\n        return OLD\n\n" +
      "def g(a: A, size):\n    return a.f(OLD=size)\n",
  });
});

test("Python: a property and its setter", () => {
  renames("a.py#3:9", {
    "a.py":
      "class A:\n    @property\n    def OLD(self):\n        return 1\n\n    @OLD.setter\n    def OLD(self, size):\n        pass\n\n" +
      "A().OLD = 2\n",
  });
});

test("Python: a type variable's own string, and a quoted type in an alias", () => {
  const text = (variable, type) =>
    `import typing as t\n${variable} = t.TypeVar("${variable}")\nMake = t.Callable[["${type}"], ${variable}]\nclass ${type}: pass\n`;
  renames(
    "a.py#2:1",
    { "a.py": text("OLD", "Row"), "b.py": 'from typing import TypeVar\nT = TypeVar("T")\n' },
    "T",
    "U",
  );
  renames("a.py#Row", { "a.py": text("T", "OLD") }, "Row", "Line");
});

test("Go: an interface's method, its implementations, and one that a type gets by embedding", () => {
  renames("a.go#Shape.size", {
    "go.mod": "module m\n",
    "a.go":
      "package m\n\ntype Shape interface {\n\tOLD() int\n\tname() string\n}\n\ntype base struct{}\n\nfunc (base) OLD() int { return 0 }\n\n" +
      'type Box struct{ base }\n\nfunc (Box) name() string { return "" }\n\ntype File struct{}\n\nfunc (File) size() int { return 1 }\n\n' +
      "func f(s Shape, b Box, g File) int { return s.OLD() + b.OLD() + g.size() }\n",
  });
});

test("Go: a type, and the field that embeds it", () => {
  renames("a.go#3:6", {
    "go.mod": "module m\n",
    "a.go":
      "package m\n\ntype OLD struct{ n int }\n\ntype Box struct{ *OLD }\n\nfunc f(b Box) Box { return Box{OLD: b.OLD} }\n",
  });
});

test.each(["a/a.go#3:6", "b.go#5:20"])("Go: a type that another package embeds, from %s", (address) => {
  renames(
    address,
    {
      "go.mod": "module m\n",
      "a/a.go": "package a\n\ntype OLD struct{}\n\ntype List[T any] struct{ OLD }\n",
      "b.go":
        'package m\n\nimport "m/a"\n\ntype Box struct{ a.OLD }\n\ntype Bag struct{ *a.OLD }\n\nvar b = Bag{OLD: &a.OLD{}}\n',
    },
    "Size",
    "Extent",
  );
});

test("Go: a generic type that is embedded", () => {
  renames("a.go#3:6", {
    "go.mod": "module m\n",
    "a.go": "package m\n\ntype OLD[T any] struct{}\n\ntype Box struct{ OLD[int] }\n\nvar b = Box{}.OLD\n",
  });
});

test("Go: a function that each platform declares", () => {
  renames("a_linux.go#size", {
    "go.mod": "module m\n",
    "a_linux.go": "package m\n\nfunc OLD() {}\n",
    "a_windows.go": "package m\n\nfunc OLD() {}\nfunc f() { OLD() }\n",
    "b/b.go": "package b\n\nfunc size() {}\n",
  });
});

test("Java: a record's component is its accessor too", () => {
  renames("R.size", { "R.java": "record R(int OLD) {\n  static int f(R r) { return r.OLD() + r.OLD; }\n}\n" });
});

test("Java: overloads and overrides, but not the field", () => {
  renames("A.java#3:7", {
    "A.java":
      "class A {\n  int size;\n  int OLD() { return size; }\n  int OLD(int n) { return OLD(); }\n}\n" +
      "class B extends A { @Override int OLD(int n) { return 0; } java.util.function.IntSupplier f = this::OLD; }\n" +
      "class C { int size() { return 0; } }\n",
  });
});

test.each(["p/Box.java#2:14", "p/Box.java#3:10"])("Java: a class takes its file along, from %s", (address) => {
  const files = {
    "p/OLD.java": "package p;\npublic class OLD {\n  public OLD() {}\n}\n",
    "q/Use.java": "package q;\nimport p.OLD;\nclass Use { OLD a = new OLD(); p.OLD b; }\n",
  };
  renames(address, files, "Box", "Crate");
});

test("Kotlin: a function and its override", () => {
  renames("a.kt#A.size", {
    "a.kt":
      "open class A {\n  open fun OLD(): Int = 1\n}\nclass B : A() {\n  override fun OLD(): Int = 2\n}\n" +
      "class C {\n  fun size(): Int = 3\n}\nfun f(a: A, c: C) = a.OLD() + c.size()\n",
  });
});

test("Scala: a method and its override", () => {
  renames("a.scala#A.size", {
    "a.scala":
      "trait A {\n  def OLD(): Int\n}\nclass B extends A {\n  def OLD(): Int = 2\n}\n" +
      "class C {\n  def size(): Int = 3\n  def f(a: A) = a.OLD() + this.size()\n}\n",
  });
});

test("C#: a property, its implementation and an initializer", () => {
  renames("a.cs#I.size", {
    "a.cs":
      "interface I { int OLD { get; } }\nclass A : I { public int OLD { get; set; } }\n" +
      "class C { int size; int F(I i) => i.OLD + new A { OLD = size }.OLD; }\n",
  });
});

test("C#: an attribute, with and without its ending", () => {
  const files = { "a.cs": "class OLD : System.Attribute {}\n[«Json|Xml»] class A { [OLD] int n; }\n" };
  renames("JsonAttribute", files, "JsonAttribute", "XmlAttribute");
});

test("C++: each block of a namespace", () => {
  renames("a.h#1:11", {
    "a.h": "namespace OLD { int f(); }\n",
    "a.cc": '#include "a.h"\nnamespace OLD { int f() { return 1; } }\n',
  });
});

test("C: a function and its prototype", () => {
  renames("a.c#size", {
    "a.h": "int OLD(void);\nstruct box { int size; };\n",
    "a.c": '#include "a.h"\nint OLD(void) { return 1; }\n',
    "b.c": '#include "a.h"\nint f(struct box *b) { return OLD() + b->size; }\n',
  });
});

test("C++: a class, with its constructor and destructor", () => {
  const files = {
    "a.h": "class OLD {\n public:\n  OLD();\n  ~OLD();\n};\n",
    "a.cc": '#include "a.h"\nOLD::OLD() {}\nOLD::~OLD() {}\nOLD* f() { return new OLD(); }\n',
  };
  renames("a.h#1:7", files, "Box", "Crate");
  renames("a.cc#2:6", files, "Box", "Crate");
});

test("Rust: a trait's method and its implementation", () => {
  renames("src/lib.rs#2:8", {
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs":
      "trait Shape {\n    fn OLD(&self) -> u8;\n}\nstruct A { size: u8 }\nimpl Shape for A {\n    fn OLD(&self) -> u8 { self.size }\n}\n" +
      "fn f(a: A) -> u8 { a.OLD() }\n",
  });
});

test.each(["src/OLD.rs", "src/OLD/mod.rs"])("Rust: a module takes %s and its folder along", (file) => {
  renames("src/lib.rs#1:5", {
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs": "mod OLD;\nmod other;\nfn g() { OLD::inner::f() }\n",
    [file]: "pub mod inner;\n",
    "src/OLD/inner.rs": "pub fn f() {}\n",
    "src/other.rs": "use crate::OLD::inner;\nmod size;\n",
    "src/other/size.rs": "\n",
  });
});

test("Rust: a shorthand keeps its other half, and that half its modifiers", () => {
  renames("src/lib.rs#1:12", {
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs":
      "struct A { OLD: u8 }\nfn f(size: u8) -> A { A { «size|NEW: size» } }\n" +
      "fn g(a: A) -> u8 { let A { «ref mut size|NEW: ref mut size» } = a; *size }\n",
  });
});

test("PHP: a property, with and without its sigil", () => {
  const files = {
    "a.php": "<?php\nclass A {\n  public $OLD = 1;\n  function size($size) { return $this->OLD + $size; }\n}\n",
  };
  renames("a.php#3:11", files);
});

test("PHP: a parameter, and a class with its file", () => {
  renames("a.php#2:13", { "a.php": "<?php\nfunction f($OLD) { return $OLD; }\nfunction g($size) { return $size; }\n" });
  const files = {
    "src/OLD.php": "<?php\nnamespace App;\nclass OLD {}\n",
    "b.php": "<?php\nuse App\\OLD;\n$a = new OLD();\n",
  };
  renames("src/Box.php#Box", files, "Box", "Crate");
});

test("PHP: a class and a method are renamed in whatever case they are written, and a constant is not", () => {
  const base = "<?php\nclass OLD { const BOX = 1; static function open() {} }\n";
  const user = "<?php\n$box = new «BOX|NEW»();\n«box|NEW»::open();\necho $box->box(), «BOX|NEW»::BOX;\n";
  renames("a.php#Box", { "a.php": base, "b.php": user }, "Box", "Crate");
  renames("a.php#A.size", {
    "a.php": "<?php\nclass A { public $Size; function OLD() {} }\n",
    "b.php": "<?php\nclass B extends A { function «SIZE|NEW»() { return parent::«Size|NEW»() + $this->Size; } }\n",
    "c.php": "<?php\nfunction f(B $b) { return $b->«sIzE|NEW»(); }\n",
    "d.js": "export const f = (b) => b.sIzE();\n",
  });
});

test("PHP: a name is taken in any case, but not by the symbol itself", () => {
  const files = { "a.php": "<?php\nclass A { function size() {} function getName() {} }\n" };
  refactoring(files).refuses(["rename", "a.php#A.size", "getname"], "name_conflict");
  renames("a.php#A.size", { "a.php": "<?php\nclass A { function OLD() {} }\n" }, "size", "Size");
});

test("Ruby: a method, and an instance variable", () => {
  const text = (method, variable) =>
    `class A\n  def initialize\n    @${variable} = 1\n  end\n\n  def ${method}\n    @${variable}\n  end\nend\nA.new.${method}\n`;
  renames("a.rb#A.size", { "a.rb": text("OLD", "size") });
  renames("a.rb#3:6", { "a.rb": text("size", "OLD") });
});

test.each(["a.rb#2:18", "a.rb#5:6"])("Ruby: an accessor is a reader, a writer and a variable, from %s", (address) => {
  renames(address, {
    "a.rb":
      "class A\n  attr_accessor :OLD\n\n  def initialize(size)\n    @OLD = size\n  end\nend\na = A.new(1)\na.OLD = a.OLD\n",
  });
});

test("Ruby: a variable that only its accessor sets is a possible use", () => {
  const files = { "a.rb": "class A\n  attr_accessor :OLD\n\n  def f\n    @OLD\n  end\nend\n" };
  renames("a.rb#2:18", files, "size", "extent", "--also", "all");
});

test("Ruby: a shorthand keeps its other half", () => {
  renames("a.rb#1:7", { "a.rb": "def f(OLD)\n  { «size:|size: NEW» }\nend\n" });
});

test("Swift: a protocol's method and its implementation", () => {
  renames("a.swift#P.size", {
    "a.swift":
      "protocol P {\n  func OLD() -> Int\n}\nstruct A: P {\n  func OLD() -> Int { 1 }\n}\n" +
      "struct C {\n  func size() -> Int { 2 }\n}\nfunc f(p: P, c: C) -> Int { p.OLD() + c.size() }\n",
  });
});

test("Dart: a method", () => {
  renames("a.dart#A.size", {
    "a.dart":
      "class A {\n  int OLD() => 1;\n}\nclass C {\n  int size() => 2;\n}\nint f(A a, C c) => a.OLD() + c.size();\n",
  });
});

test("Elixir: every clause and arity of a function", () => {
  renames("a.ex#2:7", {
    "a.ex":
      "defmodule A do\n  def OLD([]), do: 0\n  def OLD(_), do: 1\n  def OLD(a, _), do: OLD(a)\nend\n" +
      "defmodule B do\n  def size(a), do: A.OLD(a)\nend\n",
  });
});

test("Lua: a module's function", () => {
  renames("a.lua#2:12", {
    "a.lua": "local M = {}\nfunction M.OLD() end\nreturn M\n",
    "b.lua": 'local a = require("a")\nlocal size = a.OLD()\nreturn size\n',
  });
});

test("Bash: a function", () => {
  renames("a.sh#size", { "a.sh": "OLD() { echo 1; }\nOLD\nx=$(OLD)\n" });
});

test("Vue: a use in the template is a possible one", () => {
  const files = { "a.vue": "<script setup>\nconst OLD = 1;\nuse(OLD);\n</script>\n<template>{{ OLD }}</template>\n" };
  renames("a.vue#2:7", files, "size", "extent", "--also", "a.vue#5");
});

test.each([
  ["A.java#2:12", "class A { void f(int[] all) {\n  for (int OLD : all) { g(OLD); }\n} }\n"],
  ["a.rs#2:17", "fn f(a: Option<u8>) {\n    if let Some(OLD) = a { g(OLD); }\n}\n"],
  ["a.kt#2:8", "fun f(all: List<Int>) {\n  for (OLD in all) { g(OLD) }\n}\n"],
  ["A.cs#2:16", "class A { void F(int[] all) {\n  foreach (var OLD in all) { G(OLD); }\n} }\n"],
])("a variable that is declared before the body in which it holds: %s", (address, text) => {
  renames(address, { [address.split("#")[0]]: text });
});

test.each(["2:44", "4:34"])("PHP: a promoted parameter is a field and a named argument too, from %s", (place) => {
  renames(`a.php#${place}`, {
    "a.php":
      "<?php class Item {\n    public function __construct(public int $OLD) { echo $OLD; }\n}\nfunction f(Item $i) { return $i->OLD + new Item(OLD: 1); }\n",
  });
});

test("a rename changes the markup of a component, and asks where the markup may mean something else", () => {
  const view = (script, markup) => `<script setup>\n${script}\n</script>\n<template>${markup}</template>\n`;
  const app = project({
    "A.vue": view("const open = 1;", '<p :class="{ open }">{{ open }}</p>'),
    "B.vue": view("const row = 1;", '<p v-for="row in rows">{{ row }}</p>'),
  });
  expect(app.kerf("rename", "A.vue#open", "shown", "--sure-only").status).toBe(0);
  expect(app.text("A.vue")).toBe(view("const shown = 1;", '<p :class="{ open: shown }">{{ shown }}</p>'));
  expect(app.kerf("rename", "B.vue#row", "first", "--json").code).toBe("undecided_uses");
});

test("a rename changes a component's option in its markup and after this, and not the script's namesake", () => {
  const view = (name) =>
    `<template><p @click="${name}">{{ ${name}() }}</p></template>\n<script>\nfunction open() {}\n` +
    `export default {\n  methods: { ${name}() { open(); } },\n  mounted() { this.${name}(); },\n};\n</script>\n`;
  const app = project({ "A.vue": view("open") });
  expect(app.kerf("rename", "A.vue#5:14", "show").status).toBe(0);
  expect(app.text("A.vue")).toBe(view("show"));
});

test.each([
  [
    "src/lib.rs#2:15",
    "#[cfg(unix)]\nstruct Lock { OLD: u8 }\n#[cfg(not(unix))]\nstruct Lock { OLD: u16 }\nstruct Other { size: u8 }\nfn f(l: Lock) { l.OLD; }\n",
  ],
  [
    "a.c#4:20",
    "#ifdef WIDE\nstruct lock { long OLD; };\n#else\nstruct lock { char OLD; };\n#endif\nstruct other { int size; };\nint f(struct lock *l) { return l->OLD; }\n",
  ],
  [
    "a.cs#2:26",
    "#if WIDE\nclass Lock { public void OLD() {} }\n#else\nclass Lock { public void OLD() {} }\nclass Lock<T> { public void size() {} }\n#endif\nclass User { void F(Lock l) { l.OLD(); } }\n",
  ],
  [
    "a.py#3:13",
    "if wide:\n    class Lock:\n        def OLD(self): pass\nelse:\n    class Lock:\n        def OLD(self): pass\nclass Other:\n    def size(self): pass\nLock().OLD()\n",
  ],
])("a member changes in each build's twin of its type, from %s", (address, text) => {
  renames(address, { [address.replace(/#.*/, "")]: text });
});

test("Go: a member of a type that each platform declares", () => {
  const lock = "package m\n\ntype Lock struct{}\n\nfunc (l Lock) OLD() {}\n";
  renames("a_linux.go#5:15", {
    "go.mod": "module m\n",
    "a_linux.go": lock,
    "a_windows.go": lock,
    "b.go": "package m\n\nfunc f(l Lock) { l.OLD() }\n",
    "other/a.go": "package other\n\ntype Lock struct{}\n\nfunc (l Lock) size() {}\n",
  });
});

describe("a use that is written another way is asked about, and then changes in its own way", () => {
  const vue = (script, markup) => `<script setup lang="ts">\n${script}\n</script>\n<template>${markup}</template>\n`;
  const fixture = "import pytest\n\n@pytest.fixture\ndef OLD():\n    return 1\n";
  const fixtureUsers = {
    "conftest.py": `${fixture}\n@pytest.fixture\ndef app(OLD: int):\n    return OLD\n`,
    "test_a.py": "def test_a(OLD):\n    assert OLD\n\ndef helper(size):\n    return size\n",
  };
  test.each([
    [
      "Vue's directive",
      "A.vue#2:7",
      "vFocus",
      "vAutoFocus",
      { "A.vue": vue("const OLD = {};", "<p «v-focus|v-auto-focus».now />") },
    ],
    [
      "Vue's tag",
      "card.ts#1:14",
      "UserCard",
      "NameTag",
      {
        "card.ts": "export const OLD = {};\n",
        "A.vue": vue(
          'import { OLD } from "./card";',
          '<«user-card|name-tag» class="user-card"></«user-card|name-tag»>',
        ),
      },
    ],
    [
      "Vue's prop",
      "A.vue#2:15",
      "maxSize",
      "upperLimit",
      {
        "A.vue": vue("defineProps<{ OLD: number }>();", "<p />"),
        "B.vue": vue("", '<A :«max-size|upper-limit»="1" />'),
      },
    ],
    [
      "Vue's attribute without a value",
      "A.vue#2:7",
      "maxSize",
      "limit",
      { "A.vue": vue("const OLD = 1;", '<B :max-size«|="NEW"» /><B :max-size="OLD" />') },
    ],
    [
      "Vue's data, through this",
      "A.vue#3:21",
      "size",
      "extent",
      {
        "A.vue":
          "<script>\nexport default {\n  data() { return { OLD: 1 }; },\n  methods: { grow() { this.OLD = this.OLD + 1; } },\n};\n</script>\n",
      },
    ],
    [
      "Svelte's store",
      "A.svelte#2:7",
      "size",
      "extent",
      { "A.svelte": "<script>\nconst OLD = writable(0);\nconst grow = () => $OLD++ + $sizes;\n</script>\n" },
    ],
    [
      "Svelte's shorthands",
      "A.svelte#2:5",
      "size",
      "extent",
      {
        "A.svelte":
          '<script>\nlet OLD = 1;\n</script>\n<B on:click={() => go()} «{size}|size={NEW}» bind:size«|={NEW}» title="a {OLD}" />\n',
      },
    ],
    [
      "Svelte's prop in a shorthand",
      "A.svelte#2:12",
      "size",
      "extent",
      {
        "A.svelte": "<script>\nexport let OLD;\n</script>\n",
        "B.svelte": '<script>\nimport A from "./A.svelte";\nlet size = 1;\n</script>\n<A «{size}|NEW={size}» />\n',
      },
    ],
    [
      "Blade's tag",
      "app/TextInput.php#1:13",
      "TextInput",
      "Field",
      {
        "app/OLD.php": "<?php class OLD {}\n",
        "a.blade.php": '<p><x-forms.«text-input|field» id="text-input" /></p>\n',
      },
    ],
    ["pytest's fixture", "conftest.py#4:5", "size", "extent", fixtureUsers],
    ["pytest's parameter", "test_a.py#1:12", "size", "extent", fixtureUsers],
    [
      "Lombok's accessors",
      "Box.java#3:17",
      "size",
      "extent",
      {
        "Box.java": "@lombok.Data\n@lombok.Builder\nclass Box { int OLD; }\n",
        "Other.java": "class Other { int getSize() { return 1; } }\n",
        "User.java":
          "class User {\n  void f(Box b, Other o) { b.set«Size|Extent»(b.get«Size|Extent»() + o.getSize()); Box.builder().OLD(1); }\n  Object g = (Sized) Box::get«Size|Extent»;\n}\n",
      },
    ],
  ])("%s", (_, address, from, to, marked) => {
    refactoring(markedSide(marked, from, to, "before")).refuses(["rename", address, to], "undecided_uses");
    renames(address, marked, from, to, "--also", "all");
  });
});

test("Svelte: a rune is no use of the variable that has its name", () => {
  renames("A.svelte#2:5", { "A.svelte": "<script>\nlet OLD = $state(0);\n</script>\n<p>{OLD}</p>\n" }, "state");
});

test.each(["src/lib.rs#3:9", "src/lib.rs#5:9"])("Rust: a variable that each build declares, from %s", (address) => {
  renames(address, {
    "src/lib.rs":
      "fn f() {\n    #[cfg(unix)]\n    let OLD = 1;\n    #[cfg(windows)]\n    let OLD = 2;\n    drop(OLD);\n    let size = 3;\n}\n",
  });
});

test("Rust: a macro that each build declares", () => {
  const twin = (test) => `#[cfg(${test})]\nmacro_rules! OLD { () => {} }\n`;
  renames("src/lib.rs#2:14", { "src/lib.rs": `${twin("unix")}${twin("windows")}fn f() { OLD!(); }\n` });
});

test.each([
  ["2:14", "expect class OLD", "actual typealias OLD = Any"],
  ["2:12", "expect val OLD: Int", "actual val OLD: Int = 1"],
  ["2:26", "expect class Clock { fun OLD(): Int }", "actual class Clock { actual fun OLD(): Int = 1 }"],
  ["2:17", "expect fun tick(OLD: Int): Int", "actual fun tick(OLD: Int): Int = OLD"],
])("Kotlin: what is expected changes with what is actual, at %s of %s", (place, common, platform) => {
  renames(`common/a.kt#${place}`, {
    "common/a.kt": `package p\n${common}\n`,
    "jvm/b.kt": `package p\n${platform}\n`,
    "other/c.kt": `package q\n${platform.replaceAll("OLD", "size")}\n`,
  });
});

test.each([
  ["a.py#4:9", "try:\n    from lib import size\nexcept ImportError:\n    def size(): pass\nsize()\n"],
  ["a.py#4:5", "try:\n    import size\nexcept ImportError:\n    size = None\nprint(size)\n"],
  [
    "lib.rs#4:4",
    '#[cfg(feature = "std")]\nuse std::mem::size;\n#[cfg(not(feature = "std"))]\nfn size() {}\nfn f() { size(); }\n',
  ],
])("a fallback for an import from outside is undecided, from %s", (address, text) => {
  const path = address.replace(/#.*/, "");
  expect(refactoring({ [path]: text }).refuses(["rename", address, "extent"], "undecided_uses").stderr).toContain(
    `the import at ${path}#2`,
  );
});

test.each(["src/unix.rs", "src/windows.rs"])(
  "Rust: what each build takes from a module of its own, from %s",
  (path) => {
    const uses = "#[cfg(unix)]\npub use crate::unix::*;\n#[cfg(windows)]\npub use crate::windows::*;\n";
    for (const user of [
      { "src/sys.rs": `${uses}fn f() { OLD(); }\n`, "src/app.rs": "fn size() {}\n" },
      { "src/sys.rs": uses, "src/app.rs": "fn f() { crate::sys::OLD(); }\n" },
    ])
      renames(`${path}#1:8`, {
        "Cargo.toml": '[package]\nname = "a"\n',
        "src/lib.rs": "mod app;\nmod sys;\nmod unix;\nmod windows;\n",
        "src/unix.rs": "pub fn OLD() {}\n",
        "src/windows.rs": "pub fn OLD() {}\n",
        ...user,
      });
  },
);

test.each([
  ["import SOURCES;", "OLD"],
  ["import SOURCES as net;", "net.OLD"],
  ["import SOURCES show OLD;", "OLD"],
  ["export SOURCES;", ""],
  ["export SOURCES show OLD;", ""],
])("Dart: what each platform takes from a library of its own, by %s", (directive, callee) => {
  const first = directive.replace("SOURCES", "'io.dart' if (dart.library.html) 'web.dart'");
  for (const path of ["io.dart", "web.dart"])
    renames(`${path}#1:6`, {
      "io.dart": "void OLD() {}\n",
      "web.dart": "void OLD() {}\n",
      "other.dart": "void size() {}\n",
      "net.dart": callee ? `${first}\nvoid f() { ${callee}(); }\n` : `${first}\n`,
      "main.dart": callee ? "" : "import 'net.dart';\nvoid main() { OLD(); }\n",
    });
});

test("Kotlin: an expected member changes with that of the type which a platform gives in its place", () => {
  renames("common/a.kt#Box.size", {
    "common/a.kt": "package p\nexpect class Box { fun OLD(): Int }\n",
    "jvm/b.kt": "package p\nclass JvmBox { fun OLD(): Int = 1 }\nactual typealias Box = JvmBox\n",
  });
});

test("Blade: a component's attributes are possible uses of its constructor's parameters", () => {
  const here = project({
    "Alert.php": "<?php\nclass Alert {\n  function __construct($alertType) { echo $alertType; }\n}\n",
    "a.blade.php": '<x-alert alert-type="a" /> <x-alert :alertType="$t" /> <x-other alert-type="b" />\n',
  });
  expect(here.kerf("rename", "Alert.php#3:25", "alertLevel").code).toBe("undecided_uses");
  expect(here.kerf("rename", "Alert.php#3:25", "alertLevel", "--also", "all").status).toBe(0);
  expect(here.text("a.blade.php")).toBe(
    '<x-alert alert-level="a" /> <x-alert :alertLevel="$t" /> <x-other alert-type="b" />\n',
  );
});

test("Go: the method of an interface without a name changes with the methods that satisfy it", () => {
  renames("drain.size", {
    "a.go":
      "package a\n\ntype File struct{}\n\nfunc (File) OLD() {}\n\ntype Other struct{}\n\nfunc (Other) size(n int) {}\n",
    "b.go": "package a\n\nfunc drain(w any) { w.(interface{ OLD() }).OLD() }\n",
  });
});

test.each(["a.rb#2:16", "a.rb#5:6"])("Ruby: a reader goes with its variable, from %s", (address) => {
  renames(address, {
    "a.rb": "class A\n  attr_reader :OLD\n\n  def initialize(size)\n    @OLD = size\n  end\nend\nA.new(1).OLD\n",
  });
});

test("Ruby: a reader is a use of its variable", () => {
  const { kerf } = project({ "a.rb": "class A\n  attr_reader :size\n  def initialize\n    @size = 1\n  end\nend\n" });
  expect(kerf("refs", "A.@size").stdout).toContain("2:  attr_reader :size");
});

describe("Ruby: a keyword", () => {
  const files = (call) => ({
    "a.rb": "class A\n  def initialize(OLD:)\n    @a = OLD\n  end\nend\n",
    "b.rb": `class B < A\n  def initialize(size:)\n    ${call}\n  end\nend\n`,
  });

  test.each(["a.rb#2:18", "b.rb#2:18"])("that a bare super hands on is a doubt, from %s", (address) => {
    const self = refactoring(markedSide(files("super"), "size", "extent", "before"));
    expect(self.refuses(["rename", address, "extent"], "undecided_uses").stderr).toContain('hands "size" to its base');
  });

  test("that super is given by name changes there", () => renames("a.rb#2:18", files("super(OLD: size)")));
});

test.each(["Base.php#3:16", "Base.php#4:11"])("PHP: a property or constant that is declared again, from %s", (at) => {
  const [field, constant] = at.includes("#3") ? ["OLD", "KIND"] : ["kind", "OLD"];
  const members = `    protected $${field} = 1;\n    const ${constant} = 1;\n`;
  renames(at, {
    "Base.php": `<?php\nclass Base {\n${members}    function f() { return $this->${field} + static::${constant}; }\n}\n`,
    "User.php": `<?php\nclass User extends Base {\n${members}}\n`,
  });
});

test("C#: a record's parameter implements a property", () => {
  renames("a.cs#IHas.size", {
    "a.cs": "interface IHas { int OLD { get; } }\nrecord Box(int OLD) : IHas;\nrecord Other(int size);\n",
  });
});

describe("Kotlin that Java uses", () => {
  const files = {
    "src/a/Util.kt": "package a\n\nclass Cfg {\n    var isOn = true\n    var port = 1\n}\n\nfun top() = 1\n",
    "src/b/J.java":
      "package b;\nimport a.Cfg;\nimport a.UtilKt;\nclass J {\n  void f(Cfg c) {\n" +
      "    c.setOn(true);\n    c.getPort();\n    UtilKt.top();\n  }\n}\n",
  };

  test.each([
    ["Cfg.isOn", "6:    c.setOn(true);"],
    ["Cfg.port", "7:    c.getPort();"],
    ["top", "8:    UtilKt.top();"],
  ])("%s has a possible use, which stops a rename", (name, line) => {
    const self = refactoring(files);
    expect(self.kerf("refs", name).stdout).toContain(line);
    self.refuses(["rename", name, "other"], "undecided_uses");
  });

  test("its file keeps its name", () => {
    const { stderr } = refactoring(files).refuses(["move", "src/a/Util.kt", "src/a/Text.kt"], "cannot_move");
    expect(stderr).toContain("as the class UtilKt");
  });
});

test.each([
  ["a.cc", "struct Row {};\nstruct Table {\n  int size();\n  Row first;\n};\n", "Table.size", "Row"],
  ["a.cs", "static class Row { public const int Max = 1; }\nclass Table { int Size() => Row.Max; }\n", "Row", "Size"],
])("in %s, a method may not come to hide a type", (path, text, symbol, to) => {
  const { stderr } = refactoring({ [path]: text }).refuses(["rename", `${path}#${symbol}`, to], "name_conflict");
  expect(stderr).toContain("would hide the type");
});

test("C#: a shim that only some builds have is a doubt, unless they alone use it", () => {
  const shim = "#if PORTABLE\nenum Level { OLD }\n#endif\n";
  const user = "class A { Level f = Level.OLD; }\n";
  const self = refactoring(markedSide({ "a.cs": shim, "b.cs": user }, "size", "extent", "before"));
  expect(self.refuses(["rename", "Level.size", "extent"], "undecided_uses").stderr).toContain("only some builds");
  renames("Level.size", { "a.cs": shim, "b.cs": `#if PORTABLE\n${user}#endif\n` });
});

test("C#: the element that a tuple names after a property is a possible use", () => {
  const text = "class A { public int OLD; }\nclass B { int F(A a) { var t = (a.OLD, 1);\n  return t.OLD; } }\n";
  renames("A.size", { "a.cs": text }, "size", "extent", "--also", "all");
});

test.each([
  [
    "a symbol of a name that ends in a mark",
    "User.size?",
    "extent?",
    "class User\n  def OLD?; end\nend\n[].select(&:OLD?)\n",
  ],
  [
    "a key that is spread into a call",
    "connect.size",
    "extent",
    "def connect(OLD: 1); end\nall = { OLD: 3 }\nconnect(**all)\n",
  ],
])("Ruby: %s is a possible use", (_, address, to, text) => {
  const p = refactoring({ "a.rb": text.replaceAll("OLD", "size") });
  p.refuses(["rename", address, to], "undecided_uses");
  p.check(["rename", address, to, "--also", "all"], { "a.rb": text.replaceAll("OLD", "extent") });
});

test.each(["Row.size", "Audit.size"])("Ruby: a prepended method changes with the one behind it: %s", (address) => {
  renames(address, {
    "a.rb":
      "module Audit\n  def OLD = super\nend\nclass Row\n  prepend Audit\n  def OLD; end\nend\nclass Page\n  def size; end\nend\n",
  });
});
