/**
 * A move that is being planned: what a language's mover may ask, and where it puts its edits.
 *
 * Paths and offsets always mean the project as it is before the move.
 */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { Graph } from "../../graph/graph.ts";
import { formatAddress } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { GraphNode } from "../../model/graph.ts";
import { editedText, sortedEdits, type Span, type TextEdit } from "../../text/text-edits.ts";
import { directoriesAbove, directoryOf, joinPath, type ProjectFiles } from "../modules/system.ts";

export interface ParsedSource {
  path: string;
  language: string;
  text: string;
  root: SyntaxNode;
}

export interface Spot {
  path: string;
  at: number;
}

/** The project, narrowed to one family of languages. */
export interface MoveProject {
  /** Every file, of any family. */
  files: ProjectFiles;
  /** The family's files. */
  paths: readonly string[];
  /** The family's files that hold any of these texts. */
  holding(texts: readonly string[], options?: { ignoreCase: boolean }): string[];
  /** Passes over the files of other families. */
  parse(paths: readonly string[]): Promise<ParsedSource[]>;
  graph: Graph;
}

export interface DefinitionMove {
  source: ParsedSource;
  /** Top-level definitions of the source, each with its namesakes. */
  symbols: GraphNode[];
  destination: string;
  /** The destination, unless it is new. */
  existing?: ParsedSource;
}

/** The lines that a move of definitions takes, and how they are put down. */
export interface Transplant {
  /** Whole lines of the source, in order. */
  spans: Span[];
  /** What a new destination starts with. */
  header: string;
  /** What the destination must end with. */
  footer?: string;
  /** The start of a line in a destination that exists. Without it they go to the end. */
  at?: number;
  /** The usual number of blank lines between definitions, for files that do not show their own. */
  gap: number;
  /** Refuses what can only be seen in the project as it would be. */
  check?(after: MoveProject): Promise<void>;
}

export interface Mover {
  /** Files and folders that have to move along with these, by their old paths. */
  companions?(project: MoveProject, move: Move): Map<string, string>;
  moveFiles(project: MoveProject, move: Move): Promise<void>;
  moveDefinitions?(project: MoveProject, move: Move, request: DefinitionMove): Promise<Transplant>;
}

export function cannotMove(message: string, hint?: string, lines?: string[]): KerfError {
  return new KerfError("cannot_move", message, { hint, lines, details: lines && { places: lines } });
}

/** The heading of lines whose meaning follows from their file's place. */
export const TIED_TO_PLACE = "depends on where the file is";

export const MAX_PLACES = 10;

/** The first few, and a count of the rest. */
export function somePlaces(places: readonly string[]): string[] {
  const more = places.length - MAX_PLACES;
  return [...places.slice(0, MAX_PLACES), ...(more > 0 ? [`… and ${more} more`] : [])];
}

/** Each place is `path#12: name`, and a name is listed once. `which` ends the sentence "… names that". */
export function cannotReach(which: string, hint: string, places: readonly string[]): KerfError {
  const firsts = [...Map.groupBy(places, (place) => place.slice(place.indexOf(": "))).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  return cannotMove(`it would part code from names that ${which}`, hint, somePlaces(firsts));
}

/** `path#12`. */
export function placeOf({ path, text }: Pick<ParsedSource, "path" | "text">, at: number): string {
  return formatAddress(path, String(text.slice(0, at).split("\n").length));
}

export class Move {
  /** Old paths to new, with each file of the folders. */
  readonly files = new Map<string, string>();
  readonly folders = new Map<string, string>();
  readonly edits = new Map<string, TextEdit[]>();
  /** New files, by the paths that they will have. */
  readonly created = new Map<string, string>();
  /** Lines to show, each under a heading. */
  readonly checks: (Spot & { reason: string })[] = [];
  /** Declarations that must be changed before the move can be made. They are shown with its refusal. */
  readonly obstacles: Spot[] = [];
  /**
   * Qualified names that change, such as `app.util` to `app.lib.util`, for the strings and settings that hold them.
   * A longer name that starts with one of these and stays is mapped to itself.
   */
  readonly names = new Map<string, string>();
  /** Other texts that may mean what moved. A line that still holds one afterwards is shown. */
  readonly spellings = new Set<string>();
  /** The imports that the source of some definitions no longer needs. */
  readonly dropped: string[] = [];
  /** The files in which a syntax error can hide nothing from their mover. */
  readonly readByTokens = new Set<string>();
  readonly #settled = new Map<string, Span[]>();

  /** Where a file or a folder will be. It need not exist. */
  pathAfter(path: string): string {
    return this.files.get(path) ?? this.folderAfter(path);
  }

  /** Goes by the folders that move as a whole. */
  folderAfter(path: string): string {
    const folder = [path, ...directoriesAbove(path)].find((each) => this.folders.has(each));
    return folder === undefined ? path : joinPath(this.folders.get(folder) ?? "", path.slice(folder.length));
  }

  /** Whether a file parts from its folder, and does not merely go along with it. */
  leavesFolder(path: string): boolean {
    return directoryOf(this.pathAfter(path)) !== this.folderAfter(directoryOf(path));
  }

  /** Keeps those of these packages that lie below one whose name changes, and have no new name themselves. */
  keepNames(packages: Iterable<string>, separator: string): void {
    const changed = [...this.names.keys()];
    for (const name of packages)
      if (!this.names.has(name) && changed.some((old) => name.startsWith(old + separator))) this.names.set(name, name);
  }

  /** With a `reason`, the line is shown under it. */
  edit(path: string, edit: TextEdit, reason?: string): void {
    this.edits.getOrInsert(path, []).push(edit);
    this.settle(path, edit);
    if (reason !== undefined) this.checks.push({ path, at: edit.start, reason });
  }

  /** Says that this text is understood, and right as it will stand. */
  settle(path: string, span: Span): void {
    this.#settled.getOrInsert(path, []).push(span);
  }

  isSettled(path: string, { start, end }: Span): boolean {
    return this.#settled.get(path)?.some((span) => span.start < end && start < span.end) === true;
  }

  /** The files with their new paths, and with the edits that are planned so far. */
  filesAfter(before: ProjectFiles): ProjectFiles {
    const origins = new Map(before.all.map((path) => [this.files.get(path) ?? path, path]));
    const edits = new Map([...this.edits].map(([path, own]) => [path, sortedEdits(own)]));
    return {
      all: [...origins.keys(), ...this.created.keys()].sort(),
      has: (path) => origins.has(path) || this.created.has(path),
      text: (path) => {
        const origin = origins.get(path);
        const text = origin === undefined ? this.created.get(path) : before.text(origin);
        return text === undefined ? undefined : editedText(text, edits.get(origin ?? "") ?? []);
      },
    };
  }
}
