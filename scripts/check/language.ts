/**
 * Checks a language's rules on a real project, with the compiled binary. It works on a copy, and needs Universal Ctags.
 *
 *     bun scripts/check/language.ts FOLDER [--language NAME] [--misses N] [--calls N [--seed N]]
 *
 * `--misses` is how many findings of each sort to list. With `--calls` it prints that many call sites and nothing else.
 */
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { descriptorSchema } from "../../src/languages/descriptor.ts";
import { sampleCalls } from "./call-sample.ts";
import { Copy } from "./copy.ts";
import { recall } from "./ctags.ts";
import { writeBack } from "./write-back.ts";

const RULES = join(import.meta.dir, "../../rules");

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    language: { type: "string", default: "*" },
    misses: { type: "string", default: "10" },
    calls: { type: "string" },
    seed: { type: "string", default: "1" },
  },
});

function extensions(): string[] {
  const found = [...new Bun.Glob(`${values.language}/language.yml`).scanSync(RULES)];
  if (found.length === 0) throw new Error(`no language called ${values.language} in rules/`);
  return found.flatMap(
    (path) => v.parse(descriptorSchema, Bun.YAML.parse(readFileSync(join(RULES, path), "utf8"))).extensions,
  );
}

function report(heading: string, findings: readonly string[]): void {
  console.log(heading);
  const step = Math.max(1, findings.length / Number(values.misses));
  for (let at = 0; at < findings.length && step < Infinity; at += step) console.log(`  ${findings[Math.floor(at)]}`);
}

function check(copy: Copy, paths: readonly string[]): boolean {
  const outlines = copy.readings(paths, "outline");
  const warned = (pattern: RegExp): string[] =>
    outlines.flatMap(({ path, warnings }) =>
      warnings.filter((text) => pattern.test(text)).map((text) => `${path}: ${text}`),
    );
  const symbols = outlines.reduce((sum, { definitions = [] }) => sum + definitions.length, 0);
  const lines = outlines.reduce((sum, { line_count }) => sum + line_count, 0);
  console.log(`${outlines.length} files, ${lines} lines, ${symbols} symbols`);
  const { total, misses } = recall(copy, outlines);
  const share = total === 0 ? "" : ` (${((100 * (total - misses.length)) / total).toFixed(2)}%)`;
  report(`found ${total - misses.length} of Ctags' ${total}${share}`, misses);
  const [skipped, faulty] = [warned(/^no outline: (?!no definitions)/), warned(/^syntax error/)];
  report(`${skipped.length} files skipped`, skipped);
  report(`${faulty.length} files with syntax errors`, faulty);
  const changed = writeBack(copy, outlines);
  report(`${changed.length} problems in writing back every symbol`, changed);
  const { summary, broken } = copy.strip(paths);
  report(summary, broken);
  return skipped.length + changed.length + broken.length === 0;
}

const [folder] = positionals;
if (folder === undefined)
  throw new Error("usage: bun scripts/check/language.ts FOLDER [--language NAME] [--misses N] [--calls N]");
using copy = new Copy(folder);
const wanted = new Set(extensions());
const paths = copy.listed().filter((path) => wanted.has(extname(path).slice(1).toLowerCase()));
if (values.calls) console.log(sampleCalls(copy, paths, Number(values.calls), Number(values.seed)).join("\n"));
else process.exitCode = check(copy, paths) ? 0 : 1;
