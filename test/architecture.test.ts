import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { CHECKOUT } from "./support/project.ts";

const LAYERS = [
  "main.ts",
  "cli",
  "mcp",
  "commands",
  "features/hook",
  "features/commit features/delegate features/map features/tests features/refactor",
  "features/read features/list features/search features/find features/refs features/deps features/graph features/write features/diff features/slice features/inject features/init",
  "languages/moves",
  "analysis edit worker",
  "graph",
  "index",
  "languages/hooks",
  "resolve",
  "extract",
  "languages",
  "host",
  "model",
  "text",
];

/** The longest of the layers' folders that holds a path. */
const folderOf = (path) =>
  LAYERS.flatMap((row) => row.split(" "))
    .filter((folder) => path === folder || path.startsWith(`${folder}/`))
    .sort((a, b) => b.length - a.length)[0];

const sources = [...new Bun.Glob("**/*.ts").scanSync(join(CHECKOUT, "src"))].map((path) => {
  const text = readFileSync(join(CHECKOUT, "src", path), "utf8");
  const specifiers = [...text.matchAll(/(?:\bfrom |\bimport\(|\brequire\()"([^"]+)"/g)].map(
    ([, specifier]) => specifier,
  );
  const local = specifiers
    .filter((specifier) => /^\..*\.ts$/.test(specifier))
    .map((specifier) => normalize(join(dirname(path), specifier)));
  return { path, folder: folderOf(path), text, specifiers, local };
});

const layerOf = (folder) => LAYERS.findIndex((row) => row.split(" ").includes(folder));
const offenders = (isAllowed) => sources.filter((source) => !isAllowed(source)).map(({ path }) => path);

test("a folder imports only from the rows below it", () => {
  const upward = sources.flatMap(({ path, folder, local }) =>
    local
      .filter((other) => folderOf(other) !== folder && layerOf(folderOf(other)) <= layerOf(folder))
      .map((other) => `${path} -> ${other}`),
  );
  expect(upward).toEqual([]);
  expect(offenders(({ folder }) => layerOf(folder) >= 0)).toEqual([]);
});

test("no modules import each other in a circle", () => {
  const transpiler = new Bun.Transpiler({ loader: "ts" });
  const loads = new Map(
    sources.map(({ path, text }) => [
      path,
      transpiler
        .scanImports(text)
        .filter(({ kind }) => kind === "import-statement")
        .map((each) => normalize(join(dirname(path), each.path))),
    ]),
  );
  const cleared = new Set();
  const circleFrom = (path, trail) => {
    if (trail.includes(path)) return [...trail.slice(trail.indexOf(path)), path];
    if (cleared.has(path)) return undefined;
    const found = (loads.get(path) ?? []).map((next) => circleFrom(next, [...trail, path])).find(Boolean);
    cleared.add(path);
    return found;
  };
  expect(sources.map(({ path }) => circleFrom(path, [])).find(Boolean)).toBeUndefined();
});

test("only host touches the disk, spawns or opens the network", () => {
  const reaches = ({ text, specifiers }) =>
    specifiers.some((name) => /^(node:(fs|child_process|net|http)|bun:ffi)/.test(name)) ||
    /\bBun\.(spawn|file)|(?<![.\w] ?)\bawait fetch\(/.test(text);
  expect(offenders((source) => source.folder === "host" || !reaches(source))).toEqual([]);
});

test("only extract knows the parser", () => {
  expect(offenders(({ folder, specifiers }) => folder === "extract" || !specifiers.includes("@ast-grep/napi"))).toEqual(
    [],
  );
});

test("no language is named outside rules and src/languages", () => {
  // The shells and the config formats that kerf itself writes for are no knowledge of the user's code.
  const ownFormats = ["bash", "json", "toml", "yaml", "markdown"];
  const names = readdirSync(join(CHECKOUT, "rules")).filter((name) => !ownFormats.includes(name));
  const naming = new RegExp(`(?<!short: )"(${names.join("|")})"`);
  expect(offenders(({ folder, text }) => folder.startsWith("languages") || !naming.test(text))).toEqual([]);
});

test("no two exported types have one name", () => {
  const names = sources.flatMap(({ text }) =>
    [...text.matchAll(/^export (?:interface|type|class) (\w+)/gm)].map(([, name]) => name),
  );
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test("no two files keep their answers in one table of the memo", () => {
  const tables = sources.flatMap(({ text }) => [
    ...new Set([...text.matchAll(/\bmemo\.(?:get|named)(?:<.*>)?\(\s*(["`].*?["`])/g)].map(([, table]) => table)),
  ]);
  expect(tables).toContain('"ancestors"');
  expect(tables.filter((table, index) => tables.indexOf(table) !== index)).toEqual([]);
});
