/** TypeScript and JavaScript: which code runs as a module loads. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { holderOf } from "./loading.ts";
import type { ParsedSource } from "./move.ts";
import { isDirective } from "./node-imports.ts";
import { ancestorOf, childOf, descendants, nodesAt, partsOf } from "./nodes.ts";

const FUNCTIONS = [
  "function_declaration",
  "generator_function_declaration",
  "function_expression",
  "generator_function",
  "arrow_function",
  "method_definition",
];
const TYPE_PLACES = [
  "type_annotation",
  "type_arguments",
  "type_parameters",
  "interface_declaration",
  "type_alias_declaration",
  "implements_clause",
  "type_query",
  "nested_type_identifier",
];
const ONLY_AS_PROGRAM = /^if\s*\(.*\b(?:require|import\.meta)\.main\b/;

export function isInType(root: SyntaxNode, at: number): boolean {
  return nodesAt(root, at).some(({ kind }) => kind === "type_identifier" || TYPE_PLACES.includes(kind));
}

/** Whether the code at an offset waits for a call, and does not run as the module loads. */
export function isDeferred(root: SyntaxNode, at: number): boolean {
  const nodes = nodesAt(root, at);
  const isCalledAtOnce = (node: SyntaxNode): boolean =>
    node.parent?.kind === "parenthesized_expression" && ancestorOf(node, ...FUNCTIONS) === undefined;
  const isField = (node: SyntaxNode): boolean => node.kind === "public_field_definition" && !childOf(node, "static");
  if (
    nodes.some(({ kind }) => kind === "decorator" || kind === "computed_property_name") &&
    nodes.filter(({ kind }) => FUNCTIONS.includes(kind)).length < 2
  )
    return isInType(root, at);
  return (
    isInType(root, at) ||
    nodes.some(
      (node) =>
        node.kind === "export_clause" || isField(node) || (FUNCTIONS.includes(node.kind) && !isCalledAtOnce(node)),
    )
  );
}

/** `import "./polyfill"`. */
export function bareImports({ root }: ParsedSource): SyntaxNode[] {
  return partsOf(root).filter(
    (node) => node.kind === "import_statement" && !childOf(node, "import_clause", "import_require_clause"),
  );
}

/** The statements that run as the module loads, and neither define nor export anything. */
export function effectsOf(source: ParsedSource): SyntaxNode[] {
  const statements = partsOf(source.root)
    .filter(({ text }) => !ONLY_AS_PROGRAM.test(text))
    .flatMap((node) => descendants(node, "expression_statement"))
    .filter((node) => !isDirective(node) && !childOf(node, "internal_module") && !ancestorOf(node, ...FUNCTIONS))
    .filter((node) => !["module", "exports"].includes(holderOf(node) ?? ""));
  return [...statements, ...bareImports(source)];
}
