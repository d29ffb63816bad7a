/**
 * Python: every import keeps meaning the module that it meant, and binds the name that it bound.
 *
 * So a module that gets a new name is imported under its old one, and its uses stay. Only a use that spells out the
 * path, as `app.util.now()` does after `import app.util`, is rewritten.
 */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { modulePathOf } from "../modules/python-spelling.ts";
import { directoryOf, joinPath, nameOf } from "../modules/system.ts";
import {
  cannotMove,
  placeOf,
  TIED_TO_PLACE,
  type Move,
  type MoveProject,
  type Mover,
  type ParsedSource,
} from "./move.ts";
import { descendants, replacing } from "./nodes.ts";
import { MAY_BE_STALE } from "./paths.ts";
import { movePythonDefinitions } from "./python-definitions.ts";
import {
  boundName,
  changedImport,
  loadedByName,
  moduleImport,
  pythonImports,
  type PythonImport,
  type PythonImportItem,
} from "./python-imports.ts";
import { addPackages, chainFrom, checkFree, isInImport, offeredBy, PythonNames } from "./python-names.ts";
import { bindingsAt, factsOf } from "./scopes.ts";

const SOURCE = /\.pyi?$/;

/** A module and its stub are one. */
function companions({ files }: MoveProject, move: Move): Map<string, string> {
  const twinOf = (path: string): string => (path.endsWith(".py") ? `${path}i` : path.slice(0, -1));
  const pairs = [...move.files].filter(
    ([from, to]) => SOURCE.test(from) && from.at(-1) === to.at(-1) && files.has(twinOf(from)),
  );
  return new Map(pairs.map(([from, to]) => [twinOf(from), twinOf(to)]));
}

class FileImports {
  readonly #source: ParsedSource;
  readonly #names: PythonNames;
  readonly #move: Move;
  readonly #newPath: string;
  readonly #script: string | undefined;
  /** For each statement, the items to take out and the statements to add. */
  readonly #changes = new Map<PythonImport, { gone: PythonImportItem[]; added: Set<string> }>();
  /** The modules that `import a.b` names after the move. */
  readonly #plain = new Set<string>();
  /** Names that are bound to modules, with where. */
  readonly #modules = new Map<string, { module: string; statement: PythonImport; written: string; isPath: boolean }>();

  constructor(source: ParsedSource, names: PythonNames, move: Move, script: string | undefined) {
    this.#source = source;
    this.#script = script;
    this.#names = names;
    this.#move = move;
    this.#newPath = move.pathAfter(source.path);
  }

