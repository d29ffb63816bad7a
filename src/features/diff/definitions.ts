/**
 * Names what happened to each definition, from the outlines of the two sides.
 *
 * A change is told once, at the smallest definition that holds it: a class is not "changed" because a method is, and
 * the members of a class that was added or removed are not listed.
 */
import { outlinesOf } from "../../index/outlines.ts";
import { language, languageOf } from "../../languages/registry.ts";
import { formatPath } from "../../model/address.ts";
import { isCallable } from "../../model/outline.ts";
import { diffLines } from "../../text/line-diff.ts";
import { compareText, counted } from "../../text/text.ts";
import type { FileChange, FileVersion } from "./files.ts";
import { itemsOf, textOf, Unpaired, type Item, type Pair } from "./pairing.ts";
import { sameTokens, significantSpaces, tokensOf } from "./tokens.ts";

/** Most important first. */
export const CHANGE_KINDS = ["removed", "signature", "renamed", "moved", "added", "body", "formatting"] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];
type Edit = "signature" | "body" | "formatting";

export interface DefinitionChange {
  change: ChangeKind;
  /** What else happened to a definition that was renamed or moved. */
  also?: Exclude<Edit, "formatting">;
  before?: Item;
  after?: Item;
}

const MAX_FILES = 400;
const MAX_FILE_CHARACTERS = 2 ** 20;
const MAX_CHARACTERS = 6 * 2 ** 20;
const MAX_NAMED = 3;

/** The pieces of its text that lie outside its members. */
function ownParts({ source, definition, members }: Item): string[] {
  const starts = [definition.start, ...members.map((member) => member.definition.end)];
  return starts.map((start, index) => source.slice(start, members[index]?.definition.start ?? definition.end));
}

/** Its text outside its members, without what only separates those. */
function ownText(item: Item): string {
  if (item.members.length === 0) return textOf(item);
  return ownParts(item)
    .flatMap(tokensOf)
    .filter((token) => !/^[,;\n]/.test(token))
    .join(" ");
}

/** The white space outside its members that its language gives a meaning to. */
function ownSpaces(item: Item): string {
  const name = languageOf(item.path, () => item.source);
  const pattern = name && language(name).syntax.significantSpace;
  if (!pattern) return "";
  const significant = new RegExp(pattern);
  return ownParts(item)
    .map((part) => significantSpaces(part, significant))
    .join("");
}

/** A variable's value stands in its signature, but it is its body. */
function declared({ definition: { kind, signature } }: Item): string {
  const head = isCallable(kind) ? signature : (signature.split(/(?<![=!<>])=(?![=>])/)[0] ?? "");
  return head.replaceAll(/,\s*(?=[)\]}>])/g, "");
}

function editOf([before, after]: Pair): Edit | undefined {
  if (textOf(before) === textOf(after)) return undefined;
  const names = [before.definition.name, after.definition.name].sort((a, b) => b.length - a.length);
  const nameless = (text: string): string =>
    names[0] === names[1] ? text : names.reduce((rest, name) => rest.replaceAll(name, "_"), text);
  const same = (part: (item: Item) => string): boolean => sameTokens(nameless(part(before)), nameless(part(after)));
  if (!same(declared)) return "signature";
  if (!same(ownText) || ownSpaces(before) !== ownSpaces(after)) return "body";
  return sameTokens(textOf(before), textOf(after)) ? "formatting" : undefined;
}

/** Siblings that no longer stand in their old order. */
function reordered(pairs: readonly Pair[]): Set<Pair> {
  const inOrder = (side: 0 | 1): Pair[] =>
    pairs.toSorted((a, b) => a[side].definition.start - b[side].definition.start);
  const [before, after] = [inOrder(0), inOrder(1)];
  const label = ([item]: Pair): string => item.definition.symbol;
  return new Set(
    diffLines(before.map(label), after.map(label)).flatMap(({ bStart, bEnd }) => after.slice(bStart, bEnd)),
  );
}

