/** What a worker must answer with: as a schema to check, a schema to constrain a model with, and in words. */
import * as v from "valibot";

export const REPLY_STATUSES = ["complete", "needs_context", "cannot_answer"] as const;

const lineNumber = v.pipe(v.number(), v.safeInteger());
const place = { file: v.string(), start_line: lineNumber, end_line: lineNumber };

export const replySchema = v.object({
  status: v.picklist(REPLY_STATUSES),
  answer: v.string(),
  evidence: v.array(v.object({ claim: v.string(), ...place })),
  proposed_edits: v.array(v.object({ ...place, replacement: v.string(), rationale: v.string() })),
  missing_context: v.array(v.object({ symbol_or_range: v.string(), reason: v.string() })),
  uncertainties: v.array(v.string()),
});

export type Reply = v.InferOutput<typeof replySchema>;

function closedObject(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

const text = { type: "string" };
const jsonPlace = { file: text, start_line: { type: "integer" }, end_line: { type: "integer" } };

/** Closed objects, every field required and no bounds: the subset of JSON Schema that every model server takes. */
export const REPLY_JSON_SCHEMA = closedObject({
  status: { type: "string", enum: REPLY_STATUSES },
  answer: text,
  evidence: { type: "array", items: closedObject({ claim: text, ...jsonPlace }) },
  proposed_edits: { type: "array", items: closedObject({ ...jsonPlace, replacement: text, rationale: text }) },
  missing_context: { type: "array", items: closedObject({ symbol_or_range: text, reason: text }) },
  uncertainties: { type: "array", items: text },
});

export const REPLY_CONTRACT = `Reply with one JSON object and nothing around it. Give every field, with [] for an empty list:
{"status":"complete|needs_context|cannot_answer","answer":"...","evidence":[{"claim":"...","file":"...","start_line":1,"end_line":1}],"proposed_edits":[{"file":"...","start_line":1,"end_line":1,"replacement":"...","rationale":"..."}],"missing_context":[{"symbol_or_range":"...","reason":"..."}],"uncertainties":["..."]}
- Use only the packet. Copy "file" from a slice, and take line numbers from its "L42 | " prefixes. Each range must lie inside one slice; omitted units cannot be cited.
- "complete" needs at least one item of evidence.
- "needs_context" needs at least one item of missing_context: a symbol id, FILE#START-END, "callers of ID" or "callees of ID". You can ask only once.
- "cannot_answer" is for a task that more source would not settle.
- A replacement takes the place of whole lines. Keep their indentation and leave out the prefixes; "" deletes them. Edits must not overlap.
- If the answer depends on a relationship marked "uncertain", say so in uncertainties.`;
