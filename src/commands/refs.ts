/** `kerf refs`: every use of a name, as tagged lines. */
import { resolve } from "node:path";
import * as v from "valibot";
import { refsSchema, renderRefs } from "../features/refs/refs-text.ts";
import { refsOf } from "../features/refs/refs.ts";
import { subjectAt, type Subject } from "../features/refs/subjects.ts";
import { openGraph } from "../graph/graph.ts";
import { tryLocateAddress } from "../host/fs/addresses.ts";
import { diskTree } from "../host/fs/tree.ts";
import { exists, fileNotFound, isWithin, locatePath, type Workspace } from "../host/fs/workspace.ts";
import { KerfError } from "../model/errors.ts";
import { ROLES, type GraphNode } from "../model/graph.ts";
import { budgetOf } from "../text/budget.ts";
import { shellQuote } from "../text/shell.ts";
import { BUDGET, oneOf, option, positional } from "./arguments.ts";
import { defineCommand } from "./command.ts";

const GLOB = /^!|[*{]/;
/** Unless a budget is given, or the answer is for a program. */
const MAX_GUESSES = 25;

/** After the first address, a glob or a path with nothing after it chooses files. */
function isFilter({ cwd, root }: Workspace, word: string): boolean {
  const isPath = exists(resolve(cwd, word)) || exists(resolve(root, word));
  return isPath || (!/[#:"]/.test(word) && (GLOB.test(word) || word.includes("/")));
}

async function matcherOf(workspace: Workspace, filters: readonly string[]): Promise<(path: string) => boolean> {
  const places = filters.filter((each) => !GLOB.test(each)).map((each) => locatePath(workspace, each));
  const missing = places.find((place) => !exists(resolve(workspace.root, place)));
  if (missing !== undefined) throw fileNotFound(missing);
  const globs = filters.filter((each) => GLOB.test(each));
  const matches = globs.length > 0 ? (await import("../model/path-patterns.ts")).pathMatcher(globs) : undefined;
  const isInside = (path: string): boolean => places.some((place) => place === "." || isWithin(place, path));
  return (path) => (places.length === 0 || isInside(path)) && matches?.(path) !== false;
}

export const command = defineCommand({
  help: `Lists every use of a function, method, type, field, variable, enum member, parameter or local, as tagged lines
that kerf write can edit. A namesake's uses are left out. What cannot be bound, in code, a template or a config file, is
listed as possible. FILE#LINE:COLUMN means the name that stands there, and an outside name such as os.getenv its uses in
the project. A file gives its imports. Paths and globs after the first address choose the files.`,
  arguments: {
    addresses: positional("<address...>", v.pipe(v.array(v.string()), v.nonEmpty("expected a symbol"))),
    role: option("ROLE", `List only these: ${ROLES.join(", ")}`, v.optional(v.array(oneOf(ROLES)), [])),
    budget: BUDGET,
  },
  examples: [
    "kerf refs Auth.verify",
    "kerf refs src/auth.ts#12:9 src/auth.ts#LIMIT",
    "kerf refs User.name --role write src '!*.test.ts'",
    "kerf refs child_process.exec",
    "kerf refs src/auth.ts  # what imports it",
  ],
  output: refsSchema,
  async run({ addresses, role, budget }, context) {
    const { root, json } = context;
    const filters = addresses.slice(1).filter((word) => isFilter(context, word));
    const inScope = await matcherOf(context, filters);
    const graph = openGraph(diskTree(root), { forReferences: true, limits: { ...budgetOf(budget), inScope } });
    const subjects = new Map<GraphNode, Subject>();
    for (const [index, address] of addresses.entries()) {
      if (index > 0 && filters.includes(address)) continue;
      const subject = await subjectAt(context, graph, address, role);
      const { symbol } = subject;
      if (symbol.kind === "file" && tryLocateAddress(context, address)?.selector) {
        throw new KerfError("invalid_argument", `${address} is a place in no definition`, {
          hint: `Give a symbol, or FILE#LINE:COLUMN. For the file's importers: kerf refs ${shellQuote(symbol.id)}`,
        });
      }
      subjects.set(symbol, subject);
    }
    const guesses = json || budget !== undefined ? Infinity : MAX_GUESSES;
    return refsOf(context, graph, [...subjects.values()], {
      roles: role,
      inScope,
      budget: budgetOf(budget),
      guesses,
      json,
    });
  },
  render: renderRefs,
});
