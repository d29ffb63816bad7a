/**
 * Counts the files of real projects in which the compiled binary reports a syntax error. It works on copies.
 *
 *     bun scripts/check/syntax.ts LANGUAGE[,LANGUAGE...] FOLDER...
 *
 * It lists each such file, and ends with their count. The total in `docs/measurements.md` is of these projects:
 *
 *     TypeScript, TSX: Hono, Zod, Saleor Storefront
 *     JavaScript: Fastify, Preact, Express
 *     Python: attrs, Click, Jinja
 *     Go: Bubble Tea, lo, goldmark
 *     Rust: axum, fd, serde_json
 *     Java: Gson, jsoup, Spring PetClinic
 *     Kotlin: Okio, Clikt, KotlinPoet
 *     C#: Serilog, FluentValidation, Spectre.Console
 *     C, with its headers: jq, htop, libuv
 *     C++: LevelDB, FTXUI, CLI11
 *     Ruby: Rack, Sidekiq, Puma
 *     PHP: Monolog, Valinor, PHP-Parser
 *     Swift: Swift Argument Parser, Vapor, Alamofire
 *     Scala: Ox, MUnit, OS-Lib
 *     Dart: Dio, http, Shelf
 *     Elixir: Req, Ecto, Plug
 *     Lua: lazy.nvim, Telescope, Penlight
 *     Bash: Bats, rbenv, bash-completion
 */
import { lstatSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { compileLanguages } from "../build/rules.ts";
import { Copy } from "./copy.ts";

const USAGE = "usage: bun scripts/check/syntax.ts LANGUAGE[,LANGUAGE...] FOLDER...";
const FAULT = /^syntax error|^no outline: (?!no definitions)/;

const [names = "", ...folders] = process.argv.slice(2);
const languages = compileLanguages().flatMap(({ language }) =>
  names.split(",").includes(language.name) ? language : [],
);
if (folders.length === 0 || languages.length !== names.split(",").length) throw new Error(USAGE);

function isWanted(root: string, path: string): boolean {
  const extension = extname(path).slice(1).toLowerCase();
  const start = extension === "" ? readFileSync(join(root, path), "latin1").slice(0, 200) : "";
  const programs = /^#!.*/.exec(start)?.[0].split(/[\s/\d.]+/) ?? [];
  return languages.some(
    ({ extensions, filenames, interpreters }) =>
      extensions.includes(extension) ||
      filenames.includes(basename(path)) ||
      interpreters.some((program) => programs.includes(program)),
  );
}

let [files, faulty] = [0, 0];
for (const folder of folders) {
  using copy = new Copy(folder);
  const paths = copy
    .listed()
    .filter((path) => !lstatSync(join(copy.root, path)).isSymbolicLink() && isWanted(copy.root, path));
  for (const { path, warnings } of copy.readings(paths, "outline")) {
    const fault = warnings.find((warning) => FAULT.test(warning));
    if (fault !== undefined) console.log(`${basename(folder)}/${path}: ${fault}`);
    files++;
    faulty += Number(fault !== undefined);
  }
}
const share = ((100 * faulty) / files).toFixed(2);
console.log(`${names}: ${faulty} of ${files} files (${share}%)`);
