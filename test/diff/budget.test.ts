import { expect, test } from "bun:test";
import * as v from "valibot";
import { command } from "../../src/commands/diff.ts";
import { estimateTokens } from "../../src/text/tokens.ts";
import { lines, staged } from "../support/staged.ts";

const FIX = [{ "src/fix.ts": "export const limit = 5;\n" }, { "src/fix.ts": "export const limit = 6;\n" }];
const FIX_HUNK = "-export const limit = 5;\n+export const limit = 6;\n";

test("a one-line fix is whole beside a huge lockfile and a huge generated file", () => {
  const app = staged(FIX[0], {
    ...FIX[1],
    "package-lock.json": lines(60_000, (n) => `"package-${n}": "1.0.${n}",`),
    "api.ts": `// @generated\n${lines(60_000, (n) => `export const value${n} = ${n};`)}`,
  });
  for (const words of [["diff", "--staged"], ["commit-message"]]) {
    const { stdout } = app.kerf(...words);
    expect(stdout).toContain(FIX_HUNK);
    expect(stdout).toContain("A api.ts +60001 [generated]\nA package-lock.json +60000 [lockfile]\n");
    expect(stdout.length).toBeLessThan(3000);
  }
});

test("20 MB in a few files: each gets its start, and the rest is counted with the command that gets it", () => {
  const big = (name) => [`${name}.txt`, lines(100_000, (n) => `${name} is on line ${n} of a file that is very long`)];
  const app = staged(FIX[0], { ...FIX[1], ...Object.fromEntries(["a", "b", "c", "d"].map(big)) });
  const { stdout } = app.kerf("diff", "--staged");
  expect(Buffer.byteLength(stdout)).toBeLessThan(28_000);
  expect(stdout).toContain(FIX_HUNK);
  for (const name of ["a", "b", "c", "d"]) {
    const shown = stdout.split(`\n+${name} is on`).length - 1;
    expect(shown).toBeGreaterThan(80);
    expect(stdout).toContain(`… ${100_000 - shown} more changed lines\n`);
  }
  expect(stdout).toEndWith("More: kerf diff --staged --page 2\n");
  expect(Buffer.byteLength(app.kerf("commit-message").stdout)).toBeLessThan(28_000);
});

test("thousands of files are all counted, and source comes first", () => {
  const many = Array.from({ length: 2000 }, (_, n) => [`data/part${n % 4}/file-${n}.txt`, `${n}\n`]);
  const app = staged(FIX[0], { ...FIX[1], "yarn.lock": "x\n", ...Object.fromEntries(many) });
  const { stdout } = app.kerf("diff", "--staged");
  expect(Buffer.byteLength(stdout)).toBeLessThan(28_000);
  expect(stdout).toContain(FIX_HUNK);
  expect(stdout).toContain("A yarn.lock +1 [lockfile]");
  const { files, folders, totals, omitted, patches } = v.parse(
    command.output(),
    app.kerf("diff", "--staged", "--json").json,
  );
  expect(totals.files).toBe(2002);
  expect(folders.reduce((sum, folder) => sum + folder.files, files.length)).toBe(2002);
  const shown = patches.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
  expect(shown.length + omitted.lines).toBe(2002);
});

test("a rewrite that is cut shows both what went and what came", () => {
  const app = staged({ "a.txt": lines(5000, (n) => `old ${n}`) }, { "a.txt": lines(5000, (n) => `new ${n}`) });
  expect(app.kerf("diff", "--staged", "--budget", "300").stdout).toMatch(/\n-old 0\n[^]*\n\+new 0\n/);
  expect(app.kerf("diff", "--staged", "--budget", "200000").stdout).toEndWith("\n+new 4999\n");
});

test("a long line is whole while it fits, and a huge one is cut with a mark", () => {
  const long = "word ".repeat(1000);
  const edited = staged({ "a.txt": `${long}old\n` }, { "a.txt": `${long}new\n` });
  expect(edited.kerf("diff", "--staged").stdout).toEndWith(`-${long}old\n+${long}new\n`);
  const { stdout } = staged({}, { "a.txt": `${"word ".repeat(400_000)}\n` }).kerf("diff", "--staged");
  expect(stdout).toMatch(/… \[\d+ more characters\]\n/);
  expect(stdout.length).toBeLessThan(28_000);
});

test("every budget is kept, as text and as JSON, or refused with one that would do", () => {
  const files = Array.from({ length: 30 }, (_, n) => [`f${n}.txt`, lines(n * 5 + 1, (k) => `行 ${k} of ${n}`)]);
  const app = staged({}, Object.fromEntries(files));
  for (const words of [["diff", "--staged"], ["diff", "--staged", "--json"], ["commit-message"]]) {
    for (const budget of [50, 250, 1000, 4000]) {
      const { stdout, stderr, code } = app.kerf(...words, "--budget", String(budget));
      if (code === undefined) expect(estimateTokens(stdout)).toBeLessThanOrEqual(budget);
      else expect(app.kerf(...words, "--budget", /--budget (\d+)/.exec(stderr)[1]).status).toBe(0);
    }
  }
});
