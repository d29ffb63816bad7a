import { expect, test } from "bun:test";
import { mockModel } from "../support/mock-model.ts";
import { completion, configured, recordingCommand, recordingServer, reply, shop } from "./support.ts";

const p = shop();
const GOOD = completion(reply());
const KEY = "key-0123456789abcdef";

async function authorization(environmentFor, flagsFor = (server) => server.flags) {
  using server = recordingServer(GOOD);
  expect((await p.delegate(...flagsFor(server), { env: environmentFor(server.url) })).status).toBe(0);
  return server.requests[0].headers.authorization;
}

test("a vendor's key goes only to the address that stands for the vendor", async () => {
  expect(await authorization(() => ({ OPENAI_API_KEY: KEY, ANTHROPIC_API_KEY: KEY }))).toBeUndefined();
  expect(await authorization((url) => ({ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1` }))).toBe(`Bearer ${KEY}`);
});

test("a gateway to the Anthropic API on this machine gets that key", async () => {
  using mock = mockModel([reply()]);
  await p.delegate("--worker-url", mock.url, "--worker-api", "anthropic", "--model", "m", {
    env: { ANTHROPIC_API_KEY: KEY },
  });
  expect(mock.requests[0].headers["x-api-key"]).toBe(KEY);
});

test("ANTHROPIC_AUTH_TOKEN goes as a bearer token, and only to the address that stands for Anthropic", async () => {
  using mock = mockModel([reply(), reply()]);
  const ask = (env) => p.delegate("--worker-url", mock.url, "--worker-api", "anthropic", "--model", "m", { env });
  await ask({ ANTHROPIC_AUTH_TOKEN: KEY, ANTHROPIC_BASE_URL: mock.url });
  await ask({ ANTHROPIC_AUTH_TOKEN: KEY });
  expect(mock.requests.map(({ headers }) => [headers.authorization, headers["x-api-key"]])).toEqual([
    [`Bearer ${KEY}`, undefined],
    [undefined, undefined],
  ]);
});

test("an Azure deployment gets a key in its own header, and an Entra ID token as a bearer token", async () => {
  using server = recordingServer(GOOD);
  const flags = ["--worker-url", `${server.url}/openai/deployments/mini?api-version=1`, "--model", "m"];
  for (const KERF_WORKER_KEY of [KEY, "eyJ.a.b"]) await p.delegate(...flags, { env: { KERF_WORKER_KEY } });
  expect(server.requests.map(({ headers }) => [headers["api-key"], headers.authorization])).toEqual([
    [KEY, undefined],
    [undefined, "Bearer eyJ.a.b"],
  ]);
});

test("KERF_WORKER_KEY goes to the given URL, unless it was set for another", async () => {
  using other = recordingServer(GOOD);
  expect(await authorization(() => ({ KERF_WORKER_KEY: `${KEY}\n` }))).toBe(`Bearer ${KEY}`);
  expect(await authorization(() => ({ KERF_WORKER_KEY: KEY, KERF_WORKER_URL: other.url }))).toBeUndefined();
});

test("a named worker gets the key that it names, and no other", async () => {
  const env = (more) => (url) => ({
    ...configured(`[workers.w]\nurl = "${url}"\nmodel = "m"\n${more}`),
    KERF_WORKER_KEY: "meant-for-another",
    MINE: KEY,
  });
  expect(await authorization(env('key_env = "MINE"'), () => ["--worker", "w"])).toBe(`Bearer ${KEY}`);
  expect(await authorization(env(""), () => ["--worker", "w"])).toBeUndefined();
});

test("a redirect is not followed", async () => {
  using elsewhere = recordingServer(GOOD);
  using server = recordingServer(() => Response.redirect(`${elsewhere.url}/v1/chat/completions`, 307));
  const done = await p.delegate(...server.flags, { env: { KERF_WORKER_KEY: KEY } });
  expect(done.stderr).toContain("redirect");
  expect(elsewhere.requests).toEqual([]);
});

test("a key is not printed, whoever repeats it", async () => {
  const env = { KERF_WORKER_KEY: KEY };
  using denying = recordingServer(() => Response.json({ error: `${"x".repeat(385)} ${KEY}` }, { status: 401 }));
  using echoing = recordingServer(completion(reply({ answer: `Your key is ${KEY}` })));
  const runs = await Promise.all([
    p.delegate(...denying.flags, { env }),
    p.delegate(...echoing.flags, { env }),
    p.delegate("--worker-url", `${denying.url}/?key=${KEY}`, "--model", "m", { env }),
    p.delegate("--worker-url", denying.url.replace("//", `//me:${KEY}@`), "--model", "m"),
    p.delegate(...denying.flags, { env: { KERF_WORKER_KEY: `${KEY}\nmore` } }),
    p.delegate("--worker-cmd", 'echo "bad key $OPENAI_API_KEY" >&2; exit 1', { env: { OPENAI_API_KEY: KEY } }),
    p.delegate("--worker", "w", { env: configured(`[workers.w]\nurl="${denying.url}"\nmodel="m"\nkey_env="${KEY}"`) }),
    p.delegate("--worker", "w", { env: configured(`[workers.w]\nkey = ${KEY}`) }),
  ]);
  expect(runs.map(({ status }) => status)).toEqual([2, 0, 2, 2, 2, 2, 2, 2]);
  for (const { stdout, stderr } of runs) expect(stdout + stderr).not.toContain(KEY.slice(0, 10));
});

test("a proposal whose key was hidden is not offered as an edit", async () => {
  const proposed_edits = [{ file: "tax.ts", start_line: 2, end_line: 2, replacement: KEY, rationale: "" }];
  const worker = recordingCommand(reply({ proposed_edits }));
  const done = await p.delegate("--worker-cmd", worker.command, { env: { OPENAI_API_KEY: KEY } });
  expect(done.json).toMatchObject({ status: "accepted", edits: [] });
  expect(done.json.warnings.join()).toContain('not in "edits"');
});
