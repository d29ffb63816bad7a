/** From a symbol to the occurrences in the graph's files that are, or may be, its uses; and from an occurrence to its symbols. */
import type { Sources } from "../index/sources.ts";
import { isBundle } from "../languages/classify.ts";
import { indexIn, lastName, opOf, specifierOf, unpackAs } from "../model/expr.ts";
import { outermostLiteral } from "../model/facts.ts";
import { CONFIDENCES, type GraphNode, type Reference, type ResolvedEdge } from "../model/graph.ts";
import { bareName, firstWordOf, type Occurrence } from "../model/occurrences.ts";
import { isCallable, type Span } from "../model/outline.ts";
import { constructorsRunBy } from "../resolve/calls.ts";
import { denotationOfValue, outsideName, type Sighting } from "../resolve/denotation.ts";
import { ancestorScopes, containerOf, inherits } from "../resolve/hierarchy.ts";
import { outsideMemberNames } from "../resolve/outside-members.ts";
import {
  bindingOf,
  bodyOf,
  ignoresCase,
  isLocal,
  nodeOf,
  parentOf,
  scopeOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { callerAt } from "../resolve/sites.ts";
import { substitutedMembers } from "../resolve/substitutes.ts";
import { isDefaultExport, isInLiteral, isMember, symbolOf } from "../resolve/symbols.ts";
import { isAlias } from "../resolve/targets.ts";
import { namesakesAt, verdictOn, type UseKind } from "../resolve/uses.ts";
import { optionsOf, placeAt, WANTS, type Value } from "../resolve/values.ts";
import { endOfLine, startOfLine } from "../text/offsets.ts";
import { wordMatches } from "../text/words.ts";
import type { OutOfReach } from "./holders.ts";
import type { Leads } from "./leads.ts";
import type { Loader } from "./loader.ts";
import { isText, type OccurrenceIndex } from "./occurrence-index.ts";
import type { NodeSymbols, SymbolIndex } from "./symbol-index.ts";

export interface BoundReferences {
  references: Reference[];
  /** The files in which each word of the name has been judged. */
  judged: Set<string>;
  /** No other file can name it. */
  confined: boolean;
  /** The files that are proven unable to name it, where that is not all others. */
  isOutOfReach?: OutOfReach;
  /** Calls of its name that are proven to leave the project. */
  outsideCalls: number;
}

export interface ReferenceOptions {
  /** Only the line of each reference is wanted, and not where its call ends. That spares many files a second parse. */
  byLine?: boolean;
  /** Of a method in a literal that is an argument, leaves out the same key in other arguments. Such a key cannot run it. */
  withoutPeers?: boolean;
}

/** A name that stands in a file, with what it denotes. */
export interface NameInFile extends Pick<Occurrence, "name" | "at" | "usage" | "shorthand"> {
  /** It is written without a holder: `a`, and not `b`, in `a.b`. */
  isBare: boolean;
  symbols: GraphNode[];
  /** Where the import stands that gives the file this name. */
  importedAt?: number;
  /** It may mean something that is neither among `symbols` nor proven to lie outside the project. */
  unbound: boolean;
  /** Its symbols are prototypes that nothing in the project defines. */
  declaredOnly: boolean;
  /** It may mean something that is proven to lie outside the project. */
  outside: boolean;
  /** If it seems to be inherited from outside the project: the project's types that it is inherited through. */
  heirs: GraphNode[];
  /** It assigns to a member that a literal has from a spread, which copies only the value. */
  writesCopy: boolean;
  /** It is the keyword of an argument. */
  isKeyword: boolean;
  /** It is the new name in an import or an export: `b` in `a as b`. */
  isAlias: boolean;
  /** The key of a literal that it declares. */
  key?: GraphNode;
}

const KEY_END = /^["']? ?(?::(?!:)|=>)/;
const VIA_ORDER = [undefined, "dispatch", "name", "text"];

function rank({ confidence, via, role }: UseKind): number {
  return CONFIDENCES.indexOf(confidence) * 10 + VIA_ORDER.indexOf(via) - Number(role === "definition") * 100;
}

/** A key beside a spread may take the place of another. */
function isKeyOfArgument(key: Binding): boolean {
  return (
    isInLiteral(key) && !scopeOf(key)?.bases && outermostLiteral(scopeOf(key), parentOf)?.context?.as === "argument"
  );
}

/** What a use may mean where types do not bind. */
export interface MembersAtUse {
  /** All the members, if a value of another type is seen to take the place of the inferred receiver; else none. */
  tied: GraphNode[];
  /** Those of other types, if the receiver may also be a value of no known type. */
  namesakes: GraphNode[];
}

export class ReferenceIndex {
  readonly #resolver: Resolver;
  readonly #loader: Loader;
  readonly #sources: Sources;
  readonly #leads: Leads;
  readonly #occurrences: OccurrenceIndex;
  readonly #symbols: SymbolIndex;

  constructor(
    resolver: Resolver,
    loader: Loader,
    sources: Sources,
    leads: Leads,
    occurrences: OccurrenceIndex,
    symbols: SymbolIndex,
  ) {
    this.#resolver = resolver;
    this.#loader = loader;
    this.#sources = sources;
    this.#leads = leads;
    this.#occurrences = occurrences;
    this.#symbols = symbols;
  }

  #reference(file: ParsedFile, occurrence: Occurrence, verdict: UseKind): Reference {
    const { at, name, end, shorthand } = occurrence;
    const lines = this.#occurrences.linesOf(file.path);
    const written = this.#occurrences.textOf(file.path).startsWith(name, at) ? name : name.slice(0, -1);
    return {
      file: file.path,
      name: written,
      start: at,
      end: end ?? at + written.length,
      line: lines.lineAt(at),
      column: lines.columnAt(at),
      endLine: lines.lineAt(end ?? at),
      source: verdict.role === "call" ? callerAt(file, at) : file.nodeAt(at),
      shorthand,
      ...verdict,
    };
  }

  /** The part of its own file to which a symbol is confined, if it is. */
  #confinement(symbol: Binding): Span | undefined {
    const { file, kind } = symbol;
    const scope = scopeOf(symbol);
    if (!scope || isMember(symbol)) return undefined;
    const callee = kind === "parameter" && isLocal(symbol) ? bindingOf(scope) : undefined;
    // The doc comment and the decorators of a function may name its parameters.
    const header = callee && nodeOf(callee)?.definition;
    if (header) return { start: Math.min(header.start, scope.start), end: scope.end };
    if (isLocal(symbol) || kind === "type_parameter") {
      if (scope.index === 0) return undefined;
      // A loop's variable or a pattern's is declared outside the body in which it holds.
      const at = this.#occurrences.textOf(file.path).indexOf(symbol.name, symbol.at);
      return { start: Math.min(scope.start, symbol.at), end: Math.max(scope.end, at + 1) };
    }
    const { exports, imports } = file.facts;
    if (file.language.traits.visibility !== "exports" || scope.index > 0) return undefined;
    const isExported = exports.some(({ name, expr, at }) => {
      if (name === "=" || lastName(expr) === symbol.name || name === symbol.name) return true;
      const own = file.bindings.get(indexIn(expr, "binding"));
      if (own?.definition !== undefined && !isAlias(own.value)) return own.name === symbol.name;
      return WANTS.some((want) => this.#leadsTo(this.#resolver.reference(expr, placeAt(file, at), want), [symbol]));
    });
    // A file that neither imports nor exports is a script, whose names are global.
    return isExported || exports.length + imports.length === 0 ? undefined : scope;
  }

  #leadsTo(value: Value, symbols: readonly Binding[]): boolean {
    return WANTS.some((want) =>
      denotationOfValue(this.#resolver, value, want).symbols.some((each) => symbols.includes(each)),
    );
  }

  /** For each file, the names that may lead to some bindings. */
  #namesFor(goals: readonly Binding[], home: ParsedFile): Map<ParsedFile, Set<string>> {
    return this.#leads.toward(goals, home, (value) => this.#leadsTo(value, goals));
  }

  /** A type and, where constructors are inherited, those of its subtypes that pass a test. */
  #withSubtypes(type: Binding, isWanted: (subtype: Scope) => boolean): Binding[] {
    const types = new Set([type]);
    for (const base of type.file.language.traits.constructorsApart ? [] : types) {
      const body = bodyOf(base);
      for (const { scopes } of this.#namesFor([base], base.file).keys())
        for (const scope of scopes.where("bases", Boolean)) {
          const subtype = body && inherits(this.#resolver, scope, body) ? bindingOf(scope) : undefined;
          if (subtype && isWanted(scope)) types.add(subtype);
        }
    }
    return [...types];
  }

  /**
   * A constructor runs under the names of its type and of the subtypes that inherit it. A parameter is named by the calls
   * of its function, which any subtype's constructor may hand on.
   */
  #calledAs(symbol: Binding): Binding[] {
    const scope = symbol.kind === "parameter" ? scopeOf(symbol) : undefined;
    const called = scope ? bindingOf(scope) : symbol;
    const container = called?.constructs ? containerOf(this.#resolver, called) : undefined;
    const type = container && bindingOf(container);
    if (!type) return scope && called ? [called] : [];
    const runsIt = (subtype: Scope): boolean => constructorsRunBy(this.#resolver, subtype).includes(symbol);
    return this.#withSubtypes(type, scope ? () => true : runsIt);
  }

  /** Whether a word is a key in a file that spreads a dictionary into a parameter's function, or hands that on. */
  #mayBeSpreadInto(symbol: Binding, { usage, at, name }: Occurrence, { path, facts, language }: ParsedFile): boolean {
    const { dynamic, structural } = language.traits;
    if (usage !== "text" || symbol.kind !== "parameter" || !dynamic || structural) return false;
    if (!KEY_END.test(this.#occurrences.textOf(path).slice(at + name.length, at + name.length + 4))) return false;
    const callees = this.#calledAs(symbol).map((each) => each.name);
    const spread = facts.calls.filter(({ args }) => args?.some((each) => opOf(each) === "spread"));
    return [...spread.map(({ callee }) => callee), ...facts.uses.map(({ expr }) => expr)].some((expr) =>
      callees.includes(lastName(expr) ?? ""),
    );
  }

  /** For each file to look into, the names to look for. */
  #searched(
    { symbols }: NodeSymbols,
    name: string,
    confined: boolean,
    isOutOfReach?: OutOfReach,
  ): Map<string, Set<string>> {
    const [first] = symbols as [Binding];
    const searched = new Map<string, Set<string>>();
    const add = (path: string, each: string): void => void searched.getOrInsert(path, new Set()).add(each);
    const names = new Set([
      name,
      ...symbols.map((each) => each.name).filter((each) => bareName(each) === bareName(name)),
    ]);
    for (const { file } of symbols) for (const each of names) add(file.path, each);
    const callees = this.#calledAs(first);
    const holders =
      isDefaultExport(first) || (confined && callees.length === 0)
        ? []
        : this.#loader.holders.of(first.kind === "parameter" ? bareName(name) : name, isOutOfReach);
    const calledAs = confined ? [...this.#namesFor(callees, first.file).values()].flatMap((each) => [...each]) : [];
    const words = new Set([...callees.map((each) => each.name), ...calledAs]);
    const callers = new Set(confined ? [...words].flatMap((word) => this.#sources.holding(word)) : holders);
    for (const path of holders)
      if (callers.has(path) && !isBundle(() => this.#occurrences.textOf(path), this.#sources.languageOf(path) ?? ""))
        for (const each of names) add(path, each);
    const short = first.file.hooks.shortName?.(first);
    if (short) for (const path of this.#sources.holding(short)) add(path, short);
    for (const [written, paths] of ignoresCase(first) ? this.#sources.otherCases(name) : [])
      for (const path of paths) for (const each of [name, written]) add(path, each);
    const goals = first.constructs && callees.length > 0 ? callees : symbols;
    if (confined || (isMember(first) && goals === symbols && !first.static)) return searched;
    for (const [file, names] of this.#namesFor(goals, first.file))
      for (const each of names) if (/\w/.test(each)) add(file.path, each);
    return searched;
  }

  #verdict(sighting: Sighting, { asked, symbols }: NodeSymbols): UseKind | undefined {
    const binding = sighting.file.bindings.get(sighting.occurrence.binding);
    if (binding && asked.includes(binding)) return { role: "definition", confidence: "certain" };
    const verdicts = symbols.flatMap((symbol) => verdictOn(this.#resolver, sighting, symbol) ?? []);
    return verdicts.sort((a, b) => rank(a) - rank(b))[0];
  }

  /** The surest reference at each place, in order. A name with a sigil and the same word without it are one place. */
  #once(references: readonly Reference[]): Reference[] {
    const best = references.toSorted((a, b) => a.start - b.start || rank(a) - rank(b));
    const endOf = ({ start, name }: Reference): number => start + name.length;
    return best.filter((each, index) => {
      const previous = best[index - 1];
      return !previous || (previous.start !== each.start && endOf(previous) !== endOf(each));
    });
  }

  /** The uses of the methods that are made for a field, as Lombok makes `getName()`, as reads and writes of the field. */
  accessorUses(field: GraphNode): Reference[] {
    const accessors = this.#loader
      .file(field.file)
      ?.bindings.where("derived", Boolean)
      .filter((each) => nodeOf(each) === field);
    return (accessors ?? []).flatMap((accessor) =>
      this.referencesTo({ ...field, name: accessor.name }, {}, { asked: [], symbols: [accessor] })
        .references.filter(({ role }) => role === "call" || role === "read")
        .map((use): Reference => ({ ...use, role: accessor.derived === "getter" ? "read" : "write" })),
    );
  }

  referencesTo(
    node: GraphNode,
    { byLine, withoutPeers }: ReferenceOptions = {},
    subject = this.#symbols.symbolsOf(node),
  ): BoundReferences {
    const found: BoundReferences = { references: [], judged: new Set(), confined: true, outsideCalls: 0 };
    if (node.file === "") return { ...found, references: this.outsideReferences(node.id) };
    const [first] = subject.symbols;
    // A key in a data file binds no name, and is left to the text search.
    if (!first) return { ...found, confined: this.#loader.file(node.file)?.language.scanner === undefined };
    // No use binds to a namespace that is opened by a path, as in `namespace a::b`, so its words are left to the text search.
    if (first.kind === "namespace" && first.name.includes("::")) return { ...found, confined: false };
    const spans = subject.symbols.map((symbol) => this.#confinement(symbol));
    const span = spans.includes(undefined) ? undefined : spans[0];
    found.confined = span !== undefined || isDefaultExport(first);
    found.isOutOfReach = this.#loader.declarers.outOfReachOf(subject.symbols);
    const hasPeers = withoutPeers === true && isCallable(node.kind) && subject.asked.some(isKeyOfArgument);
    const isPeer = (key: Binding | undefined): boolean => hasPeers && key !== undefined && isKeyOfArgument(key);
    for (const [path, names] of this.#searched(subject, node.name, span !== undefined, found.isOutOfReach)) {
      const occurrences = [...names].map(
        (name) => (byLine ? this.#occurrences.inFacts(path, name) : undefined) ?? this.#occurrences.named(path, name),
      );
      const file = this.#loader.file(path);
      if (!file || occurrences.includes(undefined)) continue;
      found.judged.add(path);
      const own = [...names].flatMap((name, index) => {
        const isInReach = (each: Occurrence): boolean =>
          !span ||
          each.keywordOf !== undefined ||
          (file === first.file && span.start <= each.at && each.at < span.end) ||
          this.#mayBeSpreadInto(first, each, file);
        const wanted = occurrences[index]?.filter(
          (each) => isInReach(each) && !isPeer(file.bindings.get(each.binding)),
        );
        return this.#inFile(file, wanted ?? [], subject, name === node.name, found);
      });
      for (const reference of this.#once(own)) found.references.push(reference);
    }
    return found;
  }

  /** Under another name than the symbol's own, text counts only in a file that is seen to use that name for it. */
  #inFile(
    file: ParsedFile,
    occurrences: readonly Occurrence[],
    subject: NodeSymbols,
    isOwnName: boolean,
    found: BoundReferences,
  ): Reference[] {
    const bound: Reference[] = [];
    const text: Reference[] = [];
    for (const occurrence of occurrences) {
      if (isText(occurrence)) {
        const role = occurrence.usage === "text" ? "read" : "mention";
        text.push(this.#reference(file, occurrence, { role, confidence: "uncertain", via: "text" }));
        continue;
      }
      const sighting = this.#occurrences.sighting(occurrence, file);
      const verdict = this.#verdict(sighting, subject);
      if (verdict) bound.push(this.#reference(file, occurrence, verdict));
      else if (isOwnName && occurrence.usage === "call" && sighting.denotation.outside) found.outsideCalls++;
    }
    return isOwnName || bound.some(({ role }) => role === "import") ? [...bound, ...text] : bound;
  }

  /** The uses of a name from outside the project, such as `hmac.compare_digest` or `cursor.execute`. */
  outsideReferences(dotted: string): Reference[] {
    const name = dotted.slice(dotted.lastIndexOf(".") + 1);
    const isIt = (written: string | undefined): boolean => `.${written}`.replace(/[:/]/g, ".").endsWith(`.${dotted}`);
    return this.#loader.holders.of(name).flatMap((path) => {
      const [own, file] = [this.#occurrences.named(path, name), this.#loader.file(path)];
      if (!file || !own) return [];
      const aliases = file.bindings
        .all()
        .filter(
          (each) =>
            each.name !== name && each.value && isIt(outsideName(this.#resolver, each.value, placeAt(file, each.at))),
        );
      const occurrences = [...own, ...aliases.flatMap((alias) => this.#occurrences.named(path, alias.name) ?? [])];
      return this.#once(
        occurrences.flatMap((occurrence) => {
          const { usage, expr = occurrence.name, at, binding, keywordOf } = occurrence;
          if (usage === "text" || usage === "mention" || binding !== undefined || keywordOf !== undefined) return [];
          if (isIt(outsideName(this.#resolver, expr, placeAt(file, at))))
            return [this.#reference(file, occurrence, { role: usage, confidence: "certain" })];
          const isHeld = dotted !== name && outsideMemberNames(this.#resolver, occurrence, file).some(isIt);
          return isHeld ? [this.#reference(file, occurrence, { role: usage, confidence: "inferred" })] : [];
        }),
      );
    });
  }

  /** The calls of a name from outside the project, and the places that hand it on. */
  outsideEdges(target: GraphNode): ResolvedEdge[] {
    return this.outsideReferences(target.id).flatMap(({ source, role, name, confidence, line }) =>
      source && (role === "call" || role === "read")
        ? [{ source, target, name, kind: role === "call" ? "calls" : "references", confidence, line }]
        : [],
    );
  }

  /** Each name between two offsets of a file. Prose and unexplained text are left out. */
  namesIn(path: string, { start, end }: Span): NameInFile[] {
    const text = this.#occurrences.textOf(path);
    const from = startOfLine(text, start);
    const words = new Set(
      wordMatches(text.slice(from, endOfLine(text, end)))
        .filter(({ index }) => from + index >= start && from + index < end)
        .map(String),
    );
    const occurrences = [...words].flatMap((word) =>
      (this.#loader.occurrences(path, word, { start, end }) ?? []).filter(({ name }) => firstWordOf(name) === word),
    );
    return this.#denoted(
      path,
      occurrences.filter(({ at }) => at >= start && at < end),
    );
  }

  namesCalled(names: readonly string[], path: string): NameInFile[] {
    return this.#denoted(
      path,
      names.flatMap((name) => this.#occurrences.named(path, name) ?? []),
    );
  }

  #membersAt(occurrence: Occurrence, file: ParsedFile): MembersAtUse {
    const sighting = this.#occurrences.sighting(occurrence, file);
    const { symbols, outside } = sighting.denotation;
    const others = symbols.length > 0 && !outside ? substitutedMembers(this.#resolver, sighting) : [];
    const nodesFor = (bindings: readonly Binding[]): GraphNode[] => bindings.map((each) => this.#symbols.nodeFor(each));
    return {
      tied: others.length > 0 ? nodesFor([...symbols, ...others]) : [],
      namesakes: nodesFor(namesakesAt(this.#resolver, sighting)),
    };
  }

  membersAt(uses: readonly Reference[]): (MembersAtUse | undefined)[] {
    const byStart = new Map<string, Map<number, Occurrence[]>>();
    return uses.map(({ file: path, name, start, source }) => {
      const file = source && this.#loader.file(path);
      if (!file?.language.traits.dynamic) return undefined;
      const all = (): Map<number, Occurrence[]> =>
        Map.groupBy(this.#occurrences.named(path, name) ?? [], ({ at }) => at);
      const [occurrence] = byStart.getOrInsertComputed(`${name} ${path}`, all).get(start) ?? [];
      return occurrence && !isText(occurrence) ? this.#membersAt(occurrence, file) : undefined;
    });
  }

  #isOfCopy({ expr, name, at }: Occurrence, file: ParsedFile): boolean {
    const holder = unpackAs(expr, "member")?.of;
    const hasSpread = ({ kind, bases, index, file }: Scope): boolean =>
      kind === "object" && bases !== undefined && file.named(index, name).length === 0;
    const value = holder && this.#resolver.value(holder, placeAt(file, at));
    return !!value && optionsOf(value).every((each) => each.is === "instance" && hasSpread(each.scope));
  }

  #typesOf(value: Value): GraphNode[] {
    return optionsOf(value)
      .flatMap((each) =>
        each.is === "instance" || each.is === "type" ? ancestorScopes(this.#resolver, each.scope) : [],
      )
      .flatMap((scope) => bindingOf(scope) ?? [])
      .flatMap((type) => nodeOf(type) ?? []);
  }

  #denoted(path: string, occurrences: readonly Occurrence[]): NameInFile[] {
    const file = this.#loader.file(path);
    const inside = occurrences.filter((each) => !isText(each));
    return (file ? inside.sort((a, b) => a.at - b.at) : []).map((occurrence) => {
      const { name, at, usage, shorthand, expr, keywordOf } = occurrence;
      const { symbols, candidates, imported, open, outside, receiver } = this.#occurrences.sighting(
        occurrence,
        file as ParsedFile,
      ).denotation;
      const binding = file?.bindings.get(occurrence.binding);
      return {
        name,
        at,
        usage,
        shorthand,
        isBare: expr === undefined && keywordOf === undefined,
        symbols: [...symbols, ...candidates].map((symbol) => this.#symbols.nodeFor(symbol)),
        importedAt: imported?.file === file ? imported?.at : undefined,
        unbound: open,
        outside,
        heirs: outside && receiver ? this.#typesOf(receiver) : [],
        writesCopy: usage === "write" && this.#isOfCopy(occurrence, file as ParsedFile),
        isKeyword: keywordOf !== undefined,
        isAlias: usage === "import" && expr !== undefined && (lastName(expr) ?? specifierOf(expr)) !== name,
        key: binding && isInLiteral(binding) ? this.#symbols.nodeFor(symbolOf(this.#resolver, binding)) : undefined,
        declaredOnly: symbols.length > 0 && symbols.every(({ prototype }) => prototype),
      };
    });
  }

  /** What the name at an offset denotes. A binding there is asked about itself, and a shorthand about its value. */
  symbolAt(path: string, at: number): GraphNode | string | undefined {
    const lines = this.#occurrences.linesOf(path);
    const lineStart = at - lines.columnAt(at) + 1;
    const word = wordMatches(this.#occurrences.textOf(path).slice(lineStart)).find(
      (each) => lineStart + each.index + each[0].length > at,
    );
    const here = (this.#loader.occurrences(path, word?.[0] ?? "") ?? [])
      .filter((each) => each.at <= at && at < each.at + each.name.length && !isText(each))
      .sort((a, b) => Number(a.shorthand === "key") - Number(b.shorthand === "key"));
    const [file, [occurrence]] = [this.#loader.file(path), here];
    if (!file || !occurrence) return undefined;
    const binding = file.bindings.get(occurrence.binding);
    const { symbols, candidates } = this.#occurrences.sighting(occurrence, file).denotation;
    const meant = binding && symbols[0] === symbolOf(this.#resolver, binding) ? binding : (symbols[0] ?? candidates[0]);
    return meant
      ? this.#symbols.nodeFor(meant)
      : outsideName(this.#resolver, occurrence.expr ?? occurrence.name, placeAt(file, at));
  }
}
