/** TypeScript and JavaScript: finds the strings that name a module or a file. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { Span } from "../../text/text-edits.ts";
import type { ParsedSource } from "./move.ts";
import { childOf, descendants, isComment, nodesAt, partsOf } from "./nodes.ts";

export interface Specifier extends Span {
  text: string;
  /** `path` names a file exactly, as a URL does. `prefix` is the fixed folder of a glob or a template. */
  kind: "module" | "path" | "prefix";
}

const STATEMENTS = ["import_statement", "import_require_clause", "module"];
const LOADER =
  /^(?:import|(?:module\.)?require|require\.resolve|import\.meta\.resolve|proxyquire|mock\.module|(?:jest|vi)\.(?:\w*[mM]ock\w*|\w+Actual))$/;
const GLOBBER = /^(?:import\.meta\.glob\w*|require\.context)$/;
/** JSDoc holds imports, and a repair hides some from the grammar, so these are read from the text. */
const HIDDEN_IMPORT = /(?:\bimport\(\s*|@import\b[^"'@]{1,500}\bfrom\s+)["']([^"'\n]+)["']/dg;
const REFERENCE = /^\/\/\/\s*<reference\s+path\s*=\s*["']([^"'\n]+)["']/dgm;
/** In a component's markup and styles: `src="./logo.png"`, `url(../font.woff)`. Without an extension it may be a route. */
const IN_MARKUP = /["'(]((?:\.\.?|[@~]|\$lib)\/[^"'()\s]+\.\w+(?:\?[^"'()\s]*)?)["')]/dg;

const OWN_PLACE = /^(?:__dirname|__filename|import\.meta\.(?:dir|dirname|filename|url))$/;

function contentOf(literal: SyntaxNode, kind: Specifier["kind"]): Specifier {
  const start = literal.start + 1;
  const text = literal.text.slice(1, -1);
  const varies = text.search(kind === "prefix" ? /[*{?[]|\$\{/ : /\$\{/);
  if (varies < 0) return { start, end: start + text.length, text, kind };
  const folder = text.slice(0, text.lastIndexOf("/", varies) + 1);
  return { start, end: start + folder.length, text: folder, kind: "prefix" };
}

function kindOf(literal: SyntaxNode): Specifier["kind"] | undefined {
  const { parent } = literal;
  if (!parent) return undefined;
  if (STATEMENTS.includes(parent.kind) || literal.previous?.kind === "from") return "module";
  const isJoined =
    parent.kind === "binary_expression" &&
    literal.next?.kind === "+" &&
    literal.text.endsWith("/", literal.text.length - 1);
  let argument = literal;
  while (argument.parent && ["array", "binary_expression"].includes(argument.parent.kind)) argument = argument.parent;
  const [first, second] = argument.parent?.kind === "arguments" ? partsOf(argument.parent) : [];
  const callee = argument === first ? (partsOf(argument.parent?.parent)[0]?.text ?? "") : "";
  if (GLOBBER.test(callee)) return "prefix";
  if (LOADER.test(callee))
    return argument === literal ? "module" : isJoined && literal.start === argument.start ? "prefix" : undefined;
  return callee === "URL" && argument === literal && second?.text === "import.meta.url" ? "path" : undefined;
}

function matchesOf(text: string, pattern: RegExp, kind: Specifier["kind"]): Specifier[] {
  return [...text.matchAll(pattern)].map((match) => {
    const [start = 0, end = 0] = match.indices?.[1] ?? [];
    return { start, end, text: text.slice(start, end), kind };
  });
}

export function specifiersOf({ root, text }: ParsedSource, isComponent: boolean): Specifier[] {
  const inCode = descendants(root, "string", "template_string").flatMap((literal) => {
    const kind = kindOf(literal);
    return kind && childOf(literal, "string_fragment") ? [contentOf(literal, kind)] : [];
  });
  const isUnread = ({ start }: Span): boolean => {
    const nodes = nodesAt(root, start);
    return (
      nodes.some(isComment) ||
      !nodes.some(({ kind }) => ["string", "template_string", "regex", "jsx_text"].includes(kind))
    );
  };
  const inMarkup = isComponent ? matchesOf(text, IN_MARKUP, "module") : [];
  const all = [
    ...inCode,
    ...[...matchesOf(text, HIDDEN_IMPORT, "module"), ...matchesOf(text, REFERENCE, "path")].filter(isUnread),
    ...inMarkup.filter(({ start }) => nodesAt(root, start).length === 1),
  ];
  return [...new Map(all.map((specifier) => [specifier.start, specifier])).values()];
}

/** The expressions that give a file its own place. */
export function ownPlacesIn({ root }: ParsedSource): SyntaxNode[] {
  const isInSpecifier = ({ previous }: SyntaxNode): boolean =>
    previous?.previous !== undefined &&
    previous.previous.kind.includes("string") &&
    kindOf(previous.previous) === "path";
  return descendants(root, "identifier", "member_expression").filter(
    (node) => OWN_PLACE.test(node.text) && !isInSpecifier(node),
  );
}
