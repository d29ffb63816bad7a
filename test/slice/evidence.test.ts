import { describe, expect, test } from "bun:test";
import { project, scratch } from "../support/project.ts";
import { lines, links, names, refusal, slice } from "./support.ts";

const store = lines(
  "interface Basket { void put(int item); }",
  "class Cart implements Basket {",
  "  public void put(int item) {}",
  "}",
);
const main = lines(
  "import lib.Setup;",
  "class App {",
  "  public static void main(String[] words) { Setup.run(options -> options.put(1)); }",
  "}",
);

describe("evidence", () => {
  test("a path through an interface comes before a shorter one that is guessed by name", () => {
    const api = lines(
      "class Api {",
      "  Basket basket;",
      '  @PostMapping("/buy") void buy() { fill(); }',
      "  void fill() { basket.put(1); }",
      "}",
    );
    const app = project({ "Store.java": store, "App.java": main, "Api.java": api });
    const { details } = refusal(app, "Cart.put", "--mode", "entrypoint", "--budget", "256");
    const least = slice(app, "Cart.put", "--mode", "entrypoint", "--budget", `${details.required_tokens}`);
    expect(names(least)).toEqual(expect.arrayContaining(["Api.buy", "Api.fill"]));
    expect(names(least)).not.toContain("App.main");
    const sites = app
      .kerf("deps", "Cart.put", "--json")
      .json.relations.find(({ binding }) => binding === "uncertain").sites;
    expect(sites.map(({ file }) => file)).toEqual(["Api.java", "App.java"]);
    app.write({ "Api.java": "", "Zone.java": api });
    expect(app.kerf("deps", "Cart.put").stdout).toMatch(/Zone\.java[^]*App\.java/);
  });

  const listener = lines(
    "import lib.Listener;",
    "class Restock implements Listener {",
    "  Basket basket;",
    "  public void onMessage() { basket.put(1); }",
    "}",
  );
  const app = project({ "Store.java": store, "App.java": main, "Restock.java": listener });

  test("where a framework takes over, that is named and nothing is guessed", () => {
    const packet = slice(app, "Cart.put", "--mode", "entrypoint");
    expect(links(packet)).toEqual(["Restock.onMessage calls Cart.put uncertain"]);
    expect(packet.warnings.join()).toContain(
      "only outside code seems to call: Restock.java#Restock.onMessage (Listener)",
    );
    const { code, message } = refusal(app, "App.main", "--mode", "path", "--peer", "Cart.put");
    expect([code, message]).toEqual(["path_not_found", expect.stringContaining("Restock.onMessage (Listener)")]);
  });

  test("a guess is still followed where nothing else leads", () => {
    const app = project({
      "a.py": lines(
        "class Box:",
        "    def seal(self): pass",
        "def ship(box):",
        "    box.seal()",
        "def main():",
        "    ship(1)",
      ),
    });
    expect(names(slice(app, "Box.seal", "--mode", "entrypoint"))).toEqual(["Box", "Box.seal", "main", "ship"]);
  });
});

