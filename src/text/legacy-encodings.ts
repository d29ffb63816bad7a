/**
 * Text that is neither UTF-8 nor UTF-16. jschardet names its encoding, and iconv-lite converts it.
 *
 * A few bytes fit many encodings, so the detector's close runners-up are kept as well. Reading takes the likeliest;
 * writing needs them all to agree. `decoding.ts` loads this module on first need, as the two libraries are large.
 */
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { isAscii, isUtf8 } from "node:buffer";
import { LEGACY_ENCODINGS, type LegacyEncoding } from "./encodings.ts";

export interface Detection {
  /** It gives a character for every byte of the text. */
  encoding: LegacyEncoding;
  /** The other encodings that fit about as well; `"unknown"` when none fits well, so that any may be the true one. */
  alternatives: LegacyEncoding[] | "unknown";
  /** Which of the lines that are not ASCII are UTF-8, as happens when two editors have saved one file. */
  utf8Lines: "none" | "some" | "most";
}

const MAX_SAMPLE_BYTES = 16 * 1024;
/** The detector honours `# coding: koi8-r`, `<?xml encoding="…"?>` and `<meta charset="…">` near the top. */
const DECLARATION = /(?:coding|charset)\s*[:=]/i;
const DECLARATION_LINES = 30;
const DECLARED_CONFIDENCE = 0.95;

/** Below this confidence, the true encoding may be missing from the detector's list. */
const MIN_CONFIDENCE = 0.01;
/** With less confidence or fewer bytes outside ASCII, Western text such as `10 µs` is often taken for another script. */
const MIN_TO_READ = { confidence: 0.05, bytes: 3 };
/** With less of either, the first choice is wrong too often to rule out the next ones. */
const MIN_TO_TRUST = { confidence: 0.125, bytes: 8 };
/** The share of the best confidence that makes an encoding an alternative. Text that is mostly ASCII scores low in all. */
const CLOSE_SHARE = { trusted: 0.9, western: 0.6, untrusted: 0.25 };

const MULTI_BYTE = new Set<LegacyEncoding>(["shift_jis", "euc-jp", "gbk", "gb18030", "big5", "euc-kr"]);
/** A byte that the encoding leaves unassigned, or reads as a control that no text holds. */
const MISREAD = /[\x80-\x9f\ufffd]/;

/** The detector's names, where they are not ours. Those after the first are subsets that a file may declare. */
const DETECTOR_NAMES: Partial<Record<LegacyEncoding, string[]>> = {
  "latin-1": ["iso8859-1"],
  "windows-874": ["cp874", "tis-620"],
  "windows-1254": ["cp1254", "iso8859-9"],
  ibm866: ["cp866"],
  shift_jis: ["cp932", "shift_jis_2004"],
  "euc-jp": ["euc_jis_2004"],
  gbk: ["gb18030"],
  big5: ["big5hkscs"],
  "euc-kr": ["cp949", "euc_kr"],
};

function detectorNames(encoding: LegacyEncoding): string[] {
  return DETECTOR_NAMES[encoding] ?? [encoding.replace("windows-", "cp").replace("iso-", "iso")];
}

export function decode(bytes: Buffer, encoding: LegacyEncoding): string {
  return iconv.decode(bytes, encoding, { stripBOM: false });
}

/** `undefined` if the encoding cannot hold the text. */
export function encode(text: string, encoding: LegacyEncoding): Buffer | undefined {
  const bytes = iconv.encode(text, encoding);
  return decode(bytes, encoding) === text ? bytes : undefined;
}

/** Takes iconv's name for an encoding, as git does. `undefined` for a name that is not known. */
export function toUtf8(bytes: Buffer, name: string): Buffer | undefined {
  const encoding = name.replace(/-BOM$/i, "");
  return iconv.encodingExists(encoding) ? Buffer.from(iconv.decode(bytes, encoding)) : undefined;
}

/** The encoding that a name such as `cp1251` or `ISO-8859-1` stands for, if it is one of ours. */
export function encodingCalled(name: string): LegacyEncoding | undefined {
  const upperHalf = Buffer.from(Array.from({ length: 128 }, (_, index) => 128 + index));
  const text = toUtf8(upperHalf, name)?.toString();
  return LEGACY_ENCODINGS.find((encoding) => decode(upperHalf, encoding) === text);
}

/** Each character with the bytes that spell it. */
export function charactersOf(bytes: Buffer, encoding: LegacyEncoding): [character: string, bytes: Buffer][] {
  const decoder = iconv.getDecoder(encoding, { stripBOM: false });
  const characters: [string, Buffer][] = [];
  for (let start = 0, end = 1; end <= bytes.length; end++) {
    const character = decoder.write(bytes.subarray(end - 1, end));
    if (character === "") continue;
    characters.push([character, bytes.subarray(start, end)]);
    start = end;
  }
  return characters;
}

/** With their endings. No legacy encoding uses the byte of LF within a character. */
function byteLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(10, start) + 1 || bytes.length;
    lines.push(bytes.subarray(start, end));
    start = end;
  }
  return lines;
}

