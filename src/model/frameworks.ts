/** What a file says to a framework: its routes, and the hops by which one piece of code has another run without naming it. */
import type { Expr } from "./expr.ts";

/**
 * Text; a value that only the graph can tell, with the words that stand for it where it cannot; or the name of a class
 * or a method, which a convention may respell.
 */
export type PathPart = string | { value: Expr; written: string } | { token: string };

/**
 * An `endpoint` answers requests. A `router` is a call that makes something to register endpoints on, a `mount` puts
 * one router under another, and a `guard` runs before handlers. A `group` gives a prefix to what is written inside it.
 * `slugs` is the convention that tokens are written in kebab case.
 */
export const ROUTE_KINDS = ["endpoint", "group", "router", "mount", "guard", "slugs"] as const;

/** Groups are folded into the facts that they hold, so none is stored. */
export interface RouteFact {
  is: Exclude<(typeof ROUTE_KINDS)[number], "group"> | "request";
  at: number;
  /** The first and last line that state it, after those that open each group around it. */
  lines: [start: number, end: number][];
  /** In capitals. Absent for any method. */
  method?: string;
  path: PathPart[];
  /** A pattern for what is taken out of the file's path to leave the route's. */
  fromFile?: string;
  /** The router that it is registered on. Absent, that is the file. */
  on?: Expr;
  /** An endpoint's handler, or the router that is mounted. */
  target?: Expr;
  /** The target is put together by a convention, and is written nowhere. */
  implied?: true;
  /** Without a target: the definition around it, as an index among the outline's. */
  definition?: number;
  /** The call that it is, as an index among the file's. */
  call?: number;
  /** A mount whose path takes the place of the router's own. */
  overriding?: true;
  /** For a guard of a class: the only handlers that it runs before, and those that it spares. */
  only?: string[];
  except?: string[];
  /** It holds only if the file's path matches one of these globs. */
  files?: string[];
}

export function isChosen({ only, except }: Pick<RouteFact, "only" | "except">, action: string): boolean {
  return (only?.includes(action) ?? true) && !except?.includes(action);
}

/**
 * A `dispatch` runs each `handler` of its channel and key. A `callee` is run by an ordinary call of its key. A `call`
 * runs what its holder holds, as `action.run()` does in Java.
 */
export const HOP_KINDS = ["handler", "dispatch", "callee", "call"] as const;

export interface HopFact {
  is: (typeof HOP_KINDS)[number];
  at: number;
  line: number;
  channel?: string;
  /** Some text, the type of a value, or a variable or field. */
  key: string | { typeOf: Expr } | { holder: Expr };
  /** What runs: the definition with this index, or what the name at this offset means. */
  definition?: number;
  named?: number;
  /** In place of those two, for a `callee` with a holder: the value that is put into it. */
  stored?: Expr;
  /** A dispatch looks in its own file, and then in the nearest file of this name in a folder above. */
  nearest?: string;
  /** A dispatch looks only in the file that declares its key. */
  beside?: true;
}

export function holderOf({ key }: HopFact): Expr {
  return typeof key !== "string" && "holder" in key ? key.holder : null;
}

/** The rules of one kind on one channel. Only a channel's first word is the same in every match. */
export function onChannel(kind: string, channel: string | undefined): string {
  return channel === undefined ? kind : `${kind} ${channel.split(" ")[0]}`;
}
