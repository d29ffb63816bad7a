/** Writes the part of docs/reference.md that comes from the command table: each command's flags and JSON shape. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flagHelp, flagsOf, usageOf, type Flag } from "../src/commands/arguments.ts";
import type { CommandInfo } from "../src/commands/command.ts";
import { COMMANDS } from "../src/commands/table.ts";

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
const MARK = "<!-- Everything below is written by `npm run docs`. -->";
const WIDTH = 110;
/** A longer list of choices is that of the error codes, which have a table of their own. */
const MAX_CHOICES = 20;

function objectShape(entries: Record<string, Schema>, indent: string): string {
  const parts = Object.entries(entries).map(
    ([key, schema]) => `${key}${/optional/.test(schema.type) ? "?" : ""}: ${shapeOf(schema, `${indent}  `)}`,
  );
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

function shapeOf(schema: Schema, indent: string): string {
  const { type, entries, item, wrapped, value, options = [] } = schema;
  if (entries) return objectShape(entries, indent);
  if (item) return `[${shapeOf(item, indent)}]`;
  if (wrapped) return shapeOf(wrapped, indent) + (type.startsWith("null") ? " | null" : "");
  if (value) return `{ [key]: ${shapeOf(value, indent)} }`;
  if (type === "literal") return JSON.stringify(schema.literal);
  if (type === "picklist")
    return options.length > MAX_CHOICES ? "code" : options.map((option) => JSON.stringify(option)).join(" | ");
  if (type === "union" || type === "variant")
    return options.map((option) => shapeOf(option as Schema, indent)).join(" | ");
  return schema.getter ? shapeOf(schema.getter(), indent) : type;
}

function flagRow([name, flag]: [string, Flag]): string {
  const quote = (typed: string): string => `\`${typed}\``;
  const long = quote(`--${name}${flag.value ? ` ${flag.value}` : ""}`);
  const cells = [flag.short ? `${quote(`-${flag.short}`)}, ${long}` : long, flagHelp(flag, quote)];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

function section(name: string, summary: string, command: CommandInfo): string {
  const rows = flagsOf(command.arguments).map(flagRow);
  const shape = shapeOf(command.output() as Schema, "");
  return [
    `### ${name}`,
    `\`kerf ${usageOf(name, command.arguments)}\`: ${summary[0]?.toLowerCase()}${summary.slice(1)}.`,
    ...(rows.length > 0 ? [["| Flag | Meaning |", "| --- | --- |", ...rows].join("\n")] : []),
    ...(shape === "never" ? [] : [`\`\`\`text\n${shape}\n\`\`\``]),
  ].join("\n\n");
}

export async function referencePage(): Promise<string> {
  const sections = await Promise.all(
    Object.entries(COMMANDS).map(async ([name, { summary, load }]) => section(name, summary, (await load()).command)),
  );
  return `${readFileSync(REFERENCE, "utf8").split(MARK)[0]}${MARK}\n\n${sections.join("\n\n")}\n`;
}

if (import.meta.main) writeFileSync(REFERENCE, await referencePage());
