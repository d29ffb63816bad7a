import { describe, expect, test } from "bun:test";
import { existsSync } from "node:fs";
import * as v from "valibot";
import { command } from "../../src/commands/inject.ts";
import { project, scratch } from "../support/project.ts";

const inject = (text, ...args) => project({ "SKILL.md": text }).kerf("inject", "SKILL.md", ...args);

describe("placeholders", () => {
  test("the inline form fires at a line's start, after white space and inside a fence, but not after other text", () => {
    const { stdout } = inject("!`echo a`\nx !`echo b` y=!`echo c` (!`echo d`)\n```sh\n!`echo e`\n```\n");
    expect(stdout).toBe("a\nx b y=!`echo c` (!`echo d`)\n```sh\ne\n```\n");
  });

  test("the lines of a block are one script", () => {
    expect(inject("A\n```!\nx=1\necho $x\necho two\n```\nB\n").stdout).toBe("A\n1\ntwo\nB\n");
  });

  test("output is never expanded again", () => {
    const app = project({ "SKILL.md": "!`cat inner` $0\n", inner: " !`touch ran` $0 $& ${CLAUDE_SKILL_DIR}" });
    expect(app.kerf("inject", "SKILL.md", "x").stdout).toBe(" !`touch ran` $0 $& ${CLAUDE_SKILL_DIR} x\n");
    expect(existsSync(app.path("ran"))).toBe(false);
  });

  test("stderr joins the output, trailing blank lines go, and silence is named", () => {
    const { stdout } = inject("!`echo '  a'; echo b >&2; echo; echo`|\n!`true`\n");
    expect(stdout).toBe("  a\nb|\n(Bash completed with no output)\n");
  });

  test("front matter is printed and nothing in it runs", () => {
    const text = "---\ndescription: uses !`exit 3` and $ARGUMENTS\n---\n";
    expect(inject(`${text}!\`echo ok\`\n`).stdout).toBe(`${text}ok\n`);
  });

  test("a file saved with CRLF, a BOM or as UTF-16 works like a clean one", () => {
    const text = "---\narguments: [who]\n---\n```!\necho hi $who\necho é\n```\n";
    const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
    for (const saved of [windows, Buffer.from(windows, "utf16le")])
      expect(inject(saved, "you").stdout).toBe("---\narguments: [who]\n---\nhi you\né\n");
  });

  test("standard input is a file too, and commands cannot read it", () => {
    expect(project().kerf("inject", "-", { stdin: "!`cat; echo done`" }).stdout).toBe("done");
  });

  test("commands run side by side", () => {
    const meet = (mine, other) => `!\`touch ${mine}; until [ -e ${other} ]; do sleep 0.01; done; echo ${mine}\`\n`;
    expect(inject(meet("a", "b") + meet("b", "a"), "--timeout", "60").stdout).toBe("a\nb\n");
  });
});

describe("arguments", () => {
  const NASTY = `it's "a" $(touch ran) \`touch ran\`; touch ran * \\ $HOME !\`touch ran\``;

  test.each([
    ["bare", "printf %s $0"],
    ["as $ARGUMENTS", "printf %s $ARGUMENTS"],
    ["in double quotes", 'printf %s "$ARGUMENTS"'],
    ["in single quotes", "printf %s '$ARGUMENTS[0]'"],
    ["in a substitution in quotes", 'printf %s "$(printf %s $0)"'],
    ["after a comment with a quote", "# don't\nprintf %s $0"],
    ["in a here-document", "cat <<END\n$0\nEND"],
    ["in a quoted here-document", "cat <<'END'\n$0\nEND"],
    ["after a here-document with a quote", "cat <<END >/dev/null\n'\nEND\nprintf %s $0"],
  ])("an argument %s is data", (_, script) => {
    const app = project({ "SKILL.md": `\`\`\`!\n${script}\n\`\`\`\n$0` });
    expect(app.kerf("inject", "SKILL.md", NASTY).stdout).toBe(`${NASTY}\n${NASTY}`);
    expect(existsSync(app.path("ran"))).toBe(false);
  });

  test("where the shell would evaluate a value, only a harmless one is taken", () => {
    expect(inject("!`echo $(( $0 + 1 ))`", "41").stdout).toBe("42");
    expect(inject("!`echo $(( $0 + 1 ))`", "a[$(true)]").code).toBe("invalid_argument");
    expect(inject("```!\ncat <<'END'\n$0\nEND\n```", "x\nEND\ntrue").code).toBe("invalid_argument");
  });

  test("each argument stays one word", () => {
    expect(inject("!`printf '<%s>' $ARGUMENTS`", "a b", "", "007").stdout).toBe("<a b><><007>");
  });

  test("a missing index stays as it is, a missing name is empty, and a backslash escapes", () => {
    const front = "---\nargument-hint: [a] [b]\narguments:\n  - first\n  - second\n---\n";
    expect(inject(`${front}$first|$second|$1|\\$0|$other|$5.00`, "x").stdout).toBe(`${front}x||$1|$0|$other|$5.00`);
  });

  test("arguments that nothing uses are appended", () => {
    expect(inject("Do it.\n", "a", "b").stdout).toBe("Do it.\n\nARGUMENTS: a b\n");
  });

  test("the skill's folder is filled in, even with a space and a quote in it", () => {
    const app = project({
      "it's here/SKILL.md": "${CLAUDE_SKILL_DIR} !`cat ${CLAUDE_SKILL_DIR}/x`",
      "it's here/x": "1",
    });
    expect(app.kerf("inject", "it's here/SKILL.md").stdout).toBe(`${app.path("it's here")} 1`);
  });
});

