/** `kerf deps`: what a file or symbol uses, what uses it, and the tests and entrypoints that reach it. */
import * as v from "valibot";
import { depsSchema } from "../features/deps/deps-data.ts";
import { renderDeps } from "../features/deps/deps-text.ts";
import { dependenciesOf } from "../features/deps/deps.ts";
import { openGraph } from "../graph/graph.ts";
import { diskTree } from "../host/fs/tree.ts";
import { budgetOf } from "../text/budget.ts";
import { BUDGET, DEPTH_EXTRAS, option, positional, wholeNumber } from "./arguments.ts";
import { defineCommand } from "./command.ts";

export const command = defineCommand({
  help: `Lists what the target imports or calls, then what imports, calls, overrides or refers to it, as tagged lines
under their callers, then the tests and entrypoints that reach it. A class or a file stands for its members too.
Uses are bound by scope, import and type, so a namesake's callers are left out; guesses are marked uncertain.
For the uses alone, kerf refs is shorter.`,
  arguments: {
    target: positional("<file|symbol>", v.pipe(v.string(), v.nonEmpty("expected a file or a symbol"))),
    depth: option(
      "N",
      "Follow N edges each way, and look further for tests and entrypoints; 1 unless given",
      v.optional(wholeNumber(1), 1),
      DEPTH_EXTRAS,
    ),
    budget: BUDGET,
  },
  examples: ["kerf deps Auth.verify", "kerf deps src/auth.ts", "kerf deps src/auth.ts#handleAuth --depth 2"],
  output: depsSchema,
  async run({ target, depth, budget }, context) {
    const graph = openGraph(diskTree(context.root), { forReferences: true, limits: budgetOf(budget) });
    const anchor = await graph.findSymbol(context, target);
    return dependenciesOf(context, graph, anchor, { depth, budget: budgetOf(budget), json: context.json });
  },
  render: renderDeps,
});
