/** Pieces that are settings in a JSON file. A value that the user set is never changed, and never removed. */
import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import { appendMember, closingBreak, dropMember, inside } from "./json-splice.ts";
import { brokenConfig, type Editor, type PieceFile } from "./piece.ts";

/** A key of the object at `path`, or without `key` an item of the array there. */
export interface Setting {
  path: readonly string[];
  key?: string;
  value: unknown;
  /** For an item that is an object: a text that tells it from the others, even once the user has edited it. */
  mark?: string;
  /** A key beside it that needs it, so that it stays while that one does. */
  neededBy?: string;
}

/** Gives `undefined` for a file that is empty or holds only comments. */
function parse(text: string, file: PieceFile): Node | undefined {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw error instanceof RangeError ? brokenConfig(file, "is nested too deeply") : error;
  }
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    const problem = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
    throw brokenConfig(file, `is not valid JSON: ${problem.toLowerCase()} at line ${line}`);
  }
  if (root && root.type !== "object") throw brokenConfig(file, "does not hold a JSON object");
  return root;
}

/** Of two equal keys the last counts, as it does for the harness. */
function property(object: Node | undefined, key: string): Node | undefined {
  return object?.type === "object"
    ? object.children?.findLast((child) => child.children?.[0]?.value === key)
    : undefined;
}

function nodeAt(text: string, path: readonly string[], file: PieceFile): Node | undefined {
  return path.reduce((node, key) => property(node, key)?.children?.[1], parse(text, file));
}

function equals(node: Node | undefined, value: unknown): boolean {
  return node !== undefined && Bun.deepEquals(getNodeValue(node), value);
}

function memberOf(container: Node, { key, value, mark }: Setting): Node | undefined {
  if (key !== undefined) return property(container, key);
  const isMarked = (item: Node): boolean => mark !== undefined && JSON.stringify(getNodeValue(item)).includes(mark);
  return container.children?.findLast((item) => equals(item, value)) ?? container.children?.findLast(isMarked);
}

function valueOf(member: Node): Node | undefined {
  return member.type === "property" ? member.children?.[1] : member;
}

function nameOf({ path, key, value, mark }: Setting): string {
  return [...path, key ?? mark ?? String(value)].join(".");
}

/** The name under which the line break that opened up an empty container is recorded. */
function breakName(path: readonly string[]): string {
  return `${path.join(".")} (line break)`;
}

/** The containers on the way to a setting, and then the setting. */
function stepsTo(setting: Setting): Setting[] {
  const { path } = setting;
  const isList = (depth: number): boolean => depth === path.length - 1 && setting.key === undefined;
  return [...path.map((key, depth) => ({ path: path.slice(0, depth), key, value: isList(depth) ? [] : {} })), setting];
}

function addStep(text: string, container: Node, step: Setting, file: PieceFile): string {
  file.made(nameOf(step));
  if (!/^[ \t]*$/.test(inside(text, container))) return appendMember(text, container, step, file.eol);
  file.made(breakName(step.path));
  const opening = closingBreak(text, container, file.eol);
  const opened = text.slice(0, container.offset + 1) + opening + text.slice(container.offset + 1);
  return appendMember(opened, { ...container, length: container.length + opening.length }, step, file.eol);
}

function addSetting(original: string, setting: Setting, file: PieceFile): string {
  let text = original;
  for (const step of stepsTo(setting)) {
    const container = nodeAt(text, step.path, file);
    const wanted = step.key === undefined ? "array" : "object";
    if (container?.type !== wanted) {
      file.leave(`${step.path.join(".")} is not an ${wanted}, so nothing was added to it`);
      return original;
    }
    const member = memberOf(container, step);
    if (!member) text = addStep(text, container, step, file);
    else if (step === setting && !equals(valueOf(member), step.value)) file.leave(`${nameOf(step)} keeps your value`);
  }
  return text;
}

/** Closes a container up again once it is empty. */
function closeUp(text: string, path: readonly string[], file: PieceFile): string {
  const container = nodeAt(text, path, file);
  if (!container || inside(text, container).trim() !== "" || !file.wasMade(breakName(path))) return text;
  file.forget(breakName(path));
  const start = container.offset + 1;
  const opening = closingBreak(text, container, file.eol);
  return text.startsWith(opening, start) ? text.slice(0, start) + text.slice(start + opening.length) : text;
}

function removeSetting(original: string, setting: Setting, file: PieceFile): string {
  let text = original;
  for (const step of stepsTo(setting).toReversed()) {
    const container = nodeAt(text, step.path, file);
    const member = container && memberOf(container, step);
    if (!container || !member || !file.wasMade(nameOf(step))) continue;
    if (step.neededBy && property(container, step.neededBy)) continue;
    const value = valueOf(member);
    if (!value || !equals(value, step.value)) {
      if (step === setting) file.leave(`${nameOf(step)} keeps your value`);
      continue;
    }
    if (step !== setting && inside(text, value).trim() !== "") continue;
    file.forget(nameOf(step));
    text = closeUp(dropMember(text, container, member), step.path, file);
  }
  return text;
}

const DOCUMENT = "(document)";

/** `withdrawn` are settings that the receipt may record, but that are no longer wanted: adding takes them out too. */
export function jsonSettings(settings: readonly Setting[], withdrawn: readonly Setting[] = []): Editor {
  const without = (unwanted: readonly Setting[], text: string, file: PieceFile): string =>
    unwanted.reduceRight((done, one) => removeSetting(done, one, file), text);
  return {
    add(text, file) {
      const blank = parse(text, file) === undefined;
      if (blank) file.made(DOCUMENT);
      const added = settings.reduce((done, one) => addSetting(done, one, file), blank ? `{}${file.eol}${text}` : text);
      return without(withdrawn, added, file);
    },
    remove(text, file) {
      // A file that never heard of kerf is none of its business, even if it is broken.
      if (!/kerf/i.test(text)) return text;
      const rest = without([...settings, ...withdrawn], text, file);
      const empty = /^\{\}\r?\n/.exec(rest)?.[0];
      if (empty === undefined || !file.wasMade(DOCUMENT)) return rest;
      file.forget(DOCUMENT);
      return rest.slice(empty.length);
    },
  };
}
