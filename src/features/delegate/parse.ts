/** Reads a saved packet: kerf's own in either format, or the JSON of Trail of Bits' slicer. */
import * as v from "valibot";
import { formatPath, parsePath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { ESTIMATOR, linesOf, packetSchema, type Packet } from "../slice/packet.ts";
import { addressOf, placeAt } from "../slice/places.ts";
import { MARKDOWN_TITLE } from "../slice/render.ts";

function invalidPacket(why: string): KerfError {
  return new KerfError("invalid_packet", `the packet ${why}`, {
    hint: "Save what kerf slice prints, unchanged, and give it first: kerf verify PACKET REPLY",
  });
}

function codeSpans(line: string): string[] {
  return [...line.matchAll(/(`+)(.+?)\1(?!`)/gs)].map(([, fence = "", text = ""]) =>
    fence.length > 1 ? text.slice(1, -1) : text,
  );
}

/** The items of a list, each without its bullet. */
function itemsOf(lines: readonly string[]): string[] {
  return lines.filter((line) => line.startsWith("- ")).map((line) => line.slice(2));
}

function field(lines: readonly string[], label: string): string {
  return lines.find((line) => line.startsWith(`- ${label}: `))?.slice(label.length + 4) ?? "";
}

/** The numbers of a slice's lines give its range. */
function sliceIn([heading = "", ...lines]: readonly string[]): unknown {
  const [place = "", ...names] = codeSpans(heading);
  const [, path, tag] = /^\[(.+)#([0-9a-f]+)\]$/s.exec(place) ?? [];
  const file = path === undefined ? (placeAt(place)?.file ?? "") : parsePath(path);
  const source = lines.filter((line) => line.startsWith("L"));
  const [start_line, end_line] = [source[0], source.at(-1)].map((line) => Number(/\d+/.exec(line ?? "")?.[0]));
  return {
    file,
    tag,
    start_line,
    end_line,
    symbols: names.map((name) => (name === "#" ? file : formatPath(file) + name)),
    reasons: /^(`+).+?\1 ([^`]*)/s.exec(heading)?.[2]?.trim().split("; "),
    numbered_source: source.join("\n"),
  };
}

/** Undoes `packetText`. Every line of source starts with its number, so none can pose as a heading or an item. */
function fromMarkdown(text: string): unknown {
  const [head = [], ...sections] = text.split("\n## ").map((section) => section.split("\n"));
  const section = (title: string): string[] => sections.find(([first]) => first?.startsWith(title)) ?? [];
  const [, mode, depth] = /^(\w+), depth (\d+)$/.exec(field(head, "Mode")) ?? [];
  const [, used, limit] = /^(\d+) \/ (\d+) tokens$/.exec(field(head, "Budget")) ?? [];
  const entrypoints = codeSpans(field(head, "Entrypoints"));
  const omitted = itemsOf(section("Omitted")).map((item) => {
    const [, start, end, reason] = /(\d+)-(\d+) \((\w+)\)$/.exec(item) ?? [];
    return { symbols: codeSpans(item), reason, start_line: Number(start), end_line: Number(end) };
  });
  const omittedCount = Number(/\d+/.exec(section("Omitted")[0] ?? "0")?.[0]);
  return {
    schema_version: head[0]?.slice(MARKDOWN_TITLE.length + 1),
    notice: head[1],
    selection: {
      target_dir: ".",
      language: field(head, "Language") || "auto",
      detected_languages: [],
      mode,
      depth: Number(depth),
      anchors: codeSpans(field(head, "Anchors")),
      peer: codeSpans(field(head, "Peer"))[0],
      line_ranges: codeSpans(field(head, "Line ranges")),
      expanded: codeSpans(field(head, "Expanded")),
      ...(entrypoints.length > 0 ? { entrypoints } : {}),
    },
    budget: { limit_estimated_tokens: Number(limit), used_estimated_tokens: Number(used), estimator: ESTIMATOR },
    slices: sections.filter(([title]) => title?.startsWith("`")).map(sliceIn),
    relationships: itemsOf(section("Relationships")).map((item) => {
      const [source, target] = codeSpans(item);
      return { source, target, kind: /` (\w+) `/.exec(item)?.[1], confidence: /\((\w+)\)$/.exec(item)?.[1] };
    }),
    omitted,
    omitted_count: omittedCount,
    omitted_truncated: omitted.length < omittedCount,
    warnings: itemsOf(section("Warnings")),
  };
}

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text === "") throw invalidPacket("is empty");
    throw invalidPacket(`is neither JSON nor kerf's Markdown: ${(error as Error).message}`);
  }
}

export function parsePacket(text: string): Packet {
  const start = text.trimStart();
  const data = start.startsWith(MARKDOWN_TITLE) ? fromMarkdown(start) : fromJson(start);
  const parsed = v.safeParse(packetSchema(), data, { abortEarly: true });
  if (!parsed.success) {
    const failed = v.safeParse(v.object({ error: v.object({ code: v.string() }) }), data);
    if (failed.success) throw invalidPacket(`is the error ${failed.output.error.code} of a slice that failed`);
    const [issue] = parsed.issues;
    const where = v.getDotPath(issue) ?? "its top level";
    throw invalidPacket(issue.input === undefined ? `has no ${where}` : `is wrong at ${where}: ${issue.message}`);
  }
  const broken = parsed.output.slices.find((slice) => !linesOf(slice));
  if (broken) throw invalidPacket(`has a slice whose lines are not those of its range, ${addressOf(broken)}`);
  return parsed.output;
}
