/** Finds the uses of a name that a file has stopped handing on, as when an index loses `export { save } from "./store"`. */
import { languageIndex } from "../languages/registry.ts";
import { formatAddress, formatSegment } from "../model/address.ts";
import { enclosingDefinition } from "../model/outline.ts";
import { wordsIn } from "../text/words.ts";
import type { CallSite, ChangeSides } from "./call-sites.ts";
import { hunksIn, linesIn, type ChangedFile } from "./changed-file.ts";
import { leadsNowhere } from "./orphans.ts";

/** The words that a file had outside its definitions, where imports stand, and now has nowhere. */
export function droppedWords(file: ChangedFile): string[] {
  const { before, after, oldPath } = file;
  const outline = before?.outline;
  if (!outline || !after || oldPath !== undefined || languageIndex().graph[outline.language] !== true) return [];
  const lines = hunksIn(file).flatMap(({ aStart, aEnd }) =>
    linesIn(before)
      .slice(aStart, aEnd)
      .filter((_, index) => !enclosingDefinition(outline, aStart + index + 1)),
  );
  if (lines.length === 0) return [];
  return [...new Set(wordsIn(lines.join("\n"))).difference(new Set(wordsIn(after.text)))];
}

async function sitesOf(sides: ChangeSides, path: string, name: string): Promise<CallSite[]> {
  const { before, after } = sides;
  const holders = new Set(before.graph.filesHolding(name));
  const users = (await before.graph.mayImport(path)).filter((other) => other !== path && holders.has(other));
  const bound = [...(await before.graph.namesCalled([name], users))].flatMap(([file, names]) =>
    names.flatMap(({ at, symbols }) =>
      symbols.length > 0 ? sides.carried({ file, start: at, end: at + name.length }) : [],
    ),
  );
  const now = await after.graph.namesCalled([name], [...new Set(bound.map(({ file }) => file))]);
  const lost = bound.filter(({ file, start }) =>
    now.get(file)?.some((each) => each.at === start && leadsNowhere(sides, file, each)),
  );
  const definition = formatAddress(path, formatSegment({ name }));
  return Array.fromAsync(lost, (stretch) =>
    after.site(stretch, { definition, reason: "removed", confidence: "certain" }),
  );
}

export async function usesOfLostExports(sides: ChangeSides): Promise<CallSite[]> {
  const sites: CallSite[][] = [];
  for (const file of sides.files) {
    const { path } = file;
    const dropped = droppedWords(file);
    const names = dropped.length > 0 ? ((await sides.before.graph.namesCalled(dropped, [path])).get(path) ?? []) : [];
    const imported = names.filter(({ usage, symbols }) => usage === "import" && symbols.length > 0);
    for (const name of new Set(imported.map((each) => each.name))) sites.push(await sitesOf(sides, path, name));
  }
  return sites.flat();
}
