/** Rust: where each module stands after a move, and the `mod` items that put it there. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { formatPath } from "../../model/address.ts";
import { indentAt } from "../../text/offsets.ts";
import { editedText, sortedEdits } from "../../text/text-edits.ts";
import { isName } from "../../text/words.ts";
import { modulePath } from "../modules/cargo.ts";
import { directoryOf, joinPath, nameOf, relativePath } from "../modules/system.ts";
import { isReserved, language } from "../registry.ts";
import { cannotMove, placeOf, type Move } from "./move.ts";
import {
  childOf,
  descendants,
  inserting,
  isComment,
  linesAfter,
  linesBefore,
  partsOf,
  removing,
  replacing,
} from "./nodes.ts";
import {
  attributeOf,
  leadOf,
  localName,
  RUST_ITEMS,
  rustName,
  selfAndAbove,
  type RustModule,
  type RustTree,
} from "./rust-tree.ts";

export const WIDENED = "made more visible";
const BY_HAND = 'Move it with "@@ move DEST" in kerf write, and edit its mod item there';

export function visibilityOf(node: SyntaxNode | undefined): string {
  return childOf(node, "visibility_modifier")?.text ?? "";
}

export class RustLayout {
  /** The modules that get another parent or another name, and the new ones. */
  readonly places = new Map<RustModule, { parent: RustModule; name: string }>();
  /** For the `mod` items whose visibility changes. */
  readonly visibilities = new Map<RustModule, string>();
  readonly #tree: RustTree;
  readonly #move: Move;
  /** By the folder that holds each one's children. */
  readonly #folders = new Map<string, RustModule[]>();
  readonly #newFiles = new Map<RustModule, string>();

  constructor(tree: RustTree, move: Move) {
    this.#tree = tree;
    this.#move = move;
    for (const module of tree.modules) this.#folders.getOrInsert(this.#folderOf(module), []).push(module);
    for (const [path, module] of tree.files) this.#place(module, path, move.pathAfter(path));
    for (const module of this.places.keys()) if (module.source) this.#check(module);
  }

  parentOf(module: RustModule): RustModule | undefined {
    return this.places.get(module)?.parent ?? module.parent;
  }

  nameOf(module: RustModule): string {
    return this.places.get(module)?.name ?? module.name;
  }

  isReparented(module: RustModule): boolean {
    return this.parentOf(module) !== module.parent;
  }

  /** From the module itself up to its crate's root. */
  lineage(module: RustModule): RustModule[] {
    const parent = this.parentOf(module);
    return parent ? [module, ...this.lineage(parent)] : [module];
  }

  #folderOf(module: RustModule): string {
    const { parent, source, body, name } = module;
    if (parent && body !== source?.root) return joinPath(this.#folderOf(parent), name);
    const path = this.#move.pathAfter(source?.path ?? "");
    return parent ? modulePath(path) : directoryOf(path);
  }

  #holderOf(folder: string, root: RustModule, to: string): RustModule {
    const found = this.#folders.get(folder)?.find((each) => [...selfAndAbove(each)].at(-1) === root);
    if (found) return found;
    if (relativePath(this.#folderOf(root), folder).startsWith("..") || folder === "")
      throw cannotMove(`${formatPath(to)} lies outside the crate of ${formatPath(root.source?.path ?? "")}`, BY_HAND);
    const parent = this.#holderOf(directoryOf(folder), root, to);
    const module: RustModule = { name: nameOf(folder), parent, declarations: [], children: new Map(), uses: [] };
    const hasModFiles = [...this.#tree.files.keys()].some((path) => nameOf(path) === "mod.rs");
    this.#newFiles.set(module, hasModFiles ? `${folder}/mod.rs` : `${folder}.rs`);
    this.#folders.set(folder, [module]);
    this.#settle(module, parent, module.name, to);
    return module;
  }

  #settle(module: RustModule, parent: RustModule, name: string, to: string): void {
    if (!isName(name) || isReserved(name, language("rust")))
      throw cannotMove(`${JSON.stringify(name)} cannot be the name of a module`, "Choose another destination");
    const isTaken =
      (parent.children.get(name) ?? module) !== module ||
      parent.uses.some(
        (leaf) =>
          localName(leaf) === name &&
          this.#tree.targetOf(leaf) !== module &&
          (this.#tree.targetOf(leaf) || this.#tree.stepsOf(leaf).length < leaf.levels.flat().length),
      ) ||
      partsOf(parent.body).some(
        (item) => RUST_ITEMS.includes(item.kind) && item.kind !== "function_item" && rustName(item) === name,
      );
    if (isTaken)
      throw cannotMove(`the module that would hold ${formatPath(to)} has a "${name}" already`, "Choose another name");
    this.places.set(module, { parent, name });
  }

  #place(module: RustModule, from: string, to: string): void {
    const { parent, declarations } = module;
    if (!parent || declarations.some(({ node }) => attributeOf(node, "path"))) return;
    const [folder, name] = [directoryOf(modulePath(to)), nameOf(modulePath(to))];
    if (folder === this.#folderOf(parent) && name === module.name) return;
    if (from === to) throw cannotMove(`${formatPath(from)} would no longer be found by its mod item`, "Move it along");
    this.#settle(module, this.#holderOf(folder, [...selfAndAbove(module)].at(-1) ?? module, to), name, to);
  }

  #check(module: RustModule): void {
    const [first, second] = module.declarations;
    if (!first) return;
    const refuse = (problem: string): never => {
      throw cannotMove(
        `the module ${module.name}, declared at ${placeOf(first.source, first.node.start)}, ${problem}`,
        BY_HAND,
      );
    };
    if (second) refuse("is declared twice");
    if (!this.isReparented(module)) return;
    const above: RustModule[] = [];
    for (let each = this.parentOf(module); each; each = this.parentOf(each)) {
      if (each === module) refuse("would hold itself");
      above.push(each);
    }
    if (first.node.kind !== "mod_item") refuse("is declared by a macro");
    if (attributeOf(first.node, "macro_use")) refuse("gives its macros to the modules after it");
    const conditions = (modules: Iterable<RustModule>): string =>
      [
        ...new Set(
          [...modules].flatMap(({ declarations }) =>
            declarations.flatMap(({ node }) => attributeOf(node, "cfg")?.text ?? []),
          ),
        ),
      ]
        .sort()
        .join();
    if (conditions(selfAndAbove(module)) !== conditions([module, ...above]))
      refuse("would be compiled under another #[cfg]");
    const isOpen = (modules: Iterable<RustModule>): boolean =>
      [...modules].every((each) => !each.declarations[0] || visibilityOf(each.declarations[0].node) === "pub");
    const isLibrary = nameOf(above.at(-1)?.source?.path ?? "") === "lib.rs";
    const [wasPublic, isPublic] = [isLibrary && isOpen(selfAndAbove(module)), isLibrary && isOpen([module, ...above])];
    if (wasPublic && !isPublic) refuse("is public, and would lie in a private module");
    const isPassedOn = this.#tree.modules.some(({ uses }) =>
      uses.some(
        (leaf) => !leaf.isGlob && visibilityOf(leaf.statement) === "pub" && this.#tree.targetOf(leaf) === module,
      ),
    );
    if (isPublic && !wasPublic && !isPassedOn) this.visibilities.set(module, "pub(crate)");
    for (const each of above) if (wasPublic && !each.source) this.visibilities.set(each, "pub");
  }

  /** A `macro_rules!` holds from where it stands. Gives the offset in the new parent after which the `mod` item must come. */
  #macrosEnd(module: RustModule): number {
    const inside = this.#tree.modules.filter((each) => [...selfAndAbove(each)].includes(module));
    const invoked = new Set(
      inside
        .flatMap(({ body }) => (body ? descendants(body, "identifier") : []))
        .filter(({ next }) => next?.text === "!")
        .map(({ text }) => text),
    );
    const imported = new Set(inside.flatMap(({ uses }) => uses.map(localName)));
    const lineage = this.lineage(module);
    let end = 0;
    for (const owner of this.#tree.modules.filter((each) => !inside.includes(each))) {
      for (const definition of partsOf(owner.body).filter(
        (each) => each.kind === "macro_definition" && invoked.has(rustName(each)) && !imported.has(rustName(each)),
      )) {
        let [scope, node] = [owner, definition];
        while (scope.parent && scope.declarations[0] && attributeOf(scope.declarations[0].node, "macro_use"))
          [scope, node] = [scope.parent, scope.declarations[0].node];
        if (![...selfAndAbove(module)].includes(scope)) continue;
        const below = lineage[lineage.indexOf(scope) - 1];
        const stands = below && !this.places.has(below) ? below.declarations[0]?.node : undefined;
        if (!below || (stands && stands.start < node.start))
          throw cannotMove(
            `${module.name} uses the macro ${rustName(definition)}, which would not be in scope there`,
            "Import the macro by its path first",
          );
        if (!stands) end = Math.max(end, node.end);
      }
    }
    return end;
  }

  #declare(parent: RustModule, name: string, lines: string[], earliest: number): void {
    const { source, body } = parent;
    if (!source || !body) {
      const path = this.#newFiles.get(parent) ?? "";
      const isDocumented =
        this.visibilities.get(parent) === "pub" && this.lineage(parent).at(-1)?.source?.text.includes("missing_docs");
      const start = this.#move.created.get(path) ?? (isDocumented ? `//! Holds [\`${name}\`].\n\n` : "");
      return void this.#move.created.set(path, `${start}${lines.join("\n")}\n`);
    }
    const { path, text } = source;
    const items = partsOf(body).filter(({ kind }) => !kind.includes("attribute"));
    const others = items.filter(
      (item) => item.kind === "mod_item" && !childOf(item, "declaration_list") && item.end >= earliest,
    );
    const above = others.findLast((item) => rustName(item) < name) ?? items.find(({ end }) => end === earliest);
    const code = items.find(({ kind }) => !["use_declaration", "extern_crate_declaration"].includes(kind));
    const opening = items.findLast(({ start }) => start < (code?.start ?? Infinity));
    const first = others[0] ?? items[0];
    if (above) this.#move.edit(path, linesAfter(text, above, lines));
    else if (!others[0] && opening) this.#move.edit(path, linesAfter(text, opening, ["", ...lines]));
    else if (first)
      this.#move.edit(path, linesBefore(text, leadOf(first)[0] ?? first, others[0] ? lines : [...lines, ""]));
    else this.#move.edit(path, inserting(body === source.root ? text.length : body.end - 1, `\n${lines.join("\n")}\n`));
  }

  /** Comes last, as a path may have asked for a module to be more visible. */
  declareAll(): void {
    for (const module of new Set([...this.places.keys(), ...this.visibilities.keys()])) {
      const { source, node } = module.declarations[0] ?? {};
      const [parent, name] = [this.parentOf(module), this.nameOf(module)];
      const visibility = this.visibilities.get(module) ?? visibilityOf(node);
      const opening = `${visibility && `${visibility} `}mod `;
      if (!parent) continue;
      if (!source || !node) {
        const moved = [...this.places.keys()].filter((each) => each.source && this.lineage(each).includes(module));
        this.#declare(parent, name, [`${opening}${name};`], Math.max(0, ...moved.map((each) => this.#macrosEnd(each))));
        continue;
      }
      const identifier = childOf(node, "identifier") ?? node;
      const edits = [
        ...(name === module.name ? [] : [replacing(identifier, name)]),
        ...(visibility === visibilityOf(node)
          ? []
          : [replacing({ start: node.start, end: identifier.start }, opening)]),
      ];
      if (!this.isReparented(module)) {
        for (const edit of edits)
          this.#move.edit(source.path, edit, edit.start === node.start && edit.text === opening ? WIDENED : undefined);
        continue;
      }
      const trailing =
        node.next && isComment(node.next) && !source.text.slice(node.end, node.next.start).includes("\n")
          ? node.next
          : undefined;
      const span = {
        start: (leadOf(node)[0] ?? node).start,
        end: trailing ? trailing.start + trailing.text.trimEnd().length : node.end,
      };
      const lines = editedText(source.text, sortedEdits(edits), span).split(`\n${indentAt(source.text, node.start)}`);
      this.#move.edit(source.path, removing(source.text, span));
      this.#declare(parent, name, lines, this.#macrosEnd(module));
    }
  }
}
