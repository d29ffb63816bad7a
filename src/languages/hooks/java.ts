/** What a Java class inherits, which hides the members of the classes around it, and the order in which overloads are tried. */
import { ancestorsOf } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import type { Lookup } from "../../resolve/names.ts";
import { scopeOf, type ParsedFile, type Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Signature, Value } from "../../resolve/values.ts";
import { ownValue } from "../registry.ts";

function isInherited(r: Resolver, scope: Scope, { name, want }: Lookup): boolean {
  const { universal, overridable, protectedFields } = scope.file.language.builtins;
  const hasBase = (declares: (type: string) => boolean | undefined): boolean =>
    ancestorsOf(r, { is: "instance", scope }).some((base) => base.is === "external" && declares(base.name ?? ""));
  if (want === "call")
    return universal.includes(name) || hasBase((type) => ownValue(overridable, type)?.includes(name));
  const holders = want === "value" ? ownValue(protectedFields, name) : undefined;
  return holders !== undefined && hasBase((type) => holders.includes(type));
}

/** A private member is not inherited, so the name goes on to the classes around. */
function isPrivateToBase(scope: Scope, found: Value): boolean {
  return found.is === "declared" && found.bindings.every((each) => each.private && scopeOf(each) !== scope);
}

function nameInScope(r: Resolver, scope: Scope, lookup: Lookup, usual: () => Value | undefined): Value | undefined {
  const found = usual();
  if (scope.kind !== "type") return found;
  if (found && !isPrivateToBase(scope, found)) return found;
  return isInherited(r, scope, lookup) ? { is: "external", name: lookup.name } : undefined;
}

const PRIMITIVES = ["boolean", "byte", "char", "short", "int", "long", "float", "double"];

/** Overloads are tried without boxing first, then with it, and last with a variable number of arguments. */
function phase({ parameters }: Signature, args: readonly Value[], file: ParsedFile): number | undefined {
  const isList = (value: Value | undefined): boolean =>
    value?.is === "external" && value.name === file.language.builtins.list;
  const isPrimitive = (value: Value): boolean => value.is === "external" && PRIMITIVES.includes(value.name ?? "");
  if (!args.every((each) => each.is === "instance" || (each.is === "external" && each.args))) return undefined;
  if (parameters.some(({ rest }) => rest) && !isList(args.at(-1))) return 3;
  const isBoxed = (argument: Value, index: number): boolean => {
    const { type, rest } = parameters[index] ?? {};
    return !rest && isPrimitive(argument) !== PRIMITIVES.includes(String(type));
  };
  return args.some(isBoxed) ? 2 : 1;
}

export const javaHooks: Hooks = { nameInScope, phase };
