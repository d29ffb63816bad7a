/** What the resolver can know about an expression. */
import type { Expr } from "../model/expr.ts";
import type { Parameter } from "../model/facts.ts";
import type { Binding, ParsedFile, Scope } from "./parsed-file.ts";

/** What a name is wanted as, which decides between namesakes. */
export const WANTS = ["call", "value", "type"] as const;
export type Want = (typeof WANTS)[number];

/** What the names of type parameters stand for. */
export type Env = ReadonlyMap<string, Value>;

/** Where an expression stands, and so what its names mean. */
export interface Place {
  scope: Scope;
  at: number;
  env?: Env;
  /** The type parameters of the function types around it, which no scope declares. */
  variables?: readonly string[];
  /** The receiver, where a type may speak of it. */
  self?: Value;
  /** In the head of a type, whose own members are not in scope there. */
  header?: boolean;
  /** In the table of built-in types, where the file's names are not in scope. */
  builtin?: boolean;
}

export interface Signature {
  parameters: readonly Parameter[];
  result: Expr | undefined;
  typeParameters: readonly string[];
  /** For its parameter and result types. */
  place: Place;
  /** For the values that it returns. */
  scope?: Scope;
  binding?: Binding;
  /** The type of its receiver, for a function type that gives one. */
  extended?: Expr;
}

/** Bindings that a name means, not yet followed to their value. */
export interface Declared {
  is: "declared";
  bindings: readonly Binding[];
  /** For each binding, where it was found as a member: what that type's parameters stand for. */
  envs?: readonly (Env | undefined)[];
  receiver?: Value;
  /** They are extension functions, called on the receiver. */
  extending?: true;
  /** The name may as well mean something that is out of sight, so they are no more than candidates. */
  doubtful?: true;
  /** Gives the type if the bindings do not. */
  fallback?: Binding;
  /** They were found through a mapped type, which gives them this value in place of their own. */
  mapped?: () => Value;
}

export interface Instance {
  is: "instance";
  scope: Scope;
  env?: Env;
  /** Known to be of this very type, and no subtype. */
  exact?: boolean;
  /** Stands for the type's bases only. */
  super?: boolean;
}

/** Something outside the project, or a namespace whose members may still turn out to be inside it. */
export interface External {
  is: "external";
  name?: string;
  /** The name before it in a dotted path, which is empty where that has none. */
  parent?: string;
  /** For a value, the last name of its type's package, which tells `java.sql.Date` from `java.util.Date`. */
  origin?: string;
  /** A value of the type `name`, with these type arguments, rather than the named thing itself. */
  args?: readonly Value[];
  namespaces?: readonly string[];
  /** Nothing shows that it is outside: it is only a name that was not found. */
  unproven?: boolean;
  /** It came out of something that holds the project's values, and so may be one. */
  carries?: boolean;
  /** It is a name that an outside module exports, and so has the members that the module declares. */
  exported?: boolean;
  /** The only texts that it can have, as for the type `"open" | "shut"`. */
  literals?: readonly string[];
}

/** A type with the members of several; one with only the members that `keys` names, or with `omits`, only the others. */
export type Composed =
  { is: "intersection"; of: readonly Value[] } | { is: "subset"; of: Value; keys: Value; omits: boolean };

/**
 * `partial`: it may also be something that could not be worked out. `bound`: it is the bound of a type parameter that was
 * not worked out, whose real type may have more members. `undeclared`: it is an outside value that comes from a package
 * which no manifest lists.
 */
export type Value = { inferred?: boolean; partial?: boolean; bound?: boolean; undeclared?: boolean } & (
  | { is: "unknown" | "nothing" }
  /** Its container is known and has no such name, so no guess is called for. */
  | { is: "missing" }
  | Declared
  | Instance
  | External
  | { is: "type"; scope: Scope; env?: Env; super?: boolean }
  | { is: "module"; file: ParsedFile }
  | { is: "folder"; directory: string; from: ParsedFile }
  | { is: "function"; signatures: readonly Signature[] }
  | Composed
  | { is: "union" | "tuple"; of: readonly Value[] }
  /** The name of any member of a type. */
  | { is: "keys"; of: Value }
);

export const UNKNOWN: Value = { is: "unknown" };
export const NOTHING: Value = { is: "nothing" };
/** The type that has no values. It is told from `NOTHING` by identity. */
export const NEVER: Value = { is: "nothing" };
export const MISSING: Value = { is: "missing" };
export const EXTERNAL: Value = { is: "external" };
/** An outside value that may be one of the project's after all. */
export const CARRIER: Value = { is: "external", carries: true };

export const MAX_OPTIONS = 32;
/** Type arguments that nest deeper are taken to differ. */
const MAX_COMPARED_DEPTH = 4;

export function isKnown(value: Value): boolean {
  return value.is !== "unknown" && value.is !== "missing" && value.is !== "nothing";
}

