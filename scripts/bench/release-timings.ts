/** A first slice and a warm `deps`, beside an earlier release's. Their times vary tenfold by symbol, so the sample is large. */
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { outputOf, race } from "./measure.ts";
import { timingReport, type Report, type Target, type Timing } from "./report.ts";
import { CORPORA } from "./graph-timings.ts";
import { Stage } from "./stage.ts";

const SAMPLES = 201;

export async function release(stage: Stage): Promise<Report> {
  const { release: kerf, scratch } = stage.settings;
  if (kerf === undefined) throw new Error("give the earlier binary with --release");
  const earlier = new Stage({ ...stage.settings, kerf, scratch: mkdtempSync(join(scratch, "release-")) });
  const version = outputOf(earlier.kerf(scratch, "--version")).trim();
  const costs: Timing[] = [];
  const targets: Target[] = [];
  for (const corpus of CORPORA) {
    const root = stage.repository(corpus);
    const [sample, known] = [stage.functions(corpus), outputOf(earlier.kerf(root, "graph"))];
    const ids: string[] = [];
    for (let round = 0; ids.length < stage.rounds(SAMPLES); round++)
      if (known.includes(`"id":${JSON.stringify(sample(round).id)}`)) ids.push(sample(round).id);
    const slice = (of: Stage) => (round: number) => of.coldKerf(root, "slice", "--symbol", ids[round] ?? "");
    const deps = (of: Stage) => (round: number) => of.kerf(root, "deps", ids[round] ?? "");
    for (const round of ids.keys()) for (const of of [stage, earlier]) outputOf(deps(of)(round));
    for (const [work, job] of [["first `slice`", slice] as const, ["`deps`", deps] as const]) {
      const { now, before } = await race(ids.length, { now: job(stage), before: job(earlier) });
      costs.push([work, now, corpus], [`${work} of ${version}`, before, corpus]);
      targets.push({ what: `${corpus}: ${work} / ${version}`, measured: now.wallMs / before.wallMs, most: 1.2 });
    }
  }
  return timingReport(costs, targets);
}
