/** What a planner is given and what it gives back. A planner changes nothing: it refuses by throwing. */
import type { TextEdit } from "../../text/text-edits.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import type { DraftTree } from "./draft.ts";

export interface Planning {
  /** For locating the paths that the user typed. */
  workspace: Workspace;
  /** Read files through this alone, as in `openGraph(draft.tree())`. */
  draft: Pick<DraftTree, "tree" | "text" | "has">;
}

/** A line that a reader would want to look at. */
export interface LineToCheck {
  path: string;
  at: number;
  /** A heading for the lines of its kind, as `left unchanged`. Without one it is a sample of what changed. */
  reason?: string;
}

/** Paths and offsets mean the files as the planner found them, before any of its moves. */
export interface Refactoring {
  edits: Map<string, TextEdit[]>;
  moves?: { from: string; to: string }[];
  /** `like` is a file whose line endings the new one takes. */
  created?: { path: string; text: string; like?: string }[];
  /** The line of counts: `rewrote 12 matches in 3 files`. */
  summary: string;
  checks?: LineToCheck[];
  /** What it could not look into, or has left undone, a sentence each. */
  notes?: string[];
  /** The program means what it meant, so there are no syntax errors or broken callers to look for. */
  keepsMeaning?: boolean;
}
