/** What a catalog keeps of each file in place of its content. */
import { gramFilter, wordFilter } from "../../text/bloom.ts";
import { decodeText, utf8Of } from "../../text/decoding.ts";
import { estimateTokens } from "../../text/tokens.ts";

export interface Digest {
  filter?: Uint8Array;
  value?: number;
}

export interface HashedDigest extends Digest {
  /** By which another worktree knows that its file has the same content. */
  hash: bigint;
}

/** Counts as a word of every file that starts with `#!`. */
export const SCRIPT_MARK = "kerf_script_mark";
/** The `tokens` of a file that is not text. */
export const BINARY = -1;

export const DIGESTS = {
  words(bytes: Buffer): Digest {
    const text = utf8Of(bytes);
    const isScript = text?.subarray(0, 5).includes("#!");
    return { filter: text && wordFilter(isScript ? Buffer.concat([text, Buffer.from(` ${SCRIPT_MARK}`)]) : text) };
  },
  grams(bytes: Buffer): Digest {
    const text = utf8Of(bytes);
    return { filter: text && gramFilter(text) };
  },
  tokens(bytes: Buffer): { value: number } {
    const file = decodeText(bytes);
    return { value: file ? estimateTokens(file.text) : BINARY };
  },
};

export type DigestKind = keyof typeof DIGESTS;
