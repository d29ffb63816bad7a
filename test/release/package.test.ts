import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json";
import { CHECKOUT } from "../support/project.ts";

test("the lock file names no registry, so it installs from whichever one the user has set", () => {
  expect(readFileSync(join(CHECKOUT, "bun.lock"), "utf8")).not.toMatch(/https?:\/\//);
});

// While installing a git URL with -g, npm moves the package's folder, and a dependency still downloading is lost.
test("the package needs nothing installed beside it, since its libraries are compiled in", () => {
  expect(Object.keys(manifest).filter((key) => /dependencies$/i.test(key))).toEqual(["devDependencies"]);
});
