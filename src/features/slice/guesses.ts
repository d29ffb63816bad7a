/** Which of the uncertain targets of a call are worth room in a packet. */
import { FEW_NAMESAKES, isGuess, type Edge } from "../../model/graph.ts";
import type { Anchor } from "./anchors.ts";

function callOf({ source, line, name }: Edge): string {
  return `${source.id} ${line} ${name}`;
}

/** Production code reaches a test's stand-in only while that test runs. */
function leadsIntoTest({ source, target, confidence }: Edge): boolean {
  return confidence === "uncertain" && !source.test && target?.test === true;
}

/** A call that is left with no target, or with more than `most` guesses by name, becomes an unresolved one. A line may have two. */
export function narrowed(edges: readonly Edge[], most: number, withTests = false): Edge[] {
  return [...Map.groupBy(edges, callOf).values()].flatMap((all) => {
    const likely = all.filter((edge) => withTests || !leadsIntoTest(edge));
    const guesses = likely.filter(isGuess);
    const unresolved = (edges: readonly Edge[]): Edge[] =>
      edges.slice(0, 1).map((edge) => ({ ...edge, target: undefined }));
    if (guesses.length <= most) return likely.length > 0 ? likely : unresolved(all);
    const others = likely.filter((edge) => !isGuess(edge));
    return others.some(({ target, external, presumed }) => !target && !external && !presumed)
      ? others
      : [...others, ...unresolved(guesses)];
  });
}

/** The edges to follow on the way down from some anchors. */
export function plausible(edges: readonly Edge[], anchors: readonly Anchor[]): Edge[] {
  const isFromTest = anchors.some(({ node }) => node?.test);
  return narrowed(edges, FEW_NAMESAKES, isFromTest);
}
