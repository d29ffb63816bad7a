/**
 * The prefixes and guards that a router has from everything above it.
 *
 * A router is known by the call that makes it, whatever names it goes under. It is below the router that it was made
 * from, each one that it is mounted on, and, if it is a parameter, each argument that fills it.
 */
import { directoriesAbove, directoryOf } from "../languages/modules/system.ts";
import { indexIn, isImport, lastName, unpackAs, withoutName, type Expr } from "../model/expr.ts";
import type { Call, Placed } from "../model/facts.ts";
import type { PathPart, RouteFact } from "../model/frameworks.ts";
import type { RoutePlace } from "../model/graph.ts";
import { isCallable } from "../model/outline.ts";
import { isUnderPrefix, joinRoute } from "../model/routes.ts";
import { denotationOfValue } from "../resolve/denotation.ts";
import { wholeExport } from "../resolve/modules.ts";
import { bindingOf, bodyOf, nodeOf, scopeOf, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { targetsOf } from "../resolve/targets.ts";
import { optionsOf, placeAt, type Value } from "../resolve/values.ts";
import { hyphenated } from "../text/words.ts";
import type { EdgeIndex } from "./edge-index.ts";
import type { FrameworkFiles } from "./framework-files.ts";
import type { Leads } from "./leads.ts";
import type { Loader } from "./loader.ts";

interface Router {
  /** What makes two routers one. */
  identity: Call | Binding | ParsedFile;
  file: ParsedFile;
  at: number;
  fact?: RouteFact;
  parameter?: Binding;
}

/** One way from the application down to a fact. */
export interface Chain {
  path: string;
  /** The lines that give the path, outermost first. */
  places: RoutePlace[];
  guards: RoutePlace[];
}

/** Something that is registered on a router, with the path that lies below it. */
interface Registered {
  on: Expr | undefined;
  file: ParsedFile;
  at: number;
}

const MAX_DEPTH = 12;
const MAX_CHAINS = 16;

export function routeFacts(file: ParsedFile, ...kinds: RouteFact["is"][]): RouteFact[] {
  return (file.facts.routes ?? []).filter(({ is, files }) => kinds.includes(is) && file.pathIsIn(files));
}

function placesOf({ lines }: RouteFact, file: ParsedFile): RoutePlace[] {
  return lines.map(([start, end]) => ({ file: file.path, start, end }));
}

/** What a function with a written type returns is not among the facts, so that is taken to be the first router that it fills. */
function resultsOf(binding: Binding): Placed[] {
  const body = bodyOf(binding);
  if (!body || body.returns) return body?.returns ?? [];
  const first = binding.file.facts.routes?.find(
    ({ at, on }) => typeof on === "string" && body.start < at && at < body.end,
  );
  return first?.on ? [{ expr: first.on, at: first.at }] : [];
}

export class Routers {
  readonly #resolver: Resolver;
  readonly #loader: Loader;
  readonly #leads: Leads;
  readonly #edges: EdgeIndex;
  readonly #files: FrameworkFiles;

  constructor(resolver: Resolver, loader: Loader, leads: Leads, edges: EdgeIndex, files: FrameworkFiles) {
    this.#resolver = resolver;
    this.#loader = loader;
    this.#leads = leads;
    this.#edges = edges;
    this.#files = files;
  }

  /** A convention holds in the folder of the file that states it, and below. */
  #hasSlugs(file: ParsedFile): boolean {
    const folders = this.#files.kept(file.language, "slugs", () =>
      this.#files
        .stating("slugs", this.#files.paths, file)
        .flatMap((other) => (routeFacts(other, "slugs").length > 0 ? directoryOf(other.path) : [])),
    );
    return directoriesAbove(file.path).some((folder) => folders.includes(folder));
  }

  /** `unknown` gives the text for a part that is no constant. */
  textOf({ path, at, fromFile }: RouteFact, file: ParsedFile, unknown = (written: string) => `{${written}}`): string {
    const r = this.#resolver;
    const textOf = (part: PathPart): string => {
      if (typeof part === "string") return part;
      if ("token" in part) return this.#hasSlugs(file) ? hyphenated(part.token) : part.token;
      const { symbols } = denotationOfValue(r, r.reference(part.value, placeAt(file, at), "value"), "value");
      return symbols[0]?.text ?? unknown(part.written);
    };
    const own = path.map(textOf).join("");
    return fromFile === undefined ? own : joinRoute([file.path.replace(new RegExp(fromFile, "g"), ""), own]);
  }

  #ofCall(file: ParsedFile, index: number, depth: number): Router[] {
    const call = file.calls.get(index) as Call;
    const { at } = call;
    // The same object even after the file's calls have been shed and unpacked again.
    const identity = this.#files.kept(file, `call ${index}`, () => call);
    const byCall = this.#files.kept(file, "by call", () => Map.groupBy(file.facts.routes ?? [], (each) => each.call));
    const [fact] = byCall.get(index) ?? [];
    if (fact?.is === "router") return [{ identity, file, at, fact }];
    const returned = targetsOf(this.#resolver, call, file).targets.flatMap(({ binding, confidence }) =>
      (confidence === "uncertain" ? [] : resultsOf(binding)).flatMap((result) =>
        this.#routers(result.expr, binding.file, result.at, depth + 1),
      ),
    );
    if (returned.length > 0) return returned;
    // A router's methods give it back, so that calls can be chained.
    const chained = this.#routers(unpackAs(call.callee, "member")?.of, file, at, depth + 1);
    return chained.length > 0 ? chained : [{ identity, file, at }];
  }

  #ofBinding(binding: Binding, depth: number): Router[] {
    const { file, at, value, kind } = binding;
    const body = bodyOf(binding);
    // A function that is mounted is handed the router.
    const parameter = body ? file.membersOf(body.index).find(({ position }) => position === 0) : binding;
    if (parameter?.position !== undefined) return [{ identity: parameter, file, at: parameter.at, parameter }];
    if (body) return [];
    const found = this.#routers(value, file, at, depth + 1);
    return found.length > 0 || kind === "import" || isImport(value) ? found : [{ identity: binding, file, at }];
  }

  #ofValue(value: Value, depth: number): Router[] {
    return optionsOf(value).flatMap((option): Router[] => {
      if (option.is === "declared") return option.bindings.flatMap((binding) => this.#ofBinding(binding, depth));
      if (option.is !== "module") return [];
      const { file } = option;
      const [whole] = wholeExport(this.#resolver, file, "value") ? file.exported("=") : [];
      return whole ? this.#routers(whole.expr, file, whole.at, depth + 1) : [{ identity: file, file, at: 0 }];
    });
  }

  #routers(expr: Expr | undefined, file: ParsedFile, at: number, depth = 0): Router[] {
    if (!expr || depth > 4 * MAX_DEPTH) return [];
    return this.#files.kept(file, `routers ${at} ${JSON.stringify(expr)}`, () => {
      const index = indexIn(expr, "call");
      if (index !== undefined) return this.#ofCall(file, index, depth);
      const scope = file.scopes.get(indexIn(expr, "scope"));
      const parameter = scope && file.membersOf(scope.index).find(({ position }) => position === 0);
      if (parameter) return this.#ofBinding(parameter, depth);
      const member = unpackAs(expr, "member");
      const module = member && this.#resolver.value(member.of, placeAt(file, at));
      const [exported] = member && module?.is === "module" ? module.file.exported(member.name) : [];
      if (exported && module?.is === "module") return this.#routers(exported.expr, module.file, exported.at, depth + 1);
      return this.#ofValue(this.#resolver.reference(expr, placeAt(file, at), "value"), depth);
    });
  }

  #registeredOn({ on, file, at }: Registered): Router[] {
    return on === undefined ? [{ identity: file, file, at: 0 }] : this.#routers(on, file, at);
  }

  /** What fills a parameter: an argument at each call of its function, or the router that takes that function. */
  #arguments(parameter: Binding): Registered[] {
    const { file, position = 0 } = parameter;
    const scope = scopeOf(parameter);
    const named = scope && bindingOf(scope);
    const node = named && isCallable(named.kind) ? nodeOf(named) : undefined;
    const takers = routeFacts(file, "router").flatMap(({ call = -1, at }): Registered[] =>
      file.calls.get(call)?.args?.some((argument) => indexIn(argument, "scope") === scope?.index)
        ? [{ on: ["call", call], file, at }]
        : [],
    );
    const calls = (node ? this.#edges.incoming(node, file) : []).filter(
      ({ kind, confidence, source }) => kind === "calls" && confidence !== "uncertain" && !source.test,
    );
    const given = calls.flatMap(({ source, line, name }): Registered[] => {
      const other = this.#loader.file(source.file);
      const call = other?.calls.where("line", (each) => each === line).find(({ callee }) => lastName(callee) === name);
      const holder = scope?.receiver ? unpackAs(call?.callee, "member")?.of : undefined;
      const args = [...(holder === undefined ? [] : [holder]), ...(call?.args ?? [])];
      return other && call ? [{ on: withoutName(args[position]) ?? null, file: other, at: call.at }] : [];
    });
    return [...takers, ...given];
  }

  #mounts(router: Router): { fact: RouteFact; file: ParsedFile }[] {
    return this.#files.kept(router.identity, "mounts", () => {
      const { file: home, at, identity } = router;
      const around = home.nodeAt(at);
      const named = around.definition ? this.#files.holding(around.name) : [];
      const paths = [home.path, ...named, ...this.#leads.importers(home)];
      return this.#files.stating("mount", paths, home).flatMap((file) =>
        routeFacts(file, "mount", "guard")
          .filter(({ is, target, at: place }) => {
            if (file.nodeAt(place).test) return false;
            // A mount that names no router is the convention of its own file.
            if (target === undefined) return is === "mount" && identity === file;
            return this.#routers(target, file, place).some((each) => each.identity === identity);
          })
          .map((fact) => ({ fact, file })),
      );
    });
  }

  /** The guards on a router that stand before something is registered on it, and whose paths lead to that. */
  #guards(router: Router, { file, at }: Registered, below: string): RoutePlace[] {
    return [...new Set([router.file, file])].flatMap((other) =>
      routeFacts(other, "guard")
        .filter((guard) => guard.on !== undefined && (other !== file || guard.at < at))
        .filter((guard) => isUnderPrefix(below, this.textOf(guard, other)))
        .filter(({ on, at: place }) =>
          this.#routers(on, other, place).some((each) => each.identity === router.identity),
        )
        .flatMap((guard) => placesOf(guard, other)),
    );
  }

  #above(registered: Registered, below: Chain, trail: readonly unknown[]): Chain[] {
    const routers = this.#registeredOn(registered).filter(({ identity }) => !trail.includes(identity));
    if (routers.length === 0 || trail.length > MAX_DEPTH) return [below];
    const chains = routers.slice(0, MAX_CHAINS).flatMap((router) => {
      const { fact, file, parameter, identity } = router;
      const guarded = { ...below, guards: [...this.#guards(router, registered, below.path), ...below.guards] };
      const own = fact ? this.#under(fact, file, guarded) : guarded;
      const further = [...trail, identity];
      const ways = [
        ...(fact?.on === undefined ? [] : this.#above({ ...fact, on: fact.on, file }, own, further)),
        ...(parameter ? this.#arguments(parameter) : []).flatMap((given) => this.#above(given, own, further)),
        ...this.#mounts(router).flatMap((mount) => {
          const inner = mount.fact.overriding && mount.fact.path.length > 0 ? guarded : own;
          const chain = this.#under(mount.fact, mount.file, inner);
          return this.#above({ on: mount.fact.on, at: mount.fact.at, file: mount.file }, chain, further);
        }),
      ];
      return ways.length > 0 ? ways : [own];
    });
    return [...new Map(chains.toReversed().map((chain) => [chain.path, chain])).values()]
      .reverse()
      .slice(0, MAX_CHAINS);
  }

  #under(fact: RouteFact, file: ParsedFile, below: Chain): Chain {
    const path = [this.textOf(fact, file), below.path].filter(Boolean);
    return {
      ...below,
      path: path.length > 0 ? joinRoute(path) : "",
      places: [...placesOf(fact, file), ...below.places],
    };
  }

  /** An endpoint is reached along several where a router is mounted more than once. */
  chainsOf(endpoint: RouteFact, file: ParsedFile): Chain[] {
    const own = this.#under(endpoint, file, { path: "", places: [], guards: [] });
    return this.#above({ on: endpoint.on, file, at: endpoint.at }, own, []);
  }
}
