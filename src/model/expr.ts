/**
 * Expressions and types, reduced to what decides which definition a name means.
 *
 * They are stored as tuples, which keeps the facts small, and are read through `unpack`, which names their parts.
 */

/** A string is a bare name, and `null` is anything that has no form here. */
export type Expr =
  | null
  | string
  /** With `qualified`, what holds the member is a type or a module, even where a value has its name. */
  | [op: "member", of: Expr, name: string, qualified?: true]
  /** The result of `calls[index]`, the thing that `scopes[index]` is the body of, or `bindings[index]`. */
  | [op: "call" | "scope" | "binding", index: number]
  /** A function that is written after the arguments, and so fills the last parameter. */
  | [op: "scope", index: number, trailing: true]
  | [op: "self" | "super" | "selftype" | "spread"]
  /** The type that is wanted where the expression stands. */
  | [op: "expected"]
  /** `loader` is the function that imports it, such as `require`. */
  | [op: "module", specifier: string, loader?: string]
  /** A value of one of the language's own types, with its text where that could be a key. */
  | [op: "builtin", name: string, literal?: string]
  /** A value of a type; the type of a value; the names of a type's members. */
  | [op: "instance" | "typeof" | "keyof", of: Expr]
  /** The type of the members that `key` names: `Api["save"]`. */
  | [op: "indexed", of: Expr, key: Expr]
  /** `of extends pattern ? yes : no`, with the type parameters that the pattern declares. */
  | [op: "conditional", of: Expr, pattern: Expr, yes: Expr, no: Expr, inferred: string[]]
  /** A subscript, which in a type gives generic arguments. */
  | ["item", Expr, ...Expr[]]
  /** One place of a tuple; what a loop over it yields. */
  | [op: "at", of: Expr, index: number]
  | [op: "each", of: Expr]
  /** A method taken as a value; what a method gives that the language calls unasked, or `of` if it has none. */
  | [op: "method" | "through", of: Expr, name: string]
  | ["union" | "intersection" | "arithmetic" | "tuple" | "list", ...Expr[]]
  /** A first parameter that is named `this` is the function's receiver. */
  | [op: "function", parameters: Expr[], result: Expr, typeParameters?: string[]]
  | [op: "named", name: string, value: Expr];

type Each<Op, Parts = unknown> = Op extends string ? { op: Op } & Parts : never;

export type Unpacked =
  | Each<"unknown" | "self" | "super" | "selftype" | "spread" | "expected">
  | Each<"name", { name: string }>
  | Each<"builtin", { name: string; literal: string | undefined }>
  | Each<"indexed", { of: Expr; key: Expr }>
  | Each<"conditional", { of: Expr; pattern: Expr; yes: Expr; no: Expr; inferred: string[] }>
  | Each<"member", { of: Expr; name: string; qualified: boolean }>
  | Each<"call" | "scope" | "binding", { index: number }>
  | Each<"module", { specifier: string; loader?: string }>
  | Each<"instance" | "typeof" | "keyof" | "each", { of: Expr }>
  | Each<"item", { of: Expr; args: Expr[] }>
  | Each<"at", { of: Expr; index: number }>
  | Each<"method" | "through", { of: Expr; name: string }>
  | Each<"union" | "intersection" | "arithmetic" | "tuple" | "list", { items: Expr[] }>
  | Each<"function", { parameters: Expr[]; result: Expr; typeParameters: string[] }>
  | Each<"named", { name: string; value: Expr }>;

export function opOf(expr: Expr | undefined): Unpacked["op"] {
  return typeof expr === "string" ? "name" : (expr?.[0] ?? "unknown");
}

export function isTrailing(argument: Expr | undefined): boolean {
  return Array.isArray(argument) && argument[0] === "scope" && argument[2] === true;
}

