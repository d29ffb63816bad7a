/** Graph questions, beside codegraph and ripgrep: the first answer, repeats, and the whole graph. */
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, race, type Cost, type Job } from "./measure.ts";
import { timingReport, type Bar, type Report, type Target, type Timing } from "./report.ts";
import type { Stage } from "./stage.ts";

export const CORPORA = ["django", "effect"];
const SAMPLES = 20;
const PASSES = 5;

export async function cold(stage: Stage): Promise<Report> {
  const costs: Timing[] = [];
  const targets: Target[] = [];
  const chart: Bar[] = [];
  for (const corpus of CORPORA) {
    const root = stage.repository(corpus);
    const sample = stage.functions(corpus);
    const { whole, index } = await race(stage.rounds(3), {
      whole: () => stage.coldKerf(root, "graph"),
      index: () => stage.indexing(root),
    });
    const { slice, query } = await race(stage.rounds(SAMPLES), {
      slice: (round) => stage.coldKerf(root, "slice", "--symbol", sample(round).id),
      query: (round) => stage.job(root, [stage.codegraph, "callers", sample(round).name]),
    });
    const peer = index.wallMs + query.wallMs;
    costs.push(
      ["first `kerf slice`", slice, corpus],
      ["first `kerf graph`", whole, corpus],
      ["`codegraph init`", index, corpus],
    );
    targets.push(
      { what: `${corpus}: median first slice / index and query`, measured: slice.wallMs / peer, most: 1 / 15 },
      { what: `${corpus}: worst first slice / index and query`, measured: slice.worstWallMs / peer, most: 1 / 2 },
      { what: `${corpus}: whole graph / index, wall`, measured: whole.wallMs / index.wallMs, most: 0.4 },
      { what: `${corpus}: whole graph / index, CPU`, measured: whole.cpuMs / index.cpuMs, most: 0.4 },
      { what: `${corpus}: whole graph / index, memory`, measured: whole.peakMb / index.peakMb, most: 1 },
    );
    chart.push(
      { label: `${corpus}: kerf slice, median`, ms: slice.wallMs, ours: true },
      { label: `${corpus}: kerf slice, worst`, ms: slice.worstWallMs, ours: true },
      { label: `${corpus}: kerf graph, every file`, ms: whole.wallMs, ours: true },
      { label: `${corpus}: codegraph, index and query`, ms: peer, ours: false },
    );
  }
  return { ...timingReport(costs, targets), chart };
}

export async function warm(stage: Stage): Promise<Report> {
  const costs: Timing[] = [];
  const targets: Target[] = [];
  for (const corpus of CORPORA) {
    const root = stage.indexed(corpus);
    const sample = stage.functions(corpus);
    const slice = (round: number): Job => stage.kerf(root, "slice", "--symbol", sample(round).id);
    const deps = (round: number): Job => stage.kerf(root, "deps", sample(round).id);
    const search = (round: number): Job => stage.kerf(root, "search", sample(round).name);
    let edits = 0;
    const afterEdit = (job: (round: number) => Job) => (round: number) => {
      const { file } = sample(round);
      appendFileSync(join(root, file), `${file.endsWith(".py") ? "#" : "//"} edit ${Date.now()} ${edits++}\n`);
      return job(round);
    };
    const rounds = stage.rounds(SAMPLES);
    for (let round = 0; round < rounds; round++) for (const job of [slice, deps, search]) outputOf(job(round));
    const same = await race(
      rounds,
      {
        slice,
        deps,
        search,
        callers: (round) => stage.job(root, [stage.codegraph, "callers", sample(round).name]),
        direct: (round) => stage.job(root, [stage.codegraphDirect, "callers", sample(round).name]),
        rg: (round) => stage.job(root, ["rg", "-n", "-w", sample(round).name, "."]),
      },
      PASSES,
    );
    const edited = await race(rounds, { slice: afterEdit(slice), deps: afterEdit(deps) });
    stage.restore(root);
    for (const name of ["slice", "deps"] as const) {
      costs.push([`\`kerf ${name}\``, same[name], corpus], [`\`kerf ${name}\` after an edit`, edited[name], corpus]);
      const peer = same.callers.wallMs;
      targets.push(
        { what: `${corpus}: ${name} / callers`, measured: same[name].wallMs / peer, most: 1 / 6 },
        { what: `${corpus}: ${name} after an edit / callers`, measured: edited[name].wallMs / peer, most: 1 / 4 },
      );
    }
    if (corpus === "django")
      targets.push(
        { what: "django: deps / rg", measured: same.deps.wallMs / same.rg.wallMs, most: 2 },
        { what: "django: search / rg", measured: same.search.wallMs / same.rg.wallMs, most: 1.2 },
      );
    costs.push(
      ["`codegraph callers`", same.callers, corpus],
      ["the same without npm's launcher", same.direct, corpus],
      ["`kerf search`", same.search, corpus],
      ["`rg -n -w`", same.rg, corpus],
    );
  }
  return timingReport(costs, targets);
}

