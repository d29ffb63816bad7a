/**
 * Turns accepted proposals into input for `kerf write`.
 *
 * They go under the packet's own tag, so whatever has changed since is merged
 * or refused there. Without one, the file is tagged as it is now, and the edits
 * are moved to where their lines have gone.
 */
import * as v from "valibot";
import { NO_TAGS_NOTE, saveSnapshot } from "../../edit/snapshots.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { HIDDEN_KEY } from "../../text/redaction.ts";
import type { Packet } from "../slice/packet.ts";
import { addressOf, rangeOf, sliceHolding } from "../slice/places.ts";
import { liveFiles } from "./drift.ts";
import type { Reply } from "./reply.ts";

export interface ProposedEdits {
  path: string;
  tag: string;
  ops: { op: "replace"; start: number; end: number; content: string }[];
}

export function editsSchema(): v.GenericSchema<ProposedEdits[]> {
  const op = v.object({ op: v.literal("replace"), start: v.number(), end: v.number(), content: v.string() });
  return v.array(v.object({ path: v.string(), tag: v.string(), ops: v.array(op) }));
}

/** The reply has been accepted for this packet. */
export function editsOf(root: string, packet: Packet, reply: Reply): ProposedEdits[] {
  const blind = reply.proposed_edits.find(({ replacement }) => replacement.includes(HIDDEN_KEY));
  if (blind) {
    throw new KerfError(
      "invalid_edit",
      `the proposal for ${addressOf(blind)} would write ${HIDDEN_KEY} in place of a key`,
      {
        hint: "Make that edit yourself, with kerf read and kerf write",
      },
    );
  }
  const live = liveFiles(root);
  return [...Map.groupBy(reply.proposed_edits, ({ file }) => file)].map(([path, proposals]) => {
    const file = live(path);
    const changed = (): KerfError =>
      new KerfError("stale_source", `${formatPath(path)} changed during the check`, { hint: "Run the command again" });
    if (!file) throw changed();
    const slices = packet.slices.filter((slice) => slice.file === path);
    const sentTag = slices[0]?.tag;
    const keptTag = slices.every((slice) => slice.tag === sentTag && file.hasSnapshot(slice)) ? sentTag : undefined;
    const ops = proposals.map((proposal) => {
      const slice = sliceHolding(packet, proposal);
      const range = keptTag ? rangeOf(proposal) : slice && file.locate(slice, rangeOf(proposal));
      if (!range) throw changed();
      return { op: "replace" as const, ...range, content: proposal.replacement };
    });
    const tag = keptTag ?? saveSnapshot(root, path, file.bytes, ops);
    if (tag === null) throw new KerfError("io_error", `edits need a tag, and there are ${NO_TAGS_NOTE}`);
    return { path, tag, ops };
  });
}
