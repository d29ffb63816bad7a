/** C#'s project-wide imports, its generics, its attributes, and its properties that are named after their types. */
import { lastName } from "../../model/expr.ts";
import { isType } from "../../model/outline.ts";
import { enclosingNamespace } from "../../resolve/declarations.ts";
import type { Hooks, Meant, MemberLookup } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { importedModule } from "../../resolve/modules.ts";
import { lookUp, visibleNamespaces, type Lookup } from "../../resolve/names.ts";
import {
  bindingOf,
  bodyOf,
  declaredBy,
  isLocal,
  joinNames,
  nodeOf,
  qualifiedName,
  scopeOf,
  type Binding,
  type ParsedFile,
} from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { mentions, signaturesOf } from "../../resolve/signatures.ts";
import {
  declared,
  placeAt,
  UNKNOWN,
  WANTS,
  type Declared,
  type Place,
  type Signature,
  type Value,
} from "../../resolve/values.ts";
import { importedValues } from "../../resolve/wildcards.ts";
import { directoriesAbove, directoryOf, nearest } from "../modules/system.ts";

/** The SDK imports these into every file. Projects put extension methods in them so that no `using` is needed. */
const IMPLICIT_USINGS = [
  "System",
  "System.Collections.Generic",
  "System.Linq",
  "Microsoft.AspNetCore.Builder",
  "Microsoft.AspNetCore.Http",
  "Microsoft.AspNetCore.Routing",
  "Microsoft.Extensions.Configuration",
  "Microsoft.Extensions.DependencyInjection",
  "Microsoft.Extensions.Hosting",
  "Microsoft.Extensions.Logging",
];

/** Each `global using System.Text;` in the file's folder or above it, or in the nearest file that has any. */
function projectImports(r: Resolver, file: ParsedFile): readonly Value[] {
  return r.memo.get<Value[]>("global usings", file, [], () => {
    const sharing = r.project.holding("global using", file);
    const near = nearest(sharing, ({ path }) => path, file.path);
    const above = sharing.filter(({ path }) => directoriesAbove(file.path).includes(directoryOf(path)));
    const written = [...new Set([...near, ...above])].flatMap((other) => importedValues(r, other, other.exported("*")));
    return [...written, ...IMPLICIT_USINGS.map((path) => r.value(["module", path], placeAt(file, 0)))];
  });
}

/** Inside `namespace App.Tests`, `using Store;` may mean `App.Store`. */
function module(r: Resolver, specifier: string, { scope }: Place): Value | undefined {
  const found = importedModule(r, specifier, scope.file);
  if (found.is !== "external" || !found.namespaces) return undefined;
  const around = visibleNamespaces(scope.file, enclosingNamespace(scope)).filter(Boolean);
  return { ...found, namespaces: [specifier, ...around.map((namespace) => joinNames(namespace, specifier))] };
}

/** A project supplies parts of `System` for the builds whose library lacks them. */
function isPolyfill({ file }: Binding): boolean {
  return /^(System|Microsoft)(\.|$)/.test(file.package);
}

/** `Result`, `Result<T>` and `Result<T, E>` are three types. */
function typeWithArity(r: Resolver, named: Declared, count: number): Value {
  const [binding] = named.bindings;
  const scope = binding && bodyOf(binding);
  const suits = (other: Binding): boolean => (bodyOf(other)?.typeParameters?.length ?? 0) === count;
  if (!binding || scope?.kind !== "type" || named.bindings.every(suits)) return named;
  const twins = declaredBy(r.project.declaring(binding.name, "top", binding.file), binding.name).filter(
    (other) => suits(other) && qualifiedName(bodyOf(other) ?? other.file.root) === qualifiedName(scope),
  );
  // A name without arguments may be the head of a type that has some.
  return twins.length > 0 ? declared(twins) : count === 0 ? named : { is: "external", name: binding.name };
}

