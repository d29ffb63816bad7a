/**
 * Estimates what a text costs a model, without a tokenizer.
 *
 * Tokenizers first cut text into words, numbers, punctuation and white space, and
 * most pieces are then one token. One pass counts those pieces, and the signs that
 * a piece is rare enough to be cut again. `scripts/check/tokens.ts` fits the weights.
 */

/** The tokens that each event adds. Those outside ASCII come last, from `accented` on. */
export const WEIGHTS = {
  wordAfterSpace: 0.82,
  wordAfterMark: 0.51,
  wordAfterJoiner: 0.22,
  wordInCamelCase: 0.69,
  wordAlone: 1.15,
  letterPastFifth: 0.02,
  letterPastNinth: 0.25,
  capitalInRun: 0.04,
  smallAfterCapitals: 0.89,
  shortHump: 0.92,
  thirdConsonant: 0.34,
  rareLetter: 0.32,
  digitGroup: 1.08,
  digitByLetter: 0.98,
  firstMark: 0.95,
  secondMark: 0.02,
  laterMark: 0.11,
  repeatedMark: 0.02,
  lineBreak: 1.05,
  breakAfterMark: 0.16,
  repeatedBlank: 0.02,
  indent: 0.8,
  accented: 0.12,
  cyrillicWord: 0.86,
  cyrillicCapital: 2.54,
  cyrillic: 0.12,
  otherAlphabet: 0.39,
  kana: 0.64,
  commonHan: 0.45,
  han: 1.52,
  hangul: 0.69,
  widePunctuation: 0.13,
  repeatedSymbol: 0.12,
  symbol: 1.11,
  rareUnit: 0.92,
};

/** No byte adds more to an estimate, so a short text is known to fit a large budget without one. */
export const MAX_TOKENS_PER_BYTE = 3;

type Event = keyof typeof WEIGHTS;
export type Weights = Record<Event, number>;

const [BREAK, SMALL, CAPITAL, DIGIT, MARK, SPACE, FOREIGN] = [0, 1, 2, 3, 4, 5, 6];

interface CharacterClass {
  kind: number;
  characters: string;
  consonant?: boolean;
  rare?: boolean;
  joiner?: boolean;
}

/** The first takes the rest of ASCII. */
const CLASSES: readonly CharacterClass[] = [
  { kind: MARK, characters: "" },
  { kind: MARK, characters: "._(", joiner: true },
  { kind: SMALL, characters: "aeiouy" },
  { kind: SMALL, characters: "bcdfghlmnprst", consonant: true },
  { kind: SMALL, characters: "jkqvwxz", consonant: true, rare: true },
  { kind: CAPITAL, characters: "AEIOUY" },
  { kind: CAPITAL, characters: "BCDFGHLMNPRST", consonant: true },
  { kind: CAPITAL, characters: "JKQVWXZ", consonant: true, rare: true },
  { kind: DIGIT, characters: "0123456789" },
  { kind: SPACE, characters: " \t" },
  { kind: BREAK, characters: "\n\r" },
];

const CLASS_OF = new Uint8Array(128);
for (const [index, { characters }] of CLASSES.entries()) {
  for (let at = 0; at < characters.length; at++) CLASS_OF[characters.charCodeAt(at)] = index;
}

/** Everyday characters, which mostly pair up into one token. The others take one or two each. */
const COMMON_HAN =
  "的一是不了在有我他这中大来上国个到说们为你地出也时年得就那要下以生会自着去之过家学对可里后小么心多天而能好都然" +
  "没日于起还发成事只作当想看文无开手用主行方又如前所本见经头面公同已老从动两长知样现分将外但身些与高意进把法此实" +
  "回理点月明其种声全工己话者向情部正名定问力机给等几很业最间新什打便位因重被电第门相次东海口使教再平真世气信少关" +
  "并内加化由却代产入先提立程序数据件系统务应该需果通置配式目录码表示品技术管题解决处支持设计结构服网络软安装户命" +
  "令息标准类型包含修改检查读取保存容任何每特别比较直接显运创建选择项输功简单复变量函";

function foreignEvent(code: number, previousCode: number): Event {
  if (code === 0xa0) return "widePunctuation";
  if (code < 0x370) return code < 0xc0 ? "symbol" : "accented";
  if (code >= 0x400 && code < 0x430) return "cyrillicCapital";
  if (code >= 0x430 && code < 0x530) return previousCode < 0x400 ? "cyrillicWord" : "cyrillic";
  if (code < 0x1200) return "otherAlphabet";
  if (code >= 0x1e00 && code < 0x1f00) return "accented";
  if ((code >= 0x3000 && code < 0x3040) || (code >= 0xff00 && code < 0xff60)) return "widePunctuation";
  if (code >= 0x2000 && code < 0x3000) return code === previousCode ? "repeatedSymbol" : "symbol";
  if (code >= 0x3040 && code < 0x3100) return "kana";
  if (code >= 0x4e00 && code < 0xa000) return COMMON_HAN.includes(String.fromCharCode(code)) ? "commonHan" : "han";
  return code >= 0xac00 && code < 0xd7a4 ? "hangul" : "rareUnit";
}

