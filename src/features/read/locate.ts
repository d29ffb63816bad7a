/** Finds what `read` was given: a file, a definition anywhere in the project, or a part of an installed package. */
import type { Graph } from "../../graph/graph.ts";
import {
  addressNotFound,
  locateAmong,
  tryLocateAddress,
  tryLocateName,
  type Located,
} from "../../host/fs/addresses.ts";
import type { SourceTree } from "../../host/fs/tree.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { languageOf } from "../../languages/registry.ts";
import { addressSplits, formatSegment, parseSymbol } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { isType } from "../../model/outline.ts";
import { parseRouteName } from "../../model/routes.ts";
import { symbolNotFound } from "../../model/symbols.ts";
import { shellQuote } from "../../text/shell.ts";

export interface ReadPlace extends Located {
  /** It was named through a package, so it is for reading only. */
  installed?: boolean;
}

/** No symbol is written like `src/a` or `a.ts#f`. */
const ONLY_A_PATH = /^$|^[^\s:"]*(?:\/[^:]*$|\.\w+#)/;

/** `Auth.verfy` is a misspelt symbol when something like it stands in an `Auth`. `notes.txt` is a missing file. */
function isMisspeltSymbol(address: string, { extras }: KerfError): boolean {
  const owner = parseSymbol(address).at(-2)?.name;
  const suggestions = extras.details?.suggestions;
  return Array.isArray(suggestions) && suggestions.some((id) => owner === undefined || id.includes(`${owner}.`));
}

/** The error for `Auth.check`, where the project has a type `Auth` and nothing in it is called so. `Auth.ts` is a missing file. */
async function missingMember(workspace: Workspace, graph: Graph, address: string): Promise<KerfError | undefined> {
  const segments = parseSymbol(address);
  const member = segments.pop();
  if (!member || segments.length === 0 || languageOf(address, () => "")) return undefined;
  const owner = await graph.find(workspace, segments.map(formatSegment).join(".")).catch((error: unknown) => {
    if (error instanceof KerfError) return undefined; // With no one owner, the address is reported as a whole.
    throw error;
  });
  if (!owner || !isType(owner.kind)) return undefined;
  return symbolNotFound(member.name, owner.id, [], `See what it has with: kerf outline ${shellQuote(owner.id)}`);
}

/** Gives a function, so that the bare symbols of one call share a graph. Without `tree` it looks on the disk. */
export function locator(workspace: Workspace, tree?: SourceTree): (address: string) => Promise<ReadPlace[]> {
  let graph: Graph | undefined;
  const fileAt = (address: string): Located | undefined =>
    (tree && locateAmong(workspace, address, tree.files)) ?? tryLocateAddress(workspace, address);
  const inPackage = async (address: string): Promise<ReadPlace[] | undefined> => {
    const { path = "", selector } = addressSplits(address).at(-1) ?? {};
    const found = tree ? undefined : await (await import("./packages.ts")).locateInPackage(workspace, path, selector);
    return found?.map((place) => ({ ...place, installed: true }));
  };
  const definitionAt = async (address: string): Promise<ReadPlace[] | KerfError> => {
    if (ONLY_A_PATH.test(address) && !parseRouteName(address)) return addressNotFound(workspace, address);
    try {
      graph ??= (await import("../../graph/project.ts")).openProject(workspace.root, tree);
      const { file, kind, definition, startLine: start, endLine: end } = await graph.find(workspace, address);
      if (!definition && kind !== "file") return [{ path: file, selector: { kind: "lines", range: { start, end } } }];
      return [{ path: file, selector: definition && { kind: "symbol", text: definition.symbol } }];
    } catch (error) {
      if (!(error instanceof KerfError) || !/^(symbol|file)_not_found$/.test(error.code)) throw error;
      if (isMisspeltSymbol(address, error)) return error;
      return (graph && (await missingMember(workspace, graph, address))) ?? addressNotFound(workspace, address);
    }
  };
  return async (typed) => {
    // A tag line pasted whole means its file.
    const address = /^\[(.+)#[0-9a-f]{4,}\]$/s.exec(typed)?.[1] ?? typed;
    const file = fileAt(typed) ?? (address === typed ? tryLocateName(workspace, address) : fileAt(address));
    if (file) return [file];
    const packageFirst = address.includes("#");
    const found = (packageFirst && (await inPackage(address))) || (await definitionAt(address));
    if (!(found instanceof KerfError)) return found;
    const installed = packageFirst ? undefined : await inPackage(address);
    if (installed) return installed;
    throw found;
  };
}
