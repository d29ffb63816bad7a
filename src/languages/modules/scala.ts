/** Scala's imports start at a package, or at an object that is in scope. By convention only the latter has a capital. */
import type { ModuleSystem } from "./system.ts";

export function scalaModules(): ModuleSystem {
  return {
    resolve: (first) => (/^\p{Lu}/u.test(first) ? undefined : { namespace: first === "_root_" ? "" : first }),
  };
}
