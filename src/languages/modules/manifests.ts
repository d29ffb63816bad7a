/** The files that make a folder a package, and what a newcomer wants from them. Any shape may come, so each is read leniently. */
import * as v from "valibot";
import { goModuleName } from "./go.ts";
import { nameOf, type ProjectFiles } from "./system.ts";
import { readManifest } from "./manifest-values.ts";

export interface PackageSummary {
  /** What others import it by, where the manifest says. */
  name?: string;
  /** The commands that installing it gives, each as `name: target`. */
  programs: string[];
}

const MANIFEST =
  /^(?:package\.json|composer\.json|Cargo\.toml|pyproject\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|build\.sbt|Package\.swift|mix\.exs|pubspec\.yaml|.+\.(?:csproj|gemspec))$/;

const name = v.fallback(v.optional(v.string()), undefined);
const commands = v.fallback(v.record(v.string(), v.string()), {});
const named = v.fallback(v.object({ name, scripts: commands }), { scripts: {} });

function summaryOf(name: string | undefined, programs: Record<string, string> = {}): PackageSummary {
  return { name, programs: Object.entries(programs).map(([command, target]) => `${command}: ${target}`) };
}

const READERS: Readonly<Record<string, (text: string) => PackageSummary>> = {
  "package.json"(text) {
    const manifest = v.parse(v.object({ name, bin: v.optional(v.union([v.string(), commands])) }), JSON.parse(text));
    const { bin } = manifest;
    return summaryOf(manifest.name, typeof bin === "string" ? { [nameOf(manifest.name ?? "bin")]: bin } : bin);
  },
  "composer.json": (text) => summaryOf(v.parse(named, JSON.parse(text)).name),
  "Cargo.toml": (text) => summaryOf(v.parse(v.object({ package: named }), Bun.TOML.parse(text)).package.name),
  "pyproject.toml"(text) {
    const { project } = v.parse(v.object({ project: named }), Bun.TOML.parse(text));
    return summaryOf(project.name, project.scripts);
  },
  "go.mod": (text) => summaryOf(goModuleName(text)),
};

export function isManifest(path: string): boolean {
  return MANIFEST.test(nameOf(path));
}

/** `path` is a manifest. */
export function packageSummary(files: ProjectFiles, path: string): PackageSummary {
  const reader = READERS[nameOf(path)];
  return (reader && readManifest(files, path, reader)) ?? summaryOf(undefined);
}
