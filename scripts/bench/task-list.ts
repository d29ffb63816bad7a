/**
 * Everyday tasks, and the shell commands with which each set of tools does them.
 *
 * A step uses only what the task says and what earlier steps printed. So `sed`
 * takes a round window from a line that `rg` found, never a function's exact end.
 */

export const PLAYERS = ["kerf", "rg and sed", "whole files", "codegraph"] as const;

export interface Task {
  title: string;
  corpus: string;
  /** What the output must hold; for an edit, what `git diff` must hold afterwards. */
  expected: string[];
  edits?: boolean;
  /** One string per call. `TAG1`, `TAG2` … are the tag lines printed so far. A player that cannot do it has none. */
  plays: Partial<Record<(typeof PLAYERS)[number], string[]>>;
}

const RENAME_FILES = "flask/app.py flask/cli.py flask/helpers.py";
const RENAME_WITH_SED = `sed -i 's/\\bget_debug_flag\\b/debug_flag/' ${RENAME_FILES}`;
const EDIT_WITH_SED = `sed -i '51s/"FLASK_DEBUG"/"APP_DEBUG"/' flask/helpers.py`;

export const TASKS: Task[] = [
  {
    title: "Read a short method by name",
    corpus: "flask",
    expected: ["def full_dispatch_request", "return self.finalize_request(rv)"],
    plays: {
      kerf: ["kerf search Flask.full_dispatch_request", "kerf read flask/app.py#Flask.full_dispatch_request"],
      "rg and sed": ["rg -n -A40 --heading 'def full_dispatch_request'"],
      "whole files": ["rg -l 'def full_dispatch_request'", "cat -n flask/app.py"],
      codegraph: ["codegraph node Flask.full_dispatch_request"],
    },
  },
  {
    title: "Read a long method in a known file",
    corpus: "flask",
    expected: ["def make_response", "rv.headers.update(headers)"],
    plays: {
      kerf: ["kerf read flask/app.py#make_response"],
      "rg and sed": ["rg -n -A80 'def make_response' flask/app.py", "sed -n 2133,2212p flask/app.py"],
      "whole files": ["cat -n flask/app.py"],
      codegraph: ["codegraph node Flask.make_response"],
    },
  },
  {
    title: "See what a large file defines",
    corpus: "django",
    expected: ["QuerySet", "get_or_create", "prefetch_related_objects"],
    plays: {
      kerf: ["kerf outline django/db/models/query.py"],
      "rg and sed": ["rg -n '^\\s*(class|def) ' django/db/models/query.py"],
      "whole files": ["cat -n django/db/models/query.py"],
      codegraph: ["codegraph node -f django/db/models/query.py --symbols-only"],
    },
  },
  {
    title: "Find the call sites of a unique name",
    corpus: "rxjs",
    expected: ["executeSchedule(subscription, scheduler, execute)", "subscriber.error(err), delay)"],
    plays: {
      kerf: ["kerf deps executeSchedule"],
      "rg and sed": ["rg -n -w executeSchedule"],
      "whole files": ["rg -l -w executeSchedule | xargs cat -n"],
      codegraph: ["codegraph callers executeSchedule"],
    },
  },
  {
    title: "Find the callers of a method with namesakes",
    corpus: "gin",
    expected: ["AbortWithStatusJSON", "Negotiate"],
    plays: {
      kerf: ["kerf deps Context.JSON"],
      "rg and sed": ["rg -n '\\.JSON\\('", "rg -n -B5 '\\.JSON\\(' context.go"],
      "whole files": ["rg -l '\\.JSON\\(' | xargs cat -n"],
      codegraph: ["codegraph callers Context.JSON"],
    },
  },
  {
    title: "Read a function with its callers and callees",
    corpus: "flask",
    expected: ["def finalize_request", "def handle_exception", "def process_response"],
    plays: {
      kerf: ["kerf slice --symbol Flask.finalize_request --format markdown"],
      "rg and sed": [
        "rg -n --heading -B55 -A30 'finalize_request\\('",
        "rg -n -A140 'def make_response' flask/app.py; rg -n -A40 'def process_response' flask/app.py",
      ],
      "whole files": ["rg -l -w finalize_request | xargs cat -n"],
      codegraph: ["codegraph explore finalize_request handle_exception process_response"],
    },
  },
  {
    title: "Trace a path between two functions",
    corpus: "gin",
    expected: ["engine.handleHTTPRequest(c)", "c.Next()", "c.handlers[c.index](c)"],
    plays: {
      kerf: ["kerf slice --symbol Engine.ServeHTTP --mode path --peer Context.Next --format markdown"],
      "rg and sed": [
        "rg -n --heading -A20 'func \\(.*\\) (ServeHTTP|Next)\\('",
        "rg -n -A60 'func .* handleHTTPRequest' gin.go",
      ],
      "whole files": ["rg -l 'func \\(.*\\) (ServeHTTP|Next)\\(' | xargs cat -n"],
      codegraph: ["codegraph explore Engine.ServeHTTP Context.Next"],
    },
  },
  {
    title: "Find what imports a file",
    corpus: "flask",
    expected: ["flask/app.py", "flask/ctx.py", "flask/testing.py", "flask/globals.py"],
    plays: {
      kerf: ["kerf deps flask/sessions.py"],
      "rg and sed": ["rg -n 'import.*sessions|sessions import'"],
      "whole files": ["rg -l -w sessions | xargs tail -n +1"],
      codegraph: ["codegraph node -f flask/sessions.py --symbols-only"],
    },
  },
  {
    title: "Find the function behind an error message",
    corpus: "flask",
    expected: ["_fail", "The session is unavailable"],
    plays: {
      kerf: ["kerf search 'The session is unavailable'"],
      "rg and sed": ["rg -n --heading -B10 'The session is unavailable'"],
      "whole files": ["rg -l 'The session is unavailable' | xargs cat -n"],
    },
  },
  {
    title: "Orient: the central files of a strange project",
    corpus: "rxjs",
    expected: ["Observable.ts", "Subscriber.ts", "types.ts"],
    plays: {
      kerf: ["kerf outline src --budget 2000"],
      "rg and sed": ["rg --files"],
      "whole files": ["rg --files", "cat -n src/index.ts"],
      codegraph: ["codegraph files"],
    },
  },
  {
    title: "Change one line of a function",
    corpus: "flask",
    edits: true,
    expected: ['+    val = os.environ.get("APP_DEBUG")'],
    plays: {
      kerf: [
        "kerf read flask/helpers.py#get_debug_flag",
        `kerf write <<'END'\n@@ TAG1\n@@ replace 51\n    val = os.environ.get("APP_DEBUG")\nEND`,
      ],
      "rg and sed": ["rg -n -A40 'def get_debug_flag' flask/helpers.py", EDIT_WITH_SED],
      "whole files": ["cat -n flask/helpers.py", EDIT_WITH_SED],
    },
  },
  {
    title: "Rename a function in three files",
    corpus: "flask",
    edits: true,
    expected: ["+def debug_flag()", "+    debug = debug_flag()", '+        defaults["DEBUG"] = debug_flag()'],
    plays: {
      kerf: ["kerf rename get_debug_flag debug_flag"],
      "rg and sed": ["rg -n -w get_debug_flag", RENAME_WITH_SED],
      "whole files": ["rg -l -w get_debug_flag | xargs cat -n", RENAME_WITH_SED],
    },
  },
];
