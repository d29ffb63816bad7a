/** Finds the circle of imports that a new import would close. */
import { formatPath } from "../../model/address.ts";
import type { KerfError } from "../../model/errors.ts";
import { cannotMove, type MoveProject, type ParsedSource } from "./move.ts";

/** Gives what each of some modules imports. They come in batches, so that they can be parsed side by side. */
export type ImportsOf = (modules: readonly string[]) => Promise<string[][]>;

/** Each module that can be reached from one, with the module before it on the shortest way. */
export async function reachedFrom(start: string, importsOf: ImportsOf): Promise<Map<string, string | undefined>> {
  const reached = new Map<string, string | undefined>([[start, undefined]]);
  for (let level = [start]; level.length > 0;) {
    const imports = await importsOf(level);
    level = level.flatMap((module, index) =>
      (imports[index] ?? []).filter((next) => !reached.has(next) && reached.set(next, module)),
    );
  }
  return reached;
}

/** From `user` round to itself, if `used` leads back to it. */
export async function cycleThrough(user: string, used: string, importsOf: ImportsOf): Promise<string[] | undefined> {
  const reached = await reachedFrom(used, importsOf);
  if (!reached.has(user)) return undefined;
  const way: string[] = [];
  for (let each: string | undefined = user; each !== undefined; each = reached.get(each)) way.unshift(each);
  return [user, ...way];
}

/** What each file of a project loads, worked out as it is asked for. */
export function loadedFiles<Loads extends { keys(): Iterable<string> }>(
  project: MoveProject,
  loadsOf: (source: ParsedSource) => Loads,
): { known: Map<string, Loads>; importsOf: ImportsOf } {
  const known = new Map<string, Loads>();
  const importsOf: ImportsOf = async (paths) => {
    for (const source of await project.parse(paths.filter((path) => !known.has(path))))
      known.set(source.path, loadsOf(source));
    return paths.map((path) => [...(known.get(path)?.keys() ?? [])]);
  };
  return { known, importsOf };
}

export function importCycle(cycle: readonly string[], hint: string): KerfError {
  return cannotMove(
    `imports would go in a circle: ${cycle.map((module) => formatPath(module || ".")).join(" -> ")}`,
    hint,
  );
}
