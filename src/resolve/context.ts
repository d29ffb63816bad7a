/**
 * What the parts of the resolver share.
 *
 * Names, members and calls are defined in terms of each other. Each part reaches
 * the others through this interface, so that imports still run one way.
 */
import type { Expr } from "../model/facts.ts";
import type { Memo } from "./memo.ts";
import type { Body, Unit } from "./unit.ts";
import type { Place, Value } from "./values.ts";

/** What a name is wanted as, which decides between namesakes. */
export type Want = "type" | "call" | "value";

/** `top`: at the top of a file or a namespace. `extension`: as the type that a block adds members to.
 * `receiver`: as an extension function. */
export type Position = "top" | "member" | "extension" | "receiver";

/** The project's files. An answer may be partial while files are still to be parsed; the memo is then told. */
export interface Project {
  unit(path: string): Unit | undefined;
  /** The files of this one's language family that declare a name, sorted; with `directory`, only those directly in it. */
  declaring(name: string, position: Position, from: Unit, directory?: string): readonly Unit[];
  /** The files of this one's language family that lie directly in a directory, tests aside. */
  unitsIn(directory: string, from: Unit): readonly Unit[];
  /** The files of this one's language family whose text holds these words. */
  holding(words: string, from: Unit): readonly Unit[];
}

export interface Resolver {
  readonly project: Project;
  readonly memo: Memo;
  /** What an expression means, with a name or a member left as its bindings. */
  reference(expr: Expr | undefined, place: Place, want: Want): Value;
  /** Follows bindings to their value. */
  force(value: Value): Value;
  value(expr: Expr | undefined, place: Place): Value;
  /** A value of the type that an expression names. */
  type(expr: Expr | undefined, place: Place): Value;
  /** What `self` is in a function that has a receiver apart from the type around it. */
  receiverOf(body: Body): Value | undefined;
}
