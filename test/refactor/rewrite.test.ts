import { expect, test } from "bun:test";
import { refactoring } from "./support.ts";

const rewrites = (name, before, pattern, replacement, after) =>
  refactoring({ [name]: before }).check(["rewrite", pattern, replacement], { [name]: after });

test("a rewrite changes code, not strings or comments, and shows a few of its lines", () => {
  const p = refactoring({
    "src/a.ts": 'log("a");\n// log(b)\nconst s = "log(c)";\n',
    "src/b.py": "log(x + 1)\n",
    "other/c.ts": "log(1);\n",
  });
  const printed = p.check(["rewrite", "log($MSG)", "log.info($MSG)", "src"], {
    "src/a.ts": 'log.info("a");\n// log(b)\nconst s = "log(c)";\n',
    "src/b.py": "log.info(x + 1)\n",
  });
  expect(printed).toBe(
    'write ID: rewrote 2 matches in 2 files\n[src/a.ts#TAG]\n1:log.info("a");\n[src/b.py#TAG]\n1:log.info(x + 1)\n',
  );
});

test("a line that a rewrite shows can be edited under its tag", () => {
  const p = refactoring({ "a.ts": "x;\nlog(1);\n" });
  const { tag } = p.kerf("rewrite", "log($A)", "say($A)");
  expect(p.send(`@@ [a.ts#${tag}]\n@@ replace 2\nsay(2);\n`).status).toBe(0);
  expect(p.text("a.ts")).toBe("x;\nsay(2);\n");
});

test.each([
  ["a.c", "void f() { log(a); x = log(b); }\n"],
  ["a.cpp", "void f() { log(a); x = log(b); }\n"],
  ["a.go", "package a\nfunc f() { log(a); x = log(b) }\n"],
  ["A.java", "class A { void f() { log(a); x = log(b); } }\n"],
  ["a.cs", "class A { void f() { log(a); x = log(b); } }\n"],
  ["a.php", "<?php log($a); $x = log($b);\n"],
  ["a.rs", "fn f() { log(a); x = log(b); }\n"],
  ["a.kt", "fun f() {\n  log(a)\n}\n"],
  ["a.rb", "log(a)\n"],
  ["a.vue", "<script>\nlog(a)\n</script>\n"],
])("a call is a pattern in %s", (name, text) => {
  rewrites(name, text, "log($A)", "say($A)", text.replaceAll("log(", "say("));
});

test("a pattern may be a qualified call in Go, and a field or a local in Java", () => {
  const go = "package a\nfunc f() { fmt.Println(a) }\n";
  rewrites("a.go", go, "fmt.Println($A)", "log.Print($A)", go.replace("fmt.Println", "log.Print"));
  const java = "class A { int a = 0; void f() { int b = 0; } }\n";
  rewrites("A.java", java, "int $X = 0;", "long $X = 0;", java.replaceAll("int", "long"));
});

test("a match inside a capture is rewritten too", () => {
  expect(rewrites("a.ts", "log(f(log(1)));\n", "log($A)", "say($A)", "say(f(say(1)));\n")).toContain("2 matches");
});

test("what the pattern does not account for stays", () => {
  rewrites(
    "a.ts",
    "async function f() { a; }\n",
    "function f() { $$$B }",
    "function g() { $$$B }",
    "async function g() { a; }\n",
  );
  rewrites("a.ts", "if (a) b(); else c();\n", "if ($A) $B", "if (!$A) $B", "if (!a) b(); else c();\n");
  rewrites("a.ts", "let a = 1;\n", "let $A = $B", "const $A = $B", "const a = 1;\n");
});

test("a match that would lose a comment is left and listed", () => {
  const printed = rewrites(
    "a.ts",
    "log(1);\nlog(/* why */ 2);\n",
    "log($A)",
    "say($A)",
    "say(1);\nlog(/* why */ 2);\n",
  );
  expect(printed).toContain("would be lost\n[a.ts#TAG]\n2:log(/* why */ 2);\n");
});

test("a list that is empty or ends in a comma leaves no stray comma", () => {
  const before = "f();\nf(a, b,);\n";
  rewrites("a.ts", before, "f($$$A)", "g($$$A, z)", "g(z);\ng(a, b, z);\n");
  rewrites("a.ts", before, "f($$$A)", "g(z, $$$A)", "g(z);\ng(z, a, b);\n");
});

test("new lines take the indentation of their place, and the lines of a string keep theirs", () => {
  rewrites(
    "a.py",
    'def f():\n    run(g(\n        1,\n        """a\n    b\\t""",\n    ))\n',
    "run($A)",
    "with lock:\n    run($A)",
    'def f():\n    with lock:\n        run(g(\n            1,\n            """a\n    b\\t""",\n        ))\n',
  );
});

test("a statement that is replaced by nothing takes its line along", () => {
  rewrites("a.ts", "a();\n  debug(1);\nb(); debug(2);\n", "debug($$$A);", "", "a();\nb(); \n");
});

