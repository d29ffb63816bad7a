/** Estimates what a text costs a model, without a tokenizer. */

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/** `~850 tokens`, `~3.4k tokens`. */
export function formatTokens(tokens: number): string {
  if (tokens < 1000) return `~${tokens} tokens`;
  return tokens < 999_950 ? `~${(tokens / 1000).toFixed(1)}k tokens` : `~${(tokens / 1e6).toFixed(1)}M tokens`;
}
