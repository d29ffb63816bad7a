/** The licences of the grammars' own authors. The ast-grep packages hold the grammars compiled, without those notices. */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, run } from "../build/compile.ts";
import { packageNotice, readManifest } from "../build/notices.ts";

const CACHE = join(CHECKOUT, "node_modules/.cache/grammar-licences");

/** The addon records no versions of these, so each notice is taken from a recent release. */
const IN_ADDON = [
  "web-tree-sitter@0.25.10",
  "tree-sitter-css@0.25.0",
  "tree-sitter-html@0.23.2",
  "tree-sitter-javascript@0.25.0",
  "tree-sitter-typescript@0.23.2",
];

/** A folder with the manifest and licence files of `spec`, from the npm registry. */
function fetchLicence(spec: string): string {
  const folder = join(CACHE, spec.replace("/", "+"));
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, "draft."));
  try {
    run(["npm", "pack", spec, "--pack-destination=.", "--loglevel=error"], draft);
    const tarball = readdirSync(draft).join();
    const members = run(["tar", "-tzf", tarball], draft).toString().split("\n");
    const wanted = members.filter((name) => /^package\/(package\.json$|licen[cs]e|copying|notice)[^/]*$/i.test(name));
    run(["tar", "-xzf", tarball, ...wanted], draft);
    renameSync(join(draft, "package"), folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/** Each grammar package among `folders` names the release that it was compiled from as a development dependency. */
export function grammarNotices(folders: readonly string[]): string {
  const compiledFrom = folders
    .map(readManifest)
    .filter(({ name }) => name.startsWith("@ast-grep/lang-"))
    .flatMap(({ devDependencies = {} }) => Object.entries(devDependencies))
    .filter(([name]) => /(^|\/)tree-sitter-(?!cli$)/.test(name))
    .map(([name, version]) => `${name}@${version}`);
  return [...IN_ADDON, ...compiledFrom].map((spec) => packageNotice(fetchLicence(spec))).join("\n");
}
