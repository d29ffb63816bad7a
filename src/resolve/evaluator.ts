/**
 * Evaluates expressions and types, lazily and without running anything.
 *
 * It knows no language: rules reduce syntax to `Expr`, and a descriptor's traits
 * say where languages differ. Whatever it cannot work out is unknown, never guessed.
 */
import { entryOf } from "../languages/registry.ts";
import type { Call, Expr } from "../model/facts.ts";
import { callResult, elementOf } from "./calls.ts";
import type { Project, Resolver, Want } from "./context.ts";
import { enclosingNamespace } from "./declarations.ts";
import { contextualParameter, givenReceiver } from "./expected-types.ts";
import { genericTwin, selfAt, typeParametersOf } from "./hierarchy.ts";
import { builtinMember, builtinType, fieldAt, memberOf } from "./members.ts";
import type { Memo } from "./memo.ts";
import { methodValue, resultThrough } from "./method-values.ts";
import { importedModule, wholeExport } from "./modules.ts";
import { lookUp } from "./names.ts";
import { visibleNamespaces } from "./outer-names.ts";
import { relativeModule } from "./relative-modules.ts";
import { extensionSignature, resultOf, signatureOf } from "./signatures.ts";
import { bodyOf, joinNames, qualifiedName, type Body, type Decl } from "./unit.ts";
import {
  declared,
  envOf,
  inferred,
  isKnown,
  NOTHING,
  overOptions,
  placeAt,
  union,
  UNKNOWN,
  type Declared,
  type Env,
  type External,
  type Place,
  type Signature,
  type Value,
} from "./values.ts";

/** Whether an expression only gives another name to something that is imported. */
export function isImport(expr: Expr | undefined): boolean {
  return typeof expr === "object" && (expr?.[0] === "module" || (expr?.[0] === "member" && isImport(expr[1])));
}

/** A type parameter's bound may be stated apart from it. */
function isBounded({ kind, type }: Decl): boolean {
  return kind === "type_parameter" && type !== undefined;
}

export class Evaluator implements Resolver {
  readonly project: Project;
  readonly memo: Memo;

  constructor(project: Project, memo: Memo) {
    this.project = project;
    this.memo = memo;
  }

  value(expr: Expr | undefined, place: Place): Value {
    return this.force(this.reference(expr, place, "value"));
  }

  reference(expr: Expr | undefined, place: Place, want: Want): Value {
    if (!expr) return UNKNOWN;
    if (typeof expr === "string") return genericTwin(this, lookUp(this, expr, place, want), 0);
    const { unit } = place.body;
    switch (expr[0]) {
      case "member": {
        const inType = want === "type" || expr[3] === true;
        const holder = this.reference(expr[1], place, inType ? "type" : "value");
        const of = this.force(inType ? this.#throughImports(holder) : holder);
        return genericTwin(this, memberOf(this, of, expr[2], want, unit), 0);
      }
      case "call":
        return callResult(this, unit.facts.calls[expr[1]] as Call, unit);
      case "scope":
        return this.#valueOfBody(unit.bodies[expr[1]] as Body);
      case "binding":
        return declared([unit.decls[expr[1]] as Decl]);
      case "module":
        return this.#module(expr[1], place, want);
      case "self":
        return place.self ?? selfAt(this, place);
      case "super":
      case "selftype":
        return overOptions(selfAt(this, place), (self) => {
          if (self.is !== "instance" && self.is !== "type") return UNKNOWN;
          return expr[0] === "super" ? { ...self, super: true } : { is: "type", body: self.body };
        });
      case "builtin":
        return this.#instanceOf({ is: "external", name: expr[1] }, [], place);
      case "instance":
        return this.type(expr[1], place);
      case "method":
        return methodValue(this, this.value(expr[1], place), expr[2], place);
      case "through":
        return resultThrough(this, this.value(expr[1], place), expr[2], unit);
      case "named":
        return this.reference(expr[2], place, want);
      default:
        return this.#collection(expr, place, want);
    }
  }

  #module(specifier: string, place: Place, want: Want): Value {
    const { unit } = place.body;
    const module = relativeModule(this, specifier, place.body) ?? importedModule(this, specifier, unit);
    if (module.is === "external" && module.namespaces && unit.language.traits.textualImports) {
      const around = visibleNamespaces(unit, enclosingNamespace(place.body));
      return { ...module, namespaces: around.map((namespace) => joinNames(namespace, specifier)) };
    }
    if (module.is !== "unknown" || !unit.language.traits.scopedImports) return module;
    return this.memo.named(`scoped import ${want}`, place.body, specifier, UNKNOWN, () =>
      this.force(lookUp(this, specifier, place, want)),
    );
  }

