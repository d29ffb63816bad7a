/** `kerf find`: from a question, an issue's text or a traceback to the definitions that it is about. */
import { resolve } from "node:path";
import * as v from "valibot";
import { findSchema, renderFind } from "../features/find/find-text.ts";
import { findDefinitions } from "../features/find/find.ts";
import { readInputText } from "../host/fs/files.ts";
import { exists, type Workspace } from "../host/fs/workspace.ts";
import { chooseFiles } from "../index/selection.ts";
import { budgetOf } from "../text/budget.ts";
import { BUDGET, option, positional, TEXTS, wholeNumber } from "./arguments.ts";
import { defineCommand } from "./command.ts";

const DEFAULT_LIMIT = 10;
const TEXT_TOKENS = 2000;
/** What each result beyond the default limit adds to the default budget. */
const RESULT_TOKENS = 40;

/** A question may come unquoted. Its words are taken for paths only if they all exist; a word with a slash always is. */
function parted({ root, cwd }: Workspace, first: string, rest: string[]): { question: string; paths: string[] } {
  const isPath = (word: string): boolean => [root, cwd].some((folder) => exists(resolve(folder, word)));
  if (first === "-" || /\s/.test(first) || rest.every(isPath)) return { question: first, paths: rest };
  const { words = [], paths = [] } = Object.groupBy(rest, (word) => (word.includes("/") ? "paths" : "words"));
  return { question: [first, ...words].join(" "), paths };
}

export const command = defineCommand({
  help: `For when you do not know the name. Ranks definitions by the question's words, and by the names, paths, messages and
frames in it. The best few come with source, which can go into kerf write under its tag. Tests and types come first
only when the question names them or asks for one. With -, the question is read from standard input.`,
  arguments: {
    question: positional("<words|->", v.string()),
    paths: positional("[path...]", TEXTS),
    limit: option("N", `Give N results, not ${DEFAULT_LIMIT}`, v.optional(wholeNumber(1), DEFAULT_LIMIT)),
    budget: BUDGET,
  },
  examples: [
    "kerf find 'where are expired sessions removed'",
    "kerf find 'tests for password reset' tests --limit 5",
    "kerf find - < traceback.txt",
  ],
  output: findSchema,
  async run(input, context) {
    const { limit, budget } = input;
    const { json } = context;
    const { question, paths } = parted(context, input.question, input.paths);
    const chosen = chooseFiles(context, paths);
    const text = question === "-" ? await readInputText(context.cwd, "-") : question;
    const usual = budgetOf(undefined);
    const tokens = Math.min(usual.tokens, TEXT_TOKENS + RESULT_TOKENS * Math.max(0, limit - DEFAULT_LIMIT));
    const allowed = budget === undefined && !json ? { ...usual, tokens } : budgetOf(budget);
    return findDefinitions(context, text, chosen, { limit, json, budget: allowed, brief: budget === undefined });
  },
  render: renderFind,
});
