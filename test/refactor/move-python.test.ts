import { expect, test } from "bun:test";
import { refactoring } from "./support.ts";

const PACKAGE = { "src/app/__init__.py": "", "src/app/base.py": "X = 1\n" };

test("every form of import follows a module, and binds the name that it bound", () => {
  const p = refactoring({
    ...PACKAGE,
    "src/app/util.py": "from . import base\nfrom .base import X\n",
    "src/app/a.py": "from .util import now\nfrom . import base, util\n",
    "tests/test_a.py":
      'import app.util\nimport app.util as u\nfrom app.util import *\n\napp.util.now()\npatch("app.util.now")\n\n\ndef f(app):\n    app.util.now()\n',
    "pyproject.toml": 'run = "app.util:main"\n',
  });
  p.check(["move", "src/app/util.py", "src/app/lib/clock.py"], {
    "src/app/util.py": null,
    "src/app/lib/__init__.py": "",
    "src/app/lib/clock.py": "from .. import base\nfrom ..base import X\n",
    "src/app/a.py": "from .lib.clock import now\nfrom . import base\nfrom .lib import clock as util\n",
    "tests/test_a.py":
      'import app.lib.clock\nimport app.lib.clock as u\nfrom app.lib.clock import *\n\napp.lib.clock.now()\npatch("app.lib.clock.now")\n\n\ndef f(app):\n    app.util.now()\n',
    "pyproject.toml": 'run = "app.lib.clock:main"\n',
  });
});

test("a package moves with its modules, and a name that hides a submodule is left", () => {
  const p = refactoring({
    ...PACKAGE,
    "src/app/db/__init__.py": "from .open import open\n",
    "src/app/db/open.py": "from ..base import X\ndef open(): ...\n",
    "main.py": "from app import db\nfrom app.db import open\n",
  });
  p.check(["move", "src/app/db", "src/app/core/store"], {
    "src/app/db/__init__.py": null,
    "src/app/db/open.py": null,
    "src/app/core/__init__.py": "",
    "src/app/core/store/__init__.py": "from .open import open\n",
    "src/app/core/store/open.py": "from ...base import X\ndef open(): ...\n",
    "main.py": "from app.core import store as db\nfrom app.core.store import open\n",
  });
  p.check(["move", "src/app/db/open.py", "src/app/db/files.py"], {
    "src/app/db/open.py": null,
    "src/app/db/files.py": p.text("src/app/db/open.py"),
    "src/app/db/__init__.py": "from .files import open\n",
  });
});

test("a top-level module that enters a package keeps its name for its users", () => {
  const p = refactoring({ "util.py": "", "pkg/__init__.py": "", "main.py": "import os, util\nutil.f()\n" });
  p.check(["move", "util.py", "pkg"], {
    "util.py": null,
    "pkg/util.py": "",
    "main.py": "import os\nfrom pkg import util\nutil.f()\n",
  });
});

test("an import inside a string or a doc test follows, and a sentence is left", () => {
  const text = '"""Taken from app.base at first.\n\n>>> from app.base import X\n"""\nexec("import app.base")\n';
  const p = refactoring({ ...PACKAGE, "main.py": text });
  p.check(["move", "src/app/base.py", "src/app/core.py"], {
    "src/app/base.py": null,
    "src/app/core.py": "X = 1\n",
    "main.py": text.replace("base import", "core import").replace("import app.base", "import app.core"),
  });
});

test("a module in which a name is looked up by a string goes on offering it", () => {
  const p = refactoring({ "a.py": "def now(): ...\n", "main.py": 'import a\n\ngetattr(a, "now")\n' });
  p.check(["move", "a.py#now", "b.py"], { "a.py": "from b import now\n", "b.py": "def now(): ...\n" });
});

test("a destination that cannot be imported is refused", () => {
  const p = refactoring({ ...PACKAGE, "src/app/db/__init__.py": "", "main.py": "import app.base\n" });
  for (const name of ["my-base.py", "class.py", "db.py"])
    p.refuses(["move", "src/app/base.py", `src/app/${name}`], "cannot_move");
});

