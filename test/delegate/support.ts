/** A small project to ask about, replies to give, and workers that record what they are sent. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { project, scratch } from "../support/project.ts";

export const TASK = "What does total add?";
export const SLICE = ["--symbol", "total"];

export const FILES = {
  "cart.ts": [
    'import { tax } from "./tax";',
    "export function total(price: number) {",
    "  return price + tax(price);",
    "}",
    "",
  ].join("\n"),
  "tax.ts": "export function tax(price: number) {\n  return price * 0.2;\n}\n",
  "far.ts": 'export function shipping() {\n  return "ONLY-IN-FAR";\n}\n',
  "CLAUDE.md": "ONLY-IN-INSTRUCTIONS\n",
  ".env": "SECRET=ONLY-IN-DOTENV\n",
};

export function reply(fields = {}) {
  return JSON.stringify({
    status: "complete",
    answer: "It adds the tax.",
    evidence: [{ claim: "total adds tax", file: "cart.ts", start_line: 3, end_line: 3 }],
    proposed_edits: [],
    missing_context: [],
    uncertainties: [],
    ...fields,
  });
}

export function needs(symbol_or_range) {
  const missing_context = [{ symbol_or_range, reason: "WHY-IT-IS-NEEDED" }];
  return reply({ status: "needs_context", answer: "", evidence: [], missing_context });
}

/** A project with `delegate(...flags)`, which asks `TASK` about `SLICE`. */
export function shop(files = {}) {
  const p = project({ ...FILES, ...files });
  return { ...p, delegate: (...args) => p.kerfAsync("delegate", TASK, ...SLICE, ...args) };
}

/** A command that keeps each prompt and gives the replies in turn, the last one repeating. */
export function recordingCommand(...replies) {
  const home = scratch();
  mkdirSync(join(home, "seen"));
  for (const [index, text] of replies.entries()) writeFileSync(join(home, `reply${index}`), text);
  const script = `n=$(($(ls seen | wc -l))); cat > seen/$n; cat reply$n 2>/dev/null || cat reply${replies.length - 1}`;
  return {
    command: `cd '${home}'; ${script}`,
    prompts: () => readdirSync(join(home, "seen")).map((_, index) => readFileSync(join(home, `seen/${index}`), "utf8")),
  };
}

export const completion = (content, finish_reason = "stop", more = {}) => ({
  choices: [{ message: { role: "assistant", content }, finish_reason }],
  usage: { prompt_tokens: 100, completion_tokens: 20 },
  ...more,
});

/** An HTTP error to script, made anew for each request. */
export const failing =
  (status, error, headers = {}) =>
  () =>
    Response.json({ error }, { status, headers });

/** A loopback server that gives the answers in turn, the last one repeating. Each is JSON, or a function to a `Response`. */
export function recordingServer(...answers) {
  const requests = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(incoming) {
      const { pathname: path, search } = new URL(incoming.url);
      const request = { path, search, headers: incoming.headers.toJSON(), body: await incoming.json(), at: Date.now() };
      const answer = answers[requests.push(request) - 1] ?? answers.at(-1);
      return typeof answer === "function" ? answer(request) : Response.json(answer);
    },
  });
  const url = `http://127.0.0.1:${server.port}`;
  return { url, flags: ["--worker-url", url, "--model", "m"], requests, [Symbol.dispose]: () => server.stop(true) };
}

/** The environment that makes `text` the user's config. */
export function configured(text) {
  const home = scratch();
  mkdirSync(join(home, "kerf"));
  writeFileSync(join(home, "kerf/config.toml"), text);
  return { XDG_CONFIG_HOME: home };
}

export const errorOf = ({ stderr }) => JSON.parse(stderr.trim().split("\n").at(-1)).error;
