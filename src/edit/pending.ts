/** The look for unfinished writes. Every command makes it, so it is kept apart from the code that finishes them. */
import { join } from "node:path";
import { listStateFiles } from "../host/state/state-files.ts";
import { readableStates } from "../host/state/state.ts";

/** The journals of writes, under any root, that are running or were killed. */
export function pendingJournals(): string[] {
  return readableStates().flatMap((state) =>
    listStateFiles(join(state, "pending")).map((name) => join(state, "pending", name)),
  );
}
