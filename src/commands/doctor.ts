/** `kerf doctor`: tries each thing that kerf depends on, and says what came of it. It changes only kerf's own state. */
import { join } from "node:path";
import * as v from "valibot";
import { installedHarnesses } from "../features/init/install.ts";
import { SHORT_NAMES } from "../features/init/shells.ts";
import { HARNESSES, projectScope, userScope } from "../features/init/targets.ts";
import { readUserConfig } from "../host/fs/config.ts";
import { isWithin, realLocation } from "../host/fs/workspace.ts";
import { runGit } from "../host/git/git.ts";
import { workTreeOf } from "../host/git/work-tree.ts";
import { bytesUnder, removeStateFile } from "../host/state/state-files.ts";
import { readableStates, writableState, writeStateFile } from "../host/state/state.ts";
import { outlinesOf } from "../index/outlines.ts";
import { routesOf } from "../index/pool.ts";
import { language, languageIndex } from "../languages/registry.ts";
import { asKerfError } from "../model/errors.ts";
import { SCHEMA_VERSION, VERSION } from "../model/version.ts";
import { shellQuote } from "../text/shell.ts";
import { compareText, counted } from "../text/strings.ts";
import { parseWorkers } from "../worker/config.ts";
import { toggle } from "./arguments.ts";
import { defineCommand, schemaVersion, type Context } from "./command.ts";

const STATUSES = ["ok", "warn", "fail"] as const;

interface Finding {
  status: (typeof STATUSES)[number];
  detail: string;
  hint?: string;
}

function root({ root, confined }: Context): Finding {
  const kind = workTreeOf(root) === undefined ? "not in a git work tree" : "in a git work tree";
  return { status: "ok", detail: `${root}, ${kind}${confined ? ", confined" : ""}` };
}

/** Every grammar gets a text that no cache has seen. To many of them it is a class, which proves the rules too. */
async function parser({ root }: Context): Promise<Finding> {
  const { extensions, filenames } = languageIndex();
  const samples = new Map([
    ...Object.entries(filenames).map(([path, language]) => [language, path] as const),
    ...Object.entries(extensions).map(([extension, language]) => [language, `probe.${extension}`] as const),
  ]);
  const name = `Probe${crypto.randomUUID().slice(0, 8)}`;
  const outlines = await outlinesOf(
    root,
    [...samples.values()].map((path) => ({ path, text: `class ${name} {}\n` })),
  );
  const failed = outlines
    .filter((outline) => outline?.skipped)
    .map((outline) => `${outline?.language} (${outline?.skipped})`);
  const hint = "Clear the state and try again; line ranges can be read and written without a parser";
  if (failed.length > 0) return { status: "fail", detail: `cannot parse ${failed.join(", ")}`, hint };
  if (!outlines.some((outline) => outline?.definitions[0]?.name === name))
    return { status: "fail", detail: "the rules found no definition in a sample", hint };
  return {
    status: "ok",
    detail: `parsed ${counted(samples.size, "language")}: ${[...samples.keys()].sort(compareText).join(", ")}`,
  };
}

/** Which way trees leave the parser. Both give the same answers, so the slow one is only a warning. */
async function trees(): Promise<Finding> {
  const routes = await routesOf(Object.keys(languageIndex().graph).filter((name) => language(name).grammar));
  if (routes.size === 0) return { status: "warn", detail: "none, as no parser runs" };
  const names = [...routes.keys()].sort(compareText);
  const parts = [...Map.groupBy(names, (name) => routes.get(name)?.apiBecause)].map(([reason, some]) => {
    const which =
      reason === undefined || some.length === names.length ? counted(some.length, "language") : some.join(", ");
    return reason === undefined
      ? `copied from memory for ${which}`
      : `read through the addon's API for ${which} (${reason})`;
  });
  const detail = parts.join("; ");
  return [...routes.values()].some(({ apiBecause }) => apiBecause !== undefined)
    ? { status: "warn", detail, hint: "The answers are the same, but parsing is several times slower" }
    : { status: "ok", detail };
}

function state({ root }: Context): Finding {
  const writable = writableState();
  const hint = "Set KERF_CACHE_DIR to a writable directory";
  if (writable === undefined)
    return { status: "warn", detail: "nowhere is writable, so reads give no tags to edit by", hint };
  const probe = join(writable, `probe.${process.pid}`);
  writeStateFile(probe, "A folder can allow writing, and the disk still be full.");
  removeStateFile(probe);
  const places = [...new Set([writable, ...readableStates()])];
  const sizes = places.map((place) => `${place} (${Math.ceil(bytesUnder(place) / 2 ** 20)} MB)`);
  const precious = [root, userScope()?.base ?? root];
  const isShared = places.some((place) => precious.some((path) => isWithin(realLocation(place), path)));
  if (isShared)
    return { status: "warn", detail: `${writable} is shared with your own files`, hint: `${hint} of its own` };
  return {
    status: "ok",
    detail: sizes.join("; also read from "),
    hint: `Clearing it loses only tags and undo: rm -rf ${places.map(shellQuote).join(" ")}`,
  };
}

