/**
 * Reads the text form of write input.
 *
 * A line is a directive exactly when it starts with `@@ `, and one that cannot
 * be read is an error: it is never taken for content, nor content for it.
 */
import { parsePath, parseSelector } from "../../model/address.ts";
import type { KerfError } from "../../model/errors.ts";
import { splitLines } from "../../text/strings.ts";
import { invalidEdit, type EditTarget, type FileEdits, type Operation, type RefactorRequest } from "./operations.ts";

interface Directive {
  line: number;
  text: string;
  word: string;
  argument: string;
  /** Each line with its newline. */
  body: string;
}

const OPERATIONS =
  "replace, delete, insert-before, insert-after, prepend, append, replace-text, replace-all, create, delete-file, move, rename, rewrite";

function malformed({ line, text }: Directive, problem: string, hint?: string): KerfError {
  return invalidEdit(`line ${line} of the edits, ${JSON.stringify(`@@ ${text}`.slice(0, 200))}, ${problem}`, hint);
}

function directivesOf(input: string): Directive[] {
  const directives: Directive[] = [];
  for (const [index, line] of splitLines(input.replaceAll("\r\n", "\n")).entries()) {
    const last = directives.at(-1);
    if (line.startsWith("@@ ")) {
      const text = line.slice(3).trim();
      const word = text.split(/\s/, 1)[0] ?? "";
      directives.push({ line: index + 1, text, word, argument: text.slice(word.length).trim(), body: "" });
    } else if (last) last.body += `${/^\\+@@ /.test(line) ? line.slice(1) : line}\n`;
    else if (line.trim() !== "") {
      throw invalidEdit(
        `line ${index + 1} of the edits comes before any directive`,
        'Start with "@@ [path#TAG]" at the start of a line, then an operation such as "@@ replace 44-45"',
      );
    }
  }
  return directives;
}

function withoutBody(directive: Directive): Directive {
  if (directive.body.trim() === "") return directive;
  throw malformed(directive, "takes no text below it", 'Put an operation such as "@@ replace 44-45" above the text');
}

function withoutArgument(directive: Directive): Directive {
  if (directive.argument === "") return directive;
  throw malformed(directive, "takes nothing more on its line", "Put the text on the lines below it");
}

