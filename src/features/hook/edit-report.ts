/**
 * A few lines on what a harness's own edit broke.
 *
 * The model did not ask, so guesses and caveats are left out: only new syntax errors and sure uses are told.
 */
import { affectedHeading } from "../../analysis/breakage.ts";
import { formatPath } from "../../model/address.ts";
import { isSure } from "../../model/graph.ts";
import { clip } from "../../text/strings.ts";
import { checkEdit, type EditCheck } from "./edit-check.ts";
import type { HookEvent } from "./event.ts";
import { takeOriginals } from "./originals.ts";

const MAX_ERRORS = 3;
const MAX_DEFINITIONS = 3;
const MAX_USES = 6;
const MAX_LINE_CHARACTERS = 160;

function useLines({ affected, isPartial }: EditCheck): string[] {
  const broken = affected
    .map((each) => ({ ...each, callers: each.callers.filter(isSure) }))
    .filter(({ callers }) => callers.length > 0);
  const shown = broken.slice(0, MAX_DEFINITIONS);
  const share = MAX_USES / shown.length;
  const lines = shown.flatMap((each) => [
    affectedHeading(each, each.callers.length),
    ...each.callers.slice(0, share).map(({ file, line, text }) => {
      return `  ${formatPath(file)}:${line}: ${clip(text.trim().replaceAll(/\s*\n\s*/g, " "), MAX_LINE_CHARACTERS)}`;
    }),
  ]);
  const isCut = broken.length > shown.length || shown.some(({ callers }) => callers.length > share);
  if (isCut) return [...lines, "… kerf diff lists more"];
  return isPartial && lines.length > 0 ? [...lines, "… there may be more: see kerf refs SYMBOL"] : lines;
}

export async function editReport(event: HookEvent): Promise<string> {
  const originals = takeOriginals(event);
  if (!originals) return "";
  const check = await checkEdit(originals);
  const lines = [...check.syntaxErrors.slice(0, MAX_ERRORS), ...useLines(check)];
  return lines.length > 0 ? ["kerf looked over that edit:", ...lines].join("\n") : "";
}
