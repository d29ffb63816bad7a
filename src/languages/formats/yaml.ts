/** YAML's keys and items, by indentation. A value in brackets or quotes is passed over whole, and Bun judges the syntax. */
import type { Comment, Scan } from "../scanners.ts";
import { entryAt, firstRejected, sectionsOf, unquoted, type KeyEntry } from "./entries.ts";
import { endOfLine, matchAt } from "../../text/offsets.ts";

const SPACES = /[ \t]*/y;
const MARKER = /(?:---|\.\.\.)(?=\s|$)/y;
const DASH = /-(?:[ \t]+|(?=\n|$))/y;
const PROPERTIES = /(?:[&!]\S*(?:[ \t]+|(?=\n|$)))*/y;
/** The standard allows a key 1,024 characters. */
const KEY =
  /(?:"(?:[^"\\\n]|\\.){0,1024}"|'(?:[^'\n]|''){0,1024}'|[^\s"'[{|>#](?:[^\s:]|:(?=\S)|[ \t](?!#)){0,1024})[ \t]*:(?=\s|$)/y;
const DIRECTIVE = /#(?:!|cloud-config|@|\s*(?:yaml-language-server|yamllint|prettier-|renovate:|noqa|SPDX))/y;
/** Helm's and Jinja's files are YAML only once they are rendered. */
const TEMPLATE = /^[ \t]*\{[{%]|\{\{-? *(?:\.|include |template |toYaml )/m;

class YamlReader {
  readonly documents: KeyEntry[] = [];
  readonly comments: Comment[] = [];
  /** Where each line starts that is not the rest of a value. */
  readonly cuts: number[] = [];
  readonly #text: string;
  #open: { entry: KeyEntry; column: number }[] = [];
  /** The end of the last thing that is no comment. */
  #done = 0;

  constructor(text: string) {
    this.#text = text;
    for (let start = 0; start < text.length;) start = this.#line(start) + 1;
    this.#closeWhile(() => true);
  }

  #skip(pattern: RegExp, at: number): number {
    return at + (matchAt(pattern, this.#text, at)?.length ?? 0);
  }

  #closeWhile(closes: (column: number, entry: KeyEntry) => boolean): void {
    for (let top = this.#open.at(-1); top && closes(top.column, top.entry); top = this.#open.at(-1)) {
      top.entry.end = this.#done;
      this.#open.pop();
    }
  }

  #begin(entry: KeyEntry, column: number): KeyEntry {
    (this.#open.at(-1)?.entry.entries ?? this.documents).push(entry);
    this.#open.push({ entry, column });
    return entry;
  }

  #comment(start: number): number {
    const end = endOfLine(this.#text, start);
    this.comments.push({ start, end, keep: matchAt(DIRECTIVE, this.#text, start) !== undefined });
    return end;
  }

  /** Plain text, up to a comment. Gives the end of the line. */
  #plain(at: number): number {
    const end = endOfLine(this.#text, at);
    const line = this.#text.slice(at, end);
    const hash = line.search(/(?<!\S)#/);
    const words = (hash < 0 ? line : line.slice(0, hash)).trimEnd();
    if (words !== "") this.#done = at + words.length;
    return hash < 0 ? end : this.#comment(at + hash);
  }

  /** The lines after `end` that are indented beyond `column`. In a block of text, a `#` is text. */
  #continuation(end: number, column: number, block: boolean): number {
    let margin: number | undefined;
    for (let start = end + 1; start < this.#text.length; start = end + 1) {
      const at = this.#skip(SPACES, start);
      const blank = (this.#text[at] ?? "\n") === "\n";
      const remark = this.#text[at] === "#" && (!block || at - start < (margin ?? 0));
      if (!blank && (at - start <= column || remark || matchAt(MARKER, this.#text, start))) break;
      // A key cannot go on a plain value, so the fault is on that line.
      if (!block && matchAt(KEY, this.#text, at)) break;
      end = block ? endOfLine(this.#text, at) : this.#plain(at);
      if (blank || !block) continue;
      margin ??= at - start;
      this.#done = end;
    }
    return end;
  }

  /** Gives the end of a value in quotes or brackets. One left open ends before the next key of its level. */
  #enclosed(from: number, column: number): number {
    const text = this.#text;
    let [depth, quote, previous] = [0, "", ","];
    for (let at = from; at < text.length; at++) {
      const mark = text[at] ?? "";
      if (mark === "\n") {
        const next = this.#skip(SPACES, at + 1);
        if (next - at - 1 <= column && matchAt(KEY, text, this.#skip(DASH, next))) return at;
      } else if (quote) {
        if (quote === '"' ? mark === "\\" : text.startsWith("''", at)) at++;
        else if (mark === quote) quote = "";
      } else if (mark === "#" && /\s/.test(text[at - 1] ?? "")) at = this.#comment(at) - 1;
      else if ((mark === '"' || mark === "'") && "[{,:".includes(previous)) quote = mark;
      else if (mark === "[" || mark === "{") depth++;
      else if (mark === "]" || mark === "}") depth--;
      if (mark === " " || mark === "\n" || mark === "#") continue;
      previous = mark;
      this.#done = Math.min(at + 1, text.length);
      if (depth === 0 && !quote) return at + 1;
    }
    return text.length;
  }

  /** Gives the end of its last line. */
  #value(from: number, keyed: KeyEntry | undefined): number {
    const text = this.#text;
    const column = this.#open.at(-1)?.column ?? -1;
    const at = this.#skip(PROPERTIES, from);
    const mark = text[at] ?? "\n";
    if (at > from) this.#done = at;
    const enclosed = `"'[{`.includes(mark);
    const end = this.#plain(enclosed ? this.#enclosed(at, column) : at);
    if (keyed) keyed.headerEnd = Math.min(this.#done, endOfLine(text, at));
    if (keyed && keyed.headerEnd === this.#done && !"[{|>*".includes(mark))
      keyed.text = unquoted(text.slice(at, this.#done));
    if (enclosed || mark === "\n" || mark === "#") return end;
    return this.#continuation(end, column, mark === "|" || mark === ">");
  }

  /** `? key`, whose value follows on a line that starts with a colon. */
  #explicitKey(at: number, own: number): number {
    this.#closeWhile((column) => column >= own);
    const entry = this.#begin(entryAt(at, "?"), own);
    const end = this.#value(this.#skip(SPACES, at + 1), entry);
    entry.key = entry.text || entry.key;
    entry.text = undefined;
    return end;
  }

  #line(start: number): number {
    const text = this.#text;
    let at = this.#skip(SPACES, start);
    if ((text[at] ?? "\n") === "\n") return at;
    if (text[at] === "#") return this.#comment(at);
    this.cuts.push(start);
    if (matchAt(MARKER, text, start) || text[start] === "%") {
      this.#closeWhile(() => true);
      return endOfLine(text, start);
    }
    if (text.startsWith("{{", at) || text.startsWith("{%", at)) return (this.#done = endOfLine(text, at));
    if (this.#open.length === 0) this.#begin(entryAt(at), -1);
    if (text.startsWith("? ", at)) return this.#explicitKey(at, at - start);
    if (text.startsWith(": ", at)) at = this.#skip(SPACES, at + 1);
    for (let dash; (dash = matchAt(DASH, text, at)); at += dash.length) {
      const own = at - start;
      // A list may stand at the indentation of its key.
      this.#closeWhile((column, { key }) => column > own || (column === own && key === undefined));
      this.#begin(entryAt(at), own);
      this.#done = at + 1;
    }
    const keyAt = this.#skip(PROPERTIES, at);
    const key = matchAt(KEY, text, keyAt);
    if (key === undefined) return this.#value(at, undefined);
    this.#closeWhile((column) => column >= at - start);
    const entry = this.#begin(entryAt(at, unquoted(key.slice(0, -1).trimEnd())), at - start);
    this.#done = keyAt + key.length;
    return this.#value(this.#skip(SPACES, this.#done), entry);
  }
}

export function scanYaml(text: string): Scan {
  const { documents, comments, cuts } = new YamlReader(text);
  return {
    sections: sectionsOf(documents.length === 1 ? (documents[0]?.entries ?? []) : documents),
    comments,
    errors: TEMPLATE.test(text) ? [] : firstRejected(text, cuts, (part) => Bun.YAML.parse(part)),
  };
}
