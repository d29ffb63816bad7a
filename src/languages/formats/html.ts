/**
 * HTML's landmarks, headings and elements with an id. A heading runs to the next one of its level, as in Markdown.
 *
 * Tags need not balance in a template, whose branches may each open one, so there they are not checked.
 */
import type { Comment, Scan, Section } from "../scanners.ts";
import { after, matchAt } from "../../text/offsets.ts";

const words = (text: string): Set<string> => new Set(text.split(" "));

const LANDMARKS = words(
  "head body title header nav main section article aside footer form table dialog template script style",
);
const EMPTY = words("area base basefont br col embed frame hr img input link meta param source track wbr");
const RAW_TEXT = words("script style textarea title");
/** Elements that need no end tag, and the start tags that end them. */
const ENDED_BY = new Map(
  Object.entries({
    p: "address article aside blockquote details div dl fieldset figure footer form h1 h2 h3 h4 h5 h6 header hr main nav ol p pre section table ul li dt dd td th tr",
    li: "li",
    "dt dd": "dt dd",
    "td th": "td th tr tbody tfoot",
    tr: "tr tbody tfoot",
    "thead tbody caption colgroup": "thead tbody tfoot",
    option: "option optgroup",
    optgroup: "optgroup",
    "rt rp": "rt rp",
    head: "body",
    "html body tfoot": "",
  }).flatMap(([tags, enders]) => tags.split(" ").map((tag) => [tag, words(enders)] as const)),
);
const TAG_START = /<(?:!--|\/?[A-Za-z][^\s/<>]*)/g;
const ATTRIBUTES = /(?:=\s*"[^"]*"|=\s*'[^']*'|\{%[^%]{0,500}%\}|<[%?][^<]{0,500}?[%?]>|[^<>])*/y;
const ID = /\sid\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))/i;
const TEMPLATE = /\{%|\{\{|<%|<\?(?!xml)/;
const KEPT = /<!--\s*(?:\[|<!\[|#|!|\/?ko\b|prettier-|htmlhint|build:|endbuild|SPDX)/y;
/** How far up an end tag looks for its start, so that a page of stray tags costs no more than a clean one. */
const MAX_UNCLOSED = 200;

interface Open {
  tag: string;
  start: number;
  section?: Section;
  /** Where sections inside it go. */
  members: Section[];
  /** On what follows a heading: its level. */
  level?: number;
}

class HtmlReader implements Scan {
  readonly sections: Section[] = [];
  readonly comments: Comment[] = [];
  errors: number[] = [];
  readonly #text: string;
  readonly #open: Open[] = [];
  readonly #unbalanced: number[] = [];

  constructor(text: string) {
    this.#text = text;
    const starts = new RegExp(TAG_START);
    for (let found; (found = starts.exec(text));) {
      const next = this.#markup(found[0], found.index);
      if (next < 0) this.errors.push(found.index);
      starts.lastIndex = next < 0 ? text.length : next;
    }
    this.#closeAbove(0, text.length);
    if (!TEMPLATE.test(text)) this.errors = this.errors.concat(this.#unbalanced);
  }

  /** Ends the elements that have no end tag before this offset. */
  #closeAbove(count: number, offset: number): void {
    let end = offset;
    while (count < this.#open.length && /\s/.test(this.#text[end - 1] ?? "")) end--;
    for (const { tag, start, section, level } of this.#open.splice(count)) {
      if (section) section.end = end;
      if (level === undefined && !ENDED_BY.has(tag)) this.#unbalanced.push(start);
    }
  }

  /** Gives where it ends, or -1 when it never does. */
  #markup(opening: string, start: number): number {
    const text = this.#text;
    if (opening === "<!--") {
      const end = after(text, "-->", start + 2);
      if (end >= 0) this.comments.push({ start, end, keep: matchAt(KEPT, text, start) !== undefined });
      return end;
    }
    const closer = start + opening.length + (matchAt(ATTRIBUTES, text, start + opening.length)?.length ?? 0);
    if (text[closer] !== ">") this.#unbalanced.push(start);
    const end = text[closer] === ">" ? closer + 1 : start + text.slice(start, closer).trimEnd().length;
    const tag = opening.replace(/^<\/?/, "").toLowerCase();
    if (opening[1] !== "/") return this.#begin(tag, start, end);
    this.#end(tag, start, end);
    return end;
  }

  #begin(tag: string, start: number, end: number): number {
    const [text, open] = [this.#text, this.#open];
    const level = Number(/^h([1-6])$/.exec(tag)?.[1] ?? Infinity);
    const ends = (top: Open | undefined): boolean =>
      level <= (top?.level ?? 0) || ENDED_BY.get(top?.tag ?? "")?.has(tag) === true;
    while (ends(open.at(-1))) this.#closeAbove(open.length - 1, start);
    const id = ID.exec(text.slice(start, end))?.slice(1).find(Boolean);
    const name = id ?? (LANDMARKS.has(tag) || level < Infinity ? tag : undefined);
    const section: Section | undefined = name
      ? { name, kind: "section", start, headerEnd: end, end, members: [] }
      : undefined;
    const around = open.at(-1)?.members ?? this.sections;
    if (section) around.push(section);
    if (EMPTY.has(tag) || text.startsWith("/>", end - 2)) return end;
    open.push({ tag, start, section, members: section?.members ?? around });
    if (!RAW_TEXT.has(tag)) return end;
    const closer = new RegExp(`</${tag}\\b`, "gi");
    closer.lastIndex = end;
    return closer.exec(text)?.index ?? -1;
  }

  #end(tag: string, start: number, end: number): void {
    const open = this.#open;
    let index = open.length - 1;
    while (index >= 0 && open[index]?.tag !== tag && open.length - index < MAX_UNCLOSED) index--;
    const element = open[index];
    if (element?.tag !== tag) return void (ENDED_BY.has(tag) || EMPTY.has(tag) || this.#unbalanced.push(start));
    this.#closeAbove(index + 1, start);
    open.pop();
    const { section } = element;
    if (!section) return;
    section.end = end;
    if (!/^(?:h[1-6]|title)$/.test(tag)) return;
    const inner = this.#text.slice(section.headerEnd, Math.min(start, section.headerEnd + 2000));
    const heading = inner
      .replace(/<[^<>]*>/g, "")
      .replace(/\s+/g, " ")
      .trim();
    section.signature = `<${tag}${section.name === tag ? "" : ` id="${section.name}"`}> ${heading}`;
    if (tag === "title") return;
    if (section.name === tag) section.name = heading || tag;
    open.push({ ...element, tag: "", level: Number(tag[1]) });
  }
}

export function scanHtml(text: string): Scan {
  return new HtmlReader(text);
}
