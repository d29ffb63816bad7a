/** What the text of a diff says only once. */
import { expect, test } from "bun:test";
import { project } from "../support/project.ts";

function changed(before, after) {
  const p = project(before, { git: true });
  p.write(after);
  return p;
}

test("a hunk that repeats an earlier one gives only the lines that differ", () => {
  const added = (last) =>
    `${Array.from({ length: 12 }, (_, n) => `setting_${n} = "a value of some length"\n`).join("")}${last}\n`;
  const p = changed(
    { "a.txt": "top\n", "b.txt": "top\n", "c.txt": "top\n" },
    { "a.txt": `top\n${added("end")}`, "b.txt": `top\n${added("end")}`, "c.txt": `top\n${added("other")}` },
  );
  const { stdout } = p.kerf("diff");
  expect(stdout.match(/setting_3/g)).toHaveLength(1);
  expect(stdout).toMatch(/b\.txt.*\n@@.* as at a\.txt#\d+\n/);
  expect(stdout).toMatch(/c\.txt.*\n@@.* as at a\.txt#\d+, but for:\n…\n\+other\n/);
  expect(p.kerf("diff", "--json").stdout.match(/setting_3/g)).toHaveLength(3);
});

test.each([
  [3, 3],
  [4, 0],
])("of %d calls that still fit, %d are listed", (calls, listed) => {
  const app = `import { f } from "./lib";\n${"f(1);\n".repeat(calls)}`;
  const p = changed(
    { "lib.ts": "export function f(a) {}\n", "app.ts": app },
    { "lib.ts": "export function f(a, b = 1) {}\n" },
  );
  expect(p.kerf("diff").stdout.split("f(1);")).toHaveLength(listed + 1);
  expect(p.kerf("diff", "--json").json.left_behind).toHaveLength(calls);
});

test("a new member of an inline type breaks a call only when it is required", () => {
  const lib = (more) => ({ "lib.ts": `export function f(o: { a: number${more} }) {}\n` });
  const before = { ...lib(""), "app.ts": 'import { f } from "./lib";\nf({ a: 1 });\n' };
  const reasons = (more) =>
    changed(before, lib(more))
      .kerf("diff", "--json")
      .json.left_behind.map(({ reason }) => reason);
  expect(reasons("; b: number")).toEqual(["signature"]);
  expect(reasons("; b?: number")).not.toContain("signature");
});

test("the text leaves out context that is only brackets or is long, and its numbers follow", () => {
  const long = `// ${"word ".repeat(20)}`;
  const text = (middle) => ["top", long, long, long, middle, "next()", "})", "", "end", ""].join("\n");
  const p = changed({ "a.txt": text("old") }, { "a.txt": text("new") });
  expect(p.kerf("diff").stdout).toEndWith(`@@ -4,3 +4,3 @@\n ${long}\n-old\n+new\n next()\n`);
  expect(p.kerf("diff", "--json").json.patches[0].hunks[0].lines).toHaveLength(8);
});
