/** The routes that one file registers, in its outline and as addresses. Their prefixes may stand in other files, so this opens the graph. */
import type { Graph } from "../../graph/graph.ts";
import { RuleNeeds } from "../../index/rule-needs.ts";
import { languageOf } from "../../languages/registry.ts";
import { formatAddress, formatRange, formatSegment } from "../../model/address.ts";
import type { HttpRoute } from "../../model/graph.ts";
import { parseRouteName, routeName } from "../../model/routes.ts";
import { ambiguousSymbol } from "../../model/symbols.ts";
import type { LineRange } from "../../text/ranges.ts";
import type { Listed } from "./outline-view.ts";
import type { Reading } from "./reading.ts";

export interface RouteFile {
  root: string;
  path: string;
  text: string;
  base: Pick<Reading, "revision">;
}

/** Each graph starts parser processes, so the files that are read together take turns on one, until the last is done. */
const inUse = new Map<string, { graph: Graph; last: Promise<unknown> }>();

/** Tells it from the text alone, so it can be asked while the file is being parsed. */
export function mayHaveRoutes({ root, path, text, base }: RouteFile): boolean {
  const language = base.revision === undefined ? languageOf(path, () => text) : undefined;
  const patterns = language === undefined ? [] : new RuleNeeds(root).patternsFor("endpoint", language, path);
  return patterns.some((pattern) => pattern.test(text));
}

async function routesFrom({ root }: RouteFile, ask: (graph: Graph) => Promise<HttpRoute[]>): Promise<HttpRoute[]> {
  const { openProject } = await import("../../graph/project.ts");
  const shared = inUse.getOrInsertComputed(root, () => ({
    graph: openProject(root),
    last: Promise.resolve(),
  }));
  const answer = shared.last.then(() => ask(shared.graph));
  const last = (shared.last = Promise.allSettled([answer]));
  await last;
  if (shared.last === last) inUse.delete(root);
  return answer;
}

/** Those of its handler where that is written in the same place, as under a decorator. */
function linesOf({ places, handler }: HttpRoute): LineRange & { isHandler: boolean } {
  const { file, start = 1, end = 1 } = places.at(-1) ?? {};
  const isHandler =
    handler !== undefined && handler.file === file && handler.startLine <= end && start <= handler.endLine;
  return isHandler ? { start: handler.startLine, end: handler.endLine, isHandler } : { start, end, isHandler };
}

/** Throws `ambiguous_symbol` where the name means routes in several places. */
export async function routeLines(file: RouteFile, text: string): Promise<LineRange | undefined> {
  const name = parseRouteName(text);
  if (!name || !mayHaveRoutes(file)) return undefined;
  const routes = await routesFrom(file, (graph) => graph.routesNamed(name, file.path));
  const candidates = routes.map((route) => {
    const { start, end } = linesOf(route);
    const definition = { name: text, signature: routeName(route), startLine: start, endLine: end };
    return { id: formatAddress(file.path, formatRange({ start, end })), definition };
  });
  const distinct = [...new Map(candidates.map((each) => [each.id, each])).values()];
  if (distinct.length > 1) throw ambiguousSymbol(routeName(name), distinct);
  return routes[0] && linesOf(routes[0]);
}

/**
 * For a file that `mayHaveRoutes`. A handler that is listed gets its routes. Any other route is an entry of its own,
 * which names its handler.
 */
export async function withRoutes(file: RouteFile, listed: Listed[], range: LineRange): Promise<Listed[]> {
  const routes = await routesFrom(file, (graph) => graph.routesIn([file.path]));
  const bySymbol = new Map(listed.map((item) => [item.definition.symbol, item]));
  const added = routes.flatMap((route): Listed[] => {
    const { start, end, isHandler } = linesOf(route);
    const [name, symbol] = [routeName(route), route.handler?.definition?.symbol];
    const handler = isHandler ? bySymbol.get(symbol ?? "") : undefined;
    if (handler) handler.routes = [...new Set([...(handler.routes ?? []), name])];
    if (handler || end < range.start || start > range.end) return [];
    const around = listed.findLast(({ definition }) => definition.startLine < start && end <= definition.endLine);
    const signature = symbol === undefined ? name : `${name} -> ${symbol}`;
    const definition = {
      name,
      kind: "function",
      symbol: formatSegment({ name }),
      signature,
      startLine: start,
      endLine: end,
    } as const;
    return [{ definition, depth: around ? around.depth + 1 : 0, routes: [name] }];
  });
  return added.length > 0
    ? [...listed, ...added].sort((a, b) => a.definition.startLine - b.definition.startLine)
    : listed;
}
