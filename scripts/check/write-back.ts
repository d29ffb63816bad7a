/** Replaces every symbol with its own lines. Symbols that do not overlap go in one call, across all the files. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { OutlineEntry, Reading } from "../../src/features/read/reading.ts";
import { decodeText } from "../../src/text/decoding.ts";
import { splitLines } from "../../src/text/strings.ts";
import type { Copy } from "./copy.ts";

const FILES_PER_CALL = 100;

interface Edit {
  path: string;
  tag: string | null;
  ops: { op: "replace_block"; at: string; content: string }[];
}

function apart(definitions: readonly OutlineEntry[]): OutlineEntry[][] {
  const rounds: OutlineEntry[][] = [];
  // Symbols with the same lines make the same edit, and a minified file has thousands.
  for (const definition of new Map(definitions.map((each) => [`${each.start_line}-${each.end_line}`, each])).values()) {
    const free = rounds.find((round) => (round.at(-1)?.end_line ?? 0) < definition.start_line);
    if (free) free.push(definition);
    else rounds.push([definition]);
  }
  return rounds;
}

function editsOf({ path, tag, definitions = [] }: Reading, bytes: Buffer): Edit[] {
  const lines = splitLines(decodeText(bytes)?.text ?? "");
  const alone = ({ start_line, end_line }: OutlineEntry): string =>
    `${lines.slice(start_line - 1, end_line).join("\n")}\n`;
  return apart(definitions).map((round) => ({
    path,
    tag,
    ops: round.map((entry) => ({ op: "replace_block", at: `#${entry.symbol}`, content: alone(entry) })),
  }));
}

/** A refusal is of the whole call, so it is halved until the edits at fault stand alone. */
function refusals(copy: Copy, edits: readonly Edit[]): string[] {
  const [first] = edits;
  const { status, stderr } = copy.kerf(["write", "--force"], JSON.stringify(edits));
  if (status === 0 || !first) return [];
  if (edits.length === 1) return [`${first.path}: ${stderr.split("\n")[0]}`];
  return [edits.slice(0, edits.length >> 1), edits.slice(edits.length >> 1)].flatMap((half) => refusals(copy, half));
}

/** Gives what was refused or changed. */
export function writeBack(copy: Copy, outlines: readonly Reading[]): string[] {
  const bytesOf = (path: string): Buffer => readFileSync(join(copy.root, path));
  const problems: string[] = [];
  for (let at = 0; at < outlines.length; at += FILES_PER_CALL) {
    const files = outlines.slice(at, at + FILES_PER_CALL).map((outline) => ({ outline, bytes: bytesOf(outline.path) }));
    const rounds = files.map(({ outline, bytes }) => editsOf(outline, bytes));
    for (let round = 0; rounds.some((edits) => edits[round]); round++) {
      problems.push(
        ...refusals(
          copy,
          rounds.flatMap((edits) => edits[round] ?? []),
        ),
      );
    }
    for (const { outline, bytes } of files) {
      if (!bytes.equals(bytesOf(outline.path))) problems.push(`${outline.path}: bytes changed`);
    }
  }
  return problems;
}
