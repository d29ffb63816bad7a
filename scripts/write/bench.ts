/** A scratch tree with its own state directory, and the compiled binary run in it. */
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodeText } from "../../src/text/decoding.ts";

export const KERF = process.env.KERF_BINARY ?? join(import.meta.dir, "../../dist/kerf");

export interface Ran {
  status: number;
  stdout: string;
  stderr: string;
}

export class Bench implements Disposable {
  readonly directory = realpathSync(mkdtempSync(join(tmpdir(), "kerf-trial-")));
  readonly root = join(this.directory, "tree");
  readonly state = join(this.directory, "state");
  readonly options = { cwd: this.root, env: { PATH: process.env.PATH, KERF_CACHE_DIR: this.state } };

  constructor() {
    mkdirSync(this.root);
  }

  run(words: string[], input = ""): Ran {
    const done = Bun.spawnSync(words, { ...this.options, stdin: Buffer.from(input) });
    return { status: done.exitCode, stdout: done.stdout.toString(), stderr: done.stderr.toString() };
  }

  kerf(words: string[], input = ""): Ran {
    return this.run([KERF, ...words], input);
  }

  /** Reads these addresses whole, and gives their tags in order. */
  tags(...addresses: string[]): string[] {
    const { stdout } = this.kerf(["read", "--mode", "full", "--budget", "10000000", ...addresses]);
    return [...stdout.matchAll(/^\[.*#([0-9a-f]{4,})\]$/gm)].map(([, tag = ""]) => tag);
  }

  [Symbol.dispose](): void {
    rmSync(this.directory, { recursive: true, force: true });
  }
}

/** The source files of 30 to 3,000 lines under a directory, by the project that holds them. */
export function corpusFiles(corpora: string): string[][] {
  const pattern = new Bun.Glob("**/*.{ts,js,py,go,java,c,h}");
  const paths = [...pattern.scanSync(corpora)].sort().filter((path) => {
    const count = decodeText(readFileSync(join(corpora, path)))?.text.split("\n").length ?? 0;
    return count >= 30 && count <= 3000;
  });
  const projects = Map.groupBy(paths, (path) => path.split("/")[0]).values();
  return [...projects].map((project) => project.map((path) => join(corpora, path)));
}
