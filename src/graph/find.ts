/** Turns what a user typed into one node: an address, a bare symbol, or `module:symbol`. */
import { locateAddress, tryLocateAddress, type Located } from "../host/fs/addresses.ts";
import type { Workspace } from "../host/fs/workspace.ts";
import type { Sources } from "../index/sources.ts";
import { languageOf } from "../languages/registry.ts";
import { addressSplits, clampRange, formatAddress, formatPath, formatRange, parseSymbol } from "../model/address.ts";
import { KerfError } from "../model/errors.ts";
import type { GraphNode, HttpRoute } from "../model/graph.ts";
import { parseRouteName, routeName, wordsOfPath, type RouteName } from "../model/routes.ts";
import { OUT_OF_TIME } from "../model/outline.ts";
import {
  ambiguousSymbol,
  findDefinition,
  matchSymbol,
  nameDistance,
  symbolNotFound,
  withoutLesser,
  type Candidate,
} from "../model/symbols.ts";
import { nodeOf, qualifiedName, type ParsedFile } from "../resolve/parsed-file.ts";
import { shellQuote } from "../text/shell.ts";
import { compareText, counted, longestOf } from "../text/strings.ts";
import { hasWords, isName, wordsIn } from "../text/words.ts";
import type { Loader } from "./loader.ts";

/** Finds the symbols that no outline has. Each gives `undefined` where it has nothing to say. */
export interface OtherSymbols {
  /** The name at a line and a column. */
  at(located: Located): Promise<GraphNode | undefined>;
  /** In one file, or in the project and then outside it. */
  named(symbol: string, path?: string): Promise<GraphNode | undefined>;
}

export interface Finder {
  others?: OtherSymbols;
  sources: Sources;
  loader: Loader;
  /** Loads the files that may define what is looked for. */
  load(this: void, paths: readonly string[]): Promise<ParsedFile[]>;
  nodeAt(path: string, start: number, end: number): Promise<GraphNode | undefined>;
  routesNamed(this: void, name: RouteName, path?: string): Promise<HttpRoute[]>;
}

const IN_MODULE = /^([\w./@-]+):(?!:)(.+)$/s;
const MAX_NEAR_WORDS = 6;
/** In a larger tree they are taken from an even sample. */
const MAX_FILES_FOR_NEAR_WORDS = 5000;
const MAX_FILES_PER_WORD = 25;

function candidatesOf(nodes: readonly GraphNode[]): Candidate[] {
  return nodes.flatMap(({ id, definition }) => (definition ? [{ id, definition }] : []));
}

/** A route stands for its handler; one that has none in the project, for the lines that register it. */
async function routeNamed({ routesNamed }: Finder, text: string, path?: string): Promise<GraphNode | undefined> {
  const name = parseRouteName(text);
  const found = (name ? await routesNamed(name, path) : []).map((route) => {
    const { file = "", start = 1, end = 1 } = route.places.at(-1) ?? {};
    const id = formatAddress(file, formatRange({ start, end }));
    const lines: GraphNode = {
      id,
      kind: "function",
      name: routeName(route),
      file,
      startLine: start,
      endLine: end,
      test: false,
    };
    const node = route.handler ?? lines;
    return { id: node.id, node, definition: { ...node, signature: routeName(route) } };
  });
  const distinct = [...new Map(found.map((each) => [each.id, each])).values()];
  if (name && distinct.length > 1) throw ambiguousSymbol(routeName(name), distinct);
  return distinct[0]?.node;
}

async function inFile(finder: Finder, located: Located): Promise<GraphNode> {
  const { load, nodeAt, others } = finder;
  const { path, selector } = located;
  const pointedAt = await others?.at(located);
  if (pointedAt) return pointedAt;
  const [file] = await load([path]);
  const whole = file?.ownNode;
  if (!file || !whole) {
    throw new KerfError("no_source", `${formatPath(path)} is not a source file of the graph`, {
      hint: "It is a directory, ignored, a link, or in no language that kerf knows; kerf list shows the files",
    });
  }
  if (!selector) return whole;
  if (selector.kind === "symbol") {
    const isListed = matchSymbol(file.facts.outline.definitions, selector.text).length > 0;
    const unlisted = isListed
      ? undefined
      : ((await routeNamed(finder, selector.text, path)) ?? (await others?.named(selector.text, path)));
    if (unlisted) return unlisted;
    const definition = findDefinition(path, file.facts.outline, selector.text);
    return file.nodes.find((node) => node.definition === definition) ?? whole;
  }
  const { start, end } = clampRange(selector.range, whole.endLine, path);
  return (await nodeAt(path, start, end)) ?? whole;
}

