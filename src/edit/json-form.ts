/** Reads the JSON form of write input. An unknown key is an error, as a misspelt one would silently change the edit. */
import * as v from "valibot";
import { parseSelector } from "../core/address.ts";
import { invalidEdit, type FileEdits, type Operation, type Target } from "./operations.ts";

const line = v.pipe(v.union([v.number(), v.pipe(v.string(), v.digits(), v.transform(Number))]), v.safeInteger());
const content = v.string();
const at = v.union([v.pipe(v.string(), v.nonEmpty()), line]);

const operationSchema = v.variant("op", [
  v.strictObject({ op: v.literal("replace"), start: line, end: v.optional(line), content }),
  v.strictObject({ op: v.literal("delete"), start: line, end: v.optional(line) }),
  v.strictObject({ op: v.picklist(["insert_before", "insert_after"]), line, content }),
  v.strictObject({ op: v.picklist(["prepend", "append", "create"]), content }),
  v.strictObject({ op: v.picklist(["replace_block", "insert_after_block"]), at, content }),
  v.strictObject({ op: v.literal("delete_block"), at }),
  v.strictObject({ op: v.literal("delete_file") }),
  v.strictObject({ op: v.literal("move_file"), dest: v.string() }),
  v.strictObject({ op: v.literal("replace_text"), old: v.string(), new: v.string() }),
]);

const filesSchema = v.array(
  v.strictObject({
    path: v.string(),
    tag: v.nullish(v.string('expected a string; a tag such as "0071" needs its quotes')),
    ops: v.pipe(v.array(operationSchema), v.nonEmpty("expected at least one operation")),
  }),
);

function lines(start: number, end = start): Target {
  return { kind: "lines", range: { start, end } };
}

function block(place: string | number): Target {
  const selector = parseSelector(String(place).replace(/^#/, ""));
  if (selector.kind === "symbol") return { kind: "symbol", text: selector.text };
  return selector.range.start === selector.range.end ? { kind: "block", line: selector.range.start } : selector;
}

function operationOf(given: v.InferOutput<typeof operationSchema>): Operation {
  const body = "content" in given ? given.content : "";
  switch (given.op) {
    case "replace":
    case "delete":
      return { kind: "replace", target: lines(given.start, given.end), body };
    case "insert_before":
      return { kind: "insert-before", target: lines(given.line), body };
    case "insert_after":
      return { kind: "insert-after", target: lines(given.line), body };
    case "replace_block":
    case "delete_block":
      return { kind: "replace", target: block(given.at), body };
    case "insert_after_block":
      return { kind: "insert-after", target: block(given.at), body };
    case "delete_file":
      return { kind: "delete-file" };
    case "move_file":
      return { kind: "move", destination: given.dest };
    case "replace_text":
      return { kind: "replace-text", old: given.old, new: given.new };
    default:
      return { kind: given.op, body };
  }
}

function problemOf(issue: v.BaseIssue<unknown>): string {
  const place = (issue.path ?? [])
    .map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("");
  if (issue.expected === "never") return `edits${place} is not a key of this operation or file`;
  return issue.input === undefined ? `edits${place} is missing` : `edits${place}: ${issue.message}`;
}

/** Takes the list of files, one file alone, or either under `edits`. */
export function parseJsonForm(data: unknown): FileEdits[] {
  const bare = v.is(v.strictObject({ edits: v.unknown() }), data) ? data.edits : data;
  const parsed = v.safeParse(filesSchema, Array.isArray(bare) ? bare : [bare], { abortEarly: true });
  if (!parsed.success) throw invalidEdit(problemOf(parsed.issues[0]));
  return parsed.output.map(({ path, tag, ops }) => ({ path, tag: tag ?? undefined, operations: ops.map(operationOf) }));
}
