/** Modules that are named by where the name stands: the one around it, and that one's parent. */
import type { Resolver } from "./context.ts";
import { valueOfTarget } from "./modules.ts";
import { parentOf, type Body } from "./unit.ts";
import type { Value } from "./values.ts";

function moduleAround(body: Body): Value {
  const parent = parentOf(body);
  if (!parent) return { is: "module", unit: body.unit };
  return body.kind === "namespace" ? { is: "type", body } : moduleAround(parent);
}

/** Gives `undefined` for a name that is not one of the language's words for them. */
export function relativeModule(r: Resolver, name: string, from: Body): Value | undefined {
  const { unit } = from;
  const { ownModule, parentModule } = unit.language.traits;
  if (name !== ownModule && name !== parentModule) return undefined;
  const own = moduleAround(from);
  if (name === ownModule) return own;
  const outer = own.is === "type" ? parentOf(own.body) : undefined;
  return outer ? moduleAround(outer) : valueOfTarget(r, unit.modules.parent?.(unit.path), unit, name);
}
