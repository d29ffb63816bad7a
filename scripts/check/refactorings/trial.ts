/** Makes refactorings one after another in a copy of a project, and asks its compiler what is new. */
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { seeded } from "../../random.ts";
import { Copy } from "../copy.ts";
import type { Compiler } from "./compilers.ts";
import { STEPS } from "./steps.ts";

export interface TrialOptions {
  compiler: Compiler;
  /** Keys of `STEPS`; one that is repeated is chosen more often. */
  kinds: readonly string[];
  count: number;
  /** The compiler runs after this many steps, and at the end. */
  every: number;
  within: string;
  seed: number;
  /** Is told each command, with what it printed. */
  log?(text: string): void;
}

export interface TrialResult {
  /** Each command that went through, with its kind. */
  made: { kind: string; words: string[] }[];
  refused: { command: string; error: string }[];
  /** What the compiler said before the first step. */
  baseline: string[];
  /** Steps that drew new complaints and were undone, crashes, and bytes that a refusal or the undos left changed. */
  faults: string[];
}

const MAX_TRIES_PER_STEP = 30;
const MAX_FAULTS = 10;
const MAX_COMPLAINTS = 3;
/** A rename is aimed at any word, which may be a keyword or a name from outside. */
const NO_SYMBOL = /^error\[(?:symbol_not_found|invalid_argument)\]/;

function fingerprint(copy: Copy): string {
  return copy
    .listed()
    .map((path) => `${path} ${Bun.hash(readFileSync(join(copy.root, path)))}`)
    .join("\n");
}

/** Those of `now` that `before` does not account for, one for one. */
function beyond(before: readonly string[], now: readonly string[]): string[] {
  const left = [...before];
  return now.filter((complaint) => {
    const index = left.indexOf(complaint);
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}

/**
 * Gives the first step that the compiler objects to, with its complaints, and takes the project back to before it.
 * The compiler was content after the first `good` steps.
 */
function takeBackFault(copy: Copy, compiler: Compiler, result: TrialResult, good: number): string | undefined {
  const { made, baseline } = result;
  const steps = [...made];
  const goTo = (count: number): void => {
    for (; made.length > count; made.pop()) copy.kerf(["undo"]);
    for (const step of steps.slice(made.length, count)) {
      copy.kerf(step.words);
      made.push(step);
    }
  };
  let [bad, complaints] = [steps.length, beyond(baseline, compiler.complaints(copy))];
  if (complaints.length === 0) return undefined;
  while (bad - good > 1) {
    goTo((good + bad) >> 1);
    const found = beyond(baseline, compiler.complaints(copy));
    if (found.length > 0) [bad, complaints] = [made.length, found];
    else good = made.length;
  }
  goTo(good);
  return [`kerf ${steps[good]?.words.join(" ")}`, ...complaints.slice(0, MAX_COMPLAINTS)].join("\n  ");
}

/** With `keep`, it is given the copy as the last step left it. */
export function runTrial(folder: string, options: TrialOptions, keep?: (copy: Copy) => void): TrialResult {
  const { compiler, kinds, count, every, within } = options;
  using copy = new Copy(folder);
  const random = seeded(options.seed);
  const result: TrialResult = { made: [], refused: [], baseline: compiler.complaints(copy), faults: [] };
  const { made, refused, faults } = result;
  const original = fingerprint(copy);
  let [current, checked] = [original, 0];
  for (
    let tries = 0;
    made.length < count && faults.length < MAX_FAULTS && tries < count * MAX_TRIES_PER_STEP;
    tries++
  ) {
    const paths = current.split("\n").map((line) => line.slice(0, line.lastIndexOf(" ")));
    const files = paths.filter(
      (path) =>
        compiler.extensions.includes(extname(path).slice(1)) && (within === "." || path.startsWith(`${within}/`)),
    );
    const kind = random.pick(kinds);
    const words = STEPS[kind]?.({ copy, compiler, random, files, within, fresh: `fresh${tries}` });
    if (!words) continue;
    const command = `kerf ${words.join(" ")}`;
    const { status, stdout, stderr } = copy.kerf(words);
    options.log?.(`$ ${command}\n${stdout}${stderr}`);
    if (kind === "rename" && NO_SYMBOL.test(stderr)) continue;
    const before = current;
    current = fingerprint(copy);
    if (status === 0) made.push({ kind, words });
    else if (status === 1 && current === before) refused.push({ command, error: stderr.split("\n", 1)[0] ?? "" });
    else faults.push(`${command}: ${current === before ? "" : "it changed files, and said "}${stderr}`);
    if (made.length < Math.min(checked + every, count)) continue;
    const fault = takeBackFault(copy, compiler, result, checked);
    checked = made.length;
    if (fault === undefined) continue;
    faults.push(fault);
    options.log?.(`FAULT ${fault}`);
    current = fingerprint(copy);
  }
  if (made.length < count && faults.length === 0) faults.push(`only ${made.length} of ${count} steps went through`);
  keep?.(copy);
  for (let left = made.length; left > 0; left--) copy.kerf(["undo"]);
  if (fingerprint(copy) !== original) faults.push("undoing every step did not restore the project");
  return result;
}
