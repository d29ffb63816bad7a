/**
 * TypeScript and JavaScript: moves definitions to another module.
 *
 * Whoever imports one from the old module by name is pointed at the new one. Where the old module is handed on as a
 * whole, as a package's entry point or an `import()` is, it goes on offering the name.
 */
import { referencesTo } from "../../analysis/references.ts";
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { NameInFile } from "../../graph/reference-index.ts";
import { formatPath } from "../../model/address.ts";
import type { BindingFact } from "../../model/facts.ts";
import { isSure, type Reference } from "../../model/graph.ts";
import type { Span } from "../../text/text-edits.ts";
import { holdsWord, wordOffsets } from "../../text/words.ts";
import { NodeSpelling, type SpecifierModel } from "../modules/node-spelling.ts";
import { RELATIVE } from "../modules/node.ts";
import { nodeModules } from "../modules/node.ts";
import { directoryOf } from "../modules/system.ts";
import { language, languageOf } from "../registry.ts";
import { holderOf, Loading, withTrailers } from "./loading.ts";
import {
  cannotMove,
  placeOf,
  TIED_TO_PLACE,
  type DefinitionMove,
  type Move,
  type MoveProject,
  type ParsedSource,
  type Transplant,
} from "./move.ts";
import { checkNodeCycles } from "./node-cycles.ts";
import {
  checkStarExports,
  declarationIn,
  exportedObject,
  isCommonJs,
  isExportedAsAnother,
  listedExports,
  TYPE_STATEMENTS,
  type ListedExport,
} from "./node-exports.ts";
import {
  importStatements,
  isDirective,
  NodeImportEditor,
  styleOf,
  type NodeImport,
  type NodeImportItem,
} from "./node-imports.ts";
import { bareImports, effectsOf, isDeferred, isInType } from "./node-loading.ts";
import { Respeller } from "./node-respeller.ts";
import { ownPlacesIn, specifiersOf } from "./node-specifiers.ts";
import {
  appendingItems,
  childOf,
  descendants,
  holds,
  inserting,
  nodesAt,
  partsOf,
  removing,
  removingItems,
  replacing,
} from "./nodes.ts";
import { isWithin, nameIsTaken, outerNames, placeAmong, statementsOf, topLevelOf, withComments } from "./statements.ts";

const JSX = ["jsx_element", "jsx_self_closing_element"];
/** JSX calls this without naming it. */
const JSX_FACTORY = "React";
const OWN_EXPORTS = /^(?:module\.)?exports$/;
const SERVER_DIRECTIVE = "use server";

function isComponent({ language: name }: ParsedSource): boolean {
  return language(name).syntax.embedded !== undefined;
}

function statementsWith(source: ParsedSource, bindings: readonly BindingFact[]): SyntaxNode[] {
  return partsOf(source.root).filter((node) => bindings.some(({ at }) => node.start <= at && at < node.end));
}

function isTypeOnly(statements: readonly SyntaxNode[]): boolean {
  return statements.every((statement) => TYPE_STATEMENTS.includes(declarationIn(statement).kind));
}

function isDeclaration(statement: SyntaxNode): boolean {
  const inner = declarationIn(statement);
  return /_(?:declaration|signature)$|module$/.test(inner.kind) || childOf(inner, "internal_module") !== undefined;
}

function directivesOf({ root }: ParsedSource): Set<string> {
  const strings = partsOf(root).flatMap((node) => (isDirective(node) ? partsOf(node) : []));
  return new Set(strings.map(({ text }) => text.slice(1, -1)));
}

