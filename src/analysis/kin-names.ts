/** What one language of a family calls another's symbols: Kotlin's `size` is `getSize()` to Java, and the reverse. */
import type { Graph, NameInFile } from "../graph/graph.ts";
import { fileClassOf, language } from "../languages/registry.ts";
import type { GraphNode } from "../model/graph.ts";
import { isType, type Span } from "../model/outline.ts";
import { capitalised } from "../text/strings.ts";
import { holdsWord } from "../text/words.ts";
import { languageAt } from "./naming.ts";

export function accessorName(prefix: string, name: string): string {
  return prefix + capitalised(name);
}

/** `lastName` for the method `getLastName`. */
export function propertyOf(graph: Graph, { kind, name, file }: GraphNode): string | undefined {
  const prefixes = kind === "method" ? languageAt(graph, file).naming.accessorPrefixes : [];
  const [, first, rest] = new RegExp(`^(?:${prefixes.join("|") || "(?!)"})(\\p{Lu})(.*)`, "u").exec(name) ?? [];
  return first && first.toLowerCase() + rest;
}

/** `isOpen` is its own getter, and `setOpen` sets it. */
function accessorsOf(name: string, prefixes: readonly string[]): string[] {
  const stem = name.replace(/^is(?=\p{Lu})/u, "");
  return [...(stem === name ? [] : [name]), ...prefixes.map((prefix) => accessorName(prefix, stem))];
}

/** By file, the names in the family's other languages that may mean a symbol and are bound to nothing. */
export async function kinPlaces(graph: Graph, symbol: GraphNode): Promise<Map<string, Span[]>> {
  const { file, name, kind, parent, definition } = symbol;
  const source = graph.source(file);
  if (!source?.language) return new Map();
  const own = language(source.language);
  const { accessorPrefixes } = own.naming;
  if (accessorPrefixes.length === 0) return new Map();
  const kin = graph.languages.filter((each) => each !== own.name && language(each).family === own.family);
  if (kin.length === 0) return new Map();
  const isTop = parent?.kind === "file" && definition !== undefined && !isType(kind);
  const fileClass = isTop ? fileClassOf(own, file, source.text) : undefined;
  const isProperty = kind === "field" || (kind === "variable" && (isTop || isType(parent?.kind ?? "")));
  const names = [
    ...(isProperty ? accessorsOf(name, accessorPrefixes) : [propertyOf(graph, symbol) ?? []].flat()),
    ...(fileClass === undefined ? [] : [name]),
  ];
  const paths = [...new Set(names.flatMap((each) => graph.filesHolding(each)))].filter((path) => {
    const holder = graph.source(path);
    return kin.includes(holder?.language ?? "") && (!fileClass || holdsWord(holder?.text ?? "", fileClass));
  });
  const called = await graph.namesCalled([...new Set(names)], paths);
  // A file's class is declared nowhere, so it looks like one from outside. So does an accessor of a type with an outside base.
  const mayMeanIt = ({ symbols, unbound, heirs }: NameInFile): boolean =>
    fileClass ? symbols.length === 0 : unbound || heirs.some((type) => type === parent);
  return new Map(
    Array.from(called, ([path, found]) => [
      path,
      found
        .filter((each) => !each.isKeyword && mayMeanIt(each))
        .map((each) => ({ start: each.at, end: each.at + each.name.length })),
    ]),
  );
}
