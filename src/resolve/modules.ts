/** Names that cross files: the members of modules and of shared namespaces. */
import { nearest, type ModuleTarget } from "../languages/modules/system.ts";
import { unpackAs, type Expr } from "../model/expr.ts";
import { linked, preferDefinitions, suiting, thinned, writtenIn } from "./declarations.ts";
import type { Resolver } from "./resolver.ts";
import { homeOf, joinNames, qualifiedName, type Decl, type Unit } from "./unit.ts";
import { declared, isKnown, MISSING, placeAt, union, UNKNOWN, type External, type Value, type Want } from "./values.ts";

/** Up to so many, asking each costs less than indexing them. */
const FEW_WILDCARDS = 16;

export function valueOfTarget(r: Resolver, target: ModuleTarget | undefined, from: Unit, name: string): Value {
  if (target === undefined) return UNKNOWN;
  if (target === "external") return { is: "external", name };
  if ("namespace" in target) return { is: "external", name, namespaces: [target.namespace] };
  if ("directory" in target) return { is: "folder", directory: target.directory, from };
  const unit = r.project.unit(target.file);
  return unit ? { is: "module", unit } : MISSING;
}

export function importedModule(r: Resolver, specifier: string, from: Unit): Value {
  return r.memo.named("module", from, specifier, UNKNOWN, () =>
    valueOfTarget(r, from.modules.resolve(specifier, from.path), from, /[^/.:]*$/.exec(specifier)?.[0] ?? ""),
  );
}

/** The definitions that have this name directly in a shared namespace. `wanted` picks among a directory's packages. */
export function namespaceDecls(
  r: Resolver,
  namespace: string,
  name: string,
  from: Unit,
  want: Want,
  wanted = from.facts.package,
): readonly Decl[] {
  if (from.language.traits.textualImports)
    return r.memo.named<readonly Decl[]>(`linked ${want}`, from, `${namespace} ${name}`, [], () =>
      linked(r, suiting(writtenIn(r, namespace, name, from), want), from, want),
    );
  const units = r.project.declaring(name, "top", from, from.modules.directoryNamespaces ? namespace : undefined);
  if (units.length === 0) return [];
  const inside = (decl: Decl): boolean => {
    if (from.modules.packageIn && wanted !== undefined && decl.unit.facts.package !== wanted) return false;
    const home = homeOf(decl);
    const shared = home && (home.kind === "file" || home.kind === "namespace") && (!decl.private || decl.unit === from);
    return shared === true && qualifiedName(home) === namespace;
  };
  const found = preferDefinitions(
    suiting(
      units.flatMap((unit) => unit.declared.get(name)?.filter(inside) ?? []),
      want,
      from,
    ),
  );
  // Two programs in one tree may each have their own; overloads and the parts of a type belong together.
  const spread = from.language.traits.overloads && found.every(({ kind }) => kind === "function");
  return spread ? found : nearest(found, ({ unit }) => unit.path, from.path);
}

export function namespaceMember(r: Resolver, of: External, name: string, from: Unit, want: Want): Value | undefined {
  for (const namespace of of.namespaces ?? []) {
    const decls = namespaceDecls(r, namespace, name, from, want, from.modules.packageIn?.(namespace));
    if (decls.length > 0) return declared(decls);
  }
  return undefined;
}

export function innerNamespaces(of: External, name: string, from: Unit): readonly string[] | undefined {
  return from.modules.directoryNamespaces ? undefined : of.namespaces?.map((namespace) => joinNames(namespace, name));
}

/** What stands for a module as a whole, where a file may say so. */
export function wholeExport(r: Resolver, unit: Unit, want: Want): Value | undefined {
  const whole = unit.exported("=").at(-1);
  return (
    whole &&
    r.memo.named("whole export", unit, want, UNKNOWN, () => r.reference(whole.expr, placeAt(unit, whole.at), want))
  );
}

export type MemberOf = (of: Value, name: string, want: Want, from: Unit) => Value;

