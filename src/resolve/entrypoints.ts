/** Whether a node is a way into the program: one that rules declare, or part of a library's public interface. */
import { nameOf } from "../languages/modules/system.ts";
import type { EntryKind, GraphNode } from "../model/graph.ts";
import { isCallable } from "../model/outline.ts";
import { memberOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { meaningOf } from "./targets.ts";
import { nodeOf, type Unit } from "./unit.ts";
import { placeAt, type Value } from "./values.ts";

const HIDDEN_MEMBER = /^(?:private|protected)\b|^[#_]/;

function isExported(r: Resolver, node: GraphNode, unit: Unit): boolean {
  const isIt = (value: Value): boolean => meaningOf(r, value, "value").decls.some((decl) => nodeOf(decl) === node);
  const exports = (module: Value): boolean =>
    isIt(module) || [node.name, "default"].some((name) => isIt(memberOf(r, module, name, "value", unit)));
  const stem = nameOf(unit.path).replace(/\..*/, "");
  const publicFiles = unit.modules.publicFiles?.(unit.path) ?? [];
  return (publicFiles.length > 0 ? publicFiles : [unit.path]).some((path) => {
    const entry = r.project.unit(path);
    // A package may also export a whole module under that module's name.
    return (
      entry &&
      (exports({ is: "module", unit: entry }) ||
        entry.exported(stem).some(({ expr, at }) => exports(r.value(expr, placeAt(entry, at)))))
    );
  });
}

function isPublic(r: Resolver, node: GraphNode, unit: Unit): boolean {
  const { definition, parent } = node;
  if (!definition || !parent) return true;
  if (definition.local) return false;
  const pattern = unit.language.public;
  if (pattern !== undefined) {
    const open =
      node.kind === "namespace" || parent.kind === "interface" || new RegExp(pattern, "u").test(definition.signature);
    return open && isPublic(r, parent, unit);
  }
  if (parent.kind === "file") return r.memo.get("public", node, false, () => isExported(r, node, unit));
  return !HIDDEN_MEMBER.test(definition.signature) && isPublic(r, parent, unit);
}

function markedNodes(r: Resolver, unit: Unit): ReadonlySet<GraphNode | undefined> | undefined {
  return r.memo.get("marked", unit, undefined, () => {
    const marks = unit.facts.marks.filter(({ as, files }) => as === "entry" && unit.pathIsIn(files));
    return new Set(marks.map(({ definition }) => unit.nodes[definition + 1]));
  });
}

/** `isRegistered` tells whether another site names the node as a handler, which may take a search. */
export function entryKindOf(
  r: Resolver,
  node: GraphNode,
  unit: Unit,
  isRegistered: (node: GraphNode) => boolean,
): EntryKind | undefined {
  if (node.test) return undefined;
  if (markedNodes(r, unit)?.has(node)) return "declared";
  const runs = isCallable(node.kind) || node.kind === "class" || node.kind === "variable";
  if (runs && isRegistered(node)) return "declared";
  const offered = isCallable(node.kind)
    ? node.parent?.kind !== "interface"
    : runs && unit.language.public === undefined;
  return offered && isPublic(r, node, unit) ? "export" : undefined;
}

function isPublished(r: Resolver, node: GraphNode, unit: Unit): boolean {
  if (node.parent?.parent) return isPublished(r, node.parent, unit);
  return (unit.modules.publicFiles?.(unit.path).length ?? 0) > 0 && isExported(r, node, unit);
}

/**
 * A project's entrypoints. In a program nearly every function is public and few are meant for outside use, so where
 * a language has declared entrypoints, an export counts only if its package's own entry file offers it.
 */
export function entrypointsOf(r: Resolver, units: readonly Unit[], registered: ReadonlySet<unknown>): GraphNode[] {
  const found = units.flatMap((unit) =>
    unit.nodes.flatMap((node) => {
      const kind = entryKindOf(r, node, unit, () => registered.has(node));
      return kind ? [{ node, unit, kind }] : [];
    }),
  );
  const programs = new Set(found.flatMap(({ kind, unit }) => (kind === "declared" ? [unit.language.family] : [])));
  return found
    .filter(
      ({ node, unit, kind }) =>
        kind === "declared" || !programs.has(unit.language.family) || isPublished(r, node, unit),
    )
    .map(({ node }) => node);
}
