import { describe, expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { project } from "../support/project.ts";

const listed = ({ stdout }) => stdout.split("\n").slice(0, -1);
const testOf = (names, from, body) => `import { ${names} } from "../src/${from}";\ntest("it", () => ${body});\n`;

const SHOP = {
  "README.md": "# Shop\n",
  "src/price.ts": "export function price() {\n  return 1;\n}\n\nexport function tax() {\n  return 2;\n}\n",
  "src/cart.ts": `import { price } from "./price";
export class Cart {
  total() { return price(); }
  clear() {}
  *[Symbol.iterator]() { yield* this.items; }
}
`,
  "src/rates.ts": 'export const rates = () => load("data/rates.json");\n',
  "src/other.ts": "export const other = (thing) => thing.clear();\n",
  "data/rates.json": "{}\n",
  "test/a-cart.test.ts": testOf("Cart", "cart", "new Cart().total()"),
  "test/empty.test.ts": testOf("Cart", "cart", "[...new Cart()]"),
  "test/other.test.ts": testOf("other", "other", "other(new Map())"),
  "test/price.test.ts": testOf("price", "price", "price()"),
  "test/rates.test.ts": testOf("rates", "rates", "rates()"),
  "test/tax.test.ts": 'import { taxed } from "./helper";\ntest("it", () => taxed());\n',
  "test/helper.ts": 'import { tax } from "../src/price";\nexport const taxed = () => tax();\n',
};

describe("an address", () => {
  const app = project(SHOP);
  const tests = (...words) => listed(app.kerf("tests", ...words));

  test("gives the tests that run it, nearest first, and not those that only import its file", () => {
    expect(app.kerf("tests", "price")).toMatchObject({
      stdout: "test/price.test.ts\ntest/a-cart.test.ts\n",
      stderr: "",
    });
  });

  test("is followed through a helper, which is not listed", () => {
    expect(tests("src/price.ts#6")).toEqual(["test/tax.test.ts"]);
  });

  test("of a member with no plain call gives whoever has its type, and no caller of a namesake", () => {
    expect(tests("src/cart.ts#5")).toEqual(["test/a-cart.test.ts", "test/empty.test.ts"]);
    expect(tests("Cart.clear")).toEqual(["test/a-cart.test.ts", "test/empty.test.ts"]);
  });

  test("may be a file, a folder, data or a test", () => {
    expect(tests("src/price.ts")).toContain("test/tax.test.ts");
    expect(tests("src")).toHaveLength(6);
    expect(tests("data/rates.json", "test/other.test.ts").sort()).toEqual(["test/other.test.ts", "test/rates.test.ts"]);
    expect(app.kerf("tests", "prize").code).toBe("symbol_not_found");
  });
});

describe("a change", () => {
  test("is all that is not committed, or what is staged, or that of a revision", () => {
    const app = project(SHOP, { git: true });
    expect(app.kerf("tests")).toMatchObject({ status: 0, stdout: "", stderr: "note: nothing has changed\n" });
    app.write({ "src/price.ts": SHOP["src/price.ts"].replace("2", "3"), "README.md": "# Store\n" });
    app.git("add", "-A");
    app.write({ "test/new.test.ts": 'test("it", () => {});\n' });
    expect(listed(app.kerf("tests"))).toEqual(["test/new.test.ts", "test/tax.test.ts"]);
    expect(listed(app.kerf("tests", "--staged"))).toEqual(["test/tax.test.ts"]);
    app.git("commit", "-qm", "tax");
    expect(listed(app.kerf("tests", "--rev", "HEAD^!"))).toEqual(["test/tax.test.ts"]);
    expect(app.kerf("tests", "--rev", "src").code).toBe("invalid_revision");
  });

  test("gives the tests of what it removed, but no test that is gone", () => {
    const app = project(SHOP, { git: true });
    rmSync(app.path("src/cart.ts"));
    rmSync(app.path("test/empty.test.ts"));
    app.write({ "src/price.ts": SHOP["src/price.ts"].replace(/\nexport function tax[^]*/, "") });
    expect(listed(app.kerf("tests")).sort()).toEqual(["test/a-cart.test.ts", "test/tax.test.ts"]);
  });

  test("of a manifest, or of a setting that no code names, can affect every test", () => {
    for (const path of ["package.json", "tsconfig.json", "vitest.config.ts"]) {
      const app = project(SHOP, { git: true });
      app.write({ [path]: "{}\n" });
      expect(listed(app.kerf("tests"))).toHaveLength(6);
    }
  });
});

test("what runs on import, from a table or under a fixture is followed; what runs only as a program is not", () => {
  const app = project({
    "shop/__init__.py": "",
    "shop/core.py": "def boot(): ...\ndef handle(): ...\ndef connect(): ...\ndef demo(): ...\ndef plain(): ...\n",
    "shop/app.py": `from shop.core import boot, handle, demo
boot()
HANDLERS = {"a": handle}
def dispatch(key):
    return HANDLERS[key]()
def version(): ...
if __name__ == "__main__":
    demo()
`,
    "tests/test_dispatch.py": "from shop.app import dispatch\ndef test_it():\n    dispatch('a')\n",
    "tests/test_version.py": "from shop.app import version\ndef test_it():\n    version()\n",
    "tests/test_cli.py": "import subprocess\ndef test_it():\n    subprocess.run(['shop'])\n",
    "tests/db/conftest.py": "from shop.core import connect\n@fixture(autouse=True)\ndef db():\n    connect()\n",
    "tests/db/test_rows.py": "from shop.core import plain\ndef test_it():\n    plain()\n",
  });
  const tests = (symbol) => listed(app.kerf("tests", symbol));
  expect(tests("boot")).toEqual(["tests/test_dispatch.py", "tests/test_version.py", "tests/test_cli.py"]);
  expect(tests("dispatch")).toEqual(["tests/test_dispatch.py"]);
  expect(tests("handle")).toEqual(["tests/test_dispatch.py"]);
  expect(tests("connect")).toEqual(["tests/db/test_rows.py"]);
  expect(tests("demo")).toEqual(["tests/test_cli.py"]);
});

test("a route gives the tests that send requests, though they never name it", () => {
  const app = project({
    "shop/models.py": "class Order: ...\n",
    "shop/views.py": 'from flask import Flask\napp = Flask("a")\n@app.route("/orders")\ndef orders(): ...\n',
    "tests/test_web.py":
      'from shop.models import Order\ndef test_it(client):\n    Order()\n    client.get("/orders")\n',
    "tests/test_model.py": "from shop.models import Order\ndef test_it():\n    Order()\n",
  });
  expect(listed(app.kerf("tests", "shop/views.py#orders"))).toEqual(["tests/test_web.py"]);
});

test("tests are found without imports, through an interface, and inside a source file", () => {
  const app = project({
    "go.mod": "module shop\n",
    "store.go":
      "package shop\ntype Store struct{}\nfunc (s Store) String() string { return name() }\nfunc name() string { return `` }\nfunc Idle() {}\n",
    "store_test.go": "package shop\nfunc TestPrint(t *testing.T) { print(Store{}) }\n",
    "idle_test.go": "package shop\nfunc TestIdle(t *testing.T) { Idle() }\n",
    "java/Mailer.java": "interface Mailer { void send(); }\n",
    "java/Smtp.java": "class Smtp implements Mailer { public void send() {} }\n",
    "java/MailTest.java": "class MailTest { Mailer mailer; @Test void sends() { mailer.send(); } }\n",
    "src/lib.rs": "fn add() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() { super::add(); }\n}\n",
  });
  expect(["name", "Smtp.send", "add"].map((symbol) => listed(app.kerf("tests", symbol)))).toEqual([
    ["store_test.go"],
    ["java/MailTest.java"],
    ["src/lib.rs"],
  ]);
});

test("blind spots go to standard error, or into the JSON", () => {
  const app = project({
    ...SHOP,
    "src/price.ts": `${SHOP["src/price.ts"]}export function idle() {}\n`,
    "src/lone.ts": "run(;\n",
  });
  const idle = app.kerf("tests", "idle");
  expect([listed(idle).length, idle.stderr]).toEqual([
    4,
    expect.stringContaining("those listed use the rest of its file"),
  ]);
  expect(app.kerf("tests", "src/lone.ts", "--json").json).toMatchObject({
    tests: [],
    warnings: [expect.stringContaining("no code uses these files"), "syntax errors may hide calls: src/lone.ts"],
  });
});

test("the list is never cut, whatever the budget", () => {
  const many = Array.from({ length: 300 }, (_, n) => [
    `test/${"long-".repeat(20)}${n}.test.ts`,
    testOf("tax", "price", "tax()"),
  ]);
  const app = project({ "src/price.ts": SHOP["src/price.ts"], ...Object.fromEntries(many) });
  expect(listed(app.kerf("tests", "tax", { env: { KERF_BUDGET: "100" } }))).toHaveLength(300);
});

test("code that is used too widely to follow gives every test, and says so", () => {
  const chain = Array.from({ length: 400 }, (_, n) => `export function f${n}() { f${n + 1}(); }\n`);
  const idle = Array.from({ length: 4000 }, (_, n) => [`src/idle${n}.ts`, ""]);
  const app = project({ ...SHOP, ...Object.fromEntries(idle), "src/chain.ts": chain.join("") });
  const done = app.kerf("tests", "f399");
  expect([listed(done).length, done.stderr]).toEqual([6, expect.stringContaining("too widely")]);
});

test("a view, and what only a view calls, reach the tests of the code around the view", () => {
  const app = project({
    "app/views/notes/show.html.erb": "<%= Dates.short(@note) %>\n",
    "lib/dates.rb": "class Dates\n  def self.short(of); end\nend\n",
    "app/notes.rb": "class Notes\n  def show; end\nend\n",
    "spec/notes_spec.rb": 'describe "notes" do\n  it("shows") { Notes.new.show }\nend\n',
  });
  for (const changed of ["app/views/notes/show.html.erb", "Dates.short"])
    expect(app.kerf("tests", changed).stdout).toBe("spec/notes_spec.rb\n");
});

test("code that settings name by a dotted path selects the tests that send requests", () => {
  const p = project({
    "app/__init__.py": "",
    "app/context.py": "def toasts(request):\n    return {}\n",
    "app/layers.py": "class Timing:\n    def __call__(self, request):\n        return request\n",
    "app/plain.py": "def plain():\n    return 1\n",
    "app/settings.py": 'PROCESSORS = ["app.context.toasts"]\nMIDDLEWARE = ["app.layers.Timing"]\n',
    "tests/test_plain.py": "from app.plain import plain\ndef test_plain():\n    plain()\n",
    "tests/test_pages.py": 'from app.plain import plain\ndef test_home(client):\n    client.get("/home/", plain)\n',
  });
  for (const address of ["toasts", "Timing.__call__"])
    expect(listed(p.kerf("tests", address))).toEqual(["tests/test_pages.py"]);
});

test("a changed table of routes selects the tests that send requests, however they hold the URL", () => {
  const p = project({
    "urls.py": 'from django.urls import path\ndef home(request): ...\nurlpatterns = [path("a/", home)]\n',
    "util.py": "def name(): ...\n",
    "test_held.py": "from util import name\ndef test_page(self):\n    self.browser.get(self.page_url, name)\n",
    "test_util.py": "from util import name\ndef test_name():\n    name()\n",
  });
  expect(listed(p.kerf("tests", "urls.py#urlpatterns"))).toEqual(["test_held.py"]);
});

test("a validator that an annotation names selects the tests of the handlers that take the annotated type", () => {
  const p = project({
    "Check.java": "class Check { boolean isValid() { return true; } }\n",
    "Unique.java": "@Constraint(validatedBy = Check.class)\n@interface Unique {}\n",
    "Signup.java": "class Signup {\n  @Unique private String email;\n}\n",
    "Api.java": 'class Api {\n  @PostMapping("/users") void create(@Valid Signup form) {}\n}\n',
    "Other.java": "class Other { static void run() {} }\n",
    "test/ApiTest.java": 'class ApiTest { @Test void rejects() { Other.run(); given().post("/users"); } }\n',
    "test/OtherTest.java": "class OtherTest { @Test void runs() { Other.run(); } }\n",
  });
  expect(listed(p.kerf("tests", "Check.isValid"))).toEqual(["test/ApiTest.java"]);
});

test("a script that tests work on is no test, and one that stands among them is", () => {
  const p = project({
    "lib/text.rb": "def shout; end\n",
    "spec/spec_helper.rb": 'require_relative "../lib/text"\nshout\n',
    "spec/text_spec.rb": 'describe("text") { it("shouts") { shout } }\n',
    "spec/smoke.sh": "#!/bin/sh\nruby lib/text.rb\n",
    "spec/resources/bin/echo": "#!/bin/sh\necho $*\n",
  });
  expect(listed(p.kerf("tests", "shout"))).toEqual(["spec/text_spec.rb", "spec/smoke.sh"]);
});

test("a test that may import the name by way of sys.path is listed", () => {
  const p = project({
    "scripts/calc.py": "def add(): pass\n",
    "tests/test_calc.py": 'import sys\nsys.path.insert(0, "scripts")\nfrom calc import add\ndef test_add(): add()\n',
    "tests/test_other.py": "import scripts\ndef test_other(rows): rows.add()\n",
  });
  expect(listed(p.kerf("tests", "scripts/calc.py#add"))).toEqual(["tests/test_calc.py"]);
});
