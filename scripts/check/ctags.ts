/** Compares outlines with the functions, methods and types that Universal Ctags finds. */
import type { Reading } from "../../src/features/read/reading.ts";
import type { Copy } from "./copy.ts";

const KINDS = new Set(
  "function func generator method singletonMethod methodSpec class struct union enum interface trait object protocol annotation typedef typealias talias type".split(
    " ",
  ),
);
/** Kinds that mean a function or a type in some languages only. */
const OWN_KINDS: Readonly<Record<string, string[]>> = {
  Python: ["member"],
  Ruby: ["module"],
  Elixir: ["module", "macro", "guard"],
  TypeScript: ["alias"],
};
/** Ctags takes GoogleTest's macros for functions of that name, where kerf names the test. */
const TEST_MACRO = /^(?:TYPED_)?TEST(?:_[FP])?$/;

interface Tag {
  name: string;
  path: string;
  line: number;
  kind: string;
  language: string;
  extras?: string;
}

/** The two tools qualify, space and quote names differently. */
function plain(name: string): string {
  return (name.split(/::|[.:](?=[\w"])/).at(-1) ?? name).replace(/^"?operator\b|[\s`"']/g, "");
}

export function recall(copy: Copy, outlines: readonly Reading[]): { total: number; misses: string[] } {
  const byPath = new Map(outlines.map(({ path, definitions = [] }) => [path, definitions]));
  const words = ["ctags", "--output-format=json", "--fields=+nlKE", "--sort=no", "-G", "-f", "-", "-L", "-"];
  const tags = copy
    .output(words, [...byPath.keys()].join("\n"))
    .split("\n")
    .flatMap((line) => (line ? [JSON.parse(line) as Tag] : []))
    .filter(({ language }) => !/^(?:JSON|S?CSS|HTML)$/.test(language)) // Their objects and classes are no types.
    .filter(({ kind, language }) => KINDS.has(kind) || OWN_KINDS[language]?.includes(kind))
    .filter(({ name, language }) => !(language === "C++" && TEST_MACRO.test(name)))
    .filter(({ name, extras }) => !extras?.includes("anonymous") && !/^(__anon|anonymous|<lambda>)/i.test(name));
  const isFound = ({ path, line, name }: Tag): boolean =>
    (byPath.get(path) ?? []).some(
      ({ symbol, start_line, end_line }) =>
        start_line <= line && line <= end_line && plain(symbol.replace(/~\d+$/, "")) === plain(name),
    );
  const misses = tags
    .filter((tag) => !isFound(tag))
    .map(({ path, line, kind, name }) => `${path}:${line} ${kind} ${name}`);
  return { total: tags.length, misses };
}
