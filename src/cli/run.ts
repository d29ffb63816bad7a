/** The command-line adapter: words in; text on standard output and error, and an exit status, out. */
import { dispatch, failure, type Outcome } from "../commands/dispatch.ts";
import { COMMANDS } from "../commands/table.ts";
import { findRoot } from "../host/fs/workspace.ts";
import { STDERR, STDOUT, writeAll, writePieces } from "../host/process/output.ts";
import { killChildren } from "../host/process/self.ts";
import { asKerfError, KerfError, unlessRefused } from "../model/errors.ts";
import { commandIndex, parseCommandLine, type CommandLine } from "./parse.ts";

/** The programs that people type by habit, and what does their job here. */
const HABITS: readonly [programs: string[], hint: string][] = [
  [["grep", "egrep", "rg", "ag", "ack"], "Use: kerf search QUERY [PATH...], which takes ripgrep's everyday flags"],
  [["cat", "head", "tail", "view", "show"], "Use: kerf read FILE, FILE#10-40 or FILE#SYMBOL"],
  [["ls", "tree", "glob", "fd"], "Use: kerf list [DIR|GLOB...]"],
  [["sed"], "Use: kerf read FILE#10-40 to see lines, and kerf write to change them"],
];

function isCommand(word: string): boolean {
  return Object.hasOwn(COMMANDS, word);
}

async function unknownCommand(name: string): Promise<KerfError> {
  const [, habit] = HABITS.find(([programs]) => programs.includes(name)) ?? [];
  const { nameDistance } = await import("../model/symbols.ts");
  const near = Object.keys(COMMANDS).find((known) => nameDistance(name, known) <= 2);
  return new KerfError("unknown_command", `kerf has no command ${JSON.stringify(name)}`, {
    hint: habit ?? `${near ? `Did you mean "kerf ${near}"? ` : ""}See: kerf --help`,
  });
}

/** A bare `--session` is one that lasts as long as the server. */
async function serve(root: string | undefined, { session, read_only }: CommandLine, confined: boolean): Promise<0> {
  const { serveMcp } = await import("../mcp/server.ts");
  await serveMcp({
    root: findRoot(process.cwd(), root, confined),
    cwd: process.cwd(),
    session: session === true ? crypto.randomUUID() : session?.toString(),
    readOnly: read_only === true,
  });
  return 0;
}

/** Once files have changed, a failure to print must not pass for a failure to change them. */
function print({ text, stream, notes, effect }: Outcome): void {
  const printNotes = (): boolean => writeAll(STDERR, notes.map((note) => `note: ${note}\n`).join(""));
  if (effect === undefined) printNotes();
  else unlessRefused(printNotes);
  try {
    writeAll(STDOUT, text);
    if (stream) writePieces(STDOUT, stream);
  } catch (error) {
    if (effect === undefined) throw error;
    throw new KerfError("io_error", `${effect}, but the result could not be printed: ${asKerfError(error).message}`, {
      hint: "Do not send the command again; read the files to see the result",
      details: { written: true },
    });
  }
}

export async function runCli(words: readonly string[]): Promise<number> {
  const at = commandIndex(words, isCommand);
  const name = words[at];
  const wantsHelp = words.includes("--help") || words.includes("-h");
  if (name === "hook" && !wantsHelp) return (await import("./hook.ts")).runHook();
  let jsonErrors = words.find((word) => word === "--json" || word === "--") === "--json";
  try {
    if (name === undefined) {
      if (words.length > 0 && !wantsHelp)
        throw new KerfError("unknown_command", `a command is missing after ${words.join(" ")}`, {
          hint: "See: kerf --help",
        });
      writeAll(STDOUT, (await import("./help.ts")).overviewHelp());
      return 0;
    }
    if (!isCommand(name) || !COMMANDS[name]) throw await unknownCommand(name);
    const { command } = await COMMANDS[name].load();
    jsonErrors ||= command.jsonErrors === true;
    const { parsed, notes } = parseCommandLine(name, command, words.toSpliced(at, 1));
    const { root, json, help, ...input } = parsed;
    if (help) {
      writeAll(STDOUT, (await import("./help.ts")).commandHelp(name, command));
      return 0;
    }
    const confined = !["", "0", undefined].includes(process.env.KERF_CONFINE);
    if (!("execute" in command)) return await serve(root?.toString(), input, confined);
    const session = process.env.KERF_SESSION || undefined;
    const request = { input, root: root?.toString(), json: json === true, confined, session };
    const outcome = await dispatch(command, { ...request, endParsing: killChildren });
    print({ ...outcome, notes: [...notes, ...outcome.notes] });
    return outcome.status;
  } catch (error) {
    const { text, status } = failure(error, jsonErrors);
    try {
      writeAll(STDERR, text);
    } catch {
      return 2; // There is nowhere left to say why.
    }
    return status;
  }
}