function targetOf(directive: Directive): EditTarget {
  const { argument } = directive;
  const selector = parseSelector(argument.replace(/^#/, ""));
  if (selector.kind === "lines") return selector;
  if (/^#./.test(argument)) return { kind: "symbol", text: selector.text };
  throw malformed(directive, "needs a place", `Write "@@ ${directive.word}" and then 44, 44-45 or #symbol`);
}

/** A symbol, a range of lines, a file header or a word of direction, as in `@@ move #f lib.ts` or `@@ move to lib.ts`. */
const NOT_A_DESTINATION = /^(#|\d+-\d+(\s|$)|\[.+#[0-9a-f]{4,}\]$|(to|->|=>)\s)/;

function destinationOf(directive: Directive, source: string): string {
  const { argument } = directive;
  if (argument === "") throw malformed(directive, "needs a destination", 'Write "@@ move new/path.ts"');
  const namesSource = argument.startsWith(`${source} `) || argument.startsWith(`${source}#`);
  if (!namesSource && !NOT_A_DESTINATION.test(argument)) return parsePath(argument);
  throw malformed(
    directive,
    "moves the whole file, and takes only its new path",
    `For a definition, write "@@ move FILE#SYMBOL -> DEST"; for other lines, delete them here and insert them there. If that is the new name, quote it: @@ move ${JSON.stringify(argument)}`,
  );
}

/** The operations whose text has two parts. */
const TAKES_WITH = ["replace-text", "replace-all", "rewrite"];

function partsOf(directive: Directive, next: Directive | undefined): { old: string; new: string } {
  if (next?.word !== "with") throw malformed(directive, 'needs "@@ with" between the old text and the new');
  return { old: directive.body.slice(0, -1), new: withoutArgument(next).body.slice(0, -1) };
}

/** A word with spaces is written as a JSON string, or in single quotes. */
function wordsOf({ argument }: Directive): string[] {
  const words = argument.match(/"(?:[^"\\]|\\.)*"(?!\S)|'[^']*'(?!\S)|\S+/g) ?? [];
  return words.map((word) => /^'(.*)'$/.exec(word)?.[1] ?? parsePath(word));
}

/** It reads as the command does: `@@ rename Auth.verify check --also views/me.ejs#4`. */
function renameOf(directive: Directive): RefactorRequest {
  const all = wordsOf(withoutBody(directive));
  const [address, name, flag, ...also] = all.filter((word) => !["--sure-only", "--text", "->"].includes(word));
  const places = also.filter((word) => word !== "--also");
  const isWellFormed = flag === undefined || (flag === "--also" && places.length > 0);
  if (address === undefined || name === undefined || !isWellFormed) {
    const hint = 'Write "@@ rename ADDRESS NEW_NAME", then any of --also PLACE..., --sure-only and --text';
    throw malformed(directive, "is not a rename", hint);
  }
  const [sureOnly, text] = [all.includes("--sure-only"), all.includes("--text")];
  return { kind: "rename", address, name, also: places, sureOnly, text };
}

function replaceAllOf(directive: Directive, next: Directive | undefined): Operation {
  const argument = directive.argument.replace(/^word(\s+|$)|\s+word$/, "");
  const within = argument === "" ? undefined : targetOf({ ...directive, argument });
  return { kind: "replace-all", ...partsOf(directive, next), word: argument !== directive.argument, within };
}

/** Under a header, `@@ move DEST` is a plain move of that file, so there the arrow is needed. */
function moveOf(directive: Directive, isUnderHeader: boolean): RefactorRequest | undefined {
  const words = wordsOf(directive);
  const hasArrow = words.length > 2 && words.at(-2) === "->";
  const [sources, destination] = [words.slice(0, hasArrow ? -2 : -1), words.at(-1)];
  if (destination === undefined || sources.length === 0 || (isUnderHeader && !hasArrow)) return undefined;
  withoutBody(directive);
  return { kind: "move", sources, destination };
}

/** A refactoring names its own files, so it stands under no header. */
function refactoringOf(
  directive: Directive,
  next: Directive | undefined,
  isUnderHeader: boolean,
): RefactorRequest | undefined {
  if (directive.word === "move") return moveOf(directive, isUnderHeader);
  if (directive.word === "rename") return renameOf(directive);
  if (directive.word !== "rewrite") return undefined;
  const parts = partsOf(directive, next);
  return { kind: "rewrite", pattern: parts.old, replacement: parts.new, paths: wordsOf(directive) };
}

function operationOf(directive: Directive, next: Directive | undefined, path: string): Operation {
  const { word, body } = directive;
  switch (word) {
    case "replace":
    case "insert-before":
    case "insert-after":
      return { kind: word, target: targetOf(directive), body };
    case "delete":
      return { kind: "replace", target: targetOf(withoutBody(directive)), body: "" };
    case "prepend":
    case "append":
    case "create":
      return { kind: word, body: withoutArgument(directive).body };
    case "delete-file":
      withoutBody(withoutArgument(directive));
      return { kind: word };
    case "move":
      return { kind: word, destination: destinationOf(withoutBody(directive), path) };
    case "replace-text":
      return { kind: word, ...partsOf(withoutArgument(directive), next) };
    case "replace-all":
      return replaceAllOf(directive, next);
    default:
      throw malformed(
        directive,
        "is not an operation",
        `Use ${OPERATIONS}. If it is content, put a backslash before the @@`,
      );
  }
}

function headerOf(directive: Directive, next: Directive | undefined): FileEdits {
  const inner = /^\[(.+)\]$/s.exec(withoutBody(directive).text)?.[1];
  if (inner === undefined) throw malformed(directive, "is not a file header", 'Write "@@ [path#TAG]", and no more');
  if (!next || next.text.startsWith("[")) throw malformed(directive, "has no operation below it");
  // A new file's name may hold a `#`. Anywhere else, a mistyped tag must not turn into a name.
  const tagged = next.word === "create" ? /^(.+)#([0-9a-f]{4,})$/s : /^(.+)#([^#/]*)$/s;
  const [, path = inner, tag] = (parsePath(inner) === inner && tagged.exec(inner)) || [];
  return { path: parsePath(path), tag, operations: [] };
}

export function parseTextForm(input: string): (FileEdits | RefactorRequest)[] {
  const directives = directivesOf(input);
  const parts: (FileEdits | RefactorRequest)[] = [];
  for (const [index, directive] of directives.entries()) {
    if (directive.word === "with" && TAKES_WITH.includes(directives[index - 1]?.word ?? "")) continue;
    const [next, last] = [directives[index + 1], parts.at(-1)];
    const file = last && "operations" in last ? last : undefined;
    const part = directive.text.startsWith("[")
      ? headerOf(directive, next)
      : refactoringOf(directive, next, file !== undefined);
    if (part && file?.operations.length === 0)
      throw malformed(directive, "names its own files", "Leave out the header above it");
    if (part) parts.push(part);
    else if (file) file.operations.push(operationOf(directive, next, file.path));
    else throw malformed(directive, "comes before any file", 'Put "@@ [path#TAG]" above it');
  }
  return parts;
}
