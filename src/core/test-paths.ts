/** Tells tests and their data by the names that projects in every language give them. */

const TEST_PATH =
  /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|e2e|testdata|fixtures?)\/|(?:^|\/)test_[^/]*$|[._-](?:test|spec)s?\.[^/]+$|[a-z]Tests?\.[^/.]+$/;

export function isTestPath(path: string): boolean {
  return TEST_PATH.test(path);
}
