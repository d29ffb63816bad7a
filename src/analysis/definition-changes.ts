/**
 * Names what happened to each definition, from the outlines of the two sides.
 *
 * A change is told once, at the smallest definition that holds it: a class is not "changed" because a method is, and
 * the members of a class that was added or removed are not listed.
 */
import { language, languageOf, type Language } from "../languages/registry.ts";
import { withoutTwinNumber } from "../model/address.ts";
import { isCallable, isType } from "../model/outline.ts";
import { diffLines } from "../text/line-diff.ts";
import { compareText } from "../text/strings.ts";
import { wordsIn } from "../text/words.ts";
import type { ChangedFile, FileVersion } from "./changed-file.ts";
import { sameTokens, significantSpaces, tokensOf, withoutDefaults } from "./code-tokens.ts";
import { textOf, Unpaired, versionsIn, type DefinitionVersion, type Pair } from "./pairing.ts";

/** Most important first. */
export const CHANGE_KINDS = ["removed", "signature", "renamed", "moved", "added", "body", "formatting"] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];
type Edit = "signature" | "body" | "formatting";

export interface DefinitionChange {
  change: ChangeKind;
  /** What else happened to a definition that was renamed or moved. */
  also?: Exclude<Edit, "formatting">;
  before?: DefinitionVersion;
  after?: DefinitionVersion;
}

/** Among a signature's tokens: `{ size , label }` in `( { size , label } : Props )`. */
const TYPED_PATTERN = /(?<=[(,] )\{(?:[^{}]|\{[^{}]*\})*\}(?= :)/g;

/** The pieces of its text that lie outside its members. */
function ownParts({ source, definition, members }: DefinitionVersion): string[] {
  const starts = [definition.start, ...members.map((member) => member.definition.end)];
  return starts.map((start, index) => source.slice(start, members[index]?.definition.start ?? definition.end));
}

/** Its text outside its members, without what only separates those. */
function ownText(item: DefinitionVersion): string {
  if (item.members.length === 0) return textOf(item);
  return ownParts(item)
    .flatMap(tokensOf)
    .filter((token) => !/^[,;\n]/.test(token))
    .join(" ");
}

function syntaxAt(path: string, source: string): Language["syntax"] | undefined {
  const name = languageOf(path, () => source);
  return name === undefined ? undefined : language(name).syntax;
}

/** The white space outside its members that its language gives a meaning to. */
function ownSpaces(item: DefinitionVersion): string {
  const pattern = syntaxAt(item.path, item.source)?.significantSpace;
  if (!pattern) return "";
  const significant = new RegExp(pattern);
  return ownParts(item)
    .map((part) => significantSpaces(part, significant))
    .join("");
}

/** The text that has the parameters of a field or a variable that is called: its type, or the function that it wraps. */
export function heldParameters(item: DefinitionVersion): string | undefined {
  const { kind, signature } = item.definition;
  if (kind !== "field" && kind !== "variable") return undefined;
  if (/^[^=]*\(/.test(signature)) return signature;
  const pattern = syntaxAt(item.path, item.source)?.wrappedParameters;
  const wrapped =
    pattern && new RegExp(pattern).exec(textOf(item).slice(Math.max(0, textOf(item).indexOf(signature))))?.[1];
  return wrapped && withoutDefaults(wrapped);
}

/** What belongs to a signature though it stands outside it: some decorators, and the required fields of a data class. */
function impliedParts({
  path,
  source,
  members,
  definition: { kind, signature, decorators },
}: DefinitionVersion): string[] {
  const { signatureDecorators, fieldParameters } = syntaxAt(path, source) ?? {};
  const matches = (text: string, pattern: string | undefined): boolean =>
    pattern !== undefined && new RegExp(pattern).test(text);
  const fields = isType(kind) && matches([...decorators, signature].join(" "), fieldParameters) ? members : [];
  return [
    ...decorators.filter((decorator) => matches(decorator, signatureDecorators)),
    ...fields
      .filter((each) => each.definition.kind === "field" && !textOf(each).includes("="))
      .map(({ definition }) => definition.name),
  ];
}

/**
 * A variable's value and a parameter's default stand in the signature, but they are its body: no use has to follow them.
 * So do the other names of a pattern or a list, which are not its own, and the pattern of a parameter that has a type.
 */
function declared(item: DefinitionVersion): string {
  const { kind, signature, name } = item.definition;
  const marker = syntaxAt(item.path, item.source)?.nameMarker;
  if (marker !== undefined && ` ${signature}`.endsWith(` ${marker}${name}`)) return name;
  const whole = isCallable(kind)
    ? withoutDefaults(signature).replaceAll(TYPED_PATTERN, "_")
    : (signature.split(/(?<![=!<>])=(?![=>])/)[0] ?? "");
  const withoutPattern = (pattern: string): string => (wordsIn(pattern).includes(name) ? name : pattern);
  const head = kind === "variable" ? whole.replace(/[{[(][^]*?[}\])](?=\s*(?::|$))/, withoutPattern) : whole;
  const held = heldParameters(item);
  return [head, held === signature ? "" : held, ...impliedParts(item)].join(" ").replaceAll(/,\s*(?=[)\]}>])/g, "");
}

