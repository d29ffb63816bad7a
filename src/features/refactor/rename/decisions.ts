/** What the user says of the possible uses, and the refusal that asks for it. */
import { ShownLines, taggedLines } from "../../../edit/shown-lines.ts";
import type { Graph } from "../../../graph/graph.ts";
import { expandAddresses, locateAddress, type Located } from "../../../host/fs/addresses.ts";
import type { Workspace } from "../../../host/fs/workspace.ts";
import { KerfError } from "../../../model/errors.ts";
import { VIAS, type Reference } from "../../../model/graph.ts";
import { counted } from "../../../text/strings.ts";
import type { RenameRequest } from "../../write/operations.ts";
import { someOf } from "../scope.ts";
import type { IsTaken, RenamePlaces } from "./places.ts";
import { invalidRename, type RenameTarget } from "./target.ts";

const ALL = "all";
const MAX_LISTED = 40;

export interface Decisions {
  /** The user has said what becomes of the possible uses. */
  given: boolean;
  isTaken: IsTaken;
  /** Throws if a place of `--also` holds nothing that changes. */
  check(places: RenamePlaces): void;
}

function holds({ path, selector }: Located, { file, line, column, name }: Reference): boolean {
  if (file !== path || selector?.kind !== "lines") return file === path;
  const { range, column: wanted = column } = selector;
  return range.start <= line && line <= range.end && column <= wanted && wanted < column + name.length;
}

/** `a.ts#3,7,b.ts#9` names two files. */
function placesOf(workspace: Workspace, typed: readonly string[]): { address: string; place: Located }[] {
  const each = typed.flatMap((text) => text.split(/(?<=#[\d:,-]*\d),(?=[^,#]+#)/));
  return expandAddresses(workspace, each).map((address) => {
    const place = locateAddress(workspace, address);
    if (place.selector?.kind !== "symbol") return { address, place };
    throw invalidRename(`${JSON.stringify(address)} is not a place`, "--also takes FILE#LINE,…, FILE or all");
  });
}

export function decisionsOf(workspace: Workspace, { also, sureOnly, text }: RenameRequest): Decisions {
  if (sureOnly && also.length > 0)
    throw invalidRename("--also and --sure-only contradict each other", "--also leaves the uses that it does not name");
  const named = placesOf(
    workspace,
    also.filter((each) => each !== ALL),
  );
  return {
    given: sureOnly || also.length > 0,
    isTaken: (reference) =>
      reference.role === "mention" ? text : also.includes(ALL) || named.some(({ place }) => holds(place, reference)),
    check({ renamed }) {
      const idle = named.find(({ place }) => !renamed.some(({ reference }) => holds(place, reference)));
      if (idle) throw invalidRename(`no possible use stands at ${idle.address}`, "Leave out --also to see them");
    },
  };
}

/** Lists the likeliest first. The columns tell two uses on one line apart from a sure one there. */
export function undecided(
  workspace: Workspace,
  graph: Graph,
  { title }: RenameTarget,
  { possible, renamed }: RenamePlaces,
  doubts: readonly string[],
): KerfError {
  const ranked = possible.toSorted((a, b) => VIAS.indexOf(a.via ?? "name") - VIAS.indexOf(b.via ?? "name"));
  const shown = new ShownLines(workspace, graph.bytes);
  const listed = ranked
    .slice(0, MAX_LISTED)
    .map(({ file, line, column, via }) => ({ ...shown.excerpt({ file, line, column }), column, via }));
  shown.remember(listed);
  const rest = ranked.slice(MAX_LISTED);
  const more = `… ${rest.length} more in ${someOf([...new Set(rest.map(({ file }) => file))])}; kerf refs lists them`;
  const details = { sure_count: renamed.length, possible_count: possible.length, possible: listed, doubts };
  if (possible.length === 0) {
    const [first = "", ...others] = doubts;
    return new KerfError("undecided_uses", first, {
      hint: "To go on, repeat with --sure-only",
      lines: others,
      details,
    });
  }
  const message = `${title} has ${counted(possible.length, "possible use")}, beside ${counted(renamed.length, "sure place")}`;
  return new KerfError("undecided_uses", message, {
    hint: "Repeat with --also all, with --also FILE#LINE,… for some, or with --sure-only for none",
    lines: [...taggedLines(listed), ...(rest.length > 0 ? [more] : []), ...doubts],
    details,
  });
}

/** In a file that does not parse, not even a sure answer can be trusted. */
export function unparsed({ from }: RenameTarget, { gaps }: RenamePlaces): KerfError | undefined {
  const broken = gaps.filter(({ kind }) => kind === "syntax_error");
  const [first] = broken;
  if (!first) return undefined;
  const message = `${someOf(broken.map(({ file }) => file))} ${broken.length > 1 ? "hold" : "holds"} "${from}" but cannot be parsed`;
  return new KerfError("syntax_error", message, {
    hint: "Mend that first. If the code is valid, repeat with --also all or --sure-only",
    lines: broken.slice(0, 3).map((gap) => gap.message),
    details: { files: broken.map(({ file }) => file) },
  });
}
