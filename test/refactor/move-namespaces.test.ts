import { expect, test } from "bun:test";
import { refactoring } from "./support.ts";

const JAVA = "src/main/java/app";

test("a Java class changes its package, and each user names it rightly", () => {
  const p = refactoring({
    [`${JAVA}/a/Row.java`]:
      "package app.a;\n\nimport app.b.Store;\n\npublic class Row {\n  Cell cell;\n  Store store;\n}\n",
    [`${JAVA}/a/Cell.java`]: "package app.a;\n\nimport java.util.List;\n\npublic class Cell { List<Row> rows; }\n",
    [`${JAVA}/b/Store.java`]: "package app.b;\n\nimport app.a.Row;\n\npublic class Store { Row row; }\n",
    [`${JAVA}/c/Wild.java`]:
      "package app.c;\n\nimport app.a.*;\nimport static app.a.Row.EMPTY;\n\n/** {@link app.a.Row} */\nclass Wild { Row a; app.a.Row b; app.a.Cell c; }\n",
    "src/main/resources/beans.xml": '<bean class="app.a.Row"/><bean class="app.a.RowSet"/>\n',
  });
  p.check(["move", `${JAVA}/a/Row.java`, `${JAVA}/b`], {
    [`${JAVA}/a/Row.java`]: null,
    [`${JAVA}/b/Row.java`]:
      "package app.b;\n\nimport app.a.Cell;\n\npublic class Row {\n  Cell cell;\n  Store store;\n}\n",
    [`${JAVA}/a/Cell.java`]:
      "package app.a;\n\nimport app.b.Row;\nimport java.util.List;\n\npublic class Cell { List<Row> rows; }\n",
    [`${JAVA}/b/Store.java`]: "package app.b;\n\npublic class Store { Row row; }\n",
    [`${JAVA}/c/Wild.java`]:
      "package app.c;\n\nimport app.a.*;\nimport app.b.Row;\nimport static app.b.Row.EMPTY;\n\n/** {@link app.b.Row} */\nclass Wild { Row a; app.b.Row b; app.a.Cell c; }\n",
    "src/main/resources/beans.xml": '<bean class="app.b.Row"/><bean class="app.a.RowSet"/>\n',
  });
});

test("a Java package moves with its wildcards and its exports", () => {
  const p = refactoring({
    "src/app/a/Row.java": "package app.a;\npublic class Row { int n; }\n",
    "src/app/Main.java": "package app;\nimport app.a.*;\nclass Main { Row row; }\n",
    "src/module-info.java": "module app { exports app.a; }\n",
  });
  p.check(["move", "src/app/a", "src/app/model"], {
    "src/app/a/Row.java": null,
    "src/app/model/Row.java": "package app.model;\npublic class Row { int n; }\n",
    "src/app/Main.java": "package app;\nimport app.model.*;\nclass Main { Row row; }\n",
    "src/module-info.java": "module app { exports app.model; }\n",
  });
});

test.each([
  ["a package-private class", "class A {}", "public class B { A a; }", "B.java#2: A"],
  [
    "a package-private method",
    "public class A { void run() {} }",
    "public class B { void f(A a) { a.run(); } }",
    "B.java#2: run",
  ],
  [
    "a package-private constructor",
    "public class A { A() {} }",
    "public class B { Object a = new A(); }",
    "B.java#2: A",
  ],
  [
    "a package-private override",
    "public class A extends B { void run() {} }",
    "public class B { void run() {} }",
    ": run",
  ],
  ["a sealed base", "public final class A implements B {}", "public sealed interface B permits A {}", "B is sealed"],
])("a Java class cannot leave %s", (_, a, b, reason) => {
  const p = refactoring({ "app/A.java": `package app;\n${a}\n`, "app/B.java": `package app;\n${b}\n` });
  expect(p.refuses(["move", "app/A.java", "app/sub"], "cannot_move").stderr).toContain(reason);
});

