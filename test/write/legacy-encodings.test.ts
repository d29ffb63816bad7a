import { describe, expect, test } from "bun:test";
import iconv from "iconv-lite";
import { staged } from "../support/staged.ts";
import { project } from "../support/project.ts";
import { editing } from "./editing.ts";

const bytes = (text) => Buffer.from(text, "latin1");
const JAPANESE = "これは温度の設定ファイルです。値を変更してください。";
const sjis = (text) => iconv.encode(text, "shift_jis");

/** The encoding, a comment, a function's name, and a line to add. */
const SAMPLES = [
  ["shift_jis", JAPANESE, "表示する", "新しい値は5°Cです"],
  ["euc-jp", JAPANESE, "表示する", "新しい値です"],
  ["gbk", "这是温度的配置文件，请不要修改这里的值。", "显示", "新的数值"],
  ["big5", "這是溫度的設定檔，請不要修改這裡的值。", "顯示功能", "新的數值"],
  ["euc-kr", "이것은 온도 설정 파일입니다. 값을 바꾸지 마십시오.", "표시", "새로운 값"],
  ["windows-1251", "Это файл настроек температуры, не меняйте значения.", "показать", "Новое значение"],
  ["koi8-r", "Это файл настроек температуры, не меняйте значения.", "показать", "Новое значение"],
  ["windows-1250", "Właściwość określa, którą wartość można zmienić później.", "wyświetl", "Zażółć gęślą"],
  [
    "windows-1252",
    "Les paramètres du fichier ne sont pas vérifiés : l’utilisateur doit être connecté.",
    "télécharger",
    "Déjà payé : 5 €",
  ],
  ["windows-1253", "Μην αλλάξετε τις τιμές σε αυτό το αρχείο ρυθμίσεων.", "προβολή", "Νέα τιμή"],
  ["windows-1254", "Sıcaklık ayarları dosyası, değerleri değiştirmeyin.", "göster", "Yeni değer ışığı"],
];

