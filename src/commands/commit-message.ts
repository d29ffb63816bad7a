/** `kerf commit-message`: prints the prompt, asks a worker with it, or checks a message. It never commits. */
import * as v from "valibot";
import {
  checkedReply,
  checkMessage,
  messagePrompt,
  NOTHING_STAGED,
  RECENT_SUBJECTS,
} from "../features/commit/message.ts";
import { redactChange } from "../features/commit/redact.ts";
import { analyse } from "../features/diff/analysis.ts";
import { compare } from "../features/diff/comparison.ts";
import { fitReport } from "../features/diff/fit.ts";
import { reportText } from "../features/diff/report-text.ts";
import type { DiffReport } from "../features/diff/report.ts";
import { commentMark, recentSubjects } from "../host/git/history.ts";
import { KerfError } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { budgetOf, jsonText } from "../text/budget.ts";
import { redactionWarnings } from "../text/redaction.ts";
import type { Worker } from "../worker/worker.ts";
import { BUDGET, option, OPTIONAL_TEXT, type InputOf } from "./arguments.ts";
import { defineCommand, schemaVersion, type Context } from "./command.ts";
import { readNamedInput } from "./named-input.ts";
import { ALLOW_SECRETS, WORKER_ARGUMENTS } from "./worker-input.ts";

const RESULTS = ["prompt", "message", "valid", "nothing_staged"] as const;

interface Outcome {
  schema_version: typeof SCHEMA_VERSION;
  result: (typeof RESULTS)[number];
  prompt: string | null;
  message: string | null;
}

const ARGUMENTS = {
  check: option("FILE", "Check this message, or with - standard input; fits a commit-msg hook", OPTIONAL_TEXT),
  budget: BUDGET,
  ...WORKER_ARGUMENTS,
  allow_secrets: ALLOW_SECRETS,
};
type Input = InputOf<typeof ARGUMENTS>;

function outcome(result: Outcome["result"], text?: { prompt: string } | { message: string }): Outcome {
  return { schema_version: SCHEMA_VERSION, result, prompt: null, message: null, ...text };
}

function hasWorkerFlag(input: Input): boolean {
  return Object.entries(input).some(([key, value]) => key in WORKER_ARGUMENTS && value !== undefined);
}

/** Only a flag chooses a worker: the skill allows the bare command, and relies on getting the prompt from it. */
async function workerOf(input: Input, context: Context): Promise<Worker | undefined> {
  if (!hasWorkerFlag(input)) return undefined;
  const { chooseWorker, namesWorker, noWorker } = await import("../worker/choose.ts");
  if (!namesWorker(input)) throw noWorker();
  return chooseWorker(input, context);
}

/** A printed prompt hides secrets too, since the skill hands it to a model. */
async function promptOf(input: Input, context: Context, asJson: boolean): Promise<string | undefined> {
  const [comparison, subjects] = await Promise.all([
    compare(context, true),
    recentSubjects(context.root, RECENT_SUBJECTS),
  ]);
  if (comparison.chosen.length === 0) return undefined;
  const whole = await analyse(comparison, { findTests: false });
  const redacted = input.allow_secrets ? undefined : redactChange(whole, subjects);
  const plain = (report: DiffReport): string => messagePrompt(reportText(report), subjects);
  const promptWith = (report: DiffReport): string => redacted?.redactor.hide(plain(report)) ?? plain(report);
  const print = asJson
    ? (report: DiffReport): string => jsonText(outcome("prompt", { prompt: promptWith(report) }))
    : promptWith;
  const report = fitReport(redacted?.analysis ?? whole, budgetOf(input.budget), print);
  if (redacted) {
    const kinds = redacted.redactor.find(plain(report)).map(({ kind }) => kind);
    for (const warning of redactionWarnings([...redacted.hidden, ...kinds])) context.note(warning);
  }
  return promptWith(report);
}

async function messageFrom(worker: Worker, prompt: string, context: Context): Promise<string> {
  const [{ askWorker }, { unwrapReply }] = await Promise.all([
    import("../worker/ask.ts"),
    import("../worker/unwrap.ts"),
  ]);
  const answer = await askWorker(worker, { system: "You write commit messages.", prompt });
  for (const warning of answer.warnings) context.note(warning);
  return checkedReply(unwrapReply(answer.text).text);
}

export const command = defineCommand({
  help: `Prints a prompt that holds the staged change, the last ${RECENT_SUBJECTS} subjects and the rules for a Conventional Commits message:
follow it, and no other command is needed. With a worker flag it asks that model once, checks the reply and prints the
bare message. --check checks a message alone, and is silent when it passes. Nothing is ever committed.
What looks like a key, and the content of a .env file, is hidden in the prompt.`,
  arguments: ARGUMENTS,
  examples: [
    "kerf commit-message",
    "kerf commit-message --worker claude | git commit -F -",
    'kerf commit-message --check "$1"  # in a commit-msg hook',
  ],
  output: (): v.GenericSchema<Outcome> =>
    v.strictObject({
      schema_version: schemaVersion,
      result: v.picklist(RESULTS),
      prompt: v.nullable(v.string()),
      message: v.nullable(v.string()),
    }),
  async run(input, context): Promise<Outcome> {
    if (input.check !== undefined) {
      if (hasWorkerFlag(input))
        throw new KerfError("invalid_argument", "--check asks no worker", { hint: "Drop --check or the worker flags" });
      checkMessage(await readNamedInput(context, input.check), commentMark(context.root));
      return outcome("valid");
    }
    const worker = await workerOf(input, context);
    const prompt = await promptOf(input, context, context.json && !worker);
    if (prompt === undefined) return outcome("nothing_staged");
    return worker
      ? outcome("message", { message: await messageFrom(worker, prompt, context) })
      : outcome("prompt", { prompt });
  },
  render({ result, prompt, message }) {
    if (result === "nothing_staged") return `${NOTHING_STAGED}\n`;
    return message === null ? (prompt ?? "") : `${message}\n`;
  },
});
