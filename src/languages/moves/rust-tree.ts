/** Rust: the tree of modules, and what a path means in it. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import type { ModuleSystem } from "../modules/system.ts";
import type { ParsedSource } from "./move.ts";
import { ancestorOf, childOf, descendants, holds, isComment, partsOf, tokensOf } from "./nodes.ts";

export interface RustModule {
  name: string;
  parent?: RustModule;
  /** The file that holds its items. Absent for a module that the move has to create. */
  source?: ParsedSource;
  body?: SyntaxNode;
  /** Its `mod` items, of which there are several under `#[cfg]`. Inside a macro, the name alone. */
  declarations: { source: ParsedSource; node: SyntaxNode }[];
  children: Map<string, RustModule>;
  uses: UseLeaf[];
}

/** One path of a `use`, with the groups around it flattened. */
export interface UseLeaf {
  module: RustModule;
  statement: SyntaxNode;
  /** The item of the innermost group. */
  node: SyntaxNode;
  /** The names that each group adds, outermost first. */
  levels: SyntaxNode[][];
  alias?: string;
  isGlob: boolean;
}

/** One name of a path: a token, or a part of a string. */
export type PathName = Pick<SyntaxNode, "text" | "start" | "end" | "tree">;

/** What one name of a path means. */
export interface PathStep {
  via: "root" | "self" | "super" | "child" | "use" | "item";
  /** Absent for anything that is no module of the project. */
  module?: RustModule;
  /** The module that declares the name. */
  owner: RustModule;
  /** The declaration, which has the visibility. */
  node?: SyntaxNode;
  leaf?: UseLeaf;
}

const PATH_NAMES = ["identifier", "type_identifier", "crate", "self", "super"];
export const RUST_ITEMS = [
  "function_item",
  "struct_item",
  "enum_item",
  "union_item",
  "trait_item",
  "type_item",
  "const_item",
  "static_item",
];

function isPathName(token: SyntaxNode | undefined): token is SyntaxNode {
  return token !== undefined && (PATH_NAMES.includes(token.kind) || token.text === "$crate");
}

