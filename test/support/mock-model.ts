/** A recording stand-in for the Anthropic Messages API on loopback, and the real `claude` CLI run against it. */
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { KERF, scratch } from "./project.ts";

const USAGE = { input_tokens: 11, output_tokens: 7 };

function message(step, model, index) {
  const { text, tool, input = {}, stop } = typeof step === "string" ? { text: step } : step;
  const content = [
    ...(text === undefined ? [] : [{ type: "text", text }]),
    ...(tool ? [{ type: "tool_use", id: `toolu_${index}`, name: tool, input }] : []),
  ];
  const stop_reason = stop ?? (tool ? "tool_use" : "end_turn");
  return { id: `msg_${index}`, type: "message", role: "assistant", model, content, stop_reason, usage: USAGE };
}

/** Answers on a loopback port and on a socket file, which is how a command in a network of its own reaches it. */
export function serveMock(answer) {
  const socket = join(scratch(), "mock.sock");
  const servers = [
    Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: answer }),
    Bun.serve({ unix: socket, fetch: answer }),
  ];
  const stop = () => {
    for (const server of servers) server.stop(true);
    rmSync(socket, { force: true });
  };
  const { port } = servers[0];
  return { url: `http://127.0.0.1:${port}`, port, socket, stop, [Symbol.dispose]: stop };
}

export function eventStream(events) {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

function streamed({ content, stop_reason, ...head }) {
  const blocks = content.flatMap((block, index) => {
    const [content_block, delta] =
      block.type === "text"
        ? [
            { ...block, text: "" },
            { type: "text_delta", text: block.text },
          ]
        : [
            { ...block, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
          ];
    return [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ];
  });
  const events = [
    { type: "message_start", message: { ...head, content: [] } },
    ...blocks,
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: USAGE.output_tokens } },
    { type: "message_stop" },
  ];
  return eventStream(events);
}

/** Every piece of text that a request shows the model, tool results included. */
function textOf(part) {
  if (typeof part === "string") return part;
  if (Array.isArray(part)) return part.map(textOf).join("\n");
  return part ? textOf(part.text ?? part.content) : "";
}

/**
 * `script` is a list of steps, of which the last repeats, or a function from `(request, index)` to a step. A step is a
 * text, `{ text?, tool?, input?, stop? }`, or `{ status, type, message }` for an API error.
 * Each of `requests` is `{ headers, body, text, tools }`. Use it as `using mock = mockModel([...])`, or call `stop`.
 * It answers from this process, so reach it with `kerfAsync`, never with a call that blocks.
 */
export function mockModel(script = ["ok"]) {
  const requests = [];
  async function answer(incoming) {
    if (incoming.method !== "POST" || new URL(incoming.url).pathname !== "/v1/messages")
      return Response.json({ type: "error", error: { type: "not_found_error", message: "no route" } }, { status: 404 });
    const body = await incoming.json();
    const tools = (body.tools ?? []).map(({ name }) => name);
    const request = { headers: incoming.headers.toJSON(), body, text: textOf([body.system, body.messages]), tools };
    const index = requests.push(request) - 1;
    const step = typeof script === "function" ? await script(request, index) : (script[index] ?? script.at(-1));
    if (step.status) {
      const error = { type: step.type, message: step.message };
      return Response.json({ type: "error", error }, { status: step.status });
    }
    const reply = message(step, body.model, index);
    return body.stream ? streamed(reply) : Response.json(reply);
  }
  return { ...serveMock(answer), requests };
}

let isolation;

/** The words that start a command in a network of its own, or none where this machine does not allow that. */
function isolationPrefix() {
  const loopbackUp = ["sh", "-c", 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', "sh"];
  isolation ??=
    [
      ["unshare", "-n"],
      ["unshare", "-rn"],
    ]
      .map((words) => [...words, ...loopbackUp])
      .find((words) => Bun.which("unshare") && Bun.spawnSync([...words, "true"]).success) ?? [];
  return isolation;
}

/**
 * Runs any command with a scratch home and an environment that points `claude` at the mock, with `kerf` on the PATH.
 * Where the machine allows it, the mock is all that the command can reach. Gives `{ status, stdout, stderr, home }`.
 */
export async function runWithMock(mock, words, { cwd, stdin, env, home = scratch() } = {}) {
  const prefix = isolationPrefix();
  const relay = [process.execPath, join(import.meta.dir, "mock-relay.ts"), String(mock.port), mock.socket];
  const child = Bun.spawn(prefix.length > 0 ? [...prefix, ...relay, ...words] : words, {
    cwd: cwd ?? home,
    stdin: stdin === undefined ? "ignore" : Buffer.from(stdin),
    stdout: "pipe",
    stderr: "pipe",
    env: {
      PATH: `${dirname(KERF)}:${process.env.PATH}`,
      HOME: home,
      SHELL: "/bin/bash",
      ANTHROPIC_BASE_URL: mock.url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
      DISABLE_AUTOUPDATER: "1",
      ...env,
    },
  });
  const [status, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  return { status, stdout, stderr, home };
}

/** The real CLI. `events` holds the lines of `--output-format json` or `stream-json`, parsed. */
export async function runClaude(mock, args, options) {
  const done = await runWithMock(mock, ["claude", ...args], options);
  const lines = done.stdout.split("\n").filter((line) => line.startsWith('{"'));
  return { ...done, events: lines.map((line) => JSON.parse(line)) };
}
