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
  name: string;
  hash: string;
  lines(): ReadonlySet<string>;
}

interface Rivals {
  olds: readonly Candidate[];
  news: readonly Candidate[];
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
    return [{ change, name: nameOf(change.path), hash: contentHash(bytes), lines: () => (lines ??= split()) }];
  });
}

/** The share of the longer file's lines that both have. */
function similarity(a: Candidate, b: Candidate): number {
  return a.lines().intersection(b.lines()).size / Math.max(1, a.lines().size, b.lines().size);
}

type Pair = [old: RawChange, added: RawChange];

/** Pairs the files that have one key, in their order, and passes over those that are `paired` already. */
function pairsBy(
  keyOf: (candidate: Candidate) => string,
  { olds, news }: Rivals,
  paired: ReadonlySet<RawChange>,
): Pair[] {
  const isFree = ({ change }: Candidate): boolean => !paired.has(change);
  const waiting = Map.groupBy(news.filter(isFree).reverse(), keyOf);
  return olds.filter(isFree).flatMap((old): Pair[] => {
    const other = waiting.get(keyOf(old))?.pop();
    return other ? [[old.change, other.change]] : [];
  });
}

/** Most alike first. A file that has an exact copy is like no other. */
function similarPairs({ olds, news }: Rivals): Pair[] {
  const copied = new Set(news.map(({ hash }) => hash));
  const byName = Map.groupBy(news, ({ name }) => name);
  const scored = olds
    .filter(({ hash }) => !copied.has(hash))
    .flatMap((old) => {
      const rivals = olds.length * news.length <= MAX_PAIRS ? news : (byName.get(old.name) ?? []);
      return rivals.flatMap((other) => {
        const score = similarity(old, other);
        return score >= MIN_SIMILARITY ? [{ old, other, score, named: Number(old.name === other.name) }] : [];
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
  const kept = deleted.flatMap((old): Pair[] => {
    const same = byPath.get(old.path);
    return same ? [[old, same]] : [];
  });
  const paired = new Set<RawChange>();
  const pairs: RawChange[] = [];
  const take = (offered: readonly Pair[]): void => {
    for (const [old, other] of offered) {
      if (paired.has(old) || paired.has(other)) continue;
      paired.add(old).add(other);
      pairs.push({ ...other, before: old.before });
    }
  };
  const rivals = { olds: candidatesOf(root, deleted), news: candidatesOf(root, files) };
  take(kept);
  take(pairsBy(({ hash, name }) => `${hash} ${name}`, rivals, paired));
  take(pairsBy(({ hash }) => hash, rivals, paired));
  take(similarPairs(rivals));
  return [...tracked, ...added].filter((change) => !paired.has(change)).concat(pairs);
}
