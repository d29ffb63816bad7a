/** `kerf delegate`: joins packets to workers, which know nothing of each other. */
import * as v from "valibot";
import { runDelegation } from "../features/delegate/delegation.ts";
import { editsOf, type ProposedEdits } from "../features/delegate/edits.ts";
import { expandPacket } from "../features/delegate/expand.ts";
import { delegationPrompt } from "../features/delegate/prompt.ts";
import { redactPacket } from "../features/delegate/redact.ts";
import { REPLY_CONTRACT, REPLY_JSON_SCHEMA, type Reply } from "../features/delegate/reply.ts";
import { verifyReply, type Verification } from "../features/delegate/verify.ts";
import { buildPacket } from "../features/slice/build.ts";
import { BYTES_PER_TOKEN, MIN_PACKET_TOKENS, type Format, type Packet } from "../features/slice/packet.ts";
import { packetText } from "../features/slice/render.ts";
import { readInputText } from "../host/fs/files.ts";
import { KerfError } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { jsonText } from "../text/budget.ts";
import { redactionWarnings } from "../text/redaction.ts";
import { estimateTokens } from "../text/tokens.ts";
import { askWorker } from "../worker/ask.ts";
import { chooseWorker, noWorker } from "../worker/choose.ts";
import { unwrapReply } from "../worker/unwrap.ts";
import { questionText, type Question, type Worker } from "../worker/worker.ts";
import { positional, toggle } from "./arguments.ts";
import { defineCommand, schemaVersion, type Context } from "./command.ts";
import { resultSchema, withinBudget, type DelegateResult } from "./delegate-result.ts";
import { SLICE_ARGUMENTS, sliceRequest } from "./slice-input.ts";
import { ALLOW_SECRETS, WORKER_ARGUMENTS } from "./worker-input.ts";

type Data = DelegateResult | { schema_version: typeof SCHEMA_VERSION; prompt: string };

interface Job {
  task: string;
  format: Format;
  allowSecrets: boolean;
}

/** How much of a model's context a suggested budget fills; the rest is for the reply. */
const PROMPT_SHARE = 0.7;

interface Briefing {
  question: Question;
  /** Name what was hidden. */
  warnings: string[];
  /** The packet as the question holds it. */
  sent: Packet;
}

function questionFor({ task, format }: Job, packet: Packet): Question {
  const prompt = delegationPrompt({ task, packet: packetText(packet, format), contract: REPLY_CONTRACT });
  return { ...prompt, schema: REPLY_JSON_SCHEMA };
}

/** Every prompt is made here, whether it is sent or printed. */
function briefing(root: string, job: Job, whole: Packet): Briefing {
  if (job.allowSecrets) return { question: questionFor(job, whole), warnings: [], sent: whole };
  const { packet, hidden, redactor } = redactPacket(root, whole, job.format);
  const inTask = redactor.find(job.task).map(({ kind }) => `${kind} in the task`);
  const question = questionFor({ ...job, task: redactor.hide(job.task) }, packet);
  return { question, warnings: redactionWarnings([...inTask, ...hidden]), sent: packet };
}

/** From the sizes that the server gave, or else half of what was sent. */
function budgetThatFits(error: KerfError, question: Question, { budget }: Packet): number {
  const { prompt_tokens: prompt, context_tokens: context } = error.extras.details ?? {};
  const sent = budget.used_estimated_tokens;
  if (typeof context !== "number") return Math.floor(sent / 2);
  const whole = Buffer.byteLength(questionText(question)) / BYTES_PER_TOKEN;
  const room = context * PROMPT_SHARE * (typeof prompt === "number" ? whole / prompt : 1);
  return Math.floor(Math.min(room - (whole - sent), sent * PROMPT_SHARE));
}

function suggestingBudget(error: KerfError, budget: number): KerfError {
  const enough = budget >= MIN_PACKET_TOKENS;
  return new KerfError(error.code, error.message, {
    hint: enough
      ? `Try --budget ${budget}, or give the model a larger context`
      : "Give the model a larger context; a smaller --budget would leave too little source",
    details: { ...error.extras.details, suggested_budget: enough ? budget : undefined },
  });
}

