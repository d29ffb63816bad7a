/** Finds what a harness's own edit broke, within the time that an agent can be kept waiting. */
import { join } from "node:path";
import {
  changedDefinitions,
  graphsAround,
  newSyntaxError,
  usesLeftBehind,
  type Affected,
  type EditedEntry,
} from "../../analysis/breakage.ts";
import {
  hunksIn,
  outlineVersions,
  wasParsed,
  type ChangedFile,
  type FileVersion,
} from "../../analysis/changed-file.ts";
import type { Graphs } from "../../analysis/impact.ts";
import { referencesTo } from "../../analysis/references.ts";
import { tryReadFile } from "../../host/fs/files.ts";
import { timeLimitMs } from "../../host/process/time-limit.ts";
import { outlinesForGraph } from "../../index/outlines.ts";
import { isCallable, isType, type Definition } from "../../model/outline.ts";
import { decodeText } from "../../text/decoding.ts";
import type { Originals } from "./originals.ts";

export interface EditCheck {
  syntaxErrors: string[];
  affected: Affected[];
  /** Some uses may not have been found. */
  isPartial: boolean;
}

/** What was parsed or catalogued within these limits is kept, so the next edit gets further. */
const DEFAULT_SECONDS = 3;
const MAX_CATALOG_BYTES = 2 ** 28;

function entriesOf({ root, files }: Originals): EditedEntry[] {
  const entry = (bytes: Buffer | undefined): EditedEntry["before"] => bytes && { bytes, link: false };
  return [...new Map(files.map(({ path, content }) => [path, content]))]
    .map(([path, content]) => ({
      path,
      before: entry(content === undefined ? undefined : Buffer.from(content, "base64")),
      after: entry(tryReadFile(join(root, path))),
    }))
    .filter(({ before, after }) => !Bun.deepEquals(before, after));
}

function changedFiles({ files }: Originals, entries: readonly EditedEntry[]): ChangedFile[] {
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const version = (path: string, moment: "before" | "after"): FileVersion | undefined => {
    const bytes = byPath.get(path)?.[moment]?.bytes;
    const text = bytes && decodeText(bytes)?.text;
    return text === undefined ? undefined : { path, text };
  };
  const moves = new Map(files.flatMap(({ path, from }) => (from && version(from, "before") ? [[path, from]] : [])));
  const movedAway = new Set(moves.values());
  return entries
    .filter(({ path, after }) => after || !movedAway.has(path))
    .map(({ path }) => {
      const oldPath = moves.get(path) === path ? undefined : moves.get(path);
      return { path, oldPath, before: version(oldPath ?? path, "before"), after: version(path, "after") };
    });
}

function syntaxErrors(files: readonly ChangedFile[]): string[] {
  return files
    .filter((file) => file.after?.outline?.errorLines.length && wasParsed(file))
    .flatMap((file) => newSyntaxError(file, hunksIn(file), file.path)?.message ?? []);
}

/** The lines of the old side that open a function or a type, and that the edit changed. */
function touchedHeaders(files: readonly ChangedFile[]): { path: string; line: number }[] {
  return files.flatMap((file) => {
    const { before } = file;
    const isTouched = ({ kind, local, declarationLine, headerEndLine }: Definition): boolean =>
      !local &&
      (isCallable(kind) || isType(kind)) &&
      hunksIn(file).some(({ aStart, aEnd }) => aStart < headerEndLine && aEnd >= declarationLine);
    return (
      before?.outline?.definitions
        .filter(isTouched)
        .map(({ declarationLine }) => ({ path: before.path, line: declarationLine })) ?? []
    );
  });
}

/** The graphs, once the old one has found the uses of the definition at a line. */
async function warmed(opening: Promise<Graphs>, { path, line }: { path: string; line: number }): Promise<Graphs> {
  const graphs = await opening;
  const node = await graphs.before().nodeAt(path, line);
  if (node) await referencesTo(graphs.before(), node);
  return graphs;
}

export async function checkEdit(originals: Originals): Promise<EditCheck> {
  const { root } = originals;
  const entries = entriesOf(originals);
  const files = changedFiles(originals, entries);
  const side = (moment: "before" | "after"): FileVersion[] => files.flatMap((file) => file[moment] ?? []);
  const openGraphs = (): Promise<Graphs> => graphsAround(root, entries, MAX_CATALOG_BYTES);
  await outlineVersions(root, side("before"));

  // A changed header nearly always needs the graphs, so its uses are sought while a parser reads the new text.
  // The pause lets the parser's request out first. A failure counts only if the graphs are asked for.
  const [header] = touchedHeaders(files);
  const parsing = outlineVersions(root, side("after"), header && outlinesForGraph);
  const ahead = header && warmed(Bun.sleep(0).then(openGraphs), header);
  ahead?.catch(() => {});
  await parsing;

  // Uses that cannot be found soon must not cost the word on syntax.
  const search = usesLeftBehind(files, changedDefinitions(files), () => ahead ?? openGraphs()).catch(() => undefined);
  const left = await Promise.race([search, Bun.sleep(timeLimitMs(DEFAULT_SECONDS))]);
  return { syntaxErrors: syntaxErrors(files), affected: left?.affected ?? [], isPartial: left?.warnings.length !== 0 };
}