/** Lines of ASCII are left out, since code would drown the few words that tell encodings apart. */
function sampleOf(lines: readonly Buffer[], legacyLines: readonly Buffer[]): Buffer {
  const head = lines.slice(0, DECLARATION_LINES);
  const declared = head.findIndex((line) => isAscii(line) && DECLARATION.test(line.toString()));
  // A declaration keeps its line number, on which its force can depend. Without one, an empty first line keeps
  // the text from being taken for the signature of a binary format.
  const sample =
    declared < 0 ? [Buffer.from("\n")] : [Buffer.alloc(declared, "\n"), ...head.slice(declared, declared + 1)];
  let size = 0;
  for (const line of legacyLines) {
    sample.push(line);
    if ((size += line.length) >= MAX_SAMPLE_BYTES) break;
  }
  return Buffer.concat(sample);
}

function rank(sample: Buffer): { encoding: LegacyEncoding; confidence: number }[] {
  const includeEncodings = LEGACY_ENCODINGS.flatMap(detectorNames);
  return chardet
    .detectAll(sample, { includeEncodings, compatNames: false, ignoreThreshold: true })
    .flatMap(({ encoding: name, confidence }) =>
      LEGACY_ENCODINGS.filter((encoding) => detectorNames(encoding).includes(name ?? "")).map((encoding) => ({
        encoding,
        confidence,
      })),
    );
}

function choose(sample: Buffer, all: Buffer): Omit<Detection, "utf8Lines"> {
  const verdicts = new Map<LegacyEncoding, boolean>();
  const reads = (encoding: LegacyEncoding): boolean =>
    verdicts.getOrInsertComputed(encoding, () => {
      const text = decode(all, encoding);
      // iconv-lite's GBK decoder also takes the four-byte characters that only GB 18030 has.
      return !MISREAD.test(text) && (encoding !== "gbk" || encode(text, encoding) !== undefined);
    });
  const ranked = rank(sample);
  const best = ranked.find(({ encoding }) => reads(encoding));
  // Latin-1 reads any bytes; windows-1252 is needed only for those that it takes for controls.
  const western = !reads("latin-1") && reads("windows-1252") ? "windows-1252" : "latin-1";
  if (!best || best.confidence < MIN_CONFIDENCE) return { encoding: western, alternatives: "unknown" };

  const count = sample.filter((byte) => byte > 127).length;
  const meets = ({ confidence, bytes }: typeof MIN_TO_READ): boolean =>
    best.confidence >= DECLARED_CONFIDENCE || (best.confidence >= confidence && count >= bytes);
  const within = (share: number): LegacyEncoding[] =>
    ranked.flatMap(({ encoding, confidence }) =>
      confidence >= best.confidence * share && reads(encoding) ? encoding : [],
    );
  const leadsWestern = meets(MIN_TO_READ) && within(CLOSE_SHARE.trusted).includes(western);
  const close = within(CLOSE_SHARE[meets(MIN_TO_TRUST) ? "trusted" : leadsWestern ? "western" : "untrusted"]);
  const isWestern = leadsWestern || !(meets(MIN_TO_READ) || MULTI_BYTE.has(best.encoding));
  const encoding = isWestern ? western : best.encoding;
  return { encoding, alternatives: [...new Set(close)].filter((other) => other !== encoding) };
}

/** `bytes` are not valid UTF-8, and hold no byte order mark. With `hasBom`, the file began with that of UTF-8. */
export function detect(bytes: Buffer, hasBom: boolean): Detection {
  const lines = byteLines(bytes);
  const { utf8 = [], legacy = [] } = Object.groupBy(lines, (line) =>
    isAscii(line) ? "ascii" : isUtf8(line) ? "utf8" : "legacy",
  );
  const chosen = choose(sampleOf(lines, legacy), Buffer.concat(legacy));
  if (hasBom || utf8.length >= legacy.length) return { ...chosen, utf8Lines: "most" };
  // Where most bytes are above 127, a short line can be valid UTF-8 by chance, as 状态 is in GBK.
  const isDense = MULTI_BYTE.has(chosen.encoding) || chosen.encoding === "windows-874";
  const isChance = (line: Buffer): boolean => isDense && !MISREAD.test(decode(line, chosen.encoding));
  return { ...chosen, utf8Lines: utf8.every(isChance) ? "none" : "some" };
}

export function decodeDetected(bytes: Buffer, { encoding, utf8Lines }: Detection): string {
  if (utf8Lines === "none") return decode(bytes, encoding);
  return byteLines(bytes)
    .map((line) => (isUtf8(line) ? line.toString() : decode(line, encoding)))
    .join("");
}

/** Whether two contents have a line in common, outside ASCII, which shows that they are in one encoding. */
export function shareLine(a: Buffer, b: Buffer): boolean {
  const telling = (bytes: Buffer): string[] =>
    byteLines(bytes).flatMap((line) => (isAscii(line) ? [] : line.toString("latin1").replace(/\r?\n$/, "")));
  return !new Set(telling(a)).isDisjointFrom(new Set(telling(b)));
}
