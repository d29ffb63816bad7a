/**
 * Paths and qualified names outside imports: in settings, build files, links and strings.
 *
 * One that spells exactly what moved is rewritten, and shown. One that only looks like it is shown and left.
 */
import { startingWith } from "../../text/sorted.ts";
import { wordOffsets } from "../../text/words.ts";
import type { Span } from "../../text/text-edits.ts";
import { isDocument } from "../classify.ts";
import { directoryOf, joinPath, nameOf, relativePath, stemOf, type ProjectFiles } from "../modules/system.ts";
import type { Move, ParsedSource } from "./move.ts";
import { isComment, nodesAt, replacing } from "./nodes.ts";

const PATH = /[\p{L}\p{N}_@.+~/-]*[./][\p{L}\p{N}_@.+~/-]*[\p{L}\p{N}_/]/gu;
/** What stands before a path that is sure to start at its own file's folder. */
const LINK = /(?:\]\(|\]: +|\burl\(["']?|@(?:import|use|forward) +["']|\b(?:src|href)=["'])$/;
/** The start of `"./a"`, and of Python's `from .a`. */
export const RELATIVE_IMPORT = /(?<=["'])\.\.?\/|(?<=\bfrom +)\./g;
/** How code names the place of its own file. */
export const OWN_PLACES = ["__dirname", "import.meta.dirname", "__file__", "__DIR__"];
const FROM_OWN_PLACE = new RegExp(`(?:${OWN_PLACES.map(RegExp.escape).join("|")}).*`, "g");
const STYLE_IMPORT = /@(?:import|use|forward)\s+["']([^"'\n]+)["']/dg;
/** How a regular expression may write a dot or a slash, as a literal or inside a string. */
const ESCAPES = [(mark: string) => `\\${mark}`, (mark: string) => `\\\\${mark}`, (mark: string) => `[${mark}]`];
/** Its lines start with paths, which may be of files that the project does not list. */
const PATH_LIST = /(?:^|\/)(?:\.\w*ignore|\.gitattributes|CODEOWNERS)$/;
export const MAY_BE_STALE = "may mean the old place";
export const REWRITTEN = "rewritten outside imports";

export interface MentioningFile {
  path: string;
  text: string;
  /** Present for code. */
  source?: ParsedSource;
}

function kindAt({ path, source }: MentioningFile, at: number): "prose" | "string" | "code" | "data" {
  if (!source) return isDocument(path) ? "prose" : "data";
  const nodes = nodesAt(source.root, at);
  // A string that is a whole statement is documentation, as in Python.
  const isDocString = nodes.some(({ kind, parent }) => kind === "string" && parent?.kind === "expression_statement");
  if (nodes.some(isComment) || isDocString) return "prose";
  return nodes.some(({ kind }) => kind.includes("string") || kind.includes("regex")) ? "string" : "code";
}

/** Some text that looks like a path. */
interface PathMention {
  written: string;
  /** The file that has it. */
  holder: string;
  isLink: boolean;
  /** It stands in code, and is not the start of a glob. */
  mayBeRoute: boolean;
}

/** Whether a mention surely means `old`. A folder's name is often a part of a URL too, as in `/users/:id` and `api/v1`. */
function isSurePath({ written, holder, isLink, mayBeRoute }: PathMention, old: string, files: ProjectFiles): boolean {
  if (/^\.\.?\//.test(written) || PATH_LIST.test(holder) || files.has(old)) return true;
  if (written.startsWith("/")) return false;
  // `text/css` is no path, though a folder `text` moves. The start of a file's path is one, as in a glob or a module's name.
  return isLink || startingWith(files.all, mayBeRoute ? `${old}.` : old).length > 0;
}

function pathRespelled(
  mention: PathMention,
  files: ProjectFiles,
  move: Move,
): { wanted: string; isPath: boolean } | undefined {
  const { written, holder, isLink } = mention;
  const isExplicit = /^\.\.?\//.test(written);
  const [own, newOwn] = [directoryOf(holder), directoryOf(move.pathAfter(holder))];
  const bases = isExplicit || isLink || !written.includes("/") ? [own] : [own, ""];
  for (const base of bases) {
    const old = joinPath(base, `./${written}`);
    const isMovedFolder = written.includes("/") && move.folderAfter(old) !== old;
    if (!files.has(old) && !isMovedFolder) continue;
    const followsHolder =
      base === own && !written.startsWith("/") && (isExplicit || isLink || move.folderAfter(own) !== own);
    const relative = relativePath(followsHolder ? newOwn : move.folderAfter(base), move.pathAfter(old));
    const isPath = isSurePath(mention, old, files);
    if (relative === joinPath(`./${written}`)) return { wanted: written, isPath };
    const prefix = relative.startsWith("../") ? "" : (/^\.?\//.exec(written)?.[0] ?? (isExplicit ? "./" : ""));
    return { wanted: prefix + relative + (written.endsWith("/") ? "/" : ""), isPath };
  }
  return undefined;
}

/** As Sass names `_colors.scss`: `colors`. */
function styleName(path: string): string {
  return path.replace(/(?<=^|\/)_?([^/]+)\.(?:s[ac]ss|less)$/, "$1");
}

/** A path to what moves holds one of these. */
export function namesInPaths(move: Move): string[] {
  const outermost = [...move.files.keys()].filter((path) => move.folderAfter(path) === path);
  return [...outermost, ...move.folders.keys()].map((path) => nameOf(styleName(path)));
}

function rewriteStyleImports({ path, text }: MentioningFile, files: ProjectFiles, move: Move): void {
  for (const match of text.matchAll(STYLE_IMPORT)) {
    const [written = "", [start, end] = [0, 0]] = [match[1], match.indices?.[1]];
    const [old, folder] = [joinPath(directoryOf(path), written), directoryOf(move.pathAfter(path))];
    const target = files.all.find((file) => file !== old && styleName(file) === old);
    const wanted = target && styleName(move.pathAfter(target));
    if (!wanted || joinPath(folder, written) === wanted) continue;
    const relative = relativePath(folder, wanted);
    move.edit(path, {
      start,
      end,
      text: written.startsWith(".") && !relative.startsWith(".") ? `./${relative}` : relative,
    });
  }
}

/** A path may be put together from its parts, as in `join(__dirname, "jobs", "sweep")`. */
export function showJoinedPaths({ path, text }: MentioningFile, move: Move): void {
  const parts = new Set(namesInPaths(move).flatMap((name) => [name, stemOf(name)]));
  for (const { 0: rest, index } of move.folderAfter(path) === path ? text.matchAll(FROM_OWN_PLACE) : [])
    if (rest.matchAll(/["']([\w-]+)["']/g).some(([, word = ""]) => parts.has(word)))
      move.checks.push({ path, at: index, reason: MAY_BE_STALE });
}

export function rewritePaths(file: MentioningFile, files: ProjectFiles, move: Move): void {
  const { path, text } = file;
  rewriteStyleImports(file, files, move);
  const lasts = new Set([...move.files.keys(), ...move.folders.keys()].map(nameOf));
  for (const { 0: written, index: start } of text.matchAll(PATH)) {
    const span = { start, end: start + written.length };
    if (!move.files.has(path) && !written.split("/").some((name) => lasts.has(name))) continue;
    const isLink = !file.source && LINK.test(text.slice(Math.max(0, start - 12), start));
    const mention = { written, holder: path, isLink, mayBeRoute: file.source !== undefined && text[span.end] !== "*" };
    const respelled = move.isSettled(path, span) ? undefined : pathRespelled(mention, files, move);
    if (respelled === undefined) continue;
    const { wanted, isPath } = respelled;
    const kind = kindAt(file, start);
    // Where a string's path starts is up to the program, so only its target's move can be followed.
    const isSure = kind === "data" || isLink || (kind === "string" && written.includes("/") && !move.files.has(path));
    if (wanted === written) move.settle(path, span);
    else if (isSure && isPath) move.edit(path, replacing(span, wanted), kind === "prose" ? undefined : REWRITTEN);
    else if (isSure || (kind === "string" && written.includes("/")))
      move.checks.push({ path, at: start, reason: MAY_BE_STALE });
  }
}

/** A name or a path as regular expressions write it, such as `app\.util`, always in one order. */
function escapedForms(spelling: string): string[] {
  return [/\./g, /[./]/g].flatMap((marks) => ESCAPES.map((escape) => spelling.replace(marks, escape)));
}

export function withEscapedForms(spellings: readonly string[]): string[] {
  return [...new Set(spellings.flatMap((spelling) => [spelling, ...escapedForms(spelling)]))];
}

/** Each place where a text stands that is not settled, and is no later part of a longer name. */
function spansOf({ path, text }: MentioningFile, spelling: string, move: Move): Span[] {
  const bounded = wordOffsets(text, `\\b${spelling}`).map((start) => start + 2);
  const spans = [...wordOffsets(text, spelling), ...bounded].map((start) => ({ start, end: start + spelling.length }));
  return spans.filter(
    (span) => !/[.-]/.test(text[span.start - 1] ?? "") && text[span.end] !== "-" && !move.isSettled(path, span),
  );
}

/** `patch("app.util.now")`, `app.util:main` and `<bean class="app.Store">`. */
export function rewriteNames(file: MentioningFile, move: Move): void {
  for (const [old, name] of [...move.names].sort(([a], [b]) => b.length - a.length)) {
    if (old === name) {
      for (const span of withEscapedForms([old]).flatMap((form) => spansOf(file, form, move)))
        move.settle(file.path, span);
      continue;
    }
    for (const span of spansOf(file, old, move)) {
      const kind = kindAt(file, span.start);
      const opensString =
        kind === "string" && /["'`]\\*$/.test(file.text.slice(Math.max(0, span.start - 3), span.start));
      const after = file.text.slice(span.end, span.end + 200);
      const isWhole = /^[\w.:$\\/]*["'`]/.test(after);
      // Code inside a string or a doc test: `from app.util import now`.
      const isImport =
        file.source !== undefined &&
        /\b(?:from|import) $/.test(file.text.slice(Math.max(0, span.start - 8), span.start)) &&
        /^(?:[\w.]* (?:import|as)\b|[\w.]*(?:[;"'\n\\]))/.test(after);
      if (kind === "data" || (opensString && isWhole) || isImport)
        move.edit(file.path, replacing(span, name), REWRITTEN);
    }
    // A regular expression that spells out the whole name can mean nothing else, wherever it stands in its string.
    const names = escapedForms(name);
    for (const [index, form] of escapedForms(old).entries()) {
      for (const span of form === old ? [] : spansOf(file, form, move))
        if (["string", "data"].includes(kindAt(file, span.start)))
          move.edit(file.path, replacing(span, names[index] ?? name), REWRITTEN);
    }
  }
}

/** Shows what may still mean the old place, and gives the lines of comments and docs that do. */
export function checkMentions(file: MentioningFile, spellings: readonly string[], move: Move): number[] {
  const inProse: number[] = [];
  for (const { start: at } of spellings.flatMap((spelling) => spansOf(file, spelling, move))) {
    const kind = kindAt(file, at);
    if (kind === "prose") inProse.push(at);
    else if (kind !== "code") move.checks.push({ path: file.path, at, reason: MAY_BE_STALE });
  }
  return inProse;
}
