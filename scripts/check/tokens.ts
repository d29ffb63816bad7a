/**
 * Measures token estimates against o200k_base, on the text files over 1 KB in each folder.
 *
 *     bun scripts/check/tokens.ts [--fit] FOLDER...
 *
 * `--fit` prints new weights for `src/text/tokens.ts`, from a sample of each folder. Every folder counts the same.
 */
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { basename, join } from "node:path";
import { tryReadFile } from "../../src/host/fs/files.ts";
import { listFiles } from "../../src/host/fs/listing.ts";
import { decodeText } from "../../src/text/decoding.ts";
import { estimateTokens, weigher, WEIGHTS, type Weights } from "../../src/text/tokens.ts";

const FITTED_FILES = 40;
const FITTED_CHARACTERS = 12_000;
/** No event is free, or a long enough run of it would fit any budget. */
const leastWeight = (index: number): number => (index < NAMES.indexOf("accented") ? 0.02 : 0.12);
const NAMES = Object.keys(WEIGHTS);

function textsIn(folder: string): string[] {
  return listFiles(folder).files.flatMap((path) => {
    const bytes = tryReadFile(join(folder, path));
    return (bytes && bytes.length > 1024 && decodeText(bytes)?.text) || [];
  });
}

const trueCount = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });
const dot = (a: readonly number[], b: readonly number[]): number => a.reduce((sum, x, i) => sum + x * (b[i] ?? 0), 0);

/** Least squares on the relative error, one weight at a time. */
function fit(folders: readonly string[]): number[] {
  const units = NAMES.map((name) =>
    weigher(Object.fromEntries(NAMES.map((other) => [other, Number(name === other)])) as Weights),
  );
  const samples = folders.flatMap((folder) => {
    const all = textsIn(folder);
    const texts = all.filter((_, index) => index % Math.ceil(all.length / FITTED_FILES) === 0);
    return texts.map((whole) => {
      const text = whole.slice(0, FITTED_CHARACTERS);
      const [count, share] = [trueCount(text), 1 / Math.sqrt(texts.length)];
      return { share, events: units.map((unit) => (unit(text) / count) * share) };
    });
  });
  const columns = NAMES.map((_, index) => samples.map(({ events }) => events[index] ?? 0));
  const products = columns.map((column) => columns.map((other) => dot(column, other)));
  const shares = samples.map(({ share }) => share);
  const goals = columns.map((column) => dot(column, shares));
  const weights = Object.values(WEIGHTS);
  for (let round = 0; round < 20_000; round++) {
    for (const [index, row] of products.entries()) {
      const step = ((goals[index] ?? 0) - dot(row, weights)) / (row[index] || Infinity);
      weights[index] = Math.max(leastWeight(index), (weights[index] ?? 0) + step);
    }
  }
  return weights;
}

function report(folder: string): string {
  const errors = textsIn(folder).map((text) => estimateTokens(text) / trueCount(text) - 1);
  const sizes = errors.map(Math.abs).sort((a, b) => a - b);
  const percent = (value = 0): string => `${(value * 100).toFixed(1)}%`;
  const at = (share: number): string => percent(sizes[Math.ceil(sizes.length * share) - 1]);
  const bias = percent(errors.reduce((sum, error) => sum + error, 0) / errors.length);
  return `${basename(folder)}: ${errors.length} files, median ${at(0.5)}, 95th ${at(0.95)}, worst ${at(1)}, bias ${bias}`;
}

const folders = process.argv.slice(2).filter((word) => word !== "--fit");
if (folders.length === 0) throw new Error("usage: bun scripts/check/tokens.ts [--fit] FOLDER...");
if (process.argv.includes("--fit")) {
  for (const [index, weight] of fit(folders).entries()) console.log(`  ${NAMES[index]}: ${Number(weight.toFixed(2))},`);
} else {
  for (const folder of folders) console.log(report(folder));
}
