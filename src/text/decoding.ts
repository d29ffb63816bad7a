/**
 * Bytes as people save them, turned into the one form that every command numbers.
 *
 * Only LF and CRLF end a line. The byte order mark and the CR of a CRLF are
 * left out of `text`, so a file gives the same lines, offsets and facts however
 * it was saved. Writing works on the bytes, never on this form.
 */
import { isAscii, isUtf8 } from "node:buffer";
import type { Encoding } from "./encodings.ts";
import type { Detection } from "./legacy-encodings.ts";

export interface TextFile {
  encoding: Encoding;
  /** Length of the byte order mark, in bytes; 0 when there is none. */
  bomBytes: number;
  text: string;
  /** Present for a legacy encoding, which is detected and so may be in doubt. */
  detection?: Detection;
}

const BINARY_PROBE_BYTES = 8000;
const CR = 13;
const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return undefined; // Invalid UTF-8 is an answer here, not a failure.
  }
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Loaded on first need, so that a project in UTF-8 never pays for the libraries behind it. */
export function legacyCodecs(): typeof import("./legacy-encodings.ts") {
  return require("./legacy-encodings.ts");
}

/** Decodes bytes that hold no byte order mark, with no detection: what is not valid UTF-8 gives a character a byte. */
export function decodeBytes(bytes: Uint8Array, encoding: Encoding): string {
  if (encoding === "utf-16le") return asBuffer(bytes).toString("utf16le");
  if (encoding === "utf-16be")
    return Buffer.from(bytes.subarray(0, bytes.length & ~1))
      .swap16()
      .toString("utf16le");
  return asUtf8(bytes) ?? asBuffer(bytes).toString("latin1");
}

function looksBinary(bytes: Uint8Array): boolean {
  const probe = bytes.subarray(0, BINARY_PROBE_BYTES);
  let controls = 0;
  for (const byte of probe) {
    if (byte === 0) return true;
    if (byte < 8 || (byte > 13 && byte < 27)) controls++;
  }
  return controls * 20 > probe.length;
}

/** A stray NUL in source code is still text; a file made of them is not. */
function mostlyNul(bytes: Uint8Array): boolean {
  const probe = bytes.subarray(0, BINARY_PROBE_BYTES);
  return probe.includes(0) && probe.filter((byte) => byte === 0).length * 20 > probe.length;
}

function textFile(encoding: Encoding, bomBytes: number, text: string): TextFile {
  return { encoding, bomBytes, text: text.includes("\r\n") ? text.replaceAll("\r\n", "\n") : text };
}

function legacyFile(bytes: Uint8Array, bomBytes: number, detection: Detection): TextFile {
  const text = legacyCodecs().decodeDetected(asBuffer(bytes).subarray(bomBytes), detection);
  return { ...textFile(detection.encoding, bomBytes, text), detection };
}

/** Gives `undefined` for a binary file. */
export function decodeText(bytes: Uint8Array): TextFile | undefined {
  const [first, second, third] = bytes;
  const wide =
    first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : undefined;
  if (wide) {
    const text = decodeBytes(bytes.subarray(2), wide);
    return bytes.length % 2 === 1 || text.includes("\0") ? undefined : textFile(wide, 2, text);
  }
  const bomBytes = first === 0xef && second === 0xbb && third === 0xbf ? 3 : 0;
  const body = bytes.subarray(bomBytes);
  const text = asUtf8(body);
  if (text !== undefined) return mostlyNul(body) ? undefined : textFile("utf-8", bomBytes, text);
  if (looksBinary(body)) return undefined;
  return legacyFile(bytes, bomBytes, legacyCodecs().detect(asBuffer(body), bomBytes > 0));
}

/** `true` only if a file is text, and the UTF-8 of that text is its very bytes. */
export function isPlainText(bytes: Buffer): boolean {
  return bytes[0] !== 0xef && !bytes.includes(0) && !bytes.includes(CR) && isUtf8(bytes);
}

/**
 * A file's text as UTF-8, for searching: most files' own bytes, with their mark and their CRs. None for a binary file,
 * unless it is valid UTF-8: source that is damaged by NULs must still be found to hold a name, so that it can be reported.
 */
export function utf8Of(bytes: Buffer): Buffer | undefined {
  if (isUtf8(bytes)) return bytes;
  const file = decodeText(bytes);
  return file && Buffer.from(file.text);
}

/** Says what else the file may be, if another likely encoding reads it differently. */
export function encodingDoubt({ bytes, bomBytes, text, detection }: Decoded): string | undefined {
  if (!detection) return undefined;
  if (detection.alternatives === "unknown") return "it is not UTF-8, and its bytes suggest no other encoding";
  const other = detection.alternatives.find(
    (encoding) => legacyFile(bytes, bomBytes, { ...detection, encoding }).text !== text,
  );
  return other && `it may be ${detection.encoding} or ${other}`;
}

export type Decoded = TextFile & { bytes: Uint8Array };

/** Whether two versions of a file are in one encoding. A small edit can tip the detection, so names alone do not tell. */
export function encodedAlike(a: Decoded, b: Decoded): boolean {
  if (a.encoding === b.encoding) return true;
  if (a.bomBytes === 2 || b.bomBytes === 2) return false;
  if (isAscii(a.bytes.subarray(a.bomBytes)) || isAscii(b.bytes.subarray(b.bomBytes))) return true;
  const mayBe = ({ detection }: Decoded, other: Decoded): boolean =>
    detection !== undefined &&
    other.detection !== undefined &&
    (detection.alternatives === "unknown" || detection.alternatives.includes(other.detection.encoding));
  return mayBe(a, b) || mayBe(b, a) || legacyCodecs().shareLine(asBuffer(a.bytes), asBuffer(b.bytes));
}

/** Two versions of a file, read so that equal bytes give equal text. */
export function decodeVersions(before: Uint8Array, after: Uint8Array): [TextFile | undefined, TextFile | undefined] {
  const [a, b] = [decodeText(before), decodeText(after)];
  if (!a?.detection || !b?.detection || !encodedAlike({ ...a, bytes: before }, { ...b, bytes: after })) return [a, b];
  const detection = legacyCodecs().detect(Buffer.concat([before, Buffer.from("\n"), after]), a.bomBytes > 0);
  return [legacyFile(before, a.bomBytes, detection), legacyFile(after, b.bomBytes, detection)];
}
