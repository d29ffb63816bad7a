/**
 * Refuses an edit in which a comment such as `// ... rest unchanged ...` takes the place of code.
 *
 * The comment must be new, stand where code went, and say nothing
 * but that something is left out. Wordings that a programmer might also mean,
 * such as `// other fields unchanged`, count only where the code got shorter.
 */
import { chunksOf, MIN_SIMILARITY, similarity } from "../../edit/chunks.ts";
import type { Splice } from "../../edit/layout.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { Lines } from "../../text/lines.ts";
import { clip, counted } from "../../text/strings.ts";
import { hasWords, wordsIn } from "../../text/words.ts";

const MAX_PLACEHOLDER_CHARACTERS = 160;

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

// The comment marks of every language at once, as a model may use another language's by mistake.
const OPENER = String.raw`(?:\{ ?/\*+|/\*+|//+!?|<!--|<%(?:#|--)|\{\{(?:!-*|/\*)|[{<]#|\{-|\(\*|@\*|--(?:\[\[)?|#[=|]?#*|;+|%+|"""|'''|(?:['"!]|::|rem|dnl) )`;
const CLOSER = String.raw`(?:\*+/ ?\}{0,2}|-->|-*%>|-*\}\}|#[}>]|-\}|\*[)@]|\]\]|[=|]#|"""|''')`;
const WHOLE_LINE = new RegExp(`^(?:(?:pass|\\.{3}|…)[,;]? +)?${OPENER}(.*?)${CLOSER}?[,;]?$`, "i");
/** The whole of a body: `save() { /* unchanged *\/ }`, `save() { // unchanged` or `def save(): ...  # unchanged`. */
const AS_BODY = /^[^"'`]*(?:[{[] *\/\*(.*?)\*\/ *[}\]][,;)]*|\{ *\/\/(.*)\}[,;)]*|: *(?:\.{3}|pass) +#(.*))$/;
/** With no comment mark: `... existing code ...` or `[rest of the file unchanged]`, but not a spread, a list or a tag. */
const UNMARKED = /^(?:(?:\.{3}|…) ?\w+ [\w ()]+(?:\.{3}|…)?|[[(<](?:\.{3} ?|… ?)?\w+ [\w ]+(?:\.{3}|…)?[\])>])$/;
const ELLIPSIS_ALONE = /^\s*[[(]?(?:\.{3}|…)[\])]?\s*$/;

/** Words of a clause, which show that a comment explains something: "the rest of the code assumes that…". */
const CLAUSE = anyOf(`is are was were be been has have had do does if when while because since so but then that which
  we it they you i not never only must should will would can may might need needs to by on at use uses`);
const WORDS = `(?:(?!${CLAUSE} )\\S+ ){0,5}`;
const CODE = anyOf("code implementations? logic");
const CODE_PART =
  anyOf(`${CODE} functions? methods? class(?:es)? components? imports exports tests routes handlers helpers
  definitions declarations css html jsx markup`);
/** A comment may as well say these of a program's data. */
const PART = anyOf(`${CODE_PART} files? modules? body contents? test cases fields props properties members
  config(?:uration)? styles template script lines sections? document rules entries options settings setup stuff`);
const EARLIER = anyOf("existing previous original prior old unchanged same");
const OTHER = anyOf(`${EARLIER} other remaining rest remainder more everything_else`);
const LEAD = `(?:${anyOf("and all the your my")} )*`;
const SAME = anyOf(`unchanged unmodified untouched intact (?:the_)?same(?:_as_(?:before|above|(?:the_)?original))?
  as_(?:before|is|it_is|it_was|they_are|they_were)`);
const LEFT_OUT = anyOf("omitted elided truncated snipped not_shown left_out");
const VERB = `(?:${anyOf("is are remains? stays? left kept will should exactly all")} )*`;
const WHERE = `(?:${anyOf("here below above from_here")} )?`;
const STAYS = `(?:${VERB}${SAME} |${anyOf("remains? stays? continues? follows? preserved go(?:es)?_here")} |no changes? )${WHERE}`;
const KEEP = `${anyOf("keep leave retain preserve")} `;
const SUBJECT = `${LEAD}${OTHER} ${WORDS}`;

/** Each is matched against the whole comment, as lower-case words with a space after each. */
const wording = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join("|")})$`, "u");

const CERTAIN = wording(
  `(?:${KEEP})?${LEAD}(?:rest|remainder) of ${LEAD}(?:${EARLIER} )?(?:${CODE} ${WHERE}|${WORDS}${PART} ${STAYS})`,
  `${LEAD}rest ${STAYS}`,
  `${SUBJECT}${CODE_PART} ${WHERE}${STAYS}`,
  `${LEAD}${EARLIER} ${CODE} here `,
  `${LEAD}${CODE} ${WHERE}${VERB}(?:${SAME}|${LEFT_OUT}) `,
  `(?:${SUBJECT}|${WORDS}${PART} )?${VERB}(?:${SAME}|${LEFT_OUT}) for brevity `,
  `${KEEP}${LEAD}${OTHER} ${CODE} ${WHERE}(?:${STAYS})?`,
  "(?:其余|其他|其它|剩余|原有|现有)\\S{0,8}(?:代码|方法|逻辑)\\S{0,4}(?:不变|省略) ",
);
const CERTAIN_AFTER_ELLIPSIS = wording(
  `(?:${KEEP})?${LEAD}(?:rest|remainder) (?:of ${WORDS})?(?:${STAYS})?`,
  `(?:${KEEP})?${LEAD}${anyOf("existing previous original unchanged remaining")} ${WORDS}(?:${STAYS})?`,
  `${SUBJECT}${CODE_PART} ${WORDS}`,
  `${WORDS}(?:${VERB}(?:${SAME}|${LEFT_OUT}) |no changes |snip )${WHERE}`,
  "(?:其余|其他|其它|剩余|原有|现有|省略)\\S{0,12} ",
);
const LIKELY = wording(
  `(?:${KEEP})?${SUBJECT}${PART} ${WHERE}(?:${STAYS}|${VERB}${LEFT_OUT} |here )`,
  `${LEAD}(?:rest|remainder) of ${LEAD}(?:\\S+ )?${PART} ${WHERE}`,
  `${LEAD}(?:(?:rest|remainder) of ${WORDS}|everything else )${STAYS}`,
  `${KEEP}${LEAD}(?:rest (?:of ${WORDS}${PART} )?|${OTHER} ${WORDS}${PART} )${WHERE}(?:${STAYS})?`,
  `${LEAD}(?:(?:existing|previous|unchanged) ${WORDS}(?:${CODE}|methods|functions|imports)|remaining ${CODE}) `,
  `${WORDS}(?:${CODE_PART}|body) ${WHERE}${VERB}(?:${SAME}|${LEFT_OUT}) `,
  `${WORDS}${VERB}(?:${LEFT_OUT}|removed|skipped) for brevity `,
  `(?:unchanged|as before|snip|same (?:${CODE} )?as before) ${WHERE}`,
  `no (?:other |further )?changes (?:needed )?(?:here |below |above |to ${WORDS}${PART} )`,
  "(?:其余|其他|其它|剩余|原有|现有)\\S{0,12}(?:不变|省略) |(?:此处)?省略\\S{0,8}代码 ",
);
const LIKELY_AFTER_ELLIPSIS = wording(`${SUBJECT}(?:${STAYS})?`, `${WORDS}(?:${CODE} |${STAYS}|etc )${WHERE}`);
/** "Existing code..." is as certain as "... existing code", but "Loading the rest..." is not. */
const CERTAIN_BEFORE_ELLIPSIS = wording(
  `${LEAD}${anyOf("existing previous remaining rest_of")} ${WORDS}${PART} ${WHERE}`,
  `${LEAD}(?:other|more) ${CODE_PART} ${WHERE}`,
);

function commentOf(line: string): string | undefined {
  return WHOLE_LINE.exec(line)?.[1] ?? AS_BODY.exec(line)?.slice(1).find(Boolean) ?? UNMARKED.exec(line)?.[0];
}

function wordsOf(text: string): string {
  return wordsIn(text.toLowerCase())
    .map((word) => `${word} `)
    .join("");
}

/** How surely a line, by its words alone, stands for code that is left out. */
export function placeholderOdds(line: string): "certain" | "likely" | undefined {
  const trimmed = line.trim();
  const comment = trimmed.length <= MAX_PLACEHOLDER_CHARACTERS ? commentOf(trimmed) : undefined;
  // Commented-out code, or a label for the lines below.
  if (comment === undefined || /[=;{}]|:\s*$/.test(comment)) return undefined;
  if (ELLIPSIS_ALONE.test(comment)) return "likely";
  // An aside may list what is left out: "existing code (validation, logging)".
  const readings = [comment, comment.replace(/\(.*\)/, "")].map(wordsOf);
  const says = (pattern: RegExp): boolean => readings.some((words) => pattern.test(words));
  const [opens, ends] = [/^[\s([<]*(\.{3}|…)/.test(comment), /(\.{3}|…)[\s)\]>]*$/.test(comment)];
  if (says(CERTAIN) || (opens && says(CERTAIN_AFTER_ELLIPSIS)) || (ends && says(CERTAIN_BEFORE_ELLIPSIS)))
    return "certain";
  return says(LIKELY) || (opens && says(LIKELY_AFTER_ELLIPSIS)) ? "likely" : undefined;
}

/** Some comment marks also start code, as in `#include`, `--flag` or `*pointer`, but not before a space. */
function isComment(line: string): boolean {
  return /^(\/[/*]|<!--|(#+|--|;+|%+|\*)(\s|$))/.test(line);
}

function isCode(line: string): boolean {
  return hasWords(line) && !isComment(line);
}

export function checkPlaceholders(path: string, was: Lines, splices: readonly Splice[]): void {
  // Most edits have no line that could be one.
  if (!splices.some(({ lines }) => lines.some(placeholderOdds))) return;
  const [before = [], after = []] = [was, was.with(splices)].map((lines) => lines.slice().map((line) => line.trim()));
  const [had, has] = [before, after].map((lines) => Map.groupBy(lines, (line) => line));
  const suspects = after.map((line, at) => {
    const odds = (has?.get(line)?.length ?? 0) <= (had?.get(line)?.length ?? 0) ? undefined : placeholderOdds(line);
    // Within a longer comment, the words finish a sentence or belong to an example.
    return odds === "likely" && isComment(after[at - 1] ?? "") ? undefined : odds;
  });
  if (!suspects.some(Boolean)) return;
  for (const { aStart, aEnd, bStart, bEnd } of chunksOf(Lines.of(before), Lines.of(after))) {
    const old = before.slice(aStart, aEnd).filter(isCode);
    const added = after.slice(bStart, bEnd).filter((line, at) => isCode(line) && !suspects[bStart + at]);
    const at = suspects
      .slice(bStart, bEnd)
      .findIndex((odds) => odds === "certain" || (odds && old.length > added.length + 1));
    const isRewritten = (line: string, index: number): boolean =>
      similarity(line, added[index] ?? "") >= MIN_SIMILARITY;
    if (at < 0 || old.every(isRewritten)) continue;
    const text = JSON.stringify(clip(after[bStart + at] ?? "", 80));
    throw new KerfError(
      "placeholder",
      `${text} would take the place of ${counted(old.length, "line")} of ${formatPath(path)}`,
      {
        hint: "New text is written as given. Send those lines in full, or replace only the lines that change. If they should go, add --force",
        details: { file: path, start_line: aStart + 1, end_line: aEnd },
      },
    );
  }
}
