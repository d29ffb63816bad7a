/** Which types are subtypes of which, and so which methods may run in place of another. */
import type { Resolver } from "./context.ts";
import { arity } from "./declarations.ts";
import { ancestorsOf, containerOf, inherits, ownMembers, sameType } from "./hierarchy.ts";
import { overrides, projectMember } from "./members.ts";
import { declOf, homeOf, type Body, type Decl } from "./unit.ts";

interface Namesake {
  decl: Decl;
  container: Body;
}

/** Up to so many, trying each costs less than indexing them. */
const FEW_NAMESAKES = 32;

function isStructural(body: Body): boolean {
  return body.unit.language.traits.structural && declOf(body)?.kind === "interface";
}

function methodsOf(r: Resolver, body: Body): Decl[] {
  return ancestorsOf(r, { is: "instance", body }).flatMap((ancestor) =>
    ancestor.is === "instance"
      ? ancestor.body.unit.membersOf(ancestor.body.index).filter(({ kind }) => kind === "method")
      : [],
  );
}

/** Whether a type has all of an interface's methods, in a language where that is all it takes. */
export function satisfies(r: Resolver, body: Body, wanted: Body): boolean {
  if (!isStructural(wanted) || isStructural(body)) return false;
  const methods = methodsOf(r, wanted);
  const self = { is: "instance", body } as const;
  return (
    methods.length > 0 &&
    methods.every((method) => {
      const found = projectMember(r, self, self, method.name, "call");
      if (found?.is === "declared") return arity(found.decls[0]) === arity(method);
      return ancestorsOf(r, self).some(({ is }) => is === "external");
    })
  );
}

/** The methods of this name in all of the project, with the types that they belong to. */
export function namesakes(r: Resolver, method: Decl): readonly Namesake[] {
  return r.memo.named<Namesake[]>("namesakes", method.unit.language, method.name, [], () =>
    r.project
      .declaring(method.name, "member", method.unit)
      .flatMap((unit) => unit.declared.get(method.name) ?? [])
      .flatMap((decl) => {
        const container =
          decl.kind === "method" && decl.definition !== undefined && !decl.prototype ? containerOf(r, decl) : undefined;
        return container ? [{ decl, container }] : [];
      }),
  );
}

/** Of a method's namesakes, those in types that have a type of the receiver's name among their ancestors. */
function namesakesBelow(r: Resolver, method: Decl, receiver: Body): readonly Namesake[] {
  const all = namesakes(r, method);
  if (all.length <= FEW_NAMESAKES || isStructural(receiver)) return all;
  const byAncestor = r.memo.get("namesakes by ancestor", all, new Map<string | undefined, Set<Namesake>>(), () => {
    const groups = new Map<string | undefined, Set<Namesake>>();
    for (const each of all) {
      for (const ancestor of ancestorsOf(r, { is: "instance", body: each.container })) {
        if (ancestor.is === "instance")
          groups.getOrInsertComputed(declOf(ancestor.body)?.name, () => new Set()).add(each);
      }
    }
    return groups;
  });
  return [...(byAncestor.get(declOf(receiver)?.name) ?? [])];
}

/** The methods that may run when this one is called on a value of the receiver's type. */
export function implementationsOf(r: Resolver, method: Decl, receiver: Body): readonly Decl[] {
  if (method.private || method.constructs || method.static || receiver.kind !== "type") return [];
  const key = `${method.unit.path} ${method.at}`;
  return r.memo.named<Decl[]>("implementations", receiver, key, [], () => {
    const own = containerOf(r, method);
    const below = (container: Body): boolean =>
      !sameType(r, own, container) && (inherits(r, container, receiver) || satisfies(r, container, receiver));
    const isDefault = (decl: Decl, container: Body): boolean =>
      method.abstract === true && homeOf(decl)?.kind === "extension" && container === own;
    const found = namesakesBelow(r, method, receiver).filter(
      ({ decl, container }) =>
        !decl.static && (below(container) || isDefault(decl, container)) && overrides(decl, method),
    );
    return [...new Map(found.map(({ decl }) => [`${decl.unit.path} ${decl.definition}`, decl])).values()];
  });
}

/** The methods of bases and interfaces that this one takes the place of. */
export function overriddenBy(r: Resolver, method: Decl): Decl[] {
  const container =
    method.kind === "method" && !method.constructs && !method.private ? containerOf(r, method) : undefined;
  if (!container) return [];
  const found: Decl[] = [];
  const owners: Body[] = [];
  for (const ancestor of ancestorsOf(r, { is: "instance", body: container }).slice(1)) {
    if (ancestor.is !== "instance" || owners.some((nearer) => inherits(r, nearer, ancestor.body))) continue;
    const base = ownMembers(r, ancestor.body, method.name).find(
      (decl) => decl.kind === "method" && overrides(method, decl),
    );
    if (!base) continue;
    found.push(base);
    owners.push(ancestor.body);
  }
  const implied = method.unit.language.traits.structural
    ? namesakes(r, method).filter((other) => satisfies(r, container, other.container))
    : [];
  return [...new Set([...found, ...implied.map(({ decl }) => decl)])];
}
