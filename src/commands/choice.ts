/** A positional that is one of a few words, which a shell can then complete. */
import type { Positional } from "./command.ts";

export interface Choice extends Positional {
  choices: readonly string[];
}

export function choice(key: string, choices: readonly string[]): Choice {
  return { key, usage: `<${choices.join("|")}>`, choices };
}

export function isChoice(positional: Positional): positional is Choice {
  return "choices" in positional;
}
