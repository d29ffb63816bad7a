/** The rules of a commit message, which the prompt states and the check enforces. */

/** Of the whole first line. */
export const SUBJECT_LIMIT = 50;
export const BODY_LINE_LIMIT = 100;

/** In order: the first rule that matches gives the type. Narrow rules come first, so that few changes match two. */
export const TYPE_RULES: readonly { type: string; when: string }[] = [
  { type: "revert", when: "it undoes an earlier commit" },
  { type: "docs", when: "only documentation or comments changed" },
  { type: "test", when: "only tests or their fixtures changed" },
  { type: "ci", when: "only CI configuration changed" },
  { type: "build", when: "only dependencies, lockfiles or the build changed" },
  { type: "style", when: "only formatting changed" },
  { type: "feat", when: "users or callers can do something new" },
  { type: "fix", when: "wrong behaviour is now right" },
  { type: "perf", when: "the behaviour is the same, but faster or smaller" },
  { type: "refactor", when: "the code changed and its behaviour did not" },
  { type: "chore", when: "anything else" },
];
