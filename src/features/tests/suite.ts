/** Tells the test files that a runner can be given from the files that only serve them. */
import { isTestData, isTestFile, isTestName, isTestSupport } from "../../languages/classify.ts";
import { directoriesAbove } from "../../languages/modules/system.ts";
import { byFolder } from "./readers.ts";
import type { Users } from "./users.ts";

export class Suite {
  /** Sorted. */
  readonly files: ReadonlySet<string>;
  readonly #users: Users;
  #under: Map<string, string[]> | undefined;

  /**
   * A file is a test if it declares one or is named like one. Where a language's tests follow no naming, so is any in a
   * test folder that nothing imports, apart from the data of tests.
   */
  constructor(paths: readonly string[], users: Users) {
    this.#users = users;
    const languageAt = (path: string): string | undefined => users.factsOf(path)?.outline.language;
    const candidates = paths.filter((path) => !isTestSupport(path));
    const named = new Set(candidates.filter((path) => isTestName(path, languageAt(path))));
    const naming = new Set([...named].map(languageAt));
    const declares = (path: string): boolean => {
      const nodes = users.nodesIn(path);
      return (
        users.factsOf(path)?.marks.some(({ as, definition }) => as === "test" && nodes[definition + 1]?.test) === true
      );
    };
    const isLoose = (path: string): boolean =>
      isTestFile(path) && !isTestData(path) && !naming.has(languageAt(path)) && !users.hasDependents(path);
    this.files = new Set(candidates.filter((path) => named.has(path) || declares(path) || isLoose(path)));
  }

  /** The tests in the nearest folder around a file that has any. */
  around(path: string): string[] {
    const under = (this.#under ??= byFolder(this.files));
    return under.get(directoriesAbove(path).find((folder) => under.has(folder)) ?? "") ?? [];
  }

  /** The tests that have no edge into the source, even through their helpers. They can only run it as a program. */
  blackBoxes(): string[] {
    const used = this.#users.edges.filter(({ target, confidence }) => !target.test && confidence !== "uncertain");
    const seeing = this.#users.withDependents(used.map(({ source }) => source.file));
    return [...this.files].filter((path) => !seeing.has(path));
  }
}
