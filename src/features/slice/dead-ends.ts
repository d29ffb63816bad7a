/**
 * Where a search for callers stops for a reason that can be named.
 *
 * A method that nothing in the project calls, and that implements an outside interface or bears a decorator, is most
 * likely run by a framework. The true path then goes on out of sight, and one that is guessed by name would mislead.
 */
import type { GraphNode } from "../../model/graph.ts";
import { isCallable } from "../../model/outline.ts";
import { clip } from "../../text/strings.ts";
import type { Slicer } from "./anchors.ts";
import type { PathFinder, Search, Visit } from "./search.ts";
import { someOf } from "./warnings.ts";

export interface DeadEnd {
  visit: Visit;
  /** What may run it: an outside base, or a decorator. */
  through: string;
}

const MAX_DECORATOR = 60;

/** `isEntry` tells the ends that need no explaining. */
export async function deadEndsOf(
  { graph }: Slicer,
  finder: PathFinder,
  { visits }: Search,
  isEntry: (node: GraphNode) => boolean,
): Promise<DeadEnd[]> {
  const ends: DeadEnd[] = [];
  for (const [node, visit] of visits) {
    if (!isCallable(node.kind) || !node.definition || node.test || isEntry(node)) continue;
    if (finder.edgesAt(node)?.some(({ source }) => !source.test) ?? true) continue;
    const base = (await graph.outsideBases(node, node.name)).find(({ name }) => name !== undefined);
    const through = base?.name ?? node.definition.decorators[0];
    if (through !== undefined) ends.push({ visit, through: clip(through, MAX_DECORATOR) });
  }
  return ends;
}

export function deadEndsText(ends: readonly DeadEnd[]): string {
  const named = ends.map(({ visit, through }) => `${visit.node.id} (${through})`);
  return `the search stopped at what only outside code seems to call: ${someOf(named, 3)}`;
}
