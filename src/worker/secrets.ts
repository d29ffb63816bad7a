/**
 * Notices credentials in text that is about to leave the machine.
 *
 * Only shapes that an issuer marks as its own are matched, so a warning is
 * worth reading. No warning is no proof that there is no secret.
 */
import { isLoopback } from "../host/http.ts";
import type { Worker } from "./worker.ts";

const SHAPES: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["a private key", /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/],
  ["an AWS access key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/],
  ["a GitHub token", /\b(?:gh[pousr]_[A-Za-z0-9]{30}|github_pat_\w{30})/],
  ["a GitLab token", /\bglpat-[\w-]{20}/],
  ["a Slack token", /\bxox[abeprs]-[\w-]{10}/],
  ["a Google API key", /\bAIza[\w-]{35}/],
  ["an npm token", /\bnpm_[A-Za-z0-9]{36}/],
  ["an API key", /(?<![\w-])(?:sk-(?=[\w-]{0,60}[\dA-Z])[\w-]{20}|[sr]k_live_\w{16}|hf_[A-Za-z]{34})/],
  ["a signed web token", /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10}/],
];

/** What the text seems to hold, such as "a private key". Never the secret itself. */
export function secretKinds(text: string): string[] {
  return SHAPES.filter(([, pattern]) => pattern.test(text)).map(([kind]) => kind);
}

/** Where a command sends its input cannot be known, so only a server on this machine counts as local. */
export function mayBeRemote(worker: Worker): boolean {
  return !("url" in worker) || !isLoopback(worker.url) || /[:-]cloud$/.test(worker.model);
}
