/** The extractor in this process, for the checks that must see inside it: which rules fire, and how they are matched. */
import { kind, parse, registerDynamicLanguage } from "@ast-grep/napi";
import { grammarLibrary, grammarSettings, hostPlatform } from "../../scripts/build/assets.ts";
import { compileLanguages } from "../../scripts/build/rules.ts";
import { Plan } from "../../src/extract/plan.ts";

export const LANGUAGES = compileLanguages();

const packages = [...new Set(LANGUAGES.flatMap(({ language }) => language.grammar?.package ?? []))];
registerDynamicLanguage(
  Object.fromEntries(
    packages.map((name) => [
      name,
      { ...grammarSettings(name), extensions: [name], libraryPath: grammarLibrary(name, hostPlatform()) },
    ]),
  ),
);

/** With `native`, ast-grep does all the matching. Gives nothing for a file without a grammar. */
export function readerFor(path, native) {
  const name = path.split("/").at(-1);
  const found = LANGUAGES.find(
    ({ language }) => language.filenames.includes(name) || language.extensions.includes(name.split(".").at(-1)),
  );
  const grammar = found?.language.grammar;
  if (!grammar) return undefined;
  const id = grammar.package ?? grammar.builtin;
  const hasKind = (each) => kind(id, each) !== 0;
  // Related grammars share rules, and ast-grep refuses a rule that names a kind which this one lacks.
  const runsHere = ({ rule }) =>
    [...JSON.stringify(rule).matchAll(/"kind":"(\w+)"/g)].every(([, each]) => hasKind(each));
  const plan = new Plan(found.rules.map((rule) => ({ ...rule, native: native && runsHere(rule) })));
  return { name: found.language.name, syntax: found.language.syntax, plan, parse: (text) => parse(id, text).root() };
}
