/** What a file must have before a framework's rule can match in it, so that files can be chosen without being parsed. */
import type { RuleNeed } from "../../languages/registry.ts";
import { onChannel } from "../../model/frameworks.ts";
import type { RuleSpec } from "./schema.ts";

/** A guard that names a router mounts it too. */
export function needsOf(rules: readonly RuleSpec[]): RuleNeed[] {
  const needs = rules.flatMap(({ files, metadata: { fact, kind = fact, needs = "", fields, set } }): RuleNeed[] => {
    if (fact !== "route" && fact !== "request" && fact !== "hop") return [];
    // What is put into a holder, and the calls of one, are found by the holder's name.
    if (kind === "call" || (kind === "callee" && ("HOLDER" in fields || "HOLDER" in set))) return [];
    return [{ kind: "ROUTER" in fields ? "mount" : onChannel(kind, set.CHANNEL), needs, files }];
  });
  return [...new Map(needs.map((need) => [JSON.stringify(need), need])).values()];
}
