/**
 * Finds the file that an address names.
 *
 * A path is first taken as it stands. Tools print paths from other places, such as `/app/src/f.py` from a container
 * or `f.py` from a subfolder, so one that does not exist is then matched with the project's files by its end.
 */
import { join, relative } from "node:path";
import { addressSplits, formatAddress, formatPath, selectorList, type AddressSplit } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { isDirectory } from "./files.ts";
import { listFiles } from "./listing.ts";
import { exists, fileNotFound, insideRoot, locatePath, placesOf, type Workspace } from "./workspace.ts";

const MAX_CANDIDATES = 30;

/** Its path is one of the project. */
export type Located = AddressSplit;

/** The longest end of `typed` that is a file of the project. */
function fileAtEndOf(workspace: Workspace, typed: string): string | undefined {
  const { root } = workspace;
  const names = typed.split("/");
  // `src/old/index.ts` starts in the project, so it is a file that is missing and not the root's `index.ts`.
  if (names[0] && exists(join(root, names[0]))) return undefined;
  const ends = names.map((_, index) => names.slice(index).join("/")).slice(names.lastIndexOf("..") + 1);
  const found = ends.find((end) => exists(join(root, end)) && !isDirectory(root, end));
  if (found === undefined) return undefined;
  if (!found.includes("/")) workspace.note(`${formatPath(typed)} was taken for ${formatPath(found)}`);
  return insideRoot(root, found);
}

/** The one file of the project whose path ends in `typed`. */
function fileEndingIn({ root }: Workspace, typed: string): string | undefined {
  const end = `/${typed.replace(/^\.\//, "")}`;
  const found = listFiles(root).files.filter((path) => path.endsWith(end));
  if (found.length <= 1) return found[0] && insideRoot(root, found[0]);
  const candidates = found.slice(0, MAX_CANDIDATES);
  throw new KerfError("file_not_found", `${formatPath(typed)} is the end of ${found.length} paths`, {
    hint: "Repeat the command with one of these:",
    lines: candidates.map((path) => `  ${formatPath(path)}`),
    details: { path: typed, candidates, candidate_count: found.length },
  });
}

function locateByEnd(workspace: Workspace, split: AddressSplit | undefined): Located | undefined {
  if (!split?.path) return undefined;
  const typed = split.path.replace(/^[A-Za-z]:(?=\\)/, "").replaceAll("\\", "/");
  const path = fileAtEndOf(workspace, typed) ?? fileEndingIn(workspace, typed);
  return path === undefined ? undefined : { ...split, path };
}

/** Gives `undefined` when no reading of the address names something that exists. One that may be a bare symbol must be a whole path. */
export function tryLocateAddress(workspace: Workspace, address: string): Located | undefined {
  const splits = addressSplits(address);
  const split = splits.find(({ path }) => path !== "" && placesOf(workspace, path).some(exists));
  if (split) return { ...split, path: locatePath(workspace, split.path) };
  const last = splits.at(-1);
  const isPath = last && (/[/\\]/.test(last.path) || (last.selector && last.path.includes(".")));
  return isPath ? locateByEnd(workspace, last) : undefined;
}

/** The first reading of an address that names one of these paths, which need not be on the disk. */
export function locateAmong(workspace: Workspace, address: string, paths: readonly string[]): Located | undefined {
  return addressSplits(address)
    .flatMap((split) => placesOf(workspace, split.path).map((at) => ({ ...split, path: relative(workspace.root, at) })))
    .find(({ path }) => paths.includes(path));
}

/** A file whose name is all that was typed, in any folder. */
export function tryLocateName(workspace: Workspace, address: string): Located | undefined {
  return /[/\\#:]/.test(address) ? undefined : locateByEnd(workspace, { path: address });
}

export function addressNotFound(workspace: Workspace, address: string): KerfError {
  const typed = addressSplits(address).at(-1)?.path ?? address;
  return fileNotFound(typed === "" ? '""' : locatePath(workspace, typed));
}

export function locateAddress(workspace: Workspace, address: string): Located {
  const found = tryLocateAddress(workspace, address) ?? tryLocateName(workspace, address);
  if (found) return found;
  throw addressNotFound(workspace, address);
}

/** Writes `f.ts#a,b` as `f.ts#a` and `f.ts#b`, for a command that takes several addresses. */
export function expandAddresses(workspace: Workspace, addresses: readonly string[]): string[] {
  return addresses.flatMap((address) => {
    const splits = address.includes(",") ? addressSplits(address) : [];
    const { path = "", selector } =
      splits.find(({ path }) => placesOf(workspace, path).some(exists)) ?? splits.at(-1) ?? {};
    const items = selector?.kind === "symbol" ? selectorList(selector.text) : [];
    return items.length > 1 ? items.map((item) => formatAddress(path, item)) : [address];
  });
}
