/** Reads the JSON form of write input. An unknown key is an error, as a misspelt one would silently change the edit. */
import { resolve } from "node:path";
import * as v from "valibot";
import { realLocation } from "../../host/fs/workspace.ts";
import { formatPath, parseSelector } from "../../model/address.ts";
import type { KerfError } from "../../model/errors.ts";
import { invalidEdit, type EditTarget, type FileEdits, type Operation, type RefactorRequest } from "./operations.ts";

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
  v.strictObject({
    op: v.literal("replace_all"),
    old: v.string(),
    new: v.string(),
    word: v.optional(v.boolean(), false),
    at: v.optional(at),
  }),
]);

const refactoringSchema = v.variant("op", [
  v.strictObject({
    op: v.literal("move"),
    sources: v.pipe(v.array(v.string()), v.nonEmpty()),
    destination: v.string(),
  }),
  v.strictObject({
    op: v.literal("rewrite"),
    pattern: v.string(),
    replacement: v.string(),
    paths: v.optional(v.array(v.string()), []),
  }),
  v.strictObject({
    op: v.literal("rename"),
    address: v.string(),
    name: v.string(),
    also: v.optional(v.union([v.string(), v.array(v.string())]), []),
    sure_only: v.optional(v.boolean(), false),
    text: v.optional(v.boolean(), false),
  }),
]);

const fileSchema = v.strictObject({
  path: v.string(),
  tag: v.nullish(v.string('expected a string; a tag such as "0071" needs its quotes')),
  ops: v.pipe(v.array(operationSchema), v.nonEmpty("expected at least one operation")),
});

const partSchema = v.lazy((input) => (v.is(v.looseObject({ op: v.string() }), input) ? refactoringSchema : fileSchema));

function lines(start: number, end = start): EditTarget {
  return { kind: "lines", range: { start, end } };
}

function block(place: string | number): EditTarget {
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
    case "replace_all": {
      const within = given.at === undefined ? undefined : block(given.at);
      return { kind: "replace-all", old: given.old, new: given.new, word: given.word, within };
    }
    default:
      return { kind: given.op, body };
  }
}

function partOf(given: v.InferOutput<typeof partSchema>): FileEdits | RefactorRequest {
  if ("ops" in given) return { path: given.path, tag: given.tag ?? undefined, operations: given.ops.map(operationOf) };
  if (given.op === "rename") {
    const { address, name, also, sure_only: sureOnly, text } = given;
    return { kind: "rename", address, name, also: [also].flat(), sureOnly, text };
  }
  const { op: kind, ...rest } = given;
  return { kind, ...rest } as RefactorRequest;
}

/** The keys that the object with an unknown one does take. */
function keysBeside(holder: unknown): string[] {
  if (!v.is(v.looseObject({ op: v.string() }), holder)) return Object.keys(fileSchema.entries);
  const options = [...operationSchema.options, ...refactoringSchema.options];
  return Object.keys(options.find(({ entries }) => v.is(entries.op, holder.op))?.entries ?? {});
}

function errorOf({ path, expected, input, message }: v.BaseIssue<unknown>): KerfError {
  const place = `edits${(path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("")}`;
  if (expected !== "never") return invalidEdit(input === undefined ? `${place} is missing` : `${place}: ${message}`);
  return invalidEdit(
    `${place} is not a known key`,
    `Leave it out; the keys here are ${keysBeside(path?.at(-1)?.input).join(", ")}`,
  );
}

/** A `cwd` that is the root says nothing new. Passing over any other key could write what, or where, nobody meant. */
function unwrapped(data: unknown, root: string): unknown {
  if (!v.is(v.looseObject({ edits: v.nonOptional(v.unknown()) }), data)) return data;
  const { edits, cwd = root, ...others } = data;
  if (typeof cwd !== "string" || realLocation(resolve(root, cwd)) !== root) {
    throw invalidEdit(
      `"cwd" is not the root, ${formatPath(root)}`,
      "Choose the root with --root DIR, or leave the key out",
    );
  }
  const [other] = Object.keys(others);
  if (other === undefined) return edits;
  throw invalidEdit(
    `${JSON.stringify(other)} is not a known key beside "edits"`,
    "Leave it out; options are flags, such as --dry-run for a diff",
  );
}

/** Takes the list of files and refactorings, one of them alone, or either under `edits`. */
export function parseJsonForm(data: unknown, root: string): (FileEdits | RefactorRequest)[] {
  const bare = unwrapped(data, root);
  const parsed = v.safeParse(v.array(partSchema), Array.isArray(bare) ? bare : [bare], { abortEarly: true });
  if (!parsed.success) throw errorOf(parsed.issues[0]);
  return parsed.output.map(partOf);
}
