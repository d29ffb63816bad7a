/**
 * Java and Kotlin: a file's package follows its folder.
 *
 * Qualified names are rewritten where they stand. A simple name that its package or a wildcard supplied gets an import
 * if it would otherwise mean something else, or nothing.
 */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatPath } from "../../model/address.ts";
import { wordOffsets } from "../../text/words.ts";
import { nameOf } from "../modules/system.ts";
import { fileClassOf, language } from "../registry.ts";
import { checkAccess } from "./jvm-access.ts";
import { chainsOf, hasModifier, jvmFile, namespaceNodes, type JvmDeclaration, type JvmFile } from "./jvm-file.ts";
import { cannotMove, placeOf, TIED_TO_PLACE, type Move, type MoveProject, type Mover } from "./move.ts";
import { addedImports, checkFileName, namespaceAfter, wholeNamespaces } from "./namespaces.ts";
import { codeSpan, commentsOf, descendants, inserting, linesAfter, removing, replacing } from "./nodes.ts";

/** `{@link Store}`, `@throws StoreError` and KDoc's `[Store]` mean what the code would mean. */
const DOC_REFERENCE = /(?:@(?:link|linkplain|see|throws|exception|value)\s+|\[)([\p{L}_][\p{L}\p{N}_]*)/dgu;
/** A class finds a resource in its own package's folder, unless the name starts with a slash. A class loader never does. */
const PACKAGE_RESOURCE = /(?<![lL]oader(?:\(\))?\s*\.\s*)\bgetResource(?:AsStream)?\(\s*"[^/]/g;
/** Kotlin calls these without naming them. Any other operator is taken to be used everywhere. */
const OPERATOR_SIGNS: Readonly<Record<string, RegExp>> = {
  plus: /\+/,
  minus: /-/,
  times: /\*/,
  div: /\//,
  rem: /%/,
  get: /\[/,
  set: /\[/,
  contains: /\bin\b/,
  iterator: /\bfor\b/,
  getValue: /\bby\b/,
  setValue: /\bby\b/,
};

interface Declared extends JvmDeclaration {
  file: JvmFile;
  before: string;
  after: string;
}

function dotted(names: readonly SyntaxNode[]): string {
  return names.map(({ text }) => text).join(".");
}

class Packages {
  /** The packages that move as a whole. */
  readonly whole: Map<string, string>;
  /** Those that no file is left in. */
  readonly emptied: Set<string>;
  readonly declared: Map<string, Declared[]>;
  readonly #after: Map<string, string>;

  /** `files` are all those of the packages that gain or lose one. */
  constructor(files: readonly JvmFile[], after: Map<string, string>) {
    this.#after = after;
    const homes = files.map((file) => ({ file, before: file.namespace.join("."), after: this.of(file) }));
    this.emptied = new Set(homes.map(({ before }) => before)).difference(new Set(homes.map((home) => home.after)));
    this.whole = new Map([...wholeNamespaces(homes)].filter(([before]) => this.emptied.has(before)));
    this.declared = Map.groupBy(
      homes.flatMap((home) => home.file.declarations.map((each) => ({ ...each, ...home }))),
      ({ name }) => name,
    );
  }

  of(file: JvmFile): string {
    return this.#after.get(file.path) ?? file.namespace.join(".");
  }

  /** What a qualified name starts with, and how many of its parts are the package. */
  named(names: readonly SyntaxNode[]): { declared: Declared[]; parts: number } | undefined {
    for (const [parts, { text }] of names.entries()) {
      const declared =
        (parts > 0 && this.declared.get(text)?.filter(({ before }) => before === dotted(names.slice(0, parts)))) || [];
      if (declared.length > 0) return { declared, parts };
    }
    return undefined;
  }
}

class JvmUser {
  readonly #file: JvmFile;
  readonly #packages: Packages;
  readonly #move: Move;
  readonly #added = new Set<string>();
  readonly #end: string;

  constructor(file: JvmFile, packages: Packages, move: Move) {
    this.#file = file;
    this.#packages = packages;
    this.#move = move;
    this.#end = file.language === "java" ? ";" : "";
  }

  #replace(names: readonly SyntaxNode[], text: string): void {
    const span = { start: names[0]?.start ?? 0, end: names.at(-1)?.end ?? 0 };
    if (text === "")
      throw cannotMove(
        `${placeOf(this.#file, span.start)} could not name a class in the default package`,
        "Choose a folder inside a package",
      );
    this.#move.edit(this.#file.path, replacing(span, text));
  }

  header(): void {
    const { path, text, header, namespace, root } = this.#file;
    const after = this.#packages.of(this.#file);
    if (after === namespace.join(".")) return;
    for (const { index: at } of text.matchAll(PACKAGE_RESOURCE))
      this.#move.checks.push({ path, at, reason: TIED_TO_PLACE });
    if (header && after === "") this.#move.edit(path, removing(text, codeSpan(header)));
    else if (header) this.#replace(namespaceNodes(header), after);
    else this.#move.edit(path, inserting(root.start, `package ${after}${this.#end}\n\n`));
  }

  imports(): void {
    const { path, text } = this.#file;
    const [packages, own] = [this.#packages, this.#packages.of(this.#file)];
    for (const { node, names, isWildcard, alias } of this.#file.imports) {
      this.#move.settle(path, codeSpan(node));
      const whole = isWildcard ? packages.whole.get(dotted(names)) : undefined;
      const { declared = [], parts = 0 } = packages.named(names) ?? {};
      const homes = [...new Set(declared.map(({ after }) => after))];
      const isPlain = !isWildcard && alias === undefined && parts === names.length - 1;
      const isNeedless =
        isPlain &&
        homes.length === 1 &&
        homes[0] === own &&
        (own !== dotted(names.slice(0, parts)) || own !== this.#file.namespace.join("."));
      if (whole !== undefined && whole !== own) this.#replace(names, whole);
      else if (isNeedless || (isWildcard && packages.emptied.has(dotted(names))))
        this.#move.edit(path, removing(text, codeSpan(node)));
      else if (homes[0] !== undefined && !homes.includes(dotted(names.slice(0, parts))))
        this.#replace(names.slice(0, parts), homes.shift() ?? "");
      // Kotlin's overloads of one name may now lie in several packages.
      for (const home of isNeedless ? [] : homes.filter((each) => each !== dotted(names.slice(0, parts))))
        this.#added.add(`import ${home}.${dotted(names.slice(parts))}${alias ? ` as ${alias}` : ""}${this.#end}`);
    }
  }

  qualifiedNames(): void {
    const { path, text, root } = this.#file;
    for (const { names } of chainsOf(this.#file).filter(({ isMember }) => !isMember)) {
      const { declared = [], parts = 0 } = this.#packages.named(names) ?? {};
      const moved = declared.find(({ before, after }) => before !== after);
      if (moved && declared.some(({ after }) => after !== moved.after))
        throw cannotMove(
          `${placeOf(this.#file, names[0]?.start ?? 0)} names overloads of ${moved.name} that would lie in two packages`,
          "Import it there instead",
        );
      if (moved) this.#replace(names.slice(0, parts), moved.after);
    }
    for (const directive of descendants(root, "exports_module_directive", "opens_module_directive"))
      this.#directive(directive);
    for (const { name, before, after } of [...this.#packages.declared.values()].flat()) {
      if (before === after || before === "" || !text.includes(`${before}.${name}`)) continue;
      for (const comment of commentsOf(root))
        for (const at of wordOffsets(comment.text, `${before}.${name}`))
          if (comment.text[at - 1] !== ".")
            this.#move.edit(path, { start: comment.start + at, end: comment.start + at + before.length, text: after });
    }
  }

  /** In `module-info.java`, what was exported stays so in its new package. */
  #directive(directive: SyntaxNode): void {
    const { path, text } = this.#file;
    const names = namespaceNodes(directive);
    const old = dotted(names);
    const others = descendants(this.#file.root, directive.kind).map((each) => dotted(namespaceNodes(each)));
    const leaving = [...this.#packages.declared.values()]
      .flat()
      .filter(({ before, after }) => before === old && !others.includes(after));
    const lines = [...new Set(leaving.map(({ after }) => directive.text.replace(old, () => after)))];
    const reason = "what the module offers has changed";
    if (this.#packages.emptied.has(old))
      this.#move.edit(path, lines.length > 0 ? replacing(directive, lines.join(" ")) : removing(text, directive));
    else if (lines.length > 0) this.#move.edit(path, linesAfter(text, directive, lines), reason);
  }

  /** Where each name of the affected packages may be used without its package. */
  #simpleUses(): Map<string, number[]> {
    const { root, text } = this.#file;
    const { declared } = this.#packages;
    const uses = new Map<string, number[]>();
    for (const { names, isMember } of chainsOf(this.#file)) {
      for (const [index, { text: name, start }] of names.entries()) {
        const isBare = index === 0 && !isMember;
        if (declared.get(name)?.some(({ isExtension }) => isBare || isExtension))
          uses.getOrInsert(name, []).push(start);
      }
    }
    for (const comment of commentsOf(root))
      for (const [, name = ""] of comment.text.matchAll(DOC_REFERENCE))
        if (declared.has(name)) uses.getOrInsert(name, []).push(comment.start);
    for (const [name, all] of declared) {
      const isOperator = all.some(({ node }) => hasModifier(node, "operator"));
      if (isOperator && (Object.hasOwn(OPERATOR_SIGNS, name) ? OPERATOR_SIGNS[name]?.test(text) : true))
        uses.getOrInsert(name, []).push(-1);
    }
    return uses;
  }

  async simpleNames(project: MoveProject): Promise<void> {
    const file = this.#file;
    const packages = this.#packages;
    const wildcards = file.imports.filter(({ isWildcard }) => isWildcard).map(({ names }) => dotted(names));
    const scopes = {
      before: [[file.namespace.join(".")], wildcards],
      after: [[packages.of(file)], wildcards.map((each) => packages.whole.get(each) ?? each)],
    };
    const imported = new Set(
      file.imports.flatMap(({ names, isWildcard, alias }) => (isWildcard ? [] : [alias ?? names.at(-1)?.text])),
    );
    const ownTypes = new Set(file.declarations.map(({ name }) => name));
    for (const [name, places] of this.#simpleUses()) {
      const all = packages.declared.get(name) ?? [];
      const isType = all.every((each) => each.isType);
      if (isType && (imported.has(name) || ownTypes.has(name))) continue;
      const visible = (moment: "before" | "after"): Declared[] => {
        const levels = scopes[moment].map((homes) => all.filter((each) => homes.includes(each[moment])));
        return isType ? (levels.find((level) => level.length > 0) ?? []) : levels.flat();
      };
      const [before, after] = [visible("before"), visible("after")];
      const [lost, gained] = [
        before.filter((each) => !after.includes(each)),
        after.filter((each) => !before.includes(each)),
      ];
      if (lost.length === 0 && (gained.length === 0 || !isType)) continue;
      const at = await firstOpenUse(project, file, name, places);
      if (at === undefined) continue;
      const wanted = gained.length > 0 && isType ? before : lost;
      if (wanted.length === 0 && !commentsOf(file.root).some(({ start }) => start === at))
        throw cannotMove(
          `${placeOf(file, at)} uses a ${name} that the ${name} of ${gained[0]?.after} would hide`,
          `Import it there by its full name first`,
        );
      for (const { after: home } of wanted) {
        if (home === "")
          throw cannotMove(
            `${placeOf(file, at)} could not import ${name} from the default package`,
            "Move them together",
          );
        if (home !== packages.of(file)) this.#added.add(`import ${home}.${name}${this.#end}`);
      }
    }
  }

  finish(): void {
    const { path, imports, header } = this.#file;
    const present = new Set(imports.map(({ node }) => this.#file.text.slice(node.start, codeSpan(node).end)));
    const edits = addedImports(
      this.#file,
      this.#added.difference(present),
      imports.map(({ node }) => node),
      header,
    );
    for (const edit of edits) this.#move.edit(path, edit);
  }
}

/** The first of these places that is not known to mean a member or a local. */
async function firstOpenUse(
  { graph }: MoveProject,
  { path }: JvmFile,
  name: string,
  places: readonly number[],
): Promise<number | undefined> {
  for (const at of places) {
    const [found] = at < 0 ? [] : await graph.namesIn(path, { start: at, end: at + name.length });
    const isOther =
      found?.name === name &&
      !found.unbound &&
      found.symbols.length > 0 &&
      found.symbols.every(({ definition, parent }) => !definition || parent?.kind !== "file");
    if (!isOther) return at;
  }
  return undefined;
}

/** Java knows a Kotlin file's functions as the members of a class. */
function classOfFile(file: JvmFile, path = file.path): string {
  return fileClassOf(language(file.language), path, file.text) ?? "";
}

function checkJavaCallers(project: MoveProject, file: JvmFile): void {
  const type = classOfFile(file);
  const caller = project.holding([type]).find((path) => path.endsWith(".java"));
  if (caller !== undefined)
    throw cannotMove(`${formatPath(caller)} uses ${formatPath(file.path)} as the class ${type}`, "Move it by hand");
}

function noteNames(project: MoveProject, packages: Packages, move: Move): void {
  for (const [before, after] of packages.whole) if (before.includes(".")) move.names.set(before, after);
  for (const all of packages.declared.values()) {
    for (const { name, file, before, after, isType } of all.filter((each) => each.before !== each.after)) {
      // Two folders of sources, as for the program and its tests, are compiled apart.
      const rival = isType && all.find((other) => other.isType && other.after === after && other.before !== before);
      if (rival)
        throw cannotMove(
          `${after || "the default package"} would have two classes called ${name}: see ${formatPath(rival.file.path)}`,
          "Rename one first",
        );
      const type = isType ? name : classOfFile(file);
      if (before !== "") move.names.set(`${before}.${type}`, `${after}.${type}`);
      for (const path of project.files.all.filter((each) => each.endsWith(`META-INF/services/${before}.${type}`)))
        move.files.set(path, `${path.slice(0, -nameOf(path).length)}${after}.${type}`);
      if (!isType) checkJavaCallers(project, file);
    }
  }
}

async function moveFiles(project: MoveProject, move: Move): Promise<void> {
  const after = new Map<string, string>();
  const affected = new Set<string>();
  for (const file of (await project.parse([...move.files.keys()])).map(jvmFile)) {
    if (file.language === "java")
      checkFileName(
        file.path,
        move,
        file.declarations.map(({ name }) => name),
      );
    if (classOfFile(file) !== classOfFile(file, move.files.get(file.path))) checkJavaCallers(project, file);
    // A Kotlin script or `module-info.java` is in no package, wherever it lies.
    if (!file.header && (file.language !== "java" || file.declarations.length === 0)) continue;
    const namespace = await namespaceAfter(project, move, file, {
      namespaceOf: (each) => jvmFile(each).namespace,
      namedIn: ["java", "kotlin"],
    });
    const [old, now] = [file.namespace.join("."), namespace.join(".")];
    if (old === now) continue;
    after.set(file.path, now);
    affected.add(old).add(now);
  }
  if (after.size === 0) return;
  const holders = affected.has("") ? project.paths : project.holding([...affected]);
  const files = (await project.parse([...after.keys(), ...holders])).map(jvmFile);
  const members = files.filter(({ namespace }) => affected.has(namespace.join(".")));
  const packages = new Packages(members, after);
  noteNames(project, packages, move);
  move.keepNames(new Set(files.map(({ namespace }) => namespace.join("."))), ".");
  await checkAccess(project, move, members, (file) => packages.of(file));
  for (const file of files) {
    const user = new JvmUser(file, packages, move);
    user.header();
    user.imports();
    user.qualifiedNames();
    await user.simpleNames(project);
    user.finish();
  }
}

export const jvmMover: Mover = { moveFiles };
