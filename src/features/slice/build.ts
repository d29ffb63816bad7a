/**
 * Builds a packet: finds the anchors, lets the mode plan what to add, and fits that to the budget.
 *
 * The same request on the same files gives the same bytes. `packetText` in
 * `render.ts` prints them.
 */
import { peekTag, tagShown } from "../../edit/snapshots.ts";
import { openGraph, type Graph } from "../../graph/graph.ts";
import { expandAddresses } from "../../host/fs/addresses.ts";
import { diskTree } from "../../host/fs/tree.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { language, languageIndex } from "../../languages/registry.ts";
import { KerfError, type ErrorCode } from "../../model/errors.ts";
import type { GraphNode } from "../../model/graph.ts";
import { abridge } from "./abridge.ts";
import { anchorAt, exactLinesAnchor, refuseOutside, type Anchor, type Slicer } from "./anchors.ts";
import { planEntrypoints } from "./entrypoints.ts";
import { fitPacket } from "./fit.ts";
import { joinPlans } from "./join.ts";
import { rowsOf, type Packet, type Selection, type SliceMode, type SliceRequest } from "./packet.ts";
import { planPath } from "./paths.ts";
import type { PacketPlan } from "./plan.ts";
import { planNeighborhood, planReach } from "./reach.ts";
import { namesIn, readersOf } from "./reads.ts";
import { withCount } from "./render.ts";
import { affordable, planAnchors, planRequests, type RequestPlan } from "./required.ts";
import { routesOfAnchors } from "./routes.ts";
import { Units, type Source } from "./units.ts";
import { depthWarning, gapWarnings } from "./warnings.ts";

/** A language that extends another and is a template, or has no name but its one file extension, so users count it as that other. */
function isDialect(name: string, of: readonly string[]): boolean {
  const { extends: base, extensions, syntax } = language(name);
  return base !== undefined && of.includes(base) && (syntax.template !== undefined || extensions.join() === name);
}

/** The languages that it names, with their dialects; `undefined` for all. */
function chosenLanguages(value: string): string[] | undefined {
  const names = value.split(",").map((name) => name.trim().toLowerCase());
  if (names.join() === "auto") return undefined;
  return [...names, ...Object.keys(languageIndex().graph).filter((name) => isDialect(name, names))];
}

function checkSomeLanguage({ languages }: Graph, chosen: string): void {
  if (languages.length > 0) return;
  const wanted = chosen === "auto" ? "a language that kerf can analyse" : chosen;
  throw new KerfError("no_supported_languages", `the root holds no file in ${wanted}`, {
    hint: "Check --root and --language; kerf read takes any file",
  });
}

const DEFAULT_DEPTH: Record<SliceMode, number> = {
  neighborhood: 1,
  upstream: 3,
  downstream: 3,
  path: 20,
  entrypoint: 20,
};

function checkRequest({ addresses, lineRanges, mode, peer, depth, entrypoints }: SliceRequest): void {
  if (addresses.length + lineRanges.length === 0) {
    throw new KerfError("missing_anchor", "there is nothing to slice around", {
      hint: "Give --symbol SYMBOL or --line-range FILE:START-END",
    });
  }
  if (mode === "neighborhood" && (depth ?? 1) !== 1) {
    throw new KerfError("invalid_depth", `a neighborhood has depth 1, not ${depth}`, {
      hint: "Go further with --mode upstream or --mode downstream",
    });
  }
  if (mode === "path" && peer === undefined) {
    throw new KerfError("invalid_path_request", "path mode needs a peer", { hint: "Add --peer SYMBOL" });
  }
  if (mode !== "path" && peer !== undefined) {
    throw new KerfError("unexpected_peer", `${mode} mode takes no peer`, { hint: "Add --mode path, or drop --peer" });
  }
  if (mode !== "entrypoint" && entrypoints.length > 0) {
    throw new KerfError("invalid_argument", `${mode} mode takes no entrypoints`, {
      hint: "Add --mode entrypoint, or drop --entrypoint",
    });
  }
}

/** In the order given, and each once. */
async function anchorsOf(
  slicer: Slicer,
  addresses: readonly string[],
  ranges: readonly string[] = [],
): Promise<Anchor[]> {
  const anchors: Anchor[] = [];
  for (const address of expandAddresses(slicer.workspace, addresses)) anchors.push(await anchorAt(slicer, address));
  for (const range of expandAddresses(slicer.workspace, ranges)) anchors.push(await exactLinesAnchor(slicer, range));
  return [...new Map(anchors.map((anchor) => [anchor.address, anchor])).values()];
}

const NOT_FOUND: readonly ErrorCode[] = ["path_not_found", "entrypoint_path_not_found", "no_entrypoints"];

interface ModeRequest {
  mode: SliceMode;
  depth: number;
  anchors: Anchor[];
  peer?: Anchor;
  entrypoints: GraphNode[];
}

