import { expect, test } from "bun:test";
import { seeded } from "../../scripts/random.ts";
import { carryRanges, diffLines } from "../../src/text/line-diff.ts";
import { rangesOutside } from "../../src/text/ranges.ts";

function patched(a, b, hunks) {
  const parts = hunks.map((hunk, at) => [
    a.slice(hunks[at - 1]?.aEnd ?? 0, hunk.aStart),
    b.slice(hunk.bStart, hunk.bEnd),
  ]);
  return [...parts.flat(2), ...a.slice(hunks.at(-1)?.aEnd ?? 0)];
}

function commonLength(a, b) {
  let row = Array(b.length + 1).fill(0);
  for (const line of a) {
    const next = [0];
    b.forEach((other, at) => next.push(line === other ? row[at] + 1 : Math.max(row[at + 1], next[at])));
    row = next;
  }
  return row.at(-1);
}

const numbers = (ranges) =>
  ranges.flatMap(({ start, end }) => Array.from({ length: end - start + 1 }, (_, n) => start + n));

test("a diff is a shortest script, and ranges follow their lines through it", () => {
  const random = seeded(1);
  const lines = () => Array.from({ length: random.below(14) }, () => random.pick([..."abcde"]));
  const ranges = (limit) =>
    Array.from({ length: limit }, (_, n) => ({ start: n + 1, end: n + 1 })).filter(() => random.chance(0.6));
  for (let round = 0; round < 2000; round++) {
    const [a, b] = [lines(), lines()];
    const hunks = diffLines(a, b);
    expect(patched(a, b, hunks)).toEqual(b);
    expect(a.length - hunks.reduce((sum, hunk) => sum + hunk.aEnd - hunk.aStart, 0)).toBe(commonLength(a, b));
    const [some, others] = [ranges(a.length), ranges(a.length)];
    const origins = patched(
      [...a.keys()],
      b.map(() => -1),
      hunks,
    );
    const expected = origins.flatMap((origin, at) => (numbers(some).includes(origin + 1) ? [at + 1] : []));
    expect(numbers(carryRanges(hunks, some))).toEqual(expected);
    expect(numbers(rangesOutside(some, others))).toEqual(numbers(some).filter((n) => !numbers(others).includes(n)));
  }
});

test("huge inputs that share little order still give a correct diff", () => {
  const random = seeded(2);
  const unique = Array.from({ length: 60_000 }, (_, n) => `line ${n}`);
  const noise = () => unique.map(() => random.pick(["x", "y", "z"]));
  for (const [a, b] of [
    [unique, unique.toReversed()],
    [noise(), noise()],
    [unique, noise()],
  ]) {
    expect(patched(a, b, diffLines(a, b)).join()).toBe(b.join());
  }
  const swapped = unique.map((_, n) => unique[n % 10 < 2 ? n ^ 1 : n]);
  expect(diffLines(unique, swapped).length).toBe(12_000);
});
