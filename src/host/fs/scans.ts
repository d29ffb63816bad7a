/** Passes over many files, which use every core when there is enough to do. */
import { checksum } from "../../text/hash.ts";
import { ProgressBar } from "../process/progress.ts";
import { DIGESTS, type DigestKind, type HashedDigest } from "./digests.ts";
import { peekFile } from "./files.ts";
import { regexMatcher } from "./regex-matcher.ts";
import { stampsOf } from "./stamps.ts";
import {
  joinFindings,
  literalMatcher,
  searchFiles,
  type Findings,
  type FoundFile,
  type TextQuery,
} from "./text-search.ts";

export interface FileScan<Setting, Result> {
  /** By which another thread knows it. */
  name: string;
  /** So many files take about a millisecond. */
  batchFiles: number;
  /** The setting and the result must be such as can be sent between threads. */
  run(root: string, paths: readonly string[], setting: Setting): Result;
}

export const STAMP_SCAN: FileScan<undefined, Float64Array> = { name: "stamps", batchFiles: 512, run: stampsOf };

/** A file that cannot be read has no digest. Without a kind, a digest is only its hash. */
export const DIGEST_SCAN: FileScan<DigestKind | undefined, (HashedDigest | undefined)[]> = {
  name: "digests",
  // More than usual, so that in a small tree no thread is started on the core that a parser needs.
  batchFiles: 128,
  run: (root, paths, kind) =>
    paths.map((path) => {
      const bytes = peekFile(root, path);
      return bytes && { ...(kind && DIGESTS[kind](bytes)), hash: checksum(path, bytes) };
    }),
};

/** A common word has millions of hits, of which an answer shows a few hundred. */
const KEPT_HITS = { least: 256, perFile: 8 };

const TEXT_SCAN: FileScan<TextQuery, Findings> = {
  name: "text",
  batchFiles: 128,
  run: (root, paths, query) =>
    searchFiles(root, paths, literalMatcher(query), { keptHits: KEPT_HITS.least + KEPT_HITS.perFile * paths.length }),
};

export const REGEX_SCAN: FileScan<TextQuery & { deadline: number }, Findings> = {
  name: "regex",
  batchFiles: 32,
  run: (root, paths, query) => searchFiles(root, paths, regexMatcher(query), { deadline: query.deadline }),
};

interface ScanJob {
  name: string;
  root: string;
  setting: unknown;
}

/** A thread takes about five milliseconds to start. */
const MIN_SHARED_BATCHES = 8;

function threads(): typeof import("../process/threads.ts") {
  return require("../process/threads.ts");
}

/** `others` are the scans that features define. */
export function serveScans(others: readonly FileScan<never, unknown>[]): void {
  const scans = [STAMP_SCAN, DIGEST_SCAN, TEXT_SCAN, REGEX_SCAN, ...others];
  threads().serveThread(({ name, root, setting }: ScanJob, batch) =>
    scans.find((scan) => scan.name === name)?.run(root, batch.split("\0"), setting as never),
  );
}

/** Starts a scan. The function that is returned completes it, and gives a result for each run of the paths, in order. */
export function startScan<Setting, Result>(
  scan: FileScan<Setting, Result>,
  root: string,
  paths: readonly string[],
  setting: Setting,
): () => Result[] {
  const { name, batchFiles: size } = scan;
  if (paths.length < size * MIN_SHARED_BATCHES) return () => [scan.run(root, paths, setting)];
  const batches = Array.from({ length: Math.ceil(paths.length / size) }, (_, index) =>
    paths.slice(index * size, (index + 1) * size).join("\0"),
  );
  const complete = threads().shareOut<ScanJob, Result>({ name, root, setting }, batches);
  return () => {
    using progress = new ProgressBar("reading", paths.length);
    return complete((batch, index) => {
      progress.show(index * size);
      return scan.run(root, batch.split("\0"), setting);
    });
  };
}

export function scanForText(root: string, paths: readonly string[], query: TextQuery): Findings {
  const findings = joinFindings(startScan(TEXT_SCAN, root, paths, query)());
  const readAgain = ({ path, count }: FoundFile): FoundFile => ({
    path,
    count,
    get hits() {
      return searchFiles(root, [path], literalMatcher(query)).files[0]?.hits ?? [];
    },
  });
  return { ...findings, files: findings.files.map((file) => (file.hits.length > 0 ? file : readAgain(file))) };
}
