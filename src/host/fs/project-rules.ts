/** The rule files that a project adds, in `.kerf/rules`. A link there is followed only within the root. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../../text/decoding.ts";
import { compareText } from "../../text/strings.ts";
import { isDirectory, readProjectFile } from "./files.ts";
import { exists, insideRoot, realLocation } from "./workspace.ts";

export interface RuleFile {
  path: string;
  text: string;
}

const FOLDER = ".kerf/rules";

/** `entered` holds the real places of the folders that were walked, so that links which loop lead nowhere new. */
function rulePaths(root: string, folder: string, entered: Set<string>): string[] {
  const real = realLocation(join(root, insideRoot(root, folder)));
  if (entered.has(real)) return [];
  entered.add(real);
  return readdirSync(real)
    .sort(compareText)
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => {
      if (isDirectory(root, path)) return rulePaths(root, path, entered);
      return /\.ya?ml$/.test(path) ? [insideRoot(root, path)] : [];
    });
}

export function readProjectRules(root: string): RuleFile[] {
  if (!exists(join(root, FOLDER)) || !isDirectory(root, insideRoot(root, FOLDER))) return [];
  return rulePaths(root, FOLDER, new Set())
    .sort(compareText)
    .map((path) => ({ path, text: decodeText(readProjectFile(root, path))?.text ?? "\0" }));
}
