/** Small everyday tasks on the corpora, one for each kind of question. */
import { write, type Task } from "./task.ts";

export const CORPUS_TASKS: Task[] = [
  {
    title: "Read a short method by name",
    on: { corpus: "flask" },
    shown: ["def full_dispatch_request", "return self.finalize_request(rv)"],
    kerf: ["kerf read full_dispatch_request"],
    shell: ["rg -n -A40 --heading 'def full_dispatch_request'"],
  },
  {
    title: "Read a long method in a known file",
    on: { corpus: "flask" },
    shown: ["def make_response", "rv.headers.update(headers)"],
    kerf: ["kerf read flask/app.py#make_response"],
    shell: ["rg -n -A80 'def make_response' flask/app.py", "sed -n 2133,2212p flask/app.py"],
  },
  {
    title: "See what a large file defines",
    on: { corpus: "django" },
    shown: ["QuerySet", "get_or_create", "prefetch_related_objects"],
    kerf: ["kerf outline django/db/models/query.py"],
    shell: ["rg -n '^\\s*(class|def) ' django/db/models/query.py"],
  },
  {
    title: "Find the call sites of a unique name",
    on: { corpus: "rxjs" },
    shown: ["executeSchedule(subscription, scheduler, execute)", "subscriber.error(err), delay)"],
    kerf: ["kerf refs executeSchedule --role call"],
    shell: ["rg -n --heading 'executeSchedule\\('"],
  },
  {
    title: "Find the callers of a method with namesakes",
    on: { corpus: "gin" },
    shown: ["AbortWithStatusJSON", "Negotiate"],
    kerf: ["kerf deps Context.JSON"],
    shell: ["rg -n '\\.JSON\\('", "rg -n -B5 '\\.JSON\\(' context.go"],
  },
  {
    title: "Read a function with its callers and callees",
    on: { corpus: "flask" },
    shown: ["def finalize_request", "def handle_exception", "def process_response", "rv.headers.update(headers)"],
    kerf: ["kerf slice Flask.finalize_request --format text"],
    shell: [
      "rg -n --heading -B55 -A30 'finalize_request\\('",
      "rg -n -A140 'def make_response' flask/app.py; rg -n -A40 'def process_response' flask/app.py",
    ],
  },
  {
    title: "Trace a path between two functions",
    on: { corpus: "gin" },
    shown: ["engine.handleHTTPRequest(c)", "c.Next()", "c.handlers[c.index](c)"],
    kerf: ["kerf slice Engine.ServeHTTP --mode path --peer Context.Next --format text"],
    shell: [
      "rg -n --heading -A20 'func \\(.*\\) (ServeHTTP|Next)\\('",
      "rg -n -A60 'func .* handleHTTPRequest' gin.go",
    ],
  },
  {
    title: "Find what imports a file",
    on: { corpus: "flask" },
    shown: ["flask/app.py", "flask/ctx.py", "flask/testing.py", "flask/globals.py"],
    kerf: ["kerf refs flask/sessions.py"],
    shell: ["rg -n 'import.*sessions|sessions import'"],
  },
  {
    title: "Find the function behind an error message",
    on: { corpus: "flask" },
    shown: ["_fail", "The session is unavailable"],
    kerf: ["kerf search 'The session is unavailable'"],
    shell: ["rg -n --heading -B10 'The session is unavailable'"],
  },
  {
    title: "Find the central files of a strange project",
    on: { corpus: "rxjs" },
    shown: ["Observable.ts", "Subscriber.ts", "types.ts"],
    kerf: ["kerf outline"],
    shell: ["rg --files"],
  },
  {
    title: "Change one line of a function",
    on: { corpus: "flask" },
    shown: ['"FLASK_DEBUG"'],
    changed: ['+    val = os.environ.get("APP_DEBUG")'],
    kerf: [
      "kerf read flask/helpers.py#get_debug_flag",
      write("@@ TAG(helpers.py)", "@@ replace 51", '    val = os.environ.get("APP_DEBUG")'),
    ],
    shell: [
      "rg -n -A40 'def get_debug_flag' flask/helpers.py",
      `sed -i '51s/"FLASK_DEBUG"/"APP_DEBUG"/' flask/helpers.py`,
    ],
  },
  {
    title: "Rename a function in three files",
    on: { corpus: "flask" },
    shown: [],
    changed: ["+def debug_flag()", "+    debug = debug_flag()", '+        defaults["DEBUG"] = debug_flag()'],
    gone: ["get_debug_flag"],
    kerf: ["kerf rename get_debug_flag debug_flag"],
    shell: [
      "rg -n -w get_debug_flag",
      "sed -i 's/\\bget_debug_flag\\b/debug_flag/' flask/app.py flask/cli.py flask/helpers.py",
    ],
  },
];
