/** A table must give back what was packed, in whatever order and by whatever way it is asked. */
import { expect, test } from "bun:test";
import { seeded } from "../../scripts/random.ts";
import { packTable, Table } from "../../src/model/packed-table.ts";

const LAYOUT = (row) => ({ name: row.next(), at: row.next(), value: row.next(), never: row.next() });
const NAMES = ["save", "sav", "", 'a"b', "a\\", "größe", "保存", "😀", "\ud83d", "x,y", "[1]", "null"];
const LARGEST = [0, 253, 254, 65_533, 65_534, 2 ** 24, 2 ** 30, 2 ** 31];

function randomRecords(random, length) {
  const largest = random.pick(LARGEST);
  const name = () => (random.chance(0.5) ? random.pick(NAMES) : `name${random.below(length)}`);
  const value = () => random.pick([undefined, null, false, 0, -2, name(), ["member", ["member", name(), 1], name()]]);
  return Array.from({ length }, () => ({
    name: name(),
    at: random.pick([undefined, -1, largest, random.below(largest + 1)]),
    value: value(),
    never: undefined,
    ...(random.chance(0.2) && { owner: [name()] }),
  }));
}

const LENGTHS = [0, 1, 2, 17, 255, 256, 700];

test.each([...LENGTHS, 140_000])("%d records come back one by one, and as the same objects in the whole", (length) => {
  const random = seeded(length);
  for (let trial = 0; trial < (length > 1000 ? 1 : 20); trial++) {
    const records = randomRecords(random, length);
    const table = new Table(packTable(records, LAYOUT), LAYOUT);
    const rows = [undefined, -1, 0, length - 1, length, ...Array.from({ length: 9 }, () => random.below(length + 1))];
    const single = rows.map((row) => table.get(row));
    expect(single).toEqual(rows.map((row) => records[row]));
    expect(table.all()).toEqual(records);
    expect(rows.filter((row, index) => table.all()[row] !== single[index])).toEqual([]);
    table.clear();
    expect([table.unpackedBytes, ...rows.map((row) => table.get(row))]).toEqual([0, ...single]);
  }
});

test.each(LENGTHS)("a search of %d records misses none, and unpacks only those that it gives", (length) => {
  const random = seeded(length);
  const records = randomRecords(random, length);
  const packed = packTable(records, LAYOUT);
  for (const name of NAMES) {
    for (const field of ["name", "value", "owner"]) {
      const holds = (value) => [value].flat(Infinity).includes(name);
      const unpacked = [];
      const open = () => new Table(packed, LAYOUT).adopted((record) => unpacked.push(record));
      const wanted = records.filter((record) => holds(record[field]));
      expect([open().where(field, holds), unpacked.splice(0)]).toEqual([wanted, wanted]);
      const found = open().mentioning([name], [field]);
      expect([found.filter((record) => holds(record[field])), unpacked]).toEqual([wanted, found]);
      if (name === "save") expect(found).toEqual(wanted);
    }
  }
});
