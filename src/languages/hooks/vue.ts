/**
 * A Vue component that is written as options. Its markup and its `this` see one instance, whose members are spread over
 * `setup`, `data`, `props`, `computed` and `methods`.
 */
import { indexIn } from "../../model/expr.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { isBuiltin } from "../../resolve/names.ts";
import { bindingOf, parentOf, type ParsedFile, type Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { resultOf, signaturesOf } from "../../resolve/signatures.ts";
import { isDeclared } from "../../resolve/structural-types.ts";
import { declared, overOptions, UNKNOWN, type Value, type Want } from "../../resolve/values.ts";
import { typescriptHooks } from "./typescript.ts";

/** The options that give members, in the order in which they hide each other. Markup names its `components` too. */
const SOURCES = ["setup", "data", "props", "computed", "methods", "components"];
/** The options whose functions have the instance as `this`. */
const BOUND = ["computed", "methods", "watch"];
/** What `rules/vue/markup.yml` calls the function that the markup is. */
const MARKUP = "$render";

/** The object or class that the file exports, itself or through a call such as `defineComponent`. */
function componentOf(file: ParsedFile): Scope | undefined {
  const { expr } = file.exported("default")[0] ?? {};
  const written = file.calls.get(indexIn(expr, "call"))?.args?.[0] ?? expr;
  const named = file.bindings.get(indexIn(written, "binding"));
  const scope = file.scopes.get(named?.opens ?? indexIn(written, "scope"));
  return scope?.kind === "object" || scope?.kind === "type" ? scope : undefined;
}

/** What a function gives; any other value is itself. */
function evaluated(r: Resolver, value: Value, file: ParsedFile): Value {
  const forced = r.force(value);
  const [signature] = forced.is === "function" ? signaturesOf(r, forced, file) : [];
  return signature ? resultOf(r, signature, undefined) : forced;
}

function memberOfOptions(r: Resolver, options: Scope, name: string, want: Want): Value | undefined {
  const { file } = options;
  for (const source of SOURCES) {
    const bindings = file.named(options.index, source);
    const member = bindings.length > 0 && memberOf(r, evaluated(r, declared(bindings), file), name, want, file);
    if (!member || !isDeclared(member)) continue;
    // A prop is declared by its type or its settings, and a computed value by a function or a pair of them.
    const valueOf = (option: Value): Value =>
      source === "computed" && r.force(option).is === "function" ? evaluated(r, option, file) : UNKNOWN;
    if (source !== "props" && source !== "computed") return member;
    return overOptions(member, (each) => (each.is === "declared" ? { ...each, mapped: () => valueOf(each) } : each));
  }
  return undefined;
}

/** Markup sees the instance and JavaScript's globals, and none of the script's own names. */
function nameInMarkup(r: Resolver, file: ParsedFile, name: string, want: Want): Value {
  const scope = componentOf(file);
  const member = scope && memberOf(r, { is: "instance", scope }, name, want, file);
  if (member && isDeclared(member)) return member;
  return isBuiltin(file, name) ? { is: "external", name, unproven: true } : UNKNOWN;
}

export const vueHooks: Hooks = {
  ...typescriptHooks,
  nameInScope: (r, scope, lookup, usual) =>
    bindingOf(scope)?.name === MARKUP && lookup.want !== "type"
      ? (usual() ?? nameInMarkup(r, scope.file, lookup.name, lookup.want))
      : typescriptHooks.nameInScope?.(r, scope, lookup, usual),
  self(instance) {
    const options = componentOf(instance.scope.file);
    let option: Scope | undefined = instance.scope;
    while (option?.kind === "object" && parentOf(option) !== options) option = parentOf(option);
    const isBound = option?.kind === "object" && BOUND.includes(bindingOf(option)?.name ?? "");
    return options && isBound ? { is: "instance", scope: options } : instance;
  },
  member(r, lookup, usual) {
    const { of, name, want, from } = lookup;
    const common = (): Value => typescriptHooks.member?.(r, lookup, usual) ?? usual();
    if (of.is !== "instance" || of.scope.kind !== "object" || of.scope !== componentOf(from)) return common();
    const member = r.memo.named(`component ${want}`, of.scope, name, undefined, () =>
      memberOfOptions(r, of.scope, name, want),
    );
    // `this.name` is not the option `name`, but it may be what some method assigns.
    return member ?? (from.named(of.scope.index, name).length > 0 ? UNKNOWN : common());
  },
};
