/** What is remembered of folders may only make a walk faster: the listing is always git's. */
import { expect, test } from "bun:test";
import { lstatSync, readdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../../scripts/random.ts";
import { project, scratch } from "../support/project.ts";

const FOLDERS = Array.from({ length: 40 }, (_, index) => `top${index % 4}/in${index}`);
/** A folder is remembered only once a further change would be sure to move its time. */
const settle = () => Bun.sleep(150);

test.each([1, 2])(
  "a listing follows every change to a folder, whatever its times are set to (seed %d)",
  async (seed) => {
    const random = seeded(seed);
    const here = project(Object.fromEntries(FOLDERS.map((folder, index) => [`${folder}/f${index}.txt`, "x\n"])));
    here.git("init", "-q");
    const env = { KERF_CACHE_DIR: scratch() };
    const check = () => {
      const { files } = here.kerf("list", "--json", "--budget", "99999", { env }).json;
      const byGit = here.git("ls-files", "-z", "-o", "--exclude-standard").split("\0").filter(Boolean);
      expect(files.map(({ path }) => path).sort()).toEqual(byGit.sort());
    };
    const anyIn = (folder) => join(here.path(folder), random.pick(readdirSync(here.path(folder))));
    const changes = [
      (folder) => here.write({ [`${folder}/new.txt`]: "x\n" }),
      (folder) => here.write({ [`${folder}/deep/er/new.txt`]: "x\n" }),
      (folder) => rmSync(anyIn(folder)),
      (folder) => renameSync(anyIn(folder), here.path(`${folder}/renamed.txt`)),
      (folder) => here.write({ [`${folder}/.gitignore`]: "f*\n" }),
      (folder) => {
        const file = anyIn(folder);
        rmSync(file);
        here.write({ [`${folder}/${file.split("/").at(-1)}/inside.txt`]: "x\n" });
      },
      (folder, other) => {
        renameSync(here.path(folder), here.path("aside"));
        renameSync(here.path(other), here.path(folder));
        renameSync(here.path("aside"), here.path(other));
      },
      (folder, other) => {
        rmSync(here.path(folder), { recursive: true });
        symlinkSync(here.path(other), here.path(folder));
      },
    ];
    await settle();
    check();
    const untouched = FOLDERS.toSorted(() => random.below(3) - 1);
    for (const change of changes) {
      const [folder, other] = untouched.splice(0, 2);
      const { atime, mtime } = statSync(here.path(folder));
      change(folder, other);
      if (!lstatSync(here.path(folder)).isSymbolicLink()) utimesSync(here.path(folder), atime, mtime);
      if (random.chance(0.7)) await settle();
      check();
    }

    // Enough folders to be stored again, changed twice so quickly that both changes may get one time.
    for (const name of ["one.txt", "two.txt"]) {
      for (const folder of untouched) here.write({ [`${folder}/${name}`]: "x\n" });
      check();
    }
    await settle();
    check();
    for (const pack of new Bun.Glob("**/facts/[0-9a-f]*").scanSync({ cwd: env.KERF_CACHE_DIR, absolute: true }))
      writeFileSync(pack, Buffer.alloc(statSync(pack).size, '"'));
    check();
  },
);
