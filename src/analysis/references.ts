/**
 * Every use of a symbol: the one answer that `refs`, `deps`, `write`, `diff` and the refactorings stand on.
 *
 * The graph judges each word of the files that it can parse. Here the rest of the project's text is reconciled with
 * that: the word in a template, a notebook, a config file or a file that the parser gave up on is a possible use. What
 * could not be read at all is named. So no whole-word occurrence goes missing in silence.
 */
import type { Graph, ReferenceOptions } from "../graph/graph.ts";
import { classOf, isDocument, isTestFile } from "../languages/classify.ts";
import { language, languageIndex } from "../languages/registry.ts";
import { nameOf } from "../languages/modules/system.ts";
import { respeltPlaces, respeltWord, type Sought } from "../languages/templates/spellings.ts";
import type { BindingFact, ScopeFact } from "../model/facts.ts";
import {
  isSure,
  VIAS,
  type Edge,
  type EdgeKind,
  type Gap,
  type GraphNode,
  type Reference,
  type ResolvedEdge,
  type Role,
} from "../model/graph.ts";
import { bareName } from "../model/occurrences.ts";
import type { Span } from "../model/outline.ts";
import { LineIndex } from "../text/line-index.ts";
import { compareText } from "../text/strings.ts";
import { wordOffsets } from "../text/words.ts";
import { kinPlaces, propertyOf } from "./kin-names.ts";
import { languageAt } from "./naming.ts";

export interface References {
  /** Sure ones first, then those by dispatch, by name and by text, then mentions; each by file and place. */
  references: Reference[];
  gaps: Gap[];
  /** No other file can name it. */
  confined: boolean;
  /** Calls of its name that are proven to leave the project. */
  outsideCalls: number;
}

export function isUse({ role }: Reference): boolean {
  return role !== "definition" && role !== "mention";
}

function placesInText(file: string, text: string, spans: Iterable<Span>): Reference[] {
  const lines = new LineIndex(text);
  const isProse = isDocument(file) || ["generated", "locale"].includes(classOf(file, text));
  return Array.from(spans, ({ start, end }) => {
    const line = lines.lineAt(start);
    const place = {
      file,
      name: text.slice(start, end),
      start,
      end,
      line,
      endLine: line,
      column: lines.columnAt(start),
    };
    return { ...place, role: isProse ? "mention" : "read", confidence: "uncertain", via: "text" };
  });
}

/** Each whole word that spells a name, as a possible use or a mention. */
export function wordsInText(file: string, text: string, name: string): Reference[] {
  const spans = wordOffsets(text, name).map((start) => ({ start, end: start + name.length }));
  return placesInText(file, text, spans);
}

/** Where the templates that share a graph with the file `home` may write one of its names in their own way. */
export function respeltUses(graph: Graph, sought: Sought, home: string, confined: boolean): Reference[] {
  const first = graph.source(home)?.language;
  const family = first && language(first).family;
  if (!family || !languageIndex().templated.includes(family)) return [];
  const kin = graph.languages.filter((name) => language(name).family === family);
  return kin.flatMap((name) => {
    const { template = "" } = language(name).syntax;
    const { word, isOfType } = respeltWord(template, sought);
    if (word === undefined) return [];
    const paths = confined && !isOfType ? [home] : graph.filesHolding(word);
    return paths.flatMap((path) => {
      const source = graph.source(path);
      return source?.language === name
        ? placesInText(path, source.text, respeltPlaces(template, source.text, sought))
        : [];
    });
  });
}

