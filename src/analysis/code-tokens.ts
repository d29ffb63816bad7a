/**
 * Reduces source text to what formatting cannot change.
 *
 * It knows no grammar, so it errs towards seeing a change: quoted text is kept as it is, and outside brackets a change
 * of indentation level counts, since there it can carry meaning. Other white space counts where the language's
 * `significantSpace` says so.
 */

const TOKEN =
  /"""[^]*?"""|'''[^]*?'''|`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?:\/\/|# ).*|[\w$\xc0-\uffff]+|\n\s*|\+\+|--|\S/g;
const OPENERS = new Set("([{");
const CLOSERS = new Set(")]}");

export function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  const levels: number[] = [];
  let depth = 0;
  let indent: number | undefined;
  for (const token of text.trim().match(TOKEN) ?? []) {
    if (token.startsWith("\n")) {
      indent = token.length - token.lastIndexOf("\n");
      continue;
    }
    if (indent !== undefined && CLOSERS.has(token) && tokens.at(-1) === ",") tokens.pop();
    if (indent !== undefined && depth === 0 && token !== "{" && token !== ".") {
      while ((levels.at(-1) ?? 0) > indent) levels.pop();
      if (levels.at(-1) !== indent) levels.push(indent);
      tokens.push(`\n${levels.length}`);
    }
    indent = undefined;
    depth = Math.max(0, depth + Number(OPENERS.has(token)) - Number(CLOSERS.has(token)));
    tokens.push(/^(\/\/|# )/.test(token) ? token.replaceAll(/\s+/g, " ").trimEnd() : token);
  }
  return tokens;
}

/** A signature's tokens without the default values of its parameters: `f(a = 1, { b = 2 })` as `f(a =, { b = })`. */
export function withoutDefaults(signature: string): string {
  const tokens = tokensOf(signature);
  const open: string[] = [];
  let valueDepth: number | undefined;
  const kept = tokens.filter((token, index) => {
    const [previous = "", next = ""] = [tokens[index - 1], tokens[index + 1]];
    if (open.length === valueDepth && (token === "," || CLOSERS.has(token))) valueDepth = undefined;
    const isInValue = valueDepth !== undefined;
    if (OPENERS.has(token) || (token === "<" && !isInValue)) open.push(token);
    else if (CLOSERS.has(token) || (token === ">" && open.at(-1) === "<" && !/^[=-]$/.test(previous))) open.pop();
    else if (token === "=" && !isInValue && /^\(\{*$/.test(open.join("")) && next !== ">") valueDepth = open.length;
    return !isInValue;
  });
  return kept.join(" ");
}

/** Where the first round or curly bracket from an offset on is closed. */
export function endOfBrackets(text: string, from: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(from).matchAll(TOKEN)) {
    if (token === "(" || token === "{") depth++;
    else if ((token === ")" || token === "}") && --depth <= 0) return from + index + 1;
  }
  return text.length;
}

/** Most edits change a character that is not layout, and are told without making tokens. */
export function sameTokens(a: string, b: string): boolean {
  if (a === b) return true;
  return (
    a.replaceAll(/[\s,]+/g, "") === b.replaceAll(/[\s,]+/g, "") && tokensOf(a).join("\0") === tokensOf(b).join("\0")
  );
}

/** The white space that `significant` matches, each with its place among the tokens. */
export function significantSpaces(text: string, significant: RegExp): string {
  const spaces: string[] = [];
  let [previous, end, place] = ["", 0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("\n") || /^(\/\/|# )/.test(token)) continue;
    const gap = text.slice(end, index);
    const space = gap.includes("\n") ? "\n" : " ";
    if (previous !== "" && gap !== "" && significant.test(previous + space + token)) spaces.push(`${place}${space}`);
    [previous, end] = [token, index + token.length];
    if (token !== ",") place++;
  }
  return spaces.join("");
}

/** From 0 to 1: the share of neighbouring token pairs that two texts have in common. */
export function likeness(a: readonly string[], b: readonly string[]): number {
  const pairs = new Map<string, number>();
  const pairAt = (tokens: readonly string[], index: number): string => `${tokens[index - 1]}\0${tokens[index]}`;
  for (const index of a.keys()) pairs.set(pairAt(a, index), (pairs.get(pairAt(a, index)) ?? 0) + 1);
  let shared = 0;
  for (const index of b.keys()) {
    const left = pairs.get(pairAt(b, index)) ?? 0;
    if (left > 0) shared++;
    pairs.set(pairAt(b, index), left - 1);
  }
  return (2 * shared) / (a.length + b.length || 1);
}
