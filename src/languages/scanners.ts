/** Outlines of the formats that are read line by line, because no grammar for them ships on every platform. */
import type { Definition, DefinitionKind, Outline } from "../core/outline.ts";
import { assignSymbols } from "../core/symbols.ts";
import { splitLines } from "../core/text.ts";
import { scanMarkdown } from "./markdown.ts";

/** What a scanner finds, in order. Lines count from 1. */
export interface Section {
  name: string;
  /** Names that qualify it without being sections themselves. */
  owner?: string[];
  kind: DefinitionKind;
  parent: number;
  startLine: number;
  headerEndLine: number;
  endLine: number;
  signature: string;
}

const SCANNERS: Readonly<Record<string, (lines: readonly string[]) => Section[]>> = { markdown: scanMarkdown };

export function scanOutline(scanner: string, language: string, text: string): Outline {
  const lines = splitLines(text);
  const offsets = [0];
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length + 1);
  const sections = SCANNERS[scanner]?.(lines) ?? [];
  const symbols = assignSymbols(sections);
  const definitions = sections.map(({ owner: _owner, ...section }, index): Definition => ({
    ...section,
    symbol: symbols[index] ?? "",
    declarationLine: section.startLine,
    start: offsets[section.startLine - 1] ?? 0,
    end: (offsets[section.endLine] ?? 0) - 1,
    sharesLine: false,
    decorators: [],
    local: false,
  }));
  return { language, definitions, errorLines: [] };
}
