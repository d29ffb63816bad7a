/**
 * The places that a rename changes, and those that it cannot judge.
 *
 * One word may name two things, as the import of a type and its namesake value does. Changing the word renames both, so
 * the set of symbols grows until each of its words names nothing else.
 */
import { referencesTo, respeltUses, wordsInText } from "../../../analysis/references.ts";
import type { Graph, NameInFile } from "../../../graph/graph.ts";
import { isSure, type Gap, type GraphNode, type Reference } from "../../../model/graph.ts";
import { compareText, splitLines } from "../../../text/strings.ts";
import { foldCase, hyphenated } from "../../../text/words.ts";
import { derivedNames, derivesMembers, isMemberNode, spellingsOf, withoutSigil, type RenameTarget } from "./target.ts";

const PLAIN_WORD = /^\p{L}\p{Ll}*$/u;

export interface RenamedPlace {
  reference: Reference;
  /** What stands there; two names, if the word is a key and its value at once. */
  names: NameInFile[];
  /** The only half of such a word that changes. */
  half?: Reference["shorthand"];
}

interface SortedPlaces {
  renamed: RenamedPlace[];
  /** Possible uses and mentions that were not taken in. */
  possible: Reference[];
  mentions: Reference[];
  /** Calls that are bound outside the project, and may reach the symbol from there. */
  dispatched: Reference[];
}

export interface RenamePlaces extends SortedPlaces {
  symbols: Set<GraphNode>;
  /** Those of `symbols` that are more than a key in a literal of another's type. */
  declared: GraphNode[];
  /** Members of other types that change only because a use names them too, as `x.size` does where `x` is `A | B`. */
  sharing: { member: GraphNode; use: Reference }[];
  /** Members of other types that stay as they are, although a use that changes may mean them too. */
  stranded: { member: GraphNode; use: Reference }[];
  gaps: Gap[];
  /** No other file can name any of the symbols. */
  confined: boolean;
}

/** Says which possible uses and mentions change too. */
export type IsTaken = (reference: Reference) => boolean;

function byPlace(a: Reference, b: Reference): number {
  return compareText(a.file, b.file) || a.start - b.start;
}

/** The names in these files that are spelt one way, sigils aside, by file and offset. */
export async function namesSpelt(
  graph: Graph,
  { language }: RenameTarget,
  name: string,
  paths: readonly string[],
): Promise<Map<string, Map<number, NameInFile[]>>> {
  const found = await graph.namesCalled(spellingsOf(name, language), paths);
  return new Map([...found].map(([path, names]) => [path, Map.groupBy(names, ({ at }) => at)]));
}

class PlaceFinder {
  readonly #graph: Graph;
  readonly #target: RenameTarget;
  readonly #isTaken: IsTaken;
  readonly #symbols = new Set<GraphNode>();
  readonly #keys = new Set<GraphNode>();
  readonly #sharing = new Map<GraphNode, Reference>();
  readonly #namesakes = new Map<GraphNode, Reference>();
  readonly #names = new Map<string, Map<number, NameInFile[]>>();
  /** All that is said of each place. */
  readonly #references = new Map<string, [Reference, ...Reference[]]>();
  readonly #gaps = new Map<string, Gap>();
  #confined = true;

  constructor(graph: Graph, target: RenameTarget, isTaken: IsTaken) {
    this.#graph = graph;
    this.#target = target;
    this.#isTaken = isTaken;
  }

