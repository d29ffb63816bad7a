import { expect, test } from "bun:test";
import * as v from "valibot";
import { command } from "../../src/commands/graph.ts";
import { estimateTokens } from "../../src/text/tokens.ts";
import { project } from "../support/project.ts";

const CHAIN = {
  "a.py": `def top():
    middle()
def middle():
    leaf()
    leaf()
    missing()
def leaf():
    bottom()
def bottom():
    pass
def sibling():
    leaf()
`,
};

const calls = ({ edges }) =>
  edges.filter(({ kind }) => kind === "calls").map(({ source, target, line }) => `${source} ${target} ${line}`);

test("JSON is the default, has one edge per call site, and is never cut by a budget", () => {
  const data = v.parse(command.output(), project(CHAIN).kerf("graph", "--budget", "50").json);
  expect(data.nodes).toContainEqual({
    id: "a.py#leaf",
    kind: "function",
    name: "leaf",
    file: "a.py",
    start_line: 7,
    end_line: 8,
  });
  expect(calls(data)).toHaveLength(6);
  expect(calls(data)).toContainValues(["a.py#middle a.py#leaf 5", "a.py#middle proxy.unresolved:missing 6"]);
});

test("a symbol's graph goes up and down to the depth, but not sideways", () => {
  const { kerf } = project(CHAIN);
  const ids = (...flags) => kerf("graph", "middle", ...flags).json.nodes.map(({ id }) => id);
  expect(ids()).toEqual(["a.py#middle", "a.py#leaf", "a.py#top"]);
  expect(ids("--depth", "9")).toEqual(["a.py#middle", "a.py#leaf", "a.py#top", "a.py#bottom"]);
});

test("a diagram joins repeated calls and counts the unresolved one", () => {
  expect(project(CHAIN).kerf("graph", "middle", "--format", "dot").stdout).toBe(`digraph kerf {
  rankdir=LR; node [shape=box];
  n0 [label="a.py#middle", peripheries=2];
  n1 [label="a.py#leaf"];
  n2 [label="a.py#top"];
  n0 -> n1;
  n2 -> n0;
  // not shown: 1 unresolved; --format json has all
}
`);
});

test("names stay text in both kinds of diagram", () => {
  const { kerf } = project({ 'x"]; <b>&lt;\\N`.py': "def end():\n    pass\n" });
  expect(kerf("graph", "end", "--format", "dot").stdout).toContain('[label="x\\"]; <b>&amp;lt;\\\\N`.py#end",');
  expect(kerf("graph", "end", "--format", "mermaid").stdout).toContain(
    'n0[["x#34;#93;#59; #60;b#62;#38;lt#59;#92;N#96;.py#35;end"]]',
  );
});

test.each(["mermaid", "dot"])("a %s diagram keeps to its budget and counts what it left out", (format) => {
  const callers = Array.from({ length: 300 }, (_, index) => `def f${index}():\n    hot()\n`).join("");
  const { kerf } = project({ "a.py": `def hot():\n    pass\n${callers}` });
  const { stdout } = kerf("graph", "hot", "--format", format, "--budget", "400");
  const left = 300 - stdout.match(/-> n0/g).length;
  expect(estimateTokens(stdout)).toBeLessThanOrEqual(400);
  expect(stdout).toContain(`not shown: ${left} nodes, ${left} edges`);
  expect(estimateTokens(kerf("graph", "--format", format, "--budget", "400").stdout)).toBeLessThanOrEqual(400);
});
