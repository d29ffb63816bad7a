/** The licence notices that travel with the binary. They are read from the packages, so they cannot fall behind. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "./compile.ts";

export interface Manifest {
  name: string;
  version: string;
  license?: string;
  devDependencies?: Record<string, string>;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** A heading, then the package's own licence files, or the name of its licence if it ships none. */
export function packageNotice(folder: string): string {
  const { name, version, license } = readManifest(folder);
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0 && license === undefined)
    throw new Error(`${name} states no licence, so it cannot be shipped`);
  const body = texts.join("\n\n") || `The package declares the ${license} licence and holds no licence file.`;
  return `# ${name} ${version}\n\n${body}\n`;
}

/** Rust leaves the source paths of the crates that it linked in the addon, which is the only record of them. */
function linkedCrates(folder: string): string {
  const addon = readdirSync(folder).find((file) => file.endsWith(".node"));
  if (addon === undefined) return "";
  const paths = readFileSync(join(folder, addon), "latin1").matchAll(/crates\.io-[0-9a-f]+\/([\w-]+-\d+\.\d+\.\d+)/g);
  const crates = [...new Set([...paths].map((match) => match[1]))].sort();
  return `\nIt is the native part of @ast-grep/napi. It links tree-sitter and the grammars that ast-grep builds in, and names these Rust crates, each under its own licence: ${crates.join(", ")}.\n`;
}

function bunNotice(): string {
  const page = readFileSync(join(CHECKOUT, "node_modules/bun-types/docs/project/license.mdx"), "utf8");
  return `# Bun ${Bun.version}\n${page.replace(/^---\n[^]*?\n---\n/, "")}`;
}

/** `folders` are those of the packages inside the binary. */
export function notices(folders: readonly string[]): string {
  const all = new Set([join(CHECKOUT, "node_modules/@ast-grep/napi"), ...folders]);
  const packages = [...all].map((folder) => packageNotice(folder) + linkedCrates(folder));
  return ["The kerf executable contains the following software.\n", bunNotice(), ...packages].join("\n");
}
