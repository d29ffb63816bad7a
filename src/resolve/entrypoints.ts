/** Whether a node is a way into the program: one that rules declare, or part of a library's public interface. */
import { stemOf } from "../languages/modules/system.ts";
import type { EntryKind, GraphNode } from "../model/graph.ts";
import { isCallable } from "../model/outline.ts";
import { memberOf } from "./members.ts";
import { nodeOf, type ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { meaningOf } from "./targets.ts";
import { placeAt, type Value } from "./values.ts";

const HIDDEN_MEMBER = /^(?:private|protected)\b|^[#_]/;

function isExported(r: Resolver, node: GraphNode, file: ParsedFile): boolean {
  const isIt = (value: Value): boolean =>
    meaningOf(r, value, "value").bindings.some((binding) => nodeOf(binding) === node);
  const exports = (module: Value): boolean =>
    isIt(module) || [node.name, "default"].some((name) => isIt(memberOf(r, module, name, "value", file)));
  const stem = stemOf(file.path);
  const publicFiles = file.modules.publicFiles?.(file.path) ?? [];
  return (publicFiles.length > 0 ? publicFiles : [file.path]).some((path) => {
    const entry = r.project.file(path);
    // A package may also export a whole module under that module's name.
    return (
      entry &&
      (exports({ is: "module", file: entry }) ||
        entry.exported(stem).some(({ expr, at }) => exports(r.value(expr, placeAt(entry, at)))))
    );
  });
}

function isPublic(r: Resolver, node: GraphNode, file: ParsedFile): boolean {
  const { definition, parent } = node;
  if (!definition || !parent) return true;
  if (definition.local) return false;
  const pattern = file.language.public;
  if (pattern !== undefined) {
    const open =
      node.kind === "namespace" || parent.kind === "interface" || new RegExp(pattern, "u").test(definition.signature);
    return open && isPublic(r, parent, file);
  }
  if (parent.kind === "file") return r.memo.get("public", node, false, () => isExported(r, node, file));
  return !HIDDEN_MEMBER.test(definition.signature) && isPublic(r, parent, file);
}

export function isMarkedEntry(r: Resolver, node: GraphNode, file: ParsedFile): boolean {
  const marked = r.memo.get("marked", file, undefined, () => {
    const marks = file.facts.marks.filter(({ as, files }) => as === "entry" && file.pathIsIn(files));
    return new Set(marks.map(({ definition }) => file.node(definition)));
  });
  return marked?.has(node) === true;
}

/** `isRegistered` tells whether another site names the node as a handler, which may take a search. */
export function entryKindOf(
  r: Resolver,
  node: GraphNode,
  file: ParsedFile,
  isRegistered: (node: GraphNode) => boolean,
): EntryKind | undefined {
  if (node.test) return undefined;
  if (isMarkedEntry(r, node, file)) return "declared";
  const runs = isCallable(node.kind) || node.kind === "class" || node.kind === "variable";
  if (runs && isRegistered(node)) return "declared";
  const offered = isCallable(node.kind)
    ? node.parent?.kind !== "interface"
    : runs && file.language.public === undefined;
  return offered && isPublic(r, node, file) ? "export" : undefined;
}

function isPublished(r: Resolver, node: GraphNode, file: ParsedFile): boolean {
  if (node.parent?.parent) return isPublished(r, node.parent, file);
  return (file.modules.publicFiles?.(file.path).length ?? 0) > 0 && isExported(r, node, file);
}

/**
 * The ids of a project's entrypoints. In a program nearly every function is public and few are meant for outside use, so where
 * a language has declared entrypoints, an export counts only if its package's own entry file offers it.
 */
export function entrypointsOf(
  r: Resolver,
  files: IteratorObject<ParsedFile>,
  registered: ReadonlySet<string | undefined>,
): string[] {
  const programs = new Set<string>();
  const found = files.flatMap((file) =>
    file.nodes.flatMap((node) => {
      const { family } = file.language;
      const kind = entryKindOf(r, node, file, ({ id }) => registered.has(id));
      if (kind === "declared") programs.add(family);
      return kind ? [{ id: node.id, family, isMeant: kind === "declared" || isPublished(r, node, file) }] : [];
    }),
  );
  return found.toArray().flatMap(({ id, family, isMeant }) => (isMeant || !programs.has(family) ? id : []));
}
