/**
 * The edges that no site gives, because a framework stands between their ends, added to those that sites do give.
 *
 * Each kind is asked for from either end by the same test, so a lazy answer equals the whole graph's.
 */
import { isGuess, type Edge, type GraphNode, type HttpRoute, type ResolvedEdge } from "../model/graph.ts";
import type { ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { Callbacks } from "./callbacks.ts";
import type { EdgeIndex } from "./edge-index.ts";
import type { FrameworkFiles } from "./framework-files.ts";
import { Hops } from "./hops.ts";
import { Requests } from "./requests.ts";
import { RouteIndex, type Endpoint } from "./route-index.ts";
import type { Routers } from "./routers.ts";

/** An edge that a site gives too is left to the site, unless that is only a guess. */
function joined<Own extends Edge>(own: Own[], added: readonly ResolvedEdge[]): (Own | ResolvedEdge)[] {
  if (added.length === 0) return own;
  const keyOf = ({ source, target, line }: Edge): string => `${source.id} ${target?.id} ${line}`;
  const bound = new Set(own.filter((edge) => edge.kind !== "contains" && !isGuess(edge)).map(keyOf));
  const surestLast = added.toSorted(
    (a, b) => Number(b.confidence === "uncertain") - Number(a.confidence === "uncertain"),
  );
  const fresh = new Map(surestLast.filter((edge) => !bound.has(keyOf(edge))).map((edge) => [keyOf(edge), edge]));
  return [...own.filter((edge) => !isGuess(edge) || !fresh.has(keyOf(edge))), ...fresh.values()];
}

export class FrameworkEdges {
  readonly routes: RouteIndex;
  readonly callbacks: Callbacks;
  readonly #resolver: Resolver;
  readonly #edges: EdgeIndex;
  readonly #files: FrameworkFiles;
  readonly #requests: Requests;
  readonly #hops: Hops;

  constructor(resolver: Resolver, edges: EdgeIndex, routers: Routers, files: FrameworkFiles) {
    this.#resolver = resolver;
    this.#edges = edges;
    this.#files = files;
    this.routes = new RouteIndex(resolver, routers, files);
    this.#requests = new Requests(this.routes, routers, files);
    this.callbacks = new Callbacks(resolver, edges, files);
    this.#hops = new Hops(resolver, files);
  }

  #endpointsOf(node: GraphNode): Endpoint[] {
    const file = node.definition && this.#resolver.project.file(node.file);
    if (!file) return [];
    return this.#files.kept(node, "endpoints", () =>
      this.routes.endpointsOf(node, file, this.#edges.incoming(node, file)),
    );
  }

  routesOf(node: GraphNode): HttpRoute[] {
    return this.#endpointsOf(node).map((endpoint) => this.routes.withHandler(endpoint));
  }

  incoming(node: GraphNode, file: ParsedFile): ResolvedEdge[] {
    const own = this.#edges.incoming(node, file);
    if (!node.definition) return own;
    const added = [
      ...this.#hops.incoming(node, file, own),
      ...this.routes.incoming(node, file),
      ...this.#requests.incoming(node, this.routes.endpointsOf(node, file, own)),
    ];
    return [...joined(own, added), ...this.callbacks.incoming(node, own, "field")];
  }

  /** The calls of parameters that may run a node. */
  passedTo(node: GraphNode, file: ParsedFile): ResolvedEdge[] {
    return this.callbacks.incoming(node, this.#edges.incoming(node, file), "parameter");
  }

  /** The edges that start in a file, callbacks aside; with `from`, only those that start at these nodes. */
  outgoing(file: ParsedFile, from?: ReadonlySet<GraphNode>, edges = this.#edges): Edge[] {
    const isSource = (node: GraphNode): boolean => from?.has(node) ?? true;
    const isFound = ({ fact }: Endpoint, handler: GraphNode): boolean =>
      this.#endpointsOf(handler).some((each) => each.fact === fact);
    return joined(edges.outgoing(file, from), [
      ...this.#hops.outgoing(file, isSource),
      ...this.routes.outgoing(file, isSource),
      ...this.#requests.outgoing(file, isSource, isFound),
    ]);
  }
}
