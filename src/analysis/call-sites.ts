/** The uses of the old side of a change, found again on the new side. */
import type { Graph } from "../graph/graph.ts";
import type { Facts, ScopeFact } from "../model/facts.ts";
import type { Confidence, GraphNode, Reference } from "../model/graph.ts";
import type { Definition } from "../model/outline.ts";
import { excerptOf, type Excerpt } from "../text/excerpts.ts";
import { carryLine, firstHunkFrom } from "../text/line-diff.ts";
import { LineIndex } from "../text/line-index.ts";
import { splitLines } from "../text/strings.ts";
import { wordOffsets } from "../text/words.ts";
import { hunksIn, type ChangedFile } from "./changed-file.ts";
import { idOf, type DefinitionVersion } from "./pairing.ts";

export const SITE_REASONS = ["removed", "renamed", "moved", "signature", "optional_parameter"] as const;

export interface CallSite extends Excerpt {
  /** The definition or the file, by its old id if it is gone from there. */
  definition: string;
  reason: (typeof SITE_REASONS)[number];
  caller: string;
  confidence: Confidence;
}

/** Some text of a file, by its offsets. */
export type Stretch = Pick<Reference, "file" | "start" | "end">;

export async function nodesOf(graph: Graph, items: readonly DefinitionVersion[]): Promise<GraphNode[]> {
  const ids = new Set(items.map(idOf));
  return (await graph.nodesIn([...new Set(items.map(({ path }) => path))])).filter(({ id }) => ids.has(id));
}

/** The scope that a definition opens, unless it has overloads. */
export function bodyIn(facts: Facts | undefined, { symbol }: Definition): ScopeFact | undefined {
  const index = facts?.outline.definitions.findIndex((each) => each.symbol === symbol);
  const [binding, overload] = facts?.bindings.filter(({ definition }) => definition === index) ?? [];
  return binding && !overload ? facts?.scopes[binding.opens ?? -1] : undefined;
}

/** One side of a change, with each file's lines at hand. */
export class ChangeSide {
  readonly graph: Graph;
  readonly #texts = new Map<string, { text: string; index: LineIndex; lines?: string[] }>();

  constructor(graph: Graph) {
    this.graph = graph;
  }

  of(path: string): { text: string; index: LineIndex; lines?: string[] } {
    return this.#texts.getOrInsertComputed(path, () => {
      const text = this.graph.text(path) ?? "";
      return { text, index: new LineIndex(text) };
    });
  }

  /** The code on some lines, without the white space around it. */
  lines(file: string, line: number, endLine = line): Stretch {
    const { text, index } = this.of(file);
    const whole = text.slice(index.startOf(line), index.startOf(endLine + 1));
    const start = index.startOf(line) + whole.length - whole.trimStart().length;
    return { file, start, end: start + whole.trim().length };
  }

  async site(
    { file, start, end }: Stretch,
    about: Pick<CallSite, "definition" | "reason" | "confidence">,
  ): Promise<CallSite> {
    const known = this.of(file);
    const [line, endLine] = [known.index.lineAt(start), known.index.lineAt(end)];
    const caller = this.graph.source(file) && (await this.graph.nodeAt(file, line));
    const place = { file, line, endLine, column: known.index.columnAt(start) };
    return { ...about, ...excerptOf((known.lines ??= splitLines(known.text)), place), caller: caller?.id ?? file };
  }
}

export class ChangeSides {
  readonly before: ChangeSide;
  readonly after: ChangeSide;
  readonly files: readonly ChangedFile[];
  readonly #byOldPath: Map<string, ChangedFile>;
  readonly #byPath: Map<string, ChangedFile>;

  constructor(before: Graph, after: Graph, files: readonly ChangedFile[]) {
    this.before = new ChangeSide(before);
    this.after = new ChangeSide(after);
    this.files = files;
    this.#byOldPath = new Map(files.map((file) => [file.oldPath ?? file.path, file]));
    this.#byPath = new Map(files.map((file) => [file.path, file]));
  }

  /** Whether the change wrote the line that holds an offset of the new side. */
  isWritten(path: string, at: number): boolean {
    const file = this.#byPath.get(path);
    const line = this.after.of(path).index.lineAt(at);
    return file !== undefined && hunksIn(file).some(({ bStart, bEnd }) => bStart < line && line <= bEnd);
  }

  /** Where some text of the old side stands now, letter for letter: on a line that was kept, or in those that replace it. */
  carried(old: Stretch): Stretch[] {
    const file = this.#byOldPath.get(old.file);
    if (!file) return [old];
    if (!file.after) return [];
    const [was, now, hunks] = [this.before.of(old.file), this.after.of(file.path), hunksIn(file)];
    const written = was.text.slice(old.start, old.end);
    const line = was.index.lineAt(old.start);
    const kept = carryLine(hunks, line - 1);
    const at = (start: number): Stretch => ({ file: file.path, start, end: start + written.length });
    if (kept !== undefined) {
      const start = now.index.startOf(kept + 1) + was.index.columnAt(old.start) - 1;
      return now.text.startsWith(written, start) ? [at(start)] : [];
    }
    const { bStart = 0, bEnd = 0 } = hunks[firstHunkFrom(hunks, "aEnd", line)] ?? {};
    const [from, to] = [now.index.startOf(bStart + 1), now.index.startOf(bEnd + 1)];
    const starts = wordOffsets(now.text.slice(from, to + written.length), written).map((offset) => from + offset);
    return Array.from(
      starts.filter((start) => start < to),
      at,
    );
  }
}
