/**
 * Parses a text as well as its grammar allows.
 *
 * The grammars lag the languages, and an error can swallow the definitions
 * around it. So a text with errors is repaired, without moving any offset, and
 * parsed again; the better tree wins.
 */
import type { SgNode } from "@ast-grep/napi";
import type { Descriptor } from "../languages/descriptor.ts";
import { Matching, type RuleSet } from "./rules/rule-set.ts";
import { SyntaxTree, type SyntaxNode } from "./syntax/syntax.ts";
import type { TreeCopier } from "./syntax/tree-copier.ts";

export interface Parsed {
  /** The text as it was parsed, with any repairs. */
  code: string;
  root: SgNode;
  tree: SyntaxTree;
  matching: Matching;
  errors: SyntaxNode[];
}

export interface Reader {
  name: string;
  syntax: Descriptor["syntax"];
  rules: RuleSet;
  copier: TreeCopier;
  parse(text: string): SgNode;
}

const NEAR_CHARACTERS = 200;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function embeddedCode(text: string, pattern: string): string {
  let code = "";
  for (const match of text.matchAll(new RegExp(pattern, "dgi"))) {
    const [start, end] = match.indices?.at(-1) ?? [match.index, match.index];
    code += blank(text.slice(code.length, start)) + text.slice(start, end);
  }
  return code + blank(text.slice(code.length));
}

function repaired(text: string, repairs: Descriptor["syntax"]["repairs"]): string {
  const overwrite = (old: string, put: string): string => (put + blank(old).slice(put.length)).slice(0, old.length);
  return repairs.reduce(
    (code, { find, put }) => code.replace(new RegExp(find, "gm"), (old) => overwrite(old, put)),
    text,
  );
}

function attempt(reader: Reader, text: string, code: string): Parsed {
  const root = reader.parse(code);
  const tree = new SyntaxTree(reader.copier.copy(root), text);
  return {
    code,
    root,
    tree,
    matching: new Matching(reader.rules, root, tree),
    errors: tree.flat.faults.map((index) => tree.node(index)),
  };
}

function damage({ errors }: Parsed): number {
  return errors.reduce((sum, error) => sum + 20 + error.end - error.start, 0);
}

function near(text: string, { start, end }: SyntaxNode): string {
  return text.slice(Math.max(0, start - NEAR_CHARACTERS), end + NEAR_CHARACTERS);
}

export function parseText(reader: Reader, text: string): Parsed {
  const { embedded, repairs } = reader.syntax;
  const code = embedded ? embeddedCode(text, embedded) : text;
  const first = repaired(
    code,
    repairs.filter(({ eager }) => eager),
  );
  let best = attempt(reader, text, first);
  if (best.errors.length === 0) return best;
  for (const other of new Set([repaired(code, repairs), code])) {
    if (other === first || best.errors.length === 0) continue;
    // Undoing the eager repairs can only help if one of them lies near an error.
    if (other === code && !best.errors.some((error) => near(code, error) !== near(first, error))) continue;
    const parsed = attempt(reader, text, other);
    if (damage(parsed) < damage(best)) best = parsed;
  }
  return best;
}
