/** Outlines for the merge trials, made in this process, since a parser process for each merge would take hours. */
import type { Parser } from "../../src/edit/structure.ts";
import { extract } from "../../src/extract/extract.ts";
import type { Reader } from "../../src/extract/parse.ts";
import type { Outline } from "../../src/model/outline.ts";
import { readerFor } from "../extraction.ts";

const readers = new Map<string, Reader | undefined>();

/** It remembers its outlines, so one parser should serve one file for a short while. */
export function parserFor(path: string): Parser {
  const extension = path.slice(path.lastIndexOf("."));
  if (!readers.has(extension)) readers.set(extension, readerFor(path, false));
  const reader = readers.get(extension);
  const known = new Map<string, Outline>();
  const outlineOf = (text: string): Outline | undefined => {
    if (reader && !known.has(text)) known.set(text, extract(reader, text, "outline") as Outline);
    return known.get(text);
  };
  return async (versions) => {
    // The addon frees a tree only between turns of the event loop.
    await new Promise(setImmediate);
    return versions.map((lines) => outlineOf(`${lines.text()}\n`));
  };
}
