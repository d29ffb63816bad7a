/** `kerf verify`: a packet and a worker's reply in; a verdict, edits or a larger packet out. */
import * as v from "valibot";
import { editsOf, editsSchema, type ProposedEdits } from "../features/delegate/edits.ts";
import { parsePacket } from "../features/delegate/parse.ts";
import { VERDICT_ENTRIES, verifyReply, type Verdict } from "../features/delegate/verify.ts";
import { packetSchema, type Packet } from "../features/slice/packet.ts";
import { KerfError } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { budgetOf, FAILURE_BYTES, fits, fitToBudget, jsonText } from "../text/budget.ts";
import { redactionWarnings } from "../text/redaction.ts";
import { BUDGET, document, positional, toggle } from "./arguments.ts";
import { defineCommand, schemaVersion, type Context } from "./command.ts";
import { readNamedInput } from "./named-input.ts";

type Report = Verdict & { schema_version: typeof SCHEMA_VERSION };
/** Edits are in the input format of `kerf write`, which has no version field. */
type Data = Report | { edits: ProposedEdits[] } | Packet;

/** A file's name, or over MCP the text itself. */
const documentInput = document(v.union([v.string(), v.object({ text: v.string() })]));

async function textOf(context: Context, given: v.InferOutput<typeof documentInput>): Promise<string> {
  return typeof given === "string" ? readNamedInput(context, given) : given.text;
}

/** Keeps problems first, then warnings, then claims, and always the first problem. */
function report(verdict: Verdict, tokens: number | undefined): Report {
  const { problems, warnings, claims } = verdict;
  const total = problems.length + warnings.length + claims.length;
  const keeping = (count: number): Report => {
    const kept = Math.max(count, Math.min(1, problems.length));
    const cut = kept < total ? [`${total - kept} more problems, warnings or claims not shown; raise --budget`] : [];
    return {
      schema_version: SCHEMA_VERSION,
      ...verdict,
      problems: problems.slice(0, kept),
      warnings: [...warnings.slice(0, Math.max(0, kept - problems.length)), ...cut],
      claims: claims.slice(0, Math.max(0, kept - problems.length - warnings.length)),
    };
  };
  const failing = tokens === undefined && !verdict.accepted;
  const budget = { ...budgetOf(tokens), ...(failing ? { bytes: FAILURE_BYTES } : {}) };
  if (fits(jsonText(keeping(total)), budget)) return keeping(total);
  return fitToBudget(total, keeping, jsonText, budget);
}

export const command = defineCommand({
  help: `Accepts a reply only if it is one JSON object of the agreed shape, and every line that it cites or edits
was in the packet and still has the same text on disk. That shows that the citations exist, not that the claims
are true, so each claim is printed beside its lines. Exit status 1 means rejected. No file is ever changed.

  {"status":"complete|needs_context|cannot_answer","answer":"…",
   "evidence":[{"claim","file","start_line","end_line"}],
   "proposed_edits":[{"file","start_line","end_line","replacement","rationale"}],
   "missing_context":[{"symbol_or_range","reason"}],"uncertainties":["…"]}

Either file may be - for standard input.`,
  arguments: {
    packet: positional("<packet>", documentInput),
    reply: positional("<reply>", documentInput),
    edits: toggle("Print the accepted proposals as input for kerf write"),
    expand: toggle("Print the one replacement packet for a needs_context reply"),
    allow_secrets: toggle("With --expand, do not hide keys and .env files"),
    budget: { ...BUDGET, help: "The most that the verdict may cost" },
  },
  examples: [
    "kerf verify packet.json reply.json",
    "kerf verify packet.json reply.json --edits | kerf write",
    "kerf verify packet.json - --expand < reply.json > packet2.json",
  ],
  jsonErrors: true,
  output(): v.GenericSchema<Data> {
    return v.union([
      v.object({ schema_version: schemaVersion, ...VERDICT_ENTRIES }),
      v.object({ edits: editsSchema() }),
      packetSchema() as v.GenericSchema<Packet>,
    ]);
  },
  async run(input, context): Promise<Data> {
    if (input.edits && input.expand) {
      throw new KerfError("invalid_argument", "--edits and --expand exclude each other", { hint: "Give one of them" });
    }
    if (input.packet === "-" && input.reply === "-") {
      throw new KerfError("invalid_argument", "only one input can be standard input", { hint: "Save one to a file" });
    }
    const packet = parsePacket(await textOf(context, input.packet));
    const { verdict, reply } = verifyReply(context.root, packet, await textOf(context, input.reply));
    if (!reply || !verdict.accepted || !(input.edits || input.expand)) return report(verdict, input.budget);
    for (const warning of verdict.warnings.slice(0, 10)) context.note(warning);
    if (input.edits) {
      if (reply.proposed_edits.length === 0) context.note("the reply proposes no edits");
      return { edits: editsOf(context.root, packet, reply) };
    }
    const { expandPacket } = await import("../features/delegate/expand.ts");
    const expanded = await expandPacket(context, packet, reply, "json");
    if (input.allow_secrets) return expanded;
    // A worker chose what is added here, and a worker gets it.
    const { redactPacket } = await import("../features/delegate/redact.ts");
    const redacted = redactPacket(context.root, expanded, "json");
    for (const warning of redactionWarnings(redacted.hidden)) context.note(warning);
    return redacted.packet;
  },
  render: (data) => jsonText(data),
  status: (data) => ("accepted" in data && !data.accepted ? 1 : 0),
});
