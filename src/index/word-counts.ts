/** A large file may be searched once for each of its own names. So after some searches, all its words are counted at once. */
import { wordMatches, wordOffsets, wordsIn } from "../text/words.ts";

/** A search of a smaller file takes no longer than the rest of the work on a name. */
const LARGE_BYTES = 2 ** 17;
/** So many searches cost about as much as counting every word. */
const SEARCHES_BEFORE_TALLY = 100;
/** Of all files together, since a tally takes several times its file's size. */
const MAX_TALLIED_BYTES = 2 ** 23;

export class WordCounts {
  readonly #searches = new Map<string, number>();
  readonly #tallies = new Map<string, Map<string, number>>();
  #bytesLeft = MAX_TALLIED_BYTES;

  /** Searches a file's text, which is UTF-8, for a whole word or phrase. */
  search(word: string, text: Buffer, path: string): number {
    if (text.length >= LARGE_BYTES && text.length <= this.#bytesLeft) {
      const searches = (this.#searches.get(path) ?? 0) + 1;
      this.#searches.set(path, searches);
      if (searches === SEARCHES_BEFORE_TALLY) this.#tally(text, path);
    }
    return wordOffsets(text, word).reduce((sum) => sum + 1, 0);
  }

  #tally(text: Buffer, path: string): void {
    const tally = new Map<string, number>();
    for (const [word] of wordMatches(text.toString())) tally.set(word, (tally.get(word) ?? 0) + 1);
    this.#tallies.set(path, tally);
    this.#bytesLeft -= text.length;
  }

  /** What `search` would give, for those of these files that need none. */
  known(word: string, paths: readonly string[]): Map<string, number> {
    const counts = new Map<string, number>();
    for (const path of this.#tallies.size > 0 && wordsIn(word)[0] === word ? paths : []) {
      const tally = this.#tallies.get(path);
      if (tally) counts.set(path, tally.get(word) ?? 0);
    }
    return counts;
  }
}
