import { expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { functions, refusal } from "./support.ts";

const app = project({
  "a.js": functions({ verify: [], twin: [] }),
  "b.js": functions({ twin: [] }),
  "empty.js": "",
  "notes.xyz": "one\n",
  "logo.png": Buffer.from([0x89, 0x50, 0, 0, 0xff, 0]),
});

test.each([
  ["missing_anchor", ""],
  ["symbol_not_found", "verfy"],
  ["symbol_not_found", "verify --mode path --peer nothing"],
  ["ambiguous_symbol", "twin"],
  ["invalid_depth", "verify --depth 2"],
  ["invalid_depth", "verify --mode upstream --depth 0"],
  ["invalid_depth", "verify --mode upstream --depth two"],
  ["invalid_budget", "verify --budget-tokens 255"],
  ["invalid_line_range", "--line-range a.js"],
  ["invalid_line_range", "--line-range a.js:x-y"],
  ["invalid_line_range", "--line-range a.js:3-2"],
  ["invalid_line_range", "--line-range a.js:0-2"],
  ["invalid_line_range", "--line-range a.js:90-91"],
  ["invalid_line_range", "--line-range a.js:2-91"],
  ["stale_source", "--line-range gone.js:1-2"],
  ["invalid_path_request", "verify --mode path"],
  ["invalid_path_request", "verify a.js#twin --mode path --peer b.js#twin"],
  ["unexpected_peer", "verify --peer a.js#twin"],
  ["no_source", "notes.xyz"],
  ["no_source", "empty.js"],
  ["no_source", "notes.xyz#1 --mode entrypoint"],
  ["invalid_encoding", "--line-range logo.png:1-1"],
  ["path_outside_root", "--line-range ../elsewhere.js:1-2"],
  ["invalid_target", "verify --target-dir nowhere"],
  ["no_supported_languages", "verify --language python"],
  ["no_supported_languages", "verify --language klingon"],
  ["invalid_argument", "verify --mode sideways"],
  ["invalid_argument", "verify --entrypoint verify"],
])("%s, with a next step: slice %s", (code, words) => {
  expect(refusal(app, ...words.split(" ").filter(Boolean))).toMatchObject({
    code,
    details: { hint: expect.any(String) },
  });
});

test("a misspelt symbol lists the nearest, and an ambiguous one its matches", () => {
  expect(refusal(app, "verfy").details.suggestions).toContain("a.js#verify");
  expect(refusal(app, "twin").details.candidates).toEqual(["a.js#twin", "b.js#twin"]);
});

test("a root with no code is no_supported_languages", () => {
  expect(refusal(project({ "notes.xyz": "one\n" }), "one").code).toBe("no_supported_languages");
});
