import { expect, test } from "bun:test";
import { pathMatcher } from "../../src/model/path-patterns.ts";

const PATHS = [
  ".github/ci.yml",
  "a.md",
  "app/(shop)/p.tsx",
  "app/[...slug]/p.tsx",
  "app/[id].tsx",
  "app/[user-id]/p.tsx",
  "app/i.tsx",
  "app/shop/p.tsx",
  "c++/v1.h",
  "src/a.test.ts",
  "src/deep/b.ts",
];

test.each([
  [["*.ts"], ["src/a.test.ts", "src/deep/b.ts"]],
  [["**/*.yml"], [".github/ci.yml"]],
  [["src/*.ts"], ["src/a.test.ts"]],
  [["./src/**/*.ts", "!*.test.ts"], ["src/deep/b.ts"]],
  [["!app", "!src/", "!*.{h,yml}"], ["a.md"]],
  [["app/(shop)/*.tsx"], ["app/(shop)/p.tsx"]],
  [["app/[...slug]/*.tsx"], ["app/[...slug]/p.tsx"]],
  [["**/[user-id]/*"], ["app/[user-id]/p.tsx"]],
  [["[id].tsx"], ["app/[id].tsx"]],
  [["v[0-9].h"], ["c++/v1.h"]],
  [["v[!2].h"], ["c++/v1.h"]],
  [["[ab].*"], ["a.md", "src/a.test.ts", "src/deep/b.ts"]],
  [["c++/*"], ["c++/v1.h"]],
  [["*.@(md|h)"], ["a.md", "c++/v1.h"]],
  [["deep"], ["src/deep/b.ts"]],
  [["deep/"], ["src/deep/b.ts"]],
])("%j", (patterns, expected) => {
  expect(PATHS.filter(pathMatcher(patterns))).toEqual(expected);
});