async function delegate(context: Context, job: Job, worker: Worker, first: Packet): Promise<DelegateResult> {
  const warnings = new Set<string>();
  const usage = { requests: 0, input_tokens: 0, output_tokens: 0, tokens_estimated: false, milliseconds: 0 };
  async function attempt(packet: Packet): Promise<Verification> {
    const { question, sent, warnings: hidden } = briefing(context.root, job, packet);
    for (const warning of hidden) warnings.add(warning);
    const answer = await askWorker(worker, question).catch((error: unknown) => {
      const tooLarge = error instanceof KerfError && error.code === "prompt_too_large";
      throw tooLarge ? suggestingBudget(error, budgetThatFits(error, question, packet)) : error;
    });
    usage.requests++;
    usage.input_tokens += answer.inputTokens ?? estimateTokens(questionText(question));
    usage.output_tokens += answer.outputTokens ?? estimateTokens(answer.text);
    usage.tokens_estimated ||= answer.inputTokens === undefined || answer.outputTokens === undefined;
    usage.milliseconds += answer.milliseconds;
    const bare = unwrapReply(answer.text);
    for (const warning of [...answer.warnings, ...bare.warnings]) warnings.add(warning);
    return verifyReply(context.root, sent, bare.text);
  }
  const { packet, verdict, reply, escalation } = await runDelegation(first, {
    attempt,
    expand: (sent, asking) => expandPacket(context, sent, asking, job.format),
  });
  // The caller never sees the packet, so it must hear of the gaps that the answer inherits.
  for (const warning of packet.warnings) warnings.add(`packet: ${warning}`);
  if (packet.omitted_count > 0) warnings.add(`packet: ${packet.omitted_count} omitted to fit the budget`);
  return {
    schema_version: SCHEMA_VERSION,
    status: escalation ? "escalated" : "accepted",
    escalation,
    reply: reply ?? null,
    verdict,
    edits: reply && !escalation ? proposals(context, packet, reply, warnings) : [],
    expanded: packet.selection.expanded,
    usage: { worker: worker.label, ...usage },
    warnings: [...warnings],
    truncated: false,
  };
}

/** When the proposals cannot be made into edits, the answer is still worth having. */
function proposals(context: Context, packet: Packet, reply: Reply, warnings: Set<string>): ProposedEdits[] {
  try {
    return editsOf(context.root, packet, reply);
  } catch (error) {
    if (!(error instanceof KerfError)) throw error;
    warnings.add(`the proposals are not in "edits": ${error.message}`);
    return [];
  }
}

export const command = defineCommand({
  help: `Cuts a packet as kerf slice does, and sends it with the task, and nothing else, to a worker model.
The reply is checked as by kerf verify. If it needs more context, one larger packet goes to a fresh worker.
What looks like a key, and the content of a .env file, is hidden from the worker.
No file is changed: accepted proposals are printed under "edits", as input for kerf write.

Exit status 0: accepted, so the cited lines exist; read verdict.claims to judge whether they bear the answer out.
Exit status 1: escalated, so do the task yourself; "escalation" says why.

There is no default worker. Named ones live in ~/.config/kerf/config.toml. A task of - is read from standard input.`,
  arguments: {
    task: positional("<task>", v.string()),
    ...SLICE_ARGUMENTS,
    ...WORKER_ARGUMENTS,
    allow_secrets: ALLOW_SECRETS,
    print_prompt: toggle("Print the prompt for a sub-agent of your own, and send nothing"),
  },
  examples: [
    "kerf delegate 'Can the token be null here?' --symbol Auth.verify --worker claude",
    "kerf delegate 'Who passes user input?' --symbol Db.query --mode upstream --worker-url http://127.0.0.1:8080 --model local",
    "kerf delegate 'Add a doc comment' src/auth.ts#login --worker-cmd 'llm -m MODEL --no-log'",
    "kerf delegate 'What can this throw?' --symbol save --print-prompt",
  ],
  jsonErrors: true,
  output: (): v.GenericSchema<Data> =>
    v.union([resultSchema, v.object({ schema_version: schemaVersion, prompt: v.string() })]),
  async run(input, context): Promise<Data> {
    const task = input.task === "-" ? (await readInputText(context.cwd, "-")).trimEnd() : input.task;
    if (task.trim() === "")
      throw new KerfError("invalid_argument", "the task is empty", { hint: "Say what the worker should find out" });
    const job = { task, format: input.format, allowSecrets: input.allow_secrets };
    if (input.print_prompt) {
      const packet = await buildPacket(context, sliceRequest(input));
      const { question, warnings } = briefing(context.root, job, packet);
      for (const warning of warnings) context.note(warning);
      return { schema_version: SCHEMA_VERSION, prompt: questionText(question) };
    }
    const worker = await chooseWorker(input, context);
    if (!worker) throw noWorker();
    const packet = await buildPacket(context, sliceRequest(input));
    return withinBudget(await delegate(context, job, worker, packet), input.budget);
  },
  render: (data) => ("prompt" in data ? data.prompt : jsonText(data)),
  status: (data) => ("escalation" in data && data.escalation ? 1 : 0),
});