test("a definition takes its decorator and imports, and leaves the file's blank lines", () => {
  const moved = '# Cached.\n@cache\ndef now(row: "Row"):\n    return time.time() + X\n';
  const p = refactoring({
    ...PACKAGE,
    "src/app/rows.py": "class Row: ...\n",
    "src/app/util.py": `"""Util."""\n\nimport time\nfrom functools import cache, wraps\n\nfrom .base import X\nfrom .rows import Row\n\n__all__ = ["now", "later"]\n\n\n${moved}\n\ndef later():\n    return wraps(now)\n`,
    "main.py": "from app import util\nfrom app.util import later, now as at\n\nutil.now(1)\n",
  });
  const printed = p.check(["move", "src/app/util.py#now", "src/app/clock.py"], {
    "src/app/util.py":
      '"""Util."""\n\nfrom functools import wraps\n\nfrom .clock import now\n\n__all__ = ["later"]\n\n\ndef later():\n    return wraps(now)\n',
    "src/app/clock.py": `import time\nfrom functools import cache\nfrom .base import X\nfrom .rows import Row\n\n\n${moved}`,
    "main.py": "from app.clock import now\nfrom app.util import later\nfrom app.clock import now as at\n\nnow(1)\n",
  });
  expect(printed).toContain("src/app/util.py no longer imports");
});

test("a definition joins a module that used it, above that use", () => {
  const p = refactoring({
    "a.py": "import os\n\n\nclass Base:\n    sep = os.sep\n\n\nKEEP = 1\n",
    "b.py": "import sys\nfrom a import Base, KEEP\n\n\nclass Sub(Base):\n    pass\n",
  });
  p.check(["move", "a.py#Base", "b.py"], {
    "a.py": "KEEP = 1\n",
    "b.py":
      "import sys\nfrom a import KEEP\nimport os\n\n\nclass Base:\n    sep = os.sep\n\n\nclass Sub(Base):\n    pass\n",
  });
});

test.each([
  ["a circle of imports", "def g(): return f()\ndef f(): return g()\n", "", "circle"],
  ["a global that would be a copy", "n = 0\ndef f():\n    global n\n    n += 1\n", "", "assigns to n"],
  ["a built-in that would be hidden", "def f(): return list()\n", "list = 1\n", "means something else"],
  ["a conditional definition", "if x:\n    def f(): ...\n", "", "inside the statement"],
])("moving a definition is refused for %s", (_, a, b, reason) => {
  expect(refactoring({ "a.py": a, "b.py": b }).refuses(["move", "a.py#f", "b.py"], "cannot_move").stderr).toContain(
    reason,
  );
});

test("a module's name in a regular expression is rewritten with the same escapes", () => {
  const patterns = (...parts) =>
    [`r"(${parts.join("\\.")}\\.)?Late"`, `"in ${parts.join("\\\\.")}"`, `r"\\b${parts.join("[.]")}\\b"`]
      .map((pattern) => `match(${pattern})\n`)
      .join("") + 'match(r"other\\.app\\.errors|app\\.errors_old")\n';
  const p = refactoring({ "app/__init__.py": "", "app/errors.py": "X = 1\n", "test_a.py": patterns("app", "errors") });
  const printed = p.check(["move", "app/errors.py", "app/core/faults.py"], {
    "app/errors.py": null,
    "app/core/__init__.py": "",
    "app/core/faults.py": "X = 1\n",
    "test_a.py": patterns("app", "core", "faults"),
  });
  expect(printed).toContain("## rewritten outside imports\n[test_a.py#TAG]\n1:");
});

test.each([
  "def f(json=json):\n    return json\n",
  "def f(json: json):\n    return json\n",
  "def f():\n    return [json for json in json.codecs]\n",
  "class f:\n    json = json\n",
  "class f:\n    json: json\n",
  "class f:\n    first = json\n\n    def json(self): ...\n",
])("an import is needed, and stays needed, where a namesake does not hide it: %j", (code) => {
  const other = "def g(json):\n    return json\n";
  const p = refactoring({ "a.py": `import json\n\n\n${code}\n\n${other}` });
  p.check(["move", "a.py#f", "b.py"], { "a.py": other, "b.py": `import json\n\n\n${code}` });
  p.write({ "a.py": `import json\n\n\n${code}\n\ndef g():\n    return json\n` });
  p.check(["move", "a.py#g", "b.py"], {
    "a.py": `import json\n\n\n${code}`,
    "b.py": "import json\n\n\ndef g():\n    return json\n",
  });
});

test("a module's path is rewritten in the default of a parameter that has its first name", () => {
  const main = (module) => `import ${module}\n\n\ndef f(app=${module}.X):\n    return app.base\n`;
  refactoring({ ...PACKAGE, "main.py": main("app.base") }).check(["move", "src/app/base.py", "src/app/core.py"], {
    "src/app/base.py": null,
    "src/app/core.py": "X = 1\n",
    "main.py": main("app.core"),
  });
});

