import { expect, test } from "bun:test";
import { refactoring } from "./support.ts";

const MODULE = { "go.mod": "module example.org/app\n" };
const main = (imports, body) =>
  `package main\n\nimport (\n\t"fmt"\n\n${imports.map((each) => `\t${each}\n`).join("")})\n\nfunc main() {\n\t${body}\n}\n`;

test("a package takes its folder's new name, and imports stay sorted", () => {
  const p = refactoring({
    ...MODULE,
    "util/a.go": "// Package util helps.\npackage util\n\nfunc A() {}\n",
    "util/a_test.go": 'package util_test\n\nimport "example.org/app/util"\n\nvar _ = util.A\n',
    "db/db.go": "package db\n\nfunc Open() {}\n",
    "main.go": main(
      ['"example.org/app/db"', '"example.org/app/util"'],
      "fmt.Println(db.Open, util.A, func(util T) { util.A() })",
    ),
    "other.go": 'package main\n\nimport "example.org/app/util"\n\nfunc f(clock int) { util.A() }\n',
  });
  p.check(["move", "util", "clock"], {
    "util/a.go": null,
    "util/a_test.go": null,
    "clock/a.go": "// Package clock helps.\npackage clock\n\nfunc A() {}\n",
    "clock/a_test.go": 'package clock_test\n\nimport "example.org/app/clock"\n\nvar _ = clock.A\n',
    "main.go": main(
      ['"example.org/app/clock"', '"example.org/app/db"'],
      "fmt.Println(db.Open, clock.A, func(util T) { util.A() })",
    ),
    "other.go": 'package main\n\nimport util "example.org/app/clock"\n\nfunc f(clock int) { util.A() }\n',
  });
});

test("a file that joins another package gains and loses qualifiers", () => {
  const p = refactoring({
    ...MODULE,
    "util/a.go": 'package util\n\nimport "example.org/app/db"\n\nfunc A() { db.Open() }\n',
    "util/b.go": "package util\n\ntype T struct{ A int }\n\nfunc B() T { A(); return T{A: 1} }\n",
    "db/db.go": "package db\n\nfunc Open() {}\n",
    "main.go": main(['"example.org/app/util"'], "fmt.Println(util.A)"),
  });
  p.check(["move", "util/a.go", "db"], {
    "util/a.go": null,
    "db/a.go": "package db\n\nfunc A() { Open() }\n",
    "util/b.go":
      'package util\n\nimport "example.org/app/db"\n\ntype T struct{ A int }\n\nfunc B() T { db.A(); return T{A: 1} }\n',
    "main.go": main(['"example.org/app/db"'], "fmt.Println(db.A)"),
  });
});

test("a type goes with its methods and its imports", () => {
  const moved = "// Row is one.\ntype Row struct{}\n\nfunc (r Row) Print() { fmt.Println() }\n";
  const p = refactoring({
    ...MODULE,
    "a/a.go": `package a\n\nimport (\n\t"fmt"\n\t"os"\n)\n\n${moved}\nvar x, y = os.Args, Row{}\n`,
  });
  const printed = p.check(["move", "a/a.go#Row", "a/row.go"], {
    "a/a.go": 'package a\n\nimport (\n\t"os"\n)\n\nvar x, y = os.Args, Row{}\n',
    "a/row.go": `package a\n\nimport "fmt"\n\n${moved}`,
  });
  expect(printed).toContain("a/a.go no longer imports fmt");
  p.check(["move", "a/a.go#Row", "rows/row.go"], {
    "a/a.go": 'package a\n\nimport (\n\t"os"\n\n\t"example.org/app/rows"\n)\n\nvar x, y = os.Args, rows.Row{}\n',
    "rows/row.go": `package rows\n\nimport "fmt"\n\n${moved}`,
  });
});

test.each([
  ["an unexported name", "func A() { b() }", "func b() {}", "a/a.go#2: b"],
  ["an unexported field", "func A(t T) { _ = t.n }", "type T struct{ n int }", "a/a.go#2: n"],
  ["a circle of imports", "func A() { B() }", "func B() { A() }", "circle"],
  ["a method without its type", "func (T) M() {}", "type T struct{}", "parted from its type"],
  ["init", "func init() {}", "", "would run for another package"],
])("a file cannot leave its package for %s", (_, a, b, reason) => {
  const p = refactoring({ ...MODULE, "a/a.go": `package a\n${a}\n`, "a/b.go": `package a\n${b}\n` });
  expect(p.refuses(["move", "a/a.go", "c/"], "cannot_move").stderr).toContain(reason);
});

