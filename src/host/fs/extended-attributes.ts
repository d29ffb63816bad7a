/**
 * Reads and sets a file's extended attributes and its ACL.
 *
 * Linux keeps the ACL as one of the attributes. macOS hides it from those calls,
 * so there it is read apart and listed under the name that the disk uses for it.
 */
import { IS_APPLE, libc, systemError } from "../process/libc.ts";

/** Each name, one character a byte, with its value in base64. */
export type ExtendedAttributes = Record<string, string>;

const ACL = IS_APPLE ? "com.apple.system.Security" : "system.posix_acl_access";
const ACL_TYPE_EXTENDED = 0x100;
/** The system sets these itself: they vouch for the old content, or say which program wrote it. */
const SYSTEM_OWNED = /^(security\.(capability|ima|evm)|com\.apple\.(provenance|macl|rootless|decmpfs))$/;
/** The file system has no attributes, or this one has just gone. */
const ABSENT = ["ENOTSUP", "EOPNOTSUPP", "ENOSYS", "ENODATA", "ENOENT"];

// These are macOS's signatures. Linux's lack the last argument or two, which are always 0 here and do no harm.
const calls = libc({
  listxattr: { args: ["ptr", "ptr", "u64", "i32"], returns: "i64" },
  getxattr: { args: ["ptr", "ptr", "ptr", "u64", "u32", "i32"], returns: "i64" },
  setxattr: { args: ["ptr", "ptr", "ptr", "u64", "u32", "i32"], returns: "i32" },
  removexattr: { args: ["ptr", "ptr", "i32"], returns: "i32" },
});

const appleCalls = libc({
  acl_get_file: { args: ["ptr", "i32"], returns: "ptr" },
  acl_set_file: { args: ["ptr", "i32", "ptr"], returns: "i32" },
  acl_init: { args: ["i32"], returns: "ptr" },
  acl_size: { args: ["ptr"], returns: "i64" },
  acl_copy_ext: { args: ["ptr", "ptr", "i64"], returns: "i64" },
  acl_copy_int: { args: ["ptr"], returns: "ptr" },
  acl_free: { args: ["ptr"], returns: "i32" },
});

function cString(text: string, encoding: "utf8" | "latin1" = "utf8"): Buffer {
  return Buffer.from(`${text}\0`, encoding);
}

/** Makes a call once for the size of its answer, and once for the answer. */
function fetched(path: string, call: (into: Buffer | null, size: number) => bigint): Buffer | undefined {
  let size = Number(call(null, 0));
  const bytes = Buffer.alloc(Math.max(0, size));
  if (size > 0) size = Number(call(bytes, size));
  if (size >= 0) return bytes.subarray(0, size);
  const code = calls().lastError();
  if (ABSENT.includes(code)) return undefined;
  throw systemError(code, "getxattr", path);
}

function readAppleAcl(path: string): Buffer | undefined {
  const { acl_get_file, acl_size, acl_copy_ext, acl_free } = appleCalls();
  const acl = acl_get_file(cString(path), ACL_TYPE_EXTENDED);
  if (!acl) return undefined;
  try {
    return fetched(path, (into, size) => (into ? acl_copy_ext(into, acl, size) : acl_size(acl)));
  } finally {
    acl_free(acl);
  }
}

function setAppleAcl(path: string, value: Buffer | undefined): void {
  const { acl_copy_int, acl_init, acl_set_file, acl_free, lastError } = appleCalls();
  const acl = value ? acl_copy_int(value) : acl_init(0);
  try {
    if (acl_set_file(cString(path), ACL_TYPE_EXTENDED, acl) !== 0) throw systemError(lastError(), "acl_set_file", path);
  } finally {
    acl_free(acl);
  }
}

export function readExtendedAttributes(path: string): ExtendedAttributes {
  const { listxattr, getxattr } = calls();
  const file = cString(path);
  const list = fetched(path, (into, size) => listxattr(file, into, size, 0))?.toString("latin1") ?? "";
  const values = list
    .split("\0")
    .filter((name) => name !== "" && !SYSTEM_OWNED.test(name))
    .map(
      (name) =>
        [name, fetched(path, (into, size) => getxattr(file, cString(name, "latin1"), into, size, 0, 0))] as const,
    );
  if (IS_APPLE) values.push([ACL, readAppleAcl(path)]);
  return Object.fromEntries(values.flatMap(([name, value]) => (value ? [[name, value.toString("base64")]] : [])));
}

/** For a file that was just made. An ACL that it inherited from its folder gives way to the wanted one, or to none. */
export function setExtendedAttributes(path: string, wanted: ExtendedAttributes): void {
  const { setxattr, removexattr, lastError } = calls();
  const inherited = readExtendedAttributes(path);
  // The ACL goes last, as it may take away our right to set the others.
  for (const name of [...Object.keys(wanted).filter((each) => each !== ACL), ACL]) {
    const text = wanted[name];
    if (text === inherited[name]) continue;
    const value = text === undefined ? undefined : Buffer.from(text, "base64");
    if (IS_APPLE && name === ACL) return setAppleAcl(path, value);
    const [file, key] = [cString(path), cString(name, "latin1")];
    const status = value
      ? setxattr(file, key, value.length > 0 ? value : null, value.length, 0, 0)
      : removexattr(file, key, 0);
    if (status !== 0) throw systemError(lastError(), `setxattr ${name}`, path);
  }
}
