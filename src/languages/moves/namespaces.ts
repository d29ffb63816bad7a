/** What Java, Kotlin and PHP share: a namespace that mirrors a folder, and imports that are a sorted run of lines. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import { shellQuote } from "../../text/shell.ts";
import type { TextEdit } from "../../text/text-edits.ts";
import { isName } from "../../text/words.ts";
import { classNameOf, directoryOf, outwards, relativePath } from "../modules/system.ts";
import { isReserved, language } from "../registry.ts";
import { cannotMove, type Move, type MoveProject, type ParsedSource } from "./move.ts";
import { codeSpan, linesAfter, linesBefore } from "./nodes.ts";

/** A folder that stands for a namespace, as `src/main/java` does for the empty one and `app` for `App`. */
export interface SourceRoot {
  folder: string;
  namespace: string[];
}

/** So many files near a destination are asked which source root it lies in. */
const NEIGHBOURS = 4;

function rootOf(path: string, namespace: readonly string[]): SourceRoot {
  const [folders, names] = [directoryOf(path).split("/"), [...namespace]];
  while (names.length > 0 && folders.at(-1) === names.at(-1)) {
    folders.pop();
    names.pop();
  }
  return { folder: folders.join("/"), namespace: names };
}

/**
 * The namespace that a file should have in its new folder. `known` are the roots that the project's settings give, and
 * `namedIn` the languages whose keywords it must avoid.
 */
export async function namespaceAfter(
  project: MoveProject,
  move: Move,
  source: ParsedSource,
  {
    namespaceOf,
    known = [],
    namedIn = [],
  }: { namespaceOf: (source: ParsedSource) => string[]; known?: SourceRoot[]; namedIn?: string[] },
): Promise<string[]> {
  const to = move.pathAfter(source.path);
  const own = rootOf(source.path, namespaceOf(source));
  if (directoryOf(to) === directoryOf(source.path)) return namespaceOf(source);
  const staying = project.paths.filter((path) => !move.files.has(path));
  const near = await project.parse([...outwards(staying, to).take(NEIGHBOURS)]);
  const theirs = near
    .filter((each) => namespaceOf(each).length > 0)
    .map((each) => rootOf(each.path, namespaceOf(each)));
  const conventional = /^(?:.*\/)?src\/\w+\/(?:java|kotlin)(?=\/)/.exec(to)?.[0];
  const [root] = [own, ...known, ...theirs, ...(conventional === undefined ? [] : [{ ...own, folder: conventional }])]
    .map(({ folder, namespace }) => ({ folder: move.folderAfter(folder), namespace }))
    .filter(({ folder }) => folder === "" || to.startsWith(`${folder}/`))
    .sort((a, b) => b.folder.length - a.folder.length);
  if (!root)
    throw cannotMove(
      `${formatPath(to)} lies in no folder of sources, so its namespace is not known`,
      `Choose a place under ${formatPath(own.folder)}`,
    );
  const folders = relativePath(root.folder, directoryOf(to)).split("/").filter(Boolean);
  const bad = folders.find((name) => !isName(name) || namedIn.some((each) => isReserved(name, language(each))));
  if (bad !== undefined)
    throw cannotMove(`${JSON.stringify(bad)} cannot be part of a namespace`, "Choose another destination");
  return [...root.namespace, ...folders];
}

/** Where a class must be in the file of its name, a new name for the file is a new name for the class. */
export function checkFileName(path: string, move: Move, classes: readonly string[]): void {
  const [old, stem] = [classNameOf(path), classNameOf(move.pathAfter(path))];
  if (old === stem || !classes.includes(old)) return;
  throw cannotMove(
    `the file of the class ${old} must have its name`,
    `Rename both with: kerf rename ${shellQuote(formatAddress(path, old))} ${shellQuote(stem)}`,
  );
}

/** For each namespace whose files all go to one other, that other. */
export function wholeNamespaces(files: Iterable<{ before: string; after: string }>): Map<string, string> {
  const groups = [...Map.groupBy(files, ({ before }) => before)];
  return new Map(
    groups.flatMap(([before, [first, ...rest]]) =>
      first && first.after !== before && rest.every(({ after }) => after === first.after)
        ? [[before, first.after]]
        : [],
    ),
  );
}

/** Puts each line where it sorts among the imports, or below `header` in a file that has none. */
export function addedImports(
  source: ParsedSource,
  lines: Iterable<string>,
  imports: readonly SyntaxNode[],
  header: SyntaxNode | undefined,
): TextEdit[] {
  const { text, root } = source;
  const sorted = [...new Set(lines)].sort();
  if (sorted.length === 0) return [];
  const [first] = imports;
  if (!first)
    return [header ? linesAfter(text, codeSpan(header), ["", ...sorted]) : linesBefore(text, root, [...sorted, ""])];
  return sorted.map((line) => {
    const shared = ({ text: other }: SyntaxNode): number =>
      [...line].findIndex((character, at) => other[at] !== character);
    // Groups of imports are sorted each by itself, so the one that is most alike shows the place.
    const best = Math.max(...imports.map(shared));
    const alike = imports.filter((each) => shared(each) === best);
    const above = alike.findLast((each) => each.text < line);
    return above ? linesAfter(text, codeSpan(above), [line]) : linesBefore(text, alike[0] ?? first, [line]);
  });
}
