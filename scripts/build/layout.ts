/**
 * Records which functions the everyday commands run, so that Bun can lay those side by side in the binary. A command then
 * maps fewer of its pages. The commands are run on kerf's own source.
 */
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ParseRequest, Setup } from "../../src/extract/serve.ts";
import { frame } from "../../src/host/process/frames.ts";

const SOURCE = join(import.meta.dir, "../../src");
const [FILE, SYMBOL] = ["graph/loader.ts", "graph/loader.ts#Loader.file"];

/** The quickest come first, since they gain most from having their code in one piece. */
const COMMANDS = [
  ["read", `${FILE}#1-40`],
  ["outline", FILE],
  ["search", "Loader"],
  ["list"],
  ["deps", SYMBOL],
  ["refs", SYMBOL],
  ["slice", "--symbol", SYMBOL],
];

/** A command ends its parsers before they can write a record, so one is given a job by hand. */
function parserInput(level: ParseRequest["level"]): Buffer {
  const setup: Setup = { languages: ["typescript"], projectRules: [] };
  const request: ParseRequest = { language: "typescript", level, seconds: 0 };
  const text = readFileSync(join(SOURCE, FILE), "utf8");
  return Buffer.concat([JSON.stringify(setup), JSON.stringify(request), text].map((message) => frame(message)));
}

/** `binary` was built with `--aot-record-order`. Gives the files for `--aot-order`, which are made in `folder`. */
export function recordLayout(binary: string, folder: string): string[] {
  mkdirSync(folder);
  let count = 0;
  const record = (words: string[], input: Buffer = Buffer.alloc(0)): string => {
    const file = join(folder, `order-${count++}`);
    writeFileSync(join(folder, "input"), input);
    const descriptor = openSync(join(folder, "input"), "r");
    const done = Bun.spawnSync([binary, ...words], {
      cwd: SOURCE,
      // The name has the id of the process, or its children would write over the record.
      env: { PATH: process.env.PATH, KERF_CACHE_DIR: join(folder, "cache"), BUN_AOT_ORDER_OUT: `${file}.%p` },
      stdio: ["ignore", "ignore", "pipe", descriptor],
    });
    closeSync(descriptor);
    if (!done.success) throw new Error(`kerf ${words.join(" ")} failed while its layout was recorded: ${done.stderr}`);
    return `${file}.${done.pid}`;
  };
  const recordCommands = (): string[] => COMMANDS.map((words) => record([...words, "--root", "."]));
  const [cold, warm] = [recordCommands(), recordCommands()];
  const parsing = (["outline", "occurrences"] as const).map((level) => record(["--role=parser"], parserInput(level)));
  return [...warm, ...cold, ...parsing];
}
