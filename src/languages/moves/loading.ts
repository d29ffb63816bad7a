/**
 * What a module does as it loads, which a move of definitions must not lose.
 *
 * A move changes who loads what. An importer that is pointed at the new module no longer runs the rest of the old one,
 * and whoever loads the old one no longer runs the code that left it.
 */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { NameInFile } from "../../graph/reference-index.ts";
import type { KerfError } from "../../model/errors.ts";
import type { BindingFact } from "../../model/facts.ts";
import type { Reference } from "../../model/graph.ts";
import type { Span } from "../../text/text-edits.ts";
import { isTestFile } from "../classify.ts";
import { cannotMove, placeOf, type Move, type ParsedSource } from "./move.ts";
import { nodesAt, partsOf, tokensOf } from "./nodes.ts";
import { isWithin, withComments } from "./statements.ts";

export type UsedName = Pick<NameInFile, "name" | "at" | "usage" | "symbols" | "importedAt">;

/** The old module, with what leaves it. */
export interface SplitModule {
  source: ParsedSource;
  spans: readonly Span[];
  moved: ReadonlySet<string>;
  top: ReadonlyMap<string, readonly BindingFact[]>;
  /** Its uses of outer names, without those that the compiler erases. */
  names: readonly UsedName[];
  /** The statements that run as it loads and define nothing: calls, assignments to members, and bare imports. */
  effects: readonly SyntaxNode[];
  isDeferred(at: number): boolean;
}

/** `table` in `table.set(key, 1)`, `table[key] = 1` and `@table.register`. */
export function holderOf(node: SyntaxNode): string | undefined {
  const [name, next] = tokensOf(node).filter(({ text }) => text !== "@");
  return next?.text === "." || next?.text === "[" ? name?.text : undefined;
}

/** These statements, each with those right below it that are part of it, as `Button.displayName = "Button"` is. */
export function withTrailers(
  source: ParsedSource,
  statements: readonly SyntaxNode[],
  isTrailer: (node: SyntaxNode, above: SyntaxNode) => boolean,
): SyntaxNode[] {
  const all = partsOf(source.root);
  const taken = new Set(statements);
  for (const [index, node] of all.entries()) {
    const [above, below] = [all[index - 1], all[index + 1]];
    if (above && taken.has(above) && isTrailer(node, above) && (!below || below.start >= withComments(node).end))
      taken.add(node);
  }
  return all.filter((node) => taken.has(node));
}

export class Loading {
  /** The effects that stay, and that only those who load the old module would get. */
  readonly effects: SyntaxNode[];
  readonly #split: SplitModule;

  constructor(split: SplitModule) {
    const { source, spans, moved, top, names } = split;
    this.#split = split;
    const declared = new Set(top.keys()).difference(
      new Set(names.flatMap(({ name, importedAt }) => (importedAt === undefined ? [] : [name]))),
    );
    const stays = (name = ""): boolean => declared.has(name) && !moved.has(name);
    const decorators = names
      .filter(({ name, at }) => moved.has(name) && !split.isDeferred(at))
      .flatMap(({ at }) => nodesAt(source.root, at).filter((node) => node.kind === "decorator"))
      .filter((node) => moved.has(holderOf(node) ?? ""));
    // What works on a definition that stays is for the users of that one.
    const left = [...split.effects, ...decorators].filter(
      (node) => !isWithin(spans, node.start) && !stays(holderOf(node)),
    );
    const importsOldModule = names.some(({ name, at }) => isWithin(spans, at) && stays(name));
    this.effects = importsOldModule ? [] : left;
  }

  #eagerNames(): UsedName[] {
    const { names, spans, moved, isDeferred } = this.#split;
    return names.filter(({ name, at }) => isWithin(spans, at) && !moved.has(name) && !isDeferred(at));
  }

  /** After `load_dotenv()`, the value of `KEY = environ["KEY"]` depends on the order, which imports would turn round. */
  checkOrder(isValue: (at: number) => boolean): void {
    const { source } = this.#split;
    const effect = this.effects.find(({ kind }) => kind === "expression_statement");
    const later = effect && this.#eagerNames().find(({ at }) => at > effect.start && isValue(at));
    if (!later) return;
    throw cannotMove(
      `${placeOf(source, later.at)} would no longer run after ${placeOf(source, effect.start)}`,
      "If the order does not matter, put the definition above that line first",
    );
  }

  /** The names that the moved code calls, or is decorated with, as it loads. */
  calledNames(): UsedName[] {
    const isCalled = ({ at }: UsedName): boolean =>
      nodesAt(this.#split.source.root, at).some(
        ({ kind, start }) => (kind.startsWith("call") && start === at) || (kind === "decorator" && start === at - 1),
      );
    return this.#eagerNames().filter(isCalled);
  }

  /** Whether the program has no other cause to load the new module, as with a handler that a decorator registers. */
  isOnlyLoader(references: readonly Reference[]): boolean {
    const { path } = this.#split.source;
    const isUser = ({ file, confidence }: Reference): boolean =>
      confidence !== "uncertain" && file !== path && !isTestFile(file);
    return !isTestFile(path) && !references.some(isUser);
  }

  /** Shows why some importers were left as they are. */
  showEffects(move: Move): void {
    const reason = "runs as the old module loads, so importers that would miss it still go through that module";
    for (const { start: at } of this.effects.slice(0, 3))
      move.checks.push({ path: this.#split.source.path, at, reason });
  }

  /** For a destination that has the names by an import, and cannot keep it. */
  wouldMissEffects(destination: ParsedSource, at: number): KerfError {
    const place = placeOf(this.#split.source, this.effects[0]?.start ?? 0);
    return cannotMove(
      `without its import at ${placeOf(destination, at)}, the destination would no longer run ${place}`,
      "Move that statement there first, or choose another destination",
    );
  }
}
