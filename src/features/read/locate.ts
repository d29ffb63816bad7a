/** Finds what `read` was given: a file, or a definition anywhere in the project. */
import { addressNotFound, tryLocateAddress, tryLocateName, type Located } from "../../host/fs/addresses.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { parseSymbol } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";

/** `Auth.verfy` is a misspelt symbol when something like it stands in an `Auth`. `notes.txt` is a missing file. */
function isMisspeltSymbol(address: string, { extras }: KerfError): boolean {
  const owner = parseSymbol(address).at(-2)?.name;
  const suggestions = extras.details?.suggestions;
  return Array.isArray(suggestions) && suggestions.some((id) => owner === undefined || id.includes(`${owner}.`));
}

/** Gives a function, so that the bare symbols of one call share a graph. */
export function locator(workspace: Workspace): (address: string) => Promise<Located> {
  let graph: ReturnType<typeof openProject> | undefined;
  async function openProject() {
    const [{ openGraph }, { diskTree }] = await Promise.all([
      import("../../graph/graph.ts"),
      import("../../host/fs/tree.ts"),
    ]);
    return openGraph(diskTree(workspace.root));
  }
  return async (typed) => {
    const whole = tryLocateAddress(workspace, typed);
    if (whole) return whole;
    // A tag line pasted whole means its file.
    const address = /^\[(.+)#[0-9a-f]{4,}\]$/s.exec(typed)?.[1] ?? typed;
    const found = (address !== typed && tryLocateAddress(workspace, address)) || tryLocateName(workspace, address);
    if (found) return found;
    if (address === "" || /^[^\s:"]*(?:\/[^:]*$|\.\w+#)/.test(address)) throw addressNotFound(workspace, address);
    try {
      const { file, definition } = await (await (graph ??= openProject())).find(workspace, address);
      return { path: file, selector: definition && { kind: "symbol", text: definition.symbol } };
    } catch (error) {
      const isUnknown = error instanceof KerfError && error.code === "symbol_not_found";
      throw isUnknown && !isMisspeltSymbol(address, error) ? addressNotFound(workspace, address) : error;
    }
  };
}
