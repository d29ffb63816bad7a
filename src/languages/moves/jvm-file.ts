/** What a Java or Kotlin file declares, imports and names. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { ParsedSource } from "./move.ts";
import { ancestorOf, childOf, descendants, partsOf, tokensOf } from "./nodes.ts";

export interface JvmImport {
  node: SyntaxNode;
  names: SyntaxNode[];
  isWildcard: boolean;
  alias?: string;
}

export interface JvmDeclaration {
  name: string;
  node: SyntaxNode;
  isType: boolean;
  /** Kotlin's `fun String.slug()`, which is named after a dot. */
  isExtension: boolean;
}

export interface JvmFile extends ParsedSource {
  header?: SyntaxNode;
  namespace: string[];
  imports: JvmImport[];
  /** Those at the top that another file can name. */
  declarations: JvmDeclaration[];
}

const NAMES = ["identifier", "type_identifier", "simple_identifier", "interpolated_identifier"];
const HEADERS = ["package_declaration", "package_header"];
const IMPORTS = ["import_declaration", "import_header"];
export const JVM_TYPES = [
  "class_declaration",
  "interface_declaration",
  "enum_declaration",
  "record_declaration",
  "annotation_type_declaration",
  "object_declaration",
  "type_alias",
];

function jvmNames(node: SyntaxNode | undefined): SyntaxNode[] {
  return node ? tokensOf(node).filter(({ kind }) => NAMES.includes(kind)) : [];
}

export function hasModifier(node: SyntaxNode, ...words: string[]): boolean {
  return childOf(node, "modifiers")?.children.some(({ text }) => words.includes(text)) === true;
}

/** The name after `package`, without the annotations that `package-info.java` has. */
export function namespaceNodes(header: SyntaxNode | undefined): SyntaxNode[] {
  return jvmNames(childOf(header, "scoped_identifier", "identifier"));
}

function declarationOf(node: SyntaxNode): JvmDeclaration[] {
  const isType = JVM_TYPES.includes(node.kind);
  if (!isType && !["function_declaration", "property_declaration"].includes(node.kind)) return [];
  const name = childOf(childOf(node, "variable_declaration") ?? node, ...NAMES)?.text;
  return name === undefined || hasModifier(node, "private")
    ? []
    : [{ name, node, isType, isExtension: childOf(node, ".") !== undefined }];
}

export function jvmFile(source: ParsedSource): JvmFile {
  const { root } = source;
  const header = childOf(root, ...HEADERS);
  const imports = descendants(root, ...IMPORTS).map((node) => ({
    node,
    names: namespaceNodes(node),
    isWildcard: childOf(node, "asterisk", "wildcard_import") !== undefined,
    alias: jvmNames(childOf(node, "import_alias"))[0]?.text,
  }));
  const namespace = namespaceNodes(header).map(({ text }) => text);
  return { ...source, header, namespace, imports, declarations: partsOf(root).flatMap(declarationOf) };
}

/** Each run of names and dots outside the imports and the package's name. `isMember` is set when a dot precedes it. */
export function chainsOf({ root, header }: JvmFile): { names: SyntaxNode[]; isMember: boolean }[] {
  const own = namespaceNodes(header);
  const tokens = tokensOf(root);
  const chains: { names: SyntaxNode[]; isMember: boolean }[] = [];
  for (const [index, token] of tokens.entries()) {
    if (!NAMES.includes(token.kind) || own.includes(token) || ancestorOf(token, ...IMPORTS)) continue;
    const isMember = [".", "?."].includes(tokens[index - 1]?.text ?? "");
    const last = chains.at(-1);
    if (isMember && last && last.names.at(-1) === tokens[index - 2]) last.names.push(token);
    else chains.push({ names: [token], isMember });
  }
  return chains;
}
