/** TypeScript and JavaScript: how a specifier must read once its file, or the one that it means, has moved. */
import { NodeSpelling, relativeSpecifier } from "../modules/node-spelling.ts";
import { RELATIVE } from "../modules/node.ts";
import { directoryOf, joinPath, nameOf, nearest, type ProjectFiles } from "../modules/system.ts";
import type { Move } from "./move.ts";
import type { Specifier } from "./node-specifiers.ts";

const EXTENSIONS = /(?:\.d)?\.\w+$/;
/** `@/` and `~/` are no package's names, so a bundler's settings must define them. */
const BUNDLER_ALIAS = /^[@~]\/(.+)/;

function behindBundlerAlias(files: ProjectFiles, specifier: string, from: string): string | undefined {
  const rest = BUNDLER_ALIAS.exec(specifier)?.[1];
  if (rest === undefined) return undefined;
  const means = (path: string): boolean =>
    [path, path.replace(EXTENSIONS, ""), path.replace(/\/index\.\w+$/, "")].some((name) =>
      `/${name}`.endsWith(`/${rest}`),
    );
  const found = nearest(files.all.filter(means), (path) => path, from);
  return found.length === 1 ? found[0] : undefined;
}

export class Respeller {
  readonly before: NodeSpelling;
  readonly after: NodeSpelling;
  readonly #files: ProjectFiles;
  readonly #move: Move;

  constructor(files: ProjectFiles, move: Move) {
    this.before = new NodeSpelling(files);
    this.after = new NodeSpelling(move.filesAfter(files));
    this.#files = files;
    this.#move = move;
  }

  /** The file that a module specifier means now. */
  fileOf(specifier: string, from: string): string | undefined {
    return this.before.fileOf(specifier, from) ?? behindBundlerAlias(this.#files, specifier, from);
  }

  /** A path that need not lead to a file of the project: a generated file, or a folder. */
  #path(written: string, from: string, newFrom: string): string {
    const old = joinPath(directoryOf(from), written);
    const path = this.#files.has(old) || this.#move.folders.size > 0 ? this.#move.pathAfter(old) : old;
    if (joinPath(directoryOf(newFrom), written) === path) return written;
    return relativeSpecifier(newFrom, path) + (written.endsWith("/") ? "/" : "");
  }

  /** How a specifier of `from` must read in `newFrom`; `undefined` if it is not known what it means. */
  respell({ text, kind }: Pick<Specifier, "text" | "kind">, from: string, newFrom: string): string | undefined {
    const [, written = "", query = ""] = /^(.[^?]*)(.*)$/s.exec(text) ?? [];
    const file = kind === "module" ? this.fileOf(written, from) : undefined;
    if (file === undefined) {
      const isPath = RELATIVE.test(written) || (kind === "path" && !/^(?:\w+:|\/)/.test(written));
      return isPath ? this.#path(written, from, newFrom) + query : undefined;
    }
    const newFile = this.#move.pathAfter(file);
    const isKnown = this.before.fileOf(written, from) !== undefined;
    // A specifier with an extension resolves to a file with another, but only the compiler's output is named that way.
    const keepsExtension = written.endsWith(nameOf(file)) ? written.endsWith(nameOf(newFile)) : true;
    const holds = isKnown ? this.after.fileOf(written, newFrom) === newFile && keepsExtension : newFile === file;
    return (holds ? written : this.after.specifier(newFrom, newFile, { specifier: written, file }, isKnown)) + query;
  }
}
