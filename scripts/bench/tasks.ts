/** Plays the everyday tasks, counting the calls made and the tokens typed and read. */
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { outputOf } from "./measure.ts";
import { table, type Report } from "./report.ts";
import type { Stage } from "./stage.ts";
import { PLAYERS, TASKS, type Task } from "./task-list.ts";

interface Score {
  calls: number;
  tokens: number;
  complete: boolean;
}

function play(stage: Stage, task: Task, steps: readonly string[], bin: string): Score {
  const root = stage.indexed(task.corpus);
  let [typed, printed] = ["", ""];
  for (const step of steps) {
    const tags = [...new Set(printed.match(/^\[.*#[0-9a-f]{4,}\]$/gm))];
    const command = step.replace(/TAG(\d)/g, (_, number) => tags[Number(number) - 1] ?? "");
    typed += `${command}\n`;
    printed += outputOf(stage.job(root, ["sh", "-c", `PATH="$0:$PATH"; exec 2>&1\n${command}`, bin]));
  }
  const evidence = task.edits ? stage.git(root, "diff") : printed;
  if (task.edits) stage.restore(root);
  const complete = task.expected.every((text) => evidence.includes(text));
  return { calls: steps.length, tokens: countTokens(typed) + countTokens(printed), complete };
}

function cell(score: Score | undefined): string {
  if (!score) return "cannot";
  return `${score.calls} / ${score.tokens.toLocaleString("en-US")}${score.complete ? "" : " †"}`;
}

export function tasks(stage: Stage): Report {
  const bin = join(stage.settings.scratch, "bin");
  mkdirSync(bin);
  symlinkSync(stage.settings.kerf, join(bin, "kerf"));
  symlinkSync(stage.codegraph, join(bin, "codegraph"));
  const scores = TASKS.map((task) =>
    PLAYERS.map((player) => task.plays[player] && play(stage, task, task.plays[player], bin)),
  );
  const totals = PLAYERS.map((_, index) => {
    const own = scores.flatMap((row) => row[index] ?? []);
    const sum = (key: "calls" | "tokens"): number => own.reduce((total, score) => total + score[key], 0);
    const done = own.filter(({ complete }) => complete).length;
    return `${cell({ calls: sum("calls"), tokens: sum("tokens"), complete: true })} (${done} of ${TASKS.length} done)`;
  });
  const rows = TASKS.map((task, index) => [task.title, ...(scores[index] ?? []).map(cell)]);
  const markdown = table(["Calls / tokens", ...PLAYERS], [...rows, ["**Total**", ...totals]]);
  return { markdown, missed: scores.filter(([ours]) => !ours?.complete).length };
}
