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

/** The text is whole and as the worker gave it, keys aside: see `unwrapReply`. Anything less is a `KerfError`. */
export async function askWorker(worker: Worker, question: Question): Promise<Answer> {
  const started = performance.now();
  const reply = await send(worker, question);
  const text = hideKeys(reply.text, keyOf(worker));
  const hidden = text === reply.text ? [] : ["the reply held a key from the environment, which was hidden"];
  const warnings = [...(reply.warnings ?? []), ...hidden];
  return { ...reply, text, warnings, milliseconds: Math.round(performance.now() - started) };
}

export interface Unwrapped {
  text: string;
  /** One for each wrapper that was removed. */
  warnings: string[];
}

function withoutReasoning(text: string): string | undefined {
  const tag = /^<(think|thinking|reasoning|thought)>/.exec(text)?.[1];
  // Some chat templates open the block themselves, so that the reply only closes it.
  const close = (tag ? new RegExp(`</${tag}>`) : /(?:^|\n)<\/think>\r?\n/).exec(text);
  return close ? text.slice(close.index + close[0].length).trim() : undefined;
}

function withoutFence(text: string): string | undefined {
  const [opening, fence] = /^(`{3,}|~{3,})[ \t]*[\w-]*[ \t]*\r?\n/.exec(text) ?? [];
  if (!opening || !fence || !text.endsWith(fence)) return undefined;
  const body = text.slice(opening.length, -fence.length);
  return body.split("\n").some((line) => line.trim() === fence) ? undefined : body.trim();
}

/**
 * Takes off the two wrappers that models add however they are asked: a leading reasoning block, and one code fence around
 * all the rest. Nothing is fished out of prose: a reply with words around it fails whatever check comes next.
 */
export function unwrapReply(reply: string): Unwrapped {
  const answer = withoutReasoning(reply.trim());
  const bare = withoutFence(answer ?? reply.trim());
  return {
    text: bare ?? answer ?? reply.trim(),
    warnings: [
      ...(answer === undefined ? [] : ["the reply began with a reasoning tag, which was removed"]),
      ...(bare === undefined ? [] : ["the reply was wrapped in a code fence, which was removed"]),
    ],
  };
}
