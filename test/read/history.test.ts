import { expect, test } from "bun:test";
import { project } from "../support/project.ts";

const TEN = Array.from({ length: 10 }, (_, i) => `line ${i + 1}\n`).join("");
const body = ({ stdout }) =>
  stdout
    .replace(/^.*\n(# .*\n)?/, "")
    .split("\n")
    .slice(0, -1);

test("--since prints only what changed, under a new tag", () => {
  const p = project({ "a.txt": TEN });
  const { tag } = p.kerf("read", "a.txt");
  expect(body(p.kerf("read", "a.txt", "--since", tag))).toEqual(["… no lines changed"]);
  p.write({ "a.txt": `top\n${TEN.replace("line 4", "four").replace("line 7\nline 8\n", "")}` });
  const read = p.kerf("read", "a.txt", "--since", `[a.txt#${tag}]`);
  expect(read.stdout).toContain("# changes");
  expect(read.tag).toBe(p.kerf("read", "a.txt").tag);
  expect(body(read)).toEqual([
    "… added:",
    "1:top",
    "… in place of old line 4:",
    "5:four",
    "… removed old lines 7-8, after line 7",
  ]);
  expect(body(p.kerf("read", "a.txt#4-6", "--since", tag))).toEqual(["… in place of old line 4:", "5:four"]);
});

test("--since fails on a tag that is not this file's", () => {
  const p = project({ "a.txt": TEN, "b.txt": "other\n" });
  const read = p.kerf("read", "a.txt", "--since", p.kerf("read", "b.txt").tag);
  expect([read.status, read.code]).toEqual([2, "unknown_tag"]);
  expect(p.kerf("read", "a.txt", "--since", "HEAD").code).toBe("invalid_argument");
});

test("changes over the budget are counted", () => {
  const make = (word) => Array.from({ length: 400 }, (_, i) => `same ${i}\n${word} ${i}\n`).join("");
  const p = project({ "a.txt": make("old") });
  const { tag } = p.kerf("read", "a.txt");
  p.write({ "a.txt": make("new") });
  const { stdout } = p.kerf("read", "a.txt", "--since", tag, "--budget", "300");
  const shown = stdout.match(/^\d+:new/gm).length;
  expect(stdout).toEndWith(`… ${400 - shown} more changes: kerf read a.txt#${shown * 2 + 2}-800 --since ${tag}\n`);
});

test("a session folds lines that it has shown, and no other read does", () => {
  const p = project({ "a.txt": TEN });
  const read = (...args) => body(p.kerf("read", ...args));
  expect(read("a.txt#2-9", "--session", "s")).toHaveLength(8);
  expect(read("a.txt", { env: { KERF_SESSION: "s" } })).toEqual([
    "1:line 1",
    "… lines 2-9 already shown and unchanged; add --again to repeat",
    "10:line 10",
  ]);
  expect(read("a.txt", "--session", "s")).toHaveLength(1);
  for (const args of [[], ["--session", "other"], ["--session", "s", "--again"]])
    expect(read("a.txt", ...args)).toHaveLength(10);
});

test("a session shows changed lines, and says where the others were", () => {
  const p = project({ "a.txt": TEN });
  p.kerf("read", "a.txt", "--session", "s");
  p.write({ "a.txt": TEN.replace("line 5\n", "five\nmore\n") });
  expect(body(p.kerf("read", "a.txt", "--session", "s"))).toEqual([
    "… lines 1-4 already shown and unchanged; add --again to repeat",
    "5:five",
    "6:more",
    "… lines 7-11 already shown (as lines 6-10) and unchanged; add --again to repeat",
  ]);
});

test("a line that was cut does not count as shown", () => {
  const p = project({ "a.txt": "word ".repeat(400) });
  p.kerf("read", "a.txt#1", "--session", "s", "--budget", "100");
  expect(p.kerf("read", "a.txt#1", "--session", "s").stdout).toContain("1:word");
});
