/** Names that cross files: the members of modules and of shared namespaces. */
import { nearest, type ModuleTarget } from "../languages/modules/system.ts";
import { unpackAs, type Expr } from "../model/expr.ts";
import type { Placed } from "../model/facts.ts";
import { foldCase } from "../text/words.ts";
import { capped, chooseLinked, namesakesFor, preferDefinitions, writtenIn } from "./declarations.ts";
import {
  declaredBy,
  ignoresCase,
  joinNames,
  qualifiedName,
  scopeOf,
  type Binding,
  type ParsedFile,
} from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { declared, isKnown, MISSING, placeAt, union, UNKNOWN, type External, type Value, type Want } from "./values.ts";
import { importedValues, throughWildcards, withOtherBuilds, type MemberOf } from "./wildcards.ts";

/** Up to so many, asking each costs less than indexing them. */
const FEW_WILDCARDS = 16;

export function valueOfTarget(r: Resolver, target: ModuleTarget | undefined, from: ParsedFile, name: string): Value {
  if (target === undefined) return UNKNOWN;
  if (target === "external") return { is: "external", name };
  if (target === "undeclared") return { is: "external", name, undeclared: true };
  if ("namespace" in target) return { is: "external", name, namespaces: [target.namespace] };
  if ("directory" in target) return { is: "folder", directory: target.directory, from };
  const file = r.project.file(target.file);
  return file ? { is: "module", file } : MISSING;
}

export function importedModule(r: Resolver, specifier: string, from: ParsedFile, loader?: string): Value {
  return r.memo.named(loader ? `module ${loader}` : "module", from, specifier, UNKNOWN, () =>
    valueOfTarget(r, from.modules.resolve(specifier, from.path, loader), from, /[^/.:]*$/.exec(specifier)?.[0] ?? ""),
  );
}

/** The definitions that have this name directly in a shared namespace. `wanted` picks among a directory's packages. */
export function namespaceBindings(
  r: Resolver,
  namespace: string,
  name: string,
  from: ParsedFile,
  want: Want,
  wanted = from.facts.package,
): readonly Binding[] {
  if (from.language.traits.textualImports)
    return r.memo.named<readonly Binding[]>(`linked ${want}`, from, `${namespace} ${name}`, [], () =>
      chooseLinked(r, namesakesFor(writtenIn(r, namespace, name, from, want), want), from, want),
    );
  const directory = from.modules.directoryNamespaces ? namespace : undefined;
  const isNamespace = (other: string | undefined): boolean =>
    other === namespace ||
    (from.language.traits.ignoresCase && other !== undefined && foldCase(other) === foldCase(namespace));
  const inside = (binding: Binding): boolean => {
    if (from.modules.packageIn && wanted !== undefined && binding.file.facts.package !== wanted) return false;
    const home = scopeOf(binding);
    const shared =
      home && (home.kind === "file" || home.kind === "namespace") && (!binding.private || binding.file === from);
    return shared === true && isNamespace(qualifiedName(home));
  };
  const named = (written: string): readonly Binding[] => {
    const all = declaredBy(r.project.declaring(written, "top", from, directory), written).filter(inside);
    return preferDefinitions(namesakesFor(all, want, from));
  };
  const exact = named(name);
  const found =
    exact.length > 0 || want === "value" ? exact : r.project.otherCases(name, from).flatMap(named).filter(ignoresCase);
  if (found.length === 0) return found;
  // Two programs in one tree may each have their own; overloads and the parts of a type belong together.
  const spread = from.language.traits.overloads && found.every(({ kind }) => kind === "function");
  return spread ? found : nearest(found, ({ file }) => file.path, from.path);
}

export function namespaceMember(
  r: Resolver,
  of: External,
  name: string,
  from: ParsedFile,
  want: Want,
): Value | undefined {
  for (const namespace of of.namespaces ?? []) {
    const bindings = namespaceBindings(r, namespace, name, from, want, from.modules.packageIn?.(namespace));
    if (bindings.length > 0) return declared(bindings);
  }
  return undefined;
}

export function innerNamespaces(of: External, name: string, from: ParsedFile): readonly string[] | undefined {
  return from.modules.directoryNamespaces ? undefined : of.namespaces?.map((namespace) => joinNames(namespace, name));
}