/** A short question, and a report with as many words as a long issue has. */
export async function find(stage: Stage): Promise<Report> {
  const root = stage.repository("django");
  const sample = stage.functions("django");
  const question = (round: number, names: number): string =>
    Array.from({ length: names }, (_, index) => sample(round + index).id.replace(/\.py|[/#._]/g, " ")).join("\n");
  const jobs = {
    short: (round: number): Job => stage.kerf(root, "find", question(round, 1)),
    long: (round: number): Job => stage.kerf(root, "find", question(round, 40)),
    deps: (round: number): Job => stage.kerf(root, "deps", sample(round).id),
  };
  const rounds = stage.rounds(SAMPLES);
  for (let round = 0; round < rounds; round++) for (const job of Object.values(jobs)) outputOf(job(round));
  const { short, long, deps } = await race(rounds, jobs);
  const { first, graph } = await race(stage.rounds(3), {
    first: (round) => stage.coldKerf(root, "find", question(round, 40)),
    graph: () => stage.coldKerf(root, "graph"),
  });
  return timingReport(
    [
      ["`kerf find`, one line", short],
      ["`kerf find`, 40 lines", long],
      ["first `kerf find`, 40 lines", first],
    ],
    [
      { what: "find, one line / deps", measured: short.wallMs / deps.wallMs, most: 5 },
      { what: "find, 40 lines / deps", measured: long.wallMs / deps.wallMs, most: 5 },
      { what: "first find / first graph", measured: first.wallMs / graph.wallMs, most: 1 },
    ],
  );
}

export async function scale(stage: Stage): Promise<Report> {
  const [one, ten] = [stage.repository("django"), stage.repository("django", 10)];
  const symbol = "django/db/models/query.py#QuerySet.get_or_create";
  const commands: Record<string, (prefix: string) => string[]> = {
    list: () => ["list"],
    read: (prefix) => ["read", prefix + symbol],
    search: () => ["search", "get_or_create"],
    deps: (prefix) => ["deps", prefix + symbol],
    slice: (prefix) => ["slice", "--symbol", prefix + symbol],
    "outline .": () => ["outline", "."],
    graph: () => ["graph"],
  };
  const costs: Timing[] = [];
  const targets: Target[] = [];
  const compare = async (name: string, rounds: number, single: () => Job, many: () => Job): Promise<Cost> => {
    const result = await race(stage.rounds(rounds), { single, many });
    costs.push([name, result.single, "One copy"], [name, result.many, "Ten copies"]);
    targets.push({ what: `${name}: ten / one`, measured: result.many.wallMs / result.single.wallMs, most: 12 });
    return result.many;
  };
  for (const [name, words] of Object.entries(commands)) {
    const [single, many] = [stage.kerf(one, ...words("")), stage.kerf(ten, ...words("copy0/"))];
    for (const job of [single, many]) outputOf(job);
    await compare(
      `\`${name}\``,
      3,
      () => single,
      () => many,
    );
  }
  const first =
    (root: string, ...words: string[]) =>
    () =>
      stage.coldKerf(root, ...words);
  await compare("first `slice`", 3, first(one, "slice", symbol), first(ten, "slice", `copy0/${symbol}`));
  const whole = await compare("first `graph`", 1, first(one, "graph"), first(ten, "graph"));
  targets.push({ what: "first `graph`, ten copies: memory in GB", measured: whole.peakMb / 1024, most: 1.2 });
  return timingReport(costs, targets);
}
