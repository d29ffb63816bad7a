/** TypeScript and JavaScript: how a file offers its own top-level names. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import type { BindingFact } from "../../model/facts.ts";
import { shellQuote } from "../../text/shell.ts";
import type { NodeSpelling } from "../modules/node-spelling.ts";
import { cannotMove, type MoveProject, type ParsedSource } from "./move.ts";
import { childOf, descendants, nodesAt, partsOf } from "./nodes.ts";
import { nodeImports } from "./node-imports.ts";
import { topLevelOf } from "./statements.ts";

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

/** Whether the file has `export { name as other }`. */
export function isExportedAsAnother({ root }: ParsedSource, name: string): boolean {
  return partsOf(root)
    .flatMap((statement) => (childOf(statement, "from") ? [] : partsOf(childOf(statement, "export_clause"))))
    .map(partsOf)
    .some(([own, alias]) => own?.text === name && alias !== undefined && alias.text !== name);
}

/** The declaration inside `export` and `declare`. */
export function declarationIn(statement: SyntaxNode): SyntaxNode {
  const inner = ["export_statement", "ambient_declaration"].includes(statement.kind)
    ? partsOf(statement).at(-1)
    : undefined;
  return inner ? declarationIn(inner) : statement;
}

/** Whether a file itself declares something that it exports under this name. */
function declaresExport(source: ParsedSource, name: string, top: ReadonlyMap<string, BindingFact[]>): boolean {
  const own = (top.get(name) ?? []).filter(({ kind }) => kind !== "import");
  const isExported = ({ at }: BindingFact): boolean => {
    const [, statement] = nodesAt(source.root, at);
    return statement?.kind === "export_statement" && !childOf(statement, "default");
  };
  return own.some(isExported) || (own.length > 0 && listedExports(source).some((each) => each.name === name));
}

/** Refuses new exports of a file if `export *` brings them together with a namesake, which they would hide or cancel. */
export async function checkStarExports(
  project: MoveProject,
  spelling: NodeSpelling,
  path: string,
  names: ReadonlySet<string>,
): Promise<void> {
  const rivals = project.holding([...names]).filter((other) => other !== path);
  if (rivals.length === 0) return;
  const stars = (await project.parse(project.holding(["export *", "export*"]))).flatMap((barrel) =>
    nodeImports(barrel)
      .filter(({ form, local }) => form === "export" && local === "")
      .map(({ specifier }) => ({ barrel: barrel.path, member: spelling.fileOf(specifier, barrel.path) ?? "" })),
  );
  const [byMember, byBarrel] = [Map.groupBy(stars, ({ member }) => member), Map.groupBy(stars, ({ barrel }) => barrel)];
  const barrels = new Set([path]);
  for (const each of barrels) for (const { barrel } of byMember.get(each) ?? []) barrels.add(barrel);
  const members = new Set(barrels);
  for (const each of members) for (const { member } of byBarrel.get(each) ?? []) members.add(member);
  for (const rival of await project.parse(rivals.filter((other) => members.has(other)))) {
    const top = await topLevelOf(project, rival);
    const name = names.values().find((each) => declaresExport(rival, each, top));
    if (name === undefined) continue;
    throw cannotMove(
      `${formatPath(path)} would export ${name}, which "export *" brings together with that of ${formatPath(rival.path)}`,
      `Rename one first: kerf rename ${shellQuote(formatAddress(rival.path, name))} NEW_NAME`,
    );
  }
}
