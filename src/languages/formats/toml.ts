/** TOML's tables and keys. A table holds the subtables that follow it directly, and Bun judges the syntax. */
import type { Comment, Scan } from "../scanners.ts";
import { entryAt, firstRejected, sectionsOf, unquoted, type KeyEntry } from "./entries.ts";
import { endOfLine, matchAt } from "../../text/offsets.ts";

const PART = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\p{L}\p{N}_-]+/gu;
const PATH = String.raw`[ \t]*(?:${PART.source})(?:[ \t]*\.[ \t]*(?:${PART.source}))*[ \t]*`;
const HEADER = new RegExp(String.raw`\[\[${PATH}\]\]|\[${PATH}\]`, "uy");
const KEY = new RegExp(String.raw`${PATH}=[ \t]*`, "uy");
/** TOML has 64-bit integers, and Bun rejects those that a JavaScript number cannot hold. */
const LONG_INTEGER = /(?<=[=,[]\s{0,20}[+-]?)(?:0x[\da-f_]{13,}|\d[\d_]{15,})(?=\s*(?:[,\]}#]|$))/gim;
const SPACE = /\s*/y;
const DIRECTIVE = /#(?:!|:|\s*(?:taplo:|renovate:|SPDX))/y;

interface Table {
  entry: KeyEntry;
  path: string[];
  /** It holds the items of `[[path]]`. */
  isList?: boolean;
}

function pathOf(text: string): string[] {
  return (text.match(PART) ?? []).map(unquoted);
}

function endOfString(text: string, from: number): number {
  const mark = text[from] ?? "";
  const quote = text.startsWith(mark.repeat(3), from) ? mark.repeat(3) : mark;
  let at = from + quote.length;
  for (; at < text.length && !text.startsWith(quote, at); at += mark === '"' && text[at] === "\\" ? 2 : 1) {
    if (text[at] === "\n" && quote === mark) return at;
  }
  // Up to two more quotes before the closing three are part of the string.
  while (quote !== mark && text[at + quote.length] === mark) at++;
  return Math.min(at + quote.length, text.length);
}

/** Opens the table of a header, closing those that it is not inside. */
function enter(open: Table[], header: string, start: number): KeyEntry {
  const path = pathOf(header);
  const isItem = header.startsWith("[[");
  const holds = (table: Table): boolean =>
    table.path.length < path.length + Number(isItem && table.isList === true) &&
    table.path.every((name, index) => name === path[index]);
  while (open.length > 1 && !holds(open.at(-1) as Table)) open.pop();
  const push = (entry: KeyEntry, isList: boolean): KeyEntry => {
    entry.headerEnd = start + header.length;
    open.at(-1)?.entry.entries.push(entry);
    open.push({ entry, path, isList });
    return entry;
  };
  const own = path.slice(open.at(-1)?.path.length);
  const named = own.length > 0 ? push(entryAt(start, own.at(-1), own.slice(0, -1)), isItem) : undefined;
  return named && !isItem ? named : push(entryAt(start), false);
}

export function scanToml(text: string): Scan {
  const root = entryAt(0);
  const open: Table[] = [{ entry: root, path: [] }];
  const comments: Comment[] = [];
  const cuts: number[] = [];
  const comment = (start: number): number => {
    const end = endOfLine(text, start);
    comments.push({ start, end, keep: matchAt(DIRECTIVE, text, start) !== undefined });
    return end;
  };
  /** Gives the end of the value, and the end of its last line. */
  const value = (from: number): [number, number] => {
    let [at, end, depth] = [from, from, 0];
    while (at < text.length && (depth > 0 || text[at] !== "\n")) {
      const mark = text[at] ?? "";
      depth += Number(mark === "[" || mark === "{") - Number(mark === "]" || mark === "}");
      at = mark === "#" ? comment(at) : mark === '"' || mark === "'" ? endOfString(text, at) : at + 1;
      if (!"# \t\n".includes(mark)) end = at;
    }
    return [end, at];
  };
  for (let at = 0; (at += matchAt(SPACE, text, at)?.length ?? 0) < text.length;) {
    if (text[at] === "#") {
      at = comment(at);
      continue;
    }
    cuts.push(at);
    const header = matchAt(HEADER, text, at);
    const key = header ? undefined : matchAt(KEY, text, at);
    if (header) enter(open, header, at);
    const from = at + (header ?? key ?? "").length;
    const [end, next] = value(from);
    if (key) {
      const path = pathOf(key);
      const entry = { ...entryAt(at, path.pop(), path), headerEnd: Math.min(end, endOfLine(text, at)), end };
      if (entry.headerEnd === end && /^["']/.test(text[from] ?? "")) entry.text = unquoted(text.slice(from, end));
      open.at(-1)?.entry.entries.push(entry);
    }
    for (const { entry } of open) entry.end = end;
    at = next;
  }
  const errors = firstRejected(text, cuts, (part) => Bun.TOML.parse(part.replace(LONG_INTEGER, "0")));
  return { sections: sectionsOf(root.entries), comments, errors };
}
