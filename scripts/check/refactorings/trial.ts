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
  made: { kind: string; command: string }[];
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

/** Undoes steps until the compiler is content. The last one undone is at fault, and is given with its complaints. */
function takeBackFault(copy: Copy, compiler: Compiler, { made, baseline }: TrialResult): string | undefined {
  let fault: string | undefined;
  while (made.length > 0) {
    const complaints = beyond(baseline, compiler.complaints(copy));
    if (complaints.length === 0) break;
    fault = [made.pop()?.command, ...complaints.slice(0, MAX_COMPLAINTS)].join("\n  ");
    copy.kerf(["undo"]);
  }
  return fault;
}

/** With `keep`, it is given the copy as the last step left it. */
export function runTrial(folder: string, options: TrialOptions, keep?: (copy: Copy) => void): TrialResult {
  const { compiler, kinds, count, every, within } = options;
  using copy = new Copy(folder);
  const random = seeded(options.seed);
  const result: TrialResult = { made: [], refused: [], baseline: compiler.complaints(copy), faults: [] };
  const { made, refused, faults } = result;
  const original = fingerprint(copy);
  let current = original;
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
    if (status === 0) made.push({ kind, command });
    else if (status === 1 && current === before) refused.push({ command, error: stderr.split("\n", 1)[0] ?? "" });
    else faults.push(`${command}: ${current === before ? "" : "it changed files, and said "}${stderr}`);
    const isDue = status === 0 && (made.length % every === 0 || made.length === count);
    const fault = isDue ? takeBackFault(copy, compiler, result) : undefined;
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