function checkDestination(request: DefinitionMove, spans: readonly Span[], names: readonly NameInFile[]): void {
  const { source, destination, existing } = request;
  if (isComponent(source) || language(languageOf(destination, () => "") ?? source.language).syntax.embedded)
    throw cannotMove("a component's script is tied to its markup", "Move the definition by hand");
  if (
    existing &&
    partsOf(existing.root).length > 0 &&
    isCommonJs(existing) !== isCommonJs(source) &&
    (isCommonJs(existing) || childOf(existing.root, "import_statement", "export_statement"))
  )
    throw cannotMove(
      `only one of ${formatPath(source.path)} and ${formatPath(destination)} is a CommonJS module`,
      "Choose another destination",
    );
  if (existing && directivesOf(source).symmetricDifference(directivesOf(existing)).has(SERVER_DIRECTIVE))
    throw cannotMove(
      `only one of ${formatPath(source.path)} and ${formatPath(destination)} has "${SERVER_DIRECTIVE}", which says where code runs and who may call it`,
      "Choose another destination",
    );
  const own = isCommonJs(source) ? descendants(source.root, "identifier", "member_expression") : [];
  const isOuter = (at: number): boolean => isWithin(spans, at) && names.some((name) => name.at === at);
  const ownUse = own.find(({ text, start }) => OWN_EXPORTS.test(text) && isOuter(start));
  if (ownUse)
    throw cannotMove(
      `${placeOf(source, ownUse.start)} uses ${ownUse.text}, which would be another module's`,
      "Use the names themselves there first",
    );
  const hasJsx = descendants(source.root, ...JSX).some(({ start }) => isWithin(spans, start));
  if (
    /\.[cm]?tsx?$/.test(source.path) !== /\.[cm]?tsx?$/.test(destination) ||
    (hasJsx && /\.[cm]?ts$/.test(destination)) ||
    source.path.endsWith(".d.ts") !== destination.endsWith(".d.ts")
  )
    throw cannotMove(
      `${formatPath(destination)} could not hold this code`,
      `Give it the extension of ${formatPath(source.path)}`,
    );
}

class NodeTransplant {
  readonly #project: MoveProject;
  readonly #move: Move;
  readonly #request: DefinitionMove;
  readonly #respeller: Respeller;
  readonly #spelling: NodeSpelling;
  readonly #top: Map<string, BindingFact[]>;
  readonly #spans: Span[];
  readonly #form: "import" | "require";
  /** The moved definitions by name, each with the name that it is exported under, if it is. */
  readonly #moved = new Map<string, string | undefined>();
  readonly #editors = new Map<string, NodeImportEditor>();
  /** What the destination has to import. */
  readonly #needs: NodeImport[] = [];
  /** Names that each of the two files has to offer in addition. */
  readonly #offers = { source: new Set<string>(), destination: new Set<string>() };
  /** The source's bare names. */
  readonly #names: readonly NameInFile[];
  readonly #loading: Loading;
  #isHandedOn = false;
  /** Nothing but the old module would load the moved code, which does something as it loads. */
  #needsLoading = false;