export function unpack(expr: Expr | undefined): Unpacked {
  if (typeof expr === "string") return { op: "name", name: expr };
  if (!expr) return { op: "unknown" };
  switch (expr[0]) {
    case "member":
      return { op: "member", of: expr[1], name: expr[2], qualified: expr[3] === true };
    case "call":
    case "scope":
    case "binding":
      return { op: expr[0], index: expr[1] };
    case "module":
      return { op: "module", specifier: expr[1], loader: expr[2] };
    case "builtin":
      return { op: "builtin", name: expr[1], literal: expr[2] };
    case "indexed":
      return { op: "indexed", of: expr[1], key: expr[2] };
    case "conditional":
      return { op: "conditional", of: expr[1], pattern: expr[2], yes: expr[3], no: expr[4], inferred: expr[5] };
    case "keyof":
    case "instance":
    case "typeof":
    case "each":
      return { op: expr[0], of: expr[1] };
    case "item":
      return { op: "item", of: expr[1], args: expr.slice(2) };
    case "at":
      return { op: "at", of: expr[1], index: expr[2] };
    case "method":
    case "through":
      return { op: expr[0], of: expr[1], name: expr[2] };
    case "union":
    case "intersection":
    case "arithmetic":
    case "tuple":
    case "list":
      return { op: expr[0], items: expr.slice(1) };
    case "function":
      return { op: "function", parameters: expr[1], result: expr[2], typeParameters: expr[3] ?? [] };
    case "named":
      return { op: "named", name: expr[1], value: expr[2] };
    default:
      return { op: expr[0] };
  }
}

/** The parts of an expression, if it is of this kind. */
export function unpackAs<Op extends Unpacked["op"]>(
  expr: Expr | undefined,
  op: Op,
): Extract<Unpacked, { op: Op }> | undefined {
  return opOf(expr) === op ? (unpack(expr) as Extract<Unpacked, { op: Op }>) : undefined;
}

/** The index that an expression of this kind holds. */
export function indexIn(expr: Expr | undefined, op: "call" | "scope" | "binding"): number | undefined {
  return typeof expr === "object" && expr?.[0] === op ? (expr[1] as number) : undefined;
}

/** An argument without its name: `1` in `f(x = 1)`. */
export function withoutName(argument: Expr | undefined): Expr | undefined {
  const named = unpackAs(argument, "named");
  return named ? named.value : argument;
}

/** The name that an expression ends with: `c` in `a.b.c` and in `a.c<T>`. */
export function lastName(expr: Expr | undefined): string | undefined {
  if (typeof expr === "string") return expr;
  if (expr?.[0] === "member") return expr[2];
  return expr?.[0] === "item" || expr?.[0] === "instance" ? lastName(expr[1]) : undefined;
}

/** `a.b.c` as an expression. */
export function memberChain(root: Expr, names: readonly string[], qualified = false): Expr {
  return names.reduce<Expr>((of, name) => (qualified ? ["member", of, name, true] : ["member", of, name]), root);
}

/** The names of `a.b.c`, as far back as it has names. */
export function namesInChain(expr: Expr | undefined): string[] {
  const parts = unpack(expr);
  if (parts.op === "name") return [parts.name];
  return parts.op === "member" ? [...namesInChain(parts.of), parts.name] : [];
}

/** `a.b.c` or `self.b` as text, for an expression that is nothing more. */
export function pathOf(expr: Expr | undefined): string | undefined {
  const parts = unpack(expr);
  if (parts.op !== "member") return parts.op === "name" ? parts.name : parts.op === "self" ? "" : undefined;
  const holder = pathOf(parts.of);
  return holder === undefined ? undefined : `${holder}.${parts.name}`;
}

/** The module that `module.a.b` starts from, if it only gives another name to something that is imported. */
export function specifierOf(expr: Expr | undefined): string | undefined {
  const parts = unpack(expr);
  if (parts.op === "module") return parts.specifier;
  return parts.op === "member" ? specifierOf(parts.of) : undefined;
}

export function isImport(expr: Expr | undefined): boolean {
  return specifierOf(expr) !== undefined;
}

/** The types that a written type is made of: `A` and `B` in `A | B[]`, and in `(a: A) => B`. A generic type gives its arguments. */
export function typesWithin(expr: Expr | undefined): Expr[] {
  const parts = unpack(expr);
  if (parts.op === "function") return [...parts.parameters, parts.result];
  if (parts.op === "item") return parts.args;
  if (parts.op === "keyof") return [parts.of];
  if (parts.op === "indexed") return [parts.of, parts.key];
  if (parts.op === "conditional") return [parts.of, parts.pattern, parts.yes, parts.no];
  return "items" in parts ? parts.items : [];
}

export function moduleExpr(specifier: string, loader: string | undefined): Expr {
  return loader === undefined ? ["module", specifier] : ["module", specifier, loader];
}
