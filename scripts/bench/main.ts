/** `npm run bench`: measures kerf beside its peers, and writes the results into docs/measurements.md. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { withSection } from "../sections.ts";
import { commit, outline, start } from "./file-timings.ts";
import { cold, find, scale, warm } from "./graph-timings.ts";
import { kernel } from "./kernel-timings.ts";
import { hook } from "./hook-timings.ts";
import { outputOf } from "./measure.ts";
import { release } from "./release-timings.ts";
import { rename } from "./rename-timings.ts";
import { chartSvg, type Report } from "./report.ts";
import { Stage } from "./stage.ts";
import { tasks } from "./tasks.ts";

const SECTIONS = { cold, warm, release, find, outline, start, commit, rename, hook, scale, kernel, tasks };
const NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];
const CHECKOUT = join(import.meta.dir, "../..");
const PAGE = join(CHECKOUT, "docs/measurements.md");
const USAGE = `Usage: npm run bench -- CORPORA [SECTION...] [--clones DIR] [--peers DIR] [--kerf BINARY] [--repeats N]
       [--release BINARY] [--transcript FILE] [--dry-run]
Sections: ${NAMES.join(", ")}. docs/measurements.md has the method.

CORPORA holds these folders, which are copied and never changed:
  django   django/**/*.py of Django 3.2.25
  effect   src/**/*.ts of effect 3.10.0
  rxjs     src/**/*.ts of RxJS 7.8.1
  flask    flask/**/*.py and werkzeug/**/*.py, both 2.2.2
  gin      go.mod and the Go files of Gin 1.8.1's default build, without its tests
  linux    a git repository with Linux 6.1 at HEAD

  --clones DIR       holds pallets/jinja, honojs/hono, yuin/goldmark and jhy/jsoup, each under its own name
  --peers DIR        where the other tools are installed
  --release BINARY   an earlier release to compare with
  --repeats N        the number of runs
  --transcript FILE  saves each task's commands and output
  --dry-run          leaves docs/measurements.md alone`;

const inputSchema = v.object({
  corpora: v.string("give the directory that holds the corpora"),
  sections: v.array(v.picklist(NAMES)),
  clones: v.optional(v.string()),
  transcript: v.optional(v.string()),
  release: v.optional(v.string()),
  peers: v.optional(v.string(), join(tmpdir(), "kerf-bench-peers")),
  kerf: v.optional(v.string(), join(CHECKOUT, "dist/kerf")),
  repeats: v.optional(v.pipe(v.string(), v.digits(), v.transform(Number), v.minValue(1))),
  "dry-run": v.optional(v.boolean(), false),
});

function readInput(): v.InferOutput<typeof inputSchema> {
  const text = { type: "string" } as const;
  const options = {
    clones: text,
    transcript: text,
    peers: text,
    kerf: text,
    release: text,
    repeats: text,
    "dry-run": { type: "boolean" },
  } as const;
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return v.parse(inputSchema, { ...values, corpora: positionals[0], sections: positionals.slice(1) });
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : error}\n${USAGE}`);
    process.exit(2);
  }
}

function record(name: string, { markdown, chart }: Report): void {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), ${memory}, Linux ${process.arch}, Bun ${Bun.version}.`;
  const page = withSection(readFileSync(PAGE, "utf8"), `bench:${name}`, markdown);
  writeFileSync(PAGE, withSection(page, "bench:machine", machine));
  if (!chart) return;
  const title = "Time to a first answer in a repository never seen before";
  writeFileSync(join(CHECKOUT, "docs/measurements.svg"), chartSvg(title, chart));
}

const input = readInput();
const typed = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
const scratch = mkdtempSync(join(tmpdir(), "kerf-bench-"));

/** A copy that Linux has to read from the disk, as after a restart. One that it has cached from a write starts sooner. */
function installed(binary: string): string {
  const copy = join(scratch, "kerf");
  writeFileSync(copy, readFileSync(typed(binary)), { mode: 0o755, flush: true });
  outputOf({ words: ["dd", `if=${copy}`, "iflag=nocache", "count=0"], cwd: scratch, env: process.env });
  return copy;
}

try {
  const places = { corpora: typed(input.corpora), peers: typed(input.peers), kerf: installed(input.kerf) };
  const [clones, transcript] = [typed(input.clones ?? input.corpora), input.transcript && typed(input.transcript)];
  const earlier = input.release && typed(input.release);
  const stage = new Stage({ ...places, clones, transcript, release: earlier, scratch, repeats: input.repeats });
  const usual = NAMES.filter((name) => name !== "release" || earlier);
  let missed = 0;
  for (const name of input.sections.length > 0 ? new Set(input.sections) : usual) {
    console.log(`## ${name}\n`);
    try {
      const report = await SECTIONS[name](stage);
      console.log(`${[report.details, report.markdown, report.goals].filter(Boolean).join("\n\n")}\n`);
      missed += report.missed;
      if (!input["dry-run"]) record(name, report);
    } catch (error) {
      // The other sections are minutes of work that one failure need not cost.
      console.error(`${error instanceof Error ? error.message : error}\n`);
      process.exitCode = 2;
    }
  }
  console.log(`Goals missed: ${missed}${process.exitCode ? ", and a section failed" : ""}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
