import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { project, scratch } from "../support/project.ts";

const RULES = ".kerf/rules/jobs.yml";
const APP = `import { queue } from "queue";
function charge() {}
function nightly() { charge(); }
function audit() {}
function weekly() {}
queue.every("1d", nightly);
queue.chain(audit, weekly);
`;

function rule({
  language = "typescript",
  matcher = "pattern: queue.every($WHEN, $HANDLER)",
  metadata = "fact: entry",
} = {}) {
  return `id: job\nlanguage: ${language}\nrule:\n  ${matcher}\nmetadata:\n  ${metadata}\n`;
}

function entrypoints(p) {
  return p.kerf("graph").json.entrypoints;
}

test("a pattern marks a handler as an entrypoint, and a slice starts there", () => {
  const p = project({ "app.ts": APP, [RULES]: rule() });
  expect(entrypoints(p)).toEqual(["app.ts#nightly"]);
  const { slices } = p.kerf("slice", "--symbol", "charge", "--mode", "entrypoint").json;
  expect(slices.flatMap(({ symbols }) => symbols)).toContain("app.ts#nightly");
});

test("a rule without a handler marks the definition that it matches", () => {
  const matcher = "kind: function_definition\n  follows: { kind: decorator, regex: '^@job' }";
  const p = project({
    "a.py": "@job\ndef _sweep(): pass\ndef _other(): pass\n",
    [RULES]: rule({ language: "Python", matcher }),
  });
  expect(entrypoints(p)).toEqual(["a.py#_sweep"]);
});

test("a test rule's handler is a test, and no entrypoint", () => {
  const p = project({
    "app.ts": `${APP}function by() { charge(); }\n`,
    [RULES]: rule({ metadata: "fact: test" }),
  });
  const callersOf = (name) =>
    p
      .kerf("deps", name, "--json")
      .json.relations.filter(({ direction, kind }) => direction === "incoming" && kind === "calls")
      .flatMap(({ test, sites }) => sites.map(({ source }) => `${source} ${test}`));
  expect(entrypoints(p)).toEqual([]);
  expect(callersOf("charge").sort()).toEqual(["app.ts#by false", "app.ts#nightly true"]);
  p.write({ "app.ts": `function charge() {}\nfunction audit() { charge(); }\n(audit) => queue.every("1w", audit);\n` });
  expect(callersOf("charge")).toEqual(["app.ts#audit false"]);
});

test("adding, editing and removing a rule each change the answer, though the facts were cached", () => {
  const p = project({ "app.ts": APP });
  expect(entrypoints(p)).toEqual([]);
  p.write({ [RULES]: rule() });
  expect(entrypoints(p)).toEqual(["app.ts#nightly"]);
  p.write({ [RULES]: rule({ matcher: "pattern: queue.chain($$$HANDLER)" }) });
  expect(entrypoints(p)).toEqual(["app.ts#audit", "app.ts#weekly"]);
  p.write({ [RULES]: "# none\n" });
  expect(entrypoints(p)).toEqual([]);
});

test("a rule holds in related languages, but for those whose grammar lacks its kind", () => {
  const only = rule({ matcher: "kind: type_assertion" });
  const p = project({ "app.js": APP, [RULES]: `${only}---\n${rule({ language: "ts" })}` });
  expect(entrypoints(p)).toEqual(["app.js#nightly"]);
});

test.each([
  ["CRLF and a BOM", Buffer.from(`\ufeff---\n${rule()}---\n`.replaceAll("\n", "\r\n"))],
  ["UTF-16", Buffer.from(`\ufeff${rule()}`, "utf16le")],
  ["ast-grep's other keys", `${rule()}message: a job\nseverity: hint\n`],
])("a rule file with %s works", (_, content) => {
  expect(entrypoints(project({ "app.ts": APP, [RULES]: content }))).toEqual(["app.ts#nightly"]);
});

test("rules are data: no script beside them runs, no fix is applied, and no library is loaded", () => {
  const p = project({
    "app.ts": APP,
    ".kerf/rules/extra.js": 'require("fs").writeFileSync("ran", "");',
    "sgconfig.yml": "customLanguages:\n  typescript: { libraryPath: missing.so, extensions: [ts] }\n",
    [RULES]: `${rule()}fix: gone()\nnote: "$(touch ran)"\n`,
  });
  expect(entrypoints(p)).toEqual(["app.ts#nightly"]);
  expect([existsSync(p.path("ran")), p.text("app.ts")]).toEqual([false, APP]);
});

test.each([
  ["bad YAML", rule({ matcher: "pattern: [a" }), 4, "not valid YAML"],
  ["no mapping", "just words\n", 1, "rule"],
  ["no metadata", "id: a\nlanguage: typescript\nrule: { kind: program }\n", 1, "metadata: missing"],
  ["an unknown fact", rule({ metadata: "fact: entrypoint" }), 6, "metadata.fact"],
  ["an unknown key", rule({ metadata: "fact: entry\n  handler: x" }), 7, "metadata.handler"],
  ["an unknown language", rule({ language: "cobol" }), 1, '"cobol"; use one of'],
  ["a language without a grammar", rule({ language: "yaml" }), 1, '"yaml"; use one of'],
  ["an unknown kind", rule({ matcher: "kind: no_such_node" }), 1, "no_such_node"],
  ["an unknown kind, in a language that the project lacks", rule({ language: "go", matcher: "kind: nope" }), 1, "nope"],
  ["a misspelt matcher", rule({ matcher: "patern: a" }), 1, "patern"],
  ["two patterns in one", rule({ matcher: "pattern: a(); b();" }), 1, "Multiple"],
  ["an unclosed pattern", rule({ matcher: "pattern: queue.every($A" }), 1, "do not balance"],
  ["a bad regex", rule({ matcher: "kind: identifier\n  regex: '('" }), 1, "regex"],
  ["a rule that holds itself", rule({ matcher: "not: &again { not: *again }" }), 1, ""],
])("%s is named by file and line, with a warm cache or a cold one", (name, bad, line, words) => {
  const p = project({ "app.ts": APP });
  p.kerf("graph");
  p.write({ [RULES]: `${rule()}---\n${bad}` });
  const cold = name === "an unknown kind" ? [{ KERF_CACHE_DIR: scratch() }] : [];
  for (const env of [{}, {}, ...cold]) {
    const { status, code, stderr } = p.kerf("deps", "charge", { env });
    expect({ status, code }).toEqual({ status: 2, code: "invalid_rule" });
    expect(stderr).toContain(`${RULES}:${7 + line}: `);
    expect(stderr).toContain(words);
  }
});

test("with a bad rule, lines can still be read, and the rule can be mended", () => {
  const p = project({ "app.ts": APP, [RULES]: rule({ language: "cobol" }) });
  expect(p.kerf("read", "app.ts#2").stdout).toContain("2:function charge");
  const { tag } = p.kerf("read", RULES);
  expect(p.kerf("write", `@@ [${RULES}#${tag}]\n@@ replace #language\nlanguage: typescript\n`).status).toBe(0);
  expect(entrypoints(p)).toEqual(["app.ts#nightly"]);
});
