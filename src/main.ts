/** The process edge. Each branch loads only its own code, since start-up is paid on every call. */
import { VERSION } from "./core/version.ts";

const words = process.argv.slice(2);

if (words.length === 1 && (words[0] === "--version" || words[0] === "-V" || words[0] === "-v")) {
  console.log(`kerf ${VERSION}`);
} else {
  const { runCli } = await import("./cli/run.ts");
  process.exit(await runCli(words));
}
