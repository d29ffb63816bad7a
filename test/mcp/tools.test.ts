import { describe, expect, test } from "bun:test";
import { existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { loadOperation } from "../../src/commands/table.ts";
import { TOOLS } from "../../src/mcp/tools.ts";
import { mcpServer } from "../support/mcp-client.ts";
import { KERF, project, scratch } from "../support/project.ts";

const SHOP = "def price(n):\n    return n * 2\n\n\ndef total(n):\n    return price(n) + 1\n";
const shop = () => project({ "shop.py": SHOP, "sub/a.txt": "inner\n" }, { git: true });
const tripled = (tag) => `@@ [shop.py#${tag}]\n@@ replace 2\n    return n * 3\n`;
const REPLY = {
  status: "complete",
  answer: "It doubles.",
  evidence: [{ claim: "doubles", file: "shop.py", start_line: 2, end_line: 2 }],
  proposed_edits: [{ file: "shop.py", start_line: 2, end_line: 2, replacement: "    return n * 3", rationale: "more" }],
  missing_context: [],
  uncertainties: [],
};

describe("the tool list", () => {
  test("with the instructions takes 6,000 characters at most, and marks all but write read-only", async () => {
    await using server = mcpServer(project());
    const { instructions } = (await server.request("initialize", {})).result;
    const { result } = await server.request("tools/list");
    expect(JSON.stringify(result).length + instructions.length).toBeLessThanOrEqual(6000);
    expect(result.tools.map(({ name }) => name)).toEqual([
      "read",
      "list",
      "search",
      "find",
      "refs",
      "deps",
      "write",
      "slice",
      "verify",
      "diff",
      "tests",
    ]);
    expect(result.tools.filter(({ annotations }) => !annotations.readOnlyHint)).toMatchObject([{ name: "write" }]);
    expect(result.tools[0].inputSchema.properties.mode.enum).toEqual(["auto", "full", "outline", "stripped"]);
  });

  test("has no write under --read-only, and a call of it changes nothing", async () => {
    const p = shop();
    await using server = mcpServer(p, { args: ["--read-only"] });
    expect((await server.request("initialize", {})).result.instructions).not.toContain("write");
    const { tools } = (await server.request("tools/list")).result;
    expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(10).fill(true));
    const { tag } = await server.call("read", { paths: ["shop.py"] });
    const { error } = await server.request("tools/call", { name: "write", arguments: { edits: tripled(tag) } });
    expect(error.message).toStartWith("Unknown tool");
    expect(p.text("shop.py")).toBe(SHOP);
  });

  const NOT_OFFERED = {
    find: ["limit"],
    search: [
      ...["regexp", "fixed_strings", "smart_case", "type", "type_not", "no_ignore", "after_context", "before_context"],
      ...["paths", "word_regexp", "max_count", "count", "line_number", "hidden"],
    ],
    slice: ["addresses", "language"],
    verify: ["allow_secrets"],
  };

  test.each(Object.keys(TOOLS))("%s offers its command's arguments", async (name) => {
    const declared = Object.keys((await loadOperation(name)).arguments).filter(
      (key) => !NOT_OFFERED[name]?.includes(key),
    );
    const offered = [...TOOLS[name].offers.map((entry) => entry.split("=").at(-1))];
    expect(offered.sort()).toEqual(declared.filter((key) => key !== "budget").sort());
  });
});

test("through the official client, each tool gives what its command prints", async () => {
  const p = shop();
  p.write({ "sub/a.txt": "changed\n", "test_shop.py": "from shop import price\ndef test_it():\n    price(1)\n" });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: KERF, args: ["mcp"], cwd: p.root, env: p.env }));
  try {
    expect((await client.listTools()).tools).toHaveLength(11);
    for (const [name, args, words] of [
      ["read", { paths: ["shop.py#total", "sub/a.txt"] }, ["read", "shop.py#total", "sub/a.txt"]],
      ["read", { paths: ["."], mode: "outline", budget: 500 }, ["outline", ".", "--budget", "500"]],
      ["list", { patterns: ["*.txt"], scope: "sub" }, ["list", "*.txt", "--scope", "sub"]],
      ["search", { query: "pri.e", regex: true }, ["search", "pri.e", "--regex"]],
      [
        "search",
        { query: "PRICE", ignore_case: true, context: 1, glob: "*.py" },
        ["search", "PRICE", "-iC1", "-g*.py"],
      ],
      ["search", { query: "price", files_only: true, scope: "sub" }, ["search", "price", "-l", "sub"]],
      ["find", { query: "total price", paths: ["."] }, ["find", "total price", "."]],
      ["deps", { target: "price", depth: 2 }, ["deps", "price", "--depth", "2"]],
      ["tests", { addresses: ["price"] }, ["tests", "price"]],
      ["refs", { symbols: ["price"], role: ["call"] }, ["refs", "price", "--role", "call"]],
      [
        "slice",
        { symbols: ["total"], mode: "path", peer: "price" },
        ["slice", "total", "--mode", "path", "--peer", "price"],
      ],
      ["slice", { line_ranges: ["shop.py:2-2"], format: "markdown" }, ["slice", "shop.py#2-2", "--format", "markdown"]],
      ["diff", { rev: "HEAD", paths: ["sub"] }, ["diff", "HEAD", "sub"]],
    ]) {
      const content = [{ type: "text", text: p.kerf(...words).stdout }];
      expect(await client.callTool({ name, arguments: args })).toEqual({ content, isError: false });
    }
    await client.callTool({ name: "write", arguments: { edits: tripled(p.kerf("read", "shop.py").tag) } });
    expect(p.text("shop.py")).toContain("n * 3");
  } finally {
    await client.close();
  }
});

