/** What `deps` finds beyond calls: routes and test bodies, imports, and the reads of a variable. */
import { expect, test } from "bun:test";
import { project } from "../support/project.ts";

const APP = {
  "db.ts": `export const LIMIT = 5;
export function query(sql: string) {
  return sql.slice(0, LIMIT);
}
export function spare() {}
export function shadowed(LIMIT: number) {
  return LIMIT;
}
export class Pool {
  size = 0;
  grow() {
    this.size++;
  }
}
`,
  "index.ts": 'export { spare } from "./db";\n',
  "users.ts": `import { LIMIT, query } from "./db";
export function lookup(id: string) {
  return query(id).length < LIMIT;
}
`,
  "stats.ts": 'import * as db from "./db";\nexport const most = (pool: db.Pool) => db.LIMIT - pool.size;\n',
  "decoy.ts": "export const LIMIT = 1;\nexport function spare(set) {\n  return LIMIT + set.size;\n}\n",
  "both.ts":
    'import * as db from "./db";\nimport * as other from "./decoy";\n// no LIMIT\nexport const n = other.LIMIT;\n',
  "app.ts": `import express from "express";
import { lookup } from "./users";
const app = express();
app.get("/users/:id", (req, res) => res.json(lookup(req.params.id)));
`,
  "users.test.ts": `import { lookup } from "./users";
describe("users", () => {
  test("are found", () => {
    lookup("1");
  });
});
`,
};

function incoming(app, symbol) {
  const { relations } = app.kerf("deps", symbol, "--json").json;
  return relations
    .filter(({ direction }) => direction === "incoming")
    .flatMap(({ kind, binding, sites }) => sites.map(({ source, line }) => `${kind} ${binding} ${source}:${line}`));
}

test("a route and a test body reach it, and public exports stand in only where no route does", () => {
  const app = project(APP);
  expect(app.kerf("deps", "query").stdout).toEndWith(`tests that reach it (1):
users.test.ts#users."are found"
entrypoints that reach it (1):
app.ts#"GET /users/:id"
`);
  app.write({ "app.ts": "\n", "index.ts": 'export * from "./users";\n' });
  expect(app.kerf("deps", "query", "--json").json.entrypoints).toMatchObject([
    { id: "users.ts#lookup", kind: "export" },
  ]);
  // The text has already named it as a caller.
  expect(app.kerf("deps", "query").stdout).not.toContain("entrypoints");
});

test("a constant gives its reads, without those of a namesake or a parameter", () => {
  expect(incoming(project(APP), "db.ts#LIMIT")).toEqual([
    "references sure db.ts#query:3",
    "references sure stats.ts#most:2",
    "references sure users.ts#lookup:3",
  ]);
});

test("a field gives its reads and writes, and those on a value of unknown type as uncertain", () => {
  const app = project(APP);
  expect(incoming(app, "Pool.size")).toEqual([
    "references sure db.ts#Pool.grow:12",
    "references sure stats.ts#most:2",
    "references uncertain decoy.ts#spare:3",
  ]);
});

test("a constant is seen by the files of its package", () => {
  const app = project({
    "go.mod": "module example.com/m\n",
    "a/limit.go": "package a\n\nconst Limit = 5\n",
    "a/use.go": "package a\n\nfunc most() int { return Limit }\n",
    "b/own.go": "package b\n\nconst Limit = 1\n\nfunc own() int { return Limit }\n",
    "main.go": 'package main\n\nimport "example.com/m/a"\n\nfunc main() { println(a.Limit) }\n',
  });
  expect(incoming(app, "a/limit.go#Limit")).toEqual([
    "references sure a/use.go#most:3",
    "references sure main.go#main:5",
  ]);
});

test("an import is listed only for a file that has no other use of the function", () => {
  const app = project(APP);
  expect(incoming(app, "db.ts#spare")).toEqual(["imports sure index.ts:1"]);
  expect(incoming(app, "query")).toEqual(["calls sure users.ts#lookup:3"]);
});

test("a parameter whose name has a space is not taken for two others", () => {
  const here = project({
    "jobs.kt": "fun first() {}\nfun second() {}\n",
    "run.kt":
      "fun both(a: () -> Unit, b: () -> Unit) {\n  a()\n  b()\n}\nfun spaced(`a b`: () -> Unit) {\n  `a b`()\n}\nfun main() { both(::first, ::first); spaced(::second) }\n",
  });
  const calls = here.kerf("deps", "jobs.kt", "--json").json.relations.filter(({ kind }) => kind === "calls");
  expect(calls.flatMap(({ sites }) => sites.map(({ line }) => line))).toEqual([2, 3, 6]);
});
