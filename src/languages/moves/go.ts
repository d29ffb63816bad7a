/** Go: decides which package each file or definition joins. `go-relocation.ts` does the rest. */
import { formatPath } from "../../model/address.ts";
import { goModules } from "../modules/go.ts";
import { directoriesAbove, directoryOf, joinPath, nameOf, relativePath } from "../modules/system.ts";
import { goImports, importDeclaration, qualifiersIn } from "./go-imports.ts";
import {
  buildConditions,
  importPathOf,
  isGoTest,
  nameForFolder,
  namesDeclaredBy,
  packageOf,
  receiverOf,
  type GoPackage,
} from "./go-packages.ts";
import { GoRelocation } from "./go-relocation.ts";
import {
  cannotMove,
  placeOf,
  type DefinitionMove,
  type Move,
  type MoveProject,
  type Mover,
  type ParsedSource,
  type Transplant,
} from "./move.ts";
import { childOf, commentsOf, holds, isComment, partsOf, replacing } from "./nodes.ts";
import { statementsOf, withComments } from "./statements.ts";

const EMBED = "//go:embed";

function sourcesIn(project: MoveProject, folders: Iterable<string>): Promise<ParsedSource[]> {
  const wanted = new Set(folders);
  return project.parse(project.paths.filter((path) => wanted.has(directoryOf(path))));
}

/** Programs that are kept out of the build may lie beside a package. */
function nameAmong(sources: readonly ParsedSource[]): string | undefined {
  const names = sources.map((source) => packageOf(source).name.replace(/_test$/, ""));
  return names.find((name) => name !== "main") ?? names[0];
}

function checkModule({ files }: MoveProject, from: string, to: string): void {
  const moduleOf = (path: string): string | undefined =>
    directoriesAbove(path).find((folder) => files.has(joinPath(folder, "go.mod")));
  if (moduleOf(from) !== moduleOf(to))
    throw cannotMove(`${formatPath(to)} lies in another module`, "Move it by hand, and run go mod tidy in both");
}

/** `//go:embed` and cgo read files beside the source. */
function checkPortable(source: ParsedSource, isMoved: (at: number) => boolean): void {
  const embed = commentsOf(source.root).find(({ text, start }) => text.startsWith(EMBED) && isMoved(start));
  const at = embed?.start ?? goImports(source).find(({ path }) => path === "C")?.node.start;
  if (at !== undefined)
    throw cannotMove(`${placeOf(source, at)} ties the code to where it is`, "Move the whole folder");
}

/** A pattern takes the files that it matches and those in the folders that it matches, but hidden ones only with `all:`. */
function embeds(pattern: string, path: string): boolean {
  const glob = pattern.replace(/^all:/, "");
  const [parts, depth] = [path.split("/"), glob.split("/").length];
  const isHidden = glob === pattern && parts.slice(depth).some((part) => /^[._]/.test(part));
  return !isHidden && new Bun.Glob(glob).match(parts.slice(0, depth).join("/"));
}

