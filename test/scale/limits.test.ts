/** Work stays in proportion to the question, and what is left out for that is said. */
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { cachedEntryCount } from "../support/cache.ts";
import { project, scratch } from "../support/project.ts";

const many = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)));
const cached = (env) => cachedEntryCount(env.KERF_CACHE_DIR);

test("of a name in far more code than can be shown, the nearest uses are parsed and the others counted", () => {
  const padding = `# ${"-".repeat(300_000)}\n`;
  const user = (index) => `from core.lib import log\nlog(${index})\n${padding}`;
  const here = project({
    "core/lib.py": "def log(x):\n    pass\n",
    "core/near.py": user(99),
    ...many(60, (index) => [`${index < 5 ? "zone" : "apps"}/u${index}.py`, user(index)]),
  });
  const { references, warnings } = here.kerf("refs", "core/lib.py#log", "--role", "call", "--json").json;
  const files = references.map(({ file }) => file);
  expect(files).toContain("core/near.py");
  expect(warnings).toEqual([
    expect.stringContaining(`log stands ${2 * (61 - files.length)} more times in ${61 - files.length} files`),
  ]);
  expect(here.kerf("deps", "core/lib.py#log", "--json").json.files_not_analysed).toBe(61 - files.length);
  expect(here.kerf("refs", "core/lib.py#log", "zone", "--role", "call", "--json").json.references).toHaveLength(5);
  const all = here.kerf("refs", "core/lib.py#log", "--role", "call", "--json", "--budget", "20000").json;
  expect([all.references.length, all.warnings]).toEqual([61, []]);

  expect(here.kerf("rename", "core/lib.py#log", "note").status).toBe(0);
  expect(here.kerf("search", "-w", "log", "--json").json.line_count).toBe(0);
});

test("when the time runs out the answer says so, and a rename still takes all", () => {
  const here = project({ "lib.py": "def save():\n    pass\n", "app.py": "from lib import save\nsave()\n" });
  const env = { KERF_CACHE_DIR: scratch() };
  const hurried = { env: { ...env, KERF_TIME_LIMIT: "0.000001" } };
  here.kerf("refs", "lib.py#save", "--root", project({ "lib.py": here.text("lib.py") }).root, { env });
  for (const words of [
    ["refs", "lib.py#save"],
    ["deps", "lib.py#save"],
    ["slice", "lib.py#save"],
    ["outline", "."],
  ])
    expect(here.kerf(...words, hurried).stdout).toContain("the time ran out");
  expect(here.kerf("rename", "lib.py#save", "keep", hurried).status).toBe(0);
  expect(here.text("app.py")).toBe("from lib import keep\nkeep()\n");
});

test("a static function is looked for only in the text that is compiled with it", () => {
  const here = project({
    ...many(210, (index) => [
      `other/d${index}.c`,
      `static int probe(void) { return ${index}; }\nint go(void) { return probe(); }\n`,
    ]),
    "mine/driver.c": 'static int probe(void) { return 0; }\n#include "table.h"\n',
    "mine/table.h": "#define START() probe()\n",
    "mine/check.c": '/* #include "../other/d1.c" */\n#include "driver.c"\nint check(void) { return probe(); }\n',
  });
  const env = { KERF_CACHE_DIR: scratch() };
  const { references } = here.kerf("refs", "mine/driver.c#probe", "--json", { env }).json;
  expect(references.map(({ file }) => file).sort()).toEqual(["mine/check.c", "mine/driver.c", "mine/table.h"]);
  expect(cached(env)).toBeLessThan(20);
});

test("a C function is found through its prototype without parsing those who call it", () => {
  const caller = (index) => `#include "../heap.h"\nvoid f${index}(void *p)\n{\n\tif (p)\n\t\trelease(p);\n}\n`;
  const here = project({
    ...many(40, (index) => [`use/u${index}.c`, caller(index)]),
    "heap.h": "void release(void *p);\n",
    "heap.c": "void release(void *p)\n{\n}\n",
  });
  const env = { KERF_CACHE_DIR: scratch() };
  expect(here.kerf("deps", "use/u1.c#f1", { env }).stdout).toContain("heap.c#release at 5");
  expect(cached(env)).toBeLessThan(20);
});

