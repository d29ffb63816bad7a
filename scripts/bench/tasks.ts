/** Plays the everyday tasks, counting the calls made and the tokens typed and read. */
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../src/text/shell.ts";
import { outputOf } from "./measure.ts";
import { goalReport, table, type Report } from "./report.ts";
import type { Stage } from "./stage.ts";
import { COMMIT_TASKS } from "./task-commits.ts";
import { CORPUS_TASKS } from "./task-list.ts";
import type { Task } from "./task.ts";

interface Score {
  calls: number;
  tokens: number;
}

interface Play extends Score {
  complete: boolean;
  transcript: string;
}

interface Played {
  task: Task;
  kerf: Play;
  shell: Play;
}

const HEAD = ["Calls / tokens", "kerf", "rg and sed", "Ratio of tokens"];

function withTags(step: string, printed: string): string {
  const tags = printed.match(/^\[.*#[0-9a-f]{4,}\]/gm) ?? [];
  const tagOf = (file: string): string =>
    tags.findLast((tag) => tag.includes(`${file}#`))?.replace(/.*#|\]/g, "") ?? "";
  return step.replace(/TAG\((.+?)\)/g, (_, file: string) => `[${file}#${tagOf(file)}]`);
}

function play(stage: Stage, task: Task, steps: readonly string[], root: string): Play {
  const bin = join(stage.settings.scratch, "bin");
  // A refusal or an empty search is output like any other.
  const run = (command: string): string =>
    outputOf(stage.job(root, ["sh", "-c", `PATH="$0:$PATH"; exec 2>&1\n${command}\ntrue`, bin]));
  let [typed, printed, transcript] = ["", "", ""];
  for (const step of steps) {
    const command = withTags(step, printed);
    const output = run(command);
    typed += `${command}\n`;
    printed += output;
    transcript += `$ ${command}\n${output}`;
  }
  stage.git(root, "add", "-A");
  const diff = stage.git(root, "diff", "--staged", "-M");
  const complete =
    task.shown.every((text) => printed.includes(text)) &&
    (task.changed ?? []).every((text) => diff.includes(text)) &&
    (task.gone ?? []).every((text) => run(`git grep -lF ${shellQuote(text)}`) === "");
  stage.restore(root);
  return { calls: steps.length, tokens: countTokens(typed) + countTokens(printed), complete, transcript };
}

function rootOf(stage: Stage, { on }: Task): string {
  return "corpus" in on ? stage.repository(on.corpus) : stage.checkout(on.project, on.commit + (on.review ? "" : "^"));
}

function total(scores: readonly Score[]): Score {
  const sum = (key: keyof Score): number => scores.reduce((all, score) => all + score[key], 0);
  return { calls: sum("calls"), tokens: sum("tokens") };
}

function cells(kerf: Score, shell: Score): string[] {
  const cell = ({ calls, tokens }: Score): string => `${calls} / ${tokens.toLocaleString("en-US")}`;
  return [cell(kerf), cell(shell), (kerf.tokens / shell.tokens).toFixed(2)];
}

function ratioOf({ kerf, shell }: Played): number {
  return kerf.tokens / shell.tokens;
}

function unfinished(played: readonly Played[]): string {
  const mark = (side: "kerf" | "shell", who: string): string =>
    played.every((one) => one[side].complete) ? "" : ` **not done by ${who}**`;
  return mark("kerf", "kerf") + mark("shell", "rg and sed");
}

function kindOf({ on, changed }: Task): string {
  return `${changed ? "Edits" : "Questions"}, ${"corpus" in on ? "made up" : "from commits"}`;
}

/** The tasks of each kind together, with how many of them cost kerf more tokens, and its worst ratio. */
function summary(played: readonly Played[]): string {
  const kinds = [...Map.groupBy(played, ({ task }) => kindOf(task)), ["**All**", played] as const];
  const rows = kinds.map(([kind, own]) => [
    kind + unfinished(own),
    ...cells(total(own.map((one) => one.kerf)), total(own.map((one) => one.shell))),
    `${own.filter((one) => ratioOf(one) > 1).length} of ${own.length}`,
    Math.max(...own.map(ratioOf)).toFixed(2),
  ]);
  return table([...HEAD, "Tasks where kerf costs more", "Worst ratio"], rows);
}

export function tasks(stage: Stage): Report {
  const { scratch, kerf: binary, transcript } = stage.settings;
  if (!Bun.which("rg")) throw new Error("the tasks need ripgrep on the PATH");
  mkdirSync(join(scratch, "bin"));
  symlinkSync(binary, join(scratch, "bin/kerf"));
  const played = [...CORPUS_TASKS, ...COMMIT_TASKS].map((task) => {
    const root = rootOf(stage, task);
    return { task, kerf: play(stage, task, task.kerf, root), shell: play(stage, task, task.shell, root) };
  });
  if (transcript) {
    const texts = played.map(({ task, kerf, shell }) => `## ${task.title}\n${kerf.transcript}\n${shell.transcript}`);
    writeFileSync(transcript, texts.join("\n"));
  }
  const rows = played.map((one) => {
    const { title, on } = one.task;
    const source = "corpus" in on ? on.corpus : `${on.project} ${on.commit}`;
    return [`${title} (${source})${unfinished([one])}`, ...cells(one.kerf, one.shell)];
  });
  const [kerf, shell] = [total(played.map((one) => one.kerf)), total(played.map((one) => one.shell))];
  const worst = Math.max(...played.map(ratioOf));
  const { missed, ...tables } = goalReport(summary(played), [
    { what: "all tokens, kerf / rg and sed", measured: kerf.tokens / shell.tokens, most: 0.6 },
    { what: "all calls, kerf / rg and sed", measured: kerf.calls / shell.calls, most: 0.75 },
    { what: "tokens of the worst task, kerf / rg and sed", measured: worst, most: 1.15 },
  ]);
  return {
    ...tables,
    details: table(HEAD, rows),
    missed: missed + played.filter((one) => !one.kerf.complete || !one.shell.complete).length,
  };
}
