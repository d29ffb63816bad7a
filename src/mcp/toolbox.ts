/** Lists the tools and runs them, through the same dispatch as the command line, confined to the starting repository. */
import { COMMON_ARGUMENTS } from "../commands/arguments.ts";
import { dispatch, failure } from "../commands/dispatch.ts";
import { loadOperation } from "../commands/table.ts";
import { findRoot, isWithin } from "../host/fs/workspace.ts";
import { formatPath } from "../model/address.ts";
import { inputSchema, offeredArguments, readArguments, type ToolArguments } from "./arguments.ts";
import type { Toolbox, ToolResult } from "./protocol.ts";
import { instructionsFor, TOOLS, type Tool } from "./tools.ts";

export interface ServerOptions {
  /** Absolute. Calls work here unless they name another root. */
  root: string;
  /** Where the server was started. */
  cwd: string;
  /** The session of a read that names none. */
  session?: string;
  /** Leaves out the tools that write. */
  readOnly: boolean;
}

type ToolName = keyof typeof TOOLS;

async function argumentsOf(name: ToolName): Promise<ToolArguments> {
  const { offers, own }: Tool = TOOLS[name];
  const declared = { ...(await loadOperation(name)).arguments, ...COMMON_ARGUMENTS };
  const common = ["budget", "root"].filter((key) => key in declared);
  return { ...offeredArguments(declared, offers), ...own, ...offeredArguments(declared, common) };
}

async function describe(name: ToolName): Promise<object> {
  const tool: Tool = TOOLS[name];
  return {
    name,
    description: tool.description,
    inputSchema: inputSchema(await argumentsOf(name)),
    annotations: { readOnlyHint: !tool.writes, openWorldHint: false },
  };
}

async function run(name: ToolName, given: unknown, options: ServerOptions, session: string): Promise<ToolResult> {
  const tool: Tool = TOOLS[name];
  const { root: asked, ...rest } = readArguments(name, await argumentsOf(name), given);
  const start = isWithin(options.root, options.cwd) ? options.cwd : options.root;
  const root = asked ? findRoot(start, String(asked), true) : options.root;
  // A client that names a root is working there, so that is what its ./a.ts means.
  process.chdir(asked ? root : start);
  const filled = tool.offers.includes("session") ? { session: options.session, ...rest } : rest;
  const { command, input } = tool.route?.(filled, root) ?? { command: name, input: filled };
  const { text, notes, status } = await dispatch(await loadOperation(command), {
    input,
    root,
    json: false,
    confined: true,
    session,
  });
  const answer = tool.writes ? `${text}root: ${formatPath(root)}\n` : text;
  // Notes go apart, so that a packet stays byte for byte what was measured.
  return { texts: [answer, ...notes.map((note) => `note: ${note}`)], isError: status !== 0 };
}

export function openToolbox(options: ServerOptions): Toolbox<ToolName> {
  const names = (Object.keys(TOOLS) as ToolName[]).filter((name) => !(options.readOnly && "writes" in TOOLS[name]));
  const session = options.session || process.env.KERF_SESSION || crypto.randomUUID();
  return {
    instructions: instructionsFor(options.readOnly),
    names,
    list: () => Promise.all(names.map(describe)),
    async call(name, given) {
      const { jsonErrors = false } = await loadOperation(name);
      return run(name, given, options, session).catch((error) => ({
        texts: [failure(error, jsonErrors).text],
        isError: true,
      }));
    },
  };
}
