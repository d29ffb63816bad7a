/** What the merge trials share: second opinions from `git merge-file` and from the binary, and their counts. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blankLinesOf, type Edit } from "../../src/features/write/targets.ts";
import { Lines } from "../../src/text/lines.ts";
import { splitLines } from "../../src/text/strings.ts";
import { Bench } from "./bench.ts";
import { mergeArrays, type Versions } from "./line-arrays.ts";
import { parserFor } from "./parser.ts";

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

  /** Whether a write gives the very text that merging in this process does, or refuses as it does and changes nothing. */
  async binaryAgrees(
    path: string,
    { base, edits, current }: Omit<Versions, "edited"> & { edits: readonly Edit[] },
  ): Promise<boolean> {
    // Deleting a symbol also deletes the blank lines that would be too many.
    const blanks = blankLinesOf(Lines.of(base), edits).filter(({ start, end }) => start < end);
    const whole = [...edits, ...blanks].sort((a, b) => a.start - b.start || a.end - b.end);
    const { conflicts, merged } = await mergeArrays(base, whole, current, parserFor(path));
    this.#put(path, base);
    const [tag] = this.tags(path);
    this.#put(path, current);
    const { status } = this.kerf(["write"], `@@ [${path}#${tag}]\n${edits.map(operationOf).join("")}`);
    const text = readFileSync(join(this.root, path), "utf8");
    return conflicts.length > 0 ? status === 1 && text === textOf(current) : status === 0 && text === textOf(merged);
  }
}
