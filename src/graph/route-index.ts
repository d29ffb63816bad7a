/** The routes of a file, of a handler or of the whole project, with their full paths. */
import { indexIn, namesInChain, unpackAs, withoutName, type Expr } from "../model/expr.ts";
import type { RouteFact } from "../model/frameworks.ts";
import type { Edge, GraphNode, HttpRoute, ResolvedEdge } from "../model/graph.ts";
import { isType } from "../model/outline.ts";
import {
  allowsMethod,
  ANY_METHOD,
  joinRoute,
  patternOf,
  shapeOf,
  wordsOfPath,
  type RouteName,
} from "../model/routes.ts";
import type { SiteEdge } from "../resolve/edges.ts";
import { isMarkedEntry } from "../resolve/entrypoints.ts";
import { bindingOf, nodeOf, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { meaningOf } from "../resolve/targets.ts";
import { placeAt } from "../resolve/values.ts";
import type { FrameworkFiles } from "./framework-files.ts";
import { routeFacts, type Routers } from "./routers.ts";

/** A route whose handler has not been looked for, since that parses the handler's file. */
export interface Endpoint extends Omit<HttpRoute, "handler"> {
  fact: RouteFact;
  file: ParsedFile;
}

interface StatedIn {
  fact: RouteFact;
  file: ParsedFile;
}

const MAX_WRAPPERS = 4;

function ownLines({ lines }: RouteFact): [number, number] {
  return lines.at(-1) ?? [1, 1];
}

export class RouteIndex {
  readonly #resolver: Resolver;
  readonly #routers: Routers;
  readonly #files: FrameworkFiles;

  constructor(resolver: Resolver, routers: Routers, files: FrameworkFiles) {
    this.#resolver = resolver;
    this.#routers = routers;
    this.#files = files;
  }

  /** A call may wrap the handler, as `logged(list)` does, be a view's `as_view()`, or make the handler. */
  #meant(expr: Expr | undefined, file: ParsedFile, at: number, depth = 0): GraphNode | undefined {
    const r = this.#resolver;
    const scope = file.scopes.get(indexIn(expr, "scope"));
    const named = scope && bindingOf(scope);
    if (scope) return named && nodeOf(named);
    const typeBefore = (member: Expr | undefined): GraphNode | undefined => {
      const holder = this.#meant(unpackAs(member, "member")?.of, file, at, MAX_WRAPPERS);
      return holder && isType(holder.kind) ? holder : undefined;
    };
    const call = file.calls.get(indexIn(expr, "call"));
    if (call && depth < MAX_WRAPPERS) {
      const wrapped = this.#meant(withoutName(call.args?.at(-1)), file, at, depth + 1);
      const isCode = wrapped && wrapped.kind !== "field" && (wrapped.kind !== "variable" || depth === 0);
      return typeBefore(call.callee) ?? (isCode ? wrapped : this.#meant(call.callee, file, at, depth + 1));
    }
    if (!expr || call) return undefined;
    const [binding] = (["call", "value"] as const).flatMap(
      (want) => meaningOf(r, r.reference(expr, placeAt(file, at), want), want).bindings,
    );
    return binding ? nodeOf(binding) : depth === 0 ? typeBefore(expr) : undefined;
  }

  handlerOf({ fact, file }: StatedIn): GraphNode | undefined {
    if (fact.definition !== undefined) return file.node(fact.definition);
    return this.#files.kept(fact, "handler", () => this.#meant(fact.target, file, fact.at));
  }

  #endpoints({ fact, file }: StatedIn): Endpoint[] {
    return this.#files.kept(fact, "endpoints", () =>
      this.#routers.chainsOf(fact, file).map(({ path, places, guards }) => ({
        method: fact.method ?? ANY_METHOD,
        path: joinRoute([path]),
        places,
        guards,
        fact,
        file,
      })),
    );
  }

  #statedIn(paths: readonly string[], like?: ParsedFile): StatedIn[] {
    return this.#files
      .stating("endpoint", paths, like)
      .flatMap((file) => routeFacts(file, "endpoint").map((fact) => ({ fact, file })));
  }

  endpointsIn(paths: readonly string[]): Endpoint[] {
    return this.#statedIn(paths).flatMap((stated) => this.#endpoints(stated));
  }

  /** Those of the application, without the ones that tests set up. */
  all(): Endpoint[] {
    return this.#files.kept(this, "all", () =>
      this.endpointsIn(this.#files.paths).filter(({ fact, file }) => !file.nodeAt(fact.at).test),
    );
  }

  /** The endpoints that name a handler by a convention, as `resources :users` does `UsersController#index`. */
  #implying(node: GraphNode, home: ParsedFile): StatedIn[] {
    const type = node.parent && isType(node.parent.kind) ? node.parent : undefined;
    if (!type || !isMarkedEntry(this.#resolver, node, home)) return [];
    const ofType = this.#files.kept(type, "implying", () =>
      this.#statedIn([...this.#files.holding(type.name), ...this.#files.conventional("endpoint", home)], home).filter(
        ({ fact }) => fact.implied && namesInChain(fact.target).includes(type.name),
      ),
    );
    return ofType.filter((stated) => this.handlerOf(stated) === node);
  }

  /** `incoming` are the ordinary edges that end at the node. */
  endpointsOf(node: GraphNode, home: ParsedFile, incoming: readonly SiteEdge[]): Endpoint[] {
    const isMarked = isMarkedEntry(this.#resolver, node, home);
    const registering = incoming.filter(({ entry }) => entry);
    if (!isMarked && registering.length === 0) return [];
    const isNear = ({ fact, file }: StatedIn): boolean => {
      const [start, end] = ownLines(fact);
      const holds = ({ source, line }: Edge): boolean => source.file === file.path && start <= line && line <= end;
      return registering.some(holds) || (file === home && start <= node.endLine && node.startLine <= end);
    };
    const near = this.#statedIn([home.path, ...registering.map(({ source }) => source.file)], home).filter(isNear);
    const stated = [...near.filter((each) => this.handlerOf(each) === node), ...this.#implying(node, home)];
    return [...new Map(stated.map((each) => [each.fact, each])).values()].flatMap((each) => this.#endpoints(each));
  }

  #registration({ fact, file }: StatedIn, target: GraphNode): ResolvedEdge {
    const [line] = ownLines(fact);
    return {
      source: file.nodeAt(fact.at),
      target,
      name: target.name,
      kind: "references",
      confidence: "inferred",
      line,
    };
  }

  /** A handler that a convention names is referred to by its route, though no site says so. */
  incoming(node: GraphNode, home: ParsedFile): ResolvedEdge[] {
    return this.#implying(node, home).map((stated) => this.#registration(stated, node));
  }

  outgoing(file: ParsedFile, isSource: (node: GraphNode) => boolean): ResolvedEdge[] {
    return routeFacts(file, "endpoint").flatMap((fact) => {
      const handler = fact.implied && isSource(file.nodeAt(fact.at)) ? this.handlerOf({ fact, file }) : undefined;
      const home = handler && this.#resolver.project.file(handler.file);
      const isIt = handler && home && this.#implying(handler, home).some((each) => each.fact === fact);
      return isIt ? [this.#registration({ fact, file }, handler)] : [];
    });
  }

  /** The best of these for a name: of its very shape, else answering it as a URL, else ending with it. */
  named(name: RouteName, among: readonly Endpoint[]): Endpoint[] {
    const shape = shapeOf(name.path);
    const allowed = among.filter((each) => allowsMethod(each, name.method));
    const answering = allowed.filter(({ path }) => wordsOfPath(path).length > 0 && patternOf(path).test(shape));
    const most = Math.max(...answering.map(({ path }) => wordsOfPath(path).length));
    const tiers = [
      allowed.filter(({ path, method }) => path === name.path && method === name.method),
      allowed.filter(({ path }) => shapeOf(path) === shape),
      answering.filter(({ path }) => wordsOfPath(path).length === most),
      allowed.filter(({ path }) => shape !== "/" && shapeOf(path).endsWith(shape)),
    ];
    return tiers.find(({ length }) => length > 0) ?? [];
  }

  withHandler(endpoint: Endpoint): HttpRoute {
    const { method, path, places, guards } = endpoint;
    return { method, path, places, guards, handler: this.handlerOf(endpoint) };
  }
}
