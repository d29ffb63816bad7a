/** Takes a model's answer out of the wrappers around it. */

export interface Unwrapped {
  text: string;
  /** One for each wrapper that was removed. */
  warnings: string[];
}

function withoutReasoning(text: string): string | undefined {
  const tag = /^<(think|thinking|reasoning|thought)>/.exec(text)?.[1];
  // Some chat templates open the block themselves, so that the reply only closes it.
  const close = (tag ? new RegExp(`</${tag}>`) : /(?:^|\n)<\/think>\r?\n/).exec(text);
  return close ? text.slice(close.index + close[0].length).trim() : undefined;
}

function withoutFence(text: string): string | undefined {
  const [opening, fence] = /^(`{3,}|~{3,})[ \t]*[\w-]*[ \t]*\r?\n/.exec(text) ?? [];
  if (!opening || !fence || !text.endsWith(fence)) return undefined;
  const body = text.slice(opening.length, -fence.length);
  return body.split("\n").some((line) => line.trim() === fence) ? undefined : body.trim();
}

/**
 * Takes off the two wrappers that models add however they are asked: a leading reasoning block, and one code fence around
 * all the rest. Nothing is fished out of prose: a reply with words around it fails whatever check comes next.
 */
export function unwrapReply(reply: string): Unwrapped {
  const answer = withoutReasoning(reply.trim());
  const bare = withoutFence(answer ?? reply.trim());
  return {
    text: bare ?? answer ?? reply.trim(),
    warnings: [
      ...(answer === undefined ? [] : ["the reply began with a reasoning tag, which was removed"]),
      ...(bare === undefined ? [] : ["the reply was wrapped in a code fence, which was removed"]),
    ],
  };
}
