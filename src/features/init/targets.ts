/** What each harness gets, and where it looks for it. */
import { dirname, join, resolve } from "node:path";
import { userConfigPath } from "../../host/fs/config.ts";
import { isDirectory } from "../../host/fs/files.ts";
import { realLocation } from "../../host/fs/workspace.ts";
import { ALLOWED_PATTERNS, ALLOWED_PREFIXES, ALLOWED_REGEXES, READING_TOOLS, WITHDRAWN_PATTERNS } from "./allowed.ts";
import { CLAUDE_HOOKS, CODEX_HOOKS, CURSOR_HOOKS, GEMINI_HOOKS } from "./hook-settings.ts";
import instructionText from "./instructions.md" with { type: "text" };
import { jsonSettings, type Setting } from "./json-edits.ts";
import opencodePlugin from "./opencode-plugin.js" with { type: "text" };
import type { Piece } from "./piece.ts";
import { CLAUDE_FILES, PORTABLE_FILES } from "./skills.ts";
import { markedBlock, ownFile } from "./text-edits.ts";
import { tomlKeys } from "./toml-edits.ts";

export const HARNESSES = [
  "claude",
  "codex",
  "gemini",
  "opencode",
  "cursor",
  "copilot",
  "windsurf",
  "cline",
  "zed",
  "amp",
] as const;
export type Harness = (typeof HARNESSES)[number];

export interface InstallScope {
  user: boolean;
  /** The project's root, or the user's home. */
  base: string;
  /** kerf's own folder there: `.kerf`, or `kerf` in the user's config directory. */
  own: string;
}

export function projectScope(root: string): InstallScope {
  return { user: false, base: root, own: join(root, ".kerf") };
}

export function userScope(): InstallScope | undefined {
  const [home, config] = [process.env.HOME, userConfigPath()];
  return home && config ? { user: true, base: realLocation(resolve(home)), own: dirname(config) } : undefined;
}

/** What is installed only when a flag of that name asks for it. */
export const EXTRAS = ["mcp", "hooks"] as const;
export type Extra = (typeof EXTRAS)[number];

/** An extra has no pieces where the harness cannot take it. Its first piece tells whether it is installed. */
export interface HarnessSetup extends Record<Extra, Piece[]> {
  pieces: Piece[];
  /** What the user should know or do afterwards. */
  advice: string[];
}

const SERVER = { command: "kerf", args: ["mcp"] };

/** A place in the user's home, unless a variable moves it. */
function movable(variable: string, usual: string): string {
  const moved = process.env[variable];
  return moved ? resolve(moved) : usual;
}

/** A new instruction file would hide one that the harness falls back on, so an existing one is extended. */
function instructions(folder: string, name: string, existing: readonly string[] = []): Piece {
  return {
    what: "instructions",
    path: join(folder, name),
    existing: existing.map((other) => resolve(folder, other)),
    ...markedBlock(instructionText, (label) => `<!-- kerf:${label} -->`),
  };
}

function files(folder: string, texts: Readonly<Record<string, string>>): Piece[] {
  return Object.entries(texts).map(([name, text]) => ({
    what: name.startsWith("agents/") ? "agent" : "skill",
    path: join(folder, name),
    ...ownFile(text),
  }));
}

function sharedSkills(base: string): Piece[] {
  return files(join(base, ".agents"), PORTABLE_FILES);
}

function settings(what: string, path: string, values: readonly Setting[], withdrawn?: readonly Setting[]): Piece {
  return { what, path, ...jsonSettings(values, withdrawn) };
}

function mcpServer(path: string, value: object = SERVER, table = "mcpServers"): Piece {
  return settings("MCP server", path, [{ path: [table], key: "kerf", value }]);
}

function confineAdvice(harness: string): string {
  return `Start ${harness} with KERF_CONFINE=1 to keep the allowed commands inside the project.`;
}

function allowAdvice(harness: string): string {
  return `No allow rules were added. In ${harness}, allow single commands such as \`kerf read\`, never all of \`kerf\`.`;
}

