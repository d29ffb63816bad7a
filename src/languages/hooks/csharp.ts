/** C#'s project-wide imports, and its generics. */
import type { Hooks } from "../../resolve/hooks.ts";
import { bodyOf, qualifiedName, type Binding, type ParsedFile } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { mentions } from "../../resolve/signatures.ts";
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
function projectImports(r: Resolver, file: ParsedFile): readonly Value[] {
  return r.memo.get<Value[]>("global usings", file, [], () => {
    const sharing = r.project.holding("global using", file);
    const near = nearest(sharing, ({ path }) => path, file.path);
    const above = sharing.filter(({ path }) => directoriesAbove(file.path).includes(directoryOf(path)));
    const written = [...new Set([...near, ...above])].flatMap((other) =>
      other.exported("*").map(({ expr, at }) => r.value(expr, placeAt(other, at))),
    );
    return [...written, ...IMPLICIT_USINGS.map((path) => r.value(["module", path], placeAt(file, 0)))];
  });
}

/** `Result`, `Result<T>` and `Result<T, E>` are three types. */
function typeWithArity(r: Resolver, named: Declared, count: number): Value {
  const [binding] = named.bindings;
  const scope = binding && bodyOf(binding);
  const suits = (other: Binding): boolean => (bodyOf(other)?.typeParameters?.length ?? 0) === count;
  if (!binding || scope?.kind !== "type" || named.bindings.every(suits)) return named;
  const twins = r.project
    .declaring(binding.name, "top", binding.file)
    .flatMap((file) => file.declared.get(binding.name) ?? [])
    .filter((other) => suits(other) && qualifiedName(bodyOf(other) ?? other.file.root) === qualifiedName(scope));
  // A name without arguments may be the head of a type that has some.
  return twins.length > 0 ? declared(twins) : count === 0 ? named : { is: "external", name: binding.name };
}

/** `Load("a")` cannot mean `Load<T>(string path)`, since no argument says what `T` is. */
function withoutTypeArguments(signatures: readonly Signature[]): readonly Signature[] {
  const isInferable = ({ typeParameters, parameters, scope }: Signature): boolean =>
    typeParameters.length === 0 ||
    [scope?.extended, ...parameters.map(({ type }) => type)].some((type) => mentions(type, typeParameters));
  return signatures.some(isInferable) ? signatures.filter(isInferable) : signatures;
}

export const csharpHooks: Hooks = { projectImports, typeWithArity, withoutTypeArguments };
