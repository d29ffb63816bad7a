/** A plan as a unified diff, for a dry run. It shows text, so endings and encodings do not appear in it. */
import { linesOf } from "../../edit/layout.ts";
import { formatPath } from "../../model/address.ts";
import { diffLines, type Hunk } from "../../text/line-diff.ts";
import type { FilePlan } from "./plan.ts";

const CONTEXT_LINES = 3;

function span(start: number, end: number): string {
  return `${start === end ? start : start + 1},${end - start}`;
}

export function unifiedDiff({ path, from, before, after }: FilePlan): string[] {
  const [a, b] = [linesOf(before), linesOf(after)];
  const groups: Hunk[][] = [];
  for (const hunk of diffLines(a, b)) {
    const last = groups.at(-1);
    if (last && hunk.aStart - (last.at(-1)?.aEnd ?? 0) <= 2 * CONTEXT_LINES) last.push(hunk);
    else groups.push([hunk]);
  }
  const marked = (mark: string, lines: string[]): string[] => lines.map((line) => mark + line);
  const body = groups.flatMap((hunks) => {
    const [first, last] = [hunks[0], hunks.at(-1)];
    if (!first || !last) return [];
    const [lead, trail] = [Math.min(CONTEXT_LINES, first.aStart), Math.min(CONTEXT_LINES, a.length - last.aEnd)];
    return [
      `@@ -${span(first.aStart - lead, last.aEnd + trail)} +${span(first.bStart - lead, last.bEnd + trail)} @@`,
      ...marked(" ", a.slice(first.aStart - lead, first.aStart)),
      ...hunks.flatMap(({ aStart, aEnd, bStart, bEnd }, at) => [
        ...marked("-", a.slice(aStart, aEnd)),
        ...marked("+", b.slice(bStart, bEnd)),
        ...marked(" ", a.slice(aEnd, hunks[at + 1]?.aStart ?? aEnd + trail)),
      ]),
    ];
  });
  const name = (side: string, file: string, content: unknown): string =>
    content ? formatPath(`${side}/${file}`) : "/dev/null";
  return body.length > 0 ? [`--- ${name("a", from ?? path, before)}`, `+++ ${name("b", path, after)}`, ...body] : [];
}
