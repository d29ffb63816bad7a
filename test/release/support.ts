/** A machine to install on, with a home and the system's basic tools but no Node or Bun, and a server to install from. */
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../support/project.ts";

const TOOLS = "sh uname sysctl curl tar gzip grep sed sha256sum shasum mkdir mktemp mv ln rm rmdir cp readlink cat";

/** Unlike a project's `run`, this leaves the test's own server free to answer. */
export async function spawn(words, options) {
  const child = Bun.spawn(words, { stdin: "ignore", stdout: "pipe", stderr: "pipe", ...options });
  const [status, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  return { status, stdout, stderr };
}

export function bareMachine() {
  const home = join(scratch(), "it's home");
  const tools = scratch();
  mkdirSync(home);
  for (const tool of TOOLS.split(" ")) {
    const path = Bun.which(tool);
    if (path) symlinkSync(path, join(tools, tool));
  }
  const bin = join(home, ".local/bin");
  const env = { HOME: home, PATH: `${bin}:${tools}` };
  return { home, bin, tools, run: (words, extra = {}) => spawn(words, { cwd: home, env: { ...env, ...extra } }) };
}

/** Serves a folder on the loopback interface. `alter` may change a file's bytes on the way. */
export function serveFolder(folder, alter = (_name, bytes) => bytes) {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const name = new URL(request.url).pathname.slice(1);
      if (!existsSync(join(folder, name))) return new Response("not found", { status: 404 });
      return new Response(alter(name, await Bun.file(join(folder, name)).bytes()));
    },
  });
  return { url: `http://127.0.0.1:${server.port}`, [Symbol.dispose]: () => void server.stop(true) };
}

export function flipOneBit(name, bytes) {
  if (name.endsWith(".tar.gz")) bytes[bytes.length >> 1] ^= 1;
  return bytes;
}
