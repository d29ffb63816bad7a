/** The data that `kerf deps` gives. */
import * as v from "valibot";
import type { TaggedExcerpt } from "../../edit/shown-lines.ts";
import { CONFIDENCES, EDGE_KINDS, type EdgeKind } from "../../model/graph.ts";
import { DEFINITION_KINDS } from "../../model/outline.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";

/** `external` is proven to leave the project; `unresolved` could not be bound. */
export const BINDINGS = ["sure", "uncertain", "unresolved", "external"] as const;

export interface DepsSite {
  source: string;
  target: string;
  /** As it stands at the site. */
  name: string;
  confidence: (typeof CONFIDENCES)[number];
  file: string;
  line: number;
  /** Incoming sites have their lines, and the tag to edit them under. */
  text?: string;
  cut?: true;
  tag?: string | null;
}

export function isShown(site: DepsSite): site is DepsSite & TaggedExcerpt {
  return site.text !== undefined;
}

/** Edges that are alike in all these ways, and so share a heading. */
export interface Relation {
  direction: "outgoing" | "incoming";
  kind: EdgeKind;
  binding: (typeof BINDINGS)[number];
  test: boolean;
  distance: number;
  count: number;
  sites: DepsSite[];
}

export interface DepsData {
  schema_version: typeof SCHEMA_VERSION;
  id: string;
  kind: "file" | (typeof DEFINITION_KINDS)[number];
  name: string;
  start_line: number;
  end_line: number;
  entrypoint: "declared" | "export" | null;
  /** The routes that it handles, as `POST /users/:id`. */
  routes: string[];
  depth: number;
  relations: Relation[];
  incoming_count: number;
  /** For a function with nothing incoming, why it may run all the same. */
  unseen_caller: string | null;
  same_name_unresolved: { count: number; external_count: number; sites: { file: string; line: number }[] };
  tests: { id: string; uncertain: boolean }[];
  test_count: number;
  entrypoints: { id: string; kind: "declared" | "export"; uncertain: boolean }[];
  entrypoint_count: number;
  unexplored_callers: number;
  files_not_analysed: number;
  warnings: string[];
  /** Sites and warnings that the budget left out. */
  omitted_count: number;
}

export function depsSchema(): v.GenericSchema<DepsData> {
  const [id, count, flag] = [v.string(), v.number(), v.boolean()];
  const entryKind = v.picklist(["declared", "export"]);
  const place = { file: v.string(), line: count };
  const site = {
    source: id,
    target: id,
    name: v.string(),
    confidence: v.picklist(CONFIDENCES),
    ...place,
    text: v.optional(v.string()),
    cut: v.optional(v.literal(true)),
    tag: v.optional(v.nullable(v.string())),
  };
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    id,
    kind: v.picklist(["file", ...DEFINITION_KINDS]),
    name: v.string(),
    start_line: count,
    end_line: count,
    entrypoint: v.nullable(entryKind),
    routes: v.array(v.string()),
    depth: count,
    relations: v.array(
      v.object({
        direction: v.picklist(["outgoing", "incoming"]),
        kind: v.picklist(EDGE_KINDS),
        binding: v.picklist(BINDINGS),
        test: flag,
        distance: count,
        count,
        sites: v.array(v.object(site)),
      }),
    ),
    incoming_count: count,
    unseen_caller: v.nullable(v.string()),
    same_name_unresolved: v.object({ count, external_count: count, sites: v.array(v.object(place)) }),
    tests: v.array(v.object({ id, uncertain: flag })),
    test_count: count,
    entrypoints: v.array(v.object({ id, kind: entryKind, uncertain: flag })),
    entrypoint_count: count,
    unexplored_callers: count,
    files_not_analysed: count,
    warnings: v.array(v.string()),
    omitted_count: count,
  });
}
