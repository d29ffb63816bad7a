/** What each file costs to read, from the catalog where it is known. */
import { join } from "node:path";
import { BINARY, DIGESTS } from "../../host/fs/digests.ts";
import { isTooLarge, tryReadFile } from "../../host/fs/files.ts";
import { isWithin, realLocation } from "../../host/fs/workspace.ts";
import { Catalog, StoredCatalog } from "../../host/state/catalog.ts";
import type { ListedFile } from "./list-text.ts";

/** A link is measured by its target, unless that is outside the root or no file. */
function measureFile(root: string, path: string, isLink: boolean): ListedFile {
  const absolute = isLink ? realLocation(join(root, path)) : `${root}/${path}`;
  const bytes = isWithin(root, absolute) ? tryReadFile(absolute) : undefined;
  if (bytes) return measured(path, DIGESTS.tokens(bytes).value);
  return { path, tokens: 0, kind: isLink ? "link" : isTooLarge(absolute) ? "too large" : "unreadable" };
}

function measured(path: string, tokens: number): ListedFile {
  return tokens === BINARY ? { path, tokens: 0, kind: "binary" } : { path, tokens };
}

/** `paths` are sorted. */
export function measureFiles(root: string, paths: readonly string[], links: ReadonlySet<string>): ListedFile[] {
  const known = new Catalog(new StoredCatalog(root, "tokens"), paths).fill().values();
  return paths.map((path, index) => {
    const tokens = known[index];
    return tokens === undefined ? measureFile(root, path, links.has(path)) : measured(path, tokens);
  });
}
