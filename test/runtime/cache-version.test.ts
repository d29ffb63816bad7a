import { expect, test } from "bun:test";
import { versionOf } from "../../scripts/build/assets.ts";
import { project } from "../support/project.ts";

test("the version that cached facts lie under changes with any source of the extractor", () => {
  const files = { "src/model/facts.ts": "1", "src/languages/formats/yaml.ts": "2", "src/cli/help.ts": "3" };
  const versionWith = (changes) => versionOf(["model", "languages"], "rules", project({ ...files, ...changes }).root);
  expect(versionWith({ "src/model/facts.ts": "4" })).not.toBe(versionWith({}));
  expect(versionWith({ "src/languages/formats/yaml.ts": "4" })).not.toBe(versionWith({}));
  expect(versionWith({ "src/cli/help.ts": "4" })).toBe(versionWith({}));
});
