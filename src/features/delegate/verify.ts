/**
 * Checks a worker's reply against the packet that it was given, and against the disk.
 *
 * An accepted reply cites only lines that were sent and still stand. Whether
 * they bear its claims out is for the reader, so each claim comes beside them.
 */
import * as v from "valibot";
import { formatAddress, formatPath, parseSymbol } from "../../model/address.ts";
import { compareText } from "../../text/strings.ts";
import { wordsIn } from "../../text/words.ts";
import type { Packet, Slice } from "../slice/packet.ts";
import { rangeOf, sliceHolding, type CitedRange } from "../slice/places.ts";
import { liveFiles } from "./drift.ts";
import { REPLY_STATUSES, replySchema, type Reply } from "./reply.ts";

const PROBLEM_CODES = [
  "malformed_reply",
  "invalid_range",
  "outside_packet",
  "stale_citation",
  "overlapping_edits",
  "no_evidence",
  "no_missing_context",
] as const;

/** The entries of a verdict, for the schema of any output that holds one. */
export const VERDICT_ENTRIES = {
  accepted: v.boolean(),
  /** `null` when the reply is malformed. */
  status: v.nullable(v.picklist(REPLY_STATUSES)),
  problems: v.array(v.object({ code: v.picklist(PROBLEM_CODES), message: v.string() })),
  warnings: v.array(v.string()),
  /** The evidence that lies inside the packet, with the lines as they were sent. */
  claims: v.array(
    v.object({
      claim: v.string(),
      file: v.string(),
      start_line: v.number(),
      end_line: v.number(),
      numbered_source: v.string(),
    }),
  ),
};

export type Verdict = v.InferOutput<v.ObjectSchema<typeof VERDICT_ENTRIES, undefined>>;
type Problem = Verdict["problems"][number];

export interface Verification {
  verdict: Verdict;
  /** Absent when the reply is malformed. */
  reply?: Reply;
}

function shown({ file, start_line, end_line }: CitedRange): string {
  return formatAddress(file.slice(0, 300), `${start_line}-${end_line}`);
}