test("an import * may not give a name another meaning, for the moved code or for its new neighbours", () => {
  const p = refactoring({
    "a.py": "def f():\n    return min(1, 2)\n",
    "b.py": "from own import *\n\n\ndef g():\n    return extra()\n",
    "own.py": "def min(): ...\n\n\ndef extra(): ...\n",
    "c.py": "X = 1\n",
  });
  expect(p.refuses(["move", "a.py#f", "b.py"], "cannot_move").stderr).toContain("min would mean own.py#min");
  expect(p.refuses(["move", "b.py#g", "a.py"], "cannot_move").stderr).toContain("min would mean own.py#min");
  expect(p.kerf("move", "b.py#g", "c.py").stderr).toBe("");
});

test("a module that import_module loads is followed, and goes on offering what is used of it", () => {
  const loader = (name) => `import importlib\n\nimportlib.import_module("${name}", __package__).X\n`;
  const p = refactoring({ ...PACKAGE, "src/app/sub/__init__.py": "", "src/app/sub/load.py": loader("..base") });
  p.check(["move", "src/app/base.py", "src/app/core.py"], {
    "src/app/base.py": null,
    "src/app/core.py": "X = 1\n",
    "src/app/sub/load.py": loader("..core"),
  });
  p.check(["move", "src/app/sub/load.py", "src/app"], {
    "src/app/sub/load.py": null,
    "src/app/load.py": loader(".base"),
  });
  expect(p.kerf("move", "src/app/base.py#X", "src/app/core.py").stderr).toBe("");
  expect(p.text("src/app/base.py")).toBe("from app.core import X\n");
});

test("a name that a file had in two ways is imported once", () => {
  const p = refactoring({ "a.py": "def f(): ...\n", "main.py": "from a import *\nimport a\n\nprint(a.f)\n" });
  expect(p.kerf("move", "a.py#f", "b.py").stderr).toBe("");
  expect(p.text("main.py")).toBe("from a import *\nfrom b import f\n\nprint(f)\n");
});

test("what reads a variable that a function assigns to does not leave it, since an import is a copy", () => {
  const state = "count = 0\n\n\ndef bump():\n    global count\n    count += 1\n\n\ndef current():\n    return count\n";
  const p = refactoring({ "state.py": state });
  for (const moved of ["current", "count,bump"]) p.refuses(["move", `state.py#${moved}`, "report.py"], "cannot_move");
  expect(p.kerf("move", "state.py#count,bump,current", "report.py").status).toBe(0);
});

test.each([
  ["lib", {}, "from lib.helper import f\n"],
  ["src", {}, "from src.helper import f\n"],
  ["src", { "pyproject.toml": '[project]\nname = "app"\n' }, "from helper import f\n"],
])("a script finds a module in %s below it only where a manifest says so", (folder, manifest, line) => {
  const helper = "def f(): pass\n";
  refactoring({ ...manifest, "helper.py": helper, "main.py": "from helper import f\n" }).check(
    ["move", "helper.py", `${folder}/helper.py`],
    { "helper.py": null, [`${folder}/helper.py`]: helper, "main.py": line },
  );
});

test("an import by way of sys.path is a possible use, and is shown when its module moves", () => {
  const p = refactoring({
    "scripts/__init__.py": "",
    "scripts/calc.py": "def add(): pass\n",
    "tests/test_calc.py": 'import sys\nsys.path.insert(0, "scripts")\nfrom calc import add\n',
  });
  expect(p.refuses(["rename", "add", "plus"], "undecided_uses").stderr).toContain("3:from calc import add");
  expect(p.kerf("move", "scripts/calc.py", "scripts/maths.py").stdout).toMatch(/may mean the old place[^]*3:from calc/);
});

test("a function stays with a variable that another module assigns to", () => {
  const files = {
    "conf.py": "RATE = 2\n\n\ndef calc():\n    return RATE\n",
    "main.py": "import conf\nconf.RATE = 3\n",
  };
  const { stderr } = refactoring(files).refuses(["move", "conf.py#calc", "pricing.py"], "cannot_move");
  expect(stderr).toContain("main.py#2 assigns to RATE");
});

test.each(["pkg", "src"])("modules that leave a script for %s import each other as it does", (folder) => {
  const files = {
    "util.py": "def u(): pass\n",
    "deep.py": "from util import u\n",
    "helpers.py": "import deep\n",
    "main.py": "import helpers\n",
  };
  const p = refactoring(files);
  expect(p.kerf("move", "util.py", "deep.py", "helpers.py", `${folder}/`).status).toBe(0);
  expect(p.text(`${folder}/helpers.py`)).toBe(`from ${folder} import deep\n`);
  expect(p.text(`${folder}/deep.py`)).toBe(`from ${folder}.util import u\n`);
  const whole = refactoring(files);
  whole.kerf("move", ...Object.keys(files), `${folder}/`);
  expect(whole.text(`${folder}/helpers.py`)).toBe("import deep\n");
});
