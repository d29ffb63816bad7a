/** TypeScript and JavaScript: how a file offers its own top-level names. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { ParsedSource } from "./move.ts";
import { childOf, descendants, partsOf } from "./nodes.ts";
import { nodeImports } from "./node-imports.ts";

export const TYPE_STATEMENTS = ["interface_declaration", "type_alias_declaration"];

/** `a` in `export { a }` or in `module.exports = { a }`. */
export interface ListedExport {
  name: string;
  node: SyntaxNode;
  list: SyntaxNode;
}

/** The object in `module.exports = { … }`. */
export function exportedObject({ root }: ParsedSource): SyntaxNode | undefined {
  const assignments = partsOf(root).map((statement) => childOf(statement, "assignment_expression"));
  return childOf(
    assignments.find((node) => partsOf(node)[0]?.text === "module.exports"),
    "object",
  );
}

export function isCommonJs(source: ParsedSource): boolean {
  if (childOf(source.root, "import_statement", "export_statement")) return false;
  return (
    nodeImports(source).length > 0 ||
    descendants(source.root, "identifier", "property_identifier").some(({ text }) => text === "exports")
  );
}

/** Those that are offered under their own names. */
export function listedExports(source: ParsedSource): ListedExport[] {
  const clauses = partsOf(source.root).flatMap((statement) =>
    childOf(statement, "from") ? [] : (childOf(statement, "export_clause") ?? []),
  );
  return [...clauses, ...[exportedObject(source) ?? []].flat()].flatMap((list) =>
    partsOf(list).flatMap((node) => {
      const names =
        node.kind === "shorthand_property_identifier"
          ? [node]
          : ["pair", "export_specifier"].includes(node.kind)
            ? partsOf(node)
            : [];
      return names[0] && names.every(({ text }) => text === names[0]?.text)
        ? [{ name: names[0].text, node, list }]
        : [];
    }),
  );
}

/** The declaration inside `export` and `declare`. */
export function declarationIn(statement: SyntaxNode): SyntaxNode {
  const inner = ["export_statement", "ambient_declaration"].includes(statement.kind)
    ? partsOf(statement).at(-1)
    : undefined;
  return inner ? declarationIn(inner) : statement;
}
