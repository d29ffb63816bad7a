/** Rust's relative modules, its inherent methods and `Deref`. */
import type { Hooks, MemberLookup } from "../../resolve/hooks.ts";
import { builtinMember, memberOf, outsideMember, projectMember } from "../../resolve/members.ts";
import { valueOfTarget } from "../../resolve/modules.ts";
import { parentOf, scopeOf, type Binding, type Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { CARRIER, UNKNOWN, type Instance, type Value, type Want } from "../../resolve/values.ts";

function moduleAround(scope: Scope): Value {
  const parent = parentOf(scope);
  if (!parent) return { is: "module", file: scope.file };
  return scope.kind === "namespace" ? { is: "type", scope } : moduleAround(parent);
}

/** `self` and `super` in a path, as in `use super::Config;`. */
function relativeModule(r: Resolver, name: string, from: Scope): Value | undefined {
  if (name !== "self" && name !== "super") return undefined;
  const own = moduleAround(from);
  if (name === "self") return own;
  const outer = own.is === "type" ? parentOf(own.scope) : undefined;
  return outer ? moduleAround(outer) : valueOfTarget(r, from.file.modules.parent?.(from.file.path), from.file, name);
}

/** A type with `impl Deref` has the members of its target too. */
function throughDeref(r: Resolver, instance: Instance, { name, want, from }: MemberLookup): Value | undefined {
  const deref = projectMember(r, instance, instance, "deref", "call");
  const method = deref && r.force(deref);
  const [signature] = method?.is === "function" ? method.signatures : [];
  if (!signature) return undefined;
  const inTarget = (): Value => memberOf(r, r.type(signature.result, signature.place), name, want, from);
  return r.memo.named(`deref ${want}`, instance.env ?? instance.scope, name, UNKNOWN, inTarget);
}

function member(r: Resolver, lookup: MemberLookup, usual: () => Value): Value {
  const { of, name, want, from } = lookup;
  if (of.is === "module") return relativeModule(r, name, of.file.root) ?? usual();
  if (of.is === "type" && name === "super") return relativeModule(r, name, of.scope) ?? UNKNOWN;
  const found = usual();
  // `vec.len()` is the standard library's, even if a trait of the project's gives `Vec` a `len`.
  if (of.is === "external" && found.is === "declared" && found.receiver && builtinMember(r, of, name, from))
    return outsideMember(r, of, name, want, from);
  const isLacking = found === UNKNOWN || found === CARRIER;
  return (of.is === "instance" && isLacking ? throughDeref(r, of, lookup) : undefined) ?? found;
}

/** A method in `impl Store` hides one of its name in `impl Save for Store`. */
function preferredMembers(bindings: readonly Binding[]): readonly Binding[] | undefined {
  const inherent = bindings.filter((binding) => !scopeOf(binding)?.bases);
  return inherent.length > 0 ? inherent : undefined;
}

/** After `mod parse;` and `pub use parse::parse;`, the `parse` in `parse::Error` is the module. */
function namesakes(bindings: readonly Binding[], want: Want): readonly Binding[] | undefined {
  const modules = want === "type" ? bindings.filter(({ kind }) => kind === "namespace") : [];
  return modules.length > 0 ? modules : undefined;
}

/** A method in `impl Store` implements nothing, whatever its name. */
function overrides(method: Binding): boolean {
  const home = scopeOf(method);
  return home?.kind !== "extension" || home.bases !== undefined;
}

export const rustHooks: Hooks = {
  module: (r, specifier, { scope }) => relativeModule(r, specifier, scope),
  member,
  preferredMembers,
  namesakes,
  overrides,
};
