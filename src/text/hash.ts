/** A collision-resistant name for some content, as 32 hex digits. */
export function contentHash(content: Uint8Array | string): string {
  return Bun.SHA256.hash(content, "hex").slice(0, 32);
}

const fileHashes = new WeakMap<Uint8Array, string>();

/** The `contentHash` of bytes that are never changed. A file's tag and each level of its cached facts all ask for it. */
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

/** A quick check on stored bytes. Their name counts too, so that one entry's never pass for another's. */
export function checksum(name: string, bytes: Uint8Array): bigint {
  return Bun.hash.wyhash(bytes, Bun.hash.wyhash(name));
}
