/** Turns what a user typed into a symbol, which need not be in an outline: a field that is only assigned, a local, an outside name. */
import type { Located } from "../host/fs/addresses.ts";
import { formatAddress, parseSymbol } from "../model/address.ts";
import { KerfError } from "../model/errors.ts";
import type { GraphNode } from "../model/graph.ts";
import { ambiguousSymbol, withoutLesser } from "../model/symbols.ts";
import { containerOf } from "../resolve/hierarchy.ts";
import { bindingOf, nodeOf, scopeOf, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { isMember, symbolOf } from "../resolve/symbols.ts";
import { splitLines } from "../text/strings.ts";
import type { Finder, OtherSymbols } from "./find.ts";
import type { OccurrenceIndex } from "./occurrence-index.ts";
import type { ReferenceIndex } from "./reference-index.ts";
import type { SymbolIndex } from "./symbol-index.ts";

interface Indexes {
  occurrences: OccurrenceIndex;
  symbols: SymbolIndex;
  references: ReferenceIndex;
}

/** The names of what holds a binding, outermost first: its type, or else the definitions and the literals around it. */
function holderNames(r: Resolver, binding: Binding): string[] {
  const container = isMember(binding) ? containerOf(r, binding) : undefined;
  const holder = container && bindingOf(container);
  if (holder && !nodeOf(holder)) return [...holderNames(r, holder), holder.name];
  const { definition } = (holder && nodeOf(holder)) ?? binding.file.nodeAt(binding.at);
  return parseSymbol(definition?.symbol ?? "").map(({ name }) => name);
}

function outsideNode(id: string): GraphNode {
  return {
    id,
    kind: "function",
    name: id.slice(id.lastIndexOf(".") + 1),
    file: "",
    startLine: 0,
    endLine: 0,
    test: false,
  };
}

export function otherSymbols(
  { sources, loader }: Finder,
  r: Resolver,
  { occurrences, symbols, references }: Indexes,
): OtherSymbols {
  /** A bare name in the whole project means only a type's field: a local of that name is seldom what is asked for. */
  const unlisted = (files: readonly ParsedFile[], names: readonly string[], fieldsOnly: boolean): GraphNode[] => {
    const isField = (binding: Binding): boolean => isMember(binding) && containerOf(r, binding)?.kind === "type";
    const bindings = files.flatMap((file) =>
      file.bindingsNamed(names.at(-1) ?? "").filter((binding) => {
        if (binding.kind === "import" || binding.narrows || binding.assigns) return false;
        const written = [...holderNames(r, binding), binding.name];
        return (!fieldsOnly || isField(binding)) && names.every((name, at) => name === written.at(at - names.length));
      }),
    );
    const kept = withoutLesser(bindings, (binding) => !isField(binding));
    const outermost = withoutLesser(kept, (binding) => scopeOf(binding)?.kind === "object");
    const nodes = outermost.map((binding) => symbols.nodeFor(symbolOf(r, binding)));
    // A record's component is a field and a method at one address.
    return [...new Map(nodes.toReversed().map((node) => [node.id, node])).values()].reverse();
  };
  return {
    async at({ path, selector }: Located) {
      if (selector?.kind !== "lines" || selector.column === undefined) return undefined;
      const { column, range } = selector;
      const line = splitLines(sources.file(path)?.text ?? "")[range.start - 1] ?? "";
      const offset = occurrences.linesOf(path).startOf(range.start) + column - 1;
      const found =
        column >= 1 && column <= line.length ? await loader.settle(() => references.symbolAt(path, offset)) : undefined;
      if (found) return typeof found === "string" ? outsideNode(found) : found;
      const place = formatAddress(path, `${range.start}:${column}`);
      throw new KerfError("symbol_not_found", `no name that kerf can bind stands at ${place}`, {
        hint: "Give the place of its definition; lines and columns count from 1",
        lines: [`${range.start}:${line.slice(0, 200)}`],
      });
    },
    async named(symbol, path) {
      const names = parseSymbol(symbol).map(({ name }) => name);
      const paths = path === undefined ? loader.holders.of(names.at(-1) ?? "") : [path];
      const found = await loader.settle(() => unlisted(loader.files(paths), names, !path && names.length === 1));
      if (found.length > 1) {
        const candidates = found.map(({ id, file, name, startLine, endLine }) => {
          const signature = splitLines(sources.file(file)?.text ?? "")[startLine - 1]?.trim() ?? "";
          return { id, definition: { name, signature, startLine, endLine } };
        });
        throw ambiguousSymbol(symbol, candidates);
      }
      if (found[0] || path !== undefined) return found[0];
      const dotted = symbol.replace(/::|[:/]/g, ".");
      return (await loader.settle(() => references.outsideReferences(dotted))).length > 0
        ? outsideNode(dotted)
        : undefined;
    },
  };
}
