/**
 * Estimates what a text costs a model, without a tokenizer.
 *
 * Tokenizers first cut text into words, numbers, punctuation and white space, and
 * most pieces are then one token. One pass counts those pieces, and the signs that
 * a piece is rare enough to be cut again. `scripts/token-accuracy.ts` fits the weights.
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

type Event = keyof typeof WEIGHTS;
const EVENT = Object.fromEntries(Object.keys(WEIGHTS).map((name, index) => [name, index])) as Record<Event, number>;
const WEIGHT_LIST = Object.values(WEIGHTS);

const [SMALL, CAPITAL, DIGIT, MARK, SPACE, BREAK, FOREIGN] = [0, 1, 2, 3, 4, 5, 6];
const [CONSONANT, RARE, JOINER] = [8, 16, 32];
const KIND = 7;

const ASCII = new Uint8Array(128).fill(MARK);
for (const [characters, traits] of [
  ["aeiouy", SMALL],
  ["bcdfghlmnprst", SMALL | CONSONANT],
  ["jkqvwxz", SMALL | CONSONANT | RARE],
  ["AEIOUY", CAPITAL],
  ["BCDFGHLMNPRST", CAPITAL | CONSONANT],
  ["JKQVWXZ", CAPITAL | CONSONANT | RARE],
  ["0123456789", DIGIT],
  ["._(", MARK | JOINER],
  [" \t", SPACE],
  ["\n\r", BREAK],
] as const) {
  for (let index = 0; index < characters.length; index++) ASCII[characters.charCodeAt(index)] = traits;
}

/** Everyday characters, which mostly pair up into one token. The others take one or two each. */
const COMMON_HAN =
  "的一是不了在有我他这中大来上国个到说们为你地出也时年得就那要下以生会自着去之过家学对可里后小么心多天而能好都然" +
  "没日于起还发成事只作当想看文无开手用主行方又如前所本见经头面公同已老从动两长知样现分将外但身些与高意进把法此实" +
  "回理点月明其种声全工己话者向情部正名定问力机给等几很业最间新什打便位因重被电第门相次东海口使教再平真世气信少关" +
  "并内加化由却代产入先提立程序数据件系统务应该需果通置配式目录码表示品技术管题解决处支持设计结构服网络软安装户命" +
  "令息标准类型包含修改检查读取保存容任何每特别比较直接显运创建选择项输功简单复变量函";

function foreignEvent(code: number, previousCode: number): number {
  if (code === 0xa0) return EVENT.widePunctuation;
  if (code < 0x370) return code < 0xc0 ? EVENT.symbol : EVENT.accented;
  if (code >= 0x400 && code < 0x430) return EVENT.cyrillicCapital;
  if (code >= 0x430 && code < 0x530) return previousCode < 0x400 ? EVENT.cyrillicWord : EVENT.cyrillic;
  if (code < 0x1200) return EVENT.otherAlphabet;
  if (code >= 0x1e00 && code < 0x1f00) return EVENT.accented;
  if ((code >= 0x3000 && code < 0x3040) || (code >= 0xff00 && code < 0xff60)) return EVENT.widePunctuation;
  if (code >= 0x2000 && code < 0x3000) return code === previousCode ? EVENT.repeatedSymbol : EVENT.symbol;
  if (code >= 0x3040 && code < 0x3100) return EVENT.kana;
  if (code >= 0x4e00 && code < 0xa000)
    return COMMON_HAN.includes(String.fromCharCode(code)) ? EVENT.commonHan : EVENT.han;
  return code >= 0xac00 && code < 0xd7a4 ? EVENT.hangul : EVENT.rareUnit;
}

/** The sum of the weights, in the order of `WEIGHTS`, of the events in a text. */
export function weighText(text: string, weights: readonly number[]): number {
  const weight = (event: number): number => weights[event] ?? 0;
  let total = 0;
  let before = BREAK;
  let previousCode = 0;
  /** Length of the piece so far. */
  let run = 0;
  let consonants = 0;
  /** A lone mark becomes part of the next word, unless a space has already joined it. */
  let joinsWord = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const traits = code < 128 ? (ASCII[code] ?? MARK) : FOREIGN;
    const kind = traits & KIND;
    const last = before & KIND;
    if (kind <= CAPITAL) {
      if (last === CAPITAL || (last === SMALL && kind === SMALL)) {
        run++;
        if (kind === CAPITAL) total += weight(EVENT.capitalInRun);
        else if (last === CAPITAL && run > 2) total += weight(EVENT.smallAfterCapitals);
        else if (run > 5) total += weight(run > 9 ? EVENT.letterPastNinth : EVENT.letterPastFifth);
      } else {
        if (last === SMALL) total += weight(EVENT.wordInCamelCase) + (run < 3 ? weight(EVENT.shortHump) : 0);
        else if (last === SPACE) total += weight(EVENT.wordAfterSpace);
        else if (last === DIGIT) total += weight(EVENT.digitByLetter);
        else if (last !== MARK || !joinsWord) total += weight(EVENT.wordAlone);
        else total += weight(before & JOINER ? EVENT.wordAfterJoiner : EVENT.wordAfterMark);
        run = 1;
        consonants = 0;
      }
      consonants = traits & CONSONANT ? consonants + 1 : 0;
      if (consonants > 2) total += weight(EVENT.thirdConsonant);
      if (traits & RARE) total += weight(EVENT.rareLetter);
    } else if (kind === FOREIGN) {
      total += weight(foreignEvent(code, previousCode));
    } else {
      run = kind === last ? run + 1 : 1;
      if (kind === SPACE) {
        if (run > 1) total += weight(run === 2 ? EVENT.indent : EVENT.repeatedBlank);
      } else if (kind === MARK) {
        if (run === 1) total += weight(EVENT.firstMark);
        else if (code === previousCode) total += weight(EVENT.repeatedMark);
        else total += weight(run === 2 ? EVENT.secondMark : EVENT.laterMark);
        joinsWord = run === 1 && last !== SPACE;
      } else if (kind === DIGIT) {
        if (run % 3 === 1) total += weight(EVENT.digitGroup);
        if (last === SPACE) total += weight(EVENT.digitGroup);
      } else if (run > 1) total += weight(EVENT.repeatedBlank);
      else total += weight(last === MARK ? EVENT.breakAfterMark : EVENT.lineBreak);
    }
    before = traits;
    previousCode = code;
  }
  return total;
}

export function estimateTokens(text: string): number {
  return Math.ceil(weighText(text, WEIGHT_LIST));
}

/** `~850 tokens`, `~3.4k tokens`. */
export function formatTokens(tokens: number): string {
  if (tokens < 1000) return `~${tokens} tokens`;
  return tokens < 999_950 ? `~${(tokens / 1000).toFixed(1)}k tokens` : `~${(tokens / 1e6).toFixed(1)}M tokens`;
}
