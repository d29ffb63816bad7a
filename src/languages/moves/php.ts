/**
 * PHP: a file's namespace follows its folder, as PSR-4 has it, and `require` keeps its file.
 *
 * A name is resolved as PHP does, from the `use` statements and the namespace, before the move and after it. One that
 * would change its meaning gets a `use`, or is written out in full.
 */
import * as v from "valibot";
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatPath } from "../../model/address.ts";
import type { Span } from "../../text/text-edits.ts";
import { foldCase } from "../../text/words.ts";
import { directoryOf, joinPath, nameOf, relativePath, type ProjectFiles } from "../modules/system.ts";
import { readManifest } from "../modules/manifest-values.ts";
import {
  cannotMove,
  placeOf,
  TIED_TO_PLACE,
  type Move,
  type MoveProject,
  type Mover,
  type ParsedSource,
} from "./move.ts";
import { addedImports, checkFileName, namespaceAfter, type SourceRoot } from "./namespaces.ts";
import {
  ancestorOf,
  childOf,
  commentsOf,
  descendants,
  linesAfter,
  partsOf,
  removing,
  removingItems,
  replacing,
} from "./nodes.ts";

/** PHP keeps classes, functions and constants apart. It is the word after `use`, if any. */
type NameKind = "" | "function" | "const";

interface Use {
  statement: SyntaxNode;
  clause: SyntaxNode;
  kind: NameKind;
  name: string;
  local: string;
}

const CLASSES = ["class_declaration", "interface_declaration", "trait_declaration", "enum_declaration"];
const CLASS_PLACES = [
  "named_type",
  "base_clause",
  "class_interface_clause",
  "use_declaration",
  "object_creation_expression",
  "attribute",
  "use_instead_of_clause",
];
const MEMBER_SIGNS = [
  "->",
  "?->",
  "::",
  "$",
  "function",
  "const",
  "case",
  "class",
  "interface",
  "trait",
  "enum",
  "goto",
  "as",
];
const INCLUDES = ["require_expression", "require_once_expression", "include_expression", "include_once_expression"];
/** A line of a doc comment that gives a type, up to the variable or the end. */
const DOC_TYPE =
  /@[\w-]*(?:param|return|var|throws|see|link|extends|implements|use|property|method|mixin|template|covers|type|assert)[\w-]*[^\n]*/g;
const DOC_NAME = /(?<![\w$\\:>-])\\?[A-Z]\w*(?:\\\w+)*/g;

const psr4 = v.optional(
  v.object({ "psr-4": v.optional(v.record(v.string(), v.union([v.string(), v.array(v.string())])), {}) }),
);
const composerSchema = v.object({ autoload: psr4, "autoload-dev": psr4 });

function composerRoots(files: ProjectFiles): SourceRoot[] {
  return files.all
    .filter((path) => nameOf(path) === "composer.json")
    .flatMap((path) =>
      Object.values(readManifest(files, path, (text) => v.parse(composerSchema, JSON.parse(text))) ?? {})
        .flatMap((table) => Object.entries(table["psr-4"]))
        .flatMap(([prefix, folders]) =>
          [folders].flat().map((folder) => ({
            folder: joinPath(directoryOf(path), `./${folder}`),
            namespace: prefix.split("\\").filter(Boolean),
          })),
        ),
    );
}

function qualified(...parts: string[]): string {
  return parts.filter(Boolean).join("\\");
}

function lastOf(name: string): string {
  return name.slice(name.lastIndexOf("\\") + 1);
}

function headersOf({ root }: ParsedSource): SyntaxNode[] {
  return root.children.filter(({ kind }) => kind === "namespace_definition");
}

function namespaceAt(source: ParsedSource, at = Infinity): string {
  return (
    childOf(
      headersOf(source).findLast(({ start }) => start <= at),
      "namespace_name",
    )?.text ?? ""
  );
}

