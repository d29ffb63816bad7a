/** Makes the other side's change for the seeded merge trial. Every line of the original carries its number through it. */
import type { Definition } from "../../src/model/outline.ts";
import type { Random } from "../random.ts";

export const DRIFT_KINDS = ["ordinary", "repeated", "moved", "reformatted", "re-indented", "grown"] as const;
export type DriftKind = (typeof DRIFT_KINDS)[number];

export interface Line {
  text: string;
  /** Its index in the original; absent on a new line. */
  origin?: number;
  /** Still the same line, but no longer the same text. */
  altered?: boolean;
  /** Set on a new line that was added to the definition that the edit is about. */
  grown?: "decorator" | "tail";
}

export function indentation(line: string | undefined): string {
  return line?.match(/^\s*/)?.[0] ?? "";
}

/** New code as people write it: lines of its own among the brackets and blank lines that every file has. */
export function newLines(random: Random, label: string, indent = " ".repeat(2 * random.below(4))): string[] {
  const own = (): string => `${indent}${label}${random.below(1e9)}();`;
  return [own(), ...Array.from({ length: random.below(4) }, () => random.pick([own(), own(), "", `${indent}}`]))];
}

const REFORMATS: readonly ((text: string) => string)[] = [
  (text) => text.replace(/^[ \t]+/, (indent) => indent + indent),
  (text) => text.replace(/^[ \t]+/, (indent) => indent.slice(indent.length >> 1)),
  (text) => text && `  ${text}`,
  (text) => text.replace(/;$/, "").replaceAll("'", '"'),
];

function fresh(texts: readonly string[]): Line[] {
  return texts.map((text) => ({ text }));
}

function rewrite(lines: Line[], from: number, to: number, change: (text: string) => string): void {
  for (const line of lines.slice(from, to)) {
    const text = change(line.text);
    Object.assign(line, { text, altered: line.altered || text !== line.text });
  }
}

/** Puts the statement at `start`, with the block under it, inside a new block. */
function wrap(random: Random, lines: Line[], start: number): void {
  const indent = indentation(lines[start]?.text);
  const isPast = ({ text }: Line, at: number): boolean =>
    at > start && /\w/.test(text) && indentation(text).length <= indent.length;
  const past = lines.findIndex(isPast);
  const end = past < 0 ? lines.length : past;
  const hasBraces = lines.some(({ text }) => text.trim() === "}");
  rewrite(lines, start, end, (text) => text && `    ${text}`);
  if (hasBraces) lines.splice(end, 0, { text: `${indent}}` });
  lines.splice(start, 0, { text: `${indent}if (drift${random.below(1e9)})${hasBraces ? " {" : ":"}` });
}

/** Gives a definition a decorator or a doc comment above it, or one more statement at the end of its body. */
function grow(random: Random, lines: Line[], { startLine, headerEndLine, endLine }: Definition, path: string): void {
  const name = `drift${random.below(1e9)}`;
  const isClosed = !path.endsWith(".py");
  const last = lines[endLine - (isClosed ? 2 : 1)];
  if (last && headerEndLine < endLine - Number(isClosed) && random.chance(0.5)) {
    const text = `${indentation(last.text)}${name}()${isClosed ? ";" : ""}`;
    lines.splice(endLine - Number(isClosed), 0, { text, grown: "tail" });
    return;
  }
  const decorator = /\.(py|java)$/.test(path) ? `@${name}` : `/** ${name} */`;
  const at = /\.(py|java)$/.test(path) ? declarationOf(lines, startLine - 1) : startLine - 1;
  lines.splice(at, 0, { text: indentation(lines[startLine - 1]?.text) + decorator, grown: "decorator" });
}

/** The first line from `start` that is no comment. */
function declarationOf(lines: readonly Line[], start: number): number {
  return lines.findIndex(({ text }, at) => at >= start && !/^\s*(#|\/?\*|\/\/)/.test(text));
}

export interface Focus {
  path: string;
  /** Half of the changes fall within a few lines of this one, where merging is hard. */
  line: number;
  /** The definition that grows. */
  definition?: Definition;
}

export function makeDrift(random: Random, base: readonly string[], kind: DriftKind, focus: Focus): Line[] {
  const lines: Line[] = base.map((text, origin) => ({ text, origin }));
  const near = (reach: number): number =>
    Math.max(0, Math.min(lines.length, focus.line - reach + random.below(2 * reach + 1)));
  const somewhere = (): number => (random.chance(0.5) ? random.below(lines.length + 1) : near(12));
  if (kind === "grown" && focus.definition) grow(random, lines, focus.definition, focus.path);
  if (kind === "re-indented") wrap(random, lines, near(4));
  for (let left = kind === "ordinary" ? 1 + random.below(4) : random.below(2); left > 0; left--) {
    const [removed, adds] = random.pick([
      [0, true],
      [1 + random.below(4), true],
      [1 + random.below(4), false],
    ] as const);
    const at = somewhere();
    // A change inside the definition could cut its new line off from it.
    const { startLine = 0, endLine = 0 } = (kind === "grown" && focus.definition) || {};
    if (at + removed < startLine || at > endLine)
      lines.splice(at, removed, ...(adds ? fresh(newLines(random, "drift")) : []));
  }
  const [start, length] = [somewhere(), 3 + random.below(20)];
  if (kind === "repeated") {
    const copy = fresh(lines.slice(start, start + length).map(({ text }) => text));
    lines.splice(random.pick([start, start + copy.length, somewhere()]), 0, ...copy);
  }
  if (kind === "moved") {
    const block = lines.splice(start, length);
    lines.splice(somewhere(), 0, ...block);
  }
  if (kind === "reformatted") {
    const [from, to] = random.chance(0.5) ? [0, lines.length] : [start, start + 3 * length];
    rewrite(lines, from, to, random.pick(REFORMATS));
  }
  return lines;
}