async function planMode(slicer: Slicer, { mode, depth, anchors, peer, entrypoints }: ModeRequest): Promise<PacketPlan> {
  if (mode === "downstream" || mode === "path") anchors.forEach(refuseOutside);
  if (mode === "neighborhood") return planNeighborhood(slicer, anchors);
  if (mode === "upstream" || mode === "downstream") {
    const plan = await planReach(slicer, anchors, { direction: mode === "upstream" ? "incoming" : "outgoing", depth });
    if (await plan.isCut()) slicer.warnings.push(depthWarning(depth));
    return plan;
  }
  const outside = [...anchors, ...(peer ? [peer] : [])].filter(({ node }) => !node);
  const [from, ...others] = anchors.filter(({ node }) => node);
  if (!from || (peer && !peer.node)) {
    throw new KerfError("no_source", `${outside[0]?.address} is outside the code graph, so no path has an end there`, {
      hint: "Give a symbol, or lines of a source file",
    });
  }
  if (!peer) return planEntrypoints(slicer, [from, ...others], { depth, added: new Set(entrypoints) });
  if (others.every(({ node }) => node === from.node)) return planPath(slicer, from, peer, depth);
  throw new KerfError("invalid_path_request", `path mode takes one anchor, not ${others.length + 1}`, {
    hint: "Give one --symbol or --line-range, and the other end as --peer",
  });
}

/** That no path was found says nothing if the search was cut short. */
async function rethrow({ graph }: Slicer, error: unknown): Promise<never> {
  const isUnfound = error instanceof KerfError && NOT_FOUND.includes(error.code);
  const late = isUnfound ? (await graph.gaps([], [])).find(({ isLate }) => isLate) : undefined;
  throw late ? new KerfError("timeout", `no path was found, but ${late.message}`) : error;
}

/** Stores what was shown, so that `kerf write` takes the packet's tags. */
function withStoredTags({ workspace, units }: Slicer, packet: Packet): Packet {
  const slices = [...Map.groupBy(packet.slices, ({ file }) => file)].flatMap(([file, its]) => {
    const shown = its.flatMap(rowsOf).map(({ line }) => ({ start: line, end: line }));
    const tag = tagShown(workspace, file, units.source(file).bytes, shown);
    return its.map((slice) => ({ ...slice, tag }));
  });
  return { ...packet, slices };
}

export async function buildPacket(workspace: Workspace, request: SliceRequest): Promise<Packet> {
  checkRequest(request);
  const { mode, language, budget, format, depth = DEFAULT_DEPTH[mode] } = request;
  const tree = diskTree(workspace.root);
  const graph = openGraph(tree, {
    languages: chosenLanguages(language),
    queries: request.addresses,
    limits: { tokens: budget },
  });
  const slicer: Slicer = {
    workspace,
    graph,
    units: new Units(graph),
    warnings: [],
    isAbridged: request.abridged === true,
  };
  // Telling the languages may have to wait for the catalog, which is made while the anchors are parsed.
  const anchors = await anchorsOf(slicer, request.addresses, request.lineRanges).finally(() =>
    checkSomeLanguage(graph, language),
  );
  const peer = request.peer === undefined ? undefined : await anchorAt(slicer, request.peer);
  const entrypoints: GraphNode[] = [];
  for (const name of request.entrypoints) entrypoints.push(await graph.find(workspace, name));
  const requests = await planRequests(slicer, request.expanded ?? [], tree.files);
  const asked = [planAnchors(slicer, anchors, "anchor"), planAnchors(slicer, peer ? [peer] : [], "peer")];
  const [around] = await Promise.all([
    planMode(slicer, { mode, depth, anchors, peer, entrypoints }).catch((error: unknown) => rethrow(slicer, error)),
    namesIn(slicer, readersOf(slicer, asked)),
  ]);
  const selectionWith = (met: readonly RequestPlan[]): Selection => ({
    target_dir: ".",
    language,
    detected_languages: [...graph.languages],
    mode,
    depth,
    anchors: [...new Set(anchors.flatMap(({ node }) => node?.id ?? []))],
    peer: peer?.address ?? null,
    line_ranges: anchors.filter(({ lines }) => lines).map(({ address }) => address),
    expanded: met.map(({ label }) => label),
    ...(entrypoints.length > 0 ? { entrypoints: entrypoints.map(({ id }) => id) } : {}),
  });
  const tags = new Map<Source, string | null>();
  const tagOf = (source: Source): string | null =>
    tags.getOrInsertComputed(source, () => peekTag(workspace.root, source.path, source.bytes));
  const frame = { budget, format, tagOf };
  // In entrypoint mode a handler's route is part of its path.
  const handlers = mode === "entrypoint" ? [] : anchors.flatMap(({ node }) => node ?? []);
  const routes = await routesOfAnchors(slicer, handlers, mode === "neighborhood");
  const met = await affordable(slicer, requests, (some) => {
    const plans = [...asked, ...some, around];
    const plan = {
      mandatory: plans.flatMap((it) => it.mandatory),
      optional: [],
      edges: plans.flatMap((it) => it.edges),
    };
    fitPacket({ ...frame, selection: selectionWith(some), plan, warnings: slicer.warnings, fileWarnings: new Map() });
  });
  const plan = await joinPlans(slicer, [...asked, ...met], { around, routes });
  const names = [...anchors, ...(peer ? [peer] : [])].flatMap(({ node }) =>
    node && node.kind !== "file" ? [node.name] : [],
  );
  const gaps = await gapWarnings(graph, plan, names);
  const warnings = [...new Set([...gaps.always, ...slicer.warnings])];
  const fitted = fitPacket({ ...frame, selection: selectionWith(met), plan, warnings, fileWarnings: gaps.byFile });
  const kept = request.abridged ? await abridge(graph, slicer.units, fitted, plan.edges) : fitted;
  const packet = withCount(withStoredTags(slicer, kept), format);
  if (packet.budget.used_estimated_tokens <= budget) return packet;
  throw new KerfError("stale_source", "another process took a tag while the packet was being made", {
    hint: "Run the command again",
  });
}