describe("a function from outside the project", () => {
  const app = project({
    "db.py": lines(
      "import subprocess",
      "def find(db, name):",
      "    with db.cursor() as cursor:",
      "        cursor.execute(name)",
      "def count(db):",
      '    db.cursor().execute("select 1")',
      "def other(task):",
      "    task.execute()",
      "    subprocess.run(task)",
    ),
    "web.py": lines(
      "import db",
      '@app.get("/find")',
      "def search(name):",
      "    db.find(None, name)",
      '@app.get("/other")',
      "def work():",
      "    db.other(None)",
    ),
    "Rows.java": lines(
      "import org.jdbc.Template;",
      "class Rows {",
      "  Template db;",
      "  void load() { db.query(); }",
      "  void skip(Object cache) { cache.query(); }",
      "}",
    ),
  });

  test("is an anchor whose callers are shown, by what is written or by its receiver's type", () => {
    expect(links(slice(app, "cursor.execute"))).toEqual([
      "count calls cursor.execute inferred",
      "find calls cursor.execute inferred",
    ]);
    expect(links(slice(app, "Template.query", "--mode", "upstream"))).toEqual([
      "Rows.load calls Template.query inferred",
    ]);
  });

  test("is found under a variable of another name, and a call on an unknown value is named", () => {
    const renamed = project({
      "a.py": lines(
        "def assigned(db):",
        "    c = db.cursor()",
        '    c.execute("")',
        "def entered(db):",
        "    with db.cursor() as cur:",
        '        cur.execute("")',
        "def given(rows):",
        '    rows.execute("")',
      ),
    });
    const packet = slice(renamed, "cursor.execute");
    expect(names(packet)).toEqual(["assigned", "entered"]);
    expect(packet.warnings).toEqual(["1 possible use of execute not followed: a.py#8"]);
  });

  test("is reached from entrypoints, and along a path", () => {
    expect(names(slice(app, "cursor.execute", "--mode", "entrypoint"))).toEqual(["find", "search"]);
    expect(names(slice(app, "work", "--mode", "path", "--peer", "subprocess.run"))).toEqual(["other", "work"]);
    expect(refusal(app, "subprocess.run", "--mode", "downstream").code).toBe("no_source");
  });
});

describe("a function that nothing surely calls", () => {
  const files = {
    "match.ts": lines("export function match(options: { onRow(row: number): void }) {", "  options.onRow(1);", "}"),
    "own.ts": lines(
      'import { match } from "./match";',
      "const LIMIT = 3;",
      "const OTHER = 4;",
      "export function first() {",
      "  match({ onRow: (row) => row + LIMIT });",
      "}",
      "export function second() {",
      "  return OTHER;",
      "}",
    ),
    "peers.ts": lines("send({ onRow: () => 0 });", 'bind("onRow");', 'bind("second");', "// onRow and second"),
  };

  test("does not take the same key in another literal for a use", () => {
    expect(slice(project(files), "own.ts#first.onRow").warnings).toEqual([
      "1 possible use of onRow not followed: peers.ts#2",
    ]);
  });

  test("has the same packet whichever questions filled the cache", () => {
    const app = project(files);
    const questions = [["own.ts#first.onRow"], ["second"], ["own.ts#first", "--symbol", "own.ts#second"]];
    const ask = (words, cache) => app.kerf("slice", ...words, { env: { KERF_CACHE_DIR: cache } }).stdout;
    const first = questions.map((words) => ask(words, scratch()));
    expect(first[1]).toContain("const OTHER = 4");
    expect(first[1]).toContain("1 possible use of second not followed: peers.ts#3");
    const shared = scratch();
    for (let round = 0; round < 2; round++) expect(questions.map((words) => ask(words, shared))).toEqual(first);
  });
});

test.each([
  [4, 0, 4],
  [5, 0, 0],
  [4, 9, 4],
])("of %d namesakes of a call and %d more in tests, %d are shown", (own, inTests, shown) => {
  const types = (count, folder) =>
    Array.from({ length: count }, (_, at) => [`${folder}/m${at}.py`, `class T${at}:\n    def flush(self): pass\n`]);
  const app = project({
    "app/main.py": "def run(thing):\n    thing.flush()\n",
    ...Object.fromEntries([...types(inTests, "app/tests"), ...types(own, "lib")]),
  });
  expect(names(slice(app, "run")).filter((name) => name.endsWith("flush"))).toHaveLength(shown);
});

test.each([5, 20])("a call with %d namesakes is named beside a sure call of its name on that line", (count) => {
  const types = Array.from({ length: count }, (_, at) => [`m${at}.py`, `class T${at}:\n    def flush(self): pass\n`]);
  const app = project({
    "main.py": "from m0 import T0\ndef one(a: T0, thing):\n    return a.flush() + thing.flush()\n",
    ...Object.fromEntries(types),
  });
  expect(slice(app, "one").warnings).toEqual(["1 unresolved call not followed: flush"]);
});
