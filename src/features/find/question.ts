/** What a question, an issue or a traceback says: its weighted terms, and the names, paths and text that it quotes. */
import { termsIn } from "./terms.ts";

/** The rest of a pasted log adds time and nothing else. Its end is kept, as a traceback ends with its cause. */
const MAX_CHARACTERS = 20_000;
const MAX_QUOTES = 40;
const TITLE_WEIGHT = 2;

/** A file that the question names, as in a line of a traceback. */
export interface NamedPlace {
  path: string;
  line?: number;
  /** The names beside it, one of which is the frame's function. */
  names: string[];
}

export interface ParsedQuestion {
  terms: string[];
  /** One for each term. */
  weights: number[];
  /** Words as they were typed. */
  words: Set<string>;
  /** Those that are written as code is: `snake_case`, `camelCase`, `call()`, `a.member` or in backticks. */
  names: Set<string>;
  /** Each two neighbours in a dotted name, as `Owner.member`. */
  members: Set<string>;
  places: NamedPlace[];
  /** Strings, messages and lines of code that may stand in the source as they are. */
  quotes: string[];
  /** Names whose definitions are wanted whatever they are: those in a question of one line. */
  asked: Set<string>;
  /** The name that is all of the question, or ends it as in `Auth.verify`. */
  onlyName?: string;
  /** It has several lines, as an issue has. */
  isReport: boolean;
  /** It is frames and little else. */
  isTraceback: boolean;
  wantsTests: boolean;
  wantsTypes: boolean;
}

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const DOTTED = /[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#|->)[\p{L}_$][\p{L}\p{N}_$]*)+/gu;
/** `a/b.py", line 3`, `a/b.ts:3:1`, `B.cs:line 3`, `b.ts(3,1)` and `b.go#L3`. */
const PLACE = /(?<![\w@.\\/-])([\w@.\\/-]+\.[a-zA-Z]\w{0,6})\b(?:(?:"?,? line |:line |[:(]|#L?)(\d+))?/g;
/** The first line of a traceback, as against the title of an issue that quotes one. */
const OPENS_TRACEBACK =
  /^(?:traceback|panic|thread|goroutine|uncaught|unhandled|at |file "|[\w.$]*(?:error|exception)\b)|\.\w+:\d/i;

function namesIn(text: string): string[] {
  return [...text.matchAll(NAME)].flatMap(({ 0: name, index }) => {
    const marked = /[.`]/.test(text.charAt(index - 1)) || /[(`]/.test(text.charAt(index + name.length));
    return marked || /_|.\p{Lu}/u.test(name) ? [name] : [];
  });
}

function placesIn(lines: readonly string[]): NamedPlace[] {
  return lines.flatMap((text, index) =>
    [...text.matchAll(PLACE)].map(([, path = "", line]) => {
      const own = text.replace(path, "").match(NAME) ?? [];
      // Some tracebacks name the function on the line above.
      const above = text.trim().startsWith(path) || /^\s*at \S+$/.test(text) ? lines[index - 1]?.match(NAME) : [];
      return {
        path: path.replaceAll("\\", "/"),
        line: line === undefined ? undefined : Number(line),
        names: [...own, ...(above ?? [])],
      };
    }),
  );
}

function quotesIn(lines: readonly string[]): string[] {
  const quotes = lines.flatMap((line) => [
    line.trim(),
    /(?:error|exception|warning|panic)\w*: (.+)/i.exec(line)?.[1] ?? "",
    ...[...line.matchAll(/(?<!\w)(["'`])(.+?)\1/g)].map(([, , quoted = ""]) => quoted),
  ]);
  const telling = quotes.filter((quote) => quote.length >= 16 && quote.length <= 200 && quote.includes(" "));
  return [...new Set(telling)].slice(-MAX_QUOTES);
}

export function parseQuestion(typed: string): ParsedQuestion {
  const half = MAX_CHARACTERS / 2;
  const text = (typed.length > MAX_CHARACTERS ? `${typed.slice(0, half)}\n${typed.slice(-half)}` : typed).trim();
  const lines = text.split("\n");
  const [title = ""] = lines;
  const inTitle = new Set(termsIn(title));
  const counts = [...Map.groupBy(termsIn(text), (term) => term)];
  const isShort = lines.length === 1;
  const members = (text.match(DOTTED) ?? []).flatMap((dotted) => {
    const parts = dotted.split(/\.|::|#|->/);
    return parts.slice(1).map((part, index) => `${parts[index]}.${part}`);
  });
  const [words, names, places] = [new Set(text.match(NAME)), new Set(namesIn(text)), placesIn(lines)];
  const frames = places.filter(({ line }) => line !== undefined).length;
  const onlyName = /\s/.test(text) ? undefined : text.match(NAME)?.at(-1);
  return {
    terms: counts.map(([term]) => term),
    weights: counts.map(([term, { length }]) => (2 * length) / (length + 1) + (inTitle.has(term) ? TITLE_WEIGHT : 0)),
    words,
    names,
    members: new Set(members),
    places,
    quotes: quotesIn(lines),
    asked: new Set(onlyName === undefined ? (isShort ? names : []) : [onlyName]),
    onlyName,
    isReport: !isShort,
    isTraceback: frames * 4 >= lines.length && (isShort || OPENS_TRACEBACK.test(title)),
    wantsTests: isShort && /\b(?:tests?|specs?|tested)\b|\b[tT]est[_A-Z]/.test(title),
    wantsTypes: isShort && /\b(?:class|struct|interface|enum|trait)\b/.test(title),
  };
}
