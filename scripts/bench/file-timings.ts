/** Work on one file or one change, where start-up is most of the cost. */
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, race, type Cost, type Job } from "./measure.ts";
import { timingReport, type Report, type Target, type Timing } from "./report.ts";
import type { Stage } from "./stage.ts";

const LARGE_FILES = { django: "django/db/models/sql/query.py", effect: "src/internal/channel.ts" };
/** Files of about 500 lines, and a line inside a function of each. */
const EDITED_FILES = {
  django: { path: "django/forms/formsets.py", line: /^ {8}return \w+/, comment: "#" },
  effect: { path: "src/internal/runtime.ts", line: /^ {4}return \w+/, comment: "//" },
};

export async function outline(stage: Stage): Promise<Report> {
  const costs: Timing[] = [];
  const targets: Target[] = [];
  for (const [corpus, path] of Object.entries(LARGE_FILES)) {
    const root = stage.repository(corpus);
    outputOf(stage.kerf(root, "outline", path));
    const { first, cached, peer } = await race(stage.rounds(41), {
      first: () => stage.coldKerf(root, "outline", path),
      cached: () => stage.kerf(root, "outline", path),
      peer: () => stage.job(root, [stage.astGrep, "outline", "--view", "expanded", path]),
    });
    costs.push(
      ["first `kerf outline`", first, corpus],
      ["cached `kerf outline`", cached, corpus],
      ["`ast-grep outline`", peer, corpus],
    );
    targets.push(
      { what: `${corpus}: first outline / ast-grep`, measured: first.wallMs / peer.wallMs, most: 0.75 },
      { what: `${corpus}: cached outline / ast-grep`, measured: cached.wallMs / peer.wallMs, most: 0.35 },
    );
  }
  return timingReport(costs, targets);
}

function emptyProgram(stage: Stage): string {
  const { scratch } = stage.settings;
  writeFileSync(join(scratch, "empty.ts"), "");
  const words = [process.execPath, "build", "--compile", "--bytecode", "empty.ts", "--outfile", "empty"];
  outputOf(stage.job(scratch, words));
  return join(scratch, "empty");
}

/** Each run reads one line, outside the clock, and then gives it text that no cache has seen. */
function writer(stage: Stage, corpus: keyof typeof EDITED_FILES): () => Job {
  const root = stage.repository(corpus);
  const { path, line, comment } = EDITED_FILES[corpus];
  const lines = readFileSync(join(root, path), "utf8").split("\n");
  const index = lines.findIndex((text) => line.test(text));
  let edits = 0;
  return () => {
    const tag = /^\[.*\]$/m.exec(outputOf(stage.kerf(root, "read", `${path}#${index + 1}`)))?.[0];
    const stdin = `@@ ${tag}\n@@ replace ${index + 1}\n${lines[index]}  ${comment} edit ${edits++}\n`;
    return { ...stage.kerf(root, "write"), stdin };
  };
}

export async function start(stage: Stage): Promise<Report> {
  const root = stage.repository("django");
  const empty = emptyProgram(stage);
  const read = stage.kerf(root, "read", `${LARGE_FILES.django}#100-140`);
  outputOf(read);
  const result = await race(stage.rounds(41), {
    empty: () => stage.job(root, [empty]),
    version: () => stage.kerf(root, "--version"),
    read: () => read,
    sed: () => stage.job(root, ["sed", "-n", "100,140p", LARGE_FILES.django]),
    django: writer(stage, "django"),
    effect: writer(stage, "effect"),
  });
  for (const corpus of Object.keys(EDITED_FILES)) stage.restore(stage.repository(corpus));
  const times = (cost: Cost): number => cost.wallMs / result.version.wallMs;
  return timingReport(
    [
      ["`kerf --version`", result.version],
      ["`kerf read` of 41 lines", result.read],
      ["`sed -n` of the same lines", result.sed],
      ["django: `kerf write` inside a function", result.django],
      ["effect: `kerf write` inside a function", result.effect],
    ],
    [
      { what: "`--version` / empty program", measured: 1 / times(result.empty), most: 1.5 },
      { what: "range read / `--version`", measured: times(result.read), most: 2 },
      { what: "django: write / `--version`", measured: times(result.django), most: 8 },
      { what: "effect: write / `--version`", measured: times(result.effect), most: 8 },
    ],
  );
}

export async function commit(stage: Stage): Promise<Report> {
  const root = stage.repository("rxjs");
  const paths = stage.git(root, "ls-files", "src/internal/operators").split("\n").slice(0, 10);
  let changes = 0;
  const stageChange = (): void => {
    stage.restore(root);
    for (const path of paths) {
      const text = readFileSync(join(root, path), "utf8");
      writeFileSync(join(root, path), text.replace(/^ {2}return /m, `  void ${changes};\n$&`));
      appendFileSync(join(root, path), `\nfunction added${changes++}(value: number) {\n  return value + 1;\n}\n`);
    }
    stage.git(root, "add", "-A");
  };
  const message = stage.kerf(root, "commit-message");
  const three = "git diff --staged --stat && git diff --staged && git log -15 --format=%s";
  const { first, again, git } = await race(stage.rounds(15), {
    first: () => (stageChange(), message),
    again: () => message,
    git: () => stage.job(root, ["sh", "-c", three]),
  });
  stage.restore(root);
  return timingReport(
    [
      ["`kerf commit-message`, a change not seen before", first],
      ["`kerf commit-message`, repeated", again],
      ["the three git commands", git],
    ],
    [
      { what: "new change / git", measured: first.wallMs / git.wallMs, most: 8 },
      { what: "repeated / git", measured: again.wallMs / git.wallMs, most: 8 },
    ],
  );
}
