/**
 * What `init` has done in one place.
 *
 * A settings file cannot say who added a rule, or whether an empty list was
 * there before. The receipt can, and it lives with the files, not in a cache.
 * It only ever decides among things that `init` itself would add.
 */
import { join } from "node:path";
import * as v from "valibot";
import { KerfError } from "../../model/errors.ts";
import { decodeText } from "../../text/decoding.ts";
import { HARNESSES, type InstallScope } from "./targets.ts";

const receiptSchema = v.object({
  harnesses: v.array(v.picklist(HARNESSES)),
  /** Folders that were not there before. Like all paths here, relative to the project or the home. */
  folders: v.array(v.string()),
  /** Files that were there, but empty. */
  empty: v.array(v.string()),
  /** By file, the settings that were not there before. */
  settings: v.record(v.string(), v.array(v.string())),
});

export type Receipt = v.InferOutput<typeof receiptSchema>;

export function receiptPath({ own }: InstallScope): string {
  return join(own, "init.json");
}

export function parseReceipt(bytes: Uint8Array, shown: string): Receipt {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), receiptSchema), decodeText(bytes)?.text);
  if (parsed.success) return parsed.output;
  throw new KerfError("invalid_config", `${shown} is not what kerf init wrote: ${parsed.issues[0].message}`, {
    hint: "Nothing was changed. Restore or delete that file, then repeat the command",
    details: { path: shown },
  });
}

/** No file is left once no harness is. */
export function receiptBytes(receipt: Receipt): Uint8Array | undefined {
  if (receipt.harnesses.length === 0) return undefined;
  const settings = Object.fromEntries(Object.entries(receipt.settings).filter(([, parts]) => parts.length > 0));
  return Buffer.from(`${JSON.stringify({ ...receipt, settings }, null, 2)}\n`);
}
