/**
 * Which lines stand for a node in a packet.
 *
 * A function is its whole text. A container of other code, such as a class or a
 * file, could fill any budget, so it is its header, or the one statement of its
 * own that makes a call.
 */
import type { Graph } from "../../graph/graph.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { Edge, GraphNode } from "../../model/graph.ts";
import { isCallable, isType } from "../../model/outline.ts";
import type { LineRange } from "../../text/ranges.ts";
import { splitLines } from "../../text/strings.ts";

const MAX_HEADER_LINES = 40;
const MAX_WHOLE_LINES = 40;
/** Of a statement in an excerpt. */
const MAX_STATEMENT_LINES = 12;

export interface Source {
  path: string;
  bytes: Uint8Array;
  lines: string[];
}

/** Lines that go into a packet whole or not at all. */
export interface Unit extends LineRange {
  source: Source;
  /** Absent for lines of a file that is outside the graph. */
  symbol?: string;
  reason: string;
  /** It is a part of its symbol, and gives way to the whole. */
  excerpt?: true;
}

function length({ start, end }: LineRange): number {
  return end - start + 1;
}

function trimmed(lines: readonly string[], { start, end }: LineRange): LineRange {
  while (end > start && lines[end - 1]?.trim() === "") end--;
  return { start, end };
}

/** A definition that would crowd out many others. */
export function isLarge(range: LineRange): boolean {
  return length(range) > MAX_WHOLE_LINES;
}

/**
 * Facts hold no statements, so one is told by its layout: a line, those indented under it, and their closing brackets.
 * This is the outermost one around a line that starts at `first` or later and has at most so many lines.
 */
function statementAt(lines: readonly string[], line: number, first: number, most: number): LineRange {
  const indentOf = (at: number): number => lines[at - 1]?.search(/\S/) ?? 0;
  const continues = (at: number, indent: number): boolean =>
    indentOf(at) < 0 || indentOf(at) > indent || (indentOf(at) === indent && /^\s*[)\]}]/.test(lines[at - 1] ?? ""));
  let best = { start: line, end: line };
  for (let start = line, indent = Infinity; start >= first && line - start < most; start--) {
    if (continues(start, Math.min(indent, indentOf(start))) || indentOf(start) >= indent) continue;
    indent = indentOf(start);
    let end = line;
    while (end < lines.length && continues(end + 1, indent) && end - start <= most) end++;
    if (end - start > most) break;
    best = trimmed(lines, { start, end });
  }
  return best;
}

export class Units {
  readonly #graph: Graph;
  readonly #sources = new Map<string, Source>();
  readonly #members = new Map<GraphNode, GraphNode[]>();
  readonly #loaded = new Set<string>();

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  /** Must be called for a node before anything else is asked about it. */
  async load(nodes: readonly GraphNode[]): Promise<void> {
    const paths = [...new Set(nodes.map(({ file }) => file))].filter((path) => !this.#loaded.has(path));
    if (paths.length === 0) return;
    for (const node of await this.#graph.nodesIn(paths)) {
      this.#members.set(node, []);
      if (node.parent) this.#members.get(node.parent)?.push(node);
    }
    for (const path of paths) this.#loaded.add(path);
  }

  source(path: string): Source {
    const known = this.#sources.get(path);
    if (known) return known;
    const file = this.#graph.source(path);
    if (!file) {
      throw new KerfError("stale_source", `${formatPath(path)} can no longer be read`, {
        hint: "Run the command again",
      });
    }
    return this.adopt({ path, bytes: file.bytes, lines: splitLines(file.text) });
  }

  /** Takes in a file that is outside the graph. The first content given for a path stays. */
  adopt(source: Source): Source {
    return this.#sources.getOrInsert(source.path, source);
  }

  members(node: GraphNode): readonly GraphNode[] {
    return this.#members.get(node) ?? [];
  }

  /** The node and everything that is defined inside it. */
  extent(node: GraphNode): GraphNode[] {
    const all = [node];
    for (const each of all) for (const member of this.members(each)) all.push(member);
    return all;
  }

  /** Whether it can be given member by member. */
  isContainer(node: GraphNode): boolean {
    return node.kind === "file" || (!isCallable(node.kind) && this.members(node).length > 0);
  }

  #unit(node: GraphNode, range: LineRange, reason: string): Unit {
    const source = this.source(node.file);
    return { source, start: range.start, end: Math.min(range.end, source.lines.length), symbol: node.id, reason };
  }

