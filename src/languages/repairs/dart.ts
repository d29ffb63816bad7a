/**
 * Rewrites Dart 3's records, patterns and switch expressions for a grammar that knows Dart 2.12.
 *
 * Patterns and record types are blanked. Every expression stays, so that its calls are found: a record becomes a list
 * of its fields, and a switch expression a list of its subject, guards and results.
 */
import type { Span } from "../../model/outline.ts";
import { after, matchAt } from "../../text/offsets.ts";
import { quotedEnd, readBrackets, statementsOf, type Lexeme, type Lexicon } from "../formats/brackets.ts";

const QUOTE = /"""|'''|["']/y;

const LEXICON: Lexicon = {
  lineComment: /\/\/[^\n]*/y,
  blockComments: true,
  word: /[\w$]+|=>|[=!]=/y,
  stringEnd(text, at) {
    const raw = text[at] === "r";
    const quote = matchAt(QUOTE, text, at + Number(raw));
    if (quote === undefined) return undefined;
    return raw ? after(text, quote, at + 1 + quote.length) : quotedEnd(text, at, quote, LEXICON);
  },
};

const NAME = /^[A-Za-z_$][\w$]*$/;
/** Words after which a parenthesis opens a value or a type, where after any other it opens arguments. */
const BEFORE_OPERAND =
  /^(?:return|yield|await|throw|const|final|late|static|required|external|covariant|in|is|as|else)$/;
/** Words that follow a value, where any other follows a type. */
const AFTER_VALUE = /^(?:as|is|in|else|when|case|async|sync)$/;

/** `enum Size { small(1); final int bytes; }` is read as an enum of bare values, and a mixin `$` that holds its members. */
const ENUM_MEMBERS = "}mixin ${";

type Lexemes = readonly Lexeme[];

function itemsOf(inner: Lexemes): Lexeme[][] {
  // The comma of `Map<A, B>` parts nothing.
  let angles = 0;
  return statementsOf(inner, (run, next) => {
    const last = run.at(-1) as Lexeme;
    angles = Math.max(0, angles + Number(last.text === "<" && last.end === next.start) - Number(last.text === ">"));
    return last.text === "," && angles === 0;
  });
}

function isNamed([name, colon]: Lexemes): boolean {
  return colon?.text === ":" && NAME.test(name?.text ?? "");
}

class Rewriter {
  readonly characters: string[];

  constructor(text: string) {
    this.characters = text.split("");
  }

  /** Blanks from one lexeme to another, and writes a word where they start. */
  #put(word: string, first: Span | undefined, last = first): void {
    for (let at = first?.start ?? 0; first && last && at < last.end; at++)
      this.characters[at] = word[at - first.start] ?? (this.characters[at] === "\n" ? "\n" : " ");
  }

  #brackets({ start, end }: Lexeme, opener: string, closer: string): void {
    [this.characters[start], this.characters[end - 1]] = [opener, closer];
  }

  /** Leaves the guard of `PATTERN when GUARD`, with `joint` before it, or else `alone`. */
  #guarded(pattern: Lexemes, joint: string, alone: string): boolean {
    const when = pattern.findIndex(({ text }, index) => text === "when" && index > 0);
    this.#put(when < 0 ? alone : joint, pattern[0], pattern.at(when));
    if (when >= 0) this.walk(pattern.slice(when + 1));
    return when >= 0;
  }

  #switchExpression(keyword: Lexeme, subject: Lexeme, body: Lexeme): void {
    this.#put("-[", keyword);
    this.#brackets(subject, " ", ",");
    this.#brackets(body, " ", "]");
    this.walk(subject.inner);
    for (const arm of itemsOf(body.inner)) {
      const arrow = arm.findIndex(({ text }) => text === "=>");
      if (arrow > 0) this.#put(this.#guarded(arm.slice(0, arrow), "", "") ? "," : "", arm[arrow]);
      this.walk(arm.slice(arrow + 1));
    }
  }

  #parenthesis(lexemes: Lexemes, index: number): void {
    const group = lexemes[index] as Lexeme;
    const [before, next = "", second = ""] = [-1, 1, 2].map((step) => lexemes[index + step]?.text);
    const items = itemsOf(group.inner);
    const touches = lexemes[index - 1]?.end === group.start;
    const follows = NAME.test(before ?? "")
      ? !BEFORE_OPERAND.test(before ?? "")
      : touches && /^[>([{!]$/.test(before ?? "");
    const isRecord = items.length > 1 || group.inner.at(-1)?.text === "," || group.inner.length === 0;
    const hasBody = /^(?:\{|=>|async|sync)$/.test(next);
    const isName = (word: string): boolean => NAME.test(word) && !AFTER_VALUE.test(word);
    const isType =
      isName(next) ||
      /^(?:<|is|as)$/.test(before ?? "") ||
      next === ">" ||
      (next === "?" && (isName(second) || /^[>,;]?$/.test(second)));
    // A word on the line above, or before a space, may be an annotation or a modifier.
    const isOperator = lexemes.slice(Math.max(0, index - 4), index).some(({ text }) => text === "operator");
    const isOperand = (!follows && !isOperator) || (!touches && isType && lexemes[index - 2]?.text === "@");
    if (isOperand && !hasBody && isType && (isRecord || group.inner[0]?.text === "{")) return this.#put("R", group);
    if (isOperand && !hasBody && (isRecord || isNamed(group.inner))) {
      if (next === "=") return this.#put("_", group);
      this.#brackets(group, "[", "]");
      for (const item of items.filter(isNamed)) this.#put("", item[0], item[1]);
    } else {
      // The grammar wants named arguments last.
      const early = items.slice(
        0,
        Math.max(
          0,
          items.findLastIndex((item) => !isNamed(item)),
        ),
      );
      for (const item of early.filter(isNamed)) this.#put("", item[0], item[1]);
    }
    this.walk(group.inner);
  }

  /** The last value gives up its place where the text after it has no room to open the mixin. */
  #enum(name: Lexeme, body: Lexeme): void {
    const members = body.inner.findIndex(({ text }) => text === ";");
    this.walk(body.inner.slice(members + 1));
    let end = body.inner[members]?.end;
    if (end === undefined) return;
    while (/\s/.test(this.characters[end] ?? "")) end++;
    const values = itemsOf(body.inner.slice(0, members)).flatMap((item) => {
      const value = item.find(({ text }, place) => NAME.test(text) && !/^[@.]$/.test(item[place - 1]?.text ?? ""));
      return value && end - value.end >= ENUM_MEMBERS.length ? [{ value, item }] : [];
    });
    const last = values.at(-1)?.value;
    const whole = { start: name.end, end };
    if (!last) return this.#put(`{$${ENUM_MEMBERS}`, end - name.end >= ENUM_MEMBERS.length + 2 ? whole : undefined);
    this.#put("", { start: name.end, end: body.start });
    for (const { value, item } of values)
      for (const part of item) if (part !== value && (part.text !== "," || part !== item.at(-1))) this.#put("", part);
    this.#put(ENUM_MEMBERS, { start: last.end, end });
  }

  /** The index of the last lexeme that it has dealt with. */
  #step(lexemes: Lexemes, index: number): number {
    const lexeme = lexemes[index] as Lexeme;
    const [next, second] = [lexemes[index + 1], lexemes[index + 2]];
    const until = (wanted: RegExp): number => {
      let end = index + 1;
      while (end < lexemes.length && !wanted.test(lexemes[end]?.text ?? "")) end++;
      return end;
    };
    if (
      lexeme.text === "switch" &&
      next &&
      second?.text === "{" &&
      !/^(?:case|default)?$/.test(second.inner[0]?.text ?? "")
    ) {
      this.#switchExpression(lexeme, next, second);
      return index + 2;
    }
    if (lexeme.text === "if" && next?.text === "(") {
      const word = next.inner.findIndex(({ text }) => text === "case");
      if (word > 0) this.#guarded(next.inner.slice(word), "&&", "");
      this.walk(word > 0 ? next.inner.slice(0, word) : next.inner);
      return index + 1;
    }
    if (lexeme.text === "enum") {
      const body = until(/^\{$/);
      if (next && lexemes[body]) this.#enum(next, lexemes[body]);
      return body;
    }
    if (lexeme.text === "case") {
      const colon = until(/^:$/);
      const pattern = lexemes.slice(index + 1, colon);
      const isConstant = pattern.every(({ text }, place) => (place % 2 ? text === "." : /^[\w$"']/.test(text)));
      if (!isConstant) this.#guarded(pattern, "", "0");
      return colon;
    }
    if (lexeme.text === "final" || lexeme.text === "var") {
      const end = until(/^(?:=|in|;|,)$/);
      if (/^(?:=|in)$/.test(lexemes[end]?.text ?? "") && /^[([{]$/.test(lexemes[end - 1]?.text ?? "")) {
        this.#put("_", next, lexemes[end - 1]);
        return end;
      }
    }
    if (lexeme.text === "(") this.#parenthesis(lexemes, index);
    else this.walk(lexeme.inner);
    return index;
  }

  walk(lexemes: Lexemes): void {
    for (let index = 0; index < lexemes.length; index++) index = this.#step(lexemes, index);
  }
}

/** A text whose brackets do not match has an error of its own, and is left as it is. */
export function repairDart(text: string): string {
  const { tokens, errors } = readBrackets(text, LEXICON);
  if (errors.length > 0) return text;
  const rewriter = new Rewriter(text);
  rewriter.walk(tokens);
  return rewriter.characters.join("");
}
