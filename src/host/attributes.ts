/** What `.gitattributes` says about a file. The files are read directly, so this works without git and runs no filter. */
import { dirname, join, relative } from "node:path";
import { parsePath } from "../core/address.ts";
import { wildmatch, type Wildmatch } from "../core/wildmatch.ts";
import { readRuleFile } from "./files.ts";
import { commonGitDirectory, workTreeOf } from "./work-tree.ts";

interface Rule {
  pattern: Wildmatch;
  /** `undefined` takes back what an earlier rule said. */
  value: boolean | undefined;
}

function rulesIn(file: string, attribute: string): Rule[] {
  const setting = new RegExp(`^([-!]?)${attribute}(?:=(.*))?$`);
  return readRuleFile(file)
    .split("\n")
    .flatMap((line) => {
      const [, pattern, rest = ""] = /^\s*("(?:[^"\\]|\\.)*"|[^#!\s]\S*)\s(.*)/.exec(line) ?? [];
      const found = rest.split(/\s+/).findLast((word) => setting.test(word));
      if (pattern === undefined || found === undefined) return [];
      const [, sign, value] = setting.exec(found) ?? [];
      const isSet = sign === "" && value !== "false";
      return [{ pattern: wildmatch(parsePath(pattern)), value: sign === "!" ? undefined : isSet }];
    });
}

function attributeReader(root: string, attribute: string): (path: string) => boolean | undefined {
  const top = workTreeOf(root) ?? root;
  const repository = commonGitDirectory(top);
  const known = new Map<string, Rule[]>();
  const match = (file: string, path: string): Rule | undefined => {
    const rules = known.get(file) ?? rulesIn(file, attribute);
    known.set(file, rules);
    const name = path.slice(path.lastIndexOf("/") + 1);
    return rules.findLast(({ pattern }) => pattern.test(pattern.byName ? name : path));
  };
  return (path) => {
    const absolute = join(root, path);
    let rule = repository ? match(join(repository, "info/attributes"), relative(top, absolute)) : undefined;
    for (let folder = absolute; !rule && folder.length > top.length;) {
      folder = dirname(folder);
      rule = match(join(folder, ".gitattributes"), relative(folder, absolute));
    }
    return rule?.value;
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
