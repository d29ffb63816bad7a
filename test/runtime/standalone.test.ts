import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, KERF, project } from "../support/project.ts";
import { copyOfBinary, firstRun, SHOP, SHOP_SYMBOLS, SLICE, slicedSymbols } from "./support.ts";

test("copied alone, with no other program on PATH, the binary slices", () => {
  const { shop, env } = firstRun();
  expect(slicedSymbols(shop.run(copyOfBinary(), ...SLICE, { env: { ...env, PATH: "" } }))).toEqual(SHOP_SYMBOLS);
});

test("the binary holds no path into the checkout's dependencies", () => {
  expect(readFileSync(KERF).includes(join(CHECKOUT, "node_modules"))).toBe(false);
});

test("a project's .env and bunfig.toml are loaded neither by kerf nor by its parser processes", () => {
  const { shop, env } = firstRun({
    ...SHOP,
    ".env": "KERF_CACHE_DIR=from-dotenv\n",
    ".env.local": "KERF_CACHE_DIR=from-dotenv\n",
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    "preload.js": 'require("node:fs").writeFileSync(import.meta.dir + "/preloaded", "");\n',
  });
  expect(slicedSymbols(shop.kerf(...SLICE, { env }))).toEqual(SHOP_SYMBOLS);
  expect(existsSync(shop.path("from-dotenv"))).toBe(false);
  expect(existsSync(shop.path("preloaded"))).toBe(false);
});

test("a project's broken package.json, tsconfig.json and bunfig.toml do not stop the runtime", () => {
  const shop = project({ ...SHOP, "package.json": "{", "tsconfig.json": "{", "bunfig.toml": "[" });
  expect(slicedSymbols(shop.kerf(...SLICE))).toEqual(SHOP_SYMBOLS);
});

test.each(["--smol", "--inspect", "--print"])("%s reaches kerf, not the runtime inside it", (flag) => {
  const done = project(SHOP).kerf("read", "rates.py", flag);
  expect(done.status).toBe(2);
  expect(done.stderr).toMatch(new RegExp(`^error\\[\\w+\\]: .*${flag}`));
});