function git({ root }: Context): Finding {
  const done = runGit(root, ["version"]);
  if (done?.status === 0) return { status: "ok", detail: done.stdout.toString().trim() };
  return { status: "warn", detail: "git does not run here, so diff and commit-message will not", hint: "Install git" };
}

async function config({ root, confined }: Context): Promise<Finding> {
  const found = await readUserConfig(root);
  if (found.state === "read" && confined)
    return { status: "ok", detail: "not checked, since it lies outside the root" };
  if (found.state === "read") {
    const names = [...parseWorkers(found.path, found.text).keys()];
    return { status: "ok", detail: `${found.path}, with workers: ${names.join(", ") || "none"}` };
  }
  return found.state === "missing"
    ? { status: "ok", detail: `none; workers can be named in ${found.path}` }
    : { status: "warn", detail: `${found.path} lies inside the project, so it is not read` };
}

function path(): Finding {
  const found = Bun.which("kerf");
  if (found === null)
    return {
      status: "warn",
      detail: "kerf is not on the PATH, where harnesses look",
      hint: `Link ${process.execPath} there`,
    };
  const names = [...SHORT_NAMES.keys()];
  const others = ["kerf", ...names].filter((name) => realLocation(Bun.which(name) ?? found) !== realLocation(found));
  const short = names.filter((name) => Bun.which(name) !== null && !others.includes(name));
  const taken = others.map((name) => `; ${name} is another program (${Bun.which(name)})`).join("");
  return { status: "ok", detail: `${found}; short names: ${short.join(", ") || "none"}${taken}` };
}

function harnesses({ root }: Context): Finding {
  const installed = [projectScope(root), userScope()].flatMap((scope) =>
    scope ? installedHarnesses(scope).map((name) => `${name} (${scope.user ? "user" : "project"})`) : [],
  );
  return installed.length > 0
    ? { status: "ok", detail: installed.join(", ") }
    : { status: "ok", detail: "none set up by kerf init", hint: `Set one up with: kerf init ${HARNESSES.join("|")}` };
}

/** Does now what the commands that need it would do as they go. */
async function warm({ root }: Context): Promise<Finding> {
  const { fillCatalogs } = await import("../host/fs/tree.ts");
  if (writableState() === undefined) return { status: "warn", detail: "nowhere is writable, so nothing is kept" };
  return { status: "ok", detail: `${counted(fillCatalogs(root), "file")} catalogued` };
}

const CHECKS = { root, parser, trees, state, git, config, path, harnesses };

async function attempt(check: (context: Context) => Finding | Promise<Finding>, context: Context): Promise<Finding> {
  try {
    return await check(context);
  } catch (error) {
    const { message, extras } = asKerfError(error);
    return { status: "fail", detail: message, hint: extras.hint };
  }
}

export const command = defineCommand({
  help: `Parses a sample with every grammar, writes to the state directory, and checks git, the config and the PATH.
Run it from a harness's shell to see what its sandbox allows. The exit status is 2 if a check fails.`,
  arguments: { warm: toggle("Also catalogue every file now, so that the first questions need not") },
  examples: ["kerf doctor", "kerf doctor --warm"],
  output: () =>
    v.object({
      schema_version: schemaVersion,
      version: v.string(),
      platform: v.string(),
      state_directory: v.nullable(v.string()),
      checks: v.array(
        v.object({ name: v.string(), status: v.picklist(STATUSES), detail: v.string(), hint: v.optional(v.string()) }),
      ),
    }),
  async run(input, context) {
    const checks: (Finding & { name: string })[] = [];
    for (const [name, check] of Object.entries({ ...CHECKS, ...(input.warm && { warm }) }))
      checks.push({ name, ...(await attempt(check, context)) });
    return {
      schema_version: SCHEMA_VERSION,
      version: VERSION,
      platform: `${process.platform}-${process.arch}`,
      state_directory: writableState() ?? null,
      checks,
    } as const;
  },
  render({ version, platform, checks }) {
    const lines = checks.flatMap(({ name, status, detail, hint }) => [
      `${status.padEnd(4)} ${name}: ${detail}`,
      ...(hint ? [`     ${hint}`] : []),
    ]);
    return [`kerf ${version} on ${platform}`, ...lines, ""].join("\n");
  },
  status: ({ checks }) => (checks.some(({ status }) => status === "fail") ? 2 : 0),
});
