/**
 * Evaluates expressions and types, lazily and without running anything.
 *
 * It knows no language: rules reduce syntax to `Expr`, and traits and hooks say where languages differ. Whatever it
 * cannot work out is unknown, never guessed. Names, members and calls are defined in terms of each other, so the
 * functions of this folder take the resolver as their first argument and recurse through it.
 */
import type { DeclaresPosition } from "../languages/descriptor.ts";
import { listedType } from "../languages/registry.ts";
import { isImport, opOf, unpack, unpackAs, type Expr, type Unpacked } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { isConditional } from "./builds.ts";
import { callResult } from "./calls.ts";
import { contextualParameter } from "./expected-types.ts";
import { promoted } from "./promotion.ts";
import { headerOf, selfAt, typeParametersOf, withArity } from "./hierarchy.ts";
import { builtinMember, builtinType, fieldAt, memberOf } from "./members.ts";
import type { Memo } from "./memo.ts";
import { importedModule, wholeExport } from "./modules.ts";
import { lookUp } from "./names.ts";
import { guardedTypes, narrowed, narrowedAt } from "./narrowing.ts";
import { bodyOf, qualifiedName, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";
import {
  elementOf,
  extensionSignature,
  mentions,
  methodValue,
  resultOf,
  resultThrough,
  signatureOf,
  withOpenItems,
} from "./signatures.ts";
import { conditionalType } from "./conditional-types.ts";
import { composedMember, indexedType, isDeclared } from "./structural-types.ts";
import {
  CARRIER,
  declared,
  derived,
  envOf,
  inferred,
  isKnown,
  MAX_OPTIONS,
  NEVER,
  NOTHING,
  overOptions,
  placeAt,
  union,
  UNKNOWN,
  type Composed,
  type Declared,
  type Env,
  type External,
  type Place,
  type Signature,
  type Value,
  type Want,
} from "./values.ts";

/**
 * Where a name is declared. `top`: at the top of a file or a namespace. `linked`: the same, for a name whose definition
 * a prototype in sight has promised. `method`: as any member but a field in a type's body. `owned`: as a member that
 * names its owner. `extension`: as the type that a block adds members to. `receiver`: as an extension function.
 * `ambient`: for all files, which need not import it.
 *
 * A position only spares loading files. Those that are given may declare the name in another.
 */
export type Position = DeclaresPosition | "linked" | "method" | "owned";

/** The project's files. An answer may be partial while files are still to be parsed; the memo is then told. */
export interface Project {
  file(path: string): ParsedFile | undefined;
  /** The files of this one's language family that declare a name, sorted; with `directory`, only those directly in it. */
  declaring(name: string, position: Position, from: ParsedFile, directory?: string): readonly ParsedFile[];
  /** `declaring` for a member, with every file that defines it for an owner of this name. */
  definingMember(owner: string, name: string, from: ParsedFile): readonly ParsedFile[];
  /** `declaring` from the nearest file outwards. Each is loaded only when it is reached, and `likely` are expected to be. */
  declaringOutwards(name: string, position: Position, from: ParsedFile, likely: number): Iterable<ParsedFile>;
  /** The file itself if it may declare a name, or else the innermost folder around it in which one may. */
  nearestDeclarers(name: string, position: Position, from: ParsedFile): string;
  /** Where imports are textual: a file and all whose text it takes in, however indirectly. */
  sightOf(from: ParsedFile): ReadonlySet<string>;
  /** Those of `sightOf` that declare a name at their top, sorted; `undefined` while some are still to be parsed. */
  declaringInSight(name: string, from: ParsedFile): readonly ParsedFile[] | undefined;
  /** The files of this one's language family that lie directly in a directory, tests aside. */
  filesIn(directory: string, from: ParsedFile): readonly ParsedFile[];
  /** The files of this one's language family whose text holds these words. */
  holding(words: string, from: ParsedFile): readonly ParsedFile[];
  /** Those whose text may assign to a member of this name, as many as may be parsed. */
  assigning(name: string, from: ParsedFile): readonly ParsedFile[];
  /** The other cases in which the project may declare a name, sorted; none unless this file's language ignores case. */
  otherCases(name: string, from: ParsedFile): readonly string[];
}

/** A type parameter's bound may be stated apart from it. */
function isBounded({ kind, type }: Binding): boolean {
  return kind === "type_parameter" && type !== undefined;
}

function isModuleTwin(binding: Binding): boolean {
  return binding.kind === "namespace" && binding.file.language.traits.visibility === "file" && isConditional(binding);
}

/**
 * Which uncertain targets a call gets. With `few`, the search by name ends once it has more than `FEW_NAMESAKES` outside
 * tests. With `none`, there is no target by name alone, and none by dispatch.
 */
export type Guesses = "all" | "few" | "none";

export class Resolver {
  readonly project: Project;
  readonly memo: Memo;
  readonly guesses: Guesses;

  constructor(project: Project, memo: Memo, guesses: Guesses = "all") {
    this.guesses = guesses;
    this.project = project;
    this.memo = memo;
  }

  value(expr: Expr | undefined, place: Place): Value {
    return narrowedAt(this, expr, place, this.force(this.reference(expr, place, "value")));
  }

  /** What an expression means, with a name or a member left as its bindings. */
  reference(expr: Expr | undefined, place: Place, want: Want): Value {
    const parts = unpack(expr);
    const { file } = place.scope;
    switch (parts.op) {
      case "name":
        return withArity(this, lookUp(this, parts.name, place, want), 0);
      case "member": {
        const of = this.#holder(parts.of, place, want === "type" || parts.qualified === true);
        const member = withArity(this, memberOf(this, of, parts.name, want, file), 0);
        if (!file.facts.guards || isDeclared(member)) return member;
        const guarded = guardedTypes(this, parts.of, place).map((type) => memberOf(this, type, parts.name, want, file));
        return guarded.map((each) => inferred(each)).find(isDeclared) ?? member;
      }
      case "call":
        return callResult(this, file.calls.get(parts.index) as Call, file);
      case "scope":
        return this.#valueOfScope(file.scopes.get(parts.index) as Scope);
      case "binding":
        return declared([file.bindings.get(parts.index) as Binding]);
      case "module":
        return file.hooks.module?.(this, parts.specifier, place) ?? this.#module(parts, place, want);
      case "self":
        return place.self ?? selfAt(this, place);
      case "super":
      case "selftype":
        return overOptions(selfAt(this, place), (self) => {
          if (self.is !== "instance" && self.is !== "type") return UNKNOWN;
          return parts.op === "super" ? { ...self, super: true } : { is: "type", scope: self.scope };
        });
      case "builtin":
        return parts.literal === undefined
          ? this.#instanceOf({ is: "external", name: parts.name }, [], place)
          : { is: "external", name: parts.name, args: [], literals: [parts.literal] };
      case "instance":
        return this.type(parts.of, place);
      case "method":
        return methodValue(this, this.value(parts.of, place), parts.name, place);
      case "through":
        return resultThrough(this, this.value(parts.of, place), parts.name, file);
      case "named":
        return this.reference(parts.value, place, want);
      default:
        return this.#collection(parts, place, want);
    }
  }

  /** What a member is taken of. Only as a type is a name found in another case, since a constant must keep its own. */
  #holder(expr: Expr | undefined, place: Place, isType: boolean): Value {
    const asType = (): Value => this.force(this.#throughImports(this.reference(expr, place, "type")));
    if (isType) return asType();
    const value = this.value(expr, place);
    const isUnfound = value.is === "external" && value.namespaces !== undefined;
    const type = isUnfound && place.scope.file.language.traits.ignoresCase ? asType() : undefined;
    return type?.is === "type" ? type : value;
  }

  #module({ specifier, loader }: { specifier: string; loader?: string }, place: Place, want: Want): Value {
    const { file } = place.scope;
    const module = importedModule(this, specifier, file, loader);
    if (module.is !== "unknown" || !file.language.traits.scopedImports) return module;
    return this.memo.named(`scoped import ${want}`, place.scope, specifier, UNKNOWN, () =>
      this.force(lookUp(this, specifier, place, want)),
    );
  }

  #collection(parts: Unpacked, place: Place, want: Want): Value {
    const { file } = place.scope;
    const values = (items: readonly Expr[]): Value[] => items.map((item) => this.value(item, place));
    switch (parts.op) {
      case "item": {
        const of = withArity(this, this.reference(parts.of, place, want), parts.args.length);
        const forced = this.force(of);
        // An outside generic that is given one of the project's types may give back values of it.
        const isOutside = forced.is === "external" && !forced.args;
        if (isOutside && values(parts.args).some(({ is }) => is === "type")) return CARRIER;
        // A subscript of a type or a function gives it type arguments.
        return forced.is === "type" || forced.is === "function" ? of : elementOf(this, forced, "[]", file);
      }
      case "at":
        return overOptions(this.value(parts.of, place), (of) => this.#destructured(of, parts.index, file));
      case "each":
        return elementOf(this, this.value(parts.of, place), "*", file);
      case "union":
        return union(values(parts.items));
      case "arithmetic":
        return promoted(values(parts.items), file);
      case "tuple":
        return { is: "tuple", of: values(parts.items) };
      case "list": {
        const items = parts.items.length > MAX_OPTIONS ? [...parts.items.slice(0, MAX_OPTIONS), null] : parts.items;
        return { is: "external", name: file.language.builtins.list, args: [inferred(union(values(items)))] };
      }
      default:
        return UNKNOWN;
    }
  }

  /** What the name at one place of a pattern gets from a value: `b` in `a, b = value`. */
  #destructured(of: Value, index: number, from: ParsedFile): Value {
    if (of.is === "tuple") return of.of.at(index) ?? UNKNOWN;
    const { destructuring } = from.language.traits;
    const field = destructuring === "fields" ? fieldAt(this, of, index) : undefined;
    const listed = field ?? (of.is === "external" ? builtinMember(this, of, String(index), from) : undefined);
    if (listed || destructuring === "tuples") return listed ?? UNKNOWN;
    if (destructuring === "results") return index === 0 ? of : UNKNOWN;
    const item = elementOf(this, of, "[]", from);
    return isKnown(item) || of.is !== "instance" ? item : elementOf(this, of, "*", from);
  }

  #valueOfScope(scope: Scope): Value {
    if (scope.kind === "function") return { is: "function", signatures: [signatureOf(this, scope)] };
    if (scope.kind === "object") return { is: "instance", scope, exact: true };
    const shared = scope.kind === "namespace" && scope.file.language.traits.visibility === "namespace";
    return shared ? { is: "external", namespaces: [qualifiedName(scope) ?? ""] } : { is: "type", scope };
  }

  /** A member of an intersection or a subset, which is found among the members of other types. */
  composedMember(of: Composed, name: string, want: Want, from: ParsedFile): Value {
    return this.memo.unfold(UNKNOWN, () => composedMember(this, of, name, want, from));
  }

  /** Follows bindings to their value. */
  force(value: Value): Value {
    if (value.is === "union") return overOptions(value, (option) => this.force(option));
    return value.is === "declared" ? derived(value.mapped?.() ?? this.#valueOfAll(value), value) : value;
  }

  #valueOfAll({ bindings, envs, receiver, extending, fallback }: Declared): Value {
    const signatures: Signature[] = [];
    const values: Value[] = [];
    for (const [index, binding] of bindings.entries()) {
      const scope = binding.type === undefined ? bodyOf(binding) : undefined;
      const env = envs?.[index];
      if (scope?.kind !== "function") values.push(this.#valueOf(binding, env, receiver));
      else if (scope.extended !== undefined) signatures.push(extensionSignature(scope, binding, env, extending));
      else if (!binding.getter) signatures.push(signatureOf(this, scope, binding, env, receiver));
      else if (values.length === 0) {
        const getter = signatureOf(this, scope, binding, env, receiver);
        values.push(resultOf(this, getter, getter.place.env));
      }
    }
    if (signatures.length > 0 && !bindings.some(({ getter }) => getter)) values.unshift({ is: "function", signatures });
    if (fallback && !values.every(isKnown)) values.push(this.#valueOf(fallback, undefined, undefined));
    // The parts of one type are one value, but the modules of different builds are not.
    return values.length > 1 && bindings.every((each) => each.opens !== undefined && !isModuleTwin(each)) && values[0]
      ? values[0]
      : union(values);
  }

  #valueOf(binding: Binding, env: Env | undefined, self: Value | undefined): Value {
    const opened = binding.opens === undefined ? undefined : bodyOf(binding);
    if (opened) return this.#valueOfScope(opened);
    const place = (): Place => placeAt(binding.file, binding.at);
    if (binding.type !== undefined) {
      const written = env
        ? this.type(binding.type, { ...place(), env, self })
        : this.memo.get("declared type", binding, UNKNOWN, () => this.type(binding.type, place()));
      if (isKnown(written) || binding.value === undefined) return written;
    }
    return this.memo.get("assigned", binding, UNKNOWN, () => {
      if (binding.kind === "parameter" && binding.position !== undefined) {
        const expected = contextualParameter(this, binding);
        return isKnown(expected) ? expected : union([UNKNOWN, this.value(binding.value, place())]);
      }
      // A name that is only declared holds nothing yet, so it takes nothing away from its assignments.
      if (binding.value === undefined)
        return binding.kind === "variable" || binding.kind === "field" ? NOTHING : UNKNOWN;
      const value = this.value(binding.value, place());
      const alias =
        isImport(binding.value) ||
        binding.kind === "parameter" ||
        value.is === "module" ||
        bodyOf(binding)?.kind === "type";
      // A literal says little of a type that is written and could not be worked out.
      const partial = binding.type !== undefined && value.is === "instance" && value.scope.kind === "object";
      return derived(binding.fixed ? value : withOpenItems(value, binding.file), { inferred: !alias, partial });
    });
  }

  /** A value of the type that an expression names. */
  type(expr: Expr | undefined, place: Place): Value {
    const parts = unpack(expr);
    const types = (items: readonly Expr[]): Value[] => items.map((item) => this.type(item, place));
    switch (parts.op) {
      case "unknown":
        return UNKNOWN;
      case "name":
        return (
          place.env?.get(parts.name) ?? (place.variables?.includes(parts.name) ? UNKNOWN : this.#named(expr, [], place))
        );
      case "member":
        return place.scope.file.hooks.nestedType?.(this, parts.of, parts.name, place) ?? this.#named(expr, [], place);
      case "item":
        return this.#named(parts.of, types(parts.args), place);
      case "union":
        return union(types(parts.items));
      case "intersection":
        return place.scope.file.language.traits.structural
          ? { is: "intersection", of: types(parts.items) }
          : types(parts.items).reduce((known, type) => narrowed(this, known, type), UNKNOWN);
      case "tuple":
        return { is: "tuple", of: types(parts.items) };
      case "keyof":
        return { is: "keys", of: this.type(parts.of, place) };
      case "indexed":
        return this.memo.unfold(UNKNOWN, () =>
          indexedType(this, this.type(parts.of, place), this.type(parts.key, place), place.scope.file),
        );
      case "conditional":
        return this.memo.unfold(UNKNOWN, () => conditionalType(this, parts, place));
      case "list":
        return { is: "external", name: place.scope.file.language.builtins.list, args: [union(types(parts.items))] };
      case "function": {
        const { result, typeParameters } = parts;
        const extended = unpackAs(parts.parameters[0], "named")?.value;
        const parameters = parts.parameters
          .slice(extended === undefined ? 0 : 1)
          .map((type) => ({ type, optional: true as const }));
        const inside =
          typeParameters.length > 0 ? { ...place, variables: typeParameters.concat(place.variables ?? []) } : place;
        return { is: "function", signatures: [{ parameters, extended, result, typeParameters, place: inside }] };
      }
      case "scope": {
        const unsettled = place.variables?.map((name): [string, Value] => [name, UNKNOWN]);
        const env = unsettled ? new Map([...unsettled, ...(place.env ?? [])]) : place.env;
        return { is: "instance", scope: place.scope.file.scopes.get(parts.index) as Scope, env };
      }
      case "typeof":
        return place.builtin
          ? overOptions(this.type(parts.of, place), (of) => (of.is === "instance" ? { ...of, is: "type" } : of))
          : this.value(parts.of, place);
      case "self":
      case "selftype":
        return place.self ?? selfAt(this, place);
      case "builtin":
        return place.scope.file.hooks.quotesType?.(parts.name) ? UNKNOWN : this.value(expr, place);
      case "instance":
        return this.value(expr, place);
      default:
        return this.#named(expr, [], place);
    }
  }

  #named(expr: Expr | undefined, args: readonly Value[], place: Place): Value {
    return this.#instanceOf(withArity(this, this.reference(expr, place, "type"), args.length), args, place);
  }

  /** A value of the type that a binding names, through any imports and aliases. */
  #instanceOfBinding(binding: Binding, args: readonly Value[], from: Place): Value {
    const scope = bodyOf(binding);
    if (scope) return this.#instanceOf({ is: "type", scope }, args, from);
    const place = placeAt(binding.file, binding.at);
    if (binding.kind === "type_parameter" || binding.kind === "type")
      return this.memo.get("bound", binding, UNKNOWN, () => {
        const type = this.type(binding.type, place);
        return binding.kind === "type_parameter" && isKnown(type) ? { ...type, bound: true } : type;
      });
    if (binding.kind !== "import" && !isImport(binding.value))
      return this.memo.get("alias", binding, UNKNOWN, () => inferred(this.type(binding.value, place)));
    return this.#instanceOf(this.#throughImports(declared([binding])), args, from);
  }

  #throughImports(value: Value): Value {
    const bindings = value.is === "declared" ? value.bindings : [];
    const [binding] = bindings;
    if (!binding || (binding.kind !== "import" && !isImport(binding.value))) return value;
    if (bindings.length > 1 && bindings.every(isConditional))
      return union(bindings.map((twin) => this.#throughImports(declared([twin]))));
    return this.memo.get("imported type", binding, UNKNOWN, () =>
      this.#throughImports(this.reference(binding.value, placeAt(binding.file, binding.at), "type")),
    );
  }

  #instanceOf(named: Value, args: readonly Value[], place: Place): Value {
    return overOptions(named, (type): Value => {
      if (type.is === "declared") {
        if (type.bindings.length > 1 && type.bindings.every((each) => each.kind === "import" && isConditional(each)))
          return union(type.bindings.map((twin) => this.#instanceOfBinding(twin, args, place)));
        const binding =
          type.bindings.find((each) => bodyOf(each)?.kind === "type") ??
          type.bindings.find(isBounded) ??
          type.bindings[0];
        return binding ? this.#instanceOfBinding(binding, args, place) : UNKNOWN;
      }
      if (type.is === "module") {
        const whole = wholeExport(this, type.file, "type");
        return whole && whole.is !== "module"
          ? this.memo.get("module type", type.file, UNKNOWN, () => this.#instanceOf(whole, [], place))
          : UNKNOWN;
      }
      if (type.is === "type") return { is: "instance", scope: type.scope, env: this.typeArguments(type.scope, args) };
      return type.is === "external" ? this.#instanceOfExternal(type, args, place) : UNKNOWN;
    });
  }

  /** A type parameter that is given no argument takes its default, which may speak of those before it. */
  typeArguments(scope: Scope, args: readonly Value[]): Env | undefined {
    let env = args.length > 0 ? envOf(typeParametersOf(this, scope), args) : undefined;
    for (const name of scope.typeParameters?.slice(args.length) ?? []) {
      const [binding] = scope.file.named(scope.index, name);
      if (binding?.kind !== "type_parameter" || !binding.value) continue;
      const isFixed = !mentions(binding.value, scope.typeParameters ?? []);
      const place = { ...headerOf(scope), env: isFixed ? undefined : env };
      const fallback = (): Value => this.value(binding.value, place);
      const value = isFixed
        ? this.memo.get("default", binding, UNKNOWN, fallback)
        : this.memo.unfold(UNKNOWN, fallback);
      env = envOf([name], [value], env);
    }
    return env;
  }

  #instanceOfExternal(type: External, args: readonly Value[], place: Place): Value {
    const { file } = place.scope;
    const { builtins, traits } = file.language;
    const { name = "" } = type;
    const computed = args.length > 0 ? file.hooks.computedType?.(this, name, args, file) : undefined;
    if (computed) return computed;
    if (builtins.nothing.includes(name)) return name === builtins.never ? NEVER : NOTHING;
    const builtin = listedType(file.language, name);
    if (builtin && opOf(builtin.alias) === "self") return this.type(builtin.alias, place);
    if (builtin?.alias !== undefined) {
      const env =
        builtin.parameters[0] === "All"
          ? envOf(["All", "Each"], [union(args), { is: "tuple", of: args }])
          : envOf(builtin.parameters, args);
      return builtinType(this, builtin.alias, place.scope.file, env);
    }
    // In the table of built-ins, a name that is no type is a type parameter that was not worked out.
    const unbound = place.builtin && /^[A-Z]$|^All$|^Each$/.test(name);
    if (builtins.anything.includes(name) || unbound || (type.unproven && traits.typesAreValues)) return UNKNOWN;
    // A type that was not found may be in unseen text that is taken in, and `vector<Row>::iterator` leads to a `Row`.
    const carries = traits.textualImports && (type.namespaces !== undefined || type.parent === "" || type.carries);
    const origin = traits.overloads && !traits.conversions ? type.parent : undefined;
    return { is: "external", name: type.name, args, origin, carries: carries || undefined };
  }
}
