/** The extractor in this process, for the checks that must see inside it: which rules fire, and how they are matched. */
import { kind, parse, registerDynamicLanguage } from "@ast-grep/napi";
import { grammarLibrary, grammarSettings, hostPlatform } from "../../scripts/build/assets.ts";
import { compileLanguages } from "../../scripts/build/rules.ts";
import { Plan } from "../../src/extract/plan.ts";
import { TreeCopier } from "../../src/extract/tree-copier.ts";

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

export function languageFor(path) {
  const name = path.split("/").at(-1);
  return LANGUAGES.find(
    ({ language }) => language.filenames.includes(name) || language.extensions.includes(name.split(".").at(-1)),
  );
}

/** With `native`, ast-grep does all the matching. Gives nothing for a file without a grammar. */
export function readerFor(path, native, viaApi = false) {
  const found = languageFor(path);
  const grammar = found?.language.grammar;
  if (!grammar) return undefined;
  const id = grammar.package ?? grammar.builtin;
  const hasKind = (each) => kind(id, each) !== 0;
  // Related grammars share rules, and ast-grep refuses a rule that names a kind which this one lacks.
  const runsHere = ({ rule }) =>
    [...JSON.stringify(rule).matchAll(/"kind":"(\w+)"/g)].every(([, each]) => hasKind(each));
  const plan = new Plan(found.rules.map((rule) => ({ ...rule, native: native && runsHere(rule) })));
  const { syntax } = found.language;
  const parseRoot = (text) => parse(id, text).root();
  const copier = new TreeCopier(parseRoot, syntax, viaApi ? "the test asks for the API" : undefined);
  return { name: found.language.name, syntax, plan, copier, parse: parseRoot };
}
