/**
 * Finds a symbol in an installed package, as in `jotai#useAtomValue`.
 *
 * A package often holds one symbol many times, once for each kind of build. So the search starts at the file that an
 * import of it means and follows that file's imports, once for the declared types and once for the code.
 */
import { join, relative } from "node:path";
import { walk } from "../../analysis/walk.ts";
import { openGraph, type Graph } from "../../graph/graph.ts";
import type { Located } from "../../host/fs/addresses.ts";
import { isDirectory, namesIn, tryReadFile } from "../../host/fs/files.ts";
import { listFiles } from "../../host/fs/listing.ts";
import { treeOfFiles } from "../../host/fs/tree.ts";
import { exists, insideRoot, isWithin, realLocation, type Workspace } from "../../host/fs/workspace.ts";
import { isMinified } from "../../languages/classify.ts";
import { moduleSystem } from "../../languages/modules/index.ts";
import {
  installationsOf,
  isDeclarationFile,
  isNestedPackage,
  type Installation,
} from "../../languages/modules/installed.ts";
import { isManifest } from "../../languages/modules/manifests.ts";
import { directoriesAbove, directoryOf, joinPath } from "../../languages/modules/system.ts";
import { language, languageOf } from "../../languages/registry.ts";
import { formatPath, parseSymbol, type Selector } from "../../model/address.ts";
import type { Edge, GraphNode } from "../../model/graph.ts";
import { ambiguousSymbol, matchSymbol, symbolNotFound, withoutLesser } from "../../model/symbols.ts";
import { shellQuote } from "../../text/shell.ts";

interface InstalledPackage extends Installation {
  files: string[];
}

/** The working directory and those above it come first, as for an import; then the project's other folders. */
function findPackage({ root, cwd }: Workspace, specifier: string): InstalledPackage | undefined {
  const inside = (folder: string): string[] =>
    isWithin(root, realLocation(join(root, folder))) ? namesIn(join(root, folder)) : [];
  const among = (homes: readonly string[]): Installation | undefined =>
    installationsOf(specifier, homes, inside).find(({ path }) => exists(join(root, path)));
  const found =
    among(directoriesAbove(joinPath(isWithin(root, cwd) ? relative(root, cwd) : "", "file"))) ??
    among([...new Set(listFiles(root).files.map(directoryOf))]);
  if (!found) return undefined;
  const path = insideRoot(root, found.path);
  if (!isDirectory(root, path)) return { ...found, files: [path] };
  const { files, links } = listFiles(realLocation(join(root, path)));
  const own = files.filter((file) => !links.has(file) && !isNestedPackage(file));
  return { ...found, files: own.map((file) => `${path}/${file}`) };
}

function entryOf(root: string, { importer, files }: InstalledPackage, specifier: string): string | undefined {
  const present = new Set(files);
  const target = moduleSystem(language(languageOf(importer, () => undefined) ?? ""), {
    all: files,
    has: (path) => present.has(path),
    text: (path) => tryReadFile(join(root, path))?.toString(),
  }).resolve(specifier, importer);
  return typeof target === "object" && "file" in target ? target.file : undefined;
}

/** The nodes that a symbol could mean. `get` means a function before it means a method. */
async function matchesIn(graph: Graph, symbol: string): Promise<GraphNode[]> {
  const segments = parseSymbol(symbol);
  const holders = graph.filesHolding(segments.at(-1)?.name ?? symbol);
  const nodes = await graph.nodesIn(holders.filter((path) => !isMinified(graph.source(path)?.text ?? "")));
  const matches = [...Map.groupBy(nodes, ({ file }) => file).values()].flatMap((own) => {
    const matched = matchSymbol(
      own.flatMap(({ definition }) => definition ?? []),
      symbol,
    );
    return own.filter(({ definition }) => definition && matched.includes(definition));
  });
  return withoutLesser(matches, ({ definition }) => parseSymbol(definition?.symbol ?? "").length > segments.length);
}

/** Those that lie the fewest imports from the entry file, or all of them when it leads to none. */
async function nearestTo(graph: Graph, entry: string, matches: GraphNode[]): Promise<GraphNode[]> {
  const inEntry = matches.filter(({ file }) => file === entry);
  if (inEntry.length > 0 || matches.length <= 1) return inEntry.length > 0 ? inEntry : matches;
  const start = (await graph.nodesIn([entry])).slice(0, 1);
  const follows = ({ kind }: Edge): boolean => kind === "imports";
  for await (const { arrivals } of walk(graph, start, { direction: "outgoing", depth: Infinity, follows })) {
    const files = new Set(arrivals.keys().map(({ file }) => file));
    const reached = matches.filter(({ file }) => files.has(file));
    if (reached.length > 0) return reached;
  }
  return matches;
}

/** `undefined` when no such package is installed. Without a symbol, it is the package's entry file. */
export async function locateInPackage(
  workspace: Workspace,
  specifier: string,
  selector: Selector | undefined,
): Promise<Located[] | undefined> {
  const { root } = workspace;
  const installed = findPackage(workspace, specifier);
  if (!installed) return undefined;
  if (selector?.kind !== "symbol") {
    const path = entryOf(root, installed, specifier);
    return path === undefined ? undefined : [{ path: insideRoot(root, path), selector }];
  }
  const found: GraphNode[][] = [];
  for (const declared of [true, false]) {
    // The manifest stays in both halves, since it says where an import leads.
    const files = installed.files.filter((path) => isDeclarationFile(path) === declared || isManifest(path));
    const graph = openGraph(treeOfFiles(root, files));
    const entry = entryOf(root, { ...installed, files }, specifier);
    found.push(await nearestTo(graph, entry ?? "", await matchesIn(graph, selector.text)));
  }
  // Several in one file are overloads, and all are wanted.
  const sure = found.filter((nodes) => new Set(nodes.map(({ file }) => file)).size === 1).flat();
  if (sure.length > 0) {
    return sure.map(({ file, definition }) => ({
      path: insideRoot(root, file),
      selector: { kind: "symbol", text: definition?.symbol ?? "" },
    }));
  }
  const candidates = found.flat().flatMap(({ id, definition }) => (definition ? [{ id, definition }] : []));
  if (candidates.length > 0) throw ambiguousSymbol(selector.text, candidates);
  const search = `kerf search ${shellQuote(selector.text)} --root ${shellQuote(join(root, installed.path))}`;
  throw symbolNotFound(selector.text, formatPath(installed.path), [], `Look for it as text with: ${search}`);
}
