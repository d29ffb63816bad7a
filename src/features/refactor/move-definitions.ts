/**
 * Moves top-level definitions to another file.
 *
 * The language's mover says which lines go, and plans every other edit, those inside these lines too. Here the lines are
 * cut, edited and put down between the blank lines that the file has elsewhere.
 */
import { writablePath } from "../../host/fs/entries.ts";
import { locatePath } from "../../host/fs/workspace.ts";
import { isDirectory } from "../../host/fs/files.ts";
import { MOVERS } from "../../languages/moves/index.ts";
import { cannotMove, Move, placeOf, type ParsedSource, type Transplant } from "../../languages/moves/move.ts";
import { partsOf } from "../../languages/moves/nodes.ts";
import { isWithin, withComments } from "../../languages/moves/statements.ts";
import { formatPath, withoutTwinNumber } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { GraphNode } from "../../model/graph.ts";
import { findDefinition, matchSymbol } from "../../model/symbols.ts";
import { withTidyGaps } from "../../text/blank-lines.ts";
import { editedText, sortedEdits, type Span, type TextEdit } from "../../text/text-edits.ts";
import { checkParsed, mendMentions, othersUpdated, unseenNotes } from "./move-mentions.ts";
import { MoveSources } from "./move-sources.ts";
import type { Planning, Refactoring } from "./refactoring.ts";
import { someOf } from "./scope.ts";

export interface NamedDefinition {
  path: string;
  symbol: string;
}

/** Overloads and merged declarations share a name, and go together. */
async function symbolsOf({ graph }: MoveSources, path: string, wanted: readonly string[]): Promise<GraphNode[]> {
  const [outline, nodes] = [await graph.outline(path), await graph.nodesIn([path])];
  const chosen = wanted.map((text) => {
    const matches = matchSymbol(outline?.definitions ?? [], text);
    const isOne = new Set(matches.map(({ symbol }) => withoutTwinNumber(symbol))).size === 1;
    const definition = (isOne ? matches[0] : undefined) ?? findDefinition(path, outline, text);
    if (definition.parent < 0 && !definition.local) return withoutTwinNumber(definition.symbol);
    throw cannotMove(
      `${definition.symbol} is not at the top level of ${formatPath(path)}`,
      "Move the definition that holds it",
    );
  });
  return nodes.filter(({ definition }) => definition && chosen.includes(withoutTwinNumber(definition.symbol)));
}

