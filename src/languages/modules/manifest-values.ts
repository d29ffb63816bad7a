/** Reads manifests leniently: they are the project's own, so any shape may come. */
import { joinPath, type ProjectFiles } from "./system.ts";

/** A manifest that does not parse tells nothing, which is all that it may cost. */
export function readManifest<T>(files: ProjectFiles, path: string, parse: (text: string) => T): T | undefined {
  const text = files.has(path) ? files.text(path) : undefined;
  try {
    return text === undefined ? undefined : parse(text);
  } catch {
    return undefined;
  }
}

/** A manifest's value as a table. */
export function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

/** Every string in a manifest's value, however deep. */
export function stringsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(tableOf(value)).flatMap(stringsIn);
}

/** Whether any of a manifest's globs matches a whole path. */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => new Bun.Glob(joinPath(pattern)));
  return (path) => globs.some((glob) => glob.match(path));
}
