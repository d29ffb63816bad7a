/** A catalog may only make an answer faster: whatever happens to the files or to it, the answer is that of reading them all. */
import { expect, test } from "bun:test";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { seeded } from "../../scripts/random.ts";
import { mcpServer } from "../support/mcp-client.ts";
import { project, scratch } from "../support/project.ts";

const NAMES = ["alpha_one", "gamma_two", "delta_six"];
/** A file is catalogued only once a further write would be sure to change its times. */
const settle = () => Bun.sleep(150);
const filler = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`pad/${index % 7}/f${index}.txt`, `line ${index}\n`]),
  );
const segmentsIn = ({ KERF_CACHE_DIR: cache }) =>
  existsSync(join(cache, "catalogs"))
    ? readdirSync(join(cache, "catalogs")).map((name) => join(cache, "catalogs", name))
    : [];
const filesFound = (here, ...words) => here.kerf("search", "-l", "--json", ...words).json.files.map(({ file }) => file);

function damage(path, random) {
  const bytes = readFileSync(path);
  const kind = random.below(3);
  if (kind === 0) return writeFileSync(path, bytes.subarray(0, random.below(bytes.length)));
  const start = kind === 1 ? random.below(bytes.length) : bytes.length >> 1;
  writeFileSync(path, bytes.fill(0, start, kind === 1 ? Math.min(bytes.length, start + 64) : bytes.length));
}

test.each([1, 2])("answers follow edits, damage and racing processes (seed %d)", async (seed) => {
  const random = seeded(seed);
  const uses = new Map(
    Array.from({ length: 150 }, (_, index) => [`use${index}.py`, index < 12 ? random.pick(NAMES) : "other_one"]),
  );
  const textOf = (name) => `import lib\nlib.${name}()\n`;
  const here = project({
    "lib.py": NAMES.map((name) => `def ${name}():\n    pass\n`).join(""),
    ...Object.fromEntries([...uses].map(([path, name]) => [path, textOf(name)])),
    ...filler(150),
  });
  const env = { KERF_CACHE_DIR: scratch() };
  const rewrite = (path, name) => {
    const { atime, mtime } = statSync(here.path(path));
    here.write({ [path]: textOf(name) });
    utimesSync(here.path(path), atime, mtime);
    uses.set(path, name);
  };
  const check = async (name, options = { env }) => {
    const users = [...uses].flatMap(([path, used]) => (used === name ? path : [])).sort();
    const [found, referring, listed] = await Promise.all([
      here.kerfAsync("search", name.slice(1), "-l", "--json", options),
      here.kerfAsync("refs", `lib.py#${name}`, "--role", "call", "--json", options),
      here.kerfAsync("list", "--json", "--budget", "99999", options),
    ]);
    expect(found.json.files.map(({ file }) => file)).toEqual(["lib.py", ...users].sort());
    expect(referring.json.references.map(({ file }) => file).sort()).toEqual(users);
    expect(listed.json.total.files).toBe(uses.size + 151);
    return listed.stdout;
  };
  await settle();
  await Promise.all(NAMES.map((name) => check(name)));
  expect(segmentsIn(env).length).toBeGreaterThanOrEqual(3);

  for (let step = 0; step < 10; step++) {
    const [path, name] = [random.pick([...uses.keys()]), random.pick(NAMES)];
    const action = step % 5;
    if (action === 0) for (const segment of segmentsIn(env)) damage(segment, random);
    if (action === 1) {
      const moved = `moved${step}.py`;
      renameSync(here.path(path), here.path(moved));
      uses.set(moved, uses.get(path)).delete(path);
    } else if (action === 2) {
      rmSync(here.path(path));
      uses.delete(path);
    } else if (action === 3) {
      // Enough files for a new segment, changed so lately that a second write may get the same times.
      for (const each of uses.keys()) rewrite(each, random.chance(0.1) ? name : "other_one");
      await check(name);
      rewrite(path, name);
    } else rewrite(path, name);
    if (random.chance(0.5)) await settle();
    await check(name);
  }

  await settle();
  const blocked = join(here.path("lib.py"), "below-a-file");
  const unwritable = await check(NAMES[0], { env: { KERF_CACHE_DIR: blocked, HOME: blocked, TMPDIR: blocked } });
  expect(await check(NAMES[0])).toBe(unwritable);
});

