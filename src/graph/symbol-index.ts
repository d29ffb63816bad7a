/** Symbols as nodes, whether or not an outline has them: the bindings behind each, its family, and its rivals for a name. */
import { formatAddress, formatSegment } from "../model/address.ts";
import type { GraphNode, Reference } from "../model/graph.ts";
import { bareName } from "../model/occurrences.ts";
import { isUnfit } from "../resolve/calls.ts";
import { counterpartsOf } from "../resolve/counterparts.ts";
import { denotationOfValue } from "../resolve/denotation.ts";
import {
  familyOf,
  fellowParameters,
  hidesMembers,
  outsideBasesOf,
  rivalsOf,
  type OutsideBase,
} from "../resolve/family.ts";
import { handoverToOutside } from "../resolve/handovers.ts";
import { containerOf } from "../resolve/hierarchy.ts";
import { memberOf } from "../resolve/members.ts";
import { bindingOf, nodeOf, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { definitionsBehind, isMember, symbolOf } from "../resolve/symbols.ts";
import { placeAt } from "../resolve/values.ts";
import type { Leads } from "./leads.ts";
import type { Loader } from "./loader.ts";
import type { OccurrenceIndex } from "./occurrence-index.ts";

/** The symbols that must keep one name: overloads, overrides, implementations and what they override. */
export interface Family {
  members: GraphNode[];
  /** For a parameter, its namesakes in the family of its function. */
  parameters: GraphNode[];
}

/** Where something is declared that has a name already. */
export interface Rival {
  file: string;
  line: number;
}

function rivalAt({ file, line }: Binding): Rival {
  return { file: file.path, line };
}

/** What a node stands for. `asked` are the bindings that it was made from. */
export interface NodeSymbols {
  asked: readonly Binding[];
  symbols: Binding[];
}

export class SymbolIndex {
  readonly #resolver: Resolver;
  readonly #loader: Loader;
  readonly #leads: Leads;
  readonly #occurrences: OccurrenceIndex;
  /** For the symbols that have no line in an outline. */
  readonly #nodes = new Map<Binding, GraphNode>();
  readonly #bindings = new Map<GraphNode, readonly Binding[]>();

  constructor(resolver: Resolver, loader: Loader, leads: Leads, occurrences: OccurrenceIndex) {
    this.#resolver = resolver;
    this.#loader = loader;
    this.#leads = leads;
    this.#occurrences = occurrences;
  }

  /** A member of a named type has that type's address and its own name. Anything else is addressed by its place. */
  nodeFor(binding: Binding): GraphNode {
    const own = nodeOf(binding);
    if (own) return own;
    const { file, name, line, kind } = binding;
    const container = isMember(binding) ? containerOf(this.#resolver, binding) : undefined;
    const holder = container && bindingOf(container);
    const type = holder?.file === file && container?.kind === "type" ? nodeOf(holder) : undefined;
    const at = Math.max(binding.at, this.#occurrences.textOf(file.path).indexOf(name, binding.at));
    const place = formatAddress(file.path, `${line}:${this.#occurrences.linesOf(file.path).columnAt(at)}`);
    const parent = type ?? file.nodeAt(binding.at);
    // The node stays one object, and is filled in again, since its type may be in a file that has been parsed since.
    const node = this.#nodes.getOrInsert(binding, {} as GraphNode);
    this.#bindings.getOrInsert(node, [binding]);
    return Object.assign(node, {
      id: type ? `${type.id}.${formatSegment({ name })}` : place,
      kind: kind === "parameter" || kind === "import" ? "variable" : kind === "type_parameter" ? "type" : kind,
      name,
      file: file.path,
      startLine: line,
      endLine: line,
      parent,
      test: parent.test,
    } satisfies GraphNode);
  }

  /** One name may bind several things at once, as `private size` in a constructor binds a parameter and a field. */
  symbolsOf(node: GraphNode): NodeSymbols {
    const r = this.#resolver;
    const file = this.#loader.file(node.file);
    const own = this.#bindings.get(node) ?? file?.bindingsOf(node).filter(({ derived }) => !derived) ?? [];
    const [text, word] = [this.#occurrences.textOf(node.file), bareName(node.name)];
    const placeOf = ({ at }: Binding): number => text.indexOf(word, at);
    const places = new Set(own.map(placeOf).filter((place) => place >= 0));
    const isAtPlace = (each: Binding): boolean =>
      bareName(each.name) === word && places.has(placeOf(each)) && placeOf(each) - each.at <= 1;
    const offsets = new Set([...own.map(({ at }) => at), ...[...places].flatMap((place) => [place - 1, place])]);
    const near = file?.bindings.where("at", (at) => offsets.has(at)) ?? [];
    const asked = near.filter((each) => own.includes(each) || isAtPlace(each));
    const symbols = asked.flatMap((binding) => definitionsBehind(r, binding)).map((binding) => symbolOf(r, binding));
    return { asked, symbols: [...new Set(symbols)] };
  }

  #nodesFor(bindings: readonly Binding[]): GraphNode[] {
    return [...new Set(bindings.map((binding) => this.nodeFor(binding)))];
  }

  familyOf(node: GraphNode): Family {
    const { symbols } = this.symbolsOf(node);
    return {
      members: this.#nodesFor(familyOf(this.#resolver, symbols)),
      parameters: this.#nodesFor(symbols.flatMap((symbol) => fellowParameters(this.#resolver, symbol))),
    };
  }

  counterparts(nodes: readonly GraphNode[]): GraphNode[] {
    const symbols = nodes.flatMap((node) => this.symbolsOf(node).symbols);
    return this.#nodesFor(counterpartsOf(this.#resolver, symbols));
  }

  handoverToOutside(nodes: readonly GraphNode[]): Pick<Reference, "file" | "line"> | undefined {
    const symbols = nodes.flatMap((node) => this.symbolsOf(node).symbols);
    const [file, call] = handoverToOutside(this.#resolver, symbols) ?? [];
    return file && call && { file: file.path, line: call.line };
  }

  outsideBases(node: GraphNode, name: string): OutsideBase[] {
    return this.symbolsOf(node).symbols.flatMap((symbol) => outsideBasesOf(this.#resolver, symbol, name));
  }

  hidesMembers(node: GraphNode): boolean {
    return this.symbolsOf(node).symbols.some((symbol) => hidesMembers(this.#resolver, symbol));
  }

  isUnfitCall(node: GraphNode, path: string, line: number): boolean {
    const [file, { symbols }] = [this.#loader.file(path), this.symbolsOf(node)];
    const calls = file?.calls.where("line", (each) => each === line) ?? [];
    return (
      file !== undefined && calls.some((call) => symbols.some((each) => isUnfit(this.#resolver, call, file, each)))
    );
  }

  rivals(nodes: readonly GraphNode[], name: string): Rival[] {
    const symbols = nodes.flatMap((node) => this.symbolsOf(node).symbols);
    return symbols.flatMap((symbol) => rivalsOf(this.#resolver, symbol, name)).map(rivalAt);
  }

  /** The files, and those that hand on all that they export. */
  #withBarrels(files: readonly ParsedFile[]): Set<ParsedFile> {
    const found = new Set(files);
    for (const file of found) {
      const takesAll = (other: ParsedFile): boolean =>
        other.exported("*").some(({ expr, at }) => {
          const module = this.#resolver.value(expr, placeAt(other, at));
          return module.is === "module" && module.file === file;
        });
      if (file.facts.exports.length > 0)
        for (const other of this.#loader.files(this.#leads.importers(file)).filter(takesAll)) found.add(other);
    }
    return found;
  }

  moduleRivals(paths: readonly string[], from: string, name: string): Rival[] {
    const r = this.#resolver;
    const files = this.#loader.files(paths);
    const imports = files.flatMap((file) => file.bindingsNamed(from).filter(({ kind }) => kind === "import"));
    const exporters = this.#withBarrels(files.filter((file) => file.exported(from).length > 0));
    const exported = [...exporters].flatMap((file) => {
      const [old, taken] = [from, name].map((each) => {
        return denotationOfValue(r, memberOf(r, { is: "module", file }, each, "value", file), "value").symbols;
      });
      return taken?.filter((symbol) => !old?.includes(symbol)) ?? [];
    });
    return [...imports.flatMap((binding) => rivalsOf(r, binding, name)), ...exported].map(rivalAt);
  }
}
