/** Python: refuses a new circle of imports, as one fails while the modules load. */
import type { PythonSpelling } from "../modules/python-spelling.ts";
import { cycleThrough, importCycle, loadedFiles } from "./cycles.ts";
import type { MoveProject, ParsedSource } from "./move.ts";
import { ancestorOf } from "./nodes.ts";
import { isForTypes, pythonImports } from "./python-imports.ts";

/** The modules that run as this one loads. */
function loadedBy(source: ParsedSource, spelling: PythonSpelling): string[] {
  const { path, root } = source;
  const eager = pythonImports(root).filter(({ node }) => !ancestorOf(node, "function_definition") && !isForTypes(node));
  const named = eager.flatMap(({ from, items }) => {
    if (!from) return items.flatMap(({ name }) => spelling.resolve(name, path) ?? []);
    const module = spelling.resolve(from.name, path);
    return module === undefined
      ? []
      : items.length === 0
        ? [module]
        : items.map(({ name }) => spelling.child(module, name) ?? module);
  });
  // Each package above a module runs before it, unless it is running already.
  return [
    ...new Set(
      named.flatMap((module) => [
        module,
        ...spelling.packagesAbove(module).filter((init) => !spelling.packagesAbove(path).includes(init)),
      ]),
    ),
  ].filter((module) => module !== path);
}

/** `changed` are the files whose imports differ between the two projects. */
export async function checkPythonCycles(
  before: MoveProject,
  after: MoveProject,
  spelling: PythonSpelling,
  changed: readonly string[],
): Promise<void> {
  const { importsOf } = loadedFiles(after, (source) => new Set(loadedBy(source, spelling)));
  const old = new Map((await before.parse(changed)).map((source) => [source.path, loadedBy(source, spelling)]));
  for (const [index, imports] of (await importsOf(changed)).entries()) {
    const user = changed[index] ?? "";
    for (const used of imports.filter((path) => !old.get(user)?.includes(path))) {
      const cycle = await cycleThrough(user, used, importsOf);
      if (cycle) throw importCycle(cycle, "Move along what they share, or choose another destination");
    }
  }
}
