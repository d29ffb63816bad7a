/** The flags that choose a worker, for every command that asks one. `chooseWorker` takes the parsed input as it is. */
import * as v from "valibot";
import { DEFAULT_REPLY_TOKENS, DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS, WORKER_APIS } from "../worker/worker.ts";
import { oneOf, option, toggle, wholeNumber } from "./arguments.ts";

const someText = v.optional(v.pipe(v.string(), v.regex(/\S/, "it is empty")));
const seconds = v.pipe(wholeNumber(1), v.maxValue(MAX_TIMEOUT_SECONDS, `the most is ${MAX_TIMEOUT_SECONDS}`));

export const WORKER_ARGUMENTS = {
  worker: option("NAME", "Ask a worker from your config, or the built-in claude", someText),
  worker_cmd: option("CMD", "Ask a shell command: the prompt on stdin, the reply on stdout", someText),
  worker_url: option("URL", "Ask the server at this base URL; its key comes from KERF_WORKER_KEY", someText),
  worker_api: option("API", "What that server speaks; openai by default", v.optional(oneOf(WORKER_APIS))),
  model: option("NAME", "The model to ask", someText),
  timeout: option(
    "SECONDS",
    `Wait this long for each reply; ${DEFAULT_TIMEOUT_SECONDS} by default`,
    v.optional(seconds),
  ),
  max_reply_tokens: option(
    "TOKENS",
    `The longest reply; ${DEFAULT_REPLY_TOKENS} by default`,
    v.optional(wholeNumber(1)),
  ),
};

/** Apart from the rest, since it also bears on a prompt that is only printed. */
export const ALLOW_SECRETS = toggle("Do not hide keys and .env files from the worker");
