/** Tells the two forms of write input apart, and holds both to the limits. */
import { KerfError } from "../../model/errors.ts";
import { invalidEdit, type FileEdits, type RefactorRequest, type WriteInput } from "./operations.ts";
import { parseTextForm } from "./text-form.ts";

const MAX_FILES = 2000;
const MAX_OPERATIONS = 10_000;
/** A `[path#TAG]` line that lacks its `@@` is a slip in the text form, not JSON. */
const STARTS_AS_JSON = /^\s*(\{|\[(?!.+#[0-9a-f]{4,}\]\s*\n@@ ))/i;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidEdit(
      `the edits start like JSON but are not (${error instanceof Error ? error.message : error})`,
      'Fix the JSON, or use the text form, whose first line is "@@ [path#TAG]"',
    );
  }
}

async function parseEither(input: string | object, root: string): Promise<(FileEdits | RefactorRequest)[]> {
  if (typeof input === "string" && !STARTS_AS_JSON.test(input)) return parseTextForm(input.replace(/^\ufeff/, ""));
  return (await import("./json-form.ts")).parseJsonForm(
    typeof input === "string" ? parseJson(input.trim()) : input,
    root,
  );
}

/** A `replace-all` without a tag is a refactoring. */
function separated(part: FileEdits | RefactorRequest): (FileEdits | RefactorRequest)[] {
  if ("kind" in part || part.tag !== undefined) return [part];
  const { path, operations } = part;
  const others = operations.filter(({ kind }) => kind !== "replace-all");
  return [
    ...(others.length > 0 ? [{ ...part, operations: others }] : []),
    ...operations.flatMap((operation) => (operation.kind === "replace-all" ? [{ ...operation, path }] : [])),
  ];
}

export async function parseEdits(input: string | object, root: string): Promise<WriteInput> {
  const parts = (await parseEither(input, root)).flatMap(separated);
  const files = parts.filter((part) => "operations" in part);
  const refactorings = parts.filter((part) => "kind" in part);
  if (parts.length === 0) throw invalidEdit("no edits were given", "Give them as one argument or on standard input");
  const operations = files.reduce((sum, file) => sum + file.operations.length, refactorings.length);
  if (new Set(files.map(({ path }) => path)).size > MAX_FILES || operations > MAX_OPERATIONS) {
    throw new KerfError("limit_exceeded", `one write takes ${MAX_FILES} files and ${MAX_OPERATIONS} operations`, {
      hint: "Split it into several writes",
    });
  }
  return { files, refactorings };
}
