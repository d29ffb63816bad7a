/** The flags that every command takes on a command line. */
import type { Flag } from "./command.ts";

export const COMMON_FLAGS: Readonly<Record<string, Flag>> = {
  root: { value: "DIR", alias: "target-dir", help: "Work here instead of in the enclosing git work tree" },
  json: { help: "Print the same facts as JSON" },
  help: { help: "Show this help" },
};
