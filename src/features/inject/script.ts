/**
 * Puts arguments into a shell command as data.
 *
 * A value never becomes part of the script. It travels in the environment, and the script gets a reference to it,
 * quoted to suit the place where it stands. If that place is misjudged the value may be split into words, but it is
 * still not run.
 */
import { KerfError } from "../../model/errors.ts";
import { shellQuote } from "../../text/shell.ts";
import { fillIn, type Variables } from "./variables.ts";

export interface Script {
  text: string;
  env: Record<string, string>;
  /** An equal command with the values written in, for people to read. */
  shown: string;
}

type Quoting = "bare" | "single" | "double" | "arithmetic" | "document" | "literal document";

const HERE_DOCUMENT = /<<-?[ \t]*(['"\\]?)([\w.-]+)['"]?/y;

/** The quoting in force at each offset. */
function quotingOf(source: string): Quoting[] {
  const places: Quoting[] = [];
  const open: Quoting[] = [];
  const documents: { end: string; quoting: Quoting }[] = [];
  const take = (count: number, quoting: Quoting): void => {
    while (count-- > 0) places.push(quoting);
  };
  const lineLength = (): number => (source.indexOf("\n", places.length) + 1 || source.length) - places.length;
  const takeDocuments = (): void => {
    for (const { end, quoting } of documents.splice(0)) {
      for (let line = ""; line.trim() !== end && places.length < source.length; take(line.length, quoting)) {
        line = source.slice(places.length, places.length + lineLength());
      }
    }
  };
  while (places.length < source.length) {
    const [at, now = "bare"] = [places.length, open.at(-1)];
    const char = source[at];
    HERE_DOCUMENT.lastIndex = at;
    const document = now === "bare" && char === "<" && source[at - 1] !== "<" ? HERE_DOCUMENT.exec(source) : null;
    take(document?.[0].length ?? 1, now);
    if (document) documents.push({ end: document[2] ?? "", quoting: document[1] ? "literal document" : "document" });
    else if (now === "single") open.length -= char === "'" ? 1 : 0;
    else if (char === "\\") take(1, now);
    else if (char === "(" && (now !== "double" || source[at - 1] === "$"))
      open.push(now === "arithmetic" || source[at + 1] === "(" ? "arithmetic" : "bare");
    else if (char === (now === "double" ? '"' : ")")) open.pop();
    else if (now !== "bare") continue;
    else if (char === "'" || char === '"') open.push(char === "'" ? "single" : "double");
    else if (char === "#" && /\s/.test(source[at - 1] ?? " ") && lineLength() > 0) take(lineLength() - 1, now);
    else if (char === "\n") takeDocuments();
  }
  return places;
}

function unsafe(value: string, place: string): KerfError {
  return new KerfError("invalid_argument", `the argument ${JSON.stringify(value)} cannot stand as data in ${place}`, {
    hint: "Change the argument, or let the command take it as a word of its own",
  });
}

/** Where the shell reads no reference, or would evaluate what it refers to, only a harmless value is written in. */
function writtenIn(value: string, quoting: Quoting, source: string): string | undefined {
  if (quoting === "arithmetic") {
    if (!/^-?\d+$/.test(value)) throw unsafe(value, "shell arithmetic");
    return value;
  }
  if (quoting !== "literal document") return undefined;
  const ends = [...source.matchAll(new RegExp(HERE_DOCUMENT, "g"))].map((match) => match[2] ?? "");
  if (value.includes("\n") || (value !== "" && ends.some((end) => end.includes(value.trim()))))
    throw unsafe(value, "a quoted here-document");
  return value;
}

export function scriptOf(source: string, variables: Variables): Script {
  const places = quotingOf(source);
  const env: Record<string, string> = {};
  const refer = (value: string): string => {
    const name = `KERF_VALUE_${Object.keys(env).length}`;
    env[name] = value;
    return `\${${name}}`;
  };
  const spelled = (word: (value: string) => string, inDouble: (value: string) => string): string =>
    fillIn(source, variables, (words, offset) => {
      const [quoting = "bare", value] = [places[offset], words.join(" ")];
      if (quoting === "bare") return words.map(word).join(" ");
      if (quoting === "single") return `'${word(value)}'`;
      return writtenIn(value, quoting, source) ?? inDouble(value);
    });
  const text = spelled((value) => `"${refer(value)}"`, refer);
  return { text, env, shown: spelled(shellQuote, (value) => value.replaceAll(/["$`\\]/g, "\\$&")) };
}

/** Whether the command that sets the script's status is one whose status 1 means "no match" or "they differ". */
export function oneIsAnAnswer(source: string): boolean {
  const places = quotingOf(source);
  const last = [...source.matchAll(/[|;\n]|&&/g)].findLast(({ index }) => places[index] === "bare");
  const command = source.slice(last ? last.index + last[0].length : 0).trim();
  return /^(?:[ef]?grep|rg|find|diff|test|\[|git(?:\s+-[Cc]\s+\S+|\s+--\S+)*\s+(?:diff|grep))(?:\s|$)/.test(command);
}