test("a package cannot become internal to a tree that its users lie outside", () => {
  const p = refactoring({
    ...MODULE,
    "util/a.go": "package util\n\nfunc A() {}\n",
    "main.go": main(['"example.org/app/util"'], "fmt.Println(util.A)"),
  });
  expect(p.refuses(["move", "util", "db/internal/util"], "cannot_move").stderr).toContain("internal");
});

test("a package that moves without the packages below it leaves their paths alone", () => {
  const p = refactoring({
    ...MODULE,
    "view/view.go": "package view\n\nfunc Show() {}\n",
    "view/html/html.go": "package html\n\nfunc Tag() {}\n",
    "main.go": main(['"example.org/app/view"', '"example.org/app/view/html"'], "fmt.Println(view.Show, html.Tag)"),
    Makefile: "all:\n\tgo vet example.org/app/view example.org/app/view/html\n",
  });
  p.check(["move", "view/view.go", "ui/view.go"], {
    "view/view.go": null,
    "ui/view.go": "package ui\n\nfunc Show() {}\n",
    "main.go": main(['"example.org/app/ui"', '"example.org/app/view/html"'], "fmt.Println(ui.Show, html.Tag)"),
    Makefile: "all:\n\tgo vet example.org/app/ui example.org/app/view/html\n",
  });
});

test("what starts with a moved folder and leads to no file is shown and left", () => {
  const p = refactoring({
    ...MODULE,
    "text/text.go": "package text\n",
    "serve.go": 'package main\n\nconst kind = "text/plain"\n',
    "site.json": '{\n"type": "text/css",\n"sources": "text/te*.go",\n"out": "./text/out"\n}\n',
    ".gitignore": "text/out/\n",
  });
  const reply = p.check(["move", "text", "prose"], {
    "text/text.go": null,
    "prose/text.go": "package prose\n",
    "site.json": '{\n"type": "text/css",\n"sources": "prose/te*.go",\n"out": "./prose/out"\n}\n',
    ".gitignore": "prose/out/\n",
  });
  expect(reply).toContain("may mean the old place");
  expect(reply).toContain('"text/css"');
  expect(reply).toContain('"text/plain"');
});

test("a URL that has a moved folder's name is shown and left, in code and in data", () => {
  const routes = 'package main\n\nvar routes = []string{"/api/", "/api/v1/:id", "api/v1", "api/"}\n';
  const p = refactoring({
    ...MODULE,
    "api/v1/v1.go": "package v1\n",
    "routes.go": routes,
    "files.go": 'package main\n\nvar files = []string{"api/v1/*.go", "./api/v1", "api/v1/v1.go"}\n',
    "openapi.yaml": "paths:\n  /api/v1: {}\n",
    CODEOWNERS: "/api/ @team\n",
  });
  const reply = p.check(["move", "api", "web"], {
    "api/v1/v1.go": null,
    "web/v1/v1.go": "package v1\n",
    "files.go": 'package main\n\nvar files = []string{"web/v1/*.go", "./web/v1", "web/v1/v1.go"}\n',
    CODEOWNERS: "/web/ @team\n",
  });
  expect(reply).toMatch(/may mean the old place[^]*\/api\/v1: \{\}[^]*var routes/);
});

test("an embedded file stays where a pattern finds it", () => {
  const source =
    'package web\n\nimport "embed"\n\n//go:embed all:static "my page.html" mail/*.txt docs\nvar files embed.FS\n';
  const p = refactoring({
    ...MODULE,
    "web/web.go": source,
    "web/static/css/a.css": "a {}\n",
    "web/my page.html": "<p>\n",
    "web/mail/hello.txt": "hello\n",
    "web/mail/notes.md": "notes\n",
    "web/docs/index.md": "index\n",
    "web/docs/_draft.md": "draft\n",
  });
  for (const paths of [
    ["web/static", "web/public"],
    ["web/my page.html", "web/index.html"],
    ["web/mail/hello.txt", "hello.txt"],
    ["web/docs/index.md", "web/docs/_index.md"],
  ])
    expect(p.refuses(["move", ...paths], "cannot_move").stderr).toContain("web/web.go#5 embeds web/");
  for (const paths of [
    ["web/static/css", "web/static/styles"],
    ["web/mail/notes.md", "notes.md"],
    ["web/docs/_draft.md", "draft.md"],
    ["web", "site"],
  ])
    expect(p.kerf("move", ...paths, "--dry-run").status).toBe(0);
});
