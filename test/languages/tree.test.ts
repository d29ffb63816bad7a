/** Trees leave the addon through its API or straight from its memory. This holds both to what the addon itself says. */
import { ptr } from "bun:ffi";
import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "../../src/extract/extract.ts";
import { SyntaxTree } from "../../src/extract/syntax/syntax.ts";
import { TreeCopier } from "../../src/extract/syntax/tree-copier.ts";
import { copyFromMemory, LANGUAGE, RECORD, TREE } from "../../src/extract/syntax/tree-memory.ts";
import { completeAddress } from "../../src/host/process/memory.ts";
import { languageFor, LANGUAGES, readerFor } from "../../scripts/extraction.ts";
import { parseFixture } from "../support/fixture.ts";

const FIXTURES = join(import.meta.dir, "fixtures");

/** The addon's `field` overlooks a field that is set deep inside hidden nodes; `fieldChildren` does not. */
function describeNative(node, fields) {
  const { start, end } = node.range();
  const children = node.children();
  const fieldsOf = (child) =>
    node.kind() === "ERROR"
      ? []
      : fields.filter((name) => (node.field(name) ?? node.fieldChildren(name)[0])?.id() === child.id());
  return [
    node.kind(),
    node.isNamed(),
    start.index,
    end.index,
    children.map((child) => [fieldsOf(child), describeNative(child, fields)]),
  ];
}

function describeOwn(node, fields) {
  const fieldsOf = (child) => (node.kind === "ERROR" ? [] : fields.filter((name) => node.field(name) === child));
  return [
    node.kind,
    node.isNamed,
    node.start,
    node.end,
    node.children.map((child) => [fieldsOf(child), describeOwn(child, fields)]),
  ];
}

const bothReaders = (path) => [false, true].map((viaApi) => readerFor(path, false, viaApi));

describe.each(readdirSync(FIXTURES))("the %s fixtures", (folder) => {
  const files = readdirSync(join(FIXTURES, folder))
    .flatMap((name) => Object.entries(parseFixture(readFileSync(join(FIXTURES, folder, name), "utf8")).files))
    .filter(([path]) => languageFor(path)?.language.grammar)
    .sort((a, b) => b[1].length - a[1].length);
  if (files.length === 0) return;
  const damaged = (text) => `\u{1F600}${text.slice(0, text.length >> 2)}`;

  test("have every node, whole and damaged, copied from memory as the addon gives it", () => {
    const [path, text] = files[0];
    const reader = readerFor(path, false);
    for (const source of [text, damaged(text), ""]) {
      const root = reader.parse(source);
      const tree = new SyntaxTree(reader.copier.copy(root), source);
      const fields = [...tree.flat.grammar.fieldIds.keys()].filter(() => source === text);
      expect(describeOwn(tree.node(0), fields)).toEqual(describeNative(root, fields));
    }
  });

  test("give the same facts and syntax errors on both paths, whole and damaged", () => {
    const readers = new Map();
    for (const [path, text] of files) {
      const [memory, api] = readers.getOrInsertComputed(languageFor(path), () => bothReaders(path));
      for (const source of [text, damaged(text)])
        expect({ path, facts: extract(api, source, "full") }).toEqual({ path, facts: extract(memory, source, "full") });
    }
  });
});

test("every language's sample passes the trial, and has a syntax error for it to compare", () => {
  for (const { language } of LANGUAGES.filter((each) => each.language.grammar)) {
    const { copier, parse, syntax } = readerFor(`a.${language.extensions[0]}`, false);
    expect([language.name, copier.refusal]).toEqual([language.name, undefined]);
    expect(copier.copy(parse(syntax.sample)).faults).not.toBeEmpty();
  }
});

describe("a layout that has moved", () => {
  const source = "class A:\n    def f(self, a=1):\n        return g(a)\n\ndef g(b): ...\n";
  const reader = readerFor("a.py", false);
  const offsets = Object.entries({ TREE, LANGUAGE, RECORD }).flatMap(([name, layout]) =>
    Object.keys(layout).map((key) => [`${name}.${key}`, layout, key]),
  );

  test.each(offsets)("at %s is noticed without a crash, and loses no fact", (_, layout, key) => {
    const right = layout[key];
    const expected = extract(reader, source, "full");
    const refusals = [];
    try {
      for (const shift of layout === RECORD ? [-1, 1, 2] : [-8, -4, 4, 8]) {
        layout[key] = right + shift;
        const copier = new TreeCopier(reader.parse, reader.syntax);
        refusals.push(copier.refusal);
        expect(extract({ ...reader, copier }, source, "full")).toEqual(expected);
      }
    } finally {
      layout[key] = right;
    }
    expect(refusals).toContainEqual(expect.any(String));
  });
});

test("an id that is no tree's address is refused, and the API gives the tree", () => {
  const { parse, copier } = readerFor("a.py", false);
  const root = parse("f(a)\n");
  const wrong = new Proxy(root, {
    get: (_, name) => (name === "id" ? () => root.id() ^ 0x1000_0008 : root[name].bind(root)),
  });
  expect(() => copyFromMemory(wrong)).toThrow("not found");
  expect(copier.copy(wrong).ends).toEqual(copier.copy(root).ends);
});

test("an address is found far from where malloc is at work", () => {
  const bytes = new Uint8Array(1 << 16);
  const address = ptr(bytes);
  expect(address).toBeGreaterThan(2 ** 32);
  expect(completeAddress(address % 2 ** 32, 32, (each) => each === ptr(bytes))).toBe(address);
});
