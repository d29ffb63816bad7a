/**
 * Moves files and folders, and mends what names them.
 *
 * Settings go first, since a path in one, such as an alias in `tsconfig.json`, decides what an import means. Then each
 * language's mover rewrites its imports, and last the text that no mover explained is rewritten or shown.
 */
import { ShownLines, taggedLines } from "../../edit/shown-lines.ts";
import { listFiles } from "../../host/fs/listing.ts";
import { moduleSystem } from "../../languages/modules/index.ts";
import { nameOf } from "../../languages/modules/system.ts";
import { MOVERS } from "../../languages/moves/index.ts";
import { cannotMove, MAX_PLACES, Move, somePlaces, type Mover } from "../../languages/moves/move.ts";
import { namesInPaths, rewritePaths } from "../../languages/moves/paths.ts";
import { language } from "../../languages/registry.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { specifierOf } from "../../model/expr.ts";
import { LineIndex } from "../../text/line-index.ts";
import { counted } from "../../text/strings.ts";
import type { MoveRequest } from "../write/operations.ts";
import { withTidyGaps } from "../../text/blank-lines.ts";
import { checkParsed, mendMentions, othersUpdated, textFiles, unseenNotes } from "./move-mentions.ts";
import { addMove, checkMoves, PLAIN_MOVE, requestedMoves } from "./move-paths.ts";
import { MoveSources } from "./move-sources.ts";
import type { Planning, Refactoring } from "./refactoring.ts";

const MAX_NAMED_MOVES = 3;

function withoutExtension(path: string): string {
  return path.replace(/(?<=[^/])\.[^./]+$/, "");
}

/** The imports that a plain move of these files would leave meaning something else. */
async function brokenImports(sources: MoveSources, move: Move, moved: readonly string[]): Promise<string[]> {
  const words = moved.map((path) => nameOf(withoutExtension(path)));
  const facts = await sources.graph.facts([...new Set([...moved, ...sources.holding(sources.graph.files, words)])]);
  const after = move.filesAfter(sources.files);
  return [...Map.groupBy(facts, ([, { outline }]) => outline.language)].flatMap(([name, files]) => {
    if (Object.hasOwn(MOVERS, language(name).family)) return [];
    const [old, now] = [moduleSystem(language(name), sources.files), moduleSystem(language(name), after)];
    const isBroken = (path: string, specifier = ""): boolean => {
      const target = old.resolve(specifier, path);
      if (typeof target !== "object" || !("file" in target)) return false;
      return !Bun.deepEquals(now.resolve(specifier, move.pathAfter(path)), { file: move.pathAfter(target.file) });
    };
    return files.flatMap(([path, { imports }]) =>
      imports
        .filter(({ expr }) => isBroken(path, specifierOf(expr)))
        .map(({ line }) => formatAddress(path, String(line))),
    );
  });
}

/** A script that merely lies in a folder of other code may move with it, if no import is harmed. */
async function checkLanguages(sources: MoveSources, move: Move): Promise<void> {
  const code = [...move.files.keys()].filter((path) => sources.familyOf(path) !== undefined);
  const others = code.filter((path) => !Object.hasOwn(MOVERS, sources.familyOf(path) ?? ""));
  const [first] = others;
  if (first === undefined) return;
  const broken = [...new Set(await brokenImports(sources, move, others))];
  if (broken.length === 0 && others.length < code.length) return;
  const harm =
    broken.length > 0 ? `would break ${counted(broken.length, "import")}` : "would break no import that names a file";
  throw cannotMove(
    `kerf cannot move ${sources.familyOf(first)} files such as ${formatPath(first)}; a plain move ${harm}`,
    PLAIN_MOVE,
    somePlaces(broken),
  );
}

/** `util/isFunction`, and `isFunction.ts` if that can mean nothing else. */
function spellingsOf(sources: MoveSources, pairs: readonly [string, string][]): string[] {
  return pairs.flatMap(([from]) => {
    const tail = withoutExtension(from).split("/").slice(-2).join("/");
    if (!sources.files.has(from)) return tail.includes("/") ? [tail] : [`${tail}/`, `"${tail}"`];
    const isUnique =
      nameOf(from).includes(".") && !sources.files.all.some((path) => path !== from && nameOf(path) === nameOf(from));
    return [...(tail.includes("/") ? [tail] : []), ...(isUnique ? [nameOf(from)] : [])];
  });
}

