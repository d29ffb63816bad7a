/** install.sh, on releases whose binary is a short script that names its version and platform. */
import { describe, expect, test } from "bun:test";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { bin } from "../../package.json";
import { platformName } from "../../scripts/build/compile.ts";
import { archiveName, PLATFORMS, SHORT_NAMES, writeArchive } from "../../scripts/release/archive.ts";
import { releaseUrl, writeIndex } from "../../scripts/release/index.ts";
import { CHECKOUT, scratch } from "../support/project.ts";
import { bareMachine, flipOneBit, serveFolder } from "./support.ts";

const INSTALLER = join(CHECKOUT, "install.sh");
const COMMANDS = ["kerf", ...SHORT_NAMES].sort();

function script(path, body) {
  rmSync(path, { force: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

function release(label, { platforms = PLATFORMS, ending = "" } = {}) {
  const out = scratch();
  for (const platform of platforms) {
    const folder = scratch();
    script(join(folder, "kerf"), `echo "kerf ${label} ${platformName(platform)}"; ${ending}`);
    writeArchive(join(out, archiveName(platform)), { folder, notices: "notices", hostBinary: "echo" });
  }
  writeIndex(out, releaseUrl(out, undefined));
  return out;
}

async function install(machine, out, alter) {
  using server = serveFolder(out, alter);
  return await machine.run(["sh", INSTALLER], { KERF_RELEASE_URL: server.url });
}

const installedVersion = async (machine) => (await machine.run(["kerf"])).stdout;

describe.skipIf(!Bun.which("curl"))("install.sh", () => {
  test("installs the commands, completions and licences under the home directory", async () => {
    const machine = bareMachine();
    expect(await install(machine, release("one"))).toMatchObject({ status: 0, stderr: "" });
    expect(readdirSync(machine.bin).sort()).toEqual(COMMANDS);
    const data = (name) => readFileSync(join(machine.home, ".local/share", name), "utf8");
    expect(data("zsh/site-functions/_kerf")).toBe("completions zsh\n");
    expect(data("doc/kerf/THIRD-PARTY.md")).toBe("notices");
  });

  test.each([
    ["Linux x86_64", "0", "linux-x64"],
    ["Linux aarch64", "0", "linux-arm64"],
    ["Darwin arm64", "1", "darwin-arm64"],
    ["Darwin x86_64", "0", "darwin-x64"],
    ["Darwin x86_64", "1", "darwin-arm64"],
  ])("on %s, with Apple silicon %s, takes %s", async (uname, silicon, platform) => {
    const machine = bareMachine();
    script(join(machine.tools, "uname"), `echo ${uname}`);
    script(join(machine.tools, "sysctl"), `echo ${silicon}`);
    await install(machine, release("one"));
    expect(await installedVersion(machine)).toBe(`kerf one ${platform}\n`);
  });

  test("refuses a platform that has no build", async () => {
    const machine = bareMachine();
    script(join(machine.tools, "uname"), "echo FreeBSD amd64");
    const refused = await install(machine, release("one"));
    expect(refused.status).toBe(1);
    expect(refused.stderr).toContain("no kerf for FreeBSD amd64");
  });

  test("upgrades by replacing the file, never by writing into it", async () => {
    const machine = bareMachine();
    await install(machine, release("one"));
    const before = statSync(join(machine.bin, "kerf")).ino;
    expect((await install(machine, release("two"))).stdout).not.toContain("Skipped");
    expect(await installedVersion(machine)).toStartWith("kerf two");
    expect(statSync(join(machine.bin, "kerf")).ino).not.toBe(before);
  });

  const withoutArchives = (out) => {
    for (const platform of PLATFORMS) rmSync(join(out, archiveName(platform)));
    return out;
  };
  test.each([
    ["a corrupted archive", () => [release("two"), flipOneBit], "does not match its checksum"],
    ["a missing archive", () => [withoutArchives(release("two"))], "could not download"],
    ["a web page for a checksum list", () => [release("two"), () => "<html>Sign in</html>"], "lists no archive"],
    ["a binary that does not run", () => [release("two", { ending: "exit 127" })], "does not run here"],
  ])("refuses %s and keeps the old binary", async (_, source, reason) => {
    const machine = bareMachine();
    await install(machine, release("one"));
    const refused = await install(machine, ...source());
    expect(refused.status).toBe(1);
    expect(refused.stderr).toContain(reason);
    expect(await installedVersion(machine)).toStartWith("kerf one");
    expect(readdirSync(machine.bin).sort()).toEqual(COMMANDS);
  });

  test("neither shadows, replaces nor removes another program with a short name", async () => {
    const machine = bareMachine();
    mkdirSync(machine.bin, { recursive: true });
    script(join(machine.tools, "ksearch"), "echo tickets");
    script(join(machine.bin, "kread"), "echo mine");
    expect((await install(machine, release("one"))).stdout).toMatch(/Skipped.*kread[^]*Skipped.*ksearch/);
    expect((await machine.run(["ksearch"])).stdout).toBe("tickets\n");

    expect((await machine.run(["sh", INSTALLER, "--uninstall"])).status).toBe(0);
    expect(readdirSync(machine.bin)).toEqual(["kread"]);
    expect((await machine.run(["kread"])).stdout).toBe("mine\n");
    expect(existsSync(join(machine.home, ".local/share/zsh/site-functions/_kerf"))).toBe(false);
  });

  test("an upgrade takes away a link of its own that hides another program, and keeps the rest", async () => {
    const machine = bareMachine();
    await install(machine, release("one"));
    for (const name of ["klist", "kwrite"]) symlinkSync("kerf", join(machine.bin, name));
    for (const name of ["klist", "kread"]) script(join(machine.tools, name), "echo other");
    expect((await install(machine, release("two"))).stdout).toMatch(/Removed.*klist[^]*Removed.*kread/);
    for (const name of ["klist", "kread"]) expect((await machine.run([name])).stdout).toBe("other\n");
    for (const name of ["kwrite", "kslice"]) expect((await machine.run([name])).stdout).toContain("kerf two");
  });

  test("no archive, formula or npm package holds a name that a well-known program has", () => {
    const out = release("one");
    const members = Bun.spawnSync(["tar", "-tzf", join(out, archiveName(PLATFORMS[0]))]).stdout.toString();
    for (const names of [members, readFileSync(join(out, "kerf.rb"), "utf8"), Object.keys(bin).join()]) {
      expect(names).toContain("kread");
      expect(names).not.toMatch(/klist|kwrite/);
    }
  });

  test("a release's own copy knows its address, and the checkout's copy asks for one", async () => {
    const machine = bareMachine();
    expect((await machine.run(["sh", INSTALLER])).stderr).toContain("set KERF_RELEASE_URL");
    const installed = await machine.run(["sh", join(release("one"), "install.sh")], { KERF_INSTALL_DIR: "my tools" });
    expect(installed.stdout).toContain(`Add ${machine.home}/my tools to your PATH`);
    expect(existsSync(join(machine.home, "my tools/kerf"))).toBe(true);
  });
});

describe("a release's index", () => {
  test("the formula gives each platform its own archive and checksum", () => {
    const out = release("one");
    writeIndex(out, releaseUrl(out, "https://example.com/kerf/releases/download/v1/"));
    const formula = readFileSync(join(out, "kerf.rb"), "utf8");
    expect(formula).toContain('homepage "https://example.com/kerf"');
    const blocks = formula.matchAll(/on_(arm|intel) do\n +url ".*\/v1\/(.*)"\n +sha256 "(.*)"/g);
    expect([...blocks].map(([, cpu, name, sum]) => [cpu, `${sum}  ${name}\n`])).toEqual(
      PLATFORMS.map((platform) => [
        platform.arch === "arm64" ? "arm" : "intel",
        readFileSync(join(out, `${archiveName(platform)}.sha256`), "utf8"),
      ]),
    );
  });

  test("there is no formula until all four archives exist", () => {
    expect(existsSync(join(release("one", { platforms: PLATFORMS.slice(1) }), "kerf.rb"))).toBe(false);
  });

  test("an address that is not a folder's URL is refused", () => {
    expect(() => releaseUrl("/out", "example.com/kerf")).toThrow("KERF_RELEASE_URL");
  });
});
