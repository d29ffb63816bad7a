/** Go's import declarations: reading them, and changing them so that `gofmt` has nothing to do. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { endOfLine } from "../../text/offsets.ts";
import type { TextEdit } from "../../text/text-edits.ts";
import type { ParsedSource } from "./move.ts";
import { childOf, descendants, linesAfter, linesBefore, removing, replacing } from "./nodes.ts";

export interface GoImport {
  path: string;
  /** As written: a name, `.` or `_`. */
  alias?: string;
  /** What follows it on its line. */
  comment?: string;
}

export type GoImportSpec = GoImport & { node: SyntaxNode };

export function goImports({ root, text }: ParsedSource): GoImportSpec[] {
  return descendants(root, "import_spec").map((node) => {
    const [first, second] = node.named;
    const rest = text.slice(node.end, endOfLine(text, node.end));
    return {
      node,
      path: (second ?? first)?.text.slice(1, -1) ?? "",
      alias: second && first?.text,
      comment: /^\s*\/\//.test(rest) ? rest : undefined,
    };
  });
}

/** The names that stand before a dot. */
export function qualifiersIn({ root }: ParsedSource): Set<string> {
  const names = descendants(root, "identifier", "package_identifier");
  return new Set(names.filter(({ next }) => next?.kind === ".").map(({ text }) => text));
}

function specText({ path, alias, comment = "" }: GoImport): string {
  return `${alias === undefined ? "" : `${alias} `}"${path}"${comment}`;
}

function isStandard({ path }: GoImport): boolean {
  return !path.split("/", 1)[0]?.includes(".");
}

function byPath(a: GoImport, b: GoImport): number {
  return a.path < b.path ? -1 : 1;
}

/** The standard library first, and the rest in a group of their own. */
export function importDeclaration(imports: readonly GoImport[]): string {
  if (imports.length === 1 && imports[0]) return `import ${specText(imports[0])}`;
  const groups = [imports.filter(isStandard), imports.filter((each) => !isStandard(each))].filter(
    (group) => group.length > 0,
  );
  return `import (\n${groups
    .map((group) =>
      group
        .toSorted(byPath)
        .map((each) => `\t${specText(each)}\n`)
        .join(""),
    )
    .join("\n")})`;
}

function withComment({ node, comment = "" }: GoImportSpec): { start: number; end: number } {
  return { start: node.start, end: node.end + comment.length };
}

export function changedImports(
  source: ParsedSource,
  gone: readonly GoImportSpec[],
  added: readonly GoImport[],
): TextEdit[] {
  const { root, text } = source;
  const declarations = Map.groupBy(
    goImports(source),
    ({ node }) => (node.parent?.kind === "import_spec_list" ? node.parent.parent : node.parent) as SyntaxNode,
  );
  const isGone = (spec: GoImportSpec): boolean => gone.some(({ node }) => node === spec.node);
  const home = [...declarations].find(([, specs]) => specs.every(({ path }) => path !== "C"))?.[0];
  const edits = [...declarations].flatMap(([declaration, specs]): TextEdit[] => {
    const [kept, own] = [specs.filter((spec) => !isGone(spec)), declaration === home ? added : []];
    if (kept.length === specs.length && own.length === 0) return [];
    const isBlock = childOf(declaration, "import_spec_list")?.text.includes("\n") === true;
    const whole = {
      start: declaration.start,
      end: isBlock || !specs[0] ? declaration.end : Math.max(declaration.end, withComment(specs[0]).end),
    };
    if (kept.length + own.length === 0) return [removing(text, whole)];
    if (!isBlock) return [replacing(whole, importDeclaration([...kept, ...own]))];
    const insertions = own.toSorted(byPath).map((spec) => {
      const shared = ({ path }: GoImport): number =>
        [...`${spec.path}\n`].findIndex((character, at) => path[at] !== character);
      const kin = specs.filter((each) => isStandard(each) === isStandard(spec));
      const best = Math.max(...kin.map(shared));
      const alike = kin.filter((each) => shared(each) === best);
      const above = alike.findLast(({ path }) => path < spec.path);
      const [first, last] = [specs[0], specs.at(-1)] as [GoImportSpec, GoImportSpec];
      if (above || alike[0])
        return above
          ? linesAfter(text, above.node, [specText(spec)])
          : linesBefore(text, alike[0]?.node ?? first.node, [specText(spec)]);
      const peers = own.filter((each) => isStandard(each) === isStandard(spec)).toSorted(byPath);
      const gap = kept.length > 0 ? [""] : [];
      if (isStandard(spec))
        return linesBefore(text, first.node, [specText(spec), ...(spec === peers.at(-1) ? gap : [])]);
      return linesAfter(text, last.node, [...(spec === peers[0] ? gap : []), specText(spec)]);
    });
    return [...specs.filter(isGone).map((spec) => removing(text, withComment(spec))), ...insertions];
  });
  const header = [...declarations.keys()].at(-1) ?? childOf(root, "package_clause");
  return home || !header || added.length === 0
    ? edits
    : [...edits, linesAfter(text, header, ["", ...importDeclaration(added).split("\n")])];
}
