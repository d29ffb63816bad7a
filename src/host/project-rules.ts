/** The rule files that a project adds, in `.kerf/rules`. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compareText, decodeText } from "../core/text.ts";
import { isDirectory, readProjectFile } from "./files.ts";
import { exists, insideRoot } from "./workspace.ts";

export interface RuleFile {
  path: string;
  text: string;
}

const FOLDER = ".kerf/rules";

export function readProjectRules(root: string): RuleFile[] {
  if (!exists(join(root, FOLDER)) || !isDirectory(root, insideRoot(root, FOLDER))) return [];
  return readdirSync(join(root, FOLDER), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.ya?ml$/.test(name))
    .sort(compareText)
    .map((name) => {
      const path = insideRoot(root, `${FOLDER}/${name}`);
      return { path, text: decodeText(readProjectFile(root, path))?.text ?? "\0" };
    });
}
