import { describe, expect, test } from "bun:test";
import { mockModel } from "../support/mock-model.ts";
import { completion, errorOf, failing, recordingServer, reply, shop } from "./support.ts";

const p = shop();
const GOOD = completion(reply());
const NOW = { "retry-after": "0" };
const chat = (more = {}) => ({ message: { content: reply() }, prompt_eval_count: 90, eval_count: 9, ...more });

/** Status 200 and a reply that would pass, from a model that then failed. */
const endedInError = (error) => ({ choices: [{ message: { content: reply() }, finish_reason: "error", error }] });

describe("an OpenAI-compatible server", () => {
  test("gets the packet, the schema and no tools, and its counts are reported", async () => {
    using server = recordingServer(GOOD);
    const done = await p.delegate(...server.flags);
    expect(done.json.usage).toMatchObject({ requests: 1, input_tokens: 100, output_tokens: 20 });
    const [{ body }] = server.requests;
    expect(Object.keys(body)).toEqual(["model", "messages", "max_tokens", "response_format"]);
    expect(body.messages[1].content).toContain(p.kerf("slice", "--symbol", "total").stdout);
    expect(body.response_format.json_schema.schema.required).toContain("evidence");
  });

  test.each([
    ["", "/v1/chat/completions"],
    ["/v1/", "/v1/chat/completions"],
    ["/v1/chat/completions", "/v1/chat/completions"],
    ["/gateway", "/gateway/v1/chat/completions"],
    ["/v1beta/openai", "/v1beta/openai/chat/completions"],
    ["/openai/deployments/mini", "/openai/deployments/mini/chat/completions"],
  ])("at the base %p is asked at %p", async (base, path) => {
    using server = recordingServer(GOOD);
    await p.delegate("--worker-url", `${server.url}${base}?v=1`, "--model", "m");
    expect(server.requests).toMatchObject([{ path, search: "?v=1" }]);
  });

  test("that wants the newer name for the limit, and takes no schema, is asked as it wants", async () => {
    using server = recordingServer(
      failing(400, { message: "Use 'max_completion_tokens' instead" }),
      failing(400, { message: "This response_format type is unavailable" }),
      GOOD,
    );
    const done = await p.delegate(...server.flags, "--max-reply-tokens", "500");
    expect(done.json.warnings.join()).toContain("does not take a reply schema");
    expect(server.requests[2].body).toEqual({ model: "m", messages: expect.any(Array), max_completion_tokens: 500 });
  });

  test("on this machine is not reached through a proxy", async () => {
    using server = recordingServer(GOOD);
    using proxy = recordingServer(GOOD);
    await p.delegate(...server.flags, { env: { HTTP_PROXY: proxy.url, http_proxy: proxy.url } });
    expect([server.requests.length, proxy.requests.length]).toEqual([1, 0]);
  });
});

describe("Ollama", () => {
  test("is given a context that holds the prompt and the reply, with truncation off", async () => {
    using server = recordingServer(chat());
    const done = await p.delegate("--worker-url", `${server.url}/v1`, "--model", "m", "--worker-api", "ollama");
    expect(done.json.usage).toMatchObject({ input_tokens: 90, output_tokens: 9 });
    const [{ path, body }] = server.requests;
    expect(path).toBe("/api/chat");
    expect(body).toMatchObject({ stream: false, truncate: false, format: { type: "object" } });
    expect(body.options.num_ctx).toBeGreaterThan(JSON.stringify(body.messages).length / 2 + body.options.num_predict);
  });

  test.each([
    ["gpt-oss:20b", "low"],
    ["qwen3", false],
  ])("asks %s to think as little as it can", async (model, think) => {
    using server = recordingServer(chat());
    await p.delegate("--worker-url", server.url, "--model", model, "--worker-api", "ollama");
    expect(server.requests[0].body.think).toBe(think);
  });

  test("that shortened the prompt anyway is not believed", async () => {
    using server = recordingServer(({ body }) => Response.json(chat({ prompt_eval_count: body.options.num_ctx })));
    expect((await p.delegate(...server.flags, "--worker-api", "ollama")).code).toBe("prompt_too_large");
  });
});

