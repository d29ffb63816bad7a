/**
 * Replaces the matches of an ast-grep pattern.
 *
 * A match inside a capture is rewritten too. A match that holds text which the pattern passed over, such as a comment, is
 * left and listed, since the replacement has no place for that text.
 */
import { editedText, type TextEdit } from "../../text/text-edits.ts";
import { PatternSearch, type PatternMatch } from "../../index/patterns.ts";
import { KerfError } from "../../model/errors.ts";
import type { Span } from "../../model/outline.ts";
import { endOfLine, indentAt, startOfLine } from "../../text/offsets.ts";
import { counted } from "../../text/strings.ts";
import type { RewriteRequest } from "../write/operations.ts";
import type { LineToCheck, Planning, Refactoring } from "./refactoring.ts";
import { someOf, textsIn } from "./scope.ts";

/** A metavariable, or an escaped `$`. */
const VARIABLE = /\\\$|(\${1,3})([A-Z_][A-Z0-9_]*)|\$\$\$/g;
const SEPARATORS = /^[\s,;]*$/;
/** Stands for a line break inside a string or a comment, which must not be indented. Well-formed text holds none. */
const KEPT_BREAK = "\ud800";
const MAX_SAMPLES = 3;

function checkReplacement({ pattern, replacement }: RewriteRequest): void {
  const captured = new Set(pattern.matchAll(VARIABLE).map(([, , name]) => name));
  const unknown = replacement
    .matchAll(VARIABLE)
    .find(([written, , name]) => written !== "\\$" && (!name || name.startsWith("_") || !captured.has(name)));
  if (!unknown) return;
  throw new KerfError("invalid_pattern", `the replacement has ${unknown[0]}, which the pattern does not capture`, {
    hint: "Name it in both, as $ARG or $$$ARGS. For a plain dollar sign, write \\$",
  });
}

/** Moves the lines after the first from one indentation to another. */
function reindented(text: string, from: string, to: string): string {
  if (from === to) return text;
  const lines = text.split("\n");
  return lines
    .map((line, at) => (at > 0 && line !== "" && line.startsWith(from) ? to + line.slice(from.length) : line))
    .join("\n");
}

function isInside(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

class Rewriter {
  readonly #text: string;
  readonly #replacement: string;
  count = 0;

  constructor(text: string, replacement: string) {
    this.#text = text;
    this.#replacement = replacement;
  }

  /** An edit for each of these sorted matches that lies in no other. */
  edits(matches: readonly PatternMatch[]): TextEdit[] {
    const edits: TextEdit[] = [];
    for (let index = 0, match = matches[0]; match; match = matches[index]) {
      const first = ++index;
      while ((matches[index]?.start ?? Infinity) < match.end) index++;
      const text = this.#replace(match, matches.slice(first, index));
      if (text !== this.#text.slice(match.start, match.end)) this.count++;
      edits.push({ start: match.start, end: match.end, text });
    }
    return edits;
  }

  #captured(capture: Span, match: PatternMatch, inner: readonly PatternMatch[]): string {
    const edits = this.edits(inner.filter((each) => isInside(each, capture)));
    const literals = match.literals
      .filter((literal) => isInside(literal, capture) && !edits.some((edit) => isInside(literal, edit)))
      .map((span) => ({ ...span, text: this.#text.slice(span.start, span.end).replaceAll("\n", KEPT_BREAK) }));
    return editedText(
      this.#text,
      [...edits, ...literals].sort((a, b) => a.start - b.start),
      capture,
    );
  }

  #replace(match: PatternMatch, inner: readonly PatternMatch[]): string {
    const indent = indentAt(this.#text, match.start);
    let template = reindented(this.#replacement, "", indent);
    // A list that took nothing takes its comma with it: `f($$$ARGS, last)` gives `f(last)`.
    for (const [written, , name = ""] of this.#replacement.matchAll(VARIABLE)) {
      const variable = `${RegExp.escape(written)}(?![A-Z0-9_])`;
      if (name !== "" && !match.captures[name])
        template = template.replace(new RegExp(`${variable}\\s*,\\s*|,\\s*${variable}(?!\\s*,)`), "");
    }
    const captured = new Map<string, string>();
    return template.replace(VARIABLE, (written: string, _dollars: string, name: string, at: number) => {
      const capture = match.captures[name];
      if (!capture) return written === "\\$" ? "$" : "";
      const text = captured.getOrInsertComputed(name, () => this.#captured(capture, match, inner));
      const wanted = startOfLine(template, at) === 0 ? indent : indentAt(template, at);
      return reindented(text, indentAt(this.#text, capture.start), wanted);
    });
  }
}

/** A match that is replaced by nothing takes along the lines that it had to itself. */
function finished(text: string, edit: TextEdit): TextEdit {
  const [start, end] = [startOfLine(text, edit.start), endOfLine(text, edit.end)];
  const leavesNothing = (text.slice(start, edit.start) + edit.text + text.slice(edit.end, end)).trim() === "";
  if (leavesNothing) return { start, end: Math.min(end + 1, text.length), text: "" };
  return { ...edit, text: edit.text.replace(/\p{Cs}/gu, "\n") };
}

export async function planRewrite(planning: Planning, request: RewriteRequest): Promise<Refactoring> {
  checkReplacement(request);
  const { files, notes } = textsIn(planning, request.paths);
  const search = new PatternSearch(request.pattern);
  const { found, unsearched } = await search.among(files);
  await search.check();
  for (const [reason, group] of Map.groupBy(unsearched, (each) => each.reason))
    notes.push(`a match may be missed in ${someOf(group.map(({ file }) => file.path))}: ${reason}`);
  if (found.length === 0) {
    throw new KerfError("no_match", "the pattern matches nothing", {
      hint: "A pattern matches whole nodes: $NAME is one, $$$NAME any number. For plain text, use replace-all in kerf write",
      lines: notes,
    });
  }
  const edits = new Map<string, TextEdit[]>();
  const left: LineToCheck[] = [];
  let count = 0;
  for (const { file, matches } of found) {
    const { path, text } = file;
    const isWhole = ({ skipped }: PatternMatch): boolean =>
      skipped.every(({ start, end }) => SEPARATORS.test(text.slice(start, end)));
    for (const { start: at } of matches.filter((match) => !isWhole(match)))
      left.push({ path, at, reason: "not rewritten, as a comment or keyword inside would be lost" });
    const rewriter = new Rewriter(text, request.replacement);
    const own = rewriter
      .edits(matches.filter(isWhole))
      .map((edit) => finished(text, edit))
      .filter((edit) => edit.text !== text.slice(edit.start, edit.end));
    if (own.length > 0) edits.set(path, own);
    count += own.length > 0 ? rewriter.count : 0;
  }
  const samples = [...edits].flatMap(([path, own]) =>
    own.filter(({ text }) => text).map(({ start }) => ({ path, at: start })),
  );
  return {
    edits,
    summary: `rewrote ${counted(count, "match", "matches")} in ${counted(edits.size, "file")}`,
    checks: [...samples.slice(0, MAX_SAMPLES), ...left],
    notes,
  };
}
