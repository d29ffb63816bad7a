/**
 * Rust: a module is a file in its crate's tree, and a crate is found through `Cargo.toml`.
 *
 * The tree is read upwards: a file's parent is the nearby file whose text declares
 * it, so no crate is parsed from its root to place one file. A specifier is
 * `mod a.b` or `path x.rs` for a declaration, and otherwise the first name of a path.
 */
import * as v from "valibot";
import { ownValue } from "../registry.ts";
import {
  directoriesAbove,
  directoryOf,
  joinPath,
  nameOf,
  type ModuleSystem,
  type ModuleTarget,
  type ProjectFiles,
} from "./system.ts";
import { readManifest } from "./manifest-values.ts";

const STANDARD_CRATES = ["std", "core", "alloc", "proc_macro"];
const ROOT_NAMES = ["lib.rs", "main.rs"];
const USUAL_ROOT = /(^|\/)(lib|main|build|(bin|tests|examples|benches)\/[^/]+)\.rs$/;

const text = v.optional(v.string());
const dependency = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === "string" ? { version: value } : value)),
  v.object({ path: text, version: text, package: text, git: text, registry: text, workspace: v.optional(v.boolean()) }),
);
const dependencies = v.optional(v.record(v.string(), v.fallback(dependency, {})), {});
/** For each registry or repository, the packages that are taken from elsewhere. */
const patch = v.optional(v.record(v.string(), dependencies), {});
const tables = v.object({ dependencies, "dev-dependencies": dependencies, "build-dependencies": dependencies });
const manifestSchema = v.object({
  ...tables.entries,
  package: v.optional(
    v.object({ name: text, version: v.optional(v.unknown()), edition: v.optional(v.unknown(), "2015") }),
  ),
  lib: v.optional(v.object({ name: text, path: text })),
  features: v.fallback(v.record(v.string(), v.array(v.string())), {}),
  bin: v.optional(v.array(v.object({ path: text })), []),
  test: v.optional(v.array(v.object({ path: text })), []),
  target: v.optional(v.record(v.string(), tables), {}),
  workspace: v.optional(v.object({ dependencies })),
  patch,
});
const settingsSchema = v.object({ patch });

type Manifest = v.InferOutput<typeof manifestSchema> & { directory: string };
type Dependency = v.InferOutput<typeof dependency>;
type Patch = { source: string; other: Manifest };

function sourceName(url: string): string {
  return url.replace(/(?:\.git)?\/?$/, "").toLowerCase();
}

/** Cargo leaves a patch unused when its version will not do. A bare version means `^`. */
function satisfies({ package: own }: Manifest, { version: range }: Dependency): boolean {
  if (range === undefined || typeof own?.version !== "string") return true;
  return Bun.semver.satisfies(own.version, range.replace(/(^|,)\s*(?=\d[^*,]*(?:,|$))/g, " ^").replaceAll(",", " "));
}

function crateName(name: string): string {
  return name.replaceAll("-", "_");
}

/** The path that a file's module has, as a folder: `a/b` for both `a/b.rs` and `a/b/mod.rs`. */
export function modulePath(path: string): string {
  return nameOf(path) === "mod.rs" ? directoryOf(path) : path.replace(/\.rs$/, "");
}

function libraryOf({ directory, lib }: Manifest): string {
  return joinPath(directory, lib?.path ?? "src/lib.rs");
}

/** `default` and all that it turns on. `serde/std` turns on `serde`, and `serde?/std` does not. */
function defaultFeaturesOf({ features }: Manifest): Set<string> {
  const enabled = new Set(["default"]);
  for (const feature of enabled)
    for (const entry of ownValue(features, feature) ?? []) enabled.add(entry.replace(/\/.*/, ""));
  return enabled;
}

class Crates {
  readonly #files: ProjectFiles;
  readonly #manifests = new Map<string, Manifest | undefined>();
  readonly #parents = new Map<string, string | undefined>();
  readonly #reachable = new Map<Manifest, Map<string, ModuleTarget>>();
  readonly #patches = new Map<Manifest, Patch[]>();
  #byDirectory: Map<string, string[]> | undefined;