describe("the Anthropic API", () => {
  const ask = (mock) => p.delegate("--worker-url", mock.url, "--worker-api", "anthropic", "--model", "m");

  test("gets a schema and no sampling settings", async () => {
    using mock = mockModel([reply()]);
    expect((await ask(mock)).json.usage).toMatchObject({ input_tokens: 11, output_tokens: 7 });
    expect(Object.keys(mock.requests[0].body)).toEqual(["model", "max_tokens", "system", "messages", "output_config"]);
  });

  test.each([
    [{ text: reply(), stop: "max_tokens" }, "reply_truncated"],
    [{ text: reply(), stop: "refusal" }, "worker_refused"],
    [{ text: reply(), stop: "schema_enforcement_failed" }, "worker_failed"],
    [{ text: "", stop: "model_context_window_exceeded" }, "prompt_too_large"],
    [{ status: 404, type: "not_found_error", message: "model: m" }, "model_not_found"],
    [{ status: 400, type: "invalid_request_error", message: "prompt is too long: 9 tokens > 5" }, "prompt_too_large"],
  ])("answering %j is %s", async (step, code) => {
    using mock = mockModel([step]);
    expect(await ask(mock)).toMatchObject({ status: 2, stdout: "", code });
  });
});

describe("a failure has its own message", () => {
  const refusal = { choices: [{ message: { content: null, refusal: "I cannot help" }, finish_reason: "stop" }] };
  const shortened = { usage: { prompt_tokens: 4096 }, system_fingerprint: "fp_ollama" };
  test.each([
    ["model_not_found", "--model", failing(404, { message: "The model `m` does not exist" })],
    ["worker_failed", "base URL", failing(404, { message: "File Not Found" })],
    ["worker_unauthorized", "KERF_WORKER_KEY", failing(401, { message: "no key" })],
    ["prompt_too_large", "--budget", failing(400, { code: "context_length_exceeded", message: "too much" })],
    ["prompt_too_large", "--budget", failing(500, "the input length exceeds the context length")],
    ["prompt_too_large", "--worker-api ollama", completion(reply(), "stop", shortened)],
    ["reply_truncated", "--max-reply-tokens", completion('{"status":', "length")],
    ["worker_refused", "I cannot help", refusal],
    ["worker_failed", "out of credits", endedInError({ code: 402, message: "out of credits" })],
    ["worker_unauthorized", "key disabled", { error: { code: 401, message: "key disabled" } }],
    ["worker_failed", "for good", failing(500, "for good", { "x-should-retry": "false" })],
    ["worker_failed", "did not answer as the openai API does", () => new Response("<html>Welcome</html>")],
    ["worker_failed", "more than 4 MB", () => new Response("x".repeat(5 << 20))],
    ["worker_busy", "wait of 3600 s", failing(429, { message: "slow down" }, { "retry-after": "3600" })],
    ["worker_busy", "no credit", failing(429, { code: "insufficient_quota", message: "no credit" })],
  ])("%s, saying %p, after one request", async (code, words, answer) => {
    using server = recordingServer(answer);
    const done = await p.delegate(...server.flags);
    expect(done).toMatchObject({ status: 2, stdout: "", code });
    expect(done.stderr).toContain(words);
    expect(server.requests).toHaveLength(1);
  });

  test("a server that never answers", async () => {
    using server = recordingServer(() => new Promise(() => {}));
    expect((await p.delegate(...server.flags, "--timeout", "1")).code).toBe("worker_timeout");
  });

  test("a refused connection mentions sandboxes", async () => {
    const server = recordingServer(GOOD);
    server[Symbol.dispose]();
    const error = errorOf(await p.delegate(...server.flags));
    expect(error).toMatchObject({
      code: "worker_unreachable",
      message: `cannot reach ${server.url}: connection refused`,
    });
    expect(error.details.hint).toContain("sandbox");
  });
});

describe("retries", () => {
  test("get past 429 and 5xx, waiting as long as the server asks", async () => {
    using server = recordingServer(failing(429, "wait", { "retry-after": "1" }), failing(502, "oops", NOW), GOOD);
    expect((await p.delegate(...server.flags)).status).toBe(0);
    expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(990);
  });

  test.each([
    ["a 409", failing(409, "locked", NOW)],
    ["any status that the server says to retry", failing(400, "again", { ...NOW, "x-should-retry": "true" })],
    [
      "a provider's failure under status 200",
      () => Response.json(endedInError({ code: 502, message: "down" }), { headers: NOW }),
    ],
    ["one that gives no cause", () => Response.json(endedInError(), { headers: NOW })],
  ])("get past %s", async (_, failure) => {
    using server = recordingServer(failure, GOOD);
    expect((await p.delegate(...server.flags)).status).toBe(0);
    expect(server.requests).toHaveLength(2);
  });

  test.each([
    [503, "worker_busy"],
    [500, "worker_failed"],
  ])("of a lasting %d end in %s", async (status, code) => {
    using server = recordingServer(failing(status, "down", NOW));
    expect(errorOf(await p.delegate(...server.flags))).toMatchObject({ code, details: { tries: 4 } });
    expect(server.requests).toHaveLength(4);
  });
});
