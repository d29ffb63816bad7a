/**
 * Rust: a module follows its file, with its `mod` item and its children.
 *
 * A path is rewritten up to the last of its names that the move breaks: a `super` out of a moved module, or a step into
 * one. A step through a `use` holds, since that `use` is mended and binds the same name.
 */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatPath } from "../../model/address.ts";
import { indentAt } from "../../text/offsets.ts";
import type { TextEdit } from "../../text/text-edits.ts";
import { holdsWord, wordOffsets } from "../../text/words.ts";
import { cargoModules, crateNameOf, modulePath } from "../modules/cargo.ts";
import { directoriesAbove, directoryOf, joinPath, nameOf, relativePath } from "../modules/system.ts";
import {
  cannotMove,
  placeOf,
  TIED_TO_PLACE,
  type Move,
  type MoveProject,
  type Mover,
  type ParsedSource,
} from "./move.ts";
import {
  ancestorOf,
  childOf,
  commentsOf,
  descendants,
  inserting,
  linesAfter,
  partsOf,
  removing,
  removingItems,
  replacing,
  tokensOf,
} from "./nodes.ts";
import { RustAccess } from "./rust-access.ts";
import { RustLayout, visibilityOf } from "./rust-layout.ts";
import {
  leadOf,
  localName,
  quotedPaths,
  RustTree,
  selfAndAbove,
  type PathName,
  type PathStep,
  type RustModule,
  type UseLeaf,
} from "./rust-tree.ts";

/** A module's file and the folder of its children are one. */
function companions({ files, paths }: MoveProject, move: Move): Map<string, string> {
  const system = cargoModules(files);
  const found = new Map<string, string>();
  for (const [from, to] of move.folders)
    if (system.parent?.(`${from}.rs`) && files.has(`${from}.rs`)) found.set(`${from}.rs`, `${to}.rs`);
  for (const [from, to] of move.files) {
    const [folder, newFolder] = [modulePath(from), modulePath(to)];
    const hasChildren =
      from.endsWith(".rs") &&
      system.parent?.(from) &&
      paths.some((path) => path !== from && path.startsWith(`${folder}/`));
    if (newFolder.startsWith(`${folder}/`) && hasChildren)
      throw cannotMove(`the module of ${formatPath(from)} would hold itself`, "Choose another destination");
    if (hasChildren && folder !== newFolder) found.set(folder, newFolder);
  }
  return found;
}

/** The names of a path up to `last`, as they must be afterwards; those after it are `rest`. */
interface Respelling {
  last: number;
  head: string[];
  rest: string[];
}

class RustPaths {
  readonly #tree: RustTree;
  readonly #layout: RustLayout;
  readonly #access: RustAccess;
  readonly #move: Move;
  /** The imports that a rewritten path went through, and those that another still does. */
  readonly #bypassed = new Set<UseLeaf>();
  readonly #needed = new Set<UseLeaf>();
  readonly #respellings = new Map<UseLeaf, Respelling>();

  constructor(tree: RustTree, layout: RustLayout, access: RustAccess, move: Move) {
    this.#tree = tree;
    this.#layout = layout;
    this.#access = access;
    this.#move = move;
  }

  /** A `use` of a module in its new parent would clash with the `mod` item. */
  #isSuperseded(leaf: UseLeaf): boolean {
    const target = this.#tree.targetOf(leaf);
    const isOwnName =
      target && !leaf.isGlob && (leaf.alias ?? this.#layout.nameOf(target)) === this.#layout.nameOf(target);
    return (
      isOwnName === true &&
      this.#layout.isReparented(target) &&
      this.#layout.parentOf(target) === leaf.module &&
      !ancestorOf(leaf.statement, "block")
    );
  }

  /** Whether a `use` of a renamed module binds the new name. Otherwise it keeps the old one, with `as`. */
  #takesNewName(leaf: UseLeaf): boolean {
    const target = this.#tree.targetOf(leaf);
    if (!target || leaf.alias !== undefined || localName(leaf) !== target.name) return false;
    const isFree = !holdsWord(leaf.module.source?.text ?? "", this.#layout.nameOf(target));
    return this.#isSuperseded(leaf) || (isFree && visibilityOf(leaf.statement) === "");
  }

