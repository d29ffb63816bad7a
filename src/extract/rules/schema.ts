/** The shape of a rule: an ordinary ast-grep rule, with what it means to kerf under `metadata`. */
import * as v from "valibot";
import { SCOPE_KINDS } from "../../model/facts.ts";
import { HOP_KINDS, ROUTE_KINDS } from "../../model/frameworks.ts";
import { DEFINITION_KINDS } from "../../model/outline.ts";

const KINDS: Readonly<Record<string, readonly string[]>> = {
  def: [...DEFINITION_KINDS, "type_parameter"],
  scope: SCOPE_KINDS,
  route: ROUTE_KINDS,
  hop: HOP_KINDS,
  expr: "name member call new self super selftype module builtin instance typeof keyof indexed conditional infer item each method through union intersection arithmetic tuple list function named spread same quoted unknown".split(
    " ",
  ),
  outer: ["file", "enclosing"],
  pattern: ["tuple", "object", "key", "member", "same", "opaque", "ignore"],
  narrowing: ["test", "not", "and", "or", "same", "branch", "assertion", "exit"],
  occurrence: ["name", "member", "write", "type", "value", "quoted", "prose", "possible", "other"],
};

const FACTS = [
  "def",
  "scope",
  "outer",
  "param",
  "pattern",
  "expr",
  "import",
  "export",
  "package",
  "base",
  "return",
  "expected",
  "narrowing",
  "condition",
  "use",
  "occurrence",
  "entry",
  "test",
  "route",
  "request",
  "hop",
  "accessor",
  "comment",
  "decorator",
  "noise",
] as const;
export type Fact = (typeof FACTS)[number];

const FLAGS = [
  "hidden",
  "outlined",
  "unbound",
  "exported",
  "hoisted",
  "member",
  "throughout",
  "recursive",
  "onward",
  "assigns",
  "narrows",
  "negated",
  "static",
  "constructs",
  "getter",
  "signature",
  "clause",
  "prototype",
  "abstract",
  "virtual",
  "extension",
  "reuses",
  "callable",
  "unscoped",
  "private",
  "macro",
  "explicit",
  "qualified",
  "indirect",
  "keyed",
  "doubtful",
  "partial",
  "transparent",
  "entry",
  "test",
  "own-self",
  "receiver",
  "optional",
  "rest",
  "collected",
  "wildcard",
  "own-name",
  "root",
  "mixin",
  "overriding",
  "sealed",
  "unless-variable",
  "written",
  "or-name",
  "shorthand",
  "beside",
  "keep",
  "trailing",
  "called",
] as const;
export type RuleFlag = (typeof FLAGS)[number];

export interface RulePattern {
  kind?: string;
  regex?: string;
  pattern?: unknown;
  matches?: string;
  all?: RulePattern[];
  any?: RulePattern[];
  not?: RulePattern;
  has?: RuleRelation;
  inside?: RuleRelation;
  follows?: RuleRelation;
  precedes?: RuleRelation;
  nthChild?: unknown;
  range?: unknown;
}

export interface RuleRelation extends RulePattern {
  field?: string;
  stopBy?: "neighbor" | "end" | RulePattern;
}

/** ast-grep checks the inside of a matcher when it first runs. */
const matcher = v.custom<RulePattern>((value) => typeof value === "object" && value !== null, "expected a mapping");
const slots = v.optional(
  v.record(v.pipe(v.string(), v.regex(/^[A-Z_]+$/)), v.pipe(v.union([v.string(), v.number()]), v.transform(String))),
  {},
);

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

export const ruleSchema = v.object({
  id: v.string(),
  language: v.string(),
  rule: matcher,
  utils: v.optional(v.record(v.string(), matcher)),
  constraints: v.optional(v.record(v.string(), matcher)),
  /** For an entry, a test or a route: the globs, one of which the file's path must match. */
  files: v.optional(v.array(v.string())),
  metadata: v.pipe(
    v.strictObject({
      fact: v.picklist(FACTS),
      kind: v.optional(v.string()),
      /** Slots filled by a path from the matched node. */
      fields: slots,
      /** Slots filled by text, in which `{SLOT}`, `{SLOT:upper}` and the like stand for another slot's text. */
      set: slots,
      /** For a slot that is read as text, a pattern: only its first match counts. */
      cut: v.optional(v.record(v.string(), v.pipe(v.string(), v.check(compiles, "expected a regular expression")))),
      /** States the fact once for each node on this path. Paths then start there, or at the match with a leading `/`. */
      each: v.optional(v.string()),
      flags: v.optional(v.array(v.picklist(FLAGS)), []),
      /** For an expression: applies only where a type, or only where a value, is read. */
      where: v.optional(v.picklist(["type", "value"])),
      /** Applies only in files whose text matches this. */
      needs: v.optional(v.pipe(v.string(), v.check(compiles, "expected a regular expression"))),
    }),
    v.check(
      ({ fact, kind }) => KINDS[fact]?.includes(kind ?? "") ?? kind === undefined,
      ({ input }) => `the kind of a ${input.fact} rule must be ${KINDS[input.fact]?.join(", ") ?? "left out"}`,
    ),
  ),
});

export type RuleSpec = v.InferOutput<typeof ruleSchema> & {
  /** `file:line`, for errors. */
  origin: string;
  /** Leaves all matching to ast-grep, which also checks the rule. */
  native?: boolean;
};
