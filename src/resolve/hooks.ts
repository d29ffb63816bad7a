/**
 * The points at which one language can answer the resolver's questions in its own way.
 *
 * Each hook is optional, and `src/languages/hooks` has a file for each language that needs any. A hook that is given
 * `usual` decides whether and when the common answer counts. One that gives `undefined` leaves the common answer.
 */
import type { Expr } from "../model/expr.ts";
import type { Call, Parameter } from "../model/facts.ts";
import type { Lookup } from "./names.ts";
import type { Binding, ParsedFile, Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import type { Declared, Instance, Place, Signature, Value, Want } from "./values.ts";

export interface MemberLookup {
  of: Value;
  name: string;
  want: Want;
  from: ParsedFile;
}

/** What a name surely means, and what it may mean. */
export interface Meant {
  symbols: Binding[];
  candidates: Binding[];
}

interface NameHooks {
  /** What one of the scopes around a bare name offers for it. */
  nameInScope?(r: Resolver, scope: Scope, lookup: Lookup, usual: () => Value | undefined): Value | undefined;
  /** Of several bindings of one name, those that this kind of use can mean. */
  namesakes?(bindings: readonly Binding[], want: Want): readonly Binding[] | undefined;
  /** What `self` is at a place, given an instance of the type around it. */
  self?(instance: Instance, place: Place): Value;
  /** The `self` of a function that has one apart from the type around it. */
  receiver?(r: Resolver, scope: Scope): Value | undefined;
  /** Present where the number of type arguments tells types of one name apart. Gives the one that has `count`. */
  typeWithArity?(r: Resolver, named: Declared, count: number): Value;
  /** What a variable's name means before `.member`, where that may be something else. */
  holders?(r: Resolver, variable: Binding, member: string, place: Place): Meant | undefined;
  /** A name other than its own by which a definition can be written anywhere. */
  shortName?(binding: Binding): string | undefined;
  /** The members besides its overrides that have this one's name, with any sigil, and must keep doing so. */
  kin?(r: Resolver, member: Binding): Binding[];
}

interface ImportHooks {
  /** A module whose meaning depends on the place in the file where it is named. */
  module?(r: Resolver, specifier: string, place: Place): Value | undefined;
  /** The order in which wildcard imports are tried. */
  wildcardOrder?(sources: readonly Value[]): readonly Value[];
  /** Whether the project's default build passes a condition's test; `undefined` where nothing says. */
  holdsByDefault?(test: string, file: ParsedFile): boolean | undefined;
  /** Whether a definition that only some builds have stands in for one that the others take from outside. */
  isPolyfill?(definition: Binding): boolean;
  /** What is imported into a file from outside it. Where this is present, the build may import still more. */
  projectImports?(r: Resolver, file: ParsedFile): readonly Value[];
}

interface MemberHooks {
  /** What `value.name` means. */
  member?(r: Resolver, lookup: MemberLookup, usual: () => Value): Value;
  /** The method that a call on a type or an instance finds, in place of the search through its ancestors. */
  method?(r: Resolver, receiver: Value, instance: Instance, name: string): Value | undefined;
  /** Of the members of one name that extension blocks bring to a type, those that hide the rest. */
  preferredMembers?(bindings: readonly Binding[]): readonly Binding[] | undefined;
  /** An instance and all that it inherits from, in the order in which members are looked up. */
  ancestors?(r: Resolver, instance: Instance): readonly Value[];
  /** Whether a method takes the place of a base's method of the same name. */
  overrides?(method: Binding, base: Binding): boolean;
  /** Present where a type can implement an interface without naming it. Says whether this one does. */
  satisfies?(r: Resolver, type: Scope, wanted: Scope): boolean;
}

interface CallHooks {
  /** Present where argument labels are part of a function's name. Says whether these arguments have the right ones. */
  fitsLabels?(parameters: readonly Parameter[], args: readonly Expr[]): boolean;
  /** The signatures that a call can mean when it writes no type arguments. */
  withoutTypeArguments?(signatures: readonly Signature[]): readonly Signature[];
  /** Whether a call in this file may mean an overload. */
  isAccessible?(overload: Binding, from: ParsedFile): boolean;
  /** Whether a call has overloads to choose among, in a language where most have none. */
  areOverloads?(namesakes: readonly Binding[]): boolean;
  /** Where a function is named without its receiver: the values that it may be called on, nearest first. */
  implicitReceivers?(r: Resolver, place: Place): readonly Value[];
  /** Whether making an instance of a type may give something else. */
  replacesInstances?(r: Resolver, type: Scope): boolean;
  /** Whether an argument suits a parameter for a reason that their ancestors do not show. */
  conforms?(r: Resolver, argument: Value, parameter: Value, from: ParsedFile): boolean;
  /** Whether an argument cannot be of a parameter's written type, for a reason that their ancestors do not show. */
  refuses?(r: Resolver, argument: Value, type: Expr | undefined, place: Place): boolean;
  /** Present where overloads are tried in phases, and the first in which one applies decides. `undefined` if it is not known. */
  phase?(signature: Signature, args: readonly Value[], from: ParsedFile): number | undefined;
  /** Chooses among signatures that suit the arguments equally well. */
  breakTie?(signatures: readonly Signature[], args: readonly Expr[]): readonly Signature[];
  /** What a call gives, where the signatures in the table of built-in types cannot express it. */
  result?(r: Resolver, call: Call, from: ParsedFile): Value | undefined;
  /** Whether a call hands `self` to its callee without writing it. */
  sendsSelf?(call: Call): boolean;
}

interface TypeHooks {
  /** A type that is named inside another, and depends on that one's arguments. */
  nestedType?(r: Resolver, outer: Expr, name: string, place: Place): Value | undefined;
  /** Whether a literal of this built-in type, where a type is wanted, is the text of some other type. */
  quotesType?(builtin: string): boolean;
  /** A generic type of the language or a framework that the table of built-in types cannot express. */
  computedType?(r: Resolver, name: string, args: readonly Value[], from: ParsedFile): Value | undefined;
  /** The type that a call wants of its arguments, where no signature of the callee says so. */
  expectedArgument?(r: Resolver, call: Call, callee: Value, from: ParsedFile): Value | undefined;
  /** Whether a symbol describes something outside the project, so that a name which leads there may still mean it. */
  isAmbient?(symbol: Binding): boolean;
}

export type Hooks = TypeHooks & NameHooks & ImportHooks & MemberHooks & CallHooks;
