/**
 * Checks `list`, `outline` and `read --mode stripped` on real code, with the compiled binary. It works on copies.
 *
 *     bun scripts/check/reading.ts FOLDER...
 */
import { basename } from "node:path";
import { Copy } from "./copy.ts";

function check(folder: string): string[] {
  using copy = new Copy(folder);
  const paths = copy.listed();
  copy.output(["git", "init", "-q"]);
  const byGit = copy.output(["git", "ls-files", "-z", "-co", "--exclude-standard"]).split("\0").filter(Boolean).sort();
  const agrees = Bun.deepEquals(paths, byGit) && Bun.deepEquals(copy.listed(), byGit);
  const crowded = paths.filter((path) => /^… \d+ more definitions/m.test(copy.kerf(["outline", path]).stdout));
  const { summary, broken } = copy.strip(paths);
  console.log(
    `${basename(folder)}: ${paths.length} files, ${agrees ? "the same as" : "NOT the same as"} git's;`,
    `${crowded.length} outlines over the default budget; ${summary}`,
  );
  return [...(agrees ? [] : [`list: ${folder}`]), ...broken];
}

const folders = process.argv.slice(2);
if (folders.length === 0) throw new Error("usage: bun scripts/check/reading.ts FOLDER...");
const failures = folders.flatMap(check);
for (const failure of failures) console.log(`failed ${failure}`);
process.exitCode = failures.length > 0 ? 1 : 0;
