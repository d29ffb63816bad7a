/**
 * Installs a harness's pieces, or takes them out.
 *
 * Every file's new content is worked out before the first is written, so one
 * broken file changes nothing. Harnesses share some files, and those stay until
 * the last of them is removed.
 */
import { relative, resolve } from "node:path";
import { missingFolders, removeEmptyFolders } from "../../host/fs/entries.ts";
import { ANYWHERE, changeFiles, type SettingsChange } from "../../host/fs/settings-files.ts";
import { exists, isWithin, realLocation } from "../../host/fs/workspace.ts";
import { draftBytes, openDraft, realPath, type Draft } from "./draft.ts";
import type { Piece, PieceFile } from "./piece.ts";
import { parseReceipt, receiptBytes, receiptPath, type Receipt } from "./receipt.ts";
import { EXTRAS, TARGETS, type Extra, type Harness, type InstallScope } from "./targets.ts";

export const ACTIONS = ["create", "update", "delete", "keep"] as const;

export interface FileReport {
  path: string;
  action: (typeof ACTIONS)[number];
  /** What kerf has in it. */
  holds: string[];
  /** What was left as it is, and why. */
  notes: string[];
}

export interface InstallPlan {
  files: FileReport[];
  apply(): void;
}

interface OpenDraft {
  draft: Draft;
  holds: Set<string>;
  notes: Set<string>;
}

interface Installation {
  scope: InstallScope;
  receiptFile: Draft;
  receipt: Receipt;
  entries: Map<string, OpenDraft>;
  /** kerf is installed but the receipt is lost, so whatever is exactly as kerf writes it is taken to be kerf's. */
  unrecorded: boolean;
}

function openInstallation(scope: InstallScope): Installation {
  const receiptFile = openDraft(scope, realPath(scope, receiptPath(scope)));
  const { before, shown } = receiptFile;
  const receipt = before ? parseReceipt(before, shown) : { harnesses: [], folders: [], empty: [], settings: {} };
  return { scope, receiptFile, receipt, entries: new Map(), unrecorded: false };
}

export function installedHarnesses(scope: InstallScope): Harness[] {
  return openInstallation(scope).receipt.harnesses;
}

function chosenPath(scope: InstallScope, piece: Piece): string {
  return realPath(scope, piece.existing?.find(exists) ?? piece.path);
}

function edit(installation: Installation, path: string, piece: Piece, direction: "add" | "remove"): void {
  const entry = installation.entries.get(path) ?? {
    draft: openDraft(installation.scope, path),
    holds: new Set(),
    notes: new Set(),
  };
  const { draft } = entry;
  const parts = (installation.receipt.settings[relative(installation.scope.base, path)] ??= []);
  const file: PieceFile = {
    shown: draft.shown,
    eol: /\r?\n/.exec(draft.text)?.[0] ?? "\n",
    made: (part) => parts.includes(part) || parts.push(part),
    wasMade: (part) => installation.unrecorded || parts.includes(part),
    forget: (part) => parts.includes(part) && parts.splice(parts.indexOf(part), 1),
    leave: (reason) => entry.notes.add(reason),
  };
  const text = piece[direction](draft.text, file);
  if (direction === "add" || text !== draft.text) entry.holds.add(piece.what);
  draft.text = text;
  installation.entries.set(path, entry);
}

function changeOf(installation: Installation, draft: Draft): SettingsChange {
  const { path, before } = draft;
  const bytes = draftBytes(draft);
  const emptied =
    bytes.length === 0 &&
    before?.length !== 0 &&
    !installation.receipt.empty.includes(relative(installation.scope.base, path));
  return { path, before, after: emptied ? undefined : bytes };
}

function actionOf({ before, after }: SettingsChange): FileReport["action"] {
  if (Bun.deepEquals(before, after)) return "keep";
  return before === undefined ? "create" : after === undefined ? "delete" : "update";
}

/** A folder goes when `init` made it, a deleted file lay in it, and nothing else does. */
function pruneFolders(installation: Installation, changes: readonly SettingsChange[]): void {
  const deleted = changes.filter(({ after }) => after === undefined).map(({ path }) => path);
  const above = (path: string): string[] => {
    const parent = resolve(path, "..");
    return parent !== installation.scope.base && isWithin(installation.scope.base, parent)
      ? [parent, ...above(parent)]
      : [];
  };
  const made = installation.unrecorded
    ? deleted.flatMap(above)
    : installation.receipt.folders.map((name) => resolve(installation.scope.base, name));
  removeEmptyFolders(
    ANYWHERE,
    made.filter((folder) => deleted.some((path) => isWithin(folder, path))),
  );
}

