/** A collision-resistant name for some content, as 32 hex digits. */
export function contentHash(content: Uint8Array | string): string {
  return Bun.SHA256.hash(content, "hex").slice(0, 32);
}
