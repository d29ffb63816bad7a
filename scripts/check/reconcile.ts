/**
 * The program behind `references.ts`: it accounts for every occurrence of some names in a project's text.
 *
 * The words are found here, with none of kerf's searching. Of each that is not listed, the graph is asked what stands at
 * that place, which is the opposite question to the one that made the list.
 */
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { referencesTo } from "../../src/analysis/references.ts";
import { serveParser } from "../../src/extract/serve.ts";
import { openGraph, type Graph, type NameInFile } from "../../src/graph/graph.ts";
import { Loader } from "../../src/graph/loader.ts";
import { diskTree } from "../../src/host/fs/tree.ts";
import { Sources } from "../../src/index/sources.ts";
import { isMinified } from "../../src/languages/classify.ts";
import { isSure, type GraphNode, type Reference } from "../../src/model/graph.ts";
import { decodeText } from "../../src/text/decoding.ts";
import { seeded } from "../random.ts";

/**
 * `elsewhere` is bound to another symbol, and `outside` to something beyond the project. `unreachable` lies where the
 * symbol cannot be named, or is unbound and of a kind that cannot name it. `no name` is a keyword, a label or a module's path.
 */
const VERDICTS = ["sure", "possible", "mention", "elsewhere", "outside", "unreachable", "no name", "missed"] as const;
type Verdict = (typeof VERDICTS)[number];

const LETTER = String.raw`[\p{L}\p{N}\p{M}_]`;
const WORD_OF_NAME = new RegExp(`^[$@#]*(${LETTER}+)[?!=]?$`, "u");

interface Project {
  graph: Graph;
  loader: Loader;
  texts: ReadonlyMap<string, string>;
}

interface Account {
  verdict: Verdict;
  description: string;
}

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    names: { type: "string", default: "200" },
    language: { type: "string" },
    samples: { type: "string", default: "0" },
    drop: { type: "boolean", default: false },
    role: { type: "string" },
  },
});

function covers(start: number, name: string, at: number): boolean {
  return start <= at && at < start + name.length;
}

function listedAs(reference: Reference): Verdict {
  return reference.role === "mention" ? "mention" : isSure(reference) ? "sure" : "possible";
}

/** Whether a name that nothing binds is written as a use of the symbol would be. */
function looksLikeUse({ name, usage, isBare, isKeyword }: NameInFile, symbol: GraphNode): boolean {
  if (name !== symbol.name || isKeyword || usage === "definition") return false;
  if (symbol.kind === "method") return usage === "call";
  return symbol.kind === "field" ? !isBare && usage === "read" : isBare;
}

function unlistedAs(here: readonly NameInFile[], symbol: GraphNode, confined: boolean): Verdict {
  if (here.some(({ symbols }) => symbols.includes(symbol))) return "missed";
  if (here.some(({ symbols }) => symbols.length > 0)) return "elsewhere";
  if (here.some((each) => each.unbound && !confined && looksLikeUse(each, symbol))) return "missed";
  if (here.some(({ unbound }) => unbound)) return "unreachable";
  return here.some(({ outside }) => outside) ? "outside" : "no name";
}

