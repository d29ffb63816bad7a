/** Reads a YAML file of rules. Every complaint names the file and the line. */
import * as v from "valibot";
import { scanYaml } from "../../languages/formats/yaml.ts";
import { KerfError } from "../../model/errors.ts";
import { ruleSchema, type RuleSpec } from "./schema.ts";

export function invalidRule(origin: string, problem: string): KerfError {
  return new KerfError("invalid_rule", `${origin}: ${problem}`, {
    hint: "Fix or remove that rule; docs/rules.md describes the format",
  });
}

function parseDocument(path: string, lines: readonly string[], firstLine: number): RuleSpec | undefined {
  const lineOf = (index: number): string => `${path}:${firstLine + index}`;
  const start = lines.findIndex((line) => /^[^#]/.test(line.trim()));
  if (start < 0) return undefined;
  let data: unknown;
  try {
    data = Bun.YAML.parse(lines.join("\n"));
  } catch (error) {
    const text = lines.join("\n");
    const [offset] = scanYaml(text).errors;
    const line = offset === undefined ? start : text.slice(0, offset).split("\n").length - 1;
    throw invalidRule(lineOf(line), `this rule is not valid YAML (${error instanceof Error ? error.message : ""})`);
  }
  const parsed = v.safeParse(ruleSchema, data);
  if (parsed.success) return { ...parsed.output, origin: lineOf(start) };
  const [issue] = parsed.issues;
  const keys = issue.path?.map(({ key }) => String(key)) ?? [];
  let at = start;
  for (const key of keys)
    at = Math.max(
      at,
      lines.findIndex((line, index) => index >= at && line.includes(`${key}:`)),
    );
  throw invalidRule(
    lineOf(at),
    `${keys.join(".") || "rule"}: ${issue.input === undefined ? "missing" : issue.message}`,
  );
}

export function parseRuleFile(path: string, text: string): RuleSpec[] {
  const lines = [...text.split("\n"), "---"];
  const rules: RuleSpec[] = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    if (!/^---(\s|$)/.test(line)) continue;
    const rule = parseDocument(path, lines.slice(start, index), start + 1);
    if (rule) rules.push(rule);
    start = index + 1;
  }
  return rules;
}
