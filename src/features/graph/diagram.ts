/**
 * Draws a graph as Mermaid or DOT, within a budget.
 *
 * Nodes get made-up keys and their addresses appear only inside escaped labels,
 * so no name can become syntax. What is not drawn is counted in a closing comment.
 */
import { UNRESOLVED_PREFIX } from "../../model/graph.ts";
import { maxThatFit, type Budget } from "../../text/budget.ts";
import { clipAround, counted } from "../../text/strings.ts";

/** Graphviz refuses a very long string, and a test's name can be a paragraph. */
const MAX_LABEL_CHARACTERS = 300;

export type DiagramFormat = "mermaid" | "dot";

interface Link {
  source: string;
  target: string;
  kind: string;
  confidence: string;
}

interface Syntax {
  open: string[];
  close: string[];
  comment: string;
  node(key: string, label: string, anchor: boolean): string;
  link(from: string, to: string, label: string | undefined, guessed: boolean): string;
}

/**
 * Mermaid renders a label as HTML and Markdown, so all but harmless characters become entity codes. It also takes
 * `direction LR` anywhere on a line for a statement, and `1. a` for a list.
 */
function mermaidText(text: string): string {
  return text.replace(
    /[^\p{L}\p{N} ./_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=direction|^\d+\.) /gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}

/** Graphviz reads backslash sequences and HTML entities even in a quoted label. */
function dotText(text: string): string {
  return text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/\p{Cc}/gu, " ");
}

const SYNTAX: Record<DiagramFormat, Syntax> = {
  mermaid: {
    open: ["flowchart LR"],
    close: [],
    comment: "%%",
    node: (key, label, anchor) => (anchor ? `${key}[["${mermaidText(label)}"]]` : `${key}["${mermaidText(label)}"]`),
    link: (from, to, label, guessed) => `${from} ${guessed ? "-.->" : "-->"}${label ? `|${label}|` : ""} ${to}`,
  },
  dot: {
    open: ["digraph kerf {", "  rankdir=LR; node [shape=box];"],
    close: ["}"],
    comment: "//",
    node: (key, label, anchor) => `${key} [label="${dotText(label)}"${anchor ? ", peripheries=2" : ""}];`,
    link(from, to, label, guessed) {
      const attributes = [...(label ? [`label="${label}"`] : []), ...(guessed ? ["style=dashed"] : [])];
      return `${from} -> ${to}${attributes.length > 0 ? ` [${attributes.join(", ")}]` : ""};`;
    },
  },
};

/** One link for each pair and kind, as sure as its surest site. */
function distinct(edges: readonly Link[]): Link[] {
  const links = new Map<string, Link>();
  for (const edge of edges) {
    const key = `${edge.source}\0${edge.target}\0${edge.kind}`;
    if ((links.get(key)?.confidence ?? "uncertain") === "uncertain") links.set(key, edge);
  }
  return [...links.values()];
}

/** With no anchor to be near, the links between the best-connected nodes say the most; containment says the least. */
function busiestFirst(links: readonly Link[]): Link[] {
  const degrees = new Map<string, number>();
  const telling = (link: Link): boolean => link.kind !== "contains" && link.confidence !== "uncertain";
  for (const { source, target } of links.filter(telling)) {
    for (const id of [source, target]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  }
  const weight = (link: Link): number =>
    telling(link) ? Math.min(degrees.get(link.source) ?? 0, degrees.get(link.target) ?? 0) : 0;
  return links
    .map((link) => ({ link, weight: weight(link) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ link }) => link);
}

export interface Drawing {
  nodes: readonly { id: string }[];
  /** Nearest first, when there is an anchor. */
  edges: readonly Link[];
  anchor?: string;
}

export function renderDiagram({ nodes, edges, anchor }: Drawing, format: DiagramFormat, budget: Budget): string {
  const syntax = SYNTAX[format];
  const resolved = edges.filter((edge) => !edge.target.startsWith(UNRESOLVED_PREFIX));
  const unresolved = edges.length - resolved.length;
  const links = anchor === undefined ? busiestFirst(distinct(resolved)) : distinct(resolved);
  const linked = new Set(links.flatMap(({ source, target }) => [source, target]));
  const lonely = nodes.filter(({ id }) => !linked.has(id));

  const render = (count: number): string => {
    const keys = new Map<string, string>();
    const keyOf = (id: string): string => keys.get(id) ?? (keys.set(id, `n${keys.size}`), `n${keys.size - 1}`);
    if (anchor !== undefined && count > 0) keyOf(anchor);
    const drawn = links
      .slice(0, count)
      .map(({ source, target, kind, confidence }) =>
        syntax.link(keyOf(source), keyOf(target), kind === "calls" ? undefined : kind, confidence === "uncertain"),
      );
    for (const { id } of lonely.slice(0, count - drawn.length)) keyOf(id);
    const left = [
      ...(keys.size < nodes.length ? [counted(nodes.length - keys.size, "node")] : []),
      ...(drawn.length < links.length ? [counted(links.length - drawn.length, "edge")] : []),
      ...(unresolved > 0 ? [`${unresolved} unresolved`] : []),
    ];
    const body = [
      ...[...keys].map(([id, key]) => syntax.node(key, clipAround(id, 0, MAX_LABEL_CHARACTERS), id === anchor)),
      ...drawn,
      ...(left.length > 0 ? [`${syntax.comment} not shown: ${left.join(", ")}; --format json has all`] : []),
    ];
    return `${[...syntax.open, ...body.map((line) => `  ${line}`), ...syntax.close].join("\n")}\n`;
  };
  return render(maxThatFit(links.length + lonely.length, render, budget));
}