/** The first of some wildcard imports that has a name. A module outside the project might have any. */
export function throughWildcards(
  sources: readonly Value[],
  name: string,
  want: Want,
  from: Unit,
  memberOf: MemberOf,
): Value | undefined {
  let outside: Value | undefined;
  for (const source of from.hooks.wildcardOrder?.(sources) ?? sources) {
    if (source.is === "module" && !source.unit.offers(name)) continue;
    const found = memberOf(source, name, want, from);
    if (found.is === "external" && found.args === undefined && source.is === "external") {
      if (!source.namespaces) outside ??= { ...found, unproven: true };
    } else if (found.is === "external" && found.unproven) outside ??= found;
    else if (isKnown(found)) return found;
  }
  return outside;
}

/** All the names that a module could give, if its own text shows them. */
function namesIn(source: Value): string[] | undefined {
  if (source.is !== "module" || source.unit.modules.child) return undefined;
  const { language, facts } = source.unit;
  const names = facts.exports.map(({ name }) => name);
  return language.traits.visibility === "exports" && !names.includes("*") && !names.includes("=") ? names : undefined;
}

/** Of the modules whose names a file passes on wholesale, those that may have this one, in order. */
function passedOn(r: Resolver, unit: Unit, name: string): Value[] {
  const imported = unit.language.traits.visibility === "exports" ? [] : (unit.file.wildcards ?? []);
  const stars = unit.exported("*");
  const all = (): Value[] => [...stars, ...imported].map(({ expr, at }) => r.value(expr, placeAt(unit, at)));
  if (stars.length <= FEW_WILDCARDS) return all();
  const index = r.memo.get("passed on", unit, undefined, () => {
    const sources = all();
    const places = new Map<string, number[]>();
    for (const [place, source] of sources.entries())
      for (const each of namesIn(source) ?? ["*"]) places.getOrInsert(each, []).push(place);
    return { sources, places };
  });
  if (!index) return all();
  const places = [...(index.places.get(name) ?? []), ...(index.places.get("*") ?? [])];
  return places.sort((a, b) => a - b).flatMap((place) => index.sources[place] ?? []);
}

function findInModule(r: Resolver, unit: Unit, name: string, want: Want, memberOf: MemberOf): Value {
  const explicit = unit.exported(name);
  if (explicit.length > 0) {
    const values = explicit.map(({ expr, at }) => r.reference(expr, placeAt(unit, at), want));
    const decls = values.flatMap((value) => (value.is === "declared" ? value.decls : []));
    const suited = suiting(decls, want);
    return values.length > 1 && decls.length > 0 ? declared(suited.length > 0 ? suited : decls) : union(values);
  }
  const exportsOnly = unit.language.traits.visibility === "exports";
  const own = exportsOnly ? [] : preferDefinitions(suiting(thinned(unit.named(0, name)), want));
  // A package's `from . import x` names its own submodule, not itself.
  const child = unit.modules.child?.({ file: unit.path }, name);
  const importsChild = ({ kind, value }: Decl): boolean =>
    kind === "import" && isOwnModule(r, unit, unpackAs(value, "member")?.of);
  if (own.length > 0 && !(child && own.every(importsChild))) return declared(own);
  if (child) return valueOfTarget(r, child, unit, name);
  const whole = wholeExport(r, unit, want);
  const inWhole = whole && memberOf(r.force(whole), name, want, unit);
  if (inWhole && isKnown(inWhole)) return inWhole;
  if (name === "default" && exportsOnly) return whole ?? { is: "module", unit };
  const sources = passedOn(r, unit, name);
  const complete = !whole && unit.facts.outline.errorLines.length === 0 && !unit.facts.outline.skipped;
  return throughWildcards(sources, name, want, unit, memberOf) ?? (complete ? MISSING : UNKNOWN);
}

function isOwnModule(r: Resolver, unit: Unit, expr: Expr | undefined): boolean {
  const module = r.value(expr, placeAt(unit, 0));
  return module.is === "module" && module.unit === unit;
}

export function moduleMember(r: Resolver, unit: Unit, name: string, want: Want, memberOf: MemberOf): Value {
  return r.memo.named(`export ${want}`, unit, name, MISSING, () => findInModule(r, unit, name, want, memberOf));
}