/** The refusal with the declarations to change, under tags, so that the next write can change them and move. */
function withObstacles({ workspace }: Planning, sources: MoveSources, move: Move, error: KerfError): KerfError {
  const shown = new ShownLines(workspace, sources.graph.bytes);
  const distinct = new Map(move.obstacles.map((spot) => [`${spot.at} ${spot.path}`, spot]));
  const excerpts = [...distinct.values()]
    .slice(0, MAX_PLACES)
    .map(({ path, at }) =>
      shown.excerpt({ file: path, line: new LineIndex(sources.files.text(path) ?? "").lineAt(at) }),
    );
  if (excerpts.length === 0) return error;
  shown.remember(excerpts);
  const { code, message, extras } = error;
  const lines = [...(extras.lines ?? []), ...taggedLines(excerpts)];
  return new KerfError(code, message, { ...extras, lines, details: { ...extras.details, declarations: excerpts } });
}

/** The files are only counted if each went where a request spells out. */
function whatMoved(move: Move, pairs: readonly [string, string][], requests: readonly MoveRequest[]): string {
  const typed = new Set(requests.map(({ destination }) => destination));
  const isSpelledOut = ([from, to]: [string, string]): boolean =>
    typed.has(to) || typed.has(to.slice(0, -nameOf(from).length));
  if (pairs.length > MAX_NAMED_MOVES || pairs.every(isSpelledOut)) return counted(move.files.size, "file");
  const named = pairs.map(([from, to]) => {
    const count = [...move.files.keys()].filter((path) => path.startsWith(`${from}/`)).length;
    return `${formatPath(nameOf(from))} to ${formatPath(to)}${count > 0 ? ` (${counted(count, "file")})` : ""}`;
  });
  return named.join(", ");
}

export async function planFileMove(planning: Planning, requests: readonly MoveRequest[]): Promise<Refactoring> {
  const sources = new MoveSources(planning.draft.tree());
  const move = new Move();
  const pairs = requests.flatMap((request) => requestedMoves(planning, sources, request));
  for (const [from, to] of pairs) addMove(sources, move, from, to);
  const movers = new Map<string, Mover>();
  for (const [family, load] of Object.entries(MOVERS))
    if (sources.families.includes(family)) movers.set(family, await load());
  for (const [family, mover] of movers) {
    for (const pair of mover.companions?.(sources.project(family), move) ?? []) {
      if (move.pathAfter(pair[0]) !== pair[0]) continue;
      addMove(sources, move, ...pair);
      pairs.push(pair);
    }
  }
  const listing = listFiles(planning.workspace.root);
  checkMoves(planning, sources, move, listing);
  await checkLanguages(sources, move);

  const settings = sources.files.all.filter((path) => !movers.has(sources.familyOf(path) ?? ""));

  for (const file of textFiles(sources, [
    ...sources.holding(settings, namesInPaths(move)),
    ...settings.filter((path) => move.files.has(path)),
  ]))
    rewritePaths(file, sources.files, move);
  try {
    for (const [family, mover] of movers) await mover.moveFiles(sources.project(family), move);
  } catch (error) {
    throw error instanceof KerfError ? withObstacles(planning, sources, move, error) : error;
  }
  checkParsed(
    sources,
    move,
    pairs.map(([from]) => nameOf(withoutExtension(from))),
  );
  const notes = await mendMentions(sources, move, spellingsOf(sources, pairs));

  return {
    edits: new Map([...move.edits].map(([path, edits]) => [path, withTidyGaps(sources.files.text(path) ?? "", edits)])),
    moves: [...move.files].map(([from, to]) => ({ from, to })),
    created: [...move.created].map(([path, text]) => ({ path, text })),
    summary: `moved ${whatMoved(move, pairs, requests)}${othersUpdated(move, [...move.files.keys()])}`,
    checks: move.checks,
    notes: [...notes, ...unseenNotes(sources)],
    keepsMeaning: true,
  };
}