test("dollar signs in the code and in the replacement stay text", () => {
  rewrites("a.ts", 'f("$& $A $1");\n', "f($A)", "g($A, $el, \\$B, '$&')", "g(\"$& $A $1\", $el, $B, '$&');\n");
});

test("line endings, a byte order mark and a legacy encoding are kept", () => {
  const p = refactoring({
    "a.ts": "\ufeffx;\r\nlog('é😀', 1);\r\ny;",
    "b.py": Buffer.from("# coding: latin-1\n# café\nlog('é', 2)\n", "latin1"),
  });
  p.check(["rewrite", "log($A, $B)", "log($B,\n  $A)"], {
    "a.ts": Buffer.from("\ufeffx;\r\nlog(1,\r\n  'é😀');\r\ny;").toString("latin1"),
    "b.py": "# coding: latin-1\n# café\nlog(2,\n  'é')\n",
  });
  expect(p.refuses(["rewrite", "log($A, $B)", "log('→')"], "invalid_encoding").stderr).toContain("b.py");
});

test("bad input is refused and changes nothing", () => {
  const p = refactoring({ "a.ts": "log(1);\n" });
  expect(p.refuses(["rewrite", "log($A", "x"], "invalid_pattern").stderr).toContain("does not parse as typescript");
  p.refuses(["rewrite", "absent($A", "x"], "invalid_pattern");
  p.refuses(["rewrite", "", "x"], "invalid_pattern");
  expect(p.refuses(["rewrite", "log($A)", "say($B)"], "invalid_pattern").stderr).toContain("$B");
  expect(p.refuses(["rewrite", "say($A)", "x"], "no_match").status).toBe(1);
  p.refuses(["rewrite", "log($A)", "x", "missing"], "file_not_found");
  p.refuses(["rewrite", "log($A)", "x", ".."], "path_outside_root");
  p.refuses(["rewrite", "log($A)", "say($A", "--strict"], "syntax_error");
});

test("a dry run prints the diff, and JSON lists every file", () => {
  const p = refactoring({ "a.ts": "log(1);\n", "b.test.ts": "log(2);\n" });
  const args = ["rewrite", "log($A)", "say($A)", "!*.test.ts"];
  expect(p.kerf(...args, "--dry-run").stdout).toContain("1 match in 1 file\n--- a/a.ts\n+++ b/a.ts\n");
  expect(p.text("a.ts")).toBe("log(1);\n");
  const { files, refactorings } = p.kerf(...args, "--json").json;
  expect(files.map(({ path }) => path)).toEqual(["a.ts"]);
  expect(refactorings[0].checks).toMatchObject([{ file: "a.ts", line: 1, source: "say(1);" }]);
});

test("a file with a syntax error is named, since a match may be missed there", () => {
  const p = refactoring({ "a.ts": "log(1);\n", "b.ts": "}} log(( 2\n" });
  expect(p.kerf("rewrite", "log($A)", "say($A)").stdout).toContain("may be missed in b.ts: it has syntax errors");
});

test("in a write, refactorings follow the ordinary edits and each other, all or nothing", () => {
  const p = refactoring({ "a.ts": "log(1);\nlog(2);\n", "b.ts": "log(3);\n" });
  const edits = `${p.header("a.ts")}@@ prepend\nlog(0);\n@@ rewrite\nlog($A)\n@@ with\nsay($A)\n`;
  const printed = p.check(["write", `${edits}@@ rewrite b.ts\nsay($A)\n@@ with\ntell($A)\n`], {
    "a.ts": "say(0);\nsay(1);\nsay(2);\n",
    "b.ts": "tell(3);\n",
  });
  expect(printed).toStartWith("write ID: rewrote 4 matches in 2 files\nrewrote 1 match in 1 file\n[a.ts#TAG]");
  p.refuses(["write", `${edits}@@ rewrite\nabsent($A)\n@@ with\nx\n`], "no_match");
  const json = [{ op: "rewrite", pattern: "log($A)", replacement: "say($A)", paths: ["b.ts"] }];
  p.check(["write", JSON.stringify(json)], { "b.ts": "say(3);\n" });
});

test("refactorings that run at once all land", async () => {
  const p = refactoring({ "a.ts": "f(a(1), b(2), c(3), d(4));\n" });
  const runs = ["a", "b", "c", "d"].map((name) => p.kerfAsync("rewrite", `${name}($X)`, `${name}2($X)`));
  expect((await Promise.all(runs)).map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect(p.text("a.ts")).toBe("f(a2(1), b2(2), c2(3), d2(4));\n");
});

test("the undo of many files is one line, and names only a file that had changed since", () => {
  const p = refactoring(Object.fromEntries([..."abcdefg"].map((name) => [`${name}.ts`, "log(1);\n\nx;\n"])));
  p.kerf("rewrite", "log($A)", "say($A)");
  p.write({ "c.ts": "say(1);\n\ny;\n" });
  expect(p.kerf("undo").stdout).toMatch(
    /^write \w+ \(undo of \w+\): restored 6 files\n\[c.ts#\w+\] merged: line 1; .*\n$/,
  );
});
