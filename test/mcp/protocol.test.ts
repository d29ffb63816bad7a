import { describe, expect, test } from "bun:test";
import { mcpServer, STATELESS } from "../support/mcp-client.ts";
import { KERF, project } from "../support/project.ts";

const VERSION = "io.modelcontextprotocol/protocolVersion";
const message = (fields) => JSON.stringify({ jsonrpc: "2.0", ...fields });
const read = (id) => message({ id, method: "tools/call", params: { name: "read", arguments: { paths: ["a.txt"] } } });

describe("with a handshake", () => {
  test.each([
    ["2024-11-05", "2024-11-05"],
    ["2025-06-18", "2025-06-18"],
    ["2025-11-25", "2025-11-25"],
    ["1999-01-01", "2025-11-25"],
  ])("asked for %s, it offers %s", async (asked, offered) => {
    await using server = mcpServer(project());
    const { id, result } = await server.request("initialize", { protocolVersion: asked, capabilities: {} }, 0);
    expect(id).toBe(0);
    expect(result).toMatchObject({
      protocolVersion: offered,
      capabilities: { tools: {} },
      serverInfo: { name: "kerf" },
    });
    await server.send(`${message({ method: "notifications/initialized" })}\n`);
    expect(await server.request("ping", undefined, "x")).toEqual({ jsonrpc: "2.0", id: "x", result: {} });
  });
});

describe("without one", () => {
  test("every result says that it is complete and who gave it, and the lists how long they keep", async () => {
    await using server = mcpServer(project({ "a.txt": "hello\n" }));
    const ask = async (method, params) => (await server.request(method, { ...params, _meta: STATELESS })).result;
    const cached = {
      resultType: "complete",
      ttlMs: expect.any(Number),
      cacheScope: "public",
      _meta: { "io.modelcontextprotocol/serverInfo": { name: "kerf", version: expect.any(String) } },
    };
    expect(await ask("server/discover")).toMatchObject({
      ...cached,
      supportedVersions: expect.arrayContaining(["2026-07-28"]),
      capabilities: { tools: {} },
      instructions: expect.stringContaining("tag"),
    });
    expect(await ask("tools/list")).toMatchObject(cached);
    expect(await ask("tools/call", { name: "read", arguments: { paths: ["a.txt"] } })).toEqual({
      resultType: "complete",
      content: [{ type: "text", text: expect.stringContaining("1:hello") }],
      isError: false,
      _meta: cached._meta,
    });
    expect(await ask("ping")).toEqual({ resultType: "complete", _meta: cached._meta });
  });

  test("a request must name a known version, and the client's capabilities", async () => {
    await using server = mcpServer(project());
    const refusal = async (method, _meta) => (await server.request(method, { _meta })).error;
    expect((await refusal("server/discover", {})).code).toBe(-32602);
    expect((await refusal("tools/list", { [VERSION]: "2026-07-28" })).code).toBe(-32602);
    expect(await refusal("tools/list", { ...STATELESS, [VERSION]: "2031-01-01" })).toMatchObject({
      code: -32022,
      data: { requested: "2031-01-01", supported: expect.arrayContaining(["2026-07-28"]) },
    });
  });
});

describe("the connection", () => {
  test("no bad message ends it", async () => {
    await using server = mcpServer(project({ "a.txt": "hello\n" }));
    for (const [line, code] of [
      ["not json", -32700],
      [Buffer.from('"caf\xe9"', "latin1"), -32700],
      ["null", -32600],
      ["[]", -32600],
      ['{"id":1,"method":"ping"}', -32600],
      [message({ id: {}, method: "ping" }), -32600],
      [message({ id: 1, method: "resources/list" }), -32601],
      [message({ id: 1, method: "ping", params: 3 }), -32602],
      [message({ id: 1, method: "tools/call" }), -32602],
      [message({ id: 1, method: "tools/call", params: { name: "inject" } }), -32602],
      [message({ id: 1, method: "tools/call", params: { name: "constructor" } }), -32602],
      [Buffer.alloc(65 * 2 ** 20, "x"), -32600],
    ]) {
      await server.send(line);
      await server.send("\n");
      const { id, error } = await server.next();
      expect(error.code).toBe(code);
      expect(id).toBe(typeof line === "string" && line.includes('"id":1') ? 1 : undefined);
    }
    expect((await server.call("read", { paths: ["a.txt"] })).text).toContain("1:hello");
  });

  test("a message may come in pieces, even inside a character, and with a byte order mark or CRLF", async () => {
    await using server = mcpServer(project());
    const bytes = Buffer.from(`\uFEFF${message({ id: "é", method: "ping" })}\r\n`);
    for (const byte of bytes) await server.send(Buffer.from([byte]));
    expect((await server.next()).id).toBe("é");
  });

  test("at the end of its input it answers what was asked, and nothing else, and exits", () => {
    const lines = [
      read(1),
      "",
      message({ id: 9, result: {} }),
      message({ method: "notifications/x" }),
      `[${read(2)},${read(3)}]`,
    ];
    const done = project({ "a.txt": "hello\n" }).kerf("mcp", { stdin: lines.join("\n") });
    const replies = done.stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(replies).toMatchObject([{ id: 1 }, [{ id: 2 }, { id: 3 }]]);
    expect([done.status, done.stderr]).toEqual([0, ""]);
  });

  test("a cancelled call gets no answer", () => {
    const cancel = message({ method: "notifications/cancelled", params: { requestId: 2 } });
    const { stdout } = project({ "a.txt": "" }).kerf("mcp", {
      stdin: [read(1), read(2), cancel, read(3), ""].join("\n"),
    });
    expect(stdout.match(/"id":\d/g)).toEqual(['"id":1', '"id":3']);
  });

  test("it exits when its input fails, and when its output has no reader", () => {
    const p = project();
    const failing = p.run("sh", "-c", '"$0" mcp < .', KERF);
    expect([failing.status, failing.code, failing.stdout]).toEqual([2, "io_error", ""]);
    const endless = p.run("sh", "-c", 'yes "$1" | "$0" mcp | head -1', KERF, message({ id: 1, method: "ping" }));
    expect(JSON.parse(endless.stdout).result).toEqual({});
  });

  test.each(["SIGINT", "SIGTERM"])("%s ends it", async (signal) => {
    await using server = mcpServer(project());
    await server.request("ping");
    server.child.kill(signal);
    expect(await server.next()).toBeUndefined();
  });
});
