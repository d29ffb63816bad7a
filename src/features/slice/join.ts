/** Joins the plans of a packet's parts into one, in the order in which they get room. */
import type { GraphNode } from "../../model/graph.ts";
import { isCallable } from "../../model/outline.ts";
import type { Slicer } from "./anchors.ts";
import type { PacketPlan, UnitGroup } from "./plan.ts";
import { planReads, readersOf } from "./reads.ts";
import type { RouteGroups } from "./routes.ts";
import type { Unit } from "./units.ts";

/** A header that is no longer than this is a bare declaration. */
const BARE_HEADER_LINES = 2;

/** The headers of what encloses these groups, innermost first. A function has none: it would be half a function. */
function headersAround(groups: readonly UnitGroup[], headerOf: (container: GraphNode) => Unit[]): UnitGroup[] {
  return [...new Set(groups.flatMap(({ nodes }) => nodes))].flatMap((node) => {
    const headers: UnitGroup[] = [];
    for (let outer = node.parent; outer?.definition; outer = outer.parent)
      if (!isCallable(outer.kind)) headers.push({ units: headerOf(outer), nodes: [], after: node.id });
    return headers;
  });
}

/** A neighbour's id names its type already, so that is not named again, and a bare declaration is not worth a slice. */
function neighbourHeader({ units }: Slicer, container: GraphNode): Unit[] {
  const isDecorated = Boolean(container.definition?.decorators.length);
  return units
    .header(container, "header")
    .filter(({ start, end }) => isDecorated || end - start >= BARE_HEADER_LINES)
    .map((unit) => ({ ...unit, symbol: undefined }));
}

/** What guards a handler comes after the code that it is surely tied to, and before its tests and the guesses. */
function withRoutes({ optional }: PacketPlan, { lines, definitions }: RouteGroups): UnitGroup[] {
  const minor = optional.findIndex((group) => group.minor);
  return [...lines, ...optional.toSpliced(minor < 0 ? optional.length : minor, 0, ...definitions)];
}

/** What was asked for, what that reads and what the mode adds. */
export async function joinPlans(
  slicer: Slicer,
  required: readonly PacketPlan[],
  { around, routes }: { around: PacketPlan; routes: RouteGroups },
): Promise<PacketPlan> {
  const mandatory = [...required, around].flatMap((part) => part.mandatory);
  const reached = new Set(around.edges.flatMap(({ source, target }) => [source, target]));
  const readsOf = (plans: readonly PacketPlan[]): Promise<UnitGroup[]> =>
    planReads(slicer, readersOf(slicer, plans), reached);
  const [members, neighbours] = [required.flatMap(({ optional }) => optional), withRoutes(around, routes)];
  return {
    mandatory,
    optional: [
      ...headersAround(mandatory, (container) => slicer.units.header(container, "header")),
      ...(await readsOf(required)),
      // Other paths are what a path mode is asked for, so they come before the members of a class anchor.
      ...(around.mandatory.length > 0 ? [...neighbours, ...members] : [...members, ...neighbours]),
      ...(await readsOf([around])).map((group) => ({ ...group, spare: true })),
      ...headersAround(neighbours, (container) => neighbourHeader(slicer, container)).map((group) => ({
        ...group,
        spare: true,
      })),
    ],
    edges: [...required, around].flatMap(({ edges }) => edges),
  };
}