  constructor(
    project: MoveProject,
    move: Move,
    request: DefinitionMove,
    top: Map<string, BindingFact[]>,
    names: readonly NameInFile[],
  ) {
    const { source } = request;
    [this.#project, this.#move, this.#request, this.#top, this.#names] = [project, move, request, top, names];
    this.#respeller = new Respeller(project.files, move);
    this.#spelling = this.#respeller.after;
    const moved = new Set(request.symbols.map(({ name }) => name));
    const statements = [...statementsOf(request), ...[...moved].flatMap((name) => this.#statements(name))];
    const setsMember = (node: SyntaxNode): boolean =>
      childOf(node, "assignment_expression") !== undefined && moved.has(holderOf(node) ?? "");
    this.#spans = withTrailers(source, statements, setsMember).map(withComments);
    this.#form = isCommonJs(source) ? "require" : "import";
    for (const [name, bindings] of top) {
      if (!bindings.some(({ at }) => isWithin(this.#spans, at))) continue;
      if (!request.symbols.some((symbol) => symbol.name === name))
        throw cannotMove(`${name} is declared together with it`, `Name ${name} too, or split the declaration first`);
      this.#moved.set(name, this.#exportedAs(name));
    }
    const odd = request.symbols.find(
      ({ name }) => !this.#moved.has(name) || !this.#statements(name).every(isDeclaration),
    );
    if (odd)
      throw cannotMove(
        `${odd.name} is no declaration at the top of ${formatPath(source.path)}`,
        "Declare it by itself first",
      );
    checkDestination(request, this.#spans, names);
    this.#loading = new Loading({
      source,
      spans: this.#spans,
      moved,
      top,
      names: names.filter(({ at }) => !isInType(source.root, at)),
      effects: effectsOf(source),
      isDeferred: (at) => isDeferred(source.root, at),
    });
    this.#loading.checkOrder((at) => nodesAt(source.root, at).some(({ kind }) => kind === "variable_declarator"));
  }

  #statements(name: string): SyntaxNode[] {
    return statementsWith(this.#request.source, this.#top.get(name) ?? []);
  }

  #exportedAs(name: string): string | undefined {
    const [statement] = this.#statements(name);
    if (statement?.kind === "export_statement") return childOf(statement, "default") ? "default" : name;
    return listedExports(this.#request.source).some((each) => each.name === name) ? name : undefined;
  }

  #editor(source: ParsedSource): NodeImportEditor {
    return this.#editors.getOrInsertComputed(source.path, () => new NodeImportEditor(source));
  }

  /** How the two files name the project's modules, or else how their importers do. */
  #specifier(from: string, file: string): string {
    const models = [this.#editors.get(from), ...this.#editors.values()].flatMap((editor) =>
      (editor?.items ?? []).flatMap(({ specifier }): SpecifierModel[] => {
        const found = this.#spelling.fileOf(specifier, editor?.source.path ?? "");
        return found !== undefined && /\.[cm]?[jt]sx?$/.test(found) && !this.#spelling.crossesPackages(from, found)
          ? [{ specifier, file: found }]
          : [];
      }),
    );
    const needsExtension = this.#form === "import" && /\.m?js$/.test(from);
    const usual = { specifier: needsExtension ? "./a.js" : "./a", file: "a.js" };
    const present = this.#editors
      .get(from)
      ?.items.find(({ specifier }) => this.#spelling.fileOf(specifier, from) === file);
    const near =
      directoryOf(from) === directoryOf(file) ? models.find(({ specifier }) => RELATIVE.test(specifier)) : undefined;
    return present?.specifier ?? this.#spelling.specifier(from, file, near ?? models[0] ?? usual);
  }

  #importOf(name: string, from: string, file: string): NodeImport {
    const imported = this.#exportedAs(name) ?? name;
    return {
      form: this.#form,
      specifier: this.#specifier(from, file),
      imported,
      local: name,
      isType: isTypeOnly(this.#statements(name)),
    };
  }

  /** `ns.f` becomes `f`. A module that is used in any other way is handed on. */
  #throughNamespace(
    editor: NodeImportEditor,
    item: NodeImportItem,
    specifier: string,
    names: readonly NameInFile[],
  ): void {
    const { path, root, text } = editor.source;
    const uses = descendants(root, "identifier").filter(
      (node) => node.text === item.local && names.some(({ at }) => at === node.start) && !holds(item.statement, node),
    );
    const members = uses.map((node) => (node.next?.kind === "." ? node.next.next : undefined));
    const moved = members.filter((member) => member && [...this.#moved.values()].includes(member.text));
    const isFree = (member: SyntaxNode | undefined): boolean =>
      member !== undefined &&
      member.text !== "default" &&
      member.parent?.next?.kind !== "=" &&
      wordOffsets(text, member.text).every((at) => text[at - 1] === ".");
    const isDestination = path === this.#request.destination;
    if (members.includes(undefined) || isComponent(editor.source) || !moved.every(isFree))
      return void (this.#isHandedOn = true);
    for (const member of moved.filter((each) => each !== undefined)) {
      this.#move.edit(path, replacing(member.parent ?? member, member.text));
      const isType = item.isType || isTypeOnly(this.#statements(member.text));
      if (!isDestination)
        editor.added.push({
          ...item,
          specifier,
          imported: member.text,
          local: member.text,
          isType,
          near: item.statement,
        });
    }
    if (moved.length > 0 && moved.length === uses.length) editor.gone.add(item);
  }

  /** The import of a moved name, if a user would stop loading the old module once that is pointed at the new one. */
  #lastImport({ source: user, items }: NodeImportEditor): NodeImportItem | undefined {
    const isSource = (specifier = ""): boolean =>
      this.#respeller.fileOf(specifier, user.path) === this.#request.source.path;
    const offered = [...this.#moved.values()];
    const isMoved = ({ imported, form }: NodeImportItem): boolean =>
      imported === "*" && form !== "export"
        ? offered.some((name) => name !== undefined && holdsWord(user.text, name))
        : offered.includes(imported);
    const isErased = ({ imported, isType }: NodeImportItem): boolean =>
      isType || (this.#top.has(imported) && isTypeOnly(this.#statements(imported)));
    const loading = items.filter((item) => isSource(item.specifier) && !isErased(item));
    const isLoadedBare = bareImports(user).some((node) => isSource(childOf(node, "string")?.text.slice(1, -1)));
    return !isLoadedBare && loading.every(isMoved) ? loading[0] : undefined;
  }

  async #repoint(user: ParsedSource): Promise<void> {
    const { source, destination } = this.#request;
    const editor = this.#editor(user);
    const last = this.#loading.effects.length > 0 ? this.#lastImport(editor) : undefined;
    if (last && user.path === destination) throw this.#loading.wouldMissEffects(user, last.node.start);
    if (last) {
      this.#isHandedOn = true;
      return this.#loading.showEffects(this.#move);
    }
    const exported = new Map([...this.#moved].flatMap(([name, as]) => (as === undefined ? [] : [[as, name]])));
    const isSource = (specifier: string): boolean => this.#respeller.fileOf(specifier, user.path) === source.path;
    const isLoose = specifiersOf(user, false).some(
      ({ text, start }) =>
        isSource(text) &&
        !editor.items.some(({ literal }) => literal.start === start - 1) &&
        !/^import\s*["']/.test(user.text.slice(user.text.lastIndexOf("\n", start) + 1, start)),
    );
    if (isLoose && [...exported.keys()].some((name) => name === "default" || holdsWord(user.text, name)))
      this.#isHandedOn = true;
    for (const item of editor.items.filter(({ specifier }) => isSource(specifier))) {
      const present = editor.items.find(
        ({ specifier }) => this.#spelling.fileOf(specifier, user.path) === destination,
      )?.specifier;
      const specifier =
        present ??
        this.#spelling.specifier(
          user.path,
          destination,
          { specifier: item.specifier, file: source.path },
          this.#respeller.before.fileOf(item.specifier, user.path) !== undefined,
        );
      const [name, isDestination] = [exported.get(item.imported), user.path === destination];
      if (name !== undefined) {
        if (isDestination && item.local !== name)
          throw cannotMove(
            `${placeOf(user, item.node.start)} knows ${name} as ${item.local}`,
            "Import it there under its own name first",
          );
        editor.gone.add(item);
        if (!isDestination) editor.added.push({ ...item, specifier, near: item.statement });
      } else if (item.imported === "*" && item.form !== "export")
        this.#throughNamespace(editor, item, specifier, await outerNames(this.#project, user));
      else if (item.imported === "*" && item.local !== "") this.#isHandedOn = true;
      else if (
        item.imported === "*" &&
        !isDestination &&
        !editor.items.some((each) => each.local === "" && each.specifier === specifier)
      ) {
        for (const each of [...exported.keys()].filter((as) => as !== "default"))
          editor.added.push({
            ...item,
            specifier,
            imported: each,
            local: each,
            isType: item.isType || isTypeOnly(this.#statements(each)),
            near: item.statement,
          });
      }
    }
  }

  async users(): Promise<void> {
    const { source, existing, symbols } = this.#request;
    const { graph, files } = this.#project;
    this.#editor(source);
    const references = (await Promise.all(symbols.map((symbol) => referencesTo(graph, symbol)))).flatMap(
      (each) => each.references,
    );
    this.#needsLoading = this.#loading.calledNames().length > 0 && this.#loading.isOnlyLoader(references);
    if ([...this.#moved.values()].every((as) => as === undefined)) return;
    // A module that hands on all names need not spell any.
    const importers = this.#project.holding(nodeModules(files).mentions?.(source.path) ?? []);
    const paths = [...references.map(({ file }) => file), ...importers, ...(existing ? [existing.path] : [])];
    for (const user of await this.#project.parse(paths.filter((path) => path !== source.path)))
      await this.#repoint(user);
    if (nodeModules(files).publicFiles?.(source.path).includes(source.path)) this.#isHandedOn = true;
    // It may come by a way that no import shows, as with `services.user.create()` and `module.exports.create()`.
    const isLeft = ({ file, start, end }: Reference): boolean =>
      /(?<!\.)\.$/.test(files.text(file)?.slice(Math.max(0, start - 2), start) ?? "") &&
      !this.#move.isSettled(file, { start, end });
    if (this.#form === "require" && references.filter(isSure).some(isLeft)) this.#isHandedOn = true;
  }

  #namesAt(names: readonly NameInFile[], isInside: boolean): Map<string, NameInFile[]> {
    const { source } = this.#request;
    const listed = listedExports(source).filter(({ name }) => this.#moved.has(name));
    const own = names.filter(
      ({ at }) =>
        isWithin(this.#spans, at) === isInside && !listed.some(({ node }) => holds(node, { start: at, end: at })),
    );
    const found = Map.groupBy(own, ({ name }) => name);
    if (descendants(source.root, ...JSX).some(({ start }) => isWithin(this.#spans, start) === isInside))
      found.getOrInsert(JSX_FACTORY, []);
    return found;
  }

  /** Gives the offsets in the destination of what the moved code needs there as it loads. */
  async crossing(): Promise<{ uses: number[]; needs: number[] }> {
    const { source, destination, existing } = this.#request;
    const names = this.#names;
    const [inside, outside] = [this.#namesAt(names, true), this.#namesAt(names, false)];
    const written = names.find(
      ({ name, at, usage }) =>
        ["write", "definition"].includes(usage) &&
        this.#top.has(name) &&
        this.#moved.has(name) !== isWithin(this.#spans, at),
    );
    if (written)
      throw cannotMove(
        `${placeOf(source, written.at)} assigns to ${written.name}, which would be an import there`,
        "Move the variable together with all that assigns to it",
      );
    const isCopied = (name: string): boolean => (this.#moved.has(name) ? outside : inside).has(name);
    const changing = names.find(({ name, usage }) => usage === "write" && this.#top.has(name) && isCopied(name));
    if (changing && this.#form === "require")
      throw cannotMove(
        `${placeOf(source, changing.at)} assigns to ${changing.name}, and require would give a copy`,
        "Move the variable together with all that uses it",
      );
    const [editor, theirs] = [this.#editor(source), existing && this.#editor(existing)];
    const bound = existing ? await topLevelOf(this.#project, existing) : new Map<string, BindingFact[]>();
    const used = existing ? await outerNames(this.#project, existing) : [];
    const itemOf = (name: string): NodeImportItem | undefined =>
      theirs?.items.find(({ local, form }) => local === name && form !== "export");
    const isUsed = (name: string): boolean => bound.has(name) || used.some((each) => each.name === name);
    const needs: number[] = [];
    for (const name of this.#moved.keys()) {
      const item = itemOf(name);
      // The destination may have had it through a module that hands it on.
      if (
        item &&
        used.some((each) => each.name === name && each.symbols.some((symbol) => this.#request.symbols.includes(symbol)))
      )
        theirs?.gone.add(item);
      if (isUsed(name) && !(item && theirs?.gone.has(item))) throw nameIsTaken(destination, name);
      const isStillUsed = outside.has(name) || isExportedAsAnother(source, name);
      if (isStillUsed) editor.added.push(this.#importOf(name, source.path, destination));
      if (isStillUsed || this.#moved.get(name) !== undefined) this.#offers.destination.add(name);
    }
    if (this.#needsLoading && !this.#isHandedOn && editor.added.every(({ isType }) => isType)) {
      const specifier = this.#specifier(source.path, destination);
      editor.added.push({ form: this.#form, specifier, imported: "", local: "", isType: false });
    }
    for (const [name, places] of [...inside].filter(([each]) => !this.#moved.has(each))) {
      const item = editor.items.find(({ local, form }) => local === name && form !== "export");
      if (item && !outside.has(name)) editor.gone.add(item);
      if (!this.#top.has(name)) {
        if (bound.has(name) && places.length > 0) throw nameIsTaken(destination, name);
        continue;
      }
      const isTheirs = item ? this.#respeller.fileOf(item.specifier, source.path) === destination : false;
      const symbols = places.flatMap((place) => place.symbols);
      if (
        isTheirs ||
        (symbols.length > 0 &&
          symbols.every((symbol) => symbol.file === destination && symbol.name === name && symbol.kind !== "file"))
      ) {
        if (!bound.has(name) || (item?.imported !== name && item?.imported !== "default"))
          throw cannotMove(
            `${formatPath(source.path)} imports ${name} from ${formatPath(destination)} under another name, or as a whole`,
            "Import it there by its own name first",
          );
        if (places.some(({ at }) => !isDeferred(source.root, at)))
          needs.push(...(bound.get(name) ?? []).map(({ at }) => at));
        continue;
      }
      const specifier =
        item &&
        (this.#respeller.respell({ text: item.specifier, kind: "module" }, source.path, destination) ?? item.specifier);
      const wanted = item ? { ...item, specifier: specifier ?? "" } : this.#importOf(name, destination, source.path);
      if (!item && this.#exportedAs(name) === undefined) this.#offers.source.add(name);
      const present = itemOf(name);
      const fileOf = (each: NodeImport): string => this.#spelling.fileOf(each.specifier, destination) ?? each.specifier;
      const isSame =
        present &&
        ((present.imported === wanted.imported && fileOf(present) === fileOf(wanted)) ||
          (symbols[0] && used.some((each) => each.name === name && each.symbols[0] === symbols[0])));
      if (isSame && present.isType && !wanted.isType) theirs?.gone.add(present);
      else if (isSame) continue;
      else if (isUsed(name)) throw nameIsTaken(destination, name);
      this.#needs.push({
        ...wanted,
        specifier: theirs?.items.find((each) => fileOf(each) === fileOf(wanted))?.specifier ?? wanted.specifier,
      });
    }
    return { uses: used.filter(({ name }) => this.#moved.has(name)).map(({ at }) => at), needs };
  }

  #export(name: string): void {
    const { source } = this.#request;
    for (const statement of this.#statements(name).filter(({ kind }) => kind !== "export_statement")) {
      if (!isDeclaration(statement))
        throw cannotMove(
          `${name} at ${placeOf(source, statement.start)} cannot be exported`,
          "Declare it by itself first",
        );
      this.#move.edit(
        source.path,
        inserting((statement.children.find(({ kind }) => kind !== "decorator") ?? statement).start, "export "),
        isWithin(this.#spans, statement.start) ? undefined : "now exported",
      );
    }
  }

  /** Gives the statement that a file without `module.exports` needs at its end. */
  #offerInObject(
    file: ParsedSource | undefined,
    names: readonly string[],
    leaving: readonly ListedExport[] = [],
  ): string {
    const object = file && exportedObject(file);
    if (file && object) {
      const kept = partsOf(object).filter((node) => !leaving.some((each) => each.node === node));
      const last = kept.at(-1);
      const edits = last
        ? [
            ...removingItems(partsOf(object), (node) => !kept.includes(node)),
            ...(names.length > 0 ? [appendingItems(last, names)] : []),
          ]
        : [replacing(object, names.length > 0 ? `{ ${names.join(", ")} }` : "{}")];
      for (const edit of edits) this.#move.edit(file.path, edit);
    } else if (file && names.length > 0 && /\bexports\b/.test(file.text))
      throw cannotMove(
        `${formatPath(file.path)} would have to offer ${names.join(", ")}, and does not list its exports in one object`,
        "Move them along",
      );
    return object || names.length === 0
      ? ""
      : `module.exports = { ${names.join(", ")} }${styleOf([this.#request.source]).semicolon}\n`;
  }

  /** Gives what has to follow the definitions in the destination. */
  exports(): string {
    const { source, destination, existing } = this.#request;
    const editor = this.#editor(source);
    const offered = [...this.#moved].flatMap(([name, as]) => (as === undefined ? [] : [name]));
    if (
      existing &&
      [...this.#moved.values()].includes("default") &&
      partsOf(existing.root).some((node) => childOf(node, "default"))
    )
      throw cannotMove(`${formatPath(destination)} has a default export already`, "Choose another destination");
    const leaving = listedExports(source).filter(({ name }) => this.#moved.has(name));
    if (this.#form === "require") {
      if (this.#isHandedOn) editor.added.push(...offered.map((name) => this.#importOf(name, source.path, destination)));
      const added = this.#offerInObject(source, [...this.#offers.source], this.#isHandedOn ? [] : leaving);
      if (added) this.#move.edit(source.path, inserting(source.text.length, `\n${added}`));
      const listed = new Set(existing ? listedExports(existing).map(({ name }) => name) : []);
      return this.#offerInObject(existing, [...this.#offers.destination.difference(listed)]);
    }
    // The destination may have listed what it imported, which now has `export` in front.
    const repeated = existing ? listedExports(existing).filter(({ name }) => this.#offers.destination.has(name)) : [];
    for (const [list, items] of Map.groupBy([...leaving, ...repeated], (each) => each.list)) {
      const file = list.tree === source.root.tree || !existing ? source : existing;
      const edits =
        items.length === partsOf(list).length
          ? [removing(file.text, list.parent ?? list)]
          : removingItems(partsOf(list), (node) => items.some((each) => each.node === node));
      for (const edit of edits) this.#move.edit(file.path, edit);
    }
    for (const name of this.#isHandedOn ? offered : []) {
      const wanted = this.#importOf(name, source.path, destination);
      editor.added.push({ ...wanted, form: "export", local: wanted.imported });
    }
    // Without an import or an export, a file is a script and no module.
    const isModule = (node: SyntaxNode): boolean =>
      /^(?:im|ex)port_statement$/.test(node.kind) &&
      !isWithin(this.#spans, node.start) &&
      !editor.items.some(({ statement }) => statement === node) &&
      !leaving.some(({ list }) => list.parent === node);
    const staysModule =
      partsOf(source.root).some(isModule) ||
      this.#offers.source.size + editor.added.length > 0 ||
      editor.items.some((item) => !editor.gone.has(item));
    const isImported = [...this.#editors.values()].some((each) =>
      each.items.some(
        (item) => !each.gone.has(item) && this.#respeller.fileOf(item.specifier, each.source.path) === source.path,
      ),
    );
    if (
      !staysModule &&
      (isImported ||
        partsOf(source.root).some(({ start, kind }) => kind !== "import_statement" && !isWithin(this.#spans, start)))
    )
      this.#move.edit(source.path, inserting(source.text.length, `export {}${styleOf([source]).semicolon}\n`));
    return "";
  }

  finish(footer: string, at: number | undefined): Transplant {
    const { source, destination, existing } = this.#request;
    for (const specifier of specifiersOf(source, false).filter(({ start }) => isWithin(this.#spans, start))) {
      const wanted = this.#respeller.respell(specifier, source.path, destination) ?? specifier.text;
      if (wanted !== specifier.text) this.#move.edit(source.path, replacing(specifier, wanted));
    }
    const isElsewhere = directoryOf(source.path) !== directoryOf(destination);
    for (const { start: at, text } of ownPlacesIn(source))
      if (isWithin(this.#spans, at) && (isElsewhere || !text.includes("dir")))
        this.#move.checks.push({ path: source.path, at, reason: TIED_TO_PLACE });
    for (const directive of existing ? directivesOf(source).difference(directivesOf(existing)) : [])
      this.#move.checks.push({
        path: source.path,
        at: this.#spans[0]?.start ?? 0,
        reason: `is no longer under "${directive}"`,
      });
    this.#move.dropped.push(...[...this.#editor(source).gone].map(({ local }) => local));
    if (existing) this.#editor(existing).added.push(...this.#needs);
    for (const [path, editor] of this.#editors)
      for (const edit of editor.edits(styleOf([editor.source, source]))) this.#move.edit(path, edit);
    // After the imports, since a new one may go in at the very start of a statement that gets `export`.
    if (this.#form === "import")
      for (const name of [...this.#offers.source, ...this.#offers.destination]) this.#export(name);
    const directives = partsOf(source.root)
      .filter((node) => isDirective(node) && node.kind !== "hash_bang_line")
      .map(({ text }) => `${text}\n`);
    const imports = importStatements(
      this.#needs,
      styleOf([source, ...[...this.#editors.values()].map((editor) => editor.source)]),
    ).map((line) => `${line}\n`);
    const changed = [...this.#editors].filter(([, { added }]) => added.length > 0).map(([path]) => path);
    return {
      spans: this.#spans,
      header: [directives.join(""), imports.join("")].filter(Boolean).join("\n"),
      footer,
      at,
      gap: 1,
      check: async (after) => {
        await checkStarExports(after, this.#spelling, source.path, this.#offers.source);
        await checkStarExports(after, this.#spelling, destination, this.#offers.destination);
        await checkNodeCycles(this.#project, after, this.#spelling, [...new Set([...changed, destination])]);
      },
    };
  }
}

export async function moveNodeDefinitions(
  project: MoveProject,
  move: Move,
  request: DefinitionMove,
): Promise<Transplant> {
  const { source, existing } = request;
  const [top, names] = [await topLevelOf(project, source), await outerNames(project, source)];
  const transplant = new NodeTransplant(project, move, request, top, names);
  await transplant.users();
  const { uses, needs } = await transplant.crossing();
  const offering = existing && exportedObject(existing);
  const at =
    existing &&
    placeAmong(existing, [...uses, ...(offering ? [offering.start] : [])], needs, (use) =>
      isDeferred(existing.root, use),
    );
  return transplant.finish(transplant.exports(), at);
}
