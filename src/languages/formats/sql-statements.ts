/**
 * Cuts SQL of any dialect into statements.
 *
 * A semicolon ends one, except inside the body of a routine: that ends with its last `END`, or at the mark by which
 * the script parts its batches (`GO`, `/`, or what `DELIMITER` chose).
 */
import type { Span } from "../../model/outline.ts";
import type { Comment } from "../scanners.ts";
import { after, endOfLine, matchAt } from "../../text/offsets.ts";

export interface Token extends Span {
  /** In capitals. */
  word: string;
  /** How many parentheses are open around it. */
  depth: number;
}

export interface Statement extends Span {
  /** All of them for a `CREATE`, else the first few. */
  tokens: Token[];
}

export interface SqlScript {
  statements: Statement[];
  comments: Comment[];
  errors: number[];
}

const SPACE = /\s*/y;
const WORD = /[\p{L}\p{N}_@#][\p{L}\p{N}_@#$]*|\[[\p{L}_][^\]\n]{0,128}\]/uy;
const DOLLARS = /\$(?:[A-Za-z_]\w*)?\$/y;
const BATCH_END = /(?:GO|\/)[ \t]*;?$/imy;
const CLIENT_COMMAND = /\\|DELIMITER[ \t]/iy;
const KEPT = /\/\*[*!+]|--\s*(?:name:|\+|migrate:|noqa|sqlfluff|liquibase|changeset|rollback|> ?statement|SPDX)/iy;
const ROUTINE = /^(?:FUNCTION|PROCEDURE|PROC|TRIGGER|PACKAGE|EVENT)$/;
const TRANSACTION = /\s+TRAN(?:SACTION)?\b/iy;
/** What these close was not counted when it opened. */
const NO_BLOCK = /[ \t]+(?:IF|LOOP|WHILE|REPEAT)\b/iy;
const FROM_INPUT = /\bFROM\s+stdin\b/i;
const FIRST_TOKENS = 60;

function endOfQuoted(text: string, from: number, backslashes: boolean): number {
  const quote = text[from];
  const escapes = quote !== "`" && (backslashes || /^\We$/i.test(text.slice(Math.max(0, from - 2), from)));
  for (let at = from + 1; at < text.length; at++) {
    if (escapes && text[at] === "\\") at++;
    else if (text[at] === quote) return at + 1;
  }
  return -1;
}

class ScriptReader implements SqlScript {
  readonly statements: Statement[] = [];
  readonly comments: Comment[] = [];
  readonly errors: number[] = [];
  readonly #text: string;
  readonly #backslashes: boolean;
  readonly #batched: boolean;
  #delimiter = ";";
  #current: Statement | undefined;
  #parentheses: number[] = [];
  #isRoutine = false;
  #blocks = 0;

  constructor(text: string, backslashes: boolean) {
    this.#text = text;
    this.#backslashes = backslashes;
    this.#batched = /^(?:GO|\/)[ \t]*$/im.test(text);
    for (let at = 0; (at += matchAt(SPACE, text, at)?.length ?? 0) < text.length;) {
      const next = this.#step(at);
      if (next < 0) this.errors.push(at);
      at = next < 0 ? text.length : next;
    }
    this.#finish();
  }

  #finish(end?: number): void {
    if (this.#current && end !== undefined) this.#current.end = end;
    this.errors.push(...this.#parentheses.slice(0, 1));
    [this.#current, this.#parentheses, this.#isRoutine, this.#blocks] = [undefined, [], false, 0];
  }

  #comment(start: number, end: number): number {
    if (end >= 0) this.comments.push({ start, end, keep: matchAt(KEPT, this.#text, start) !== undefined });
    return end;
  }

  /** A line that speaks to the client rather than the database. */
  #clientLine(at: number): number | undefined {
    const text = this.#text;
    const batchEnd = matchAt(BATCH_END, text, at);
    if (batchEnd === undefined && matchAt(CLIENT_COMMAND, text, at) === undefined) return undefined;
    const end = endOfLine(text, at);
    if (batchEnd === undefined && text[at] !== "\\") this.#delimiter = text.slice(at, end).split(/\s+/)[1] || ";";
    this.#finish();
    return end;
  }

  /** Gives where the next thing may start, or -1 when this one never ends. */
  #step(at: number): number {
    const text = this.#text;
    const startsLine = at === 0 || text[at - 1] === "\n";
    const hashComment = startsLine && text[at] === "#" && /[\s#]/.test(text[at + 1] ?? " ");
    if (text.startsWith("--", at) || hashComment) return this.#comment(at, endOfLine(text, at));
    if (text.startsWith("/*", at)) return this.#comment(at, after(text, "*/", at + 2));
    const clientEnd = startsLine ? this.#clientLine(at) : undefined;
    if (clientEnd !== undefined) return clientEnd;
    const inBody = this.#delimiter === ";" && this.#isRoutine && (this.#batched || this.#blocks > 0);
    if (text.startsWith(this.#delimiter, at) && !inBody) return this.#terminator(at + this.#delimiter.length);
    const dollars = matchAt(DOLLARS, text, at);
    if (dollars) return this.#token(at, after(text, dollars, at + dollars.length), startsLine);
    if ("'\"`".includes(text[at] ?? "")) return this.#token(at, endOfQuoted(text, at, this.#backslashes), startsLine);
    // A chosen delimiter such as `$$` may follow a word directly.
    const word = matchAt(WORD, text, at)?.split(this.#delimiter)[0];
    return this.#token(at, at + (word?.length || 1), startsLine);
  }

  #terminator(end: number): number {
    const copying =
      this.#current?.tokens[0]?.word === "COPY" && FROM_INPUT.test(this.#text.slice(this.#current.start, end));
    const last = Math.max(end, copying ? after(this.#text, "\n\\.", end) : 0);
    this.#finish(last);
    return last;
  }

  #token(start: number, end: number, startsLine: boolean): number {
    if (end < 0) return end;
    const word = this.#text.slice(start, Math.min(end, start + 20)).toUpperCase();
    // Some dialects need no semicolon.
    if (word === "CREATE" && startsLine && !this.#isRoutine) this.#finish();
    if (!this.#current) this.statements.push((this.#current = { start, end, tokens: [] }));
    const { tokens } = this.#current;
    this.#current.end = end;
    if (word === ")" && this.#parentheses.pop() === undefined) this.errors.push(start);
    const depth = this.#parentheses.length;
    const creates = tokens[0]?.word === "CREATE";
    if (creates && tokens.length < 12 && ROUTINE.test(word))
      this.#isRoutine ||= !tokens.some((token) => /^(?:TABLE|VIEW|INDEX|TYPE|\()$/.test(token.word));
    if (word === "CASE" ? tokens.at(-1)?.word !== "END" : word === "BEGIN" && !matchAt(TRANSACTION, this.#text, end))
      this.#blocks++;
    if (word === "END" && !matchAt(NO_BLOCK, this.#text, end)) this.#blocks--;
    if (creates || tokens.length < FIRST_TOKENS) tokens.push({ word, start, end, depth });
    if (word === "(") this.#parentheses.push(start);
    return end;
  }
}

/** Dialects disagree on whether a backslash escapes a quote, so the reading with fewer errors wins. */
export function readScript(text: string): SqlScript {
  const likely = text.includes("`");
  const first = new ScriptReader(text, likely);
  const second = first.errors.length > 0 && text.includes("\\") ? new ScriptReader(text, !likely) : first;
  return second.errors.length < first.errors.length ? second : first;
}
