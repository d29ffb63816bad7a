/**
 * Decides which definition of the old side became which of the new.
 *
 * Names decide first. Only what is left over can be a move or a rename, and only when the evidence points to one
 * partner: a wrong pair would hide a removal, which is the change that breaks callers.
 */
import { formatAddress, withoutTwinNumber } from "../model/address.ts";
import type { Definition, Outline } from "../model/outline.ts";
import { wordOffsets } from "../text/words.ts";
import type { ChangedFile } from "./changed-file.ts";
import { likeness, tokensOf } from "./code-tokens.ts";

export interface DefinitionVersion {
  file: ChangedFile;
  /** On its own side. */
  path: string;
  definition: Definition;
  /** Its symbol below its parent, without a twin's number. */
  key: string;
  /** The whole file's. */
  source: string;
  parent?: DefinitionVersion;
  members: DefinitionVersion[];
}

export type Pair = [before: DefinitionVersion, after: DefinitionVersion];

const NAMED_IN_WORDS = /"(~\d+)?$/;
const MOVED_LIKENESS = 0.6;
const RENAMED_LIKENESS = 0.8;
/** Below this many tokens, unrelated definitions look alike. */
const TELLING_TOKENS = 24;
const MAX_COMPARISONS = 400;

/** The top-level definitions. What is local to a function counts as its body, except a named test or route. */
export function versionsIn(
  file: ChangedFile,
  path: string,
  source: string,
  outline: Outline | undefined,
): DefinitionVersion[] {
  const items: (DefinitionVersion | undefined)[] = [];
  const tops: DefinitionVersion[] = [];
  for (const definition of outline?.definitions ?? []) {
    const parent = items[definition.parent];
    const { symbol, local } = definition;
    const hidden = (local && !NAMED_IN_WORDS.test(symbol)) || (definition.parent >= 0 && !parent);
    const key = withoutTwinNumber(symbol.slice(parent ? parent.definition.symbol.length + 1 : 0));
    const item = hidden ? undefined : { file, path, definition, key, source, parent, members: [] };
    items.push(item);
    if (item) (parent?.members ?? tops).push(item);
  }
  return tops;
}

export function idOf({ path, definition }: DefinitionVersion): string {
  return formatAddress(path, definition.symbol);
}

export function withInner(item: DefinitionVersion): DefinitionVersion[] {
  return [item, ...item.members.flatMap(withInner)];
}

export function textOf({ source, definition }: DefinitionVersion): string {
  return source.slice(definition.start, definition.end);
}

/** From its declaration on, with its own name blanked. */
function shapeOf(item: DefinitionVersion): string[] {
  const { startLine, declarationLine, name } = item.definition;
  const code = textOf(item)
    .split("\n")
    .slice(declarationLine - startLine)
    .join("\n");
  const written = JSON.stringify(name).slice(1, -1);
  const [at] = wordOffsets(code, written);
  return tokensOf(at === undefined ? code : `${code.slice(0, at)}_${code.slice(at + written.length)}`).map((token) =>
    token === name ? "_" : token,
  );
}

/** The definitions of each side that have no partner yet. */
export class Unpaired {
  readonly before: Set<DefinitionVersion>;
  readonly after: Set<DefinitionVersion>;
  readonly #shapes = new Map<DefinitionVersion, string[]>();

  constructor(before: Iterable<DefinitionVersion>, after: Iterable<DefinitionVersion>) {
    this.before = new Set(before);
    this.after = new Set(after);
  }

  #shape(item: DefinitionVersion): string[] {
    const shape = this.#shapes.get(item) ?? shapeOf(item);
    this.#shapes.set(item, shape);
    return shape;
  }

  /** Groups both sides by a key, and takes the pairs that `choose` finds in each group. */
  #take(
    keyOf: (item: DefinitionVersion) => unknown,
    choose: (before: DefinitionVersion[], after: DefinitionVersion[]) => Pair[],
  ): Pair[] {
    if (this.before.size === 0 || this.after.size === 0) return [];
    const groups = Map.groupBy(this.after, keyOf);
    const pairs = [...Map.groupBy(this.before, keyOf)].flatMap(([key, before]) =>
      choose(before, groups.get(key) ?? []),
    );
    for (const [before, after] of pairs) {
      this.before.delete(before);
      this.after.delete(after);
    }
    return pairs;
  }

  /** Pairs that are each other's only match. */
  #alike(before: DefinitionVersion[], after: DefinitionVersion[], least: number, leastTokens: number): Pair[] {
    if (before.length * after.length > MAX_COMPARISONS) return [];
    const matches = before.flatMap((a) =>
      after
        .filter((b) => a.definition.kind === b.definition.kind && this.#shape(a).length >= leastTokens)
        .filter((b) => likeness(this.#shape(a), this.#shape(b)) >= least)
        .map((b): Pair => [a, b]),
    );
    return matches.filter(([a, b]) => matches.filter(([c, d]) => a === c || b === d).length === 1);
  }

  /** Among siblings. Twins pair by their text, then by their signature, then in order. */
  takeNamesakes(): Pair[] {
    const inOrder = (before: DefinitionVersion[], after: DefinitionVersion[]): Pair[] =>
      before.flatMap((item, index): Pair[] => (after[index] ? [[item, after[index]]] : []));
    return [
      ...this.#take(
        (item) => item.key,
        (before, after) => (before.length > 1 || after.length > 1 ? [] : inOrder(before, after)),
      ),
      ...this.#take((item) => `${item.key}\0${textOf(item)}`, inOrder),
      ...this.#take((item) => `${item.key}\0${item.definition.signature}`, inOrder),
      ...this.#take((item) => item.key, inOrder),
    ];
  }

  /** Across the whole change: the same name elsewhere, or the same code under another name. */
  takeMovedAndRenamed(): Pair[] {
    const only = (before: DefinitionVersion[], after: DefinitionVersion[]): Pair[] =>
      before[0] && after[0] && before.length + after.length === 2 ? [[before[0], after[0]]] : [];
    const code = (item: DefinitionVersion): string => this.#shape(item).join("\0");
    const place = (item: DefinitionVersion): string => `${item.file.path}\0${item.parent?.key ?? ""}`;
    const telling = ([item]: Pair): boolean => this.#shape(item).length >= TELLING_TOKENS;
    return [
      ...this.#take((item) => `${item.definition.name}\0${code(item)}`, only),
      ...this.#take(
        (item) => item.definition.name,
        (before, after) => this.#alike(before, after, MOVED_LIKENESS, TELLING_TOKENS),
      ),
      ...this.#take((item) => `${place(item)}\0${code(item)}`, only),
      ...this.#take(code, (before, after) => only(before, after).filter(telling)),
      ...this.#take(place, (before, after) => this.#alike(before, after, RENAMED_LIKENESS, TELLING_TOKENS)),
    ];
  }
}
