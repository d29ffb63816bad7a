/** What is worth doing for a command before its code, or any other, is loaded, and what has to be done after it. */
import { SHORT_NAMES } from "../features/init/shells.ts";
import { endChildren } from "../host/process/self.ts";

/** Their usual answer fills tens of megabytes. */
const HEAVY = ["deps", "refs", "slice", "find", "rename", "hook"];

/** A link named `kread` is `kerf read`, and `kerf help read` is `kerf read --help`. */
function spelledOut(argv: readonly string[]): readonly string[] {
  const implied = SHORT_NAMES.get(process.argv0.slice(process.argv0.lastIndexOf("/") + 1));
  if (implied) return [implied, ...argv];
  return argv[0] === "help" ? [...argv.slice(1), "--help"] : argv;
}

export async function startCli(argv: readonly string[]): Promise<number> {
  const words = spelledOut(argv);
  const [name = ""] = words;
  // A text is seldom outlined twice.
  if (name === "outline") (await import("../index/parser-process.ts")).startParserAhead();
  if (HEAVY.includes(name)) (await import("../host/process/heap-room.ts")).makeHeapRoom();
  const status = await (await import("./run.ts")).runCli(words);
  // The children take a millisecond or two to go, in which the cache can be written.
  await Promise.all([endChildren(), import("../host/state/cache.ts").then(({ endVisit }) => endVisit())]);
  return status;
}
