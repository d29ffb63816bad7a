/** Names that come from other files unasked: through wildcard imports, a shared namespace, or the built-ins. */
import { directoriesAbove, directoryOf, nearest } from "../languages/modules/system.ts";
import { entryOf } from "../languages/registry.ts";
import type { Resolver, Want } from "./context.ts";
import { memberOf } from "./members.ts";
import { namespaceDecls, throughWildcards, valueOfTarget } from "./modules.ts";
import { joinNames, type Body, type Unit } from "./unit.ts";
import { declared, placeAt, UNKNOWN, type Value } from "./values.ts";

function wildcardSources(r: Resolver, body: Body): readonly Value[] {
  const { unit, wildcards } = body;
  if (!wildcards) return [];
  return r.memo.get<Value[]>("wildcards", body, [], () =>
    wildcards.map(({ expr, at }) => r.value(expr, placeAt(unit, at))),
  );
}

export function wildcardsOf(r: Resolver, body: Body, name: string, want: Want): Value | undefined {
  if (!body.wildcards) return undefined;
  return throughWildcards(wildcardSources(r, body), name, want, body.unit, (...args) => memberOf(r, ...args));
}

/** Through the imports that some file makes for all in its folder and below, or failing those, the nearest one's. */
function throughSharedImports(r: Resolver, unit: Unit, name: string, want: Want): Value | undefined {
  const words = unit.language.traits.sharedImports;
  if (words === undefined) return undefined;
  const sources = r.memo.get<Value[]>("shared imports", unit, [], () => {
    const sharing = r.project.holding(words, unit);
    const near = nearest(sharing, ({ path }) => path, unit.path);
    const above = sharing.filter(({ path }) => directoriesAbove(unit.path).includes(directoryOf(path)));
    const written = [...new Set([...near, ...above])].flatMap((other) =>
      other.exported("*").map(({ expr, at }) => r.value(expr, placeAt(other, at))),
    );
    const implied = unit.language.traits.impliedImports.map((path) => r.value(["module", path], placeAt(unit, 0)));
    return [...written, ...implied];
  });
  return throughWildcards(sources, name, want, unit, (...args) => memberOf(r, ...args));
}

/** The namespaces whose names are in scope inside one, nearest first. */
export function visibleNamespaces(unit: Unit, namespace: string): string[] {
  if (!unit.language.traits.nestedNamespaces) return [namespace];
  const parts = namespace === "" ? [] : namespace.split(".");
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join(".")), ""];
}

function isBuiltin({ language: { builtins } }: Unit, name: string): boolean {
  return (
    builtins.globals.includes(name) ||
    entryOf(builtins.types, name) !== undefined ||
    entryOf(builtins.values, name) !== undefined ||
    builtins.final.includes(name) ||
    builtins.anything.includes(name) ||
    builtins.nothing.includes(name)
  );
}

/** A name that the file neither declares nor imports by name. */
export function outsideFile(r: Resolver, unit: Unit, namespace: string, name: string, want: Want): Value {
  const shared = unit.language.traits.visibility === "namespace";
  const namespaces = shared ? visibleNamespaces(unit, namespace) : [];
  const inNamespaces = (names: readonly string[]): Value | undefined => {
    const decls = names
      .values()
      .map((each) => namespaceDecls(r, each, name, unit, want))
      .find((found) => found.length > 0);
    return decls && declared(decls);
  };
  const near = inNamespaces(namespaces.filter((each) => each !== "" || unit.modules.directoryNamespaces));
  if (near) return near;
  const imported = wildcardsOf(r, unit.file, name, want) ?? throughSharedImports(r, unit, name, want);
  const onlyDeclared = imported?.is === "declared" && imported.decls.every(({ prototype }) => prototype);
  if (imported && imported.is !== "external" && !onlyDeclared) return imported;
  const found =
    inNamespaces(shared && !unit.modules.directoryNamespaces ? [""] : []) ?? (onlyDeclared ? imported : undefined);
  if (found) return found;
  const root = unit.modules.root?.(name, unit.path);
  if (root) return valueOfTarget(r, root, unit, name);
  if (isBuiltin(unit, name)) return { is: "external", name };
  if (!shared || unit.modules.directoryNamespaces)
    return imported ?? (want === "type" ? { is: "external", name, unproven: true } : UNKNOWN);
  // All of the project's types were in sight, so a name that is spelt like a type and is not among them lies outside.
  const unproven = want === "call" || !/^\p{Lu}/u.test(name);
  const opened = (unit.language.traits.textualImports ? wildcardSources(r, unit.file) : []).flatMap((source) =>
    source.is === "external" ? (source.namespaces ?? []) : [],
  );
  return {
    is: "external",
    name,
    namespaces: [...new Set([...namespaces, "", ...opened])].map((each) => joinNames(each, name)),
    unproven,
  };
}
