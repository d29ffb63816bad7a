import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../support/project.ts";

test("the lock file names no registry, so it installs from whichever one the user has set", () => {
  expect(readFileSync(join(CHECKOUT, "bun.lock"), "utf8")).not.toMatch(/https?:\/\//);
});
