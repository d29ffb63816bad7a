/** Python's import statements, read from the tree. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";
import { startOfLine } from "../../text/offsets.ts";
import { compareText } from "../../text/strings.ts";
import type { TextEdit } from "../../text/text-edits.ts";
import type { ParsedSource } from "./move.ts";
import {
  ancestorOf,
  appendingItems,
  childOf,
  descendants,
  inserting,
  linesAfter,
  partsOf,
  removing,
  removingItems,
  replacing,
} from "./nodes.ts";
import { withComments } from "./statements.ts";

/** `a.b as c` in `import a.b as c` and in `from x import b as c`. */
export interface PythonImportItem {
  node: SyntaxNode;
  nameNode: SyntaxNode;
  name: string;
  alias?: string;
}

export interface PythonImport {
  node: SyntaxNode;
  /** What follows `from`. */
  from?: { node: SyntaxNode; name: string };
  /** None for `import *`. */
  items: PythonImportItem[];
}

function dotted({ text }: SyntaxNode): string {
  return text.replace(/[\s\\]/g, "");
}

export function pythonImports(root: SyntaxNode): PythonImport[] {
  return descendants(root, "import_statement", "import_from_statement").map((node) => {
    const parts = partsOf(node).filter(({ kind }) => !["wildcard_import", "line_continuation"].includes(kind));
    const from = node.kind === "import_from_statement" ? parts.shift() : undefined;
    const items = parts.map((item) => {
      const [nameNode = item, alias] = item.kind === "aliased_import" ? partsOf(item) : [];
      return { node: item, nameNode, name: dotted(nameNode), alias: alias?.text };
    });
    return { node, from: from && { node: from, name: dotted(from) }, items };
  });
}

/** The text of `"..util"` in `import_module("..util", __package__)`, and of an absolute name there. */
export function loadedByName({ root }: ParsedSource): SyntaxNode[] {
  return descendants(root, "call").flatMap((call) => {
    const [callee, list] = partsOf(call);
    const [literal, anchor] = callee && /(?:^|\.)import_module$/.test(callee.text) ? partsOf(list) : [];
    const content = childOf(literal, "interpolation") ? undefined : childOf(literal, "string_content");
    return content && (!content.text.startsWith(".") || anchor?.text.endsWith("__package__")) ? [content] : [];
  });
}

/** The name that an item binds: `a` for `import a.b`. */
export function boundName({ name, alias }: Pick<PythonImportItem, "name" | "alias">): string {
  return alias ?? name.split(".", 1)[0] ?? name;
}

/** The statement that binds a module to a name. */
export function moduleImport(module: string, local: string): string {
  const [, dots = "", parent = "", last = ""] = /^(\.*)(?:(.*)\.)?([^.]*)$/.exec(module) ?? [];
  const item = last === local ? last : `${last} as ${local}`;
  return dots + parent === "" ? `import ${item}` : `from ${dots}${parent} import ${item}`;
}

/** Takes items out of a statement, and puts other statements in its place or after it. */
export function changedImport(
  statement: PythonImport,
  gone: readonly PythonImportItem[],
  added: readonly string[],
): TextEdit[] {
  const { node, items } = statement;
  const { source } = node.tree;
  const before = source.slice(startOfLine(source, node.start), node.start);
  const isAlone = before.trim() === "" && node.next?.kind !== ";";
  if (gone.length > 0 && gone.length === items.length) {
    if (added.length > 0) return [replacing(node, added.join(isAlone ? `\n${before}` : "; "))];
    return [
      isAlone && (node.parent?.kind === "module" || partsOf(node.parent).length > 1)
        ? removing(source, node)
        : replacing(node, "pass"),
    ];
  }
  const edits = removingItems(
    items.map((item) => item.node),
    (each) => gone.some((item) => item.node === each),
  );
  if (added.length === 0) return edits;
  return [
    ...edits,
    isAlone ? linesAfter(source, node, added) : inserting(node.end, added.map((each) => `; ${each}`).join("")),
  ];
}

