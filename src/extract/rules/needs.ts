/** What a file must have before a framework's rule can match in it, so that files can be chosen without being parsed. */
import type { RuleNeed } from "../../languages/registry.ts";
import { onChannel } from "../../model/frameworks.ts";
import { metavariablesOf } from "./matcher.ts";
import type { RuleSpec } from "./schema.ts";

/** By a path, by text or by a metavariable. */
function fills({ rule, utils, metadata: { fields, set } }: RuleSpec, slot: string): boolean {
  return slot in fields || slot in set || metavariablesOf(rule, utils).includes(slot);
}

/** A guard that names a router mounts it too. */
export function needsOf(rules: readonly RuleSpec[]): RuleNeed[] {
  const needs = rules.flatMap((spec): RuleNeed[] => {
    const { fact, kind = fact, needs = "", set } = spec.metadata;
    if (fact !== "route" && fact !== "request" && fact !== "hop") return [];
    // What is put into a holder, and the calls of one, are found by the holder's name.
    if (kind === "call" || (kind === "callee" && fills(spec, "HOLDER"))) return [];
    const mounts = kind === "guard" && fills(spec, "ROUTER");
    return [{ kind: mounts ? "mount" : onChannel(kind, set.CHANNEL), needs, files: spec.files }];
  });
  return [...new Map(needs.map((need) => [JSON.stringify(need), need])).values()];
}
