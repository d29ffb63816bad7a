import { describe, expect, test } from "bun:test";
import { checkFixture } from "../support/fixture.ts";
import { project } from "../support/project.ts";

const ABORTS = `${Array.from({ length: 600 }, (_, depth) => `${" ".repeat(depth)}if x:`).join("\n")}\n${" ".repeat(600)}"save"\n`;
const HANGS = `def save():\n    pass\n${"    # comment\n".repeat(40_000)}    save()\n`;
const HEALTHY = { "store.py": "def save():\n    pass\n" };

describe("names", () => {
  const files = {
    "src/auth.py": "class Auth:\n    def verify(self): ...\n",
    "src/mail/__init__.py": "class Mail:\n    def verify(self): ...\n",
  };
  const anchorOf = (query) => project(files).kerf("slice", "--symbol", query);

  test.each([
    "Auth.verify",
    "Auth::verify",
    "auth:Auth.verify",
    "src.auth:verify",
    "auth.Auth.verify",
    "src/auth.py:verify",
  ])("%s finds the method", (query) =>
    expect(anchorOf(query).json.selection.anchors).toEqual(["src/auth.py#Auth.verify"]),
  );

  test("a package's name stands for its first file", () => {
    expect(anchorOf("mail:verify").json.selection.anchors).toEqual(["src/mail/__init__.py#Mail.verify"]);
  });

  test("a name in two files is ambiguous, and both ids are listed", () => {
    const { code, stderr } = anchorOf("verify");
    expect(code).toBe("ambiguous_symbol");
    expect(JSON.parse(stderr).error.details.candidates).toEqual([
      "src/auth.py#Auth.verify",
      "src/mail/__init__.py#Mail.verify",
    ]);
  });

  test("a misspelt symbol is not found, and its neighbour is only suggested", () => {
    const { code, stdout, stderr } = anchorOf("Auth.verfiy");
    expect([code, stdout]).toEqual(["symbol_not_found", ""]);
    expect(JSON.parse(stderr).error.details.suggestions).toContain("src/auth.py#Auth.verify");
  });

  test("a missing file is named as such", () => expect(anchorOf("src/auht.py#verify").status).toBe(2));
});

test("a built-in's method is not the project's namesake, and a name alone is only a guess", () => {
  checkFixture(`
    //- cache.ts
    export class Cache { get(key: string) {} }
    //- app.ts
    function read(options: Map<string, string>, anything) {
      options.get("a");
      //      ^ unresolved
      anything.get("a");
      //       ^ uncertain Cache.get from read
    }
  `);
});

test("a guess names at most 16 candidates, the nearest first", () => {
  const classes = Object.fromEntries(
    Array.from({ length: 20 }, (_, index) => [`a/${index}.py`, "class C:\n    def get(self): ...\n"]),
  );
  const here = project({
    ...classes,
    "z/near.py": "class C:\n    def get(self): ...\n",
    "z/app.py": "def f(x):\n    x.get()\n",
  });
  const guesses = here
    .kerf("graph")
    .json.edges.filter(({ kind, target }) => kind === "calls" && !target.startsWith("proxy."));
  expect(guesses).toHaveLength(16);
  expect(guesses[0].target).toBe("z/near.py#C.get");
});

test("cycles of imports, bases and values end", () => {
  checkFixture(`
    //- a.ts
    export * from "./b";
    import { B } from "./b";
    export class A extends B { go() { this.stop(); } }
    //                                     ^ B.stop
    export const left = right, right = left;
    //- b.ts
    export * from "./a";
    import { A, nothing, left } from "./a";
    export class B extends A { stop() { nothing(); return this.stop().stop(); } }
    //                                  ^ unresolved
    type Loop<T> = Loop<Loop<T>>;
    declare const loop: Loop<B>;
    loop.none(left());
  `);
});

test("very deep and very long expressions give an answer", () => {
  const chain = `export function go() { return new A()${".next()".repeat(5000)}; }\nclass A { next(): A { return this; } }\n`;
  const nested = `const x = ${"[".repeat(20_000)}go()${"]".repeat(20_000)};\n`;
  const aliases = Array.from({ length: 5000 }, (_, index) => `const v${index + 1} = v${index};`).join("\n");
  const { status, json } = project({
    "a.ts": chain,
    "b.ts": nested,
    "c.ts": `function v0() {}\n${aliases}\nv5000();\n`,
  }).kerf("graph");
  expect(status).toBe(0);
  expect(json.edges).toContainEqual(expect.objectContaining({ source: "a.ts#go", target: "a.ts#A.next" }));
});

describe.each([
  ["aborts the parser", ABORTS, "crashes the parser", {}],
  ["hangs the parser", HANGS, "timed out", { KERF_PARSE_TIMEOUT: "2" }],
])("a file that %s", (_, text, reason, env) => {
  const here = () => project({ ...HEALTHY, "bad.py": text });

  test("is skipped and named, and the rest is analysed", () => {
    const { status, json, stderr } = here().kerf("graph", { env });
    expect(status).toBe(0);
    expect(json.nodes.map(({ id }) => id)).toEqual(["bad.py", "store.py", "store.py#save"]);
    expect(stderr).toMatch(new RegExp(`bad.py was not analysed: .*${reason}`));
  });

  test("is named by deps, and its uses are possible ones", () => {
    const { stdout } = here().kerf("deps", "store.py#save", { env });
    expect(stdout).toMatch(/uncertain\):\n\[bad.py#\w+\]/);
    expect(stdout).toMatch(new RegExp(`bad.py was not analysed: .*${reason}`));
  });

  test("can still be read and written by line", () => {
    const place = here();
    expect(place.kerf("outline", "bad.py", { env }).stdout).toContain(reason);
    const { tag } = place.kerf("read", "bad.py#1", { env });
    const written = place.kerf("write", `@@ [bad.py#${tag}]\n@@ prepend\nimport os\n`, { env });
    expect(written.status).toBe(0);
    expect(written.stdout).toContain(reason);
    expect(place.text("bad.py")).toStartWith("import os\n");
  });
});

test("a cast in C that looks like a call uses its type", () => {
  const source = "typedef long app_Offset;\nint moved(int a) {\n  return (app_Offset)(a + 1);\n}\n";
  const { edges } = project({ "a.c": source }).kerf("graph").json;
  expect(edges.flatMap(({ line, kind }) => (line === 3 ? kind : []))).toEqual(["type_uses"]);
});

test("files as people save them give the same graph", () => {
  const source = "class Caf\u00e9:\n    def go(self): ...\n\ndef run():\n    Caf\u00e9().go()\n";
  const forms = [
    source.replaceAll("\n", "\r\n"),
    `\ufeff${source}`,
    Buffer.from(`\ufeff${source}`, "utf16le"),
    Buffer.from(source, "latin1"),
    source.trimEnd(),
  ];
  const answers = (content) =>
    ["graph", "deps"].map((command) =>
      project({ "a b.py": content })
        .kerf(command, "Caf\u00e9.go")
        .stdout.replace(/#\w+\]/, "#TAG]"),
    );
  const clean = answers(source);
  expect(clean[1]).toContain("#run");
  for (const form of forms) expect(answers(form)).toEqual(clean);
});
