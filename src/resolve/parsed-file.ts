/** One file's facts, with the indexes that resolving needs. Each index is built when it is first asked for. */
import { directoryOf, nameOf, type ModuleSystem } from "../languages/modules/system.ts";
import type { WholeLanguage } from "../languages/registry.ts";
import { formatAddress } from "../model/address.ts";
import { indexIn, lastName, namesInChain, unpackAs } from "../model/expr.ts";
import {
  innermost,
  type BindingFact,
  type Export,
  type Facts,
  type Narrowing,
  type ScopeFact,
} from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { isCallable, isType } from "../model/outline.ts";
import { foldCase } from "../text/words.ts";
import type { Hooks } from "./hooks.ts";

/** A binding that knows its file. */
export interface Binding extends BindingFact {
  file: ParsedFile;
}

/** A scope that knows its file. */
export interface Scope extends ScopeFact {
  file: ParsedFile;
  index: number;
}

export interface FileSource {
  path: string;
  language: WholeLanguage;
  modules: ModuleSystem;
  hooks: Hooks;
  lineCount(): number;
  isTest(): boolean;
  isBundle(): boolean;
}

const NONE: readonly never[] = [];
/** Up to so many, trying each costs less than indexing them. */
const FEW_MEMBERS = 16;

/** Parameters are read after the body's variables, but come before them. */
export function inOrder(bindings: readonly Binding[]): readonly Binding[] {
  return bindings.length > 1 ? bindings.toSorted((a, b) => a.at - b.at) : bindings;
}

export class ParsedFile {
  readonly path: string;
  readonly language: WholeLanguage;
  readonly modules: ModuleSystem;
  readonly hooks: Hooks;
  readonly facts: Facts;
  readonly bindings: readonly Binding[];
  readonly scopes: readonly Scope[];
  /** The namespace of its top-level names. */
  readonly package: string;
  readonly #source: FileSource;
  #byName: Map<string, Binding[]> | undefined;
  #inScope: (Binding[] | undefined)[] | undefined;
  readonly #byScope = new Map<number, Map<string, Binding[]>>();
  #byFoldedName: Map<string, Binding[]> | undefined;
  #exports: Map<string, Export[]> | undefined;
  #extensions: Map<string | undefined, Scope[]> | undefined;
  #narrowings: Map<string | undefined, Narrowing[]> | undefined;
  #calledAt: Map<string, number[]> | undefined;
  #nodes: GraphNode[] | undefined;
  #offered: Set<string> | undefined;
  #isBundle: boolean | undefined;

  /** Takes the facts as its own. */
  constructor(source: FileSource, facts: Facts) {
    this.#source = source;
    this.path = source.path;
    this.language = source.language;
    this.modules = source.modules;
    this.hooks = source.hooks;
    this.facts = facts;
    this.package = source.modules.directoryNamespaces ? directoryOf(source.path) : (facts.package ?? "");
    this.bindings = facts.bindings as Binding[];
    this.scopes = facts.scopes as Scope[];
    for (const binding of this.bindings) {
      binding.file = this;
      const module = binding.name === "" ? unpackAs(binding.value, "module") : undefined;
      if (module) binding.name = source.modules.ownName?.(module.specifier, source.path) ?? "";
    }
    let index = 0;
    for (const scope of this.scopes) {
      scope.file = this;
      scope.index = index++;
    }
  }

  get root(): Scope {
    return this.scopes[0] as Scope;
  }

