/** The parts of a packet that were asked for by name: the anchors, the peer, and a worker's requests. */
import { tryLocateAddress, tryLocateName } from "../../host/fs/addresses.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { GraphNode } from "../../model/graph.ts";
import { isSecretFile } from "../../text/secrets.ts";
import { anchorAt, type Anchor, type Slicer } from "./anchors.ts";
import type { PacketPlan, UnitGroup } from "./plan.ts";
import { planReach } from "./reach.ts";

/** A container whole if that fits, since one slice costs less than many, and else member by member. */
function membersOf(slicer: Slicer, container: GraphNode): UnitGroup[] {
  const { units } = slicer;
  const members = units.members(container);
  const whole = [container, ...members].map((node) => units.whole(node, "member"));
  return [
    // With no members to stand for it, the rest of a long file must be counted when it is left out.
    { units: whole, nodes: [], spare: members.length > 0 },
    ...members.flatMap((member) =>
      units.isContainer(member)
        ? [{ units: units.header(member, "member"), nodes: [] }, ...membersOf(slicer, member)]
        : [{ units: [units.whole(member, "member")], nodes: [] }],
    ),
  ];
}

export function planAnchors(slicer: Slicer, anchors: readonly Anchor[], reason: string): PacketPlan {
  const { units } = slicer;
  const mandatory = anchors.map(({ node, lines }): UnitGroup => {
    const nodes = node ? [node] : [];
    if (lines) return { units: [{ ...lines, symbol: node?.id, reason: `${reason} lines` }], nodes };
    const own = nodes.flatMap((it) => (units.isContainer(it) ? units.header(it, reason) : [units.whole(it, reason)]));
    return { units: own, nodes };
  });
  const optional = anchors.flatMap(({ node, lines }) =>
    node && !lines && units.isContainer(node) ? membersOf(slicer, node) : [],
  );
  return { mandatory, optional, edges: [] };
}

const RELATIVES = /^(?:(?:all|the|direct)\s+)*(caller|callee)s?\s+of\s+(.+)$/is;

/** A worker may have been misled by the source that it read, so it cannot ask for an ignored file or a `.env`. */
function refuseUnlisted({ workspace }: Slicer, address: string, listed: readonly string[]): void {
  const { path = "", selector } = tryLocateAddress(workspace, address) ?? tryLocateName(workspace, address) ?? {};
  const isSecret = isSecretFile(path);
  if (!isSecret && (selector?.kind !== "lines" || listed.includes(path))) return;
  throw new KerfError(
    "cannot_expand",
    `the reply asks for ${formatPath(path)}, which ${isSecret ? "holds credentials" : "is not a listed file of the project"}`,
    {
      hint: "If the worker should see it, make a new packet that has it as a --line-range",
    },
  );
}

/** One plan per request, with the label that `selection.expanded` gives it. */
export async function planRequests(
  slicer: Slicer,
  requests: readonly string[],
  listed: readonly string[],
): Promise<(PacketPlan & { label: string })[]> {
  const plans = new Map<string, PacketPlan>();
  for (const request of requests) {
    const [, role, subject = request] = RELATIVES.exec(request) ?? [];
    // Models like to write a name as code, or as a call.
    const address = subject.replace(/^`(.+)`$/s, "$1").replace(/\(\)$/, "");
    refuseUnlisted(slicer, address, listed);
    const anchor = await anchorAt(slicer, address);
    if (role === undefined) {
      plans.set(anchor.address, planAnchors(slicer, [anchor], "requested"));
      continue;
    }
    const label = `${role.toLowerCase()}s of ${anchor.address}`;
    const direction = role.toLowerCase() === "caller" ? "incoming" : "outgoing";
    const { optional, edges } = await planReach(slicer, [anchor], { direction, depth: 1 });
    const relatives = optional.filter(({ spare }) => !spare);
    if (relatives.length === 0) slicer.warnings.push(`there are no known ${label}`);
    const subjectIfRoom = planAnchors(slicer, [anchor], "requested").mandatory;
    plans.set(label, {
      mandatory: relatives,
      optional: [...subjectIfRoom, ...optional.filter(({ spare }) => spare)],
      edges,
    });
  }
  return [...plans].map(([label, plan]) => ({ ...plan, label }));
}
