/** Markdown headings as sections. A section runs to the next heading of its level or above, less trailing blank lines. */
import { splitLines } from "../../text/strings.ts";
import type { Scan, Section } from "../scanners.ts";

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const ATX = /^ {0,3}(#{1,6})(?:[ \t]+(.*))?$/;
const UNDERLINE = /^ {0,3}(=+|-+)[ \t]*$/;
const NOT_A_PARAGRAPH = /^(?: {4}|\t| {0,3}(?:[-*+>|<#]|\d+[.)]))/;

interface Heading {
  level: number;
  name: string;
  line: number;
  lastLine: number;
}

function frontMatterLines(lines: readonly string[]): number {
  return lines[0] === "---" ? lines.findIndex((line, index) => index > 0 && (line === "---" || line === "...")) + 1 : 0;
}

function headingsOf(lines: readonly string[]): Heading[] {
  const headings: Heading[] = [];
  let closes: ((line: string) => boolean) | undefined;
  for (let index = frontMatterLines(lines); index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (closes) {
      if (closes(line)) closes = undefined;
      continue;
    }
    const fence = FENCE.exec(line)?.[1];
    const [, marks, title = ""] = ATX.exec(line) ?? [];
    const underline = UNDERLINE.exec(lines[index + 1] ?? "")?.[1];
    const startsBlock = !lines[index - 1]?.trim() || headings.at(-1)?.lastLine === index;
    if (fence) closes = (other) => other.trim().startsWith(fence) && /^(`+|~+)$/.test(other.trim());
    else if (line.trimStart().startsWith("<!--") && !line.includes("-->")) closes = (other) => other.includes("-->");
    else if (marks) {
      const name = title
        .trimEnd()
        .replace(/(?:^|\s)#+$/, "")
        .trim();
      if (name) headings.push({ level: marks.length, name, line: index + 1, lastLine: index + 1 });
    } else if (underline && startsBlock && line.trim() && !NOT_A_PARAGRAPH.test(line)) {
      headings.push({
        level: underline.startsWith("=") ? 1 : 2,
        name: line.trim(),
        line: index + 1,
        lastLine: ++index + 1,
      });
    }
  }
  return headings;
}

export function scanMarkdown(text: string): Scan {
  const lines = splitLines(text);
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const endOf = (line: number): number => (starts[line] ?? 0) - 1;
  const sections: Section[] = [];
  const open: { level: number; section: Section }[] = [];
  const closeDownTo = (level: number, nextLine: number): void => {
    let endLine = nextLine - 1;
    while (endLine > 1 && !lines[endLine - 1]?.trim()) endLine--;
    for (let top = open.at(-1); top && top.level >= level; top = open.at(-1)) {
      top.section.end = endOf(endLine);
      open.pop();
    }
  };
  for (const { level, name, line, lastLine } of headingsOf(lines)) {
    closeDownTo(level, line);
    const section: Section = {
      name,
      kind: "section",
      start: starts[line - 1] ?? 0,
      headerEnd: endOf(lastLine),
      end: endOf(lastLine),
      signature: `${"#".repeat(level)} ${name}`,
      members: [],
    };
    (open.at(-1)?.section.members ?? sections).push(section);
    open.push({ level, section });
  }
  closeDownTo(1, lines.length + 1);
  return { sections, comments: [], errors: [] };
}
