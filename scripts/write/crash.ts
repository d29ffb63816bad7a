/** Races, kills and full disks for the compiled binary. Each trial gives counts, of which `broken` must be 0. */
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Random } from "../random.ts";
import { KERF, type Bench } from "./bench.ts";

export type Counts = Record<string, number> & { broken: number };

/** Each writer replaces its own line under one tag. Some go through a link, some through a root inside the root. */
export async function raceWriters(bench: Bench, writers: number): Promise<Counts> {
  const file = join(bench.root, "race/shared.txt");
  const lines = (word: string): string[] => Array.from({ length: writers }, (_, n) => `${word} ${n}\n`);
  rmSync(dirname(file), { recursive: true, force: true });
  mkdirSync(dirname(file));
  writeFileSync(file, lines("old").join(""));
  symlinkSync("shared.txt", join(bench.root, "race/link.txt"));
  const otherState = { ...bench.options.env, KERF_CACHE_DIR: join(bench.directory, "other-state") };
  Bun.spawnSync([KERF, "read", "race/shared.txt"], { ...bench.options, env: otherState });
  const [tag] = bench.tags("race/shared.txt");
  const statuses = await Promise.all(
    lines("new").map((line, n) => {
      const [root, path] =
        n % 3 === 0 ? ["race", "shared.txt"] : [".", n % 3 === 1 ? "race/link.txt" : "race/shared.txt"];
      const words = [KERF, "write", "--root", root, `@@ [${path}#${tag}]\n@@ replace ${n + 1}\n${line}`];
      return Bun.spawn(words, { ...bench.options, ...(n % 2 ? { env: otherState } : {}), stdout: "ignore" }).exited;
    }),
  );
  const landed = statuses.filter((status) => status === 0).length;
  return { writers, landed, broken: Number(landed < writers || readFileSync(file, "utf8") !== lines("new").join("")) };
}

/** One write over many files: it edits most, and creates, moves and deletes one each. */
export class WideWrite {
  readonly #bench: Bench;
  readonly #files: Map<string, string>;
  readonly input: string;
  readonly before: string;
  readonly after: string;
  readonly milliseconds: number;

  constructor(bench: Bench, texts: readonly string[]) {
    this.#bench = bench;
    this.#files = new Map(texts.map((text, n) => [`d${n % 4}/f${n}.txt`, text]));
    this.reset();
    const paths = [...this.#files.keys()];
    const operation = (n: number): string =>
      ["@@ append\nadded\n", "@@ delete-file\n", "@@ move moved/here.txt\n"][n] ?? `@@ replace 1\nnew ${n}\n`;
    const sections = bench.tags(...paths).map((tag, n) => `@@ [${paths[n]}#${tag}]\n${operation(n)}`);
    this.input = `${sections.join("")}@@ [new/folder/file.txt]\n@@ create\ncreated\n`;
    this.before = this.state();
    const start = performance.now();
    const { status, stderr } = bench.kerf(["write"], this.input);
    if (status !== 0) throw new Error(stderr);
    this.milliseconds = performance.now() - start;
    this.after = this.state();
  }

  reset(): void {
    const { root } = this.#bench;
    for (const name of readdirSync(root)) rmSync(join(root, name), { recursive: true });
    for (const [path, text] of this.#files) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  }

  /** Every name and content in the tree, folders included. */
  state(include: (name: string) => boolean = () => true): string {
    const { root } = this.#bench;
    const describe = (name: string): string =>
      statSync(join(root, name)).isFile() ? `${name} ${Bun.hash(readFileSync(join(root, name)))}` : name;
    return readdirSync(root, { recursive: true, encoding: "utf8" }).filter(include).sort().map(describe).join("\n");
  }
}

/** A third of the kills fall anywhere in the run, a third while drafts are staged, a third as the first file changes. */
export async function killWrites(bench: Bench, write: WideWrite, kills: number, random: Random): Promise<Counts> {
  const counts = { kills, recovered: 0, halfWritten: 0, old: 0, new: 0, broken: 0 };
  const first = join(bench.root, "d0/f0.txt");
  const contents = (state: string): string[] => state.split("\n").filter((line) => line.includes(".txt "));
  for (let round = 0; round < kills; round++) {
    write.reset();
    const inode = statSync(first).ino;
    const child = Bun.spawn([KERF, "write", write.input], { ...bench.options, stdout: "ignore" });
    const now = performance.now();
    const moment = now + (random.below(1000) / 1000) * write.milliseconds;
    const isTime = [
      (): boolean => performance.now() > moment,
      (): boolean => existsSync(join(bench.root, "moved")),
      (): boolean => statSync(first).ino !== inode,
    ][round % 3];
    while (!isTime?.() && performance.now() < now + 10_000);
    for (const until = performance.now() + random.below(300) / 1000; performance.now() < until;);
    child.kill("SIGKILL");
    await child.exited;
    const left = contents(write.state());
    if ([write.before, write.after].every((whole) => !Bun.deepEquals(contents(whole), left))) counts.halfWritten++;
    const next = bench.kerf(random.pick([["list"], ["read", "d0/f0.txt#1"], ["aliases", "bash"]]));
    if (next.stderr.includes("interrupted")) counts.recovered++;
    const state = write.state();
    counts[state === write.before ? "old" : state === write.after ? "new" : "broken"]++;
  }
  return counts;
}

function judge(write: WideWrite, status: number, counts: { old: number; new: number; broken: number }): void {
  const state = write.state();
  counts[status === 2 && state === write.before ? "old" : status === 0 && state === write.after ? "new" : "broken"]++;
}

/** Runs the write under file size limits, given in the shell's blocks. */
export function limitFileSize(bench: Bench, write: WideWrite, limits: readonly number[]): Counts {
  const counts = { runs: limits.length, old: 0, new: 0, broken: 0 };
  for (const limit of limits) {
    write.reset();
    const script = `trap '' XFSZ; ulimit -f ${limit}; exec "$0" write`;
    judge(write, bench.run(["sh", "-c", script, KERF], write.input).status, counts);
  }
  return counts;
}

/** Puts the tree on a small tmpfs, with more and more room left. `undefined` where mounting is not allowed. */
export function fillDisk(bench: Bench, write: WideWrite, runs: number): Counts | undefined {
  if (bench.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", bench.root]).status !== 0) return undefined;
  const counts = { runs, old: 0, new: 0, broken: 0 };
  try {
    for (let run = 0; run < runs; run++) {
      write.reset();
      const { blocks, bavail, bsize } = statfsSync(bench.root);
      const size = Math.ceil((blocks - bavail) * (1 + (1.25 * run) / runs)) * bsize;
      bench.run(["mount", "-o", `remount,size=${size}`, bench.root]);
      judge(write, bench.kerf(["write"], write.input).status, counts);
      bench.run(["mount", "-o", "remount,size=16m", bench.root]);
    }
  } finally {
    Bun.spawnSync(["umount", bench.root]);
  }
  return counts;
}
