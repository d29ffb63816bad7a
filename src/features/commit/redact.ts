/** The form of a staged change that a worker may see. */
import type { ChangedFile } from "../../analysis/changed-file.ts";
import { blobIds, treeOfBlobs } from "../../host/git/objects.ts";
import { formatPath } from "../../model/address.ts";
import { Redactor } from "../../text/redaction.ts";
import { isSecretFile } from "../../text/secrets.ts";
import { decodeText } from "../../text/decoding.ts";
import type { Analysis } from "../diff/analysis.ts";
import type { FileChange } from "../diff/files.ts";

export interface RedactedChange {
  /** A file of credentials has only its name and counts here. */
  analysis: Analysis;
  /** What was taken out, as phrases. */
  hidden: string[];
  /** Knows the secrets of every text that a report or a subject is cut from. */
  redactor: Redactor;
}

function holdsSecrets({ path, oldPath = path, kind }: FileChange): boolean {
  return kind === "text" && (isSecretFile(path) || isSecretFile(oldPath));
}

export function redactChange(analysis: Analysis, subjects: readonly string[]): RedactedChange {
  const withheld = new Set<ChangedFile>(analysis.files.filter(holdsSecrets));
  const files = analysis.files.map((file) =>
    withheld.has(file)
      ? { ...file, before: undefined, after: undefined, hunks: [], notes: [...file.notes, "content hidden"] }
      : file,
  );
  const definitions = analysis.definitions.filter(
    ({ before, after }) => ![before, after].some((item) => item && withheld.has(item.file)),
  );
  const sites = analysis.sites.filter(({ file }) => !isSecretFile(file));
  const callers = [...new Set(sites.map(({ file }) => file))];
  const { root } = analysis.comparison;
  const callerBytes = callers.length > 0 ? treeOfBlobs(root, blobIds(root)).read(callers) : [];
  return {
    analysis: { ...analysis, files, definitions, sites },
    hidden: [...withheld].map(({ path }) => `the content of ${formatPath(path)}`),
    redactor: new Redactor([
      ...files.flatMap(({ before, after }) => [before?.text ?? "", after?.text ?? ""]),
      ...callerBytes.map((bytes) => (bytes && decodeText(bytes)?.text) ?? ""),
      ...subjects,
    ]),
  };
}