async function accountsOf(project: Project, symbol: GraphNode): Promise<Account[]> {
  const { graph, texts } = project;
  const word = WORD_OF_NAME.exec(symbol.name)?.[1] ?? "";
  const pattern = new RegExp(`(?<!${LETTER})${word}(?!${LETTER})`, "gu");
  const { references, confined } = await referencesTo(graph, symbol);
  const listed = Map.groupBy(options.drop ? references.slice(1) : references, ({ file }) => file);
  const accounts: Account[] = [];
  for (const [path, text] of texts) {
    for (const { index: at } of text.includes(word) ? text.matchAll(pattern) : []) {
      const reference = listed.get(path)?.find(({ start, name }) => covers(start, name, at));
      const span = { start: at - 2, end: at + 1 };
      const names = reference || !graph.files.includes(path) ? [] : await graph.namesIn(path, span);
      const here = names.filter((each) => covers(each.at, each.name, at));
      let verdict = reference ? listedAs(reference) : unlistedAs(here, symbol, confined);
      if (verdict === "no name" && here.length === 0 && (await isText(project, path, word, at)))
        verdict = confined || !text.startsWith(symbol.name.replace(/^[$@#]+|=$/g, ""), at) ? "unreachable" : "missed";
      const before = text.slice(text.lastIndexOf("\n", at) + 1, at).trimStart();
      const line = `${before.slice(-60)}«${word}»${/.{0,30}/.exec(text.slice(at + word.length, at + 99))?.[0]}`;
      const meant = here.flatMap(({ symbols }) => symbols.map(({ id }) => ` → ${id}`)).join("");
      accounts.push({ verdict, description: `${symbol.id} in ${path}: ${line}${meant}` });
    }
  }
  return accounts;
}

/** Whether the word stands in a string, a comment or a file that has no names. */
async function isText({ graph, loader }: Project, path: string, word: string, at: number): Promise<boolean> {
  const occurrences = graph.files.includes(path)
    ? await loader.settle(() => loader.occurrences(path, word))
    : undefined;
  return occurrences?.some((each) => each.at === at && (each.usage === "text" || each.usage === "mention")) ?? true;
}

/** Variables and parameters have no node in the graph, so each is asked for by its place, which must then be listed. */
async function accountsOfLocals(graph: Graph, paths: readonly string[]): Promise<Account[]> {
  const locals = [...(await graph.facts(paths))].flatMap(([path, { bindings }]) =>
    bindings
      .filter(({ kind, definition }) => definition === undefined && (kind === "variable" || kind === "parameter"))
      .filter(({ name, at }) => graph.text(path)?.startsWith(name, at))
      .map(({ name, at }) => ({ path, name, at })),
  );
  const accounts: Account[] = [];
  for (const { path, name, at } of seeded(1).sample(locals, Number(options.names))) {
    const [{ symbols: [symbol] = [] } = {}] = (await graph.namesIn(path, { start: at, end: at + 1 })).filter(
      ({ usage }) => usage === "definition",
    );
    const { references } = symbol ? await referencesTo(graph, symbol) : {};
    if (references && !references.some(({ file, start }) => file === path && start === at))
      accounts.push({ verdict: "missed", description: `the declaration of ${name} at offset ${at} of ${path}` });
  }
  return accounts;
}

/** Gives the number of occurrences that were missed. */
async function check(folder: string): Promise<number> {
  const tree = diskTree(resolve(folder));
  const graph = openGraph(tree);
  const texts = new Map<string, string>();
  for (const path of tree.files) {
    const text = decodeText(readFileSync(join(folder, path)))?.text;
    if (text !== undefined && !isMinified(text)) texts.set(path, text);
  }
  const project = { graph, texts, loader: new Loader(tree, new Sources(tree, undefined)) };
  const { language } = options;
  const paths = graph.files.filter((path) => language === undefined || graph.source(path)?.language === language);
  const nodes = (await graph.nodesIn(paths)).filter(({ kind, name }) => kind !== "file" && WORD_OF_NAME.test(name));
  const symbols = seeded(1).sample(nodes, Number(options.names));
  const accounts = [await accountsOfLocals(graph, paths)];
  for (const symbol of symbols) accounts.push(await accountsOf(project, symbol));
  const groups = Map.groupBy(accounts.flat(), ({ verdict }) => verdict);
  const count = (verdict: Verdict): number => groups.get(verdict)?.length ?? 0;
  const share = ((100 * count("sure")) / Math.max(1, count("sure") + count("possible"))).toFixed(1);
  const counts = VERDICTS.map((verdict) => `${count(verdict)} ${verdict}`).join(", ");
  console.log(`${folder}: ${symbols.length} names, ${counts}; ${share}% of the listed are sure`);
  for (const verdict of VERDICTS) {
    const shown = seeded(1).sample(groups.get(verdict) ?? [], verdict === "missed" ? 20 : Number(options.samples));
    for (const { description } of shown) console.log(`  ${verdict}: ${description}`);
  }
  return count("missed");
}

if (options.role === "parser") await serveParser();
let missed = 0;
for (const folder of folders) missed += await check(folder);
process.exit(missed > 0 ? 1 : 0);
