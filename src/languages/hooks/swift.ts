/** Swift's argument labels, which are part of a function's name, its retroactive conformances and its `guard`. */
import { opOf, specifierOf, unpackAs, type Expr } from "../../model/expr.ts";
import type { Parameter } from "../../model/facts.ts";
import { headerOf, inherits } from "../../resolve/hierarchy.ts";
import type { Hooks, MemberLookup } from "../../resolve/hooks.ts";
import { namespaceBindings } from "../../resolve/modules.ts";
import { declaredIn, type Lookup } from "../../resolve/names.ts";
import { parentOf, type Binding, type ParsedFile, type Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { parameterFor } from "../../resolve/signatures.ts";
import { UNKNOWN, type Signature, type Value, type Want } from "../../resolve/values.ts";

function labelOf(argument: Expr | undefined): string {
  return unpackAs(argument, "named")?.name ?? "";
}

/** Labels come in order, and only defaults may be left out. A trailing closure goes without: `load(id: 1) { … }`. */
function fitsLabels(parameters: readonly Parameter[], args: readonly Expr[]): boolean {
  const trailing = args.findLastIndex((argument) => opOf(argument) !== "scope") + 1;
  let next = 0;
  for (const { label, optional, rest } of parameters) {
    const isNext =
      next < args.length && (next >= trailing ? !optional && !rest : labelOf(args[next]) === (label ?? ""));
    if (!isNext && !optional && !rest) return false;
    if (isNext) next++;
    if (isNext && rest) while (next < trailing && labelOf(args[next]) === "") next++;
  }
  const spare = parameters.slice(trailing).filter(({ optional }) => optional).length;
  return next >= trailing && args.length - next <= spare;
}

/** `f(1)` means `f(_ a: Int)` and not `f(_ a: Int, b: Int = 0)`: the one that leaves fewest parameters to defaults. */
function breakTie(signatures: readonly Signature[], args: readonly Expr[]): readonly Signature[] {
  const typesIn = (signature: Signature): string =>
    JSON.stringify(args.map((argument, position) => parameterFor(signature, argument, position)?.type));
  return signatures.filter(
    (each) =>
      !signatures.some((other) => other.parameters.length < each.parameters.length && typesIn(other) === typesIn(each)),
  );
}

/** After `extension String: Key {}`, a string suits a parameter of the project's type `Key`. */
function conforms(r: Resolver, argument: Value, parameter: Value, from: ParsedFile): boolean {
  const name = argument.is === "external" ? argument.name : undefined;
  if (parameter.is !== "instance" || name === undefined) return false;
  const blocks = r.project.declaring(name, "extension", from).flatMap((file) => file.extensions.get(name) ?? []);
  const bases = blocks.flatMap((block) => (block.bases ?? []).map(({ expr }) => r.type(expr, headerOf(block))));
  return bases.some((base) => base.is === "instance" && inherits(r, base.scope, parameter.scope));
}

/** `items.first` is the property. The method's name is `first(where:)`. */
function namesakes(bindings: readonly Binding[], want: Want): readonly Binding[] | undefined {
  const properties = want === "value" ? bindings.filter(({ kind }) => kind === "field") : [];
  return properties.length > 0 ? properties : undefined;
}

/** What a `guard` binds holds after it, and not in its `else`. */
function nameInScope(_: Resolver, scope: Scope, lookup: Lookup, usual: () => Value | undefined): Value | undefined {
  const { place } = lookup;
  for (let inner: Scope | undefined = place.scope; inner && inner !== scope; inner = parentOf(inner))
    if (inner.asOf !== undefined && inner.parent === scope.index && scope.kind === "block")
      return declaredIn(scope, { ...lookup, place: { ...place, at: inner.asOf } });
  return usual();
}

/** Modules are not told apart, so after `import Store`, `Store.Row` may be the project's `Row`. */
function member(r: Resolver, { of, name, want, from }: MemberLookup, usual: () => Value): Value {
  const isModule =
    of.is === "external" && !of.args && from.facts.imports.some(({ expr }) => specifierOf(expr) === of.name);
  return isModule && namespaceBindings(r, "", name, from, want).length > 0 ? UNKNOWN : usual();
}

export const swiftHooks: Hooks = { nameInScope, member, fitsLabels, breakTie, conforms, namesakes };
