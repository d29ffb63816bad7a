/**
 * What one file says, as plain data that depends on its text and the rules alone.
 *
 * Nothing here refers to another file, so facts are cached by content. Every
 * position is an offset into the text; the scope of an expression and the
 * definition that it belongs to both follow from its position.
 */
import type { Expr } from "./expr.ts";
import type { DefinitionKind, Outline, Span } from "./outline.ts";
import type { HopFact, RouteFact } from "./frameworks.ts";

export interface Placed {
  expr: Expr;
  at: number;
}

export type BindingKind = DefinitionKind | "parameter" | "type_parameter" | "import";

/** A name and what is known of it. Only some bindings are definitions that a reader would look for. */
export interface BindingFact {
  name: string;
  kind: BindingKind;
  /** The scope in which the name can be used, or -1 when it is reached only through its owner or an export. */
  scope: number;
  at: number;
  /** A variable holds this value from here on. Absent when it does so throughout its scope. */
  from?: number;
  /** Where the branch that makes this assignment ends, for a name that is assigned more than once. */
  until?: number;
  /** Where each loop around it starts to repeat, for such a name. */
  loops?: number[];
  line: number;
  /** Its index among the outline's definitions. */
  definition?: number;
  /** The scope that is its body. */
  opens?: number;
  type?: Expr;
  value?: Expr;
  /** Its value, for a definition that is set to a string which could be part of a URL. */
  text?: string;
  /** What it is a member of, when that does not enclose it. */
  owner?: Expr;
  /** For a parameter, its place in the list. */
  position?: number;
  static?: true;
  /** Runs when its type is instantiated. */
  constructs?: true;
  /** A method that is read like a field. */
  getter?: true;
  /** One of the overload signatures of the definition that follows. */
  signature?: true;
  /** Declares what is defined elsewhere. */
  prototype?: true;
  /** A method that subtypes must supply. */
  abstract?: true;
  /** A member that every value of its type must have, where others may be left out. */
  required?: true;
  /** A field that subtypes can override, as they can a property. A type's parameter that is one has it too. */
  virtual?: true;
  /** A variable that is read as a member of another type: Kotlin's `val String.slug`. */
  extension?: true;
  /** The type that it is read on. */
  extended?: Expr;
  /** It is the variable of its name further out, if there is one already, as an assignment in a Ruby block is. */
  reuses?: true;
  /** Gives a new value to a variable that is declared elsewhere. */
  assigns?: true;
  /** Gives a narrower type to a name that is declared elsewhere, as Rust's `where T: Saver` does. */
  narrows?: true;
  /** A method that a tool makes for a field, whose definition it shares: Lombok's `getSize`. Its name stands nowhere. */
  derived?: "getter" | "setter";
  /** Cannot be named from another file. */
  private?: true;
  /** It is expanded before names are bound. Where calls of macros are marked, only those can mean it. */
  macro?: true;
  /** Implements an interface's member, and is reached only through that: C#'s `void IList.Clear()`. */
  explicit?: true;
  /** A list that is only looped over or indexed, and so keeps the items that it is written with. */
  fixed?: true;
  /** One of several declarations that make up a type. */
  partial?: true;
}

export interface Parameter {
  name?: string;
  /** What a call writes before its argument, in a language where that is not the name. */
  label?: string;
  type?: Expr;
  optional?: true;
  rest?: true;
}

export interface Base extends Placed {
  line: number;
  implements?: true;
  /** Named in the type's body. It comes before the other bases, joins the type's own side, or comes before the type. */
  mixin?: "mixin" | "static" | "overriding";
}

/**
 * Where a value stands: as an argument of `calls[index]`, the value of `bindings[index]`, a result of `scopes[index]`,
 * spread into `scopes[index]`, or in place of another expression, as the right of an assignment does.
 */
export type ValueContext = (
  | { as: "argument"; index: number; position: number }
  | { as: "binding" | "result" | "spread"; index: number }
  | ({ as: "like" } & Placed)
) & {
  /** Its places in the lists that are written around it there, outermost first. */
  within?: number[];
};

export const SCOPE_KINDS = ["block", "function", "type", "object", "namespace", "extension"] as const;

export interface ScopeFact {
  /** `object` is a literal or an unnamed type; `extension` adds members to its `owner`. */
  kind: (typeof SCOPE_KINDS)[number] | "file";
  parent: number;
  start: number;
  end: number;
  /** A block that is there for one declaration, such as a loop variable, and takes no others. */
  single?: true;
  /** Parts of its text in which its names do not hold, such as the `rows` of `[row for row in rows]`. */
  outside?: Span[];
  /** Names that mean the file's own here, whatever the scopes between them bind: Python's `global size`. */
  globals?: string[];
  /** The variables of the code around it do not hold inside. */
  sealed?: true;
  /** The body of a property's getter or setter. */
  accessor?: true;
  /** Of the block around it, it sees only what is declared before this offset, as the `else` of Swift's `guard` does. */
  asOf?: number;
  /** The binding that it is the body of. */
  binding?: number;
  /** Where a function's body starts, if what stands before that belongs to the code around it. */
  bodyStart?: number;
  parameters?: Parameter[];
  typeParameters?: string[];
  result?: Expr;
  returns?: Placed[];
  /** In place of `returns` where `result` is written, but does not bind: the values that may be of another type. */
  standIns?: Placed[];
  bases?: Base[];
  owner?: Expr;
  /** What the type stands for, when it is another name for a type. */
  underlying?: Expr;
  /** Where it stands as a value: its parameters take their types from there. */
  context?: ValueContext;
  /** Imports that bring in every name of a module. */
  wildcards?: Placed[];
  /** A function whose `self` is not that of the code around it. */
  ownSelf?: true;
  /** Its first parameter is filled by the receiver. */
  receiver?: true;
  /** For an extension function: the type of the values on which it is called as though a member. */
  extended?: Expr;
}

