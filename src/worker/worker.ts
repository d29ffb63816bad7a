/** What a worker is, what it is asked and what it gives back, whichever way it is reached. */

export const WORKER_APIS = ["openai", "ollama", "anthropic"] as const;
export type WorkerApi = (typeof WORKER_APIS)[number];

export const DEFAULT_TIMEOUT_SECONDS = 300;
export const MAX_TIMEOUT_SECONDS = 86_400;
export const DEFAULT_REPLY_TOKENS = 4096;
export const MAX_REPLY_BYTES = 4 * 1024 * 1024;

interface Settings {
  /** Names it in messages. Never a command line or a URL's query, which may hold a key. */
  label: string;
  /** For one question, retries included. */
  timeoutSeconds: number;
}

export interface CommandWorker extends Settings {
  kind: "command";
  command: string | readonly string[];
  cwd: string;
}

export interface ClaudeWorker extends Settings {
  kind: "claude";
  model: string;
  maxReplyTokens: number | undefined;
}

export interface ServerWorker extends Settings {
  kind: WorkerApi;
  url: URL;
  model: string;
  maxReplyTokens: number;
  key: string | undefined;
  /** The environment variable that holds the key, or would. */
  keyVariable: string | undefined;
}

export type Worker = CommandWorker | ClaudeWorker | ServerWorker;

export interface Question {
  system: string;
  prompt: string;
  /** A JSON Schema for the reply, enforced where the worker can. The text must describe the reply too. */
  schema?: Record<string, unknown>;
}

export interface WorkerReply {
  text: string;
  /** As the worker counted them; absent when it did not. */
  inputTokens?: number;
  outputTokens?: number;
  warnings?: string[];
}

export interface Answer extends WorkerReply {
  milliseconds: number;
  warnings: string[];
}

/** The question as one text, for a worker that has no place for a system prompt. */
export function questionText({ system, prompt }: Question): string {
  return system === "" ? prompt : `${system}\n\n${prompt}`;
}
