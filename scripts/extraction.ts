/** The extractor in this process, for the tests that must see inside it and the trials that parse many times over. */
import { kind, parse, registerDynamicLanguage, type SgNode } from "@ast-grep/napi";
import { basename, extname } from "node:path";
import type { Reader } from "../src/extract/parse.ts";
import { RuleSet } from "../src/extract/rules/rule-set.ts";
import type { RuleSpec } from "../src/extract/rules/schema.ts";
import { TreeCopier } from "../src/extract/syntax/tree-copier.ts";
import { grammarLibrary, grammarSettings, hostPlatform } from "./build/assets.ts";
import { compileLanguages } from "./build/rules.ts";

export const LANGUAGES = compileLanguages();

const packages = [
  ...new Set(
    LANGUAGES.flatMap(({ language }) =>
      language.grammar && "package" in language.grammar ? language.grammar.package : [],
    ),
  ),
];
registerDynamicLanguage(
  Object.fromEntries(
    packages.map((name) => [
      name,
      { ...grammarSettings(name), extensions: [name], libraryPath: grammarLibrary(name, hostPlatform()) },
    ]),
  ),
);

export function languageFor(path: string): (typeof LANGUAGES)[number] | undefined {
  const name = basename(path);
  const byEnding = LANGUAGES.find(({ language }) =>
    language.extensions.some((each) => each.includes(".") && name.endsWith(`.${each}`)),
  );
  return (
    byEnding ??
    LANGUAGES.find(
      ({ language }) => language.filenames.includes(name) || language.extensions.includes(extname(name).slice(1)),
    )
  );
}

/** With `native`, ast-grep does all the matching. Gives nothing for a file without a grammar. */
export function readerFor(path: string, native: boolean, viaApi = false): Reader | undefined {
  const found = languageFor(path);
  const grammar = found?.language.grammar;
  if (!found || !grammar) return undefined;
  const id = "package" in grammar ? grammar.package : grammar.builtin;
  const hasKind = (each: string): boolean => kind(id, each) !== 0;
  // Related grammars share rules, and ast-grep refuses a rule that names a kind which this one lacks.
  const runsHere = ({ rule }: RuleSpec): boolean =>
    [...JSON.stringify(rule).matchAll(/"kind":"(\w+)"/g)].every(([, each = ""]) => hasKind(each));
  const specs = found.rules.map((rule) => ({ ...rule, native: native && runsHere(rule) }));
  const rules = new RuleSet((fact) => specs.filter(({ metadata }) => metadata.fact === fact));
  const { syntax } = found.language;
  const parseRoot = (text: string): SgNode => parse(id, text).root();
  const copier = new TreeCopier(parseRoot, syntax, viaApi ? "the test asks for the API" : undefined);
  return { name: found.language.name, syntax, rules, copier, parse: parseRoot };
}
