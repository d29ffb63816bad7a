/** Checks on the compiled binary that writing back what was read changes no byte, and that undo restores every byte. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Random } from "../random.ts";
import type { Bench } from "./bench.ts";

const wide = (text: string): Buffer => Buffer.from(`\ufeff${text}`, "utf16le");

/** The same text, saved in one of the ways that editors and accidents save it. */
export function savedSomehow(text: string, random: Random): Buffer {
  const ending = random.pick([(): string => "\n", (): string => "\r\n", (): string => random.pick(["\n", "\r\n"])]);
  const ended = (random.chance(0.3) ? text.trimEnd() : text).replace(/\r?\n/g, ending);
  return random.pick([
    (): Buffer => Buffer.from(ended),
    (): Buffer => Buffer.from(`\ufeff${ended}`),
    (): Buffer => wide(ended),
    (): Buffer => wide(ended).swap16(),
    (): Buffer => Buffer.from(ended.replace(/[^\0-\xff]/g, "?").replace(/ the /g, " thé "), "latin1"),
    (): Buffer =>
      Buffer.concat(
        ended
          .split(/(?<=\n)/)
          .map((line) =>
            Buffer.from(
              line.replace(/ the /, " thé "),
              /^[\0-\x7f]*$/.test(line) && random.chance(0.5) ? "latin1" : "utf8",
            ),
          ),
      ),
  ])();
}

/** Gives what went wrong, if anything did. */
export function roundTrip(bench: Bench, name: string, bytes: Buffer, random: Random): string[] {
  const file = join(bench.root, name);
  const problems: string[] = [];
  const expectOriginal = (step: string, { status, stderr }: { status: number; stderr: string }): void => {
    if (status !== 0 || !readFileSync(file).equals(bytes)) problems.push(`${step}: ${stderr || "bytes changed"}`);
  };
  writeFileSync(file, bytes);
  const numbered = (address: string): { tag: string; lines: string[] } => {
    const { stdout } = bench.kerf(["read", "--mode", "full", "--budget", "10000000", address]);
    const tag = /^\[.*#([0-9a-f]{4,})\]$/m.exec(stdout)?.[1] ?? "";
    return { tag, lines: stdout.split("\n").flatMap((line) => /^\d+:(.*)$/s.exec(line)?.[1] ?? []) };
  };
  const { tag, lines } = numbered(name);
  const start = 1 + random.below(lines.length);
  const range = `${start}-${Math.min(lines.length, start + random.pick([0, 5, 10_000]))}`;
  const outline: { results: { definitions?: { symbol: string }[] }[] } = JSON.parse(
    bench.kerf(["outline", "--json", "--budget", "10000000", name]).stdout,
  );
  const symbols = outline.results.flatMap(({ definitions = [] }) => definitions.map(({ symbol }) => `#${symbol}`));
  for (const place of [range, ...(symbols.length > 0 ? [random.pick(symbols), random.pick(symbols)] : [])]) {
    const body = numbered(`${name}#${place.replace(/^#/, "")}`).lines.map(
      (line) => `${line.replace(/^\\*@@ /, "\\$&")}\n`,
    );
    expectOriginal(
      `writing back ${place}`,
      bench.kerf(["write"], `@@ [${name}#${tag}]\n@@ replace ${place}\n${body.join("")}`),
    );
  }
  const operation = random.pick([
    `replace ${range}\nnew thé`,
    `delete ${range}`,
    "append\nlast",
    "prepend\nfirst",
    "move m/n",
    "delete-file",
  ]);
  const written = bench.kerf(["write"], `@@ [${name}#${tag}]\n@@ ${operation}\n`);
  expectOriginal(`undoing ${operation}`, written.status === 0 ? bench.kerf(["undo"]) : written);
  return problems;
}
