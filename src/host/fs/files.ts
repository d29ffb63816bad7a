/** Reads files, turning each way that can fail into an error that names the cause. */
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { formatPath } from "../../model/address.ts";
import { KerfError, systemCode, unlessRefused } from "../../model/errors.ts";
import { shellQuote } from "../../text/shell.ts";
import { decodeText, encodingDoubt, type Decoded } from "../../text/decoding.ts";
import { exists, fileNotFound } from "./workspace.ts";

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
const COMPARED_BYTES = 256 * 1024;

function readFailure(error: unknown, absolute: string, shown: string): unknown {
  const code = systemCode(error);
  if (code === undefined) return error;
  if (code === "ELOOP" || (code === "ENOENT" && exists(absolute))) {
    return new KerfError("file_not_found", `${formatPath(shown)} is a link that leads nowhere`, {
      hint: `See where it points with: ls -l -- ${shellQuote(shown)}`,
    });
  }
  if (code === "ENOENT" || code === "ENOTDIR") return fileNotFound(shown);
  const cause = code === "EACCES" || code === "EPERM" ? "permission denied" : code;
  return new KerfError("io_error", `cannot read ${formatPath(shown)}: ${cause}`, {
    hint: "Check its permissions and those of its folders",
    details: { path: shown },
  });
}

function tooLarge(shown: string, size: number): KerfError {
  const message = `${formatPath(shown)} is ${Math.ceil(size / 2 ** 20)} MB; the limit is ${MAX_FILE_BYTES / 2 ** 20} MB`;
  return new KerfError("limit_exceeded", message, { hint: "Use a streaming tool such as grep or sed on it" });
}

function read(absolute: string, shown: string, allowPipe: boolean): Buffer {
  try {
    const stats = statSync(absolute);
    if (stats.isDirectory()) {
      throw new KerfError("not_a_file", `${formatPath(shown)} is a directory`, {
        hint: `See what it holds with: kerf outline ${shellQuote(shown)}, or kerf list --scope ${shellQuote(shown)}`,
      });
    }
    if (!stats.isFile() && !(allowPipe && stats.isFIFO())) {
      throw new KerfError("not_a_file", `${formatPath(shown)} is a pipe, socket or device, not a regular file`, {
        hint: "Save what it gives to a file, and name that",
      });
    }
    if (stats.size > MAX_FILE_BYTES) throw tooLarge(shown, stats.size);
    return readFileSync(absolute);
  } catch (error) {
    throw readFailure(error, absolute, shown);
  }
}

/** `path` has been through `insideRoot`. */
export function readProjectFile(root: string, path: string): Buffer {
  return read(join(root, path), path, false);
}

