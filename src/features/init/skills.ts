/** The plugin's skills and agents, in the forms that `init` installs. The plugin's files are the only source. */
import commitWriter from "./plugin/agents/commit-writer.md" with { type: "text" };
import sliceWorker from "./plugin/agents/slice-worker.md" with { type: "text" };
import commitMessage from "./plugin/skills/commit-message/SKILL.md" with { type: "text" };
import readEdit from "./plugin/skills/kerf-read-edit/SKILL.md" with { type: "text" };
import slice from "./plugin/skills/kerf-slice/SKILL.md" with { type: "text" };

/** Texts by their path in a harness's folder. */
type Files = Readonly<Record<string, string>>;

const SKILLS: Files = {
  "skills/kerf-read-edit/SKILL.md": readEdit,
  "skills/kerf-slice/SKILL.md": slice,
  "skills/commit-message/SKILL.md": commitMessage,
};
const AGENTS: Files = { "agents/slice-worker.md": sliceWorker, "agents/commit-writer.md": commitWriter };

/** Outside a plugin, an agent's name has no prefix. */
function unprefixed(text: string): string {
  return text.replace(/\bkerf:(?=[a-z])/g, "");
}

/** Other harnesses have no forks or agents, and leave an injected command as text, so the model runs it itself. */
function portable(text: string): string {
  const [, head = "", body = ""] = /^---\n(.*?)\n---\n(.*)$/s.exec(unprefixed(text)) ?? [];
  const fields = head.split("\n").filter((line) => /^(name|description):/.test(line));
  const injected = /^!(`.+`)$/m.exec(body)?.[1];
  const steps = injected ? `\nRun ${injected} and follow what it prints, which is all that you need.\n` : body;
  return `---\n${fields.join("\n")}\n---\n${steps}`;
}

function adapted(files: Files, adapt: (text: string) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, adapt(text)]));
}

export const CLAUDE_FILES = adapted({ ...SKILLS, ...AGENTS }, unprefixed);
export const PORTABLE_FILES = adapted(SKILLS, portable);