function declarationsOf({ root }: ParsedSource): { kind: NameKind; name: string }[] {
  return descendants(root, ...CLASSES, "function_definition", "const_element").flatMap((node) => {
    const kind = node.kind === "const_element" ? "const" : node.kind === "function_definition" ? "function" : "";
    const name = childOf(node, "name")?.text;
    return name === undefined || (kind === "const" && ancestorOf(node, ...CLASSES, "anonymous_class"))
      ? []
      : [{ kind, name }];
  });
}

function usesOf({ root }: ParsedSource): Use[] {
  return descendants(root, "namespace_use_clause").flatMap((clause) => {
    const statement = ancestorOf(clause, "namespace_use_declaration");
    if (!statement) return [];
    const [written, alias] = partsOf(clause);
    const first = descendants(statement, "namespace_use_clause")[0];
    const marked = [clause, statement, clause.parent === statement ? first : undefined]
      .map((node) => childOf(node, "function", "const"))
      .find(Boolean);
    const name = qualified(childOf(statement, "namespace_name")?.text ?? "", written?.text ?? "").replace(/^\\/, "");
    return [{ statement, clause, kind: (marked?.kind ?? "") as NameKind, name, local: alias?.text ?? lastOf(name) }];
  });
}

function kindOf(node: SyntaxNode): NameKind | undefined {
  const { parent, previous, next } = node;
  if (!parent || ["namespace_name", "qualified_name", "relative_name", "namespace_use_clause"].includes(parent.kind))
    return undefined;
  if (
    MEMBER_SIGNS.includes(previous?.kind ?? "") ||
    (next?.kind === ":" && parent.kind === "argument") ||
    (parent.kind === "const_element" && !previous)
  )
    return undefined;
  if (CLASS_PLACES.includes(parent.kind) || next?.kind === "::" || previous?.kind === "instanceof") return "";
  return parent.kind === "function_call_expression"
    ? "function"
    : parent.kind.endsWith("_declaration")
      ? undefined
      : "const";
}

function namesOf({ root }: ParsedSource): (Span & { text: string; kind: NameKind })[] {
  const inCode = descendants(root, "name", "qualified_name", "relative_name").flatMap((node) => {
    const kind = kindOf(node);
    return kind === undefined ? [] : [{ start: node.start, end: node.end, text: node.text, kind }];
  });
  const inDocs = commentsOf(root).flatMap((comment) =>
    [...comment.text.matchAll(DOC_TYPE)].flatMap((line) =>
      [...line[0].matchAll(DOC_NAME)].map(({ 0: text, index }) => {
        const start = comment.start + line.index + index;
        return { start, end: start + text.length, text, kind: "" as const };
      }),
    ),
  );
  return [...inCode, ...inDocs];
}

/** Only a constant's name keeps its case. */
function keyOf(kind: NameKind, name: string): string {
  return `${kind} ${kind === "const" ? name : foldCase(name)}`;
}

/** By `keyOf`, every declaration of the affected namespaces, with its full name before and after. */
type NewNames = Map<string, { kind: NameKind; before: string; after: string }>;

function useLine({ kind, name, local }: Pick<Use, "kind" | "name" | "local">): string {
  return `use ${kind && `${kind} `}${name}${local === lastOf(name) ? "" : ` as ${local}`};`;
}

class PhpUser {
  readonly #source: ParsedSource;
  readonly #names: NewNames;
  readonly #move: Move;
  readonly #uses: Use[];
  readonly #added = new Map<string, string>();
  /** The namespace that the file will have, if it changes. */
  readonly #namespace: string | undefined;

  constructor(source: ParsedSource, names: NewNames, move: Move, namespace: string | undefined) {
    this.#source = source;
    this.#names = names;
    this.#move = move;
    this.#namespace = namespace;
    this.#uses = usesOf(source);
  }

