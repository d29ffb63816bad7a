/**
 * Fixtures: small projects in one text, with what the graph must say written under the code.
 *
 *     //- store.ts
 *     store.save();
 *     //    ^ store.ts#Store.save            the sure targets of the call whose name stands above the caret
 *     //    ^ inferred A.save from App.run   … with its confidence, and its caller; the file may be left out
 *     //    ^ uncertain A.save B.save        no sure target, and these guesses
 *     //    ^ A.save maybe B.save            a sure target, and these by dispatch
 *     //    ^ unresolved                     a call with no target at all
 *     //    ^ Row.Row as Row                 the site has another name than is written, as with `new(0)` and `super`
 *     //    ^ none                           no call, although a name stands here
 *     //    ^ references save                any other kind of edge
 *     //    ^ read Box.size                  `kerf refs Box.size` lists this very place as sure, with that role
 *     //    ^ call #3:7 !Box.save            … by line and column too; with `!`, that symbol's list does not have it
 *     //    ^ possible Box.size              … as uncertain; `dispatch` and `mention` are the other two kinds of that
 *     //= entry "GET /users" main            these are entrypoints or public exports; with `!`, they are not
 *     //= routes "GET /a" show "PUT /a" -    exactly this file's routes, each with its handler, or `-` for none
 *     //= hop save Job.run                   an edge that no site gives, seen from both ends too; with `!`, there is none
 *     //= parses                             the file has no syntax error
 *     //= outline Store Store.save           exactly this file's symbols
 *
 * A caret must point at the first character of a name, and but for `none` the facts must have a site of that name on
 * that line. Expectation lines may start with `//`, `#` or `--`, and are taken out before kerf sees the file.
 */
import { expect } from "bun:test";
import { languageFor, LANGUAGES, readerFor } from "../../scripts/extraction.ts";
import { extract } from "../../src/extract/extract.ts";
import { ROLES } from "../../src/model/graph.ts";
import { packFacts, unpackFacts } from "../../src/model/packed-facts.ts";
import { ParsedFile } from "../../src/resolve/parsed-file.ts";
import { importSites, sitesOf } from "../../src/resolve/sites.ts";
import { project } from "./project.ts";

