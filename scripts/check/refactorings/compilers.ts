/** The programs that judge a refactoring. Each gives its complaints without their places, which a move changes. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Copy } from "../copy.ts";

/** The project, and a folder for what the compiler writes. */
type Place = Pick<Copy, "root" | "directory">;

export interface Compiler {
  /** Of the files that steps may choose. */
  extensions: string[];
  /** A file's name must be that of its class. */
  namedAfterClass?: true;
  complaints(copy: Place): string[];
}

/** A failure that prints nothing which `complaint` knows is one complaint itself, so that it cannot pass for success. */
function judged(copy: Place, words: string[], complaint: RegExp, variables: Record<string, string> = {}): string[] {
  const done = Bun.spawnSync(words, { cwd: copy.root, env: { ...process.env, ...variables } });
  const output = `${done.stdout}${done.stderr}`;
  const found = [...output.matchAll(complaint)].map(([line, message = line]) => message);
  return done.exitCode === 0 || found.length > 0 ? found : [`${words[0]} failed: ${output.slice(-2000)}`];
}

function filesWith(copy: Place, glob: string): string[] {
  return [...new Bun.Glob(glob).scanSync(copy.root)].sort();
}

function python(copy: Place, runner: string[], complaint: RegExp): string[] {
  const variables = { PYTHONPATH: `${copy.root}:${join(copy.root, "src")}`, PYTHONDONTWRITEBYTECODE: "1" };
  return judged(copy, ["python3", "-m", ...runner], complaint, variables);
}

export const COMPILERS: Readonly<Record<string, Compiler>> = {
  tsc: {
    extensions: ["ts", "tsx"],
    complaints: (copy) => judged(copy, ["tsc", "--noEmit", "--pretty", "false"], /\berror (TS\d+: .*)/g),
  },
  go: {
    extensions: ["go"],
    complaints: (copy) =>
      judged(copy, ["go", "vet", "./..."], /\.go:\d+:\d+: (.*)/g, { GOTOOLCHAIN: "local", GOPROXY: "off" }),
  },
  javac: {
    extensions: ["java"],
    namedAfterClass: true,
    complaints: (copy) =>
      judged(
        copy,
        ["javac", "-d", join(copy.directory, "classes"), ...filesWith(copy, "**/*.java")],
        /\b(?:error|warning): (.*)/g,
      ),
  },
  cargo: {
    extensions: ["rs"],
    complaints: (copy) =>
      judged(copy, ["cargo", "check", "--offline", "--all-targets", "--message-format=short"], /\.rs:\d+:\d+: (.*)/g, {
        CARGO_TARGET_DIR: join(copy.directory, "target"),
      }),
  },
  cc: {
    extensions: ["c", "h", "cc", "cpp"],
    complaints: (copy) => {
      const searched = existsSync(join(copy.root, "include")) ? ["-Iinclude"] : [];
      return judged(
        copy,
        ["cc", "-fsyntax-only", ...searched, ...filesWith(copy, "**/*.{c,cc,cpp}")],
        /\berror: (.*)/g,
      );
    },
  },
  dotnet: {
    extensions: ["cs"],
    complaints: (copy) =>
      judged(
        copy,
        ["dotnet", "build", "--disable-build-servers", "--artifacts-path", join(copy.directory, "artifacts")],
        /\berror (CS\d+: .*?)(?: \[.*\])?$/gm,
        { DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" },
      ),
  },
  php: {
    extensions: ["php"],
    namedAfterClass: true,
    complaints: (copy) => judged(copy, ["php", "test.php"], /\b(?:Fatal error|Warning): (.*)/g),
  },
  pytest: {
    extensions: ["py"],
    complaints: (copy) =>
      python(
        copy,
        ["pytest", "-q", "-p", "no:cacheprovider", "--continue-on-collection-errors"],
        /^(?:FAILED|ERROR) (\S+)/gm,
      ),
  },
  unittest: { extensions: ["py"], complaints: (copy) => python(copy, ["unittest"], /^(?:FAIL|ERROR): (.*)/gm) },
};
