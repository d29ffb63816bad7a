/** `kerf search`: text or a regular expression in every text file, as tagged lines with definitions first. */
import { resolve } from "node:path";
import * as v from "valibot";
import { withDeclarations } from "../features/search/search-qualified.ts";
import { renderSearch, searchSchema } from "../features/search/search-text.ts";
import { presentFindings } from "../features/search/search.ts";
import { isDirectory } from "../host/fs/files.ts";
import { listFiles } from "../host/fs/listing.ts";
import { literalMatcher, searchFiles } from "../host/fs/text-search.ts";
import { exists, fileNotFound, locatePath } from "../host/fs/workspace.ts";
import { formatPath, parsePath } from "../model/address.ts";
import { budgetOf } from "../text/budget.ts";
import { BUDGET, option, OPTIONAL_TEXT, positional, toggle } from "./arguments.ts";
import { defineCommand } from "./command.ts";

/** Links are left out of a directory's files, as what they lead to is either listed too or outside the root. */
function filesIn(root: string, scope: string): { paths: string[]; skipped: string[] } {
  if (!exists(resolve(root, scope))) throw fileNotFound(scope);
  if (!isDirectory(root, scope)) return { paths: [scope], skipped: [] };
  const { files, links, skipped } = listFiles(root, scope);
  return {
    paths: files.filter((path) => !links.has(path)),
    skipped: skipped.map(({ path, reason }) => `${formatPath(path)} was not searched: ${reason}`),
  };
}

export const command = defineCommand({
  help: `Searches every text file that kerf list shows, for the query exactly as typed, case included. Definitions come
first, then the other lines under their enclosing #symbol [START-END]. Each file's tag and line numbers can go
straight into kerf write. To find the real callers of one of several namesakes, use kerf deps.`,
  arguments: {
    query: positional("<query>", v.pipe(v.string(), v.nonEmpty("expected some text to search for"))),
    regex: toggle("The query is a JavaScript regular expression for one line; start it with (?i) to ignore case"),
    scope: option("DIR", "Search only this directory or file", OPTIONAL_TEXT),
    budget: BUDGET,
  },
  examples: [
    "kerf search handleAuth",
    "kerf search 'token has expired' --scope src",
    "kerf search --regex '(?i)retry_?(count|limit)'",
    "kerf search -- --json  # after --, even one of kerf's own flags is text",
  ],
  dashedOperand: { unless: "regexp" },
  output: searchSchema,
  async run({ query, regex, scope, budget }, context) {
    const { root, json } = context;
    const { paths, skipped } = filesIn(root, scope === undefined ? "." : locatePath(context, parsePath(scope)));
    const findings = regex
      ? await (await import("../host/fs/regex-search.ts")).searchByRegex(root, paths, query)
      : await withDeclarations(root, paths, query, searchFiles(root, paths, literalMatcher(query)));
    return presentFindings(context, findings, {
      literal: regex ? undefined : query,
      searchedFiles: paths.length,
      warnings: [...skipped, ...findings.problems],
      budget: budgetOf(budget),
      json,
    });
  },
  render: renderSearch,
});