/** What matters about the text so far. */
interface State {
  kind: number;
  /** Length of the piece so far, up to 10. */
  run: number;
  /** In a word: consonants in a row, up to 3. After a mark: how it joins the next word. */
  detail: number;
}

const [APART, JOINS, JOINS_FREELY] = [0, 1, 2];

function wordStart({ kind, run, detail }: State): Event[] {
  if (kind === SMALL) return run < 3 ? ["wordInCamelCase", "shortHump"] : ["wordInCamelCase"];
  if (kind === SPACE) return ["wordAfterSpace"];
  if (kind === DIGIT) return ["digitByLetter"];
  if (kind !== MARK || detail === APART) return ["wordAlone"];
  return [detail === JOINS ? "wordAfterMark" : "wordAfterJoiner"];
}

function letterStep(last: State, { kind, consonant, rare }: CharacterClass): [State, Event[]] {
  const inWord = last.kind === CAPITAL || (last.kind === SMALL && kind === SMALL);
  const run = inWord ? Math.min(last.run + 1, 10) : 1;
  const detail = consonant ? Math.min((inWord ? last.detail : 0) + 1, 3) : 0;
  const events: Event[] = [];
  if (!inWord) events.push(...wordStart(last));
  else if (kind === CAPITAL) events.push("capitalInRun");
  else if (last.kind === CAPITAL && run > 2) events.push("smallAfterCapitals");
  else if (run > 5) events.push(run > 9 ? "letterPastNinth" : "letterPastFifth");
  if (detail === 3) events.push("thirdConsonant");
  if (rare) events.push("rareLetter");
  return [{ kind, run, detail }, events];
}

function step(last: State, character: CharacterClass, repeated: boolean): [State, Event[]] {
  const { kind } = character;
  if (kind === SMALL || kind === CAPITAL) return letterStep(last, character);
  const run = kind === last.kind ? (kind === DIGIT ? last.run % 3 : Math.min(last.run, 2)) + 1 : 1;
  const next = { kind, run, detail: APART };
  if (kind === DIGIT) return [next, run > 1 ? [] : last.kind === SPACE ? ["digitGroup", "digitGroup"] : ["digitGroup"]];
  if (kind === SPACE) return [next, run === 1 ? [] : [run === 2 ? "indent" : "repeatedBlank"]];
  if (kind === BREAK) return [next, [run > 1 ? "repeatedBlank" : last.kind === MARK ? "breakAfterMark" : "lineBreak"]];
  if (run > 1) return [next, [repeated ? "repeatedMark" : run === 2 ? "secondMark" : "laterMark"]];
  // A lone mark becomes part of the next word, unless a space has already joined it.
  return [{ ...next, detail: last.kind === SPACE ? APART : character.joiner ? JOINS_FREELY : JOINS }, ["firstMark"]];
}

/**
 * A function that sums the weights of the events in a text.
 *
 * Each step is worked out once and kept in a table, so a character costs two look-ups. From the top, an index's bits
 * are the state's kind (3), run (4) and detail (2), whether the character repeats (1), and its class (4). An entry
 * holds hundredths of a token above the next state's 14 bits.
 */
export function weigher(weights: Weights): (text: string) => number {
  const table = new Int32Array(1 << 14);
  const hundredths = (event: Event): number => Math.round(weights[event] * 100);
  const pack = ({ kind, run, detail }: State): number => (kind << 11) | (run << 7) | (detail << 5);
  const afterForeign = pack({ kind: FOREIGN, run: 1, detail: APART });
  const learn = (index: number): number => {
    const last = { kind: index >> 11, run: (index >> 7) & 15, detail: (index >> 5) & 3 };
    const [next, events] = step(last, CLASSES[index & 15] as CharacterClass, (index & 16) !== 0);
    return (table[index] = (events.reduce((sum, event) => sum + hundredths(event), 0) << 14) | pack(next));
  };
  return (text) => {
    let total = 0;
    for (let at = 0, state = 0, previous = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 128) {
        const index = state | (code === previous ? 16 : 0) | (CLASS_OF[code] as number);
        const entry = table[index] || learn(index);
        total += entry >> 14;
        state = entry & 0x3fff;
      } else {
        total += hundredths(foreignEvent(code, previous));
        state = afterForeign;
      }
      previous = code;
    }
    return total / 100;
  };
}

const weigh = weigher(WEIGHTS);

export function estimateTokens(text: string): number {
  return Math.ceil(weigh(text));
}

/** `~850 tokens`, `~3.4k tokens`. */
export function formatTokens(tokens: number): string {
  if (tokens < 1000) return `~${tokens} tokens`;
  return tokens < 999_950 ? `~${(tokens / 1000).toFixed(1)}k tokens` : `~${(tokens / 1e6).toFixed(1)}M tokens`;
}

/** For a column of sizes, whose unit is said once. A decimal would cost more than it tells. */
export function formatSize(tokens: number): string {
  if (tokens < 1000) return `~${tokens}`;
  return tokens < 999_500 ? `~${Math.round(tokens / 1000)}k` : `~${Math.round(tokens / 1e6)}M`;
}
