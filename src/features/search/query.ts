/** Runs a query over files: as text, as a regular expression or as an ast-grep pattern. */
import { scanForText } from "../../host/fs/scans.ts";
import {
  firstOfEachLine,
  foundFile,
  hitsAt,
  joinFindings,
  searchFiles,
  type Findings,
  type FoundFile,
  type TextQuery,
} from "../../host/fs/text-search.ts";
import { TIME_SHARES, timeLimitMs } from "../../host/process/time-limit.ts";
import type { SourceText } from "../../index/outlines.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { OUT_OF_TIME } from "../../model/outline.ts";
import { counted } from "../../text/strings.ts";
import type { SearchedFiles } from "./narrow.ts";
import { withDeclarations } from "./qualified.ts";

export interface SearchQuery extends TextQuery {
  /** `auto` is text that may also name a member, and is tried as a regular expression if it finds nothing. */
  syntax: "auto" | "fixed" | "regex" | "pattern";
}

/** More than what plain code has too, such as `a.b()`, `x*y` or `string | null`. */
const READS_AS_REGEX = /\S\||\|\S|^\^|[.\])][*+?]|\w\?[^.\s]|\\.|\$$|\[[^\]]{2,}\]|\(\?|\{\d+,?\d*\}/;

/** The texts of so many files are held at a time. */
const PARSED_AT_ONCE = 2000;

/** For `--smart-case`. In a regular expression, `\W`, `\p{Lu}` and a group's name hold no letter to match. */
export function hasUpperCase({ patterns, syntax }: SearchQuery): boolean {
  const notLetters = /\\[pP]\{[^}]*\}|\\.|\(\?<\w+>/g;
  return patterns.some((pattern) => /\p{Lu}/u.test(syntax === "regex" ? pattern.replace(notLetters, "") : pattern));
}

async function byRegex(searched: SearchedFiles, query: TextQuery): Promise<Findings> {
  return (await import("../../host/fs/regex-search.ts")).searchByRegex(
    searched.root,
    searched.mayMatchRegex(query),
    query,
  );
}

/** `undefined` unless the text is a regular expression that tells lines apart: `a || b` is one, and matches them all. */
async function tryAsRegex(searched: SearchedFiles, query: TextQuery): Promise<Findings | undefined> {
  const { regexMatcher } = await import("../../host/fs/regex-matcher.ts");
  try {
    if (regexMatcher({ patterns: query.patterns }).hits("\0", "")[0]?.length === 0) return undefined;
  } catch (error) {
    if (error instanceof KerfError && error.code === "invalid_pattern") return undefined;
    throw error;
  }
  return byRegex(searched, query);
}

/** A match covers every line of its node. */
async function byPattern({ root, paths }: SearchedFiles, patterns: readonly string[]): Promise<Findings> {
  const { PatternSearch } = await import("../../index/patterns.ts");
  const deadline = performance.now() + timeLimitMs() * TIME_SHARES.reading;
  const searches = patterns.map((pattern) => new PatternSearch(pattern, deadline));
  const parts: Findings[] = [];
  let from = 0;
  for (; from < paths.length && performance.now() <= deadline; from += PARSED_AT_ONCE) {
    const files: SourceText[] = [];
    const read = searchFiles(root, paths.slice(from, from + PARSED_AT_ONCE), {
      hits(text, path) {
        files.push({ path, text });
        return [];
      },
    });
    const results = [];
    for (const search of searches) results.push(await search.among(files));
    const found = Map.groupBy(
      results.flatMap((result) => result.found),
      ({ file }) => file,
    );
    const { late = [], missed = [] } = Object.groupBy(
      results.flatMap(({ unsearched }) => unsearched),
      ({ reason }) => (reason === OUT_OF_TIME ? "late" : "missed"),
    );
    const gaps = missed.map(({ file, reason }) => `a match may be missed in ${formatPath(file.path)}: ${reason}`);
    parts.push({
      ...read,
      files: files.flatMap((file) => {
        const hits = found.get(file)?.flatMap(({ matches }) => hitsAt(file.text, matches));
        return hits ? [foundFile(file.path, firstOfEachLine(hits))] : [];
      }),
      problems: [...read.problems, ...new Set(gaps)],
      late: [...new Set(late.map(({ file }) => file.path))].sort(),
    });
  }
  for (const search of searches) await search.check();
  return joinFindings([...parts, { ...joinFindings([]), late: paths.slice(from) }]);
}

/** For `--max-count`. */
export function firstHits(files: readonly FoundFile[], most: number): FoundFile[] {
  return (most > 0 ? files : []).map((file) => ({
    path: file.path,
    count: Math.min(file.count, most),
    get hits() {
      return file.hits.slice(0, most);
    },
  }));
}

export function lateWarnings({ late }: Findings): string[] {
  const [first] = late;
  if (first === undefined) return [];
  const left = `${counted(late.length, "file")} not searched, such as ${formatPath(first)}`;
  return [`${OUT_OF_TIME} with ${left}; name the paths to search, or raise KERF_TIME_LIMIT`];
}

export interface QueryResult {
  findings: Findings;
  /** The text was found nowhere, and the findings are those of a regular expression. */
  triedAsRegex: boolean;
}

export async function runQuery(searched: SearchedFiles, query: SearchQuery): Promise<QueryResult> {
  const { syntax, patterns } = query;
  if (syntax === "pattern") return { findings: await byPattern(searched, patterns), triedAsRegex: false };
  if (syntax === "regex") return { findings: await byRegex(searched, query), triedAsRegex: false };
  let findings = scanForText(searched.root, searched.mayMatchText(query), query);
  if (syntax === "fixed") return { findings, triedAsRegex: false };
  for (const pattern of patterns) findings = await withDeclarations(searched, pattern, findings);
  const worthTrying = findings.files.length === 0 && patterns.some((pattern) => READS_AS_REGEX.test(pattern));
  // grep writes an alternative as `a\|b`.
  const rewritten = patterns.map((each) => (/(?<!\\)\||\\\|\\\|/.test(each) ? each : each.replaceAll("\\|", "|")));
  const second = worthTrying ? await tryAsRegex(searched, { ...query, patterns: rewritten }) : undefined;
  return { findings: second ?? findings, triedAsRegex: second !== undefined };
}