/** What stands for a module as a whole, where a file may say so. */
export function wholeExport(r: Resolver, file: ParsedFile, want: Want): Value | undefined {
  const whole = file.exported("=").at(-1);
  return (
    whole &&
    r.memo.named("whole export", file, want, UNKNOWN, () => r.reference(whole.expr, placeAt(file, whole.at), want))
  );
}

/** All the names that a module could give, if its own text shows them. */
function namesIn(source: Value): string[] | undefined {
  if (source.is !== "module" || source.file.modules.child) return undefined;
  const { language, facts } = source.file;
  const names = facts.exports.map(({ name }) => name);
  return language.traits.visibility === "exports" && !names.includes("*") && !names.includes("=") ? names : undefined;
}

/** The imports and exports by which a file passes on a module's names wholesale. */
function starsOf(file: ParsedFile): Placed[] {
  const imported = file.language.traits.visibility === "exports" ? [] : (file.root.wildcards ?? []);
  return [...file.exported("*"), ...imported];
}

/** Of the modules whose names a file passes on wholesale, those that may have this one, in order. */
function passedOn(r: Resolver, file: ParsedFile, name: string): Value[] {
  const all = (): Value[] => importedValues(r, file, starsOf(file));
  if (file.exported("*").length <= FEW_WILDCARDS) return all();
  const index = r.memo.get("passed on", file, undefined, () => {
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

function findInModule(r: Resolver, file: ParsedFile, name: string, want: Want, memberOf: MemberOf): Value {
  const explicit = file.exported(name);
  if (explicit.length > 0) {
    const values = explicit.map(({ expr, at }) => r.reference(expr, placeAt(file, at), want));
    const bindings = values.flatMap((value) => (value.is === "declared" ? value.bindings : []));
    const suited = namesakesFor(bindings, want);
    return values.length > 1 && bindings.length > 0 ? declared(suited.length > 0 ? suited : bindings) : union(values);
  }
  const exportsOnly = file.language.traits.visibility === "exports";
  const own = exportsOnly ? [] : preferDefinitions(namesakesFor(capped(file.named(0, name)), want));
  // A package's `from . import x` names its own submodule, not itself.
  const child = file.modules.child?.({ file: file.path }, name);
  const importsChild = ({ kind, value }: Binding): boolean =>
    kind === "import" && isOwnModule(r, file, unpackAs(value, "member")?.of);
  if (own.length > 0 && !(child && own.every(importsChild))) return declared(own);
  if (child) return valueOfTarget(r, child, file, name);
  const whole = wholeExport(r, file, want);
  const inWhole = whole && memberOf(r.force(whole), name, want, file);
  if (inWhole && isKnown(inWhole)) return inWhole;
  const given = exportsOnly ? capped(givenToModule(r, file, name)) : [];
  if (given.length > 0) return declared(given);
  if (name === "default" && exportsOnly) return whole ?? { is: "module", file };
  const sources = passedOn(r, file, name);
  const complete = !whole && file.facts.outline.errorLines.length === 0 && !file.facts.outline.skipped;
  const found = throughWildcards(sources, name, want, file, memberOf);
  const memberIn = (source: Value): Value => memberOf(source, name, want, file);
  return (
    withOtherBuilds(r, file, file.facts.conditions && starsOf(file), found, memberIn) ?? (complete ? MISSING : UNKNOWN)
  );
}

/** What a file assigns to its own module under another name for that: `const api = exports; api.save = …`. */
function givenToModule(r: Resolver, file: ParsedFile, name: string): Binding[] {
  return declaredBy([file], name).filter(({ owner, at }) => owner !== undefined && isOwnModule(r, file, owner, at));
}

function isOwnModule(r: Resolver, file: ParsedFile, expr: Expr | undefined, at = 0): boolean {
  const module = r.value(expr, placeAt(file, at));
  return module.is === "module" && module.file === file;
}

export function moduleMember(r: Resolver, file: ParsedFile, name: string, want: Want, memberOf: MemberOf): Value {
  return r.memo.named(`export ${want}`, file, name, MISSING, () => findInModule(r, file, name, want, memberOf));
}
