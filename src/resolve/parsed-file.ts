/** One file's facts, with the indexes that resolving needs. Each index is built when it is first asked for. */
import { directoryOf, nameOf, type ModuleSystem } from "../languages/modules/system.ts";
import type { WholeLanguage } from "../languages/registry.ts";
import { formatAddress } from "../model/address.ts";
import { indexIn, lastName, namesInChain, unpackAs } from "../model/expr.ts";
import type { BindingFact, BindingKind, Call, Export, Narrowing, ScopeFact, Use } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { isCallable, isType, type Definition } from "../model/outline.ts";
import { innermostRow, type UnpackedFacts } from "../model/packed-facts.ts";
import type { Table } from "../model/packed-table.ts";
import { foldCase } from "../text/words.ts";
import type { Hooks } from "./hooks.ts";
import { LazyIndex } from "./lazy-index.ts";
import { ScopeMembers } from "./scope-members.ts";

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
  isTest(): boolean;
  isBundle(): boolean;
}

const NONE: readonly never[] = [];

/** The name of a binding that another file might mean. */
function offeredName(binding: Binding): string | undefined {
  const { name, kind, definition, owner, derived } = binding;
  const isReachable =
    definition !== undefined || owner !== undefined || (kind !== "import" && kind !== "parameter" && !isLocal(binding));
  return isReachable && !derived ? name : undefined;
}

export class ParsedFile {
  readonly path: string;
  readonly language: WholeLanguage;
  readonly modules: ModuleSystem;
  readonly hooks: Hooks;
  readonly facts: UnpackedFacts;
  readonly bindings: Table<Binding>;
  readonly scopes: Table<Scope>;
  readonly calls: Table<Call>;
  readonly uses: Table<Use>;
  /** The namespace of its top-level names. */
  readonly package: string;
  readonly #source: FileSource;
  readonly #definitions: Table<Definition>;
  #declared: LazyIndex<string, Binding> | undefined;
  #scopeMembers: ScopeMembers<Binding> | undefined;
  #byFoldedName: Map<string, Binding[]> | undefined;
  #exports: Map<string, Export[]> | undefined;
  #extensions: Map<string | undefined, Scope[]> | undefined;
  #narrowings: Map<string | undefined, Narrowing[]> | undefined;
  #calledAt: Map<string, number[]> | undefined;
  #nodes: (GraphNode | undefined)[] | undefined;
  #hasAllNodes = false;
  #tests: Set<number> | undefined;
  #offered: Set<string> | undefined;
  #isBundle: boolean | undefined;

  /** Takes the facts as its own. */
  constructor(source: FileSource, facts: UnpackedFacts) {
    const { tables } = facts;
    this.#source = source;
    this.path = source.path;
    this.language = source.language;
    this.modules = source.modules;
    this.hooks = source.hooks;
    this.facts = facts;
    this.package = source.modules.directoryNamespaces ? directoryOf(source.path) : (facts.package ?? "");
    this.#definitions = tables.definitions;
    this.calls = tables.calls;
    this.uses = tables.uses;
    this.bindings = tables.bindings.adopted<Binding>((binding) => {
      binding.file = this;
      const module = binding.name === "" ? unpackAs(binding.value, "module") : undefined;
      if (module) binding.name = source.modules.ownName?.(module.specifier, source.path) ?? "";
    });
    this.scopes = tables.scopes.adopted<Scope>((scope, index) => {
      scope.file = this;
      scope.index = index;
    });
  }

  /** Says that most of its scopes and bindings will be wanted, which are then read in one go. */
  unpackDeclarations(): void {
    this.scopes.all();
    this.bindings.all();
  }

  get root(): Scope {
    return this.scopes.get(0) as Scope;
  }

