/** What `kerf delegate` prints, and how it is kept within what a harness passes on. */
import * as v from "valibot";
import { ESCALATION_REASONS } from "../features/delegate/delegation.ts";
import { editsSchema } from "../features/delegate/edits.ts";
import { replySchema } from "../features/delegate/reply.ts";
import { VERDICT_ENTRIES } from "../features/delegate/verify.ts";
import { BYTES_PER_TOKEN, DEFAULT_PACKET_TOKENS } from "../features/slice/packet.ts";
import { DEFAULT_BUDGET, FAILURE_BYTES, fits, jsonText, maxThatFit } from "../text/budget.ts";
import { schemaVersion } from "./command.ts";

export const resultSchema = v.object({
  schema_version: schemaVersion,
  status: v.picklist(["accepted", "escalated"]),
  escalation: v.nullable(
    v.object({
      reason: v.picklist(ESCALATION_REASONS),
      message: v.string(),
      error: v.optional(
        v.object({ code: v.string(), message: v.string(), details: v.record(v.string(), v.unknown()) }),
      ),
    }),
  ),
  /** `null` when it is malformed. */
  reply: v.nullable(replySchema),
  verdict: v.object(VERDICT_ENTRIES),
  /** The accepted proposals, as input for `kerf write`. */
  edits: editsSchema(),
  expanded: v.array(v.string()),
  usage: v.object({
    worker: v.string(),
    requests: v.number(),
    input_tokens: v.number(),
    output_tokens: v.number(),
    /** The worker gave no counts, so these are kerf's own. */
    tokens_estimated: v.boolean(),
    milliseconds: v.number(),
  }),
  warnings: v.array(v.string()),
  truncated: v.boolean(),
});

export type DelegateResult = v.InferOutput<typeof resultSchema>;

const MIN_CHARACTERS = 120;
const CHARACTERS_PER_ITEM = 40;

/** The same shape, with lists of at most `items` items and texts in proportion. */
function shortened<T>(value: T, items: number): T {
  const most = MIN_CHARACTERS + items * CHARACTERS_PER_ITEM;
  const text = JSON.stringify(value, (_, part: unknown) => {
    if (Array.isArray(part)) return part.slice(0, items);
    return typeof part === "string" && part.length > most ? `${part.slice(0, most).toWellFormed()}… [cut]` : part;
  });
  return JSON.parse(text) as T;
}

/**
 * Cited lines give way first, since they can be read again; then the worker's words. Edits stay whole or go whole.
 * `packetTokens` above the default lifts the ceiling to the size of such a packet.
 */
export function withinBudget(result: DelegateResult, packetTokens: number): DelegateResult {
  const usual = result.escalation ? FAILURE_BYTES : DEFAULT_BUDGET.bytes;
  const chosen = packetTokens > DEFAULT_PACKET_TOKENS ? packetTokens * BYTES_PER_TOKEN : 0;
  const budget = { tokens: Infinity, bytes: Math.max(usual, chosen) };
  const whole = jsonText(result);
  if (fits(whole, budget)) return result;
  const needed = Math.max(DEFAULT_PACKET_TOKENS + 1, Math.ceil(Buffer.byteLength(whole) / BYTES_PER_TOKEN));
  const cut = (what: string, parts: Partial<DelegateResult>): DelegateResult => {
    const warning = `${what} to fit; the whole result is ${Buffer.byteLength(whole)} bytes, and needs --budget ${needed}`;
    return { ...result, ...parts, warnings: [...(parts.warnings ?? result.warnings), warning], truncated: true };
  };
  const { escalation, reply, verdict, expanded, warnings } = result;
  const words = { escalation, reply, verdict, expanded, warnings };
  const withoutEdits = (items: number): DelegateResult =>
    cut("the reply was shortened and any edits left out", { ...shortened(words, items), edits: [] });
  const stages = [
    (items: number) => cut("the verdict was shortened (kerf read shows cited lines)", shortened({ verdict }, items)),
    (items: number) => cut("the reply was shortened", shortened(words, items)),
    withoutEdits,
  ];
  for (const stage of stages) {
    const items = maxThatFit(budget.bytes, (count) => jsonText(stage(count)), budget);
    if (items > 0) return stage(items);
  }
  return withoutEdits(0);
}
