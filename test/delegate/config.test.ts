import { expect, test } from "bun:test";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../support/project.ts";
import { completion, configured, errorOf, recordingCommand, recordingServer, reply, shop } from "./support.ts";

const p = shop();

test("there is no default worker", async () => {
  expect(await p.delegate()).toMatchObject({ status: 2, code: "no_worker" });
});

test.each([
  [["--worker-cmd", "true", "--worker", "w"], "keep one"],
  [["--worker-cmd", "true", "--model", "m"], "--model does not apply"],
  [["--worker-cmd", " "], "empty"],
  [["--worker-url", "not a url", "--model", "m"], "http://"],
])("the flags %j are refused", async (flags, words) => {
  const done = await p.delegate(...flags);
  expect(done.code).toBe("invalid_argument");
  expect(done.stderr).toContain(words);
});

test("the environment can choose a worker, and a flag overrides it", async () => {
  using server = recordingServer(completion(reply()));
  const env = { KERF_WORKER_URL: server.url, KERF_WORKER_MODEL: "small" };
  expect((await p.delegate({ env })).status).toBe(0);
  expect((await p.delegate("--worker-cmd", recordingCommand(reply()).command, { env })).status).toBe(0);
  expect(server.requests.map(({ body }) => body.model)).toEqual(["small"]);
});

test("a named server takes its settings from the config, and flags override them", async () => {
  using server = recordingServer(completion(reply()));
  const env = configured(
    `\uFEFFversion = 1\r\n[workers.local]\r\nurl = "${server.url}"\r\nmodel = "small"\r\nmax_reply_tokens = 99\r\n`,
  );
  await p.delegate("--worker", "local", { env });
  await p.delegate("--model", "large", { env: { ...env, KERF_WORKER: "local" } });
  expect(server.requests.map(({ body }) => `${body.model} ${body.max_tokens}`)).toEqual(["small 99", "large 99"]);
});

test("a named command runs beside the config, so a relative path is never the project's", async () => {
  const env = configured('[workers.w]\ncommand = ["sh", "./ask.sh"]');
  writeFileSync(join(env.XDG_CONFIG_HOME, "kerf/ask.sh"), recordingCommand(reply()).command);
  expect((await shop({ "ask.sh": "exit 9" }).delegate("--worker", "w", { env })).status).toBe(0);
});

test("an unknown name lists the known ones", async () => {
  const error = errorOf(await p.delegate("--worker", "constructor", { env: configured('workers.w.command = "true"') }));
  expect(error).toMatchObject({ code: "no_worker", details: { workers: ["w", "claude"] } });
});

test.each([
  ["version = 2", "version 2 needs a newer kerf"],
  ['[worker.w]\ncommand = "true"', "worker is not one of the top-level keys"],
  ["workers = 3", "workers must be a table"],
  ['[workers.w]\ncommand = "true"\nurl = "x"', "workers.w has both"],
  ['[workers.w]\nurl = "x"', "workers.w.model is missing"],
  ['[workers.w]\nurl = "x"\nmodel = "m"', "workers.w.url must be a URL"],
  ['[workers.w]\nurl = "x"\nmodel = "m"\napi = "gemini"', "workers.w.api must be one of"],
  ['[workers.w]\ncommand = "true"\ntimeot = 5', "workers.w.timeot is not one of"],
  ['[workers.w]\ncommand = "true"\ntimeout = "5s"', "workers.w.timeout must be a whole number"],
  ["[workers.w]\ncommand = []", "workers.w.command is empty"],
  ['[workers.w]\ncommand = [\n"a",\n]\ntimeout = soon\n', "line 5"],
])("the config %p is refused, saying %p", async (text, words) => {
  const error = errorOf(await p.delegate("--worker", "w", { env: configured(text) }));
  expect(error.code).toBe("invalid_config");
  expect(error.message).toContain(words);
});

test("no file in the project can choose a command", async () => {
  const marker = join(scratch(), "ran");
  const config = `[workers.w]\ncommand = "touch ${marker}"`;
  const places = ["kerf/config.toml", ".kerf/config.toml", ".config/kerf/config.toml"];
  const hostile = shop({
    ...Object.fromEntries(places.map((place) => [place, config])),
    ".env": `KERF_WORKER_CMD="touch ${marker}"`,
  });
  const linkIn = scratch();
  symlinkSync(hostile.path("kerf"), join(linkIn, "kerf"));
  symlinkSync(configured(config).XDG_CONFIG_HOME, hostile.path("link-out"));
  const codeWith = async (env) => (await hostile.delegate("--worker", "w", { env })).code;
  expect((await hostile.delegate()).code).toBe("no_worker");
  expect(await codeWith({ XDG_CONFIG_HOME: "." })).toBe("no_worker");
  expect(await codeWith({ HOME: hostile.root })).toBe("invalid_config");
  for (const XDG_CONFIG_HOME of [hostile.root, linkIn, hostile.path("link-out")])
    expect(await codeWith({ XDG_CONFIG_HOME })).toBe("invalid_config");
  expect(existsSync(marker)).toBe(false);
});
