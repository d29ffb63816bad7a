/** Judges a call of a type by the number of its arguments, where the type has just gained its first constructor. */
import { opOf } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import type { Confidence } from "../model/graph.ts";
import { calleeOf, offeredBy } from "../resolve/calls.ts";
import { ownMembers, viewsOf } from "../resolve/hierarchy.ts";
import { projectMember } from "../resolve/members.ts";
import { takes } from "../resolve/overloads.ts";
import { bindingOf, nodeOf, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { optionsOf, type Signature, type Value } from "../resolve/values.ts";
import { holdsWord } from "../text/words.ts";

/** A parameter that opens with a sign, and all after it, may be optional in a way that no fact tells. */
const MARKED_PARAMETERS = /[(,]\s*[&*.[{][^]*/;

function headerOf(binding: Binding | undefined): string {
  return (binding && nodeOf(binding)?.definition?.signature) ?? "";
}

function isDecorated(binding: Binding): boolean {
  return Boolean(nodeOf(binding)?.definition?.decorators.length);
}

/** The constructor that a class has while none is written, in its header or its body. A struct keeps it. */
function isImplied({ binding, parameters }: Signature): boolean {
  return binding?.kind === "class" && parameters.length === 0 && !headerOf(binding).includes("(");
}

/** Where types are values, an option in a header or a base from a library may change what a call of one does. */
function mayBringMetaclass(view: Value, { language: { traits, builtins } }: ParsedFile): boolean {
  if (!traits.typesAreValues) return false;
  if (view.is === "instance") return headerOf(bindingOf(view.scope)).includes("=");
  return view.is !== "external" || ![...builtins.globals, ...builtins.markers].includes(view.name ?? "");
}

/** Whether nothing can stand between a call of a type and a constructor: no decorator, factory, metaclass or unseen base. */
function runsDirectly(r: Resolver, callee: Value, constructor: Binding): boolean {
  if (callee.is !== "type" || callee.partial || isDecorated(constructor)) return false;
  const { instance, call } = constructor.file.language.specialMembers;
  const made = { is: "instance", scope: callee.scope } as const;
  if ([instance, call].some((name) => name && projectMember(r, callee, made, name, "call"))) return false;
  const views = viewsOf(r, made);
  if (views.some((view) => mayBringMetaclass(view, constructor.file))) return false;
  for (const view of views) {
    const scope = view.is === "instance" ? view.scope : undefined;
    const type = scope && bindingOf(scope);
    // A record is a class by another name, and has constructors that are not written.
    if (!scope || !type || !holdsWord(headerOf(type), type.kind) || isDecorated(type)) return false;
    if (scope.bases?.some(({ mixin }) => mixin === "overriding")) return false;
    const members = ownMembers(r, scope, constructor.name);
    if (members.length > 0) return members.includes(constructor);
  }
  return false;
}

/** Whether a parameter that so many arguments leave out is one that the language insists on. */
function surelyLacks({ binding, parameters }: Signature, count: number): boolean {
  const missing = parameters.filter(({ optional, rest }) => !optional && !rest)[count];
  if (!missing?.name || (missing.type === undefined && binding?.file.language.traits.structural)) return false;
  return holdsWord(headerOf(binding).replace(MARKED_PARAMETERS, ""), missing.name);
}

/** How sure it is that a call runs this constructor, and that neither it nor another takes so many arguments. */
export function unfitness(r: Resolver, call: Call, file: ParsedFile, constructor: Binding): Confidence | undefined {
  const args = call.args ?? [];
  // Keywords may make one argument together, and a block none.
  if (args.some((each) => opOf(each) === "named" || opOf(each) === "scope")) return undefined;
  // Among overloads, what took arguments before is still there, as a copy constructor or that of a record is.
  if (file.language.traits.overloads && args.length > 0) return undefined;
  const callee = r.force(calleeOf(r, call, file));
  const offered = optionsOf(callee).flatMap((option) => offeredBy(r, call, file, option));
  const own = offered.filter(({ binding }) => binding === constructor);
  if (own.length === 0 || offered.some((each) => !isImplied(each) && takes(each, args))) return undefined;
  const isSure = own.every((each) => surelyLacks(each, args.length)) && runsDirectly(r, callee, constructor);
  return isSure ? "certain" : "uncertain";
}
