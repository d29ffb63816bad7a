import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { errorOf, reply, shop } from "../delegate/support.ts";
import { llamaServer, ollamaServer } from "../support/model-servers.ts";

/** The model would rather say the first, so the second proves that the server took kerf's schema and enforced it. */
const sayings = ["Sure thing!", reply()];

/** Callers of `tax`, so that the packet is as large as its budget allows. */
const crowd = shop({
  "more.ts": `import { tax } from "./tax";\n${Array.from({ length: 150 }, (_, n) => `export function f${n}() {\n  return tax(${n});\n}\n`).join("")}`,
});
const askLarge = (...flags) => crowd.delegate("--symbol", "tax", ...flags);

describe("llama-server", () => {
  const flags = ({ url }) => ["--worker-url", url, "--model", "toy"];

  test("enforces the schema; a prompt too large is refused with a budget that then fits", async () => {
    await using server = await llamaServer({ sayings, context: 8192 });
    const done = await shop().delegate(...flags(server));
    expect(done.json).toMatchObject({ status: "accepted", reply: JSON.parse(reply()) });
    expect(done.json.usage.input_tokens).toBeGreaterThan(1000);
    const { code, details } = errorOf(await askLarge(...flags(server)));
    expect([code, details.context_tokens]).toEqual(["prompt_too_large", 8192]);
    expect((await askLarge(...flags(server), "--budget", String(details.suggested_budget))).status).toBe(0);
  });

  test("with random weights runs into the reply limit", async () => {
    await using server = await llamaServer({ context: 8192 });
    expect((await shop().delegate(...flags(server), "--max-reply-tokens", "8")).code).toBe("reply_truncated");
  });
});

describe("ollama", () => {
  let server;
  beforeAll(async () => {
    server = await ollamaServer({ toy: { sayings }, random: {}, narrow: { context: 4096 } });
  });
  afterAll(() => server?.stop());
  const flags = (model, api = "ollama") => ["--worker-url", server.url, "--worker-api", api, "--model", model];

  test.each(["ollama", "openai"])("enforces the schema through its %s API", async (api) => {
    const done = await shop().delegate(...flags("toy", api));
    expect(done.json).toMatchObject({ status: "accepted", reply: JSON.parse(reply()) });
  });

  test("reads the whole of a prompt that its default context would cut", async () => {
    const budget = ["--budget", "3000"];
    const done = await askLarge(...flags("toy"), ...budget, "--max-reply-tokens", "64");
    const packet = crowd.kerf("slice", "--symbol", "total", "--symbol", "tax", ...budget).stdout;
    expect(done.json.usage.input_tokens).toBeGreaterThan(Math.max(8192, packet.length));
  });

  test("is caught cutting such a prompt on its OpenAI API", async () => {
    const { code, message } = errorOf(await askLarge(...flags("toy", "openai")));
    expect(code).toBe("prompt_too_large");
    expect(message).toContain("--worker-api ollama");
  });

  test("refuses a prompt beyond the model's own context", async () => {
    expect((await askLarge(...flags("narrow"))).code).toBe("prompt_too_large");
  });

  test("with random weights runs into the reply limit", async () => {
    expect((await shop().delegate(...flags("random"), "--max-reply-tokens", "8")).code).toBe("reply_truncated");
  });

  test.each(["ollama", "openai"])("names a missing model through its %s API", async (api) => {
    expect((await shop().delegate(...flags("absent", api))).code).toBe("model_not_found");
  });
});