function claude({ user, base }: InstallScope): HarnessSetup {
  const folder = user ? movable("CLAUDE_CONFIG_DIR", join(base, ".claude")) : join(base, ".claude");
  const config = join(folder, "settings.json");
  const rule = (value: string): Setting => ({ path: ["permissions", "allow"], value });
  const shellRule = (pattern: string): Setting => rule(`Bash(${pattern})`);
  const servers = user ? join(movable("CLAUDE_CONFIG_DIR", base), ".claude.json") : join(base, ".mcp.json");
  return {
    pieces: [
      user
        ? instructions(folder, "CLAUDE.md")
        : instructions(base, "CLAUDE.md", ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"]),
      ...files(folder, CLAUDE_FILES),
      settings("allow rules", config, ALLOWED_PATTERNS.map(shellRule), WITHDRAWN_PATTERNS.map(shellRule)),
      settings("KERF_CONFINE=1", config, [{ path: ["env"], key: "KERF_CONFINE", value: "1" }]),
    ],
    mcp: [
      mcpServer(servers, { ...SERVER, alwaysLoad: true }),
      settings(
        "allow rules",
        config,
        READING_TOOLS.map((name) => rule(`mcp__kerf__${name}`)),
      ),
    ],
    hooks: [settings("hooks", config, CLAUDE_HOOKS)],
    advice: user ? [] : ["Claude Code applies a project's allow rules once you have trusted the folder."],
  };
}

/** Codex gets no allow rule: its sandbox lets kerf run, and a rule would take kerf out of the sandbox. */
function codex({ user, base }: InstallScope): HarnessSetup {
  const folder = user ? movable("CODEX_HOME", join(base, ".codex")) : join(base, ".codex");
  const path = join(folder, "config.toml");
  const server = { ...SERVER, env_vars: ["KERF_CACHE_DIR", "KERF_BUDGET", "XDG_CACHE_HOME"] };
  return {
    pieces: [
      instructions(user ? folder : base, "AGENTS.md", ["AGENTS.override.md"]),
      ...sharedSkills(base),
      { what: "KERF_CONFINE=1", path, ...tomlKeys("shell_environment_policy.set", { KERF_CONFINE: "1" }) },
    ],
    mcp: [{ what: "MCP server", path, ...tomlKeys("mcp_servers.kerf", server) }],
    hooks: [
      {
        ...settings("hooks", join(folder, "hooks.json"), CODEX_HOOKS),
        advice: "Codex runs a hook once you have trusted it: type /hooks there.",
      },
    ],
    advice: user ? [] : ["Codex reads .codex/config.toml once you have trusted the project."],
  };
}

function gemini({ user, base }: InstallScope): HarnessSetup {
  const home = user ? movable("GEMINI_CLI_HOME", base) : base;
  const folder = join(home, ".gemini");
  const config = join(folder, "settings.json");
  const policy = (name: string, conditions: readonly string[]): Piece[] => {
    const rules = conditions.map((condition) => `[[rule]]\n${condition}\ndecision = "allow"\npriority = 100\n`);
    return user ? [{ what: "allow rules", path: join(folder, "policies", name), ...ownFile(rules.join("\n")) }] : [];
  };
  const commands = ALLOWED_PREFIXES.map((prefix) => `toolName = "run_shell_command"\ncommandPrefix = "${prefix}"`);
  const tools = READING_TOOLS.map((name) => `mcpName = "kerf"\ntoolName = "${name}"`);
  return {
    pieces: [instructions(user ? folder : base, "GEMINI.md"), ...sharedSkills(home), ...policy("kerf.toml", commands)],
    mcp: [mcpServer(config), ...policy("kerf-mcp.toml", tools)],
    hooks: [settings("hooks", config, GEMINI_HOOKS)],
    advice: [
      user
        ? confineAdvice("Gemini CLI")
        : "Gemini CLI takes allow rules from your home alone: kerf init gemini --user adds them.",
    ],
  };
}

function opencode({ user, base, own }: InstallScope): HarnessSetup {
  const folder = user ? join(own, "../opencode") : base;
  const config = (what: string, values: readonly Setting[], withdrawn?: readonly Setting[]): Piece => ({
    ...settings(what, join(folder, "opencode.json"), values, withdrawn),
    existing: [join(folder, "opencode.jsonc")],
  });
  const rule = (key: string): Setting => ({ path: ["permission", "bash"], key, value: "allow" });
  const server = { type: "local", command: [SERVER.command, ...SERVER.args] };
  return {
    pieces: [
      instructions(folder, "AGENTS.md", ["AGENTS.md", join(base, user ? ".claude/CLAUDE.md" : "CLAUDE.md")]),
      ...sharedSkills(base),
      config("allow rules", ALLOWED_PATTERNS.map(rule), WITHDRAWN_PATTERNS.map(rule)),
    ],
    mcp: [config("MCP server", [{ path: ["mcp"], key: "kerf", value: server }])],
    hooks: [
      {
        what: "hooks",
        path: join(folder, user ? "plugins/kerf.js" : ".opencode/plugins/kerf.js"),
        ...ownFile(opencodePlugin, "//"),
      },
    ],
    advice: [confineAdvice("opencode")],
  };
}

function cursor({ user, base }: InstallScope): HarnessSetup {
  return {
    pieces: [...(user ? [] : [instructions(base, "AGENTS.md")]), ...sharedSkills(base)],
    mcp: [mcpServer(join(base, ".cursor/mcp.json"))],
    hooks: [settings("hooks", join(base, ".cursor/hooks.json"), CURSOR_HOOKS)],
    advice: [
      ...(user ? ["Cursor has no instruction file for a user: run kerf init cursor in each project."] : []),
      allowAdvice("Cursor's settings"),
    ],
  };
}

/** VS Code and the CLI share a project's instructions and the skills, and each has its own file of servers. */
function copilot({ user, base }: InstallScope): HarnessSetup {
  const server = { type: "stdio", ...SERVER };
  const cliServer = { ...server, tools: ["*"] };
  if (user) {
    const folder = movable("COPILOT_HOME", join(base, ".copilot"));
    // This is the file for VS Code. The CLI applies it only once it works on a file, so it gets its own too.
    const path = join(base, ".copilot/instructions/kerf.instructions.md");
    return {
      pieces: [
        instructions(folder, "copilot-instructions.md"),
        { what: "instructions", path, ...ownFile(`---\napplyTo: "**"\n---\n${instructionText}`) },
        ...sharedSkills(base),
      ],
      mcp: [mcpServer(join(folder, "mcp-config.json"), cliServer)],
      hooks: [],
      advice: ["VS Code gets its allow rules and its MCP server from kerf init copilot in each project."],
    };
  }
  const rules = ALLOWED_REGEXES.map((regex) => ({
    path: ["chat.tools.terminal.autoApprove"],
    key: `/${regex}/`,
    value: true,
  }));
  return {
    pieces: [
      instructions(base, "AGENTS.md"),
      ...sharedSkills(base),
      settings("allow rules", join(base, ".vscode/settings.json"), rules),
    ],
    mcp: [
      mcpServer(join(base, ".vscode/mcp.json"), server, "servers"),
      mcpServer(join(base, ".github/mcp.json"), cliServer),
    ],
    hooks: [],
    advice: [confineAdvice("VS Code"), allowAdvice("Copilot CLI")],
  };
}

/** Windsurf is now called Devin Desktop. Its agent Cascade keeps its rules in the old folder, and Devin Local has its own. */
function windsurf({ user, base, own }: InstallScope): HarnessSetup {
  const [folder, old] = [user ? join(own, "../devin") : join(base, ".devin"), join(base, ".codeium/windsurf")];
  const server = mcpServer(join(folder, "mcp_config.json"));
  return {
    pieces: [
      instructions(user ? folder : base, "AGENTS.md"),
      ...(user ? [instructions(old, "memories/global_rules.md")] : []),
      ...sharedSkills(base),
    ],
    mcp: [
      user
        ? { ...server, existing: [server.path, join(old, "mcp_config.json")] }
        : { ...server, advice: "Cascade takes MCP servers from your home alone: add --user for that agent." },
    ],
    hooks: [],
    advice: [allowAdvice("Windsurf's settings")],
  };
}

function cline({ user, base }: InstallScope): HarnessSetup {
  const data = movable("CLINE_DATA_DIR", join(movable("CLINE_DIR", join(base, ".cline")), "data"));
  const servers = movable("CLINE_MCP_SETTINGS_PATH", join(data, "settings/cline_mcp_settings.json"));
  const advice = "Cline runs kerf's reading tools unasked only while its auto-approval of MCP servers is on.";
  return {
    pieces: [instructions(base, user ? ".agents/AGENTS.md" : "AGENTS.md"), ...sharedSkills(base)],
    mcp: user ? [{ ...mcpServer(servers, { ...SERVER, autoApprove: READING_TOOLS }), advice }] : [],
    hooks: [],
    advice: [],
  };
}

/** Zed reads only the first of these that is a file. */
const ZED_INSTRUCTIONS = [
  ".rules",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
  ".github/copilot-instructions.md",
  "AGENT.md",
  "AGENTS.md",
  "CLAUDE.md",
  "GEMINI.md",
];

function zed({ user, base, own }: InstallScope): HarnessSetup {
  const userFolder = process.platform === "darwin" ? join(base, ".config/zed") : join(own, "../zed");
  const config = join(user ? userFolder : join(base, ".zed"), "settings.json");
  const allow = (rules: readonly Setting[]): Piece[] => (user ? [settings("allow rules", config, rules)] : []);
  const tools = ["agent", "tool_permissions", "tools"];
  const shellRule = (pattern: string): Setting => ({
    path: [...tools, "terminal", "always_allow"],
    value: { pattern, case_sensitive: true },
    mark: pattern,
  });
  const toolRule = (name: string): Setting => ({ path: tools, key: `mcp:kerf:${name}`, value: { default: "allow" } });
  return {
    pieces: [
      user
        ? instructions(userFolder, "AGENTS.md")
        : instructions(
            base,
            "AGENTS.md",
            ZED_INSTRUCTIONS.filter((name) => !isDirectory(base, name)),
          ),
      ...sharedSkills(base),
      ...allow(ALLOWED_REGEXES.map(shellRule)),
    ],
    mcp: [mcpServer(config, SERVER, "context_servers"), ...allow(READING_TOOLS.map(toolRule))],
    hooks: [],
    advice: [
      user ? confineAdvice("Zed") : "Zed takes allow rules from your home alone: kerf init zed --user adds them.",
    ],
  };
}

function amp({ user, base }: InstallScope): HarnessSetup {
  const folder = join(base, user ? ".config/amp" : ".amp");
  const server = mcpServer(join(folder, "settings.json"), SERVER, "amp.mcpServers");
  const advice = user ? undefined : "Amp starts a project's server once you have run: amp mcp approve kerf";
  return {
    pieces: user
      ? [instructions(folder, "AGENTS.md"), ...files(join(base, ".config/agents"), PORTABLE_FILES)]
      : [instructions(base, "AGENTS.md", ["AGENTS.md", "AGENT.md", "CLAUDE.md"]), ...sharedSkills(base)],
    mcp: [{ ...server, existing: [server.path, join(folder, "settings.jsonc")], advice }],
    hooks: [],
    advice: [],
  };
}

export const TARGETS: Readonly<Record<Harness, (scope: InstallScope) => HarnessSetup>> = {
  claude,
  codex,
  gemini,
  opencode,
  cursor,
  copilot,
  windsurf,
  cline,
  zed,
  amp,
};
