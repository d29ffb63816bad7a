/** Which language a file is in, and what the build compiled for that language. */
import { readAsset } from "../host/state/assets.ts";
import type { Expr } from "../model/expr.ts";
import { capitalised } from "../text/strings.ts";
import type { Descriptor } from "./descriptor.ts";
import { classNameOf } from "./modules/system.ts";

export interface LanguageIndex {
  /** Changes whenever extraction might, so that an upgrade never reads an older release's facts. */
  version: string;
  extensions: Record<string, string>;
  filenames: Record<string, string>;
  interpreters: Record<string, string>;
  /** Each language, and whether it takes part in the graph. */
  graph: Record<string, boolean>;
  /** The families that have a language with templates. */
  templated: string[];
  /** By language. They are here so that a search need not load a whole language to tell its tests. */
  testFiles: Record<string, string[]>;
}

export interface BuiltinType {
  parameters: string[];
  /** What it stands for, when it is only a wrapper such as an optional. */
  alias?: Expr;
  /** Besides names: `[]` is what a subscript gives, `*` what a loop yields, `()` the type of a call, `new` of construction,
   * `_` any member, and `->` a value whose members it hands on. */
  members: Record<string, Expr>;
}

export interface Builtins {
  globals: string[];
  list?: string;
  nothing: string[];
  never?: string;
  anything: string[];
  final: string[];
  widens: Record<string, string[]>;
  nullable?: string;
  methods: Record<string, string[]>;
  markers: string[];
  overridable: Record<string, string[]>;
  protectedFields: Record<string, string[]>;
  promotions: Record<string, string[]>;
  universal: string[];
  /** Each is JSON until `listedType` is asked for it, since a question meets few of them. */
  types: Record<string, BuiltinType | string>;
  values: Record<string, Expr>;
}

/** A file can state a route or a hop of this kind only if its text, and its path, match. */
export interface RuleNeed {
  kind: string;
  needs: string;
  files?: string[];
}

export interface Language extends Descriptor {
  name: string;
  /** Languages of one family can call each other. */
  family: string;
  ruleNeeds: RuleNeed[];
}

/** The built-ins are most of a language's data, and only resolving needs them. */
export interface WholeLanguage extends Language {
  builtins: Builtins;
}

let index: LanguageIndex | undefined;
const loaded = new Map<string, Language>();
const wholes = new Map<string, WholeLanguage>();

export function languageIndex(): LanguageIndex {
  return (index ??= JSON.parse(readAsset("languages.json").toString()) as LanguageIndex);
}

export function language(name: string): Language {
  let found = loaded.get(name);
  if (!found) loaded.set(name, (found = JSON.parse(readAsset(`languages/${name}.json`).toString()) as Language));
  return found;
}

export function wholeLanguage(name: string): WholeLanguage {
  return wholes.getOrInsertComputed(name, () => ({
    ...language(name),
    builtins: JSON.parse(readAsset(`builtins/${name}.json`).toString()) as Builtins,
  }));
}

export function listedType({ builtins: { types } }: WholeLanguage, name = ""): BuiltinType | undefined {
  const type = ownValue(types, name);
  return typeof type === "string" ? (types[name] = JSON.parse(type) as BuiltinType) : type;
}

/** `undefined` for a grammar that is built into the parser. */
export function grammarPackageOf(name: string): string | undefined {
  const { grammar } = language(name);
  return grammar && "package" in grammar ? grammar.package : undefined;
}

export interface GrammarSettings {
  languageSymbol: string;
  expandoChar: string;
}

export function grammarSettings(packageName: string): GrammarSettings {
  return JSON.parse(readAsset(`grammars/${packageName}.json`).toString()) as GrammarSettings;
}

/** A table's own entry: a file or a member may well be called `constructor`. */
export function ownValue<T>(table: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/** `start` gives the first line or more, and is only asked for a file without an extension. */
export function languageOf(path: string, start: () => string | undefined): string | undefined {
  const { extensions, filenames, interpreters } = languageIndex();
  const name = path.slice(path.lastIndexOf("/") + 1);
  const dot = name.lastIndexOf(".");
  // A longer ending, such as `blade.php`, comes before the last.
  const named =
    ownValue(filenames, name) ?? ownValue(extensions, name.slice(name.lastIndexOf(".", dot - 1) + 1 || name.length));
  if (named) return named;
  if (dot > 0)
    return ownValue(extensions, name.slice(dot + 1).toLowerCase()) ?? ownValue(filenames, name.replace(/\..*/s, ".*"));
  const words =
    /^#!(.*)/
      .exec(start() ?? "")?.[1]
      ?.trim()
      .split(/\s+/) ?? [];
  const programs = words.map((word) => word.slice(word.lastIndexOf("/") + 1).replace(/[\d.]+$/, ""));
  return programs.map((program) => ownValue(interpreters, program)).find(Boolean);
}

export function isReserved(name: string, { naming }: Language): boolean {
  return naming.reserved.split(/\s+/).includes(name);
}

/** The class as whose members other languages know what is at the top of a file: `TextKt` for `Text.kt`. */
export function fileClassOf({ naming }: Language, path: string, text: string): string | undefined {
  if (!naming.fileClass) return undefined;
  const named = new RegExp(naming.fileClass.named, "m").exec(text)?.[1];
  return named ?? capitalised(classNameOf(path)) + naming.fileClass.suffix;
}