test("a long list of numbers hides none of the names in and after it", () => {
  const numbers = "0x1f, 12, -3,\n".repeat(12_000);
  const here = project({
    "blob.c": `enum { MARK };\nint blob[] = {\n${numbers}MARK,\n${numbers}};\nint size(void) { return 1; }\n`,
  });
  const outline = here.kerf("outline", "blob.c").stdout;
  expect(outline).toContain("[2-24004] int blob[]");
  expect(outline).toContain("[24005] int size(void)");
  expect(here.kerf("refs", "MARK", "--role", "read", "--json").json.references).toMatchObject([
    { line: 12_003, confidence: "certain" },
  ]);
});

test("a search that more files match than it could show still starts with the definition and counts every line", () => {
  const here = project({
    ...many(900, (index) => [`app/u${index}.c`, "void f(void)\n{\n\trelease(0);\n}\n"]),
    "zone/heap.c": "void release(void *p)\n{\n}\n",
  });
  const found = here.kerf("search", "release", "--json").json;
  expect(found.definitions[0].file).toBe("zone/heap.c");
  expect(found.uses.length + found.omitted_count).toBe(900);
});

test("in a large tree a folder's map needs its importers alone, and a huge folder's needs no parse", () => {
  const here = project({
    ...many(12_000, (index) => [`rest/${index % 3}/m${index}.py`, "x = 1\n"]),
    "core/tools.py": Array.from({ length: 160 }, (_, index) => `def tool${index}():\n    pass\n`).join(""),
    "rest/user.py": "from core.tools import tool150 as chosen\nchosen()\n",
  });
  const env = { KERF_CACHE_DIR: scratch() };
  const [file] = here.kerf("outline", "core", "--budget", "150", "--json", { env }).json.files;
  expect([file.dependents, file.definitions.map(({ id }) => id)]).toEqual([
    1,
    expect.arrayContaining(["core/tools.py#tool150"]),
  ]);
  const releasing = { env: { ...env, KERF_GRAPH_MEMORY: "0.001" } };
  expect(here.kerf("outline", "core", "--budget", "150", "--json", releasing).json.files).toEqual([file]);
  expect(here.kerf("outline", "rest", { env }).stdout).toContain("12001 source files, too many to rank");
  expect(cached(env)).toBeLessThan(20);
});

test("of headers with one ending, that in the include folder above the file is meant", () => {
  const here = project({
    "include/sys/tcp.h": "static inline int port(void) { return 1; }\n",
    "include/public/sys/tcp.h": "static inline int port(void) { return 2; }\n",
    "net/tcp.c": "#include <sys/tcp.h>\nint listen(void) { return port(); }\n",
  });
  expect(here.kerf("deps", "net/tcp.c#listen").stdout).toContain("calls:\ninclude/sys/tcp.h#port at 2\n");
});

test("a staged change in a large tree is judged by the index, whatever the disk holds", () => {
  const caller = "from lib import save\nsave(1)\n";
  const callers = ["same.py", "edited.py", "deleted.py", "assumed.py"];
  const here = project(
    {
      ...many(3000, (index) => [`rest/f${index}.txt`, "text\n"]),
      ...Object.fromEntries(callers.map((path) => [path, caller])),
      "lib.py": "def save(a):\n    pass\n",
    },
    { git: true },
  );
  here.write({ "lib.py": "def save(a, b):\n    pass\n" });
  here.git("add", "lib.py");
  here.git("update-index", "--assume-unchanged", "assumed.py");
  here.write({ "edited.py": "", "assumed.py": "", "untracked.py": caller });
  rmSync(here.path("deleted.py"));
  const { stdout } = here.kerf("diff", "--staged");
  for (const path of callers) expect(stdout).toContain(path);
  expect(stdout).not.toContain("untracked.py");
});

test("a static function keeps the callers that take its file in by a way that kerf cannot follow", () => {
  const here = project({
    ...many(25, (index) => [`other/d${index}.c`, "static int probe(void) { return 1; }\n"]),
    "mine/util.c": "static int probe(void) { return 0; }\n",
    "app/main.c": '#define IMPL "util.c"\n#include IMPL\nint go(void) { return probe(); }\n',
  });
  expect(here.kerf("refs", "mine/util.c#probe").stdout).toContain("app/main.c");
  expect(here.kerf("rename", "mine/util.c#probe", "sense").code).toBe("undecided_uses");
});