function isInModule(file: ParsedFile, module: string): boolean {
  const dotted = `.${file.path.replace(/\.[^./]*$/, "").replaceAll("/", ".")}`;
  const wanted = `.${module.replaceAll("/", ".")}`;
  const folder = dotted.slice(0, dotted.lastIndexOf("."));
  const standsForFolder =
    file.modules.directoryNamespaces ||
    JSON.stringify(file.modules.resolve(".", file.path)) === JSON.stringify({ file: file.path });
  return (
    dotted.endsWith(wanted) ||
    (standsForFolder && folder.endsWith(wanted)) ||
    `.${qualifiedName(file.root)}`.endsWith(wanted)
  );
}

/** The longest word of a name, which a file that defines it must hold; a route's name is put together from several. */
function searchWord(name: string): string {
  const words = hasWords(name) ? wordsIn(name) : [name];
  return longestOf(words.length > 1 && /^[A-Z]+$/.test(words[0] ?? "") ? words.slice(1) : words);
}

/** Tests, and routes that only a framework knows by name: `describe User` is named after a class, and is not its rival. */
function testsAndRoutesOf(file: ParsedFile): (GraphNode | undefined)[] {
  const { marks, bindings } = file.facts;
  const unbound = new Set(bindings.flatMap(({ scope, owner, definition }) => (scope < 0 && !owner ? definition : [])));
  return marks
    .filter(({ as, definition, files }) => file.pathIsIn(files) && (as === "test" || unbound.has(definition)))
    .map(({ definition }) => file.node(definition));
}

/** With limits, a name that very many files hold is looked for only where the text looks as if it were defined, beside its owner. */
function definersOf({ sources, loader: { holders } }: Finder, symbol: string): readonly string[] {
  const [name = symbol, owner] = parseSymbol(symbol)
    .map((each) => each.name)
    .reverse();
  if (!isName(name) || !holders.isCommon(name)) return sources.holding(searchWord(name));
  const paths = sources.mayDefine(name, owner === undefined ? undefined : new Set(sources.holding(searchWord(owner))));
  if (holders.afford(paths).length === paths.length) return paths;
  throw new KerfError(
    "ambiguous_symbol",
    `${JSON.stringify(symbol)} may be defined in ${counted(paths.length, "file")}`,
    {
      hint: `Name its type, or its file as FILE#${symbol}. To see them: kerf search -w ${shellQuote(name)}`,
      details: { candidates: [] },
    },
  );
}

async function named(finder: Finder, symbol: string, module: string | undefined): Promise<GraphNode[]> {
  const name = parseSymbol(symbol).at(-1)?.name ?? symbol;
  const holders = /^[A-Z]+ \W*$/.test(name) ? finder.sources.paths : definersOf(finder, symbol);
  const all = (await finder.load(holders)).filter((file) => module === undefined || isInModule(file, module));
  const nodes = all.flatMap((file) => {
    const matches = new Set(matchSymbol(file.facts.outline.definitions, symbol));
    return matches.size === 0 ? [] : file.nodes.filter(({ definition }) => definition && matches.has(definition));
  });
  // A declaration is the same thing as its definition, not a rival.
  const declarations = new Set(
    all.flatMap((file) => file.declared.get(name).flatMap((binding) => (binding.prototype ? [nodeOf(binding)] : []))),
  );
  const namedAfter = new Set(all.flatMap(testsAndRoutesOf));
  return withoutLesser(
    withoutLesser(nodes, (node) => declarations.has(node)),
    (node) => namedAfter.has(node),
  );
}

/** Words of the source that are spelt nearly like a name. Only their files are parsed for suggestions. */
function nearWords(sources: Sources, name: string): string[] {
  const words = new Set<string>();
  const halves =
    name.length < 4
      ? [name.slice(0, 1)]
      : [name.slice(0, name.length >> 1), name.slice(name.length >> 1), name.slice(0, 2)];
  const pattern = new RegExp(`\\b\\w{0,40}?(?:${halves.map((half) => RegExp.escape(half)).join("|")})\\w*`, "gi");
  const step = Math.ceil(sources.paths.length / MAX_FILES_FOR_NEAR_WORDS);
  const sample = sources.paths.filter((_, index) => index % step === 0);
  sources.fetch(sample);
  for (const path of sample) {
    for (const word of sources.file(path)?.text.match(pattern) ?? [])
      if (Math.abs(word.length - name.length) <= 3) words.add(word);
  }
  const ranked = [...words]
    .map((word) => ({ word, distance: nameDistance(name, word) }))
    .filter(({ distance }) => distance <= 3);
  return ranked
    .sort((a, b) => a.distance - b.distance || compareText(a.word, b.word))
    .slice(0, MAX_NEAR_WORDS)
    .map(({ word }) => word);
}

