/** `kerf list`: the files of a project, with what each costs to read. */
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import * as v from "valibot";
import { fitFileList } from "../features/list/folding.ts";
import { fileListSchema, renderFileList } from "../features/list/list-text.ts";
import { measureFiles } from "../features/list/sizes.ts";
import { isDirectory } from "../host/fs/files.ts";
import { listFiles } from "../host/fs/listing.ts";
import { exists, fileNotFound, insideRoot, isWithin, locatePath, type Workspace } from "../host/fs/workspace.ts";
import { parsePath } from "../model/address.ts";
import { budgetOf } from "../text/budget.ts";
import { shellQuote } from "../text/shell.ts";
import { BUDGET, DEPTH_EXTRAS, option, OPTIONAL_TEXT, positional, TEXTS, wholeNumber } from "./arguments.ts";
import { defineCommand } from "./command.ts";

function asGlob(path: string): string {
  return path.replace(/[*?{}[\]()!\\]/g, "\\$&");
}

/** Rewrites a pattern that starts from the working directory, or is absolute, to start from the root. */
function fromRoot({ root, cwd }: Workspace, typed: string): string {
  const [, sign = "", pattern = ""] = /^(!?)(.*)$/s.exec(parsePath(typed)) ?? [];
  if (!/^\.\.?(\/|$)/.test(pattern) && !(isAbsolute(pattern) && pattern.startsWith(root))) return sign + pattern;
  const whole = resolve(cwd, pattern);
  insideRoot(root, whole);
  // The part that the working directory gave is a name, whatever it holds.
  const given = isAbsolute(pattern) ? cwd : resolve(cwd, /^(?:\.\.?(?:\/+|$))+/.exec(pattern)?.[0] ?? "");
  if (!isWithin(root, given) || !isWithin(given, whole)) return `${sign}./${relative(root, whole)}`;
  return `${sign}./${join(asGlob(relative(root, given)), relative(given, whole))}`;
}

/** A pattern with a slash may start at the root or at the scope. */
async function matcherFor(
  workspace: Workspace,
  typed: readonly string[],
  scope: string,
): Promise<(path: string) => boolean> {
  if (typed.length === 0) return () => true;
  const { pathMatcher } = await import("../model/path-patterns.ts");
  return pathMatcher(
    typed.flatMap((word) => {
      const pattern = fromRoot(workspace, word);
      const alsoInScope = scope !== "." && pattern.includes("/") && !/^!?\.\//.test(pattern);
      return alsoInScope ? [pattern, pattern.replace(/^!?/, (sign) => `${sign}${asGlob(scope)}/`)] : [pattern];
    }),
  );
}

export const command = defineCommand({
  help: `Lists what git would: tracked files, and untracked ones that are not ignored. Ignore files count without git too.
A pattern with no slash matches at any depth, one that starts with ! leaves files out, and a folder's name means all
that it holds. Quote patterns, so that the shell leaves them alone. Each size is in tokens. Over budget, folders fold into
one line each, those with the least source code first.`,
  arguments: {
    patterns: positional("[pattern...]", TEXTS),
    scope: option("DIR", "List only this directory", OPTIONAL_TEXT),
    depth: option("N", "Fold the folders that lie N levels down", v.optional(wholeNumber(1)), DEPTH_EXTRAS),
    budget: BUDGET,
  },
  examples: [
    "kerf list",
    "kerf list --depth 1",
    "kerf list '*.ts' '!*.test.ts' --scope src",
    "kerf list 'docs/**/*.{md,mdx}'",
  ],
  output: fileListSchema,
  async run({ patterns, scope: typedScope, depth, budget }, context) {
    const { root, json } = context;
    const scope = typedScope === undefined ? "." : locatePath(context, parsePath(typedScope));
    if (!exists(resolve(root, scope))) throw fileNotFound(scope);
    const isFolder = isDirectory(root, scope);
    const matches = await matcherFor(context, patterns, scope);
    const listing = listFiles(root, isFolder ? scope : dirname(scope));
    const paths = listing.files.filter((path) => (isFolder || path === scope) && matches(path));
    const files = measureFiles(root, paths, listing.links);
    const words = [...patterns, ...(scope === "." ? [] : ["--scope", scope])].map(shellQuote);
    const again = ["kerf list", ...words, ...(depth ? [`--depth ${depth}`] : []), ...(json ? ["--json"] : [])].join(
      " ",
    );
    return fitFileList(files, listing.skipped, { budget: budgetOf(budget), json, depth, command: again });
  },
  render: renderFileList,
});
