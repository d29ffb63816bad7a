/**
 * Turns flags, the environment and the user's config into one worker.
 *
 * There is no default: source goes nowhere that the user did not name. A worker
 * named by a flag takes no model or API from the environment, whose settings
 * describe another worker.
 */
import { dirname } from "node:path";
import { readUserConfig } from "../host/fs/config.ts";
import type { Workspace } from "../host/fs/workspace.ts";
import { formatPath } from "../model/address.ts";
import { KerfError } from "../model/errors.ts";
import { invalidConfig, parseWorkers, type WorkerEntry } from "./config.ts";
import { keyVariableFor, readKey, vendorKeyVariable } from "./keys.ts";
import {
  DEFAULT_REPLY_TOKENS,
  DEFAULT_TIMEOUT_SECONDS,
  WORKER_APIS,
  type ServerWorker,
  type Worker,
  type WorkerApi,
} from "./worker.ts";

export interface WorkerChoice {
  worker?: string | undefined;
  worker_cmd?: string | undefined;
  worker_url?: string | undefined;
  worker_api?: WorkerApi | undefined;
  model?: string | undefined;
  timeout?: number | undefined;
  max_reply_tokens?: number | undefined;
}

const SELECTORS = ["worker", "worker_cmd", "worker_url"] as const;
const BUILT_IN = "claude";
const HOW_TO_CHOOSE = "Give one of: --worker-cmd CMD, --worker-url URL --model NAME, --worker NAME (or claude)";

function flagName(key: string): string {
  return `--${key.replaceAll("_", "-")}`;
}

function invalid(message: string, hint = HOW_TO_CHOOSE): KerfError {
  return new KerfError("invalid_argument", message, { hint });
}

export function noWorker(): KerfError {
  return new KerfError("no_worker", "no worker was chosen, and there is no default", { hint: HOW_TO_CHOOSE });
}

/** Whether the flags alone, without the environment, name a worker. */
export function namesWorker(flags: WorkerChoice): boolean {
  return SELECTORS.some((key) => flags[key] !== undefined);
}

function withEnvironment(flags: WorkerChoice): WorkerChoice {
  const read = (name: string): string | undefined => process.env[name]?.trim() || undefined;
  const typed = read("KERF_WORKER_API");
  const api = WORKER_APIS.find((known) => known === typed);
  if (typed !== api) throw invalid(`KERF_WORKER_API must be one of ${WORKER_APIS.join(", ")}`, "Change or unset it");
  const [worker, worker_cmd, worker_url] = ["KERF_WORKER", "KERF_WORKER_CMD", "KERF_WORKER_URL"].map(read);
  const details = worker_url ? { worker_api: api, model: read("KERF_WORKER_MODEL") } : {};
  return { ...details, ...flags, worker, worker_cmd, worker_url };
}

/** A flag that would be passed over in silence is a mistake in the command. */
function refuseUnused(choice: WorkerChoice, keys: readonly (keyof WorkerChoice)[], reason: string): void {
  const unused = keys.find((key) => choice[key] !== undefined);
  if (unused) throw invalid(`${flagName(unused)} ${reason}`);
}

/** The problem is given without the URL, which may hold a password. */
function parseUrl(typed: string, fail: (problem: string) => KerfError): URL {
  const url = URL.parse(typed);
  if (!url || !/^https?:$/.test(url.protocol)) throw fail("must be a URL that starts with http:// or https://");
  if (url.username || url.password) throw fail("must not hold a name or password; keys come from the environment");
  return url;
}

function serverWorker(url: URL, choice: WorkerChoice, keyVariable: string | undefined): ServerWorker {
  if (choice.model === undefined)
    throw invalid("a worker URL needs a model", "Add --model NAME, or set KERF_WORKER_MODEL beside KERF_WORKER_URL");
  return {
    kind: choice.worker_api ?? "openai",
    label: `${choice.model} at ${url.origin}`,
    url,
    model: choice.model,
    timeoutSeconds: choice.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    maxReplyTokens: choice.max_reply_tokens ?? DEFAULT_REPLY_TOKENS,
    key: readKey(keyVariable),
    keyVariable,
  };
}

