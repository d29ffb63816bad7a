/** The answers that take in a whole tree or a whole folder. Each is made as it is taken, and none is kept. */
import type { Sources } from "../index/sources.ts";
import type { Edge, Gap, GraphNode } from "../model/graph.ts";
import type { SiteEdge } from "../resolve/edges.ts";
import { entrypointsOf } from "../resolve/entrypoints.ts";
import type { ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { EdgeIndex } from "./edge-index.ts";
import type { FrameworkEdges } from "./framework-edges.ts";
import { gapsOf } from "./gaps.ts";
import type { Leads } from "./leads.ts";
import type { Loader } from "./loader.ts";
import type { Passes } from "./passes.ts";

interface GraphParts {
  sources: Sources;
  loader: Loader;
  passes: Passes;
  resolver: Resolver;
  leads: Leads;
  edges: EdgeIndex;
  framework: FrameworkEdges;
}

export interface WholeGraph {
  /** The syntax errors and skipped files. */
  gaps: Gap[];
  nodes: IteratorObject<GraphNode>;
  edges: IteratorObject<Edge>;
  /** Their ids, which can be taken after the edges. */
  entrypoints: IteratorObject<string>;
}

export interface WholeOptions {
  /** The calls of fields and parameters lead to what is put into those. */
  withCallbacks?: boolean;
  /** The edges that start in test files are left out. */
  withoutTests?: boolean;
}

function isTest(file: ParsedFile): boolean {
  return file.ownNode.test;
}

export async function wholeGraph(
  parts: GraphParts,
  { withCallbacks, withoutTests }: WholeOptions,
): Promise<WholeGraph> {
  const { sources, loader, passes, resolver, framework } = parts;
  const gaps: Gap[] = [];
  const registered = new Set<string | undefined>();
  async function* everyFile(): AsyncGenerator<ParsedFile> {
    for await (const file of passes.parsing(sources.paths)) {
      file.unpackDeclarations();
      gaps.push(...gapsOf(file));
      yield file;
    }
  }
  function* edges(): Generator<Edge, undefined> {
    for (const file of passes.each(sources.paths.values().filter((path) => loader.hasTimeFor(path)))) {
      if (withoutTests && isTest(file)) continue;
      const own: SiteEdge[] = framework.outgoing(file);
      for (const { entry, target } of own) if (entry) registered.add(target?.id);
      if (withCallbacks) framework.callbacks.note(file, own);
      yield* own;
    }
    yield* framework.callbacks.all((paths) => passes.each(paths));
  }
  function* entrypoints(): Generator<string, undefined> {
    yield* entrypointsOf(resolver, passes.each(sources.paths), registered);
  }
  await loader.declarers.learn(everyFile());
  if (loader.round > 0) (await import("../index/pool.ts")).stopIdleParsers();
  const nodes = passes.each(sources.paths).flatMap((file) => file.nodes);
  return { gaps, nodes, edges: edges(), entrypoints: entrypoints() };
}

export async function* edgesInto(parts: GraphParts, paths: readonly string[]): AsyncGenerator<Edge[]> {
  const { loader, passes, leads, edges } = parts;
  const importers = new Set<string>();
  /** For each name that the files offer, the one that does, or `""` where several do. */
  const offering = new Map<string, string>();
  for await (const file of passes.parsing(paths)) {
    // With its own files still to be parsed, there would be no time for others.
    if (loader.late.size === 0 && loader.hasTimeFor(file.path))
      for (const path of leads.importers(file)) importers.add(path);
    file.unpackDeclarations();
    for (const [name, bindings] of file.declared.all())
      if (bindings.some((each) => !each.private && each.kind !== "field"))
        offering.set(name, offering.has(name) ? "" : file.path);
  }
  const inside = new Set(paths);
  const edgesFrom = (user: ParsedFile): Edge[] =>
    !isTest(user) && loader.hasTimeFor(user.path)
      ? edges.byNames(user, (name) => (offering.get(name) ?? user.path) !== user.path)
      : [];
  const users = inside.union(new Set(loader.holders.importersAmong([...importers].sort())));
  for await (const batch of passes.batches([...users])) {
    const found = await loader.settle(() => loader.files(batch).flatMap(edgesFrom));
    yield found.filter(({ target }) => target && inside.has(target.file));
    for (const path of batch) passes.finish(path);
  }
}
