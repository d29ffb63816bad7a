/** The process edge. Each branch loads only its own code, since start-up is paid on every call. */
import { VERSION } from "./model/version.ts";

/** What this binary does as a child of itself; see `host/process/self.ts`. */
const ROLES: Readonly<Record<string, () => Promise<void>>> = {
  "--role=parser": async () => (await import("./extract/serve.ts")).serveParser(),
  "--role=regex": async () => (await import("./host/fs/regex-search.ts")).serveRegexSearch(),
};

const words = process.argv.slice(2);
const only = words.length === 1 ? words[0] : undefined;
const role = only?.startsWith("--role=") ? ROLES[only] : undefined;

if (!Bun.isMainThread) {
  const { TERM_SCAN } = await import("./features/find/term-scan.ts");
  (await import("./host/fs/scans.ts")).serveScans([TERM_SCAN]);
} else if (only === "--version" || only === "-V" || only === "-v") {
  // Bun's own writer, because loading the file system module would double the time of this branch.
  await Bun.write(Bun.stdout, `kerf ${VERSION}\n`).catch((error: Error) => {
    console.error(`error[io_error]: ${error.message}`);
    process.exit(2);
  });
} else if (role) {
  await role();
  process.exit(0);
} else {
  const { startCli } = await import("./cli/start.ts");
  process.exit(await startCli(words));
}
