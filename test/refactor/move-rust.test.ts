import { expect, test } from "bun:test";
import { refactoring } from "./support.ts";

const CRATE = { "Cargo.toml": '[package]\nname = "my-app"\nedition = "2021"\n' };

test("a renamed module takes its children, and every path follows", () => {
  const p = refactoring({
    ...CRATE,
    "src/lib.rs": "pub mod util;\nmod user;\n",
    "src/util.rs": "pub mod time;\n",
    "src/util/time.rs": "pub fn now() {}\n",
    "src/user.rs":
      'use crate::util;\n\nfn f() {\n    util::time::now();\n    println!("{:?}", crate::util::time::now());\n}\n',
    "tests/t.rs": "use my_app::util::time::now;\n",
  });
  p.check(["move", "src/util.rs", "src/tools.rs"], {
    "src/lib.rs": "pub mod tools;\nmod user;\n",
    "src/util.rs": null,
    "src/util/time.rs": null,
    "src/tools.rs": "pub mod time;\n",
    "src/tools/time.rs": "pub fn now() {}\n",
    "src/user.rs": p.text("src/user.rs").replaceAll("util", "tools"),
    "tests/t.rs": "use my_app::tools::time::now;\n",
  });
});

test("a module gets a new parent with its mod item, and what it shares stays within reach", () => {
  const p = refactoring({
    ...CRATE,
    "src/main.rs": "mod a;\nmod b;\n\nfn main() {}\n",
    "src/a/mod.rs": "/// Tells time.\npub mod time;\n\npub(crate) fn shared() {\n    time::now();\n}\n",
    "src/a/time.rs": 'use super::shared;\n\npub(super) fn now() {\n    include_str!("t.txt");\n}\npub struct T;\n',
    "src/a/t.txt": "",
    "src/b.rs": "use crate::a::{shared, time::T};\n",
  });
  p.check(["move", "src/a/time.rs", "src/c/"], {
    "src/main.rs": "mod a;\nmod b;\nmod c;\n\nfn main() {}\n",
    "src/a/mod.rs": "pub(crate) fn shared() {\n    crate::c::time::now();\n}\n",
    "src/a/time.rs": null,
    "src/c/mod.rs": "/// Tells time.\npub mod time;\n",
    "src/c/time.rs":
      'use crate::a::shared;\n\npub(crate) fn now() {\n    include_str!("../a/t.txt");\n}\npub struct T;\n',
    "src/b.rs": "use crate::a::{shared};\nuse crate::c::time::T;\n",
  });
});

test.each([
  [
    "a private function of its parent",
    "mod x;\nfn hidden() {}\n",
    "fn f() { super::hidden() }\n",
    "src/a/x.rs#1: hidden",
  ],
  [
    "a private field of its parent",
    "mod x;\npub struct S { n: u8 }\n",
    "fn f(s: super::S) -> u8 { s.n }\n",
    "src/a/x.rs#1: n",
  ],
  ["a macro of its parent", "macro_rules! m { () => {} }\nmod x;\n", "m!();\n", "uses the macro m"],
  ["the macros that it gives", "#[macro_use]\nmod x;\n", "", "gives its macros"],
])("a module cannot leave %s", (_, parent, child, reason) => {
  const p = refactoring({ ...CRATE, "src/lib.rs": "mod a;\n", "src/a.rs": parent, "src/a/x.rs": child });
  expect(p.refuses(["move", "src/a/x.rs", "src/"], "cannot_move").stderr).toContain(reason);
});

test("a module stays in its crate, and a public one stays public", () => {
  const p = refactoring({ ...CRATE, "src/lib.rs": "pub mod a;\nmod b;\n", "src/a.rs": "", "src/b.rs": "" });
  for (const [from, to] of [
    ["a.rs", "src/b/"],
    ["a.rs", "tests/"],
    ["a.rs", "src/fn.rs"],
    ["lib.rs", "src/root.rs"],
  ])
    p.refuses(["move", `src/${from}`, to], "cannot_move");
});

test("a folder with the root of a crate moves only to where Cargo still finds it", () => {
  const manifest = '[package]\nname = "app"\n';
  const p = refactoring({
    "app/Cargo.toml": manifest,
    "app/src/lib.rs": "",
    "app/src/bin/tool/main.rs": "fn main() {}\n",
    "app/tests/all.rs": "",
  });
  for (const folder of ["app/src", "app/src/bin/tool", "app/tests"])
    expect(p.refuses(["move", folder, "app/code"], "cannot_move").stderr).toContain("Cargo would no longer find");
  p.check(["move", "app/src/bin/tool", "app/src/bin/aid"], {
    "app/src/bin/tool/main.rs": null,
    "app/src/bin/aid/main.rs": "fn main() {}\n",
  });
});

test("a path in an attribute's string follows its module, and an include that is put together is shown", () => {
  const lib = (modules, path) =>
    `${modules}\n\nstruct Row {\n    #[serde(with = "${path}", rename = "dates", default = "crate::${path}::now")]\n    day: u32,\n}\n`;
  const dates = 'pub fn now() -> &\'static str { include_str!(concat!("days", ".txt")) }\n';
  const p = refactoring({
    "Cargo.toml": '[package]\nname = "app"\nedition = "2021"\n',
    "src/lib.rs": lib("mod dates;\nmod util;", "dates"),
    "src/dates.rs": dates,
    "src/util.rs": "pub mod text;\n",
    "src/util/text.rs": "",
  });
  const printed = p.check(["move", "src/dates.rs", "src/util"], {
    "src/lib.rs": lib("mod util;", "util::dates"),
    "src/dates.rs": null,
    "src/util.rs": "pub(crate) mod dates;\npub mod text;\n",
    "src/util/dates.rs": dates,
  });
  expect(printed).toContain("## depends on where the file is\n[src/util/dates.rs#TAG]\n1:");
});
