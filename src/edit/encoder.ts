/**
 * Turns a file's new lines into bytes of its encoding, or refuses them.
 *
 * A legacy encoding is detected and not known. So a new word is written only if every likely encoding spells it the same
 * way, while a word that the file already holds is always safe: it gets the bytes that it was read from.
 */
import { isUtf8 } from "node:buffer";
import { KerfError } from "../model/errors.ts";
import type { Encoding, UnicodeEncoding } from "../text/encodings.ts";
import type { Detection } from "../text/legacy-encodings.ts";
import type { Lines } from "../text/lines.ts";
import { decodeText, legacyCodecs, type TextFile } from "../text/decoding.ts";

const NON_ASCII = /[^\0-\x7f]/u;
const WORD = /(?:\w|[^\0-\x7f])+/g;
/** A coding comment in the first two lines, as Python and Ruby read it; XML's declaration; HTML's `<meta>`. */
const DECLARATION =
  /(?<=^(?:(?:.*\n)?[ \t]*#.*?|<\?xml [^>]*|\s*<[^]*<meta [^>]*))(?:coding|charset)[:=][ \t"']*([\w.-]+)/i;
const DECLARATION_CHARACTERS = 1024;
const HINT = "Write it as an escape, or convert the file to UTF-8 first";

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

function cannotHold(character: string, encoding: Encoding): KerfError {
  const message = `the new text has ${codePoint(character)}, which ${encoding} cannot hold`;
  return new KerfError("invalid_encoding", message, { hint: HINT });
}

function inDoubt(character: string, cause: string): KerfError {
  const message = `the new text has ${codePoint(character)}, and the file's encoding is in doubt: ${cause}`;
  return new KerfError("invalid_encoding", message, { hint: HINT });
}

export function encodeUnicode(text: string, encoding: UnicodeEncoding): Buffer {
  const surrogate = /\p{Cs}/u.exec(text)?.[0];
  if (surrogate !== undefined) throw cannotHold(surrogate, encoding);
  if (encoding === "utf-8") return Buffer.from(text);
  return encoding === "utf-16le" ? Buffer.from(text, "utf16le") : Buffer.from(text, "utf16le").swap16();
}

/** The encoding of a file's ASCII characters. */
export function unicodeBase({ encoding }: TextFile): UnicodeEncoding {
  return encoding === "utf-16le" || encoding === "utf-16be" ? encoding : "utf-8";
}

/** Why a new character cannot be trusted to mean the same to the file's other readers, if it cannot. */
function doubtAbout(character: string, { encoding, alternatives }: Detection): string | undefined {
  if (alternatives === "unknown") return "it is not UTF-8, and its bytes suggest no other encoding";
  const { decode, encode } = legacyCodecs();
  const bytes = encode(character, encoding);
  const other = alternatives.find((each) =>
    bytes ? decode(bytes, each) !== character : encode(character, each) !== undefined,
  );
  return other && `it may be ${encoding} or ${other}`;
}

export class Encoder {
  readonly #file: TextFile;
  #knownWords: Set<string> | undefined;
  /** The first character that was written in a legacy encoding, outside the words that the file held. */
  #firstNew: string | undefined;
  readonly #trusted = new Set<string>();
  /** How a file names its encoding, until an edit takes that away. */
  #declaration: RegExpExecArray | null;
  #declared: Detection | undefined;

  constructor(file: TextFile) {
    this.#file = file;
    this.#declaration = file.bomBytes === 0 ? DECLARATION.exec(file.text.slice(0, DECLARATION_CHARACTERS)) : null;
  }

  /** In a file that is all ASCII so far, nothing but its declaration says how its readers will take new text. */
  #asDeclared(lines: readonly string[], replaced: readonly Buffer[]): Detection | undefined {
    const [words = "", name = "utf-8"] = this.#declaration ?? [];
    if (/^utf/i.test(name)) return undefined;
    const isRemoved = replaced.some((line) => line.includes(words)) && !lines.some((line) => line.includes(words));
    if (!isRemoved && (this.#declared || !lines.some((line) => NON_ASCII.test(line)))) return this.#declared;
    const encoding = isRemoved || NON_ASCII.test(this.#file.text) ? undefined : legacyCodecs().encodingCalled(name);
    if (!encoding) this.#declaration = null;
    return (this.#declared = encoding && { encoding, alternatives: [], utf8Lines: "none" });
  }

  /** The bytes of lines, without endings, that take the place of `replaced`, which are lines with their endings. */
  encodeLines(lines: readonly string[], replaced: readonly Buffer[]): Buffer[] {
    const detection = this.#file.detection ?? this.#asDeclared(lines, replaced);
    if (!detection) return lines.map((line) => encodeUnicode(line, unicodeBase(this.#file)));
    const isLegacy = (line: Buffer): boolean => detection.utf8Lines === "none" || !isUtf8(line);
    const spellings = this.#spellingsIn(replaced.filter(isLegacy), detection);
    return lines.map((line, at) => {
      if (!NON_ASCII.test(line)) return Buffer.from(line);
      // In a file of two encodings a changed line keeps its own, and any other takes that of most lines.
      const old = replaced[at];
      const staysUtf8 = old?.some((byte) => byte > 127) ? !isLegacy(old) : detection.utf8Lines === "most";
      if (staysUtf8) return encodeUnicode(line, "utf-8");
      this.#checkWords(line, detection);
      const bytesOf = (character: string): Buffer => {
        const bytes = spellings.get(character)?.shift() ?? legacyCodecs().encode(character, detection.encoding);
        if (!bytes) throw cannotHold(character, detection.encoding);
        return bytes;
      };
      const whole = spellings.size === 0 ? legacyCodecs().encode(line, detection.encoding) : undefined;
      return whole ?? Buffer.concat(Array.from(line, bytesOf));
    });
  }

  /** New text can tip the detection, and kerf must not write what it would then read as something else. */
  checkReadsBack(bytes: Buffer, lines: Lines): void {
    if (this.#firstNew === undefined) return;
    const result = decodeText(bytes);
    const nonAscii = (text: string): string => text.replaceAll(/[\0-\x7f]+/g, "");
    if (result && nonAscii(result.text) === nonAscii(lines.text())) return;
    const other = result?.encoding ?? "binary";
    throw inDoubt(this.#firstNew, `it reads as ${this.#file.encoding} now, but would read as ${other} afterwards`);
  }

  /** Some characters have two codes, as ∵ has in Shift-JIS. Gives each one's bytes in order, if any is not the usual. */
  #spellingsIn(lines: readonly Buffer[], { encoding }: Detection): Map<string, Buffer[]> {
    const { charactersOf, decode, encode } = legacyCodecs();
    const spellings = new Map<string, Buffer[]>();
    const bytes = Buffer.concat(lines);
    if (encode(decode(bytes, encoding), encoding)?.equals(bytes)) return spellings;
    for (const [character, code] of charactersOf(bytes, encoding)) spellings.getOrInsert(character, []).push(code);
    return spellings;
  }

  #checkWords(line: string, detection: Detection): void {
    this.#knownWords ??= new Set(this.#file.text.match(WORD));
    const known = this.#knownWords;
    for (const character of (line.match(WORD) ?? []).filter((word) => !known.has(word)).join("")) {
      if (!NON_ASCII.test(character) || this.#trusted.has(character)) continue;
      const doubt = doubtAbout(character, detection);
      if (doubt) throw inDoubt(character, doubt);
      this.#trusted.add(character);
      this.#firstNew ??= character;
    }
  }
}
