/**
 * The markup of Vue and Svelte components, whose expressions see the names of the script.
 *
 * A name that the markup declares, as a loop does, gets no scope. Where the script has that name too, an expression
 * that holds it is left as text.
 */
import { wordsIn } from "../../text/words.ts";
import type { Overlay } from "./overlay.ts";

const NO_MARKUP = /<!--[^]*?(?:-->|$)|<(?:script|style)\b[^]*?(?:<\/(?:script|style)\s*>|$)/.source;
const COMPONENT = /<\/?(?<tag>[A-Z][\w$]*(?:\.[\w$]+)*)(?=[\s/>])/.source;

class MarkupExpressions {
  readonly #spans: [start: number, end: number][] = [];
  readonly #declared = new Set<string>();

  add(start: number, end: number): void {
    this.#spans.push([start, end]);
  }

  declare(pattern: string): void {
    for (const word of wordsIn(pattern)) this.#declared.add(word);
  }

  /** `isLeft` tells further expressions that are to stay text. */
  write(overlay: Overlay, isLeft: RegExp): void {
    const hidden = this.#declared.intersection(new Set(wordsIn(overlay.plain)));
    for (const [start, end] of this.#spans) {
      const code = overlay.text.slice(start, end);
      const names = wordsIn(code.replace(/(?<!\.)\.[\w$]+/g, ""));
      if (isLeft.test(code) || names.some((name) => hidden.has(name))) continue;
      // These would start a block or a declaration.
      if (!/^\s*(?:\{|(?:async )?function\b)/.test(code)) overlay.statement(start, end);
      else if (overlay.put(start - 2, ";(")) {
        overlay.keep(start, end);
        overlay.put(end, ");");
      }
    }
  }
}

const VUE = new RegExp(
  `${NO_MARKUP}|${COMPONENT}|\\{\\{(?<echo>[^]*?)(?:\\}\\}|$)|\\s(?<key>(?:v-|[:@#])[^\\s=<>"']{1,80})=(?<quote>["'])(?<value>[^]*?)\\k<quote>`,
  "dg",
);

/**
 * Without `<script setup>` a name in the markup is a member of the component, so the markup becomes a `with` block, which
 * no module can have of its own.
 */
export function writeVue(overlay: Overlay): void {
  const { text } = overlay;
  const [first, last] = [text.search(/^<template>/m), text.lastIndexOf("</template>")];
  if (first < 0 || last < first || /\sv-pre\b/.test(text)) return;
  if (!/<script\b[^>]*\ssetup\b/.test(text)) {
    overlay.put(first, ";with(0) {");
    overlay.put(last + 1, "}");
  }
  const expressions = new MarkupExpressions();
  for (const { index, groups: { key = "", value = "" } = {}, indices } of text.matchAll(VUE)) {
    const { tag, echo, value: quoted } = indices?.groups ?? {};
    const [start, end] = tag ?? echo ?? quoted ?? [];
    if (start === undefined || end === undefined || index < first || index > last) continue;
    const loop = key === "v-for" ? /^[^]*?\s(?:in|of)\s/.exec(value)?.[0] : undefined;
    if (/^(?:#|v-slot)/.test(key)) expressions.declare(value);
    else expressions.add(start + (loop?.length ?? 0), end);
    expressions.declare(loop?.replace(/\w+\s$/, "") ?? "");
  }
  expressions.write(overlay, /&#?\w+;/);
}

const SVELTE = new RegExp(`${NO_MARKUP}|${COMPONENT}|\\slet:(?<lent>[\\w$]+)(?:=\\{[^}]*\\}+)?|\\{|[<>]`, "dg");
/** What comes before the expression of a block or a tag, and what follows it and declares names. */
const BLOCK =
  /^(?<opener>\s*(?:#if|:else if|#each|#await|#key|@html|@render|@attach|@const [^=]*=|\.\.\.)|)(?<code>[^]*?)(?<names>\s(?:as|then|catch)\s[^]*)?$/;

export function writeSvelte(overlay: Overlay): void {
  const { text } = overlay;
  const expressions = new MarkupExpressions();
  const pieces = new RegExp(SVELTE);
  let isInTag = false;
  for (let found; (found = pieces.exec(text));) {
    const { 0: piece, index, groups, indices } = found;
    const tag = indices?.groups?.tag;
    if (tag) expressions.add(...tag);
    if (groups?.lent) expressions.declare(piece.replace("let:", ""));
    if (tag || piece === "<" || piece === ">") isInTag = piece !== ">";
    const end = piece === "{" ? overlay.closing(index) : -1;
    if (end < 0) continue;
    pieces.lastIndex = end;
    const inner = text.slice(index + 1, end - 1);
    const { opener = "", code = "", names = "" } = BLOCK.exec(inner)?.groups ?? {};
    const isBlock = /^\s*[#:/@]/.test(code);
    expressions.declare(
      isBlock
        ? code.replace(/^\s*.\w*/, "")
        : opener.startsWith("@const")
          ? opener
          : opener && names.replace(/\w+/, ""),
    );
    // In a tag, `{size}` is the attribute's name too.
    const isShorthand = isInTag && opener === "" && /\s/.test(text[index - 1] ?? "");
    if (!isBlock && !isShorthand) expressions.add(index + 1 + opener.length, end - 1 - (opener ? names.length : 0));
  }
  // `$count` is a use of the store `count`.
  expressions.write(overlay, /(?<![\w$])\$[a-z]/i);
}
