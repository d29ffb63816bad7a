import { expect, test } from "bun:test";
import { seeded } from "../../scripts/random.ts";
import { jsonSettings } from "../../src/features/init/json-edits.ts";

const SETTINGS = [
  { path: ["a", "list"], value: "kerf one" },
  { path: ["a", "list"], value: "kerf two" },
  { path: ["b"], key: "kerf", value: { args: ["mcp"] } },
];

/** A document with any layout that a person or a tool might give it, holding any part of the settings' paths. */
function document(random, eol) {
  const gap = () => random.pick(["", "", " ", eol, `${eol}  `, `${eol}${eol}\t`, " /* ,} */ ", ` // ,] ${eol}`]);
  const wrap = (open, members, close) => {
    const chosen = members.filter(() => random.chance(0.6)).map((member) => gap() + member + gap());
    return open + chosen.join(",") + (chosen.length > 0 && random.chance(0.2) ? "," : "") + gap() + close;
  };
  const list = wrap("[", ['"x"', '"kerf one"', '"y"'], "]");
  const a = wrap("{", [`"list":${gap()}${list}`, '"n": 1'], "}");
  return gap() + wrap("{", [`"a":${gap()}${a}`, `"b": ${wrap("{", ['"other": {}'], "}")}`, '"z": "//"'], "}") + gap();
}

test("in any layout, settings are added once and removed without a trace", () => {
  const editor = jsonSettings(SETTINGS);
  for (let seed = 0; seed < 2000; seed++) {
    const random = seeded(seed);
    const eol = random.pick(["\n", "\r\n"]);
    const parts = new Set();
    const site = {
      shown: "settings.json",
      eol,
      made: (part) => parts.add(part),
      wasMade: (part) => parts.has(part),
      forget: (part) => parts.delete(part),
      leave: (reason) => expect.unreachable(reason),
    };
    const before = document(random, eol);
    const after = editor.add(before, site);
    const old = Bun.JSONC.parse(before);
    expect(Bun.JSONC.parse(after)).toEqual({
      ...old,
      a: { ...old.a, list: [...new Set([...(old.a?.list ?? []), "kerf one", "kerf two"])] },
      b: { ...old.b, kerf: { args: ["mcp"] } },
    });
    expect(editor.add(after, site)).toBe(after);
    expect(editor.remove(after, site)).toBe(before);
  }
});
