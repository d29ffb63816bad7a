/** The parts of a packet that were asked for by name: the anchors, the peer, and a worker's requests. */
import { tryLocateAddress, tryLocateName } from "../../host/fs/addresses.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { isOutside, type GraphNode } from "../../model/graph.ts";
import { isSecretFile } from "../../text/secrets.ts";
import { clip } from "../../text/strings.ts";
import { anchorAt, refuseOutside, type Anchor, type Slicer } from "./anchors.ts";
import { readerOf, type PacketPlan, type UnitGroup } from "./plan.ts";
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
    const nodes = node && !isOutside(node) ? [node] : [];
    if (lines) return { units: [{ ...lines, symbol: node?.id, reason: `${reason} lines` }], nodes };
    const own = nodes.flatMap((it) => (units.isContainer(it) ? units.header(it, reason) : [units.whole(it, reason)]));
    return { units: own, nodes };
  });
  const optional = anchors.flatMap(({ node, lines }) =>
    node && !lines && units.isContainer(node) ? membersOf(slicer, node) : [],
  );
  // The members of a class or a file may fill the packet by themselves, so what they read is not looked for.
  const readers = anchors.flatMap(({ node, lines }) => {
    if (node && lines) return [{ file: node.file, start: lines.start, end: lines.end }];
    return node?.definition && !units.isContainer(node) ? [readerOf(node)] : [];
  });
  return { mandatory, optional, edges: [], readers };
}

const MAX_QUOTED = 160;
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

/** The plan for one of a worker's requests, with the label that `selection.expanded` gives it. */
export interface RequestPlan extends PacketPlan {
  label: string;
}

async function planRequest(slicer: Slicer, request: string, listed: readonly string[]): Promise<RequestPlan> {
  const [, role, subject = request] = RELATIVES.exec(request) ?? [];
  // Models like to write a name as code, or as a call.
  const address = subject.replace(/^`(.+)`$/s, "$1").replace(/\(\)$/, "");
  refuseUnlisted(slicer, address, listed);
  const anchor = await anchorAt(slicer, address);
  if (role?.toLowerCase() !== "caller") refuseOutside(anchor);
  const own = planAnchors(slicer, [anchor], "requested");
  if (role === undefined) return { ...own, label: anchor.address };
  const label = `${role.toLowerCase()}s of ${anchor.address}`;
  const direction = role.toLowerCase() === "caller" ? "incoming" : "outgoing";
  const { optional, edges } = await planReach(slicer, [anchor], { direction, depth: 1 });
  const relatives = optional.filter(({ spare }) => !spare);
  if (relatives.length === 0) slicer.warnings.push(`there are no known ${label}`);
  return { mandatory: relatives, optional: [...own.mandatory, ...optional.filter(({ spare }) => spare)], edges, label };
}

/** A request that cannot be met is a warning. When none can be, the first one's error is thrown. */
async function meetEach<Request>(
  { warnings }: Slicer,
  requests: ReadonlyMap<string, Request>,
  meet: (request: Request, met: readonly RequestPlan[]) => RequestPlan | Promise<RequestPlan>,
): Promise<RequestPlan[]> {
  const met: RequestPlan[] = [];
  const errors: KerfError[] = [];
  for (const [name, request] of requests) {
    try {
      met.push(await meet(request, met));
    } catch (error) {
      if (!(error instanceof KerfError)) throw error;
      errors.push(error);
      warnings.push(`${JSON.stringify(clip(name, MAX_QUOTED))} was not added: ${clip(error.message, MAX_QUOTED)}`);
    }
  }
  if (errors[0] && met.length === 0) throw errors[0];
  return met;
}

export function planRequests(
  slicer: Slicer,
  requests: readonly string[],
  listed: readonly string[],
): Promise<RequestPlan[]> {
  const named = new Map(requests.map((request) => [request, request]));
  return meetEach(slicer, named, (request) => planRequest(slicer, request, listed));
}

/** The requests that fit, earlier ones first. `check` throws if these do not. Of many callers, some may still fit. */
export function affordable(
  slicer: Slicer,
  plans: readonly RequestPlan[],
  check: (plans: readonly RequestPlan[]) => void,
): Promise<RequestPlan[]> {
  return meetEach(slicer, new Map(plans.map((plan) => [plan.label, plan])), (plan, met) => {
    try {
      check([...met, plan]);
      return plan;
    } catch (error) {
      if (!(error instanceof KerfError) || plan.mandatory.length < 2) throw error;
      return { ...plan, mandatory: [], optional: [...plan.mandatory, ...plan.optional] };
    }
  });
}
