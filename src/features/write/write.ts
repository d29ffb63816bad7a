/**
 * One write, from its input to its plans being on the disk.
 *
 * Snapshots are loaded and parsed before the lock is taken. Under it, every
 * file is planned, and one failure refuses them all.
 */
import { exclusively } from "../../edit/recovery.ts";
import { loadSnapshot, taggedFilesEndingIn, wasTagged } from "../../edit/snapshots.ts";
import { allOrNothing, commit } from "../../edit/transaction.ts";
import { isOccupied, readEntry, removeEmptyFolders, writablePath, type Entry } from "../../host/fs/entries.ts";
import { isDirectory } from "../../host/fs/files.ts";
import { listFiles } from "../../host/fs/listing.ts";
import { isWithin, realLocation, type Workspace } from "../../host/fs/workspace.ts";
import { outlinesOf } from "../../index/outlines.ts";
import { directoriesAbove } from "../../languages/modules/system.ts";
import { formatPath, formatTagLine, parsePath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { Budget } from "../../text/budget.ts";
import { decodeText } from "../../text/decoding.ts";
import type { FileRequest } from "./content-plan.ts";
import { invalidEdit, type FileEdits, type RefactorRequest, type WriteInput } from "./operations.ts";
import { checkedChanges, fileExists, type FilePlan } from "./plan.ts";
import type { Refactored } from "./refactoring-report.ts";
import { Refusal, refuse, type FileFailure } from "./refusal.ts";
import type { Done } from "./report.ts";
import { review, strictReview } from "./review.ts";
import { needsOutline } from "./targets.ts";
import { namedLines, planWrite } from "./write-plan.ts";

export type Refactor = (
  requests: readonly RefactorRequest[],
  planEdits: () => Promise<FilePlan[]>,
) => Promise<Refactored>;

export interface WriteOptions {
  refactor: Refactor;
  dryRun: boolean;
  strict: boolean;
  force: boolean;
  budget: Budget;
}

type Loaded = FileRequest & { tag: string | undefined; shortPath?: string; failure?: KerfError };

function load(root: string, request: Loaded): Loaded {
  const { place, tag, operations } = request;
  if (tag === undefined) return request;
  if (operations.some(({ kind }) => kind === "create")) {
    const failure = isOccupied(root, place.entry)
      ? fileExists(place.shown, "To change it, use replace under the tag below", namedLines(operations))
      : invalidEdit(
          "a new file takes no tag",
          `Write "@@ [${formatPath(place.shown)}]"; quote a name that ends like a tag`,
        );
    return { ...request, failure };
  }
  try {
    return { ...request, snapshot: loadSnapshot(root, place.shown, tag) };
  } catch (error) {
    if (!(error instanceof KerfError)) throw error;
    const hint = "Check the current lines below, and redo the edits with their tag";
    const refusal = new Refusal(error.code, error.message, { ...error.extras, hint, show: namedLines(operations) });
    return { ...request, failure: isOccupied(root, place.content) ? refusal : error };
  }
}

/**
 * The file that a header means. The end of its path will do, since the tag tells it from others that end so. A path that
 * exists or was itself given the tag is never taken for another.
 */
function pathMeant(root: string, { path, tag, operations }: FileEdits): string {
  if (tag === undefined || operations.some(({ kind }) => kind === "create")) return path;
  const { shown, entry } = writablePath(root, path);
  if (wasTagged(root, shown, tag)) return path;
  const recorded = taggedFilesEndingIn(root, path, tag);
  // A snapshot that 0.1.0 stored is not recorded under its file's name.
  const found =
    recorded.length > 0
      ? recorded
      : listFiles(root).files.filter((file) => file.endsWith(`/${path}`) && wasTagged(root, file, tag));
  if (found.length === 0) return path;
  if (found.length === 1 && !isOccupied(root, entry)) return found[0] as string;
  throw new KerfError("unknown_tag", `${formatPath(path)} may mean several files`, {
    hint: `Give the whole path. Tag ${tag} was given to:`,
    lines: found.map((file) => formatTagLine(file, tag)),
    details: { path, tag, candidates: found },
  });
}

/** Without its `@@ `, a header would be content, and the operations below it would go to the file above. */
function refuseBareHeader(root: string, { operations }: FileEdits): void {
  for (const operation of operations.slice(0, -1)) {
    const text = "body" in operation ? operation.body : "new" in operation ? operation.new : "";
    const line = text.trimEnd().split("\n").at(-1) ?? "";
    const [, path, tag = ""] = /^\[(.+)#([0-9a-f]{4,})\]$/.exec(line) ?? [];
    if (path === undefined) continue;
    if (wasTagged(root, parsePath(path), tag) || taggedFilesEndingIn(root, parsePath(path), tag).length > 0)
      throw invalidEdit(`${line} stands as content, just above an operation`, `Write "@@ ${line}", or add --force`);
  }
}

/** Sections that name one file under one tag are one request. */
async function requestsOf(root: string, files: readonly FileEdits[], force: boolean): Promise<Loaded[]> {
  const grouped = new Map<string, Loaded>();
  for (const file of files) {
    const { tag, operations } = file;
    if (!force) refuseBareHeader(root, file);
    const path = pathMeant(root, file);
    const place = writablePath(root, path);
    const actsOnEntry = operations.some(({ kind }) => kind === "move" || kind === "delete-file");
    const key = JSON.stringify([actsOnEntry ? place.entry : place.content, tag]);
    const earlier = grouped.get(key);
    if (earlier) for (const operation of operations) earlier.operations.push(operation);
    else
      grouped.set(key, {
        place,
        tag,
        operations: [...operations],
        shortPath: path === file.path ? undefined : file.path,
      });
  }
  const byShortPath = Map.groupBy(grouped.values(), ({ shortPath }) => shortPath);
  for (const request of grouped.values())
    if (byShortPath.get(request.shortPath)?.length !== 1) request.shortPath = undefined;
  const requests = [...grouped.values()].map((request) => load(root, request));
  const symbolic = requests.filter(({ snapshot, operations }) => snapshot && operations.some(needsOutline));
  const texts = symbolic.map(({ place, snapshot }) => ({
    path: place.shown,
    text: (snapshot && decodeText(snapshot.bytes)?.text) ?? "",
  }));
  const outlines = texts.length > 0 ? await outlinesOf(root, texts) : [];
  for (const [index, request] of symbolic.entries()) request.outline = outlines[index];
  return requests;
}

async function planAll(
  root: string,
  requests: readonly Loaded[],
  { force, budget }: WriteOptions,
): Promise<FilePlan[]> {
  const failures: FileFailure[] = [];
  const plans: FilePlan[] = [];
  for (const request of requests) {
    const { place, snapshot, tag } = request;
    let current: Entry | undefined;
    try {
      if (tag === undefined && isOccupied(root, place.content) && isDirectory(root, place.content))
        throw fileExists(place.shown, "It is a directory; choose another path");
      current = readEntry(root, place.content);
      if (request.failure) throw request.failure;
      plans.push({ ...(await planWrite(root, request, current, force)), shortPath: request.shortPath });
    } catch (error) {
      if (!(error instanceof KerfError)) throw error;
      failures.push({ error, path: place.shown, current: current?.bytes, base: snapshot });
    }
  }
  const [first, ...rest] = failures;
  if (first) throw refuse(root, [first, ...rest], budget);
  return plans;
}

/** The folders that a refactoring has moved files out of, and those above them. The caller's own has to stay. */
function foldersLeft({ root, cwd }: Workspace, plans: readonly FilePlan[]): string[] {
  const folders = plans.flatMap(({ unnamed, from }) => (unnamed && from ? directoriesAbove(from).slice(0, -1) : []));
  return [...new Set(folders)].filter((folder) => !isWithin(`${root}/${folder}`, realLocation(cwd)));
}

export async function write(
  workspace: Workspace,
  input: () => Promise<WriteInput>,
  options: WriteOptions,
): Promise<Done> {
  const { root } = workspace;
  const { early, ...done } = await allOrNothing(async () => {
    const { files, refactorings } = await input();
    const requests = await requestsOf(root, files, options.force);
    return exclusively(workspace, async () => {
      const planEdits = (): Promise<FilePlan[]> => planAll(root, requests, options);
      const refactored = refactorings.length > 0 ? await options.refactor(refactorings, planEdits) : undefined;
      const plans = refactored?.plans ?? (await planEdits());
      const changes = checkedChanges(root, plans);
      const early = options.strict ? await strictReview(root, plans, options.budget) : undefined;
      const id = options.dryRun || changes.length === 0 ? undefined : commit(workspace, changes);
      if (id !== undefined) removeEmptyFolders(root, foldersLeft(workspace, plans));
      return { id, plans, refactored, early };
    });
  });
  for (const plan of done.plans.filter(({ deletesDefinition }) => deletesDefinition)) {
    // The files are written, so a failure to find more to say is none of the write's. `review` reports it.
    plan.warnings.push(...(await (await import("./unused-imports.ts")).unusedImports(root, plan).catch(() => [])));
  }
  return { ...done, ...(await review(root, done.refactored?.keepsMeaning ? [] : done.plans, early)) };
}
