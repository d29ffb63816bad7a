/** Pieces that are plain text: a marked block in a user's file, and a file that is kerf's own. */
import { contentHash } from "../../text/hash.ts";
import { brokenConfig, type Editor, type PieceFile } from "./piece.ts";

/** Turns a label into a comment of the file's kind. */
type Comment = (label: string) => string;

interface Block {
  /** From the start of its first line to the end of its last, without that line's ending. */
  start: number;
  end: number;
  eol: string;
}

function findBlock(text: string, comment: Comment, file: PieceFile): Block | undefined {
  const [begins = [], ends = []] = ["begin", "end"].map((label) => [
    ...text.matchAll(new RegExp(`^${RegExp.escape(comment(label))}[ \\t]*(?=(\\r?\\n|$))`, "gm")),
  ]);
  const [[begin], [end]] = [begins, ends];
  if (!begin && !end) return undefined;
  if (!begin || !end || end.index < begin.index || begins.length + ends.length > 2)
    throw brokenConfig(file, `must hold one line "${comment("begin")}" and then one line "${comment("end")}"`);
  return { start: begin.index, end: end.index + end[0].length, eol: begin[1] || file.eol };
}

export function hasBlock(text: string, comment: Comment, file: PieceFile): boolean {
  return findBlock(text, comment, file) !== undefined;
}

export function blockText(body: string, comment: Comment, eol: string): string {
  return `${comment("begin")}\n${body}${comment("end")}`.replaceAll("\n", eol);
}

/** A block goes last, after a blank line. A file that had no final newline gets none, which is how removal knows. */
export function markedBlock(body: string, comment: Comment): Editor {
  return {
    add(text, file) {
      const found = findBlock(text, comment, file);
      if (found) return text.slice(0, found.start) + blockText(body, comment, found.eol) + text.slice(found.end);
      const { eol } = file;
      const block = blockText(body, comment, eol);
      if (text === "") return block + eol;
      return text.endsWith("\n") ? text + eol + block + eol : text + eol + eol + block;
    },
    remove(text, file) {
      const found = findBlock(text, comment, file);
      if (!found) return text;
      const { start, end, eol } = found;
      const [before, after] = [text.slice(0, start), text.slice(end)];
      if (after === "" && before.endsWith(eol + eol)) return before.slice(0, -2 * eol.length);
      return (before.endsWith(`\n${eol}`) ? before.slice(0, -eol.length) : before) + after.replace(/^\r?\n/, "");
    },
  };
}

const STAMP = /^(?:#|\/\/) Written by kerf init \([0-9a-f]{8}\)\n/m;

/** A comment with a digest that tells whether anyone edited the rest. */
function stamped(content: string, opener: string): string {
  const stamp = `${opener} Written by kerf init (${contentHash(content).slice(0, 8)})\n`;
  return content.startsWith("---\n") ? content.replace("\n---\n", `\n${stamp}---\n`) : stamp + content;
}

/** A file of that name that the user wrote or edited is theirs, and stays. The default `opener` of a comment suits front matter and TOML. */
export function ownFile(content: string, opener: "#" | "//" = "#"): Editor {
  const isOurs = (text: string): boolean => text === stamped(text.replace(STAMP, ""), opener);
  const plain = (text: string): string => text.replaceAll("\r\n", "\n");
  return {
    add(text, file) {
      if (text === "" || isOurs(plain(text))) return stamped(content, opener).replaceAll("\n", file.eol);
      file.leave("it is yours or has your edits; delete it and repeat the command to get kerf's");
      return text;
    },
    remove(text, file) {
      if (isOurs(plain(text))) return "";
      if (STAMP.test(plain(text))) file.leave("it has your edits");
      return text;
    },
  };
}
