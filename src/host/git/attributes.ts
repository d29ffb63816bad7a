/** What `.gitattributes` says about a file. The files are read directly, so this works without git and runs no filter. */
import { dirname, join, relative } from "node:path";
import { parsePath } from "../../model/address.ts";
import { wildmatch, type Wildmatch } from "../../text/wildmatch.ts";
import { readRuleFile } from "../fs/files.ts";
import { commonGitDirectory, workTreeOf } from "./work-tree.ts";

/** `name`, `-name`, `!name` or `name=value`. */
interface Assignment {
  name: string;
  /** `undefined` takes back what an earlier rule said. */
  value: boolean | string | undefined;
}

interface Line {
  pattern: string;
  /** Last first, which is the order of precedence. */
  assignments: Assignment[];
}

interface Rule {
  pattern: Wildmatch;
  assignments: Assignment[];
}

const MACRO = "[attr]";

function assignmentOf(word: string): Assignment {
  const [, sign, name = "", text] = /^([-!]?)([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
  return { name, value: sign === "!" ? undefined : sign === "-" ? false : (text ?? true) };
}

function linesIn(file: string): Line[] {
  return readRuleFile(file)
    .split("\n")
    .flatMap((line) => {
      const [, pattern, rest = ""] = /^\s*("(?:[^"\\]|\\.)*"|[^#!\s]\S*)\s(.*)/.exec(line) ?? [];
      return pattern === undefined
        ? []
        : [{ pattern, assignments: rest.trim().split(/\s+/).map(assignmentOf).reverse() }];
    });
}

function attributeReader(root: string, attribute: string): (path: string) => boolean | undefined {
  const top = workTreeOf(root) ?? root;
  const repository = commonGitDirectory(top);
  const local = repository && join(repository, "info/attributes");
  // Git takes macros from these files alone, and not from those of folders.
  const macros = new Map(
    [join(top, ".gitattributes"), ...(local ? [local] : [])]
      .flatMap(linesIn)
      .filter(({ pattern }) => pattern.startsWith(MACRO))
      .map(({ pattern, assignments }) => [pattern.slice(MACRO.length), assignments]),
  );
  const known = new Map<string, Rule[]>();
  const rulesIn = (file: string): Rule[] =>
    linesIn(file)
      .filter(({ pattern }) => !pattern.startsWith(MACRO))
      .filter(({ assignments }) => assignments.some(({ name }) => name === attribute || macros.has(name)))
      .map(({ pattern, assignments }) => ({ pattern: wildmatch(parsePath(pattern)), assignments }))
      .reverse();
  return (path) => {
    const absolute = join(root, path);
    const name = path.slice(path.lastIndexOf("/") + 1);
    const values = new Map<string, Assignment["value"]>();
    const assign = ({ name, value }: Assignment): void => {
      if (values.has(name)) return;
      values.set(name, value);
      if (value === true) macros.get(name)?.forEach(assign);
    };
    const apply = (file: string, folder: string): void => {
      for (const { pattern, assignments } of known.getOrInsertComputed(file, rulesIn))
        if (pattern.test(pattern.byName ? name : relative(folder, absolute))) assignments.forEach(assign);
    };
    if (local) apply(local, top);
    for (let folder = absolute; !values.has(attribute) && folder.length > top.length;) {
      folder = dirname(folder);
      apply(join(folder, ".gitattributes"), folder);
    }
    const value = values.get(attribute);
    return typeof value === "string" ? value !== "false" : value;
  };
}

/** The value of `linguist-generated`: `undefined` where nothing sets it, and the content should decide. */
export function generatedByAttributes(root: string): (path: string) => boolean | undefined {
  return attributeReader(root, "linguist-generated");
}

/** The value of `binary`. */
export function binaryByAttributes(root: string): (path: string) => boolean | undefined {
  return attributeReader(root, "binary");
}
