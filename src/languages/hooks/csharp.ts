/** C#'s project-wide imports, and its generics. */
import type { Hooks } from "../../resolve/hooks.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { mentions } from "../../resolve/signatures.ts";
import { bodyOf, qualifiedName, type Decl, type Unit } from "../../resolve/unit.ts";
import { declared, placeAt, type Declared, type Signature, type Value } from "../../resolve/values.ts";
import { directoriesAbove, directoryOf, nearest } from "../modules/system.ts";

/** The SDK imports these into every file. Projects put extension methods in them so that no `using` is needed. */
const IMPLICIT_USINGS = [
  "System",
  "System.Collections.Generic",
  "System.Linq",
  "Microsoft.AspNetCore.Builder",
  "Microsoft.AspNetCore.Http",
  "Microsoft.AspNetCore.Routing",
  "Microsoft.Extensions.Configuration",
  "Microsoft.Extensions.DependencyInjection",
  "Microsoft.Extensions.Hosting",
  "Microsoft.Extensions.Logging",
];

/** Each `global using System.Text;` in the file's folder or above it, or in the nearest file that has any. */
function projectImports(r: Resolver, unit: Unit): readonly Value[] {
  return r.memo.get<Value[]>("global usings", unit, [], () => {
    const sharing = r.project.holding("global using", unit);
    const near = nearest(sharing, ({ path }) => path, unit.path);
    const above = sharing.filter(({ path }) => directoriesAbove(unit.path).includes(directoryOf(path)));
    const written = [...new Set([...near, ...above])].flatMap((other) =>
      other.exported("*").map(({ expr, at }) => r.value(expr, placeAt(other, at))),
    );
    return [...written, ...IMPLICIT_USINGS.map((path) => r.value(["module", path], placeAt(unit, 0)))];
  });
}

/** `Result`, `Result<T>` and `Result<T, E>` are three types. */
function typeWithArity(r: Resolver, named: Declared, count: number): Value {
  const [decl] = named.decls;
  const body = decl && bodyOf(decl);
  const suits = (other: Decl): boolean => (bodyOf(other)?.typeParameters?.length ?? 0) === count;
  if (!decl || body?.kind !== "type" || named.decls.every(suits)) return named;
  const twins = r.project
    .declaring(decl.name, "top", decl.unit)
    .flatMap((unit) => unit.declared.get(decl.name) ?? [])
    .filter((other) => suits(other) && qualifiedName(bodyOf(other) ?? other.unit.file) === qualifiedName(body));
  // A name without arguments may be the head of a type that has some.
  return twins.length > 0 ? declared(twins) : count === 0 ? named : { is: "external", name: decl.name };
}

/** `Load("a")` cannot mean `Load<T>(string path)`, since no argument says what `T` is. */
function withoutTypeArguments(signatures: readonly Signature[]): readonly Signature[] {
  const isInferable = ({ typeParameters, parameters, body }: Signature): boolean =>
    typeParameters.length === 0 ||
    [body?.extended, ...parameters.map(({ type }) => type)].some((type) => mentions(type, typeParameters));
  return signatures.some(isInferable) ? signatures.filter(isInferable) : signatures;
}

export const csharpHooks: Hooks = { projectImports, typeWithArity, withoutTypeArguments };
