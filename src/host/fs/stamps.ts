/** What tells, without reading a file, that it has not changed. As in git's index: its size, times and inode. */
import { lstatSync } from "node:fs";
import { systemCode } from "../../model/errors.ts";

/** Stamps lie end to end in one array, with these numbers each. */
export const STAMP_LENGTH = 4;
const [SIZE, INODE, MODIFIED, CHANGED] = [0, 1, 2, 3];

/** How far apart two writes can be and still get one time, on a disk that keeps whole seconds and on any other. */
const COARSE_TICK_MS = 3000;
const FINE_TICK_MS = 100;

/** What is no regular file, or cannot be looked at, gets a stamp that equals none. */
export function stampsOf(root: string, paths: readonly string[]): Float64Array {
  const stamps = new Float64Array(paths.length * STAMP_LENGTH).fill(NaN);
  // The system then has fewer folders to go through for each file.
  const prefix = root === process.cwd() ? "" : `${root}/`;
  for (let index = 0; index < paths.length; index++) {
    try {
      const stats = lstatSync(prefix + paths[index]);
      if (!stats.isFile()) continue;
      const at = index * STAMP_LENGTH;
      stamps[at + SIZE] = stats.size;
      stamps[at + INODE] = stats.ino;
      stamps[at + MODIFIED] = stats.mtimeMs;
      stamps[at + CHANGED] = stats.ctimeMs;
    } catch (error) {
      if (systemCode(error) === undefined) throw error;
    }
  }
  return stamps;
}

export function stampAt(stamps: Float64Array, index: number): Float64Array {
  return stamps.subarray(index * STAMP_LENGTH, (index + 1) * STAMP_LENGTH);
}

export function sizeAt(stamps: Float64Array, index: number): number {
  return stamps[index * STAMP_LENGTH + SIZE] || 0;
}

export function copyStamp(from: Float64Array, inFrom: number, to: Float64Array, inTo: number): void {
  for (let field = 0; field < STAMP_LENGTH; field++)
    to[inTo * STAMP_LENGTH + field] = from[inFrom * STAMP_LENGTH + field] as number;
}

export function sameStamp(a: Float64Array, inA: number, b: Float64Array, inB: number): boolean {
  for (let field = 0; field < STAMP_LENGTH; field++)
    if (a[inA * STAMP_LENGTH + field] !== b[inB * STAMP_LENGTH + field]) return false;
  return true;
}

function tickOf(time: number): number {
  return time % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
}

/** Whether any write at `now` or later must get another time than this. One in the same tick of the clock may not. */
export function isPastTick(time: number, now: number): boolean {
  return now - time > tickOf(time);
}

/** Whether any write after `now` must give the file another stamp. */
export function isSettled(stamps: Float64Array, index: number, now: number): boolean {
  const [modified = NaN, changed = NaN] = [MODIFIED, CHANGED].map((field) => stamps[index * STAMP_LENGTH + field]);
  return isPastTick(changed, now) && Math.abs(now - modified) > tickOf(modified);
}