test("the refusal shows the declaration under a tag, so that one write can make it public and move", () => {
  const p = refactoring({
    "app/A.java": "package app;\npublic class A {\n  static int size;\n}\n",
    "app/B.java": "package app;\npublic class B { int n = A.size + A.size; }\n",
  });
  const { stderr } = p.refuses(["move", "app/A.java", "app/sub"], "cannot_move");
  const [, header] = /\n(\[app\/A\.java#\w+\])\n3: {2}static int size;\n$/.exec(stderr);
  const stdin = `@@ ${header}\n@@ replace 3\n  public static int size;\n@@ move app/A.java -> app/sub/\n`;
  expect(p.kerf("write", { stdin }).status).toBe(0);
  expect(p.text("app/sub/A.java")).toContain("  public static int size;\n");
});

test("a class's file keeps its name, and its folder must be a name", () => {
  const p = refactoring({ "app/A.java": "package app;\npublic class A {}\n" });
  expect(p.refuses(["move", "app/A.java", "app/B.java"], "cannot_move").stderr).toContain("kerf rename app/A.java#A B");
  p.refuses(["move", "app/A.java", "app/my-sub/"], "cannot_move");
});

test("Kotlin's functions and extensions get imports, and a local of that name does not", () => {
  const text = "fun String.slug() = clean(this)\n\nfun shout() = 1\n";
  const p = refactoring({
    "src/Text.kt": `package org.app\n\n${text}`,
    "src/Main.kt":
      'package org.app\n\nfun clean(s: String) = s\n\nfun main() {\n    val shout = "a".slug()\n    println(shout)\n}\n',
    "src/ui/View.kt": "package org.app.ui\n\nimport org.app.shout as yell\n\nval n = yell()\n",
  });
  p.check(["move", "src/Text.kt", "src/text/"], {
    "src/Text.kt": null,
    "src/text/Text.kt": `package org.app.text\n\nimport org.app.clean\n\n${text}`,
    "src/Main.kt": p.text("src/Main.kt").replace("\n\n", "\n\nimport org.app.text.slug\n\n"),
    "src/ui/View.kt": "package org.app.ui\n\nimport org.app.text.shout as yell\n\nval n = yell()\n",
  });
});

test("a PHP class changes its namespace, and each user names it rightly", () => {
  const p = refactoring({
    "composer.json": '{"autoload":{"psr-4":{"App\\\\":"src/"}}}',
    "src/Model/Row.php":
      "<?php\n\nnamespace App\\Model;\n\nrequire __DIR__ . '/boot.php';\n\n/** @return Cell */\nclass Row extends Sub\\Base {}\n",
    "src/Model/Cell.php":
      "<?php\n\nnamespace App\\Model;\n\nclass Cell { function f(Row $row) { return $row->Row; } }\n",
    "src/Model/boot.php": "<?php\n",
    "src/Main.php":
      "<?php\n\nnamespace App;\n\nuse App\\Model\\{Cell, Row as Line};\n\nnew \\App\\Model\\Row(Model\\Row::class, 'App\\Model\\Row');\n",
  });
  p.check(["move", "src/Model/Row.php", "src/Db/"], {
    "src/Model/Row.php": null,
    "src/Db/Row.php":
      "<?php\n\nnamespace App\\Db;\n\nuse App\\Model\\Cell;\n\nrequire __DIR__ . '/../Model/boot.php';\n\n/** @return Cell */\nclass Row extends \\App\\Model\\Sub\\Base {}\n",
    "src/Model/Cell.php":
      "<?php\n\nnamespace App\\Model;\n\nuse App\\Db\\Row;\n\nclass Cell { function f(Row $row) { return $row->Row; } }\n",
    "src/Main.php":
      "<?php\n\nnamespace App;\n\nuse App\\Model\\{Cell};\nuse App\\Db\\Row as Line;\n\nnew \\App\\Db\\Row(\\App\\Db\\Row::class, 'App\\Db\\Row');\n",
  });
});

test("an include keeps starting where it started, and the build's list of files follows", () => {
  const p = refactoring({
    "include/lib/a.h": '#include "b.h"\n#include <stdio.h>\n',
    "include/lib/b.h": "",
    "src/x.c": '#include <lib/a.h>\n#include "lib/a.h"\n#include "../include/lib/a.h"\n// #include "z.h"\n',
    "CMakeLists.txt": "add_library(x src/x.c include/lib/a.h)\n",
  });
  p.check(["move", "include/lib/a.h", "include/lib/net/"], {
    "include/lib/a.h": null,
    "include/lib/net/a.h": '#include "../b.h"\n#include <stdio.h>\n',
    "src/x.c": '#include <lib/net/a.h>\n#include "lib/net/a.h"\n#include "../include/lib/net/a.h"\n// #include "z.h"\n',
    "CMakeLists.txt": "add_library(x src/x.c include/lib/net/a.h)\n",
  });
});

test("a Java package that moves without the packages below it leaves their names alone", () => {
  const p = refactoring({
    "src/app/a/Row.java": "package app.a;\npublic class Row {}\n",
    "src/app/a/sub/Cell.java": "package app.a.sub;\npublic class Cell {}\n",
    "beans.xml": '<bean class="app.a.Row"/><bean class="app.a.sub.Cell"/>\n',
  });
  p.check(["move", "src/app/a/Row.java", "src/app/b/Row.java"], {
    "src/app/a/Row.java": null,
    "src/app/b/Row.java": "package app.b;\npublic class Row {}\n",
    "beans.xml": '<bean class="app.b.Row"/><bean class="app.a.sub.Cell"/>\n',
  });
});

test("moves in a row go together, so a class keeps the test that shares its package", () => {
  const p = refactoring({
    "main/app/A.java": "package app;\npublic class A { static int size; }\n",
    "test/app/ATest.java": "package app;\nclass ATest { int n = A.size; }\n",
  });
  const moves = ["@@ move main/app/A.java -> main/app/sub/\n", "@@ move test/app/ATest.java -> test/app/sub/\n"];
  p.refuses(["write", moves[0]], "cannot_move");
  const printed = p.check(["write", moves.join("")], {
    "main/app/A.java": null,
    "test/app/ATest.java": null,
    "main/app/sub/A.java": "package app.sub;\npublic class A { static int size; }\n",
    "test/app/sub/ATest.java": "package app.sub;\nclass ATest { int n = A.size; }\n",
  });
  expect(printed).toBe("write ID: moved 2 files\n");
});

test("PHP follows a class that is written in another case, and shows what names its own namespace", () => {
  const file = (namespace, rest) => `<?php\nnamespace App\\${namespace};\n${rest}`;
  const [store, user] = ["class Store { const IN = __NAMESPACE__; }\n", "new store();\nnew STORE();\n"];
  const p = refactoring({ "src/A/Store.php": file("A", store), "src/A/use.php": file("A", user) });
  const printed = p.check(["move", "src/A/Store.php", "src/B"], {
    "src/A/Store.php": null,
    "src/B/Store.php": file("B", store),
    "src/A/use.php": file("A", `\nuse App\\B\\Store;\n${user}`),
  });
  expect(printed).toContain("## depends on where the file is\n[src/B/Store.php#TAG]\n3:");
});

test("a resource that a class finds in its package's folder is shown", () => {
  const calls = ['getResource("a.txt")', 'getResource("/a.txt")', 'getClassLoader().getResource("a.txt")'];
  const fields = calls.map((call, index) => `  Object r${index} = A.class.${call};\n`).join("");
  const p = refactoring({ "src/a/A.java": `package a;\nclass A {\n${fields}}\n` });
  expect(p.kerf("move", "src/a/A.java", "src/b").stdout.match(/^(?:##|\d).*/gm)).toEqual([
    "## depends on where the file is",
    '3:  Object r0 = A.class.getResource("a.txt");',
  ]);
});

test("C follows __has_include, and shows an include that a macro gives", () => {
  const main = (path) => `#if __has_include("${path}")\n#include CONFIG\n#endif\n`;
  const p = refactoring({ "a/main.c": main("z.h"), "a/z.h": "int z;\n" });
  p.check(["move", "a/z.h", "b"], { "a/z.h": null, "b/z.h": "int z;\n", "a/main.c": main("../b/z.h") });
  const printed = p.check(["move", "a/main.c", "b"], { "a/main.c": null, "b/main.c": main("../a/z.h") });
  expect(printed).toContain("## depends on where the file is\n[b/main.c#TAG]\n2:#include CONFIG");
});

test("a route that names a moved controller without its namespace is shown", () => {
  const p = refactoring({
    "composer.json": '{"autoload":{"psr-4":{"App\\\\":"app/"}}}',
    "app/Http/TagController.php": "<?php\nnamespace App\\Http;\nclass TagController {}\n",
    "routes/web.php": "<?php\nRoute::get('tags', 'TagController@index');\n",
  });
  expect(p.kerf("move", "app/Http/TagController.php", "app/Http/V2/").stdout).toMatch(
    /old place[^]*TagController@index/,
  );
});
