/**
 * What each harness gets, and where it looks for it.
 *
 * An allow rule names one command that only reads. A rule for `kerf` as a whole
 * would also approve writes, and the commands that run other programs.
 */
import { dirname, join, resolve } from "node:path";
import { userConfigPath } from "../../host/fs/config.ts";
import { realLocation } from "../../host/fs/workspace.ts";
import instructionText from "./instructions.md" with { type: "text" };
import { jsonSettings, type Setting } from "./json-edits.ts";
import type { Piece } from "./piece.ts";
import { CONTESTED_NAMES, SHORT_NAMES } from "./shells.ts";
import { CLAUDE_FILES, PORTABLE_FILES } from "./skills.ts";
import { markedBlock, ownFile } from "./text-edits.ts";
import { tomlKeys } from "./toml-edits.ts";

export const HARNESSES = ["claude", "codex", "gemini", "opencode", "cursor"] as const;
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

export interface HarnessSetup {
  pieces: Piece[];
  /** The pieces that `--mcp` adds. */
  mcp: Piece[];
  /** What the user should know or do afterwards. */
  advice: string[];
}

const READING_TOOLS = ["read", "list", "search", "find", "refs", "deps", "slice", "verify", "diff", "tests"];
const READING_COMMANDS = [...READING_TOOLS, "outline", "graph", "doctor"];
const READING_SHORT_NAMES = [...SHORT_NAMES].flatMap(([short, name]) =>
  READING_COMMANDS.includes(name) ? [short] : [],
);
const ALLOWED_PREFIXES = [
  ...READING_COMMANDS.map((name) => `kerf ${name}`),
  ...READING_SHORT_NAMES.filter((name) => !CONTESTED_NAMES.includes(name)),
];
/** With a flag it can run a worker's command, so only this exact form is allowed. */
const ALLOWED_EXACTLY = "kerf commit-message";
const ALLOWED_PATTERNS = [...ALLOWED_PREFIXES.map((prefix) => `${prefix} *`), ALLOWED_EXACTLY];
/** These would approve another program, so they are taken out where the receipt says that `init` added them. */
const WITHDRAWN_PATTERNS = READING_SHORT_NAMES.filter((name) => CONTESTED_NAMES.includes(name)).map(
  (name) => `${name} *`,
);

const SERVER = { command: "kerf", args: ["mcp"] };

/** A folder in the user's home, unless a variable moves it. */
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

function sharedSkills({ base }: InstallScope): Piece[] {
  return files(join(base, ".agents"), PORTABLE_FILES);
}

function settings(what: string, path: string, values: readonly Setting[], withdrawn?: readonly Setting[]): Piece {
  return { what, path, ...jsonSettings(values, withdrawn) };
}

function mcpServer(path: string, value: object = SERVER): Piece {
  return settings("MCP server", path, [{ path: ["mcpServers"], key: "kerf", value }]);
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
    advice: user ? [] : ["Claude Code applies a project's allow rules once you have trusted the folder."],
  };
}

/** Codex gets no allow rule: its sandbox lets kerf run, and a rule would take kerf out of the sandbox. */
function codex(scope: InstallScope): HarnessSetup {
  const { user, base } = scope;
  const folder = user ? movable("CODEX_HOME", join(base, ".codex")) : join(base, ".codex");
  const path = join(folder, "config.toml");
  const server = { ...SERVER, env_vars: ["KERF_CACHE_DIR", "KERF_BUDGET", "XDG_CACHE_HOME"] };
  return {
    pieces: [
      instructions(user ? folder : base, "AGENTS.md", ["AGENTS.override.md"]),
      ...sharedSkills(scope),
      { what: "KERF_CONFINE=1", path, ...tomlKeys("shell_environment_policy.set", { KERF_CONFINE: "1" }) },
    ],
    mcp: [{ what: "MCP server", path, ...tomlKeys("mcp_servers.kerf", server) }],
    advice: user ? [] : ["Codex reads .codex/config.toml once you have trusted the project."],
  };
}

function gemini(scope: InstallScope): HarnessSetup {
  const { user, base } = scope;
  const folder = join(base, ".gemini");
  const policy = (name: string, conditions: readonly string[]): Piece[] => {
    const rules = conditions.map((condition) => `[[rule]]\n${condition}\ndecision = "allow"\npriority = 100\n`);
    return user ? [{ what: "allow rules", path: join(folder, "policies", name), ...ownFile(rules.join("\n")) }] : [];
  };
  const commands = ALLOWED_PREFIXES.map((prefix) => `toolName = "run_shell_command"\ncommandPrefix = "${prefix}"`);
  const tools = READING_TOOLS.map((name) => `mcpName = "kerf"\ntoolName = "${name}"`);
  return {
    pieces: [instructions(user ? folder : base, "GEMINI.md"), ...sharedSkills(scope), ...policy("kerf.toml", commands)],
    mcp: [mcpServer(join(folder, "settings.json")), ...policy("kerf-mcp.toml", tools)],
    advice: [
      user
        ? "Start Gemini CLI with KERF_CONFINE=1 to keep the allowed commands inside the project."
        : "Gemini CLI takes allow rules from your home alone: kerf init gemini --user adds them.",
    ],
  };
}

function opencode(scope: InstallScope): HarnessSetup {
  const { user, base } = scope;
  const folder = user ? join(scope.own, "../opencode") : base;
  const config = (what: string, values: readonly Setting[], withdrawn?: readonly Setting[]): Piece => ({
    ...settings(what, join(folder, "opencode.json"), values, withdrawn),
    existing: [join(folder, "opencode.jsonc")],
  });
  const rule = (key: string): Setting => ({ path: ["permission", "bash"], key, value: "allow" });
  const server = { type: "local", command: [SERVER.command, ...SERVER.args] };
  return {
    pieces: [
      instructions(folder, "AGENTS.md", ["AGENTS.md", join(base, user ? ".claude/CLAUDE.md" : "CLAUDE.md")]),
      ...sharedSkills(scope),
      config("allow rules", ALLOWED_PATTERNS.map(rule), WITHDRAWN_PATTERNS.map(rule)),
    ],
    mcp: [config("MCP server", [{ path: ["mcp"], key: "kerf", value: server }])],
    advice: ["Start opencode with KERF_CONFINE=1 to keep the allowed commands inside the project."],
  };
}

function cursor(scope: InstallScope): HarnessSetup {
  const { user, base } = scope;
  return {
    pieces: [...(user ? [] : [instructions(base, "AGENTS.md")]), ...sharedSkills(scope)],
    mcp: [mcpServer(join(base, ".cursor/mcp.json"))],
    advice: [
      ...(user ? ["Cursor has no instruction file for a user: run kerf init cursor in each project."] : []),
      "No allow rules were added. In Cursor's settings, allow single commands such as `kerf read`, never all of `kerf`.",
    ],
  };
}

export const TARGETS: Readonly<Record<Harness, (scope: InstallScope) => HarnessSetup>> = {
  claude,
  codex,
  gemini,
  opencode,
  cursor,
};
