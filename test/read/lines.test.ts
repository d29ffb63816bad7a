import { expect, test } from "bun:test";
import { chmodSync, symlinkSync } from "node:fs";
import * as v from "valibot";
import { command } from "../../src/commands/read.ts";
import { estimateTokens } from "../../src/text/tokens.ts";
import { KERF, project } from "../support/project.ts";

const lines = (count, make = (n) => `line ${n}`) =>
  Array.from({ length: count }, (_, i) => `${make(i + 1)}\n`).join("");
const body = ({ stdout }) =>
  stdout
    .replace(/^.*\n(# .*\n)?/, "")
    .split("\n")
    .slice(0, -1);
const follow = (p, output) => p.run("sh", "-c", `"$0" ${/: kerf (.*)$/m.exec(output)[1]}`, KERF);

test("a range is printed under its header and tag, with true numbers", () => {
  const read = project({ "a.txt": lines(20) }).kerf("read", "a.txt#4-5");
  expect(read.stdout).toMatch(/^\[a\.txt#[0-9a-f]{4}\]\n# 20 lines in all\n4:line 4\n5:line 5\n$/);
});

test("a range must start inside the file, and is cut at its end", () => {
  const p = project({ "a.txt": lines(20) });
  for (const range of ["0-3", "9-4", "900-910"]) {
    const read = p.kerf("read", `a.txt#${range}`);
    expect([read.status, read.code, read.stdout]).toEqual([2, "invalid_line_range", ""]);
    expect(read.stderr).toContain("20 lines");
  }
  expect(p.kerf("read", "a.txt#15-99").stdout).toEndWith("\n20:line 20\n");
});

test("characters are printed as they are, and only LF starts a line", () => {
  const odd = ["\ttab  ", "“curly”", "a\fb\u2028c\rd"];
  expect(body(project({ "a.txt": odd.join("\n") }).kerf("read", "a.txt"))).toEqual(odd.map((l, i) => `${i + 1}:${l}`));
});

test.each([
  ["CRLF", Buffer.from("café\r\nb\r\n"), ""],
  ["a BOM", Buffer.from("\uFEFFcafé\nb"), ""],
  ["Latin-1", Buffer.from("café\nb\n", "latin1"), "# latin-1\n"],
  ["UTF-16LE", Buffer.from("\uFEFFcafé\r\nb\r\n", "utf16le"), "# utf-16le\n"],
  ["UTF-16BE", Buffer.from("\uFEFFcafé\nb\n", "utf16le").swap16(), "# utf-16be\n"],
])("a file with %s reads like a clean one", (_, bytes, named) => {
  const read = project({ "a.txt": bytes }).kerf("read", "a.txt");
  expect(read.stdout).toContain(`]\n${named}1:`);
  expect(body(read)).toEqual(["1:café", "2:b"]);
});

test("binary and empty files are named, and text is never called binary", () => {
  const png = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
  const p = project({
    "a.png": png,
    empty: "",
    "text.png": `\x1b[1m${"漢".repeat(2700)}\n`,
    "nul.txt": `a\0b${lines(9)}`,
  });
  expect(p.kerf("read", "a.png").stdout).toBe("# a.png (binary, PNG image, 16 bytes)\n");
  expect(p.kerf("read", "empty").stdout).toMatch(/^\[empty#\w+\]\n# empty\n$/);
  expect(p.kerf("read", "text.png", "nul.txt").stdout.match(/^1:/gm)).toHaveLength(2);
});

test("bad paths get an error each in their place, and the rest are read", () => {
  const p = project({ "a.txt": "first\n", "b.txt": "last\n", secret: "x\n", "dir/c": "" });
  p.run("mkfifo", "pipe");
  symlinkSync("nowhere", p.path("dangling"));
  chmodSync(p.path("secret"), 0);
  const read = p.kerf("read", "a.txt", "pipe", "dangling", "../out", "dir", "secret", "b.txt");
  expect(read.status).toBe(0);
  expect(read.stdout.match(/^error\[\w+|^1:.*/gm)).toEqual([
    "1:first",
    "error[not_a_file",
    "error[file_not_found",
    "error[path_outside_root",
    "error[not_a_file",
    process.getuid() === 0 ? "1:x" : "error[io_error",
    "1:last",
  ]);
  expect(read.stdout).toContain("kerf outline dir");
  const none = p.kerf("read", "pipe", "dangling");
  expect([none.status, none.stdout, none.stderr.match(/^error/gm).length]).toEqual([2, "", 2]);
});

test("an existing name wins, and every printed path and tag line can be pasted back", () => {
  const names = ["C#/notes.md", "a#1-2", "app/[id]/my page.tsx", "new\nline", '"q".txt', "-dash", "資料/é.txt"];
  const p = project({ a: "decoy\n", ...Object.fromEntries(names.map((name, index) => [name, `file ${index}\n`])) });
  for (const [index, name] of names.entries()) {
    const { stdout } = p.kerf("read", "--", name);
    expect(stdout).toEndWith(`\n1:file ${index}\n`);
    expect(p.kerf("read", `${/^\[(.*)#\w+\]/.exec(stdout)[1]}#1`).stdout).toEndWith(`\n1:file ${index}\n`);
    expect(p.kerf("read", stdout.split("\n")[0]).stdout).toBe(stdout);
  }
});

test("one line of 2 MB is cut by size, and the command given gets all of it", () => {
  const line = "lorem ipsum ".repeat(175_000);
  const p = project({ "big.txt": line });
  for (const args of [["big.txt"], ["big.txt#1-1"], ["big.txt", "--mode", "full"]]) {
    const { stdout } = p.kerf("read", ...args);
    expect(Buffer.byteLength(stdout)).toBeLessThan(28_000);
    expect(stdout).toMatch(/\n1:lorem ipsum.*…\n… line 1 cut, \d+ more characters: kerf read/);
  }
  expect(follow(p, p.kerf("read", "big.txt#1").stdout).stdout.endsWith(`1:${line}\n`)).toBe(true);
});

test("a long line does not hide the lines after it", () => {
  const read = project({ "a.txt": `one\n${"word ".repeat(50_000)}\nthree\n` }).kerf("read", "a.txt#1-3");
  expect(read.stdout).toMatch(/\n1:one\n2:word.{200,400}…\n… line 2 cut.*\n3:three\n$/);
});

test("following the commands pages through a file with no line lost or repeated", () => {
  const p = project({ "it's.txt": lines(5000) });
  let read = p.kerf("read", "it's.txt", "--mode", "full");
  let all = "";
  for (; ; read = follow(p, read.stdout)) {
    expect(Buffer.byteLength(read.stdout)).toBeLessThan(28_000);
    all += `${read.stdout.match(/^\d+:.*/gm).join("\n")}\n`;
    if (!read.stdout.includes("more lines")) break;
  }
  expect(all).toBe(lines(5000, (n) => `${n}:line ${n}`));
});

test("a large file with no rules gives its start and its end", () => {
  const { stdout } = project({ "a.log": lines(9000) }).kerf("read", "a.log");
  const [, head, tail] = /^(\d+):.*\n….*\n(\d+):/m.exec(stdout).map(Number);
  expect(stdout).toContain(
    `… ${tail - head - 1} more lines: kerf read a.log#${head + 1}-${tail - 1}\n${tail}:line ${tail}\n`,
  );
});

test("the budget covers all that is printed, as text and as JSON", () => {
  const p = project({
    "ja.txt": lines(900, () => "設定を読み込んでから処理を始めます。"),
    "x.txt": lines(9000, () => "x"),
  });
  for (const budget of [400, 2000]) {
    for (const more of [[], ["--json"], ["--mode", "full"], ["ja.txt#5-800", "nope", "--json"]]) {
      const { stdout } = p.kerf("read", "ja.txt", "x.txt", ...more, "--budget", `${budget}`);
      expect(estimateTokens(stdout)).toBeWithin(budget * 0.6, budget + 1);
      if (more.includes("--json")) v.parse(command.output(), JSON.parse(stdout));
    }
  }
});

test("large targets share evenly what small ones leave", () => {
  const p = project({ "a.txt": lines(4000), "b.txt": lines(4000), "c.txt": lines(3) });
  const { results } = p.kerf("read", "a.txt", "b.txt", "c.txt", "--mode", "full", "--budget", "3000", "--json").json;
  const [a, b, c] = results.map(({ segments }) => segments[0].end_line);
  expect([a > 200, Math.abs(a - b) < 5, c]).toEqual([true, true, 3]);
});

test("addresses that the budget has no room for are counted", () => {
  const files = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`f${n}.txt`, lines(2)]));
  const { stdout } = project(files).kerf("read", ...Object.keys(files), "--budget", "500");
  const shown = stdout.match(/^\[/gm).length;
  expect(estimateTokens(stdout)).toBeLessThanOrEqual(500);
  expect(stdout).toContain(`… ${200 - shown} more addresses: kerf read f${shown}.txt`);
});

test("generated files give a header until they are asked for", () => {
  const files = {
    "api.go": "// Copyright\n\n// Code generated by protoc. DO NOT EDIT.\npackage secret\n",
    "Rel.js": "/**\n * @generated SignedSource\n */\nsecret()\n",
    "bundle.js": "function a(b){return secret(b,1)};".repeat(200),
    "package-lock.json": '{"secret":1}\n',
    "gen/x.txt": "secret\n",
  };
  const p = project({ ...files, ".gitattributes": "gen/** linguist-generated\n" });
  for (const name of Object.keys(files)) {
    const { stdout } = p.kerf("read", name);
    expect(stdout).toContain("(generated, ");
    expect(stdout).not.toContain("secret");
    expect(follow(p, stdout).stdout).toContain("secret");
  }
  expect(p.kerf("read", "api.go#4").stdout).toContain("4:package secret");
});

test("files that only speak of generation, and those that attributes clear, are shown", () => {
  const files = {
    "gen.go": 'package gen\n\nconst header = "// Code generated by gen. DO NOT EDIT."\n',
    "ids.py": "# Auto-generated ids are kept in a table.\nids = []\n",
    "essay.txt": `${"A paragraph, on one line. ".repeat(100)}\n`,
    "gen/kept.txt": "x\n",
    "yarn.lock": "x\n",
  };
  const rules = { ".gitattributes": "gen/** linguist-generated=true\r\n*.lock -linguist-generated\r\n" };
  const p = project({ ...files, ...rules, "gen/.gitattributes": "kept.* linguist-generated=false\n" });
  expect(p.kerf("read", ...Object.keys(files)).stdout.match(/^1:/gm)).toHaveLength(5);
});

test("with nowhere to write, reading works without tags and says so", () => {
  const env = { KERF_CACHE_DIR: "/dev/null/a", HOME: "/dev/null/b", TMPDIR: "/dev/null/c", KERF_SESSION: "s" };
  const read = project({ "a.txt": "x\n" }).kerf("read", "a.txt", "--json", { env });
  expect(read.json.results[0]).toMatchObject({ tag: null, segments: [{ text: "x" }] });
  expect(read.stderr).toContain("no tags");
});

test("a file whose lines end in a lone CR says why it counts as one line", () => {
  const p = project({ "mac.txt": "a\rb\r", "one.txt": "a\r" });
  expect(p.kerf("read", "mac.txt").stdout).toContain("warning: its lines end in a lone CR");
  expect(p.kerf("read", "one.txt").stdout).not.toContain("warning");
});

test("a range in another notation is answered with kerf's own", () => {
  const p = project({ "a.js": "function f() {}\n" });
  for (const address of ["a.js#1..5", "a.js#1–2", "a.js#-1"])
    expect(p.kerf("read", address).stderr).toContain("a.js#44-89");
});

test("the command in a hint keeps a name as text", () => {
  const p = project({ "sub/$(touch x).txt": "a\n" });
  expect(follow(p, p.kerf("read", "$(touch x).tx").stderr.split("\n")[1]).stdout).toContain("sub/$(touch x).txt");
});

test("a very long doc in a definition is cut to its summary, and its other lines cannot be edited unread", () => {
  const doc = (count) => `    """Summary.\n\n${lines(count, (n) => `    Detail ${n}.`)}    """\n`;
  const p = project({ "a.py": `def long():\n${doc(19)}    return 1\ndef short():\n${doc(18)}    return 2\n` });
  const read = p.kerf("read", "a.py#long");
  expect(body(read).join("\n")).toBe(
    '1:def long():\n2:    """Summary.\n… 20 more lines of doc: kerf read a.py#3-22\n23:    """\n24:    return 1',
  );
  expect(p.kerf("write", `@@ [a.py#${read.tag}]\n@@ delete #long\n`).code).toBe("unseen_lines");
  for (const words of [
    ["a.py#short"],
    ["a.py"],
    ["a.py#1-24"],
    ["long", "--mode", "full"],
    ["long", "--json"],
    ["a.py#9", "--enclosing"],
  ])
    expect(p.kerf("read", ...words).stdout).toContain("Detail 18.");
});

test("lines that one address leaves out and another shows are not said to be missing", () => {
  const p = project({ "a.py": `def f():\n    """Summary.\n\n${lines(30, (n) => `    Detail ${n}.`)}    """\n` });
  expect(p.kerf("read", "a.py#f", "a.py").stdout).toBe(p.kerf("read", "a.py").stdout);
  expect(p.kerf("read", "a.py#f", "a.py#10").stdout).toContain("more lines of doc");
});

test.each(["-a.txt#2", '"-a.txt"#2'])("the command for unread addresses reads %s", (address) => {
  const p = project({ "a.txt": lines(3), "-a.txt": "one\ntwo\n" });
  const { stdout } = p.kerf("read", "--budget", "50", "--", "a.txt#1", address, "a.txt#2", "a.txt#3");
  expect(follow(p, stdout.trimEnd().split("\n").at(-1)).stdout).toContain("2:two");
});
