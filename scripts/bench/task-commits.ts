/** Tasks from real commits: what the commit fixed or moved, or what its author had to find out first. */
import { write, type Task } from "./task.ts";

const JSOUP = "src/main/java/org/jsoup";
const JSOUP_TESTS = "src/test/java/org/jsoup";
const WORKERS = "src/adapter/cloudflare-workers";

const QUESTIONS: Task[] = [
  {
    title: "How does the sandbox guard `str.format`?",
    on: { project: "jinja", commit: "91a972f5" },
    shown: ["= inspect_format_method(", "formatter.vformat(", "self._env.getattr("],
    kerf: ["kerf search -i format -g 'sandbox*' --expand 5"],
    shell: ["rg -n --heading -i format -g 'sandbox*'", "sed -n 351,430p src/jinja2/sandbox.py"],
  },
  {
    title: "Which decoders are passed to `tryDecode`?",
    on: { project: "hono", commit: "3098a3ab" },
    shown: ["tryDecode(cookieValue, ", "tryDecode(value, ", "tryDecode(str, decodeURI)", "tryDecode(str, decodeURIC"],
    kerf: ["kerf refs tryDecode --role call"],
    shell: ["rg -n --heading 'tryDecode\\('"],
  },
  {
    title: "Which renderer writes a URL unchecked?",
    told: "Name the functions that call URLEscape without asking IsDangerousURL.",
    on: { project: "goldmark", commit: "cb46bbc4" },
    shown: ["renderAutoLink", "URLEscape(url, false)", "!IsDangerousURL("],
    kerf: ["kerf search -E 'IsDangerousURL|URLEscape' -tgo"],
    shell: ["rg -n --heading 'IsDangerousURL|URLEscape' -tgo", "sed -n 495,515p renderer/html/html.go"],
  },
  {
    title: "Which headers does a redirect drop?",
    on: { project: "jsoup", commit: "3c8350e2" },
    shown: ['"Content-Language"', "req.removeHeader(header)", "return execute(req, res)"],
    kerf: ["kerf search -i redirect src/main", "kerf read HttpConnection.java#836-840,915-945"],
    shell: ["rg -n --heading -i redirect src/main", `sed -n '836,840p;915,945p' ${JSOUP}/helper/HttpConnection.java`],
  },
  {
    title: "Where is a response's `contentType` set?",
    on: { project: "jsoup", commit: "dd355676" },
    shown: ["conn.getContentType()", '.orElse("")', "contentType = null"],
    kerf: ["kerf refs Response.contentType --role write"],
    shell: ["rg -n --heading '\\bcontentType = ' src/main"],
  },
];

