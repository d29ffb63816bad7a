/** Adds keys to one table of a TOML file as a marked block. The parser judges each try, so the file stays valid. */
import { brokenConfig, type Editor, type PieceFile } from "./piece.ts";
import { blockText, hasBlock, markedBlock } from "./text-edits.ts";

type Table = Record<string, unknown>;

function parse(text: string): Table | SyntaxError {
  try {
    return { ...Bun.TOML.parse(text) };
  } catch (error) {
    if (error instanceof SyntaxError) return error;
    throw error;
  }
}

/** The keys of one table; none when the document is not valid. */
function keysOf(document: Table | SyntaxError, table: string): string[] {
  if (document instanceof SyntaxError) return [];
  return Object.keys(Object(table.split(".").reduce<unknown>((here, key) => Reflect.get(Object(here), key), document)));
}

/** Nothing is added when the table has one of these keys already. */
export function tomlKeys(table: string, values: Readonly<Table>): Editor {
  const comment = (label: string): string => `# kerf:${label} ${table}`;
  const keys = Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  const body = keys.join("");
  const appended = markedBlock(`[${table}]\n${body}`, comment);
  const isSet = (document: Table | SyntaxError): boolean => keysOf(document, table).some((key) => key in values);
  const header = new RegExp(`^[ \\t]*\\[${RegExp.escape(table)}\\].*(?:\\r?\\n)`, "m");
  const underHeader = (text: string, { eol }: PieceFile): string =>
    text.replace(header, (line) => line + blockText(body, comment, eol) + eol);
  return {
    add(text, file) {
      const before = parse(text);
      if (before instanceof SyntaxError) throw brokenConfig(file, `is not valid TOML (${before.message})`);
      if (hasBlock(text, comment, file) || isSet(before)) return text;
      const after = [appended.add(text, file), underHeader(text, file)].find((tried) => isSet(parse(tried)));
      if (after === undefined) file.leave(`add ${keys.map((key) => key.trim()).join(", ")} to ${table} yourself`);
      return after ?? text;
    },
    remove(text, file) {
      const after = appended.remove(text, file);
      // A harness that saves its settings may put new ones inside the block, or below it under kerf's header.
      const ours = [`[${table}]\n${body}`, body].some((inner) => text.includes(blockText(inner, comment, file.eol)));
      const remaining = keysOf(parse(after), table);
      const keepsTheirs = keysOf(parse(text), table).every((key) => key in values || remaining.includes(key));
      if (after === text || (ours && keepsTheirs)) return after;
      file.leave(`${table} has your edits, so take it out yourself`);
      return text;
    },
  };
}
