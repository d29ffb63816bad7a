/** The real `llama-server` and `ollama`, each on a loopback port of its own, serving toy models. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./project.ts";
import { writeToyModel } from "./toy-model.ts";

function freePort() {
  const listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
  const { port } = listener;
  listener.stop(true);
  return port;
}

async function serve(words, { home, env, port, readyPath }) {
  const url = `http://127.0.0.1:${port}`;
  const log = Bun.file(join(home, "server.log"));
  const child = Bun.spawn(words, { cwd: home, env, stdin: "ignore", stdout: "ignore", stderr: log });
  const stop = async () => {
    child.kill();
    await child.exited;
  };
  for (let tries = 0; tries < 900 && child.exitCode === null && child.signalCode === null; tries++) {
    const response = await fetch(url + readyPath, { proxy: false }).catch(() => undefined);
    if (response?.ok) return { url, stop, [Symbol.asyncDispose]: stop };
    await Bun.sleep(100);
  }
  await stop();
  throw new Error(`${words[0]} did not start:\n${await log.text()}`);
}

export function llamaServer({ sayings, context }) {
  const [home, port] = [scratch(), freePort()];
  writeToyModel(join(home, "toy.gguf"), { sayings });
  const flags = `-m toy.gguf --host 127.0.0.1 --port ${port} -c ${context} -np 1 -t 1 --chat-template chatml --offline`;
  const env = { PATH: process.env.PATH, HOME: home };
  return serve(["llama-server", ...flags.split(" ")], { home, env, port, readyPath: "/health" });
}

/** `models` maps each name to the options of its toy model. */
export async function ollamaServer(models) {
  const [home, port] = [scratch(), freePort()];
  const env = { PATH: process.env.PATH, HOME: home, OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: "1" };
  const server = await serve(["ollama", "serve"], { home, env, port, readyPath: "/api/version" });
  for (const [name, options] of Object.entries(models)) {
    writeToyModel(join(home, `${name}.gguf`), options);
    writeFileSync(join(home, "Modelfile"), `FROM ./${name}.gguf\nPARAMETER num_thread 1\n`);
    const created = Bun.spawnSync(["ollama", "create", name, "-f", "Modelfile"], { cwd: home, env });
    if (created.success) continue;
    await server.stop();
    throw new Error(`ollama create ${name}: ${created.stderr}`);
  }
  return server;
}