/** An outside value of which nothing more is known, as `EXTERNAL` and `CARRIER` are. */
export function isNameless(value: Value): boolean {
  return value.is === "external" && value.name === undefined && !value.args && !value.namespaces;
}

export function inferred<T extends Value>(value: T, when: boolean | undefined = true): T {
  return when && !value.inferred && isKnown(value) ? { ...value, inferred: true } : value;
}

/** A value that comes from another is no surer than that. */
export function derived(value: Value, from: Pick<Value, "inferred" | "partial" | "undeclared">): Value {
  if (from.undeclared && value.is === "external" && !value.undeclared)
    return derived({ ...value, undeclared: true }, from);
  if (from.partial && !value.partial && isKnown(value)) return { ...value, inferred: true, partial: true };
  return inferred(value, from.inferred === true);
}

export function keepingBound(value: Value, isBound: boolean | undefined): Value {
  return isBound && isKnown(value) ? { ...value, bound: true } : value;
}

export function optionsOf(value: Value): readonly Value[] {
  return value.is === "union" ? value.of.map((option) => derived(option, value)) : [value];
}

function sameEnv(a: Env | undefined, b: Env | undefined, depth: number): boolean {
  if (a === b) return true;
  if (!a || a.size !== b?.size || depth > MAX_COMPARED_DEPTH) return false;
  const literalsOf = (value: Value): string | undefined =>
    value.is === "external" ? value.literals?.join() : undefined;
  return a.entries().every(([name, own]) => {
    const other = b.get(name) ?? UNKNOWN;
    return same(own, other, depth + 1) && literalsOf(own) === literalsOf(other);
  });
}

function same(a: Value, b: Value, depth = 0): boolean {
  if (a.is === "instance" && b.is === "instance") return a.scope === b.scope && sameEnv(a.env, b.env, depth);
  if (a.is === "declared" && b.is === "declared") {
    // A method is one callee whatever its type's arguments are.
    const sameValue = (): boolean => a.mapped === b.mapped && sameEnv(a.envs?.[0], b.envs?.[0], depth);
    return a.bindings[0] === b.bindings[0] && (a.bindings[0]?.kind !== "field" || sameValue());
  }
  if (a.is === "external" && b.is === "external")
    return (
      a.name === b.name &&
      a.carries === b.carries &&
      (a.args ?? []).every((argument, index) => same(argument, b.args?.[index] ?? UNKNOWN, depth))
    );
  return a === b;
}

/** Literals of one type are one option. */
function merged(kept: Value, other: Value): Value {
  if (kept.is !== "external" || other.is !== "external" || !kept.literals) return kept;
  return { ...kept, literals: other.literals && [...new Set([...kept.literals, ...other.literals])] };
}

/** Any of several values. What is unknown is left out, and the rest is then no more than inferred. */
export function union(values: readonly Value[]): Value {
  if (values.length === 1 && values[0]) return values[0];
  const known: Value[] = [];
  let partial = values.some(({ is }) => is === "unknown");
  for (const option of values.flatMap(optionsOf)) {
    if (!isKnown(option)) continue;
    const place = known.findIndex((other) => same(option, other));
    if (place >= 0) known[place] = merged(known[place] as Value, option);
    else if (known.length < MAX_OPTIONS) known.push(option);
    else partial = true;
  }
  if (known.length === 0) return partial ? UNKNOWN : (values[0] ?? UNKNOWN);
  return derived(known.length === 1 && known[0] ? known[0] : { is: "union", of: known }, { partial });
}

/** Applies an operation to each option of a value, keeping how sure the value was. */
export function overOptions(value: Value, operation: (option: Value) => Value): Value {
  return value.is === "union"
    ? union(optionsOf(value).map((option) => derived(operation(option), option)))
    : derived(operation(value), value);
}

export function holdsProjectValue(value: Value): boolean {
  if (value.is === "external") return value.args?.some(holdsProjectValue) ?? false;
  if (value.is === "subset" || value.is === "keys") return holdsProjectValue(value.of);
  return "of" in value ? value.of.some(holdsProjectValue) : isKnown(value);
}

export function declared(bindings: readonly Binding[]): Value {
  return { is: "declared", bindings };
}

export function doubted(value: Value, when: boolean): Value {
  return when && value.is === "declared" ? { ...value, doubtful: true } : value;
}

export function placeAt(file: ParsedFile, at: number): Place {
  return { scope: file.scopeAt(at), at };
}

export function envOf(names: readonly string[], values: readonly Value[], outer?: Env): Env | undefined {
  if (names.length === 0 || values.length === 0) return outer;
  const env = new Map(outer);
  for (const [index, name] of names.entries()) {
    const value = values[index] ?? UNKNOWN;
    if (isKnown(value) || value === NEVER) env.set(name, value);
  }
  return env.size > 0 ? env : undefined;
}
