/** `kerf outline`: the definitions of files, or the map of a directory. */
import * as v from "valibot";
import { mapSchema, renderMap, type MapData } from "../features/map/map-text.ts";
import { batchEntries, readBatch, renderBatch, type Batch } from "../features/read/batch.ts";
import { isDirectory } from "../host/fs/files.ts";
import { tryLocateAddress } from "../host/fs/addresses.ts";
import { KerfError } from "../model/errors.ts";
import { SCHEMA_VERSION } from "../model/version.ts";
import { budgetOf, printerOf, without, type Budget } from "../text/budget.ts";
import { BUDGET, positional, TEXTS } from "./arguments.ts";
import { defineCommand, type Context } from "./command.ts";

/** The map of the root is for choosing where to look, so it does not use the default budget. */
const ORIENTATION_TOKENS = 1500;

/** One directory gives its map alone. */
type Outlines = MapData | (Batch & { maps?: MapData[] });

function directoryAt(context: Context, address: string): string | undefined {
  try {
    const found = tryLocateAddress(context, address);
    return found && !found.selector && isDirectory(context.root, found.path) ? found.path : undefined;
  } catch (error) {
    if (error instanceof KerfError) return undefined; // The batch meets the same error, and reports it in its place.
    throw error;
  }
}

function render(data: Outlines): string {
  if (!("results" in data)) return renderMap(data);
  return [...(data.maps ?? []).map(renderMap), renderBatch(data)].filter(Boolean).join("\n");
}

async function outlines(context: Context, addresses: readonly string[], tokens: number | undefined): Promise<Outlines> {
  const { root, json } = context;
  const found = addresses.length > 0 ? addresses.map((address) => directoryAt(context, address)) : ["."];
  const isRoot = found.join() === ".";
  const budget = budgetOf(tokens ?? (isRoot ? ORIENTATION_TOKENS : undefined));
  const brief = tokens === undefined && !json;
  const files = addresses.filter((_, index) => found[index] === undefined);
  const directories = [...new Set(found)].filter((directory) => directory !== undefined);
  if (directories.length === 0) return readBatch(context, files, { mode: "outline", budget, json, brief });
  const { mapDirectory } = await import("../features/map/map.ts");
  if (directories[0] && found.length === 1)
    return mapDirectory(root, directories[0], { budget, json, brief: brief && isRoot });
  const data = { schema_version: SCHEMA_VERSION, results: [], maps: new Array<MapData>() } satisfies Outlines;
  const left = (): Budget => without(budget, `${printerOf(json, render)(data)} and a separator`);
  for (const directory of directories) {
    const shares = files.length + directories.length - data.maps.length;
    const { tokens, bytes } = left();
    const share = { tokens: tokens / shares, bytes: bytes / shares };
    data.maps.push(await mapDirectory(root, directory, { budget: share, json }));
  }
  if (files.length === 0) return data;
  const batch = await readBatch(context, files, { mode: "outline", budget: left(), json, errorsInPlace: true });
  return { ...batch, maps: data.maps };
}

export const command = defineCommand({
  help: `A file gives one line per definition, [START-END] signature, with members indented. Read one with
kerf read PATH#NAME. The tag lets kerf write insert beside a symbol. PATH#44-89 or PATH#Class outlines that part alone.
A directory gives a map of its files and definitions, the most depended-on first. With no path, at most 1,500 tokens say
what the project is made of: languages, packages, entrypoints, tests, and then its central definitions.`,
  arguments: { paths: positional("[path...]", TEXTS), budget: BUDGET },
  examples: [
    "kerf outline src/auth.ts src/db.ts",
    "kerf outline src/auth.ts#Auth",
    "kerf outline src --budget 2000",
    "kerf outline  # where to start in unfamiliar code",
  ],
  output: (): v.GenericSchema<Outlines> =>
    v.union([v.object({ ...batchEntries(), maps: v.optional(v.array(mapSchema())) }), mapSchema()]),
  run: ({ paths, budget }, context) => outlines(context, paths, budget),
  render,
});
