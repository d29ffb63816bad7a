import { expect, test } from "bun:test";
import { names, places } from "../slice/support.ts";
import { project } from "../support/project.ts";
import { asking, AUTH, reply, sliced, untaggedPacket, verifier } from "./replies.ts";

const files = {
  "other.js": `function twin() {}\nfunction huge() {\n${"  console.log(1234567890);\n".repeat(400)}}\n`,
  "more.js": "function twin() {}\n",
  ".gitignore": ".env\n",
  ".env": "TOKEN=made-up\n",
  "deploy/.env.local": "TOKEN=made-up\n",
};
const { app, made, verify } = sliced(files, "login", "--budget", "1000");

test("a symbol is added to the same selection, under the same budget", () => {
  const done = verify(asking("helper"), "--expand");
  expect(done.json.selection).toEqual({ ...made.json.selection, expanded: ["auth.js#helper"] });
  expect(names(done.json)).toEqual(["check", "helper", "login"]);
  expect(done.json.budget).toMatchObject({
    limit_estimated_tokens: 1000,
    used_estimated_tokens: Math.ceil(Buffer.byteLength(done.stdout) / 3),
  });
  expect(verifier(app, done.stdout)(asking("unrelated"), "--expand").code).toBe("cannot_expand");
});

test("a range, and the callers or callees of a symbol, can be asked for", () => {
  expect(verify(asking("auth.js:13-15"), "--expand").json.slices.at(-1)).toMatchObject({ end_line: 15 });
  const callers = verify(asking("Callers of `helper`"), "--expand").json;
  expect(callers.selection.expanded).toEqual(["callers of auth.js#helper"]);
  expect(places(callers)).toContain("auth.js#12-17");
  expect(names(verify(asking("callees of unrelated()"), "--expand").json)).toContain("helper");
  expect(verify(asking("callers of login"), "--expand").json.warnings).toEqual([
    "there are no known callers of auth.js#login",
  ]);
});

test.each([
  ["ambiguous_symbol", asking("twin", "helpr")],
  ["symbol_not_found", asking("helpr")],
  ["symbol_not_found", asking("the code that logs out")],
  ["anchor_exceeds_budget", asking("huge")],
  ["cannot_expand", asking(".env#1")],
  ["cannot_expand", asking("/srv/app/.env:1:1")],
  ["cannot_expand", asking(".env.local")],
  ["cannot_expand", reply()],
])("what cannot be given is reported as %s", (code, answer) => {
  const done = verify(answer, "--expand");
  expect([done.status, done.code, done.stdout]).toEqual([2, code, ""]);
});

test.each(["twin", "helpr", "huge", ".env#1", "console.log"])(
  "%s is named, and what else was asked for is added",
  (name) => {
    const done = verify(asking(name, "helper"), "--expand");
    expect(done.json.selection.expanded).toEqual(["auth.js#helper"]);
    expect(done.json.warnings.join()).toMatch(/was not added: /);
    expect(done.json.warnings.join()).toContain(name.replace("#1", ""));
    expect(done.stdout).not.toContain("made-up");
  },
);

test("of more callers than fit, some are added and the rest are counted", () => {
  const callers = Array.from({ length: 60 }, (_, index) => `function user${index}() {\n  return shared();\n}\n`);
  const { verify } = sliced({ "many.js": `function shared() {}\n${callers.join("")}` }, "login", "--budget", "1000");
  const { json } = verify(asking("callers of shared"), "--expand");
  expect(names(json)).toContain("user0");
  expect(json.omitted_count).toBeGreaterThan(30);
});

test("a line anchor stays a range, follows its lines, and is stale once they change", () => {
  const { app, verify } = sliced({}, "--line-range", "auth.js:2-3");
  app.write({ "auth.js": `// one\n${AUTH}` });
  expect(places(verify(asking("helper"), "--expand").json)).toEqual(["auth.js#2-4", "auth.js#9-11", "auth.js#20-20"]);
  app.write({ "auth.js": AUTH.replace("!check", "check") });
  expect(verify(asking("helper"), "--expand").code).toBe("stale_source");
});

test("a module that is also a folder can be named in a request", () => {
  const { verify } = sliced({ "shop/__init__.py": "def pay():\n    pass\n" });
  expect(verify(asking("shop:pay"), "--expand").json.selection.expanded).toEqual(["shop/__init__.py#pay"]);
});

test("a packet without tags expands from its own ids and ranges", () => {
  const app = project({ "auth.js": AUTH });
  const expand = (reason) => verifier(app, untaggedPacket(reason))(asking("auth:helper"), "--expand").json;
  expect(names(expand("explicit anchor"))).toEqual(["check", "helper", "login"]);
  expect(expand("explicit line-range anchor").selection.line_ranges).toEqual(["auth.js#1-6"]);
});

test("top-level lines of a file whose path is quoted expand alike from either format", () => {
  const p = project({ "-a.js": "function f() {}\nfunction g() {}\nf();\n", "b.js": "function other() {}\n" });
  const [json, markdown] = ["json", "markdown"].map(
    (format) => verifier(p, p.kerf("slice", "./-a.js#3", "--format", format).stdout)(asking("other"), "--expand").json,
  );
  expect(names(json)).not.toContain("g");
  expect(markdown.slices).toEqual(json.slices);
});
