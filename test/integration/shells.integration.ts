/** The completions and the aliases, in real shells. bash and zsh get a terminal and a press of the tab key. */
import { describe, expect, test } from "bun:test";
import { dirname } from "node:path";
import { KERF, project } from "../support/project.ts";

function shellProject() {
  const p = project({ "source/auth.ts": "x\n", "my notes.md": "hello\n", "solo.txt": "" });
  p.env.PATH = `${dirname(KERF)}:${p.env.PATH}`;
  return p;
}

const SESSIONS = {
  bash: [["bash", "--norc", "-i"], 'eval "$(kerf completions bash)"'],
  "zsh, sourced": [["zsh", "-f", "-i"], 'autoload compinit; compinit -uD; eval "$(kerf completions zsh)"'],
  "zsh, autoloaded": [
    ["zsh", "-f", "-i"],
    "mkdir .f; kerf completions zsh >.f/_kerf; fpath+=$PWD/.f; autoload compinit; compinit -uD",
  ],
};

const CASES = [
  ["commit-m", "commit-message"],
  ["--root source outl", "--root source outline"],
  ["read --mo", "read --mode"],
  ["read --mode str", "read --mode stripped"],
  ["read --mode=str", "read --mode=stripped"],
  ["slice --mode ups", "slice --mode upstream"],
  ["init cod", "init codex"],
  ["init claude --dry", "init claude --dry-run"],
  ["read sol", "read solo.txt"],
  ["list --scope so", "list --scope source"],
];

/** What kerf is given once each line has been completed and entered. */
async function completed(p, words, setup, lines) {
  let screen = "";
  const child = Bun.spawn(words, {
    cwd: p.root,
    env: { ...p.env, TERM: "xterm" },
    terminal: { cols: 200, data: (_, bytes) => (screen += Buffer.from(bytes)) },
  });
  const enter = async (keys, count) => {
    child.terminal.write(`${keys}\n`);
    const got = () => [...screen.matchAll(/<<got (.*?)>>/g)].map((match) => match[1].replace(/[=/]$/, ""));
    for (const deadline = Date.now() + 30_000; got().length < count; await Bun.sleep(20))
      if (Date.now() > deadline) throw new Error(`no answer to ${keys}: ${screen}`);
    return got().at(-1);
  };
  try {
    await enter(`${setup}; kerf() { echo "<<""got $*>>"; }; kerf ready`, 1);
    const results = [];
    for (const line of lines) results.push(await enter(`kerf ${line}\t`, results.length + 2));
    return results;
  } finally {
    child.kill("SIGKILL");
    await child.exited;
    child.terminal.close();
  }
}

describe("completions", () => {
  test.each(Object.keys(SESSIONS))("%s", async (name) => {
    const typed = CASES.map(([line]) => line);
    expect(await completed(shellProject(), ...SESSIONS[name], typed)).toEqual(CASES.map(([, whole]) => whole));
  });

  test.each(CASES)("fish: %s", (line, whole) => {
    const done = shellProject().run(
      "fish",
      "-N",
      "-c",
      "kerf completions fish | source; complete -C $argv[1]",
      `kerf ${line}`,
    );
    expect(done.stderr).toBe("");
    expect(done.stdout.split(/[\t\n/]/)[0]).toBe(whole.split(" ").at(-1));
  });
});

test.each([
  ["bash", 'eval "$(kerf aliases bash)"'],
  ["zsh", 'alias kslice=false; eval "$(kerf aliases zsh)"'],
  ["fish", "kerf aliases fish | source"],
])("the short names pass their arguments whole in %s, and hide no program", (shell, load) => {
  const p = shellProject();
  p.write({ "other/klist": "#!/bin/sh\necho tickets\n" });
  p.run("chmod", "+x", "other/klist");
  const env = { PATH: `${p.env.PATH}:${p.path("other")}` };
  expect(p.run(shell, "-c", `${load}; kread 'my notes.md'; klist`, { env }).stdout).toMatch(/1:hello[^]*tickets/);
});
