/**
 * The shape of a command, shared by every adapter.
 *
 * `defineCommand` ties a command's input and output types together, then hides
 * them, so that the table can hold commands of every type.
 */
import * as v from "valibot";
import type { Workspace } from "../host/fs/workspace.ts";
import { KerfError } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { jsonText } from "../text/budget.ts";
import type { Argument, Arguments, InputOf } from "./arguments.ts";
import { jsonPieces } from "./stream.ts";

export interface Context extends Workspace {
  /** The data is what will be printed, so the budget is measured on `jsonText(data)`. */
  json: boolean;
}

export interface CommandInfo {
  /** Shown under the usage line of the command's own help. */
  help: string;
  /** `--root` and `--json` belong to every command and are not listed. */
  arguments: Arguments;
  examples: readonly string[];
  /** Errors are JSON even without `--json`. */
  jsonErrors?: boolean;
  /** A word that looks like a flag but is none may be the only operand, as in a search for `--force`, unless this flag is given. */
  dashedOperand?: { unless: string };
  /** The shape of the data. A function, so that only the tests and the docs pay for building it. */
  output(): v.GenericSchema;
}

export interface Result {
  text: string;
  /** Follows `text`, and is made only as it is printed. */
  stream?: Iterable<string>;
  status: 0 | 1 | 2;
  /** What the command has changed, to be told if `text` cannot be printed. */
  effect?: string;
}

export interface Command extends CommandInfo {
  execute(input: Record<string, unknown>, context: Context): Promise<Result>;
}

interface Definition<Declared extends Arguments, Data> extends CommandInfo {
  arguments: Declared;
  output(): v.GenericSchema<Data>;
  run(input: InputOf<Declared>, context: Context): Data | Promise<Data>;
  /** Whether the output is the data as JSON, with no bound on its size. */
  streams?(input: InputOf<Declared>, context: Context): boolean;
  /** The text form. With `--json` the data itself is printed. */
  render(data: Data, input: InputOf<Declared>): string;
  status?(data: Data): 0 | 1 | 2;
  effect?(data: Data): string | undefined;
}

function validated(key: string, argument: Argument, value: unknown, example: string | undefined): unknown {
  const parsed = v.safeParse(argument.schema, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const name = "usage" in argument ? argument.usage : `--${key.replaceAll("_", "-")}`;
  const message = value === undefined ? `${name} is missing` : `${name}: ${parsed.issues[0].message}`;
  throw new KerfError(argument.errorCode ?? "invalid_argument", message, {
    hint: `For example: ${example?.split("  #")[0]}`,
  });
}

export function defineCommand<Declared extends Arguments, Data>(definition: Definition<Declared, Data>): Command {
  return {
    ...definition,
    async execute(raw, context) {
      const values = Object.entries(definition.arguments).map(([key, argument]) => [
        key,
        validated(key, argument, raw[key], definition.examples[0]),
      ]);
      const input = Object.fromEntries(values.filter(([, value]) => value !== undefined)) as InputOf<Declared>;
      const data = await definition.run(input, context);
      if (definition.streams?.(input, context)) return { text: "", stream: jsonPieces(data as object), status: 0 };
      const text = context.json ? jsonText(data) : definition.render(data, input);
      return { text, status: definition.status?.(data) ?? 0, effect: definition.effect?.(data) };
    },
  };
}

export const schemaVersion = v.literal(SCHEMA_VERSION);
