/**
 * Git's ignore rules: the user's, the repository's, and each folder's `.gitignore`.
 *
 * Every name in a project is tested, so rules are filed by the last character
 * that they can match, and a name meets only a few of them.
 */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { wildmatch, type Wildmatch } from "../../text/wildmatch.ts";
import { readRuleFile } from "../fs/files.ts";
import { realLocation } from "../fs/workspace.ts";
import { runGit } from "./git.ts";
import { commonGitDirectory } from "./work-tree.ts";

interface Rule extends Wildmatch {
  negated: boolean;
  foldersOnly: boolean;
}

/** The rules of one file, and through `outer` those that it overrides. */
export interface IgnoreRules {
  /** Length of the part of a path that leads to the rules' folder. */
  skip: number;
  /** Last rule first. */
  rules: Rule[];
  byLast: Map<string, Rule[]>;
  ignoreCase: boolean;
  outer?: IgnoreRules;
}

export const NO_RULES: IgnoreRules = { skip: 0, rules: [], byLast: new Map(), ignoreCase: false };

function parseRule(line: string): Rule[] {
  let end = line.length;
  while (line[end - 1] === " " && line[end - 2] !== "\\") end--;
  const negated = line.startsWith("!");
  const foldersOnly = line[end - 1] === "/";
  const pattern = line.slice(negated ? 1 : 0, foldersOnly ? end - 1 : end);
  return pattern === "" || line.startsWith("#") ? [] : [{ ...wildmatch(pattern), negated, foldersOnly }];
}

/** Adds the rules of a file. `folder` is where they apply: empty, or a path that ends in a slash. */
export function withRuleFile(outer: IgnoreRules, file: string, folder: string): IgnoreRules {
  const { ignoreCase } = outer;
  const text = readRuleFile(file);
  const rules = (ignoreCase ? text.toLowerCase() : text).split("\n").flatMap(parseRule).reverse();
  return rules.length === 0 ? outer : { skip: folder.length, rules, byLast: new Map(), ignoreCase, outer };
}

/** The line that `git init` writes on a disk that folds case, in the section that it writes it in. */
const INITIAL_IGNORE_CASE = /(?<=^\[core\]\n(?:\t\w+ = \w+\n)*)\tignorecase = true\n/;

interface Settings {
  excludesFile?: string;
  ignoreCase: boolean;
}

function settingsFromGit(top: string, home: string): Settings {
  const listed = runGit(top, ["config", "-z", "--get-regexp", "^core\\.(excludesfile|ignorecase)$"]);
  const entries = (listed?.stdout.toString() ?? "").split("\0");
  const last = (key: string): string | undefined => entries.findLast((entry) => entry.startsWith(key));
  const file = last("core.excludesfile\n")
    ?.replace(/^.*\n/, "")
    .replace(/^~(?=\/)/, () => home);
  const needsExpanding = file !== undefined && /^(~|%\(prefix\))/.test(file);
  // A key with no value is true.
  const ignoreCase = last("core.ignorecase");
  return {
    excludesFile: needsExpanding
      ? runGit(top, ["config", "--path", "core.excludesfile"])?.stdout.toString().replace(/\n$/, "")
      : file,
    ignoreCase: ignoreCase !== undefined && !/\n(false|no|off|0|)$/i.test(ignoreCase),
  };
}

/** Starting git takes longer than listing most projects, so it is asked only if its settings may bear on the list. */
function settingsOf(top: string, home: string, configHome: string): Settings {
  const textOf = (file: string): string => (existsSync(file) ? readRuleFile(realLocation(file)) : "");
  const own = textOf(join(commonGitDirectory(top) ?? top, "config"));
  const others = ["/etc/gitconfig", join(configHome, "git/config"), join(home, ".gitconfig")].map(textOf);
  const bearsOnList = /excludesfile|ignorecase|include|worktreeconfig/i;
  const mayMatter =
    Object.keys(process.env).some((name) => /^GIT_CONFIG(?!_NOSYSTEM)/.test(name)) ||
    [own.replace(INITIAL_IGNORE_CASE, ""), ...others].some((text) => bearsOnList.test(text));
  return mayMatter ? settingsFromGit(top, home) : { ignoreCase: INITIAL_IGNORE_CASE.test(own) };
}

/** The rules that hold throughout the work tree whose top this is. */
export function repositoryRules(top: string): IgnoreRules {
  const { HOME = "/", XDG_CONFIG_HOME } = process.env;
  const configHome = XDG_CONFIG_HOME || join(HOME, ".config");
  const { excludesFile: personal = join(configHome, "git/ignore"), ignoreCase } = settingsOf(top, HOME, configHome);
  return [resolve(top, personal), join(commonGitDirectory(top) ?? top, "info/exclude")].reduce(
    (rules, file) => (existsSync(file) ? withRuleFile(rules, realLocation(file), "") : rules),
    { ...NO_RULES, ignoreCase },
  );
}

/** Judges one entry of a folder that is not itself ignored. `path` ends in `name`. */
export function isIgnored(innermost: IgnoreRules, path: string, name: string, isFolder: boolean): boolean {
  if (innermost.ignoreCase) [path, name] = [path.toLowerCase(), name.toLowerCase()];
  const last = name.charAt(name.length - 1);
  for (let level = innermost; level.outer; level = level.outer) {
    let rules = level.byLast.get(last);
    if (!rules) {
      rules = level.rules.filter((rule) => rule.canEndWith(last));
      level.byLast.set(last, rules);
    }
    for (const rule of rules) {
      if (rule.foldersOnly && !isFolder) continue;
      if (rule.test(rule.byName ? name : path.slice(level.skip))) return !rule.negated;
    }
  }
  return false;
}