/** A route's name is put together from several places, so no search for the whole of it can help. */
function routeNotFound(route: RouteName): KerfError {
  const word = wordsOfPath(route.path).at(-1);
  const search = word === undefined ? "" : `; look for that file with: kerf search ${shellQuote(word)}`;
  return symbolNotFound(routeName(route), "this project", [], `The outline of a file lists its routes${search}`);
}

async function notFound(finder: Finder, query: string, symbol: string): Promise<KerfError> {
  const route = parseRouteName(query);
  if (route) return routeNotFound(route);
  const { sources, loader } = finder;
  const name = parseSymbol(symbol).at(-1)?.name ?? symbol;
  const skipped = (await loader.load(loader.holders.of(name))).filter(({ facts }) => facts.outline.skipped);
  const paths = [
    ...loader.holders.of(name),
    ...nearWords(sources, name).flatMap((word) => loader.likelyDeclarers(word).slice(0, MAX_FILES_PER_WORD)),
  ];
  const known = candidatesOf((await loader.load([...new Set(paths)])).flatMap((file) => file.nodes));
  const caveat =
    skipped.length > 0
      ? ` (not analysed: ${skipped
          .slice(0, 5)
          .map(({ path }) => formatPath(path))
          .join(", ")})`
      : "";
  return symbolNotFound(
    query,
    `this project${caveat}`,
    known,
    `Look for it as text with: kerf search ${shellQuote(name)}`,
  );
}

/** The name that a query most likely ends in, as far as its text tells. A range of lines has none. */
export function nameSought(query: string): string[] {
  const { selector } = addressSplits(query).find((split) => split.selector) ?? {};
  if (selector?.kind === "lines") return [];
  const symbol = selector?.text ?? IN_MODULE.exec(query)?.[2] ?? query;
  return parseSymbol(symbol)
    .slice(-1)
    .map(({ name }) => name);
}

export async function findNode(finder: Finder, workspace: Workspace, query: string): Promise<GraphNode> {
  try {
    return await lookFor(finder, workspace, query);
  } catch (error) {
    if (!(error instanceof KerfError) || finder.loader.late.size === 0) throw error;
    throw new KerfError("timeout", `${OUT_OF_TIME} before ${JSON.stringify(query)} was found`, {
      hint: "Run this again to go on from here",
    });
  }
}

async function lookFor(finder: Finder, workspace: Workspace, query: string): Promise<GraphNode> {
  const located = tryLocateAddress(workspace, query);
  if (located && finder.sources.languageOf(located.path) !== undefined) return inFile(finder, located);
  const route = await routeNamed(finder, query);
  if (route) return route;
  const [, module, rest] = IN_MODULE.exec(query) ?? [];
  const symbol = rest ?? query;
  const segments = parseSymbol(symbol);
  let found = await named(finder, symbol, module);
  // `auth.Auth.verify` is `auth:Auth.verify`, wherever the module's name ends.
  for (let cut = 1; found.length === 0 && module === undefined && cut < segments.length; cut++) {
    const names = segments.map(({ name }) => name);
    found = await named(finder, names.slice(cut).join("."), names.slice(0, cut).join("."));
  }
  if (found.length > 1) throw ambiguousSymbol(query, candidatesOf(found));
  const only = found[0] ?? (located ? undefined : await finder.others?.named(query));
  if (only) return only;
  const path = addressSplits(query).at(-1)?.path ?? query;
  const looksLikePath =
    !query.startsWith('"') &&
    !parseRouteName(query) &&
    (path.includes("/") ||
      languageOf(path, () => undefined) !== undefined ||
      (query.includes("#") && path.includes(".") && !path.endsWith(".")));
  if (located || looksLikePath) return inFile(finder, located ?? locateAddress(workspace, query));
  throw await notFound(finder, query, symbol);
}
