/** Python: what a module is called before a move and after it. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatPath } from "../../model/address.ts";
import { isName } from "../../text/words.ts";
import { modulePathOf, PythonSpelling } from "../modules/python-spelling.ts";
import { directoriesAbove, directoryOf, joinPath, relativePath } from "../modules/system.ts";
import { isReserved, language } from "../registry.ts";
import { cannotMove, type Move, type MoveProject, type ParsedSource } from "./move.ts";
import { ancestorOf, childOf, partsOf } from "./nodes.ts";

/** Two modules of one name cannot both be imported. */
export function checkFree({ files }: MoveProject, move: Move, destinations: readonly string[]): void {
  for (const to of destinations) {
    const paths = [modulePathOf(to), ...directoriesAbove(to)];
    const rivals = paths.flatMap((path) => [`${path}.py`, ...(path === paths[0] ? [`${path}/__init__.py`] : [])]);
    const rival = rivals.find((path) => path !== to.replace(/i$/, "") && files.has(path) && !move.files.has(path));
    if (rival !== undefined)
      throw cannotMove(`${formatPath(to)} and ${formatPath(rival)} would be one module`, "Choose another destination");
  }
}

/** A new folder inside a regular package becomes one too. */
export function addPackages({ files }: MoveProject, move: Move, destinations: Iterable<string>): void {
  const folders = new Set([...new Set(files.all.map(directoryOf))].flatMap((folder) => directoriesAbove(`${folder}/`)));
  const after = new Set(move.files.values());
  const hasInit = (folder: string): boolean => {
    const path = joinPath(folder, "__init__.py");
    return after.has(path) || move.created.has(path) || (files.has(path) && !move.files.has(path));
  };
  for (const to of destinations) {
    const arriving = [...move.folders.values()];
    for (const folder of directoriesAbove(to).toReversed()) {
      if (arriving.includes(folder)) break;
      if (
        !folders.has(folder) &&
        !hasInit(folder) &&
        hasInit(directoryOf(folder)) &&
        joinPath(folder, "__init__.py") !== to
      )
        move.created.set(joinPath(folder, "__init__.py"), "");
    }
  }
}

/** The names of `a.b.c`, from its first. */
export function chainFrom(first: SyntaxNode): SyntaxNode[] {
  const { parent } = first;
  if (parent?.kind === "dotted_name") return partsOf(parent)[0] === first ? partsOf(parent) : [];
  const isLabel =
    parent && ["keyword_argument", "default_parameter"].includes(parent.kind) && parent.start === first.start;
  if (first.previous?.kind === "." || isLabel) return [];
  const names = [first];
  for (let node = first; node.parent?.kind === "attribute" && node.parent.start === node.start; node = node.parent)
    names.push(...partsOf(node.parent).slice(-1));
  return names;
}

export function isInImport(node: SyntaxNode): boolean {
  return ancestorOf(node, "import_statement", "import_from_statement", "future_import_statement") !== undefined;
}

/** The strings of `__all__`. */
export function offeredBy({ root }: ParsedSource): SyntaxNode[] {
  const assignment = partsOf(root)
    .map((statement) => childOf(statement, "assignment"))
    .find((node) => partsOf(node)[0]?.text === "__all__");
  return partsOf(childOf(assignment, "list", "tuple")).filter(({ kind }) => kind === "string");
}

export class PythonNames {
  readonly before: PythonSpelling;
  readonly after: PythonSpelling;
  readonly #move: Move;

  constructor({ files }: MoveProject, move: Move) {
    this.before = new PythonSpelling(files);
    this.after = new PythonSpelling(move.filesAfter(files));
    this.#move = move;
  }

  /** Whether two files or folders, from before the move and after it, are one module. */
  isSame(old: string, now: string | undefined): boolean {
    return now !== undefined && modulePathOf(now) === modulePathOf(this.#move.pathAfter(old));
  }

  /** The module that an absolute import means, if it is found in the importer's own folder. */
  besideFile(written: string, from: string): string | undefined {
    const module = written.startsWith(".") ? undefined : this.before.resolve(written, from);
    const beside = joinPath(directoryOf(from), ...written.split("."));
    return module !== undefined && modulePathOf(module) === beside ? module : undefined;
  }

  /**
   * The name of a module that goes from beside a script into a `src` or `lib` there. Imports are looked up in such folders on
   * a guess, but Python does not search them unasked.
   */
  belowScript(module: string, written: string, script: string): string | undefined {
    const folder = directoryOf(script);
    const below = relativePath(folder, modulePathOf(this.#move.pathAfter(module)));
    const home = /^(?:src|lib)(?=\/)/.exec(below)?.[0];
    if (home === undefined || this.besideFile(written, script) === undefined || this.#move.files.has(script))
      return undefined;
    return this.after.isSourceRoot(joinPath(folder, home)) ? undefined : below.replaceAll("/", ".");
  }

  /** What `newFrom` must call a module, in the manner of `written`, by which `from` names it or the package above it. */
  name(module: string, written: string, from: string, newFrom: string): string {
    const target = this.#move.pathAfter(module);
    const below = from === newFrom ? this.belowScript(module, written, from) : undefined;
    const relative = written.startsWith(".") ? this.after.relative(newFrom, target) : below;
    if (relative !== undefined) return this.#checked(relative, target);
    const model = written.startsWith(".") ? undefined : this.before.resolve(written, from);
    const tail = `/${written.replaceAll(".", "/")}`;
    const path = `/${modulePathOf(model ?? "")}`;
    if (model !== undefined && !path.endsWith(tail) && this.before.isPackage(""))
      return this.#checked(`${written.split(".", 1)[0]}.${modulePathOf(target).replaceAll("/", ".")}`, target);
    const root =
      model === undefined ? undefined : this.#move.folderAfter(path.slice(1, Math.max(1, path.length - tail.length)));
    const candidates = [this.after.absolute(target, root), this.after.absolute(target)];
    const name = candidates.find((each) => this.isSame(module, this.after.resolve(each, newFrom)));
    if (name !== undefined) return this.#checked(name, target);
    throw cannotMove(
      `${formatPath(newFrom)} would have no name by which to import ${formatPath(target)}`,
      "Move it into a package, or beside the files that import it",
    );
  }

  #checked(name: string, path: string): string {
    const bad = name
      .split(".")
      .find((part) => part !== "" && (!isName(part) || part.includes("$") || isReserved(part, language("python"))));
    if (bad === undefined) return name;
    throw cannotMove(
      `${formatPath(path)} could not be imported, as ${JSON.stringify(bad)} is not a name`,
      "Choose another destination",
    );
  }
}
