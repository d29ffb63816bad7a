/**
 * Wall time, CPU time and peak memory of a command and everything that it starts. Linux only.
 *
 * The benchmark adopts orphans, so a child that its parent never waited for is
 * still charged. Memory is sampled in a run of its own: sampling takes a core.
 */
import { dlopen } from "bun:ffi";
import { readdirSync, readFileSync } from "node:fs";
import { systemCode } from "../../src/model/errors.ts";

export interface Job {
  words: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  stdin?: string;
}

/** Called before each run, outside the clock, to set the stage and say what to run. */
export type Contender = (round: number) => Job;

export interface Cost {
  wallMs: number;
  cpuMs: number;
  peakMb: number;
}

type Lap = Omit<Cost, "peakMb">;

export interface Measured extends Cost {
  worstWallMs: number;
}

const PR_SET_CHILD_SUBREAPER = 36;
const libc = dlopen("libc.so.6", {
  prctl: { args: ["i32", "u64", "u64", "u64", "u64"], returns: "i32" },
  wait4: { args: ["i32", "ptr", "i32", "ptr"], returns: "i32" },
}).symbols;
libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);

/** Waits for every orphan, and gives their CPU time. */
function reapOrphans(): number {
  const usage = new BigInt64Array(18); // struct rusage: user and system time come first, as seconds and microseconds.
  const field = (index: number): number => Number(usage[index]);
  let cpuMs = 0;
  while (libc.wait4(-1, null, 0, usage) > 0) cpuMs += (field(0) + field(2)) * 1000 + (field(1) + field(3)) / 1000;
  return cpuMs;
}

function inputOf({ stdin }: Job): Buffer | "ignore" {
  return stdin === undefined ? "ignore" : Buffer.from(stdin);
}

function failed(job: Job, why: string): Error {
  return new Error(`${job.words.join(" ")} failed in ${job.cwd}: ${why}`);
}

/** Runs a job for its output, untimed. */
export function outputOf(job: Job): string {
  const done = Bun.spawnSync(job.words, { cwd: job.cwd, env: job.env, stdin: inputOf(job), stderr: "pipe" });
  reapOrphans();
  if (!done.success) throw failed(job, done.stderr.toString());
  return done.stdout.toString();
}

function timed(job: Job): Lap {
  const options = { cwd: job.cwd, env: job.env, stdin: inputOf(job), stdout: "pipe", stderr: "pipe" } as const;
  const start = performance.now();
  const done = Bun.spawnSync(job.words, options);
  const wallMs = performance.now() - start;
  if (!done.success) throw failed(job, done.stderr.toString());
  return { wallMs, cpuMs: Number(done.resourceUsage.cpuTime.total) / 1000 + reapOrphans() };
}

/** A process can end between any two looks at it. */
function unlessGone<T>(look: () => T, gone: T): T {
  try {
    return look();
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ESRCH") return gone;
    throw error;
  }
}

function descendants(pid: string): string[] {
  const children = unlessGone(() => readdirSync(`/proc/${pid}/task`), []).flatMap(
    (task) => unlessGone(() => readFileSync(`/proc/${pid}/task/${task}/children`, "latin1"), "").match(/\d+/g) ?? [],
  );
  return children.flatMap((child) => [child, ...descendants(child)]);
}

/** Each process's own pages, plus the most file-backed pages that one holds: processes of one program share those. */
function treeKb(pid: number): number | undefined {
  const statuses = [`${pid}`, ...descendants(`${pid}`)].map((one) =>
    unlessGone(() => readFileSync(`/proc/${one}/status`, "latin1"), ""),
  );
  if (!statuses[0]?.includes("VmRSS")) return undefined;
  const sizeIn = (status: string, name: string): number =>
    Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
  // Between vfork and exec a child shows its parent's memory as its own.
  const apart = statuses.filter(
    (status, index) => index === 0 || sizeIn(status, "VmSize") !== sizeIn(statuses[0] ?? "", "VmSize"),
  );
  const sizes = (name: string): number[] => apart.map((status) => sizeIn(status, name));
  const own = [...sizes("RssAnon"), ...sizes("RssShmem")].reduce((sum, size) => sum + size);
  return Math.max(own + Math.max(...sizes("RssFile")), ...sizes("VmHWM"));
}

async function peakMb(job: Job): Promise<number> {
  const { cwd, env } = job;
  const child = Bun.spawn(job.words, { cwd, env, stdin: inputOf(job), stdout: "ignore", stderr: "ignore" });
  const start = performance.now();
  let peak = 0;
  for (let size = treeKb(child.pid); size !== undefined; size = treeKb(child.pid)) {
    peak = Math.max(peak, size);
    if (performance.now() - start > 50) Bun.sleepSync(2);
  }
  if ((await child.exited) !== 0) throw failed(job, "in the run that samples memory");
  reapOrphans();
  // A very short run can end before the first look, or after one that was too early to see its first megabyte.
  return peak > 1024 || job.stdin !== undefined ? peak / 1024 : peakMb(job);
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

function medianLap(laps: readonly Lap[]): Lap {
  return { wallMs: median(laps.map(({ wallMs }) => wallMs)), cpuMs: median(laps.map(({ cpuMs }) => cpuMs)) };
}

/**
 * Medians. The contenders take turns, so that a change in the machine's load falls on all of them. Where rounds differ in
 * their work, one slow run can move the median far. With several `passes`, each round counts with its own median.
 */
export async function race<Name extends string>(
  rounds: number,
  contenders: Record<Name, Contender>,
  passes = 1,
): Promise<Record<Name, Measured>> {
  const names = Object.keys(contenders) as Name[];
  const pass = (): Lap[][] =>
    Array.from({ length: rounds }, (_, round) => names.map((name) => timed(contenders[name](round))));
  const laps = Array.from({ length: passes }, pass);
  const results = {} as Record<Name, Measured>;
  for (const [index, name] of names.entries()) {
    const own = Array.from({ length: rounds }, (_, round) =>
      medianLap(laps.flatMap((each) => each[round]?.[index] ?? [])),
    );
    const walls = own.map(({ wallMs }) => wallMs);
    const middle = walls.indexOf(walls.toSorted((a, b) => a - b)[rounds >> 1] ?? 0);
    results[name] = {
      ...medianLap(own),
      worstWallMs: Math.max(...walls),
      peakMb: await peakMb(contenders[name](middle)),
    };
  }
  return results;
}
