/** Checks what a project's own rules need beyond their shape: a language with a grammar, a sane size, whole patterns. */
import type { RuleFile } from "../../host/fs/project-rules.ts";
import { language, languageIndex, ownValue } from "../../languages/registry.ts";
import { invalidRule, parseRuleFile } from "./files.ts";
import type { RuleSpec } from "./schema.ts";

/** YAML aliases can make a short rule endless. */
const MAX_PARTS = 10_000;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;

/** As in ast-grep, case does not matter and an extension will do. */
function languageNamed({ language: written, origin }: RuleSpec): string {
  const { graph, extensions } = languageIndex();
  const word = written.toLowerCase();
  const name = Object.hasOwn(graph, word) ? word : ownValue(extensions, word);
  if (name !== undefined && language(name).grammar) return name;
  const choices = Object.keys(graph).filter((other) => language(other).grammar);
  throw invalidRule(
    origin,
    `rules cannot be in the language ${JSON.stringify(written)}; use one of ${choices.join(", ")}`,
  );
}

/** ast-grep accepts a pattern with a bracket missing, and then matches nothing or the wrong thing. */
function isBalanced(pattern: string): boolean {
  const code = pattern.replace(QUOTED, "");
  return ["()", "[]", "{}"].every(([open = "", close = ""]) => code.split(open).length === code.split(close).length);
}

function checkParts({ rule, utils, constraints, origin }: RuleSpec): void {
  const parts: [string, unknown][] = Object.entries({ rule, utils, constraints });
  for (const [key, value] of parts) {
    if (parts.length > MAX_PARTS) throw invalidRule(origin, `this rule has over ${MAX_PARTS} parts, or holds itself`);
    if (typeof value === "object" && value !== null) for (const part of Object.entries(value)) parts.push(part);
    else if (key === "pattern" && typeof value === "string" && !isBalanced(value))
      throw invalidRule(origin, `the brackets of the pattern ${JSON.stringify(value)} do not balance`);
  }
}

export function parseProjectRules(files: readonly RuleFile[]): RuleSpec[] {
  return files
    .flatMap(({ path, text }) => parseRuleFile(path, text))
    .map((rule) => {
      checkParts(rule);
      return { ...rule, language: languageNamed(rule), native: true };
    });
}