test("an oddly placed C definition keeps its callers, however many files hold its name", () => {
  const here = project({
    ...many(25, (index) => [`other/d${index}.c`, "// scale\n"]),
    "lib.c": "void first(void)\n{\n  }\n  double scale(double x) { return x; }\n",
    "long.c": `/* ${"word ".repeat(80)}must lie in (0, 1]. */\ndouble scale_up(double x) { return x; }\n`,
    "glob.c": '#define GLOB "dir/*"\ndouble quart(double x) { return x; } /* ok */\n',
    "lib.h": "double scale(double x);\ndouble scale_up(double x);\n",
    "use.c": '#include "lib.h"\ndouble go(void) { return scale(1) + scale_up(2); }\n',
  });
  expect(here.kerf("refs", "lib.c#scale").stdout).toContain("scale: 1 use");
  expect(here.kerf("deps", "go").stdout).toContain("long.c#scale_up");
  expect(here.kerf("outline", "glob.c").stdout).toContain("double quart(double x)");
  expect(here.kerf("rename", "lib.c#scale", "grow").status).toBe(0);
  expect(here.text("use.c")).toContain("grow(1)");
});

test("a C++ member with a common name is found where it is defined", () => {
  const here = project({
    ...many(205, (index) => [`other/d${index}.cpp`, "// run\n"]),
    "job.hpp": "struct Job { void run(); };\nnamespace app { void run(); }\n",
    "job.cpp": '#include "job.hpp"\nvoid Job::run() {}\nvoid app::run() {}\n',
    "use.cpp": '#include "job.hpp"\nvoid use(Job job) {\n  job.run();\n  app::run();\n}\n',
  });
  const { stdout } = here.kerf("deps", "use.cpp#use");
  expect(stdout).toContain("job.cpp#Job.run at 3");
  expect(stdout).toContain("job.cpp#app.run at 4");
});

test("the limits say what they left out of a module's name, and never choose among a name's definitions", () => {
  const text = (index) => `// utils\nexport class C${index} { run() {} }\n// ${"-".repeat(85_000)}\n`;
  const here = project({
    ...many(210, (index) => [`app/c${index}.ts`, text(index)]),
    "lib/utils.ts": "export default function make() {}\n",
    "zone/use.ts": 'import made from "../lib/utils";\nmade();\nexport class Job { run() {} }\n',
  });
  expect(here.kerf("refs", "lib/utils.ts#make").stdout).toMatch(/utils stands \d+ more times/);
  expect(here.kerf("deps", "lib/utils.ts").stdout).toMatch(/utils stands \d+ more times/);
  expect(here.kerf("deps", "Job.run", "--json").json.id).toBe("zone/use.ts#Job.run");
  expect(here.kerf("deps", "run").stderr).toContain("may be defined in 211 files");
});

test("a symbol that was not reached in time is not called missing", () => {
  const here = project({ "lib.py": "def late_one():\n    pass\n" });
  expect(here.kerf("refs", "late_one", { env: { KERF_TIME_LIMIT: "0.000001" } }).code).toBe("timeout");
});

const HURRIED = { env: { KERF_TIME_LIMIT: "0.000001" } };

test("a map that runs out of time advises a repeat only while files are left to parse", () => {
  const here = project(many(200, (index) => [`m${index}.py`, `def f${index}():\n    pass\n`]));
  const env = { KERF_CACHE_DIR: scratch() };
  const hurried = () => here.kerf("outline", ".", { env: { ...env, ...HURRIED.env } }).stdout;
  expect(hurried()).toContain("run this again");
  expect(here.kerf("outline", ".", { env }).stdout).not.toContain("the time ran out");
  expect(hurried()).toContain("not followed when the time ran out");
});

test("a walk that the time cuts short says so, and does not claim that there is no path", () => {
  const steps = Array.from({ length: 150 }, (_, index) => `def step${index + 1}():\n    step${index}()\n`);
  const here = project({ "a.py": `def step0():\n    pass\n${steps.join("")}` });
  const path = [
    "slice",
    "a.py#step150",
    "--mode",
    "path",
    "--peer",
    "a.py#step0",
    "--depth",
    "200",
    "--budget",
    "50000",
  ];
  const deps = ["deps", "a.py#step0", "--depth", "200", "--budget", "50000"];
  expect(here.kerf(...path).status).toBe(0);
  expect(here.kerf(...deps).stdout).not.toContain("the time ran out");
  expect(here.kerf(...path, HURRIED).code).toBe("timeout");
  expect(here.kerf(...deps, HURRIED).stdout).toContain("the time ran out with 1 file not followed");
});

