/**
 * Takes secrets out of text that is meant for a worker.
 *
 * What a worker gets is cut from files, and a piece may not look like a secret:
 * the middle of a private key, or a token on a line that was clipped. So secrets
 * are found in the whole files, and then hidden wherever they show.
 */
import { secretsIn, type Secret } from "./secrets.ts";

export const HIDDEN_KEY = "[key hidden]";

const MAX_WARNINGS = 5;
/** Fewer characters beside an ellipsis give little away, and could as well be ordinary code. */
const MIN_FRAGMENT_LENGTH = 6;
/** kerf marks every place where it clips a line with an ellipsis. */
const CLIPPED_WORD = /(?<![^\s"'`…])[^\s"'`…]+(?=…)|(?<=…)[^\s"'`…]+/g;

/** Whether a clipped word is the inside of a value, or ends with its start, or starts with its end. */
function isFragment(word: string, value: string): boolean {
  if (word.length < MIN_FRAGMENT_LENGTH) return false;
  const start = word.lastIndexOf(value.slice(0, MIN_FRAGMENT_LENGTH));
  const end = word.indexOf(value.slice(-MIN_FRAGMENT_LENGTH));
  return (
    value.includes(word) ||
    (start >= 0 && value.startsWith(word.slice(start))) ||
    (end >= 0 && value.endsWith(word.slice(0, end + MIN_FRAGMENT_LENGTH)))
  );
}

export class Redactor {
  readonly #known: Secret[];

  /** `sources` are the whole texts that the pieces come from. */
  constructor(sources: readonly string[]) {
    this.#known = [...new Map(sources.flatMap(secretsIn).map((secret) => [secret.value, secret])).values()];
  }

  /** The secrets that show in a piece, longest first, so that none is hidden only in part. */
  find(piece: string): Secret[] {
    const clipped = piece.includes("…") ? (piece.match(CLIPPED_WORD) ?? []) : [];
    const shown = this.#known.flatMap(({ kind, value }) => [
      ...(piece.includes(value) ? [{ kind, value }] : []),
      ...clipped.filter((word) => isFragment(word, value)).map((word) => ({ kind, value: word })),
    ]);
    return [...shown, ...secretsIn(piece)].sort((a, b) => b.value.length - a.value.length);
  }

  hide(piece: string): string {
    return this.find(piece).reduce((text, { value }) => text.replaceAll(value, HIDDEN_KEY), piece);
  }

  /** The same JSON data, with secrets hidden in each of its strings. */
  hideIn<T>(data: T): T {
    return JSON.parse(
      JSON.stringify(data, (_, part: unknown) => (typeof part === "string" ? this.hide(part) : part)),
    ) as T;
  }
}

/** Whether hiding parts of `original` gives `line`. */
export function isRedactionOf(line: string, original: string): boolean {
  const [first = "", ...rest] = line.split(HIDDEN_KEY);
  const last = rest.pop();
  if (last === undefined || !original.startsWith(first) || !original.endsWith(last)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = original.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return at <= original.length - last.length;
}

/** `hidden` are phrases such as "a private key at src/tls.ts#4". */
export function redactionWarnings(hidden: readonly string[]): string[] {
  const distinct = [...new Set(hidden)];
  const more = distinct.length - MAX_WARNINGS;
  return [...distinct.slice(0, MAX_WARNINGS), ...(more > 0 ? [`${more} more`] : [])].map(
    (what) => `hidden from the worker: ${what}; --allow-secrets sends it`,
  );
}