function readReply(text: string): Reply | Problem[] {
  const malformed = (message: string): Problem => ({ code: "malformed_reply", message });
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const plain = text.trim() === "" ? "it is empty" : /^\s*```/.test(text) ? "it is in a code fence" : undefined;
    const why = plain ?? (error as Error).message.slice(0, 120);
    return [malformed(`the reply must be one JSON object with nothing around it, and is not valid JSON: ${why}`)];
  }
  if (typeof data !== "object" || data === null || Array.isArray(data)) {
    return [malformed("the reply is JSON, but not an object")];
  }
  const parsed = v.safeParse(replySchema, data);
  if (parsed.success) return parsed.output;
  return parsed.issues.map((issue) => {
    const field = v.getDotPath(issue)?.replace(/\.(\d+)/g, "[$1]");
    if (issue.input === undefined) return malformed(`${field} is missing`);
    return malformed(`${field} must be ${issue.expected ?? "a whole number"}, not ${issue.received.slice(0, 60)}`);
  });
}

function whyOutside(packet: Packet, place: CitedRange): string {
  const overlaps = ({ file, start_line = 0, end_line = 0 }: Partial<CitedRange>): boolean =>
    file === place.file && start_line <= place.end_line && place.start_line <= end_line;
  const touched = packet.slices.filter(overlaps).length;
  if (touched > 1) return `runs across ${touched} slices`;
  const omitted = packet.omitted.find(overlaps);
  if (omitted) return `is in ${omitted.symbols.join(", ")}, which was omitted`;
  const sent = packet.slices.filter(({ file }) => file === place.file).map((it) => `${it.start_line}-${it.end_line}`);
  if (sent.length === 0) return "is in a file that was not sent";
  return `is not inside the lines that were sent (${sent.slice(0, 8).join(", ")}${sent.length > 8 ? ", …" : ""})`;
}

function overlappingEdits(edits: readonly CitedRange[]): Problem[] {
  const problems: Problem[] = [];
  let furthest: CitedRange | undefined;
  for (const edit of edits.toSorted((a, b) => compareText(a.file, b.file) || a.start_line - b.start_line)) {
    const sameFile = furthest?.file === edit.file;
    if (furthest && sameFile && edit.start_line <= furthest.end_line) {
      problems.push({
        code: "overlapping_edits",
        message: `the edits of ${shown(furthest)} and ${shown(edit)} overlap`,
      });
    }
    if (!furthest || !sameFile || edit.end_line > furthest.end_line) furthest = edit;
  }
  return problems;
}

function statusProblems({ status, evidence, missing_context }: Reply): Problem[] {
  if (status === "complete" && evidence.length === 0) {
    return [{ code: "no_evidence", message: "the status is complete, but evidence is empty" }];
  }
  if (status === "needs_context" && missing_context.every(({ symbol_or_range }) => symbol_or_range.trim() === "")) {
    return [{ code: "no_missing_context", message: "the status is needs_context, but missing_context names nothing" }];
  }
  return [];
}

const MAX_EDGE_WARNINGS = 5;

/** An answer leans on an edge when it cites the call, or cites or names code that only guesses tie to the rest. */
function uncertainEdges(packet: Packet, reply: Reply, claims: Verdict["claims"]): string[] {
  const nameOf = (id: string): string => parseSymbol(id.replace(/^.*?[#:]/, "")).at(-1)?.name ?? id;
  const said = new Set(wordsIn(reply.answer));
  const cited = new Map<string, Set<string>>();
  for (const [slice, its] of Map.groupBy(claims, (claim) => sliceHolding(packet, claim))) {
    const words = new Set(its.flatMap((claim) => wordsIn(claim.numbered_source)));
    for (const id of slice?.symbols ?? []) cited.set(id, words.union(cited.get(id) ?? new Set()));
  }
  const guesses = packet.relationships.filter(({ confidence }) => confidence === "uncertain");
  const sure = packet.relationships.filter(({ confidence, kind }) => confidence !== "uncertain" && kind !== "contains");
  const grounded = new Set([...packet.selection.anchors, ...sure.flatMap(({ source, target }) => [source, target])]);
  const used = (id: string): boolean => cited.has(id) || said.has(nameOf(id));
  const leaned = guesses.filter(
    ({ source, target }) =>
      cited.get(source)?.has(nameOf(target)) ||
      (used(source) && used(target)) ||
      [source, target].some((id) => !grounded.has(id) && used(id)),
  );
  const more = leaned.length - MAX_EDGE_WARNINGS;
  return [
    ...leaned
      .slice(0, MAX_EDGE_WARNINGS)
      .map(({ source, kind, target }) => `the answer leans on an uncertain edge: ${source} ${kind} ${target}`),
    ...(more > 0 ? [`the answer leans on ${more} more uncertain edges`] : []),
  ];
}

function replyWarnings({ status, missing_context, proposed_edits }: Reply): string[] {
  return [
    ...(status === "complete" && missing_context.length > 0 ? ["the status is complete, yet context is missing"] : []),
    ...proposed_edits
      .filter(({ replacement }) => /^L\d+ \| /.test(replacement))
      .map((edit) => `the replacement for ${shown(edit)} starts with a line number, which would be written as it is`),
  ];
}

/** `text` is the reply as it came. A bad reply is a verdict, never an exception. */
export function verifyReply(root: string, packet: Packet, text: string): Verification {
  const reply = readReply(text);
  if (Array.isArray(reply)) {
    return { verdict: { accepted: false, status: null, problems: reply, warnings: [], claims: [] } };
  }
  const live = liveFiles(root);
  const problems = statusProblems(reply);
  const warnings = new Set<string>();
  const check = (place: CitedRange, field: string): Slice | undefined => {
    const reject = (code: Problem["code"], why: string): undefined =>
      void problems.push({ code, message: `${field}: ${shown(place)} ${why}` });
    if (place.start_line < 1) return reject("invalid_range", "starts before line 1");
    if (place.end_line < place.start_line) return reject("invalid_range", "runs backwards");
    const slice = sliceHolding(packet, place);
    if (!slice) return reject("outside_packet", whyOutside(packet, place));
    const file = live(place.file);
    const now = file?.locate(slice, rangeOf(place));
    if (!file) reject("stale_citation", `is in a file that is not under ${formatPath(root)} now`);
    else if (!now) reject("stale_citation", "has changed on disk since the packet was made");
    else if (now.start !== place.start_line) warnings.add(`${shown(place)} has moved to lines ${now.start}-${now.end}`);
    return slice;
  };
  const claims = reply.evidence.flatMap((item, index) => {
    const slice = check(item, `evidence[${index}]`);
    if (!slice) return [];
    const lines = slice.numbered_source.split("\n", item.end_line - slice.start_line + 1);
    return [{ ...item, numbered_source: lines.slice(item.start_line - slice.start_line).join("\n") }];
  });
  const placed = reply.proposed_edits.filter((edit, index) => check(edit, `proposed_edits[${index}]`));
  const all = [...problems, ...overlappingEdits(placed)];
  return {
    reply,
    verdict: {
      accepted: all.length === 0,
      status: reply.status,
      problems: all,
      warnings: [...warnings, ...uncertainEdges(packet, reply, claims), ...replyWarnings(reply)],
      claims,
    },
  };
}
