/**
 * Reads a type that is written as text and so has no syntax tree: in a doc
 * comment, a quoted annotation or a language's table of built-in types.
 *
 * The notation is what most languages share: dotted names, arguments in angle
 * or square brackets, `A | B`, `A & B`, `A[]`, `[A, B]` and `<T>(A, B) => C`.
 * `A::B` is `A.B`, and a whole text `A, B` is `A | B`, as in Ruby's YARD comments. PHPStan's `array{A, B}` is `[A, B]`.
 */
import type { Expr } from "./expr.ts";

const TOKEN = /\s*(=>|::|\.<|import\(["'][^"']*["']\)|[\w$@\\]+(?:-[a-z]+)*|\S)/y;
const MAX_CHARACTERS = 400;

class TypeReader {
  readonly #tokens: string[] = [];
  #next = 0;
  failed = false;

  constructor(text: string) {
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) this.#tokens.push(match[1] ?? "");
  }

  get done(): boolean {
    return this.#next >= this.#tokens.length;
  }

  #take(token: string): boolean {
    if (this.#tokens[this.#next] !== token) return false;
    this.#next++;
    return true;
  }

  #list(close: string): Expr[] {
    const items: Expr[] = [];
    while (!this.failed && !this.#take(close)) {
      items.push(this.union());
      this.#take(",");
    }
    return items;
  }

  #name(): string {
    const token = this.#tokens[this.#next++] ?? "";
    this.failed ||= !/^[A-Za-z_$@\\]/.test(token);
    return token;
  }

  /** The values of `array{0: A, key?: B}`, which keep their places unless they have keys. */
  #shape(): Expr {
    const values: Expr[] = [];
    let hasKeys = false;
    while (!this.failed && !this.#take("}")) {
      const colon = [1, 2].find((ahead) => this.#tokens[this.#next + ahead] === ":");
      hasKeys ||= colon !== undefined && this.#tokens[this.#next] !== String(values.length);
      if (colon !== undefined) this.#next += colon + 1;
      values.push(this.union());
      this.#take(",");
    }
    return hasKeys ? ["list", ["union", null, ...values]] : ["tuple", ...values];
  }

  #primary(): Expr {
    while (this.#take("?") || this.#take("!") || this.#take("."));
    if (this.#take("[")) return ["tuple", ...this.#list("]")];
    const typeParameters = this.#take("<") ? this.#list(">").filter((name) => typeof name === "string") : undefined;
    if (this.#take("(")) {
      const items = this.#list(")");
      if (!this.#take("=>")) return items[0] ?? null;
      return typeParameters ? ["function", items, this.union(), typeParameters] : ["function", items, this.union()];
    }
    if (this.#take("typeof")) return ["typeof", this.#primary()];
    const name = this.#name();
    if (this.#take("{")) return this.#shape();
    if (name === "this" && this.#take(":")) return ["named", name, this.union()];
    const [first = "", ...rest] = name.split("\\").filter(Boolean);
    let type: Expr = name.startsWith("import(") ? ["module", name.slice(8, -2)] : name === "this" ? ["self"] : first;
    for (const part of rest) type = ["member", type, part];
    while (this.#take(".") || this.#take("::")) type = ["member", type, this.#name()];
    return type;
  }

  #suffixed(): Expr {
    let type = this.#primary();
    while (!this.failed) {
      if (this.#take("<") || this.#take(".<")) type = ["item", type, ...this.#list(">")];
      else if (this.#take("[")) type = this.#take("]") ? ["list", type] : ["item", type, ...this.#list("]")];
      else if (!this.#take("?") && !this.#take("=")) break;
    }
    return type;
  }

  #intersection(): Expr {
    const parts = [this.#suffixed()];
    while (!this.failed && this.#take("&")) parts.push(this.#suffixed());
    return parts.length > 1 ? ["intersection", ...parts] : (parts[0] ?? null);
  }

  /** `or` is one more word that parts the options. */
  union(or = "|"): Expr {
    const options = [this.#intersection()];
    while (!this.failed && (this.#take("|") || this.#take(or))) options.push(this.#intersection());
    return options.length > 1 ? ["union", ...options] : (options[0] ?? null);
  }
}

/** Gives `undefined` for text that is not wholly in this notation. */
export function parseTypeText(text: string): Expr | undefined {
  if (text.length > MAX_CHARACTERS) return undefined;
  const reader = new TypeReader(text);
  const type = reader.union(",");
  return reader.failed || !reader.done ? undefined : type;
}
