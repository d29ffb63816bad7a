import { expect, test } from "bun:test";
import { checkFixture } from "../support/fixture.ts";

test("a manifest that does not parse costs only the names of crates", () => {
  checkFixture(`
    //- Cargo.toml
    [package
    //- src/lib.rs
    mod store;
    pub fn open() {}
    //- src/store.rs
    fn open() { crate::open(); }
    //                 ^ certain src/lib.rs#open
  `);
});

test("a manifest may name the library and its root, and a program is a crate of its own", () => {
  checkFixture(`
    //- Cargo.toml
    [package]
    name = "tool"
    edition.workspace = true
    [lib]
    name = "engine"
    path = "core/start.rs"
    //- core/start.rs
    pub mod store;
    pub fn open() {}
    //- core/store.rs
    pub fn save() { crate::open(); }
    //                     ^ core/start.rs#open
    //- src/main.rs
    mod flags;
    fn open() { engine::store::save(); }
    //                         ^ core/store.rs#save
    //- src/flags.rs
    fn parse() { crate::open(); }
    //                  ^ src/main.rs#open
  `);
});

test("without an edition, a use starts at the crate's root", () => {
  checkFixture(`
    //- Cargo.toml
    [package]
    name = "old"
    //- src/lib.rs
    mod disk;
    mod store;
    //- src/disk.rs
    pub fn sync() {}
    //- src/store.rs
    use disk::sync;
    fn save() { sync(); }
    //          ^ certain src/disk.rs#sync
  `);
});

test("a function is found through a glob that two modules pass to each other", () => {
  const here = checkFixture(`
    //- src/lib.rs
    mod store;
    pub use store::*;
    pub fn open() { save(); missing(); }
    //              ^ src/store.rs#save
    //- src/store.rs
    use super::*;
    pub fn save() { open(); }
    //              ^ src/lib.rs#open
  `);
  expect(here.kerf("deps", "src/lib.rs").stdout).toMatch(/\[src\/store.rs#\w+\]\n1:use super::\*;/);
});