describe("write", () => {
  test("takes edits as text or as JSON, and undoes by id or the last", async () => {
    const p = shop();
    await using server = mcpServer(p);
    const { tag } = await server.call("read", { paths: "shop.py", mode: null });
    await server.call("write", { edits: tripled(tag), dry_run: true });
    expect(p.text("shop.py")).toBe(SHOP);
    const { id } = p.kerf("write", "--json", tripled(tag)).json;
    await server.call("write", { edits: [{ path: "shop.py", tag, ops: [{ op: "append", content: "# end" }] }] });
    expect(p.text("shop.py")).toBe(`${SHOP.replace("* 2", "* 3")}# end\n`);
    await server.call("write", { undo: "last", dry_run: true });
    expect(p.text("shop.py")).toEndWith("# end\n");
    await server.call("write", { undo: "last" });
    await server.call("write", { undo: id });
    expect(p.text("shop.py")).toBe(SHOP);
  });

  test("can name a linked worktree as its root, and says which tree changed", async () => {
    const [p, linked] = [shop(), scratch()];
    p.git("worktree", "add", "-q", linked);
    await using server = mcpServer(p);
    const { tag } = await server.call("read", { paths: ["./shop.py"], root: linked });
    expect((await server.call("write", { edits: tripled(tag), root: linked })).text).toContain(linked);
    expect(await Bun.file(`${linked}/shop.py`).text()).toContain("n * 3");
    expect(p.text("shop.py")).toBe(SHOP);
    p.git("worktree", "remove", "--force", linked);
    expect((await server.call("read", { paths: ["shop.py"] })).text).toContain("n * 2");
  });
});

test("verify takes its documents as text, as JSON or as paths, and keeps no copy", async () => {
  const p = shop();
  await using server = mcpServer(p);
  const { text: packet } = await server.call("slice", { symbols: ["price"] });
  p.write({ "my packet.json": packet, "reply.json": JSON.stringify(REPLY) });
  const verdict = p.kerf("verify", "my packet.json", "reply.json").stdout;
  expect(JSON.parse(verdict).accepted).toBe(true);
  for (const args of [
    { packet, reply: REPLY },
    { packet: "my packet.json", reply: "reply.json" },
  ])
    expect((await server.call("verify", args)).text).toBe(verdict);
  const rejected = await server.call("verify", { packet, reply: "It doubles, I think." });
  expect([rejected.isError, JSON.parse(rejected.text).accepted]).toEqual([true, false]);
  await server.call("write", { edits: (await server.call("verify", { packet, reply: REPLY, edits: true })).text });
  expect(p.text("shop.py")).toContain("n * 3");
  expect(readdirSync(p.env.KERF_CACHE_DIR).filter((name) => name.startsWith("input."))).toEqual([]);
});

