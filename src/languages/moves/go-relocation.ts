/**
 * Go: mends the names and the imports when code passes to another file or package.
 *
 * Each use of a package's name, and of a name that an affected package declares, is spelled again from where it will
 * stand. The imports of every file then follow from its uses. Moving a folder, a file and a function all come to this.
 */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { NameInFile } from "../../graph/reference-index.ts";
import { formatPath } from "../../model/address.ts";
import { specifierOf } from "../../model/expr.ts";
import type { Facts } from "../../model/facts.ts";
import { wordsIn } from "../../text/words.ts";
import { goModules } from "../modules/go.ts";
import { directoryOf, type ModuleSystem, type ProjectFiles } from "../modules/system.ts";
import { cycleThrough, importCycle } from "./cycles.ts";
import { changedImports, goImports, qualifiersIn, type GoImport, type GoImportSpec } from "./go-imports.ts";
import {
  declarationsIn,
  effectsIn,
  importPathOf,
  initialisersIn,
  isExported,
  isGoTest,
  isSamePackage,
  mayImport,
  packageOf,
  receiverOf,
  type GoDeclaration,
  type GoPackage,
} from "./go-packages.ts";
import { cannotMove, cannotReach, placeOf, type Move, type MoveProject, type ParsedSource } from "./move.ts";
import { ancestorOf, childOf, descendants, inserting, partsOf, replacing } from "./nodes.ts";
import { bindingsAt } from "./scopes.ts";

export interface GoDestinations {
  /** The file that will hold the code at an offset: one of today's by its old path, or a new one. */
  fileOf(source: ParsedSource, at: number): string;
  /** The package that such a file will be in, for the new files and those of the packages that gain or lose code. */
  packages: Map<string, GoPackage>;
  /** The packages that move with all their files, by folder. */
  whole: Map<string, GoPackage>;
}

/** A name that needs an import, or has one now. */
interface PackageUse {
  source: ParsedSource;
  /** `fmt` in `fmt.Println`, or the name itself if it is bare. */
  node: SyntaxNode;
  spec?: GoImportSpec;
  /** For a package of the project. */
  target?: GoPackage;
}

export class GoRelocation {
  /** The imports of the new files. */
  readonly newImports = new Map<string, GoImport[]>();
  readonly #project: MoveProject;
  readonly #move: Move;
  readonly #to: GoDestinations;
  readonly #modules: ModuleSystem;
  readonly #after: ProjectFiles;
  readonly #declared: Map<string, GoDeclaration[]>;
  readonly #members: readonly ParsedSource[];
  readonly #importers = new Map<string, GoPackage>();
  /** The top-level names and the members in lower case of the packages that split, by where they go. */
  readonly #declaredWords = new Map<GoPackage, Set<string>>();
  readonly #facts = new Map<string, Facts>();
  /** By the file that will hold them. */
  readonly #uses = new Map<string, PackageUse[]>();
  /** The folders that each of those files will import. */
  readonly #imported = new Map<string, string[]>();
  /** The files from which a use of a package leaves for another file. */
  readonly #losingUses = new Set<string>();
  readonly #unreachable: string[] = [];

  /** `members` are the files of the packages that gain or lose code. */
  constructor(project: MoveProject, move: Move, to: GoDestinations, members: readonly ParsedSource[]) {
    [this.#project, this.#move, this.#to, this.#members] = [project, move, to, members];
    this.#modules = goModules(project.files);
    this.#after = move.filesAfter(project.files);
    this.#declared = Map.groupBy(members.flatMap(declarationsIn), ({ name }) => name.text);
    for (const source of members.filter(({ path }) => !to.whole.has(directoryOf(path)))) {
      const fields = descendants(source.root, "field_identifier").filter(
        ({ text, parent }) => !isExported(text) && parent?.kind !== "selector_expression",
      );
      for (const { text, start } of [...declarationsIn(source).map(({ name }) => name), ...fields])
        this.#declaredWords.getOrInsert(this.#homeOf(source, start), new Set()).add(text);
    }
  }

  #packageAfter(path: string): GoPackage {
    return this.#to.packages.get(path) ?? this.#importers.get(path) ?? { folder: directoryOf(path), name: "" };
  }

