/** Pairs deleted files with the untracked files that they became, as git would once both were staged. */
import type { RawChange } from "../../host/git/changes.ts";
import { contentsOf } from "../../host/git/contents.ts";
import { nameOf } from "../../languages/modules/system.ts";
import { contentHash } from "../../text/hash.ts";

/** Git's own threshold. */
const MIN_SIMILARITY = 0.5;
/** With more pairs than this, only files of one name are compared. */
const MAX_PAIRS = 10_000;

interface Candidate {
  change: RawChange;
  hash: string;
  lines(): ReadonlySet<string>;
}

function candidatesOf(root: string, changes: readonly RawChange[]): Candidate[] {
  const contents = contentsOf(
    root,
    changes.flatMap(({ before, after }) => before ?? after ?? []),
  );
  return changes.flatMap((change) => {
    const entry = change.before ?? change.after;
    const bytes = entry && contents.get(entry)?.bytes;
    if (!bytes?.length) return [];
    let lines: Set<string> | undefined;
    const split = (): Set<string> => new Set(bytes.toString("latin1").match(/\S.*/g));
    return [{ change, hash: contentHash(bytes), lines: () => (lines ??= split()) }];
  });
}

/** The share of the longer file's lines that both have. */
function similarity(a: Candidate, b: Candidate): number {
  return a.lines().intersection(b.lines()).size / Math.max(1, a.lines().size, b.lines().size);
}

function renamesAmong(olds: readonly Candidate[], news: readonly Candidate[]): [RawChange, RawChange][] {
  const byHash = Map.groupBy(news, ({ hash }) => hash);
  const byName = Map.groupBy(news, ({ change }) => nameOf(change.path));
  const scored = olds.flatMap((old) => {
    const namesakes = byName.get(nameOf(old.change.path)) ?? [];
    const rivals = byHash.get(old.hash) ?? (olds.length * news.length <= MAX_PAIRS ? news : namesakes);
    return rivals.flatMap((other) => {
      const score = old.hash === other.hash ? 2 : similarity(old, other);
      return score >= MIN_SIMILARITY ? [{ old, other, score, named: Number(namesakes.includes(other)) }] : [];
    });
  });
  return scored
    .sort((a, b) => b.score - a.score || b.named - a.named)
    .map(({ old, other }) => [old.change, other.change]);
}

/** `tracked` and `added` as one list, in which a pair is one change. */
export function withRenames(root: string, tracked: readonly RawChange[], added: readonly RawChange[]): RawChange[] {
  const deleted = tracked.filter(
    ({ before, after, unmerged }) => before?.mode.startsWith("100") && !after && !unmerged,
  );
  const files = added.filter(({ after }) => after?.mode.startsWith("100"));
  if (deleted.length === 0 || files.length === 0) return [...tracked, ...added];
  // After `git rm --cached` a file is deleted and untracked at once.
  const byPath = new Map(files.map((change) => [change.path, change]));
  const kept = deleted.flatMap((old): [RawChange, RawChange][] => {
    const same = byPath.get(old.path);
    return same ? [[old, same]] : [];
  });
  const paired = new Set<RawChange>();
  const pairs: RawChange[] = [];
  for (const [old, other] of [...kept, ...renamesAmong(candidatesOf(root, deleted), candidatesOf(root, files))]) {
    if (paired.has(old) || paired.has(other)) continue;
    paired.add(old).add(other);
    pairs.push({ ...other, before: old.before });
  }
  return [...tracked, ...added].filter((change) => !paired.has(change)).concat(pairs);
}
