/** Reads an input that the caller names, such as a packet or a message, within the bounds of a confined command. */
import { resolve } from "node:path";
import { readInputText } from "../host/fs/files.ts";
import { findRoot, isWithin, realLocation } from "../host/fs/workspace.ts";
import { gitDirectory } from "../host/git/work-tree.ts";
import { formatPath } from "../model/address.ts";
import { KerfError } from "../model/errors.ts";
import { shellQuote } from "../text/shell.ts";
import type { Context } from "./command.ts";

/** What the caller's shell has already opened, as it does for `<(command)`. */
const OPEN_STREAM = /^(?:-|\/dev\/stdin|\/(?:dev|proc\/self)\/fd\/\d+)$/;

/** In a linked worktree or a submodule, the message that git gives to a hook lies outside the work tree. */
function isInReach({ root, cwd }: Context, name: string): boolean {
  const start = findRoot(cwd, undefined, true);
  const real = realLocation(resolve(cwd, name));
  return [root, start, gitDirectory(start)].some((place) => place !== undefined && isWithin(place, real));
}

export async function readNamedInput(context: Context, name: string): Promise<string> {
  if (!context.confined || OPEN_STREAM.test(name) || isInReach(context, name)) return readInputText(context.cwd, name);
  throw new KerfError("path_outside_root", `${formatPath(name)} leads outside the root ${formatPath(context.root)}`, {
    hint: `KERF_CONFINE is set. Keep the file in the root, or give - in its place and add: < ${shellQuote(name)}`,
    details: { path: name },
  });
}