  #isSpelt(name: string): boolean {
    const { from, language } = this.#target;
    return withoutSigil(name, language) === from || (language.traits.ignoresCase && foldCase(name) === foldCase(from));
  }

  #namesAt({ file, start }: Reference): NameInFile[] {
    return this.#names.get(file)?.get(start) ?? [];
  }

  #boundAt(reference: Reference): GraphNode[] {
    return this.#namesAt(reference).flatMap(({ symbols }) => symbols.filter(isMemberNode));
  }

  #isOurs({ symbols }: NameInFile): boolean {
    return symbols.some((symbol) => this.#symbols.has(symbol));
  }

  /** Takes in what else a word that changes would rename. */
  #follow(reference: Reference): void {
    for (const { symbols, shorthand, key } of this.#namesAt(reference)) {
      if (shorthand !== undefined && shorthand !== reference.shorthand) continue;
      if (key && isSure(reference) && symbols.some((each) => each !== key && this.#symbols.has(each)))
        this.#keys.add(key);
      const isOfMember =
        reference.role !== "definition" && symbols.some((each) => isMemberNode(each) && this.#symbols.has(each));
      for (const symbol of isSure(reference) ? symbols : key ? [key] : []) {
        if (!this.#isSpelt(symbol.name) || this.#symbols.has(symbol)) continue;
        this.#symbols.add(symbol);
        if (isOfMember && isMemberNode(symbol) && symbol !== key) this.#sharing.set(symbol, reference);
      }
    }
  }

  #add(reference: Reference): void {
    const place = `${reference.start} ${reference.file}`;
    this.#references.set(place, [reference, ...(this.#references.get(place) ?? [])]);
  }

  async #search(symbol: GraphNode): Promise<void> {
    const { references, gaps, confined } = await referencesTo(this.#graph, symbol);
    const { from, language } = this.#target;
    const own = references.filter(
      ({ name, source }) =>
        this.#isSpelt(name) || name + language.naming.optionalSuffix === from || (!source && name === hyphenated(from)),
    );
    const unread = new Set(own.flatMap(({ file, source }) => (source && !this.#names.has(file) ? [file] : [])));
    for (const [path, names] of await namesSpelt(this.#graph, this.#target, from, [...unread]))
      this.#names.set(path, names);
    for (const gap of gaps) this.#gaps.set(gap.message, gap);
    this.#confined &&= confined;
    const meant = isMemberNode(symbol) ? await this.#graph.membersAt(own) : [];
    for (const [index, listed] of own.entries()) {
      const { tied = [], namesakes = [] } = meant[index] ?? {};
      // As with a union, such a use works only while all of those members have one name.
      const members = tied.includes(symbol) ? tied : [];
      const reference: Reference = members.length > 0 ? { ...listed, confidence: "inferred", via: undefined } : listed;
      this.#add(reference);
      for (const member of members) {
        if (!this.#symbols.has(member)) this.#sharing.set(member, reference);
        this.#symbols.add(member);
      }
      if (!isSure(reference) && !this.#isTaken(reference)) continue;
      const others = isSure(reference) ? namesakes : reference.via === "name" ? this.#boundAt(reference) : [];
      for (const member of others) this.#namesakes.getOrInsert(member, reference);
      this.#follow(reference);
    }
  }

  /** The parameters of overrides need one name only if some call gives it. */
  async #joinParameters(parameters: readonly GraphNode[]): Promise<void> {
    if (parameters.every((each) => this.#symbols.has(each))) return;
    const answers = [];
    for (const parameter of parameters) answers.push((await this.#graph.references(parameter)).references);
    const written = answers.flat().filter(({ role }) => role === "write");
    const names = await namesSpelt(this.#graph, this.#target, this.#target.from, [
      ...new Set(written.map(({ file }) => file)),
    ]);
    if (written.some(({ file, start }) => names.get(file)?.get(start)?.[0]?.isKeyword))
      for (const parameter of parameters) this.#symbols.add(parameter);
  }

  async #joinFamily(symbol: GraphNode): Promise<GraphNode[]> {
    const { members, parameters } = await this.#graph.family(symbol);
    for (const member of members) this.#symbols.add(member);
    if (!this.#sharing.has(symbol)) for (const member of members) this.#sharing.delete(member);
    await this.#joinParameters(parameters);
    return members;
  }

  /** A call that may mean any of several overloads is sure once they all change. */
  #isAmongOurs(reference: Reference): boolean {
    return this.#namesAt(reference).some(
      ({ symbols, unbound, outside }) =>
        !unbound && !outside && symbols.length > 0 && symbols.every((each) => this.#symbols.has(each)),
    );
  }

  #renamed(reference: Reference, chosen: readonly Reference[]): RenamedPlace {
    const names = this.#namesAt(reference);
    const halves = new Set(
      [...chosen, ...names.filter((each) => this.#isOurs(each))].flatMap(({ shorthand }) => shorthand ?? []),
    );
    return { reference, names, half: halves.size === 1 ? [...halves][0] : undefined };
  }

  /** The declaration of a counterpart is a possible use. One that is taken in brings its own uses. */
  async #addCounterparts(): Promise<void> {
    for (const counterpart of await this.#graph.counterparts([...this.#symbols])) {
      const { references } = await this.#graph.references(counterpart);
      const declaration = references.find(({ role }) => role === "definition");
      const possible = declaration && ({ ...declaration, confidence: "uncertain", via: "name" } as const);
      if (possible && this.#isTaken(possible)) this.#symbols.add(counterpart);
      else if (possible) this.#add(possible);
    }
  }

  /** Ruby's `@size` may be read and never assigned, where only its accessor sets it. It then has no symbol to list it. */
  #addUnbound(): void {
    const { from } = this.#target;
    const spellings = new Set(this.#symbols.values().map(({ name }) => name));
    for (const [path, names] of spellings.size > 1 ? this.#names : []) {
      const strays = [...names.values()].flat().filter(({ name, unbound }) => unbound && !spellings.has(name));
      const starts = new Set(strays.map(({ at, name }) => at + name.indexOf(from)));
      for (const word of wordsInText(path, this.#graph.text(path) ?? "", from))
        if (starts.has(word.start)) this.#add(word);
    }
  }

  /** The calls of what a tool makes of a field, as Lombok makes `getSize()` and a builder's `size()`. */
  async #addDerived(): Promise<void> {
    const { symbol, from, language } = this.#target;
    for (const name of derivesMembers(this.#graph, symbol) ? derivedNames(from, language) : []) {
      for (const [path, names] of await this.#graph.namesCalled([name], this.#graph.filesHolding(name))) {
        const calls = names.filter((each) => (each.unbound || this.#isOurs(each)) && each.usage !== "definition");
        const starts = new Set(calls.map(({ at }) => at));
        for (const word of wordsInText(path, this.#graph.text(path) ?? "", name))
          if (starts.has(word.start)) this.#add(word);
      }
    }
  }

  async find(): Promise<RenamePlaces> {
    const symbols = this.#symbols.add(this.#target.symbol);
    const declared: GraphNode[] = [];
    const related = new Set<GraphNode>();
    let seen = 0;
    for (const symbol of symbols) {
      // Each use of such a key is a use of the member that it gives a value to.
      if (!this.#keys.has(symbol) || symbol === this.#target.symbol) {
        declared.push(symbol);
        await this.#search(symbol);
        if (!related.has(symbol)) for (const member of await this.#joinFamily(symbol)) related.add(member);
      }
      if (++seen === symbols.size) await this.#addCounterparts();
    }
    this.#addUnbound();
    await this.#addDerived();
    const sharing = [...this.#sharing].flatMap(([member, use]) => (this.#keys.has(member) ? [] : [{ member, use }]));
    const stranded = [...this.#namesakes].flatMap(([member, use]) => (symbols.has(member) ? [] : [{ member, use }]));
    const gaps = [...this.#gaps.values()];
    return { ...this.#sorted(), symbols, declared, sharing, stranded, gaps, confined: this.#confined };
  }

  /** Whether a mention stands in the doc comment of a definition that changes, and cannot be a plain word there. */
  #isInOwnDoc({ role, file, line, column, name }: Reference): boolean {
    if (role !== "mention") return false;
    const owner = this.#symbols
      .values()
      .find(
        ({ definition, ...node }) =>
          node.file === file && node.startLine <= line && line < (definition?.declarationLine ?? 0),
      );
    if (!owner || !PLAIN_WORD.test(name)) return owner !== undefined;
    const before = splitLines(this.#graph.text(file) ?? "")[line - 1]?.slice(0, column - 1) ?? "";
    return line === owner.startLine && /^\W+$/.test(before);
  }

  /** A call by dispatch is bound to something else: to one of the family, which makes it sure, or to no part of this rename. */
  #sorted(): SortedPlaces {
    const places: SortedPlaces = { renamed: [], possible: [], mentions: [], dispatched: [] };
    for (const references of [...this.#references.values()].sort(([a], [b]) => byPlace(a, b))) {
      const sure = references.filter((each) => isSure(each) || this.#isAmongOurs(each));
      const reference = references.find(({ via }) => via !== "dispatch") ?? references[0];
      const names = this.#namesAt(reference);
      if (sure.length > 0) places.renamed.push(this.#renamed(sure[0] ?? reference, sure));
      else if (reference.via === "dispatch" && !names.some(({ unbound }) => unbound)) {
        if (names.some(({ outside }) => outside)) places.dispatched.push(reference);
      } else if (this.#isTaken(reference) || this.#isInOwnDoc(reference))
        places.renamed.push(this.#renamed(reference, [reference]));
      else places[reference.role === "mention" ? "mentions" : "possible"].push(reference);
    }
    return places;
  }
}

/** The words of an alias in one file. An alias of a module has no references, so its names are judged here. */
function aliasWords(
  graph: Graph,
  { from }: RenameTarget,
  path: string,
  listed: readonly Reference[],
  names: ReadonlyMap<number, NameInFile[]>,
): Reference[] {
  const known = new Set(listed.map(({ start }) => start));
  const others = wordsInText(path, graph.text(path) ?? "", from).flatMap((word): Reference[] => {
    const here = names.get(word.start);
    if (known.has(word.start) || !here) return known.has(word.start) ? [] : [word];
    const name = here.find(({ isAlias, isBare, importedAt }) => isAlias || (isBare && importedAt !== undefined));
    return name ? [{ ...word, confidence: "certain", via: undefined, shorthand: name.shorthand }] : [];
  });
  const starts = new Set([...known, ...others.map(({ start }) => start)]);
  const respelt = respeltUses(graph, { name: from, isMember: false }, path, true).filter(
    ({ start }) => !starts.has(start),
  );
  return [...listed, ...others, ...respelt];
}

/** The uses of an alias: in the file that gives it, and in those that have it from there. */
async function aliasPlaces(graph: Graph, target: RenameTarget, home: string, isTaken: IsTaken): Promise<RenamePlaces> {
  const { references } = await referencesTo(graph, target.symbol);
  const byFile = Map.groupBy(
    references.filter(({ name, source }) => source && name === target.from),
    ({ file }) => file,
  );
  const names = await namesSpelt(graph, target, target.from, [home, ...byFile.keys()]);
  const isGivenIn = (own: Map<number, NameInFile[]>): boolean =>
    [...own.values()].flat().some(({ isAlias }) => isAlias);
  const files = [...names].filter(([path, own]) => path === home || !isGivenIn(own));
  const found = files.flatMap(([path, own]) => aliasWords(graph, target, path, byFile.get(path) ?? [], own));
  const { renamed = [], left = [] } = Object.groupBy(found, (each) =>
    isSure(each) || isTaken(each) ? "renamed" : "left",
  );
  return {
    symbols: new Set(),
    declared: [],
    sharing: [],
    stranded: [],
    renamed: renamed.sort(byPlace).map((reference) => ({
      reference,
      names: names.get(reference.file)?.get(reference.start) ?? [],
      half: reference.shorthand,
    })),
    possible: left.filter(({ role }) => role !== "mention"),
    mentions: left.filter(({ role }) => role === "mention"),
    dispatched: [],
    gaps: await graph.gaps(
      files.map(([path]) => path),
      [],
    ),
    confined: false,
  };
}

export function findPlaces(graph: Graph, target: RenameTarget, isTaken: IsTaken): Promise<RenamePlaces> {
  return target.aliasIn
    ? aliasPlaces(graph, target, target.aliasIn, isTaken)
    : new PlaceFinder(graph, target, isTaken).find();
}
