/** ACLs and extended attributes, set and shown by the system's own tools. */
import { expect, test } from "bun:test";
import { editing } from "../write/editing.ts";

function guarded(name, text = "a\n") {
  const p = editing({ [name]: text });
  const must = (...words) => {
    const { status, stdout, stderr } = p.run(...words);
    expect([status, stderr]).toEqual([0, ""]);
    return stdout;
  };
  const rights = (path) =>
    must("getfacl", "-cn", path) + must("getfattr", "-d", "-e", "hex", path).replace(/^# file.*/, "");
  const guard = () => {
    must("setfacl", "--set", "u::rw,u:12345:rw,g::-,o::-", name);
    must("setfattr", "-n", "user.n\u00f6te", "-v", "0x00ff00", name);
    must("setfattr", "-n", "user.empty", name);
    return rights(name);
  };
  return { ...p, must, rights, guard };
}

test.each([
  ["an edit", "@@ replace 1\nb\n", "f"],
  ["a move", "@@ move d/g\n", "d/g"],
  ["a move with an edit", "@@ replace 1\nb\n@@ move d/g\n", "d/g"],
  ["a deletion", "@@ delete-file\n", undefined],
])("the ACL and the attributes outlast %s and its undo", (_, operations, path) => {
  const p = guarded("f");
  const before = p.guard();
  expect(before).toMatch(/user:12345:rw-\ngroup::---.*0x00ff00/s);
  expect(p.edit("f", operations).status).toBe(0);
  if (path) expect(p.rights(path)).toBe(before);
  expect([p.kerf("undo").status, p.text("f"), p.rights("f")]).toEqual([0, "a\n", before]);
});

test("an edited file does not gain its folder's default ACL, and a new file does", () => {
  const p = guarded("f");
  const before = p.rights("f");
  p.must("setfacl", "-d", "-m", "u:12345:rw", ".");
  p.send(`${p.header("f")}@@ replace 1\nb\n@@ [new]\n@@ create\n`);
  expect([p.text("f"), p.rights("f"), p.rights("new")]).toEqual([
    "b\n",
    before,
    expect.stringContaining("user:12345:rw-"),
  ]);
});

test("init keeps them on a file that it adds to", () => {
  const p = guarded("AGENTS.md");
  const before = p.guard();
  p.kerf("init", "codex");
  expect([p.text("AGENTS.md"), p.rights("AGENTS.md")]).toEqual([expect.stringContaining("kerf"), before]);
});
