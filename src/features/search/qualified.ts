/** `Auth.verify` is how people name a method, but its declaration does not hold that text, so it is looked for apart. */
import { foundFile, literalMatcher, searchFiles, type Findings, type Hit } from "../../host/fs/text-search.ts";
import { outlinesOf } from "../../index/outlines.ts";
import { matchSymbol } from "../../model/symbols.ts";
import { compareText } from "../../text/strings.ts";
import { isName } from "../../text/words.ts";
import type { SearchedFiles } from "./narrow.ts";

/** The owner must be capitalised: every `self.x` and `os.path` would otherwise parse half of a project. */
const MEMBER = /^(?:[\p{L}\p{N}_$]+(?:\.|::))*(\p{Lu}[\p{L}\p{N}_$]*)(?:\.|::)([\p{L}_$][\p{L}\p{N}_$]*)$/u;

/** Adds the lines that declare the member which a query names, if it names one. */
export async function withDeclarations(searched: SearchedFiles, query: string, findings: Findings): Promise<Findings> {
  const [, owner, name] = (!isName(query) && MEMBER.exec(query)) || [];
  if (owner === undefined || name === undefined) return findings;
  const [owners, names] = [literalMatcher({ patterns: [owner] }), literalMatcher({ patterns: [name] })];
  const holders: { path: string; text: string; hits: Hit[] }[] = [];
  searchFiles(searched.root, searched.mayHold([[owner, name]]), {
    mayMatch: owners.mayMatch,
    hits(text, path) {
      if (text.includes(owner) && text.includes(name)) holders.push({ path, text, hits: names.hits(text, path) });
      return [];
    },
  });
  const outlines = await outlinesOf(searched.root, holders);
  const byPath = new Map(findings.files.map(({ path, hits }) => [path, hits]));
  for (const [index, { path, hits }] of holders.entries()) {
    for (const { declarationLine, headerEndLine } of matchSymbol(outlines[index]?.definitions ?? [], query)) {
      const hit = hits.find(({ line }) => line >= declarationLine && line <= headerEndLine);
      const others = (byPath.get(path) ?? []).filter(({ line }) => line !== hit?.line);
      if (hit)
        byPath.set(
          path,
          [...others, hit].sort((a, b) => a.line - b.line),
        );
    }
  }
  const files = [...byPath].map(([path, hits]) => foundFile(path, hits)).sort((a, b) => compareText(a.path, b.path));
  return { ...findings, files };
}