test("a worktree borrows another's catalog for the files that are the same, and outlives it", async () => {
  const lib = "def alpha_one():\n    pass\n\n\ndef gamma_two():\n    pass\n";
  const main = project({ ...filler(1100), "lib.py": lib, "use.py": "import lib\nlib.alpha_one()\n" }, { git: true });
  const env = { KERF_CACHE_DIR: scratch() };
  const root = join(scratch(), "branch");
  main.git("worktree", "add", "-q", root);
  const branch = project({ "use.py": "import lib\nlib.gamma_two()\n" }, { root });
  const usersIn = (here) =>
    ["alpha_one", "gamma_two"].map((name) => [
      here.kerf("search", "-l", "--json", name, { env }).json.file_count - 1,
      here.kerf("refs", name, "--role", "call", "--json", { env }).json.references.length,
    ]);
  const [first, second] = [
    [
      [1, 1],
      [0, 0],
    ],
    [
      [0, 0],
      [1, 1],
    ],
  ];
  await settle();
  expect(usersIn(main)).toEqual(first);
  const own = segmentsIn(env);
  expect([usersIn(branch), usersIn(branch), usersIn(main)]).toEqual([second, second, first]);
  const sizeOf = (segments) => segments.reduce((sum, path) => sum + statSync(path).size, 0);
  expect(segmentsIn(env).filter((path) => basename(path).includes("+"))).toHaveLength(own.length);
  expect(sizeOf(segmentsIn(env))).toBeLessThan(1.3 * sizeOf(own));

  const [lost, spoilt] = own;
  rmSync(lost);
  writeFileSync(spoilt, readFileSync(spoilt).fill(0, statSync(spoilt).size >> 1));
  expect([usersIn(branch), usersIn(branch), usersIn(main)]).toEqual([second, second, first]);
});

test("files that come, change and go during a question neither fail it nor stay in a later answer", async () => {
  const here = project({
    ...filler(300),
    "lib.py": "def alpha_one():\n    pass\n",
    "use.py": "import lib\nlib.alpha_one()\n",
  });
  const options = { env: { KERF_CACHE_DIR: scratch() } };
  const passing = Object.fromEntries(
    Array.from({ length: 40 }, (_, index) => [`tmp/${index % 8}/t${index}.py`, "import lib\nlib.alpha_one()\n"]),
  );
  const ask = () =>
    Promise.all([
      here.kerfAsync("search", "alpha_one", "--json", options),
      here.kerfAsync("refs", "lib.py#alpha_one", "--json", options),
      here.kerfAsync("slice", "lib.py#alpha_one", options),
      here.kerfAsync("list", "--json", options),
      here.kerfAsync("outline", ".", "--json", options),
    ]);
  await settle();
  let isAsking = true;
  const churning = (async () => {
    for (; isAsking; await Bun.sleep(1)) {
      here.write(passing);
      await Bun.sleep(2);
      rmSync(here.path("tmp"), { recursive: true });
    }
  })();
  try {
    for (let round = 0; round < 6; round++)
      for (const { status, stdout, stderr } of await ask())
        expect({ status, stderr, hasUser: stdout.includes("use.py") }).toEqual({
          status: 0,
          stderr: "",
          hasUser: true,
        });
  } finally {
    isAsking = false;
    await churning;
  }
  for (const { stdout } of await ask()) expect(stdout).not.toContain("tmp/");
});

test("a file as people save it is found through the catalog", async () => {
  const here = project({
    ...filler(300),
    "wide.txt": Buffer.from("\ufeffthe needle_word\n", "utf16le"),
    "old.txt": Buffer.from(
      "Le café est très près de la gare, à côté du théâtre où needle_word a été joué.\n",
      "latin1",
    ),
    "dos.txt": "first half\r\nsecond half\r\n",
    "kelvin.txt": "300 \u212aELVIN\n",
    "greek.txt": "ΑΛΦΑΒΗΤΟ\n",
    "edge.txt": `${"x ".repeat(16_380)}across_chunks`,
    "lib.py": "def across_chunks():\n    pass\n\n\ndef needle_word():\n    pass\n",
    tool: "#!/usr/bin/env python3\nimport lib\nlib.needle_word()\n",
  });
  await settle();
  expect(here.kerf("doctor", "--warm").stdout).toContain("308 files catalogued");
  expect(filesFound(here, "needle_wor")).toEqual(["lib.py", "old.txt", "tool", "wide.txt"]);
  expect(filesFound(here, "café est très")).toEqual(["old.txt"]);
  expect(filesFound(here, "half\nsecond")).toEqual(["dos.txt"]);
  expect(filesFound(here, "-i", "kelvin")).toEqual(["kelvin.txt"]);
  expect(filesFound(here, "-i", "αλφαβητο")).toEqual(["greek.txt"]);
  const roles = (name) =>
    here
      .kerf("refs", name, "--role", "call", "--role", "mention", "--json")
      .json.references.map(({ file, role }) => `${file} ${role}`);
  expect(roles("needle_word")).toEqual(["tool call", "old.txt mention", "wide.txt mention"]);
  expect(roles("across_chunks")).toEqual(["edge.txt mention"]);
});

