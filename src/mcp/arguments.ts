/** A tool's arguments, derived from its command's: what a client is told about each, and what is accepted. */
import * as v from "valibot";
import type { Arguments } from "../commands/arguments.ts";
import { KerfError } from "../model/errors.ts";

/** JSON sent as a value is as good as the same JSON sent as text. */
const textOrJson = v.union(
  [
    v.string(),
    v.pipe(
      v.instance(Object),
      v.transform((value) => JSON.stringify(value)),
    ),
  ],
  "expected text or JSON",
);

const KINDS = {
  text: { shown: { type: "string" }, accepted: v.string("expected a string") },
  // The command checks the range, and has its own code for a bad one.
  number: { shown: { type: "integer" }, accepted: v.union([v.number(), v.string()], "expected a whole number") },
  switch: { shown: { type: "boolean" }, accepted: v.boolean("expected true or false") },
  list: {
    shown: { type: "array", items: { type: "string" } },
    accepted: v.union(
      [
        v.array(v.string()),
        v.pipe(
          v.string(),
          v.transform((one) => [one]),
        ),
      ],
      "expected a list of strings",
    ),
  },
  /** An id, or `true` for the latest. */
  label: { shown: { type: "string" }, accepted: v.union([v.string(), v.boolean()], "expected a string") },
  document: { shown: { type: "string" }, accepted: textOrJson },
} as const;

export interface ToolArgument {
  kind: keyof typeof KINDS;
  /** The key of the command's input that it fills, where that has another name. */
  key?: string;
  required?: boolean;
  choices?: readonly string[];
}

export type ToolArguments = Readonly<Record<string, ToolArgument>>;

/** Each of `offered` is one of the command's arguments, or `NAME=ARGUMENT` where the tool has another name for it. */
export function offeredArguments(declared: Arguments, offered: readonly string[]): ToolArguments {
  const entries = offered.map((entry): [string, ToolArgument] => {
    const [name = "", key = name] = entry.split("=");
    const argument = declared[key];
    if (!argument) throw new Error(`no command declares the tool argument ${key}`);
    return [name, { kind: argument.kind, key, required: argument.required, choices: argument.choices }];
  });
  return Object.fromEntries(entries);
}

export function inputSchema(declared: ToolArguments): object {
  const entries = Object.entries(declared);
  const properties = entries.map(([name, { kind, choices }]) => [name, { ...KINDS[kind].shown, enum: choices }]);
  const required = entries.filter(([, argument]) => argument.required).map(([name]) => name);
  return { type: "object", properties: Object.fromEntries(properties), ...(required.length > 0 ? { required } : {}) };
}

/**
 * Gives the values under the command's keys. Those keys are accepted too, since hints name the command's flags.
 * `null` is taken as absent, since some clients fill in every name.
 */
export function readArguments(tool: string, declared: ToolArguments, given: unknown): Record<string, unknown> {
  const invalid = (message: string): KerfError =>
    new KerfError("invalid_argument", message, { hint: `${tool} takes: ${Object.keys(declared).join(", ")}` });
  if (typeof given !== "object" || given === null || Array.isArray(given)) throw invalid("arguments must be an object");
  const known = Object.entries(declared).flatMap(([name, { key }]) => [name, key]);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw invalid(`${tool} has no argument ${JSON.stringify(unknown)}`);
  const input: Record<string, unknown> = {};
  for (const [name, { kind, key = name, required }] of Object.entries(declared)) {
    const [value, second] = [...new Set([name, key])]
      .map((one): unknown => Reflect.get(given, one) ?? undefined)
      .filter((one) => one !== undefined);
    if (second !== undefined) throw invalid(`${name} and ${key} are the same argument`);
    if (value === undefined && required) throw invalid(`${name} is missing`);
    if (value === undefined) continue;
    const parsed = v.safeParse(KINDS[kind].accepted, value);
    if (!parsed.success) throw invalid(`${name}: ${parsed.issues[0].message}`);
    input[key] = parsed.output;
  }
  return input;
}
