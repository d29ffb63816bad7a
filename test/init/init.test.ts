import { describe, expect, test } from "bun:test";
import { chmodSync, existsSync, linkSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { COMMANDS } from "../../src/commands/table.ts";
import { CHECKOUT, KERF, project } from "../support/project.ts";
import { treeOf } from "../support/tree.ts";

const HARNESSES = ["claude", "codex", "gemini", "opencode", "cursor", "copilot", "windsurf", "cline", "zed", "amp"];
const EXTRAS = ["--mcp", "--hooks"];
const JSON_FILES = [
  ".claude/settings.json",
  ".mcp.json",
  ".claude.json",
  ".gemini/settings.json",
  ".cursor/mcp.json",
  ".cursor/hooks.json",
  ".codex/hooks.json",
  ".vscode/settings.json",
  ".config/zed/settings.json",
  ".amp/settings.jsonc",
  "opencode.json",
  ".config/opencode/opencode.jsonc",
];
const MARKDOWN_FILES = [
  "CLAUDE.md",
  "AGENTS.md",
  "GEMINI.md",
  ".claude/CLAUDE.md",
  ".codex/AGENTS.md",
  ".gemini/GEMINI.md",
];
const COMMENTED = `// mine
{
\t"permissions": { "allow": ["Bash(make *)"], "deny": [] }, /* a note */
\t"mcpServers": {
\t\t"other": { "command": "x" }, // trailing comma
\t},
\t"env": { } // é
}
`;

function livedIn(save = (text) => text) {
  return Object.fromEntries([
    ...JSON_FILES.map((name) => [name, save(COMMENTED)]),
    ...MARKDOWN_FILES.map((name) => [name, save("# Café\n\nUse tabs.\n")]),
    [".codex/config.toml", save('# mine\nmodel = "m"\n\n[mcp_servers.other]\ncommand = "x" # é\n')],
  ]);
}

const STARTS = {
  "no files": {},
  "empty files": livedIn(() => ""),
  "files with comments": livedIn(),
  "CRLF and a byte order mark": livedIn((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`),
  "no final newline": livedIn((text) => text.trimEnd()),
  "UTF-16": livedIn((text) => Buffer.from(`\uFEFF${text}`, "utf16le")),
  "Latin-1": livedIn((text) => Buffer.from(text, "latin1")),
};

/** The project's folder serves as the home too, so that one tree shows all that was touched. */
function initIn(p) {
  return (...args) => {
    const done = p.kerf("init", ...args, { env: args.includes("--user") ? { HOME: p.root } : {} });
    expect(done.stderr).toBe("");
    expect(done.status).toBe(0);
    return done;
  };
}

describe.each(Object.keys(STARTS))("starting from %s", (start) => {
  test.each(HARNESSES)(
    "%s: a dry run writes nothing, twice equals once, and --remove restores every byte",
    (harness) => {
      for (const scope of [[], ["--user"]]) {
        const p = project(STARTS[start]);
        const init = initIn(p);
        const before = treeOf(p.root);
        const planned = init(harness, ...scope, ...EXTRAS, "--dry-run", "--json").json.files;
        expect(treeOf(p.root)).toEqual(before);
        expect(init(harness, ...scope, ...EXTRAS, "--json").json.files).toEqual(planned);
        const once = treeOf(p.root);
        expect(once).not.toEqual(before);
        expect(init(harness, ...scope, ...EXTRAS).stdout).toContain("Nothing to change.");
        init(harness, ...scope, "--remove", "--dry-run");
        expect(treeOf(p.root)).toEqual(once);
        init(harness, ...scope, "--remove");
        expect(treeOf(p.root)).toEqual(before);
      }
    },
  );
});

describe("what is installed", () => {
  test("claude's allow rules cover no command that writes or runs another", () => {
    const p = project();
    initIn(p)("claude", "--mcp");
    const { permissions, env } = JSON.parse(p.text(".claude/settings.json"));
    const covered = Object.keys(COMMANDS).filter((name) => permissions.allow.includes(`Bash(kerf ${name} *)`));
    expect(covered.toSorted()).toEqual([
      "deps",
      "diff",
      "doctor",
      "find",
      "graph",
      "list",
      "outline",
      "read",
      "refs",
      "search",
      "slice",
      "tests",
      "verify",
    ]);
    expect(permissions.allow).toContain("Bash(kerf commit-message)");
    expect(
      permissions.allow.filter((rule) => /write|undo|rename|move|inject|delegate|init|kerf \*|message \*/.test(rule)),
    ).toEqual([]);
    expect(env).toEqual({ KERF_CONFINE: "1" });
  });

  test("the MCP server is added only when asked for, and a later plain init keeps it", () => {
    const p = project();
    const init = initIn(p);
    init("claude");
    expect(existsSync(p.path(".mcp.json"))).toBe(false);
    init("claude", "--mcp");
    init("claude");
    expect(JSON.parse(p.text(".mcp.json")).mcpServers.kerf).toEqual({
      command: "kerf",
      args: ["mcp"],
      alwaysLoad: true,
    });
  });

  test("each harness's server entry has the shape that it reads", () => {
    const p = project(livedIn());
    for (const harness of HARNESSES) initIn(p)(harness, "--mcp");
    const server = { command: "kerf", args: ["mcp"] };
    expect(Bun.TOML.parse(p.text(".codex/config.toml"))).toMatchObject({
      model: "m",
      mcp_servers: { other: { command: "x" }, kerf: server },
      shell_environment_policy: { set: { KERF_CONFINE: "1" } },
    });
    for (const name of [".gemini/settings.json", ".cursor/mcp.json"]) {
      expect(Bun.JSONC.parse(p.text(name)).mcpServers).toEqual({ other: { command: "x" }, kerf: server });
      for (const comment of ["// mine", "/* a note */", "// trailing comma", "// é"])
        expect(p.text(name)).toContain(comment);
    }
    expect(Bun.JSONC.parse(p.text("opencode.json")).mcp.kerf).toEqual({ type: "local", command: ["kerf", "mcp"] });
  });

  test("a skill names an agent that was installed, and that agent has no tools", () => {
    const p = project();
    initIn(p)("claude");
    const head = (name) => Bun.YAML.parse(p.text(`.claude/${name}`).split("---\n")[1]);
    expect(head(`agents/${head("skills/commit-message/SKILL.md").agent}.md`).tools).toEqual([]);
    expect(p.text(".claude/skills/kerf-slice/SKILL.md")).toContain("`slice-worker`");
    expect(head("agents/slice-worker.md")).toMatchObject({ tools: [], omitClaudeMd: true });
  });

  test("a harness that injects no commands is told to run the command itself", () => {
    const p = project();
    initIn(p)("codex");
    const [, head, body] = p.text(".agents/skills/commit-message/SKILL.md").split("---\n");
    expect(Object.keys(Bun.YAML.parse(head))).toEqual(["name", "description"]);
    expect(body).toStartWith("\nRun `kerf commit-message`");
  });

  test("gemini's allow rules go in the home", () => {
    const p = project();
    initIn(p)("gemini", "--user");
    const prefixes = Bun.TOML.parse(p.text(".gemini/policies/kerf.toml")).rule.map((rule) => rule.commandPrefix);
    expect(prefixes).toContain("kerf read");
    expect(prefixes.filter((prefix) => /write|commit|^kerf$/.test(prefix))).toEqual([]);
  });

  test("new lines take a CRLF file's endings", () => {
    const p = project(STARTS["CRLF and a byte order mark"]);
    for (const harness of ["claude", "codex"]) initIn(p)(harness, "--mcp");
    for (const name of ["CLAUDE.md", ".claude/settings.json", ".codex/config.toml"])
      expect(p.text(name)).not.toMatch(/[^\r]\n/);
  });

  test("no CLAUDE.md is made where it would hide AGENTS.md", () => {
    const p = project({ "AGENTS.md": "Use tabs.\n" });
    initIn(p)("claude");
    expect(existsSync(p.path("CLAUDE.md"))).toBe(false);
    expect(p.text("AGENTS.md")).toStartWith("Use tabs.\n\n<!-- kerf:begin -->\n");
  });

  test.each([
    ["codex", "CODEX_HOME", ["AGENTS.md"]],
    ["gemini", "GEMINI_CLI_HOME", [".gemini/GEMINI.md", ".gemini/settings.json", ".agents/skills/kerf-slice/SKILL.md"]],
    ["copilot", "COPILOT_HOME", ["copilot-instructions.md", "mcp-config.json"]],
    ["windsurf", "XDG_CONFIG_HOME", ["devin/AGENTS.md", "devin/mcp_config.json"]],
    ["cline", "CLINE_DATA_DIR", ["settings/cline_mcp_settings.json"]],
  ])("%s's files follow %s", (harness, variable, names) => {
    const p = project();
    const env = { HOME: p.path("home"), [variable]: p.path("moved") };
    expect(p.kerf("init", harness, "--user", "--mcp", { env }).status).toBe(0);
    for (const name of names) expect(p.text(`moved/${name}`)).toContain("kerf");
    p.kerf("init", harness, "--user", "--remove", { env });
    expect(treeOf(p.root)).toEqual({});
  });

  test.each([
    ["copilot", [], "AGENTS.md", ".vscode/mcp.json", "servers"],
    ["copilot", [], "AGENTS.md", ".github/mcp.json", "mcpServers"],
    ["copilot", ["--user"], ".copilot/instructions/kerf.instructions.md", ".copilot/mcp-config.json", "mcpServers"],
    ["copilot", ["--user"], ".copilot/copilot-instructions.md", ".copilot/mcp-config.json", "mcpServers"],
    ["windsurf", [], "AGENTS.md", ".devin/mcp_config.json", "mcpServers"],
    ["windsurf", ["--user"], ".config/devin/AGENTS.md", ".config/devin/mcp_config.json", "mcpServers"],
    [
      "windsurf",
      ["--user"],
      ".codeium/windsurf/memories/global_rules.md",
      ".config/devin/mcp_config.json",
      "mcpServers",
    ],
    ["cline", ["--user"], ".agents/AGENTS.md", ".cline/data/settings/cline_mcp_settings.json", "mcpServers"],
    ["zed", [], "AGENTS.md", ".zed/settings.json", "context_servers"],
    ["zed", ["--user"], ".config/zed/AGENTS.md", ".config/zed/settings.json", "context_servers"],
    ["amp", [], "AGENTS.md", ".amp/settings.json", "amp.mcpServers"],
    ["amp", ["--user"], ".config/amp/AGENTS.md", ".config/amp/settings.json", "amp.mcpServers"],
  ])("%s %j has its instructions in %s and its server in %s", (harness, scope, instructions, servers, table) => {
    const p = project();
    initIn(p)(harness, ...scope, "--mcp");
    expect(p.text(instructions)).toContain("kerf read");
    expect(JSON.parse(p.text(servers))[table].kerf).toMatchObject({ command: "kerf", args: ["mcp"] });
  });

  test.each([
    [[".codeium/windsurf/mcp_config.json"], ".codeium/windsurf/mcp_config.json"],
    [[".codeium/windsurf/mcp_config.json", ".config/devin/mcp_config.json"], ".config/devin/mcp_config.json"],
  ])("of %j, windsurf's server goes into %s", (names, read) => {
    const p = project(Object.fromEntries(names.map((name) => [name, "{}\n"])));
    initIn(p)("windsurf", "--user", "--mcp");
    expect(names.filter((name) => p.text(name).includes("kerf"))).toEqual([read]);
  });

  test("cline's server goes into the file that CLINE_MCP_SETTINGS_PATH names", () => {
    const p = project();
    const env = { HOME: p.root, CLINE_DATA_DIR: p.path("data"), CLINE_MCP_SETTINGS_PATH: p.path("servers.json") };
    expect(p.kerf("init", "cline", "--user", "--mcp", { env }).status).toBe(0);
    expect(JSON.parse(p.text("servers.json")).mcpServers.kerf.autoApprove).toContain("refs");
    expect(existsSync(p.path("data"))).toBe(false);
  });

  test("amp's user is told to approve a project's server, and no other", () => {
    const said = (...flags) => initIn(project())("amp", ...flags).stdout.includes("amp mcp approve kerf");
    expect([said("--mcp"), said("--mcp", "--user"), said()]).toEqual([true, false, false]);
  });

  test("the regular expressions of VS Code and Zed approve reading, and nothing more", () => {
    const p = project();
    initIn(p)("copilot");
    initIn(p)("zed", "--user", "--mcp");
    const { tools } = JSON.parse(p.text(".config/zed/settings.json")).agent.tool_permissions;
    const keys = Object.keys(JSON.parse(p.text(".vscode/settings.json"))["chat.tools.terminal.autoApprove"]);
    const allowed = [
      "kerf read a.ts",
      "kerf outline",
      "kerf refs x",
      "kerf tests",
      "kread a.ts",
      "kerf commit-message",
    ];
    const others = [
      "write",
      "undo",
      "rename a b",
      "move a b",
      "rewrite a b",
      "inject f",
      "commit-message --worker-cmd x",
    ];
    const commands = [...allowed, ...others.map((words) => `kerf ${words}`), "klist", "kreadconfig5", "rm x kerf read"];
    for (const patterns of [
      keys.map((key) => key.slice(1, -1)),
      tools.terminal.always_allow.map(({ pattern }) => pattern),
    ])
      expect(commands.filter((command) => patterns.some((pattern) => new RegExp(pattern).test(command)))).toEqual(
        allowed,
      );
    expect([tools["mcp:kerf:refs"], tools["mcp:kerf:write"]]).toEqual([{ default: "allow" }, undefined]);
  });

  test.each([
    ["zed", { ".clinerules/style.md": "Mine.\n", "CLAUDE.md": "Mine.\n" }, "CLAUDE.md"],
    ["zed", { ".rules": "Mine.\n", "AGENTS.md": "Mine.\n" }, ".rules"],
    ["amp", { "AGENT.md": "Mine.\n" }, "AGENT.md"],
  ])("%s's block goes into the one file that it reads of %j", (harness, files, read) => {
    const p = project(files);
    const written = initIn(p)(harness, "--json").json.files.filter(({ holds }) => holds.includes("instructions"));
    expect(written.map(({ path }) => path)).toEqual([read]);
  });

  test("a flag that a harness cannot follow is answered", () => {
    const { stdout } = initIn(project())("cline", ...EXTRAS);
    expect(stdout).toContain("kerf init cline --user --mcp");
    expect(stdout).toContain("kerf has no hooks for cline");
  });
});

describe("hooks", () => {
  const hooksIn = (p, name = ".claude/settings.json") => JSON.parse(p.text(name)).hooks;

  test("they are added only when asked for, are the plugin's, and a later plain init keeps them", async () => {
    const p = project();
    const init = initIn(p);
    init("claude");
    init("claude");
    expect(hooksIn(p)).toBeUndefined();
    init("claude", "--hooks");
    expect(init("claude").stdout).toContain("Nothing to change.");
    expect(hooksIn(p)).toEqual((await Bun.file(`${CHECKOUT}/src/features/init/plugin/hooks/hooks.json`).json()).hooks);
  });

  test("the user's own hooks stay, and one of kerf's that the user edited is not added again", () => {
    const mine = { matcher: "Edit", hooks: [{ type: "command", command: "make format" }] };
    const p = project({ ".claude/settings.json": JSON.stringify({ hooks: { PostToolUse: [mine] } }) });
    const init = initIn(p);
    init("claude", "--hooks");
    p.write({ ".claude/settings.json": p.text(".claude/settings.json").replace(/"timeout": ?10/, '"timeout":30') });
    const edited = hooksIn(p);
    expect(init("claude", "--hooks").stdout).toContain("keeps your value");
    expect(hooksIn(p)).toEqual(edited);
    init("claude", "--remove");
    expect(Object.values(hooksIn(p)).flat()).toEqual([
      mine,
      { ...edited.PostToolUse[1], hooks: [expect.objectContaining({ timeout: 30 })] },
    ]);
  });

  test("Cursor's file keeps its version for a hook that the user added since", () => {
    const p = project();
    initIn(p)("cursor", "--hooks");
    const stop = [{ command: "make test" }];
    p.write({
      ".cursor/hooks.json": JSON.stringify({ version: 1, hooks: { ...hooksIn(p, ".cursor/hooks.json"), stop } }),
    });
    initIn(p)("cursor", "--remove");
    expect(JSON.parse(p.text(".cursor/hooks.json"))).toEqual({ version: 1, hooks: { stop } });
  });

  test("opencode's module adds the orientation, and what an edit broke", () => {
    const p = project({ "a.py": "def f(x): pass\n", "b.py": "from a import f\nf(1)\n" }, { git: true });
    initIn(p)("opencode", "--hooks");
    const script = `
      const hooks = await (await import("./.opencode/plugins/kerf.js")).Kerf({ directory: process.cwd() });
      const [call, prompt, result] = [{ tool: "edit", sessionID: "s", callID: "1" }, { system: [] }, { output: "Done." }];
      await hooks["experimental.chat.system.transform"]({}, prompt);
      await hooks["tool.execute.before"](call, { args: { filePath: "a.py" } });
      await Bun.write("a.py", "def f(x, y): pass\\n");
      await hooks["tool.execute.after"](call, result);
      console.log(JSON.stringify([prompt.system, result.output]));`;
    const run = (PATH) => p.run(process.execPath, "-e", script, { env: { PATH, KERF_TIME_LIMIT: "60" } }).json;
    expect(run(dirname(KERF))).toEqual([
      [expect.stringContaining("python 2 files")],
      expect.stringMatching(/^Done\.\n[^]*b\.py:2/),
    ]);
    expect(run(p.root)).toEqual([[], "Done."]);
  });
});

describe("what is the user's stays", () => {
  test("a rule, a value, a skill and an empty folder that were there survive, even a second --remove", () => {
    const p = project({
      ".claude/settings.json": '{"permissions":{"allow":["Bash(kerf read *)"]},"env":{"KERF_CONFINE":"0"}}',
      ".claude/skills/commit-message/SKILL.md": "My own way.\n",
    });
    mkdirSync(p.path(".claude/agents"));
    const [init, before] = [initIn(p), treeOf(p.root)];
    const { stdout } = init("claude");
    expect(stdout).toContain("env.KERF_CONFINE keeps your value");
    expect(stdout).toContain("it is yours or has your edits");
    init("claude", "--remove");
    init("claude", "--remove");
    expect(treeOf(p.root)).toEqual(before);
  });

  test("edits made after init survive --remove", () => {
    const p = project();
    const init = initIn(p);
    init("claude");
    const settings = JSON.parse(p.text(".claude/settings.json"));
    settings.permissions.allow.splice(2, 0, "Bash(make *)");
    const skill = `${p.text(".claude/skills/kerf-slice/SKILL.md")}Mine.\n`;
    p.write({
      ".claude/settings.json": JSON.stringify({ ...settings, model: "m" }, null, 4),
      "CLAUDE.md": `Before.\n\n${p.text("CLAUDE.md")}\nAfter.\n`,
      ".claude/skills/kerf-slice/SKILL.md": skill,
    });
    expect(init("claude", "--remove").stdout).toContain("it has your edits");
    expect(JSON.parse(p.text(".claude/settings.json"))).toEqual({
      permissions: { allow: ["Bash(make *)"] },
      model: "m",
    });
    expect(p.text("CLAUDE.md")).toBe("Before.\n\nAfter.\n");
    expect(p.text(".claude/skills/kerf-slice/SKILL.md")).toBe(skill);
  });

  test("shared files stay until the last harness that uses them is removed", () => {
    const p = project({ "AGENTS.md": "Use tabs.\n" });
    symlinkSync("AGENTS.md", p.path("CLAUDE.md"));
    const [init, before] = [initIn(p), treeOf(p.root)];
    for (const harness of HARNESSES) init(harness, "--mcp");
    for (const harness of HARNESSES) {
      expect(p.text("AGENTS.md").match(/kerf:begin/g)).toHaveLength(1);
      expect(p.text(".agents/skills/kerf-slice/SKILL.md")).toContain("kerf verify");
      init(harness, "--remove");
    }
    expect(treeOf(p.root)).toEqual(before);
  });

  test("--remove works without the receipt", () => {
    const p = project({ ".claude/settings.json": '{\n  "model": "m"\n}\n' });
    const before = treeOf(p.root);
    initIn(p)("claude", "--mcp");
    rmSync(p.path(".kerf"), { recursive: true });
    initIn(p)("claude", "--remove");
    expect(treeOf(p.root)).toEqual(before);
  });

  test("a mode and a hard link are kept", () => {
    const p = project({ ".claude/settings.json": "{}", "CLAUDE.md": "Mine.\n" });
    chmodSync(p.path(".claude/settings.json"), 0o600);
    linkSync(p.path("CLAUDE.md"), p.path("twin.md"));
    initIn(p)("claude");
    expect(treeOf(p.root)[".claude/settings.json"]).toStartWith("100600");
    expect(p.text("twin.md")).toContain("kerf:begin");
  });

  test.each([
    ["a table of its own", '[shell_environment_policy.set]\nA = "1"\n', { A: "1", KERF_CONFINE: "1" }],
    ["its parent table", '[shell_environment_policy]\ninherit = "core"\n', { KERF_CONFINE: "1" }],
    ["an inline table, which cannot be extended", '[shell_environment_policy]\nset = { A = "1" }\n', { A: "1" }],
  ])("codex's environment may already have %s", (_, config, expected) => {
    const p = project({ ".codex/config.toml": config });
    const { stdout } = initIn(p)("codex");
    expect(Bun.TOML.parse(p.text(".codex/config.toml")).shell_environment_policy.set).toEqual(expected);
    expect(stdout.includes("yourself")).toBe(!expected.KERF_CONFINE);
    initIn(p)("codex", "--remove");
    expect(p.text(".codex/config.toml")).toBe(config);
  });

  test("a key added under kerf's TOML table is not left to fall into another table", () => {
    const p = project();
    initIn(p)("codex", "--mcp");
    p.write({ ".codex/config.toml": `${p.text(".codex/config.toml")}enabled = false\n` });
    expect(initIn(p)("codex", "--remove").stdout).toContain("mcp_servers.kerf has your edits");
    expect(Object.keys(Bun.TOML.parse(p.text(".codex/config.toml")))).toEqual(["mcp_servers"]);
  });
});

describe("refusals change nothing", () => {
  test.each([
    ["claude", ".claude/settings.json", '{\n  "a": 1\n  "b": 2\n}', "invalid_config", "comma expected at line 3"],
    ["claude", ".mcp.json", "[]", "invalid_config", "does not hold a JSON object"],
    ["claude", ".mcp.json", `{"a":${"[".repeat(200_000)}`, "invalid_config", ".mcp.json"],
    ["claude", "CLAUDE.md", "<!-- kerf:begin -->\nhalf\n", "invalid_config", "kerf:end"],
    ["claude", "CLAUDE.md", Buffer.alloc(64), "invalid_encoding", "is not text"],
    ["claude", "CLAUDE.md/inside", "", "not_a_file", "is a directory"],
    ["codex", ".codex/config.toml", "a = = 1\n", "invalid_config", "not valid TOML"],
    ["codex", ".kerf/init.json", "<<<<<<< HEAD\n", "invalid_config", ".kerf/init.json"],
  ])("%s with a bad %s", (harness, name, content, code, cause) => {
    const p = project({ [name]: content });
    const before = treeOf(p.root);
    const done = p.kerf("init", harness, "--mcp");
    expect([done.status, done.code]).toEqual([2, code]);
    expect(done.stderr).toContain(cause);
    expect(treeOf(p.root)).toEqual(before);
  });

  test("a read-only file, or a file where a folder must go, stops all the others", () => {
    const p = project({ ".mcp.json": "{}", ".agents": "a file" });
    chmodSync(p.path(".mcp.json"), 0o444);
    const before = treeOf(p.root);
    expect(p.kerf("init", "claude", "--mcp").code).toBe("read_only");
    expect(p.kerf("init", "codex").code).toBe("file_exists");
    expect(treeOf(p.root)).toEqual(before);
  });

  test("a project's link is not followed out of it, or into .git", () => {
    const outside = project({ "notes.md": "Mine.\n" });
    const p = project({}, { git: true });
    symlinkSync(outside.path("notes.md"), p.path("CLAUDE.md"));
    symlinkSync(".git/config", p.path("GEMINI.md"));
    expect(p.kerf("init", "claude").code).toBe("path_outside_root");
    expect(p.kerf("init", "gemini").code).toBe("protected_path");
    expect(outside.text("notes.md")).toBe("Mine.\n");
  });
});

describe.each([
  ["claude", ".claude/settings.json", "permissions.allow.Bash(klist *)", '"Bash(klist *)",', '"Bash(ksearch *)"'],
  ["opencode", "opencode.json", "permission.bash.klist *", '"klist *": "allow",', '"ksearch *"'],
])("a rule of %s that approves Kerberos's klist", (harness, file, recorded, rule, nextRule) => {
  /** The files as kerf 0.1.0 leaves them, or with the rule as the user's own. */
  function withRule({ byInit }) {
    const p = project();
    p.kerf("init", harness);
    const clean = treeOf(p.root);
    expect(p.text(file)).not.toContain("klist");
    const receipt = JSON.parse(p.text(".kerf/init.json"));
    if (byInit) receipt.settings[file].push(recorded);
    p.write({
      [file]: p
        .text(file)
        .replace(new RegExp(` *${RegExp.escape(nextRule)}`), (line) => `${line.replace(nextRule, rule)}\n${line}`),
      ".kerf/init.json": `${JSON.stringify(receipt, null, 2)}\n`,
    });
    return { p, clean };
  }

  test("goes at an upgrade, if init added it", () => {
    const { p, clean } = withRule({ byInit: true });
    expect(p.kerf("init", harness).stdout).toContain(`update ${file}`);
    expect(treeOf(p.root)).toEqual(clean);
  });

  test("goes with --remove, if init added it", () => {
    const { p } = withRule({ byInit: true });
    p.kerf("init", harness, "--remove");
    expect(treeOf(p.root)).toEqual(treeOf(project().root));
  });

  test("stays if it is the user's", () => {
    const { p } = withRule({ byInit: false });
    p.kerf("init", harness);
    expect(p.text(file)).toContain(rule);
  });
});
