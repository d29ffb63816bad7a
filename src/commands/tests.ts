/** `kerf tests`: the test files that a symbol, a file or a change can affect. */
import * as v from "valibot";
import { compare } from "../features/diff/comparison.ts";
import { affectedTests, type AffectedTests } from "../features/tests/affected.ts";
import { testsOfChange } from "../features/tests/change.ts";
import { subjectsNamed } from "../features/tests/subjects.ts";
import { openGraph } from "../graph/graph.ts";
import { diskTree } from "../host/fs/tree.ts";
import { formatPath } from "../model/address.ts";
import { KerfError } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { option, OPTIONAL_TEXT, positional, TEXTS, toggle, type InputOf } from "./arguments.ts";
import { defineCommand, schemaVersion, type Context } from "./command.ts";

const ARGUMENTS = {
  addresses: positional("[address...]", TEXTS),
  staged: toggle("The staged change", { alias: "cached" }),
  rev: option("REV", "The change since a revision, or A..B, as kerf diff takes it", OPTIONAL_TEXT),
};

async function testsFor(
  { addresses, staged, rev }: InputOf<typeof ARGUMENTS>,
  context: Context,
): Promise<AffectedTests> {
  if (addresses.length > 0 && !staged && rev === undefined) {
    const graph = openGraph(diskTree(context.root));
    return affectedTests(graph, await subjectsNamed(context, graph, addresses));
  }
  const comparison = await compare(context, staged, rev ?? "HEAD", addresses);
  if (comparison.paths.length === addresses.length) return testsOfChange(comparison);
  throw new KerfError("invalid_revision", `--rev: ${JSON.stringify(rev)} is a path, not a revision`, {
    hint: "Give it without --rev",
  });
}

export const command = defineCommand({
  help: `Prints one path a line, nearest first, and never cuts the list, so that it can be handed to a test runner.
With no address it is about all that is not committed. With --staged or --rev, addresses narrow that change.
It errs towards including. What it could not see goes to standard error.`,
  arguments: ARGUMENTS,
  examples: ["kerf tests Auth.verify", "kerf tests | xargs -r pytest", "kerf tests --rev main...HEAD"],
  output: () => v.object({ schema_version: schemaVersion, tests: v.array(v.string()), warnings: v.array(v.string()) }),
  async run(input, context) {
    const { tests, blindSpots } = await testsFor(input, context);
    const warnings = tests.length + blindSpots.length > 0 ? blindSpots : ["no test is seen to be affected"];
    if (!context.json) for (const warning of warnings) context.note(warning);
    return { schema_version: SCHEMA_VERSION, tests, warnings };
  },
  render: ({ tests }) => tests.map((path) => `${formatPath(path)}\n`).join(""),
});