/** The most usual number of blank lines between the long statements of a file. */
function gapIn(source: ParsedSource | undefined): number | undefined {
  const spans = partsOf(source?.root)
    .filter(({ text, kind }) => text.includes("\n") && !kind.includes("import"))
    .map(withComments);
  const gaps = spans
    .slice(1)
    .map(({ start }, index) => source?.text.slice(spans[index]?.end, start) ?? "")
    .filter((gap) => gap.trim() === "");
  const counts = Map.groupBy(gaps, (gap) => gap.split("\n").length - 1);
  return [...counts].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** Neighbours keep the gap that they had. */
function movedText({ text }: ParsedSource, spans: readonly Span[], edits: readonly TextEdit[], gap: string): string {
  const pieces = spans.map((span, index) => {
    const between = text.slice(spans[index - 1]?.end, span.start);
    const own = editedText(
      text,
      edits.filter(({ start }) => isWithin([span], start)),
      span,
    );
    return (index === 0 ? "" : between.trim() === "" ? between : gap) + (own.endsWith("\n") ? own : `${own}\n`);
  });
  return pieces.join("");
}

function placed({ text }: ParsedSource, { at, footer }: Transplant, body: string, gap: string): TextEdit[] {
  const end = text.trimEnd().length;
  const ending = footer ? `\n${footer}` : "";
  if (at !== undefined) {
    const above = text.slice(0, at);
    return [
      { start: at, end: at, text: (above === "" || above.endsWith("\n\n") ? "" : gap) + body + gap },
      { start: text.length, end: text.length, text: ending },
    ];
  }
  const start = Math.min(text.length, text.indexOf("\n", end) + 1 || text.length);
  return [
    {
      start,
      end: text.length,
      text: (end === 0 ? "" : (text.slice(0, start).endsWith("\n") ? "" : "\n") + gap) + body + ending,
    },
  ];
}

export async function planDefinitionMove(
  { workspace, draft }: Planning,
  named: readonly NamedDefinition[],
  typed: string,
): Promise<Refactoring> {
  const sources = new MoveSources(draft.tree());
  const [path = "", other] = new Set(named.map((each) => writablePath(workspace.root, each.path).content));
  const located = locatePath(workspace, typed);
  const destination = isDirectory(workspace.root, located) ? undefined : writablePath(workspace.root, located).content;
  if (other !== undefined || destination === undefined || destination === path) {
    const problem =
      other !== undefined
        ? "the definitions lie in several files"
        : `the destination is ${destination === path ? "their own file" : "a folder"}`;
    throw new KerfError("invalid_argument", problem, {
      hint: "For example: kerf move src/a.ts#parse,format src/text.ts",
    });
  }
  const family = sources.familyOf(path) ?? "";
  const mover = Object.hasOwn(MOVERS, family) ? await MOVERS[family]?.() : undefined;
  const project = sources.project(family);
  const [[source], [existing]] = [await project.parse([path]), await project.parse([destination])];
  if (!mover?.moveDefinitions || !source)
    throw cannotMove(
      `kerf cannot move definitions out of ${formatPath(path)}`,
      "Find the uses with kerf refs, and edit them with kerf write",
    );
  if (sources.familyOf(destination) !== family || (!existing && draft.has(destination)))
    throw cannotMove(
      `${formatPath(destination)} is no source file in the language of ${formatPath(path)}`,
      "Choose another destination",
    );
  for (const file of [source, existing]) {
    const fault = file?.root.tree.flat.faults[0];
    if (file && fault !== undefined)
      throw new KerfError("syntax_error", `${placeOf(file, file.root.tree.node(fault).start)} does not parse`, {
        hint: "Fix that file first",
      });
  }
  const symbols = await symbolsOf(
    sources,
    path,
    named.map(({ symbol }) => symbol),
  );
  const names = [...new Set(symbols.map(({ name }) => name))];

  const move = new Move();
  if (!existing) move.created.set(destination, "");
  const transplant = await mover.moveDefinitions(project, move, { source, symbols, destination, existing });
  const { spans, header, footer } = transplant;
  checkParsed(sources, move, names);
  const notes = await mendMentions(sources, move, []);
  const own = sortedEdits(move.edits.get(path) ?? []);
  // An import that is added above the first definition stays.
  const isMoved = ({ start, text }: TextEdit): boolean =>
    isWithin(spans, start) && !(text.endsWith("\n") && spans.some((span) => span.start === start));
  const gap = "\n".repeat(gapIn(existing) ?? gapIn(source) ?? transplant.gap);
  const body = movedText(source, spans, own.filter(isMoved), gap);
  move.edits.set(path, [...own.filter((edit) => !isMoved(edit)), ...spans.map((span) => ({ ...span, text: "" }))]);
  if (existing) move.edits.getOrInsert(destination, []).push(...placed(existing, transplant, body, gap));
  else move.created.set(destination, (header && header + gap) + body + (footer ? `\n${footer}` : ""));
  for (const [file, edits] of move.edits) move.edits.set(file, withTidyGaps(sources.files.text(file) ?? "", edits));
  await transplant.check?.(sources.after(move).project(family));

  const isEmpty = editedText(source.text, move.edits.get(path) ?? []).trim() === "";
  const inside = move.checks.filter((check) => check.path === path && isWithin(spans, check.at));
  return {
    edits: move.edits,
    created: [...move.created].map(([file, text]) => ({ path: file, text, like: path })),
    summary: `moved ${someOf(names)} to ${formatPath(destination)}${othersUpdated(move, [path, destination])}`,
    checks: move.checks.filter((check) => !inside.includes(check)),
    notes: [
      ...(move.dropped.length > 0 && !isEmpty
        ? [`${formatPath(path)} no longer imports ${[...new Set(move.dropped)].join(", ")}`]
        : []),
      ...(isEmpty ? [`${formatPath(path)} is now empty`] : []),
      ...new Set(inside.map(({ reason }) => `the moved code ${reason}`)),
      ...notes,
      ...unseenNotes(sources),
    ],
    keepsMeaning: true,
  };
}
