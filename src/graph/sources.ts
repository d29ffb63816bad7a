/**
 * The source files of a tree, and which of them hold a word.
 *
 * Searching every file for a name takes a millisecond or so, which is what lets a
 * question about that name skip parsing the rest.
 */
import { decodeText } from "../core/text.ts";
import type { SourceTree } from "../host/tree.ts";
import { languageIndex, languageOf } from "../languages/registry.ts";

export interface SourceFile {
  path: string;
  language: string;
  bytes: Uint8Array;
  /** `TextFile.text` of those bytes. */
  text: string;
}

/** All the files end to end, so that one search covers them. */
interface Haystack {
  bytes: Buffer;
  /** Where each file ends. */
  ends: number[];
}

function isWordByte(byte: number | undefined): boolean {
  return byte !== undefined && (byte === 95 || (byte >= 48 && byte <= 57) || ((byte | 32) >= 97 && (byte | 32) <= 122));
}

export class Sources {
  /** The files that take part in the graph, sorted. */
  readonly paths: readonly string[];
  readonly #tree: SourceTree;
  readonly #languages = new Map<string, string>();
  readonly #bytes = new Map<string, Buffer | undefined>();
  readonly #files = new Map<string, SourceFile | undefined>();
  readonly #holders = new Map<string, string[]>();
  #haystack: Haystack | undefined;

  constructor(tree: SourceTree, only: readonly string[] | undefined) {
    this.#tree = tree;
    const { graph } = languageIndex();
    const paths: string[] = [];
    for (const path of tree.files) {
      const language = languageOf(path, () => this.#read([path])[0]?.toString("latin1", 0, 200));
      if (language === undefined || (only && !only.includes(language))) continue;
      this.#languages.set(path, language);
      if (graph[language]) paths.push(path);
    }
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

  #stack(): Haystack {
    const contents = this.#read(this.paths).map((bytes, index) => {
      const wide = bytes !== undefined && (bytes[0] === 0xff || bytes[0] === 0xfe);
      return wide ? Buffer.from(this.file(this.paths[index] ?? "")?.text ?? "") : (bytes ?? Buffer.alloc(0));
    });
    const bytes = Buffer.allocUnsafe(contents.reduce((sum, content) => sum + content.length + 1, 0));
    let end = 0;
    const ends = contents.map((content) => {
      bytes.set(content, end);
      end += content.length;
      bytes[end] = 10;
      return ++end;
    });
    return { bytes, ends };
  }

  #search(word: string): string[] {
    const { bytes, ends } = (this.#haystack ??= this.#stack());
    const found = new Set<number>();
    // A file that is not UTF-8 spells a name's accents in one byte each.
    for (const needle of /^[\0-\x7f]*$/.test(word)
      ? [Buffer.from(word)]
      : [Buffer.from(word), Buffer.from(word, "latin1")]) {
      const [open, close] = [isWordByte(needle[0]), isWordByte(needle.at(-1))];
      let file = 0;
      for (let at = bytes.indexOf(needle); at >= 0; at = bytes.indexOf(needle, at + 1)) {
        if ((open && isWordByte(bytes[at - 1])) || (close && isWordByte(bytes[at + needle.length]))) continue;
        while ((ends[file] ?? Infinity) <= at) file++;
        found.add(file);
        at = (ends[file] ?? bytes.length) - 1;
      }
    }
    return [...found].sort((a, b) => a - b).map((file) => this.paths[file] ?? "");
  }

  /** The graph's files that hold a whole word, sorted. */
  holding(word: string): readonly string[] {
    return word === "" ? [] : this.#holders.getOrInsertComputed(word, () => this.#search(word));
  }
}
