import { describe, expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { lines, links, names, slice } from "./support.ts";

const FILES = {
  "lib.py": lines(
    "def retry(action):",
    "    action(force=True)",
    "class Queue:",
    "    def __init__(self, work):",
    "        self.work = work",
    "    def drain(self):",
    "        self.work()",
  ),
  "web.py": lines(
    "from flask import Flask",
    "from lib import Queue, retry",
    "app = Flask(__name__)",
    "def wipe(force): ...",
    "def count(force): ...",
    "def send(): ...",
    "outbox = Queue(send)",
    '@app.post("/wipe")',
    "def wiping():",
    "    retry(wipe)",
    '@app.get("/count")',
    "def counting():",
    "    retry(count)",
    '@app.post("/flush")',
    "def flushing():",
    "    outbox.drain()",
  ),
};

describe("a function that is passed", () => {
  test("comes with the function that calls it, from either end", () => {
    const app = project(FILES);
    for (const words of [["wipe"], ["wipe", "--mode", "upstream"], ["retry"], ["retry", "--mode", "downstream"]])
      expect(links(slice(app, ...words))).toContain("retry calls wipe uncertain");
    expect(links(slice(app, "retry", "--mode", "path", "--peer", "wipe"))).toEqual(["retry calls wipe uncertain"]);
    expect(app.kerf("deps", "wipe").stdout).toMatch(/called by \(1, uncertain\):[^]*action\(force=True\)/);
  });

  test("is not reached by the other callers of that function", () => {
    const app = project(FILES);
    for (const mode of ["entrypoint", "upstream"]) {
      const shown = names(slice(app, "wipe", "--mode", mode));
      expect(shown).toContain("wiping");
      expect(shown).not.toContain("counting");
    }
    expect(names(slice(app, "counting", "--mode", "downstream"))).not.toContain("wipe");
    expect(app.kerf("deps", "wipe", "--depth", "3").stdout).not.toContain("counting");
  });
});

test("a path goes through the call of a field to the function that a constructor put there", () => {
  const app = project(FILES);
  for (const words of [
    ["send", "--mode", "entrypoint"],
    ["flushing", "--mode", "path", "--peer", "send"],
  ])
    expect(links(slice(app, ...words))).toEqual([
      "Queue.drain calls send uncertain",
      "flushing calls Queue.drain inferred",
    ]);
});

test("a project's rules say what stores a function in a field, and what calls it", () => {
  const app = project({
    ".kerf/rules/slots.yml": lines(
      "id: wire",
      "language: python",
      'rule: { pattern: "wire($HOLDER, $HANDLER)" }',
      "metadata: { fact: hop, kind: callee }",
      "---",
      "id: fire",
      "language: python",
      'rule: { pattern: "fire($HOLDER)" }',
      "metadata: { fact: hop, kind: call }",
    ),
    "bell.py": lines("class Bell:", "    rung = None", "    mute = None", "    def ring(self): fire(self.rung)"),
    "app.py": lines(
      "from bell import Bell",
      "def wake(): ...",
      "def doze(): ...",
      "def setup(bell: Bell):",
      "    wire(bell.rung, wake)",
      "    wire(bell.mute, doze)",
    ),
  });
  expect(links(slice(app, "Bell.ring", "--mode", "downstream"))).toEqual(["Bell.ring calls wake uncertain"]);
  expect(links(slice(app, "wake"))).toContain("Bell.ring calls wake uncertain");
});
