/**
 * Remembers which lines of a file a session has been shown.
 *
 * Forgetting only makes kerf print lines again, so every failure here is a miss.
 * Each record has one of a fixed number of slots, which bounds the store without a sweep.
 */
import { join } from "node:path";
import * as v from "valibot";
import { unlessRefused } from "../../model/errors.ts";
import { contentHash } from "../../text/hash.ts";
import type { LineRange } from "../../text/ranges.ts";
import { tryReadFile } from "../fs/files.ts";
import { writableState, writeStateFile } from "./state.ts";

const SLOT_DIGITS = 3;
const MAX_RANGES = 100;
const MAX_AGE_MS = 24 * 60 * 60 * 1000;

export interface Seen {
  /** The snapshot that the ranges count lines of. */
  tag: string;
  ranges: LineRange[];
}

export interface SessionMemory {
  recall(path: string): Seen | undefined;
  remember(path: string, seen: Seen): void;
}

const recordSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    key: v.string(),
    time: v.number(),
    tag: v.string(),
    ranges: v.array(v.object({ start: v.number(), end: v.number() })),
  }),
);

export function sessionMemory(root: string, session: string): SessionMemory {
  const state = writableState();
  const keyOf = (path: string): string => contentHash(`${session}\0${root}\0${path}`);
  const slotOf = (path: string): string | undefined =>
    state && join(state, "sessions-v1", keyOf(path).slice(0, SLOT_DIGITS));
  return {
    recall(path) {
      const slot = slotOf(path);
      const record = v.safeParse(recordSchema, slot && tryReadFile(slot)?.toString());
      if (!record.success) return undefined;
      const { key, time, tag, ranges } = record.output;
      return key === keyOf(path) && Date.now() - time < MAX_AGE_MS ? { tag, ranges } : undefined;
    },
    remember(path, { tag, ranges }) {
      const slot = slotOf(path);
      const record = { key: keyOf(path), time: Date.now(), tag, ranges: ranges.slice(-MAX_RANGES) };
      // A full disk costs a repeat, not the read.
      if (slot) unlessRefused(() => writeStateFile(slot, JSON.stringify(record)));
    },
  };
}