test("a regular expression loses no match to the catalog", async () => {
  const lines = [
    "colour",
    "color",
    "abcdddd",
    "abc",
    "left.side",
    "right|side",
    "wxyz",
    "WXYZ9",
    "a{b}cdef",
    "long(text)",
  ];
  const here = project({
    ...filler(300),
    ...Object.fromEntries(lines.map((line, index) => [`l${index}`, `${line}\n`])),
  });
  await settle();
  for (const pattern of String.raw`colou?r abcd* abcd{0,2}$ abcd+ left\.side|right\|side (left|right).side (?:wxyz)?9 [(]text|wxyz \x77xyz \u0077xyz a\{b\}cdef (?!color)colo\w+ wxyz\b|^abc$`.split(
    " ",
  )) {
    const expected = lines.flatMap((line, index) => (new RegExp(pattern).test(line) ? `l${index}` : []));
    expect({
      pattern,
      files: filesFound(here, "-E", "-g", "!pad/*/f1*", pattern).filter((file) => !file.startsWith("pad")),
    }).toEqual({ pattern, files: expected });
  }
});

test("a tree that every core stamps and reads gives each file once, and its catalog does not grow", async () => {
  const here = project(filler(4200));
  const env = { KERF_CACHE_DIR: scratch() };
  const count = (query) => here.kerf("search", "-c", "--json", query, { env }).json.file_count;
  await settle();
  expect([count("ine"), count("line 41"), count("line 41")]).toEqual([4200, 111, 111]);
  for (let round = 0; round < 12; round++) {
    here.write(
      Object.fromEntries(
        Object.keys(filler(4200))
          .slice(round * 150, (round + 1) * 150)
          .map((path) => [path, "changed\n"]),
      ),
    );
    await settle();
    expect(count("changed")).toBe((round + 1) * 150);
  }
  expect(segmentsIn(env).length).toBeLessThanOrEqual(10);
});

test("a catalog forgets the files that are gone, and never hides that a named file is binary", async () => {
  const here = project({ "data.bin": `needle${"\0".repeat(100)}` });
  const env = { KERF_CACHE_DIR: scratch() };
  for (let round = 0; round < 4; round++) {
    rmSync(here.path(`build${round - 1}`), { recursive: true, force: true });
    here.write(Object.fromEntries(Object.keys(filler(200)).map((path) => [`build${round}/${path}`, "xxabcd\n"])));
    await settle();
    expect(here.kerf("search", "-E", String.raw`(?<$a>x)\k<$a>abcd`, "--json", { env }).json.file_count).toBe(200);
  }
  expect(segmentsIn(env)).toHaveLength(1);
  expect(here.kerf("search", "needle", "data.bin", { env }).stdout).toContain("the file is binary");
});

test("what is remembered of the files that hold routes follows edits", async () => {
  const route = (path) => `@app.get("${path}")\ndef handle():\n    pass\n`;
  const here = project({
    ...Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`f${index}.py`, "size = 1\n"])),
    "web.py": route("/old"),
  });
  const env = { KERF_CACHE_DIR: scratch() };
  const handlerOf = (name) => here.kerf("deps", name, "--json", { env }).json.id;
  await settle();
  here.kerf("doctor", "--warm", { env });
  expect(segmentsIn(env).length).toBeGreaterThan(0);
  expect(handlerOf("GET /old")).toBe("web.py#handle");
  here.write({ "f7.py": route("/new") });
  expect([handlerOf("GET /old"), handlerOf("GET /new")]).toEqual(["web.py#handle", "f7.py#handle"]);
});

test("a server sees the folder that has taken the place of the one that it was started in", async () => {
  const here = project({ "a.py": "alpha_one = 1\n", ...filler(200) });
  const env = { KERF_CACHE_DIR: scratch() };
  await settle();
  await using server = mcpServer(here, { env });
  const found = async () => (await server.call("search", { query: "gamma_two" })).text;
  expect(await found()).not.toContain("a.py");
  expect(segmentsIn(env)).not.toEqual([]);
  const moved = join(scratch(), "moved");
  renameSync(here.root, moved);
  cpSync(moved, here.root, { recursive: true });
  here.write({ "a.py": "gamma_two = 1\n" });
  expect(await found()).toContain("1:gamma_two = 1");
});
