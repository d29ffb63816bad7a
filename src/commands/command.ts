/**
 * The shape of a command, shared by every adapter.
 *
 * `defineCommand` ties a command's input and output types together, then hides
 * them, so that the table can hold commands of every type.
 */
import * as v from "valibot";
import type { Workspace } from "../host/fs/workspace.ts";
import { KerfError, type ErrorCode } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { MIN_BUDGET_TOKENS } from "../text/budget.ts";

export interface Context extends Workspace {
  /** The data is what will be printed, so the budget is measured on `jsonText(data)`. */
  json: boolean;
}

/** Flag `dry-run` fills the input key `dry_run`. */
export interface Flag {
  help: string;
  /** Names its value in the help; a flag without one is a switch. */
  value?: string;
  choices?: readonly string[];
  /** May be given several times, and then fills its key with a list. */
  repeat?: boolean;
  alias?: string;
}

export interface Positional {
  /** The input key that it fills. */
  key: string;
  /** As the help shows it: `<address...>` is a required list, `[edits]` one optional word. */
  usage: string;
}

export interface CommandInfo {
  /** Shown under the usage line of the command's own help. */
  help: string;
  positionals: readonly Positional[];
  /** `--root` and `--json` belong to every command and are not listed. */
  flags: Readonly<Record<string, Flag>>;
  examples: readonly string[];
  /** Errors are JSON even without `--json`. */
  jsonErrors?: boolean;
  /** A word that looks like a flag but is none fills a positional, as a search for `--force` does. */
  dashedPositionals?: boolean;
  /** The shape of the data. A function, so that only the tests and the docs pay for building it. */
  output(): v.GenericSchema;
}

export interface Result {
  text: string;
  status: 0 | 1 | 2;
  /** What the command has changed, to be told if `text` cannot be printed. */
  effect?: string;
}

export interface Command extends CommandInfo {
  execute(input: unknown, context: Context): Promise<Result>;
}

interface Definition<Input, Data> extends CommandInfo {
  input: v.GenericSchema<unknown, Input>;
  /** The code for a bad value of a key, where that is not `invalid_argument`. */
  errorCodes?: Readonly<Record<string, ErrorCode>>;
  output(): v.GenericSchema<Data>;
  run(input: Input, context: Context): Data | Promise<Data>;
  /** The text form. With `--json` the data itself is printed. */
  render(data: Data, input: Input): string;
  status?(data: Data): 0 | 1 | 2;
  effect?(data: Data): string | undefined;
}

export function jsonText(data: unknown): string {
  return `${JSON.stringify(data)}\n`;
}

function invalidInput<Input, Data>(definition: Definition<Input, Data>, issue: v.BaseIssue<unknown>): KerfError {
  const key = String(issue.path?.[0]?.key ?? "input");
  const flag = key.replaceAll("_", "-");
  const name =
    flag in definition.flags ? `--${flag}` : (definition.positionals.find((p) => p.key === key)?.usage ?? key);
  const code = definition.errorCodes?.[key] ?? (key === "budget" ? "invalid_budget" : "invalid_argument");
  const message = issue.input === undefined ? `${name} is missing` : `${name}: ${issue.message}`;
  return new KerfError(code, message, { hint: `For example: ${definition.examples[0]?.split("  #")[0]}` });
}

export function defineCommand<Input, Data>(definition: Definition<Input, Data>): Command {
  return {
    ...definition,
    async execute(raw, context) {
      const parsed = v.safeParse(definition.input, raw, { abortEarly: true });
      if (!parsed.success) throw invalidInput(definition, parsed.issues[0]);
      const data = await definition.run(parsed.output, context);
      const text = context.json ? jsonText(data) : definition.render(data, parsed.output);
      return { text, status: definition.status?.(data) ?? 0, effect: definition.effect?.(data) };
    },
  };
}

/** A whole number, typed on a command line or sent as JSON. */
export function wholeNumber(least: number): v.GenericSchema<string | number, number> {
  const message = (issue: v.BaseIssue<unknown>): string =>
    `expected a whole number from ${least} up, got ${issue.received}`;
  return v.pipe(
    v.union([v.pipe(v.string(), v.digits(message), v.transform(Number)), v.number()], message),
    v.safeInteger(message),
    v.minValue(least, message),
  );
}

export function oneOf<const T extends readonly string[]>(choices: T): v.GenericSchema<T[number]> {
  return v.picklist(choices, (issue) => `expected ${choices.join(", ")}; got ${issue.received}`);
}

/** Declare it as `budget`. The adapter fills it from `KERF_BUDGET` when it is not given. */
export const BUDGET_FLAG: Flag = { value: "TOKENS", alias: "budget-tokens", help: "Print at most this much" };
export const budgetInput = v.optional(wholeNumber(MIN_BUDGET_TOKENS));

export const schemaVersion = v.literal(SCHEMA_VERSION);
