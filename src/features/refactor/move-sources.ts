/** Gives the languages' movers their view of a draft. */
import { openGraph, type Graph } from "../../graph/graph.ts";
import type { SourceTree } from "../../host/fs/tree.ts";
import { treesOf } from "../../index/trees.ts";
import type { ProjectFiles } from "../../languages/modules/system.ts";
import { cannotMove, type Move, type MoveProject, type ParsedSource } from "../../languages/moves/move.ts";
import { language, languageOf } from "../../languages/registry.ts";
import { formatPath } from "../../model/address.ts";
import { decodeText } from "../../text/decoding.ts";

export class MoveSources {
  readonly files: ProjectFiles;
  readonly graph: Graph;
  /** All that a mover has parsed. */
  readonly parsed = new Map<string, ParsedSource>();
  readonly #tree: SourceTree;
  readonly #texts = new Map<string, string | undefined>();
  readonly #families: Map<string | undefined, string[]>;

  constructor(tree: SourceTree) {
    const present = new Set(tree.files);
    this.#tree = tree;
    this.files = { all: tree.files, has: (path) => present.has(path), text: (path) => this.#text(path) };
    this.graph = openGraph(tree);
    this.#families = Map.groupBy(this.graph.files, (path) => this.familyOf(path));
  }

  #text(path: string): string | undefined {
    return this.#texts.getOrInsertComputed(path, () => {
      const [bytes] = this.#tree.read([path]);
      return bytes && decodeText(bytes)?.text;
    });
  }

  /** `undefined` for a file that is not code. */
  familyOf(path: string): string | undefined {
    const name = languageOf(path, () => this.#text(path));
    return name !== undefined && language(name).graph ? language(name).family : undefined;
  }

  get families(): string[] {
    return [...this.#families.keys()].filter((family) => family !== undefined);
  }

  /** The places that were not entered, and the code that cannot be read. */
  unseen(): string[] {
    const contents = this.#tree.read(this.graph.files);
    return [
      ...(this.#tree.unseen?.() ?? []).map(({ path }) => path),
      ...this.graph.files.filter((_, index) => !contents[index]),
    ];
  }

  /** The project with the move made. */
  after(move: Move): MoveSources {
    const files = move.filesAfter(this.files);
    const isChanged = (path: string): boolean => move.edits.has(path) || !this.files.has(path);
    const read = (path: string): Buffer | undefined =>
      isChanged(path) ? Buffer.from(files.text(path) ?? "") : this.#tree.read([path])[0];
    return new MoveSources({ root: this.#tree.root, files: files.all, read: (paths) => paths.map(read) });
  }

  holding(paths: readonly string[], texts: readonly string[], { ignoreCase = false } = {}): string[] {
    const wanted = [...new Set(texts)].filter(Boolean);
    if (wanted.length === 0) return [];
    const pattern = new RegExp(wanted.map(RegExp.escape).join("|"), ignoreCase ? "i" : "");
    const contents = this.#tree.read(paths);
    // ASCII is the same bytes in every encoding but UTF-16, so most files need no decoding.
    const isPlain = /^[ -~]*$/.test(wanted.join(""));
    return paths.filter((path, index) => {
      const bytes = contents[index];
      if (!bytes || (isPlain && (bytes[0] ?? 0) < 0xfe && !pattern.test(bytes.toString("latin1")))) return false;
      return pattern.test(this.#text(path) ?? "");
    });
  }

  /** Files that are not text are passed over. */
  async parse(paths: readonly string[]): Promise<ParsedSource[]> {
    const distinct = [...new Set(paths)];
    const subjects = distinct.flatMap((path) => (this.parsed.has(path) ? [] : (this.graph.source(path) ?? [])));
    const trees = await treesOf(subjects);
    for (const [index, { path, language: name, text }] of subjects.entries()) {
      const tree = trees[index];
      if (!tree || "skipped" in tree) throw cannotMove(`${formatPath(path)} may have to change, but ${tree?.skipped}`);
      this.parsed.set(path, { path, language: name, text, root: tree.node(0) });
    }
    return distinct.flatMap((path) => this.parsed.get(path) ?? []);
  }

  project(family: string): MoveProject {
    const paths = this.#families.get(family) ?? [];
    const own = new Set(paths);
    return {
      files: this.files,
      paths,
      holding: (texts, options) => this.holding(paths, texts, options),
      parse: (some) => this.parse(some.filter((path) => own.has(path))),
      graph: this.graph,
    };
  }
}
