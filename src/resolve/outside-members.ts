/** What a person may call a member of an outside value, which no import names: `cursor.execute`, `JdbcTemplate.query`. */
import { indexIn, unpack, unpackAs, type Expr } from "../model/expr.ts";
import { bareName, type Occurrence } from "../model/occurrences.ts";
import { denotationOf } from "./denotation.ts";
import { viewsOf } from "./hierarchy.ts";
import type { ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { placeAt } from "./values.ts";

/** `db.cursor.execute` for `self.db.cursor().execute`. */
function writtenNames(expr: Expr | undefined, file: ParsedFile): string[] {
  const call = file.calls.get(indexIn(expr, "call"));
  const parts = unpack(call?.callee ?? expr);
  if (parts.op === "name") return [bareName(parts.name)];
  if (parts.op === "through") return writtenNames(parts.of, file);
  return parts.op === "member" ? [...writtenNames(parts.of, file), parts.name] : [];
}

/**
 * The dotted path as it is written, also with its receiver spelt out where that is a variable, as in `c = db.cursor()`,
 * and the member under the name of each outside type of its receiver.
 */
export function outsideMemberNames(r: Resolver, occurrence: Occurrence, file: ParsedFile): string[] {
  const member = unpackAs(occurrence.expr, "member");
  if (!member) return [];
  const { symbols, candidates } = denotationOf(r, occurrence, file);
  if (symbols.length + candidates.length > 0) return [];
  const place = placeAt(file, occurrence.at);
  const types = viewsOf(r, r.value(member.of, place)).flatMap((view) =>
    view.is === "external" && view.args && view.name ? [`${view.name}.${member.name}`] : [],
  );
  const holder = r.reference(member.of, place, "value");
  const speltOut = (holder.is === "declared" ? holder.bindings : []).map((binding) =>
    [...writtenNames(binding.value, binding.file), member.name].join("."),
  );
  return [writtenNames(occurrence.expr, file).join("."), ...speltOut, ...types];
}
