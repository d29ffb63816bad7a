/** What kerf adds to ripgrep's flags. `test/integration/ripgrep.integration.ts` compares the flags themselves. */
import { describe, expect, test } from "bun:test";
import { project } from "../support/project.ts";

const SHOP = `def price(n):
    base = n * 2
    return base


def total(items):
    amount = price(
        len(items),
    )
    return amount
`;

const untagged = (text) => text.replace(/#[0-9a-f]{4}\]/g, "]");
const pathsOf = (p, ...words) =>
  p
    .kerf("search", "-l", ...words)
    .stdout.trimEnd()
    .split("\n");

describe("context", () => {
  test("is printed once and in order, and can be edited under the tag", () => {
    const p = project({ "shop.py": SHOP });
    const { stdout, tag } = p.kerf("search", "-C1", "base");
    expect(untagged(stdout)).toBe("[shop.py]\n1:def price(n):\n2:    base = n * 2\n3:    return base\n");
    expect(p.kerf("write", `@@ [shop.py#${tag}]\n@@ delete 4\n`).code).toBe("unseen_lines");
    expect(p.kerf("write", `@@ [shop.py#${tag}]\n@@ replace 1\ndef price(n=1):\n`).status).toBe(0);
  });

  test("starts with no closing bracket and ends with no blank line, unless all is asked for", () => {
    const { kerf } = project({ "a.txt": "  })\n\nfirst\n\nmiddle\n}\n\n\nlast\n" });
    expect(untagged(kerf("search", "-C4", "middle", "-A3").stdout)).toBe("[a.txt]\n3:first\n4:\n5:middle\n6:}\n");
    expect(kerf("search", "-C4", "middle", "-A3", "--all").stdout.match(/^\d+:/gm)).toHaveLength(8);
  });

  test("has no symbol line in the middle of a definition that is printed whole", () => {
    const { kerf } = project({ "a.py": "class Rows:\n    def first(self):\n        return Rows()\n" });
    expect(kerf("search", "Rows", "--expand").stdout).not.toMatch(/^#/m);
  });

  test("--expand prints the definition, or else the one around the match, and takes no query for its number", () => {
    const { kerf } = project({ "shop.py": SHOP });
    const numbers = (...words) =>
      kerf("search", ...words)
        .stdout.match(/^\d+/gm)
        .join();
    expect(numbers("--expand", "price")).toBe("1,2,3,7");
    expect(numbers("price", "--expand", "2")).toBe("1,2,3,6,7,8,9,10");
    expect(numbers("len(", "--expand")).toBe("6,7,8,9,10");
  });

  test("a definition that is too long to expand is still found", () => {
    const p = project({ "a.py": `def big():\n${"    step(1, 2, 3)\n".repeat(300)}` });
    const { stdout } = p.kerf("search", "big", "--expand", "--budget", "300");
    expect(stdout).toContain("1:def big():\nwarning: a.py#big is too long to expand");
  });
});

describe("files", () => {
  const FILES = {
    ".gitignore": "out/\nbuild/*\n",
    ...Object.fromEntries(["a.py", "src/b.ts", "src/c.py", "out/d.py", "build/e.py"].map((path) => [path, "word\n"])),
  };

  test("a path that is named is searched, however it is ignored", () => {
    const p = project(FILES, { git: true });
    expect(pathsOf(p, "word")).toEqual(["a.py", "src/b.ts", "src/c.py"]);
    expect(pathsOf(p, "word", "out", "build", "out/d.py")).toEqual(["build/e.py", "out/d.py"]);
    expect(pathsOf(p, "-e", "word", "src", "-tpy")).toEqual(["src/c.py"]);
    expect(p.kerf("search", "-c", "word", "-g!src", "--no-ignore").stdout).toBe("a.py:1\nbuild/e.py:1\nout/d.py:1\n");
  });

  test("a glob may start at the working directory", () => {
    const p = project({ "src/deep/a.py": "word\n", "src/b.py": "word\n" }, { git: true });
    expect(pathsOf(p, "word", "-g", "deep/*", { cwd: "src" })).toEqual(["src/deep/a.py"]);
  });

  test("paths that do not fit are counted", () => {
    const p = project(Object.fromEntries(Array.from({ length: 90 }, (_, n) => [`src/file${n}.txt`, "word\nword\n"])));
    const lines = pathsOf(p, "word", "--budget", "100");
    const left = 90 - (lines.length - 1);
    expect(lines.at(-1)).toStartWith(`… ${left * 2} more lines in ${left} files`);
  });

  test.each([
    [["word", "-t", "cobol"], "invalid_argument", "py rst"],
    [["word", "-g", "[a"], "invalid_pattern", "unmatched bracket"],
    [["two", "words"], "file_not_found", "quote a query"],
    [["word", "src/*.py"], "file_not_found", "-g 'src/*.py'"],
    [["word", "-C", "x"], "invalid_argument", "--context: expected a whole number"],
    [["-e", "word", "--nope"], "invalid_argument", "no flag --nope"],
    [["--pattern", "-i", "f($A)"], "invalid_argument", "--pattern cannot go with --ignore-case"],
    [["-i"], "invalid_argument", "<query> is missing"],
  ])("%j is %s", (words, code, cause) => {
    const done = project(FILES).kerf("search", ...words);
    expect(done.code).toBe(code);
    expect(done.stderr).toContain(cause);
  });
});

describe("text that is found nowhere", () => {
  const p = () => project({ "a.txt": "login now\nlogout\nx | y\n" });

  test.each(["login|logout", "login\\|logout", "^log(in|out)"])("%p is tried as a regular expression", (query) => {
    expect(untagged(p().kerf("search", query).stdout)).toBe(
      "# not found as text, so taken as a regular expression\n[a.txt]\n1:login now\n2:logout\n",
    );
  });

  test.each([[["-F", "login|logout"]], [["login | z"]], [["a||b"]], [["login()"]], [["(login|"]]])(
    "%j is not",
    (words) => expect(p().kerf("search", ...words).stdout).toBe("no matches in 1 file\n"),
  );

  test("a sentence points to find", () => {
    expect(p().kerf("search", "how do users leave").stdout).toContain("kerf find");
  });
});

test("--pattern matches syntax and not text, and shows each match whole", () => {
  const p = project({ "shop.py": `${SHOP}# price(1)\nprice(1, 2)\n`, "notes.txt": "price(1)\n" });
  expect(untagged(p.kerf("search", "--pattern", "price($N)").stdout)).toBe(
    "[shop.py]\n#total\n7:    amount = price(\n8:        len(items),\n9:    )\n",
  );
  expect(p.kerf("search", "--pattern", "price(((").code).toBe("invalid_pattern");
});

describe("folding", () => {
  const FILES = {
    "a.py":
      "def save(): ...\n\nsave_all()\nsave_all()\nautosave()\nsave()  # save\n# save\ndef f():\n    'Calls save.'\n",
    "a.md": "save\n",
    "page.html": "{{ save }}\n",
  };

  test("counts longer names and prose, in text alone, and leaves them unseen", () => {
    const p = project(FILES);
    const { stdout, tag } = p.kerf("search", "save");
    expect(untagged(stdout)).toBe(`[a.py]
1:def save(): ...
6:save()  # save
[page.html]
1:{{ save }}
… 3 in longer names (save_all, autosave), 3 in comments, docs and messages: --all
`);
    expect(p.kerf("write", `@@ [a.py#${tag}]\n@@ delete 3\n`).code).toBe("unseen_lines");
    expect(p.kerf("search", "save", "--all").stdout.match(/^\d+:/gm)).toHaveLength(9);
    const { definitions, uses } = p.kerf("search", "save", "--json").json;
    expect([...definitions, ...uses].flatMap(({ lines }) => lines)).toHaveLength(9);
  });

  test("counts only prose when case is ignored", () => {
    expect(untagged(project(FILES).kerf("search", "-i", "SAVE", "a.py", "a.md").stdout)).toBe(
      "[a.py]\n1:def save(): ...\n3:save_all()\n4:save_all()\n5:autosave()\n6:save()  # save\n… 3 in comments, docs and messages: --all\n",
    );
  });

  test("hides nothing when the name is nowhere a whole word in code", () => {
    expect(project(FILES).kerf("search", "sav").stdout.match(/^\d+:/gm)).toHaveLength(9);
  });

  test("counts the lines of a lockfile beside others, and prints them when they are all there is", () => {
    const p = project({ "a.py": "width = 80\n", "uv.lock": "a/80/x\nb/80/y\nc/80/z\n" });
    expect(p.kerf("search", "80").stdout).toEndWith("1:width = 80\n… 3 in lockfiles: --all\n");
    expect(p.kerf("search", "/80/").stdout.match(/^\d+:/gm)).toHaveLength(3);
  });

  test("counts copies of a file, but not other files with the same line", () => {
    const copies = ["a", "b", "c", "d"].flatMap((folder) => [
      [`${folder}/copy.txt`, "one\ntwo\nthe words\n"],
      [`${folder}/own.txt`, `${folder}\n${folder}${folder}\nthe words\n`],
    ]);
    const { stdout } = project(Object.fromEntries(copies)).kerf("search", "the words");
    expect(stdout.match(/(?<=^\[)[^#]+/gm)).toEqual(["a/copy.txt", "a/own.txt", "b/own.txt", "c/own.txt", "d/own.txt"]);
    expect(stdout).toEndWith("… 3 in other copies of copy.txt: --all\n");
  });
});
