/** kerf reads trees straight out of the addon's memory. This holds that reading to what the addon itself says. */
import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SyntaxTree } from "../../src/extract/syntax.ts";
import { flatten } from "../../src/extract/tree.ts";
import { readerFor } from "../support/extraction.ts";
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

test.each(readdirSync(FIXTURES))(
  "every node of the %s fixtures, whole and damaged, is read as the addon gives it",
  (folder) => {
    const files = readdirSync(join(FIXTURES, folder)).flatMap((name) =>
      Object.entries(parseFixture(readFileSync(join(FIXTURES, folder, name), "utf8")).files),
    );
    const [path, text] =
      files.filter(([each]) => readerFor(each, false)).sort((a, b) => b[1].length - a[1].length)[0] ?? [];
    for (const source of path ? [text, `\u{1F600}${text.slice(0, text.length >> 2)}`, ""] : []) {
      const root = readerFor(path, false).parse(source);
      const tree = new SyntaxTree(flatten(root), source);
      const fields = source === text ? [...tree.flat.grammar.fieldIds.keys()] : [];
      expect(describeOwn(tree.node(0), fields)).toEqual(describeNative(root, fields));
    }
  },
);
