/**
 * Reads Claude Code's switch for commands in skills.
 *
 * Any settings file can turn them off and none can turn them back on, so a repository cannot undo the user's choice.
 */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { KerfError } from "../../model/errors.ts";
import { readInputText } from "./files.ts";
import { exists } from "./workspace.ts";

const MANAGED = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
const SETTINGS = v.object({ disableSkillShellExecution: v.optional(v.boolean()) });

function settingsFiles(projects: readonly string[]): string[] {
  const { CLAUDE_CONFIG_DIR, HOME } = process.env;
  const user = CLAUDE_CONFIG_DIR || (HOME && join(HOME, ".claude"));
  const parts = join(MANAGED, "managed-settings.d");
  const partNames = exists(parts) ? readdirSync(parts).filter((name) => name.endsWith(".json")) : [];
  return [
    join(MANAGED, "managed-settings.json"),
    ...partNames.sort().map((name) => join(parts, name)),
    ...(user ? [join(user, "settings.json")] : []),
    ...projects.flatMap((top) => ["settings.json", "settings.local.json"].map((name) => join(top, ".claude", name))),
  ];
}

function disables(path: string, text: string): boolean {
  try {
    return v.parse(SETTINGS, Bun.JSONC.parse(text.trim() || "{}")).disableSkillShellExecution === true;
  } catch (error) {
    // The parser's own message quotes the file, which may lie outside the root.
    const cause = v.isValiError(error)
      ? "disableSkillShellExecution must be true or false, in an object"
      : "it is not JSON";
    throw new KerfError("invalid_config", `cannot tell whether ${path} lets commands run: ${cause}`, {
      hint: "Repair that file, or use --no-exec",
    });
  }
}

/** The settings file that disables commands, if one does. */
export async function shellDisabledBy(projects: readonly string[]): Promise<string | undefined> {
  for (const path of settingsFiles([...new Set(projects)]).filter(exists)) {
    if (disables(path, await readInputText(".", path))) return path;
  }
  return undefined;
}
