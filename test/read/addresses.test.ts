import { expect, test } from "bun:test";
import { addressSplits } from "../../src/model/address.ts";
import { project } from "../support/project.ts";

const FILES = {
  "src/shop/cart.py": "def add(item):\n    return item\n\n\ndef drop(item):\n    return add(item)\n",
  "src/auth.ts": "export class Auth {\n  verify(token: string) {\n    return token;\n  }\n}\n",
  "src/index.ts": "export function run(fast: boolean) {}\n",
  "lib/index.ts": "\nexport function run() {\n}\n",
  "index.ts": "export const top = 1;\n",
};

const placesIn = ({ json }) =>
  json.results.flatMap(({ path, segments }) => segments.map((run) => `${path} ${run.start_line}-${run.end_line}`));

test("a column stays in the parsed address", () => {
  for (const address of ["f.ts#371:12", "f.ts:371:12", "f.ts(371,12)", "f.ts:371:12: error"]) {
    expect(addressSplits(address).find(({ path }) => path === "f.ts").selector).toEqual({
      kind: "lines",
      range: { start: 371, end: 371 },
      column: 12,
    });
  }
});

test.each([
  "src/shop/cart.py#6:12",
  "src/shop/cart.py:6:12",
  "src/shop/cart.py:6: in drop",
  "src/shop/cart.py(6,12): error TS2304: no",
  '  File "/no/such/app/src/shop/cart.py", line 6, in drop',
  "    at drop (file:///no/such/app/src/shop/cart.py:6:12)",
  " --> src/shop/cart.py:6:12",
  "C:\\work\\src\\shop\\cart.py:6",
  "b/src/shop/cart.py#6",
  "shop/cart.py:6",
  "cart.py:6",
])("%s is a line for read, and for the graph the name at its column or else the definition", (address) => {
  const app = project(FILES);
  expect(placesIn(app.kerf("read", "--json", address))).toEqual(["src/shop/cart.py 6-6"]);
  expect(app.kerf("deps", "--json", address).json.id).toBe(
    `src/shop/cart.py#${address.includes("12") ? "add" : "drop"}`,
  );
});

test("the end of several paths is an error that lists them, and a missing file is not its namesake", () => {
  const app = project({ ...FILES, "a/util.ts": "1\n", "b/util.ts": "2\n" });
  const { stderr, code } = app.kerf("read", "util.ts:1");
  expect([code, stderr.includes("  a/util.ts\n  b/util.ts\n")]).toEqual(["file_not_found", true]);
  expect(app.kerf("read", "src/old/index.ts").code).toBe("file_not_found");
  expect(placesIn(app.kerf("read", "--json", "/no/such/src/index.ts"))).toEqual(["src/index.ts 1-1"]);
  expect(app.kerf("read", "/no/such/index.ts").stderr).toContain("was taken for index.ts");
});

test("a file that exists outside the root is refused, whatever it ends in", () => {
  const [app, other] = [project(FILES), project(FILES)];
  expect(app.kerf("read", other.path("src/auth.ts")).code).toBe("path_outside_root");
});

test("a bare symbol is read and outlined, and a near miss is told from a missing file", () => {
  const app = project(FILES);
  expect(placesIn(app.kerf("read", "--json", "Auth.verify", "drop", "auth.ts"))).toEqual([
    "src/auth.ts 2-4",
    "src/shop/cart.py 5-6",
    "src/auth.ts 1-5",
  ]);
  expect(app.kerf("outline", "Auth").stdout).toContain("verify(token: string)");
  expect(app.kerf("read", "Auth.verfy").stderr).toContain("src/auth.ts#Auth.verify");
  expect(app.kerf("read", "notes.add").code).toBe("file_not_found");
});

test("a list gives each of its items, and a range may be left open", () => {
  const app = project({ ...FILES, "a.md": "# One, two\ntext\n# b,c\nmore\n" });
  const read = (address) => placesIn(app.kerf("read", "--json", address));
  expect(read("src/shop/cart.py#drop,add")).toEqual(["src/shop/cart.py 5-6", "src/shop/cart.py 1-2"]);
  expect(read("src/shop/cart.py#1,5-")).toEqual(["src/shop/cart.py 1-1", "src/shop/cart.py 5-6"]);
  expect([...read("a.md#One, two"), ...read('a.md#"b,c"')]).toEqual(["a.md 1-2", "a.md 3-4"]);
  const { selection, warnings } = app.kerf("slice", "src/shop/cart.py#add,5-").json;
  expect([selection.anchors, warnings]).toEqual([["src/shop/cart.py#add", "src/shop/cart.py#drop"], []]);
  expect(app.kerf("deps", "src/shop/cart.py#add,drop").stderr).toContain("is a list");
});

test("an ambiguous symbol gives each candidate's lines and signature, alone, in a batch and as JSON", () => {
  const app = project(FILES);
  const line = "  src/index.ts#run  [1-1] export function run(fast: boolean)\n";
  expect(app.kerf("read", "run").stderr).toContain(line);
  expect(app.kerf("read", "run", "drop").stdout).toContain(line);
  expect(JSON.parse(app.kerf("deps", "run", "--json").stderr).error.details.definitions).toContainEqual({
    id: "lib/index.ts#run",
    start_line: 2,
    end_line: 3,
    signature: "export function run()",
  });
});

test("a test that is named after a symbol is not its rival, though a helper is", () => {
  const app = project({
    "user.rb": "class User\nend\n",
    "spec/user_spec.rb": 'describe User do\n  it("exists") { User.new }\nend\n',
    "parse.ts": 'export function parse() {}\ndescribe("parse", () => {});\nexport function load() {}\n',
    "parse.test.ts": 'describe("parse", () => {});\ndescribe("alone", () => {});\nfunction load() {}\n',
  });
  expect(placesIn(app.kerf("read", "--json", "User", "parse", "parse.ts#parse", "alone"))).toEqual([
    "user.rb 1-2",
    "parse.ts 1-1",
    "parse.ts 1-1",
    "parse.test.ts 2-2",
  ]);
  expect(app.kerf("read", "load").code).toBe("ambiguous_symbol");
});

const CLEANER = "class Cleaner {\n  void clean(int a) {}\n  void keep() {}\n  void clean(String a) {}\n}\n";

test("overloads are all read, though JSON and namesakes in two types stay ambiguous", () => {
  const app = project({ "Cleaner.java": CLEANER, "Mop.java": "class Mop {\n  void clean() {}\n}\n" });
  for (const address of ["Cleaner.clean", "Cleaner.java#clean"]) {
    const { status, stdout } = app.kerf("read", address);
    expect([status, stdout.match(/^\d+:.*/gm)]).toEqual([
      0,
      ["2:  void clean(int a) {}", "4:  void clean(String a) {}"],
    ]);
  }
  expect(app.kerf("read", "--json", "Cleaner.clean").code).toBe("ambiguous_symbol");
  expect(app.kerf("read", "clean").code).toBe("ambiguous_symbol");
});

test("a member that a type lacks is a missing symbol, and a file that is named after the type a missing file", () => {
  const app = project({ "src/Cleaner.java": CLEANER });
  const { code, stderr } = app.kerf("read", "Cleaner.testProtocol");
  expect(code).toBe("symbol_not_found");
  expect(stderr).toContain("kerf outline src/Cleaner.java#Cleaner");
  expect(app.kerf("read", "Cleaner.kt").code).toBe("file_not_found");
  expect(app.kerf("read", "Unknown.testProtocol").code).toBe("file_not_found");
});
