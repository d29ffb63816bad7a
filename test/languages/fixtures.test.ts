import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "../../src/extract/extract.ts";
import { LANGUAGES, readerFor } from "../../scripts/extraction.ts";
import { checkFixture, parseFixture } from "../support/fixture.ts";

const FIXTURES = join(import.meta.dir, "fixtures");

function folderOf({ joins, name, family }) {
  return joins ? name : family;
}

function fixturesOf(folder) {
  return readdirSync(join(FIXTURES, folder)).map((name) => ({
    name,
    text: readFileSync(join(FIXTURES, folder, name), "utf8"),
  }));
}

function sourcesOf(folder) {
  return fixturesOf(folder).flatMap(({ text }) => Object.entries(parseFixture(text).files));
}

for (const folder of readdirSync(FIXTURES)) {
  describe(folder, () => {
    for (const { name, text } of fixturesOf(folder)) test(name, () => void checkFixture(text));

    test("the plan gives the facts that ast-grep's own matcher gives", () => {
      for (const [path, text] of sourcesOf(folder)) {
        const [planned, plain] = [false, true].map((native) => readerFor(path, native));
        for (const level of planned ? ["full", "noise"] : []) {
          expect({ path, facts: extract(planned, text, level) }).toEqual({ path, facts: extract(plain, text, level) });
        }
      }
    });

    test("an outline alone has the definitions of full extraction", () => {
      for (const [path, text] of sourcesOf(folder)) {
        const reader = readerFor(path, false);
        if (reader) expect(extract(reader, text, "outline")).toEqual(extract(reader, text, "full").outline);
      }
    });

    test("every rule is exercised", () => {
      const fired = new Set();
      for (const [path, text] of sourcesOf(folder)) {
        const reader = readerFor(path, false);
        if (!reader) continue;
        reader.plan.onMatch = (rule) => fired.add(rule.spec.origin);
        for (const level of ["full", "noise"]) extract(reader, text, level);
      }
      const rules = LANGUAGES.filter(({ language }) => folderOf(language) === folder).flatMap((each) => each.rules);
      expect([...new Set(rules.filter(({ origin }) => !fired.has(origin)).map(({ id }) => id))]).toEqual([]);
    });
  });
}

test("every language has fixtures", () => {
  expect(readdirSync(FIXTURES).sort()).toEqual(
    [...new Set(LANGUAGES.map(({ language }) => folderOf(language)))].sort(),
  );
});
