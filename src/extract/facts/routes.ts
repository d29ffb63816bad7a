/** Reads routes and the requests of tests. A group is known by where it stands, so its prefix is added here. */
import { indexIn, type Expr } from "../../model/expr.ts";
import { innermost } from "../../model/facts.ts";
import { isChosen, type PathPart, type RouteFact } from "../../model/frameworks.ts";
import { parseTypeText } from "../../model/type-text.ts";
import { unquoted, type Match } from "../rules/rule.ts";
import { rangeKey, type SyntaxNode } from "../syntax/syntax.ts";
import type { Extraction } from "./bindings.ts";

const METHODS = /get|post|put|patch|delete|head|options/gi;
const LIST = /^(?:[[{(]|%[iw]|array\()/;
/** Its items are text without quotes. */
const WORD_LIST = /^%[iw]/;
/** `${a}`, `#{a}`, `{$a}` and `$a`; after `f"` or `$"`, also `{a}`. */
const INTERPOLATED = /[$#]\{([^{}]*)\}|\{(\$[^{}]*)\}|(\$\w+(?:->\w+)*)/;
const FORMATTED = /\{([^{}]*)\}/;
const MAX_ALTERNATIVES = 16;

function itemsOf(node: SyntaxNode): SyntaxNode[] {
  const [only] = node.named;
  const isWrapper = only && node.named.length === 1 && rangeKey(only) === rangeKey(node);
  return isWrapper || LIST.test(node.text) ? node.named.flatMap(itemsOf) : [node];
}

function partsOf(extraction: Extraction, node: SyntaxNode): PathPart[] {
  const { text, children } = node;
  const [left, operator, right] = children;
  const isSum = children.length === 3 && (operator?.text === "+" || (operator?.text === "." && /["']/.test(text)));
  if (isSum && left && right) return [...partsOf(extraction, left), ...partsOf(extraction, right)];
  const inner = unquoted(text.replace(/^[$@]+(?=")/, ""));
  if (/^:\w+$/.test(text)) return [text.slice(1)];
  if (!/["'`]$/.test(text)) return [{ value: extraction.expressions.read(node, "value"), written: text.slice(0, 40) }];
  const isFormatted = /^(?:r?f|\$)/i.test(text);
  const pieces = inner.split(isFormatted ? FORMATTED : text.startsWith("'") ? /(?!)/ : INTERPOLATED);
  const groups = isFormatted ? 1 : 3;
  return pieces.flatMap((piece: string | undefined, index): PathPart[] => {
    if (!piece) return [];
    return index % (groups + 1) === 0 ? [piece] : [{ value: parseTypeText(piece) ?? null, written: piece }];
  });
}

function extentOf(match: Match): SyntaxNode {
  return match.one("EXTENT") ?? match.whole;
}

/** One rule's match, inside the groups around it. */
class RouteMatch {
  readonly match: Match;
  /** Outermost first. */
  readonly groups: readonly RouteMatch[];
  /** In a loop over a table that is written out: what each of the loop's variables stands for this time. */
  readonly row: ReadonlyMap<string | undefined, SyntaxNode | undefined>;

  constructor(match: Match, groups: readonly RouteMatch[], row?: SyntaxNode) {
    this.row = new Map(
      row && [
        [match.text("ROW_KEY"), row.named[0]],
        [match.text("ROW_VALUE"), match.declares("ROW_KEY") ? row.named.at(-1) : row],
      ],
    );
    this.match = match;
    this.groups = groups;
  }

  /** A slot's text, without the colon of a symbol. */
  own(slot: string): string | undefined {
    const cell = this.row.get(this.match.one(slot)?.text ?? "");
    if (cell)
      return unquoted(cell.text.replace(/^:/, "")).match(this.match.rule.spec.metadata.cut?.[slot] ?? /.*/)?.[0];
    return this.match.text(slot)?.replace(/^:(?=\w+$)/, "");
  }

  /** A slot that the rule leaves empty is that of the nearest group. The `MODULE`s of all of them add up. */
  inherited(slot: string): string | undefined {
    const all = [...this.groups, this].flatMap((each) => each.own(slot) || []);
    return slot === "MODULE" ? all.join("/") : all.at(-1);
  }

  holds({ start, end }: SyntaxNode): boolean {
    const body = this.match.one("BODY") ?? extentOf(this.match);
    return body.start <= start && end <= body.end;
  }
}

/** Each path that a match gives. A list gives several. */
function pathsOf(extraction: Extraction, { match, row }: RouteMatch): PathPart[][] {
  const constant = match.constant("PATH");
  if (constant !== undefined) return [constant ? [constant] : []];
  const paths = match.all("PATH").flatMap(itemsOf);
  const inRow = (part: PathPart): PathPart[] => {
    const cell = typeof part !== "string" && "written" in part ? row.get(part.written) : undefined;
    if (!cell) return [part];
    return WORD_LIST.test(cell.parent?.text ?? "") ? [cell.text] : partsOf(extraction, cell);
  };
  return paths.length > 0 ? paths.map((node) => partsOf(extraction, node).flatMap(inRow)) : [[]];
}

function joined(outer: readonly PathPart[], inner: readonly PathPart[]): PathPart[] {
  return outer.length > 0 && inner.length > 0 ? [...outer, "/", ...inner] : [...outer, ...inner];
}

/**
 * The paths with the prefixes of the groups, and `[name]` in them filled from the slot of that name. A member of a
 * `SHALLOW` resource is known by its own key, so the resources around it add nothing.
 */
function fullPathsOf(extraction: Extraction, route: RouteMatch, { suffix }: Action): PathPart[][] {
  const isShallow = (each: RouteMatch): boolean => each.inherited("SHALLOW") === "true";
  let isKeyed = isShallow(route) && suffix?.startsWith(":") === true;
  let paths = pathsOf(extraction, route);
  let under = route.own("UNDER");
  let inner = route;
  for (const group of route.groups.toReversed()) {
    const root = new RegExp(inner.match.constant("ROOT") ?? "(?!)");
    const nested = group.match.constant("NESTED");
    if (nested !== undefined && isKeyed) continue;
    const key = nested === undefined ? undefined : under ? group.match.constant(under.toUpperCase()) : nested;
    paths = paths.flatMap((path) => {
      const [first] = path;
      const isAbsolute = typeof first === "string" && root.test(first);
      if (isAbsolute || (group.match.has("optional") && path.length > 0)) return [path];
      return pathsOf(extraction, group).map((prefix) => joined(joined(prefix, key ? [key] : []), path));
    });
    isKeyed ||= Boolean(key) && isShallow(group);
    under = group.own("UNDER") ?? (nested === undefined ? under : undefined);
    if (group.match.declares("ROOT")) inner = group;
  }
  const filled = (part: string): PathPart[] =>
    part
      .replace(/^~(?=\/)/, "")
      .split(/(\[\w+\])/)
      .filter(Boolean)
      .map((piece) => {
        const token = /^\[\w+\]$/.test(piece) ? route.inherited(piece.slice(1, -1).toUpperCase()) : undefined;
        return token === undefined ? piece : { token };
      });
  return paths
    .slice(0, MAX_ALTERNATIVES)
    .map((path) => path.flatMap((part) => (typeof part === "string" ? filled(part) : [part])));
}

function linesOf({ lines }: Extraction, { match }: RouteMatch): [number, number] {
  const whole = match.rule.kind === "group" ? match.whole : extentOf(match);
  return [lines.lineAt((match.one("FIRST") ?? whole).start), lines.lineAt(match.one("BODY")?.start ?? whole.end)];
}

interface Action {
  name?: string;
  method?: string;
  suffix?: string;
}

function choiceOf(match: Match): Pick<RouteFact, "only" | "except"> {
  const [only, except] = ["ONLY", "EXCEPT"].map((slot) => match.text(slot)?.split(/\W+/));
  return { only, except };
}

/** `ACTIONS` lists the endpoints of a resource as `show GET /:id, …`, of which `ONLY` and `EXCEPT` choose. */
function actionsOf({ match }: RouteMatch): Action[] {
  const table = match.constant("ACTIONS");
  if (table === undefined) {
    const methods = new Set(match.text("METHOD")?.toUpperCase().match(METHODS));
    return methods.size > 0 ? [...methods].map((method) => ({ method })) : [{}];
  }
  const choice = choiceOf(match);
  return table.split(",").flatMap((row) => {
    const [name = "", method, suffix] = row.trim().split(/\s+/);
    return isChosen(choice, name) ? [{ name, method, suffix }] : [];
  });
}

function targetOf(
  extraction: Extraction,
  route: RouteMatch,
  { name }: Action,
): Pick<RouteFact, "target" | "implied" | "definition"> {
  const { expressions, facts } = extraction;
  const { match } = route;
  const slot = match.rule.kind !== "endpoint" && match.declares("ROUTER") ? "ROUTER" : "HANDLER";
  if (!match.declares(slot) && match.rule.kind !== "endpoint") return {};
  if (!match.declares(slot)) return { definition: innermost(facts.outline.definitions, match.node.start) };
  const text = match.constant(slot, (other) => (other === "ACTION" && name) || route.inherited(other));
  if (text !== undefined) return { target: parseTypeText(text.replace(/\.{2,}/g, ".")) ?? null, implied: true };
  const node = match.one(slot);
  const target: Expr = expressions.passed(node);
  const use = node && match.rule.kind === "endpoint" ? expressions.uses.get(node.start) : undefined;
  if (use) use.entry ??= match.rule.spec.files ?? true;
  return { target };
}

function factsOf(extraction: Extraction, route: RouteMatch): RouteFact[] {
  const { expressions } = extraction;
  const { match } = route;
  const common = {
    is: (match.rule.kind || "request") as RouteFact["is"],
    at: match.node.start,
    lines: [...route.groups, route].map((each) => linesOf(extraction, each)),
    fromFile: match.constant("FROM_FILE"),
    on: expressions.slot(match, "ON", "value"),
    call: indexIn(expressions.known.get(rangeKey(match.whole)), "call"),
    overriding: match.has("overriding") || undefined,
    files: match.rule.spec.files,
    ...(match.rule.kind === "guard" && choiceOf(match)),
  };
  return actionsOf(route).flatMap((action) =>
    fullPathsOf(extraction, route, action).map((path) => {
      // A pattern may start with its method, as Go's `"GET /users"` does.
      const [first, ...rest] = path;
      const [, method, start] = (typeof first === "string" && /^([A-Z]+) +(.*)$/.exec(first)) || [];
      return {
        ...common,
        ...targetOf(extraction, route, action),
        method: method ?? action.method,
        path: joined(start === undefined ? path : [start, ...rest], action.suffix ? [action.suffix] : []),
      };
    }),
  );
}

/** `entries` are the nodes that another rule has taken for entrypoints, which an `optional` endpoint must be among. */
export function readRoutes(
  extraction: Extraction,
  matches: readonly Match[],
  requests: readonly Match[],
  entries: ReadonlySet<SyntaxNode>,
): void {
  const { facts } = extraction;
  const isGroup = (match: Match): boolean => match.rule.kind === "group" || match.declares("NESTED");
  const startOf = (match: Match): number => extentOf(match).start;
  const sorted = matches.toSorted(
    (a, b) => startOf(a) - startOf(b) || Number(isGroup(b)) - Number(isGroup(a)) || a.node.end - b.node.end,
  );
  const routes: RouteFact[][] = [];
  let open: RouteMatch[] = [];
  for (const match of sorted) {
    open = open.filter((group) => extentOf(group.match).end > match.node.start);
    const groups = open.filter((group) => group.match.whole !== match.whole && group.holds(match.node));
    if (isGroup(match)) open.push(new RouteMatch(match, groups));
    if (match.rule.kind === "group" || (match.has("optional") && !entries.has(match.node))) continue;
    const isRow = ({ named }: SyntaxNode): boolean => !match.declares("ROW_KEY") || named.length === 2;
    const rows = match.one("ROWS")?.named.filter(isRow) ?? [undefined];
    for (const row of rows) routes.push(factsOf(extraction, new RouteMatch(match, groups, row)));
  }
  for (const match of requests) routes.push(factsOf(extraction, new RouteMatch(match, [])));
  if (routes.length > 0) facts.routes = routes.flat();
  for (const { is, definition = -1, files } of facts.routes ?? [])
    if (is === "endpoint" && definition >= 0) facts.marks.push({ definition, as: "entry", files });
}
