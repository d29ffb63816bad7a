/** Tells tests and their data by the names that projects in every language give them. */

const TEST_FOLDER = /(?:^|\/)(?:[tT]ests?|specs?|__tests__|__mocks__|e2e|testdata)\//;
const TEST_NAME = /(?:^|\/)(?:fixtures?\/|test_[^/]*$)|[._-](?:test|spec)s?\.[^/]+$|[a-z]Tests?\.[^/.]+$/;

export function inTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path);
}

/** Good enough for ranking. The graph goes by the folder and each language's own names for test files. */
export function isTestPath(path: string): boolean {
  return inTestFolder(path) || TEST_NAME.test(path);
}
