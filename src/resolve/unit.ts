/** One file's facts, with the indexes that resolving needs. Each index is built when it is first asked for. */
import { directoryOf, nameOf, type ModuleSystem } from "../languages/modules/system.ts";
import type { Language } from "../languages/registry.ts";
import { formatAddress } from "../model/address.ts";
import { indexIn, lastName, namesInChain, unpackAs } from "../model/expr.ts";
import { innermost, type Binding, type Export, type Facts, type Scope } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import type { Hooks } from "./hooks.ts";

/** A binding that knows its file. */
export interface Decl extends Binding {
  unit: Unit;
}

/** A scope that knows its file. */
export interface Body extends Scope {
  unit: Unit;
  index: number;
}

export interface UnitSource {
  path: string;
  language: Language;
  modules: ModuleSystem;
  hooks: Hooks;
  lineCount(): number;
  isTest(): boolean;
  isMinified(): boolean;
}

const NONE: readonly never[] = [];

export class Unit {
  readonly path: string;
  readonly language: Language;
  readonly modules: ModuleSystem;
  readonly hooks: Hooks;
  readonly facts: Facts;
  readonly decls: readonly Decl[];
  readonly bodies: readonly Body[];
  /** The namespace of its top-level names. */
  readonly package: string;
  readonly #source: UnitSource;
  #byName: Map<string, Decl[]> | undefined;
  #inScope: (Decl[] | undefined)[] | undefined;
  readonly #byScope = new Map<number, Map<string, Decl[]>>();
  #exports: Map<string, Export[]> | undefined;
  #extensions: Map<string | undefined, Body[]> | undefined;
  #nodes: GraphNode[] | undefined;
  #offered: Set<string> | undefined;
  #minified: boolean | undefined;

  /** Takes the facts as its own. */
  constructor(source: UnitSource, facts: Facts) {
    this.#source = source;
    this.path = source.path;
    this.language = source.language;
    this.modules = source.modules;
    this.hooks = source.hooks;
    this.facts = facts;
    this.package = source.modules.directoryNamespaces ? directoryOf(source.path) : (facts.package ?? "");
    this.decls = facts.bindings as Decl[];
    this.bodies = facts.scopes as Body[];
    for (const decl of this.decls) {
      decl.unit = this;
      const module = decl.name === "" ? unpackAs(decl.value, "module") : undefined;
      if (module) decl.name = source.modules.ownName?.(module.specifier, source.path) ?? "";
    }
    let index = 0;
    for (const body of this.bodies) {
      body.unit = this;
      body.index = index++;
    }
  }

  get file(): Body {
    return this.bodies[0] as Body;
  }

  get minified(): boolean {
    return (this.#minified ??= this.#source.isMinified());
  }

  bodyAt(at: number): Body {
    return this.bodies[innermost(this.bodies, at)] ?? this.file;
  }

  /** The bindings directly in a scope. */
  membersOf(scope: number): readonly Decl[] {
    if (!this.#inScope) {
      this.#inScope = this.bodies.map(() => undefined);
      for (const decl of this.decls) if (decl.scope >= 0) (this.#inScope[decl.scope] ??= []).push(decl);
    }
    return this.#inScope[scope] ?? NONE;
  }

  /** The bindings of a name in one scope, in order. */
  named(scope: number, name: string): readonly Decl[] {
    const members = this.membersOf(scope);
    if (members.length === 0) return NONE;
    let byName = this.#byScope.get(scope);
    // Parameters are read after the body's variables, but come before them.
    if (!byName)
      this.#byScope.set(
        scope,
        (byName = Map.groupBy(
          members.toSorted((a, b) => a.at - b.at),
          (decl) => decl.name,
        )),
      );
    return byName.get(name) ?? NONE;
  }

  /** The bindings that another file might mean, by name. */
  get declared(): ReadonlyMap<string, Decl[]> {
    const reachable = (decl: Decl): boolean =>
      decl.definition !== undefined ||
      decl.owner !== undefined ||
      (decl.kind !== "import" && decl.kind !== "parameter" && !isLocal(decl));
    return (this.#byName ??= Map.groupBy(this.decls.filter(reachable), ({ name }) => name));
  }

  exported(name: string): readonly Export[] {
    return (this.#exports ??= Map.groupBy(this.facts.exports, (each) => each.name)).get(name) ?? NONE;
  }

  /** Whether a wildcard import of this file may take a name. */
  offers(name: string): boolean {
    return this.facts.offered === undefined || (this.#offered ??= new Set(this.facts.offered)).has(name);
  }

  /** The scopes that add members to some type, by that type's name. */
  get extensions(): ReadonlyMap<string | undefined, Body[]> {
    return (this.#extensions ??= Map.groupBy(
      this.bodies.filter(({ kind }) => kind === "extension"),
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

export function nodeOf(decl: Decl): GraphNode | undefined {
  return decl.definition === undefined ? undefined : decl.unit.nodes[decl.definition + 1];
}

/** The scope that a binding stands in. */
export function homeOf(decl: Decl): Body | undefined {
  return decl.unit.bodies[decl.scope];
}

export function parentOf(body: Body): Body | undefined {
  return body.unit.bodies[body.parent];
}

/** The binding that a scope is the body of. */
export function declOf(body: Body): Decl | undefined {
  return body.binding === undefined ? undefined : body.unit.decls[body.binding];
}

/** The body of a binding, whether it is written with it or as its value. */
export function bodyOf(decl: Decl): Body | undefined {
  const index = decl.opens ?? indexIn(decl.value, "scope");
  return index === undefined ? undefined : decl.unit.bodies[index];
}

export function isLocal(decl: Decl): boolean {
  const kind = homeOf(decl)?.kind;
  return kind === "function" || kind === "block";
}

/** The dotted name of a file's, a namespace's or a type's scope; `undefined` inside a function. */
export function qualifiedName(body: Body): string | undefined {
  const parent = parentOf(body);
  if (!parent) return body.unit.package;
  const name = body.kind === "namespace" || body.kind === "type" ? declOf(body)?.name : undefined;
  const above = name === undefined ? undefined : qualifiedName(parent);
  if (above === undefined) return undefined;
  const owners = body.unit.language.traits.openTypes ? namesInChain(declOf(body)?.owner) : [];
  return [...owners, name?.replace(/::|\\/g, ".") ?? ""].reduce(joinNames, above);
}

export function joinNames(namespace: string, name: string): string {
  return namespace === "" ? name : `${namespace}.${name}`;
}