const FIXES: Task[] = [
  {
    title: "Stop linking `@a@b`",
    told: "The urlize filter makes a mailto link of @a@b. A word that starts with @ is no address.",
    on: { project: "jinja", commit: "0cd69481" },
    shown: ['"@" in middle', 'not middle.startswith("www.")'],
    changed: ['+            and not middle.startswith("@")\n             and ":"'],
    kerf: [
      "kerf search mailto src -C6",
      write("@@ TAG(utils.py)", "@@ insert-after 335", '            and not middle.startswith("@")'),
    ],
    shell: [
      "rg -n --heading mailto src",
      "sed -n 325,345p src/jinja2/utils.py",
      `sed -i '335a\\            and not middle.startswith("@")' src/jinja2/utils.py`,
    ],
  },
  {
    title: "Join a called block by the environment",
    told: "A block that is called through super() or self is always a string. It must use the environment's concat.",
    on: { project: "jinja", commit: "d3a0b1a4" },
    shown: ["async def _async_call", "rv = concat(\n", "rv = concat(self._stack"],
    changed: [
      "+        rv = self._context.environment.concat(\n",
      "+        rv = self._context.environment.concat(self",
    ],
    kerf: [
      "kerf find 'calling a block through super() or self concat'",
      write("@@ TAG(runtime.py)", "@@ replace-all 370-384", "concat(", "@@ with", "self._context.environment.concat("),
    ],
    shell: [
      "rg -n --heading 'def super|class .*Block' src",
      "sed -n 344,394p src/jinja2/runtime.py",
      "sed -i '344,394s/concat(/self._context.environment.&/' src/jinja2/runtime.py",
    ],
  },
  {
    title: "Send a falsy JSON body",
    told: "The client sends no body when json is 0, false or null.",
    on: { project: "hono", commit: "329b6f46" },
    shown: ["if (args.json) {", "JSON.stringify(args.json)"],
    changed: ["+      if (args.json !== undefined) {"],
    kerf: [
      "kerf search -w json src/client -g '!*.test.*'",
      write("@@ TAG(client.ts)", "@@ replace 81", "      if (args.json !== undefined) {"),
    ],
    shell: [
      "rg -n --heading -w json src/client -g '!*.test.*'",
      "sed -i '81s/args.json/& !== undefined/' src/client/client.ts",
    ],
  },
  {
    title: "Keep `Vary` in a preflight",
    told: "On an OPTIONS request the cors middleware overwrites the Vary header. It must append to it.",
    on: { project: "hono", commit: "8bf03c37" },
    shown: ["=== 'OPTIONS'", "set('Vary', 'Origin')"],
    changed: ["+        c.res.headers.append('Vary', 'Origin')"],
    kerf: [
      "kerf search Vary -C3 src/middleware/cors -g '!*.test.*'",
      write("@@ TAG(index.ts)", "@@ replace 120", "        c.res.headers.append('Vary', 'Origin')"),
    ],
    shell: [
      "rg -n --heading -C3 Vary src/middleware/cors -g '!*.test.*'",
      "sed -i '120s/set/c.res.headers.append/' src/middleware/cors/index.ts",
    ],
  },
  {
    title: "Take a cell's style as a string",
    told: "Rendering a table panics when a cell's style attribute is a string and not bytes.",
    on: { project: "goldmark", commit: "9aca4620" },
    shown: ['AttributeString("style")', "v.([]byte)"],
    changed: ["+\t\t\t\t\tif s, ok := v.(string); ok {\n+\t\t\t\t\t\tv = []byte(s)\n+\t\t\t\t\t}\n \t\t\t\t\tcob = "],
    kerf: [
      `kerf search '"style"' -C5 -tgo -g '!*_test.go'`,
      write(
        "@@ TAG(table.go)",
        "@@ insert-after 508",
        "\t\t\t\t\tif s, ok := v.(string); ok {\n\t\t\t\t\t\tv = []byte(s)\n\t\t\t\t\t}",
      ),
    ],
    shell: [
      `rg -n --heading '"style"' -C5 -tgo -g '!*_test.go'`,
      "sed -i '508a\\\t\t\t\t\tif s, ok := v.(string); ok {\\n\t\t\t\t\t\tv = []byte(s)\\n\t\t\t\t\t}' extension/table.go",
    ],
  },
  {
    title: "Treat an SVG data URL as dangerous",
    on: { project: "goldmark", commit: "50ba9fc8" },
    shown: ["func IsDangerousURL", "hasPrefix(v, bWebp) ||"],
    changed: ["hasPrefix(v, bWebp) {\n \t\t\treturn false"],
    gone: ["bSvg"],
    kerf: [
      "kerf search -i svg -tgo --expand",
      write(
        "@@ TAG(html.go)",
        "@@ delete 938",
        "@@ replace 954-955",
        "\t\t\thasPrefix(v, bJpeg) || hasPrefix(v, bWebp) {",
      ),
    ],
    shell: [
      "rg -n --heading -i svg -tgo",
      "sed -n 945,965p renderer/html/html.go",
      "sed -i '938d;954s/ ||$/ {/;955d' renderer/html/html.go",
    ],
  },
  {
    title: "Validate the right argument",
    told: "KeyVal.inputStream accepts a null stream.",
    on: { project: "jsoup", commit: "1fb2c97f" },
    shown: ['notNullParam(value, "inputStream")'],
    changed: ['+            Validate.notNullParam(inputStream, "inputStream");'],
    kerf: [
      "kerf search KeyVal.inputStream --expand",
      write(
        "@@ TAG(HttpConnection.java)",
        "@@ replace 1437",
        '            Validate.notNullParam(inputStream, "inputStream");',
      ),
    ],
    shell: [
      "rg -n --heading -A5 'KeyVal inputStream\\(' src/main",
      `sed -i '1437s/value/inputStream/' ${JSOUP}/helper/HttpConnection.java`,
    ],
  },
  {
    title: "Quote a doctype's system ID",
    told: "A doctype whose system ID holds a double quote is written as broken XML. Use single quotes then.",
    on: { project: "jsoup", commit: "598a895a" },
    shown: ["if (has(SystemId))", ".append(attr(SystemId))"],
    changed: ["+        char quote = ", ".append(quote);\n         if (attributes()"],
    kerf: [
      "kerf search -iw systemid src/main",
      write(
        "@@ TAG(DocumentType.java)",
        "@@ insert-before 103",
        `        char quote = systemId().contains("\\"") ? '\\'' : '"';`,
        "@@ replace 104",
        "            accum.append(' ').append(quote).append(systemId()).append(quote);",
      ),
    ],
    shell: [
      "rg -n --heading -iw systemid src/main",
      [
        `sed -i -f - ${JSOUP}/nodes/DocumentType.java <<'END'`,
        `103i\\        char quote = systemId().contains("\\\\"") ? '\\\\'' : '"';`,
        "104c\\            accum.append(' ').append(quote).append(systemId()).append(quote);",
        "END",
      ].join("\n"),
    ],
  },
];

