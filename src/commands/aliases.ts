/** `kerf aliases`: shell code that defines the short names. */
import * as v from "valibot";
import { aliasScript, SHELLS, SHORT_NAMES } from "../features/init/shells.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { choice } from "./arguments.ts";
import { defineCommand, schemaVersion } from "./command.ts";

/** The data of a command that prints shell code. */
export const SHELL_SCRIPT = v.object({ schema_version: schemaVersion, shell: v.picklist(SHELLS), script: v.string() });

export const command = defineCommand({
  help: `Defines ${[...SHORT_NAMES.keys()].join(", ")} as shell functions, each only if the name is free.
Some harnesses do not load a shell's start-up file. For them, a link to kerf with one of these names works alike.`,
  arguments: { shell: choice(SHELLS) },
  examples: ['eval "$(kerf aliases bash)"  # in ~/.bashrc', "kerf aliases fish | source  # in config.fish"],
  output: () => SHELL_SCRIPT,
  run: ({ shell }) => ({ schema_version: SCHEMA_VERSION, shell, script: aliasScript(shell) }) as const,
  render: ({ script }) => script,
});
