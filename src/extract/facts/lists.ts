/** The lists that keep the items which they are written with. */
import { opOf, unpack, unpackAs, type Expr } from "../../model/expr.ts";
import type { Call } from "../../model/facts.ts";
import { isName, wordOffsets } from "../../text/words.ts";
import { matchOf, type Extraction } from "./bindings.ts";

/** Each list costs a scan of its scope, so those of a longer one are left open. */
const MAX_SCOPE_CHARACTERS = 20_000;

/** Whether a call starts with a name and only takes items from it: `rows[0].save()`, `rows.forEach((row) => …)`. */
function takesItems({ callee, args = [] }: Call): boolean {
  const method = unpackAs(callee, "member");
  const holder = unpack(method?.of);
  if (holder.op === "item" || holder.op === "at") return opOf(holder.of) === "name";
  return holder.op === "name" && args.length === 1 && opOf(args[0]) === "scope" && isName(method?.name ?? "");
}

function mayHoldObjects(list: Expr | undefined): boolean {
  return unpackAs(list, "list")?.items.some((item) => opOf(item) !== "builtin") ?? false;
}

/** Marks each local list whose name stands nowhere else than where its items are taken. */
export function markFixedLists(extraction: Extraction): void {
  const { text, facts } = extraction;
  const lists = facts.bindings.filter(
    ({ kind, scope, type, value }) => kind === "variable" && scope > 0 && type === undefined && mayHoldObjects(value),
  );
  if (lists.length === 0) return;
  const takings = new Set(facts.calls.filter(takesItems).map(({ at }) => at));
  for (const binding of facts.bindings) {
    const looped = typeof unpackAs(binding.value, "each")?.of === "string";
    if (looped) takings.add(matchOf(extraction, binding)?.one("EACH")?.start ?? -1);
  }
  for (const list of lists) {
    const { start, end } = facts.scopes[list.scope] ?? { start: 0, end: Infinity };
    if (end - start > MAX_SCOPE_CHARACTERS) continue;
    const places = wordOffsets(text.slice(start, end), list.name).map((offset) => start + offset);
    if (places.every((at) => at === list.at || takings.has(at))) list.fixed = true;
  }
}
