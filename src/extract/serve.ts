/**
 * The life of a parser process: read a job, answer it, until the input ends.
 *
 * A grammar can abort or spin, and trees are freed late. In a process of its own
 * that costs one file, never the command.
 */
import type * as Napi from "@ast-grep/napi";
import { exitAfter } from "../host/process/alarm.ts";
import { readFrame, writeFrame } from "../host/process/frames.ts";
import { useHugePages } from "../host/process/heap-room.ts";
import { readAsset } from "../host/state/assets.ts";
import { ADDON, isUnpacked, loadAddon, unpackedLibrary } from "../host/state/libraries.ts";
import { grammarPackageOf, grammarSettings, language } from "../languages/registry.ts";
import { asKerfError, type ErrorCode } from "../model/errors.ts";
import { packFacts, packSections } from "../model/packed-facts.ts";
import { extract, type Extracted } from "./extract.ts";
import { parseText, type Reader } from "./parse.ts";
import { RuleSet, type Level } from "./rules/rule-set.ts";
import type { Fact, RuleSpec } from "./rules/schema.ts";
import { searchPattern } from "./search-pattern.ts";
import { storedTree } from "./syntax/stored-tree.ts";
import { TreeCopier } from "./syntax/tree-copier.ts";

/** The first frame. Grammars can be registered only once, so a process is told all that it will need. */
export interface Setup {
  languages: string[];
  projectRules: RuleSpec[];
  /** Why trees must come through the addon's API, if they must. */
  apiBecause?: string;
}

/** Followed by a frame with the text. */
export interface ParseRequest {
  language: string;
  /** `route` asks for a `Route`, `tree` for a `StoredTree`, and a pattern for its matches. */
  level: Level | "route" | "tree" | { pattern: string };
  /** The names that a table of occurrences is about, if not all. */
  names?: readonly string[];
  /** The process ends itself if the job takes longer. */
  seconds: number;
}

/** How a language's trees leave the addon: from memory, unless there is a reason why not. */
export interface Route {
  apiBecause?: string;
}

/** An answer is `=` and the result, or `!` and this. Facts are packed, with their table of occurrences if it is asked for; all else is JSON. */
export interface ParseFailure {
  code: ErrorCode;
  message: string;
  hint?: string;
}

/** Trees are freed by finalisers, which need both a collection and a turn of the event loop. */
const COLLECT_AFTER_CHARACTERS = 700_000;

function packagesOf(names: readonly string[]): string[] {
  return [...new Set(names.flatMap((name) => grammarPackageOf(name) ?? []))];
}

function loadParser(names: readonly string[]): typeof Napi {
  const napi = loadAddon() as typeof Napi;
  const registrations = packagesOf(names).map((name) => {
    const registration = { ...grammarSettings(name), extensions: [name], libraryPath: unpackedLibrary(name) };
    return [name, registration] as const;
  });
  if (registrations.length > 0) napi.registerDynamicLanguage(Object.fromEntries(registrations));
  return napi;
}

async function readerOf(napi: typeof Napi, name: string, { projectRules, apiBecause }: Setup): Promise<Reader> {
  const { grammar, syntax, family } = language(name);
  const id = grammar && "builtin" in grammar ? grammar.builtin : (grammarPackageOf(name) ?? "");
  const parse = (text: string): Napi.SgNode => napi.parse(id, text).root();
  const own: RuleSpec[] = [];
  for (const spec of projectRules.filter((rule) => rule.language === name || rule.language === family)) {
    const { rule, utils, constraints } = spec;
    try {
      parse("").findAll({ rule, utils, constraints } as Napi.NapiConfig);
      own.push(spec);
    } catch (error) {
      // A related grammar may lack a kind of node that the rule names, and so has nothing for it to match.
      if (spec.language !== name) continue;
      const { invalidRule } = await import("./rules/files.ts");
      throw invalidRule(spec.origin, asKerfError(error).message.replace(/\s+/g, " "));
    }
  }
  const jsonByFact = JSON.parse(readAsset(`rules/${name}.json`).toString()) as Partial<Record<Fact, string>>;
  const rules = new RuleSet((fact) => [
    ...own.filter(({ metadata }) => metadata.fact === fact),
    ...(JSON.parse(jsonByFact[fact] ?? "[]") as RuleSpec[]),
  ]);
  return { name, syntax, rules, copier: new TreeCopier(parse, syntax, apiBecause), parse };
}

/** A grammar that spins never sees its input close, and on macOS nothing else ends it when its parent is killed. */
function limitTime(seconds: number): void {
  try {
    exitAfter(seconds);
  } catch {
    // Parsing must not depend on the foreign function interface, and a parent that lives has a timer of its own.
  }
}

function answerTo({ level, names }: ParseRequest, reader: Reader, text: string): string | Buffer {
  if (typeof level === "object") return JSON.stringify(searchPattern(reader, text, level.pattern));
  if (level === "route") return JSON.stringify({ apiBecause: reader.copier.refusal } satisfies Route);
  if (level === "tree") return JSON.stringify(storedTree(parseText(reader, text).tree.flat));
  if (level === "full") return packFacts(extract(reader, text, level) as Extracted["full"], text);
  if (level !== "occurrences") return JSON.stringify(extract(reader, text, level));
  const { facts, table } = extract(reader, text, level, names) as Extracted["occurrences"];
  return packSections([packFacts(facts, text), Buffer.from(table)]);
}

export async function serveParser(): Promise<void> {
  useHugePages();
  const setup = JSON.parse(readFrame() ?? "null") as Setup | null;
  if (!setup) return;
  const readers = new Map<string, Promise<Reader>>();
  let napi: typeof Napi | undefined;
  const readerFor = async (name: string): Promise<Reader> =>
    readers.getOrInsertComputed(name, () => readerOf((napi ??= loadParser(setup.languages)), name, setup));
  // A spare process gets ready before it has a job, and a failure comes again as that job's answer. It may be ended at any
  // time, so it unpacks nothing.
  const getReady = async (name: string): Promise<unknown> =>
    [ADDON, ...packagesOf(setup.languages)].every(isUnpacked) && readerFor(name);
  await Promise.allSettled(setup.languages.slice(0, 1).map(getReady));
  let sinceCollection = 0;
  for (let head = readFrame(); head !== undefined; head = readFrame()) {
    const job = JSON.parse(head) as ParseRequest;
    const text = readFrame() ?? "";
    let answer: [sign: string, content: string | Buffer];
    limitTime(job.seconds);
    try {
      answer = ["=", answerTo(job, await readerFor(job.language), text)];
    } catch (error) {
      const { code, message, extras } = asKerfError(error);
      answer = ["!", JSON.stringify({ code, message, hint: extras.hint } satisfies ParseFailure)];
    }
    limitTime(0);
    if (!writeFrame(...answer)) return;
    sinceCollection += text.length + 1000;
    if (sinceCollection < COLLECT_AFTER_CHARACTERS) continue;
    sinceCollection = 0;
    Bun.gc(true);
    await new Promise((resolve) => setImmediate(resolve));
  }
}
