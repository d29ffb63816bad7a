/** The names in one folder, by what they name. */
import { readdirSync } from "node:fs";

export const ENTRY_KINDS = ["files", "folders", "links", "others"] as const;

/** A kind that has no names is left out. */
export type FolderEntries = Partial<Record<(typeof ENTRY_KINDS)[number], string[]>>;

export function readFolder(absolute: string): FolderEntries {
  const entries: FolderEntries = {};
  for (const entry of readdirSync(absolute, { withFileTypes: true })) {
    const kind = entry.isFile()
      ? "files"
      : entry.isDirectory()
        ? "folders"
        : entry.isSymbolicLink()
          ? "links"
          : "others";
    (entries[kind] ??= []).push(entry.name);
  }
  return entries;
}
