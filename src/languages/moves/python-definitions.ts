/**
 * Python: moves definitions to another module.
 *
 * Any top-level name can be imported, so nothing has to be exported. But an import runs its module, and a circle of them
 * fails as it loads, so a move that closes one is refused.
 */
import { referencesTo } from "../../analysis/references.ts";
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatLine, formatPath } from "../../model/address.ts";
import type { BindingFact } from "../../model/facts.ts";
import { isSure, type GraphNode } from "../../model/graph.ts";
import type { Span } from "../../text/text-edits.ts";
import { holdsWord, wordOffsets, wordsIn } from "../../text/words.ts";
import { modulePathOf } from "../modules/python-spelling.ts";
import { nameOf } from "../modules/system.ts";
import { wholeLanguage } from "../registry.ts";
import { holderOf, Loading, withTrailers, type UsedName } from "./loading.ts";
import {
  cannotMove,
  placeOf,
  type DefinitionMove,
  type Move,
  type MoveProject,
  type ParsedSource,
  type Transplant,
} from "./move.ts";
import {
  ancestorOf,
  appendingItems,
  childOf,
  descendants,
  nodesAt,
  partsOf,
  removingItems,
  replacing,
} from "./nodes.ts";
import { checkPythonCycles } from "./python-cycles.ts";
import {
  boundName,
  importBlock,
  isForTypes,
  loadedByName,
  PythonImportEditor,
  pythonImports,
  type PythonImport,
  type PythonImportItem,
  type PythonNeed,
} from "./python-imports.ts";
import {
  effectsOf,
  futureOf,
  INERT_MODULES,
  isDeferred,
  isMainGuard,
  joinsRegistry,
  LAZY_ANNOTATIONS,
  setsMember,
} from "./python-loading.ts";
import { addPackages, chainFrom, checkFree, isInImport, offeredBy, PythonNames } from "./python-names.ts";
import { isWithin, nameIsTaken, outerNames, placeAmong, statementsOf, topLevelOf, withComments } from "./statements.ts";

const DEFINITIONS = [
  "function_definition",
  "class_definition",
  "decorated_definition",
  "expression_statement",
  "type_alias_statement",
];
/** `def f(row: "Row")`, `Optional["Row"]` and `cast("Row", x)`. */
function isQuotedType(content: SyntaxNode): boolean {
  const generic = partsOf(ancestorOf(content, "subscript", "generic_type"))[0]?.text ?? "";
  if (generic.endsWith("Literal")) return false;
  const callee = partsOf(ancestorOf(content, "call"))[0]?.text ?? "";
  return (
    ancestorOf(content, "type") !== undefined ||
    /(?:^|\.)[A-Z][a-z]\w*$/.test(generic) ||
    /\b(?:cast|TypeVar)$/.test(callee)
  );
}

/** The last `row` of `[row for row in row.children]`, which is read before the first is bound. */
function readBeforeBound(clause: SyntaxNode): SyntaxNode[] {
  const [targets, iterable] = partsOf(clause);
  if (!targets || !iterable || childOf(clause.parent, clause.kind) !== clause) return [];
  const bound = new Set(wordsIn(targets.text));
  return descendants(iterable, "identifier").filter((name) => bound.has(name.text) && chainFrom(name).length > 0);
}

/** With the names that the graph takes for text. */
async function namesUsedIn(project: MoveProject, source: ParsedSource): Promise<UsedName[]> {
  const quoted = descendants(source.root, "string_content").filter(isQuotedType);
  const inTypes = quoted.flatMap(({ text, start }) =>
    wordsIn(text.replace(/\.\w+/g, "")).map((name) => ({ name, at: start, usage: "type" as const, symbols: [] })),
  );
  const early = descendants(source.root, "for_in_clause")
    .flatMap(readBeforeBound)
    .map(({ text: name, start: at }) => ({ name, at, usage: "read" as const, symbols: [] }));
  return [...(await outerNames(project, source)), ...inTypes, ...early];
}

