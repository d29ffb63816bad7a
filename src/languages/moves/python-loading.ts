/** Python: which code runs as a module loads. */
import { walk } from "../../analysis/walk.ts";
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { GraphNode } from "../../model/graph.ts";
import type { MoveProject, ParsedSource } from "./move.ts";
import { ancestorOf, childOf, descendants, nodesAt, partsOf } from "./nodes.ts";

/** What these offer only makes a value, and registers it nowhere. */
export const INERT_MODULES =
  /^(?:abc|attrs?|collections|contextlib|dataclasses|enum|functools|re|typing(?:_extensions)?)\b/;
/** How a class comes to know its subclasses. */
const COLLECTS_SUBCLASSES = /\b(?:__init_subclass__|metaclass\s*=(?!\s*(?:abc\.)?ABCMeta))/;
export const LAZY_ANNOTATIONS = /\bannotations\b/;

export function futureOf({ root }: ParsedSource): string {
  return childOf(root, "future_import_statement")?.text ?? "";
}

export function isDeferred(source: ParsedSource, at: number): boolean {
  const nodes = nodesAt(source.root, at);
  const isLazy = nodes.some(
    ({ kind }) => kind === "string" || (kind === "type" && LAZY_ANNOTATIONS.test(futureOf(source))),
  );
  return (
    isLazy ||
    nodes.some(({ kind, parent }) => kind === "lambda" || (kind === "block" && parent?.kind === "function_definition"))
  );
}

export function isMainGuard({ text }: SyntaxNode): boolean {
  return /^if __name__\b/.test(text);
}

/** `table[key] = 1` or `save.alters_data = True`. */
export function setsMember(statement: SyntaxNode): boolean {
  const [target] = partsOf(childOf(statement, "assignment", "augmented_assignment"));
  return target?.kind === "attribute" || target?.kind === "subscript";
}

/** The statements that run as the module loads, and define nothing. */
export function effectsOf({ root }: ParsedSource): SyntaxNode[] {
  return partsOf(root)
    .filter((node) => !isMainGuard(node))
    .flatMap((node) => descendants(node, "expression_statement"))
    .filter((node) => childOf(node, "call") !== undefined || setsMember(node))
    .filter((node) => !ancestorOf(node, "function_definition", "class_definition"));
}

/** Whether defining one of these classes makes it known to a base, as with the plugins of a registry. */
export async function joinsRegistry(project: MoveProject, classes: readonly GraphNode[]): Promise<boolean> {
  const { graph } = project;
  const upwards = { direction: "outgoing", depth: Infinity } as const;
  for await (const { arrivals } of walk(graph, classes, { ...upwards, follows: ({ kind }) => kind === "inherits" })) {
    for (const { file, name, definition } of arrivals.keys()) {
      const code = definition ? (graph.text(file)?.slice(definition.start, definition.end) ?? "") : "";
      if (COLLECTS_SUBCLASSES.test(code) || code.includes(".__subclasses__")) return true;
      if (project.holding([`${name}.__subclasses__`]).length > 0) return true;
    }
  }
  return false;
}