export function rustName(node: SyntaxNode): string {
  return (childOf(node, "identifier", "type_identifier", "field_identifier") ?? node).text.replace(/^r#/, "");
}

/** The attributes and comments right above an item, from the first. */
export function leadOf(item: SyntaxNode): SyntaxNode[] {
  const { previous, tree } = item;
  const isLead =
    previous && (previous.kind === "attribute_item" || (isComment(previous) && !/^\/[/*]!/.test(previous.text)));
  const startsLine =
    previous && /(?:^|\n)[ \t]*$/.test(tree.source.slice(Math.max(0, previous.start - 200), previous.start));
  const isApart = previous && isComment(previous) && /\n\s*\n/.test(tree.source.slice(previous.end - 1, item.start));
  return isLead && startsLine && !isApart ? [...leadOf(previous), previous] : [];
}

export function attributeOf(item: SyntaxNode, name: string): SyntaxNode | undefined {
  return leadOf(item).find((each) => childOf(childOf(each, "attribute"), "identifier")?.text === name);
}

function leavesOf(node: SyntaxNode, levels: SyntaxNode[][]): Omit<UseLeaf, "module" | "statement">[] {
  const list = node.kind === "use_list" ? node : childOf(node, "use_list");
  const alias = node.kind === "use_as_clause" ? partsOf(node).at(-1) : undefined;
  const names = tokensOf(node).filter(
    (token) => isPathName(token) && token !== alias && token.start < (list?.start ?? Infinity),
  );
  if (list) return partsOf(list).flatMap((item) => leavesOf(item, [...levels, names]));
  const own =
    levels.length > 0 && names.length === 1 && names[0]?.kind === "self" && levels.flat().length > 0 ? [] : names;
  return [{ node, levels: [...levels, own], alias: alias?.text, isGlob: node.kind === "use_wildcard" }];
}

export function localName({ levels, alias, isGlob }: UseLeaf): string | undefined {
  return isGlob ? undefined : (alias ?? levels.flat().at(-1)?.text);
}

/** The paths that attributes hold as strings: `#[serde(default = "config::port", with = "dates")]`. */
export function quotedPaths({ root }: ParsedSource): { node: SyntaxNode; names: PathName[]; isModule: boolean }[] {
  return descendants(root, "string_content").flatMap((node) => {
    const { parent, text, start, tree } = node;
    const key =
      parent?.parent?.kind === "token_tree" && parent.previous?.text === "="
        ? parent.previous.previous?.text
        : undefined;
    const isPath = key === "with" ? /^\w+(?:::\w+)*$/.test(text) : /^\w+(?:::\w+)+$/.test(text);
    if (key === undefined || /^(?:rename|alias|doc|name|target)/.test(key) || !isPath || !ancestorOf(node, "attribute"))
      return [];
    const names = Array.from(text.matchAll(/\w+/g), ({ 0: name, index }) => ({
      text: name,
      start: start + index,
      end: start + index + name.length,
      tree,
    }));
    return [{ node, names, isModule: key === "with" }];
  });
}

export function* selfAndAbove(module: RustModule | undefined): Generator<RustModule> {
  for (let each = module; each; each = each.parent) yield each;
}

export class RustTree {
  /** By file. */
  readonly files = new Map<string, RustModule>();
  readonly #inline = new Map<SyntaxNode, RustModule>();
  readonly #system: ModuleSystem;
  readonly #resolving = new Set<UseLeaf>();
  readonly #targets = new Map<UseLeaf, PathStep[]>();

  constructor(sources: readonly ParsedSource[], system: ModuleSystem) {
    this.#system = system;
    for (const source of sources)
      this.files.set(source.path, {
        name: "",
        source,
        body: source.root,
        declarations: [],
        children: new Map(),
        uses: [],
      });
    for (const source of sources) this.#read(source);
  }

  get modules(): RustModule[] {
    return [...this.files.values(), ...this.#inline.values()];
  }

  /** The module that a node stands in. */
  moduleAt(source: ParsedSource, node: SyntaxNode): RustModule {
    const around = ancestorOf(node, "mod_item");
    const inline = around && this.#inline.get(around);
    if (around && !(inline?.body && holds(inline.body, node))) return this.moduleAt(source, around);
    return inline ?? (this.files.get(source.path) as RustModule);
  }

  #fileOf(specifier: string, from: string): RustModule | undefined {
    const found = this.#system.resolve(specifier, from);
    return typeof found === "object" && "file" in found ? this.files.get(found.file) : undefined;
  }

  #read(source: ParsedSource): void {
    // `cfg_if! { mod unix; }`
    const inMacros = descendants(source.root, "identifier").filter(
      ({ parent, previous, next }) => parent?.kind === "token_tree" && previous?.text === "mod" && next?.text === ";",
    );
    for (const node of [...descendants(source.root, "mod_item"), ...inMacros]) {
      const [parent, name, body] = [this.moduleAt(source, node), rustName(node), childOf(node, "declaration_list")];
      const inline = [...selfAndAbove(parent)].filter((each) => each.source === source && each.body !== source.root);
      const placed = attributeOf(node, "path");
      const specifier = placed
        ? `path ${descendants(placed, "string_content")[0]?.text}`
        : `mod ${[...inline.map((each) => each.name).reverse(), name].join(".")}`;
      const module: RustModule | undefined = body
        ? { name, source, body, declarations: [], children: new Map(), uses: [] }
        : this.#fileOf(specifier, source.path);
      if (!module || [...selfAndAbove(parent)].includes(module)) continue;
      if (body) this.#inline.set(node, module);
      Object.assign(module, { name, parent: module.parent ?? parent });
      module.declarations.push({ source, node });
      parent.children.getOrInsert(name, module);
    }
    for (const statement of descendants(source.root, "use_declaration")) {
      const [module, argument] = [this.moduleAt(source, statement), partsOf(statement).at(-1)];
      for (const leaf of argument ? leavesOf(argument, []) : []) module.uses.push({ ...leaf, module, statement });
    }
  }

  /** Each path of several names outside `use`, those among a macro's tokens too. */
  paths({ root }: ParsedSource): SyntaxNode[][] {
    const tokens = tokensOf(root);
    const paths: SyntaxNode[][] = [];
    for (const [index, token] of tokens.entries()) {
      if (!isPathName(token)) continue;
      const follows = tokens[index - 1]?.text === "::";
      if (!follows) paths.push([token]);
      else if (paths.at(-1)?.at(-1) === tokens[index - 2]) paths.at(-1)?.push(token);
    }
    return paths.filter(([first, second]) => first && second && !ancestorOf(first, "use_declaration"));
  }

  /** A step for each name, as far as they are known. */
  resolve(from: RustModule, names: readonly PathName[], isUse: boolean): PathStep[] {
    const steps: PathStep[] = [];
    for (const [index, name] of names.entries()) {
      const holder = index === 0 ? from : steps.at(-1)?.module;
      const isModule = isUse || index < names.length - 1;
      const step =
        holder && (this.#step(holder, name, isModule) ?? (index === 0 ? this.#start(from, name.text) : undefined));
      if (!step) break;
      steps.push(step);
    }
    return steps;
  }

  stepsOf(leaf: UseLeaf): PathStep[] {
    if (this.#resolving.has(leaf)) return [];
    const known = this.#targets.get(leaf);
    if (known) return known;
    this.#resolving.add(leaf);
    const steps = this.resolve(leaf.module, leaf.levels.flat(), true);
    this.#resolving.delete(leaf);
    if (this.#resolving.size === 0) this.#targets.set(leaf, steps);
    return steps;
  }

  /** The module that a `use` names, if it names one. */
  targetOf(leaf: UseLeaf): RustModule | undefined {
    return this.stepsOf(leaf)[leaf.levels.flat().length - 1]?.module;
  }

  /** A crate, or in the 2015 edition a module of the root. */
  #start(from: RustModule, name: string): PathStep | undefined {
    const root = [...selfAndAbove(from)].at(-1) ?? from;
    const module =
      name === "crate" || name === "$crate"
        ? (this.#fileOf("crate", root.source?.path ?? "") ?? root)
        : this.#fileOf(name, from.source?.path ?? "");
    if (!module?.parent) return module && { via: "root", module, owner: module };
    return { via: "child", module, owner: module.parent, node: module.declarations[0]?.node };
  }

  #step(holder: RustModule, name: PathName, isModule: boolean, seen = new Set<RustModule>()): PathStep | undefined {
    if (name.text === "self") return { via: "self", module: holder, owner: holder };
    if (name.text === "super") return holder.parent && { via: "super", module: holder.parent, owner: holder };
    if (seen.has(holder) || name.text.endsWith("crate")) return undefined;
    seen.add(holder);
    const inScope = holder.uses.filter((leaf) => {
      const block = ancestorOf(leaf.statement, "block");
      return !this.#resolving.has(leaf) && (!block || (block.tree === name.tree && holds(block, name)));
    });
    const child = isModule ? holder.children.get(name.text.replace(/^r#/, "")) : undefined;
    if (child) return { via: "child", module: child, owner: holder, node: child.declarations[0]?.node };
    const leaves = inScope.filter((leaf) => localName(leaf) === name.text);
    const leaf =
      leaves.findLast((each) => (this.targetOf(each) !== undefined) === isModule) ?? (isModule ? leaves[0] : undefined);
    if (leaf) return { via: "use", module: this.targetOf(leaf), owner: holder, node: leaf.statement, leaf };
    const item = partsOf(holder.body).find((each) => RUST_ITEMS.includes(each.kind) && rustName(each) === name.text);
    if (item) return { via: "item", owner: holder, node: item };
    for (const glob of inScope.filter(({ isGlob }) => isGlob)) {
      const target = this.targetOf(glob);
      const step = target && this.#step(target, name, isModule, seen);
      const isHidden =
        step?.node && !childOf(step.node, "visibility_modifier") && ![...selfAndAbove(holder)].includes(step.owner);
      if (step && !isHidden) return step;
    }
    return undefined;
  }
}
