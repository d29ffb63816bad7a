import { expect, test } from "bun:test";
import { seeded } from "../../scripts/random.ts";
import { diffLines } from "../../src/text/line-diff.ts";
import { Lines } from "../../src/text/lines.ts";
import { splitLines } from "../../src/text/strings.ts";

test.each(["", "\n", "a", "a\n", "a\n\n", "\n\nb", "a\r\n日本\n", "\n".repeat(200)])(
  "the lines in text %# are those that splitting gives",
  (text) => {
    const [lines, expected] = [Lines.in(text), splitLines(text)];
    expect(lines.slice()).toEqual(expected);
    expect(Array.from({ length: lines.length + 2 }, (_, at) => lines.get(at - 1))).toEqual([
      undefined,
      ...expected,
      undefined,
    ]);
  },
);

test.each([
  [12, 500],
  [30_000, 5],
])("%d lines that are edited twice read and compare as an array does", (size, rounds) => {
  const random = seeded(size);
  const some = (length) => Array.from({ length }, () => random.pick(["", "a", "b", "[c]", "é"]));
  for (let round = 0; round < rounds; round++) {
    const original = some(size);
    let [array, lines] = [original, Lines.of(original)];
    for (let time = 0; time < 2; time++) {
      const points = Array.from({ length: 4 }, () => random.below(array.length + 1)).sort((a, b) => a - b);
      const replacements = points.map((start, at) => ({
        start,
        end: Math.min(start + random.below(3), points[at + 1] ?? array.length),
        lines: some(random.below(3)),
      }));
      lines = lines.with(replacements);
      for (const { start, end, lines: added } of replacements.toReversed())
        array = array.toSpliced(start, end - start, ...added);
    }
    const [start, end] = [random.below(size), random.below(size + 5)];
    expect(array.map((_, at) => lines.get(at))).toEqual(array);
    expect(lines.slice(start, end)).toEqual(array.slice(start, end));
    expect([...lines.holding("[")]).toEqual([...array.entries()].filter(([, text]) => text.includes("[")));
    expect(diffLines(Lines.of(original), lines)).toEqual(diffLines(original, array));
  }
});
