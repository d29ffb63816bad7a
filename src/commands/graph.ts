/** `kerf graph`: the whole code graph or one symbol's part of it, as data that is never cut or as a bounded diagram. */
import * as v from "valibot";
import { renderDiagram } from "../features/graph/diagram.ts";
import { surroundings } from "../features/graph/surroundings.ts";
import { openGraph } from "../graph/graph.ts";
import { diskTree } from "../host/fs/tree.ts";
import { CONFIDENCES, EDGE_KINDS, targetId } from "../model/graph.ts";
import { DEFINITION_KINDS } from "../model/outline.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { budgetOf } from "../text/budget.ts";
import { counted } from "../text/strings.ts";
import { BUDGET, DEPTH_EXTRAS, oneOf, option, positional, wholeNumber } from "./arguments.ts";
import { defineCommand, schemaVersion } from "./command.ts";
import type { Streamed } from "./stream.ts";

const FORMATS = ["json", "mermaid", "dot"] as const;
const MAX_NOTES = 10;

const GRAPH = v.object({
  schema_version: schemaVersion,
  nodes: v.array(
    v.object({
      id: v.string(),
      kind: v.picklist(["file", ...DEFINITION_KINDS]),
      name: v.string(),
      file: v.string(),
      start_line: v.number(),
      end_line: v.number(),
    }),
  ),
  edges: v.array(
    v.object({
      source: v.string(),
      target: v.string(),
      kind: v.picklist(EDGE_KINDS),
      confidence: v.picklist(CONFIDENCES),
      file: v.string(),
      line: v.number(),
    }),
  ),
  entrypoints: v.array(v.string()),
});

/** Each list can be taken once, in this order. */
type GraphData = Streamed<v.InferOutput<typeof GRAPH>>;

export const command = defineCommand({
  help: `Without a symbol, every definition and edge of the project. With one, what it reaches and what reaches it.
JSON is never cut and can be very large: to read about one symbol, use kerf deps. A diagram keeps to the budget;
its unlabelled arrows are calls, and its dashed ones are uncertain.`,
  arguments: {
    symbol: positional("[symbol]", v.optional(v.pipe(v.string(), v.nonEmpty("expected a symbol or a file")))),
    format: option("FORMAT", "What to print; json unless given", v.optional(oneOf(FORMATS), "json")),
    depth: option(
      "N",
      "How many edges to follow from the symbol; 1 unless given",
      v.optional(wholeNumber(1), 1),
      DEPTH_EXTRAS,
    ),
    budget: { ...BUDGET, help: "Print at most this much of a diagram" },
  },
  examples: [
    "kerf graph Auth.verify --format mermaid --depth 2",
    "kerf graph src/auth.ts --format dot | dot -Tsvg > auth.svg",
    "kerf graph > graph.json",
  ],
  output: (): v.GenericSchema<GraphData> => GRAPH,
  async run({ symbol, depth }, context): Promise<GraphData> {
    const graph = openGraph(diskTree(context.root), { releases: true });
    const anchor = symbol === undefined ? undefined : await graph.find(context, symbol);
    const { nodes, edges, entrypoints, gaps } = anchor
      ? await surroundings(graph, anchor, depth)
      : await graph.whole({ withCallbacks: true });
    const worstFirst = gaps.toSorted((a, b) => Number(b.kind === "skipped") - Number(a.kind === "skipped"));
    for (const { message } of worstFirst.slice(0, MAX_NOTES)) context.note(message);
    if (gaps.length > MAX_NOTES) context.note(`and ${counted(gaps.length - MAX_NOTES, "more file")} with gaps`);
    return {
      schema_version: SCHEMA_VERSION,
      nodes: Iterator.from(nodes).map(({ id, kind, name, file, startLine, endLine }) => ({
        id,
        kind,
        name,
        file,
        start_line: startLine,
        end_line: endLine,
      })),
      edges: Iterator.from(edges).map((edge) => ({
        source: edge.source.id,
        target: targetId(edge),
        kind: edge.kind,
        confidence: edge.confidence,
        file: edge.source.file,
        line: edge.line,
      })),
      entrypoints: Iterator.from(entrypoints),
    };
  },
  streams: ({ format }, { json }) => json || format === "json",
  render(data, { symbol, format, budget }) {
    const [nodes, edges] = [[...data.nodes], [...data.edges]];
    const anchor = symbol === undefined ? undefined : nodes[0]?.id;
    return renderDiagram({ nodes, edges, anchor }, format === "dot" ? "dot" : "mermaid", budgetOf(budget));
  },
});
