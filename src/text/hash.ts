/** A collision-resistant name for some content, as 32 hex digits. */
export function contentHash(content: Uint8Array | string): string {
  return Bun.SHA256.hash(content, "hex").slice(0, 32);
}

const fileHashes = new WeakMap<Uint8Array, string>();

/** The `contentHash` of bytes that are never changed. A file's tag is asked for more than once. */
export function fileHash(bytes: Uint8Array): string {
  return fileHashes.getOrInsertComputed(bytes, contentHash);
}

/** The `contentHash` of these parts when joined. */
export function hashOfParts(parts: readonly Uint8Array[]): string {
  return parts
    .reduce((hasher, part) => hasher.update(part), new Bun.SHA256())
    .digest("hex")
    .slice(0, 32);
}

/**
 * Tells contents apart by 128 bits, in a sixth of the time of `contentHash`. A pair could be made to collide on purpose,
 * so it names only what can be worked out again, and never a version that a write is checked against.
 */
export function fingerprint(content: Uint8Array | string): string {
  return `${Bun.hash.xxHash3(content)} ${Bun.hash.wyhash(content)}`;
}

/** A quick check on stored bytes. Their name counts too, so that one entry's never pass for another's. */
export function checksum(name: string, bytes: Uint8Array): bigint {
  return Bun.hash.wyhash(bytes, Bun.hash.wyhash(name));
}
