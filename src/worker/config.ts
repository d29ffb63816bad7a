/**
 * The format of the user's config.
 *
 * A file without `version` is version 1 for ever, so a later release can always
 * tell what it meant. An unknown key is an error: a misspelt `key_env` that was
 * passed over would fail somewhere far less clear.
 */
import * as v from "valibot";
import { formatPath } from "../model/address.ts";
import { KerfError } from "../model/errors.ts";
import { MAX_TIMEOUT_SECONDS, WORKER_APIS } from "./worker.ts";

const CONFIG_VERSION = 1;
const MAX_SEARCHED_CHARACTERS = 16_000;

// No message quotes a value, since a key may have been pasted in the wrong place.
const text = v.pipe(v.string("must be a string"), v.regex(/\S/, "is empty"));

function count(most: number): v.GenericSchema<number> {
  const message = `must be a whole number from 1 to ${most}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(1, message), v.maxValue(most, message));
}

const COMMAND_KEYS = {
  command: v.union(
    [text, v.pipe(v.array(v.string()), v.nonEmpty("is empty"))],
    "must be a shell line or a list of strings",
  ),
  timeout: v.optional(count(MAX_TIMEOUT_SECONDS)),
};

const SERVER_KEYS = {
  url: text,
  model: text,
  api: v.optional(v.picklist(WORKER_APIS, `must be one of ${WORKER_APIS.join(", ")}`)),
  key_env: v.optional(
    v.pipe(text, v.regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not the key itself")),
  ),
  timeout: v.optional(count(MAX_TIMEOUT_SECONDS)),
  max_reply_tokens: v.optional(count(10_000_000)),
};

export type WorkerEntry = v.InferOutput<
  v.ObjectSchema<typeof COMMAND_KEYS, undefined> | v.ObjectSchema<typeof SERVER_KEYS, undefined>
>;

export function invalidConfig(path: string, key: string, problem: string): KerfError {
  return new KerfError("invalid_config", `${formatPath(path)}: ${key} ${problem}`, {
    hint: 'A worker is a table [workers.NAME] with command = "…", or with url = "…" and model = "…"',
    details: { path, key },
  });
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function tryToml(source: string): Record<string, unknown> | Error {
  try {
    return { ...Bun.TOML.parse(source) };
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

/** The parser gives no position, but the fault starts right after the longest run of first lines that does parse. */
function faultyLine(source: string): number | undefined {
  if (source.length > MAX_SEARCHED_CHARACTERS) return undefined;
  const lines = source.split("\n");
  return lines.findLastIndex((_, count) => !(tryToml(lines.slice(0, count).join("\n")) instanceof Error)) + 1;
}

function parseToml(path: string, source: string): Record<string, unknown> {
  const parsed = tryToml(source);
  if (!(parsed instanceof Error)) return parsed;
  const line = faultyLine(source);
  const reason = parsed.message.replace(/^TOML Parse error: /, "").replace(/:? ".*/s, "");
  throw new KerfError("invalid_config", `${formatPath(path)}${line ? `, line ${line},` : ""} is not TOML: ${reason}`, {
    hint: "Quote every string, and give no key or table twice",
    details: { path, line },
  });
}

function parseEntry(path: string, name: string, entry: unknown): WorkerEntry {
  const table = `workers.${name}`;
  if (!isTable(entry)) throw invalidConfig(path, table, "must be a table");
  if ("command" in entry && "url" in entry) throw invalidConfig(path, table, "has both command and url; keep one");
  const keys = "command" in entry ? COMMAND_KEYS : SERVER_KEYS;
  const stray = Object.keys(entry).find((key) => !Object.hasOwn(keys, key));
  if (stray !== undefined)
    throw invalidConfig(path, `${table}.${stray}`, `is not one of this worker's keys: ${Object.keys(keys).join(", ")}`);
  const parsed = v.safeParse("command" in entry ? v.object(COMMAND_KEYS) : v.object(SERVER_KEYS), entry);
  if (parsed.success) return parsed.output;
  const [{ path: at, input, message }] = parsed.issues;
  throw invalidConfig(path, `${table}.${String(at?.[0].key)}`, input === undefined ? "is missing" : message);
}

export function parseWorkers(path: string, source: string): Map<string, WorkerEntry> {
  const { version = CONFIG_VERSION, workers = {}, ...rest } = parseToml(path, source);
  if (version !== CONFIG_VERSION) {
    const newer = typeof version === "number" && version > CONFIG_VERSION;
    throw invalidConfig(path, "version", newer ? `${version} needs a newer kerf` : `must be ${CONFIG_VERSION}`);
  }
  const [stray] = Object.keys(rest);
  if (stray !== undefined) throw invalidConfig(path, stray, "is not one of the top-level keys: version, workers");
  if (!isTable(workers)) throw invalidConfig(path, "workers", "must be a table");
  return new Map(Object.entries(workers).map(([name, entry]) => [name, parseEntry(path, name, entry)]));
}
