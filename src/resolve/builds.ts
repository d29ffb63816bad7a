/** Definitions that only some builds have: under `#ifdef`, `#if` or `#[cfg]`. */
import { isCompiledAlone } from "../languages/modules/preprocessor.ts";
import { conditionsAt } from "../model/facts.ts";
import { bodyOf, nodeOf, type Binding, type ParsedFile } from "./parsed-file.ts";

/** What a build defines, as a test names it. */
const SYMBOL = /\b[A-Z_]\w*/g;

export function isConditional({ file, at }: Binding): boolean {
  return conditionsAt(file.facts, at).length > 0;
}

/** Whether every build that has a use has the definition too. In any other, the name means something else. */
export function isBuiltWith(binding: Binding, file: ParsedFile, at: number): boolean {
  return conditionsAt(binding.file.facts, binding.at).every((test) => conditionsAt(file.facts, at).includes(test));
}

/** Like `isBuiltWith`, and content with a test of the same symbols, since one build can be spelt in many ways. */
export function mayBeBuiltWith(binding: Binding, file: ParsedFile, at: number): boolean {
  const symbolsOf = (test: string): string[] => {
    const isNegated = test.includes("!") !== test.startsWith("else");
    return test.match(SYMBOL)?.map((symbol) => (isNegated ? `!${symbol}` : symbol)) ?? [];
  };
  const tested = new Set(conditionsAt(file.facts, at).flatMap(symbolsOf));
  return conditionsAt(binding.file.facts, binding.at).every((test) =>
    symbolsOf(test).every((each) => tested.has(each)),
  );
}

/** Of a definition's twins, the one that a use is built with, or else that the default build has. */
export function twinFor(twins: readonly Binding[], file: ParsedFile, at: number): Binding | undefined {
  if (!twins.every(isConditional)) return undefined;
  const own = twins.filter((twin) => twin.file === file && isBuiltWith(twin, file, at));
  if (own.length === 1) return own[0];
  const isLeftOut = (where: ParsedFile, offset: number): boolean =>
    conditionsAt(where.facts, offset).some((test) => where.hooks.holdsByDefault?.(test, where) === false);
  const [only, other] = isLeftOut(file, at) ? [] : twins.filter((twin) => !isLeftOut(twin.file, twin.at));
  return other ? undefined : only;
}

/** Whether a source file's one definition of a function is in some builds only, while it calls that in the others too. */
function isStopgap({ file, scope, name, at, private: isStatic }: Binding): boolean {
  if (isStatic || !isCompiledAlone(file.path)) return false;
  const symbolsAt = (offset: number): Set<string> =>
    new Set(conditionsAt(file.facts, offset, true).join(" ").match(SYMBOL));
  const own = symbolsAt(at);
  if (own.size === 0 || file.named(scope, name).some((other) => other.at !== at && !other.prototype)) return false;
  return file.callsOf(name).some((offset) => own.isDisjointFrom(symbolsAt(offset)));
}

/**
 * Whether a function's definition is only for when no other is linked. It is weak or a stopgap, or its file has a
 * prototype for other builds, as with `#ifdef X int f(); #else static inline int f() {} #endif`.
 */
export function isFallback(binding: Binding): boolean {
  const { file, scope, name, kind, prototype, macro } = binding;
  if (kind !== "function" || prototype || macro) return false;
  const { weak } = file.language.naming;
  if (weak !== undefined && new RegExp(weak).test(nodeOf(binding)?.definition?.signature ?? "")) return true;
  // What stands under `#ifndef` has no condition, so only one of the two may.
  const isForOtherBuild = (other: Binding): boolean =>
    binding.private
      ? !isBuiltWith(binding, file, other.at) || !isBuiltWith(other, file, binding.at)
      : isConditional(other) && !isBuiltWith(binding, file, other.at);
  const promisesOther = (other: Binding): boolean =>
    other.prototype === true &&
    !other.private &&
    bodyOf(other)?.parameters?.length === bodyOf(binding)?.parameters?.length &&
    isForOtherBuild(other);
  return file.named(scope, name).some(promisesOther) || isStopgap(binding);
}

/** Whether a header defines what another declares for the linker. Often only some builds include it, as with checked `strcpy`s. */
export function isInlineCopy(binding: Binding, namesakes: readonly Binding[]): boolean {
  const { file, kind, prototype } = binding;
  if (kind !== "function" || prototype || isCompiledAlone(file.path)) return false;
  return namesakes.some((other) => other.prototype && !other.private && other.kind === kind && other.file !== file);
}

/** Whether a file calls a name before it defines a macro of that name, as the wrapper that the macro leads to does. */
export function isDefinedLate(binding: Binding, from: ParsedFile): boolean {
  return binding.macro === true && binding.file === from && (from.callsOf(binding.name)[0] ?? Infinity) < binding.at;
}
