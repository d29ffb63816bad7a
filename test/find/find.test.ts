import { expect, test } from "bun:test";
import { termScanner, termsIn } from "../../src/features/find/terms.ts";
import { estimateTokens } from "../../src/text/tokens.ts";
import { project } from "../support/project.ts";

const APP = {
  "app/sessions.py": `MAX_IDLE_SECONDS = 900


class SessionStore:
    """Keeps sessions in memory."""

    def load(self, key):
        return self.sessions[key]

    def clear_expired(self):
        for key, session in list(self.sessions.items()):
            if session.idle > MAX_IDLE_SECONDS:
                del self.sessions[key]
`,
  "app/mail.py": `def load(name):
    return TEMPLATES[name]


def deliver(address):
    if not address:
        raise ValueError("nobody is there to take it")
`,
  "web/links.ts": "export function parseURLs(text: string) {\n  return text.split(' ');\n}\n",
  "tests/test_sessions.py": `def test_clear_expired_sessions():
    store = SessionStore()
    store.clear_expired()
    assert store.sessions == {}
`,
  "examples/demo.py": "def clear_expired_sessions(sessions):\n    sessions.clear()\n",
};

const idsOf = (p, ...words) => p.kerf("find", "--json", ...words).json.results.map(({ id }) => id);

test.each([
  ["where are expired sessions cleared", "app/sessions.py#SessionStore.clear_expired"],
  ["parsing a url", "web/links.ts#parseURLs"],
  ["ValueError: nobody is there to take it", "app/mail.py#deliver"],
  ["SessionStore.load gives the wrong thing", "app/sessions.py#SessionStore.load"],
  ["load in mail.py", "app/mail.py#load"],
  ["SessionStore", "app/sessions.py#SessionStore"],
  ["the class that keeps sessions", "app/sessions.py#SessionStore"],
  ["MAX_IDLE_SECONDS", "app/sessions.py#MAX_IDLE_SECONDS"],
  ["tests for expired sessions", "tests/test_sessions.py#test_clear_expired_sessions"],
  ["test_clear_expired_sessions", "tests/test_sessions.py#test_clear_expired_sessions"],
])("%p finds %s", (question, id) => {
  expect(idsOf(project(APP), question)[0]).toBe(id);
});

test.each([
  "Traceback (most recent call last):\n  File \"/srv/x/app/mail.py\", line 2, in load\nKeyError: 'session key'\n",
  "Error: no session key\n    at load (C:\\x\\app\\mail.py:2:5)\n",
])("a frame of a traceback on standard input beats a namesake: %p", (stdin) => {
  expect(idsOf(project(APP), "-", { stdin })[0]).toBe("app/mail.py#load");
});

test("the definition of a name is found among many files that use it more", () => {
  const users = Array.from({ length: 80 }, (_, n) => [`use${n}.py`, `def f${n}():\n${"    flush()\n".repeat(5)}`]);
  const p = project({ ...Object.fromEntries(users), "z.py": `${"x = 1\n".repeat(200)}def flush():\n    pass\n` });
  expect(idsOf(p, "flush")[0]).toBe("z.py#flush");
});

test("paths and --limit narrow the results, and a question may come unquoted", () => {
  const p = project(APP);
  expect(idsOf(p, "expired sessions", "tests")).toEqual(["tests/test_sessions.py#test_clear_expired_sessions"]);
  expect(idsOf(p, "sessions", "--limit", "2")).toHaveLength(2);
  expect(idsOf(p, "clear", "expired", "sessions", "examples/")).toEqual(["examples/demo.py#clear_expired_sessions"]);
  expect(p.kerf("find", "expired sessions", "nowhere").code).toBe("file_not_found");
});

test("the best result's source can be edited under its tag, and no other line", () => {
  const p = project(APP);
  const { stdout, tag } = p.kerf("find", "parsing a url");
  expect(stdout).toBe(`[web/links.ts#${tag}]
#parseURLs
1:export function parseURLs(text: string) {
2:  return text.split(' ');
3:}
`);
  expect(p.kerf("write", `@@ [web/links.ts#${tag}]\n@@ replace 2\n  return [text];\n`).status).toBe(0);
  const mail = p.kerf("find", "deliver to an address").tag;
  expect(p.kerf("write", `@@ [app/mail.py#${mail}]\n@@ delete 2\n`).code).toBe("unseen_lines");
});

test("a long function is cut to its header and the lines that match, within the budget", () => {
  const filler = "    total = total + step(1, 2, 3)\n".repeat(400);
  const p = project({ "a.py": `def run(total):\n${filler}    refund_payment(total)\n${filler}` });
  const { stdout } = p.kerf("find", "refund a payment");
  expect(stdout).toMatch(/^#run\n1:def run\(total\):\n… 2-3\d\d\n3\d\d:/m);
  expect(stdout).toContain("402:    refund_payment(total)");
  expect(estimateTokens(stdout)).toBeLessThanOrEqual(2000);
  for (const budget of [50, 300])
    expect(estimateTokens(p.kerf("find", "refund", "--budget", `${budget}`).stdout)).toBeLessThanOrEqual(budget);
});

test("no result is a success that points to search, and a question without a word is an error", () => {
  const p = project({ ...APP, "image.py": Buffer.alloc(100), "latin.py": Buffer.from("def café(): ...\n", "latin1") });
  expect(p.kerf("find", "zebra")).toMatchObject({ status: 0, stdout: expect.stringContaining("kerf search") });
  expect(idsOf(p, "Café")).toEqual(["latin.py#café"]);
  for (const question of ["", ".", "what is it"]) expect(p.kerf("find", question).code).toBe("invalid_argument");
});

test.each([
  ["HTTPServer", "http server"],
  ["user_ids", "user id"],
  ["x_axis", "xAxis"],
  ["retries", "retry"],
  ["validation", "validated"],
  ["stopped", "stopping"],
  ["classes", "class"],
  ["notification", "notify"],
  ["QuerySet", "querysets"],
  ["Éditeur", "éditeur"],
])("the scanner finds in %s every term of %p", (code, question) => {
  const terms = termsIn(question);
  const found = new Set();
  termScanner(terms)(code, (term) => found.add(terms[term]));
  expect(terms).not.toBeEmpty();
  expect(found).toEqual(new Set(terms));
});

test("a report lifts the function that the best result calls above its twin", () => {
  const twin = (name) => `def ${name}(row):\n    return row.invoice\n`;
  const p = project({ "a.py": `${twin("one")}${twin("two")}def print_invoice(row):\n    two(row)\n` });
  expect(idsOf(p, "Printing an invoice fails\nIt did work.")).toEqual(["a.py#print_invoice", "a.py#two", "a.py#one"]);
});

test("a namesake gets source only if it matches more of the question, and a file's other results stand together", () => {
  const sender = (name, body) => `class ${name}:\n    def send_mail(self):\n        ${body}\n`;
  const { kerf } = project({ "a.py": sender("A", "pass") + sender("B", "pass"), "b.py": sender("C", "pass") });
  expect(kerf("find", "send mail").stdout).toMatch(
    /^\[a\.py#\w+\]\n#A\.send_mail\n2:.*\n3:.*\n#B\.send_mail \[5-6\]\n(?:#.*\n)*b\.py#C\.send_mail \[2-3\]\n/,
  );
  const both = project({ "a.py": sender("A", "retry()") + sender("B", "queue()") }).kerf(
    "find",
    "send mail retry queue",
  );
  expect(both.stdout).toMatch(/retry\(\)[^]*queue\(\)/);
});
