import { describe, expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { functions, lines, links, names, refusal, slice } from "./support.ts";

const path = (from, to) => [from, "--mode", "path", "--peer", to];

describe("path", () => {
  const app = project({
    "a.js": functions({
      a: ["b", "c", "far", "aside"],
      b: ["z"],
      c: ["z"],
      far: ["b"],
      aside: ["unknown.next"],
      z: [],
    }),
  });

  test("gives every shortest path and no longer one", () => {
    const packet = slice(app, ...path("a", "z"));
    expect(names(packet)).toEqual(["a", "b", "c", "z"]);
    expect(packet.selection).toMatchObject({ depth: 20, peer: "a.js#z" });
    expect(packet.relationships).toHaveLength(4);
  });

  test("from a symbol to itself is that symbol", () => {
    expect(names(slice(app, ...path("a", "a")))).toEqual(["a"]);
  });

  test("when there is none, the error says how far the search got and what stopped it", () => {
    const stuck = project({ "a.js": "function a(x) { b(x); }\nfunction b(x) { x.next(); }\nfunction z() {}\n" });
    expect(refusal(stuck, ...path("a", "z"))).toMatchObject({
      code: "path_not_found",
      details: { furthest: ["a.js#b"], cut_by_depth: false, unresolved_calls: [{ name: "next", at: "a.js#2" }] },
    });
    expect(refusal(app, ...path("a", "z"), "--depth", "1").details).toMatchObject({ cut_by_depth: true });
  });

  const guessy = project({
    "a.js": lines(
      "class Box { seal() {} }",
      "",
      "function both(thing) { thing.seal(); middle(); }",
      "",
      "function middle() { new Box().seal(); }",
      "",
      "function guess(thing) { thing.seal(); }",
      "",
      "function later() { setTimeout(middle); }",
    ),
  });

  test("a longer sure path beats a shorter guess", () => {
    const packet = slice(guessy, ...path("both", "Box.seal"));
    expect([names(packet), packet.warnings]).toEqual([["Box", "Box.seal", "both", "middle"], []]);
  });

  test("falls back on uncertain calls and on references, and says so", () => {
    expect(slice(guessy, ...path("guess", "Box.seal")).warnings).toEqual([expect.stringContaining("uncertain")]);
    const packet = slice(guessy, ...path("later", "Box.seal"));
    expect(links(packet)).toContain("later references middle certain");
    expect(packet.warnings).toEqual([expect.stringContaining("references")]);
  });

  test("runs through methods whose receivers come from a pool and a parameter", () => {
    const server = project({
      "go.mod": "module web\n",
      "context.go": "package web\n\ntype Context struct{}\n\nfunc (c *Context) Next() {}\n",
      "cursor.go": "package web\n\ntype Cursor struct{}\n\nfunc (c *Cursor) Next() {}\n",
      "engine.go": lines(
        "package web",
        'import "sync"',
        "type Engine struct{ pool sync.Pool }",
        "func (e *Engine) ServeHTTP() { e.handle(e.pool.Get().(*Context)) }",
        "func (e *Engine) handle(c *Context) { c.Next() }",
      ),
    });
    expect(links(slice(server, ...path("Engine.ServeHTTP", "Context.Next")))).toEqual([
      "Engine.ServeHTTP calls Engine.handle certain",
      "Engine.handle calls Context.Next certain",
    ]);
  });

  test("with 3^18 shortest paths, one is whole and the rest are counted", () => {
    const layer = (depth) => (depth === 18 ? ["z"] : ["l", "m", "r"].map((side) => `${side}${depth}`));
    const calls = { a: layer(0), z: [] };
    for (let depth = 0; depth < 18; depth++) for (const name of layer(depth)) calls[name] = layer(depth + 1);
    const packet = slice(project({ "a.js": functions(calls) }), ...path("a", "z"), "--budget", "2500");
    expect(packet.omitted_count).toBeGreaterThan(0);
    expect(names(packet).length + packet.omitted_count).toBe(56);
    const reached = new Set(["a.js#a"]);
    for (const id of reached) for (const it of packet.relationships) if (it.source === id) reached.add(it.target);
    expect([reached.size, reached.has("a.js#z")]).toEqual([names(packet).length, true]);
  });
});

describe("entrypoint", () => {
  const entry = (anchor, ...more) => [anchor, "--mode", "entrypoint", ...more];
  const library = project({
    "package.json": '{"name":"lib","main":"index.js"}',
    "index.js": `export ${functions({ api: ["step"], step: ["query"], job: ["query"], query: [], dead: [] })}`,
  });

  test("public exports stand in when nothing is declared", () => {
    const packet = slice(library, ...entry("query"));
    expect(names(packet)).toEqual(["api", "query", "step"]);
    expect(packet.warnings).toEqual([expect.stringContaining("public exports")]);
  });

  test("--entrypoint adds one, and exports then give way", () => {
    const packet = slice(library, ...entry("query", "--entrypoint", "job"));
    expect([names(packet), packet.selection.entrypoints]).toEqual([["job", "query"], ["index.js#job"]]);
  });

  test("tells an anchor that nothing reaches from a project with no entrypoints", () => {
    expect(refusal(library, ...entry("dead")).code).toBe("entrypoint_path_not_found");
    expect(refusal(project({ "a.js": functions({ a: ["b"], b: [] }) }), ...entry("b")).code).toBe("no_entrypoints");
  });

  test("the nearest entrypoint's path is the mandatory one", () => {
    const app = project({ "a.js": functions({ afar: ["mid"], mid: ["query"], near: ["query"], query: [] }) });
    const words = entry("query", "--entrypoint", "afar", "--entrypoint", "near");
    const least = refusal(app, ...words, "--budget", "256").details.required_tokens;
    const packet = slice(app, ...words, "--budget", `${least}`);
    expect([names(packet), packet.omitted_count]).toEqual([["near", "query"], 2]);
  });
});
