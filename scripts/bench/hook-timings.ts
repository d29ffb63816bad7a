/** The two hooks around a harness's own edit, beside a warm `deps` of the edited function. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, race, type Cost, type Job } from "./measure.ts";
import { timingReport, type Report, type Target, type Timing } from "./report.ts";
import type { Sampled, Stage } from "./stage.ts";

const SAMPLES = 20;
/** Each corpus, with what opens a comment in it. */
const CORPORA = { django: "#", effect: "//" };

/** Puts a parameter first in the first list that opens at the function's name or after it. */
function withParameter(text: string, { name, start_line }: Sampled, parameter: string): string {
  const lines = text.split("\n");
  const opening = new RegExp(`\\b${name}\\b[^(]*\\((?:(?:self|cls)(?:, |(?=\\))))?`);
  const rest = lines.slice(start_line - 1).join("\n");
  const edited = rest.replace(opening, (head) => `${head}${/(self|cls)$/.test(head) ? ", " : ""}${parameter}, `);
  return [...lines.slice(0, start_line - 1), edited].join("\n");
}

function sum(a: Cost, b: Cost): Cost {
  return { wallMs: a.wallMs + b.wallMs, cpuMs: a.cpuMs + b.cpuMs, peakMb: Math.max(a.peakMb, b.peakMb) };
}

export async function hook(stage: Stage): Promise<Report> {
  const costs: Timing[] = [];
  const targets: Target[] = [];
  for (const [corpus, comment] of Object.entries(CORPORA)) {
    const root = stage.repository(corpus);
    const sample = stage.functions(corpus);
    let count = 0;
    let undo = (): void => {};
    const event = (hook_event_name: string, round: number): Job => ({
      ...stage.kerf(root, "hook"),
      stdin: JSON.stringify({ hook_event_name, tool_use_id: "call", tool_input: { file_path: sample(round).file } }),
    });
    const before = (round: number): Job => (undo(), event("PreToolUse", round));
    const after = (edit: (text: string, round: number) => string) => (round: number) => {
      outputOf(before(round));
      const path = join(root, sample(round).file);
      const text = readFileSync(path, "utf8");
      writeFileSync(path, edit(text, round));
      undo = () => writeFileSync(path, text);
      return event("PostToolUse", round);
    };
    const deps = (round: number): Job => (undo(), stage.kerf(root, "deps", sample(round).id));
    const harmless = after((text) => `${text}${comment} edit ${count++}\n`);
    const breaking = after((text, round) => withParameter(text, sample(round), `added${count++}`));
    const rounds = stage.rounds(SAMPLES);
    for (let round = 0; round < rounds; round++) for (const job of [deps, breaking]) outputOf(job(round));
    const result = await race(rounds, { before, deps, harmless, breaking });
    stage.restore(root);
    costs.push(["`kerf deps`", result.deps, corpus]);
    for (const [what, own] of [
      ["an edit that changes no signature", result.harmless],
      ["a new parameter", result.breaking],
    ] as const) {
      const cost = sum(result.before, own);
      costs.push([`the hook, for ${what}`, cost, corpus]);
      targets.push({ what: `${corpus}: ${what} / deps`, measured: cost.wallMs / result.deps.wallMs, most: 1.5 });
    }
  }
  return timingReport(costs, targets);
}