  #nameAfter({ via, module, leaf }: PathStep, written: string): string {
    return module && (via === "child" || (leaf && this.#takesNewName(leaf))) && this.#layout.places.has(module)
      ? this.#layout.nameOf(module)
      : written;
  }

  #pathTo(target: RustModule, site: RustModule, first: string, isUse: boolean): string[] {
    const [lineage, own] = [this.#layout.lineage(target), this.#layout.lineage(site)];
    const below = (top: RustModule | undefined): string[] =>
      lineage
        .slice(0, top && lineage.indexOf(top))
        .map((each) => this.#layout.nameOf(each))
        .reverse();
    if (lineage.at(-1) !== own.at(-1) || first.endsWith("crate")) return [first, ...below(lineage.at(-1))];
    if (lineage.includes(site) && first !== "super")
      return [...(isUse || first === "self" || target === site ? ["self"] : []), ...below(site)];
    return first === "super" && own[1]?.parent && lineage.includes(own[1])
      ? ["super", ...below(own[1])]
      : ["crate", ...below(lineage.at(-1))];
  }

  #respell(site: RustModule, names: readonly PathName[], steps: readonly PathStep[], isUse: boolean): Respelling {
    const layout = this.#layout;
    let last = steps.findLastIndex(({ via, module, owner }) =>
      via === "super" ? layout.isReparented(owner) : via === "child" && module && layout.isReparented(module),
    );
    while (last >= 0 && steps[last + 1]?.via === "super") last++;
    const target = steps[last]?.module;
    const place = { module: site, node: names[0] as PathName };
    for (const [index, step] of steps.entries()) {
      if (step.leaf) (index <= last ? this.#bypassed : this.#needed).add(step.leaf);
      if (index > last) this.#access.needStep(step, place, names[index]?.text ?? "");
      this.#access.needFields(step, place);
    }
    const root = steps[0]?.via === "root" ? names[0]?.text : undefined;
    const isOutside = target && layout.lineage(target).at(-1) !== layout.lineage(site).at(-1);
    if (isOutside && root === undefined)
      throw cannotMove(
        `${placeOf(site.source as ParsedSource, place.node.start)} reaches the module through an import from another crate`,
        "Write its whole path there first",
      );
    for (const module of target ? layout.lineage(target) : []) this.#access.needModule(module, place);
    const rest = names
      .map(({ text }, index) => (steps[index] ? this.#nameAfter(steps[index], text) : text))
      .slice(last + 1);
    return { last, head: target ? this.#pathTo(target, site, names[0]?.text ?? "", isUse) : [], rest };
  }

  /** `skipped` names stand in the groups around, and stay. */
  #editsFor(names: readonly PathName[], { last, head, rest }: Respelling, skipped = 0): TextEdit[] {
    const renamed = names
      .slice(last + 1)
      .flatMap((name, index) => (rest[index] === name.text ? [] : [replacing(name, rest[index] ?? "")]));
    return last < 0
      ? renamed
      : [
          replacing({ start: names[skipped]?.start ?? 0, end: names[last]?.end ?? 0 }, head.slice(skipped).join("::")),
          ...renamed,
        ];
  }

  code(source: ParsedSource): void {
    for (const { node, names, isModule } of quotedPaths(source)) {
      const site = this.#tree.moduleAt(source, node);
      const steps = this.#tree.resolve(site, names, isModule);
      for (const edit of this.#editsFor(names, this.#respell(site, names, steps, false)))
        this.#move.edit(source.path, edit);
    }
    for (const names of this.#tree.paths(source)) {
      const [first, final] = [names[0], names.at(-1)] as [SyntaxNode, SyntaxNode];
      if (ancestorOf(first, "visibility_modifier")) continue;
      const site = this.#tree.moduleAt(source, first);
      const endsOpen =
        first.parent?.kind === "token_tree" && (final.next?.text === "::" || first.previous?.text === "use");
      const steps = this.#tree.resolve(site, names, endsOpen);
      const group = endsOpen && final.next?.next ? tokensOf(final.next.next) : [];
      if (
        group.some(({ text }) =>
          [steps.at(-1)?.module?.children.get(text)].some((child) => child && this.#layout.places.has(child)),
        )
      )
        throw cannotMove(
          `${placeOf(source, first.start)} imports the module inside a macro`,
          "Give it a use of its own there first",
        );
      for (const edit of this.#editsFor(names, this.#respell(site, names, steps, false)))
        this.#move.edit(source.path, edit);
    }
  }

  readUses(module: RustModule): void {
    for (const leaf of module.uses) {
      const [names, steps] = [leaf.levels.flat(), this.#tree.stepsOf(leaf)];
      const target = this.#tree.targetOf(leaf);
      // After `mod parse; pub use parse::parse;` one name is a module and a function.
      const final = steps[names.length - 1];
      const isAlsoValue =
        !leaf.isGlob &&
        final?.via === "child" &&
        final.owner.uses.some(
          (other) => other !== leaf && localName(other) === target?.name && !this.#tree.targetOf(other),
        );
      if (
        isAlsoValue &&
        target &&
        this.#layout.places.has(target) &&
        module.source?.text.includes(`${localName(leaf)}::`)
      )
        throw cannotMove(
          `${placeOf(module.source, leaf.node.start)} imports a module and a value by one name`,
          "Import the module there by another path first",
        );
      this.#respellings.set(leaf, this.#respell(module, names, isAlsoValue ? steps.slice(0, -1) : steps, true));
      if (leaf.isGlob && target) this.#access.needGlob(target, { module, node: leaf.node });
    }
  }

  /** Gives no edits if the whole of it goes. */
  #pruned(node: SyntaxNode, gone: readonly UseLeaf[]): TextEdit[] | undefined {
    const list = node.kind === "use_list" ? node : childOf(node, "use_list");
    if (!list) return gone.some((leaf) => leaf.node === node) ? undefined : [];
    const inner = new Map(partsOf(list).map((item) => [item, this.#pruned(item, gone)]));
    if (inner.size > 0 && [...inner.values()].every((edits) => !edits)) return undefined;
    return [
      ...removingItems([...inner.keys()], (item) => !inner.get(item)),
      ...[...inner.values()].flatMap((edits) => edits ?? []),
    ];
  }

  #isUnused(leaf: UseLeaf): boolean {
    const { module, statement, isGlob } = leaf;
    // A module in another file may take the name through `use super::*`.
    const isHandedDown = [...module.children.values()].some(
      ({ source, body }) => source !== module.source && body?.text.includes("super::"),
    );
    return (
      this.#bypassed.has(leaf) && !this.#needed.has(leaf) && !isGlob && visibilityOf(statement) === "" && !isHandedDown
    );
  }

  writeUses(module: RustModule): void {
    const { path, text } = module.source as ParsedSource;
    for (const [statement, leaves] of Map.groupBy(module.uses, (leaf) => leaf.statement)) {
      const gone = leaves.filter((leaf) => this.#isSuperseded(leaf) || this.#isUnused(leaf));
      const edits: TextEdit[] = [];
      const apart = new Map<string, string[]>();
      for (const leaf of leaves) {
        const [names, respelling] = [leaf.levels.flat(), this.#respellings.get(leaf) as Respelling];
        const { last, head, rest } = respelling;
        const target = this.#tree.targetOf(leaf);
        if (target && this.#isSuperseded(leaf) && visibilityOf(leaf.statement) !== "")
          this.#layout.visibilities.set(target, visibilityOf(leaf.statement));
        if (gone.includes(leaf)) continue;
        const keepsName =
          !leaf.isGlob &&
          leaf.alias === undefined &&
          [...head, ...rest].at(-1) !== localName(leaf) &&
          !this.#takesNewName(leaf);
        const level = leaf.levels.findIndex((_, index) => leaf.levels.slice(0, index + 1).flat().length > last);
        const outer = leaf.levels.slice(0, level).flat();
        if (last < 0 || (outer.length < head.length && outer.every((name, index) => name.text === head[index]))) {
          edits.push(
            ...this.#editsFor(names, respelling, outer.length),
            ...(keepsName ? [inserting(leaf.node.end, ` as ${localName(leaf)}`)] : []),
          );
          continue;
        }
        const alias = leaf.alias ?? (keepsName ? localName(leaf) : undefined);
        const item = [...rest, ...(leaf.isGlob ? ["*"] : [])].join("::") || "self";
        apart.getOrInsert(head.join("::"), []).push(alias === undefined ? item : `${item} as ${alias}`);
        gone.push(leaf);
      }
      const opening = text.slice(statement.start, childOf(statement, "use")?.end);
      const attributes = leadOf(statement).filter(({ kind }) => kind === "attribute_item");
      const added = [...apart].map(
        ([head, items]) =>
          `${opening} ${head}${items.length > 1 ? `::{${items.join(", ")}}` : `::${items[0]}`.replace(/^::self\b/, "")};`,
      );
      const lines = added.flatMap((line) => [...attributes.map((each) => each.text), line]);
      const pruning = gone.length > 0 ? this.#pruned(partsOf(statement).at(-1) ?? statement, gone) : [];
      const whole = { start: (attributes[0] ?? statement).start, end: statement.end };
      if (pruning) edits.push(...pruning, ...(lines.length > 0 ? [linesAfter(text, statement, lines)] : []));
      else
        edits.push(
          lines.length > 0
            ? replacing(whole, lines.join(`\n${indentAt(text, statement.start)}`))
            : removing(text, whole),
        );
      for (const edit of edits) this.#move.edit(path, edit);
    }
  }
}

/** A path that is put together, and does not start at a folder that Cargo names. */
const COMPUTED_INCLUDE = /\binclude(?:_str|_bytes)?!\s*\(\s*concat!\s*\(\s*"/g;

/** `#[path = "a.rs"]` and `include_str!("a.txt")` start at their own file's folder. */
function moveFilePaths({ path, root, text }: ParsedSource, move: Move): void {
  for (const { index: at } of move.leavesFolder(path) ? text.matchAll(COMPUTED_INCLUDE) : [])
    move.checks.push({ path, at, reason: TIED_TO_PLACE });
  for (const content of descendants(root, "string_content")) {
    const holder = content.parent?.parent;
    const word = holder?.kind === "attribute" ? childOf(holder, "identifier") : holder?.previous?.previous;
    if (!/^(?:path|include|include_str|include_bytes)$/.test(word?.text ?? "") || content.text.startsWith("/"))
      continue;
    if (word?.text === "path" && holder?.kind !== "attribute") continue;
    const [target, folder] = [
      move.pathAfter(joinPath(directoryOf(path), content.text)),
      directoryOf(move.pathAfter(path)),
    ];
    if (joinPath(folder, content.text) === target) move.settle(path, content);
    else move.edit(path, replacing(content, relativePath(folder, target)));
  }
}

/** Examples in doc comments are compiled, and links in them are checked. */
function moveDocPaths(
  sources: readonly ParsedSource[],
  layout: RustLayout,
  crates: readonly string[],
  move: Move,
): void {
  const moved = [...layout.places.keys()].filter(({ source }) => source);
  for (const module of moved) {
    const old = [...selfAndAbove(module)]
      .map(({ name }) => name)
      .reverse()
      .slice(1)
      .join("::");
    const now = layout
      .lineage(module)
      .map((each) => layout.nameOf(each))
      .reverse()
      .slice(1)
      .join("::");
    for (const { path, root } of sources) {
      for (const crate of crates) {
        for (const comment of root.text.includes(`${crate}::${old}`) ? commentsOf(root) : []) {
          for (const at of wordOffsets(comment.text, `${crate}::${old}`)) {
            const span = {
              start: comment.start + at + crate.length + 2,
              end: comment.start + at + crate.length + 2 + old.length,
            };
            if (!move.isSettled(path, span)) move.edit(path, replacing(span, now));
          }
        }
      }
    }
  }
}

/** Where Cargo finds a crate unasked, from its package's folder. The group, if there is one, says of what kind. */
const FOUND_CRATE = /^(?:src\/(?:lib|main)\.rs|(src\/bin|tests|examples|benches)\/[^/]+(?:\.rs|\/main\.rs))$/;

/** Whether Cargo finds a crate at the first path, and none of its kind at the second. */
function isLostCrate(from: string, to: string): boolean {
  const [before, after] = [from, to].map((path) => FOUND_CRATE.exec(path)).map((found) => found?.[1] ?? found?.[0]);
  return before !== undefined && before !== after;
}

async function moveFiles(project: MoveProject, move: Move): Promise<void> {
  const { files, paths } = project;
  const packageOf = (path: string): string | undefined =>
    directoriesAbove(path).find((folder) => files.has(joinPath(folder, "Cargo.toml")));
  const moved = paths.filter(
    (path) => move.files.has(path) && !move.files.has(joinPath(packageOf(path) ?? "", "Cargo.toml")),
  );
  const system = cargoModules(files);
  const packages = new Set(moved.map(packageOf));
  const crates = [...new Set(moved.flatMap((path) => crateNameOf(files, path)))];
  for (const path of moved.length > 0 ? project.holding(crates) : []) packages.add(packageOf(path));
  // A file that declares no module, imports nothing and holds none of the names cannot be affected.
  const names = new Set(
    moved.flatMap((path) => [nameOf(modulePath(path)), ...modulePath(move.pathAfter(path)).split("/")]),
  );
  const related = [
    ...project.holding(["mod ", "use ", "pub(", ...[...names].map((name) => `${name}::`)]),
    ...paths.filter((path) => names.has(nameOf(modulePath(path)))),
  ];
  const sources = await project.parse([...moved, ...related.filter((path) => packages.has(packageOf(path)))]);
  for (const source of await project.parse([
    ...move.files.keys(),
    ...project.holding([...move.files.keys()].map(nameOf)),
  ]))
    moveFilePaths(source, move);
  if (moved.length === 0) return;

  const tree = new RustTree(sources, system);
  const root = moved.find(
    (path) =>
      ["lib.rs", "main.rs"].includes(nameOf(path)) && !tree.files.get(path)?.parent && move.folderAfter(path) === path,
  );
  if (root !== undefined)
    throw cannotMove(
      `${formatPath(root)} is the root of a crate`,
      'Move it with "@@ move DEST" in kerf write, and name it in Cargo.toml',
    );
  const inPackage = (path: string): string => relativePath(packageOf(path) ?? "", path);
  const lost = moved.find(
    (path) =>
      packageOf(path) !== undefined &&
      move.folderAfter(path) !== path &&
      !tree.files.get(path)?.parent &&
      isLostCrate(inPackage(path), inPackage(move.pathAfter(path))),
  );
  if (lost !== undefined)
    throw cannotMove(
      `${formatPath(lost)} is the root of a crate, which Cargo would no longer find`,
      "Move the folder by hand, and name the new path in Cargo.toml",
    );
  const layout = new RustLayout(tree, move);
  const access = new RustAccess(tree, layout, move);
  const rewriter = new RustPaths(tree, layout, access, move);
  const inside = sources.filter(({ path }) =>
    layout.lineage(tree.files.get(path) as RustModule).some((each) => layout.places.has(each)),
  );
  for (const source of inside) access.widenOffers(source);
  const words = [...layout.places.keys()].map(({ name }) => name);
  for (const source of sources)
    if (inside.includes(source) || words.some((word) => source.text.includes(word))) rewriter.code(source);
  for (const module of tree.modules) rewriter.readUses(module);
  for (const module of tree.modules) rewriter.writeUses(module);
  for (const source of inside) await access.needMembers(project, source);
  access.finish();
  layout.declareAll();
  moveDocPaths(sources, layout, ["crate", ...crates], move);
}

export const rustMover: Mover = { companions, moveFiles };
