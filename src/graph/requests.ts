/**
 * The edges from a test that requests a URL to the handler that answers it.
 *
 * Both directions ask `#answers`, which needs no more than the files that hold a word of the URL. So a handler's tests
 * are found without the whole table of routes, and are the same as in the whole graph. A test's handlers do need that
 * table, since the file of a route such as `/:id` holds no word of the URL.
 */
import { isTestFile } from "../languages/classify.ts";
import type { RouteFact } from "../model/frameworks.ts";
import type { GraphNode, ResolvedEdge } from "../model/graph.ts";
import { allowsMethod, ANY_METHOD, BLANK, joinRoute, patternOf, shapeOf, wordsOfPath } from "../model/routes.ts";
import type { ParsedFile } from "../resolve/parsed-file.ts";
import { callerAt } from "../resolve/sites.ts";
import type { FrameworkFiles } from "./framework-files.ts";
import type { Endpoint, RouteIndex } from "./route-index.ts";
import { routeFacts, type Routers } from "./routers.ts";

interface Request {
  fact: RouteFact;
  file: ParsedFile;
  method: string;
  shape: string;
  /** It starts with something that is not known, which may hold any prefix. */
  isOpen: boolean;
}

/** The word that a test must hold to request a route; a route of parameters alone has none. */
function keyWord({ path }: Endpoint): string {
  return wordsOfPath(path).at(-1) ?? "";
}

export class Requests {
  readonly #routes: RouteIndex;
  readonly #routers: Routers;
  readonly #files: FrameworkFiles;

  constructor(routes: RouteIndex, routers: Routers, files: FrameworkFiles) {
    this.#routes = routes;
    this.#routers = routers;
    this.#files = files;
  }

  #read(fact: RouteFact, file: ParsedFile): Request {
    return this.#files.kept(fact, "request", () => {
      const url = this.#routers.textOf(fact, file, () => BLANK).replace(/^\w+:\/\/[^/]*|[?#].*/gs, "");
      const isOpen = url.startsWith(BLANK);
      return { fact, file, method: fact.method ?? ANY_METHOD, shape: shapeOf(joinRoute([url.slice(+isOpen)])), isOpen };
    });
  }

  /** A path that is made from a class's name is often requested in small letters. */
  #holding(word: string): string[] {
    return [...new Set([word, word.toLowerCase()])].flatMap((each) => this.#files.holding(each));
  }

  #matches(endpoint: Endpoint, { method, shape, isOpen }: Request): boolean {
    if (!allowsMethod(endpoint, method)) return false;
    const patterns = this.#files.kept(endpoint, "patterns", () =>
      [...endpoint.path.matchAll(/(?<!\()\//g)].map(({ index }) => patternOf(endpoint.path.slice(index))),
    );
    const word = keyWord(endpoint).toLowerCase();
    if (word === "" ? isOpen : !wordsOfPath(shape).includes(word)) return false;
    return patterns.slice(0, isOpen ? undefined : 1).some((each) => each.test(shape));
  }

  /** `/users/me` is not answered by `/users/:id` where it has a route of its own. */
  #answers(endpoint: Endpoint, request: Request): boolean {
    const [word, own] = [keyWord(endpoint), wordsOfPath(endpoint.path.toLowerCase())];
    if (!this.#matches(endpoint, request) || (word && !this.#holding(word).includes(request.file.path))) return false;
    const taken = wordsOfPath(request.shape).filter((each) => !own.includes(each));
    const rivals = this.#routes.endpointsIn(taken.flatMap((each) => this.#files.holding(each)));
    return !rivals.some((rival) => wordsOfPath(rival.path).length > own.length && this.#matches(rival, request));
  }

  #edge({ fact, file, isOpen }: Request, target: GraphNode): ResolvedEdge {
    const [line = 1] = fact.lines.at(-1) ?? [];
    const edge = { source: callerAt(file, fact.at), target, name: target.name, kind: "calls", line } as const;
    return isOpen ? { ...edge, confidence: "uncertain", via: "dispatch" } : { ...edge, confidence: "inferred" };
  }

  #requestsIn(file: ParsedFile, isSource: (node: GraphNode) => boolean = () => true): Request[] {
    return routeFacts(file, "request")
      .filter(({ at }) => file.nodeAt(at).test && isSource(callerAt(file, at)))
      .map((fact) => this.#read(fact, file));
  }

  incoming(handler: GraphNode, endpoints: readonly Endpoint[]): ResolvedEdge[] {
    return endpoints.flatMap((endpoint) => {
      const word = keyWord(endpoint);
      if (endpoint.file.nodeAt(endpoint.fact.at).test) return [];
      const paths = (word ? this.#holding(word) : this.#files.paths).filter((path) => isTestFile(path));
      return this.#files
        .stating("request", paths, endpoint.file)
        .flatMap((file) => this.#requestsIn(file))
        .filter((request) => this.#answers(endpoint, request))
        .map((request) => this.#edge(request, handler));
    });
  }

  /** `isFound` tells whether an endpoint is among those that its handler knows of. */
  outgoing(
    file: ParsedFile,
    isSource: (node: GraphNode) => boolean,
    isFound: (endpoint: Endpoint, handler: GraphNode) => boolean,
  ): ResolvedEdge[] {
    const requests = file.facts.routes && isTestFile(file.path) ? this.#requestsIn(file, isSource) : [];
    if (requests.length === 0) return [];
    const byWord = this.#files.kept(this, "by word", () =>
      Map.groupBy(this.#routes.all(), (each) => keyWord(each).toLowerCase()),
    );
    return requests.flatMap((request) =>
      [...new Set(["", ...wordsOfPath(request.shape)])]
        .flatMap((word) => byWord.get(word) ?? [])
        .filter((each) => each.file.language.family === file.language.family && this.#answers(each, request))
        .flatMap((endpoint) => {
          const handler = this.#routes.handlerOf(endpoint);
          return handler && isFound(endpoint, handler) ? [this.#edge(request, handler)] : [];
        }),
    );
  }
}
