import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "../../src/extract/extract.ts";
import { LANGUAGES, readerFor } from "../../scripts/extraction.ts";
import { covers, firstWordOf, occurrencesOf } from "../../src/model/occurrences.ts";
import { isName, wordsIn } from "../../src/text/words.ts";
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

    test("the rule set gives the facts that ast-grep's own matcher gives", () => {
      for (const [path, text] of sourcesOf(folder)) {
        const [planned, plain] = [false, true].map((native) => readerFor(path, native));
        for (const level of planned ? ["occurrences", "noise"] : []) {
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

    test("the facts are the same with occurrences, and each occurrence stands where it says", () => {
      for (const [path, text] of sourcesOf(folder)) {
        const reader = readerFor(path, false);
        if (!reader) continue;
        const { facts, table } = extract(reader, text, "occurrences");
        expect(facts).toEqual(extract(reader, text, "full"));
        for (const { name } of facts.bindings.filter(({ kind, name }) => kind !== "import" && isName(name))) {
          const occurrences = occurrencesOf(Buffer.from(table), firstWordOf(name));
          expect(occurrences.filter((each) => !text.startsWith(each.name.replace(/=$/, ""), each.at))).toEqual([]);
        }
      }
    });

    test("a table of one name says of that name, and of its definitions' words, what the whole table says", () => {
      for (const [path, text] of sourcesOf(folder)) {
        const reader = readerFor(path, false);
        if (!reader) continue;
        const { facts, table } = extract(reader, text, "occurrences");
        const words = [...new Set(wordsIn(text))];
        const step = Math.ceil(words.length / 4);
        for (const name of [
          facts.outline.definitions.at(-1)?.name ?? [],
          words.filter((_, at) => at % step === 0),
        ].flat()) {
          const partial = Buffer.from(extract(reader, text, "occurrences", [name]).table);
          const isCovered = ({ at }) => covers(partial, [{ start: at, end: at + 1 }].values());
          const all = (from) => words.flatMap((word) => occurrencesOf(from, word));
          expect({ path, name, all: all(partial) }).toEqual({
            path,
            name,
            all: all(Buffer.from(table)).filter(isCovered),
          });
          expect(occurrencesOf(Buffer.from(table), firstWordOf(name)).every(isCovered)).toBe(true);
        }
      }
    });

    test("every repair has a fixture that comes out differently without it", () => {
      const sources = sourcesOf(folder).flatMap(([path, text]) => {
        const reader = readerFor(path, false);
        return reader ? [{ reader, text }] : [];
      });
      const isNeededBy = (find, { reader, text }) => {
        const repairs = reader.syntax.repairs.filter((repair) => repair.find !== find);
        if (repairs.length === reader.syntax.repairs.length) return false;
        const without = { ...reader, syntax: { ...reader.syntax, repairs } };
        return !Bun.deepEquals(extract(without, text, "full"), extract(reader, text, "full"));
      };
      const languages = LANGUAGES.filter(({ language }) => folderOf(language) === folder);
      const finds = new Set(languages.flatMap(({ language }) => language.syntax.repairs.map(({ find }) => find)));
      const likelyFirst = (find) =>
        sources.toSorted((a, b) => new RegExp(find, "m").test(b.text) - new RegExp(find, "m").test(a.text));
      expect([...finds].filter((find) => !likelyFirst(find).some((source) => isNeededBy(find, source)))).toEqual([]);
    });

    test("every rule is exercised", () => {
      const fired = new Set();
      for (const [path, text] of sourcesOf(folder)) {
        const reader = readerFor(path, false);
        if (!reader) continue;
        reader.rules.onMatch = (rule) => fired.add(rule.spec.origin);
        for (const level of ["occurrences", "noise"]) extract(reader, text, level);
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
