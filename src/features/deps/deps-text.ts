/** The text that `kerf deps` prints. */
import { fileHeading } from "../../edit/shown-lines.ts";
import { withoutPath } from "../../model/address.ts";
import type { EdgeKind } from "../../model/graph.ts";
import { numberedLines } from "../../text/excerpts.ts";
import { shellQuote } from "../../text/shell.ts";
import { counted } from "../../text/strings.ts";
import { isShown, type DepsData, type Relation } from "./deps-data.ts";

const VERBS: Record<EdgeKind, Record<Relation["direction"], string>> = {
  calls: { outgoing: "calls", incoming: "called by" },
  references: { outgoing: "refers to", incoming: "referred to by" },
  contains: { outgoing: "contains", incoming: "contained in" },
  imports: { outgoing: "imports", incoming: "imported by" },
  inherits: { outgoing: "inherits", incoming: "inherited by" },
  implements: { outgoing: "implements", incoming: "implemented by" },
  overrides: { outgoing: "overrides", incoming: "overridden by" },
  type_uses: { outgoing: "uses types", incoming: "used as a type by" },
};

function share(shown: number, total: number): string {
  return shown < total ? `${shown} of ${total}` : `${total}`;
}

function heading({ direction, kind, binding, test, distance, count, sites }: Relation): string {
  const notes = [
    ...(direction === "incoming" || sites.length < count ? [share(sites.length, count)] : []),
    ...(binding === "sure" ? [] : [binding]),
    ...(distance > 1 ? [`depth ${distance}`] : []),
  ];
  return `${VERBS[kind][direction]}${test ? " tests" : ""}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}:`;
}

/** Past this many, the candidates of a guess are counted: their ids would cost more than all the sure lines. */
const MAX_CANDIDATES = 2;

function outgoingLines({ sites, distance, binding }: Relation): string[] {
  const targets = new Map<string, Set<string>>();
  for (const { name, target } of sites) targets.set(name, (targets.get(name) ?? new Set<string>()).add(target));
  const groups = Map.groupBy(sites, ({ source, target, name }) => {
    const count = binding === "uncertain" ? (targets.get(name)?.size ?? 1) : 1;
    const label = count > MAX_CANDIDATES ? `${name} (${count} candidates)` : target;
    return distance > 1 ? `${source} -> ${label}` : label;
  });
  return [...groups].map(([label, own]) => `${label} at ${[...new Set(own.map(({ line }) => line))].join(",")}`);
}

/** Under each file's tag, each caller and its lines. */
function incomingLines({ sites, distance }: Relation): string[] {
  return [...Map.groupBy(sites.filter(isShown), fileHeading)].flatMap(([tagLine, inFile]) => {
    const callers = Map.groupBy(inFile, ({ source, target, file }) => {
      const caller = withoutPath(source, file);
      return distance > 1 ? `${caller || "#"} -> ${target}` : caller;
    });
    // Lines at the top level come first, so that they stand under no caller's name.
    const ordered = [...callers].sort(([a], [b]) => Number(a !== "") - Number(b !== ""));
    return [tagLine, ...ordered.flatMap(([caller, own]) => [...(caller ? [caller] : []), ...numberedLines(own)])];
  });
}

function relationLines(relation: Relation): string[] {
  if (relation.binding === "external" || relation.binding === "unresolved") {
    const names = new Set(relation.sites.map(({ name }) => name));
    return [`${heading(relation)} ${[...names].join(", ")}`];
  }
  return [heading(relation), ...(relation.direction === "outgoing" ? outgoingLines : incomingLines)(relation)];
}

function reachLines(
  title: string,
  shown: readonly { id: string; uncertain: boolean; kind?: string }[],
  total: number,
): string[] {
  if (total === 0) return [];
  const lines = shown.map(({ id, uncertain }) => (uncertain ? `${id} (uncertain)` : id));
  if (lines.length === 0) return [`${title} that may reach it: ${total}`];
  const note = shown[0]?.kind === "export" ? ", public exports" : "";
  return [`${title} that reach it (${share(shown.length, total)}${note}):`, ...lines];
}

/** Guesses are only counted, and a public export that is listed as a caller is not listed again. */
function reachSections({ relations, tests, test_count, entrypoints, entrypoint_count, depth }: DepsData): string[] {
  const callers = new Set(
    relations.flatMap(({ direction, sites }) => (direction === "incoming" ? sites.map(({ source }) => source) : [])),
  );
  const isWorthListing = ({ uncertain }: { uncertain: boolean }): boolean => !uncertain || depth > 1;
  const further = entrypoints.filter(({ id, kind }) => kind !== "export" || !callers.has(id));
  return [
    ...reachLines("tests", tests.filter(isWorthListing), test_count),
    ...reachLines(
      "entrypoints",
      further.filter(isWorthListing),
      entrypoint_count - entrypoints.length + further.length,
    ),
  ];
}

export function renderDeps(data: DepsData): string {
  const role = data.entrypoint ? `, ${data.entrypoint === "export" ? "public export" : "entrypoint"}` : "";
  const listsCut =
    (data.depth === 1 && [...data.tests, ...data.entrypoints].some(({ uncertain }) => uncertain)) ||
    data.tests.length < data.test_count ||
    data.entrypoints.length < data.entrypoint_count ||
    data.relations.some(({ sites, count }) => sites.length < count);
  // A file's own syntax error hides no importer.
  const searched =
    (data.kind === "file" ? 0 : data.warnings.length) + data.files_not_analysed > 0 ? " in what was searched" : "";
  const unseen = data.unseen_caller === null ? "" : `, but ${data.unseen_caller}`;
  const deeper = `--depth ${data.depth + 1}`;
  const lines = [
    data.start_line === 0
      ? `# ${data.id}, from outside the project`
      : `# ${data.id} [${data.start_line}-${data.end_line}] ${data.kind}${role}`,
    ...(data.routes.length > 0 ? [`handles ${data.routes.join(", ")}`] : []),
    ...data.relations.flatMap(relationLines),
    ...(data.incoming_count > 0
      ? []
      : [data.kind === "file" ? `no file imports it${searched}` : `no uses${searched}${unseen}`]),
    ...reachSections(data),
    ...(data.unexplored_callers > 0
      ? [
          `the walk to tests and entrypoints stopped at ${counted(data.unexplored_callers, "caller")}; ${deeper} goes on`,
        ]
      : listsCut && data.omitted_count === 0
        ? [`${deeper} lists more`]
        : []),
    ...data.warnings.map((warning) => `warning: ${warning}`),
    ...(data.omitted_count > 0
      ? [`… ${data.omitted_count} more: kerf deps ${shellQuote(data.id)} with a larger --budget`]
      : []),
  ];
  return `${lines.join("\n")}\n`;
}
