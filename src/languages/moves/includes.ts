/**
 * C and C++: rewrites `#include`.
 *
 * Only the build knows the folders that are searched. But an include that finds its file shows one of them, so the new
 * path starts from that same folder, or else from the including file, which is always searched for a quoted path.
 */
import { matchAt } from "../../text/offsets.ts";
import { includeModules } from "../modules/includes.ts";
import { directoryOf, joinPath, nameOf, relativePath } from "../modules/system.ts";
import { TIED_TO_PLACE, type Move, type MoveProject, type Mover, type ParsedSource } from "./move.ts";
import { replacing, tokensOf } from "./nodes.ts";

const DIRECTIVE = /^#\s*(include|include_next|import|embed)$/;
/** Inside an initialiser or an enum the grammar does not read the path as one, so it is taken from the line. */
const HEADER_NAME = /[ \t]*("[^"\n]+"|<[^>\n]+>)/y;
const PROBE = /\b__has_(?:include|include_next|embed)[ \t]*\(/g;
/** In `#include CONFIG_HEADER`, a macro gives the path. */
const COMPUTED = /^[ \t]*#[ \t]*include[ \t]+\w/gm;

function includesOf({ root, text }: ParsedSource): { start: number; end: number; written: string }[] {
  const directives = tokensOf(root).flatMap((token) => (DIRECTIVE.test(token.text) ? [token.end] : []));
  const probes = text.matchAll(PROBE).map((match) => match.index + match[0].length);
  return [...directives, ...probes].flatMap((at) => {
    const found = matchAt(HEADER_NAME, text, at);
    if (found === undefined) return [];
    const [written, end] = [found.trimStart(), at + found.length];
    return [{ start: end - written.length, end, written }];
  });
}

function respelled(
  written: string,
  from: string,
  target: string,
  move: Move,
  exists: (path: string) => boolean,
): string {
  const [path, isAngled] = [written.slice(1, -1), written.startsWith("<")];
  const [newFolder, newTarget] = [directoryOf(move.pathAfter(from)), move.pathAfter(target)];
  const beside = `"${relativePath(newFolder, newTarget)}"`;
  if (!isAngled && joinPath(newFolder, path) === newTarget) return written;
  const wasBeside = !isAngled && joinPath(directoryOf(from), path) === target;
  if (wasBeside || !`/${target}`.endsWith(`/${path}`)) return beside;
  const searched = move.folderAfter(directoryOf(target.slice(0, target.length - path.length + 1)));
  const rest = relativePath(searched, newTarget);
  const isHidden = !isAngled && joinPath(newFolder, rest) !== newTarget && exists(joinPath(newFolder, rest));
  if (rest.startsWith("../") || isHidden) return beside;
  return isAngled ? `<${rest}>` : `"${rest}"`;
}

async function moveFiles(project: MoveProject, move: Move): Promise<void> {
  const modules = includeModules(project.files);
  const after = move.filesAfter(project.files);
  const names = [...move.files].flat().map(nameOf);
  for (const source of await project.parse([...move.files.keys(), ...project.holding(names)])) {
    const { path } = source;
    // A makefile names a source file by its object file.
    if (move.files.has(path) && !/\.h\w*$/.test(path)) move.spellings.add(nameOf(path).replace(/\.\w+$/, ".o"));
    // Macros defeat the grammar all the time, and an include is found by its tokens even there.
    move.readByTokens.add(path);
    for (const { index: at } of move.leavesFolder(path) ? source.text.matchAll(COMPUTED) : [])
      move.checks.push({ path, at, reason: TIED_TO_PLACE });
    for (const include of includesOf(source)) {
      const { written } = include;
      const found = modules.resolve(written.replaceAll('"', ""), path);
      // A generated header is not among the project's files, and a path that climbs still says where it is.
      const unlisted = written.startsWith('"../') ? joinPath(directoryOf(path), written.slice(1, -1)) : undefined;
      const target = typeof found === "object" && "file" in found ? found.file : unlisted;
      if (target === undefined && found !== "external") continue;
      const wanted = target === undefined ? written : respelled(written, path, target, move, after.has);
      if (wanted === written) move.settle(path, include);
      else move.edit(path, replacing(include, wanted));
    }
  }
}

export const includeMover: Mover = { moveFiles };
