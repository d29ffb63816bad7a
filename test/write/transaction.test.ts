import { expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../../scripts/random.ts";
import { Bench } from "../../scripts/write/bench.ts";
import { killWrites, limitFileSize, raceWriters, WideWrite } from "../../scripts/write/crash.ts";
import { CHECKOUT } from "../support/project.ts";
import { editing, numbered } from "./editing.ts";

test("24 writers on one file all land, across links, roots and state directories", async () => {
  using bench = new Bench();
  expect(await raceWriters(bench, 24)).toEqual({ writers: 24, landed: 24, broken: 0 });
});

test("a 30-file write that is killed or runs out of room is all or nothing", async () => {
  using bench = new Bench();
  const write = new WideWrite(
    bench,
    Array.from({ length: 30 }, (_, n) => numbered(10 + n * 10)),
  );
  expect(await killWrites(bench, write, 12, seeded(1))).toMatchObject({ broken: 0 });
  expect(limitFileSize(bench, write, [0, 4, 100_000])).toEqual({ runs: 3, old: 2, new: 1, broken: 0 });
});

test.each([
  ["stale", (p) => p.write({ "d/c": "theirs\n" }), "conflict"],
  ["read-only", (p) => chmodSync(p.path("d/c"), 0o444), "read_only"],
  ["in a read-only folder", (p) => chmodSync(p.path("d"), 0o555), "read_only"],
])("when the last of three files is %s, none changes", (_, spoil, code) => {
  const p = editing({ a: "1\n", b: "1\n", "d/c": "1\n" });
  const edits = ["a", "b", "d/c"].map((path) => `${p.header(path)}@@ replace 1\n2\n`).join("");
  spoil(p);
  const done = p.send(edits, "--force");
  chmodSync(p.path("d"), 0o755);
  expect([done.code, p.text("a"), p.text("b")]).toEqual([code, "1\n", "1\n"]);
});

test("a write waits for the lock, and gets it when its holder is killed", async () => {
  const p = editing({});
  const hold = `import { withLock } from ${JSON.stringify(join(CHECKOUT, "src/host/fs/lock.ts"))};
    await withLock(process.cwd(), console.error, async () => { console.log("held"); await Bun.sleep(60_000); });`;
  const holder = Bun.spawn([process.execPath, "-e", hold], { cwd: p.root });
  await holder.stdout.getReader().read();
  const waiting = p.kerfAsync("write", "@@ [f]\n@@ create\nx\n");
  await Bun.sleep(200);
  const whileHeld = p.run("ls", "-A").stdout;
  holder.kill("SIGKILL");
  expect([whileHeld, (await waiting).status, p.run("ls", "-A").stdout]).toEqual(["", 0, "f\n"]);
});
