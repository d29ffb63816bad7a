import { expect, test } from "bun:test";
import { AWS_KEY, GITHUB_TOKEN, KEY_LINES, noise, PRIVATE_KEY } from "../support/fake-keys.ts";
import { staged } from "../support/staged.ts";

/** What a worker is sent. The bare command must print the same, since a skill hands that to a model. */
function sent(app, ...flags) {
  const done = app.kerf("commit-message", ...flags, "--worker-cmd", "cat > .git/asked; echo 'chore: set up'");
  expect(done.stdout).toBe("chore: set up\n");
  expect(app.text(".git/asked")).toEndWith(app.kerf("commit-message", ...flags).stdout);
  return { prompt: app.text(".git/asked"), notes: done.stderr };
}

test("a key is hidden in added, removed and context lines and in subjects, unless the flag allows it", () => {
  const added = ["npm", noise(36)].join("_");
  const app = staged({ "a.txt": `${AWS_KEY}\n${GITHUB_TOKEN}\n` }, {});
  app.git("commit", "-q", "--allow-empty", "-m", `chore: ${"x ".repeat(38)}${GITHUB_TOKEN}`);
  app.write({ "a.txt": `${AWS_KEY}\n${added}\n` });
  app.git("add", "-A");
  const { prompt, notes } = sent(app);
  expect(prompt).toContain(" [key hidden]\n-[key hidden]\n+[key hidden]\n");
  expect(prompt).not.toContain(GITHUB_TOKEN.slice(0, 10));
  expect(notes).toContain("an AWS access key");
  expect(sent(app, "--allow-secrets").prompt).toContain(added);
});

test("a .env is named, and none of its lines is sent, whether it is added, deleted or renamed", () => {
  const moved = "A=ONLY-IN-DOTENV\nB=2\nC=3\nD=4\n";
  const app = staged(
    { "old/.env": "GONE=ONLY-IN-DOTENV too\n", ".env.local": moved },
    {
      ".env": "NEW=ONLY-IN-DOTENV, new\n",
      "old/.env": null,
      ".env.local": null,
      "vars.txt": `${moved}E=5\n`,
      ".env.example": "NEW=\n",
    },
  );
  const { prompt, notes } = sent(app);
  expect(prompt).toContain("A .env +1 [content hidden]");
  expect(prompt).toContain("R .env.local -> vars.txt +1 [content hidden]");
  expect(prompt).toContain("+NEW=\n");
  expect(prompt).not.toMatch(/ONLY-IN-DOTENV|E=5/);
  expect(notes).toContain("the content of .env");
  expect(sent(app, "--allow-secrets").prompt).toContain("ONLY-IN-DOTENV");
});

test("a hunk in the middle of a private key is hidden", () => {
  const app = staged({ "tls.txt": PRIVATE_KEY }, { "tls.txt": PRIVATE_KEY.replace(KEY_LINES[6], noise(64)) });
  const { prompt } = sent(app);
  expect(prompt).toContain("-[key hidden]\n+[key hidden]\n");
  expect([...KEY_LINES, noise(64)].filter((line) => prompt.includes(line))).toEqual([]);
});

test("a key that a signature, a call site or a context line cuts short is hidden", () => {
  const lengths = Array.from({ length: 26 }, (_, index) => 10 * index);
  const padded = (length) => `"${"x".repeat(length)}", "${GITHUB_TOKEN}"`;
  const app = staged(
    {
      "lib.ts": "export function gone(a, b) {}\n",
      "use.ts": `import { gone } from "./lib";\n${lengths.map((length) => `gone(${padded(length)});\n`).join("")}`,
      "long.txt": `${padded(220)}\nold\n`,
    },
    {
      "lib.ts": lengths.map((length) => `export function f${length}(a = [${padded(length)}]) {}\n`).join(""),
      "long.txt": `${padded(220)}\nnew\n`,
    },
  );
  const start = GITHUB_TOKEN.slice(0, 8);
  expect(sent(app, "--allow-secrets", "--budget", "20000").prompt).toMatch(new RegExp(`${start}\\w*…`));
  expect(sent(app, "--budget", "20000").prompt).not.toContain(start);
});
