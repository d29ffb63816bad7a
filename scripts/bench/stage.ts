/** Scratch copies of the corpora, the programs to compare, and the caches that they run with. */
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { seeded } from "../random.ts";
import { outputOf, type Job } from "./measure.ts";

export const PEERS = { "@colbymchenry/codegraph": "1.6.1", "@ast-grep/cli": "0.51.3" };
const PEER_ENV = {
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DAEMON: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
};
/** A longer function may not fit a packet of the default size, and a refusal is not an answer to time. */
export const MAX_SAMPLED_LINES = 200;

const graphSchema = v.object({
  nodes: v.array(
    v.object({
      id: v.string(),
      kind: v.string(),
      name: v.string(),
      file: v.string(),
      start_line: v.number(),
      end_line: v.number(),
    }),
  ),
});
export type Sampled = v.InferOutput<typeof graphSchema>["nodes"][number];

export interface Settings {
  corpora: string;
  /** Holds a git clone of each project that a task names. */
  clones: string;
  peers: string;
  kerf: string;
  /** The binary of an earlier release. */
  release?: string;
  scratch: string;
  /** Runs of each measurement, in place of its own number. */
  repeats?: number;
  /** A file for every command of the tasks, with its output. */
  transcript?: string;
}

export class Stage {
  readonly settings: Settings;
  readonly #samples = new Map<string, Sampled[]>();
  #emptyCache?: string;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  get codegraph(): string {
    return this.#peer(".bin/codegraph");
  }

  /** The program behind npm's launcher, which saves one start of Node. */
  get codegraphDirect(): string {
    return this.#peer(`@colbymchenry/codegraph-linux-${process.arch}/bin/codegraph`);
  }

  get astGrep(): string {
    return this.#peer(`@ast-grep/cli-linux-${process.arch}-gnu/ast-grep`);
  }

  /** The peers are installed when a section first needs one. */
  #peer(program: string): string {
    const { peers } = this.settings;
    const path = join(peers, "node_modules", program);
    if (existsSync(path)) return path;
    mkdirSync(peers, { recursive: true });
    const packages = Object.entries(PEERS).map(([name, version]) => `${name}@${version}`);
    const words = ["npm", "install", "--ignore-scripts", "--prefix", peers, ...packages];
    outputOf({ words, cwd: peers, env: process.env });
    return path;
  }

  rounds(usual: number): number {
    return this.settings.repeats ?? usual;
  }

  job(cwd: string, words: string[], cache = join(this.settings.scratch, "warm-cache")): Job {
    const own = { PATH: process.env.PATH, HOME: this.settings.scratch, KERF_CACHE_DIR: cache };
    return { words, cwd, env: { ...PEER_ENV, ...own, GIT_CONFIG_NOSYSTEM: "1" } };
  }

  kerf(cwd: string, ...words: string[]): Job {
    return this.job(cwd, [this.settings.kerf, ...words]);
  }

  git(cwd: string, ...words: string[]): string {
    return outputOf(this.job(cwd, ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...words]));
  }

  /** kerf with no facts stored, and its grammars already unpacked. */
  coldKerf(cwd: string, ...words: string[]): Job {
    if (this.#emptyCache === undefined) {
      const tiny = mkdtempSync(join(this.settings.scratch, "tiny-"));
      this.#emptyCache = join(this.settings.scratch, "empty-cache");
      for (const name of ["a.py", "a.ts"]) writeFileSync(join(tiny, name), "a = 1\n");
      outputOf(this.job(tiny, [this.settings.kerf, "outline", "a.py", "a.ts"], this.#emptyCache));
    }
    const cache = join(this.settings.scratch, "cold-cache");
    rmSync(cache, { recursive: true, force: true });
    cpSync(this.#emptyCache, cache, { recursive: true, preserveTimestamps: true });
    return this.job(cwd, [this.settings.kerf, ...words], cache);
  }

  /** A git repository of one corpus, as committed. Several copies get a closing comment each, so that no cache joins them. */
  repository(corpus: string, copies = 1): string {
    const root = join(this.settings.scratch, `${corpus}-${copies}`);
    if (existsSync(root)) return root;
    const source = join(this.settings.corpora, corpus);
    if (!existsSync(source)) throw new Error(`${source} is missing; \`npm run bench\` alone lists the corpora`);
    for (let copy = 0; copy < copies; copy++) {
      const place = copies === 1 ? root : join(root, `copy${copy}`);
      cpSync(source, place, { recursive: true });
      if (copy === 0) continue;
      for (const path of new Bun.Glob("**/*.py").scanSync({ cwd: place, absolute: true })) {
        writeFileSync(path, `${readFileSync(path, "utf8")}\n# copy ${copy}\n`);
      }
    }
    this.git(root, "init", "-q");
    const exclude = join(root, ".git/info/exclude");
    mkdirSync(dirname(exclude), { recursive: true });
    writeFileSync(exclude, ".codegraph\n");
    this.git(root, "add", "-A");
    this.git(root, "-c", "gc.auto=0", "commit", "-qm", "chore: start");
    return root;
  }

  /** A work tree of a cloned project at one revision. The clone itself is only read. */
  checkout(project: string, revision: string, folder = this.settings.clones): string {
    const source = join(folder, project);
    if (!existsSync(source)) throw new Error(`${source} is missing; \`npm run bench\` alone lists the clones`);
    const root = mkdtempSync(join(this.settings.scratch, `${project}-`));
    this.git(root, "clone", "-q", "--shared", "--no-checkout", source, ".");
    this.git(root, "checkout", "-q", revision);
    return root;
  }

  restore(root: string): void {
    this.git(root, "reset", "-q", "--hard");
  }

  /** codegraph's first index of a repository. */
  indexing(root: string): Job {
    rmSync(join(root, ".codegraph"), { recursive: true, force: true });
    return this.job(root, [this.codegraph, "init", "-y"]);
  }

  /** The repository of a corpus, with codegraph's index in it. */
  indexed(corpus: string): string {
    const root = this.repository(corpus);
    if (!existsSync(join(root, ".codegraph"))) outputOf(this.indexing(root));
    return root;
  }

  /** The same seeded choice of functions and methods in every section. Finding them warms kerf's cache. */
  functions(corpus: string): (round: number) => Sampled {
    const known = this.#samples.get(corpus);
    const all =
      known ??
      v
        .parse(graphSchema, JSON.parse(outputOf(this.kerf(this.repository(corpus), "graph"))))
        .nodes.filter(({ kind, name }) => (kind === "function" || kind === "method") && /^\w+$/.test(name))
        .filter((node) => node.end_line - node.start_line < MAX_SAMPLED_LINES);
    this.#samples.set(corpus, all);
    return (round) => seeded(round + 1).pick(all);
  }
}
