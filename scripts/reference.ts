/** Writes the parts of docs/reference.md that come from the command table: each command's flags and JSON shape. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flagsOf, usageOf, type Flag } from "../src/commands/arguments.ts";
import type { CommandInfo } from "../src/commands/command.ts";
import { COMMANDS } from "../src/commands/table.ts";
import { withSection } from "./sections.ts";

/** As much of a valibot schema as describing one takes. */
interface Schema {
  type: string;
  entries?: Record<string, Schema>;
  item?: Schema;
  wrapped?: Schema;
  value?: Schema;
  literal?: unknown;
  options?: readonly unknown[];
  getter?(): Schema;
}

export const REFERENCE = join(import.meta.dir, "../docs/reference.md");
const WIDTH = 110;
/** A longer list of choices is that of the error codes or the encodings, which the page has elsewhere. */
const MAX_CHOICES = 20;
/** A shorter shape is quicker to read again than to look up. */
const MIN_REFERRED_LENGTH = 60;

/** Where a shape stands. `printed` has the path at which each shape was first written out. */
interface Place {
  path: string;
  indent: string;
  printed?: Map<string, string>;
}

function objectShape(entries: Record<string, Schema>, { path, indent, printed }: Place): string {
  // The page says once that every output has a version, and that a key without a type holds a string.
  const keys = Object.entries(entries).filter(([key]) => key !== "schema_version");
  const parts = keys.map(([key, schema]) => {
    const shape = shapeOf(schema, { path: `${path}.${key}`, indent: `${indent}  `, printed });
    return `${key}${/optional/.test(schema.type) ? "?" : ""}${shape === "string" ? "" : `: ${shape}`}`;
  });
  const oneLine = `{ ${parts.join(", ")} }`;
  if (!oneLine.includes("\n") && indent.length + oneLine.length < WIDTH - 12) return oneLine;
  const lines = [""];
  for (const part of parts) {
    const last = lines.at(-1) ?? "";
    if (last === "" || (!(last + part).includes("\n") && indent.length + last.length + part.length < WIDTH))
      lines.push(`${lines.pop()} ${part},`);
    else lines.push(` ${part},`);
  }
  return `{\n${lines.map((line) => `${indent} ${line}\n`).join("")}${indent}}`;
}

function spelledOut(schema: Schema, place: Place): string {
  const { type, entries, item, wrapped, value, options = [] } = schema;
  if (entries) return objectShape(entries, place);
  if (item) return `[${shapeOf(item, { ...place, path: `${place.path}[]` })}]`;
  if (wrapped) return shapeOf(wrapped, place) + (type.startsWith("null") ? " | null" : "");
  if (value) return `{ [key]: ${shapeOf(value, place)} }`;
  if (type === "literal") return JSON.stringify(schema.literal);
  if (type === "picklist")
    return options.length > MAX_CHOICES ? "string" : options.map((option) => JSON.stringify(option)).join(" | ");
  if (type === "union" || type === "variant")
    return options.map((option) => shapeOf(option as Schema, place)).join(" | ");
  return schema.getter ? shapeOf(schema.getter(), place) : type;
}

/** A long shape that was printed before is given as `<its path>`. */
function shapeOf(schema: Schema, place: Place): string {
  if (!place.printed) return spelledOut(schema, place);
  const whole = spelledOut(schema, { path: "", indent: "" });
  const earlier = place.printed.get(whole);
  if (earlier && whole.length >= MIN_REFERRED_LENGTH) return `<${earlier}>`;
  const shape = spelledOut(schema, place);
  place.printed.set(whole, place.path);
  return shape;
}

const quote = (typed: string): string => `\`${typed}\``;

/** The other name of `--budget` stands once, among the conventions. */
function flagSpelling([name, { value, choices, short, alias }]: [string, Flag]): string {
  const long = quote([`--${name}`, choices?.join("|") ?? value].filter(Boolean).join(" "));
  const others = [short && quote(`-${short}`), alias && name !== "budget" && quote(`--${alias}`)].filter(Boolean);
  return others.length > 0 ? `${long} (${others.join(", ")})` : long;
}

/** The flags are only named, since `--help` explains them. */
function synopsis(name: string, summary: string, command: CommandInfo): string {
  const flags = flagsOf(command.arguments).map(flagSpelling);
  const usage = `${quote(`kerf ${usageOf(name, command.arguments)}`)}: ${summary[0]?.toLowerCase()}${summary.slice(1)}.`;
  return flags.length > 0 ? `${usage}\n\nFlags: ${flags.join(", ")}.` : usage;
}

export async function referencePage(): Promise<string> {
  const printed = new Map<string, string>();
  const shapes: string[] = [];
  let page = readFileSync(REFERENCE, "utf8");
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const { command } = await load();
    page = withSection(page, `command:${name}`, synopsis(name, summary, command));
    const shape = shapeOf(command.output() as Schema, { path: name, indent: "", printed });
    if (shape !== "never") shapes.push(`${name} = ${shape}`);
  }
  return withSection(page, "shapes", `\`\`\`text\n${shapes.join("\n\n")}\n\`\`\``);
}

if (import.meta.main) writeFileSync(REFERENCE, await referencePage());
