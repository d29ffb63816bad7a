import conventional from "@commitlint/config-conventional";
import lint from "@commitlint/lint";
import { expect, test } from "bun:test";
import { seeded } from "../../scripts/random.ts";
import { checkMessage } from "../../src/features/commit/message.ts";
import { project } from "../support/project.ts";

const TYPES = conventional.rules["type-enum"][2];
const ODD_TYPES = [
  "Feat",
  "FIX",
  "feature",
  "",
  " fix",
  "wip",
  "fixup! fix",
  "Merge branch 'a'",
  'Revert "a"',
  "Merge",
];
const SCOPES = ["(api)", "(Core UI)", "(a/b,c)", "()", "( a)", "(a)(b)", "(a", "(é)", "(a): b (c)"];
const ODD_COLONS = [":", ":  ", " : ", "!: ", "!!: ", ": \t", "："];
const WORDS = ["add", "the", "cache", "fix", "a", "v2", "iOS", "retry"];
const ODD_WORDS = [
  "Add",
  "API",
  "AddCache",
  "`Foo`",
  "'X'",
  '"y"',
  "2x",
  "Été",
  "été",
  "ß",
  "ĸ",
  "ǅ",
  "ª",
  "ⓐ",
  "修正",
  "😀",
  "(x): Y",
  "\u2028",
  "\r",
  "\u00a0",
  "_a",
  "#1",
];
const ENDS = [".", "...", " ", "\t", "!", "。", ":"];
const BODY = [
  "Why it changed.",
  "BREAKING CHANGE: it is gone",
  "Refs: #12",
  "",
  " ",
  "https://example.com/",
  "xhttp://a",
  "😀",
  "- a",
];

function message(random) {
  const rarely = (odd, usual) => (random.chance(0.12) ? random.pick(odd) : usual);
  const words = Array.from({ length: random.below(9) }, () => rarely(ODD_WORDS, random.pick(WORDS)));
  const subject = [
    rarely(ODD_TYPES, random.pick(TYPES)),
    rarely(SCOPES, ""),
    rarely(ODD_COLONS, ": "),
    words.join(" "),
    rarely(ENDS, ""),
  ];
  const line = () => random.pick(BODY) + rarely(["x", "😀", " x"], "").repeat(30 + random.below(70));
  const body = Array.from({ length: random.below(4) }, line);
  return rarely(["\n", " \n"], "") + [subject.join(""), ...rarely([[]], [""]), ...body].join("\n");
}

function accepts(text) {
  try {
    checkMessage(text.replaceAll("\r\n", "\n"), "#");
    return true;
  } catch (error) {
    if (error.code !== "invalid_message") throw error;
    return false;
  }
}

test("what --check accepts, commitlint's conventional preset accepts", async () => {
  const random = seeded(7);
  const messages = Array.from({ length: 5000 }, () => message(random));
  const accepted = messages.filter(accepts);
  expect(accepted.length).toBeGreaterThan(1000);
  expect(accepted.length).toBeLessThan(4000);
  const preset = await (await import(conventional.parserPreset)).default();
  const disputed = [];
  for (const text of accepted) {
    const { errors } = await lint(text, conventional.rules, { parserOpts: preset.parser });
    if (errors.length > 0) disputed.push([text, errors.map(({ name }) => name)]);
  }
  expect(disputed).toEqual([]);

  const app = project();
  const sample = messages.slice(0, 60);
  const statuses = sample.map((stdin) => app.kerf("commit-message", "--check", "-", { stdin }).status);
  expect(statuses).toEqual(sample.map((text) => (accepts(text) ? 0 : 1)));
});
