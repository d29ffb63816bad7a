/** Rust's relative modules, its inherent methods, `Deref`, and the features of its default build. */
import { opOf } from "../../model/expr.ts";
import { ownerValue } from "../../resolve/hierarchy.ts";
import type { Hooks, MemberLookup } from "../../resolve/hooks.ts";
import { builtinMember, memberOf, outsideMember, specialMethod } from "../../resolve/members.ts";
import { importedModule, valueOfTarget } from "../../resolve/modules.ts";
import { bindingOf, parentOf, scopeOf, type Binding, type ParsedFile, type Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import {
  CARRIER,
  UNKNOWN,
  type Declared,
  type Env,
  type Instance,
  type Value,
  type Want,
} from "../../resolve/values.ts";
import { modulePath } from "../modules/cargo.ts";
import { directoryOf } from "../modules/system.ts";

/** A test is read by recursion. */
const MAX_TEST_CHARACTERS = 2000;

function moduleAround(scope: Scope): Value {
  const parent = parentOf(scope);
  if (!parent) return { is: "module", file: scope.file };
  return scope.kind === "namespace" ? { is: "type", scope } : moduleAround(parent);
}

/** After `mod client { mod tls; }`, the parent of `client/tls.rs` has no file. Its folder spells its path in the crate. */
function inlineParent(r: Resolver, file: ParsedFile): Value {
  const crate = importedModule(r, "crate", file);
  if (crate.is !== "module") return UNKNOWN;
  const names = directoryOf(modulePath(file.path))
    .slice(directoryOf(crate.file.path).length)
    .split("/")
    .filter(Boolean);
  const inner = (module: Value, name: string): Value => r.force(memberOf(r, module, name, "type", file));
  return names.length > 0 ? r.memo.get("parent", file, UNKNOWN, () => names.reduce(inner, crate)) : UNKNOWN;
}

/** `self` and `super` in a path, as in `use super::Config;`. */
function relativeModule(r: Resolver, name: string, from: Scope): Value | undefined {
  if (name !== "self" && name !== "super") return undefined;
  const own = moduleAround(from);
  if (name === "self") return own;
  const outer = own.is === "type" ? parentOf(own.scope) : undefined;
  if (outer) return moduleAround(outer);
  const parent = from.file.modules.parent?.(from.file.path);
  return parent ? valueOfTarget(r, parent, from.file, name) : inlineParent(r, from.file);
}

/** A type with `impl Deref` has the members of its target too. */
function throughDeref(r: Resolver, instance: Instance, { name, want, from }: MemberLookup): Value | undefined {
  const signature = specialMethod(r, instance, "deref");
  if (!signature) return undefined;
  const inTarget = (): Value => memberOf(r, r.type(signature.result, signature.place), name, want, from);
  return r.memo.named(`deref ${want}`, instance.env ?? instance.scope, name, UNKNOWN, inTarget);
}

/** Of the methods of `impl Door<Open>` and `impl Door<Shut>`, those that the receiver's type arguments leave. */
function forArguments(r: Resolver, found: Declared, given: Env): Value {
  const structOf = (type: Value | undefined): Scope | undefined =>
    type?.is === "instance" && !type.bound && !type.partial && bindingOf(type.scope)?.kind !== "type"
      ? type.scope
      : undefined;
  const suits = (binding: Binding): boolean => {
    const block = scopeOf(binding);
    const owner = block?.kind === "extension" ? ownerValue(r, block) : undefined;
    return [...((owner?.is === "instance" && owner.env) || [])].every(([parameter, type]) => {
      const [wanted, own] = [structOf(type), structOf(given.get(parameter))];
      return !wanted || !own || wanted === own;
    });
  };
  const kept = found.bindings.map(suits);
  const isKept = (_: unknown, index: number): boolean => kept[index] === true;
  return kept.includes(true)
    ? { ...found, bindings: found.bindings.filter(isKept), envs: found.envs?.filter(isKept) }
    : found;
}

function member(r: Resolver, lookup: MemberLookup, usual: () => Value): Value {
  const { of, name, want, from } = lookup;
  if (of.is === "module") return relativeModule(r, name, of.file.root) ?? usual();
  if (of.is === "type" && name === "super") return relativeModule(r, name, of.scope) ?? UNKNOWN;
  const found = usual();
  // `vec.len()` is the standard library's, even if a trait of the project's gives `Vec` a `len`.
  if (of.is === "external" && found.is === "declared" && found.receiver && builtinMember(r, of, name, from))
    return outsideMember(r, of, name, want, from);
  if (of.is === "instance" && of.env && found.is === "declared" && found.bindings.length > 1)
    return forArguments(r, found, of.env);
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

/** `impl From<Row> for Id` and `impl From<u32> for Id` each have a `from`, and the argument says which is meant. */
function areOverloads(namesakes: readonly Binding[]): boolean {
  return namesakes.length > 1 && namesakes.every((each) => opOf(scopeOf(each)?.bases?.[0]?.expr) === "item");
}

/** What `cfg(…)` says of features is known from `Cargo.toml`. What it says of the platform is not. */
function holdsByDefault(test: string, file: ParsedFile): boolean | undefined {
  const features = file.modules.defaultFeatures?.(file.path);
  const tokens = (test.match(/\w*\(|\)|\w+(\s*=\s*"[^"]*")?/g) ?? []).values();
  const evaluate = (token: string): boolean | undefined => {
    if (!token.endsWith("(")) return /^feature\b/.test(token) ? features?.has(token.split('"')[1] ?? "") : undefined;
    const operands: (boolean | undefined)[] = [];
    for (let next = tokens.next().value; next && next !== ")"; next = tokens.next().value)
      operands.push(evaluate(next));
    const deciding = token === "any(";
    const outcome = operands.includes(deciding) ? deciding : operands.includes(undefined) ? undefined : !deciding;
    return token === "not(" && outcome !== undefined ? !outcome : outcome;
  };
  return test.length > MAX_TEST_CHARACTERS ? undefined : evaluate(tokens.next().value ?? "");
}

export const rustHooks: Hooks = {
  module: (r, specifier, { scope }) => relativeModule(r, specifier, scope),
  member,
  preferredMembers,
  namesakes,
  overrides,
  areOverloads,
  holdsByDefault,
};