test("a server whose state is deleted between calls makes it again, and gives tags that work", async () => {
  const p = shop();
  await using server = mcpServer(p);
  await server.call("search", { query: "price" });
  rmSync(p.env.KERF_CACHE_DIR, { recursive: true });
  const [heading] = /^\[shop\.py#\w+\]$/m.exec((await server.call("search", { query: "price" })).text);
  await server.call("write", { edits: `@@ ${heading}\n@@ replace 1\ndef price(n=1):\n` });
  expect(p.text("shop.py")).toBe(SHOP.replace("price(n):", "price(n=1):"));
});

test("a session is used only when a call or the server's flag asks for one", async () => {
  const p = project({ "a.txt": "a line of some length, to be worth leaving out\n".repeat(20) });
  const repeats = async (flags, args) => {
    await using server = mcpServer(p, { args: flags });
    const first = await server.call("read", { paths: ["a.txt"], ...args });
    return (await server.call("read", { paths: ["a.txt"], ...args })).text === first.text;
  };
  expect(await repeats([], {})).toBe(true);
  expect(await repeats([], { session: "mine" })).toBe(false);
  expect(await repeats(["--session"], {})).toBe(false);
  expect(await repeats(["--session", "named"], {})).toBe(false);
  expect(await repeats(["--session"], { again: true })).toBe(true);
});

test("paths mean what they would in the server's own shell", async () => {
  const p = shop();
  await using below = mcpServer(p, { cwd: p.path("sub") });
  expect((await below.call("read", { paths: ["a.txt"] })).text).toStartWith("[sub/a.txt#");
  await using elsewhere = mcpServer(p, { cwd: scratch(), args: ["--root", p.root] });
  expect((await elsewhere.call("read", { paths: ["a.txt"], root: "sub" })).text).toStartWith("[a.txt#");
});

test("a bad call is a result that says why; none reads the server's input, leaves the root or runs a command", async () => {
  const [p, outside] = [shop(), project({ "secret.json": '{"secret":"hunter2"}' })];
  const secret = outside.path("secret.json");
  symlinkSync(secret, p.path("link.json"));
  await using server = mcpServer(p);
  for (const [name, args, code] of [
    ["read", {}, "invalid_argument"],
    ["read", [], "invalid_argument"],
    ["read", { paths: [1] }, "invalid_argument"],
    ["slice", { symbols: ["price"], symbol: "total" }, "invalid_argument"],
    ["slice", { symbol: "prise" }, "symbol_not_found"],
    ["read", { path: "shop.py" }, "invalid_argument"],
    ["read", { paths: ["shop.py"], budget: 1 }, "invalid_budget"],
    ["read", { paths: ["-"] }, "file_not_found"],
    ["read", { paths: [secret] }, "path_outside_root"],
    ["read", { paths: ["secret.json"], root: outside.root }, "path_outside_root"],
    ["list", { root: ".." }, "path_outside_root"],
    ["find", { query: "secret", paths: [outside.root] }, "path_outside_root"],
    ["find", { query: "-" }, "invalid_argument"],
    ["search", { query: "secret", scope: outside.root }, "path_outside_root"],
    ["write", {}, "invalid_argument"],
    ["write", { edits: "-" }, "invalid_argument"],
    ["write", { edits: "" }, "invalid_argument"],
    ["write", { edits: "x", undo: "last" }, "invalid_argument"],
    ["write", { edits: secret }, "invalid_edit"],
    ["write", { edits: "@@ [info/new]\n@@ create\nx\n", root: ".git" }, "protected_path"],
    ["verify", { packet: "-", reply: "{}" }, "file_not_found"],
    ["verify", { packet: secret, reply: "{}" }, "path_outside_root"],
    ["verify", { packet: "{}", reply: "link.json" }, "path_outside_root"],
    ["slice", { symbols: ["price"], worker_cmd: "touch ran" }, "invalid_argument"],
    ["diff", { rev: "--output=ran" }, "invalid_revision"],
  ]) {
    const { isError, code: got, text } = await server.call(name, args);
    expect({ name, args, isError, code: got }).toEqual({ name, args, isError: true, code });
    expect(text).not.toContain("hunter2");
  }
  expect(existsSync(p.path("ran"))).toBe(false);
});

test("a file that aborts the parser does not end the server", async () => {
  const deep = Array.from({ length: 600 }, (_, depth) => `${" ".repeat(depth)}if x:\n`).join("");
  await using server = mcpServer(project({ "deep.py": deep, "shop.py": SHOP }));
  expect((await server.call("read", { paths: ["deep.py"], mode: "outline" })).text).toContain("deep.py");
  expect((await server.call("read", { paths: ["shop.py#total"] })).text).toContain("6:    return price(n) + 1");
});

test("memory stays flat over 5,000 reads", async () => {
  const p = project({ "shop.py": SHOP });
  await using server = mcpServer(p);
  const megabytes = () => Number(p.run("ps", "-o", "rss=", "-p", String(server.child.pid)).stdout) / 1024;
  let settled;
  for (let count = 1; count <= 5000; count++) {
    if (count % 50 === 0) p.write({ "shop.py": `${SHOP}# ${count}\n` });
    expect((await server.call("read", { paths: [count % 2 ? "shop.py" : "shop.py#total"] })).isError).toBe(false);
    if (count === 1000) settled = megabytes();
  }
  expect(settled).toBeGreaterThan(1);
  expect(megabytes() - settled).toBeLessThan(40);
});