  get isBundle(): boolean {
    return (this.#isBundle ??= this.#source.isBundle());
  }

  scopeAt(at: number): Scope {
    return this.scopes.get(innermostRow(this.scopes, at)) ?? this.root;
  }

  get #members(): ScopeMembers<Binding> {
    return (this.#scopeMembers ??= new ScopeMembers(this.bindings, this.scopes.length, (name) =>
      this.bindingsNamed(name),
    ));
  }

  /** The bindings directly in a scope. */
  membersOf(scope: number): readonly Binding[] {
    return this.#members.of(scope);
  }

  /** The bindings of a name, in whatever scope. */
  bindingsNamed(name: string): Binding[] {
    // An import may have no name until it is unpacked.
    const packedAs = this.modules.ownName ? [name, ""] : [name];
    return this.bindings.mentioning(packedAs, ["name"]).filter((binding) => binding.name === name);
  }

  /** The bindings of a name in one scope, in order. */
  named(scope: number, name: string): readonly Binding[] {
    return this.#members.named(scope, name);
  }

  /** The bindings in one scope that a name means although they have it in another case. */
  namedInOtherCase(scope: number, name: string): readonly Binding[] {
    if (!this.language.traits.ignoresCase) return NONE;
    this.#byFoldedName ??= Map.groupBy(this.bindings.where("kind", isCaseless), (each) => foldCase(each.name));
    return this.#byFoldedName.get(foldCase(name))?.filter((each) => each.scope === scope && each.name !== name) ?? NONE;
  }

  /** The bindings that another file might mean, by name. */
  get declared(): LazyIndex<string, Binding> {
    return (this.#declared ??= new LazyIndex(this.bindings, offeredName, (name) => this.bindingsNamed(name)));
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
      const [callees, offsets] = [this.calls.column("callee"), this.calls.column("at")];
      for (let row = 0; row < this.calls.length; row++) {
        const callee = callees.at(row);
        if (typeof callee === "string") this.#calledAt.getOrInsert(callee, []).push(offsets.at(row));
      }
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
      this.scopes.where("kind", (kind) => kind === "extension"),
      ({ owner }) => lastName(owner),
    ));
  }

  #makeNode(index: number): GraphNode {
    const { path } = this;
    const definition = this.#definitions.get(index);
    if (!definition) {
      const [endLine, test] = [this.facts.lineCount, this.#source.isTest()];
      return { id: path, kind: "file", name: nameOf(path), file: path, startLine: 1, endLine, test };
    }
    this.#tests ??= new Set(
      this.facts.marks.flatMap((mark) => (mark.as === "test" && this.pathIsIn(mark.files) ? mark.definition : [])),
    );
    const { kind, name, startLine, endLine, symbol } = definition;
    const parent = this.node(definition.parent);
    const [id, test] = [formatAddress(path, symbol), parent.test || this.#tests.has(index)];
    return { id, kind, name, file: path, startLine, endLine, definition, parent, test };
  }

  /** The node of a definition by its index, or for -1 the file's. */
  node(index: number): GraphNode {
    const nodes = (this.#nodes ??= new Array<undefined>(this.#definitions.length + 1));
    return (nodes[index + 1] ??= this.#makeNode(index));
  }

  /** The inverse of `node`, for a node of this file. */
  indexOf(node: GraphNode): number {
    return (this.#nodes?.indexOf(node) ?? -1) - 1;
  }

  /** The bindings whose node this is. */
  bindingsOf(node: GraphNode): Binding[] {
    const index = this.indexOf(node);
    return this.bindings.where("definition", (each) => each === index);
  }

  get ownNode(): GraphNode {
    return this.node(-1);
  }

  /** The file's node, then one for each definition. */
  get nodes(): readonly GraphNode[] {
    if (!this.#hasAllNodes) for (let index = -1; index < this.#definitions.all().length; index++) this.node(index);
    this.#hasAllNodes = true;
    return this.#nodes as GraphNode[];
  }

  pathIsIn(globs: readonly string[] | undefined): boolean {
    return globs?.some((glob) => new Bun.Glob(glob).match(this.path)) ?? true;
  }

  /** The smallest node around an offset. */
  nodeAt(at: number): GraphNode {
    return this.node(innermostRow(this.#definitions, at));
  }
}

/** The bindings of a name that these files offer to others. */
export function declaredBy(files: Iterable<ParsedFile>, name: string): Binding[] {
  return [...files].flatMap((file) => file.declared.get(name));
}

export function nodeOf(binding: Binding): GraphNode | undefined {
  return binding.definition === undefined ? undefined : binding.file.node(binding.definition);
}

/** The scope that a binding stands in. */
export function scopeOf(binding: Binding): Scope | undefined {
  return binding.file.scopes.get(binding.scope);
}

export function parentOf(scope: Scope): Scope | undefined {
  return scope.file.scopes.get(scope.parent);
}

/** The binding that a scope is the body of. */
export function bindingOf(scope: Scope): Binding | undefined {
  return scope.binding === undefined ? undefined : scope.file.bindings.get(scope.binding);
}

/** The body of a binding, whether it is written with it or as its value. */
export function bodyOf(binding: Binding): Scope | undefined {
  const index = binding.opens ?? indexIn(binding.value, "scope");
  return index === undefined ? undefined : binding.file.scopes.get(index);
}

function isCaseless(kind: BindingKind): boolean {
  return isCallable(kind) || isType(kind) || kind === "import";
}

/** Whether a binding can be named in any case. */
export function ignoresCase({ file, kind }: Binding): boolean {
  return file.language.traits.ignoresCase && isCaseless(kind);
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
