/** `kerf search`: ripgrep's everyday search, as tagged lines with definitions first. */
import * as v from "valibot";
import { SearchedFiles } from "../features/search/narrow.ts";
import { firstHits, hasUpperCase, lateWarnings, runQuery, type SearchQuery } from "../features/search/query.ts";
import { renderSearch, searchSchema, type SearchData } from "../features/search/search-text.ts";
import { countFindings, presentFindings, type SearchOptions } from "../features/search/search.ts";
import { KerfError } from "../model/errors.ts";
import { budgetOf, printerOf } from "../text/budget.ts";
import { isName } from "../text/words.ts";
import { BUDGET, option, positional, TEXTS, toggle, wholeNumber, type InputOf } from "./arguments.ts";
import { defineCommand } from "./command.ts";

const SOME_TEXT = v.pipe(v.string(), v.nonEmpty("expected some text to search for"));
const LINES = v.optional(wholeNumber(0));
/** A bare `--expand` means one. */
const DEFINITIONS = v.pipe(
  v.unknown(),
  v.transform((count) => (count === true ? 1 : count) as string | number),
  wholeNumber(0),
  v.metadata({ kind: "number" }),
);

const ARGUMENTS = {
  query: positional("<query>", v.optional(SOME_TEXT)),
  paths: positional("[path...]", TEXTS),
  regexp: option("QUERY", "A query; with it, every operand is a path", v.optional(v.array(SOME_TEXT), []), {
    short: "e",
  }),
  regex: toggle("The query is a JavaScript regular expression for one line", {
    short: "E",
    overrides: "fixed_strings",
  }),
  fixed_strings: toggle("The query is only ever text", { short: "F", overrides: "regex" }),
  pattern: toggle("The query is an ast-grep pattern, such as 'log($MSG, $$$REST)'"),
  ignore_case: toggle("Ignore case", { short: "i", overrides: "smart_case" }),
  smart_case: toggle("Ignore case unless the query has a capital", { short: "S", overrides: "ignore_case" }),
  word_regexp: toggle("Match whole words only", { short: "w" }),
  glob: option("GLOB", "Search only these files, or with ! all but these", TEXTS, { short: "g" }),
  type: option("TYPE", "Search only files of this type, such as py or ts", TEXTS, { short: "t" }),
  type_not: option("TYPE", "Leave out files of this type", TEXTS, { short: "T" }),
  no_ignore: toggle("Search ignored files too"),
  scope: option("DIR", "The same as a path", TEXTS),
  context: option("N", "Print N lines around each match", LINES, { short: "C" }),
  after_context: option("N", "Print N lines after each match", LINES, { short: "A" }),
  before_context: option("N", "Print N lines before each match", LINES, { short: "B" }),
  expand: option("[N]", "Print the first N definitions whole; one by default", v.optional(DEFINITIONS)),
  max_count: option("N", "Take at most N lines from each file", LINES, { short: "m" }),
  files_with_matches: toggle("Print only the paths", { short: "l", overrides: "count" }),
  count: toggle("Print each path with its number of lines", { short: "c", overrides: "files_with_matches" }),
  all: toggle("Print longer names, comments and copies too, not their counts"),
  line_number: toggle("Changes nothing: lines are always numbered", { short: "n" }),
  hidden: toggle("Changes nothing: hidden files are always searched"),
  budget: BUDGET,
};

type Input = InputOf<typeof ARGUMENTS>;

function patternsOf({ query, regexp }: Input): string[] {
  if (regexp.length > 0) return regexp;
  if (query !== undefined) return [query];
  throw new KerfError("invalid_argument", "<query> is missing", {
    hint: "For example: kerf search handleAuth. To search for one of its flags, put -e before it",
  });
}

function queryOf(input: Input): SearchQuery {
  const { pattern, regex, fixed_strings: fixed } = input;
  const textFlags = ["regex", "fixed_strings", "ignore_case", "smart_case", "word_regexp"] as const;
  const clash = pattern ? textFlags.find((key) => input[key]) : undefined;
  if (clash) {
    throw new KerfError("invalid_argument", `--pattern cannot go with --${clash.replace("_", "-")}`, {
      hint: "A pattern matches syntax, not text. Leave out one of the two",
    });
  }
  const syntax = pattern ? "pattern" : fixed ? "fixed" : regex ? "regex" : "auto";
  const query: SearchQuery = { syntax, patterns: patternsOf(input), wholeWord: input.word_regexp };
  return { ...query, ignoreCase: input.ignore_case || (input.smart_case && !hasUpperCase(query)) };
}

function render(data: SearchData, input: Input): string {
  const isSentence = data.line_count === 0 && /^\p{L}+(?: \p{L}+){2,}\??$/u.test(patternsOf(input)[0] ?? "");
  return renderSearch(data, { counts: input.count, advice: isSentence ? "for a question, use kerf find" : undefined });
}

export const command = defineCommand({
  help: `Searches text files as ripgrep does, but the query is text unless -E is given or it finds nothing as text.
Definitions come first, then other lines under their #symbol [START-END]. Every line that is printed, context too, can
go into kerf write under its file's tag. A path that is named is searched even if it is ignored.`,
  arguments: ARGUMENTS,
  examples: [
    "kerf search handleAuth --expand",
    "kerf search 'token has expired' src -C3",
    "kerf search -iE 'retry_?(count|limit)' -tpy -g '!tests'",
    "kerf search --pattern 'fetch($URL, $$$REST)' -l",
    "kerf search -e --json  # after -e, even one of kerf's own flags is text",
  ],
  dashedOperand: { unless: "regexp" },
  output: searchSchema,
  async run(input, context) {
    const query = queryOf(input);
    const places = [input.regexp.length > 0 ? input.query : undefined, ...input.paths, ...input.scope];
    const searched = new SearchedFiles(
      context,
      places.filter((place) => place !== undefined),
      { globs: input.glob, types: input.type, typesNot: input.type_not, noIgnore: input.no_ignore },
    );
    const { paths, warnings } = searched;
    const { findings, triedAsRegex } = await runQuery(searched, query);
    if (input.max_count !== undefined) findings.files = firstHits(findings.files, input.max_count);
    if (paths.length === 1 && findings.binaryCount === 1) warnings.push("the file is binary, and was not searched");
    const [first = "", second] = query.patterns;
    const name = second === undefined && !input.regex && isName(first) ? first : undefined;
    const options: SearchOptions = {
      query: first,
      name: query.ignoreCase ? undefined : name,
      caselessName: query.ignoreCase ? name : undefined,
      searchedFiles: paths.length - findings.late.length,
      triedAsRegex,
      warnings: [...lateWarnings(findings), ...warnings, ...findings.problems],
      before: input.before_context ?? input.context ?? 0,
      after: input.after_context ?? input.context ?? 0,
      expand: input.expand ?? 0,
      fold: !input.all && !context.json,
      budget: budgetOf(input.budget),
      print: printerOf(context.json, (data) => render(data, input)),
    };
    if (input.count || input.files_with_matches) return countFindings(findings, options);
    return presentFindings(context, findings, options);
  },
  render,
});
