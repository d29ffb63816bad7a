import * as v from "valibot";
import { KerfError } from "../core/errors.ts";
import { defineCommand } from "./command.ts";

export const command = defineCommand({
  help: "",
  positionals: [],
  flags: {},
  examples: [],
  input: v.object({}),
  output: () => v.never(),
  run() {
    throw new KerfError("unknown_command", "delegate is not built yet");
  },
  render: () => "",
});
