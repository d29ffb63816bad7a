/**
 * The MCP adapter's transport: one JSON-RPC message a line, until standard input ends.
 *
 * Tool calls run one at a time and in the order sent, so a read that follows a
 * write sees it. Everything else is answered at once. No message ends the server.
 */
import { isUtf8 } from "node:buffer";
import * as v from "valibot";
import { MAX_FILE_BYTES } from "../host/fs/files.ts";
import { standardInputLines } from "../host/process/lines.ts";
import { STDOUT, writeAll } from "../host/process/output.ts";
import { asKerfError } from "../model/errors.ts";
import {
  answer,
  INTERNAL_ERROR,
  INVALID_REQUEST,
  PARSE_ERROR,
  refusal,
  type RpcResponse,
  type Toolbox,
} from "./protocol.ts";
import { openToolbox, type ServerOptions } from "./toolbox.ts";

const idSchema = v.union([v.string(), v.number()]);
const requestSchema = v.object({
  jsonrpc: v.literal("2.0"),
  id: v.optional(idSchema),
  method: v.string(),
  params: v.optional(v.unknown()),
});
const withId = v.object({ id: idSchema });
const cancellation = v.object({ requestId: idSchema });
const jsonSchema = v.pipe(v.string(), v.parseJson());

type Id = v.InferOutput<typeof idSchema>;

/** Where a request's id cannot be read, the reply has none: MCP allows no `null` there. */
function reply(id: Id | undefined, given: RpcResponse): object {
  return { jsonrpc: "2.0", id, ...given };
}

class Connection {
  readonly #toolbox: Toolbox;
  /** Tool calls that are waiting or running, and that the client still wants. */
  readonly #wanted = new Set<{ id: Id }>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(toolbox: Toolbox) {
    this.#toolbox = toolbox;
  }

  /** Gives `undefined` when nothing is to be sent back. */
  async receive(line: Buffer | undefined): Promise<object | undefined> {
    if (!line) return reply(undefined, refusal(INVALID_REQUEST, `A message may hold ${MAX_FILE_BYTES / 2 ** 20} MB`));
    // Decoding would turn a bad byte into U+FFFD, and a write would then put that in a file.
    if (!isUtf8(line)) return reply(undefined, refusal(PARSE_ERROR, "The message is not UTF-8"));
    const text = line.toString().trim();
    if (text === "") return undefined;
    const { success, output } = v.safeParse(jsonSchema, text);
    if (!success) return reply(undefined, refusal(PARSE_ERROR, "The line is not JSON"));
    if (!Array.isArray(output) || output.length === 0) return this.#handle(output);
    const replies = (await Promise.all(output.map((message) => this.#handle(message)))).filter(Boolean);
    return replies.length > 0 ? replies : undefined;
  }

  async #handle(message: unknown): Promise<object | undefined> {
    if (!v.is(requestSchema, message)) {
      const isResponse = "result" in Object(message) || "error" in Object(message);
      const id = v.is(withId, message) ? message.id : undefined;
      return isResponse ? undefined : reply(id, refusal(INVALID_REQUEST, "Not a JSON-RPC 2.0 request"));
    }
    const { id, method, params } = message;
    if (id === undefined) {
      if (method === "notifications/cancelled" && v.is(cancellation, params))
        for (const call of this.#wanted) if (call.id === params.requestId) this.#wanted.delete(call);
      return undefined;
    }
    const run = (): Promise<RpcResponse> =>
      answer(this.#toolbox, method, params).catch((error) => refusal(INTERNAL_ERROR, asKerfError(error).message));
    const given = await (method === "tools/call" ? this.#inTurn(id, run) : run());
    return given && reply(id, given);
  }

  /** A cancelled call never starts. One that has started runs to its end, since half a write is worse. */
  async #inTurn(id: Id, run: () => Promise<RpcResponse>): Promise<RpcResponse | undefined> {
    const call = { id };
    this.#wanted.add(call);
    // Commands can run without ever yielding, which would keep a cancellation unread.
    const turn = this.#queue
      .then(() => new Promise(setImmediate))
      .then(() => (this.#wanted.has(call) ? run() : undefined));
    this.#queue = turn;
    const given = await turn;
    return this.#wanted.delete(call) ? given : undefined;
  }
}

const IDLE_MS = 500;

/** Ends when the input does, once what was asked is answered, or when the output has no reader. */
export async function serveMcp(options: ServerOptions): Promise<void> {
  const connection = new Connection(openToolbox(options));
  const open = new Set<Promise<void>>();
  const stopped = Promise.withResolvers<void>();
  // A question's graph is garbage once it is answered, and an idle process would keep it for hours.
  const idle = setTimeout(() => Bun.gc(true), IDLE_MS).unref();
  const listen = async (): Promise<void> => {
    for await (const line of standardInputLines()) {
      const done = connection
        .receive(line)
        .then((message) => {
          open.delete(done);
          if (message && !writeAll(STDOUT, `${JSON.stringify(message)}\n`)) stopped.resolve();
          idle.refresh();
        })
        .catch(stopped.reject);
      open.add(done);
    }
    await Promise.all(open);
  };
  await Promise.race([stopped.promise, listen()]);
}
