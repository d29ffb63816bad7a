/**
 * Every word of a source file but its keywords, with what the syntax says of it.
 *
 * Occurrences are stored apart from the other facts, as a table with a line for each word. So a question about one name
 * reads one line, however large the file. A table that covers only parts of its file lists them on its first line.
 */
import { wordsIn } from "../text/words.ts";
import type { Expr } from "./expr.ts";
import type { Span } from "./outline.ts";

/** `mention` is a word in prose. `text` is any other that the rules do not explain: in a string, in markup, in broken code. */
const USAGES = ["definition", "import", "call", "read", "write", "type", "mention", "text"] as const;
export type Usage = (typeof USAGES)[number];

export interface Occurrence {
  /** As it is bound, sigil and all. */
  name: string;
  at: number;
  usage: Usage;
  /** What it stands for. Absent for the bare name, and `null` for a member of something unknown. */
  expr?: Expr;
  /** It is the name of `bindings[binding]`. */
  binding?: number;
  /** It is the callee of `calls[call]`, which runs on to `end`. */
  call?: number;
  end?: number;
  /** It is the keyword of an argument of `calls[keywordOf]`. */
  keywordOf?: number;
  /** The syntax says that it names a method, as in `Store::save`. */
  method?: true;
  /** The syntax says that it names a macro. */
  macro?: true;
  /** The member that is taken of it, where that decides what it means: `Red` in C#'s `Color.Red`. */
  member?: string;
  /** It is the bare name after all where its holder is of a built-in type, as the key of a map is in Go's `T{key: 1}`. */
  orName?: true;
  /** It stands in a template, which has names that no file declares. So nothing proves that it lies outside the project. */
  inMarkup?: true;
  /** Which half it is of a word that stands for a key and its value at once, as in `{ size }`. */
  shorthand?: "key" | "value";
}

type Row = [at: number, usage: number, rest?: Partial<Occurrence>];

/** The words under which a name is filed. One that has none, such as `$`, is filed under itself. */
function wordsOfName(name: string): string[] {
  const words = wordsIn(name);
  return words.length > 0 ? words : [name];
}

/** The word by which a name is looked up. */
export function firstWordOf(name: string): string {
  return wordsIn(name)[0] ?? name;
}

/** A name as it is written where its sigil, or the `=` of a setter, is left out: `size` for `$size` and `size=`. */
export function bareName(name: string): string {
  return name.replace(/^[$@#]+(?=\w)|(?<=\w)=$/g, "");
}

/** The `=` that ends a setter's name stands apart where it is used: `size` for Ruby's `size=`. */
export function withoutSetterSign(name: string): string {
  return name.endsWith("=") ? name.replace(/(?<=\w)=$/, "") : name;
}

function rowOf(occurrence: Occurrence, word: string): Row {
  const { name, at, usage } = occurrence;
  let rest: Record<string, unknown> | undefined;
  for (const key in occurrence) {
    const value = occurrence[key as keyof Occurrence];
    if (value !== undefined && key !== "name" && key !== "at" && key !== "usage") (rest ??= {})[key] = value;
  }
  const own = name === word ? rest : { ...rest, name };
  return own ? [at, USAGES.indexOf(usage), own] : [at, USAGES.indexOf(usage)];
}

export function occurrenceTable(occurrences: readonly Occurrence[], parts?: readonly Span[]): string {
  const rows = new Map<string, Row[]>();
  for (const occurrence of occurrences) {
    const { name } = occurrence;
    // A name that has a line already is one word.
    const known = rows.get(name);
    if (known) known.push(rowOf(occurrence, name));
    else for (const word of new Set(wordsOfName(name))) rows.getOrInsert(word, []).push(rowOf(occurrence, word));
  }
  let table = parts ? JSON.stringify(parts.map(({ start, end }) => [start, end])) : "";
  for (const [word, own] of rows) table += `\n${word}\t${JSON.stringify(own)}`;
  return `${table}\n`;
}

/** Whether a table tells of all that starts in these spans, which come in order. */
export function covers(table: Buffer, spans: IteratorObject<Span>): boolean {
  if (table[0] === 10) return true;
  const parts = JSON.parse(table.toString("utf8", 0, table.indexOf(10))) as [start: number, end: number][];
  let next = 0;
  return spans.every(({ start, end }) => {
    while ((parts[next]?.[1] ?? Infinity) < end - 1) next++;
    return (parts[next]?.[0] ?? Infinity) <= start;
  });
}

/** The occurrences of the names that hold a word, in order. */
export function occurrencesOf(table: Buffer, word: string): Occurrence[] {
  const line = table.indexOf(`\n${word}\t`);
  if (line < 0) return [];
  const rows = JSON.parse(table.toString("utf8", table.indexOf(9, line), table.indexOf(10, line + 1))) as Row[];
  return rows.map(([at, usage, rest]) => ({ name: word, at, usage: USAGES[usage] ?? "text", ...rest }));
}
