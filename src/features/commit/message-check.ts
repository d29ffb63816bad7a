/**
 * Checks a commit message against the rules that the prompt states.
 *
 * It is never laxer than commitlint's conventional preset, so a message that passes here passes there.
 */
import { KerfError } from "../../model/errors.ts";
import { counted, splitLines } from "../../text/text.ts";
import { BODY_LINE_LIMIT, SUBJECT_LIMIT, TYPE_RULES } from "./message-rules.ts";

export interface Problem {
  code: string;
  message: string;
}

/** The scope is greedy, as in commitlint, so both find the same description. */
const SUBJECT = /^(\w*)(?:\((.*)\))?!?: (.*)$/;
/** Subjects that git or a forge writes itself, which a hook must let through. */
const FROM_GIT =
  /^(?:Merge (?:branch |tag |remote-tracking branch |pull request|.* into )|Re(?:vert|apply) "|(?:fixup|squash|amend)! )/;
const MAX_PROBLEMS = 20;

/** What git would record: no comment lines, nothing below the scissors, no empty lines around it. */
function withoutComments(text: string, commentMark: string): string {
  const lines = splitLines(text);
  const scissors = lines.indexOf(`${commentMark} ${"-".repeat(24)} >8 ${"-".repeat(24)}`);
  const kept = lines.slice(0, scissors < 0 ? undefined : scissors).filter((line) => !line.startsWith(commentMark));
  return kept.slice(Math.max(0, kept.findIndex(Boolean)), kept.findLastIndex(Boolean) + 1).join("\n");
}

function subjectProblems(subject: string): Problem[] {
  const [matched, type = "", scope, description = ""] = SUBJECT.exec(subject) ?? [];
  const types = TYPE_RULES.map((rule) => rule.type);
  const [first = ""] = description;
  const length = Array.from(subject).length;
  const checks: [failed: boolean, code: string, message: string][] = [
    [
      length > SUBJECT_LIMIT,
      "subject_length",
      `the first line has ${length} characters; the limit is ${SUBJECT_LIMIT}`,
    ],
    [!matched, "subject_format", 'the first line must read "type(scope): description" or "type: description"'],
    [!!matched && !types.includes(type), "type", `the type must be one of ${types.join(", ")}`],
    [
      scope !== undefined && !/^[^()\s](?:[^()]*[^()\s])?$/.test(scope),
      "scope",
      "the scope must be a name in brackets",
    ],
    [!!matched && description.trim() === "", "description_empty", "the description is empty"],
    [
      /^\s+\S/.test(description) || /\S\s+$/.test(description),
      "description_space",
      "the description has spaces around it",
    ],
    [
      /^\p{LC}/iu.test(first) && first === first.toUpperCase(),
      "description_case",
      "start the description in lower case",
    ],
    [subject.endsWith("."), "description_period", "the first line must not end with a period"],
  ];
  return checks.filter(([failed]) => failed).map(([, code, message]) => ({ code, message }));
}

function problemsOf(message: string): Problem[] {
  if (message.trim() === "") return [{ code: "empty", message: "the message is empty" }];
  const [subject = "", ...body] = message.split("\n");
  const problems = subjectProblems(subject);
  if (body[0]?.trim()) problems.push({ code: "body_separator", message: "line 2 must be blank" });
  for (const [index, line] of body.entries()) {
    if (line.length <= BODY_LINE_LIMIT || /\bhttps?:\/\/\S/.test(line)) continue;
    const text = `line ${index + 2} has ${line.length} characters; the limit is ${BODY_LINE_LIMIT}`;
    problems.push({ code: "body_line_length", message: text });
  }
  return problems;
}

function reject(source: string, problems: readonly Problem[], hint: string, quoted: readonly string[]): never {
  const shown = problems.slice(0, MAX_PROBLEMS);
  throw new KerfError("invalid_message", `${source} breaks ${counted(problems.length, "rule")}`, {
    hint,
    lines: [...shown.map(({ code, message }) => `- ${code}: ${message}`), ...quoted],
    details: { problems: shown, ...(quoted.length > 0 && { rejected: quoted.slice(1).join("\n") }) },
  });
}

/** Throws `invalid_message`, naming every rule that is broken. */
export function checkMessage(text: string, commentMark: string): void {
  const problems = FROM_GIT.test(text) ? [] : problemsOf(withoutComments(text, commentMark));
  if (problems.length > 0) reject("the message", problems, "Correct these and check it again:", []);
}

/** A model's message, without the spaces that end its lines. It gets no pass for looking as if git wrote it. */
export function checkedReply(reply: string): string {
  const lines = reply.split("\n").map((line) => line.trimEnd());
  const problems = problemsOf(lines.join("\n"));
  if (problems.length === 0) return lines.join("\n");
  return reject("the worker's message", problems, "Correct it yourself, or ask again:", ["It wrote:", ...lines]);
}