/** The start of `${…}`, `*{…}` or `{{…}}`, up to a name inside it. */
const EXPRESSION_SO_FAR = /(?:[$*#{]\{)[^{}]*$/;

function tierOf({ role, via }: Reference): number {
  return role === "mention" ? VIAS.length : via ? VIAS.indexOf(via) : -1;
}

/** The order of `References.references`. */
export function compareReferences(a: Reference, b: Reference): number {
  return tierOf(a) - tierOf(b) || compareText(a.file, b.file) || a.start - b.start;
}

/** If a node is a constructor: the scope that it opens, and the names that are bound there. */
async function constructorScope(
  graph: Graph,
  { file, definition }: GraphNode,
): Promise<{ scope: ScopeFact; bindings: BindingFact[] } | undefined> {
  const { bindings = [], scopes = [], outline } = (await graph.facts([file])).get(file) ?? {};
  const made = bindings.find((each) => each.constructs && outline?.definitions[each.definition ?? -1] === definition);
  const scope = scopes[made?.opens ?? -1];
  return scope && { scope, bindings: bindings.filter((each) => each.scope === made?.opens) };
}

/** The type whose constructor has this parameter. */
async function typeMadeWith(graph: Graph, { kind, definition, parent, name }: GraphNode): Promise<string | undefined> {
  if (definition || kind !== "variable" || !parent?.definition) return undefined;
  const isParameter = (await constructorScope(graph, parent))?.bindings.some(
    (each) => each.kind === "parameter" && each.name === name,
  );
  return isParameter ? parent.parent?.name : undefined;
}

/** Where another language of the family may use a symbol by the name that it has there. */
export async function kinUses(graph: Graph, symbol: GraphNode): Promise<Reference[]> {
  const places = await kinPlaces(graph, symbol);
  return [...places].flatMap(([path, spans]) => placesInText(path, graph.text(path) ?? "", spans));
}

/** The accessors that use a variable without its sigil, as `attr_reader :size` does `@size`. */
async function madeAccessors(graph: Graph, symbol: GraphNode, word: string): Promise<Reference[]> {
  if (symbol.kind !== "field" || word === symbol.name) return [];
  const accessors = (await graph.family(symbol)).members.filter((each) => each.kind === "method" && each.definition);
  return accessors.flatMap(({ file, startLine }) =>
    wordsInText(file, graph.text(file) ?? "", word).filter(({ line }) => line === startLine),
  );
}

export async function referencesTo(graph: Graph, symbol: GraphNode, options?: ReferenceOptions): Promise<References> {
  const { references, judged, confined, isOutOfReach, outsideCalls } = await graph.references(symbol, options);
  // A sigil, and the `=` of a setter, may be left out in a template.
  const word = bareName(symbol.name);
  const unjudged = confined ? [] : graph.textsHolding(word, isOutOfReach).filter((path) => !judged.has(path));
  const texts = unjudged.flatMap((path) => wordsInText(path, graph.text(path) ?? "", word));
  const listed = [...references, ...texts];
  const places = new Set(listed.map(({ file, start }) => `${start} ${file}`));
  const sought = {
    name: word,
    isMember: symbol.kind === "field" || symbol.kind === "method",
    made: await typeMadeWith(graph, symbol),
  };
  const respelt = [
    ...respeltUses(graph, sought, symbol.file, confined),
    ...(confined ? [] : await kinUses(graph, symbol)),
    ...(await madeAccessors(graph, symbol, word)),
  ].filter(({ file, start }) => !places.has(`${start} ${file}`));
  return {
    references: [...listed, ...respelt, ...propertyUses(graph, symbol)].sort(compareReferences),
    gaps: await (confined ? graph.gaps([...judged], []) : graph.gaps([], [word], isOutOfReach)),
    confined,
    outsideCalls,
  };
}

/**
 * Where a constructor may run with no call written. Any one may where its type is handed on, as in `Row::new`. One that
 * needs no argument is run by the subtypes of its type, and in some languages any one is where a value is declared. Where constructors are inherited, calls show all that.
 */
export async function implicitConstructions(graph: Graph, symbol: GraphNode): Promise<ResolvedEdge[]> {
  const { file, parent } = symbol;
  const made = await constructorScope(graph, symbol);
  const traits = made && languageAt(graph, file).traits;
  if (!made || !traits?.constructorsApart || !parent?.definition) return [];
  const kinds = [
    "references",
    ...((made.scope.parameters ?? []).every(({ optional, rest }) => optional || rest) ? ["inherits"] : []),
    ...(traits.declarationsConstruct ? ["type_uses"] : []),
  ];
  return (await graph.incoming([parent]))
    .filter(({ kind, source }) => kinds.includes(kind) && source.parent !== parent)
    .map((edge) => ({ ...edge, target: symbol, kind: "calls", confidence: "uncertain", via: "dispatch" }));
}

/** The words by which a template outside the graph may call an accessor: `${owner.lastName}` for `getLastName()`. */
export function propertyUses(graph: Graph, symbol: GraphNode): Reference[] {
  const property = propertyOf(graph, symbol);
  if (property === undefined) return [];
  return graph.textsHolding(property).flatMap((path) => {
    const text = languageIndex().graph[graph.source(path)?.language ?? ""] ? "" : (graph.text(path) ?? "");
    const isInExpression = ({ start }: Reference): boolean =>
      EXPRESSION_SO_FAR.test(text.slice(Math.max(0, start - 200), start));
    return wordsInText(path, text, property).filter(isInExpression);
  });
}

const EDGE_KINDS_OF_ROLES: Partial<Record<Role, EdgeKind>> = {
  import: "imports",
  call: "calls",
  read: "references",
  write: "references",
  type: "type_uses",
  override: "overrides",
};

export interface UseEdge extends ResolvedEdge {
  /** Where its name starts, and the last line of its call. */
  column?: number;
  endLine?: number;
}

function fileNode(file: string): GraphNode {
  return { id: file, kind: "file", name: nameOf(file), file, startLine: 1, endLine: 1, test: isTestFile(file) };
}

/**
 * A symbol's references as edges, one for each line, joined with the graph's own edges to it. Those add the calls that do
 * not spell its name, and say more of a base. An import counts only in a file that has no other use.
 */
export function usesAsEdges(
  target: GraphNode,
  references: readonly Reference[],
  edges: readonly ResolvedEdge[],
): UseEdge[] {
  const lineOf = ({ source, line }: Edge): string => `${source.file} ${line}`;
  const uses = references.flatMap(
    ({ role, isBase, source, file, name, line, endLine, column, confidence, via }): UseEdge[] => {
      const kind = isBase ? undefined : EDGE_KINDS_OF_ROLES[role];
      return kind
        ? [{ source: source ?? fileNode(file), target, name, kind, confidence, via, line, endLine, column }]
        : [];
    },
  );
  const byLine = new Map(uses.toReversed().map((use) => [lineOf(use), use]));
  const own = edges.map((edge): UseEdge => {
    const use = byLine.get(lineOf(edge));
    return use
      ? { ...use, ...edge, via: edge.via ?? use.via, confidence: isSure(edge) ? edge.confidence : use.confidence }
      : edge;
  });
  const taken = new Set(own.map(lineOf));
  const all = [...own, ...uses.filter((use) => byLine.get(lineOf(use)) === use && !taken.has(lineOf(use)))];
  const users = new Set(all.flatMap((use) => (use.kind === "imports" || !isSure(use) ? [] : use.source.file)));
  return all.filter(({ kind, source }) => kind !== "imports" || !users.has(source.file));
}
