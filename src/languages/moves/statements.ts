/** What the languages share in moving definitions: the statements that go, and the names that cross their edge. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { NameInFile } from "../../graph/reference-index.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import type { KerfError } from "../../model/errors.ts";
import type { BindingFact } from "../../model/facts.ts";
import type { GraphNode } from "../../model/graph.ts";
import { shellQuote } from "../../text/shell.ts";
import { endOfLine, startOfLine } from "../../text/offsets.ts";
import type { Span } from "../../text/text-edits.ts";
import { cannotMove, placeOf, type DefinitionMove, type MoveProject, type ParsedSource } from "./move.ts";
import { holds, isComment, partsOf } from "./nodes.ts";
import { bindingsAt, factsOf } from "./scopes.ts";

/** A comment that is about its whole file. */
const FILE_COMMENT = /^#!|^\/\/\/\s*<|coding[:=]|copyright|@license|SPDX-|@file|@ts-(?:no)?check|eslint-disable(?!-)/i;

/** A statement's whole lines, with the comments right above it. */
export function withComments(statement: SyntaxNode): Span {
  const { source } = statement.tree;
  let first = statement;
  for (let above = first.previous; above && isComment(above); above = first.previous) {
    const standsAlone = source.slice(startOfLine(source, above.start), above.start).trim() === "";
    if (
      !standsAlone ||
      /\n\s*\n/.test(source.slice(above.end, first.start)) ||
      (above.start < 2000 && FILE_COMMENT.test(above.text))
    )
      break;
    first = above;
  }
  const end = statement.start + statement.text.trimEnd().length;
  return { start: startOfLine(source, first.start), end: Math.min(source.length, endOfLine(source, end) + 1) };
}

/** The top-level statements that are these definitions, in order. */
export function statementsOf({ source, symbols }: DefinitionMove): SyntaxNode[] {
  const all = partsOf(source.root);
  const chosen = all.filter((node) =>
    symbols.some(({ definition }) => definition && definition.start < node.end && node.start < definition.end),
  );
  for (const statement of chosen) {
    const span = withComments(statement);
    const neighbour = all.find(
      (other) =>
        !chosen.includes(other) &&
        other.kind !== "empty_statement" &&
        other.start < span.end &&
        span.start < other.start + other.text.trimEnd().length,
    );
    if (neighbour)
      throw cannotMove(
        `${placeOf(source, neighbour.start)} shares a line with what moves`,
        "Put it on a line of its own first",
      );
  }
  return chosen;
}

export function isWithin(spans: readonly Span[], at: number): boolean {
  return spans.some((span) => span.start <= at && at < span.end);
}

/**
 * The bare names of a file that may mean something at its top level, or something that it does not declare at all.
 * A namesake in a scope around one need not hide it, as in `def f(json=json)`, so there the resolver decides.
 */
export async function outerNames(project: MoveProject, { path, text }: ParsedSource): Promise<NameInFile[]> {
  const [names, facts] = [
    await project.graph.namesIn(path, { start: 0, end: text.length }),
    await factsOf(project, path),
  ];
  const topLevel = new Set(facts?.bindings.flatMap(({ scope, at }) => (scope === 0 ? [at] : [])));
  const isOuter = ({ file, parent, definition }: GraphNode): boolean =>
    file !== path || (parent?.kind === "file" && definition?.local === false);
  return names.filter(({ name, at, isBare, usage, shorthand, importedAt, symbols }) => {
    if (!isBare || usage === "import" || shorthand === "key" || !facts) return false;
    const found = bindingsAt(facts, name, at);
    if (usage === "definition") return found.some((binding) => binding.scope === 0 && binding.assigns);
    if (found.every(({ scope, assigns }) => scope === 0 || assigns)) return true;
    if (importedAt !== undefined) return topLevel.has(importedAt);
    return symbols.length === 0 ? found.every(({ kind }) => kind !== "import") : symbols.some(isOuter);
  });
}

/** What the top level of a file declares or imports, by name. */
export async function topLevelOf(project: MoveProject, { path }: ParsedSource): Promise<Map<string, BindingFact[]>> {
  const bindings = (await factsOf(project, path))?.bindings ?? [];
  return Map.groupBy(
    bindings.filter(({ scope }) => scope === 0),
    ({ name }) => name,
  );
}

export function nameIsTaken(path: string, name: string): KerfError {
  return cannotMove(
    `${name} means something else in ${formatPath(path)}`,
    `Rename one first: kerf rename ${shellQuote(formatAddress(path, name))} NEW_NAME`,
  );
}

/**
 * Where definitions go in a file that runs from the top down: after what they need, and before the first statement that
 * uses them. `undefined` is the end.
 */
export function placeAmong(
  existing: ParsedSource,
  uses: readonly number[],
  needs: readonly number[],
  isDeferred: (at: number) => boolean,
): number | undefined {
  const statements = partsOf(existing.root);
  const indexOf = (at: number): number => statements.findIndex((node) => holds(node, { start: at, end: at + 1 }));
  const [firstUse, lastNeed] = [Math.min(...uses.map(indexOf)), Math.max(...needs.map(indexOf))];
  const early = uses.find((at) => indexOf(at) <= lastNeed && !isDeferred(at));
  if (early !== undefined)
    throw cannotMove(
      `${placeOf(existing, early)} would use it before what it needs is defined`,
      "Reorder that file first",
    );
  const next = statements[Math.max(firstUse, lastNeed + 1)];
  return next && withComments(next).start;
}
