/**
 * What `package.json` files say, and which package a name means.
 *
 * A checkout holds no installed packages, so this works out what the package manager would link: a dependency that
 * names a folder, or a member of the workspace. Any other package of that name, such as a test's fixture, is not it.
 */
import { directoriesAbove, directoryOf, joinPath, nameOf, nearest, relativePath, type ProjectFiles } from "./system.ts";
import { globMatcher, readManifest, stringsIn, tableOf } from "./manifest-values.ts";

export interface Package {
  name: string;
  directory: string;
  version?: string;
  /** It says `"type": "module"`. */
  isModule: boolean;
  /** The fields that name its entry file. */
  mains: Partial<Record<"source" | "module" | "main" | "types", unknown>>;
  /** Patterns, each with a target, or with lists and tables of conditions that end in targets. */
  exports: Map<string, unknown>;
  imports: Map<string, unknown>;
  /** Its dependencies of every kind, each with the version or place that it asks for. */
  dependencies: Map<string, string>;
}

interface Workspace {
  directory: string;
  hasMember(directory: string): boolean;
  /** What takes the place of a dependency in every member. */
  overrides: Map<string, string>;
}

export const PACKAGE_NAME = /^(?:[a-z]+:|@[\w.-]+\/)?[\w][\w.-]*/;

const DEPENDENCY_KEYS = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];
/** `file:../ui`, `link:ui`, `workspace:../ui`, `../ui` */
const FOLDER_RANGE = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?(?:\/|$)))(.*)/;
/** `workspace:*`, `workspace:@shop/ui@^1` */
const WORKSPACE_RANGE = /^workspace:(?:((?:@[\w.-]+\/)?\w[\w.-]*)@)?/;
/** `npm:other@1`, `github:owner/name`, `owner/name` */
const REMOTE_RANGE = /^(?!catalog:|patch:).*[:/]/;

function rangesIn(...tables: unknown[]): Map<string, string> {
  const entries = tables.flatMap((table) => Object.entries(tableOf(table)));
  return new Map(entries.map(([name, range]) => [name, typeof range === "string" ? range : "*"]));
}

/** A member stands in for the registry's package only where its version will do. */
function satisfies({ version }: Package, range: string): boolean {
  if (REMOTE_RANGE.test(range)) return false;
  return version === undefined || !/^[\^~<>=v]*\s*\d/.test(range) || Bun.semver.satisfies(version, range);
}

export class NodeManifests {
  readonly #files: ProjectFiles;
  readonly #packages = new Map<string, Package | undefined>();
  readonly #workspaces = new Map<string, Workspace | undefined>();
  readonly #linked = new Map<string, Package | undefined>();
  readonly #importMaps = new Map<string, Record<string, unknown>>();
  #every: Package[] | undefined;
  #byName: Map<string, Package[]> | undefined;
  #declared: Set<string> | undefined;
  #aliases: Map<Package | undefined, { name: string }[]> | undefined;

  constructor(files: ProjectFiles) {
    this.#files = files;
  }

  #read(directory: string, name: string): Record<string, unknown> {
    const parse = name.endsWith(".yaml") ? Bun.YAML.parse : Bun.JSONC.parse;
    return tableOf(readManifest(this.#files, joinPath(directory, name), parse));
  }

  packageAt(directory: string): Package | undefined {
    if (!this.#files.has(joinPath(directory, "package.json"))) return undefined;
    return this.#packages.getOrInsertComputed(directory, () => {
      const manifest = this.#read(directory, "package.json");
      const { name, version, type, source, types, module, main, exports, imports } = manifest;
      const bySubpath = Object.keys(tableOf(exports)).some((key) => key.startsWith("."));
      return {
        name: typeof name === "string" ? name : "",
        directory,
        version: stringsIn(version)[0],
        isModule: type === "module",
        mains: { source, module, main, types },
        exports: new Map(bySubpath ? Object.entries(tableOf(exports)) : [[".", exports]]),
        imports: new Map(Object.entries(tableOf(imports))),
        dependencies: rangesIn(...DEPENDENCY_KEYS.map((key) => manifest[key])),
      };
    });
  }

  packageOf(path: string): Package | undefined {
    return directoriesAbove(path)
      .values()
      .map((directory) => this.packageAt(directory))
      .find(Boolean);
  }

