/** Made-up credentials, put together at run time so that no scanner takes this repository for a leak. */
import { createHash } from "node:crypto";

/** Letters and digits that look random, and are the same for the same seed. */
export function noise(length, seed = "") {
  const bytes = createHash("shake256", { outputLength: length * 2 })
    .update(`${length}${seed}`)
    .digest("base64");
  return bytes.replaceAll(/[^A-Za-z\d]/g, "").slice(0, length);
}

export const GITHUB_TOKEN = ["ghp", noise(36)].join("_");
export const AWS_KEY = ["AK", "IA", noise(16).toUpperCase()].join("");

export const KEY_LINES = Array.from({ length: 12 }, (_, index) => noise(64, index));
export const marker = (end) => `-----${end} RSA ${["PRIVATE", "KEY"].join(" ")}-----`;
export const PRIVATE_KEY = [marker("BEGIN"), ...KEY_LINES, marker("END")].join("\n");