test("the time limit holds for the callbacks of a file's many functions too", () => {
  const steps = Array.from({ length: 150 }, (_, index) => `step${index}`);
  const here = project({
    "steps.py": steps.map((name) => `def ${name}():\n    pass\n`).join(""),
    "run.py": "def run(step):\n    step()\n",
    "main.py": `import steps\nfrom run import run\n${steps.map((name) => `run(steps.${name})\n`).join("")}`,
  });
  const deps = (...more) => here.kerf("deps", "steps.py", "--budget", "50000", ...more).stdout;
  expect(deps()).toContain("called by (8 of 150, uncertain)");
  expect(deps(HURRIED)).toMatch(/called by \(8 of \d\d, uncertain\)[^]*the time ran out with 1 file not followed/);
});

test("a small file's deps are whole however late it is, and its own syntax error hides no importer", () => {
  const functions = Array.from({ length: 60 }, (_, index) => `def step${index}():\n    pass\n`).join("");
  const here = project({ "steps.py": `${functions}def (` });
  const whole = here.kerf("deps", "steps.py").stdout;
  expect(whole).toContain("no file imports it\nwarning: steps.py has a syntax error");
  expect(here.kerf("deps", "steps.py", HURRIED).stdout).toBe(whole);
});

test("deps does not say flatly that no file imports one, when it had no time for the importer", () => {
  const here = project({ "lib.py": "x = 1\n", "user.py": "import lib\n" });
  const env = { KERF_CACHE_DIR: scratch() };
  here.kerf("slice", "lib.py#1-1", { env });
  here.write({ "user.py": "import lib  # edited\n" });
  expect(here.kerf("deps", "lib.py", { env: { ...env, ...HURRIED.env } }).stdout).toContain(
    "no file imports it in what was searched\n",
  );
});

test("every use is found in a large file that is searched for very many names", () => {
  const names = [...Array.from({ length: 200 }, (_, index) => `step${index}`), "größe", "$last", "step"];
  const here = project({
    "steps.js": names.map((name) => `export function ${name}() {}\n`).join(""),
    "main.js": `import * as steps from "./steps.js";\n${"// padding\n".repeat(15_000)}${names.map((name) => `steps.${name}();\n`).join("")}`,
  });
  const { relations } = here.kerf("deps", "steps.js", "--budget", "100000", "--json").json;
  const called = relations.flatMap(({ kind, sites }) => (kind === "calls" ? sites.map(({ name }) => name) : []));
  expect(called).toEqual(names);
});

test.each([
  ["-E", "sa.e"],
  ["--pattern", "save($A)"],
])("a search with %s counts the files that it had no time for, and a rewrite takes all", (flag, query) => {
  const here = project({ "a.py": "save(1)\n", "b.py": "save(2)\n" });
  expect(here.kerf("search", flag, query, "--json").json).toMatchObject({ line_count: 2, warnings: [] });
  expect(here.kerf("search", flag, query, "--json", HURRIED).json).toMatchObject({
    searched_files: 0,
    warnings: [expect.stringContaining("the time ran out with 2 files not searched, such as a.py")],
  });
  const unlimited = { env: { KERF_TIME_LIMIT: "Infinity" } };
  expect(here.kerf("search", flag, query, "--json", unlimited).json).toMatchObject({ line_count: 2, warnings: [] });
  expect(here.kerf("rewrite", "save($A)", "keep($A)", HURRIED).status).toBe(0);
  expect(here.text("b.py")).toBe("keep(2)\n");
});

test("a word with more hits than a search keeps is still counted and shown in every file", () => {
  const here = project(many(3, (index) => [`f${index}.txt`, `${"word word\n".repeat(400)}last word${index}\n`]));
  const found = (...flags) => here.kerf("search", "word", "--json", "--budget", "100000", ...flags).json;
  const shown = ({ uses }) => uses.flatMap(({ file, lines }) => lines.map(({ line }) => `${file}:${line}`));
  expect(found().line_count).toBe(1203);
  expect(new Set(shown(found())).size).toBe(1203);
  expect(found("-c").files.map(({ count }) => count)).toEqual([401, 401, 401]);
  expect(shown(found("-m", "1"))).toEqual(["f0.txt:1", "f1.txt:1", "f2.txt:1"]);
});