  get #all(): Package[] {
    return (this.#every ??= this.#files.all.flatMap(
      (path) => (nameOf(path) === "package.json" && this.packageAt(directoryOf(path))) || [],
    ));
  }

  /** Whether any of the project's packages depends on this one, or on its types. A workspace shares what is installed. */
  isDependency(name: string): boolean {
    this.#declared ??= new Set(this.#all.flatMap(({ dependencies }) => [...dependencies.keys()]));
    return this.#declared.has(name) || this.#declared.has(`@types/${name.replace(/^@(.*)\//, "$1__")}`);
  }

  /** What the import maps of Deno's settings above a file put for a package. */
  denoImports(name: string, from: string): string[] {
    return directoriesAbove(from).flatMap((directory) => {
      const imports = this.#importMaps.getOrInsertComputed(directory, () =>
        tableOf(this.#read(directory, "deno.json").imports ?? this.#read(directory, "deno.jsonc").imports),
      );
      return stringsIn([imports[name], imports[`${name}/`]]);
    });
  }

  #named(name: string): Package[] {
    this.#byName ??= Map.groupBy(this.#all, (found) => found.name);
    return this.#byName.get(name) ?? [];
  }

  #workspaceAt(directory: string): Workspace | undefined {
    return this.#workspaces.getOrInsertComputed(directory, () => {
      const { workspaces, overrides, resolutions, pnpm } = this.#read(directory, "package.json");
      const ofPnpm = this.#read(directory, "pnpm-workspace.yaml");
      const { projects } = this.#read(directory, "rush.json");
      const patterns = stringsIn([
        Array.isArray(workspaces) ? workspaces : tableOf(workspaces).packages,
        ofPnpm.packages,
        this.#files.has(joinPath(directory, "lerna.json")) &&
          (this.#read(directory, "lerna.json").packages ?? "packages/*"),
        this.#read(directory, "deno.json").workspace,
        Object.values(tableOf(projects)).map((project) => tableOf(project).projectFolder),
      ]);
      if (patterns.length === 0) return undefined;
      const isMember = globMatcher(patterns.filter((pattern) => !pattern.startsWith("!")));
      const isLeftOut = globMatcher(patterns.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : [])));
      return {
        directory,
        hasMember(member) {
          const path = relativePath(directory, member);
          return isMember(path) && !isLeftOut(path);
        },
        overrides: rangesIn(overrides, resolutions, tableOf(pnpm).overrides, ofPnpm.overrides),
      };
    });
  }

  /** What a name means in the `node_modules` of each folder above a package, or above a file that is in none. */
  #link(name: string, home: string): Package | undefined {
    const above = directoriesAbove(`${home}/`);
    const installed = above.map((directory) => this.packageAt(joinPath(directory, "node_modules", name))).find(Boolean);
    if (installed) return installed;
    const workspaces = above.flatMap((directory) => this.#workspaceAt(directory) ?? []);
    const member = (wanted: string): Package | undefined =>
      workspaces.flatMap(({ hasMember }) => this.#named(wanted).filter(({ directory }) => hasMember(directory)))[0];
    const askers = [
      ...workspaces.map(({ directory, overrides }) => ({ directory, dependencies: overrides })),
      ...above.flatMap((directory) => this.packageAt(directory) ?? []),
    ];
    const asker = askers.find(({ dependencies }) => dependencies.has(name));
    const range = asker?.dependencies.get(name) ?? "*";
    const folder = FOLDER_RANGE.exec(range)?.[1];
    if (folder !== undefined) return this.packageAt(joinPath(asker?.directory ?? "", folder));
    const [isLocal, wanted = name] = WORKSPACE_RANGE.exec(range) ?? [];
    // The workspace's own list may lie above the root.
    if (isLocal) return member(wanted) ?? nearest(this.#named(wanted), (each) => `${each.directory}/`, `${home}/`)[0];
    const found = member(name);
    return found && satisfies(found, range) ? found : undefined;
  }

  /** The project's package that a file gets by this name. A package may name itself. */
  linked(name: string, from: string): Package | undefined {
    const own = this.packageOf(from);
    if (own?.name === name && (own.exports.get(".") !== undefined || !own.dependencies.has(name))) return own;
    const home = own?.directory ?? directoryOf(from);
    return this.#linked.getOrInsertComputed(`${name} ${home}`, () => this.#link(name, home));
  }

  /** Its own name, and those that other packages give it. */
  namesOf(found: Package): string[] {
    this.#aliases ??= Map.groupBy(
      this.#all.flatMap(({ directory, dependencies }) =>
        [...dependencies]
          .filter(([, range]) => FOLDER_RANGE.test(range) || WORKSPACE_RANGE.exec(range)?.[1])
          .map(([name]) => ({ name, directory })),
      ),
      ({ name, directory }) => this.#link(name, directory),
    );
    return [...new Set([found, ...(this.#aliases.get(found) ?? [])].map(({ name }) => name))];
  }
}