  #homeOf(source: ParsedSource, at: number): GoPackage {
    return this.#packageAfter(this.#to.fileOf(source, at));
  }

  #folderOf(path: string, from: string): string | undefined {
    const found = this.#modules.resolve(path, from);
    return typeof found === "object" && "namespace" in found ? found.namespace : undefined;
  }

  #localName({ alias, path }: GoImport, from: string): string {
    return alias ?? this.#modules.ownName?.(path, from) ?? path;
  }

  #isLocal(source: ParsedSource, name: string, at: number): boolean {
    const facts = this.#facts.get(source.path);
    const bindings =
      facts?.bindings.filter(
        (each) =>
          each.name === name && each.scope > 0 && (each.from ?? 0) <= at && !each.definition && each.kind !== "field",
      ) ?? [];
    return facts !== undefined && bindingsAt({ scopes: facts.scopes, bindings }, name, at).length > 0;
  }

  #declarationOf(name: string, isHome: (home: GoPackage) => boolean): GoDeclaration | undefined {
    return this.#declared.get(name)?.find(({ source }) => isHome(packageOf(source)));
  }

  #checkDeclarations(): void {
    for (const [name, all] of this.#declared) {
      for (const first of all) {
        const [old, home] = [packageOf(first.source), this.#homeOf(first.source, first.name.start)];
        const place = placeOf(first.source, first.name.start);
        if (name === "init" || (name === "main" && old.name === "main")) {
          if (!this.#to.whole.has(old.folder) && !isSamePackage(old, home))
            throw cannotMove(`the ${name} at ${place} would run for another package`, "Leave it where it is");
          continue;
        }
        const other = all.find(
          (each) =>
            isSamePackage(packageOf(each.source), old) !==
            isSamePackage(this.#homeOf(each.source, each.name.start), home),
        );
        if (!other) continue;
        const problem = isSamePackage(packageOf(other.source), old)
          ? "would be parted from its twin for other systems"
          : "would meet another of that name";
        throw cannotMove(
          `${name} at ${place} ${problem}, at ${placeOf(other.source, other.name.start)}`,
          "Rename one, or move both",
        );
      }
    }
  }

  #checkInitialisers(): void {
    for (const source of this.#members.filter(
      ({ path }) => !isGoTest(path) && !this.#to.whole.has(directoryOf(path)),
    )) {
      const leaving = initialisersIn(source).find(
        ({ start }) => !isSamePackage(this.#homeOf(source, start), packageOf(source)),
      );
      if (leaving)
        throw cannotMove(`${placeOf(source, leaving.start)} would run for another package`, "Leave it where it is");
    }
  }

  /** Whether a file that no longer uses a package which splits must still import it, for what it does as it starts. */
  #needsEffects(path: string, folder: string, imported: readonly string[]): boolean {
    const home = this.#packageAfter(path).folder;
    const staying = this.#members.filter(
      (each) => this.#packageAfter(each.path).folder === folder && !isGoTest(each.path),
    );
    if (folder === home || !staying.some((each) => effectsIn(each).length > 0)) return false;
    const isStillUsed = [...this.#uses].some(
      ([user, uses]) =>
        !isGoTest(user) &&
        [home, ...imported].includes(this.#packageAfter(user).folder) &&
        uses.some(({ target }) => target?.folder === folder),
    );
    return !isStillUsed;
  }

  /** `member` is the name of a declaration; `qualifier` stands before it, if anything does. */
  #useOf(
    source: ParsedSource,
    member: SyntaxNode,
    declaration: GoDeclaration,
    qualifier?: SyntaxNode,
    spec?: GoImportSpec,
  ): void {
    const [site, target] = [
      this.#homeOf(source, member.start),
      this.#homeOf(declaration.source, declaration.name.start),
    ];
    const place = (): string => placeOf(source, member.start);
    const declaredIn = this.#to.fileOf(declaration.source, declaration.name.start);
    if (isSamePackage(site, target)) {
      if (qualifier && this.#isLocal(source, member.text, member.start))
        throw cannotMove(`${place()} has a local ${member.text} too`, "Rename it first");
      if (qualifier) this.#move.edit(source.path, { start: qualifier.start, end: member.start, text: "" });
      return;
    }
    const method = ancestorOf(member, "method_declaration");
    if (method && receiverOf(method) === member)
      throw cannotMove(
        `the method at ${place()} would be parted from its type`,
        "Move the type and all its methods together",
      );
    if (!isExported(member.text) || (isGoTest(declaredIn) && target.folder !== site.folder))
      this.#unreachable.push(`${place()}: ${member.text}`);
    const literal = ancestorOf(member, "composite_literal");
    const isUnkeyed = (value: SyntaxNode): boolean => partsOf(value)[0]?.kind === "literal_element";
    const body =
      literal && member.end <= (partsOf(literal)[0]?.end ?? 0) && childOf(declaration.name.parent, "struct_type")
        ? childOf(literal, "literal_value")
        : undefined;
    const values =
      !body || partsOf(literal)[0]?.start === member.start
        ? [body ?? []].flat()
        : partsOf(body).flatMap((element) => descendants(element, "literal_value").slice(0, 1));
    if (!qualifier && values.some(isUnkeyed))
      throw cannotMove(
        `${place()} fills a ${member.text} without naming its fields`,
        "Name them first, as a struct of another package needs",
      );
    this.#uses
      .getOrInsert(this.#to.fileOf(source, member.start), [])
      .push({ source, node: qualifier ?? member, spec, target });
  }

  /** Fields and methods in lower case belong to their package too. */
  #checkMember(source: ParsedSource, { name, at, symbols, isBare, usage }: NameInFile): void {
    if (isExported(name) || isBare || usage === "definition") return;
    const site = this.#homeOf(source, at);
    const owners = symbols.flatMap(({ file, definition, startLine }) => {
      const owner = this.#members.find(
        (each) => each.path === file && isSamePackage(packageOf(each), packageOf(source)),
      );
      return owner
        ? [this.#homeOf(owner, definition?.start ?? owner.text.split("\n", startLine).join("\n").length)]
        : [];
    });
    if (owners.some((owner) => !isSamePackage(owner, site))) this.#unreachable.push(`${placeOf(source, at)}: ${name}`);
  }

  /** A type has a method in lower case for an interface of its own package only. */
  #checkInterfaces(): void {
    const methodsOf = (kind: string): { source: ParsedSource; name: SyntaxNode }[] =>
      this.#members.flatMap((source) =>
        descendants(source.root, kind)
          .flatMap((node) => childOf(node, "field_identifier") ?? [])
          .filter(({ text }) => !isExported(text))
          .map((name) => ({ source, name })),
      );
    const methods = Map.groupBy(methodsOf("method_declaration"), ({ name }) => name.text);
    for (const { source, name } of methodsOf("method_elem")) {
      const home = this.#homeOf(source, name.start);
      const isParted = (method: { source: ParsedSource; name: SyntaxNode }): boolean =>
        isSamePackage(packageOf(method.source), packageOf(source)) &&
        !isSamePackage(this.#homeOf(method.source, method.name.start), home);
      if (methods.get(name.text)?.some(isParted))
        this.#unreachable.push(`${placeOf(source, name.start)}: ${name.text}`);
    }
  }

  /** Whether a file holds any word that code bound for another package declares. The others need no resolving. */
  #mayCross(source: ParsedSource): boolean {
    const home = this.#packageAfter(source.path);
    if (partsOf(source.root).some(({ start }) => this.#to.fileOf(source, start) !== source.path)) return true;
    const words = new Set(wordsIn(source.text));
    return [...this.#declaredWords].some(
      ([other, declared]) => !isSamePackage(other, home) && !words.isDisjointFrom(declared),
    );
  }

  async #readUses(source: ParsedSource): Promise<void> {
    const { path, root, text } = source;
    const specs = goImports(source);
    const own = packageOf(source);
    const isSplit = this.#members.includes(source) && !this.#to.whole.has(own.folder);
    const names =
      isSplit && this.#mayCross(source) ? await this.#project.graph.namesIn(path, { start: 0, end: text.length }) : [];
    for (const name of names) this.#checkMember(source, name);
    const bound = new Map(names.map((name) => [name.at, name]));
    for (const node of descendants(root, "identifier", "type_identifier", "package_identifier")) {
      if (node.previous?.kind === "." || ["package_clause", "import_spec"].includes(node.parent?.kind ?? "")) continue;
      const member = node.next?.kind === "." ? node.next.next : undefined;
      const spec = member && specs.find((each) => this.#localName(each, path) === node.text);
      if (spec && !this.#isLocal(source, node.text, node.start)) {
        const folder = this.#folderOf(spec.path, path);
        const declaration = this.#declarationOf(
          member.text,
          (home) => home.folder === folder && !home.name.endsWith("_test"),
        );
        const target =
          folder === undefined
            ? undefined
            : (this.#to.whole.get(folder) ?? { folder, name: this.#modules.packageIn?.(folder) ?? "" });
        if (declaration) this.#useOf(source, member, declaration, node, spec);
        else this.#uses.getOrInsert(this.#to.fileOf(source, node.start), []).push({ source, node, spec, target });
        continue;
      }
      const declaration =
        names.length > 0 ? this.#declarationOf(node.text, (home) => isSamePackage(home, own)) : undefined;
      const { symbols = [], usage } = bound.get(node.start) ?? {};
      const isKey = node.parent?.parent?.kind === "keyed_element" && node.parent.next?.kind === ":";
      const isOther =
        symbols.length > 0
          ? symbols.every(({ definition, parent, kind }) => !definition || parent?.kind !== "file" || kind === "method")
          : isKey || this.#isLocal(source, node.text, node.start);
      if (declaration && !isOther && usage !== "definition") this.#useOf(source, node, declaration);
    }
    const dotted = specs.find(
      ({ alias, path: imported }) =>
        alias === "." &&
        this.#members.some(
          (each) =>
            directoryOf(each.path) === this.#folderOf(imported, path) && !this.#to.whole.has(directoryOf(each.path)),
        ),
    );
    if (dotted)
      throw cannotMove(
        `${placeOf(source, dotted.node.start)} imports the package with a dot`,
        "Import it there under a name first",
      );
  }

  /** The name under which a file that lacks an import can have it. */
  #freeName(wanted: string, path: string, uses: readonly PackageUse[], taken: ReadonlySet<string>): string {
    const home = this.#packageAfter(path);
    const isFree = (name: string): boolean =>
      !taken.has(name) &&
      !this.#declared.get(name)?.some((each) => isSamePackage(this.#homeOf(each.source, each.name.start), home)) &&
      !this.#facts
        .get(path)
        ?.bindings.some((each) => each.name === name && each.scope === 0 && each.kind !== "import") &&
      !uses.some(({ source, node }) => this.#isLocal(source, name, node.start));
    const name = [wanted, `${wanted}pkg`].find(isFree);
    if (name === undefined)
      throw cannotMove(
        `${formatPath(path)} has no free name under which to import ${wanted}`,
        `Rename its "${wanted}" first`,
      );
    return name;
  }

  #writeImports(path: string, source: ParsedSource | undefined): void {
    const specs = source ? goImports(source) : [];
    const home = this.#packageAfter(path);
    const newPath = (spec: GoImport): string => {
      const whole = this.#to.whole.get(this.#folderOf(spec.path, path) ?? "\0");
      return whole ? importPathOf(this.#after, whole.folder) : spec.path;
    };
    const isVendored = (folder: string): boolean => /(?:^|\/)vendor\//.test(folder);
    const needs = Map.groupBy(this.#uses.get(path) ?? [], ({ target, spec }) =>
      target && !isVendored(target.folder) ? importPathOf(this.#after, target.folder) : (spec?.path ?? ""),
    );
    const qualifiers = source ? qualifiersIn(source) : new Set();
    const wasUsed = (spec: GoImportSpec): boolean => qualifiers.has(this.#localName(spec, path));
    const kept = specs.filter((spec) => needs.has(newPath(spec)) || !wasUsed(spec));
    const taken = new Set(kept.map((spec) => this.#localName(spec, path)));
    const gone = specs.filter((spec) => !kept.includes(spec));
    const added: GoImport[] = [];
    for (const spec of kept.filter((each) => newPath(each) !== each.path && !wasUsed(each))) {
      gone.push(spec);
      added.push({ ...spec, path: newPath(spec) });
    }
    const folders = kept
      .flatMap((spec) => this.#folderOf(spec.path, path) ?? [])
      .map((folder) => this.#to.whole.get(folder)?.folder ?? folder);
    for (const [imported, uses] of needs) {
      const [{ target, spec: model, source: origin }] = uses as [PackageUse];
      const spec = kept.find((each) => newPath(each) === imported && wasUsed(each));
      const own = target?.name || this.#localName({ path: imported }, origin.path);
      if (target?.name === "main")
        throw cannotMove(`${formatPath(path)} would have to import a main package`, "Choose another destination");
      let local = spec && this.#localName(spec, path);
      if (!spec || spec.path !== imported) {
        if (local !== undefined) taken.delete(local);
        const wanted = spec?.alias ?? (!spec && model?.path === imported ? model.alias : undefined) ?? own;
        const name = this.#freeName(wanted, path, uses, taken);
        local = name === wanted || local === undefined ? name : local;
        taken.add(local);
        if (spec) gone.push(spec);
        added.push({
          path: imported,
          alias: local === own && spec?.alias === undefined ? undefined : local,
          comment: spec?.comment,
        });
      }
      if (target) folders.push(target.folder);
      for (const { source: from, node, spec: written } of uses) {
        if (written && node.text === local) continue;
        if (this.#isLocal(from, local ?? "", node.start))
          throw cannotMove(
            `${placeOf(from, node.start)} has a local ${local}, which hides the package`,
            "Rename it first",
          );
        this.#move.edit(from.path, written ? replacing(node, local ?? "") : inserting(node.start, `${local}.`));
      }
    }
    const redirected = new Set([...needs.values()].flat().map(({ spec }) => spec?.node));
    for (const spec of specs.filter((each) => !kept.includes(each) && redirected.has(each.node))) {
      const folder = this.#folderOf(spec.path, path);
      if (folder === undefined || !this.#needsEffects(path, folder, folders)) continue;
      added.push({ path: spec.path, alias: "_" });
      folders.push(folder);
    }
    const closed = folders.find((folder) => !mayImport(home.folder, folder));
    if (closed !== undefined)
      throw cannotMove(
        `${formatPath(this.#move.pathAfter(path))} may not import ${formatPath(closed)}, which is internal`,
        "Choose another destination",
      );
    const clash = [...taken].find((name) =>
      this.#declared.get(name)?.some((each) => isSamePackage(this.#homeOf(each.source, each.name.start), home)),
    );
    if (clash !== undefined)
      throw cannotMove(
        `${formatPath(path)} imports a package called ${clash}, which its own package would declare`,
        "Rename that first",
      );
    this.#imported.set(path, folders);
    if (this.#losingUses.has(path))
      this.#move.dropped.push(
        ...specs.filter((spec) => !kept.includes(spec)).map((spec) => this.#localName(spec, path)),
      );
    if (!source) this.newImports.set(path, added);
    for (const spec of specs) this.#move.settle(path, spec.node);
    for (const edit of source ? changedImports(source, gone, added) : []) this.#move.edit(path, edit);
  }

  async #checkCycles(): Promise<void> {
    const others = Map.groupBy(
      this.#project.paths.filter((path) => !this.#imported.has(path) && !isGoTest(path)),
      (path) => directoryOf(this.#move.pathAfter(path)),
    );
    const planned = Map.groupBy(
      [...this.#imported].filter(([path]) => !isGoTest(this.#move.pathAfter(path))),
      ([path]) => this.#packageAfter(path).folder,
    );
    const importsOf = async (folders: readonly string[]): Promise<string[][]> => {
      const facts = await this.#project.graph.facts(folders.flatMap((folder) => others.get(folder) ?? []));
      return folders.map((folder) => [
        ...(planned.get(folder) ?? []).flatMap(([, imported]) => imported),
        ...(others.get(folder) ?? []).flatMap(
          (path) =>
            facts.get(path)?.imports.flatMap(({ expr }) => this.#folderOf(specifierOf(expr) ?? "", path) ?? []) ?? [],
        ),
      ]);
    };
    const edges = new Map(
      [...this.#imported].flatMap(([path, folders]) => {
        const { folder, name } = this.#packageAfter(path);
        return name.endsWith("_test") || name === "main"
          ? []
          : folders.map((used) => [`${folder}\0${used}`, [folder, used]] as const);
      }),
    );
    for (const [user, used] of edges.values()) {
      const cycle = await cycleThrough(user, used, importsOf);
      if (cycle) throw importCycle(cycle, "Move along what they share, or choose another destination");
    }
  }

  /** `created` are the new files. */
  async run(created: readonly string[] = []): Promise<void> {
    const project = this.#project;
    this.#checkDeclarations();
    this.#checkInitialisers();
    this.#checkInterfaces();
    const folders = new Set(this.#members.map(({ path }) => directoryOf(path)));
    const importers = project.holding([...folders].map((folder) => `${importPathOf(project.files, folder)}"`));
    const sources = await project.parse([...this.#members.map(({ path }) => path), ...importers]);
    for (const [path, facts] of await project.graph.facts(sources.map(({ path }) => path)))
      this.#facts.set(path, facts);
    for (const source of sources) this.#importers.set(source.path, packageOf(source));
    for (const source of sources) await this.#readUses(source);
    if (this.#unreachable.length > 0)
      throw cannotReach(
        "only their own package may use",
        "Export them with kerf rename, or move them along",
        this.#unreachable,
      );
    for (const [path, uses] of this.#uses)
      for (const { source } of uses) if (source.path !== path) this.#losingUses.add(source.path);
    for (const source of sources) this.#writeImports(source.path, source);
    for (const path of created) this.#writeImports(path, undefined);
    if ([...folders].some((folder) => !this.#to.whole.has(folder))) await this.#checkCycles();
  }
}
