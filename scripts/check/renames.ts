/**
 * Checks `kerf rename` against a compiler's list of references, on a copy of a real project.
 *
 *     bun scripts/check/renames.ts FOLDER TRUTH.json.gz [--sample N] [--verbose]
 *
 * The truth has `files`, and `symbols` with their `references` and `related` places as `[file, line, column, role]`.
 * Each symbol is renamed in one call and the write undone. A rename must change every reference and nothing unrelated,
 * or else no byte. The truth knows no family of overloads, so a rename that takes one along is counted apart.
 */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Copy } from "./copy.ts";

type Place = [file: number, line: number, column: number, role: string];

interface Sampled {
  name: string;
  kind: string;
  file: string;
  line: number;
  column: number;
  references: Place[];
  related: Place[];
}

const SUFFIX = "Zq9";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: "string", default: "Infinity" }, verbose: { type: "boolean" } },
});
const [folder, truthFile] = positionals;
if (!folder || !truthFile) {
  console.error("Give a folder and its truth.");
  process.exit(2);
}
const truth = JSON.parse(Buffer.from(Bun.gunzipSync(readFileSync(truthFile))).toString()) as {
  files: Record<string, string>;
  symbols: Sampled[];
};
const known = Object.keys(truth.files);
using copy = new Copy(folder);

function stamps(): Map<string, number> {
  const paths = [...new Bun.Glob("**").scanSync({ cwd: copy.root, dot: true })].filter(
    (path) => !path.startsWith(".git/"),
  );
  return new Map(paths.map((path) => [path, statSync(join(copy.root, path)).ctimeMs]));
}

function contentOf(path: string): string {
  return readFileSync(join(copy.root, path), "utf8");
}

let seen = stamps();
const original = new Map([...seen.keys()].map((path) => [path, contentOf(path)]));

/** The files that differ from the original, or are new or gone. */
function changedFiles(): string[] {
  const [before, now] = [seen, stamps()];
  seen = now;
  const touched = [...new Set([...before.keys(), ...now.keys()])].filter((path) => before.get(path) !== now.get(path));
  return touched.filter((path) => (now.has(path) ? contentOf(path) : undefined) !== original.get(path));
}

/** Where the name was changed. A file that differs in any other way is a place of its own. */
function changedPlaces(path: string, text: string, name: string): string[] {
  const forms = [`${name}${SUFFIX}: ${name}`, `${name}: ${name}${SUFFIX}`, name + SUFFIX].map((form) =>
    RegExp.escape(form),
  );
  const before = (original.get(path) ?? "").split("\n");
  const after = text.split("\n");
  if (before.length !== after.length) return [path];
  return after.flatMap((line, index) => {
    const old = before[index] ?? "";
    let [from, to] = [0, 0];
    const places: string[] = [];
    const pattern = new RegExp(forms.join("|"), "y");
    while (line !== old && to < line.length) {
      pattern.lastIndex = to;
      const [form] = pattern.exec(line) ?? [];
      const isPair = old.startsWith(`${name}: ${name}`, from);
      const taken = form && isPair ? (line.startsWith(name + SUFFIX, to) ? name + SUFFIX : undefined) : form;
      if (taken) places.push(`${path}:${index + 1}:${from + 1}`);
      else if (line[to] !== old[from]) return [path];
      [from, to] = taken ? [from + name.length, to + taken.length] : [from + 1, to + 1];
    }
    return places;
  });
}

function judge(symbol: Sampled): { outcome: string; detail: string } {
  const { name, file, line, column } = symbol;
  const { status, stdout, stderr } = copy.kerf(["rename", `${file}#${line}:${column}`, name + SUFFIX]);
  const changed = changedFiles();
  if (status !== 0) {
    const code = /^error\[(\w+)\]/.exec(stderr)?.[1];
    return { outcome: changed.length > 0 || code === "internal_error" ? "FAULT" : `refused: ${code}`, detail: stderr };
  }
  const places = new Set(
    changed
      .filter((path) => seen.has(path))
      .flatMap((path) => changedPlaces(path.replace(SUFFIX, ""), contentOf(path), name)),
  );
  const spelt = ([index, line, column]: Place): boolean => {
    const lines = original.get(known[index] ?? "")?.split("\n") ?? [];
    return /^[\w$#]+/.exec(lines[line - 1]?.slice(column - 1) ?? "")?.[0] === name;
  };
  const written = ([index, line, column]: Place): string => `${known[index]}:${line}:${column}`;
  const wanted = [`${file}:${line}:${column}`, ...symbol.references.filter(spelt).map(written)];
  const allowed = new Set([...wanted, ...symbol.related.map(written)]);
  const missed = wanted.filter((place) => !places.has(place));
  const extra = [...places].filter((place) => !allowed.has(place));
  copy.kerf(["undo"]);
  const left = changedFiles();
  const detail = `${stdout.split("\n", 1)[0]}\n  missed: ${missed.join(" ")}\n  extra: ${extra.join(" ")}\n  not undone: ${left.join(" ")}`;
  if (missed.length + left.length > 0) return { outcome: "FAULT", detail };
  if (extra.length === 0) return { outcome: "renamed", detail: "" };
  return { outcome: /overload/.test(stdout) ? "renamed with overloads" : "FAULT", detail };
}

const counts = new Map<string, number>();
const symbols = truth.symbols.slice(0, Number(values.sample));
for (const symbol of symbols) {
  const { outcome, detail } = judge(symbol);
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  if (outcome === "FAULT" || values.verbose)
    console.log(
      `${outcome}: ${symbol.kind} ${symbol.name} ${symbol.file}#${symbol.line}:${symbol.column}\n${detail.trimEnd()}`,
    );
}
const through = [...counts].reduce((sum, [outcome, count]) => sum + (outcome.startsWith("renamed") ? count : 0), 0);
console.log([...counts].map(([outcome, count]) => `${count} ${outcome}`).join(", "));
console.log(`${((100 * through) / symbols.length).toFixed(1)}% of ${symbols.length} in one call`);
process.exitCode = counts.has("FAULT") ? 1 : 0;
