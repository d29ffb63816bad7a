import { describe, expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { AWS_KEY, GITHUB_TOKEN, KEY_LINES, marker, noise, PRIVATE_KEY } from "../support/fake-keys.ts";
import { completion, needs, recordingCommand, recordingServer, reply, shop, SLICE, TASK } from "./support.ts";

const KEYED = { "tax.ts": `export function tax(price: number) {\n  return charge("${AWS_KEY}", price);\n}\n` };
const FAR_KEY = { "far.ts": `export function shipping() {\n  return "${GITHUB_TOKEN}";\n}\n` };
const AT_KEY = { file: "tax.ts", start_line: 2, end_line: 2 };

/** The prompt for a text file's lines, all of them unless `range` says which. */
function promptFor(lines, { name = "notes.txt", range = `1-${lines.length}`, flags = [] } = {}) {
  const p = shop({ [name]: `${lines.join("\n")}\n` });
  const done = p.kerf(
    "delegate",
    TASK,
    "--line-range",
    `${name}:${range}`,
    "--print-prompt",
    "--format",
    "markdown",
    ...flags,
  );
  expect(done.status).toBe(0);
  return done.stdout;
}

describe("a key in the packet", () => {
  test.each(["json", "markdown"])("is hidden from a command in %s, and named by its place", async (format) => {
    const worker = recordingCommand(reply({ evidence: [{ claim: "it charges", ...AT_KEY }] }));
    const done = await shop(KEYED).delegate("--worker-cmd", worker.command, "--format", format);
    expect(worker.prompts()[0]).toMatch(/charge\(\\?"\[key hidden]\\?", price\)/);
    expect(done.json.status).toBe("accepted");
    expect(done.json.warnings.join()).toContain("an AWS access key at tax.ts#2");
    expect(worker.prompts() + done.stdout + done.stderr).not.toContain(AWS_KEY);
  });

  test("is hidden from a server on this machine too, unless the flag allows it", async () => {
    using server = recordingServer(completion(reply()));
    await shop(KEYED).delegate(...server.flags);
    await shop(KEYED).delegate(...server.flags, "--allow-secrets");
    expect(server.requests.map(({ body }) => JSON.stringify(body).includes(AWS_KEY))).toEqual([false, true]);
  });

  test("is hidden when the worker asks for it", async () => {
    const worker = recordingCommand(needs("shipping"), reply());
    const done = await shop(FAR_KEY).delegate("--worker-cmd", worker.command);
    expect(worker.prompts()[1]).toContain("function shipping");
    expect(worker.prompts()[1]).not.toContain(GITHUB_TOKEN);
    expect(done.json.warnings.join()).toContain("a GitHub token at far.ts#2");
  });

  test("is hidden in the packet of verify --expand, whose lines can still be cited after they move", () => {
    const p = shop(FAR_KEY);
    p.write({ "first.json": p.kerf("slice", ...SLICE).stdout });
    const expand = (...flags) =>
      p.kerf("verify", "first.json", "-", "--expand", ...flags, { stdin: needs("shipping") });
    expect(expand("--allow-secrets").stdout).toContain(GITHUB_TOKEN);
    const { stdout } = expand();
    expect(stdout).not.toContain(GITHUB_TOKEN);
    p.write({ "second.json": stdout, "far.ts": `// moved\n${FAR_KEY["far.ts"]}` });
    const stdin = reply({ evidence: [{ claim: "a token", file: "far.ts", start_line: 2, end_line: 2 }] });
    expect(p.kerf("verify", "second.json", "-", { stdin }).json.accepted).toBe(true);
    p.write({ "far.ts": FAR_KEY["far.ts"].replace(GITHUB_TOKEN, "another") });
    expect(p.kerf("verify", "second.json", "-", { stdin }).json.problems).toMatchObject([{ code: "stale_citation" }]);
  });

  test("is never overwritten by its stand-in, but can be taken out", async () => {
    const p = shop(KEYED);
    const proposing = (replacement) => reply({ proposed_edits: [{ ...AT_KEY, replacement, rationale: "" }] });
    const blind = proposing('  return charge("[key hidden]", price * 2);');
    expect((await p.delegate("--worker-cmd", recordingCommand(blind).command)).json.edits).toEqual([]);
    p.write({ "packet.json": p.kerf("slice", ...SLICE).stdout });
    expect(p.kerf("verify", "packet.json", "-", "--edits", { stdin: blind }).code).toBe("invalid_edit");
    const done = await p.delegate(
      "--worker-cmd",
      recordingCommand(proposing("  return charge(key(), price);")).command,
    );
    p.kerf("write", JSON.stringify(done.json.edits));
    expect(p.text("tax.ts")).toContain("charge(key(), price)");
  });
});

test("a key in the task is hidden", () => {
  const { stdout, stderr } = shop().kerf("delegate", `Why does ${GITHUB_TOKEN} fail?`, ...SLICE, "--print-prompt");
  expect(stdout).toContain("Why does [key hidden] fail?");
  expect(stderr).toContain("a GitHub token in the task");
});

describe("a file of credentials", () => {
  const LINES = ["# ONLY-IN-DOTENV", "DB=plain"];

  test.each([".env", "api/.env.production", "prod.env", ".envrc", ".netrc"])("%s is hidden whole", (name) => {
    expect(promptFor(LINES, { name })).toContain("L1 | [key hidden]\nL2 | [key hidden]\n");
    expect(promptFor(LINES, { name, flags: ["--allow-secrets"] })).toContain("DB=plain");
  });

  test.each([".env.example", "src/env.txt", ".environment"])("%s is not one", (name) => {
    expect(promptFor(LINES, { name })).toContain("DB=plain");
  });

  test("is hidden under a link's name too", () => {
    const p = shop();
    symlinkSync(".env", p.path("settings.txt"));
    const { stdout } = p.kerf("delegate", TASK, "--line-range", "settings.txt:1-1", "--print-prompt");
    expect(stdout).toContain("L1 | [key hidden]");
  });

  test("cannot be asked for, even where git does not ignore it", async () => {
    const worker = recordingCommand(needs(".env#1"), reply());
    const { json } = await shop().delegate("--worker-cmd", worker.command);
    expect(json.escalation).toMatchObject({ reason: "expansion_failed", error: { code: "cannot_expand" } });
    expect(worker.prompts()).toHaveLength(1);
  });
});

describe("what looks like a key", () => {
  test("is every line of a private key, however it is quoted and wherever the slice starts", () => {
    const prompts = [
      promptFor(PRIVATE_KEY.split("\n"), { range: "4-6" }),
      promptFor([JSON.stringify({ pem: PRIVATE_KEY })]),
      promptFor(PRIVATE_KEY.split("\n").map((line) => `    "${line}\\n" +`)),
    ];
    for (const prompt of prompts) expect(KEY_LINES.filter((line) => prompt.includes(line.slice(-20)))).toEqual([]);
  });

  test("is a value with an issuer's prefix, or a generated one where a credential goes", () => {
    const forms = [
      (key) => `x = "${["sk", "ant", "api03", key].join("-")}"`,
      (key) => `${["sk", "live", key].join("_")}`,
      (key) => `"line\\n${["glpat", key].join("-")}"`,
      (key) => `https://hooks.slack.com/${"services"}/T0/B0/${key}`,
      (key) => `postgres://app:${key}@db/shop`,
      (key) => `headers = {"Authorization": "Bearer ${key}"}`,
      (key) => `https://maps.test/api?q=1&key=${key}`,
      (key) => `const apiKey: string = "${key}";`,
      (key) => `{"client_secret": "${key}"}`,
      (key) => `aws_secret_access_key = ${key}/+a`,
      (key) => `  token: ${key}  # for CI`,
      (key) => `//registry.test/:_authToken=${key}`,
      (key) => `SECRET_KEY = 'django-insecure-${key}#(!'`,
      (key) => `#define API_KEY "${key}"`,
      (key) => `os.environ.get("ACCESS_TOKEN", "${key}")`,
      (key) => `config["secret"] = "${key}"`,
      (key) => `<password>${key}</password>`,
      (key) => `DB_PASS='${key}'`,
    ];
    const keys = forms.map((_, index) => noise(32, index));
    const prompt = promptFor([
      ...forms.map((form, index) => form(keys[index])),
      `password = "${["Winter", "2031!"].join("")}"`,
    ]);
    expect(forms.filter((_, index) => prompt.includes(keys[index])).map((form) => form("KEY"))).toEqual([]);
    expect(prompt).toContain('password = "[key hidden]"');
  });

  test("is not ordinary code", () => {
    const lines = [
      `if (text.startsWith("${marker("BEGIN")}")) return parsePkcs8PrivateKeyInfo("certs/server/private");`,
      "const token = scanner.nextTokenAfterComment2();",
      "token = TOKEN_LEFT_SHIFT_ASSIGN_2",
      'password = "password123"',
      'api_key = os.environ["OPENAI_API_KEY"]',
      "secret: ${{ secrets.DEPLOY_KEY_2031 }}",
      'API_KEY = "your-api-key-1234567890"',
      "postgres://user:password@localhost/db, redis://:${REDIS_PASSWORD}@cache",
      'class="sk-folding-cube-spinner-large" task-Runner-With-A-Long-Name-42',
      `integrity = "sha512-${noise(86)}=="; commit = "${"3f9a".repeat(10)}"`,
      `Version=4.0.0.0, PublicKeyToken=${"b7c1".repeat(4)}`,
      "// Basic authentication/authorization2 is off",
    ];
    const prompt = promptFor(lines);
    expect(lines.filter((line) => !prompt.includes(line))).toEqual([]);
  });
});
