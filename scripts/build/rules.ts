/** Reads and checks `rules/`: for each language its descriptor, its built-in types and its rules. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { parseRuleFile } from "../../src/extract/rules/files.ts";
import { needsOf } from "../../src/extract/rules/needs.ts";
import type { RuleSpec } from "../../src/extract/rules/schema.ts";
import { builtinsSchema, descriptorSchema, type Descriptor } from "../../src/languages/descriptor.ts";
import type { Builtins, BuiltinType, WholeLanguage } from "../../src/languages/registry.ts";
import type { Expr } from "../../src/model/expr.ts";
import { parseTypeText } from "../../src/model/type-text.ts";

const RULES = join(import.meta.dir, "../../rules");
const NOT_RULES = ["language.yml", "builtins.yml"];

type Table = Record<string, unknown>;

function readYaml(name: string, file: string): Table {
  const path = join(RULES, name, file);
  try {
    return existsSync(path) ? (Bun.YAML.parse(readFileSync(path, "utf8")) as Table) : {};
  } catch (error) {
    throw new Error(`rules/${name}/${file} is not valid YAML`, { cause: error });
  }
}

/** A language's own settings replace those that it extends, key by key within its tables. Repairs and their fragments add up. */
function inherit(base: Table, own: Table): Table {
  const merged = ["syntax", "traits", "specialMembers", "naming", "types", "values"]
    .filter((key) => base[key] && own[key])
    .map((key) => {
      const [inherited, added] = [base[key], own[key]] as [Table, Table];
      const repairs = [inherited.repairs ?? [], added.repairs ?? []].flat();
      const fragments = { ...(inherited.fragments as Table), ...(added.fragments as Table) };
      return [key, { ...inherited, ...added, ...(repairs.length > 0 && { repairs, fragments }) }];
    });
  return { ...base, ...own, ...Object.fromEntries(merged) };
}

function checked<T>(schema: v.GenericSchema<unknown, T>, data: unknown, path: string): T {
  const parsed = v.safeParse(schema, data);
  if (parsed.success) return parsed.output;
  throw new Error(`${path}: ${v.getDotPath(parsed.issues[0])}: ${parsed.issues[0].message}`);
}

function words(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

function compileBuiltins(data: unknown, path: string): Builtins {
  const table = checked(builtinsSchema, data, path);
  const type = (text: string): Expr => {
    const parsed = parseTypeText(text);
    if (parsed === undefined) throw new Error(`${path}: cannot read the type ${text}`);
    return parsed;
  };
  const spread = <T>(entries: Record<string, string>, read: (text: string) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(entries).flatMap(([keys, text]) => words(keys).map((key) => [key, read(text)])));
  const types = Object.entries(table.types).flatMap(([key, body]) => {
    const [names = "", parameters = ""] = key.split(/[<>]/);
    const builtin: BuiltinType = {
      parameters: parameters.split(/,\s*/).filter(Boolean),
      ...(typeof body === "string" ? { alias: type(body), members: {} } : { members: spread(body, type) }),
    };
    return words(names).map((name) => [name, JSON.stringify(builtin)] as const);
  });
  return {
    globals: words(table.globals),
    list: table.list,
    nothing: words(table.nothing),
    never: table.never,
    anything: words(table.anything),
    final: words(table.final),
    nullable: table.nullable,
    methods: spread(table.methods, words),
    markers: words(table.markers),
    universal: words(table.universal),
    overridable: spread(table.overridable, words),
    protectedFields: spread(table.protectedFields, words),
    promotions: spread(table.promotions, words),
    widens: spread(table.widens, words),
    types: Object.fromEntries(types),
    values: spread(table.values, type),
  };
}

function withFragmentsFilled(syntax: Descriptor["syntax"], path: string): Descriptor["syntax"] {
  const filled = (find: string): string =>
    find.replaceAll(/<<([a-z-]+)>>/g, (_, name: string) => {
      const fragment = syntax.fragments[name];
      if (fragment === undefined)
        throw new Error(`${path}: a repair uses <<${name}>>, which is not among the fragments`);
      return filled(fragment);
    });
  return {
    ...syntax,
    fragments: {},
    repairs: syntax.repairs.map((repair) => ({ ...repair, find: filled(repair.find) })),
  };
}

/** A language, then the one that it extends, and so on. */
function lineage(name: string): string[] {
  const parent = readYaml(name, "language.yml").extends;
  return [name, ...(typeof parent === "string" ? lineage(parent) : [])];
}

function ownRules(name: string): RuleSpec[] {
  return readdirSync(join(RULES, name))
    .filter((file) => file.endsWith(".yml") && !NOT_RULES.includes(file))
    .sort()
    .flatMap((file) => parseRuleFile(`rules/${name}/${file}`, readFileSync(join(RULES, name, file), "utf8")));
}

export function compileLanguages(): { language: WholeLanguage; rules: RuleSpec[] }[] {
  return readdirSync(RULES)
    .filter((name) => existsSync(join(RULES, name, "language.yml")))
    .sort()
    .map((name) => {
      const names = lineage(name);
      const merged = (file: string): Table => names.map((each) => readYaml(each, file)).reduceRight(inherit);
      const { extensions, filenames, interpreters } = readYaml(name, "language.yml");
      const settings = { ...merged("language.yml"), extensions, filenames, interpreters };
      const descriptor = checked(descriptorSchema, settings, `rules/${name}/language.yml`);
      const rules = names.flatMap(ownRules);
      const language: WholeLanguage = {
        ...descriptor,
        syntax: withFragmentsFilled(descriptor.syntax, `rules/${name}/language.yml`),
        name,
        family: descriptor.joins ?? names.at(-1) ?? name,
        builtins: compileBuiltins(merged("builtins.yml"), `rules/${name}/builtins.yml`),
        ruleNeeds: needsOf(rules),
      };
      return { language, rules };
    });
}
