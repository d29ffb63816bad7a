/**
 * Git's ignore rules: the user's, the repository's, and each folder's `.gitignore`.
 *
 * Every name in a project is tested, so rules are filed by the last character
 * that they can match, and a name meets only a few of them.
 */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { wildmatch, type Wildmatch } from "../core/wildmatch.ts";
import { readRuleFile } from "./files.ts";
import { runGit } from "./git.ts";
import { commonGitDirectory } from "./work-tree.ts";
import { realLocation } from "./workspace.ts";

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

/** Starting git takes longer than listing most projects, so it is asked only if its settings may bear on the list. */
function settingsMayMatter(top: string, home: string, configHome: string): boolean {
  if (Object.keys(process.env).some((name) => /^GIT_CONFIG(?!_NOSYSTEM)/.test(name))) return true;
  const files = [
    "/etc/gitconfig",
    join(configHome, "git/config"),
    join(home, ".gitconfig"),
    join(commonGitDirectory(top) ?? top, "config"),
  ];
  const bearsOnList = /excludesfile|ignorecase|include|worktreeconfig/i;
  return files.some((file) => existsSync(file) && bearsOnList.test(readRuleFile(realLocation(file))));
}

/** The rules that hold throughout the work tree whose top this is. */
export function repositoryRules(top: string): IgnoreRules {
  const { HOME = "/", XDG_CONFIG_HOME } = process.env;
  const configHome = XDG_CONFIG_HOME || join(HOME, ".config");
  const query = ["config", "-z", "--path", "--get-regexp", "^core\\.(excludesfile|ignorecase)$"];
  const listed = settingsMayMatter(top, HOME, configHome) ? runGit(top, query) : undefined;
  const entries = (listed?.stdout.toString() ?? "").split("\0");
  const setting = (key: string): string | undefined =>
    entries.findLast((entry) => entry.startsWith(key))?.slice(key.length + 1);
  const personal = setting("core.excludesfile") ?? join(configHome, "git/ignore");
  const ignoreCase = /^(?:true|yes|on|1)$/i.test(setting("core.ignorecase") ?? "");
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
