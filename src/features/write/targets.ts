/** Turns operations into splices of the tagged snapshot. Every number and symbol means that snapshot, never the disk. */
import { changesWithin, type Layout, type Splice } from "../../edit/layout.ts";
import { splicesOf } from "../../edit/edit-splices.ts";
import { firstOverlap, sortedEdits } from "../../text/text-edits.ts";
import { formatPath, formatRange } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { enclosingDefinition, type Definition, type Outline } from "../../model/outline.ts";
import { findDefinition } from "../../model/symbols.ts";
import { withBlankLines } from "../../text/blank-lines.ts";
import type { Lines } from "../../text/lines.ts";
import type { LineRange } from "../../text/ranges.ts";
import { counted, splitLines } from "../../text/strings.ts";
import { noOccurrence, occurrences, spelledAsIn } from "./occurrences.ts";
import type { EditTarget, Operation } from "./operations.ts";
import { Refusal } from "./refusal.ts";

export interface EditedFile {
  path: string;
  layout: Layout;
  /** Needed only when an operation names a symbol or a block. */
  outline: Outline | undefined;
}

export interface Edit extends Splice {
  /** Its lines were named by number or symbol, so they must have been shown. */
  blind: boolean;
  /** The definition that it named, if it named one. */
  definition?: Definition;
}

const MAX_MATCHES_SHOWN = 10;

export function needsOutline(operation: Operation): boolean {
  const target = "target" in operation ? operation.target : "within" in operation ? operation.within : undefined;
  return target !== undefined && target.kind !== "lines";
}

/** The lines that a splice takes out, or for an insertion the lines around it. */
export function rangeOf({ start, end }: Pick<Splice, "start" | "end">): LineRange {
  return start === end ? { start: Math.max(1, start), end: start + 1 } : { start: start + 1, end };
}

export function describeSplice({ start, end, beside }: Omit<Splice, "lines">): string {
  if (start < end) return `${end - start === 1 ? "line" : "lines"} ${formatRange({ start: start + 1, end })}`;
  return `the insertion ${beside === "below" || start === 0 ? `before line ${start + 1}` : `after line ${start}`}`;
}

function bodyLines(body: string): string[] {
  return splitLines(body.replaceAll("\r\n", "\n"));
}

/** Unlike a read, an edit is not cut at the end of the file: a range past it means that the writer has miscounted. */
function checkedRange({ path, layout }: EditedFile, range: LineRange): LineRange {
  const count = layout.lines.length;
  if (range.start >= 1 && range.start <= range.end && range.end <= count) return range;
  const message = `${formatRange(range)} is not a range of ${formatPath(path)}, which has ${counted(count, "line")}`;
  throw new Refusal("invalid_line_range", `${message} under that tag`, {
    hint: `${count > 0 ? `Give lines within 1-${count}, or use` : "Use"} prepend or append`,
    show: range.end > count && count > 0 ? [{ start: count, end: count }] : [],
    details: { file: path, line_count: count },
  });
}

function blockAt(subject: EditedFile, line: number): Definition {
  checkedRange(subject, { start: line, end: line });
  const { path, outline } = subject;
  const opened = outline?.definitions.find(
    ({ startLine, declarationLine }) => startLine <= line && line <= declarationLine,
  );
  const found = opened ?? (outline && enclosingDefinition(outline, line));
  if (found) return found;
  throw new KerfError("symbol_not_found", `no definition of ${formatPath(path)} is at line ${line}`, {
    hint: "Name the lines with start and end instead",
  });
}

/** Why whole lines cannot stand for this definition in this splice, if they cannot. */
function hazardOf({ definitions, errorLines }: Outline, definition: Definition, splice: Splice): string | undefined {
  const parent = definitions[definition.parent];
  let outermost = definition;
  for (let above = parent; above; above = definitions[above.parent]) outermost = above;
  // A missing bracket is reported where the outermost block ends, after the definition has swallowed its neighbours.
  const broken = errorLines.find(
    (line) => (line >= definition.startLine && line <= definition.endLine) || line === outermost.endLine,
  );
  if (broken !== undefined && splice.beside !== "below") return `may end elsewhere, as line ${broken} does not parse`;
  const leavesParent =
    splice.beside === "below"
      ? parent && parent.headerEndLine >= definition.startLine
      : parent?.endLine === definition.endLine;
  return definition.sharesLine && (!splice.beside || leavesParent) ? "shares a line with other code" : undefined;
}

