import { expect, test } from "bun:test";
import { placeholderOdds } from "../../src/features/write/placeholders.ts";
import { editing } from "./editing.ts";

const SETTLE =
  "def settle(order):\n    check(order)\n\n    charge(order)\n    ship(order)\n    mail(order)\n    return order\n";
const rewrite = (...lines) =>
  `@@ replace 1-7\ndef settle(order):\n${lines.map((line) => line && `    ${line}`).join("\n")}\n`;

const lines = (text) => text.trim().split("\n");

test("placeholders are known in any comment syntax and in the wordings that models use", () => {
  const missed = lines(`
// ... existing code ...
# ... rest of the code unchanged ...
/* ... rest of the function ... */
{/* ... existing JSX ... */}
<!-- rest of the template remains the same -->
-- ... (previous code remains unchanged)
;; … existing definitions …
% rest of the code
(* other functions unchanged *)
{- remaining code stays the same -}
{# ... existing content ... #}
<%# ... existing markup ... %>
' Rest of the code here
REM ... existing code ...
"""... rest unchanged ..."""
// rest unchanged
// Rest of your code...
// Existing code...
// (rest of the file remains the same)
// [Previous imports remain the same]
// Other methods remain unchanged
// ...other methods
// ... keep existing code (state, effects and handlers)
// Keep the existing implementation
// implementation omitted for brevity
// Your existing code here
// ... same as before ...
// ... (no changes)
# everything else stays the same
# the rest is unchanged
// same as before
// no changes below
// existing code
// ...
// 其余代码保持不变
... existing code ...
...rest of the code...
[rest of the file unchanged]
save(order) { /* ... unchanged ... */ }
def save(order): ...  # unchanged
pass  # existing implementation
`).filter((line) => !placeholderOdds(line));
  expect(missed).toEqual([]);
});

test("code and comments that only resemble one are not", () => {
  const taken = lines(`
...
...rest,
...existing
const { id, ...rest } = props;
[first, ...rest]
(existing code)(x)
const marker = "// ... existing code ...";
"// ... existing code ...",
'... rest of the code ...'
total = old  # unchanged
# The rest of the code assumes that the list is sorted
// Skip the rest of the line
// The length stays the same
// Keep the existing behaviour for old clients
// Other methods
// Original implementation:
// ...and then close the file
// Loading the rest...
# Testing class methods...
// foo(...rest);
#include <rest.h>
* Existing tests are unchanged
...     continue
# ........................
`).filter((line) => placeholderOdds(line));
  expect(taken).toEqual([]);
});

test("a placeholder that would drop code is refused, in a dry run and beside a move too, unless forced", () => {
  const p = editing({ "a.py": SETTLE });
  const edits = rewrite("audit(order)", "# ... rest of the code unchanged ...", "", "return order");
  const refused = p.edit("a.py", edits);
  expect([refused.status, refused.stderr]).toEqual([
    1,
    expect.stringMatching(/^error\[placeholder\].*4 lines of a\.py/),
  ]);
  expect([p.edit("a.py", edits, "--dry-run").code, p.edit("a.py", `${edits}@@ move b.py\n`).code]).toEqual([
    "placeholder",
    "placeholder",
  ]);
  expect(p.text("a.py")).toBe(SETTLE);
  expect([p.edit("a.py", edits, "--force").status, p.text("a.py")]).toEqual([0, expect.not.stringContaining("ship")]);
});

test("a wording that may be meant is refused only where the code got shorter", () => {
  const p = editing({ "a.py": SETTLE });
  const comment = "# other fields unchanged";
  expect(p.edit("a.py", rewrite("audit(order)", comment, "return order")).code).toBe("placeholder");
  expect(p.edit("a.py", `@@ replace 7\n    ${comment}\n    return replace(order, paid=True)\n`).status).toBe(0);
});

test.each([
  ["drops nothing", SETTLE, "@@ insert-after 2\n    # ... existing code ...\n@@ delete 6\n"],
  ["takes the place of a comment", "# old words\nx = 1\n", "@@ replace 1\n# ... existing code ...\n"],
  ["is a stub's body", SETTLE, rewrite("...")],
  ["belongs to an example", SETTLE, rewrite("# Call it as:", "#   ...", "return order")],
])("a line that %s is written", (_, before, edits) => {
  const p = editing({ "a.py": before });
  expect([p.edit("a.py", edits).stderr, p.text("a.py")]).toEqual(["", expect.stringContaining("...")]);
});

test("a placeholder is refused although the file has its like elsewhere, and a comment beside rewritten code is not", () => {
  const p = editing({ "f.py": "# ... existing code ...\nx = 1\n\ndef f():\n    y = two(x)\n    return y\n" });
  expect(p.edit("f.py", "@@ replace 5-6\n    # ... existing code ...\n").code).toBe("placeholder");
  expect(p.edit("f.py", "@@ replace 5\n    # Keep the original logic\n    y = two(x, 1)\n").status).toBe(0);
});
