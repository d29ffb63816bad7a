import { constants, copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { KERF, project, scratch } from "../support/project.ts";

/** Needs the addon and an unpacked grammar. */
export const SLICE = ["slice", "--symbol", "tax", "--mode", "upstream"];

export const SHOP = {
  "rates.py": "def tax(price):\n    return price * 0.2\n",
  "shop.py": "from rates import tax\n\n\ndef total(price):\n    return price + tax(price)\n",
};

export const slicedSymbols = (done) => done.json.slices.flatMap((slice) => slice.symbols).sort();
export const SHOP_SYMBOLS = ["rates.py#tax", "shop.py#total"];

/** A project, and the environment of a user who has never run kerf. */
export function firstRun(files = SHOP) {
  const env = { HOME: scratch(), TMPDIR: scratch(), KERF_CACHE_DIR: undefined };
  return { shop: project(files), env };
}

/** The binary in a folder of its own. */
export function copyOfBinary() {
  const copy = join(scratch(), "kerf");
  copyFileSync(KERF, copy, constants.COPYFILE_FICLONE);
  return copy;
}

export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}