  whole(node: GraphNode, reason: string): Unit {
    return this.#unit(node, { start: node.startLine, end: node.endLine }, reason);
  }

  /** Empty for a file that opens with a definition. */
  header(node: GraphNode, reason: string): Unit[] {
    const { lines } = this.source(node.file);
    const { definition, startLine: start } = node;
    const beforeMembers = (this.members(node)[0]?.startLine ?? node.endLine + 1) - 1;
    if (!definition) {
      const end = Math.min(beforeMembers, MAX_HEADER_LINES, lines.length);
      return end < 1 ? [] : [this.#unit(node, trimmed(lines, { start, end }), reason)];
    }
    const { declarationLine } = definition;
    const opening = Math.max(declarationLine, Math.min(definition.headerEndLine, beforeMembers));
    const roomy = trimmed(lines, { start, end: Math.max(opening, beforeMembers) });
    // Rather than stop in the middle of a long doc comment, leave it out.
    const range = [roomy, { start, end: opening }].find((it) => length(it) <= MAX_HEADER_LINES) ?? {
      start: declarationLine,
      end: Math.min(opening, declarationLine + MAX_HEADER_LINES - 1),
    };
    return [this.#unit(node, range, reason)];
  }

  /** The lines that show a node's part in an edge. */
  at(node: GraphNode, edge: Edge | undefined, reason: string): Unit[] {
    // The fields of a record and the signatures of an interface are what a reader wants of them.
    const holdsCode = this.members(node).some(({ kind }) => isCallable(kind) || isType(kind));
    const divisible = node.kind === "file" || (this.isContainer(node) && holdsCode && node.kind !== "interface");
    if (!divisible) return [this.whole(node, reason)];
    const header = this.header(node, reason);
    if (edge?.source !== node || edge.kind === "contains") return header;
    if (node.definition && header.some(({ start, end }) => start <= edge.line && edge.line <= end)) return header;
    return [this.statement(node, edge.line, reason, MAX_HEADER_LINES)];
  }

  /** The statement of a node's body that holds a line. */
  statement(node: GraphNode, line: number, reason: string, most = MAX_STATEMENT_LINES): Unit {
    const first = node.definition ? node.definition.declarationLine + 1 : 1;
    const { start, end } = statementAt(this.source(node.file).lines, line, first, most);
    return this.#unit(node, { start, end: Math.min(end, node.endLine) }, reason);
  }

  /** The import at a line. It belongs to no symbol. */
  imported(path: string, line: number): Unit {
    const source = this.source(path);
    return { source, ...statementAt(source.lines, line, 1, MAX_STATEMENT_LINES), reason: "import" };
  }

  /** A definition's header, and its statements that hold these lines. */
  excerpt(node: GraphNode, lines: readonly number[], reason: string): Unit[] {
    if (!node.definition) return [];
    const { declarationLine, headerEndLine } = node.definition;
    const start = declarationLine - node.startLine > MAX_STATEMENT_LINES ? declarationLine : node.startLine;
    const end = Math.min(headerEndLine, declarationLine + MAX_STATEMENT_LINES);
    const marked = reason.endsWith(")") ? `${reason.slice(0, -1)}, excerpt)` : `${reason} (excerpt)`;
    const parts = [this.#unit(node, { start, end }, marked), ...lines.map((at) => this.statement(node, at, marked))];
    return parts.map((unit) => ({ ...unit, excerpt: true }));
  }
}
