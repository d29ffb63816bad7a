/** Reads the sources and the destination of a move as `mv` does, and refuses those that cannot be. */
import { join } from "node:path";
import { writablePath } from "../../host/fs/entries.ts";
import { isDirectory } from "../../host/fs/files.ts";
import type { Listing } from "../../host/fs/listing.ts";
import { fileNotFound, isWithin, locatePath, realLocation } from "../../host/fs/workspace.ts";
import { joinPath, nameOf } from "../../languages/modules/system.ts";
import { cannotMove, type Move } from "../../languages/moves/move.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { MoveRequest } from "../write/operations.ts";
import { fileExists } from "../write/plan.ts";
import { respelled } from "../write/write-plan.ts";
import type { MoveSources } from "./move-sources.ts";
import type { Planning } from "./refactoring.ts";

export const PLAIN_MOVE = 'To move it all the same, with no other change, use "@@ move DEST" in kerf write';

function filesIn({ files }: MoveSources, folder: string): string[] {
  return files.all.filter((path) => path.startsWith(`${folder}/`));
}

/** A file, or a folder with all that it holds. */
export function addMove(sources: MoveSources, move: Move, from: string, to: string): void {
  if (sources.files.has(from)) return void move.files.getOrInsert(from, to);
  move.folders.set(from, to);
  for (const path of filesIn(sources, from)) move.files.getOrInsert(path, to + path.slice(from.length));
}

/** The pairs of paths, as they were asked for. */
export function requestedMoves(
  { workspace, draft }: Planning,
  sources: MoveSources,
  request: MoveRequest,
): [string, string][] {
  const { root } = workspace;
  const destination = locatePath(workspace, request.destination);
  const isFolder = isDirectory(root, destination) || filesIn(sources, destination).length > 0;
  return request.sources.map((typed) => {
    const located = locatePath(workspace, typed);
    if (located === ".")
      throw new KerfError("invalid_argument", "the root itself cannot be moved", {
        hint: "Name a file or a folder in it",
      });
    const from = writablePath(root, located).entry;
    if (!draft.has(from) && filesIn(sources, from).length === 0) throw fileNotFound(from);
    if (!sources.files.has(from) && filesIn(sources, from).length === 0)
      throw cannotMove(`${formatPath(from)} is a link, is ignored, or holds no file of the project`, PLAIN_MOVE);
    // Code keeps its extension, so `move a.ts lib` means a new folder.
    const lacksExtension =
      sources.files.has(from) &&
      sources.familyOf(from) !== undefined &&
      nameOf(from).includes(".") &&
      !nameOf(destination).includes(".");
    const goesInside =
      (isFolder && destination !== from) ||
      lacksExtension ||
      request.destination.endsWith("/") ||
      request.sources.length > 1;
    const found = writablePath(root, goesInside ? joinPath(destination, nameOf(from)) : destination);
    const to =
      found.entry === from && !goesInside && sources.files.has(from)
        ? respelled(root, join(found.entry, "..", nameOf(request.destination)), found).entry
        : found.entry;
    if (`${to}/`.startsWith(`${from}/`)) {
      throw new KerfError(
        "invalid_argument",
        `${formatPath(from)} ${to === from ? "is there already" : "cannot be moved into itself"}`,
        {
          hint: "Choose another destination",
        },
      );
    }
    return [from, to];
  });
}

export function checkMoves({ workspace, draft }: Planning, sources: MoveSources, move: Move, listing: Listing): void {
  const { root } = workspace;
  const taken = new Set<string>();
  for (const [from, to] of move.files) {
    if (taken.has(to))
      throw new KerfError("overlapping_edits", `two files would become ${formatPath(to)}`, {
        hint: "Move them one by one",
      });
    if (draft.has(to) && writablePath(root, to).entry !== from) throw fileExists(to, "Choose another destination");
    taken.add(to);
    const family = sources.familyOf(from);
    if (family !== undefined && nameOf(from).includes(".") && sources.familyOf(to) !== family)
      throw cannotMove(`${formatPath(to)} would not be in the language of ${formatPath(from)}`, PLAIN_MOVE);
  }
  const isMoved = (path: string): boolean => move.pathAfter(path) !== path;
  const skipped = listing.skipped.find(({ path }) => isMoved(path));
  if (skipped)
    throw cannotMove(
      `${formatPath(skipped.path)} would stay behind: ${skipped.reason}`,
      "Move it out of the folder first",
    );
  for (const link of listing.links) {
    const target = realLocation(join(root, link));
    if (isMoved(link) || (isWithin(root, target) && isMoved(target.slice(root.length + 1))))
      throw cannotMove(`the symbolic link ${formatPath(link)} would break`, "Remove it, move, and make it again");
  }
}