class PythonTransplant {
  readonly #project: MoveProject;
  readonly #move: Move;
  readonly #request: DefinitionMove;
  readonly #names: PythonNames;
  readonly #top: Map<string, BindingFact[]>;
  readonly #moved: Set<string>;
  readonly #spans: Span[];
  readonly #editors = new Map<string, PythonImportEditor>();
  readonly #needs: PythonNeed[] = [];
  /** What other modules take from the old one. */
  readonly #taken = new Set<string>();
  /** What it goes on offering, such as a name that `getattr(util, "now")` may look up. */
  readonly #kept = new Set<string>();
  /** The source's bare names. */
  readonly #used: readonly UsedName[];
  readonly #loading: Loading;

  constructor(
    project: MoveProject,
    move: Move,
    request: DefinitionMove,
    top: Map<string, BindingFact[]>,
    used: readonly UsedName[],
  ) {
    const { source, symbols } = request;
    [this.#project, this.#move, this.#request, this.#top, this.#used] = [project, move, request, top, used];
    this.#names = new PythonNames(project, move);
    this.#moved = new Set(symbols.map(({ name }) => name));
    const statements = statementsOf(request);
    // A string below an assignment is its doc string.
    const isTrailer = (node: SyntaxNode, above: SyntaxNode): boolean =>
      setsMember(node)
        ? this.#moved.has(holderOf(node) ?? "")
        : childOf(node, "string") !== undefined && childOf(above, "assignment") !== undefined;
    this.#spans = withTrailers(source, statements, isTrailer).map(withComments);
    const odd = statements.find(({ kind }) => !DEFINITIONS.includes(kind));
    if (odd)
      throw cannotMove(
        `it is defined inside the statement at ${placeOf(source, odd.start)}`,
        "Move that statement by hand",
      );
    for (const [name, bindings] of top) {
      const stray = bindings.find(({ at }) => isWithin(this.#spans, at) !== this.#moved.has(name));
      if (stray)
        throw cannotMove(
          `${name} is bound at ${placeOf(source, stray.at)}${this.#moved.has(name) ? " too" : ", together with it"}`,
          "Move these by hand",
        );
    }
    for (const statement of descendants(source.root, "global_statement")) {
      const name = partsOf(statement).find(({ text }) =>
        [statement.start, ...used.flatMap((each) => (each.name === text ? each.at : []))].some(
          (at) => this.#moved.has(text) !== isWithin(this.#spans, at),
        ),
      );
      if (name)
        throw cannotMove(
          `${placeOf(source, name.start)} assigns to ${name.text}, and an import of it would be a copy`,
          "Move the variable together with all that uses it",
        );
    }
    this.#loading = new Loading({
      source,
      spans: this.#spans,
      moved: this.#moved,
      top,
      names: used,
      effects: effectsOf(source),
      isDeferred: (at) => isDeferred(source, at),
    });
    this.#loading.checkOrder((at) => nodesAt(source.root, at).some(({ kind }) => kind === "assignment"));
  }

  #lookUp(source: ParsedSource): void {
    const offered = offeredBy(source);
    for (const content of descendants(source.root, "string_content"))
      if (!offered.some((each) => each === content.parent) && !isQuotedType(content)) this.#kept.add(content.text);
  }

