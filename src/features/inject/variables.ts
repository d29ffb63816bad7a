/** Finds the `$` variables of a skill that have a value. Any other `$` is left for the reader, or the shell. */

export interface Variables {
  args: readonly string[];
  argumentNames: readonly string[];
  /** `CLAUDE_SKILL_DIR` and its kin, written `${NAME}`. */
  places: Readonly<Record<string, string | undefined>>;
}

export interface VariableUse {
  start: number;
  end: number;
  /** What it stands for; `undefined` when a backslash makes it plain text. */
  words: readonly string[] | undefined;
  isArgument: boolean;
}

const VARIABLE = /(?<!\\)(\\*)\$(?:\{(\w+)\}|ARGUMENTS\[(\d+)\]|(\w+))/g;

function argumentWords(name: string, { args, argumentNames }: Variables): readonly string[] | undefined {
  if (name === "ARGUMENTS") return args;
  if (/^\d+$/.test(name)) return Number(name) < args.length ? args.slice(Number(name), Number(name) + 1) : undefined;
  return argumentNames.includes(name) ? [args[argumentNames.indexOf(name)] ?? ""] : undefined;
}

export function usesIn(text: string, variables: Variables): VariableUse[] {
  const uses: VariableUse[] = [];
  for (const match of text.matchAll(VARIABLE)) {
    const [whole, slashes = "", place, index, name = index ?? ""] = match;
    const [start, end] = [match.index + slashes.length, match.index + whole.length];
    if (place !== undefined) {
      const value = Object.hasOwn(variables.places, place) ? variables.places[place] : undefined;
      if (value !== undefined) uses.push({ start, end, words: [value], isArgument: false });
      continue;
    }
    const words = argumentWords(name, variables);
    if (slashes.length % 2 === 0) {
      if (words) uses.push({ start, end, words, isArgument: true });
    } else if (words || /^\d+$/.test(name)) {
      uses.push({ start: start - 1, end, words: undefined, isArgument: false });
    }
  }
  return uses;
}

/** `spell` is called in order, for each variable that is not escaped. */
export function fillIn(
  text: string,
  variables: Variables,
  spell: (words: readonly string[], offset: number) => string = (words) => words.join(" "),
): string {
  let [filled, done] = ["", 0];
  for (const { start, end, words } of usesIn(text, variables)) {
    filled += text.slice(done, start) + (words ? spell(words, start) : text.slice(start + 1, end));
    done = end;
  }
  return filled + text.slice(done);
}
