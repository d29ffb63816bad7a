/**
 * The terms by which a question and code are compared: the stems of a name's parts, and of the whole name.
 *
 * `parseURLs`, `parse_url` and "parsing a URL" all give `pars` and `url`. There is no index, so the scanner reads a
 * whole project for each question. It makes no string for a word that it has met before, and knows it by a hash.
 */

const STOP_WORDS = new Set(
  `a about above after again all also am an and any are as at be because been before being below between both but by can
  could did do does doing don done during each else etc even few for from further had has have having he her here his
  how however if in into is it its just like may me might more most much must my no nor not now of off on once only or
  other our out over own please really same seem seems she should since so some still such than thank thanks that the
  their them then there these they think this those though through to too under until up us very want was we well were
  what when where whether which while who why will with within without would you your`.split(/\s+/),
);

/** Each pass takes off at most one ending. A stem keeps at least its first three letters. */
const ENDINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<=..)ie[sd]$/, "y"],
  [/(?<=..[^su])(?<!..[^rp]i)s$|(?<=.ur[il]|api|^id)s$/, ""],
  [/(?<=...)(?<=[aeiouy].*)(?:ing|(?<!e)ed)$/, ""],
  [/(?<=...)ication$/, "y"],
  [/(?<=...[st])(?:ion|or)$|(?<=....)(?:er|ment|ly)$/, ""],
  [/(?<=...)e$/, ""],
  [/(?<=....)at$/, ""],
  [/(?<=..([^aeiou]))\1$/, ""],
];

/** A light English stemmer. It never changes a word's first two letters. */
export function stem(word: string): string {
  return ENDINGS.reduce((rest, [ending, put]) => rest.replace(ending, put), word.toLowerCase());
}

/** Classes of character, with 2 for a digit. A letter outside ASCII counts as lower case. */
const [OTHER, UNDERSCORE, LOWER, UPPER] = [0, 1, 3, 4];

const ASCII_CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return [/[^\w]/, /_/, /\d/, /[a-z]/, /[A-Z]/].findIndex((pattern) => pattern.test(character));
});

function classAt(text: string, at: number): number {
  const code = at < text.length ? text.charCodeAt(at) : 0;
  if (code < 128) return ASCII_CLASSES[code] ?? OTHER;
  return /[\p{L}\p{M}]/u.test(text.charAt(at)) ? LOWER : OTHER;
}

/** Calls `visit` for each part of each name, and then for the whole name if it has several. The hash ignores case. */
function eachWord(text: string, visit: (hash: number, start: number, end: number) => void): void {
  for (let at = 0; at < text.length; at++) {
    let current = classAt(text, at);
    if (current <= UNDERSCORE) continue;
    const start = at;
    let whole = 0;
    let parts = 0;
    while (current !== OTHER) {
      if (current === UNDERSCORE) {
        current = classAt(text, ++at);
        continue;
      }
      const from = at;
      let part = 0;
      for (let goesOn = true; goesOn;) {
        const code = text.charCodeAt(at) | 32;
        part = Math.imul(part ^ code, 0x01000193);
        whole = Math.imul(whole ^ code, 0x01000193);
        const next = classAt(text, ++at);
        // The last capital of `HTTPServer` starts a part, but not that of `URLs`.
        goesOn =
          current === UPPER
            ? next === LOWER || (next === UPPER && (classAt(text, at + 1) !== LOWER || isPluralAt(text, at + 1)))
            : next === current;
        current = next;
      }
      parts++;
      if (at - from > 1) visit(part, from, at);
    }
    if (parts > 1) visit(whole, start, at);
  }
}

function isPluralAt(text: string, at: number): boolean {
  return text[at] === "s" && classAt(text, at + 1) !== LOWER;
}

function termOf(word: string): string {
  return stem(word.replaceAll("_", ""));
}

/** The terms of a question, with repeats, and without its stop words and short numbers. */
export function termsIn(text: string): string[] {
  const terms: string[] = [];
  eachWord(text, (_, start, end) => {
    const word = text.slice(start, end);
    if (!STOP_WORDS.has(word.toLowerCase()) && !/^\d\d?$/.test(word)) terms.push(termOf(word));
  });
  return terms;
}

/** Calls `visit` with the index of each of some terms that stands in a text, and its offset. */
export type TermScanner = (text: string, visit: (term: number, at: number) => void) => void;

export function termScanner(terms: readonly string[]): TermScanner {
  const indexes = new Map(terms.map((term, index) => [term, index]));
  const openingAt = (text: string, at: number): number =>
    ((text.charCodeAt(at) & 31) << 5) | (text.charCodeAt(at + 1) & 31);
  const openings = new Uint8Array(1024);
  for (const term of terms) for (const form of [term, term.toUpperCase()]) openings[openingAt(form, 0)] = 1;
  // The second character of `x_axis`.
  for (const term of terms) openings[openingAt(`${term[0]}_`, 0)] = 1;
  // A stem is the start of its word, but for a last `y`.
  const heads = new Set(terms.map((term) => term.replace(/(?<=..)y$/, "").slice(0, 4)));
  const known = new Map<number, number>();
  return (text, visit) =>
    eachWord(text, (hash, start, end) => {
      if (!openings[openingAt(text, start)]) return;
      let term = known.get(hash);
      if (term === undefined) {
        const word = text.slice(start, end).replaceAll("_", "").toLowerCase();
        // Stemming is the dear step, and most words start as no term does.
        const mayMatch = [4, 3, 2].some((length) => heads.has(word.slice(0, length)));
        term = mayMatch ? (indexes.get(stem(word)) ?? -1) : -1;
        known.set(hash, term);
      }
      if (term >= 0) visit(term, start);
    });
}

/** How often each term stands in a text, by the term's index. */
export type TermCounts = Map<number, number>;

export function countTerms(scan: TermScanner, text: string): TermCounts {
  const counts: TermCounts = new Map();
  scan(text, (term) => counts.set(term, (counts.get(term) ?? 0) + 1));
  return counts;
}