function editOf([before, after]: Pair): Edit | undefined {
  if (textOf(before) === textOf(after)) return undefined;
  const names = [before.definition.name, after.definition.name].sort((a, b) => b.length - a.length);
  const nameless = (text: string): string =>
    names[0] === names[1] ? text : names.reduce((rest, name) => rest.replaceAll(name, "_"), text);
  const same = (part: (item: DefinitionVersion) => string): boolean =>
    sameTokens(nameless(part(before)), nameless(part(after)));
  if (!same(declared)) return "signature";
  if (!same(ownText) || ownSpaces(before) !== ownSpaces(after)) return "body";
  return sameTokens(textOf(before), textOf(after)) ? "formatting" : undefined;
}

/** The functions inside others are not reported, but they have callers too, even in other files if they are returned. */
export function newLocalSignatures(file: ChangedFile): DefinitionChange[] {
  const [old, now] = [file.before, file.after].map((side) =>
    Map.groupBy(
      (side?.outline?.definitions ?? [])
        .filter(({ local, kind }) => local && isCallable(kind))
        .map((definition): DefinitionVersion => ({
          file,
          path: side?.path ?? "",
          definition,
          key: "",
          source: side?.text ?? "",
          members: [],
        })),
      ({ definition }) => withoutTwinNumber(definition.symbol),
    ),
  );
  return [...(old ?? [])].flatMap(([symbol, [before, twin]]) => {
    const [after, other] = now?.get(symbol) ?? [];
    if (!before || !after || twin || other || before.definition.signature === after.definition.signature) return [];
    return editOf([before, after]) === "signature" ? [{ change: "signature", before, after }] : [];
  });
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

/** The files have outlines. */
export function compareDefinitions(files: readonly ChangedFile[]): DefinitionChange[] {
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
  const compareSiblings = (before: DefinitionVersion[], after: DefinitionVersion[]): void => {
    const siblings = new Unpaired(before, after);
    const pairs = siblings.takeNamesakes();
    const moved = reordered(pairs);
    for (const pair of pairs) record(pair, moved.has(pair) ? "moved" : undefined);
    for (const item of siblings.before) left.before.add(item);
    for (const item of siblings.after) left.after.add(item);
  };
  for (const file of files) {
    const items = (side?: FileVersion): DefinitionVersion[] =>
      side ? versionsIn(file, side.path, side.text, side.outline) : [];
    compareSiblings(items(file.before), items(file.after));
  }
  // Pairing two classes frees their members to be paired in turn.
  for (let pairs = left.takeMovedAndRenamed(); pairs.length > 0; pairs = left.takeMovedAndRenamed()) {
    for (const pair of pairs) record(pair, pair[0].definition.name === pair[1].definition.name ? "moved" : "renamed");
  }
  for (const before of left.before) changes.push({ change: "removed", before });
  for (const after of left.after) changes.push({ change: "added", after });
  return changes.sort(inOrder);
}

function inOrder(a: DefinitionChange, b: DefinitionChange): number {
  const [x, y] = [a.after ?? a.before, b.after ?? b.before];
  if (!x || !y) return 0;
  return (
    CHANGE_KINDS.indexOf(a.change) - CHANGE_KINDS.indexOf(b.change) ||
    compareText(x.path, y.path) ||
    x.definition.start - y.definition.start
  );
}