  #collection(expr: Exclude<Expr, string | null>, place: Place, want: Want): Value {
    const { unit } = place.body;
    const items = (): Value[] => (expr.slice(1) as Expr[]).map((item) => this.value(item, place));
    switch (expr[0]) {
      case "item": {
        const of = genericTwin(this, this.reference(expr[1], place, want), expr.length - 2);
        const forced = this.force(of);
        // A subscript of a type or a function gives it type arguments.
        return forced.is === "type" || forced.is === "function" ? of : elementOf(this, forced, "[]", unit);
      }
      case "at":
        return overOptions(this.value(expr[1], place), (of) => {
          if (of.is === "tuple") return of.of[expr[2]] ?? UNKNOWN;
          const field = unit.language.traits.positionalFields ? fieldAt(this, of, expr[2]) : undefined;
          if (field) return field;
          const listed = of.is === "external" ? builtinMember(this, of, String(expr[2]), unit) : undefined;
          if (listed || unit.language.traits.pointerMember !== undefined) return listed ?? UNKNOWN;
          return unit.language.traits.extraResults ? (expr[2] === 0 ? of : UNKNOWN) : elementOf(this, of, "[]", unit);
        });
      case "each":
        return elementOf(this, this.value(expr[1], place), "*", unit);
      case "union":
        return union(items());
      case "tuple":
        return { is: "tuple", of: items() };
      case "list":
        return { is: "external", name: unit.language.builtins.list, args: [inferred(union(items()))] };
      default:
        return UNKNOWN;
    }
  }

  #valueOfBody(body: Body): Value {
    if (body.kind === "function") return { is: "function", signatures: [signatureOf(this, body)] };
    if (body.kind === "object") return { is: "instance", body, exact: true };
    const shared = body.kind === "namespace" && body.unit.language.traits.visibility === "namespace";
    return shared ? { is: "external", namespaces: [qualifiedName(body) ?? ""] } : { is: "type", body };
  }

  receiverOf(body: Body): Value | undefined {
    return body.kind === "function" && body.unit.language.traits.lambdaReceivers
      ? givenReceiver(this, body)
      : undefined;
  }

  force(value: Value): Value {
    if (value.is === "union") return overOptions(value, (option) => this.force(option));
    return value.is === "declared" ? inferred(this.#valueOfAll(value), value.inferred === true) : value;
  }

  #valueOfAll({ decls, envs, receiver, extending, fallback }: Declared): Value {
    const signatures: Signature[] = [];
    const values: Value[] = [];
    for (const [index, decl] of decls.entries()) {
      const body = decl.type === undefined ? bodyOf(decl) : undefined;
      const env = envs?.[index];
      if (body?.kind !== "function") values.push(this.#valueOf(decl, env, receiver));
      else if (body.extended !== undefined) signatures.push(extensionSignature(body, decl, env, extending));
      else if (!decl.getter) signatures.push(signatureOf(this, body, decl, env, receiver));
      else if (values.length === 0) {
        const getter = signatureOf(this, body, decl, env, receiver);
        values.push(resultOf(this, getter, getter.place.env));
      }
    }
    if (signatures.length > 0 && !decls.some(({ getter }) => getter)) values.unshift({ is: "function", signatures });
    if (fallback && !values.every(isKnown)) values.push(this.#valueOf(fallback, undefined, undefined));
    // The parts of one type are one value.
    return values.length > 1 && decls.every(({ opens }) => opens !== undefined) && values[0]
      ? values[0]
      : union(values);
  }

  #valueOf(decl: Decl, env: Env | undefined, self: Value | undefined): Value {
    const opened = decl.opens === undefined ? undefined : bodyOf(decl);
    if (opened) return this.#valueOfBody(opened);
    const place = (): Place => placeAt(decl.unit, decl.at);
    if (decl.type !== undefined) {
      const written = env
        ? this.type(decl.type, { ...place(), env, self })
        : this.memo.get("declared type", decl, UNKNOWN, () => this.type(decl.type, place()));
      if (isKnown(written) || decl.value === undefined) return written;
    }
    return this.memo.get("assigned", decl, UNKNOWN, () => {
      if (decl.kind === "parameter" && decl.position !== undefined) {
        const expected = contextualParameter(this, decl);
        return isKnown(expected) ? expected : union([UNKNOWN, this.value(decl.value, place())]);
      }
      // A name that is only declared holds nothing yet, so it takes nothing away from its assignments.
      if (decl.value === undefined) return decl.kind === "variable" || decl.kind === "field" ? NOTHING : UNKNOWN;
      const value = this.value(decl.value, place());
      const alias =
        isImport(decl.value) || decl.kind === "parameter" || value.is === "module" || bodyOf(decl)?.kind === "type";
      return inferred(value, !alias);
    });
  }

  type(expr: Expr | undefined, place: Place): Value {
    if (!expr) return UNKNOWN;
    if (typeof expr === "string") return place.env?.get(expr) ?? this.#named(expr, [], place);
    const types = (items: readonly unknown[]): Value[] => (items as Expr[]).map((item) => this.type(item, place));
    switch (expr[0]) {
      case "item":
        return this.#named(expr[1], types(expr.slice(2)), place);
      case "union":
        return union(types(expr.slice(1)));
      case "tuple":
        return { is: "tuple", of: types(expr.slice(1)) };
      case "list":
        return { is: "external", name: place.body.unit.language.builtins.list, args: [union(types(expr.slice(1)))] };
      case "function": {
        const [first] = expr[1];
        const extended = typeof first === "object" && first?.[0] === "named" ? first[2] : undefined;
        const signature = {
          parameters: expr[1].slice(extended === undefined ? 0 : 1).map((type) => ({ type, optional: true as const })),
          extended,
          result: expr[2],
          typeParameters: expr[3] ?? [],
          place,
        };
        return { is: "function", signatures: [signature] };
      }
      case "scope":
        return { is: "instance", body: place.body.unit.bodies[expr[1]] as Body, env: place.env };
      case "typeof":
        return place.builtin
          ? overOptions(this.type(expr[1], place), (of) => (of.is === "instance" ? { ...of, is: "type" } : of))
          : this.value(expr[1], place);
      case "self":
      case "selftype":
        return place.self ?? selfAt(this, place);
      case "builtin":
      case "instance":
        return this.value(expr, place);
      default:
        return this.#named(expr, [], place);
    }
  }

  #named(expr: Expr, args: readonly Value[], place: Place): Value {
    return this.#instanceOf(genericTwin(this, this.reference(expr, place, "type"), args.length), args, place);
  }

  /** A value of the type that a binding names, through any imports and aliases. */
  #instanceOfDecl(decl: Decl, args: readonly Value[], from: Place): Value {
    const body = bodyOf(decl);
    if (body) return this.#instanceOf({ is: "type", body }, args, from);
    const place = placeAt(decl.unit, decl.at);
    if (decl.kind === "type_parameter" || decl.kind === "type")
      return this.memo.get("bound", decl, UNKNOWN, () => this.type(decl.type, place));
    if (decl.kind !== "import" && !isImport(decl.value))
      return this.memo.get("alias", decl, UNKNOWN, () => inferred(this.type(decl.value, place)));
    return this.#instanceOf(this.#throughImports(declared([decl])), args, from);
  }

  #throughImports(value: Value): Value {
    const [decl] = value.is === "declared" ? value.decls : [];
    if (!decl || (decl.kind !== "import" && !isImport(decl.value))) return value;
    return this.memo.get("imported type", decl, UNKNOWN, () =>
      this.#throughImports(this.reference(decl.value, placeAt(decl.unit, decl.at), "type")),
    );
  }

  #instanceOf(named: Value, args: readonly Value[], place: Place): Value {
    return overOptions(named, (type): Value => {
      if (type.is === "declared") {
        const decl =
          type.decls.find((each) => bodyOf(each)?.kind === "type") ?? type.decls.find(isBounded) ?? type.decls[0];
        return decl ? this.#instanceOfDecl(decl, args, place) : UNKNOWN;
      }
      if (type.is === "module") {
        const whole = wholeExport(this, type.unit, "type");
        return whole && whole.is !== "module"
          ? this.memo.get("module type", type.unit, UNKNOWN, () => this.#instanceOf(whole, [], place))
          : UNKNOWN;
      }
      if (type.is === "type")
        return {
          is: "instance",
          body: type.body,
          env: args.length > 0 ? envOf(typeParametersOf(this, type.body), args) : undefined,
        };
      return type.is === "external" ? this.#instanceOfExternal(type, args, place) : UNKNOWN;
    });
  }

  #instanceOfExternal(type: External, args: readonly Value[], place: Place): Value {
    const { builtins, traits } = place.body.unit.language;
    const { name = "" } = type;
    if (builtins.nothing.includes(name)) return NOTHING;
    const builtin = entryOf(builtins.types, name);
    if (builtin?.alias?.[0] === "self") return this.type(builtin.alias, place);
    if (builtin?.alias !== undefined) {
      const env =
        builtin.parameters[0] === "All"
          ? envOf(["All", "Each"], [union(args), { is: "tuple", of: args }])
          : envOf(builtin.parameters, args);
      return builtinType(this, builtin.alias, place.body.unit, env);
    }
    // In the table of built-ins, a name that is no type is a type parameter that was not worked out.
    const unbound = place.builtin && /^[A-Z]$|^All$|^Each$/.test(name);
    if (builtins.anything.includes(name) || unbound || (type.unproven && traits.typesAreValues)) return UNKNOWN;
    return { is: "external", name: type.name, args };
  }
}
