/** Tells a variable from a call, in a language that writes both as a bare name. */
import { innermost } from "../../model/facts.ts";
import type { Matching } from "../rules/rule-set.ts";
import type { Match } from "../rules/rule.ts";
import { patternNames } from "./patterns.ts";
import type { Structure } from "./structure.ts";

/** For each scope, where each of its variables is first named. */
function variablesOf({ declarations, openers }: Structure, matching: Matching): Map<string, number>[] {
  const variables: Map<string, number>[] = [];
  const add = (scope: number, name: string, at: number): void =>
    void (variables[scope] ??= new Map()).getOrInsert(name, at);
  for (const [scope, opener] of openers.entries()) {
    const patterns = opener?.all("PARAMS").flatMap((node) => matching.first("param", node)?.all("NAME") ?? []) ?? [];
    for (const { name } of patterns.flatMap((node) => patternNames(matching, node))) add(scope, name, 0);
  }
  for (const { kind, scope, name, node } of declarations) {
    if (kind === "variable" || kind === "field") add(scope, name, node.start);
  }
  return variables;
}

/** A variable holds from where it is first named, and in the scopes inside its own that are not `sealed`. */
export function withoutVariables(calls: Match[], structure: Structure, matching: Matching): Match[] {
  if (!calls.some((call) => call.has("unless-variable"))) return calls;
  const { scopes, openers } = structure;
  const variables = variablesOf(structure, matching);
  const isVariable = ({ node }: Match): boolean => {
    for (let scope = innermost(scopes, node.start); scope >= 0; scope = scopes[scope]?.parent ?? -1) {
      if ((variables[scope]?.get(node.text) ?? Infinity) <= node.start) return true;
      if (openers[scope]?.has("sealed")) break;
    }
    return false;
  };
  return calls.filter((call) => !(call.has("unless-variable") && isVariable(call)));
}