function commandWorker(command: string | string[], choice: WorkerChoice, cwd: string): Worker {
  refuseUnused(choice, ["model", "worker_api", "max_reply_tokens"], "does not apply to a worker that is a command");
  const label = choice.worker === undefined ? "the worker command" : `the worker ${choice.worker}`;
  return { kind: "command", label, command, cwd, timeoutSeconds: choice.timeout ?? DEFAULT_TIMEOUT_SECONDS };
}

function configuredWorker(entry: WorkerEntry, flags: WorkerChoice, path: string): Worker {
  // Run beside the config, `./ask.sh` or `python -m ask` cannot turn out to be a file of the project.
  if ("command" in entry) return commandWorker(entry.command, { timeout: entry.timeout, ...flags }, dirname(path));
  const { api, model, timeout, max_reply_tokens, key_env } = entry;
  const choice = { model, timeout, max_reply_tokens, ...flags, worker_api: flags.worker_api ?? api };
  const url = parseUrl(entry.url, (problem) => invalidConfig(path, `workers.${flags.worker}.url`, problem));
  const worker = serverWorker(url, choice, key_env ?? vendorKeyVariable(url, choice.worker_api ?? "openai"));
  if (key_env === undefined || worker.key !== undefined) return worker;
  // Some keys look like a variable's name, so only what is surely a name is repeated.
  const variable = /^[A-Z]+(_[A-Z\d]+)*$/.test(key_env) ? key_env : "the variable";
  throw new KerfError("worker_unauthorized", `${variable}, named by workers.${flags.worker}.key_env, is not set`, {
    hint: "Export the key in that variable",
  });
}

async function namedWorker(name: string, choice: WorkerChoice, workspace: Workspace): Promise<Worker> {
  const config = await readUserConfig(workspace.root);
  const workers = config.state === "read" ? parseWorkers(config.path, config.text) : new Map<string, WorkerEntry>();
  const entry = workers.get(name);
  if (entry) return configuredWorker(entry, choice, config.path);
  const shown = formatPath(config.path);
  if (config.state === "in_project") {
    const message = `${shown} was not read: it lies inside the project, and a project cannot choose a worker`;
    const hint = "Keep the config outside the project (see XDG_CONFIG_HOME), or give --worker-cmd or --worker-url";
    if (name !== BUILT_IN) throw new KerfError("invalid_config", message, { hint, details: { path: config.path } });
    workspace.note(message);
  }
  if (name !== BUILT_IN) {
    const known = [...new Set([...workers.keys(), BUILT_IN])];
    throw new KerfError("no_worker", `no worker is named ${JSON.stringify(name)}`, {
      hint: `Choose one of ${known.join(", ")}, or add it to ${shown}`,
      details: { workers: known },
    });
  }
  refuseUnused(choice, ["worker_api"], "does not apply to the claude CLI");
  const { model = "haiku", timeout: timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, max_reply_tokens } = choice;
  return { kind: "claude", label: `claude (${model})`, model, timeoutSeconds, maxReplyTokens: max_reply_tokens };
}

/** Gives `undefined` when neither the flags nor the environment name a worker. */
export async function chooseWorker(flags: WorkerChoice, workspace: Workspace): Promise<Worker | undefined> {
  const byFlag = namesWorker(flags);
  const choice = byFlag ? flags : withEnvironment(flags);
  const sourceOf = (key: string): string => (byFlag ? flagName(key) : `KERF_${key.toUpperCase()}`);
  const given = SELECTORS.filter((key) => choice[key] !== undefined);
  if (given.length > 1) throw invalid(`${given.map(sourceOf).join(" and ")} each choose a worker; keep one`);
  if (choice.worker !== undefined) return namedWorker(choice.worker, choice, workspace);
  if (choice.worker_cmd !== undefined) return commandWorker(choice.worker_cmd, choice, workspace.cwd);
  if (choice.worker_url !== undefined) {
    const url = parseUrl(choice.worker_url, (problem) => invalid(`${sourceOf("worker_url")} ${problem}`));
    return serverWorker(url, choice, keyVariableFor(url, choice.worker_api ?? "openai"));
  }
  if (choice.model !== undefined || choice.worker_api !== undefined) throw noWorker();
  return undefined;
}
