import { expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { lines, links, slice, sourceOf } from "./support.ts";

const GAP = `// ${"-".repeat(200)}\n`;

const shop = project({
  "app.js": lines(
    'const app = require("express")();',
    'app.use("/api/other", slowDown);',
    GAP,
    "app.use(readJson);",
    GAP,
    'app.use("/api", require("./users"));',
    GAP,
    "app.use(reportErrors);",
  ),
  "users.js": lines(
    'const { Router } = require("express");',
    'const { save, list, isAdmin } = require("./handlers");',
    "const RULES = { name: { most: 12 } };",
    "const router = Router();",
    GAP,
    'router.get("/users", list);',
    GAP,
    'router.post("/users/:id", isAdmin, check(RULES), save);',
    "module.exports = router;",
  ),
  "handlers.js": lines(
    "const hasRight = (request) => request.user.admin;",
    GAP,
    "exports.isAdmin = (request) => hasRight(request);",
    GAP,
    "exports.list = () => [];",
    GAP,
    "exports.save = (request) => store(request.body);",
    "function store(row) {}",
  ),
  "users.test.js": 'const request = require("supertest");\ntest("saves", () => request(app).post("/api/users/7"));\n',
});

test.each(['"POST /api/users/:id"', "POST /api/users/{name}", "POST /api/users/7", "POST /users/:id"])(
  "%s is an address of the handler",
  (address) => {
    expect(shop.kerf("deps", address, "--json").json).toMatchObject({
      id: "handlers.js#save",
      routes: ["POST /api/users/:id"],
      tests: [{ id: "users.test.js#saves", uncertain: false }],
    });
  },
);

test("an outline has full paths, which read takes back", () => {
  expect(shop.kerf("outline", "users.js").stdout).toContain("[10] POST /api/users/:id -> save");
  expect(shop.kerf("read", 'users.js#"POST /api/users/:id"').stdout).toContain('10:router.post("/users/:id"');
  expect(shop.kerf("read", "POST /api/users/:id").stdout).toContain("exports.save");
  const missing = shop.kerf("deps", "DELETE /api/users/:id", "--json");
  expect(missing.code).toBe("symbol_not_found");
  expect(missing.stderr).toContain("kerf search users");
});

test.each([
  ["store", "--mode", "entrypoint"],
  ["POST /api/users/:id", "--mode", "neighborhood"],
])("the packet of %s has the route, its prefix, its guards and its validation", (...words) => {
  const packet = slice(shop, ...words);
  expect(packet.slices.flatMap(({ reasons }) => reasons)).toContain("route POST /api/users/:id");
  const source = sourceOf(packet);
  for (const text of ["router.post(", 'app.use("/api",', "readJson", "request.user.admin", "most: 12"])
    expect(source).toContain(text);
  for (const text of ["slowDown", "reportErrors", "router.get("]) expect(source).not.toContain(text);
});

test("the filters of a controller and of its base come with an action", () => {
  const app = project({
    "config/routes.rb": lines("Rails.application.routes.draw do", "  resources :notes", "end"),
    "app/controllers/base_controller.rb": lines(
      "class BaseController",
      "  before_action :sign_in",
      "  private",
      "  def sign_in; head :forbidden; end",
      "end",
    ),
    "app/controllers/notes_controller.rb": lines(
      "class NotesController < BaseController",
      "  def create; end",
      ...Array(20).fill("  # a long stretch of other things"),
      "",
      "  def index; other_action; end",
      "end",
    ),
  });
  const source = sourceOf(slice(app, "NotesController.create", "--mode", "entrypoint"));
  for (const text of ["resources :notes", "before_action :sign_in", "head :forbidden"]) expect(source).toContain(text);
  expect(source).not.toContain("other_action");
});

test("a guard comes before guessed callers, and no path is guessed into a handler", () => {
  const guesses = Array.from({ length: 80 }, (_, index) => `def main${index}(rows)\n  rows.create\nend`);
  const app = project({
    "config/routes.rb": lines("Rails.application.routes.draw do", "  resources :notes", "end"),
    "notes_controller.rb": lines(
      "class NotesController",
      "  before_action :sign_in",
      "  def create; end",
      "  private",
      ...Array(20).fill("  # a long stretch of other things"),
      "",
      "  def sign_in; head :forbidden; end",
      "end",
    ),
    "others_controller.rb": lines(...guesses, "class OthersController", "  def show(rows); rows.create; end", "end"),
  });
  expect(sourceOf(slice(app, "POST /notes", "--budget", "1200"))).toContain("head :forbidden");
  expect(links(slice(app, "POST /notes", "--mode", "entrypoint"))).toEqual([]);
});

test("a method that fills the model comes whole with each handler of its class", () => {
  const app = project({
    "Pets.java": lines(
      "class Pets {",
      "  /** Runs first. */",
      "  @ModelAttribute",
      "  Object load() {",
      ...Array(9).fill("    checkTheOwnerOfThisPet();"),
      "    return found;",
      "  }",
      '  @PostMapping("/pets") void save() {}',
      "}",
    ),
  });
  expect(sourceOf(slice(app, "POST /pets"))).toContain("return found");
});

test("a project's own rules make a hop", () => {
  const rule = (id, matcher, more) =>
    lines(
      `id: ${id}`,
      "language: python",
      `rule: ${matcher}`,
      `metadata: { fact: hop, kind: ${id}, ${more}, set: { CHANNEL: bus } }`,
    );
  const app = project({
    ".kerf/rules/a.yml": rule("handler", "{ kind: decorator, regex: '^@on' }", "fields: { KEY: 0.arguments.0 }"),
    ".kerf/rules/b.yml": rule("dispatch", "{ pattern: 'announce($KEY)' }", "needs: announce"),
    "a.py": lines('@on("saved")', "def thank(): pass", '@on("lost")', "def search(): pass"),
    "b.py": lines("def save():", '    announce("saved")'),
  });
  expect(links(slice(app, "thank"))).toEqual(["save calls thank inferred"]);
  expect(links(slice(app, "search"))).toEqual([]);
});

test("a project's own rule makes routes", () => {
  const app = project({
    ".kerf/rules/bus.yml": lines(
      "id: serve",
      "language: python",
      "rule: { pattern: 'serve($PATH, $HANDLER)' }",
      "metadata: { fact: route, kind: endpoint, needs: 'serve\\(', set: { METHOD: GET } }",
    ),
    "a.py": lines("def home(): pass", 'serve("/home", home)'),
  });
  expect(app.kerf("deps", "GET /home", "--json").json).toMatchObject({ id: "a.py#home", entrypoint: "declared" });
});

test("the metavariable $ROUTER makes a guard mount that router, and is no endpoint's handler", () => {
  const app = project({
    ".kerf/rules/routes.yml": lines(
      "id: serve",
      "language: python",
      "rule: { pattern: '$ROUTER.serve($PATH, $HANDLER)' }",
      "metadata: { fact: route, kind: endpoint, needs: serve, fields: { 'ON': function.object }, set: { METHOD: GET } }",
      "---",
      "id: attach",
      "language: python",
      "rule: { pattern: 'attach($PATH, $ROUTER)' }",
      "metadata: { fact: route, kind: guard, needs: attach }",
    ),
    "web.py": lines("api = Table()", "admin = Table()", "def home(): pass", 'api.serve("/home", home)'),
    "main.py": lines("from web import admin, api", 'attach("/v1", api)', 'attach("/admin", admin)'),
  });
  expect(app.kerf("deps", "GET /v1/home", "--json").json).toMatchObject({ id: "web.py#home" });
  expect(app.kerf("deps", "home").stdout).not.toContain("/admin");
});

test("middleware for a prefix guards whole segments, and may end in a wildcard", () => {
  const prefixes = ["*", "/shop", "/shop/*", "/shop/:kind/*", "/sh*", "/sho", "/sho/*", "/shop/items/all/more"];
  const app = project({
    "app.js": lines(
      'const app = require("express")();',
      ...prefixes.flatMap((prefix) => [GAP, `app.use("${prefix}", check);`]),
      GAP,
      'app.get("/shop/items/all", list);',
      GAP,
      "function list() {}",
    ),
  });
  const source = sourceOf(slice(app, "GET /shop/items/all"));
  expect(prefixes.filter((prefix) => source.includes(`use("${prefix}"`))).toEqual(prefixes.slice(0, 5));
});

test("a segment that starts with a digit is a word of its route", () => {
  const app = project({
    "app.js": lines(
      'const app = require("express")();',
      'app.post("/users/2fa", enable);',
      'app.post("/users/:id", save);',
      "function enable() {}",
      "function save() {}",
    ),
    "app.test.js": 'const request = require("supertest");\ntest("on", () => request(app).post("/users/2fa"));\n',
  });
  expect(["enable", "save"].map((name) => app.kerf("deps", name, "--json").json.test_count)).toEqual([1, 0]);
});

test("a route that a file registers twice is read by its lines", () => {
  const app = project({
    "app.js": lines('const app = require("express")();', 'app.get("/a", one);', "other();", 'app.get("/a", two);'),
  });
  const { code, stderr } = app.kerf("read", 'app.js#"GET /a"', "--json");
  expect([code, JSON.parse(stderr).error.details.candidates]).toEqual(["ambiguous_symbol", ["app.js#2", "app.js#4"]]);
});

test("route files that are outlined together each get their own prefix", () => {
  const names = Array.from({ length: 12 }, (_, index) => `part${index}`);
  const router = lines('const r = require("express").Router();', 'r.get("/all", list);', "module.exports = r;");
  const app = project({
    "app.js": lines('const app = require("express")();', ...names.map((n) => `app.use("/${n}", require("./${n}"));`)),
    ...Object.fromEntries(names.map((name) => [`${name}.js`, router])),
  });
  const routesOf = (...words) =>
    app
      .kerf(...words, "--json")
      .json.results.map(({ definitions }) => definitions.flatMap(({ routes }) => routes ?? []));
  const expected = names.map((name) => [`GET /${name}/all`]);
  expect(routesOf("outline", ...names.map((name) => `${name}.js`))).toEqual(expected);
  expect(routesOf("outline", ...names.map((name) => `${name}.js#"GET /${name}/all"`))).toEqual(expected);
});

const FILLER = `# ${"-".repeat(200)}`;
const notes = project({
  "web.py": lines(
    "from fastapi import Depends, FastAPI",
    "from notes import remove, signed_in",
    "app = FastAPI()",
    '@app.delete("/notes/{id}", dependencies=[Depends(signed_in)])',
    "def destroy(id):",
    "    remove(id)",
  ),
  "notes.py": lines(
    "from rights import has_session, is_owner",
    FILLER,
    'ROLES = ["editor"]',
    FILLER,
    "def signed_in(user):",
    "    return has_session(user) and user.role in ROLES",
    "def remove(id):",
    "    assert is_owner(id)",
  ),
  "rights.py": lines("def has_session(user): ...", FILLER, "def is_owner(id): ...", FILLER, "def unrelated(): ..."),
  "cleanup.py": lines("def sweep(rows):", "    rows.destroy()"),
  "test_web.py": lines("from web import destroy", "def test_destroy():", "    destroy(1)"),
});

test("a handler's packet has what its callees and guards leave the deciding to", () => {
  for (const words of [["destroy"], ["destroy", "--mode", "entrypoint"]]) {
    const source = sourceOf(slice(notes, ...words));
    for (const line of ["def is_owner", "def has_session", "ROLES = "]) expect(source).toContain(line);
    expect(source).not.toContain("def unrelated");
  }
  expect(sourceOf(slice(notes, "destroy", "--mode", "upstream"))).not.toContain("def is_owner");
});

test("a call that only has a handler's name is named in a warning, and takes no room", () => {
  const packet = slice(notes, "destroy");
  expect(sourceOf(packet)).not.toContain("def sweep");
  expect(packet.warnings).toContain("1 possible use of destroy not followed: cleanup.py#2");
});

test("a path goes on from a queued job to the route that queues it", () => {
  const app = project({
    "web.py": lines(
      "from celery import shared_task",
      "from flask import Flask",
      "app = Flask(__name__)",
      "def erase(): ...",
      "@shared_task",
      "def purge(): erase()",
      '@app.post("/purge")',
      "def purging(): purge.delay()",
    ),
  });
  expect(links(slice(app, "erase", "--mode", "entrypoint"))).toContain("purging references purge certain");
});
