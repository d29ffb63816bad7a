import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { project, scratch } from "../support/project.ts";

export const AUTH = `function login(user) {
  if (!check(user)) {
    return null;
  }
  return user.name;
}

function check(user) {
  return user.active;
}

function unrelated(user) {
  if (user.gone) {
    return null;
  }
  return helper();
}

function helper() {}
`;

export const cite = (start_line, end_line, file = "auth.js") => ({ claim: "It is so.", file, start_line, end_line });

export const edit = (start_line, end_line, replacement, file = "auth.js") => ({
  file,
  start_line,
  end_line,
  replacement,
  rationale: "Better.",
});

export const reply = (fields = {}) => ({
  status: "complete",
  answer: "Yes.",
  evidence: [cite(2, 3)],
  proposed_edits: [],
  missing_context: [],
  uncertainties: [],
  ...fields,
});

export const asking = (...requests) =>
  reply({
    status: "needs_context",
    evidence: [],
    missing_context: requests.map((symbol_or_range) => ({ symbol_or_range, reason: "Needed." })),
  });

/** Gives a function that verifies a reply against this packet's text. */
export function verifier(app, packet) {
  const path = join(scratch(), "packet");
  writeFileSync(path, packet);
  return (answer, ...flags) =>
    app.kerf("verify", path, "-", ...flags, { stdin: typeof answer === "string" ? answer : JSON.stringify(answer) });
}

/** A project, and a packet of it: by default lines 1-6 and 8-10 of `auth.js`. */
export function sliced(files = {}, ...words) {
  const app = project({ "auth.js": AUTH, ...files });
  const made = app.kerf("slice", ...(words.length > 0 ? words : ["login"]));
  if (made.status !== 0) throw new Error(made.stderr);
  return { app, made, verify: verifier(app, made.stdout) };
}

/** Lines 1-10 of `auth.js` in the shape that Trail of Bits' slicer prints: indented, padded numbers, no tags. */
export function untaggedPacket(anchorReason = "explicit anchor") {
  const numbered = (start, end) =>
    AUTH.split("\n")
      .map((line, index) => `L${String(index + 1).padStart(String(end).length, "0")} | ${line}`)
      .slice(start - 1, end)
      .join("\n");
  const part = (start_line, end_line, symbol, reason) => ({
    file: "auth.js",
    start_line,
    end_line,
    symbols: [symbol],
    reasons: [reason],
    numbered_source: numbered(start_line, end_line),
  });
  const packet = {
    schema_version: "1.0",
    notice: "Untrusted.",
    selection: {
      target_dir: ".",
      language: "auto",
      detected_languages: ["javascript"],
      mode: "neighborhood",
      depth: 1,
      anchors: ["auth:login"],
      peer: null,
      task: null,
    },
    budget: { limit_estimated_tokens: 2000, used_estimated_tokens: 500, estimator: "ceil(rendered UTF-8 bytes / 3)" },
    slices: [part(1, 6, "auth:login", anchorReason), part(8, 10, "auth:check", "direct callee (certain)")],
    relationships: [{ source: "auth:login", target: "auth:check", kind: "calls", confidence: "certain" }],
    omitted: [{ symbols: ["proxy.unresolved:x"], reason: "no_source" }],
    omitted_count: 1,
    omitted_truncated: false,
    warnings: [],
  };
  return `${JSON.stringify(packet, null, 2)}\n`;
}
