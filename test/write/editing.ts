/** A project whose files can be read and edited in a line each. */
import { project } from "../support/project.ts";

export function numbered(count, word = "line") {
  return Array.from({ length: count }, (_, n) => `${word} ${n + 1}\n`).join("");
}

export function editing(files, options) {
  const self = project(files, options);
  /** Reads the whole file, and gives the directive that names its snapshot. */
  const header = (path) => `@@ [${path}#${self.kerf("read", "--mode", "full", path).tag}]\n`;
  const send = (edits, ...flags) => self.kerf("write", ...flags, { stdin: edits });
  return { ...self, header, send, edit: (path, operations, ...flags) => send(header(path) + operations, ...flags) };
}

/** Reads `before`, lets someone else save `drifted`, sends the operations, and gives the result with the file's text. */
export function drifting(before, drifted, operations, name = "f.txt") {
  const p = editing({ [name]: before });
  const header = p.header(name);
  p.write({ [name]: drifted });
  return Object.assign(p.send(header + operations), { text: p.text(name), p, header });
}

/** The id that a write or an undo printed. */
export function idOf({ stdout }) {
  return /^write (\w+)/.exec(stdout)[1];
}
