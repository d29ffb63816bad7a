/** Gathers what the binary embeds for one platform: the parser addon, the grammars and the compiled rules. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ADDON, type LibraryIndex } from "../../src/host/state/libraries.ts";
import type { GrammarSettings, Language, LanguageIndex } from "../../src/languages/registry.ts";
import { contentHash } from "../../src/text/hash.ts";
import { compileLanguages } from "./rules.ts";

export interface Platform {
  os: "linux" | "darwin";
  arch: "x64" | "arm64";
}

const CHECKOUT = join(import.meta.dir, "../..");
const PACKAGES = join(CHECKOUT, "node_modules");

export function hostPlatform(): Platform {
  const { platform: os, arch } = process;
  if ((os === "linux" || os === "darwin") && (arch === "x64" || arch === "arm64")) return { os, arch };
  throw new Error(`kerf builds on Linux and macOS, for x64 and arm64; this is ${os} ${arch}`);
}

function put(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Compressing hard takes seconds, so results are kept beside the packages. */
function compressed(library: Buffer, hash: string): Uint8Array {
  const kept = join(PACKAGES, ".cache/kerf", `${hash}.zst`);
  if (!existsSync(kept)) put(kept, Bun.zstdCompressSync(library, { level: 17 }));
  return readFileSync(kept);
}

export function grammarLibrary(name: string, { os, arch }: Platform): string {
  const folder = `prebuild-${os === "linux" ? "Linux" : "macOS"}-${arch.toUpperCase()}`;
  return join(PACKAGES, `@ast-grep/lang-${name}/prebuilds`, folder, "parser.so");
}

export function grammarSettings(name: string): GrammarSettings {
  const { languageSymbol, expandoChar } = require(join(PACKAGES, `@ast-grep/lang-${name}`)) as GrammarSettings;
  return { languageSymbol, expandoChar };
}

/** Changes with the sources in these folders of `src`, and with the data. */
export function versionOf(folders: readonly string[], data?: unknown, checkout = CHECKOUT): string {
  const sources = folders.flatMap((folder) =>
    [...new Bun.Glob("**/*.ts").scanSync({ cwd: join(checkout, "src", folder), absolute: true })].sort(),
  );
  return contentHash(JSON.stringify([data, sources.map((path) => readFileSync(path, "utf8"))]));
}

function indexOf(languages: readonly Language[], version: string): LanguageIndex {
  const table = (key: "extensions" | "filenames" | "interpreters"): Record<string, string> =>
    Object.fromEntries(languages.flatMap((language) => language[key].map((word) => [word, language.name])));
  return {
    version,
    extensions: table("extensions"),
    filenames: table("filenames"),
    interpreters: table("interpreters"),
    graph: Object.fromEntries(languages.map(({ name, graph }) => [name, graph])),
    templated: [...new Set(languages.flatMap(({ syntax, family }) => (syntax.template ? family : [])))],
    testFiles: Object.fromEntries(languages.map(({ name, testFiles }) => [name, testFiles])),
  };
}

/** Fills `directory`, which must be named `assets`. Gives the names of the packages whose native code it holds. */
export async function stageAssets(platform: Platform, directory: string): Promise<string[]> {
  rmSync(directory, { recursive: true, force: true });
  const compiled = compileLanguages();
  const languages = compiled.map(({ language }) => language);
  const grammars = [
    ...new Set(languages.flatMap(({ grammar }) => (grammar && "package" in grammar ? [grammar.package] : []))),
  ];
  const target = `${platform.os}-${platform.arch}${platform.os === "linux" ? "-gnu" : ""}`;
  const libraries = [
    [ADDON, join(PACKAGES, `@ast-grep/napi-${target}/ast-grep-napi.${target}.node`)] as const,
    ...grammars.map((name) => [name, grammarLibrary(name, platform)] as const),
  ];
  const index: LibraryIndex = {};
  for (const [name, path] of libraries) {
    const library = readFileSync(path);
    const hash = contentHash(library).slice(0, 16);
    index[name] = { hash, size: library.length };
    put(join(directory, `lib/${name}.zst`), compressed(library, hash));
  }
  const putJson = (name: string, data: unknown): void => put(join(directory, `${name}.json`), JSON.stringify(data));
  putJson("lib/index", index);
  for (const name of grammars) putJson(`grammars/${name}`, grammarSettings(name));
  for (const { language, rules } of compiled) {
    putJson(`languages/${language.name}`, { ...language, builtins: undefined });
    putJson(`builtins/${language.name}`, language.builtins);
    const byFact = [...Map.groupBy(rules, ({ metadata }) => metadata.fact)];
    putJson(`rules/${language.name}`, Object.fromEntries(byFact.map(([fact, own]) => [fact, JSON.stringify(own)])));
  }
  // Facts depend on these sources, the rules and the libraries, and on nothing else.
  const extractor = ["text", "model", "languages", "extract", "index"];
  putJson("languages", indexOf(languages, versionOf(extractor, [compiled, index])));
  put(join(directory, "catalog-version"), versionOf(["text", "host", "index"]));
  return [`@ast-grep/napi-${target}`, ...grammars.map((name) => `@ast-grep/lang-${name}`)];
}
