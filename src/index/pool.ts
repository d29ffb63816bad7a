/**
 * Parser processes, one per core, kept between batches.
 *
 * A process that dies or overruns is replaced, and only the file that it was
 * working on is lost. After a death that file is tried once more, in a process
 * that trusts neither the unpacked libraries nor the copy of trees from memory.
 */
import type { ParseFailure, ParseRequest, Route, Setup } from "../extract/serve.ts";
import { frame, framesOf } from "../host/process/frames.ts";
import { processorCount, type Child } from "../host/process/self.ts";
import { grammarPackageOf } from "../languages/registry.ts";
import { KerfError, unlessRefused } from "../model/errors.ts";
import { OUT_OF_TIME } from "../model/outline.ts";
import { parserProcess } from "./parser-process.ts";

export interface Task extends Omit<ParseRequest, "seconds"> {
  text: string;
  /** Takes the result, or the reason why there is none. */
  done(result: Buffer | { skipped: string }): void;
  /** It has killed a process once already. */
  retried?: boolean;
}

const MAX_PROCESSES = 8;
/** Starting another process pays only for this much text. */
const CHARACTERS_PER_PROCESS = 40_000;
/** Tasks are sent ahead, so that a process need not wait for the parent between them. */
const AHEAD = 4;
const DEFAULT_SECONDS = 10;
/** This process may have been busy until the time was up, with the answer waiting to be read. */
const GRACE_MS = 200;

function deadlineMs({ text }: Task): number {
  const seconds = Number(process.env.KERF_PARSE_TIMEOUT) || DEFAULT_SECONDS;
  return seconds * 1000 * (1 + text.length / 2 ** 20);
}

function apiBecause(distrustful: boolean): string | undefined {
  if (process.env.KERF_PARSER_API === "1") return "KERF_PARSER_API is set";
  return distrustful ? "a parser process crashed" : undefined;
}

const living = new Set<Parser>();

class Parser {
  readonly setup: Setup;
  readonly #child: Child;
  readonly #answers: AsyncGenerator<Buffer>;
  readonly #distrustful: boolean;

  constructor(setup: Setup, distrustful: boolean) {
    this.setup = setup;
    this.#distrustful = distrustful;
    this.#child = parserProcess(distrustful);
    living.add(this);
    this.#send(JSON.stringify({ ...setup, apiBecause: apiBecause(distrustful) } satisfies Setup));
    this.#answers = framesOf(this.#child.process.stdout);
  }

  #send(...messages: string[]): void {
    this.#child.send(Buffer.concat(messages.map((message) => frame(message))));
  }

  get alive(): boolean {
    return living.has(this);
  }

  stop(): void {
    living.delete(this);
    this.#child.process.kill("SIGKILL");
  }

  /** Works from the end of the queue until it is empty, the time is up, or the process is lost. */
  async work(queue: Task[], deadline: number): Promise<void> {
    const sent: Task[] = [];
    while (this.alive) {
      while (sent.length < (queue.length > 2 * AHEAD * MAX_PROCESSES ? AHEAD : 2) && queue.length > 0) {
        if (performance.now() > deadline) break;
        const task = queue.pop() as Task;
        sent.push(task);
        // Later than the timer below, so that an overrun is not taken for a crash.
        const seconds = (2 * deadlineMs(task)) / 1000;
        const { language, level, names, text } = task;
        this.#send(JSON.stringify({ language, level, names, seconds } satisfies ParseRequest), text);
        if (task.text.length > CHARACTERS_PER_PROCESS && sent.length === 1 && queue.length < MAX_PROCESSES) break;
      }
      const task = sent.shift();
      if (!task) return;
      let timer = setTimeout(() => (timer = setTimeout(() => this.stop(), GRACE_MS)), deadlineMs(task));
      const { value: answer } = (await this.#answers.next()) as IteratorResult<Buffer, undefined>;
      clearTimeout(timer);
      if (answer) this.#deliver(task, answer);
      else if (!this.alive) task.done({ skipped: "the parser timed out" });
      else if (task.retried && this.#distrustful) task.done({ skipped: "it crashes the parser" });
      else sent.unshift({ ...task, retried: true });
      if (!answer) this.stop();
    }
    queue.push(...sent.reverse());
  }

  #deliver(task: Task, answer: Buffer): void {
    if (answer[0] === "=".charCodeAt(0)) return task.done(answer.subarray(1));
    const { code, message, hint } = JSON.parse(answer.subarray(1).toString()) as ParseFailure;
    if (code === "analysis_failed") return task.done({ skipped: message });
    if (code === "internal_error") return task.done({ skipped: `it could not be analysed (${message})` });
    // Reading has to work where no parser can be loaded, and it can do without an outline. The graph cannot.
    if (code === "io_error" && task.level !== "full" && task.level !== "occurrences")
      return task.done({ skipped: message });
    this.stop();
    throw new KerfError(code, message, { hint });
  }
}

const idle: Parser[] = [];

/** Each holds about 100 MB after a large job. */
export function stopIdleParsers(): void {
  for (const parser of idle.splice(0)) parser.stop();
}

/** Starts a second process beside the only one, so that it is ready when the next batch comes. The system may refuse. */
export function startSpareParser(): boolean {
  const [only, other] = living;
  if (!only || other || processorCount() === 1) return false;
  return unlessRefused(() => idle.unshift(new Parser(only.setup, false))) !== undefined;
}

function takeParser(setup: Setup, distrustful: boolean): Parser {
  const parser = distrustful ? undefined : idle.pop();
  if (!parser) return new Parser(setup, distrustful);
  const { languages, projectRules } = parser.setup;
  // A process cannot be given a grammar later, but it has all that are built into the addon.
  const packages = [undefined, ...languages.map(grammarPackageOf)];
  const hasGrammar = (name: string): boolean => packages.includes(grammarPackageOf(name));
  if (setup.languages.every(hasGrammar) && Bun.deepEquals(projectRules, setup.projectRules)) return parser;
  parser.stop();
  return new Parser({ ...setup, languages: [...new Set([...languages, ...setup.languages])] }, false);
}

/** No task is begun after `deadline`, which is a time of `performance.now()`. */
export async function runTasks(
  tasks: readonly Task[],
  projectRules: Setup["projectRules"],
  deadline = Infinity,
): Promise<void> {
  // The largest go first, so that no process is left with one at the end.
  const queue = tasks.toSorted((a, b) => a.text.length - b.text.length);
  const setup = { languages: [...new Set(tasks.map(({ language }) => language))], projectRules };
  const size = tasks.reduce((sum, { text }) => sum + text.length, 0);
  const worthwhile = Math.max(idle.length, Math.ceil(size / CHARACTERS_PER_PROCESS), 1);
  const lane = async (): Promise<void> => {
    while (queue.length > 0 && performance.now() <= deadline) {
      const parser = takeParser(setup, queue.at(-1)?.retried === true);
      await parser.work(queue, deadline);
      if (parser.alive) idle.push(parser);
    }
  };
  await Promise.all(Array.from({ length: Math.min(worthwhile, tasks.length, processorCount(), MAX_PROCESSES) }, lane));
  for (const task of queue) task.done({ skipped: OUT_OF_TIME });
}

/** By language, for those that can be parsed at all. */
export async function routesOf(languages: readonly string[]): Promise<Map<string, Route>> {
  const routes = new Map<string, Route>();
  const taskFor = (language: string): Task => ({
    language,
    level: "route",
    text: "",
    done: (answer) => void ("skipped" in answer || routes.set(language, JSON.parse(answer.toString()) as Route)),
  });
  await runTasks(languages.map(taskFor), []);
  return routes;
}