/** Under `if TYPE_CHECKING:`, where it never runs. */
export function isForTypes(statement: SyntaxNode): boolean {
  const condition = statement.parent?.parent?.kind === "if_statement" ? partsOf(statement.parent.parent)[0] : undefined;
  return condition?.text.endsWith("TYPE_CHECKING") === true;
}

/** An import to add. Without `from` it is `import name`. */
export interface PythonNeed {
  from?: string;
  name: string;
  alias?: string;
  forTypes?: boolean;
}

function itemText({ name, alias }: PythonNeed): string {
  return alias === undefined ? name : `${name} as ${alias}`;
}

function importLines(needs: readonly PythonNeed[]): string[] {
  const groups = Map.groupBy(needs, (need) =>
    need.from === undefined || need.name === "*" ? `${need.from} ${itemText(need)}` : need.from,
  );
  const lines = [...groups.values()].map(
    (group) =>
      `${group[0]?.from === undefined ? "" : `from ${group[0].from} `}import ${[...new Set(group.map(itemText))].sort().join(", ")}`,
  );
  const rank = (line: string): number => (line.startsWith("import") ? 0 : line.startsWith("from .") ? 2 : 1);
  return lines.sort((a, b) => rank(a) - rank(b) || compareText(a, b));
}

/** `isGuarded` says that the file imports `TYPE_CHECKING` already. */
export function importBlock(needs: readonly PythonNeed[], isGuarded = false): string[] {
  const forTypes = importLines(needs.filter((need) => need.forTypes));
  const guard = forTypes.length > 0 && !isGuarded ? [{ from: "typing", name: "TYPE_CHECKING" }] : [];
  const lines = importLines([...guard, ...needs.filter((need) => !need.forTypes)]);
  return forTypes.length > 0 ? [...lines, "", "if TYPE_CHECKING:", ...forTypes.map((line) => `    ${line}`)] : lines;
}

export class PythonImportEditor {
  readonly source: ParsedSource;
  readonly statements: PythonImport[];
  readonly gone = new Set<PythonImportItem>();
  /** Each with the statement that it should stand beside, if any. */
  readonly added: (PythonNeed & { near?: PythonImport })[] = [];
  /** Where the file names a definition that is coming to it, through the module that has it now. */
  readonly ownUses: number[] = [];
  /** A `from __future__` statement to add. */
  future = "";

  constructor(source: ParsedSource) {
    this.source = source;
    this.statements = pythonImports(source.root);
  }

  /** The items outside functions and classes that bind a name. */
  topLevel(name: string): { statement: PythonImport; item: PythonImportItem }[] {
    const outer = this.statements.filter(({ node }) => !ancestorOf(node, "function_definition", "class_definition"));
    return outer.flatMap((statement) =>
      statement.items.filter((item) => boundName(item) === name).map((item) => ({ statement, item })),
    );
  }