describe("failures and limits", () => {
  test("a failing command fails the whole expansion and is named", () => {
    const { status, code, stdout, stderr } = inject("!`echo fine`\n!`echo why; exit 3`\n");
    expect([status, code, stdout]).toEqual([2, "command_failed", ""]);
    expect(stderr).toContain("line 2 exited with 3: echo why; exit 3");
    expect(stderr).toEndWith("\nwhy\n");
  });

  test("status 1 is an answer only from a search or a comparison", () => {
    expect(inject("!`echo a | grep 'b|c'`").status).toBe(0);
    expect(inject("!`grep -q x SKILL.md; false`").code).toBe("command_failed");
    expect(inject("!`grep x missing`").code).toBe("command_failed");
  });

  test("a command that does not end meets the time limit", () => {
    const { code, stderr } = inject("!`sleep 600`", "--timeout", "1");
    expect(code).toBe("timeout");
    expect(stderr).toContain("sleep 600");
  });

  test("long outputs share the budget, and short ones and the file's own words stay whole", () => {
    const text = "!`seq 200000`\n!`echo short`\n!`yes`\nThe end.\n";
    const { stdout, status } = inject(text);
    expect(status).toBe(0);
    expect(Buffer.byteLength(stdout)).toBeLessThan(28_000);
    const [, last, rest] = /(\d+)\n\[cut: (\d+) more lines/.exec(stdout);
    expect(Number(last) + Number(rest)).toBe(200_000);
    expect(stdout).toMatch(/\nshort\ny\n[^]*printing too much.*\nThe end.\n$/);
    const json = inject(text, "--json");
    expect(Buffer.byteLength(json.stdout)).toBeLessThan(28_000);
    expect(v.parse(command.output(), json.json).commands.map(({ cut }) => cut)).toEqual([true, false, true]);
  });

  test("a file that alone is over the budget runs nothing", () => {
    const app = project({ "SKILL.md": `!\`touch ran\`\n${"word ".repeat(20_000)}` });
    expect(app.kerf("inject", "SKILL.md").code).toBe("invalid_budget");
    expect(existsSync(app.path("ran"))).toBe(false);
  });
});

describe("without running", () => {
  const SKILL = { "SKILL.md": "Hi\n!`touch ran $0`\n" };
  const NOTICE = "Hi\n[shell command execution disabled by policy]\n";
  const OFF = '{"disableSkillShellExecution": true}';

  test("--list shows each command as it would run, and --no-exec a notice", () => {
    const app = project(SKILL);
    expect(app.kerf("inject", "--list", "SKILL.md", "a b").stdout).toContain("\n2: touch ran 'a b'\n");
    expect(app.kerf("inject", "--no-exec", "SKILL.md").stdout).toBe(NOTICE);
    expect(existsSync(app.path("ran"))).toBe(false);
  });

  test("the project's settings disable commands", () => {
    const app = project({ ...SKILL, ".claude/settings.local.json": OFF });
    expect(app.kerf("inject", "SKILL.md").stdout).toBe(NOTICE);
  });

  test("a project cannot enable what the user disabled", async () => {
    const app = project({ ...SKILL, ".claude/settings.json": OFF.replace("true", "false") });
    const home = scratch();
    await Bun.write(`${home}/.claude/settings.json`, OFF);
    expect(app.kerf("inject", "SKILL.md", { env: { HOME: home } }).stdout).toBe(NOTICE);
  });

  test("settings that cannot be read are not taken as permission", () => {
    const app = project({ ...SKILL, ".claude/settings.json": OFF.slice(0, -1) });
    expect(app.kerf("inject", "SKILL.md").code).toBe("invalid_config");
    expect(existsSync(app.path("ran"))).toBe(false);
  });
});
