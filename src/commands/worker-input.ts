/** The flags that choose a worker, for every command that asks one. `chooseWorker` takes the parsed input as it is. */
import * as v from "valibot";
import { DEFAULT_REPLY_TOKENS, DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS, WORKER_APIS } from "../worker/worker.ts";
import { oneOf, wholeNumber, type Flag } from "./command.ts";

export const WORKER_FLAGS: Readonly<Record<string, Flag>> = {
  worker: { value: "NAME", help: "Ask a worker from your config, or the built-in claude" },
  "worker-cmd": { value: "CMD", help: "Ask a shell command: the prompt on stdin, the reply on stdout" },
  "worker-url": { value: "URL", help: "Ask the server at this base URL; its key comes from KERF_WORKER_KEY" },
  "worker-api": { value: "API", choices: WORKER_APIS, help: "What that server speaks; openai by default" },
  model: { value: "NAME", help: "The model to ask" },
  timeout: { value: "SECONDS", help: `Wait this long for each reply; ${DEFAULT_TIMEOUT_SECONDS} by default` },
  "max-reply-tokens": { value: "TOKENS", help: `The longest reply; ${DEFAULT_REPLY_TOKENS} by default` },
};

/** Apart from the rest, since it also bears on a prompt that is only printed. */
export const ALLOW_SECRETS_FLAG: Flag = { help: "Do not hide keys and .env files from the worker" };

const someText = v.optional(v.pipe(v.string(), v.regex(/\S/, "it is empty")));

/** Spread these into the command's `v.object`. */
export const workerEntries = {
  worker: someText,
  worker_cmd: someText,
  worker_url: someText,
  worker_api: v.optional(oneOf(WORKER_APIS)),
  model: someText,
  timeout: v.optional(v.pipe(wholeNumber(1), v.maxValue(MAX_TIMEOUT_SECONDS, `the most is ${MAX_TIMEOUT_SECONDS}`))),
  max_reply_tokens: v.optional(wholeNumber(1)),
};