  #change(statement: PythonImport, added: string, gone?: PythonImportItem): void {
    const change = this.#changes.getOrInsert(statement, { gone: [], added: new Set() });
    change.added.add(added);
    if (gone) change.gone.push(gone);
  }

  /** The file from whose folder an import is looked up. */
  #seenFrom(written: string): string {
    const { path } = this.#source;
    return this.#names.besideFile(written, path) === undefined ? path : (this.#script ?? path);
  }

  #name(module: string, written: string): string {
    const from = this.#seenFrom(written);
    return this.#names.name(module, written, from, this.#move.pathAfter(from));
  }

  #holds(module: string, written: string): boolean {
    const { after } = this.#names;
    const from = this.#seenFrom(written);
    if (!this.#names.isSame(module, after.resolve(written, this.#move.pathAfter(from)))) return false;
    if ((this.#names.belowScript(module, written, from) ?? written) !== written) return false;
    return (
      this.#newPath === this.#source.path ||
      !written.startsWith(".") ||
      after.relative(this.#newPath, this.#move.pathAfter(module)) !== undefined
    );
  }

  /** An import that only a run can resolve may mean a module that moves. */
  #showIfOpen({ node }: PythonImport, written: string): void {
    const { path } = this.#source;
    const tail = `/${written.replaceAll(".", "/")}`;
    const mayBeMeant = (moved: string): boolean => SOURCE.test(moved) && `/${modulePathOf(moved)}`.endsWith(tail);
    if (this.#names.before.isOpen(written, path) && this.#move.files.keys().some(mayBeMeant))
      this.#move.checks.push({ path, at: node.start, reason: MAY_BE_STALE });
  }

  plainImport(statement: PythonImport, item: PythonImportItem): void {
    const { path } = this.#source;
    const { name: written, alias } = item;
    this.#showIfOpen(statement, written);
    const isPath = alias === undefined && written.includes(".");
    const bound = this.#names.before.resolve(alias === undefined ? boundName(item) : written, path);
    if (bound !== undefined)
      this.#modules.set(boundName(item), {
        module: bound,
        statement,
        written: alias === undefined ? boundName(item) : written,
        isPath: isPath || this.#modules.get(boundName(item))?.isPath === true,
      });
    const module = this.#names.before.resolve(written, path);
    const name = module === undefined || this.#holds(module, written) ? written : this.#name(module, written);
    if (alias === undefined && (isPath || name === written)) this.#plain.add(name);
    if (name === written) return;
    if (alias !== undefined || isPath) this.#move.edit(path, replacing(item.nameNode, name));
    else this.#change(statement, moduleImport(name, written), item);
  }

  /** `isOwnName` says whether a package binds a name itself, which then hides its submodule. */
  async fromImport(
    statement: PythonImport,
    isOwnName: (module: string, name: string) => Promise<boolean>,
  ): Promise<void> {
    const { path } = this.#source;
    const { before, after } = this.#names;
    const { from, items } = statement;
    const module = from && before.resolve(from.name, path);
    if (!from) return;
    this.#showIfOpen(statement, from.name);
    if (module === undefined) return this.#unlisted(from);
    let staying = items.length === 0 ? 1 : 0;
    for (const item of items) {
      const found = before.child(module, item.name);
      const child = found !== undefined && !(await isOwnName(module, item.name)) ? found : undefined;
      if (child !== undefined)
        this.#modules.set(boundName(item), { module: child, statement, written: from.name, isPath: false });
      if (child === undefined || this.#names.isSame(child, after.child(this.#move.pathAfter(module), item.name)))
        staying++;
      else this.#change(statement, moduleImport(this.#name(child, from.name), boundName(item)), item);
    }
    if (staying > 0 && !this.#holds(module, from.name))
      this.#move.edit(path, replacing(from.node, this.#name(module, from.name)));
  }

  /** A relative name in a string. Absolute ones are rewritten wherever they stand. */
  namedImport(content: SyntaxNode): void {
    const { path } = this.#source;
    const { text: written } = content;
    const module = written.startsWith(".") ? this.#names.before.resolve(written, path) : undefined;
    if (module !== undefined && !this.#holds(module, written))
      this.#move.edit(path, replacing(content, this.#name(module, written)));
  }

  /** A generated or compiled module is not among the project's files, and a relative import still says where it is. */
  #unlisted({ node, name }: NonNullable<PythonImport["from"]>): void {
    const { path } = this.#source;
    const [, dots = "", rest = ""] = /^(\.*)(.*)$/.exec(name) ?? [];
    if (dots === "" || this.#newPath === path) return;
    const target = this.#move.folderAfter(
      joinPath(directoryOf(path), "../".repeat(dots.length - 1), ...rest.split(".")),
    );
    const wanted = this.#names.after.relative(this.#newPath, target) ?? this.#names.after.absolute(target);
    if (wanted !== name) this.#move.edit(path, replacing(node, wanted));
  }

  /** The last of a chain's names that is a module, if the chain will no longer lead to it. */
  #brokenIn(
    chain: readonly SyntaxNode[],
    first: string,
    keepsFirst: boolean,
  ): { module: string; last: SyntaxNode } | undefined {
    const { before, after } = this.#names;
    let [module, last, isBroken] = [first, chain[0], !keepsFirst];
    for (const name of chain.slice(1)) {
      const child = before.child(module, name.text);
      if (child === undefined) break;
      isBroken ||= !this.#names.isSame(child, after.child(this.#move.pathAfter(module), name.text));
      [module, last] = [child, name];
    }
    return isBroken && last ? { module, last } : undefined;
  }

  async chains(project: MoveProject, isOwnName: (module: string, name: string) => Promise<boolean>): Promise<void> {
    const { path, root } = this.#source;
    for (const first of descendants(root, "identifier")) {
      const bound = this.#modules.get(first.text);
      const chain = bound && !isInImport(first) ? chainFrom(first) : [];
      if (!bound || chain.length === 0) continue;
      const broken = this.#brokenIn(chain, bound.module, !bound.isPath || this.#holds(bound.module, first.text));
      const isBound = !bound.isPath || [...this.#plain].some((name) => name.split(".", 1)[0] === first.text);
      if (!broken && isBound) continue;
      const facts = await factsOf(project, path);
      const isImported = (name: string): boolean =>
        !facts || bindingsAt(facts, name, first.start).every(({ kind }) => kind === "import");
      const [meaning] = await project.graph.namesIn(path, first);
      if (!isImported(first.text) && meaning?.importedAt === undefined) continue;
      const parent = broken && this.#names.before.resolve(".", modulePathOf(broken.module));
      const isHidden =
        broken && parent !== undefined && broken.last !== first && (await isOwnName(parent, broken.last.text));
      if (!broken || isHidden) {
        if (!isBound) this.#change(bound.statement, `import ${first.text}`);
        continue;
      }
      const name = this.#name(
        broken.module,
        bound.written.startsWith(".") ? this.#names.before.absolute(bound.module) : bound.written,
      );
      const top = name.split(".", 1)[0] ?? name;
      const other = this.#modules.get(top);
      const isHiddenTop = top !== first.text && !isImported(top);
      if (isHiddenTop || (other ? other.written !== top : facts && bindingsAt(facts, top, first.start).length > 0))
        throw cannotMove(
          `${placeOf(this.#source, first.start)} would have to name the module ${name}, and "${top}" means something else there`,
          "Import the module there under a name of its own first",
        );
      this.#move.edit(path, replacing({ start: first.start, end: broken.last.end }, name));
      if (![...this.#plain].some((each) => `${each}.`.startsWith(`${name}.`)))
        this.#change(bound.statement, `import ${name}`);
    }
  }

  finish(statements: readonly PythonImport[]): void {
    const { path } = this.#source;
    for (const [statement, { gone, added }] of this.#changes)
      for (const edit of changedImport(statement, gone, [...added])) this.#move.edit(path, edit);
    for (const { node } of statements) this.#move.settle(path, node);
  }
}

function noteNames(names: PythonNames, move: Move, moved: readonly [string, string][]): void {
  for (const [from, to] of moved) {
    const [old, name] = [names.before.absolute(from), names.after.absolute(to)];
    const isAlone = nameOf(from).startsWith("__init__.") && move.folderAfter(from) === from;
    if (old === name || isAlone) continue;
    if (old.includes(".")) move.names.set(old, name);
    else
      for (const quote of `"'`)
        move.spellings.add(`${quote}${old}.`).add(`${quote}${old}:`).add(`${quote}${old}${quote}`);
    if (old.includes(".") && move.folderAfter(from) === from) move.spellings.add(`".${nameOf(modulePathOf(from))}"`);
  }
}

/**
 * For each module that leaves the side of a script which imports it, that script. Python goes on looking up the module's own
 * imports in the script's folder.
 */
function scriptsLeft(sources: readonly ParsedSource[], names: PythonNames, move: Move): Map<string, string> {
  const byPath = new Map(sources.map((source) => [source.path, source]));
  const stays = (path: string): boolean => directoryOf(move.pathAfter(path)) === directoryOf(path);
  const scripts = new Map(sources.flatMap(({ path }) => (move.files.has(path) ? [] : [[path, path] as const])));
  for (const [path, script] of scripts) {
    const root = byPath.get(path)?.root;
    const written = (root ? pythonImports(root) : []).flatMap(({ from, items }) => (from ? [from] : items));
    for (const { name } of written) {
      const module = names.besideFile(name, path);
      if (module !== undefined && directoryOf(module) === directoryOf(path) && !stays(module))
        scripts.getOrInsert(module, script);
    }
  }
  return scripts;
}

async function moveFiles(project: MoveProject, move: Move): Promise<void> {
  const moved = [...move.files].filter(([from]) => SOURCE.test(from));
  if (moved.length === 0) return;
  const destinations = moved.map(([, to]) => to);
  checkFree(project, move, destinations);
  addPackages(project, move, destinations);
  const names = new PythonNames(project, move);
  noteNames(names, move, moved);
  const isOwnName = async (module: string, name: string): Promise<boolean> => {
    const [source] = await project.parse([module]);
    const isSubmodule = (at: number): boolean =>
      source !== undefined &&
      pythonImports(source.root).some(
        ({ node, from, items }) =>
          node.start <= at &&
          at < node.end &&
          from &&
          names.before.resolve(from.name, module) === module &&
          items.some((item) => item.name === name),
      );
    const bindings = source?.text.includes(name) ? (await factsOf(project, module))?.bindings : undefined;
    return (
      bindings?.some((binding) => binding.scope === 0 && binding.name === name && !isSubmodule(binding.at)) === true
    );
  };
  const paths = [...moved.flat(), ...move.folders.keys()];
  const inPackages = project.paths.filter((path) =>
    paths.some((each) => nameOf(each).startsWith("__init__.") && path.startsWith(directoryOf(each))),
  );
  const words = paths.map((path) => nameOf(modulePathOf(path)));
  const sources = await project.parse([...move.files.keys(), ...inPackages, ...project.holding(words)]);
  const scripts = scriptsLeft(sources, names, move);
  for (const source of sources) {
    const file = new FileImports(source, names, move, scripts.get(source.path));
    const statements = pythonImports(source.root);
    for (const statement of statements) {
      if (statement.from) await file.fromImport(statement, isOwnName);
      else for (const item of statement.items) file.plainImport(statement, item);
    }
    for (const content of loadedByName(source)) file.namedImport(content);
    await file.chains(project, isOwnName);
    file.finish(statements);
    // `__all__` may name a submodule.
    const children = moved.filter(
      ([from]) =>
        joinPath(directoryOf(modulePathOf(from)), "__init__.py") === source.path && !move.files.has(source.path),
    );
    for (const { text, start: at } of offeredBy(source)) {
      if (children.some(([from]) => nameOf(modulePathOf(from)) === text.slice(1, -1)))
        move.checks.push({ path: source.path, at, reason: MAY_BE_STALE });
    }
    if (
      directoryOf(move.pathAfter(source.path)) === directoryOf(source.path) ||
      move.folderAfter(source.path) !== source.path
    )
      continue;
    for (const { start: at } of descendants(source.root, "identifier").filter(({ text }) =>
      ["__file__", "__package__"].includes(text),
    ))
      move.checks.push({ path: source.path, at, reason: TIED_TO_PLACE });
  }
}

export const pythonMover: Mover = { companions, moveFiles, moveDefinitions: movePythonDefinitions };
