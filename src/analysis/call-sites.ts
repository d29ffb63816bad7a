/** Call sites on the new side of a change: their text, their extent, and whether the change touched them. */
import type { Graph } from "../graph/graph.ts";
import type { Confidence, Edge, GraphNode } from "../model/graph.ts";
import { clip, splitLines } from "../text/text.ts";
import { hunksIn, type ChangedFile } from "./changed-file.ts";
import { idOf, type DefinitionVersion } from "./pairing.ts";

export const SITE_REASONS = ["removed", "renamed", "moved", "signature", "optional_parameter"] as const;

export interface CallSite {
  /** The definition, by its old id if it is gone from there. */
  definition: string;
  reason: (typeof SITE_REASONS)[number];
  file: string;
  line: number;
  caller: string;
  confidence: Confidence;
  text: string;
}

const MAX_TEXT = 140;
const MAX_CALL_LINES = 200;

export async function nodesOf(graph: Graph, items: readonly DefinitionVersion[]): Promise<GraphNode[]> {
  const ids = new Set(items.map(idOf));
  return (await graph.nodesIn([...new Set(items.map(({ path }) => path))])).filter(({ id }) => ids.has(id));
}

export class NewSide {
  readonly graph: Graph;
  readonly #files: Map<string, ChangedFile>;
  readonly #lines = new Map<string, string[]>();

  constructor(graph: Graph, files: readonly ChangedFile[]) {
    this.graph = graph;
    this.#files = new Map(files.map((file) => [file.path, file]));
  }

  lines(path: string): string[] {
    const lines = this.#lines.get(path) ?? splitLines(this.graph.source(path)?.text ?? "");
    this.#lines.set(path, lines);
    return lines;
  }

  /** Whether the change added, or removed from between, any of these lines. */
  touched(path: string, start: number, end = start): boolean {
    const file = this.#files.get(path);
    return file !== undefined && hunksIn(file).some(({ bStart, bEnd }) => bStart < end && bEnd >= start);
  }

  /** The line where the call's brackets close. */
  endOfCall({ source, line, name }: Edge): number {
    const lines = this.lines(source.file).slice(line - 1, line + MAX_CALL_LINES);
    let depth = 0;
    for (const [index, text] of lines.entries()) {
      for (const [bracket] of text.slice(index === 0 ? Math.max(0, text.indexOf(name)) : 0).matchAll(/[()]/g)) {
        depth += bracket === "(" ? 1 : -1;
        if (depth <= 0) return line + index;
      }
      if (depth === 0) break;
    }
    return line;
  }

  site(
    { source, line }: Pick<Edge, "source" | "line">,
    about: Pick<CallSite, "definition" | "reason" | "confidence">,
  ): CallSite {
    const text = clip(this.lines(source.file)[line - 1]?.trim() ?? "", MAX_TEXT);
    return { ...about, file: source.file, line, caller: source.id, text };
  }
}