function definitionOf(subject: EditedFile, target: Exclude<EditTarget, { kind: "lines" }>): Definition {
  const { path, outline } = subject;
  return target.kind === "block" ? blockAt(subject, target.line) : findDefinition(path, outline, target.text);
}

export function linesOfTarget(subject: EditedFile, target: EditTarget): LineRange {
  if (target.kind === "lines") return checkedRange(subject, target.range);
  const { startLine, endLine } = definitionOf(subject, target);
  return { start: startLine, end: endLine };
}

function targetEdit(subject: EditedFile, kind: Operation["kind"], target: EditTarget, lines: string[]): Edit {
  const editOf = ({ start, end }: LineRange): Edit => {
    if (kind === "insert-before") return { start: start - 1, end: start - 1, lines, beside: "below", blind: false };
    if (kind === "insert-after") return { start: end, end, lines, beside: "above", blind: false };
    return { start: start - 1, end, lines, blind: true };
  };
  if (target.kind === "lines") return editOf(checkedRange(subject, target.range));
  const { path, outline, layout } = subject;
  const definition = definitionOf(subject, target);
  const range = checkedRange(subject, { start: definition.startLine, end: definition.endLine });
  const edit = { ...editOf(range), definition };
  const hazard = outline && hazardOf(outline, definition, edit);
  if (!hazard || changesWithin(layout.lines, edit).length === 0) return edit;
  throw new Refusal("invalid_edit", `#${definition.symbol} in ${formatPath(path)} ${hazard}`, {
    hint: "Edit it by line numbers or with replace-text",
    show: [range],
  });
}

function newlinesIn(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function textEdit({ path, layout }: EditedFile, oldText: string, newText: string): Edit {
  const { text } = layout;
  const typed = oldText.replaceAll("\r\n", "\n");
  const old = spelledAsIn(text, typed);
  const matches: number[] = [];
  for (let at = text.indexOf(old); old !== "" && at >= 0; at = text.indexOf(old, at + 1)) {
    if (matches.push(at) > MAX_MATCHES_SHOWN) break;
  }
  const spanOf = (at: number): LineRange => {
    const start = newlinesIn(text, 0, at) + 1;
    return { start, end: start + newlinesIn(text, at, at + old.length - 1) };
  };
  const [at] = matches;
  if (at === undefined) {
    const opening = splitLines(old)
      .find((line) => line.trim() !== "")
      ?.trim();
    const near = opening === undefined ? -1 : text.indexOf(opening);
    throw new Refusal("invalid_edit", `the old text ${old === "" ? "is empty" : `is not in ${formatPath(path)}`}`, {
      hint: "Copy it exactly, white space included and without line numbers",
      show: near < 0 ? [] : [spanOf(near)],
    });
  }
  if (matches.length > 1) {
    const count = matches.length > MAX_MATCHES_SHOWN ? `more than ${MAX_MATCHES_SHOWN}` : matches.length;
    throw new Refusal("invalid_edit", `the old text occurs ${count} times in ${formatPath(path)}`, {
      hint: "Add text from around the one that you mean, or use line numbers",
      show: matches.map(spanOf),
    });
  }
  const end = at + old.length;
  const head = text.slice(at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1, at) + newText.replaceAll("\r\n", "\n");
  // Taking out a line's ending joins the next line to what is left.
  const staysWhole = old.endsWith("\n") && (head === "" || head.endsWith("\n"));
  const stop = staysWhole ? end : text.indexOf("\n", end) + 1 || text.length;
  const start = spanOf(at).start - 1;
  const count = 1 + newlinesIn(text, at, stop - 1);
  // A writer who typed the old text in another form has not meant to change the form of the lines that it repeats.
  const forms = new Map(
    old === typed ? [] : layout.lines.slice(start, start + count).map((line) => [line.normalize(), line]),
  );
  const lines = splitLines(head + text.slice(end, stop)).map((line) => forms.get(line.normalize()) ?? line);
  return { start, end: start + count, lines, blind: false };
}

function editsOfOperation(subject: EditedFile, operation: Operation): Edit[] {
  if (operation.kind === "replace-text") return [textEdit(subject, operation.old, operation.new)];
  if (!("body" in operation)) return [];
  const lines = bodyLines(operation.body);
  if ("target" in operation) return [targetEdit(subject, operation.kind, operation.target, lines)];
  if (operation.kind === "prepend") return [{ start: 0, end: 0, lines, beside: "above", blind: false }];
  const end = subject.layout.lines.length;
  return [{ start: end, end, lines, beside: "below", blind: false }];
}

/** They are made together, so two can change one line or swap two names. Lines that are replaced whole are passed over. */
function replacementsOf(subject: EditedFile, operations: readonly Operation[], others: readonly Edit[]): Edit[] {
  const { path, layout } = subject;
  const found = operations.flatMap((operation) => {
    if (operation.kind !== "replace-all") return [];
    const own = occurrences(layout.text, operation, operation.within && linesOfTarget(subject, operation.within));
    if (own.length === 0) throw noOccurrence(path, operation);
    return own;
  });
  if (found.length === 0) return [];
  const edits = sortedEdits(found);
  const clash = firstOverlap(edits);
  if (clash) {
    const line = newlinesIn(layout.text, 0, clash.start) + 1;
    throw new Refusal("overlapping_edits", `two old texts overlap in line ${line} of ${formatPath(path)}`, {
      hint: 'Ask for whole words with "replace-all word", or use two writes',
      show: [{ start: line, end: line }],
    });
  }
  return splicesOf(layout.text, edits)
    .flatMap(lineByLine)
    .filter(({ start, end }) => !others.some((other) => other.blind && other.start <= start && end <= other.end))
    .map((splice) => ({ ...splice, blind: false }));
}

/** So that another operation can stand between two changed lines. */
function lineByLine(splice: Splice): Splice[] {
  const { start, end, lines } = splice;
  if (lines.length !== end - start) return [splice];
  return lines.map((line, at) => ({ start: start + at, end: start + at + 1, lines: [line] }));
}

export function isDeletedDefinition({ definition, start, end, lines }: Edit): boolean {
  return definition !== undefined && start < end && lines.length === 0;
}

/** The blank lines that deleted definitions would leave too many, unless another edit stands among them. */
export function blankLinesOf(lines: Lines, edits: readonly Edit[]): Edit[] {
  const isBlank = (start: number, end: number): boolean => lines.text(start, end).trim() === "";
  const runs: Edit[][] = [];
  for (const edit of edits.filter(isDeletedDefinition).sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && isBlank(last.at(-1)?.end ?? 0, edit.start)) last.push(edit);
    else runs.push([edit]);
  }
  return runs.flatMap((run) => {
    const { start, end } = withBlankLines(lines, run[0]?.start ?? 0, run.at(-1)?.end ?? 0);
    if (
      edits.some(
        (other) => !run.includes(other) && other.start <= end && other.end >= start && !isDeletedDefinition(other),
      )
    )
      return [];
    const ends = [start, ...run.map((edit) => edit.end)];
    return [...run.map((edit) => edit.start), end].map((next, at) => ({
      start: ends[at] ?? next,
      end: next,
      lines: [],
      blind: false,
    }));
  });
}

