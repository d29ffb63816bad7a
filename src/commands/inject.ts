/** `kerf inject`: expands a skill's placeholders for a harness that leaves them as text. */
import { dirname, resolve } from "node:path";
import * as v from "valibot";
import { cutter, expansionOf, joinExpansion, type Expansion } from "../features/inject/expansion.ts";
import { runScripts, type Output } from "../features/inject/run-scripts.ts";
import { parseTemplate } from "../features/inject/template.ts";
import { shellDisabledBy } from "../host/fs/shell-policy.ts";
import { isWithin } from "../host/fs/workspace.ts";
import { KerfError } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { budgetOf, costOf, fits, fitToBudget, printerOf, type Budget } from "../text/budget.ts";
import { counted } from "../text/strings.ts";
import { BUDGET, option, positional, TEXTS, toggle, wholeNumber } from "./arguments.ts";
import { defineCommand, schemaVersion, type Context } from "./command.ts";
import { readNamedInput } from "./named-input.ts";

const DEFAULT_SECONDS = 120;
const DISABLED: Output = { text: "[shell command execution disabled by policy]", stopped: false };

interface Injected {
  schema_version: typeof SCHEMA_VERSION;
  /** `null` with `--list`. */
  text: string | null;
  executed: boolean;
  commands: { line: number; command: string; cut: boolean }[];
}

function render({ text, commands }: Injected): string {
  if (text !== null) return text;
  const lines = commands.map(({ line, command }) => `${line}: ${command.replaceAll("\n", "\n    ")}\n`);
  return `# ${counted(commands.length, "command")}, by line; nothing was run\n${lines.join("")}`;
}

/** Gives the answer with each output held to a length. Without outputs it is the list. */
function answers(expansion: Expansion, outputs: Output[] | undefined, executed: boolean): (length: number) => Injected {
  const cutters = expansion.jobs.map((job, index) => cutter(outputs?.[index] ?? DISABLED, job));
  return (length) => {
    const shown = cutters.map((cut) => cut(length));
    const commands = expansion.jobs.map(({ script, line }, index) => ({
      line,
      command: script.shown,
      cut: shown[index]?.cut ?? false,
    }));
    const texts = shown.map(({ text }) => text);
    return {
      schema_version: SCHEMA_VERSION,
      text: outputs ? joinExpansion(expansion, texts) : null,
      executed,
      commands,
    };
  };
}

function requireRoom(least: string, budget: Budget): void {
  if (fits(least, budget)) return;
  throw new KerfError("invalid_budget", "the file's own text, which is never cut, does not fit the budget", {
    hint: `Repeat with --budget ${costOf(least).tokens + budget.tokens}`,
  });
}

function placesOf(file: string, { root, cwd }: Context): Record<string, string> {
  const { CLAUDE_CODE_SESSION_ID, CLAUDE_PLUGIN_ROOT, CLAUDE_PLUGIN_DATA } = process.env;
  return {
    CLAUDE_SKILL_DIR: file === "-" ? cwd : dirname(resolve(cwd, file)),
    CLAUDE_PROJECT_DIR: root,
    ...(CLAUDE_CODE_SESSION_ID && { CLAUDE_SESSION_ID: CLAUDE_CODE_SESSION_ID }),
    ...(CLAUDE_PLUGIN_ROOT && { CLAUDE_PLUGIN_ROOT }),
    ...(CLAUDE_PLUGIN_DATA && { CLAUDE_PLUGIN_DATA }),
  };
}

export const command = defineCommand({
  help: `Prints the file with each !\`command\` (at a line's start or after white space) and each \`\`\`! block replaced by its
output. The commands run side by side with your rights, so use --list first on a file that you do not trust.
$ARGUMENTS, $0, $1, named arguments and \${CLAUDE_SKILL_DIR} are filled in, and reach commands as quoted data.
Output is never expanded again. If a command fails, only the error is printed.`,
  arguments: {
    file: positional("<file|->", v.string()),
    args: positional("[args...]", TEXTS),
    list: toggle("Show the commands and run none"),
    no_exec: toggle("Put a notice in place of each command"),
    timeout: option(
      "SECONDS",
      `Time limit for all the commands together (default ${DEFAULT_SECONDS})`,
      v.optional(wholeNumber(1), DEFAULT_SECONDS),
    ),
    budget: BUDGET,
  },
  examples: [
    "kerf inject .agents/skills/review/SKILL.md src/auth.ts",
    "kerf inject --list SKILL.md",
    "kerf inject prompt.md -- --verbose  # an argument that looks like a flag",
  ],
  output: (): v.GenericSchema<Injected> =>
    v.strictObject({
      schema_version: schemaVersion,
      text: v.nullable(v.string()),
      executed: v.boolean(),
      commands: v.array(v.strictObject({ line: v.number(), command: v.string(), cut: v.boolean() })),
    }),
  async run(input, context): Promise<Injected> {
    const { root, note } = context;
    const budget = budgetOf(input.budget);
    const print = printerOf(context.json, render);
    const template = parseTemplate(await readNamedInput(context, input.file), note);
    const places = placesOf(input.file, context);
    const expansion = expansionOf(template, { args: input.args, argumentNames: template.argumentNames, places });
    const notices = expansion.jobs.map(() => DISABLED);
    const unrun = answers(expansion, input.list ? undefined : notices, false)(Infinity);
    requireRoom(print(unrun), budget);
    if (input.list || input.no_exec || expansion.jobs.length === 0) return unrun;

    const cwd = isWithin(root, context.cwd) ? context.cwd : root;
    const policy = await shellDisabledBy([root, cwd]);
    if (policy !== undefined) {
      note(`no command was run: ${policy} sets disableSkillShellExecution`);
      return unrun;
    }
    const outputs = await runScripts(expansion.jobs, { cwd, env: places, seconds: input.timeout });
    const answer = answers(expansion, outputs, true);
    const longest = Math.max(...outputs.map(({ text }) => text.length));
    if (longest <= budget.bytes && fits(print(answer(longest)), budget)) return answer(longest);
    const fitted = fitToBudget(longest, answer, print, budget);
    requireRoom(print(fitted), budget);
    return fitted;
  },
  render,
});
