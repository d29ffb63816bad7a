/** Go: what a package declares, and the path that imports it. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatPath } from "../../model/address.ts";
import { isName } from "../../text/words.ts";
import { goImportPath } from "../modules/go.ts";
import { directoryOf, nameOf, type ProjectFiles } from "../modules/system.ts";
import { isReserved, language } from "../registry.ts";
import { goImports } from "./go-imports.ts";
import { cannotMove, type ParsedSource } from "./move.ts";
import { childOf, descendants, partsOf } from "./nodes.ts";

/** A folder holds one package, and perhaps its external tests, whose name ends in `_test`. */
export interface GoPackage {
  folder: string;
  name: string;
}

export interface GoDeclaration {
  source: ParsedSource;
  name: SyntaxNode;
}

export function packageOf({ path, root }: ParsedSource): GoPackage {
  return { folder: directoryOf(path), name: partsOf(childOf(root, "package_clause"))[0]?.text ?? "" };
}

export function isSamePackage(a: GoPackage, b: GoPackage): boolean {
  return a.folder === b.folder && a.name === b.name;
}

export function isGoTest(path: string): boolean {
  return path.endsWith("_test.go");
}

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

/** By convention, a package has its folder's name. */
export function nameForFolder(folder: string): string {
  const name = nameOf(folder).replace(/[-.]/g, "");
  if (isName(name) && !isReserved(name, language("go"))) return name;
  throw cannotMove(`${JSON.stringify(nameOf(folder))} cannot be the name of a package`, "Choose another destination");
}

/** The names that a declaration at the top of a file gives. */
export function namesDeclaredBy(node: SyntaxNode): SyntaxNode[] {
  const specs =
    node.kind === "function_declaration"
      ? [node]
      : [node, ...partsOf(node).filter(({ kind }) => kind === "var_spec_list")].flatMap(partsOf);
  return specs.flatMap((spec) => {
    if (["type_spec", "type_alias", "function_declaration"].includes(spec.kind)) return partsOf(spec).slice(0, 1);
    return ["var_spec", "const_spec"].includes(spec.kind)
      ? partsOf(spec).filter(({ kind }) => kind === "identifier")
      : [];
  });
}

export function declarationsIn(source: ParsedSource): GoDeclaration[] {
  return partsOf(source.root)
    .flatMap(namesDeclaredBy)
    .filter(({ text }) => text !== "_")
    .map((name) => ({ source, name }));
}

/** The name of a method's type. */
export function receiverOf(method: SyntaxNode): SyntaxNode | undefined {
  const receiver = method.kind === "method_declaration" ? childOf(method, "parameter_list") : undefined;
  return receiver && descendants(receiver, "type_identifier")[0];
}

export function importPathOf(files: ProjectFiles, folder: string): string {
  const path = goImportPath(files, folder);
  if (path === undefined)
    throw cannotMove(
      `no go.mod lies above ${formatPath(folder || ".")}, so its import path is not known`,
      "Make the module's folder the root, with --root DIR",
    );
  return path;
}

/** What lies below `internal` is for the tree that holds that folder. */
export function mayImport(user: string, folder: string): boolean {
  const owner = /^(.*)(?:^|\/)internal(?:\/|$)/.exec(folder)?.[1];
  return !owner || `${user}/`.startsWith(`${owner}/`);
}

/** Its `//go:build` line, and the system or the processor that its name ends in. */
export function buildConditions(path: string, text: string): string {
  const suffix =
    /(?:_(?:aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|386|amd64|arm|arm64|loong64|mips\w*|ppc64(?:le)?|riscv64|s390x|wasm))+(?=(?:_test)?\.go$)/;
  return [/^\/\/go:build .*/m.exec(text)?.[0], suffix.exec(path)?.[0]].filter(Boolean).join(" ");
}

/** `var _ = register()`, which is there to be run. With a type, as in `var _ Saver = (*Store)(nil)`, it is only a check. */
export function initialisersIn({ root }: ParsedSource): SyntaxNode[] {
  return partsOf(root)
    .flatMap(namesDeclaredBy)
    .filter(({ text, next }) => text === "_" && next?.kind === "=" && childOf(next.next, "call_expression"));
}

/** The places in a file that run when its package is imported, whatever is used of it. */
export function effectsIn(source: ParsedSource): SyntaxNode[] {
  return [
    ...declarationsIn(source).flatMap(({ name }) => (name.text === "init" ? [name] : [])),
    ...initialisersIn(source),
    ...goImports(source).flatMap(({ alias, path, node }) =>
      alias === "_" && path !== "embed" && path !== "unsafe" ? [node] : [],
    ),
  ];
}