/** `Load("a")` cannot mean `Load<T>(string path)`, since no argument says what `T` is. */
function withoutTypeArguments(signatures: readonly Signature[]): readonly Signature[] {
  const isInferable = ({ typeParameters, parameters, scope }: Signature): boolean =>
    typeParameters.length === 0 ||
    [scope?.extended, ...parameters.map(({ type }) => type)].some((type) => mentions(type, typeParameters));
  return signatures.some(isInferable) ? signatures.filter(isInferable) : signatures;
}

/** A private overload is out of reach of the files that hold no part of its type. */
function isAccessible(overload: Binding, from: ParsedFile): boolean {
  if (overload.file === from || !/^[^(]*\bprivate\b(?! protected)/.test(nodeOf(overload)?.definition?.signature ?? ""))
    return true;
  const home = scopeOf(overload);
  return from.declared.has((home && bindingOf(home)?.name) ?? "");
}

/** With `Color Color { get; }`, `Color.Red` means the type and `Color.ToString()` the property. */
function holders(r: Resolver, variable: Binding, member: string, place: Place): Meant | undefined {
  if (lastName(variable.type) !== variable.name) return undefined;
  const named = r.reference(variable.name, place, "type");
  const types = named.is === "declared" ? named.bindings : [];
  const members = WANTS.flatMap((want) => {
    const found = memberOf(r, r.force(named), member, want, place.scope.file);
    return found.is === "declared" ? found.bindings : [];
  });
  const ofType = members.filter((each) => each.static || isType(each.kind));
  if (members.length > 0 && ofType.length === members.length) return { symbols: [...types], candidates: [] };
  const isOutside = r.force(named).is !== "type" && !variable.file.language.builtins.universal.includes(member);
  return ofType.length > 0 || isOutside ? { symbols: [], candidates: [variable, ...types] } : undefined;
}

/** The rules write the name in `[Route]` as `Route$attribute`, which is `RouteAttribute` if there is one, else `Route`. */
function attribute(name: string, find: (name: string) => Value): Value | undefined {
  if (!name.endsWith("$attribute")) return undefined;
  const written = name.slice(0, name.lastIndexOf("$"));
  const whole = find(`${written}Attribute`);
  return whole.is === "declared" ? whole : find(written);
}

/** They write the name in `x is Color` as `Color$pattern`, which is a constant or a type, and never a property. */
function pattern(r: Resolver, { name, place }: Lookup): Value | undefined {
  if (!name.endsWith("$pattern")) return undefined;
  const written = name.slice(0, name.lastIndexOf("$"));
  const value = lookUp(r, written, place, "value");
  const isConstant = value.is === "declared" && value.bindings.every((each) => each.static || isLocal(each));
  return isConstant ? value : lookUp(r, written, place, "type");
}

/** They write `Rules.Add$argument` for what `Add` takes, to which a collection initializer hands its items. */
function addedItem(r: Resolver, { of, name, from }: MemberLookup): Value | undefined {
  if (name !== "Add$argument" || of.is !== "type") return undefined;
  const add = r.force(memberOf(r, { is: "instance", scope: of.scope }, "Add", "call", from));
  const [only, other] = signaturesOf(r, add, from).filter(({ parameters }) => parameters.length === 1);
  return only && !other ? r.type(only.parameters[0]?.type, only.place) : UNKNOWN;
}

function member(r: Resolver, lookup: MemberLookup, usual: () => Value): Value {
  const { of, name, from } = lookup;
  // In `(order.Size, 1)`, an element takes the name of the member that it is given.
  if (of.is === "tuple") return UNKNOWN;
  return attribute(name, (each) => memberOf(r, of, each, "type", from)) ?? addedItem(r, lookup) ?? usual();
}

export const csharpHooks: Hooks = {
  nameInScope: (r, _, lookup, usual) =>
    attribute(lookup.name, (each) => lookUp(r, each, lookup.place, "type")) ?? pattern(r, lookup) ?? usual(),
  member,
  shortName: ({ kind, name }) => (kind === "class" ? /^(.+)Attribute$/.exec(name)?.[1] : undefined),
  holders,
  isAccessible,
  isPolyfill,
  module,
  projectImports,
  typeWithArity,
  withoutTypeArguments,
};