  edits(): TextEdit[] {
    const { root, text } = this.source;
    const top = partsOf(root);
    const isOpening = (node: SyntaxNode): boolean =>
      node.kind.includes("import") || (node === top[0] && childOf(node, "string") !== undefined);
    const code = top.find((node) => !isOpening(node));
    const opening = top.filter(({ start }) => start < (code?.start ?? Infinity));
    const guarded = this.statements.findLast(({ node }) => isForTypes(node) && node.parent?.parent?.parent === root);
    const placed = this.added.map((need) => ({ ...need, near: need.near ?? (need.forTypes ? guarded : undefined) }));
    // Of two equal imports in one block, the first is enough.
    const keyOf = (need: (typeof placed)[number]): string =>
      `${need.near?.node.parent?.index} ${need.from} ${itemText(need)}`;
    const added = [...Map.groupBy(placed, keyOf).values()].flatMap((same) => same.slice(0, 1));
    // A file that gives each name a statement of its own goes on doing so.
    const repeated = new Set(
      this.statements
        .filter((one, at) => one.from && one.from.name === this.statements[at + 1]?.from?.name)
        .map(({ node }) => node.parent),
    );
    const isOnePerLine = repeated.has(root) && this.statements.every(({ items }) => items.length <= 1);
    const kinOf = ({ from, name, near, forTypes }: (typeof added)[number]): PythonImport | undefined =>
      this.statements.findLast(
        (each) =>
          from !== undefined &&
          name !== "*" &&
          each.from?.name === from &&
          each.items.some((item) => !this.gone.has(item)) &&
          (near
            ? each.node.parent === near.node.parent &&
              (each.node.start < near.node.start || opening.includes(each.node))
            : !forTypes && opening.includes(each.node)),
      );
    const edits = this.statements.flatMap((statement) => {
      const joining = added.filter((need) => kinOf(need) === statement);
      const beside = added.filter((need) => need.near === statement && !kinOf(need));
      const gone = statement.items.filter((item) => this.gone.has(item));
      const last = statement.items.findLast((item) => !this.gone.has(item));
      const isRepointed =
        !last &&
        gone.length > 0 &&
        beside.length === gone.length &&
        beside.every((need, at) => need.from === beside[0]?.from && need.name === gone[at]?.name);
      if (isRepointed && statement.from) return [replacing(statement.from.node, beside[0]?.from ?? "")];
      const lines = isOnePerLine
        ? [...new Set([...joining, ...beside].flatMap((need) => importLines([need])))]
        : importLines(beside);
      const joined =
        last && !isOnePerLine && joining.length > 0
          ? [appendingItems(last.node, [...new Set(joining.map(itemText))])]
          : [];
      // A block cannot be left empty.
      const emptiesBlock =
        !last &&
        gone.length > 0 &&
        lines.length === 0 &&
        statement.node.parent !== root &&
        statement.node === partsOf(statement.node.parent)[0] &&
        partsOf(statement.node.parent).every((node) =>
          this.statements.some(
            (each) =>
              each.node === node &&
              each.items.every((item) => this.gone.has(item)) &&
              !added.some(({ near }) => near === each),
          ),
        );
      const guard =
        emptiesBlock &&
        isForTypes(statement.node) &&
        !childOf(statement.node.parent?.parent, "else_clause", "elif_clause") &&
        partsOf(statement.node.parent).length === 1
          ? statement.node.parent?.parent
          : undefined;
      if (guard?.parent === root) return [removing(text, guard)];
      return emptiesBlock ? [replacing(statement.node, "pass")] : [...joined, ...changedImport(statement, gone, lines)];
    });
    const rest = added.filter((need) => !need.near && !kinOf(need));
    const lines = importBlock(rest, this.topLevel("TYPE_CHECKING").length > 0);
    const [docString] = opening.filter(({ kind }) => !kind.includes("import"));
    const after = (node: SyntaxNode | undefined, added: string[]): TextEdit => {
      if (node) return linesAfter(text, node, node === docString ? ["", ...added] : added);
      return inserting(
        top[0] ? withComments(top[0]).start : text.length,
        `${added.join("\n")}\n${top[0] ? (top[0] === code ? "\n\n" : "\n") : ""}`,
      );
    };
    if (opening.length === (docString ? 1 : 0) && this.future && lines.length > 0)
      return [...edits, after(docString, [this.future, "", ...lines])];
    // An import from outside stands with the others, above those from the project.
    const lastAbsolute = opening.findLast((node) =>
      this.statements.some((each) => each.node === node && !each.from?.name.startsWith(".")),
    );
    const absolute = lastAbsolute ? lines.filter((line) => /^(?:import|from [^.])/.test(line)) : [];
    const others = lines.filter((line) => !absolute.includes(line));
    return [
      ...(this.future ? [after(docString, [this.future])] : []),
      ...edits,
      ...(absolute.length > 0 ? [after(lastAbsolute, absolute)] : []),
      ...(others.length > 0 ? [after(opening.at(-1), others)] : []),
    ];
  }
}
