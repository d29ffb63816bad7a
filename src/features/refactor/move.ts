/** Tells a move of files from a move of definitions. */
import { addressSplits, formatPath, selectorList } from "../../model/address.ts";
import { isWithin, locatePath } from "../../host/fs/workspace.ts";
import { KerfError } from "../../model/errors.ts";
import type { MoveRequest } from "../write/operations.ts";
import { planDefinitionMove, type NamedDefinition } from "./move-definitions.ts";
import { planFileMove } from "./move-files.ts";
import type { Planning, Refactoring } from "./refactoring.ts";

/** None for a path. A file's name may hold a `#`, so the longest path that exists decides. */
function definitionsAt({ workspace, draft }: Planning, address: string): NamedDefinition[] {
  const splits = addressSplits(address).map((split) => ({ ...split, path: locatePath(workspace, split.path) }));
  const { path = "", selector } = splits.find((split) => draft.has(split.path)) ?? {};
  if (selector && selector.kind !== "symbol") {
    throw new KerfError("invalid_argument", `lines of ${formatPath(path)} cannot be moved, only its definitions`, {
      hint: "Name them as FILE#SYMBOL, or delete and insert the lines with kerf write",
    });
  }
  return selector ? selectorList(selector.text).map((symbol) => ({ path, symbol })) : [];
}

/** A path that does not exist starts at the root. But after `cd src`, `move a.ts b.ts` means `src/b.ts`. */
function besideSource({ workspace, draft }: Planning, { sources: [source = ""], destination }: MoveRequest): string {
  const isBare = (path: string): boolean => !/^\.{0,2}(?:\/|$)/.test(path);
  const startsInRoot = (path: string): boolean => draft.has(path.split(/[/#]/, 1)[0] ?? path);
  const isLocal =
    workspace.cwd !== workspace.root && isWithin(workspace.root, workspace.cwd) && !source.startsWith("/");
  const followsSource =
    isLocal && !(isBare(source) && startsInRoot(source)) && isBare(destination) && !startsInRoot(destination);
  return followsSource ? `./${destination}` : destination;
}

/** Only moves of files come several at a time. */
export function planMove(planning: Planning, typed: readonly MoveRequest[]): Promise<Refactoring> {
  const requests = typed.map((request) => ({ ...request, destination: besideSource(planning, request) }));
  const named = requests.flatMap(({ sources }) => sources.map((address) => definitionsAt(planning, address)));
  if (named.every((each) => each.length === 0)) return planFileMove(planning, requests);
  const [only, other] = requests;
  if (only && !other && named.every((each) => each.length > 0))
    return planDefinitionMove(planning, named.flat(), only.destination);
  throw new KerfError("invalid_argument", "files and definitions cannot be moved in one step", {
    hint: "Use two moves",
  });
}
