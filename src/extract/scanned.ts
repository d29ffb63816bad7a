/** Turns what a scanner finds into an outline, or into what stripping drops. It runs in the calling process. */
import { MAX_DEPTH, scan, type Comment, type Section } from "../languages/scanners.ts";
import type { Definition, Outline, Span } from "../model/outline.ts";
import { assignSymbols } from "../model/symbols.ts";
import { LineIndex } from "../text/line-index.ts";
import { errorLinesAt } from "./error-lines.ts";

const MAX_CHARACTERS = 200;

function clipped(text: string): string {
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS).toWellFormed()}…` : text;
}

/** The text of one file, asked what stands around a section. */
class Surroundings {
  readonly lines: LineIndex;
  readonly #text: string;
  /** Comments that have their lines to themselves, by their last line. */
  readonly #alone = new Map<number, Comment>();
  readonly #byStart = new Map<number, Comment>();

  constructor(text: string, comments: readonly Comment[]) {
    this.#text = text;
    this.lines = new LineIndex(text);
    for (const comment of comments.toReversed()) {
      const { start, end, keep } = comment;
      const aboutFile = start === 0 && keep && !text.startsWith("/**");
      if (this.startsLine(start) && this.endsLine(end) && !aboutFile) this.#alone.set(this.lines.lineAt(end), comment);
      this.#byStart.set(start, comment);
    }
  }

  startsLine(offset: number): boolean {
    while (this.#text[offset - 1] === " " || this.#text[offset - 1] === "\t") offset--;
    return offset === 0 || this.#text[offset - 1] === "\n";
  }

  endsLine(offset: number): boolean {
    while (" \t,;".includes(this.#text[offset] ?? "\n")) offset++;
    const rest = this.#text.slice(offset, this.#byStart.get(offset)?.end ?? offset);
    if (rest.includes("\n")) return false;
    return (this.#text[offset + rest.length] ?? "\n") === "\n";
  }

  /** Where the comments that lead up to an offset start. */
  withComments(offset: number): number {
    let start = offset;
    for (let above; this.startsLine(start) && (above = this.#alone.get(this.lines.lineAt(start) - 1));) {
      start = above.start;
    }
    return start;
  }
}

function definitionsOf(text: string, sections: readonly Section[], around: Surroundings): Definition[] {
  const { lines } = around;
  const definitions: Definition[] = [];
  const names: { name: string; parent: number; owner?: string[] }[] = [];
  const add = (section: Section, parent: number, depth: number, folded: boolean): void => {
    const { owner, kind, headerEnd, end, members, folds = false } = section;
    const local = folded || section.unlisted === true;
    const name = clipped(section.name);
    const start = Math.max(around.withComments(section.start), definitions[parent]?.start ?? 0);
    const signature = section.signature ?? text.slice(section.start, Math.min(headerEnd, section.start + 1000));
    const index = definitions.length;
    names.push({
      name,
      owner: owner?.slice(-MAX_DEPTH).map(clipped),
      parent: folded ? (names[parent]?.parent ?? -1) : parent,
    });
    definitions.push({
      name,
      // Outlines pass over local fields.
      kind: local ? "field" : kind,
      local,
      symbol: "",
      parent,
      startLine: lines.lineAt(start),
      declarationLine: lines.lineAt(section.start),
      headerEndLine: lines.lineAt(headerEnd),
      endLine: lines.lineAt(end),
      start,
      end,
      sharesLine: !around.startsLine(start) || !around.endsLine(end),
      signature: clipped(signature.replace(/\s+/g, " ").trim()),
      decorators: [],
    });
    if (depth < MAX_DEPTH) for (const member of members) add(member, index, depth + 1, folds);
  };
  for (const section of sections) add(section, -1, 1, false);
  for (const [index, symbol] of assignSymbols(names).entries()) (definitions[index] as Definition).symbol = symbol;
  return definitions;
}

export async function scannedOutline(scanner: string, language: string, text: string): Promise<Outline> {
  const found = await scan(scanner, text);
  if (!found) return { language, definitions: [], errorLines: [], skipped: "it is nested too deeply" };
  const { sections, comments, errors } = found;
  const around = new Surroundings(text, comments);
  return {
    language,
    definitions: definitionsOf(text, sections, around),
    errorLines: errorLinesAt(errors, text, around.lines),
  };
}

export async function scannedNoise(scanner: string, text: string): Promise<Span[] | undefined> {
  return (await scan(scanner, text))?.comments.filter(({ keep }) => !keep);
}
