/** A query that thousands of files match is ranked in those that the budget could show. The others are only counted. */
import { scanForText } from "../../host/fs/scans.ts";
import type { Findings } from "../../host/fs/text-search.ts";
import { classOf, FILE_CLASSES, isDocument } from "../../languages/classify.ts";
import type { Budget } from "../../text/budget.ts";

type Found = Findings["files"];

const MIN_FILES = 500;
/** No file's tag and line cost less. */
const MIN_FILE_TOKENS = 10;
/** A name such as `probe` has thousands of definitions, which must not crowd out its uses. */
const DECLARERS_SHARE = 0.25;

/** `name` is the query, if that is a name: files that may declare it come first, then those with the whole word. */
export async function shortlist(
  root: string,
  files: Found,
  { name, budget }: { name?: string; budget: Budget },
): Promise<{ listed: Found; rest: Found; declarers?: ReadonlySet<string> }> {
  const most = Math.max(MIN_FILES, Math.ceil(budget.tokens / MIN_FILE_TOKENS));
  if (files.length <= most) return { listed: files, rest: [] };
  const paths = files.map(({ path }) => path);
  const whole = name ? scanForText(root, paths, { patterns: [name], wholeWord: true }).files : [];
  const holders = new Set(whole.map(({ path }) => path));
  const declarers = name ? await declarersAmong(root, [...holders], name) : [];
  const leading = new Set(declarers.slice(0, most * DECLARERS_SHARE));
  const rankOf = (path: string): number =>
    leading.has(path)
      ? 0
      : (holders.has(path) && !isDocument(path) ? 1 : 100) + FILE_CLASSES.indexOf(classOf(path, ""));
  const ranks = new Map(paths.map((path) => [path, rankOf(path)]));
  const best = new Set(paths.sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)).slice(0, most));
  const { listed = [], rest = [] } = Object.groupBy(files, ({ path }) => (best.has(path) ? "listed" : "rest"));
  return { listed, rest, declarers: new Set(declarers) };
}

/** `paths` are sorted. */
export async function declarersAmong(root: string, paths: readonly string[], name: string): Promise<string[]> {
  const [{ Sources }, { treeOfFiles }] = await Promise.all([
    import("../../index/sources.ts"),
    import("../../host/fs/tree.ts"),
  ]);
  return new Sources(treeOfFiles(root, paths), undefined).mayDefine(name);
}