  #editor(source: ParsedSource): PythonImportEditor {
    return this.#editors.getOrInsertComputed(source.path, () => new PythonImportEditor(source));
  }

  /** In the manner of the file's other imports from the project, or of the old module's. */
  #moduleName(module: string, from: string): string {
    const models = [this.#editors.get(from), ...this.#editors.values()].flatMap((editor) =>
      (editor?.statements ?? []).flatMap(({ from: written }) =>
        editor && written && this.#names.before.resolve(written.name, editor.source.path) !== undefined
          ? [{ name: written.name, path: editor.source.path }]
          : [],
      ),
    );
    const { name, path } = models[0] ?? { name: this.#names.before.absolute(this.#request.source.path), path: from };
    return this.#names.name(module, name, path, from);
  }

  /** `util.now()` becomes `now()`. */
  async #throughModule(editor: PythonImportEditor, statement: PythonImport, item: PythonImportItem): Promise<void> {
    const { source, destination } = this.#request;
    const { before } = this.#names;
    const user = editor.source;
    const parent = statement.from && before.resolve(statement.from.name, user.path);
    const bound = statement.from
      ? parent && before.child(parent, item.name)
      : before.resolve(item.alias ? item.name : boundName(item), user.path);
    if (!bound || !`${modulePathOf(source.path)}/`.startsWith(`${modulePathOf(bound)}/`)) return;
    const isTop = !ancestorOf(statement.node, "function_definition");
    const outer = isTop ? await outerNames(this.#project, user) : undefined;
    const scope = ancestorOf(statement.node, "function_definition") ?? user.root;
    const uses = descendants(scope, "identifier").filter(
      (node) =>
        node.text === boundName(item) && !isInImport(node) && (outer?.some(({ at }) => at === node.start) ?? true),
    );
    let rewritten = 0;
    for (const chain of uses.map(chainFrom)) {
      let [module, length]: [string | undefined, number] = [bound, 1];
      while (module !== undefined && module !== source.path && length < chain.length)
        module = before.child(module, chain[length++]?.text ?? "");
      const member = module === source.path ? chain[length] : undefined;
      if (member) this.#taken.add(member.text);
      else if (module === source.path) this.#lookUp(user);
      if (!member || !chain[0] || !this.#moved.has(member.text)) continue;
      if (
        /^(?:augmented_)?assignment$/.test(member.parent?.parent?.kind ?? "") &&
        member.parent?.parent?.start === chain[0].start
      )
        throw cannotMove(
          `${placeOf(user, member.start)} assigns to ${member.text} through its module`,
          "Change that first",
        );
      const isDestination = user.path === destination;
      const isFree =
        isDestination ||
        descendants(user.root, "identifier").every(
          ({ text, previous, parent }) => text !== member.text || previous?.kind === "." || parent?.next?.kind === "as",
        );
      const alias = isFree ? undefined : `${nameOf(modulePathOf(destination))}_${member.text}`;
      this.#move.edit(user.path, replacing({ start: chain[0].start, end: member.end }, alias ?? member.text));
      const written = statement.from?.name ?? item.name;
      if (!isDestination)
        editor.added.push({
          from: this.#names.name(destination, written, user.path, user.path),
          name: member.text,
          alias,
          near: statement,
        });
      else editor.ownUses.push(member.start);
      rewritten++;
    }
    const isOffered =
      nameOf(user.path).startsWith("__init__.") ||
      [...wordOffsets(user.text, boundName(item))].some((at) =>
        nodesAt(user.root, at).some(({ kind }) => kind === "string"),
      );
    if (rewritten > 0 && rewritten === uses.length && !isOffered) editor.gone.add(item);
  }

  /** The import by which a user has a moved name, if it takes nothing else from the old module by name. */
  #lastImport({ source: user, statements }: PythonImportEditor): PythonImport | undefined {
    const { path } = this.#request.source;
    const { before } = this.#names;
    const running = statements.filter(({ node }) => !isForTypes(node));
    const direct = running.filter(({ from }) => from && before.resolve(from.name, user.path) === path);
    if (direct.some(({ items }) => items.length === 0 || items.some(({ name }) => !this.#moved.has(name))))
      return undefined;
    const bindsModule = ({ from, items }: PythonImport): boolean => {
      const parent = from && before.resolve(from.name, user.path);
      return items.some(
        ({ name }) => (from ? parent && before.child(parent, name) : before.resolve(name, user.path)) === path,
      );
    };
    return (
      direct[0] ?? ([...this.#moved].some((name) => holdsWord(user.text, name)) ? running.find(bindsModule) : undefined)
    );
  }

  async #repoint(user: ParsedSource): Promise<void> {
    const { source, destination } = this.#request;
    const editor = this.#editor(user);
    const isDestination = user.path === destination;
    const last = this.#loading.effects.length > 0 ? this.#lastImport(editor) : undefined;
    if (last && isDestination) throw this.#loading.wouldMissEffects(user, last.node.start);
    if (last) {
      for (const name of wordsIn(user.text)) this.#kept.add(name);
      return this.#loading.showEffects(this.#move);
    }
    if (loadedByName(user).some(({ text }) => this.#names.before.resolve(text, user.path) === source.path))
      for (const name of wordsIn(user.text)) this.#kept.add(name);
    const offered = offeredBy(source).map(({ text }) => text.slice(1, -1));
    for (const statement of editor.statements) {
      const { from, items } = statement;
      if (!from || this.#names.before.resolve(from.name, user.path) !== source.path) {
        for (const item of items) await this.#throughModule(editor, statement, item);
        continue;
      }
      const repointed = (name: string, alias?: string): void =>
        void (
          isDestination ||
          editor.added.push({
            from: this.#names.name(destination, from.name, user.path, user.path),
            name,
            alias,
            near: statement,
          })
        );
      for (const item of items) {
        this.#taken.add(item.name);
        if (!this.#moved.has(item.name)) continue;
        if (isDestination && boundName(item) !== item.name)
          throw cannotMove(
            `${placeOf(user, item.node.start)} knows ${item.name} as ${item.alias}`,
            "Import it there under its own name first",
          );
        editor.gone.add(item);
        repointed(item.name, item.alias);
      }
      if (items.length > 0) continue;
      for (const name of offered.length > 0 ? [] : wordsIn(user.text)) this.#taken.add(name);
      for (const name of this.#moved)
        if (offered.length > 0 ? offered.includes(name) : !name.startsWith("_")) repointed(name);
    }
  }

  async #actsAsItLoads(): Promise<boolean> {
    const { source, symbols } = this.#request;
    const isInert = ({ name }: UsedName): boolean => {
      const [first] = this.#editor(source).topLevel(name);
      if (first) return INERT_MODULES.test(first.statement.from?.name ?? first.item.name);
      return !this.#top.has(name) && this.#isBuiltIn(name, source);
    };
    return !this.#loading.calledNames().every(isInert) || joinsRegistry(this.#project, symbols);
  }

  async users(): Promise<void> {
    const { source, existing, symbols } = this.#request;
    this.#editor(source);
    this.#lookUp(source);
    const references = (await Promise.all(symbols.map((symbol) => referencesTo(this.#project.graph, symbol)))).flatMap(
      (each) => each.references,
    );
    if (this.#loading.isOnlyLoader(references) && (await this.#actsAsItLoads()))
      for (const name of this.#moved) this.#kept.add(name);
    // A module may take names from it that it only imports, or take them all and spell none.
    const importers = nameOf(source.path).startsWith("__init__.")
      ? []
      : this.#project.holding([nameOf(modulePathOf(source.path))]);
    const paths = [...references.map(({ file }) => file), ...importers, ...(existing ? [existing.path] : [])];
    for (const user of await this.#project.parse(paths.filter((path) => path !== source.path)))
      await this.#repoint(user);
  }

  /** An import copies a variable's value, so the moved code would miss what another module assigns to it later. */
  async checkSharedVariables(): Promise<void> {
    const { source, symbols } = this.#request;
    const read = this.#used.filter(({ at }) => isWithin(this.#spans, at)).flatMap((name) => name.symbols);
    const isLeft = (symbol: GraphNode): boolean =>
      symbol.kind === "variable" && symbol.file === source.path && !symbols.includes(symbol);
    for (const variable of new Set(read.filter(isLeft))) {
      const { references } = await referencesTo(this.#project.graph, variable);
      const write = references.find((each) => each.role === "write" && each.file !== source.path && isSure(each));
      if (write)
        throw cannotMove(
          `${formatLine(write)} assigns to ${variable.name}, and the moved code would have a copy`,
          "Move it by hand, and read the variable through its module",
        );
    }
  }

  /** An import of the old module as the new one must write it. One under `if` or `try` cannot be copied. */
  #copyOf(statement: PythonImport, item: Pick<PythonImportItem, "name" | "alias">): PythonNeed | undefined {
    const { source, destination } = this.#request;
    const { node, from } = statement;
    if (node.parent !== source.root && !isForTypes(node)) return undefined;
    const module = from?.name.startsWith(".") ? this.#names.before.resolve(from.name, source.path) : undefined;
    if (from?.name.startsWith(".") && module === undefined) return undefined;
    const name =
      module === undefined || !from ? from?.name : this.#names.name(module, from.name, source.path, destination);
    return { from: name, name: item.name, alias: item.alias, forTypes: isForTypes(node) };
  }

  /** Gives the offsets in the destination of what uses the moved code, and of what that needs there as it loads. */
  async crossing(): Promise<{ uses: number[]; needs: number[] }> {
    const { source, destination, existing, symbols } = this.#request;
    const names = this.#used;
    const inside = Map.groupBy(
      names.filter(({ at }) => isWithin(this.#spans, at)),
      ({ name }) => name,
    );
    const outside = new Set(names.filter(({ at }) => !isWithin(this.#spans, at)).map(({ name }) => name));
    const isPackage = nameOf(source.path).startsWith("__init__.");
    const [editor, theirs] = [this.#editor(source), existing && this.#editor(existing)];
    const bound = existing ? await topLevelOf(this.#project, existing) : new Map<string, BindingFact[]>();
    const used = existing ? await namesUsedIn(this.#project, existing) : [];
    const isUsed = (name: string): boolean => bound.has(name) || used.some((each) => each.name === name);
    const needs: number[] = [];
    for (const name of this.#moved) {
      const isIt = used.some((each) => each.name === name && each.symbols.some((symbol) => symbols.includes(symbol)));
      const items = theirs?.topLevel(name) ?? [];
      for (const { item } of isIt ? items : []) theirs?.gone.add(item);
      if (
        bound.has(name)
          ? items.length === 0 || !items.every(({ item }) => theirs?.gone.has(item))
          : isUsed(name) && !isIt
      )
        throw nameIsTaken(destination, name);
      if (outside.has(name) || isPackage || this.#kept.has(name))
        editor.added.push({ from: this.#moduleName(destination, source.path), name });
    }
    for (const [name, places] of [...inside].filter(([each]) => !this.#moved.has(each))) {
      const imports = editor.topLevel(name);
      const copies = imports.map(({ statement, item }) => this.#copyOf(statement, item));
      const isCopied =
        copies.length > 0 && !copies.includes(undefined) && this.#top.get(name)?.every(({ kind }) => kind === "import");
      const isOffered =
        isPackage ||
        this.#taken.has(name) ||
        this.#kept.has(name) ||
        offeredBy(source).some(({ text }) => text.slice(1, -1) === name);
      for (const { item } of isCopied && !outside.has(name) && !isOffered ? imports : [])
        if (item.alias !== item.name) editor.gone.add(item);
      const meant = places.flatMap((place) => place.symbols);
      if (!this.#top.has(name)) {
        if (
          bound.has(name) &&
          places.some(({ usage }) => usage !== "type") &&
          !meant.some(({ file }) => file === destination)
        )
          throw nameIsTaken(destination, name);
        if (["__file__", "__name__", "globals"].includes(name))
          this.#move.checks.push({
            path: source.path,
            at: places[0]?.at ?? 0,
            reason: "depends on the module that it is in",
          });
        else if (meant.length > 0 || !this.#isBuiltIn(name, source))
          for (const statement of editor.statements.filter(({ items }) => items.length === 0))
            this.#needs.push(...[this.#copyOf(statement, { name: "*" }) ?? []].flat());
        continue;
      }
      const moduleOf = ({ from }: Pick<PythonNeed, "from">): string | undefined =>
        from && (this.#names.after.resolve(from, destination) ?? from);
      const wanted = isCopied
        ? copies.filter((copy) => copy !== undefined)
        : [{ from: this.#moduleName(source.path, destination), name }];
      if (
        wanted.some(
          (need) => moduleOf(need) === destination && this.#names.after.child(destination, need.name) === undefined,
        ) ||
        (isCopied && meant[0]?.file === destination)
      ) {
        if (wanted[0]?.name !== name || !bound.has(name))
          throw cannotMove(
            `${formatPath(source.path)} imports ${name} from ${formatPath(destination)} under another name, or as a whole`,
            "Import it there by its own name first",
          );
        if (places.some(({ at }) => !isDeferred(source, at)))
          needs.push(...(bound.get(name) ?? []).map(({ at }) => at));
        continue;
      }
      for (const need of wanted) {
        const present = theirs?.topLevel(name) ?? [];
        const same = present.find(
          ({ statement, item }) =>
            item.name === need.name &&
            (moduleOf({ from: statement.from?.name }) === moduleOf(need) ||
              (meant[0] && used.some((each) => each.name === name && each.symbols[0] === meant[0]))),
        );
        const isSibling =
          need.from === undefined &&
          need.alias === undefined &&
          present.length > 0 &&
          present.every(({ statement, item }) => !statement.from && item.alias === undefined);
        if (same && isForTypes(same.statement.node) && !need.forTypes) theirs?.gone.add(same.item);
        else if (same) needs.push(...(places.some(({ at }) => !isDeferred(source, at)) ? [same.item.node.start] : []));
        else if (isUsed(name) && !isSibling) throw nameIsTaken(destination, name);
        if (!same || theirs?.gone.has(same.item)) this.#needs.push(need);
      }
    }
    return {
      uses: [...used.filter(({ name }) => this.#moved.has(name)).map(({ at }) => at), ...(theirs?.ownUses ?? [])],
      needs,
    };
  }

  #isBuiltIn(name: string, { language: languageName }: ParsedSource): boolean {
    const { globals, types, values } = wholeLanguage(languageName).builtins;
    return globals.includes(name) || Object.hasOwn(types, name) || Object.hasOwn(values, name);
  }

  /** A name in `__all__` goes to the destination's list, unless a package goes on offering it. */
  #moveOffers(): void {
    const { source, existing } = this.#request;
    const [listed, last] = [offeredBy(source), existing && offeredBy(existing).at(-1)];
    const leaving = nameOf(source.path).startsWith("__init__.")
      ? []
      : listed.filter(({ text }) => this.#moved.has(text.slice(1, -1)));
    const list = leaving[0]?.parent;
    if (!list) return;
    const isOneTuple = list.kind === "tuple" && listed.length - leaving.length === 1;
    const kept = listed.filter((node) => !leaving.includes(node));
    const edits =
      kept.length === 0 || isOneTuple
        ? [replacing(list, isOneTuple ? `(${kept[0]?.text},)` : "[]")]
        : removingItems(partsOf(list), (node) => leaving.includes(node));
    for (const edit of edits) this.#move.edit(source.path, edit);
    const fresh = leaving
      .map(({ text }) => text)
      .filter((text) => !existing || !offeredBy(existing).some((each) => each.text.slice(1, -1) === text.slice(1, -1)));
    if (existing && last && fresh.length > 0) this.#move.edit(existing.path, appendingItems(last, fresh));
  }

  finish(at: number | undefined): Transplant {
    const { source, destination, existing } = this.#request;
    const { before, after } = this.#names;
    this.#moveOffers();
    for (const { from } of this.#editor(source).statements.filter(({ node }) => isWithin(this.#spans, node.start))) {
      const module = from?.name.startsWith(".") ? before.resolve(from.name, source.path) : undefined;
      const name =
        from && module !== undefined ? this.#names.name(module, from.name, source.path, destination) : undefined;
      if (from && name !== undefined && name !== from.name) this.#move.edit(source.path, replacing(from.node, name));
    }
    const hasTypes = descendants(source.root, "type").some(({ start }) => isWithin(this.#spans, start));
    const future = LAZY_ANNOTATIONS.test(futureOf(source)) && hasTypes ? futureOf(source) : "";
    this.#move.dropped.push(...[...this.#editor(source).gone].map(boundName));
    if (existing)
      Object.assign(this.#editor(existing), {
        future: LAZY_ANNOTATIONS.test(futureOf(existing)) ? "" : future,
      }).added.push(...this.#needs);
    for (const [path, editor] of this.#editors) for (const edit of editor.edits()) this.#move.edit(path, edit);
    for (const name of this.#moved) {
      // `patch("app.util.now")` is right for as long as that module calls it.
      const [old, isKept] = [
        `${before.absolute(source.path)}.${name}`,
        this.#editor(source).added.some((need) => need.name === name),
      ];
      if (!isKept)
        this.#move.names
          .set(old, `${after.absolute(destination)}.${name}`)
          .set(old.replace(/\.(?=\w+$)/, ":"), `${after.absolute(destination)}:${name}`);
      else if (!nameOf(source.path).startsWith("__init__.")) this.#move.spellings.add(old);
    }
    for (const need of this.#needs)
      this.#move.spellings
        .add(`${before.absolute(source.path)}.${need.alias ?? need.name}"`)
        .add(`${before.absolute(source.path)}.${need.alias ?? need.name}'`);
    const changed = [...this.#editors].filter(([, { added }]) => added.length > 0).map(([path]) => path);
    return {
      spans: this.#spans,
      header: [
        future && `${future}\n`,
        importBlock(this.#needs)
          .map((line) => `${line}\n`)
          .join(""),
      ]
        .filter(Boolean)
        .join("\n"),
      at,
      gap: 2,
      check: async (project) => {
        await this.#checkWildcards(project);
        await checkPythonCycles(this.#project, project, after, [...new Set([...changed, destination])]);
      },
    };
  }

  /** An `import *` that the destination has or gains binds names unseen, so each must still mean what it meant. */
  async #checkWildcards(after: MoveProject): Promise<void> {
    const { destination, existing } = this.#request;
    const [result] = await after.parse([destination]);
    if (!result || pythonImports(result.root).every(({ items }) => items.length > 0)) return;
    const inside = this.#used.filter(({ at }) => isWithin(this.#spans, at));
    const before = Map.groupBy(
      [...inside, ...(existing ? await outerNames(this.#project, existing) : [])],
      ({ name }) => name,
    );
    for (const { name, symbols } of await outerNames(after, result)) {
      const [now] = symbols;
      const isOther = (old: UsedName): boolean => old.usage !== "type" && old.symbols[0]?.id !== now?.id;
      if (now && now.file !== destination && before.get(name)?.some(isOther))
        throw cannotMove(
          `${name} would mean ${now.id} in ${formatPath(destination)}, by an "import *"`,
          "Import by name there first, or choose another destination",
        );
    }
  }
}

export async function movePythonDefinitions(
  project: MoveProject,
  move: Move,
  request: DefinitionMove,
): Promise<Transplant> {
  const { source, destination, existing } = request;
  const stubbed = [source.path, destination].find((path) => path.endsWith(".pyi") || project.files.has(`${path}i`));
  if (stubbed !== undefined)
    throw cannotMove(`${formatPath(stubbed)} is or has a stub`, "Move the definition by hand, in both");
  const special = request.symbols.find(({ name }) => ["__all__", "__getattr__", "__dir__", "__path__"].includes(name));
  if (special) throw cannotMove(`${special.name} speaks for the module that it is in`, "Leave it where it is");
  checkFree(project, move, [destination]);
  addPackages(project, move, [destination]);
  const [top, used] = [await topLevelOf(project, source), await namesUsedIn(project, source)];
  const transplant = new PythonTransplant(project, move, request, top, used);
  await transplant.checkSharedVariables();
  await transplant.users();
  const { uses, needs } = await transplant.crossing();
  const main = existing && partsOf(existing.root).find(isMainGuard);
  return transplant.finish(
    existing &&
      placeAmong(existing, [...uses, ...(main ? [main.start] : [])], needs, (use) => isDeferred(existing, use)),
  );
}
