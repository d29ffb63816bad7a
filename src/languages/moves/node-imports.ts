/** TypeScript and JavaScript: the import statements at the top level of a file, and changes to them in the file's style. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { TextEdit } from "../../text/text-edits.ts";
import type { ParsedSource } from "./move.ts";
import {
  appendingItems,
  childOf,
  inserting,
  linesAfter,
  partsOf,
  removing,
  removingItems,
  replacing,
} from "./nodes.ts";
import { withComments } from "./statements.ts";

/** One name that crosses from a module. `imported` is `default`, `*` for the module itself, or empty for none. */
export interface NodeImport {
  form: "import" | "export" | "require";
  specifier: string;
  imported: string;
  /** For `export`, the name that is offered; none for `export *`. */
  local: string;
  isType: boolean;
  /** `with { type: "json" }`. */
  attributes?: string;
}

export interface NodeImportItem extends NodeImport {
  statement: SyntaxNode;
  node: SyntaxNode;
  literal: SyntaxNode;
}

const LISTS = ["named_imports", "export_clause", "object_pattern"];

function itemsOf(statement: SyntaxNode): NodeImportItem[] {
  const [declarator, other] = statement.kind.endsWith("_declaration") ? partsOf(statement) : [];
  const call = other ? undefined : childOf(declarator, "call_expression");
  const required = partsOf(call)[0]?.text === "require" ? childOf(childOf(call, "arguments"), "string") : undefined;
  const isStatic = statement.kind === "import_statement" || childOf(statement, "from") !== undefined;
  const literal = required ?? (isStatic ? childOf(statement, "string") : undefined);
  if (!literal) return [];
  const form = required ? "require" : statement.kind === "import_statement" ? "import" : "export";
  const common = {
    form,
    specifier: literal.text.slice(1, -1),
    statement,
    literal,
    attributes: childOf(statement, "import_attribute")?.text,
  } as const;
  const isType = childOf(statement, "type") !== undefined || /^export\s+type\b/.test(statement.text);
  const clause = required
    ? partsOf(declarator).slice(0, 1)
    : form === "import"
      ? partsOf(childOf(statement, "import_clause"))
      : statement.children.filter(({ kind }) => ["export_clause", "namespace_export", "*"].includes(kind));
  const items = clause.flatMap((part): NodeImportItem[] => {
    if (!LISTS.includes(part.kind)) {
      const imported = part.kind === "identifier" && !required ? "default" : "*";
      return [
        {
          ...common,
          node: part,
          imported,
          local: part.kind === "*" ? "" : (partsOf(part).at(-1) ?? part).text,
          isType,
        },
      ];
    }
    return partsOf(part).map((node) => {
      const words = node.children.filter(({ kind }) => kind !== "type" && kind !== "as" && kind !== ":");
      return {
        ...common,
        node,
        imported: (words[0] ?? node).text,
        local: (words.at(-1) ?? node).text,
        isType: isType || childOf(node, "type") !== undefined,
      };
    });
  });
  // `const { a = 1, ...rest } = require("x")` is more than an import.
  return required && items.some(({ node }) => /[=.{[]/.test(node.text)) ? [] : items;
}

export function nodeImports({ root }: ParsedSource): NodeImportItem[] {
  return partsOf(root).flatMap(itemsOf);
}

export function isDirective(statement: SyntaxNode): boolean {
  return (
    statement.kind === "hash_bang_line" ||
    (statement.kind === "expression_statement" && partsOf(statement)[0]?.kind === "string")
  );
}

export interface NodeStyle {
  quote: string;
  semicolon: string;
  /** Inside the braces. */
  padding: string;
}

/** That of the first of these files to show one. */
export function styleOf(sources: readonly (ParsedSource | undefined)[]): NodeStyle {
  const items = sources.flatMap((source) => (source ? nodeImports(source) : []));
  const statements = sources.flatMap((source) => partsOf(source?.root));
  const ended = items[0]?.statement ?? statements.find(({ text }) => !text.endsWith("}"));
  const list = items.find(({ node }) => LISTS.includes(node.parent?.kind ?? ""))?.node.parent;
  return {
    quote: items[0]?.literal.text[0] ?? '"',
    semicolon: ended && !ended.text.endsWith(";") ? "" : ";",
    padding: list && /^\{\S/.test(list.text) ? "" : " ",
  };
}

function itemText({ form, imported, local, isType }: NodeImport, inTypeStatement: boolean): string {
  return `${isType && !inTypeStatement ? "type " : ""}${imported}${imported === local ? "" : `${form === "require" ? ":" : " as"} ${local}`}`;
}

function isListed({ form, imported }: NodeImport): boolean {
  return imported !== "*" && imported !== "" && (imported !== "default" || form !== "import");
}

/** The statements for some imports: one for the names from each module, and one for each import of another shape. */
export function importStatements(imports: readonly NodeImport[], { quote, semicolon, padding }: NodeStyle): string[] {
  const groups = Map.groupBy(
    imports,
    (each) => `${each.form} ${each.specifier} ${isListed(each) ? each.isType : each.local}`,
  );
  return [...groups.values()].map((group) => {
    const [first] = group as [NodeImport];
    const { form, specifier, imported, local, isType } = first;
    const list = `{${padding}${[...new Set(group.map((each) => itemText(each, isType)))].join(", ")}${padding}}`;
    const what = isListed(first) ? list : imported === "*" && form !== "require" ? `* as ${local}` : local;
    const from = `${quote}${specifier}${quote}${first.attributes ? ` ${first.attributes}` : ""}`;
    if (imported === "") return `${form === "require" ? `require(${from})` : `import ${from}`}${semicolon}`;
    return `${form === "require" ? `const ${what} = require(${from})` : `${form} ${isType ? "type " : ""}${what} from ${from}`}${semicolon}`;
  });
}

export class NodeImportEditor {
  readonly items: NodeImportItem[];
  readonly gone = new Set<NodeImportItem>();
  /** Each with the statement that it should stand beside, if any. */
  readonly added: (NodeImport & { near?: SyntaxNode })[] = [];
  readonly source: ParsedSource;

  constructor(source: ParsedSource) {
    this.source = source;
    this.items = nodeImports(source);
  }

  #removals(statement: SyntaxNode, items: readonly NodeImportItem[]): TextEdit[] {
    const isGone = (node: SyntaxNode): boolean =>
      items.filter((item) => item.node === node || item.node.parent === node).every((item) => this.gone.has(item));
    const list = items.find(({ node }) => LISTS.includes(node.parent?.kind ?? ""))?.node.parent;
    const clause = childOf(statement, "import_clause");
    return [
      ...(clause ? removingItems(partsOf(clause), isGone) : []),
      ...(list && !isGone(list) ? removingItems(partsOf(list), isGone) : []),
    ];
  }

  edits(style: NodeStyle): TextEdit[] {
    const { text, root } = this.source;
    const edits: TextEdit[] = [];
    const hostOf = (wanted: NodeImport): NodeImportItem | undefined =>
      this.items.findLast(
        (item) =>
          !this.gone.has(item) &&
          isListed(wanted) &&
          LISTS.includes(item.node.parent?.kind ?? "") &&
          item.form === wanted.form &&
          item.specifier === wanted.specifier &&
          (childOf(item.statement, "type") !== undefined) === wanted.isType,
      );
    const fresh = this.added.filter((each) => !hostOf(each));
    for (const [host, joining] of Map.groupBy(this.added, hostOf))
      if (host) edits.push(appendingItems(host.node, [...new Set(joining.map((each) => itemText(each, each.isType)))]));
    for (const [statement, items] of Map.groupBy(this.items, (item) => item.statement)) {
      const beside = fresh.filter(({ near }) => near === statement);
      const lines = importStatements(beside, style);
      const [first] = items as [NodeImportItem];
      const isRepointed =
        beside.length === items.length &&
        beside.every((each, at) => each.specifier === beside[0]?.specifier && each.imported === items[at]?.imported);
      if (!items.every((item) => this.gone.has(item)))
        edits.push(
          ...this.#removals(statement, items),
          ...(lines.length > 0 ? [linesAfter(text, statement, lines)] : []),
        );
      else if (isRepointed)
        edits.push({ start: first.literal.start + 1, end: first.literal.end - 1, text: beside[0]?.specifier ?? "" });
      else edits.push(lines.length > 0 ? replacing(statement, lines.join("\n")) : removing(text, statement));
    }
    const rest = importStatements(
      fresh.filter(({ near }) => !near),
      style,
    );
    if (rest.length === 0) return edits;
    const statements = partsOf(root);
    const isOpening = (node: SyntaxNode): boolean =>
      isDirective(node) || node.kind === "import_statement" || this.items.some(({ statement }) => statement === node);
    const code = statements.find((node) => !isOpening(node));
    const last = statements.findLast((node) => !isDirective(node) && node.start < (code?.start ?? Infinity));
    return [
      ...edits,
      last
        ? linesAfter(text, last, rest)
        : inserting(code ? withComments(code).start : text.length, `${rest.join("\n")}\n${code ? "\n" : ""}`),
    ];
  }
}
