/** What the merge trials share: second opinions from `git merge-file` and from the binary, and their counts. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Versions } from "../../src/edit/merge.ts";
import type { Edit } from "../../src/features/write/targets.ts";
import { splitLines } from "../../src/text/text.ts";
import { Bench } from "./bench.ts";

export function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** An edit in the text form of a write. */
function operationOf({ start, end, lines, beside, definition }: Edit): string {
  const verb = beside
    ? { above: "insert-after", below: "insert-before" }[beside]
    : lines.length > 0
      ? "replace"
      : "delete";
  const range = beside ? `${beside === "above" ? start : start + 1}` : `${start + 1}-${end}`;
  const directive = range === "0" ? "prepend" : `${verb} ${definition ? `#${definition.symbol}` : range}`;
  return `@@ ${directive}\n${textOf(lines.map((line) => line.replace(/^\\*@@ /, "\\$&")))}`;
}

export class Tallies<Column extends string> {
  readonly #columns: readonly Column[];
  readonly #rows = new Map<string, Record<Column, number>>();

  constructor(columns: readonly Column[]) {
    this.#columns = columns;
  }

  row(name: string): Record<Column, number> {
    const empty = (): Record<Column, number> =>
      Object.fromEntries(this.#columns.map((column) => [column, 0])) as Record<Column, number>;
    return this.#rows.getOrInsertComputed(name, empty);
  }

  count(rows: readonly string[], column: Column): void {
    for (const name of rows) this.row(name)[column]++;
  }
}

export class MergeBench extends Bench {
  readonly #keepIn: string | undefined;

  constructor(keepIn: string | undefined) {
    super();
    this.#keepIn = keepIn;
  }

  /** Saves the versions of one merge for a person to read, if a folder was given for that. */
  keep(name: string, versions: Record<string, readonly string[] | undefined>): void {
    if (this.#keepIn === undefined) return;
    const folder = join(this.#keepIn, name);
    mkdirSync(folder, { recursive: true });
    for (const [version, lines] of Object.entries(versions))
      if (lines) writeFileSync(join(folder, version), textOf(lines));
  }

  #put(name: string, lines: readonly string[]): void {
    writeFileSync(join(this.root, name), textOf(lines));
  }

  /** Git's result, if it merges cleanly. */
  gitMerge(versions: Versions): string[] | undefined {
    for (const name of ["base", "edited", "current"] as const) this.#put(name, versions[name]);
    const { status, stdout } = this.run(["git", "merge-file", "-p", "edited", "base", "current"]);
    return status === 0 ? splitLines(stdout) : undefined;
  }

  /** Whether a write gives this result or, with none, refuses and leaves the file alone. */
  binaryGives(
    path: string,
    { base, edits, current }: Omit<Versions, "edited"> & { edits: readonly Edit[] },
    result: readonly string[] | undefined,
  ): boolean {
    this.#put(path, base);
    const [tag] = this.tags(path);
    this.#put(path, current);
    const { status } = this.kerf(["write"], `@@ [${path}#${tag}]\n${edits.map(operationOf).join("")}`);
    const text = readFileSync(join(this.root, path), "utf8");
    // The command deletes a symbol with the blank lines that would be too many, and refuses if those have changed.
    const tidies = edits.some(({ definition, lines }) => definition && lines.length === 0);
    if (status === 1 && (!result || tidies)) return text === textOf(current);
    const compared = (each: string): string => (tidies ? each.replaceAll(/^\s*\n/gm, "") : each);
    return status === 0 && result !== undefined && compared(text) === compared(textOf(result));
  }
}
