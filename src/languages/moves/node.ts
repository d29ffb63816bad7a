/** TypeScript, JavaScript, Vue and Svelte: every specifier keeps meaning the file that it meant. */
import { formatPath } from "../../model/address.ts";
import { isTestFile } from "../classify.ts";
import { RELATIVE } from "../modules/node.ts";
import { nodeModules } from "../modules/node.ts";
import { directoryOf, nameOf } from "../modules/system.ts";
import { language } from "../registry.ts";
import {
  cannotMove,
  placeOf,
  TIED_TO_PLACE,
  type Move,
  type MoveProject,
  type Mover,
  type ParsedSource,
} from "./move.ts";
import { moveNodeDefinitions } from "./node-definitions.ts";
import { Respeller } from "./node-respeller.ts";
import { ownPlacesIn, specifiersOf } from "./node-specifiers.ts";
import { replacing } from "./nodes.ts";

const CLIMBS_TO_INDEX = ['"."', "'.'", '"./"', "'./'", '.."', "..'", '../"', "../'"];

/** A script and its declarations are one module. */
function companions({ files }: MoveProject, move: Move): Map<string, string> {
  const twinOf = (path: string): string =>
    /\.d\.[cm]?ts$/.test(path) ? path.replace(/\.d\.([cm]?)ts$/, ".$1js") : path.replace(/\.([cm]?)js$/, ".d.$1ts");
  const pairs = [...move.files].filter(
    ([from, to]) => twinOf(from) !== from && twinOf(to) !== to && files.has(twinOf(from)),
  );
  return new Map(pairs.map(([from, to]) => [twinOf(from), twinOf(to)]));
}

/** A package's entry points are named by their built files, which kerf cannot tell the build to rename. */
function checkPublished({ before, after }: Respeller, move: Move): void {
  for (const [from, to] of move.files) {
    const lost = [...before.published(from)].find(
      ([specifier, file]) => file === from && after.fileOf(specifier, to) !== to,
    );
    if (!lost) continue;
    throw cannotMove(
      `${formatPath(from)} is published as "${lost[0]}"`,
      "Point package.json at the new place, in the same write as the move or before it",
    );
  }
}

/** A pattern publishes whatever lies in a folder, so the move is allowed, but code outside the project may break. */
function showPatterns({ before, after }: Respeller, { files }: MoveProject, move: Move): void {
  const lost = [...move.files].flatMap(([from, to]) => {
    const found = isTestFile(from) ? undefined : before.publishedByPattern(from);
    return found && after.fileOf(found.specifier, to) !== to ? [found] : [];
  });
  for (const [first, ...others] of Map.groupBy(lost, ({ manifest, pattern }) => manifest + pattern).values()) {
    if (!first) continue;
    const { manifest, pattern, specifier } = first;
    const at = Math.max(0, files.text(manifest)?.indexOf(JSON.stringify(pattern)) ?? 0);
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    move.checks.push({ path: manifest, at, reason: `no longer publishes "${specifier}"${more}` });
  }
}

function moveSpecifiers(source: ParsedSource, respeller: Respeller, move: Move): void {
  const { path } = source;
  const newPath = move.pathAfter(path);
  for (const specifier of specifiersOf(source, language(source.language).syntax.embedded !== undefined)) {
    const wanted = respeller.respell(specifier, path, newPath);
    if (wanted === undefined) continue;
    move.settle(path, specifier);
    if (wanted === specifier.text) continue;
    if (/["'`\\\n]/.test(wanted))
      throw cannotMove(
        `${placeOf(source, specifier.start)} would have to import ${JSON.stringify(wanted)}`,
        "Choose a name without quotes or backslashes",
      );
    const file = RELATIVE.test(wanted) ? respeller.after.fileOf(wanted, newPath) : undefined;
    const crosses = file !== undefined && respeller.after.crossesPackages(newPath, file);
    move.edit(path, replacing(specifier, wanted), crosses ? "now reaches into another package" : undefined);
  }
  if (directoryOf(newPath) === directoryOf(path) || move.folderAfter(path) !== path) return;
  for (const { start: at } of ownPlacesIn(source)) move.checks.push({ path, at, reason: TIED_TO_PLACE });
}

async function moveFiles(project: MoveProject, move: Move): Promise<void> {
  const respeller = new Respeller(project.files, move);
  checkPublished(respeller, move);
  showPatterns(respeller, project, move);
  const modules = nodeModules(project.files);
  const paths = [...move.files].flat();
  const words = [
    ...paths.flatMap((path) => modules.mentions?.(path) ?? []),
    ...[...move.folders.keys()].map(nameOf),
    ...(paths.some((path) => nameOf(path).startsWith("index.")) ? CLIMBS_TO_INDEX : []),
  ];
  for (const source of await project.parse([...move.files.keys(), ...project.holding(words)]))
    moveSpecifiers(source, respeller, move);
}

export const nodeMover: Mover = { companions, moveFiles, moveDefinitions: moveNodeDefinitions };
