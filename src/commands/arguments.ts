/**
 * How a command declares an argument, once.
 *
 * An argument is a valibot schema with the words that describe it. The schema validates it, and also says whether it is a
 * switch, a number, a list or one of a few words. So the command line, the help, the completions, the reference and the
 * MCP tools all derive from the same declaration.
 */
import * as v from "valibot";
import type { ErrorCode } from "../model/errors.ts";
import { MIN_BUDGET_TOKENS } from "../text/budget.ts";

export type ValueKind = "switch" | "text" | "number" | "list" | "document";

interface Described<Value> {
  schema: v.GenericSchema<unknown, Value>;
  kind: ValueKind;
  required: boolean;
  choices?: readonly string[];
  /** The code for a bad value, where that is not `invalid_argument`. */
  errorCode?: ErrorCode;
}

export interface Positional<Value = unknown> extends Described<Value> {
  /** As the help shows it: `<address...>` is a required list, `[edits]` one optional word. */
  usage: string;
}

/** The argument `dry_run` is typed `--dry-run`. */
export interface Flag<Value = unknown> extends Described<Value> {
  help: string;
  /** Names its value in the help, in brackets if it may be left out. A switch has none. */
  value?: string;
  /** One letter. */
  short?: string;
  alias?: string;
  /** The key of a flag that this one cancels when it comes later, as `-i` does `-S`. */
  overrides?: string;
}

export type Argument<Value = unknown> = Positional<Value> | Flag<Value>;
/** Positionals are filled in the order of their keys. */
export type Arguments = Readonly<Record<string, Argument>>;
export type InputOf<Declared extends Arguments> = { [Key in keyof Declared]: v.InferOutput<Declared[Key]["schema"]> };

type FlagExtras = Pick<Flag, "short" | "alias" | "overrides" | "errorCode">;

const KINDS: Readonly<Record<string, ValueKind>> = { boolean: "switch", array: "list" };

function described<Value>(schema: v.GenericSchema<unknown, Value>): Described<Value> {
  const inner = "wrapped" in schema ? (schema.wrapped as v.GenericSchema) : schema;
  const { kind = KINDS[inner.type] ?? "text" } = v.getMetadata(inner) as { kind?: ValueKind };
  const choices = inner.type === "picklist" && "options" in inner ? (inner.options as string[]) : undefined;
  return { schema, kind, choices, required: inner === schema };
}

export function positional<Value>(usage: string, schema: v.GenericSchema<unknown, Value>): Positional<Value> {
  return { ...described(schema), usage };
}

/** A positional that is one of a few words. */
export function choice<const Word extends string>(words: readonly Word[]): Positional<Word> {
  return positional(`<${words.join("|")}>`, oneOf(words));
}

/** A flag with a value. One whose schema is a list may be given several times. */
export function option<Value>(
  value: string,
  help: string,
  schema: v.GenericSchema<unknown, Value>,
  extras: FlagExtras = {},
): Flag<Value> {
  return { ...described(schema), value, help, ...extras };
}

export function toggle(help: string, extras: FlagExtras = {}): Flag<boolean> {
  return { ...described(v.optional(v.boolean(), false)), help, ...extras };
}

export function positionalsOf(declared: Arguments): [key: string, Positional][] {
  return Object.entries(declared).flatMap(([key, each]) => ("usage" in each ? [[key, each]] : []));
}

/** By the names that are typed. */
export function flagsOf(declared: Arguments): [name: string, Flag][] {
  return Object.entries(declared).flatMap(([key, each]) => ("usage" in each ? [] : [[key.replaceAll("_", "-"), each]]));
}

export function usageOf(name: string, declared: Arguments): string {
  return [name, ...positionalsOf(declared).map(([, { usage }]) => usage)].join(" ");
}

/** A flag's help, followed by its choices and its other name. */
export function flagHelp({ help, choices, kind, alias }: Flag): string {
  const notes = [choices?.join(", "), kind === "list" && "repeatable", alias && `also --${alias}`].filter(Boolean);
  return help + (notes.length > 0 ? ` (${notes.join("; ")})` : "");
}

/** A whole number, typed on a command line or sent as JSON. */
export function wholeNumber(min: number): v.GenericSchema<string | number, number> {
  const message = (issue: v.BaseIssue<unknown>): string =>
    `expected a whole number from ${min} up, got ${issue.received}`;
  return v.pipe(
    v.union([v.pipe(v.string(), v.digits(message), v.transform(Number)), v.number()], message),
    v.safeInteger(message),
    v.minValue(min, message),
    v.metadata({ kind: "number" }),
  );
}

export function oneOf<const Word extends string>(choices: readonly Word[]): v.GenericSchema<Word> {
  return v.picklist(choices, (issue) => `expected ${choices.join(", ")}; got ${issue.received}`);
}

/** Marks text that may be JSON, and so may be sent as a JSON value. */
export function document<Value>(schema: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, Value> {
  return v.pipe(schema, v.metadata({ kind: "document" }));
}

export const OPTIONAL_TEXT = v.optional(v.string());
export const TEXTS = v.optional(v.array(v.string()), []);

/** Declare it as `budget`. The adapter fills it from `KERF_BUDGET` when it is not given. */
export const BUDGET = option("TOKENS", "Print at most this much", v.optional(wholeNumber(MIN_BUDGET_TOKENS)), {
  alias: "budget-tokens",
  errorCode: "invalid_budget",
});

export const DRY_RUN = toggle("Print the diff and write nothing", { short: "n" });

/** What sets `--depth` apart, wherever it is declared. */
export const DEPTH_EXTRAS: FlagExtras = { short: "d", errorCode: "invalid_depth" };

/** Every command takes these on a command line. */
export const COMMON_ARGUMENTS = {
  root: option("DIR", "Work here instead of in the enclosing git work tree", OPTIONAL_TEXT, { alias: "target-dir" }),
  json: toggle("Print the same facts as JSON"),
  help: toggle("Show this help", { short: "h" }),
};
