/** `--format text`: a slice for the one who asked. */
import { expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { lines } from "./support.ts";

const STEP = ["def step(x):", '    """Doubles.', "", ...Array(6).fill("    More."), '    """', "    return x * 2"];
const TOP = ["def top(x):", "    y = step(x)", ...Array(20).fill("    y += 1"), "    return y"];
const APP = { "a.py": lines(...STEP, "", "", ...TOP, "", "", "def main():", "    top(1)") };

test("a neighbour's doc is cut to its summary, and the anchor's is whole", () => {
  const { kerf } = project(APP);
  expect(kerf("slice", "top", "--format", "text").stdout).toContain(
    lines("#step callee", "1:def step(x):", '2:    """Doubles.', "… 3-10", "11:    return x * 2"),
  );
  expect(kerf("slice", "step", "--format", "text").stdout).toContain("9:    More.");
  expect(kerf("slice", "top", "--format", "markdown").stdout).toContain("More.");
});

test("a step of a path ends soon after it has called the next", () => {
  const { stdout } = project(APP).kerf("slice", "main", "--mode", "path", "--peer", "step", "--format", "text");
  expect(stdout).toMatch(/^15: {4}y = step\(x\)\n(?:.*\n){0,4}… \d+-36$/m);
});

test("its tag allows an edit of the lines shown, and of no line that was cut", () => {
  const p = project(APP);
  const { tag } = p.kerf("slice", "top", "--format", "text");
  const replace = (line) => p.kerf("write", { stdin: `@@ [a.py#${tag}]\n@@ replace ${line}\n    return x * 3\n` });
  expect([replace(5).code, replace(11).status]).toEqual(["unseen_lines", 0]);
});

test("the constants and types that the code reads are left to look up, which a worker's packet cannot do", () => {
  const { kerf } = project({ "a.py": lines("LIMIT = 7", "", "", "def fits(x):", "    return x < LIMIT") });
  expect(kerf("slice", "fits", "--format", "text").stdout).not.toContain("LIMIT = 7");
  expect(kerf("slice", "fits", "--format", "markdown").stdout).toContain("LIMIT = 7");
});

test("a caller is cut to its header and the lines around the call", () => {
  const caller = ["def top(x):", ...Array(15).fill("    x += 1"), "    x = step(x)", ...Array(15).fill("    x -= 1")];
  const { kerf } = project({ "a.py": lines(...caller, "def step(x):", "    return x") });
  expect(kerf("slice", "step", "--format", "text").stdout).toMatch(
    /^1:def top\(x\):\n… 2-11\n(?:1[2-6]:.*\n){5}17: {4}x = step\(x\)\n18:.*\n19:.*\n… 20-32$/m,
  );
});

test("no call is cut from a caller, and nothing from a caller that holds the anchor", () => {
  const filler = Array(12).fill("    x += 1");
  const twice = ["def top(x):", "    step(1)", ...filler, ...filler, "    step(2)", "def step(x):", "    return x"];
  const nested = ["def outer(x):", "    def inner():", "        return 7", ...filler, "    return inner()"];
  const { kerf } = project({ "a.py": lines(...twice), "b.py": lines(...nested) });
  expect(kerf("slice", "step", "--format", "text").stdout).toMatch(/step\(1\)[^]*… 5-21[^]*step\(2\)/);
  expect(kerf("slice", "inner", "--format", "text").stdout).toContain("3:        return 7");
});
