/** The data that `kerf diff` prints. */
import * as v from "valibot";
import { SITE_REASONS, type CallSite } from "../../analysis/call-sites.ts";
import { CHANGE_KINDS } from "../../analysis/definition-changes.ts";
import type { Patch } from "../../analysis/patch.ts";
import type { TaggedExcerpt } from "../../edit/shown-lines.ts";
import { DEFINITION_KINDS } from "../../model/outline.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { FILE_KINDS, STATUSES } from "./files.ts";

export interface Totals {
  files: number;
  added: number;
  removed: number;
}

export interface FileRow {
  path: string;
  old_path: string | null;
  status: (typeof STATUSES)[number];
  kind: (typeof FILE_KINDS)[number];
  added: number;
  removed: number;
  notes: string[];
}

export interface DefinitionRow {
  change: (typeof CHANGE_KINDS)[number];
  also: "signature" | "body" | null;
  id: string;
  old_id: string | null;
  kind: (typeof DEFINITION_KINDS)[number];
  signature: string;
  /** Set when it differs. */
  old_signature: string | null;
}

export interface DiffReport {
  schema_version: typeof SCHEMA_VERSION;
  from: string;
  to: string;
  state: string[];
  page: number;
  totals: Totals;
  files: FileRow[];
  /** Files that are not in `files`, by folder. */
  folders: (Totals & { path: string })[];
  definitions: DefinitionRow[];
  left_behind: (Omit<CallSite, "confidence"> & TaggedExcerpt & { uncertain: boolean })[];
  tests: { file: string; ids: string[]; count: number; uncertain: boolean }[];
  patches: (Patch & { omitted_lines: number })[];
  /** `command` gives the rest, when a path follows it. */
  omitted: Record<"files" | "definitions" | "left_behind" | "tests" | "lines" | "warnings", number> & {
    command: string;
    /** The command for the next page, if there is one. */
    next_page: string | null;
  };
  warnings: string[];
}

export function reportSchema(): v.GenericSchema<DiffReport> {
  const [text, count, texts] = [v.string(), v.number(), v.array(v.string())];
  const list = <T extends v.ObjectEntries>(entries: T): v.ArraySchema<v.StrictObjectSchema<T, undefined>, undefined> =>
    v.array(v.strictObject(entries));
  const lines = { added: count, removed: count };
  return v.strictObject({
    schema_version: v.literal(SCHEMA_VERSION),
    from: text,
    to: text,
    state: texts,
    page: count,
    totals: v.strictObject({ files: count, ...lines }),
    files: list({
      path: text,
      old_path: v.nullable(text),
      status: v.picklist(STATUSES),
      kind: v.picklist(FILE_KINDS),
      ...lines,
      notes: texts,
    }),
    folders: list({ path: text, files: count, ...lines }),
    definitions: list({
      change: v.picklist(CHANGE_KINDS),
      also: v.nullable(v.picklist(["signature", "body"])),
      id: text,
      old_id: v.nullable(text),
      kind: v.picklist(DEFINITION_KINDS),
      signature: text,
      old_signature: v.nullable(text),
    }),
    left_behind: list({
      definition: text,
      reason: v.picklist(SITE_REASONS),
      file: text,
      line: count,
      caller: text,
      uncertain: v.boolean(),
      tag: v.nullable(text),
      text,
      cut: v.optional(v.literal(true)),
    }),
    tests: list({ file: text, ids: texts, count, uncertain: v.boolean() }),
    patches: list({
      file: text,
      hunks: list({
        old_start: count,
        old_lines: count,
        new_start: count,
        new_lines: count,
        symbol: v.nullable(text),
        lines: texts,
      }),
      omitted_lines: count,
    }),
    omitted: v.strictObject({
      files: count,
      definitions: count,
      left_behind: count,
      tests: count,
      lines: count,
      warnings: count,
      command: text,
      next_page: v.nullable(text),
    }),
    warnings: texts,
  });
}
