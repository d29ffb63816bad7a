import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { KERF, project } from "../support/project.ts";

const READ = "read big.txt --mode full --budget 2000000";

/** Runs `"$0" …` in a shell, and gives kerf's own exit status as the last line of standard error. */
function inShell(words, redirection) {
  const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index} of a file that is larger than any pipe`);
  const big = project({ "big.txt": `${lines.join("\n")}\n` });
  const { stdout, stderr } = big.run("sh", "-c", `{ "$0" ${words}; echo "status $?" >&2; } ${redirection}`, KERF);
  return { big, stdout, stderr };
}

test("a megabyte arrives whole through a slow pipe", () => {
  const { big, stdout, stderr } = inShell(READ, "| { sleep 1; dd bs=512 2>/dev/null; }");
  expect(stderr).toBe("status 0\n");
  expect(stdout.length).toBeGreaterThan(1_000_000);
  expect(stdout).toBe(big.kerf(...READ.split(" ")).stdout);
});

test("a reader that leaves after one line ends kerf quietly", () => {
  const { stdout, stderr } = inShell(READ, "| head -1");
  expect(stdout).toStartWith("[big.txt#");
  expect(stderr).toBe("status 0\n");
});

test.skipIf(!existsSync("/dev/full")).each([READ, "list", "--help", "--version"])(
  "%s onto a full device fails, and says why",
  (words) => {
    expect(inShell(words, ">/dev/full").stderr).toMatch(/^error\[io_error\]: [^]*status 2\n$/);
  },
);

test.skipIf(!existsSync("/dev/full"))("an error that cannot be printed still gives its exit status", () => {
  expect(inShell("read missing.txt 2>/dev/full", "").stderr).toBe("status 2\n");
});

test.skipIf(!existsSync("/dev/full"))("a result that cannot be printed says whether files were written", () => {
  const p = project();
  const ontoFull = (...words) => p.run("sh", "-c", '"$0" "$@" >/dev/full', KERF, ...words);
  const edits = "@@ [f]\n@@ create\nx\n";
  expect(ontoFull("write", "--dry-run", edits).stderr).not.toContain("were written");
  const { status, stderr } = ontoFull("write", edits);
  const [, id] = /^error\[io_error\]: the files were written, as write (\w+), but/.exec(stderr);
  expect([status, p.text("f")]).toEqual([2, "x\n"]);
  expect(JSON.parse(ontoFull("undo", id, "--json").stderr).error.details.written).toBe(true);
  expect(existsSync(p.path("f"))).toBe(false);
  expect(ontoFull("init", "codex").stderr).toContain("the files were written");
});
