/** The compiled binary as an MCP server, spoken to a line at a time. */
import { KERF } from "./project.ts";

export const STATELESS = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** Use it as `await using server = mcpServer(p)`. Every line that the server prints must be JSON. */
export function mcpServer(p, { args = [], cwd = p.root, env } = {}) {
  const child = Bun.spawn([KERF, "mcp", ...args], {
    cwd,
    env: { ...p.env, ...env },
    stdin: "pipe",
    stdout: "pipe",
    stderr: "pipe",
  });
  const reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  let [pending, lastId] = ["", 0];
  const self = {
    child,
    async send(bytes) {
      child.stdin.write(bytes);
      await child.stdin.flush();
    },
    /** The next message, or `undefined` once the output has ended. */
    async next() {
      while (!pending.includes("\n")) {
        const { value, done } = await reader.read();
        if (done) return undefined;
        pending += value;
      }
      const line = pending.slice(0, pending.indexOf("\n"));
      pending = pending.slice(line.length + 1);
      return JSON.parse(line);
    },
    async request(method, params, id = ++lastId) {
      await self.send(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
      return self.next();
    },
    async call(name, args) {
      const { content, isError } = (await self.request("tools/call", { name, arguments: args })).result;
      const { text } = content[0];
      const [tag, code] = [/^\[.*#([0-9a-f]{4,})\]/m, /^(?:error\[|\{.*"error":\{"code":")(\w+)/m].map(
        (pattern) => pattern.exec(text)?.[1],
      );
      return { text, isError, tag, code, content };
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await child.exited;
    },
  };
  return self;
}