/** The code knows embedded files by their paths. */
function checkEmbedded(source: ParsedSource, move: Move): void {
  for (const { text, start } of commentsOf(source.root).filter((each) => each.text.startsWith(EMBED))) {
    const patterns = (text.slice(EMBED.length).match(/"[^"]*"|`[^`]*`|\S+/g) ?? []).map((word) =>
      word.replace(/^["`]|["`]$/g, ""),
    );
    const isTaken = (path: string, by: string): boolean => {
      const relative = relativePath(directoryOf(by), path);
      return !relative.startsWith("../") && patterns.some((pattern) => embeds(pattern, relative));
    };
    const isLost = (path: string): boolean =>
      isTaken(path, source.path) && !isTaken(move.pathAfter(path), move.pathAfter(source.path));
    const lost = move.files.keys().find(isLost);
    if (lost !== undefined)
      throw cannotMove(
        `${placeOf(source, start)} embeds ${formatPath(lost)}, and would not find it there`,
        "Add the new place to its patterns, move, and then mend the paths by which the code opens the files",
      );
  }
}

async function moveFiles(project: MoveProject, move: Move): Promise<void> {
  for (const source of await project.parse(project.holding([EMBED]))) checkEmbedded(source, move);
  const isInMovedModule = (path: string): boolean =>
    directoriesAbove(path).some((folder) => move.files.has(joinPath(folder, "go.mod")));
  const newFolder = (path: string): string => directoryOf(move.pathAfter(path));
  const moved = project.paths.filter(
    (path) => newFolder(path) !== directoryOf(path) && !isInMovedModule(path) && !/(?:^|\/)testdata\//.test(path),
  );
  if (moved.length === 0) return;
  const members = await sourcesIn(
    project,
    moved.flatMap((path) => [directoryOf(path), newFolder(path)]),
  );
  const byFolder = Map.groupBy(members, ({ path }) => directoryOf(path));
  const whole = new Map<string, GoPackage>();
  const names = new Map<string, string>();
  for (const [folder, arriving] of Map.groupBy(members, ({ path }) => newFolder(path))) {
    const origin = directoryOf(arriving[0]?.path ?? "");
    const staying = nameAmong(arriving.filter(({ path }) => directoryOf(path) === folder));
    const isWhole =
      origin !== folder &&
      arriving.length === byFolder.get(origin)?.length &&
      arriving.every(({ path }) => directoryOf(path) === origin);
    const old = nameAmong(arriving) ?? "";
    const keepsName = isWhole && (old !== nameOf(origin) || old === "main" || nameOf(origin) === nameOf(folder));
    names.set(folder, staying ?? (keepsName ? old : nameForFolder(folder)));
    if (isWhole) whole.set(origin, { folder, name: names.get(folder) ?? old });
  }
  const homes = new Map(
    members.map((source): [string, GoPackage] => {
      const [old, folder] = [packageOf(source), newFolder(source.path)];
      const keepsName = folder === old.folder || (old.name === "main" && whole.has(old.folder));
      return [
        source.path,
        { folder, name: keepsName ? old.name : `${names.get(folder)}${old.name.endsWith("_test") ? "_test" : ""}` },
      ];
    }),
  );
  for (const source of members.filter(({ path }) => moved.includes(path))) {
    const { path, root } = source;
    checkModule(project, path, move.pathAfter(path));
    if (move.folderAfter(path) === path) checkPortable(source, () => true);
    const [clause, name] = [partsOf(childOf(root, "package_clause"))[0], homes.get(path)?.name ?? ""];
    if (!clause || clause.text === name) continue;
    move.edit(path, replacing(clause, name));
    const doc = commentsOf(root).find(
      ({ text, end }) => end < clause.start && text.startsWith(`// Package ${clause.text} `),
    );
    if (doc)
      move.edit(path, {
        start: doc.start,
        end: doc.start + `// Package ${clause.text}`.length,
        text: `// Package ${name}`,
      });
  }
  for (const [origin, { folder }] of whole)
    if (origin !== "") move.names.set(importPathOf(project.files, origin), importPathOf(project.files, folder));
  const below = [...new Set(project.paths.map(directoryOf))].filter(
    (folder) =>
      move.folderAfter(folder) === folder && directoriesAbove(folder).some((above) => above !== "" && whole.has(above)),
  );
  move.keepNames(
    below.map((folder) => importPathOf(project.files, folder)),
    "/",
  );

  await new GoRelocation(project, move, { fileOf: ({ path }) => path, packages: homes, whole }, members).run();
}

/** A type takes along the methods that its file has for it. */
async function moveDefinitions(project: MoveProject, move: Move, request: DefinitionMove): Promise<Transplant> {
  const { source, destination, existing } = request;
  const chosen = statementsOf(request);
  const declared = chosen.flatMap(namesDeclaredBy).map(({ text }) => text);
  const extra = declared.find((name) => !request.symbols.some((symbol) => symbol.name === name));
  if (extra !== undefined)
    throw cannotMove(
      `${extra} is declared together with it`,
      `Name ${extra} and the rest of that group too, or split the declaration first`,
    );
  const statements = partsOf(source.root).filter(
    (node) => chosen.includes(node) || declared.includes(receiverOf(node)?.text ?? ""),
  );
  const spans = statements.map(withComments);
  const isMoved = (at: number): boolean => spans.some((span) => holds(span, { start: at, end: at }));
  checkModule(project, source.path, destination);
  const folder = directoryOf(destination);
  checkPortable(source, isMoved);
  // Go has no unused imports, so one whose name is never written has another name than kerf takes it to have.
  const [modules, qualifiers] = [goModules(project.files), qualifiersIn(source)];
  const unnamed = goImports(source).find(
    ({ alias, path }) => alias !== "_" && !qualifiers.has(alias ?? modules.ownName?.(path, source.path) ?? path),
  );
  if (unnamed)
    throw cannotMove(
      `${placeOf(source, unnamed.node.start)} imports a package whose names cannot be told from others`,
      "Import it there under a name first",
    );
  if (
    buildConditions(source.path, source.text) !== buildConditions(destination, existing?.text ?? source.text) ||
    isGoTest(source.path) !== isGoTest(destination)
  )
    throw cannotMove(
      `${formatPath(source.path)} and ${formatPath(destination)} are not built under the same conditions`,
      "Choose another destination",
    );

  const members = await sourcesIn(project, [directoryOf(source.path), folder]);
  const neighbours = nameAmong(members.filter(({ path }) => directoryOf(path) === folder));
  const fresh =
    folder === directoryOf(source.path) ? packageOf(source) : { folder, name: neighbours ?? nameForFolder(folder) };
  const packages = new Map([
    [destination, fresh],
    ...members.map((member) => [member.path, packageOf(member)] as const),
  ]);
  const fileOf = ({ path }: ParsedSource, at: number): string =>
    path === source.path && isMoved(at) ? destination : path;
  const relocation = new GoRelocation(project, move, { fileOf, packages, whole: new Map() }, members);
  await relocation.run(existing ? [] : [destination]);
  // The licence and the build conditions stand apart from the package's own comment.
  const clause = childOf(source.root, "package_clause");
  const opening = source.text.slice(0, clause && withComments(clause).start);
  const imports = relocation.newImports.get(destination) ?? [];
  const header = `${isComment(source.root.children[0] ?? source.root) ? opening : ""}package ${fresh.name}\n${imports.length > 0 ? `\n${importDeclaration(imports)}\n` : ""}`;
  return { spans, header, gap: 1 };
}

export const goMover: Mover = { moveFiles, moveDefinitions };
