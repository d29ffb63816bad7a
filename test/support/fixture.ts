/**
 * Fixtures: small projects in one text, with what the graph must say written under the code.
 *
 *     //- store.ts
 *     store.save();
 *     //    ^ store.ts#Store.save            the sure targets of the call whose name stands above the caret
 *     //    ^ inferred A.save from App.run   … with its confidence, and its caller; the file may be left out
 *     //    ^ uncertain A.save B.save        no sure target, and these guesses
 *     //    ^ A.save maybe B.save            a sure target, and these by dispatch
 *     //    ^ unresolved                     no target at all
 *     //    ^ references save                any other kind of edge
 *     //= entry "GET /users" main            these are entrypoints or public exports; with `!`, they are not
 *     //= outline Store Store.save           exactly this file's symbols
 *
 * Expectation lines may start with `//`, `#` or `--`, and are taken out before kerf sees the file.
 */
import { expect } from "bun:test";
import { project } from "./project.ts";

const EDGE_KINDS = ["references", "inherits", "implements", "overrides", "type_uses", "imports"];
const CONFIDENCES = ["certain", "inferred", "uncertain"];

function wordsOf(text) {
  return text.match(/(?:"(?:[^"\\]|\\.)*"|\S)+/g) ?? [];
}

export function parseFixture(text) {
  const indent = /^( *)\/\/- /m.exec(text)?.[1].length ?? 0;
  const files = {};
  const carets = [];
  const claims = [];
  let file;
  for (const line of text.split("\n").map((each) => each.slice(indent))) {
    const caret = /^\s*(?:\/\/|#|--)?\s*\^ (.*)$/.exec(line);
    if (line.startsWith("//- ")) files[(file = line.slice(4).trim())] = [];
    else if (file === undefined) continue;
    else if (line.startsWith("//= ")) claims.push({ file, words: wordsOf(line.slice(4)) });
    else if (caret) {
      const name = /^[#@]?[\p{L}\p{N}_$]+[?!]?/u.exec(files[file].at(-1).slice(line.indexOf("^")))?.[0];
      carets.push({ file, line: files[file].length, name, words: wordsOf(caret[1]) });
    } else files[file].push(line);
  }
  const contents = Object.fromEntries(
    Object.entries(files).map(([path, lines]) => [path, `${lines.join("\n").trimEnd()}\n`]),
  );
  return { files: contents, carets, claims };
}

function idOf(graph, file, word) {
  const exact = graph.nodes.find(({ id }) => id === word || id === `${file}#${word}`);
  const others = graph.nodes.filter(({ id }) => id.endsWith(`#${word}`));
  return (exact ?? (others.length === 1 ? others[0] : undefined))?.id ?? `(no single node called ${word})`;
}

/** Edges carry no column, so those of a line are told apart by the names of their targets. */
function edgesUnder(graph, { file, line, name }, kind, expected) {
  const names = new Set([
    name,
    name?.replace(/[?!]$/, ""),
    ...graph.nodes.filter(({ id }) => expected.includes(id)).map((node) => node.name),
  ]);
  const nameOf = (id) => graph.nodes.find((node) => node.id === id)?.name ?? id.replace("proxy.unresolved:", "");
  return graph.edges.filter(
    (edge) => edge.file === file && edge.line === line && edge.kind === kind && names.has(nameOf(edge.target)),
  );
}

function checkCaret(graph, caret) {
  const words = [...caret.words];
  const take = (known) => (known.includes(words[0]) ? words.shift() : undefined);
  const tail = (word) => (words.includes(word) ? words.splice(words.indexOf(word)).slice(1) : undefined);
  const ids = (list) => list.map((word) => idOf(graph, caret.file, word)).sort();
  const kind = take(EDGE_KINDS) ?? "calls";
  const confidence = take(CONFIDENCES);
  const unresolved = take(["unresolved"]);
  const from = tail("from");
  const maybe = tail("maybe");
  const guessing = confidence === "uncertain";
  const wanted = { sure: guessing ? [] : ids(words), guesses: ids(guessing ? words : (maybe ?? [])) };
  const edges = edgesUnder(graph, caret, kind, [...wanted.sure, ...wanted.guesses]).filter(
    ({ target }) => !target.startsWith("proxy."),
  );
  const targets = (sure) =>
    [...new Set(edges.filter((edge) => (edge.confidence !== "uncertain") === sure).map(({ target }) => target))].sort();
  const checksGuesses = unresolved || maybe || (guessing && words.length > 0);
  const place = `${caret.file}:${caret.line} ${caret.name}`;
  expect({ place, sure: targets(true), guesses: checksGuesses ? targets(false) : [] }).toEqual({ place, ...wanted });
  for (const edge of edges.filter(({ target }) => wanted.sure.includes(target))) {
    if (confidence) expect(`${place} ${edge.confidence}`).toBe(`${place} ${confidence}`);
  }
  if (from)
    expect({ place, from: [...new Set(edges.map(({ source }) => source))] }).toEqual({ place, from: ids(from) });
}

function checkClaim(graph, { outlineOf, isPublic }, { file, words: [what, ...words] }) {
  if (what === "outline") return expect({ file, symbols: outlineOf(file) }).toEqual({ file, symbols: words });
  if (what !== "entry") throw new Error(`${file}: unknown claim ${what}`);
  for (const word of words) {
    const id = idOf(graph, file, word.replace(/^!/, ""));
    expect(id).not.toStartWith("(no single");
    expect({ id, entry: graph.entrypoints.includes(id) || isPublic(id) }).toEqual({ id, entry: !word.startsWith("!") });
  }
}

/** Runs the binary on a fixture and checks all that it expects. Gives the project, for further checks. */
export function checkFixture(text) {
  const { files, carets, claims } = parseFixture(text);
  expect(carets.length + claims.length).toBeGreaterThan(0);
  const here = project(files);
  const graph =
    Object.keys(files).length > 0 &&
    carets.length + claims.filter(({ words }) => words[0] !== "outline").length > 0 &&
    here.kerf("graph", "--format", "json").json;
  const outlineOf = (file) =>
    here
      .kerf("outline", file, "--json")
      .json.results[0].definitions.map(({ symbol, id }) => symbol ?? id.slice(file.length + 1));
  const isPublic = (id) => here.kerf("deps", "--json", "--", id).json.entrypoint === "export";
  const checks = [
    ...carets.map((caret) => () => checkCaret(graph, caret)),
    ...claims.map((claim) => () => checkClaim(graph, { outlineOf, isPublic }, claim)),
  ];
  const failures = checks.flatMap((check) => {
    try {
      return check() ?? [];
    } catch (error) {
      return [error.message];
    }
  });
  if (failures.length > 0) throw new Error(failures.join("\n"));
  return here;
}
