/**
 * Finds the code that depends on a definition that a write changed or took away.
 *
 * Callers of a new signature are sought in the tree as the write leaves it.
 * What is gone can only be bound in the tree as it was, and those lines are then
 * carried forward, which drops the calls that the same write dealt with.
 */
import { openGraph } from "../../graph/graph.ts";
import { diskTree, type SourceTree } from "../../host/fs/tree.ts";
import { formatAddress } from "../../model/address.ts";
import type { Confidence } from "../../model/graph.ts";
import type { Definition } from "../../model/outline.ts";
import { carryRanges } from "../../text/line-diff.ts";
import { compareText } from "../../text/text.ts";
import type { FilePlan } from "./plan.ts";

export interface Suspect {
  plan: FilePlan;
  /** The new definition when its signature changed, else the old one. */
  definition: Definition;
  change: "signature" | "removed" | "moved";
}

export interface Caller {
  id: string;
  file: string;
  line: number;
  confidence: Confidence;
}

export interface Affected {
  id: string;
  change: Suspect["change"];
  callers: Caller[];
}

type Moment = "before" | "after";

/** The disk may hold either moment, as a dry run has written nothing, so both are laid over it. */
function treeAt(disk: SourceTree, plans: readonly FilePlan[], moment: Moment): SourceTree {
  const overlay = new Map(plans.flatMap(({ changes }) => changes.map((change) => [change.path, change[moment]])));
  const present = [...overlay].flatMap(([path, entry]) => (entry && !entry.link ? [path] : []));
  return {
    ...disk,
    files: [...disk.files.filter((path) => !overlay.has(path)), ...present].sort(compareText),
    read: (paths) =>
      paths.map((path) => {
        const entry = overlay.get(path);
        return entry ? Buffer.from(entry.bytes) : disk.read([path])[0];
      }),
  };
}

/** The graph knows a file by its real path, not by a link's. */
function pathAt({ changes, path }: FilePlan, moment: Moment): string {
  return changes.find((change) => change[moment] && !change[moment].link)?.path ?? path;
}

async function callersAt(
  disk: SourceTree,
  plans: readonly FilePlan[],
  suspects: readonly Suspect[],
  moment: Moment,
): Promise<Affected[]> {
  if (suspects.length === 0) return [];
  const graph = openGraph(treeAt(disk, plans, moment));
  const ids = new Map(suspects.map((one) => [formatAddress(pathAt(one.plan, moment), one.definition.symbol), one]));
  const nodes = await graph.nodesIn([...new Set(suspects.map(({ plan }) => pathAt(plan, moment)))]);
  const targets = nodes.filter(({ id }) => ids.has(id));
  const edges = Map.groupBy(await graph.incoming(targets), ({ target }) => target.id);
  const outdated = new Map(moment === "before" ? plans.map((plan) => [pathAt(plan, moment), plan]) : []);
  return targets.flatMap(({ id, file }) => {
    const change = ids.get(id)?.change ?? "removed";
    const callers = (edges.get(id) ?? []).flatMap(({ source, kind, line, confidence }): Caller[] => {
      const stillFits =
        (change === "signature" && kind === "type_uses") || (change === "moved" && source.file === file);
      if (kind === "contains" || stillFits) return [];
      const plan = outdated.get(source.file);
      if (!plan) return [{ id: source.id, file: source.file, line, confidence }];
      const [now] = plan.after ? carryRanges(plan.hunks, [{ start: line, end: line }]) : [];
      const path = pathAt(plan, "after");
      const id = source.definition ? formatAddress(path, source.definition.symbol) : path;
      return now ? [{ id, file: path, line: now.start, confidence }] : [];
    });
    const once = new Map(callers.map((caller) => [`${caller.line} ${caller.id}`, caller]));
    const guess = ({ confidence }: Caller): number => Number(confidence === "uncertain");
    const sorted = [...once.values()].sort(
      (a, b) => guess(a) - guess(b) || compareText(a.file, b.file) || a.line - b.line,
    );
    return sorted.length > 0 ? [{ id, change, callers: sorted }] : [];
  });
}

/** Only definitions that have callers are listed. */
export async function callersOf(
  root: string,
  plans: readonly FilePlan[],
  suspects: readonly Suspect[],
): Promise<Affected[]> {
  const disk = diskTree(root);
  const { before = [], after = [] } = Object.groupBy(suspects, ({ change }) =>
    change === "signature" ? "after" : "before",
  );
  return [...(await callersAt(disk, plans, after, "after")), ...(await callersAt(disk, plans, before, "before"))];
}