/** Whether a regular file has just these bytes. It is read a part at a time, so a large one takes no memory. */
export function fileHolds(root: string, path: string, bytes: Uint8Array): boolean {
  const part = Buffer.allocUnsafe(Math.min(bytes.length + 1, COMPARED_BYTES));
  let descriptor: number | undefined;
  try {
    descriptor = openSync(join(root, path), constants.O_RDONLY | constants.O_NONBLOCK);
    for (let done = 0; ;) {
      const got = readSync(descriptor, part, 0, part.length, done);
      if (got === 0) return done === bytes.length;
      if (!part.subarray(0, got).equals(bytes.subarray(done, (done += got)))) return false;
    }
  } catch (error) {
    throw readFailure(error, join(root, path), path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function isTooLarge(absolute: string): boolean {
  return exists(absolute) && statSync(absolute).size > MAX_FILE_BYTES;
}

export function isDirectory(root: string, path: string): boolean {
  return existsSync(join(root, path)) && statSync(join(root, path)).isDirectory();
}

/** The names in a folder, sorted; none when it cannot be read. */
export function namesIn(absolute: string): string[] {
  return unlessRefused(() => readdirSync(absolute).sort()) ?? [];
}

export async function readStandardInput(): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of Bun.stdin.stream()) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw tooLarge("standard input", size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function invalidInput(name: string, cause: string): KerfError {
  return new KerfError("invalid_encoding", `${name === "-" ? "standard input" : formatPath(name)} ${cause}`, {
    hint: "Save it as UTF-8",
  });
}

async function readInput(cwd: string, name: string): Promise<Decoded> {
  const bytes = name === "-" ? await readStandardInput() : read(resolve(cwd, name), name, true);
  const file = decodeText(bytes);
  if (!file) throw invalidInput(name, "is not text");
  return { ...file, bytes };
}

/** An input that the user names, such as a packet or a message. It may lie anywhere, and `-` is standard input. */
export async function readInputText(cwd: string, name: string): Promise<string> {
  return (await readInput(cwd, name)).text;
}

/** Like `readInputText`, for text that goes into files, where a wrong guess of its encoding would stay. */
export async function readExactInputText(cwd: string, name: string): Promise<string> {
  const input = await readInput(cwd, name);
  const doubt = encodingDoubt(input);
  if (doubt) throw invalidInput(name, `has an encoding that is in doubt: ${doubt}`);
  return input.text;
}

/**
 * For reading many files, where one bad file must not stop the rest: `undefined` for a link, a pipe, or a file that is
 * missing, unreadable or over the limit. The checks are made on the open file, so nothing can be swapped in between.
 */
export function tryReadFile(absolute: string): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(absolute, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const bytes = Buffer.allocUnsafe(stats.size);
    let done = 0;
    for (let got = 1; got > 0 && done < bytes.length; done += got) {
      got = readSync(descriptor, bytes, done, bytes.length - done, done);
    }
    return done === bytes.length ? bytes : bytes.subarray(0, done);
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** `undefined` when the file does not fit, or fails in any way that `tryReadFile` can judge. */
function tryReadInto(absolute: string, slab: Buffer, offset: number): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(absolute, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    // Reading at a position fails on a pipe.
    let end = offset;
    for (let got = 1; got > 0 && end < slab.length; end += got)
      got = readSync(descriptor, slab, end, slab.length - end, end - offset);
    return end < slab.length ? slab.subarray(offset, end) : undefined;
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** These buffers start small and grow: a large one sets off a garbage collection, which is a twentieth of a warm answer. */
const MAX_SLAB_BYTES = 8 * 2 ** 20;
const MIN_ROOM = 2 ** 18;
let slab = Buffer.allocUnsafeSlow(2 * MIN_ROOM);
let slabUsed = 0;
let scratch = Buffer.allocUnsafeSlow(MIN_ROOM);

/** As `tryReadFile` for each. They lie end to end in a few large buffers, which spares a call and an allocation for each. */
export function readAll(root: string, paths: readonly string[]): (Buffer | undefined)[] {
  return paths.map((path) => {
    if (slab.length - slabUsed < MIN_ROOM)
      [slab, slabUsed] = [Buffer.allocUnsafeSlow(Math.min(2 * slab.length, MAX_SLAB_BYTES)), 0];
    const bytes = tryReadInto(`${root}/${path}`, slab, slabUsed);
    slabUsed += bytes?.length ?? 0;
    return bytes ?? tryReadFile(`${root}/${path}`);
  });
}

/** As `tryReadFile`, for one look at each of many files: the next call overwrites what this one gives. */
export function peekFile(root: string, path: string): Buffer | undefined {
  const bytes = tryReadInto(`${root}/${path}`, scratch, 0) ?? tryReadFile(`${root}/${path}`);
  if (bytes && bytes.length >= scratch.length)
    scratch = Buffer.allocUnsafeSlow(Math.min(2 * bytes.length, MAX_FILE_BYTES));
  return bytes;
}

/** The text of one of git's rule files; empty when there is none to read. */
export function readRuleFile(absolute: string): string {
  const bytes = existsSync(absolute) ? tryReadFile(absolute) : undefined;
  return (bytes && decodeText(bytes)?.text) ?? "";
}
