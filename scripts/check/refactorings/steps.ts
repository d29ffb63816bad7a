/** The kinds of step in a trial. Each chooses one kerf command at random, or none if the project offers nothing for it. */
import { readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import type { Random } from "../../random.ts";
import type { Copy } from "../copy.ts";
import type { Compiler } from "./compilers.ts";

export interface Choosing {
  copy: Copy;
  compiler: Compiler;
  random: Random;
  /** The source files that may be changed, as they are now. */
  files: string[];
  /** The folder that holds them, which stays where it is. */
  within: string;
  /** A name that nothing has yet. */
  fresh: string;
}

/** A file whose name tells the build what it is. */
const FIXED = /^(?:index|__\w+__|mod|lib|main|module-info|package-info|test)\.|_test\.go$/;

function someFolder({ random, files, fresh }: Choosing): string {
  const folder = dirname(random.pick(files));
  return random.chance(0.3) ? join(folder, fresh) : folder;
}

function moveFile(choosing: Choosing): string[] | undefined {
  const { random, files, compiler, fresh } = choosing;
  const file = random.pick(files);
  const renames = !compiler.namedAfterClass && random.chance(0.25);
  const folder = renames && random.chance(0.5) ? dirname(file) : someFolder(choosing);
  const destination = join(folder, renames ? fresh + extname(file) : basename(file));
  return FIXED.test(basename(file)) || files.includes(destination) ? undefined : ["move", file, destination];
}

function moveFolder(choosing: Choosing): string[] | undefined {
  const { random, files, within, fresh } = choosing;
  const folder = dirname(random.pick(files));
  const destination = random.chance(0.4) ? join(dirname(folder), fresh) : join(someFolder(choosing), basename(folder));
  const isTaken = files.some((file) => file.startsWith(`${destination}/`));
  return folder === within || isTaken || destination.startsWith(`${folder}/`)
    ? undefined
    : ["move", folder, destination];
}

function moveDefinition(choosing: Choosing): string[] | undefined {
  const { copy, random, files, fresh } = choosing;
  const file = random.pick(files);
  const outline = copy.kerf(["outline", file, "--json", "--budget", "1000000"]).stdout;
  const symbols = [...outline.matchAll(/"symbol":"(\w+)"/g)].map(([, symbol]) => symbol);
  const destination = random.chance(0.4) ? join(someFolder(choosing), fresh + extname(file)) : random.pick(files);
  if (symbols.length === 0 || destination === file || FIXED.test(basename(destination))) return undefined;
  return ["move", `${file}#${random.pick(symbols)}`, destination];
}

const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|#\s)/;

/** Names of one shape break no lint of style when one stands in for another. */
function shapeOf(name: string): string {
  return [/^_/, /^_*[A-Z]/, /[a-z]/, /[a-z][A-Z]/, /[^_]_/].map((part) => Number(part.test(name))).join("");
}

/** Any word of a file's code. One time in four its new name is another word there, which may well be taken. */
function rename({ copy, random, files, fresh }: Choosing): string[] | undefined {
  const file = random.pick(files);
  const words = readFileSync(join(copy.root, file), "utf8")
    .split("\n")
    .flatMap((line, index) =>
      [...(COMMENT_LINE.test(line) ? [] : line.matchAll(/\b[A-Za-z_]\w*/g))].map((word) => ({
        name: word[0],
        place: `${file}#${index + 1}:${word.index + 1}`,
      })),
    );
  const namesakes = [...Map.groupBy(words, ({ name }) => name).values()];
  if (namesakes.length === 0) return undefined;
  const { name, place } = random.pick(random.pick(namesakes));
  const alike = words.filter((other) => shapeOf(other.name) === shapeOf(name));
  // A test runner finds tests by their names.
  const keepsStart = /^test/i.test(name) || random.chance(0.75);
  return ["rename", place, keepsStart ? name + fresh.replace(/\D+/, "0") : random.pick(alike).name];
}

export const STEPS: Readonly<Record<string, (choosing: Choosing) => string[] | undefined>> = {
  rename,
  file: moveFile,
  folder: moveFolder,
  definition: moveDefinition,
};
