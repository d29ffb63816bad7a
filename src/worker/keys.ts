/**
 * Which key goes to which server, and keeping keys out of what kerf prints.
 *
 * Many servers speak OpenAI's protocol, so the protocol says nothing about
 * whose key to send: a vendor's variable is used only for the vendor's address,
 * or the one that the user has put in its place.
 */
import { isLoopback } from "../host/process/http.ts";
import { KerfError } from "../model/errors.ts";
import { HIDDEN_KEY } from "../text/redaction.ts";
import type { WorkerApi } from "./worker.ts";

const OWN_KEY_VARIABLE = "KERF_WORKER_KEY";

/** Anthropic takes this one as a bearer token, and any other key in a header of its own. */
export const ANTHROPIC_TOKEN_VARIABLE = "ANTHROPIC_AUTH_TOKEN";

/** Of a vendor's variables, the first that is set is used. */
const OPENAI = { variables: ["OPENAI_API_KEY"], origin: "https://api.openai.com", override: "OPENAI_BASE_URL" };
const ANTHROPIC = {
  variables: ["ANTHROPIC_API_KEY", ANTHROPIC_TOKEN_VARIABLE],
  origin: "https://api.anthropic.com",
  override: "ANTHROPIC_BASE_URL",
};

/** Shorter values are stand-ins such as `dummy`, and hiding those would garble ordinary words. */
const SHORTEST_KEY = 8;

function sameOrigin(url: URL, other: string | undefined): boolean {
  return other !== undefined && URL.parse(other)?.origin === url.origin;
}

/** The vendor's variable whose key is meant for this server, if there is one. */
export function vendorKeyVariable(url: URL, api: WorkerApi): string | undefined {
  const vendor = [OPENAI, ANTHROPIC].find(({ origin, override }) => sameOrigin(url, process.env[override] || origin));
  if (vendor) return vendor.variables.find((name) => process.env[name]?.trim()) ?? vendor.variables[0];
  // Asking for Anthropic's own API on this machine means a gateway to it.
  return api === "anthropic" && isLoopback(url) ? "ANTHROPIC_API_KEY" : undefined;
}

/** For a URL from a flag or the environment. Set beside KERF_WORKER_URL, kerf's own variable is for that server alone. */
export function keyVariableFor(url: URL, api: WorkerApi): string | undefined {
  const { KERF_WORKER_URL } = process.env;
  const own = !KERF_WORKER_URL || sameOrigin(url, KERF_WORKER_URL) ? OWN_KEY_VARIABLE : undefined;
  return own && process.env[own] ? own : (vendorKeyVariable(url, api) ?? own);
}

export function readKey(variable: string | undefined): string | undefined {
  const key = variable === undefined ? undefined : process.env[variable]?.trim();
  if (!key || /^[ -~]+$/.test(key)) return key || undefined;
  throw new KerfError("worker_unauthorized", `${variable} holds a line break or another character that no key has`, {
    hint: `Set ${variable} to the key alone`,
  });
}

/** A server may quote the key that it refuses, and a command may print its environment. */
export function hideKeys(text: string, ownKey: string | undefined): string {
  const inEnvironment = Object.entries(process.env)
    .filter(([name]) => /(API_KEY|AUTH_TOKEN|WORKER_KEY)$/.test(name))
    .map(([, value = ""]) => value.trim());
  return [ownKey ?? "", ...inEnvironment]
    .filter((key) => key.length >= SHORTEST_KEY)
    .toSorted((a, b) => b.length - a.length)
    .reduce((shown, key) => shown.replaceAll(key, HIDDEN_KEY), text);
}
