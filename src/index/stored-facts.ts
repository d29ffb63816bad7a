/**
 * A file's facts as they are stored, for the questions that can be answered without reading them in.
 *
 * Reading facts in is most of a warm answer's time, and many files hold a name
 * only in a comment or a string. Facts quote every name that their code uses.
 */
import type { Facts } from "../model/facts.ts";

export function readFacts(json: Buffer): Facts {
  return JSON.parse(json.toString()) as Facts;
}

/** `false` only if no binding, site or export of the file has this name. */
export function mayName(json: Buffer, name: string): boolean {
  return json.includes(JSON.stringify(name));
}

/** Only a file that was parsed is stored, so this means that it has no gap. Inside a string these quotes would be escaped. */
export function parsedCleanly(json: Buffer): boolean {
  return json.includes('"errorLines":[]');
}
