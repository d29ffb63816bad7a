/** Tells a signature that only gained parameters which a call may leave out, and so breaks no call. */
import type { Facts, Parameter } from "../../model/facts.ts";
import type { Item } from "./pairing.ts";

function parametersOf({ definition: { symbol } }: Item, facts: Facts | undefined): Parameter[] | undefined {
  const index = facts?.outline.definitions.findIndex((each) => each.symbol === symbol);
  const [binding, overload] = facts?.bindings.filter(({ definition }) => definition === index) ?? [];
  const body = binding && !overload ? facts?.scopes[binding.opens ?? -1] : undefined;
  return body && (body.parameters ?? []);
}

/** Whether one text is the other with a single run of characters put in, at a place that `opening` accepts. */
function isOneInsertion(short: string, long: string, opening: (head: string, run: string) => boolean): boolean {
  for (let at = 0; at < short.length && long.startsWith(short.slice(0, at)); at++) {
    const end = long.length - (short.length - at);
    if (end > at && long.endsWith(short.slice(at)) && opening(short.slice(0, at), long.slice(at, end))) return true;
  }
  return false;
}

/** Facts keep too little of a type to compare it, so the text must show that nothing else changed. */
export function onlyGainsOptional(before: Item, after: Item, facts: { before?: Facts; after?: Facts }): boolean {
  const [old, now] = [parametersOf(before, facts.before), parametersOf(after, facts.after)];
  if (!old || !now || now.length <= old.length) return false;
  const tidy = ({ definition }: Item): string => definition.signature.replaceAll(/,?\s*(?=\))|(?<=\()\s+/g, "");
  return (
    old.every(({ name }, index) => name === now[index]?.name) &&
    now.slice(old.length).every(({ optional, rest }) => optional || rest) &&
    isOneInsertion(tidy(before), tidy(after), (head, run) =>
      old.length === 0 ? head.endsWith("(") : run.startsWith(","),
    )
  );
}