function changesAmong(files: readonly FileChange[]): DefinitionChange[] {
  const changes: DefinitionChange[] = [];
  const left = new Unpaired([], []);
  const record = (pair: Pair, shift?: "moved" | "renamed"): void => {
    const [before, after] = pair;
    const [edit, at] = [editOf(pair), changes.length];
    if (textOf(before) !== textOf(after)) compareSiblings(before.members, after.members);
    const toldBelow = edit === "formatting" && changes.length > at;
    if (shift) changes.push({ change: shift, before, after, ...(edit && edit !== "formatting" && { also: edit }) });
    else if (edit && !toldBelow) changes.push({ change: edit, before, after });
  };
  const compareSiblings = (before: Item[], after: Item[]): void => {
    const siblings = new Unpaired(before, after);
    const pairs = siblings.takeNamesakes();
    const moved = reordered(pairs);
    for (const pair of pairs) record(pair, moved.has(pair) ? "moved" : undefined);
    for (const item of siblings.before) left.before.add(item);
    for (const item of siblings.after) left.after.add(item);
  };
  for (const file of files) {
    const items = (side?: FileVersion): Item[] => (side ? itemsOf(file, side.path, side.text, side.outline) : []);
    compareSiblings(items(file.before), items(file.after));
  }
  // Pairing two classes frees their members to be paired in turn.
  for (let pairs = left.takeMovedAndRenamed(); pairs.length > 0; pairs = left.takeMovedAndRenamed()) {
    for (const pair of pairs) record(pair, pair[0].definition.name === pair[1].definition.name ? "moved" : "renamed");
  }
  for (const before of left.before) changes.push({ change: "removed", before });
  for (const after of left.after) changes.push({ change: "added", after });
  return changes;
}

function inOrder(a: DefinitionChange, b: DefinitionChange): number {
  const [x, y] = [a.after ?? a.before, b.after ?? b.before];
  if (!x || !y) return 0;
  return (
    x.file.rank - y.file.rank ||
    CHANGE_KINDS.indexOf(a.change) - CHANGE_KINDS.indexOf(b.change) ||
    compareText(x.path, y.path) ||
    x.definition.start - y.definition.start
  );
}

function versionsOf({ before, after }: FileChange): FileVersion[] {
  return [before, after].filter((side) => side !== undefined);
}

function hasLanguage(file: FileChange): boolean {
  return versionsOf(file).some(({ path, text }) => languageOf(path, () => text) !== undefined);
}

function warning(files: readonly FileChange[], sentence: string): string[] {
  if (files.length === 0) return [];
  const names = files.slice(0, MAX_NAMED).map(({ path }) => formatPath(path));
  const more = files.length > names.length ? ` and ${counted(files.length - names.length, "more file")}` : "";
  return [`${sentence}: ${names.join(", ")}${more}`];
}

/** `files` come in order of importance. Their versions gain outlines. */
export async function definitionChanges(
  root: string,
  files: readonly FileChange[],
): Promise<{ changes: DefinitionChange[]; warnings: string[] }> {
  const changed = files.filter(({ before, after }) => before?.text !== after?.text).filter(hasLanguage);
  let [count, characters] = [0, 0];
  const affordable = (file: FileChange): boolean => {
    const sizes = versionsOf(file).map(({ text }) => text.length);
    if (Math.max(...sizes) > MAX_FILE_CHARACTERS) return false;
    for (const size of sizes) characters += size;
    return ++count <= MAX_FILES && characters <= MAX_CHARACTERS;
  };
  const { parsed = [], passed = [] } = Object.groupBy(changed, (file) => (affordable(file) ? "parsed" : "passed"));
  const versions = parsed.flatMap(versionsOf);
  const outlines = await outlinesOf(root, versions);
  for (const [index, version] of versions.entries()) version.outline = outlines[index];
  const failed = (file: FileChange): boolean => versionsOf(file).some(({ outline }) => outline?.skipped);
  const sound = parsed.filter((file) => !failed(file));
  const broken = sound.filter((file) => versionsOf(file).some(({ outline }) => outline?.errorLines.length));
  return {
    changes: changesAmong(sound).sort(inOrder),
    warnings: [
      ...warning(passed, "definitions not compared, being past the size limits"),
      ...warning(parsed.filter(failed), "definitions not compared, as the parser gave up"),
      ...warning(broken, "syntax errors may hide definitions"),
    ],
  };
}
