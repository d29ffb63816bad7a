import { describe, expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { project } from "../support/project.ts";
import { asking, AUTH, cite, edit, reply, sliced, untaggedPacket, verifier } from "./replies.ts";

const codes = (done) => done.json.problems.map(({ code }) => code);

describe("against an unchanged file", () => {
  const big = `\nfunction big() {\n${"  login(1234567890);\n".repeat(200)}}\n`;
  const { verify } = sliced({ "auth.js": AUTH + big }, "login", "--budget", "800");

  test("an honest reply is accepted, with each claim beside its lines", () => {
    const done = verify(reply());
    expect(done.status).toBe(0);
    expect(done.json).toEqual({
      schema_version: "1.0",
      accepted: true,
      status: "complete",
      problems: [],
      warnings: [],
      claims: [{ ...cite(2, 3), numbered_source: "L2 |   if (!check(user)) {\nL3 |     return null;" }],
    });
  });

  test("cannot_answer and needs_context need no evidence", () => {
    expect(verify(reply({ status: "cannot_answer", evidence: [] })).status).toBe(0);
    expect(verify(asking("helper")).status).toBe(0);
  });

  const text = JSON.stringify(reply());
  test.each([
    ["lines not sent", reply({ evidence: [cite(12, 13)] }), "outside_packet", "were sent (1-6, 8-10)"],
    ["a range that runs out of its slice", reply({ evidence: [cite(9, 11)] }), "outside_packet", "not inside"],
    ["a file not sent", reply({ evidence: [cite(1, 1, "../auth.js")] }), "outside_packet", "not sent"],
    ["a range across two slices", reply({ evidence: [cite(5, 9)] }), "outside_packet", "across 2 slices"],
    ["an omitted unit", reply({ evidence: [cite(22, 23)] }), "outside_packet", "auth.js#big, which was omitted"],
    ["a backwards range", reply({ evidence: [cite(3, 2)] }), "invalid_range", "backwards"],
    ["line 0", reply({ evidence: [cite(0, 2)] }), "invalid_range", "before line 1"],
    ["a line as a string", reply({ evidence: [cite("2", 3)] }), "malformed_reply", "evidence[0].start_line"],
    ["a fraction of a line", reply({ evidence: [cite(2.5, 3)] }), "malformed_reply", "whole number"],
    ["a missing field", reply({ uncertainties: undefined }), "malformed_reply", "uncertainties is missing"],
    ["an unknown status", reply({ status: "done" }), "malformed_reply", "status"],
    ["prose", "It returns null.", "malformed_reply", "not valid JSON"],
    ["prose after the object", `${text}\nHope that helps!`, "malformed_reply", "nothing around it"],
    ["a code fence", `\`\`\`json\n${text}\n\`\`\``, "malformed_reply", "it is in a code fence"],
    ["a list", `[${text}]`, "malformed_reply", "not an object"],
    ["nothing", "", "malformed_reply", "empty"],
    ["complete without evidence", reply({ evidence: [] }), "no_evidence", "evidence"],
    ["needs_context with nothing named", asking(" "), "no_missing_context", "names nothing"],
    ["an edit of lines not sent", reply({ proposed_edits: [edit(14, 14, "")] }), "outside_packet", "proposed_edits[0]"],
    ["overlapping edits", reply({ proposed_edits: [edit(3, 4, ""), edit(1, 3, "")] }), "overlapping_edits", "overlap"],
  ])("rejects %s", (_, forged, code, words) => {
    const done = verify(forged);
    expect([done.status, done.json.accepted]).toEqual([1, false]);
    expect(done.json.problems).toEqual([{ code, message: expect.stringContaining(words) }]);
  });

  test("a verdict on thousands of citations is bounded, and counts what it leaves out", () => {
    const accepted = verify(reply({ evidence: Array(3000).fill(cite(1, 6)) }));
    const rejected = verify(reply({ evidence: Array(3000).fill(cite(90, 91)) }));
    expect([accepted.status, rejected.status]).toEqual([0, 1]);
    expect(accepted.stdout.length).toBeLessThan(28_000);
    expect(rejected.stdout.length).toBeLessThan(9000);
    expect(rejected.json.warnings[0]).toStartWith(`${3000 - rejected.json.problems.length} more`);
  });
});

describe.each([
  ["kerf's packet", () => sliced()],
  ["kerf's Markdown packet", () => sliced({}, "login", "--format", "markdown")],
  [
    "a packet without tags",
    () => {
      const app = project({ "auth.js": AUTH });
      return { app, verify: verifier(app, untaggedPacket()) };
    },
  ],
])("after the file changes, with %s", (_, make) => {
  test("a cited line that changed is stale, even if its old text stands elsewhere", () => {
    const { app, verify } = make();
    app.write({ "auth.js": AUTH.replace("return null;", "return false;") });
    expect(codes(verify(reply({ evidence: [cite(3, 3)] })))).toEqual(["stale_citation"]);
    expect(verify(reply({ evidence: [cite(5, 5), cite(8, 10)] })).json).toMatchObject({ accepted: true, warnings: [] });
    rmSync(app.path("auth.js"));
    expect(codes(verify(reply()))).toEqual(["stale_citation"]);
  });

  test("lines that only moved are a warning", () => {
    const { app, verify } = make();
    app.write({ "auth.js": `// one\n// two\n${AUTH}`.replaceAll("\n", "\r\n") });
    expect(verify(reply({ evidence: [cite(3, 3), cite(10, 10)] })).json).toMatchObject({
      accepted: true,
      warnings: ["auth.js#3-3 has moved to lines 5-5", "auth.js#10-10 has moved to lines 12-12"],
    });
  });

  test("--edits changes nothing, and kerf write lands its output on the moved lines", () => {
    const { app, verify } = make();
    app.write({ "auth.js": `// one\n${AUTH}` });
    const done = verify(reply({ proposed_edits: [edit(3, 3, "    return false;"), edit(9, 9, "")] }), "--edits");
    expect(app.text("auth.js")).toBe(`// one\n${AUTH}`);
    app.write({ "auth.js": `// one\n// two\n${AUTH}` });
    expect(app.kerf("write", { stdin: done.stdout }).stdout).toContain("merged");
    const edited = AUTH.replace("return null;", "return false;").replace("  return user.active;\n", "");
    expect(app.text("auth.js")).toBe(`// one\n// two\n${edited}`);
  });

  test("a change to the same line after --edits is a conflict", () => {
    const { app, verify } = make();
    const done = verify(reply({ proposed_edits: [edit(5, 5, "  return user.id;")] }), "--edits");
    app.write({ "auth.js": AUTH.replace("user.name", "user.email") });
    expect(app.kerf("write", { stdin: done.stdout }).code).toBe("conflict");
  });
});

test("--edits prints the verdict and no edits for a rejected reply", () => {
  const done = sliced().verify(reply({ evidence: [], proposed_edits: [edit(3, 3, "")] }), "--edits");
  expect([done.status, done.json.accepted, done.json.edits]).toEqual([1, false, undefined]);
});

test("an answer that leans on an uncertain edge is warned about, and one that does not is not", () => {
  const files = { "a.js": "class Box {\n  seal() {}\n}\n\nfunction ship(thing) {\n  thing.seal();\n  return 1;\n}\n" };
  const { verify } = sliced(files, "ship");
  expect(verify(reply({ evidence: [cite(6, 6, "a.js")] })).json.warnings).toEqual([
    "the answer leans on an uncertain edge: a.js#ship calls a.js#Box.seal",
  ]);
  expect(verify(reply({ evidence: [cite(7, 7, "a.js")] })).json.warnings).toEqual([]);
});

test("a Markdown packet reads back with odd names and source that looks like its own headings", () => {
  const name = "we`ird, #1 dir/a.js";
  const source = "function odd() {\n  return `\n## Warnings\n- Tag: x\n`;\n}\n";
  const { verify } = sliced({ [name]: source }, "odd", "--format", "markdown");
  expect(verify(reply({ evidence: [cite(3, 4, name)] })).json).toMatchObject({
    accepted: true,
    claims: [{ numbered_source: "L3 | ## Warnings\nL4 | - Tag: x" }],
  });
});

test("a packet that is none is an error, not a verdict", () => {
  const { app, made } = sliced();
  const notPackets = [
    "",
    "prose",
    JSON.stringify(reply()),
    app.kerf("slice", "nothing").stderr,
    made.stdout.replace('"end_line":6', '"end_line":7'),
    made.stdout.replace('"1.0"', '"2.0"'),
  ];
  for (const text of notPackets) {
    const done = verifier(app, text)(reply());
    expect([done.status, done.code]).toEqual([2, "invalid_packet"]);
  }
  expect(app.kerf("verify", "-", "-").code).toBe("invalid_argument");
});

test("a packet cannot lead verify outside the root", () => {
  const { app, made } = sliced();
  const verify = verifier(app, made.stdout.replaceAll('"file":"auth.js"', '"file":"../auth.js"'));
  expect(verify(reply({ evidence: [cite(1, 1, "../auth.js")] })).code).toBe("path_outside_root");
});