const REFACTORS: Task[] = [
  {
    title: "Rename a filter and its helpers",
    told: "Every urlescape becomes urlencode, in longer names too.",
    on: { project: "jinja", commit: "5145401f" },
    shown: ["unicode_urlescape", "do_urlescape"],
    changed: ["+def unicode_urlencode(", "+def do_urlencode(", "|urlencode }}"],
    gone: ["urlescape"],
    kerf: [write("@@ [.]", "@@ replace-all", "urlescape", "@@ with", "urlencode")],
    shell: ["rg -n --heading urlescape", "rg -l urlescape | xargs sed -i s/urlescape/urlencode/g"],
  },
  {
    title: "Move a module and its test",
    told: `src/utils/cloudflare.ts and its test become utils.ts and utils.test.ts in ${WORKERS}.`,
    on: { project: "hono", commit: "a1c7144d" },
    shown: [],
    changed: [`rename to ${WORKERS}/utils.ts`, `rename to ${WORKERS}/utils.test.ts`, "from './utils'"],
    gone: ["/utils/cloudflare", "./cloudflare'"],
    kerf: [
      `d=${WORKERS}; kerf move src/utils/cloudflare.ts $d/utils.ts; kerf move src/utils/cloudflare.test.ts $d/utils.test.ts`,
    ],
    shell: [
      `rg -n "/cloudflare['.]"; rg -n import src/utils/cloudflare.ts`,
      `d=${WORKERS}; mv src/utils/cloudflare.ts $d/utils.ts; mv src/utils/cloudflare.test.ts $d/utils.test.ts; ` +
        `sed -i "s|'[./a-z]*/cloudflare'|'./utils'|" $d/utils.test.ts $d/serve-static.ts`,
    ],
  },
  {
    title: "Rename a constant with namesakes",
    told: "The option name Attribute in parser/parser.go becomes optAttribute.",
    on: { project: "goldmark", commit: "d9164d25" },
    shown: [],
    changed: ['+const optAttribute OptionName = "Attribute"', "+\tc.Options[optAttribute]", "+\tcase optAttribute:"],
    gone: [".optAttribute"],
    kerf: ["kerf rename parser/parser.go#Attribute optAttribute"],
    shell: [
      "rg -n --heading -w Attribute",
      "sed -i '385s/Attribute/opt&/;391s/Attribute/opt&/' parser/parser.go; sed -i '20s/Attribute/opt&/' parser/atx_heading.go",
    ],
  },
  {
    title: "Move a class to another package",
    told: "StringUtil and its test move from org.jsoup.helper to org.jsoup.internal.",
    on: { project: "jsoup", commit: "105f7bdc" },
    shown: [],
    changed: [
      `rename to ${JSOUP}/internal/StringUtil.java`,
      `rename to ${JSOUP_TESTS}/internal/StringUtilTest.java`,
      "+import org.jsoup.helper.Validate;",
      `+++ b/${JSOUP}/helper/W3CDom.java`,
    ],
    gone: ["helper.StringUtil"],
    kerf: [
      write(
        `@@ move ${JSOUP}/helper/StringUtil.java -> ${JSOUP}/internal/`,
        `@@ move ${JSOUP_TESTS}/helper/StringUtilTest.java -> ${JSOUP_TESTS}/internal/`,
      ),
    ],
    shell: [
      `rg -lw StringUtil src/*/java/org/jsoup/helper; ls ${JSOUP}/helper; ` +
        "rg -oIN '\\b[A-Z]\\w+\\.' -g 'StringUtil*' | sort -u",
      `m=${JSOUP}; t=${JSOUP_TESTS}; mkdir -p $t/internal; ` +
        "mv $m/helper/StringUtil.java $m/internal; mv $t/helper/StringUtilTest.java $t/internal; " +
        "sed -i '1s/helper/internal/' $m/internal/StringUtil.java $t/internal/StringUtilTest.java; " +
        "sed -i '2a import org.jsoup.helper.Validate;' $m/internal/StringUtil.java; " +
        "sed -i '2a import org.jsoup.internal.StringUtil;' $(rg -lw StringUtil $m/helper); " +
        "rg -l helper.StringUtil | xargs sed -i s/helper.StringUtil/internal.StringUtil/",
    ],
  },
];

const REVIEW: Task = {
  title: "Review a new option in two middlewares",
  on: { project: "hono", commit: "30277aee", review: true },
  shown: ["jwk/jwk.ts", "jwt/jwt.ts", "opts.realm ?? ", "realm: options.realm", "Should escape double quotes"],
  kerf: ["kerf diff 'HEAD^!'"],
  shell: ["git show --format="],
};

export const COMMIT_TASKS = [...QUESTIONS, ...FIXES, ...REFACTORS, REVIEW];
