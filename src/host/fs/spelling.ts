/**
 * Names on disks that ignore case or Unicode form, as a Mac's does.
 *
 * Whether a disk does is never assumed from the platform: it differs by volume,
 * and on Linux by folder. `foldName` only picks the names that are worth asking about.
 */
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unlessRefused } from "../../model/errors.ts";

/** Equal for any two names that some disk takes for one. */
export function foldName(name: string): string {
  return name
    .normalize("NFD")
    .toLowerCase()
    .toUpperCase()
    .normalize("NFD")
    .replaceAll(/\p{Default_Ignorable_Code_Point}/gu, "");
}

function answersTo(folder: string, name: string): boolean {
  return unlessRefused(() => lstatSync(join(folder, name), { throwIfNoEntry: false })) !== undefined;
}

/** Listing a folder is slow, so a name in ASCII is first tried in the other case, which most disks do not find. */
function mayBeSpelledOtherwise(folder: string, name: string): boolean {
  if (/\P{ASCII}/u.test(name)) return answersTo(folder, name);
  const other = name === name.toUpperCase() ? name.toLowerCase() : name.toUpperCase();
  return other !== name && answersTo(folder, other) && answersTo(folder, name);
}

function nameOnDisk(folder: string, name: string): string {
  const names = mayBeSpelledOtherwise(folder, name) ? (unlessRefused(() => readdirSync(folder)) ?? []) : [];
  return names.includes(name) ? name : (names.find((each) => foldName(each) === foldName(name)) ?? name);
}

/** A normalised path below `base`, with each part that exists spelled as its folder lists it. */
export function spelledAsOnDisk(base: string, path: string): string {
  return path.split("/").reduce((done, name) => join(done, nameOnDisk(join(base, done), name)), ".");
}

/** Whether two names that are not in `folder` yet would be one there. It tries them in a folder of its own. */
export function namesCollide(folder: string, first: string, second: string): boolean {
  const trial = mkdtempSync(join(folder, ".kerf-names-"));
  try {
    mkdirSync(join(trial, first));
    return answersTo(trial, second);
  } finally {
    rmSync(trial, { recursive: true });
  }
}