export interface Call {
  callee: Expr;
  args?: Expr[];
  at: number;
  /** Where the callee's name stands. */
  line: number;
  /** The callee is a type. */
  constructs?: true;
  /** The callee is a macro, which is found by its name in the whole project. */
  macro?: true;
  /** The callee may stand for something else when the program runs. */
  doubtful?: true;
  /** The callee's subscript holds type arguments. */
  generic?: true;
  /** Where it stands, when its callee is a member of the type that is wanted there, or an argument is written in place. */
  context?: ValueContext;
  /** The body of an unnamed subtype that it makes. */
  scope?: number;
}

/** A name that is passed, stored or returned, and so may be a function used as a value. */
export interface Use extends Placed {
  line: number;
  /** The syntax says that it names a method, and no variable of that name. */
  method?: true;
  /** A framework runs it for this line, as Rails does `welcome` for `UserMailer.welcome`. */
  called?: true;
  /** Where such a name is an argument, as in `run(::save)`, which the call itself does not show. */
  argument?: [call: number, position: number];
  /** It is registered as an entrypoint here; with globs, only if the file's path matches one. */
  entry?: true | string[];
}

/** `name` is `*` for all of a module's names, and `=` when the value stands for the module itself. */
export interface Export extends Placed {
  name: string;
}

export interface Import extends Placed {
  line: number;
}

export interface Mark {
  /** Index among the outline's definitions, or -1 for the file. */
  definition: number;
  as: "entry" | "test";
  /** It holds only if the file's path matches one of these globs. */
  files?: string[];
}

/** Code in which a test has shown a value to have a type, as the body of `if (row is Draft)` does. */
export interface Narrowing extends Span {
  /** The value, as `pathOf` spells it. */
  path: string;
  type: Expr;
  /** Stands in place of a type. */
  tag?: Tag;
}

/** A value's member of this name has one of these texts, or with `excludes`, none of them. */
export interface Tag {
  name: string;
  texts: string[];
  excludes?: true;
}

/** Code that a build has only if it passes a test, such as `ifdef _WIN32` or `(feature = "color")`. */
export interface Condition extends Span {
  test: string;
  /** It only tests that a name is not defined, so the code is there unless something else has supplied it. */
  isGuard?: true;
}

export interface Facts {
  outline: Outline;
  /** The namespace that the file declares itself part of, with dots. */
  package?: string;
  /** In order of their start, outer first; the first is the file. */
  scopes: ScopeFact[];
  bindings: BindingFact[];
  calls: Call[];
  uses: Use[];
  exports: Export[];
  /** The only names that a wildcard import takes, in a file that lists them. */
  offered?: string[];
  imports: Import[];
  marks: Mark[];
  narrowings?: Narrowing[];
  /** Those whose `type` is a call, which may turn out to be of a type guard. */
  guards?: Narrowing[];
  conditions?: Condition[];
  routes?: RouteFact[];
  hops?: HopFact[];
}

export function emptyFacts(outline: Outline): Facts {
  const file: ScopeFact = { kind: "file", parent: -1, start: 0, end: 2 ** 30 };
  return { outline, scopes: [file], bindings: [], calls: [], uses: [], exports: [], imports: [], marks: [] };
}

/** The tests that a build must pass to have the code at an offset. */
export function conditionsAt(facts: Facts | undefined, at: number, withGuards = false): string[] {
  const holds = ({ start, end, isGuard }: Condition): boolean => start <= at && at < end && (withGuards || !isGuard);
  return facts?.conditions?.filter(holds).map(({ test }) => test) ?? [];
}

/** The innermost of some nested spans, sorted by start, that holds an offset; -1 when none does. */
export function innermost(spans: readonly { start: number; end: number; parent: number }[], at: number): number {
  let low = -1;
  for (let high = spans.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? 0) <= at) low = middle;
    else high = middle;
  }
  for (let span = spans[low]; span && span.end <= at; span = spans[low]) low = span.parent;
  return low;
}

/** The first scope, from this one outwards, that is wanted; -1 when none is. */
export function nearestScope(
  scopes: readonly ScopeFact[],
  from: number,
  wanted: (scope: ScopeFact) => boolean,
): number {
  let index = from;
  for (let scope = scopes[index]; scope && !wanted(scope); scope = scopes[index]) index = scope.parent;
  return index;
}

/** The object that a literal's scope is nested in, or that scope itself. */
export function outermostLiteral<S extends ScopeFact>(
  scope: S | undefined,
  parentOf: (scope: S) => S | undefined,
): S | undefined {
  const around = scope && parentOf(scope);
  return around?.kind === "object" ? outermostLiteral(around, parentOf) : scope;
}