/** The kind of site that gives each kind of edge. */
const SITE_KINDS = {
  calls: "call",
  references: "use",
  inherits: "base",
  implements: "base",
  overrides: "method",
  type_uses: "type",
  imports: "import",
};
const EDGE_KINDS = Object.keys(SITE_KINDS);
const REFERENCE_WORDS = [...ROLES, "possible", "dispatch"];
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
      const [above, column] = [files[file].at(-1), line.indexOf("^")];
      const name = /^[#@]?[\p{L}\p{N}_$]+[?!]?/u.exec(above.slice(column))?.[0];
      const isMidWord = /^[\p{L}\p{N}_]{2}$/u.test(above.slice(column - 1, column + 1));
      carets.push({ file, line: files[file].length, column, name, isMidWord, words: wordsOf(caret[1]) });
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

/** The names under which the facts have a site on this line. A call of `self` or `super` has the empty name. */
function siteNames(path, text, line, kind) {
  const runsIt = ({ language }) => language.interpreters.some((name) => text.split("\n")[0].endsWith(name));
  const { language } = languageFor(path) ?? LANGUAGES.find(runsIt);
  const source = { path, language, modules: {}, hooks: {}, isTest: () => false };
  const file = new ParsedFile(
    source,
    unpackFacts(packFacts(extract(readerFor(`a.${language.extensions[0]}`, false), text, "full"), text)),
  );
  const sites = kind === "imports" ? importSites(file) : sitesOf(file);
  return sites.filter((site) => site.line === line && site.is === SITE_KINDS[kind]).map(({ name }) => name);
}

function checkSite(files, { file, line, column, name, isMidWord }, { kind, isWanted, alias }) {
  const place = `${file}:${line}:${column + 1} ${name}`;
  const above = files[file].split("\n")[line - 1].slice(column);
  expect({ place, startsName: /^\S/.test(above) && !isMidWord }).toEqual({ place, startsName: true });
  const names = siteNames(file, files[file], line, kind);
  const isIt = (each) =>
    kind === "imports" || each === "" || above.replace(/^[:$@#"']/, "").startsWith(each.replace(/^[$@#]|=$/g, ""));
  expect({ place, names, hasSite: alias ? names.includes(alias) : names.some(isIt) }).toEqual({
    place,
    names,
    hasSite: isWanted,
  });
}

function checkCaret(graph, files, caret) {
  const words = [...caret.words];
  const take = (known) => (known.includes(words[0]) ? words.shift() : undefined);
  const tail = (word) => (words.includes(word) ? words.splice(words.indexOf(word)).slice(1) : undefined);
  const ids = (list) => list.map((word) => idOf(graph, caret.file, word)).sort();
  const kind = take(EDGE_KINDS) ?? "calls";
  const none = take(["none"]);
  // A name that is passed around is a site only if it could be a definition, so `none` asks only that no edge comes of it.
  if (!none || kind === "calls") checkSite(files, caret, { kind, isWanted: !none, alias: tail("as")?.[0] });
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
  const checksGuesses = none || unresolved || maybe || (guessing && words.length > 0);
  const place = `${caret.file}:${caret.line} ${caret.name}`;
  expect({ place, sure: targets(true), guesses: checksGuesses ? targets(false) : [] }).toEqual({ place, ...wanted });
  for (const edge of edges.filter(({ target }) => wanted.sure.includes(target))) {
    if (confidence) expect(`${place} ${edge.confidence}`).toBe(`${place} ${confidence}`);
  }
  if (from)
    expect({ place, from: [...new Set(edges.map(({ source }) => source))] }).toEqual({ place, from: ids(from) });
}

/** `refsOf` gives the references of an address. */
function checkReference(refsOf, { file, line, column, words: [what, ...addresses] }) {
  expect(addresses.length).toBeGreaterThan(0);
  for (const address of addresses) {
    const found = refsOf(address.replace(/^!/, "").replace(/^#/, `${file}#`)).find(
      (each) => each.file === file && each.line === line && each.column === column + 1,
    );
    const said = found?.role === "mention" || !found?.via ? found?.role : found.via.replace(/name|text/, "possible");
    const place = `${file}:${line}:${column + 1} ${address}`;
    expect(`${place} ${said}`).toBe(`${place} ${address.startsWith("!") ? undefined : what}`);
  }
}

function checkRoutes(graph, here, file, words) {
  const { definitions = [] } = here.kerf("outline", file, "--json").json.results[0];
  const routes = definitions.flatMap((each) => each.routes ?? []);
  const handlerOf = (route) => here.kerf("graph", "--format", "json", `${file}#"${route}"`).json.nodes?.[0].id ?? "-";
  const found = routes.flatMap((route) => [`"${route}"`, handlerOf(route).replace(/.*#[\d-]+$/, "-")]);
  expect(found).toEqual(words.map((word, index) => (index % 2 && word !== "-" ? idOf(graph, file, word) : word)));
}

function checkHop(graph, here, file, [from, to]) {
  const [source, target] = [from, to.replace(/^!/, "")].map((word) => idOf(graph, file, word));
  expect(`${source} ${target}`).not.toContain("(no single");
  const has = ({ edges }) =>
    edges.some((edge) => edge.source === source && edge.target === target && edge.kind !== "contains");
  const seen = [graph, ...[source, target].map((id) => here.kerf("graph", "--format", "json", "--", id).json)].map(has);
  expect({ source, target, seen }).toEqual({ source, target, seen: Array(3).fill(!to.startsWith("!")) });
}

function checkClaim(graph, { here, outlineOf, isPublic }, { file, words: [what, ...words] }) {
  if (what === "routes") return checkRoutes(graph, here, file, words);
  if (what === "hop") return checkHop(graph, here, file, words);
  if (what === "parses") {
    const { warnings } = here.kerf("outline", file, "--json").json.results[0];
    const faults = warnings.filter((warning) => !warning.includes("no definitions"));
    return expect({ file, faults }).toEqual({ file, faults: [] });
  }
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
  const { files, carets: all, claims } = parseFixture(text);
  expect(all.length + claims.length).toBeGreaterThan(0);
  const { carets = [], references = [] } = Object.groupBy(all, ({ words }) =>
    REFERENCE_WORDS.includes(words[0]) && words.length > 1 && !["from", "maybe", "as"].includes(words[1])
      ? "references"
      : "carets",
  );
  const here = project(files);
  const graph =
    Object.keys(files).length > 0 &&
    carets.length + claims.filter(({ words }) => ["entry", "routes", "hop"].includes(words[0])).length > 0 &&
    here.kerf("graph", "--format", "json").json;
  const outlineOf = (file) =>
    here
      .kerf("outline", file, "--json")
      .json.results[0].definitions.filter(({ signature, routes }) => signature.replace(/ -> .*/, "") !== routes?.[0])
      .map(({ symbol, id }) => symbol ?? id.slice(file.length + 1));
  const isPublic = (id) => here.kerf("deps", "--json", "--", id).json.entrypoint === "export";
  const answers = new Map();
  const refsOf = (address) =>
    answers.getOrInsertComputed(address, () => {
      const { json } = here.kerf("refs", "--json", ...ROLES.flatMap((role) => ["--role", role]), "--", address);
      if (!json.references) throw new Error(`${address}: ${json.error.message}`);
      return json.references;
    });
  const checks = [
    ...references.map((caret) => () => checkReference(refsOf, caret)),
    ...carets.map((caret) => () => checkCaret(graph, files, caret)),
    ...claims.map((claim) => () => checkClaim(graph, { here, outlineOf, isPublic }, claim)),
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
