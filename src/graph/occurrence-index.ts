/** Where a name stands in a file, and what it denotes there. */
import type { Sources } from "../index/sources.ts";
import { lastName } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { isCallable } from "../model/outline.ts";
import { bareName, firstWordOf, withoutSetterSign, type Occurrence } from "../model/occurrences.ts";
import { denotationOf, type Sighting } from "../resolve/denotation.ts";
import { isLocal, scopeOf, type Binding, type ParsedFile, type Scope } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { isInLiteral } from "../resolve/symbols.ts";
import { LineIndex } from "../text/line-index.ts";
import { wordOffsets, wordsIn } from "../text/words.ts";
import type { Loader } from "./loader.ts";

const MEMBER_ACCESS = /^\??\.\w/;

/** Whether it is prose, or a word that no rule explains. */
export function isText({ usage }: Occurrence): boolean {
  return usage === "text" || usage === "mention";
}

export class OccurrenceIndex {
  readonly #resolver: Resolver;
  readonly #loader: Loader;
  readonly #sources: Sources;
  readonly #lines = new Map<string, LineIndex>();

  constructor(resolver: Resolver, loader: Loader, sources: Sources) {
    this.#resolver = resolver;
    this.#loader = loader;
    this.#sources = sources;
  }

  textOf(path: string): string {
    return this.#sources.file(path)?.text ?? "";
  }

  linesOf(path: string): LineIndex {
    return this.#lines.getOrInsertComputed(path, () => new LineIndex(this.textOf(path)));
  }

  /** The occurrences of a name in a file, and those words of the text that spell it. */
  named(path: string, name: string): Occurrence[] | undefined {
    const word = firstWordOf(name);
    const [text, written] = [this.textOf(path), withoutSetterSign(name.slice(name.indexOf(word)))];
    return this.#loader.occurrences(path, word)?.flatMap((each) => {
      // The table has only the word of a name such as `admin?`.
      if (isText(each)) return text.startsWith(written, each.at) ? { ...each, name: written } : [];
      return each.name === (each.keywordOf === undefined ? name : bareName(name)) ? each : [];
    });
  }

  /** `named`, less the ends of calls, where a file's facts show that the name is only called, or declares a function. */
  inFacts(path: string, name: string): Occurrence[] | undefined {
    const file = this.#loader.file(path);
    if (!file || file.language.syntax.template) return undefined;
    const stated = [
      ...file.calls.rowsMentioning([name], ["callee"]).flatMap((call) => {
        const { callee, line, macro } = file.calls.get(call) as Call;
        return lastName(callee) === name && !macro
          ? { line, usage: "call" as const, call, expr: callee === name ? undefined : callee }
          : [];
      }),
      ...file.bindings.rowsMentioning([name], ["name"]).flatMap((binding) => {
        const each = file.bindings.get(binding) as Binding;
        return each.name === name && isCallable(each.kind) && !each.derived && !isInLiteral(each)
          ? { line: each.line, usage: "definition" as const, binding }
          : [];
      }),
    ];
    const byLine = new Map(stated.map(({ line, ...occurrence }) => [line, occurrence]));
    const offsets = wordOffsets(this.textOf(path), name).toArray();
    const found = offsets.flatMap((at) => {
      const occurrence = byLine.get(this.linesOf(path).lineAt(at));
      byLine.delete(this.linesOf(path).lineAt(at));
      return occurrence ? { name, at, ...occurrence } : [];
    });
    return found.length > 0 && found.length === offsets.length && found.length === stated.length ? found : undefined;
  }

  /** An occurrence with what it denotes. */
  sighting(occurrence: Occurrence, file: ParsedFile): Sighting {
    const denotation = denotationOf(this.#resolver, occurrence, file);
    const binding = denotation.open ? file.bindings.get(occurrence.binding) : undefined;
    const isClosed = binding !== undefined && isInLiteral(binding) && this.#isOnlyLookedInto(scopeOf(binding) as Scope);
    return { occurrence, file, denotation: isClosed ? { ...denotation, open: false } : denotation };
  }

  /** Whether a local variable without a type holds an object, and is only asked for members, so that no type gets it. */
  #isOnlyLookedInto({ file, context, start, end }: Scope): boolean {
    const holder = context?.as === "binding" && !context.within ? file.bindings.get(context.index) : undefined;
    if (holder?.kind !== "variable" || holder.type !== undefined || holder.assigns || !isLocal(holder)) return false;
    const [text, reach] = [this.textOf(file.path), scopeOf(holder) as Scope];
    // A method can hand on its own object.
    if (wordsIn(text.slice(start, end)).includes(file.language.syntax.self ?? "")) return false;
    return (this.named(file.path, holder.name) ?? []).every(({ name, at, usage }) => {
      const isUse = usage !== "mention" && at !== holder.at && reach.start <= at && at < reach.end;
      return !isUse || MEMBER_ACCESS.test(text.slice(at + name.length, at + name.length + 3));
    });
  }
}