describe.each(SAMPLES)("a file in %s", (encoding, comment, name, added) => {
  const source = (last = "") => `# ${comment}\r\ndef ${name}(x):\r\n    return x\r\n${last}`;
  const saved = (text) => iconv.encode(text, encoding);

  test("is read, outlined, searched and followed", () => {
    const p = project({
      "lib.py": saved(source()),
      "use.py": saved(`# ${comment}\nfrom lib import ${name}\ndef run():\n    ${name}(1)\n`),
    });
    const [read] = p.kerf("read", "--json", "lib.py").json.results;
    expect([read.encoding, read.warnings]).toEqual([encoding, []]);
    expect(p.kerf("read", "lib.py").stdout).toContain(`\n1:# ${comment}\n`);
    expect(p.kerf("outline", "lib.py").stdout).toContain(`def ${name}(x)`);
    for (const query of [[name], ["--regex", `${name}\\b|${name}\\(|${name}$`]])
      expect(p.kerf("search", "--json", ...query).json.line_count).toBe(3);
    expect(p.kerf("deps", name).stdout).toMatch(/^\[use\.py#\w+\]\n#run$/m);
    expect(p.kerf("slice", "--symbol", name).stdout).toContain(`def ${name}(x)`);
  });

  test("takes new text in its own encoding, which diff shows and undo takes back", () => {
    const p = editing({ "lib.py": saved(source()) }, { git: true });
    expect(p.edit("lib.py", `@@ append\n# ${added}\n`).stderr).toBe("");
    expect(p.bytes("lib.py")).toEqual(saved(source(`# ${added}\r\n`)));
    const { files, patches } = p.kerf("diff", "--json").json;
    expect([files[0].notes, patches[0].hunks[0].lines.filter((line) => line[0] !== " ")]).toEqual([
      [],
      [`+# ${added}`],
    ]);
    p.kerf("undo");
    expect(p.bytes("lib.py")).toEqual(saved(source()));
  });
});

describe("writing", () => {
  const refusal = (before, operations) => {
    const p = editing({ "f.txt": before });
    const { code, stderr } = p.edit("f.txt", operations);
    expect([code, p.bytes("f.txt")]).toEqual(["invalid_encoding", before]);
    return stderr;
  };
  const result = (before, operations) => {
    const p = editing({ "f.txt": before });
    expect(p.edit("f.txt", operations).stderr).toBe("");
    return p.bytes("f.txt");
  };
  const head = sjis(`# ${JAPANESE}\n`);
  const after = (...parts) => Buffer.concat([head, ...parts]);

  test("a degree sign lands in Shift-JIS as its two bytes", () => {
    expect(result(after(bytes("limit = 1\n")), "@@ replace 2\nlimit = 5°C\n")).toEqual(
      after(bytes("limit = 5\x81\x8bC\n")),
    );
  });

  test.each([
    ["é", "U+00E9"],
    ["😀", "U+1F600"],
    ["¥", "U+00A5"],
  ])("%s, which Shift-JIS lacks or would read back as another character, is refused", (character, code) => {
    expect(refusal(head, `@@ append\n${character}\n`)).toContain(`${code}, which shift_jis cannot hold`);
  });

  test("a character with two codes keeps its own in a changed line", () => {
    const line = (value) => after(bytes(`\xfa\x5b \x81\xe6 \x87\x9a = ${value}\n`));
    expect(result(line(1), "@@ replace-text\n= 1\n@@ with\n= 2\n")).toEqual(line(2));
  });

  test("where the encoding is in doubt, new letters are refused and the rest of a line can be changed", () => {
    const before = bytes("price = '\xa35'\n");
    expect(project({ f: before }).kerf("read", "f").stdout).toMatch(
      /1:price = '£5'\nwarning: the encoding is in doubt/,
    );
    expect(refusal(before, "@@ append\nseñor\n")).toContain("in doubt: it may be latin-1 or windows-1250");
    expect(result(before, "@@ replace-text\nprice\n@@ with\ncost\n")).toEqual(bytes("cost = '\xa35'\n"));
  });

  test("a damaged multi-byte file takes ASCII alone, and keeps its bytes", () => {
    const before = after(bytes("# \x93\nx = 1\n"));
    expect(refusal(before, "@@ append\n5°C\n")).toContain("in doubt");
    expect(result(before, "@@ replace 3\nx = 2\n")).toEqual(after(bytes("# \x93\nx = 2\n")));
  });

  test("text is refused if the file would then be read as another encoding", () => {
    expect(refusal(head, "@@ replace 1\n±5\n")).toContain("would read as");
  });

  test("a declaration settles the encoding", () => {
    const before = bytes("#!/usr/bin/python\n# coding: koi8-r\nx = '\xd1'\n");
    expect(result(before, "@@ replace-text\n'я'\n@@ with\n'да'\n")).toEqual(
      bytes("#!/usr/bin/python\n# coding: koi8-r\nx = '\xc4\xc1'\n"),
    );
  });

  test("a stale edit is merged", () => {
    const p = editing({ f: after(sjis("a\nb\nc\n")) });
    const header = p.header("f");
    p.write({ f: after(sjis("一番目\nb\nc\n")) });
    expect(p.send(`${header}@@ replace 4\n最後\n`).stdout).toContain("merged");
    expect(p.bytes("f")).toEqual(after(sjis("一番目\nb\n最後\n")));
  });

  test("undo puts no old bytes into a file that has since been converted", () => {
    const p = editing({ f: after(sjis("a\n二番目の行です\nb\n")) });
    p.edit("f", "@@ delete 3\n");
    p.write({ f: `# ${JAPANESE}\na\nb\n` });
    expect(p.kerf("undo").stderr).toBe("");
    expect(p.text("f")).toBe(`# ${JAPANESE}\na\n二番目の行です\nb\n`);
  });

  test("edits may come in a legacy encoding, unless it is in doubt", () => {
    const p = editing({});
    expect(p.send(sjis(`@@ [a]\n@@ create\n${JAPANESE}\n`)).stderr).toBe("");
    expect(p.text("a")).toBe(`${JAPANESE}\n`);
    expect(p.send(bytes("@@ [b]\n@@ create\nprice = '\xa35'\n")).code).toBe("invalid_encoding");
  });

  test.each([
    ["replace 1", "\ufeffnew\r\nb\r\n"],
    ["prepend", "\ufeffnew\r\na\r\nb\r\n"],
  ])("%s with text that starts with the file's byte order mark leaves one", (operation, expected) => {
    expect(result("\ufeffa\r\nb\r\n", `@@ ${operation}\n\ufeffnew\n`)).toEqual(Buffer.from(expected));
  });
});

describe("reading", () => {
  const text = (content) => project({ f: content }).kerf("read", "--json", "f").json.results[0].segments[0].text;

  test.each(["// 10 µs", "// ±1", "// Åke", "// © 2004 Jürgen Müller"])(
    "%s alone in Latin-1 is no other script",
    (line) => {
      expect(text(bytes(`${line}\n`))).toContain(line);
    },
  );

  test("a line of GBK that is valid UTF-8 by chance is still GBK", () => {
    expect(text(iconv.encode("这是温度的配置文件。\n请不要修改这里的值。\n状态\n", "gbk"))).toContain("状态");
  });

  test("lines that another editor saved as UTF-8 read as such", () => {
    const mixed = Buffer.concat([
      iconv.encode("Это файл настроек\nне меняйте значения\n", "cp1251"),
      Buffer.from("да\n"),
    ]);
    expect(text(mixed)).toContain("Это файл настроек\nне меняйте значения\nда");
  });

  test("the second byte of a character is not found as ASCII", () => {
    const p = project({ f: sjis(`${JAPANESE}表\n`) });
    expect(p.kerf("search", "--json", "\\").json.line_count).toBe(0);
  });
});

describe("diff", () => {
  test("a line that did not change is no hunk, though the new lines settle the encoding", () => {
    const saved = (text) => ({ f: iconv.encode(text, "cp1251") });
    const { files, patches } = staged(saved("я\n"), saved("я\nЭто файл настроек\n")).kerf(
      "diff",
      "--staged",
      "--json",
    ).json;
    expect([files[0].notes, patches[0].hunks[0].lines]).toEqual([[], [" я", "+Это файл настроек"]]);
  });

  test("a conversion is named, and has no hunks", () => {
    const { files, patches } = staged({ f: sjis(JAPANESE) }, { f: JAPANESE }).kerf("diff", "--staged", "--json").json;
    expect([files[0].notes, patches]).toEqual([["shift_jis -> utf-8"], []]);
  });
});

describe("a file of ASCII that declares its encoding", () => {
  test.each([
    ["a.py", "#!/usr/bin/env python\n# -*- coding: latin-1 -*-\n", "café", "latin1"],
    ["a.rb", "# encoding: Windows-1251\n", "значение", "windows-1251"],
    ["a.xml", '<?xml version="1.0" encoding="Shift_JIS"?>\n', "設定", "shift_jis"],
    ["a.html", '<!doctype html>\n<head>\n<meta charset="iso-8859-2">\n', "wartość", "iso-8859-2"],
    ["b.py", "# coding: utf-8\n", "café", "utf8"],
    ["c.py", "\n\n# coding: latin-1\n", "café", "utf8"],
    ["a.js", 'const head = `<meta charset="iso-8859-1">`;\n', "café", "utf8"],
  ])("%s takes new text as its readers will read it", (name, head, word, encoding) => {
    const p = editing({ [name]: head });
    expect(p.edit(name, `@@ append\n${word}\n`).stderr).toBe("");
    expect(p.bytes(name)).toEqual(iconv.encode(`${head}${word}\n`, encoding));
    expect(p.kerf("read", name).stdout).toContain(`:${word}\n`);
  });

  test("refuses what that cannot hold, unless the same write changes the declaration", () => {
    const p = editing({ "a.py": "# coding: latin-1\nx = 1\n" });
    expect(p.edit("a.py", "@@ append\n# 設定\n").code).toBe("invalid_encoding");
    expect(p.edit("a.py", "@@ replace 1\n# coding: utf-8\n@@ append\n# 設定\n").stderr).toBe("");
    expect(p.text("a.py")).toBe("# coding: utf-8\nx = 1\n# 設定\n");
  });
});