function finish(installation: Installation): InstallPlan {
  const { receiptFile, receipt } = installation;
  const record = { path: receiptFile.path, before: receiptFile.before, after: receiptBytes(receipt) };
  const rows = [
    ...[...installation.entries.values()].map((entry) => ({ ...entry, change: changeOf(installation, entry.draft) })),
    {
      draft: receiptFile,
      holds: record.before || record.after ? ["what --remove takes back"] : [],
      notes: [],
      change: record,
    },
  ];
  const changes = rows.map(({ change }) => change).filter((change) => actionOf(change) !== "keep");
  return {
    files: rows
      .map(({ draft, holds, notes, change }) => ({
        path: draft.shown,
        action: actionOf(change),
        holds: [...holds],
        notes: [...notes],
      }))
      .filter(({ holds, notes }) => holds.length + notes.length > 0),
    apply() {
      changeFiles(changes);
      pruneFolders(installation, changes);
    },
  };
}

/** Since the install, a file that the harness prefers may have appeared. */
function placesOf(scope: InstallScope, piece: Piece): string[] {
  return [piece.path, ...(piece.existing ?? [])]
    .filter((place) => exists(place) && (scope.user || isWithin(scope.base, realLocation(place))))
    .map((place) => realPath(scope, place));
}

function isInstalled(scope: InstallScope, piece: Piece | undefined): boolean {
  if (!piece) return false;
  const trial = openInstallation(scope);
  for (const path of placesOf(scope, piece)) edit(trial, path, piece, "remove");
  return trial.entries.values().some(({ holds }) => holds.size > 0);
}

/** An extra that an earlier `init` added is brought up to date without being asked for. */
export function planInstall(harness: Harness, scope: InstallScope, asked: readonly Extra[]): InstallPlan {
  const installation = openInstallation(scope);
  const { receipt } = installation;
  const setup = TARGETS[harness](scope);
  const isUpgrade = receipt.harnesses.includes(harness);
  const extras = EXTRAS.filter((extra) => asked.includes(extra) || (isUpgrade && isInstalled(scope, setup[extra][0])));
  for (const piece of [...setup.pieces, ...extras.flatMap((extra) => setup[extra])])
    edit(installation, chosenPath(scope, piece), piece, "add");
  const drafts = [installation.receiptFile, ...[...installation.entries.values()].map(({ draft }) => draft)];
  const joined = (known: readonly string[], paths: readonly string[]): string[] => [
    ...new Set([...known, ...paths.map((path) => relative(scope.base, path))]),
  ];
  receipt.harnesses = [...new Set([...receipt.harnesses, harness])];
  receipt.folders = joined(
    receipt.folders,
    drafts.flatMap(({ path }) => missingFolders(ANYWHERE, path)),
  );
  receipt.empty = joined(
    receipt.empty,
    drafts.filter(({ before }) => before?.length === 0).map(({ path }) => path),
  );
  return finish(installation);
}

function removal(harness: Harness, installation: Installation): InstallPlan {
  const { scope } = installation;
  const others = installation.receipt.harnesses.filter((other) => other !== harness);
  installation.receipt.harnesses = others;
  const usersOf = (path: string): Harness[] =>
    others.filter((other) => TARGETS[other](scope).pieces.some((piece) => chosenPath(scope, piece) === path));
  const setup = TARGETS[harness](scope);
  for (const piece of [...setup.pieces, ...EXTRAS.flatMap((extra) => setup[extra])].toReversed()) {
    for (const path of placesOf(scope, piece)) {
      const users = usersOf(path).join(" and ");
      const shared: Piece["remove"] = (text, file) => {
        if (piece.remove(text, file) !== text) file.leave(`still used by ${users}`);
        return text;
      };
      edit(installation, path, users ? { ...piece, remove: shared } : piece, "remove");
    }
  }
  return finish(installation);
}

export function planRemoval(harness: Harness, scope: InstallScope): InstallPlan {
  const installation = openInstallation(scope);
  const plan = removal(harness, installation);
  const unrecorded = !installation.receiptFile.before && plan.files.some(({ action }) => action !== "keep");
  return unrecorded ? removal(harness, { ...openInstallation(scope), unrecorded }) : plan;
}
