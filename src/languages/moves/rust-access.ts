/**
 * Rust: keeps within reach what a moved module uses and offers.
 *
 * What was shared with some modules is shared with the crate where it has to be. What was private stays so, and the move
 * is refused.
 */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { wordsIn } from "../../text/words.ts";
import { cannotReach, placeOf, type Move, type MoveProject, type ParsedSource } from "./move.ts";
import { ancestorOf, childOf, descendants, partsOf, replacing, tokensOf } from "./nodes.ts";
import { visibilityOf, WIDENED, type RustLayout } from "./rust-layout.ts";
import { RUST_ITEMS, rustName, selfAndAbove, type PathStep, type RustModule, type RustTree } from "./rust-tree.ts";

/** Where a name is used. */
export interface RustSite {
  module: RustModule;
  node: Pick<SyntaxNode, "start">;
}

export class RustAccess {
  readonly #tree: RustTree;
  readonly #layout: RustLayout;
  readonly #move: Move;
  readonly #problems: string[] = [];

  constructor(tree: RustTree, layout: RustLayout, move: Move) {
    this.#tree = tree;
    this.#layout = layout;
    this.#move = move;
  }

  /** Whether code in `user` may name what `owner` declares with this visibility. */
  #reaches(
    visibility: string,
    owner: RustModule,
    user: RustModule,
    lineage: (module: RustModule) => RustModule[],
  ): boolean {
    if (visibility === "pub") return true;
    const above = lineage(owner);
    const scope = ["", "pub(self)"].includes(visibility)
      ? owner
      : visibility === "pub(super)"
        ? above[1]
        : above.at(-1);
    return scope !== undefined && lineage(user).includes(scope);
  }

  #isLost(visibility: string, owner: RustModule, user: RustModule): boolean {
    const after = (module: RustModule): RustModule[] => this.#layout.lineage(module);
    return (
      this.#reaches(visibility, owner, user, (module) => [...selfAndAbove(module)]) &&
      !this.#reaches(visibility, owner, user, after)
    );
  }

  #refuse({ module, node }: RustSite, name: string): void {
    if (module.source) this.#problems.push(`${placeOf(module.source, node.start)}: ${name}`);
  }

  /** A module that a path names after the move. */
  needModule(module: RustModule, site: RustSite): void {
    const layout = this.#layout;
    const parent = layout.parentOf(module);
    const node = module.declarations[0]?.node;
    if (!parent || (node && node.kind !== "mod_item")) return;
    const visibility = layout.visibilities.get(module) ?? visibilityOf(node);
    if (this.#reaches(visibility, parent, site.module, (each) => layout.lineage(each))) return;
    if (layout.lineage(site.module).at(-1) === layout.lineage(module).at(-1))
      layout.visibilities.set(module, "pub(crate)");
    else this.#refuse(site, layout.nameOf(module));
  }

  needItem(node: SyntaxNode, owner: RustModule, site: RustSite, name = rustName(node)): void {
    const modifier = childOf(node, "visibility_modifier");
    if (!this.#isLost(modifier?.text ?? "", owner, site.module)) return;
    if (modifier && owner.source) this.#move.edit(owner.source.path, replacing(modifier, "pub(crate)"), WIDENED);
    else this.#refuse(site, name);
  }

  needStep({ via, module, node, owner }: PathStep, site: RustSite, name: string): void {
    if (via === "child" && module) this.needModule(module, site);
    else if (node) this.needItem(node, owner, site, name);
  }

  /** A glob also brings traits into scope, which are used without being named, so all that it gave must stay. */
  needGlob(target: RustModule, site: RustSite): void {
    const words = new Set(wordsIn(site.module.body?.text ?? ""));
    for (const item of partsOf(target.body)) {
      const isNamed = words.has(rustName(item));
      if (item.kind === "use_declaration") this.needItem(item, target, site, item.text.replace(/\s+/g, " "));
      else if (item.kind === "trait_item" || (RUST_ITEMS.includes(item.kind) && isNamed))
        this.needItem(item, target, site);
    }
  }

  /** `pub(super)` and `pub(in a)` in what moves. A value can carry a type out of reach without naming it, so all are widened. */
  widenOffers(source: ParsedSource): void {
    for (const modifier of descendants(source.root, "visibility_modifier")) {
      const owner = this.#tree.moduleAt(source, modifier);
      const names = tokensOf(modifier).filter(({ isNamed }) => isNamed);
      const scope = names.length > 0 ? this.#tree.resolve(owner, names, true).at(-1)?.module : undefined;
      const declared = [...owner.children.values()].find(
        ({ declarations }) => declarations[0]?.node === modifier.parent,
      );
      const lineage = this.#layout.lineage(declared ?? owner);
      if (!scope?.parent && names[0]?.text !== "super") continue;
      const isSame =
        names[0]?.text === "self" || (modifier.text === "pub(super)" && lineage[declared ? 2 : 1] === scope);
      const isMoved = lineage.some((each) => this.#layout.places.has(each));
      if (isSame || !isMoved) continue;
      if (declared) this.#layout.visibilities.set(declared, "pub(crate)");
      else this.#move.edit(source.path, replacing(modifier, "pub(crate)"), WIDENED);
    }
  }

  /** Fields and methods are reached through values, which only the graph can follow. */
  async needMembers({ graph }: MoveProject, source: ParsedSource): Promise<void> {
    const user = this.#tree.files.get(source.path);
    if (!user) return;
    const members = [...this.#tree.files.values()].flatMap(({ source: other }) =>
      (other ? descendants(other.root, "field_declaration", "function_item", "const_item") : []).flatMap((node) => {
        const holder = node.parent?.parent;
        const isMember =
          node.kind === "field_declaration"
            ? holder?.kind === "struct_item"
            : holder?.kind === "impl_item" && !childOf(holder, "for");
        const owner = other && isMember && !ancestorOf(node, "block") ? this.#tree.moduleAt(other, node) : undefined;
        return owner && this.#isLost(visibilityOf(node), owner, user) ? [{ node, owner }] : [];
      }),
    );
    const byName = Map.groupBy(members, ({ node }) => rustName(node));
    const bound = new Map(
      (byName.size > 0 ? await graph.namesIn(source.path, { start: 0, end: source.text.length }) : []).map((name) => [
        name.at,
        name,
      ]),
    );
    for (const token of tokensOf(source.root).filter(({ text }) => byName.has(text))) {
      const { symbols = [], unbound = token.previous?.text === ".", usage } = bound.get(token.start) ?? {};
      for (const { node, owner } of usage === "definition" ? [] : (byName.get(token.text) ?? [])) {
        const isMeant = symbols.some(
          ({ file, definition }) =>
            file === owner.source?.path &&
            (!definition || (definition.start < node.end && node.start < definition.end)),
        );
        const isCall = usage === "call" || token.next?.text.startsWith("(") === true;
        if (isMeant || (unbound && isCall === (node.kind === "function_item")))
          this.needItem(node, owner, { module: user, node: token });
      }
    }
  }

  /** The fields of `struct Id(u32)` have no names, so naming the type stands for using them. */
  needFields({ node, owner }: PathStep, site: RustSite): void {
    const fields = node && childOf(node, "ordered_field_declaration_list");
    const isPrivate = partsOf(fields).some(
      (field) => !/visibility|attribute/.test(field.kind) && field.previous?.kind !== "visibility_modifier",
    );
    if (!node || !isPrivate || !this.#isLost("", owner, site.module) || !site.module.body) return;
    const isUsed = tokensOf(site.module.body).some(
      ({ text, kind, previous, next }) =>
        (text === rustName(node) && next?.text.startsWith("(")) ||
        (kind === "integer_literal" && previous?.text === "."),
    );
    if (isUsed) this.#refuse(site, `the fields of ${rustName(node)}`);
  }

  finish(): void {
    if (this.#problems.length > 0)
      throw cannotReach(
        "are private to another module",
        "Make them pub(crate), or choose a place below that module",
        this.#problems,
      );
  }
}
