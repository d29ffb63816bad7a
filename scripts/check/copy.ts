/** A scratch copy of a real project, and what the compiled binary reads in it. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import type { FileList } from "../../src/features/list/list-text.ts";
import type { Batch } from "../../src/features/read/batch.ts";
import type { Reading } from "../../src/features/read/reading.ts";
import { Bench, KERF } from "../write/bench.ts";

const UNLIMITED = ["--json", "--budget", "1000000000"];
const FILES_PER_CALL = 200;
const PYTHON_CHECK = `import ast, sys
for path in sys.argv[1:]:
    try: ast.parse(open(path, "rb").read())
    except SyntaxError: print(path)`;

export class Copy extends Bench {
  constructor(folder: string) {
    super();
    cpSync(folder, this.root, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== ".git" });
  }

  /** The output of a program that must succeed. */
  output(words: string[], input = ""): string {
    const { status, stdout, stderr } = this.run(words, input);
    if (status !== 0) throw new Error(`${words.slice(0, 3).join(" ")}: ${stderr}`);
    return stdout;
  }

  listed(): string[] {
    return (JSON.parse(this.output([KERF, "list", ...UNLIMITED])) as FileList).files.map(({ path }) => path);
  }

  readings(paths: readonly string[], mode: string): Reading[] {
    const results: Batch["results"] = [];
    for (let at = 0; at < paths.length; at += FILES_PER_CALL) {
      const some = paths.slice(at, at + FILES_PER_CALL).map((path) => `./${path}`);
      results.push(
        ...(JSON.parse(this.output([KERF, "read", ...some, "--mode", mode, ...UNLIMITED])) as Batch).results,
      );
    }
    return results.filter((result) => "view" in result);
  }

  #bunRejects(path: string): boolean {
    const loader = (["ts", "tsx", "js", "jsx"] as const).find((name) => extname(path) === `.${name}`);
    try {
      if (loader) new Bun.Transpiler({ loader }).transformSync(readFileSync(join(this.root, path)));
      return false;
    } catch {
      return true; // The rejection is the answer.
    }
  }

  /** `parser: path` for each parser that rejects each file. Kerf's grammars forgive an empty block, so others are asked too. */
  #rejections(paths: readonly string[]): string[] {
    const byKerf = this.readings(paths, "outline").filter(({ warnings }) => warnings.join().includes("syntax error"));
    const python = paths.filter((path) => path.endsWith(".py"));
    const byPython = python.length > 0 ? this.output(["python3", "-c", PYTHON_CHECK, ...python]).split("\n") : [];
    return [
      ...byKerf.map(({ path }) => `kerf: ${path}`),
      ...paths.filter((path) => this.#bunRejects(path)).map((path) => `bun: ${path}`),
      ...byPython.filter(Boolean).map((path) => `python: ${path}`),
    ];
  }

  /** Overwrites the files with their stripped text, and says which no longer parse. */
  strip(paths: readonly string[]): { summary: string; broken: string[] } {
    const before = new Set(this.#rejections(paths));
    const stripped = this.readings(paths, "stripped").filter(
      ({ view, warnings }) => view === "stripped" && !warnings[0],
    );
    let saved = 0;
    for (const { path, segments, bytes } of stripped) {
      const text = segments.map((segment) => `${segment.text}\n`).join("");
      saved += bytes - Buffer.byteLength(text);
      writeFileSync(join(this.root, path), text);
    }
    const broken = this.#rejections(paths).filter((rejection) => !before.has(rejection));
    const share = (100 * saved) / stripped.reduce((sum, { bytes }) => sum + bytes, 1);
    const summary = `${stripped.length} stripped, ${share.toFixed(1)}% smaller, ${broken.length} no longer parse`;
    return { summary, broken };
  }
}
