/** What a name means through imports that bring all of a module's names, as `from rows import *` does. */
import { conditionsAt, type Placed } from "../model/facts.ts";
import { isCallable } from "../model/outline.ts";
import type { ParsedFile, Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { declared, isKnown, placeAt, type Declared, type Value, type Want } from "./values.ts";

export type MemberOf = (of: Value, name: string, want: Want, from: ParsedFile) => Value;

/**
 * The first of some wildcard imports that has a name, or where functions overload, all of them. A module outside the
 * project might have any.
 */
export function throughWildcards(
  sources: readonly Value[],
  name: string,
  want: Want,
  from: ParsedFile,
  memberOf: MemberOf,
): Value | undefined {
  const gathers = want === "call" && from.language.traits.overloads;
  const overloads: Declared[] = [];
  let outside: Value | undefined;
  for (const source of from.hooks.wildcardOrder?.(sources) ?? sources) {
    if (source.is === "module" && !source.file.offers(name)) continue;
    const found = memberOf(source, name, want, from);
    if (found.is === "external" && found.args === undefined && source.is === "external") {
      if (!source.namespaces) outside ??= { ...found, unproven: true };
    } else if (found.is === "external" && found.unproven) outside ??= found;
    else if (gathers && found.is === "declared" && found.bindings.every(({ kind }) => isCallable(kind)))
      overloads.push(found);
    else if (isKnown(found)) return overloads[0] ?? found;
  }
  if (overloads.length < 2) return overloads[0] ?? outside;
  return declared([...new Set(overloads.flatMap(({ bindings }) => bindings))]);
}

/** What each of some imports of a file stands for. */
export function importedValues(r: Resolver, file: ParsedFile, imports: readonly Placed[]): Value[] {
  return imports.map(({ expr, at }) => r.value(expr, placeAt(file, at)));
}

export function wildcardSources(r: Resolver, scope: Scope): readonly Value[] {
  const { file, wildcards } = scope;
  if (!wildcards) return [];
  return r.memo.get<Value[]>("wildcards", scope, [], () => importedValues(r, file, wildcards));
}

/** Adds what some wildcard imports of a file bring in other builds, as `#[cfg(windows)] use windows::*` does. */
export function withOtherBuilds(
  r: Resolver,
  file: ParsedFile,
  imports: readonly Placed[] | undefined,
  found: Value | undefined,
  memberIn: (source: Value) => Value,
): Value | undefined {
  if (found?.is !== "declared" || !imports || file.language.traits.textualImports) return found;
  const others = imports
    .filter(({ at }) => conditionsAt(file.facts, at).length > 0)
    .map(({ expr, at }) => memberIn(r.value(expr, placeAt(file, at))))
    .flatMap((member) => (member.is === "declared" ? member.bindings : []));
  const bindings = [...new Set([...found.bindings, ...others])];
  return bindings.length > found.bindings.length ? { ...found, bindings } : found;
}

/** What the wildcard imports of a scope give for a name. */
export function throughWildcardsOf(
  r: Resolver,
  scope: Scope,
  name: string,
  want: Want,
  memberOf: MemberOf,
): Value | undefined {
  const { file, wildcards } = scope;
  if (!wildcards) return undefined;
  const found = throughWildcards(wildcardSources(r, scope), name, want, file, memberOf);
  return withOtherBuilds(r, file, file.facts.conditions && wildcards, found, (source) =>
    memberOf(source, name, want, file),
  );
}
