/** The addon and the grammars must be real files before they can be loaded, so a first run unpacks them. */
import { expect, test } from "bun:test";
import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, firstRun, SHOP, SHOP_SYMBOLS, SLICE, slicedSymbols } from "./support.ts";

const MAGIC = ["7f454c46", "cffaedfe"];
const librariesUnder = (folder) =>
  filesUnder(folder).filter((path) => MAGIC.includes(readFileSync(path).toString("hex", 0, 4)));

/** New contents, so that no cached facts can stand in for the parser. */
const touch = (shop, round) => shop.write({ "rates.py": `${SHOP["rates.py"]}# ${round}\n` });

test("eight first runs at once all answer, and leave no drafts", async () => {
  const { shop, env } = firstRun();
  const runs = await Promise.all(Array.from({ length: 8 }, () => shop.kerfAsync(...SLICE, { env })));
  for (const done of runs) {
    expect(done).toMatchObject({ status: 0, stderr: "", stdout: runs[0].stdout });
    expect(slicedSymbols(done)).toEqual(SHOP_SYMBOLS);
  }
  expect(filesUnder(env.HOME).filter((path) => path.endsWith(".tmp"))).toEqual([]);
});

test.each([
  ["half written", (path) => truncateSync(path, statSync(path).size >> 1)],
  ["empty", (path) => truncateSync(path, 0)],
  ["zeroed by a crash", (path) => writeFileSync(path, Buffer.alloc(statSync(path).size))],
])("an unpacked library that is %s is unpacked again", (_, damage) => {
  const { shop, env } = firstRun();
  shop.kerf(...SLICE, { env });
  const libraries = librariesUnder(env.HOME);
  expect(libraries.length).toBeGreaterThanOrEqual(2);
  for (const [round, library] of libraries.entries()) {
    damage(library);
    touch(shop, round);
    const done = shop.kerf(...SLICE, { env });
    expect(done.stderr).toBe("");
    expect(slicedSymbols(done)).toEqual(SHOP_SYMBOLS);
  }
});

test("with a home that cannot be written, the temp folder serves", () => {
  const { shop, env } = firstRun();
  const done = shop.kerf(...SLICE, { env: { ...env, HOME: join(shop.path("rates.py"), "home") } });
  expect(slicedSymbols(done)).toEqual(SHOP_SYMBOLS);
  expect(done.json.slices[0].tag).toMatch(/^[0-9a-f]{4}/);
});

test("with nowhere to write, lines can still be read", () => {
  const { shop } = firstRun();
  const blocked = join(shop.path("rates.py"), "folder");
  const done = shop.kerf("read", "rates.py#2", { env: { HOME: blocked, TMPDIR: blocked, KERF_CACHE_DIR: blocked } });
  expect(done.status).toBe(0);
  expect(done.stdout).toContain("2:    return price * 0.2");
});

test("a hundred runs that parse add nothing to the temp folder, and unpack nothing twice", () => {
  const { shop, env } = firstRun();
  shop.kerf(...SLICE, { env });
  const unpacked = () => librariesUnder(env.HOME).map((path) => [path, statSync(path).ino]);
  const before = unpacked();
  for (let round = 0; round < 100; round++) {
    touch(shop, round);
    expect(shop.kerf("outline", "rates.py", { env }).stdout).toContain("def tax");
  }
  expect(filesUnder(env.TMPDIR)).toEqual([]);
  expect(unpacked()).toEqual(before);
});
