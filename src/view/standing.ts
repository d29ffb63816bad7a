/** How much a file is likely to matter to someone reading a project, by the conventions that projects share. */
import { isGeneratedText } from "../core/generated.ts";
import { isTestPath } from "../core/test-paths.ts";

/** Most telling first. */
export const STANDINGS = ["source", "test", "locale", "generated"] as const;
export type Standing = (typeof STANDINGS)[number];

/** A language tag below a folder of translations: `locale/pt_BR/…`, `i18n/de.ts`. */
const LOCALE_PATH =
  /(?:^|\/)_?(?:locales?|i18n|l10n|langs?|translations?)\/(?:[^/]+\/)?[a-z]{2}(?:[a-z]?[-_][A-Za-z\d]{2,8})*[/.]|(?:^|\/)locales?\/[a-z]{3}[/.]/;

export function standingOf(path: string, text: string): Standing {
  if (isGeneratedText(path, text)) return "generated";
  if (LOCALE_PATH.test(path)) return "locale";
  return isTestPath(path) ? "test" : "source";
}
