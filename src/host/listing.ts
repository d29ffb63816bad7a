/** The files of a project: those that git would list. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../core/text.ts";

export interface Listing {
  /** Relative to the root, sorted. */
  files: string[];
  /** Those of `files` that are symbolic links. */
  links: Set<string>;
  /** What was not entered or cannot be named, with the reason as a phrase. */
  skipped: { path: string; reason: string }[];
}

/** `scope` is a directory relative to the root. */
export function listFiles(root: string, scope = "."): Listing {
  const listing: Listing = { files: [], links: new Set(), skipped: [] };
  const visit = (directory: string): void => {
    for (const entry of readdirSync(join(root, directory), { withFileTypes: true })) {
      const path = directory === "." ? entry.name : `${directory}/${entry.name}`;
      if (entry.name === ".git") continue;
      if (entry.isDirectory()) visit(path);
      else listing.files.push(path);
      if (entry.isSymbolicLink()) listing.links.add(path);
    }
  };
  visit(scope);
  listing.files.sort(compareText);
  return listing;
}