  /** A name that stays keeps the case that it is written in. */
  #nameAfter(kind: NameKind, name: string): string | undefined {
    const found = this.#names.get(keyOf(kind, name));
    return found && (found.before === found.after ? name : found.after);
  }

  uses(): void {
    const { path, text } = this.#source;
    for (const [statement, uses] of Map.groupBy(this.#uses, (use) => use.statement)) {
      this.#move.settle(path, statement);
      const [old, home] = [
        namespaceAt(this.#source, statement.start),
        this.#namespace ?? namespaceAt(this.#source, statement.start),
      ];
      const isGroup = childOf(statement, "namespace_use_group") !== undefined;
      const gone: Use[] = [];
      const lines: string[] = [];
      for (const use of uses) {
        const name = this.#nameAfter(use.kind, use.name) ?? use.name;
        const isNeedless = name === qualified(home, use.local) && use.name !== qualified(old, use.local);
        const [written] = partsOf(use.clause);
        if (isNeedless || (isGroup && name !== use.name)) gone.push(use);
        else if (written && name !== use.name)
          this.#move.edit(path, replacing(written, (written.text.startsWith("\\") ? "\\" : "") + name));
        if (!isNeedless && isGroup && name !== use.name) lines.push(useLine({ ...use, name }));
      }
      const clauses = uses.map(({ clause }) => clause);
      const edits =
        gone.length === uses.length
          ? [removing(text, statement)]
          : removingItems(clauses, (clause) => gone.some((use) => use.clause === clause));
      for (const edit of [...edits, ...(lines.length > 0 ? [linesAfter(text, statement, lines)] : [])])
        this.#move.edit(path, edit);
    }
  }

  names(): void {
    const { path } = this.#source;
    for (const written of namesOf(this.#source)) {
      const { kind, text } = written;
      const old = namespaceAt(this.#source, written.start);
      const [first = "", ...rest] = text.split("\\");
      const use = this.#uses.find((each) => keyOf(each.kind, each.local) === keyOf(rest.length > 0 ? "" : kind, first));
      if (use && rest.length === 0) continue;
      const meaning = (namespace: string): string =>
        first === ""
          ? qualified(...rest)
          : use
            ? qualified(use.name, ...rest)
            : qualified(namespace, first === "namespace" ? "" : first, ...rest);
      const known = this.#nameAfter(kind, meaning(old));
      // Any other bare name is built in, or is no class at all.
      const wanted = known ?? (rest.length > 0 ? meaning(old) : undefined);
      const prefix = use && this.#nameAfter("", use.name);
      const now = prefix === undefined ? meaning(this.#namespace ?? old) : qualified(prefix, ...rest);
      if (wanted === undefined || keyOf(kind, wanted) === keyOf(kind, now)) continue;
      if (
        rest.length > 0 ||
        headersOf(this.#source).length > 1 ||
        childOf(headersOf(this.#source)[0], "compound_statement")
      )
        this.#move.edit(path, replacing(written, `\\${wanted}`));
      else this.#added.getOrInsert(keyOf(kind, wanted), useLine({ kind, name: wanted, local: lastOf(wanted) }));
    }
    const statements = [...new Set(this.#uses.map(({ statement }) => statement))];
    const header =
      headersOf(this.#source)[0] ??
      childOf(this.#source.root, "declare_statement") ??
      childOf(this.#source.root, "php_tag");
    for (const edit of addedImports(this.#source, this.#added.values(), statements, header))
      this.#move.edit(path, edit);
  }
}

/** `require __DIR__ . '/../a.php'` starts at the file's folder, and a bare path does if a file lies there. */
function moveIncludes(source: ParsedSource, files: ProjectFiles, move: Move): void {
  const { path, root, text } = source;
  const [folder, newFolder] = [directoryOf(path), directoryOf(move.pathAfter(path))];
  for (const content of descendants(root, "string_content")) {
    const { parent } = content;
    if (!parent || partsOf(parent)[0] !== content) continue;
    const anchor = /(?:__DIR__|dirname\(__FILE__\)|(dirname\(__DIR__(?:, ?(\d))?\)))\s*\.\s*$/.exec(
      text.slice(Math.max(0, parent.start - 40), parent.start),
    );
    const climb = "../".repeat(anchor?.[1] ? Number(anchor[2] ?? 1) : 0);
    const target = joinPath(folder, `./${climb}${content.text}`);
    if (anchor ? !content.text.startsWith("/") : !ancestorOf(content, ...INCLUDES) || !files.has(target)) continue;
    const [base, newTarget] = [joinPath(newFolder, `./${climb}`), move.pathAfter(target)];
    const relative = relativePath(base, newTarget);
    const slash = content.text.endsWith("/") && relative !== "" ? "/" : "";
    // Without `__DIR__`, a path that climbs would start at the working directory.
    const isAnchored = anchor !== null || !relative.startsWith("../") || content.text.startsWith(".");
    if (joinPath(base, `./${content.text}`) === newTarget) move.settle(path, content);
    else if (isAnchored) move.edit(path, replacing(content, `${anchor ? "/" : ""}${relative}${slash}`));
    else move.edit(path, replacing(parent, `__DIR__ . ${parent.text[0]}/${relative}${parent.text[0]}`));
  }
}

async function moveFiles(project: MoveProject, move: Move): Promise<void> {
  const namespaces = new Map<string, string>();
  const affected = new Set<string>();
  const namespaceOf = (source: ParsedSource): string[] => namespaceAt(source).split("\\").filter(Boolean);
  for (const source of await project.parse([...move.files.keys()])) {
    const [header, second] = headersOf(source);
    const [name, classes] = [
      childOf(header, "namespace_name"),
      declarationsOf(source).filter(({ kind }) => kind === ""),
    ];
    if (!name) continue;
    if (second) throw cannotMove(`${placeOf(source, second.start)} starts a second namespace`, "Split the file first");
    checkFileName(
      source.path,
      move,
      classes.map((each) => each.name),
    );
    const after = qualified(
      ...(await namespaceAfter(project, move, source, { namespaceOf, known: composerRoots(project.files) })),
    );
    if (after === name.text) continue;
    if (after === "")
      throw cannotMove(
        `${formatPath(move.pathAfter(source.path))} would be in no namespace`,
        "Choose a folder inside one",
      );
    namespaces.set(source.path, after);
    affected.add(name.text).add(after);
    move.edit(source.path, replacing(name, after));
    for (const { start: at } of descendants(source.root, "name").filter(({ text }) => text === "__NAMESPACE__"))
      move.checks.push({ path: source.path, at, reason: TIED_TO_PLACE });
  }
  const names: NewNames = new Map();
  const members = await project.parse([...namespaces.keys(), ...project.holding([...affected])]);
  for (const source of members.filter((each) => affected.has(namespaceAt(each)))) {
    for (const { kind, name } of declarationsOf(source)) {
      const before = qualified(namespaceAt(source), name);
      names.set(keyOf(kind, before), {
        kind,
        before,
        after: qualified(namespaces.get(source.path) ?? namespaceAt(source), name),
      });
    }
  }
  const changed = [...names.values()].filter(({ before, after }) => before !== after);
  for (const { kind, before, after } of changed) {
    const rival = names.get(keyOf(kind, after));
    if (rival && rival.before === rival.after)
      throw cannotMove(`${after} exists already`, "Rename one of the two first");
    // A route's 'TagController@index' leaves the namespace to the framework.
    move.spellings.add(`${lastOf(before)}@`);
    move.names.set(before, after).set(before.replaceAll("\\", "\\\\"), after.replaceAll("\\", "\\\\"));
  }
  const words = [
    ...changed.map(({ before }) => lastOf(before)),
    ...[...move.files.keys(), ...move.folders.keys()].map(nameOf),
  ];
  for (const source of await project.parse([...move.files.keys(), ...project.holding(words, { ignoreCase: true })])) {
    const user = new PhpUser(source, names, move, namespaces.get(source.path));
    user.uses();
    user.names();
    moveIncludes(source, project.files, move);
  }
}

export const phpMover: Mover = { moveFiles };
