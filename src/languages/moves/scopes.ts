/** Asks a file's facts what a bare name means. */
import { innermost, type BindingFact, type Facts } from "../../model/facts.ts";
import type { MoveProject } from "./move.ts";

export async function factsOf({ graph }: MoveProject, path: string): Promise<Facts | undefined> {
  return (await graph.facts([path])).get(path);
}

/**
 * The bindings of a name in the nearest scope around an offset that has any. A type's members are in scope only in its
 * own body, and an object's keys nowhere.
 */
export function bindingsAt(
  { scopes, bindings }: Pick<Facts, "scopes" | "bindings">,
  name: string,
  at: number,
): BindingFact[] {
  const named = bindings.filter((binding) => binding.name === name);
  const first = innermost(scopes, at);
  for (let scope = first; scope >= 0 && named.length > 0; scope = scopes[scope]?.parent ?? -1) {
    const kind = scopes[scope]?.kind;
    const hidesMembers = kind === "object" || (kind === "type" && scope !== first);
    const found = named.filter(
      (binding) => binding.scope === scope && (!hidesMembers || binding.kind === "type_parameter"),
    );
    if (found.length > 0) return found;
  }
  return [];
}
