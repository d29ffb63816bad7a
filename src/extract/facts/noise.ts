/** Chooses what `stripped` mode may drop, so that what is left still parses and is still documented. */
import type { Span } from "../../model/outline.ts";
import type { Match } from "../rules/rule.ts";
import { rangeKey } from "../syntax/syntax.ts";
import type { Attachment } from "./extents.ts";

/** A block is never left empty: where all of its statements are noise, the first stays. */
function droppableStatements(matches: readonly Match[], comments: readonly Attachment[]): Span[] {
  const gone = new Set([...comments, ...matches.map(({ node }) => node)].map(({ start }) => start));
  const blocks = Map.groupBy(matches, ({ node }) => rangeKey(node.parent ?? node));
  return [...blocks.values()].flatMap((group) => {
    const emptied = group[0]?.node.parent?.named.every(({ start }) => gone.has(start));
    return group.slice(emptied ? 1 : 0).map(({ node }) => node);
  });
}

export function noiseSpans(statements: readonly Match[], comments: readonly Attachment[], plainDocs: boolean): Span[] {
  const plain = comments.filter(({ keep, documents }) => !keep && !(plainDocs && documents));
  const all = [...plain, ...droppableStatements(statements, comments)].sort(
    (a, b) => a.start - b.start || b.end - a.end,
  );
  const spans: Span[] = [];
  for (const { start, end } of all) if (start >= (spans.at(-1)?.end ?? 0)) spans.push({ start, end });
  return spans;
}
