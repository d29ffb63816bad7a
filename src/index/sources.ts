/**
 * The source files of a tree, and which of them hold a word.
 *
 * Searching every file for a name takes a millisecond or so, which is what lets a
 * question about that name skip parsing the rest.
 */
import { isUtf8 } from "node:buffer";
import type { SourceTree } from "../host/fs/tree.ts";
import type { DeclaresPosition } from "../languages/descriptor.ts";
import { language, languageIndex, languageOf } from "../languages/registry.ts";
import { decodeText } from "../text/text.ts";
import { isWholeWord, offsetsOf, wordOffsets } from "../text/words.ts";
import { DeclaresTest } from "./declares.ts";

export interface SourceFile {
  path: string;
  language: string;
  bytes: Uint8Array;
  /** `TextFile.text` of those bytes. */
  text: string;
}

/** Files that lie end to end in memory, so that one search covers them. */
interface Run {
  bytes: Buffer;
  /** Index of its first file. */
  first: number;
  /** Where each file ends. */
  ends: number[];
}

export class Sources {
  /** The files that take part in the graph, sorted. */
  readonly paths: readonly string[];
  readonly #tree: SourceTree;
  readonly #languages = new Map<string, string>();
  readonly #bytes = new Map<string, Buffer | undefined>();
  readonly #files = new Map<string, SourceFile | undefined>();
  /** The rest of the tree, which is searched only as text. */
  readonly #others: readonly string[];
  readonly #holders = new Map<string, string[]>();
  readonly #tests = new Map<string, DeclaresTest>();
  readonly #runs = new Map<readonly string[], Run[]>();
  #ambient: string[] | undefined;

  constructor(tree: SourceTree, only: readonly string[] | undefined) {
    this.#tree = tree;
    const { graph } = languageIndex();
    const paths: string[] = [];
    const others: string[] = [];
    for (const path of tree.files) {
      const language = languageOf(path, () => new TextDecoder().decode(this.#read([path])[0]?.subarray(0, 200)));
      if (language !== undefined && only && !only.includes(language)) continue;
      if (language !== undefined) this.#languages.set(path, language);
      (language !== undefined && graph[language] ? paths : others).push(path);
    }
    this.#others = others;
    this.paths = paths;
  }

  #read(paths: readonly string[]): (Buffer | undefined)[] {
    const unread = paths.filter((path) => !this.#bytes.has(path));
    if (unread.length > 0)
      for (const [index, bytes] of this.#tree.read(unread).entries()) this.#bytes.set(unread[index] ?? "", bytes);
    return paths.map((path) => this.#bytes.get(path));
  }

  languageOf(path: string): string | undefined {
    return this.#languages.get(path);
  }

  bytesOf(path: string): Buffer | undefined {
    return this.#read([path])[0];
  }

  /** Any file of the tree as text, such as a manifest. */
  textOf(path: string): string | undefined {
    const [bytes] = this.#read([path]);
    return bytes && decodeText(bytes)?.text;
  }

  /** Reads files in one go, which a tree inside git does far faster than one by one. */
  fetch(paths: readonly string[]): void {
    this.#read(paths);
  }

  /** `undefined` for a file without a language, or one that is unreadable or not text. */
  file(path: string): SourceFile | undefined {
    return this.#files.getOrInsertComputed(path, () => {
      const language = this.#languages.get(path);
      const [bytes] = language === undefined ? [] : this.#read([path]);
      const text = bytes && decodeText(bytes)?.text;
      return language && bytes && text !== undefined ? { path, language, bytes, text } : undefined;
    });
  }

  /** The graph's files that no search can see into. */
  unreadable(): string[] {
    const bytes = this.#read(this.paths);
    return this.paths.filter((_, index) => bytes[index] === undefined);
  }

  /** A file's text in UTF-8. */
  #searchable(path: string): Buffer {
    const bytes = this.#bytes.get(path) ?? this.#read([path])[0] ?? Buffer.alloc(0);
    return isUtf8(bytes) ? bytes : Buffer.from(this.textOf(path) ?? "");
  }

  #gather(paths: readonly string[]): Run[] {
    this.#read(paths);
    const groups: { head: Buffer; first: number; ends: number[] }[] = [];
    for (const [index, path] of paths.entries()) {
      const bytes = this.#searchable(path);
      const last = groups.at(-1);
      const length = last?.ends.at(-1) ?? 0;
      const follows = last && bytes.byteOffset === last.head.byteOffset + length && bytes.buffer === last.head.buffer;
      if (last && (follows || bytes.length === 0)) last.ends.push(length + bytes.length);
      else groups.push({ head: bytes, first: index, ends: [bytes.length] });
    }
    return groups.map(({ head, first, ends }) => ({
      bytes: Buffer.from(head.buffer, head.byteOffset, ends.at(-1)),
      first,
      ends,
    }));
  }

  #search(word: string, paths: readonly string[]): string[] {
    const found = new Set<number>();
    const length = Buffer.byteLength(word);
    for (const { bytes, first, ends } of this.#runs.getOrInsertComputed(paths, () => this.#gather(paths))) {
      let file = 0;
      for (const at of offsetsOf(bytes, word)) {
        while ((ends[file] ?? Infinity) <= at) file++;
        if (found.has(first + file)) continue;
        const [start, end] = [ends[file - 1] ?? 0, ends[file] ?? 0];
        if (at + length <= end && isWholeWord(bytes.subarray(start, end), at - start, at - start + length))
          found.add(first + file);
      }
    }
    return [...found].sort((a, b) => a - b).map((file) => paths[file] ?? "");
  }

  /** Those of these files whose text may declare a name in that position. With no position, those that hold it. */
  mayDeclare(paths: readonly string[], name: string, position?: DeclaresPosition): string[] {
    const word = name.replace(/(?<=\w)=$/, "");
    return paths.filter((path) => {
      const of = this.#languages.get(path) ?? "";
      const { declares } = language(of);
      const pattern = position && !declares.keywords.includes(word) ? declares[position] : undefined;
      if (pattern === undefined) return !wordOffsets(this.#searchable(path), word).next().done;
      const test = this.#tests.getOrInsertComputed(
        `${of} ${position}`,
        () => new DeclaresTest(pattern, declares.comments),
      );
      return test.matches(this.#searchable(path), word);
    });
  }

  /** The graph's files that may declare a name for all files, sorted. They are few, and such names are asked for often. */
  ambient(): readonly string[] {
    if (this.#ambient) return this.#ambient;
    this.#read(this.paths);
    return (this.#ambient = this.paths.filter((path) => {
      const files = language(this.#languages.get(path) ?? "").declares.ambientFiles;
      if (!files) return false;
      if (new RegExp(files.path).test(path)) return true;
      const bytes = this.#searchable(path);
      return bytes.includes(files.word) && new RegExp(files.text).test(bytes.toString("latin1"));
    }));
  }

  /** The graph's files that hold a whole word, sorted. The `=` that ends a setter's name stands apart where it is used. */
  holding(name: string): readonly string[] {
    const word = name.replace(/(?<=\w)=$/, "");
    return word === "" ? [] : this.#holders.getOrInsertComputed(word, () => this.#search(word, this.paths));
  }

  /** The files outside the graph that hold a whole word, sorted. */
  othersHolding(word: string): string[] {
    return this.#search(word, this.#others);
  }
}
