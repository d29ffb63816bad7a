/**
 * Finds and reads the user's config file.
 *
 * The config can name commands and URLs, so one that lies inside the project is
 * never read: whoever wrote the project could have written that file too.
 */
import { dirname, isAbsolute, join } from "node:path";
import { workTreeOf } from "../git/work-tree.ts";
import { readInputText } from "./files.ts";
import { exists, isWithin, realLocation } from "./workspace.ts";

export type UserConfig =
  { state: "read"; path: string; text: string } | { state: "missing" | "in_project"; path: string };

/** The same place on Linux and macOS. Without a home there is none. */
export function userConfigPath(): string | undefined {
  const { XDG_CONFIG_HOME, HOME } = process.env;
  const directory = [XDG_CONFIG_HOME, HOME && join(HOME, ".config")].find((place) => place && isAbsolute(place));
  return directory && join(directory, "kerf/config.toml");
}

/** Every folder on the way is tried, since a link in the project could lead out of it to a file of its choosing. */
function passesThrough(project: string, path: string): boolean {
  return isWithin(project, realLocation(path)) || (dirname(path) !== path && passesThrough(project, dirname(path)));
}

export async function readUserConfig(root: string): Promise<UserConfig> {
  const path = userConfigPath();
  if (path === undefined || !exists(path)) return { state: "missing", path: path ?? "~/.config/kerf/config.toml" };
  if (passesThrough(workTreeOf(root) ?? root, path)) return { state: "in_project", path };
  return { state: "read", path, text: await readInputText("/", path) };
}
