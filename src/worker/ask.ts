/** Asks a worker one question. It keeps nothing between questions, so each meets a fresh worker. */
import { askAnthropic } from "./anthropic.ts";
import { askClaude } from "./claude.ts";
import { askCommand } from "./command.ts";
import { keyOf } from "./failures.ts";
import { hideKeys } from "./keys.ts";
import { askOllama } from "./ollama.ts";
import { askOpenAi } from "./openai.ts";
import type { Answer, Question, Worker, WorkerReply } from "./worker.ts";

const SERVERS = { openai: askOpenAi, ollama: askOllama, anthropic: askAnthropic };

function send(worker: Worker, question: Question): Promise<WorkerReply> {
  if (worker.kind === "command") return askCommand(worker, question);
  if (worker.kind === "claude") return askClaude(worker, question);
  return SERVERS[worker.kind]({ worker, deadline: performance.now() + worker.timeoutSeconds * 1000 }, question);
}

/** The text is whole and as the worker gave it, keys aside: see `unwrap.ts`. Anything less is a `KerfError`. */
export async function askWorker(worker: Worker, question: Question): Promise<Answer> {
  const started = performance.now();
  const reply = await send(worker, question);
  const text = hideKeys(reply.text, keyOf(worker));
  const hidden = text === reply.text ? [] : ["the reply held a key from the environment, which was hidden"];
  const warnings = [...(reply.warnings ?? []), ...hidden];
  return { ...reply, text, warnings, milliseconds: Math.round(performance.now() - started) };
}
