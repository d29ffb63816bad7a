/** The routes that begin with npm, each from a new repository that holds the checkout's files and nothing built. */
import { beforeAll, expect, test } from "bun:test";
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { spawn } from "../release/support.ts";
import { SHOP } from "../runtime/support.ts";
import { CHECKOUT, project, scratch } from "../support/project.ts";

const SLOW = 900_000;
let origin;
let env;

beforeAll(() => {
  origin = project();
  const listed = origin.run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", {
    cwd: CHECKOUT,
  });
  for (const name of listed.stdout.split("\0")) {
    if (name && existsSync(join(CHECKOUT, name))) cpSync(join(CHECKOUT, name), origin.path(name));
  }
  origin.git("init", "-q");
  origin.git("add", "-A");
  origin.git("commit", "-q", "-m", "chore: start");

  // The user's npm settings stay, since they name the registry. Any Bun on PATH is covered by one that fails.
  const decoys = scratch();
  symlinkSync(Bun.which("false"), join(decoys, "bun"));
  env = { ...process.env, PATH: `${decoys}:${process.env.PATH}`, KERF_CACHE_DIR: scratch(), KERF_BINARY: undefined };
});

const npm = (cwd, ...words) => spawn(["npm", ...words], { cwd, env });

function freshClone() {
  const clone = join(scratch(), "a clone");
  origin.git("clone", "-q", ".", clone);
  return clone;
}

async function expectWorkingInstall(prefix) {
  const kerf = join(prefix, "bin/kerf");
  expect(readFileSync(kerf).toString("latin1", 0, 2)).not.toBe("#!");
  const smoke = await spawn(["sh", join(CHECKOUT, "scripts/release/smoke.sh"), kerf]);
  expect(smoke).toMatchObject({ status: 0, stderr: "" });
  expect(project(SHOP).run(join(prefix, "bin/kread"), "rates.py#tax").stdout).toContain("def tax");
  expect(existsSync(join(prefix, "lib/node_modules/kerf/dist/THIRD-PARTY.md"))).toBe(true);
}

test(
  "npm start sets itself up once, even when started three times at once, and is then kerf itself",
  async () => {
    const clone = freshClone();
    const names = ["0071", "1e3", "it's $HOME `id` *.py"];
    const shop = project(Object.fromEntries(names.map((name) => [name, `inside ${name}\n`])));
    const start = (...words) => npm(shop.root, "--prefix", clone, "start", "--", ...words);

    const firsts = await Promise.all(names.map((name) => start("read", name, "--json")));
    for (const [index, first] of firsts.entries()) {
      expect(JSON.stringify(JSON.parse(first.stdout))).toContain(`inside ${names[index]}`);
    }
    expect(firsts.filter((first) => first.stderr.includes("Building"))).toHaveLength(1);

    const built = () => statSync(join(clone, "dist/kerf")).mtimeMs;
    const before = built();
    expect(await start("read", "missing")).toMatchObject({ status: 2, stdout: "" });
    const piped = await spawn(["npm", "--prefix", clone, "start", "--", "write"], {
      cwd: shop.root,
      env,
      stdin: Buffer.from("@@ [new.txt]\n@@ create\nfrom stdin\n"),
    });
    expect(piped).toMatchObject({ status: 0, stderr: "" });
    expect(shop.text("new.txt")).toBe("from stdin\n");
    expect((await npm(join(clone, "src"), "start", "--", "read", "./main.ts")).stdout).toStartWith("[src/main.ts#");
    expect(built()).toBe(before);

    appendFileSync(join(clone, "src/main.ts"), "// changed\n");
    expect((await start("--version")).stdout).toMatch(/^kerf \S+\n$/);
    expect(built()).not.toBe(before);
    expect(origin.run("git", "status", "--short", { cwd: clone }).stdout).toBe(" M src/main.ts\n");
  },
  SLOW,
);

test(
  "npm test sets itself up",
  async () => {
    const done = await npm(freshClone(), "test", "--", "test/runtime/standalone.test.ts");
    expect(done.stderr).toMatch(/^ *0 fail$/m);
    expect(done.status).toBe(0);
  },
  SLOW,
);

test(
  "a packed package installs the native binary, with no install script and no checkout",
  async () => {
    const [clone, packed, prefix] = [freshClone(), scratch(), scratch()];
    const tarball = (await npm(clone, "pack", "--pack-destination", packed)).stdout.trim();
    rmSync(clone, { recursive: true });
    expect((await npm(packed, "install", "-g", "--ignore-scripts", "--prefix", prefix, tarball)).status).toBe(0);
    await expectWorkingInstall(prefix);
  },
  SLOW,
);

test(
  "a git URL installs the native binary, installs again over it, and uninstalls",
  async () => {
    const prefix = scratch();
    for (let round = 0; round < 2; round++) {
      const done = await npm(prefix, "install", "-g", "--prefix", prefix, `git+file://${origin.root}`);
      expect(done.status, done.stderr).toBe(0);
      await expectWorkingInstall(prefix);
    }
    await npm(prefix, "uninstall", "-g", "--prefix", prefix, "kerf");
    expect(existsSync(join(prefix, "bin/kerf"))).toBe(false);
  },
  SLOW,
);