  get isBundle(): boolean {
    return (this.#isBundle ??= this.#source.isBundle());
  }

  scopeAt(at: number): Scope {
    return this.scopes[innermost(this.scopes, at)] ?? this.root;
  }

  /** The bindings directly in a scope. */
  membersOf(scope: number): readonly Binding[] {
    if (!this.#inScope) {
      this.#inScope = this.scopes.map(() => undefined);
      for (const binding of this.bindings) if (binding.scope >= 0) (this.#inScope[binding.scope] ??= []).push(binding);
    }
    return this.#inScope[scope] ?? NONE;
  }

  /** The bindings of a name in one scope, in order. */
  named(scope: number, name: string): readonly Binding[] {
    const members = this.membersOf(scope);
    if (members.length > FEW_MEMBERS) {
      const byName = this.#byScope.getOrInsertComputed(scope, () => Map.groupBy(inOrder(members), (each) => each.name));
      return byName.get(name) ?? NONE;
    }
    let found: Binding[] | undefined;
    for (const binding of members) if (binding.name === name) (found ??= []).push(binding);
    return inOrder(found ?? NONE);
  }

  /** The bindings in one scope that a name means although they have it in another case. */
  namedInOtherCase(scope: number, name: string): readonly Binding[] {
    if (!this.language.traits.ignoresCase) return NONE;
    this.#byFoldedName ??= Map.groupBy(this.bindings.filter(ignoresCase), (each) => foldCase(each.name));
    return this.#byFoldedName.get(foldCase(name))?.filter((each) => each.scope === scope && each.name !== name) ?? NONE;
  }

  /** The bindings that another file might mean, by name. */
  get declared(): ReadonlyMap<string, Binding[]> {
    const reachable = (binding: Binding): boolean =>
      binding.definition !== undefined ||
      binding.owner !== undefined ||
      (binding.kind !== "import" && binding.kind !== "parameter" && !isLocal(binding));
    return (this.#byName ??= Map.groupBy(
      this.bindings.filter((binding) => !binding.derived && reachable(binding)),
      ({ name }) => name,
    ));
  }

  exported(name: string): readonly Export[] {
    return (this.#exports ??= Map.groupBy(this.facts.exports, (each) => each.name)).get(name) ?? NONE;
  }

  narrowingsOf(path: string | undefined): readonly Narrowing[] {
    return (this.#narrowings ??= Map.groupBy(this.facts.narrowings ?? NONE, (each) => each.path)).get(path) ?? NONE;
  }

  /** The offsets at which a bare name is called, in order. */
  callsOf(name: string): readonly number[] {
    if (!this.#calledAt) {
      this.#calledAt = new Map();
      for (const { callee, at } of this.facts.calls)
        if (typeof callee === "string") this.#calledAt.getOrInsert(callee, []).push(at);
    }
    return this.#calledAt.get(name) ?? NONE;
  }

  /** Whether a wildcard import of this file may take a name. */
  offers(name: string): boolean {
    return this.facts.offered === undefined || (this.#offered ??= new Set(this.facts.offered)).has(name);
  }

  /** The scopes that add members to some type, by that type's name. */
  get extensions(): ReadonlyMap<string | undefined, Scope[]> {
    return (this.#extensions ??= Map.groupBy(
      this.scopes.filter(({ kind }) => kind === "extension"),
      ({ owner }) => lastName(owner),
    ));
  }

  /** The file's node, then one for each definition. */
  get nodes(): readonly GraphNode[] {
    if (this.#nodes) return this.#nodes;
    const { path } = this;
    const test = this.#source.isTest();
    const file: GraphNode = {
      id: path,
      kind: "file",
      name: nameOf(path),
      file: path,
      startLine: 1,
      endLine: this.#source.lineCount(),
      test,
    };
    const nodes = [file];
    const prefix = formatAddress(path, "");
    const tests = new Set(
      this.facts.marks.flatMap(({ as, definition, files }) =>
        as === "test" && this.pathIsIn(files) ? [definition] : [],
      ),
    );
    for (const [index, definition] of this.facts.outline.definitions.entries()) {
      const { kind, name, startLine, endLine, symbol } = definition;
      const parent = nodes[definition.parent + 1] ?? file;
      nodes.push({
        id: prefix + symbol,
        kind,
        name,
        file: path,
        startLine,
        endLine,
        definition,
        parent,
        test: parent.test || tests.has(index),
      });
    }
    return (this.#nodes = nodes);
  }

  pathIsIn(globs: readonly string[] | undefined): boolean {
    return globs?.some((glob) => new Bun.Glob(glob).match(this.path)) ?? true;
  }

  /** The smallest node around an offset. */
  nodeAt(at: number): GraphNode {
    return this.nodes[innermost(this.facts.outline.definitions, at) + 1] as GraphNode;
  }
}

/** The bindings of a name that these files offer to others. */
export function declaredBy(files: Iterable<ParsedFile>, name: string): Binding[] {
  return [...files].flatMap((file) => file.declared.get(name) ?? []);
}

export function nodeOf(binding: Binding): GraphNode | undefined {
  return binding.definition === undefined ? undefined : binding.file.nodes[binding.definition + 1];
}

/** The scope that a binding stands in. */
export function scopeOf(binding: Binding): Scope | undefined {
  return binding.file.scopes[binding.scope];
}

export function parentOf(scope: Scope): Scope | undefined {
  return scope.file.scopes[scope.parent];
}

/** The binding that a scope is the body of. */
export function bindingOf(scope: Scope): Binding | undefined {
  return scope.binding === undefined ? undefined : scope.file.bindings[scope.binding];
}

/** The body of a binding, whether it is written with it or as its value. */
export function bodyOf(binding: Binding): Scope | undefined {
  const index = binding.opens ?? indexIn(binding.value, "scope");
  return index === undefined ? undefined : binding.file.scopes[index];
}

/** Whether a binding can be named in any case. */
export function ignoresCase({ file, kind }: Binding): boolean {
  return file.language.traits.ignoresCase && (isCallable(kind) || isType(kind) || kind === "import");
}

export function hasName(binding: Binding, name: string): boolean {
  return binding.name === name || (ignoresCase(binding) && foldCase(binding.name) === foldCase(name));
}

export function isLocal(binding: Binding): boolean {
  const kind = scopeOf(binding)?.kind;
  return kind === "function" || kind === "block";
}

/** The dotted name of a file's, a namespace's or a type's scope; `undefined` inside a function. */
export function qualifiedName(scope: Scope): string | undefined {
  const parent = parentOf(scope);
  if (!parent) return scope.file.package;
  const name = scope.kind === "namespace" || scope.kind === "type" ? bindingOf(scope)?.name : undefined;
  const above = name === undefined ? undefined : qualifiedName(parent);
  if (above === undefined) return undefined;
  const owners = scope.file.language.traits.openTypes ? namesInChain(bindingOf(scope)?.owner) : [];
  return [...owners, name?.replace(/::|\\/g, ".") ?? ""].reduce(joinNames, above);
}

export function joinNames(namespace: string, name: string): string {
  return namespace === "" ? name : `${namespace}.${name}`;
}