  constructor(files: ProjectFiles) {
    this.#files = files;
  }

  #manifestIn(directory: string): Manifest | undefined {
    return this.#manifests.getOrInsertComputed(directory, () =>
      readManifest(this.#files, joinPath(directory, "Cargo.toml"), (toml) => ({
        ...v.parse(manifestSchema, Bun.TOML.parse(toml)),
        directory,
      })),
    );
  }

  #manifestsAbove(path: string): Manifest[] {
    return directoriesAbove(path).flatMap((directory) => this.#manifestIn(directory) ?? []);
  }

  #isNamedRoot(path: string): boolean {
    const manifest = this.packageOf(path);
    if (!manifest) return false;
    return (
      libraryOf(manifest) === path ||
      [...manifest.bin, ...manifest.test].some((root) => joinPath(manifest.directory, root.path ?? "") === path)
    );
  }

  #isRoot(path: string): boolean {
    return this.#isNamedRoot(path) || (USUAL_ROOT.test(path) && this.parent(path) === undefined);
  }

  parent(path: string): string | undefined {
    return this.#parents.getOrInsertComputed(path, () => {
      if (this.#isNamedRoot(path)) return undefined;
      const folder = directoryOf(modulePath(path));
      const usual = [joinPath(folder, "mod.rs"), `${folder}.rs`, ...ROOT_NAMES.map((name) => joinPath(folder, name))];
      this.#byDirectory ??= Map.groupBy(
        this.#files.all.filter((file) => file.endsWith(".rs")),
        directoryOf,
      );
      const beside = this.#byDirectory.get(folder) ?? [];
      const saying = (pattern: string, candidates: readonly string[]): string | undefined => {
        const compiled = new RegExp(pattern);
        return candidates.find(
          (file) => file !== path && this.#files.has(file) && compiled.test(this.#files.text(file) ?? ""),
        );
      };
      const declaration = `\\bmod\\s+(r#)?${RegExp.escape(nameOf(modulePath(path)))}\\s*;`;
      const mayBeRoots = beside.filter((file) =>
        nameOf(path) === "mod.rs" ? USUAL_ROOT.test(file) || this.#isNamedRoot(file) : this.#isNamedRoot(file),
      );
      return (
        saying(declaration, [...usual, ...mayBeRoots]) ??
        saying(`\\bpath\\s*=\\s*"(\\./)?${RegExp.escape(path.slice(folder ? folder.length + 1 : 0))}"`, usual)
      );
    });
  }

  root(path: string): string {
    const chain = new Set([path]);
    for (const file of chain) chain.add(this.parent(file) ?? file);
    const top = [...chain].at(-1) ?? path;
    if (this.#isRoot(top)) return top;
    // A macro or an inline module declares it, so the nearest root above is taken.
    const above = directoriesAbove(top).flatMap((directory) => ROOT_NAMES.map((name) => joinPath(directory, name)));
    return above.find((file) => this.#files.has(file)) ?? top;
  }

  /** `names` lead from a file's module through its inline modules to one in a file. */
  declared(from: string, names: readonly string[]): string | undefined {
    const path = joinPath(this.#isRoot(from) ? directoryOf(from) : modulePath(from), ...names);
    return [`${path}.rs`, `${path}/mod.rs`].find((file) => this.#files.has(file));
  }

  /** The packages that `[patch]` offers in Cargo's settings and then in the top manifest, each with the source that it replaces. */
  #patchesOf(top: Manifest): Patch[] {
    const settings = directoriesAbove(`${top.directory}/`).flatMap(
      (directory) =>
        readManifest(this.#files, joinPath(directory, ".cargo/config.toml"), (toml) => ({
          ...v.parse(settingsSchema, Bun.TOML.parse(toml)),
          directory,
        })) ?? [],
    );
    return [...settings, top].flatMap(({ directory, patch }) =>
      Object.entries(patch).flatMap(([from, packages]) =>
        Object.values(packages)
          .flatMap(({ path }) => (path !== undefined && this.#manifestIn(joinPath(directory, path))) || [])
          .map((other) => ({ source: sourceName(from), other })),
      ),
    );
  }

  /** The package that takes a dependency's place. */
  #patched(name: string, wanted: Dependency, top: Manifest): Manifest | undefined {
    const from = sourceName(wanted.git ?? wanted.registry ?? "crates-io");
    return this.#patches
      .getOrInsertComputed(top, () => this.#patchesOf(top))
      .find(
        ({ source, other }) =>
          source === from && other.package?.name === (wanted.package ?? name) && satisfies(other, wanted),
      )?.other;
  }

  /** The crates that a package's code can name. */
  #cratesOf(manifest: Manifest, workspace: Manifest | undefined): Map<string, ModuleTarget> {
    const crates = new Map<string, ModuleTarget>();
    for (const table of [manifest, ...Object.values(manifest.target)]) {
      const listed = { ...table["build-dependencies"], ...table["dev-dependencies"], ...table.dependencies };
      for (const [name, own] of Object.entries(listed)) {
        const wanted = (own.workspace ? workspace?.workspace?.dependencies[name] : own) ?? {};
        const base = (own.workspace ? workspace : manifest)?.directory ?? "";
        const other =
          wanted.path === undefined
            ? this.#patched(name, wanted, workspace ?? manifest)
            : this.#manifestIn(joinPath(base, wanted.path));
        const renamed = other?.package?.name === name ? other.lib?.name : undefined;
        crates.set(crateName(renamed ?? name), other ? { file: libraryOf(other) } : "external");
      }
    }
    if (this.#files.has(libraryOf(manifest))) crates.set(this.libraryName(manifest), { file: libraryOf(manifest) });
    return crates;
  }

  libraryName(manifest: Manifest | undefined): string {
    return crateName(manifest?.lib?.name ?? manifest?.package?.name ?? "crate");
  }

  named(name: string, from: string): ModuleTarget | undefined {
    if (STANDARD_CRATES.includes(name)) return "external";
    const manifests = this.#manifestsAbove(from);
    const [own] = manifests;
    const workspace = manifests.find((each) => each.workspace);
    return own && this.#reachable.getOrInsertComputed(own, () => this.#cratesOf(own, workspace)).get(name);
  }

  packageOf(path: string): Manifest | undefined {
    return this.#manifestsAbove(path)[0];
  }
}

/** The name by which other crates know the library of a file's package. */
export function crateNameOf(files: ProjectFiles, path: string): string {
  const crates = new Crates(files);
  return crates.libraryName(crates.packageOf(path));
}

export function cargoModules(files: ProjectFiles): ModuleSystem {
  const crates = new Crates(files);
  const found = (file: string | undefined): ModuleTarget | undefined =>
    file !== undefined && files.has(file) ? { file } : undefined;
  return {
    resolve(specifier, from) {
      if (specifier.startsWith("mod "))
        return found(crates.declared(from, specifier.slice(4).replaceAll("r#", "").split(".")));
      if (specifier.startsWith("path ")) return found(joinPath(directoryOf(from), specifier.slice(5)));
      if (specifier === "crate" || specifier === "$crate") return { file: crates.root(from) };
      if (crates.declared(from, [specifier])) return undefined;
      // In the 2015 edition a `use` starts at the crate's root.
      const fromRoot = crates.packageOf(from)?.package?.edition === "2015";
      return (
        crates.named(specifier, from) ?? found(fromRoot ? crates.declared(crates.root(from), [specifier]) : undefined)
      );
    },
    defaultFeatures(path) {
      const manifest = crates.packageOf(path);
      return manifest && defaultFeaturesOf(manifest);
    },
    parent: (path) => found(crates.parent(path)),
    root: (name, from) => crates.named(name, from) ?? found(crates.declared(from, [name])),
    mentions: (path) =>
      crates.root(path) === path
        ? ["crate", "super", "use", crates.libraryName(crates.packageOf(path))]
        : ["super", nameOf(modulePath(path))],
  };
}
