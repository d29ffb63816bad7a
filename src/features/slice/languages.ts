/** Reads the value of `--language`. */
import { language, languageIndex } from "../../languages/registry.ts";

/** A language that extends another and has no name but its one file extension, so users count it as that other. */
function isDialect(name: string, of: readonly string[]): boolean {
  const { extends: base, extensions } = language(name);
  return base !== undefined && of.includes(base) && extensions.join() === name;
}

/** The languages that it names, with their dialects; `undefined` for all. */
export function chosenLanguages(value: string): string[] | undefined {
  const names = value.split(",").map((name) => name.trim().toLowerCase());
  if (names.join() === "auto") return undefined;
  return [...names, ...Object.keys(languageIndex().graph).filter((name) => isDialect(name, names))];
}
