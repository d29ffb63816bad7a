/** Names the imports that only the definitions which a write deleted were using. */
import { linesOf } from "../../edit/layout.ts";
import { openGraph, type Graph } from "../../graph/graph.ts";
import { formatPath } from "../../model/address.ts";
import { carryLine } from "../../text/line-diff.ts";
import { LineIndex } from "../../text/line-index.ts";
import { clip } from "../../text/strings.ts";
import type { FilePlan, Warning } from "./plan.ts";

const MAX_LINE_CHARACTERS = 200;

/** Which names are imported, and where they are used, can be told from the file alone. */
function graphOf(root: string, path: string, bytes: Uint8Array): Graph {
  return openGraph({
    root,
    files: [path],
    read: (paths) => paths.map((each) => (each === path ? Buffer.from(bytes) : undefined)),
  });
}

/** The lines that are named count as shown, so that the next write can delete them. */
export async function unusedImports(root: string, plan: FilePlan): Promise<Warning[]> {
  const { path, before, after, hunks } = plan;
  if (!before || !after) return [];
  const [old, now] = [graphOf(root, path, before), graphOf(root, path, after)];
  const [oldText, text] = [old.source(path)?.text, now.source(path)?.text];
  if (oldText === undefined || text === undefined) return [];
  const index = new LineIndex(oldText);
  const imported = (await old.namesIn(path, { start: 0, end: oldText.length })).filter(
    ({ importedAt, usage, isBare }) => importedAt !== undefined && isBare && usage !== "import",
  );
  const used = new Set(
    (await now.namesIn(path, { start: 0, end: text.length })).flatMap(({ name, usage, isBare }) =>
      usage !== "import" && isBare ? [name] : [],
    ),
  );
  const lines = linesOf(after).slice();
  const byLine = new Map<number, Set<string>>();
  for (const { name, importedAt = 0 } of imported.filter((each) => !used.has(each.name))) {
    const line = carryLine(hunks, index.lineAt(importedAt) - 1);
    // A name in quotes may be a type, or be offered to other files.
    const isQuoted = lines.some(
      (each, at) => at !== line && [`"${name}"`, `'${name}'`].some((quoted) => each.includes(quoted)),
    );
    if (line !== undefined && !isQuoted) byLine.getOrInsert(line + 1, new Set()).add(name);
  }
  return [...byLine]
    .sort(([a], [b]) => a - b)
    .map(([line, names]) => {
      const source = clip(lines[line - 1] ?? "", MAX_LINE_CHARACTERS);
      if (source === lines[line - 1]) plan.shown.push({ start: line, end: line });
      return {
        code: "unused_import",
        file: path,
        line,
        message: `${formatPath(path)} no longer uses ${[...names].join(", ")}, imported at line ${line}: ${source}`,
      };
    });
}
