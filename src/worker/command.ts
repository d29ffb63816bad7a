/** Any program as a worker: the question on its standard input, the reply on its standard output. */
import { runProcess, type Finished, type RunOptions } from "../host/process/process.ts";
import { KerfError } from "../model/errors.ts";
import { decodeText } from "../text/decoding.ts";
import { flooded, quoted, timedOut } from "./failures.ts";
import {
  MAX_REPLY_BYTES,
  questionText,
  type CommandWorker,
  type Question,
  type Worker,
  type WorkerReply,
} from "./worker.ts";

const NOT_FOUND_STATUS = 127;
/** Without it, `@path` in the source makes Claude Code attach that file, and any command may be a wrapper around it. */
const NO_ATTACHMENTS = { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" };

export async function runWorker(
  worker: Worker,
  command: string | readonly string[],
  options: Pick<RunOptions, "cwd" | "env" | "stdin">,
): Promise<Finished> {
  const limits = { timeoutMs: worker.timeoutSeconds * 1000, maxOutputBytes: MAX_REPLY_BYTES };
  const finished = await runProcess(command, { ...options, ...limits, env: { ...options.env, ...NO_ATTACHMENTS } });
  if (finished.ending === "exit") return finished;
  throw finished.ending === "timeout" ? timedOut(worker) : flooded(worker);
}

export function exitFailure(worker: Worker, { status, stdout, stderr }: Finished): KerfError {
  const said = quoted(worker, stderr.toString().trim() || stdout.toString(), "end");
  return new KerfError("worker_failed", `${worker.label} exited with status ${status}${said}`, {
    hint:
      status === NOT_FOUND_STATUS
        ? "Check that the program is installed and on the PATH"
        : "A worker reads the prompt on standard input, prints its reply and exits with 0",
    details: { exit_status: status },
  });
}

export async function askCommand(worker: CommandWorker, question: Question): Promise<WorkerReply> {
  const finished = await runWorker(worker, worker.command, { cwd: worker.cwd, stdin: questionText(question) });
  if (finished.status !== 0) throw exitFailure(worker, finished);
  return { text: decodeText(finished.stdout)?.text ?? finished.stdout.toString() };
}
