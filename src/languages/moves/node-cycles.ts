/**
 * TypeScript and JavaScript: refuses a new circle of imports that could do harm.
 *
 * Modules may import each other as long as none needs the other while it loads. With `require`, names are copied as the
 * module loads, so there every circle counts.
 */
import type { NodeSpelling } from "../modules/node-spelling.ts";
import { cycleThrough, importCycle, loadedFiles, reachedFrom } from "./cycles.ts";
import type { MoveProject, ParsedSource } from "./move.ts";
import { bareImports, isDeferred, isInType } from "./node-loading.ts";
import { nodeImports } from "./node-imports.ts";
import { childOf, descendants } from "./nodes.ts";

/** For each file that one loads, whether it is needed at once. */
function loadsOf(source: ParsedSource, spelling: NodeSpelling): Map<string, boolean> {
  const { root, path } = source;
  const loads = new Map<string, boolean>();
  const add = (specifier: string, isUrgent: boolean): void => {
    const file = spelling.fileOf(specifier, path);
    if (file !== undefined) loads.set(file, isUrgent || loads.get(file) === true);
  };
  const names = Map.groupBy(descendants(root, "identifier", "shorthand_property_identifier"), ({ text }) => text);
  for (const { form, specifier, local, isType, statement } of nodeImports(source)) {
    const uses = (names.get(local) ?? []).filter(
      ({ start }) => (start < statement.start || start >= statement.end) && !isInType(root, start),
    );
    if (!isType && (form !== "import" || uses.length > 0))
      add(specifier, form === "require" || (form === "import" && uses.some(({ start }) => !isDeferred(root, start))));
  }
  for (const statement of bareImports(source)) add(childOf(statement, "string")?.text.slice(1, -1) ?? "", false);
  return loads;
}

/** `changed` are the files whose imports differ between the two projects. */
export async function checkNodeCycles(
  before: MoveProject,
  after: MoveProject,
  spelling: NodeSpelling,
  changed: readonly string[],
): Promise<void> {
  const { known, importsOf } = loadedFiles(after, (source) => loadsOf(source, spelling));
  const old = new Map((await before.parse(changed)).map((source) => [source.path, loadsOf(source, spelling)]));
  for (const [index, imports] of (await importsOf(changed)).entries()) {
    const user = changed[index] ?? "";
    for (const used of imports.filter(
      (path) => old.get(user)?.get(path) !== true && old.get(user)?.get(path) !== known.get(user)?.get(path),
    )) {
      const cycle = await cycleThrough(user, used, importsOf);
      const reached = cycle ? [...(await reachedFrom(user, importsOf)).keys()] : [];
      const circle = new Set([user]);
      for (const member of circle) for (const path of reached) if (known.get(path)?.has(member)) circle.add(path);
      const isHarmful = [...circle].some((path) =>
        [...(known.get(path) ?? [])].some(([other, isUrgent]) => isUrgent && circle.has(other)),
      );
      if (cycle && isHarmful)
        throw importCycle(
          cycle,
          "One needs the other as it loads. Move along what they share, or choose another destination",
        );
    }
  }
}