/** Text copied by another tool may start with the file's byte order mark, which the file keeps by itself. */
function withoutSecondBom({ bomBytes, text }: Layout, edit: Edit): Edit {
  const [first] = edit.lines;
  const isDoubled = bomBytes > 0 && edit.start === 0 && first?.startsWith("\ufeff") && !text.startsWith("\ufeff");
  return first && isDoubled ? { ...edit, lines: edit.lines.with(0, first.slice(1)) } : edit;
}

/** In the order of the file; insertions at one point keep the order that they were given in. */
export function editsOf(subject: EditedFile, operations: readonly Operation[]): Edit[] {
  const single = operations.flatMap((operation) => editsOfOperation(subject, operation));
  const edits = [
    ...single,
    ...replacementsOf(subject, operations, single),
    ...blankLinesOf(subject.layout.lines, single),
  ]
    .map((edit) => withoutSecondBom(subject.layout, edit))
    .filter(({ start, end, lines }) => start < end || lines.length > 0)
    .sort((a, b) => a.start - b.start || a.end - b.end);
  for (const [index, edit] of edits.entries()) {
    const before = edits[index - 1];
    if (!before || before.end <= edit.start) continue;
    const [first, second, path] = [describeSplice(before), describeSplice(edit), formatPath(subject.path)];
    const message =
      first === second ? `two operations change ${first} of ${path}` : `${first} and ${second} of ${path} overlap`;
    throw new Refusal("overlapping_edits", message, {
      hint: "Join them into one operation; all numbers mean the file as it was read",
      show: [rangeOf(before), rangeOf(edit)],
    });
  }
  return edits;
}
