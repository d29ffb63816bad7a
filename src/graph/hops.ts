/**
 * The edges from code that sends a message, queues a job or looks in a table, to the handlers that then run.
 *
 * The two ends meet at a key, and each must hold the key's word. So either is found from the other by a search for that
 * word, and `#handlersOf` decides in both directions.
 */
import { directoriesAbove } from "../languages/modules/system.ts";
import { lastName } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { onChannel, type HopFact } from "../model/frameworks.ts";
import type { Edge, GraphNode, ResolvedEdge } from "../model/graph.ts";
import { calleeOf } from "../resolve/calls.ts";
import { denotationOfValue } from "../resolve/denotation.ts";
import { edgesOfUse } from "../resolve/edges.ts";
import { bindingOf, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { callerAt } from "../resolve/sites.ts";
import { symbolOf } from "../resolve/symbols.ts";
import { optionsOf, placeAt, type Value } from "../resolve/values.ts";
import { longestOf } from "../text/strings.ts";
import { wordsIn } from "../text/words.ts";
import type { FrameworkFiles } from "./framework-files.ts";

/** Some text, or the binding that stands for a type, a variable or a field. */
type Key = string | Binding;

/** A place that runs the handlers of some keys. */
interface Dispatch extends Pick<HopFact, "at" | "line" | "channel" | "nearest" | "beside"> {
  file: ParsedFile;
  /** The kind of handler that it runs. */
  runs: "handler" | "callee";
  keys(): readonly Key[];
}

const HOLDERS: ReadonlySet<string> = new Set(["variable", "field", "parameter"]);

function wordOf(key: Key): string {
  return typeof key === "string" ? longestOf(wordsIn(key)) : key.name;
}

export class Hops {
  readonly #resolver: Resolver;
  readonly #files: FrameworkFiles;

  constructor(resolver: Resolver, files: FrameworkFiles) {
    this.#resolver = resolver;
    this.#files = files;
  }

  #types(value: Value): Binding[] {
    return optionsOf(this.#resolver.force(value)).flatMap((option) => {
      const named =
        (option.is === "instance" || option.is === "type") && option.scope.kind === "type" && bindingOf(option.scope);
      return named ? [symbolOf(this.#resolver, named)] : [];
    });
  }

  #holders(value: Value): Binding[] {
    return denotationOfValue(this.#resolver, value, "value").symbols.filter(({ kind }) => HOLDERS.has(kind));
  }

  #keysOf(fact: HopFact, file: ParsedFile): readonly Key[] {
    const { key, at } = fact;
    if (typeof key === "string") return [key];
    return this.#files.kept(fact, "keys", () => {
      const value = this.#resolver.reference("holder" in key ? key.holder : key.typeOf, placeAt(file, at), "value");
      return "holder" in key ? this.#holders(value) : this.#types(value);
    });
  }

  /** Each entry of a table is asked about once for each of the table's functions. */
  #nodesOf(fact: HopFact, file: ParsedFile): GraphNode[] {
    const { definition, named } = fact;
    if (definition !== undefined) return [file.node(definition)];
    return this.#files.kept(fact, "nodes", () => this.#nodesNamedAt(named, file));
  }

  #nodesNamedAt(named: number | undefined, file: ParsedFile): GraphNode[] {
    const use = this.#files
      .kept(file, "uses", () => new Map(file.uses.all().map((each) => [each.at, each])))
      .get(named ?? -1);
    return use ? edgesOfUse(this.#resolver, use, file).flatMap(({ target }) => target ?? []) : [];
  }

  /** An ordinary call of a variable, a field or a parameter may run the `callee` of its type. */
  #ofCalls(file: ParsedFile): Dispatch[] {
    if (!this.#files.hasRules("callee", file)) return [];
    const holders = new Set(file.bindings.where("kind", (kind) => HOLDERS.has(kind)).map(({ name }) => name));
    const keysOf = (call: Call): Key[] => {
      const callee = calleeOf(this.#resolver, call, file);
      const isHeld =
        callee.is === "declared" && callee.bindings.some(({ kind }) => HOLDERS.has(kind) || kind === "import");
      // Where methods and variables are apart, a call that finds no method may still be of a variable.
      if (!isHeld && (callee.is === "declared" || !file.language.traits.functionValues)) return [];
      const value = isHeld ? callee : this.#resolver.reference(call.callee, placeAt(file, call.at), "value");
      const isInstance = optionsOf(this.#resolver.force(value)).every(({ is }) => is === "instance");
      return isInstance && this.#holders(value).length > 0 ? this.#types(value) : [];
    };
    return file.calls
      .all()
      .filter(
        ({ callee, constructs }) =>
          !constructs && (typeof callee !== "string" || holders.has(callee)) && lastName(callee),
      )
      .map((call) => ({
        at: call.at,
        line: call.line,
        file,
        runs: "callee",
        keys: () => keysOf(call),
      }));
  }

  #dispatchesIn(file: ParsedFile, runs: Dispatch["runs"]): Dispatch[] {
    if (runs === "callee") return this.#ofCalls(file);
    return (file.facts.hops ?? [])
      .filter(({ is }) => is === "dispatch")
      .map((fact) => ({ ...fact, file, runs, keys: () => this.#keysOf(fact, file) }));
  }

  /** The files to look in, a group at a time, until one has a handler. */
  #searched({ file, nearest, beside, runs }: Dispatch, key: Key): (readonly string[])[] {
    if (nearest !== undefined)
      return [
        [file.path],
        ...directoriesAbove(file.path).map((folder) => [folder === "" ? nearest : `${folder}/${nearest}`]),
      ];
    const isAtHome = typeof key !== "string" && (beside || runs === "callee");
    if (isAtHome) return [[key.file.path]];
    return [this.#files.holding(wordOf(key))];
  }

  #handlersOf(dispatch: Dispatch, key: Key): GraphNode[] {
    const { file, runs, channel, at } = dispatch;
    const isMet = (fact: HopFact, other: ParsedFile): boolean =>
      fact.is === runs && fact.channel === channel && this.#keysOf(fact, other).includes(key);
    for (const paths of this.#searched(dispatch, key)) {
      const found = this.#files
        .stating(onChannel(runs, channel), paths, file)
        .flatMap((other) =>
          (other.facts.hops ?? []).flatMap((fact) => (isMet(fact, other) ? this.#nodesOf(fact, other) : [])),
        )
        // A fixture that takes its own name means the one that it replaces.
        .filter((node) => dispatch.nearest === undefined || node !== callerAt(file, at));
      if (found.length > 0) return this.#files.holds(file, wordOf(key)) ? [...new Set(found)] : [];
    }
    return [];
  }

  /** What a variable or a field holds when it is called is never sure. */
  #edges(dispatch: Dispatch): ResolvedEdge[] {
    const { file, at, line } = dispatch;
    return dispatch.keys().flatMap((key) => {
      const handlers = this.#handlersOf(dispatch, key);
      const isSure = handlers.length === 1 && (typeof key === "string" || !HOLDERS.has(key.kind));
      const doubt = isSure
        ? ({ confidence: "inferred" } as const)
        : ({ confidence: "uncertain", via: "dispatch" } as const);
      return handlers.map((target) => ({
        source: callerAt(file, at),
        target,
        name: target.name,
        kind: "calls",
        line,
        ...doubt,
      }));
    });
  }

  /** `own` are the ordinary edges that end at the node, among which is each place that registers it. */
  incoming(node: GraphNode, home: ParsedFile, own: readonly Edge[]): ResolvedEdge[] {
    const referring = own.filter(({ kind }) => kind === "references");
    const mayBeIt = ({ definition, named }: HopFact, file: ParsedFile): boolean =>
      definition === undefined
        ? named !== undefined && referring.some(({ source }) => source === file.nodeAt(named))
        : file.node(definition) === node;
    const paths = new Set([home.path, ...referring.map(({ source }) => source.file)]);
    const files = [...paths].flatMap((path) => this.#resolver.project.file(path) ?? []);
    const dispatches = files.flatMap((file) =>
      (file.facts.hops ?? []).flatMap((fact) => {
        const { is, channel } = fact;
        if (is === "dispatch" || is === "call" || !mayBeIt(fact, file) || !this.#nodesOf(fact, file).includes(node))
          return [];
        return this.#keysOf(fact, file).flatMap((key) => {
          const holders = this.#files.holding(wordOf(key));
          const others =
            is === "callee"
              ? this.#files.parsed(holders, file)
              : this.#files.stating(onChannel("dispatch", channel), holders, file);
          return others.flatMap((other) =>
            this.#files
              .kept(other, `dispatches ${is}`, () => this.#dispatchesIn(other, is))
              .filter((each) => each.channel === channel && each.keys().includes(key)),
          );
        });
      }),
    );
    return [...new Set(dispatches)].flatMap((each) => this.#edges(each)).filter(({ target }) => target === node);
  }

  outgoing(file: ParsedFile, isSource: (node: GraphNode) => boolean): ResolvedEdge[] {
    return [...this.#dispatchesIn(file, "handler"), ...this.#dispatchesIn(file, "callee")]
      .filter(({ at }) => isSource(callerAt(file, at)))
      .flatMap((dispatch) => this.#edges(dispatch));
  }
}
